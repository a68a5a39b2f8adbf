"""Benjamini-Hochberg on a batch of simulated experiments, beside statsmodels and SciPy."""

from collections.abc import Iterator

import numpy as np
from scipy import stats
from statsmodels.stats.multitest import fdrcorrection

from benchmarks.timing import Row, checked_race, report
from course_lib import multitest

ALPHA = 0.1


def batch_row(experiments: int, m: int, share_of_effects: float) -> Row:
    rng = np.random.default_rng([experiments, m])
    p = stats.norm.sf(rng.normal(size=(experiments, m)) + 2.5 * (rng.random(m) < share_of_effects))
    return checked_race(
        f"benjamini_hochberg, {experiments}×{m}, {share_of_effects:.0%} real effects",
        lambda: multitest.benjamini_hochberg(p, ALPHA),
        {
            "statsmodels": lambda: np.array([fdrcorrection(row, ALPHA)[0] for row in p]),
            "SciPy": lambda: stats.false_discovery_control(p, axis=-1) <= ALPHA,
        },
        target=3,
    )


def rows() -> Iterator[Row]:
    for experiments in 2000, 20_000:
        yield batch_row(experiments, 200, 0.5)
        yield batch_row(experiments, 1000, 0.05)


if __name__ == "__main__":
    report(rows())
