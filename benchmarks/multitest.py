"""The multiple-testing routines beside statsmodels and SciPy, at the usual size and at ten times that.

`step_up` races with the shape of BH, the one for which peers exist. `dependence_factor` and
`false_discovery_proportion` have no peer in a library, so they race the plain NumPy expression.
The ratios for Holm flatter us: statsmodels runs the garbage collector on each call.
"""

from collections.abc import Iterator, Mapping
from functools import partial

import numpy as np
from scipy import special, stats
from statsmodels.stats import weightstats
from statsmodels.stats.multitest import fdrcorrection, multipletests

from benchmarks.timing import PLAIN, Call, Row, checked_race, report
from course_lib import multitest as mt
from course_lib._inputs import Array

ALPHA = 0.1


def _agreeing(
    work: str, on: Array, ours: Call, peers: Mapping[str, Call], target: float | None = None
) -> Row:
    size = "×".join(map(str, on.shape))
    return checked_race(f"{work}, {size}", ours, peers, target, rtol=1e-9, atol=0)


def _p_values(*shape: int) -> Array:
    z = np.random.default_rng(0).normal(size=shape)
    z[..., ::10] += 3
    return special.ndtr(-z)


def _statsmodels(p: Array, method: str, part: int) -> Array:
    """It takes one experiment at a time. For BH and BY, `fdrcorrection` is its quickest way in."""
    if p.ndim == 2:
        return np.array([_statsmodels(row, method, part) for row in p])
    if method in ("BH", "BY"):
        return fdrcorrection(p, ALPHA, "indep" if method == "BH" else "negcorr")[part]
    return multipletests(p, ALPHA, method)[part]


def _scipy(p: Array, method: str, part: int) -> Array:
    levels = stats.false_discovery_control(p, axis=-1, method=method.lower())
    return levels if part else levels <= ALPHA


def _peers(p: Array, method: str, part: int) -> dict[str, Call]:
    """Peers that give the mask (part 0) or the adjusted p-values (part 1)."""
    libraries = {"statsmodels": _statsmodels} | ({"SciPy": _scipy} if method in ("BH", "BY") else {})
    return {name: partial(library, p, method, part) for name, library in libraries.items()}


def _rules(p: Array) -> Iterator[Row]:
    rules = {
        "bonferroni": mt.bonferroni,
        "holm": mt.holm,
        "BH": mt.benjamini_hochberg,
        "BY": mt.benjamini_yekutieli,
    }
    for method, rule in rules.items():
        yield _agreeing(rule.__name__, p, partial(rule, p, ALPHA), _peers(p, method, 0))
        yield _agreeing(f"adjusted, {method}", p, partial(mt.adjusted, p, method), _peers(p, method, 1))
    k = np.arange(1.0, len(p) + 1)
    yield _agreeing("step_up", p, lambda: mt.step_up(p, ALPHA, k), _peers(p, "BH", 0))
    plain = {PLAIN: lambda: np.sum(k[:-1] / (k[:-1] * k[1:])) + k[-1] / len(k)}
    yield _agreeing("dependence_factor", k, lambda: mt.dependence_factor(k), plain)


def _batch(p: Array) -> Iterator[Row]:
    yield _agreeing(
        "benjamini_hochberg on a batch",
        p,
        lambda: mt.benjamini_hochberg(p, ALPHA),
        _peers(p, "BH", 0),
        target=3,
    )
    found, null = p <= 0.01, np.arange(p.shape[1]) % 10 > 0
    plain = {PLAIN: lambda: found[:, null].sum(axis=1) / np.maximum(found.sum(axis=1), 1)}
    yield _agreeing(
        "false_discovery_proportion", p, lambda: mt.false_discovery_proportion(found, null), plain
    )


def _t_tests(X: Array, welch: bool) -> Row:
    group = np.arange(len(X)) % 2 == 0
    peers = {
        "SciPy": lambda: stats.ttest_ind(X[group], X[~group], equal_var=not welch).pvalue,
        "statsmodels": lambda: weightstats.ttest_ind(
            X[group], X[~group], usevar="unequal" if welch else "pooled"
        )[1],
    }
    return _agreeing(
        "two_sample_t" + ", Welch" * welch, X, lambda: mt.two_sample_t(X, group, welch=welch).p, peers
    )


def rows() -> Iterator[Row]:
    for scale in 1, 10:
        yield from _batch(_p_values(2000 * scale, 1000))
        yield from _rules(_p_values(6000 * scale))
        for welch in False, True:
            yield _t_tests(np.random.default_rng(0).normal(size=(102, 6000 * scale)), welch)


if __name__ == "__main__":
    report(rows())
