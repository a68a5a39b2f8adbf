"""The objectives, certificates and largest penalties of `penalized`, beside their plain expressions.

The expressions check nothing, so these ratios show what refusing bad input costs.
"""

from collections.abc import Iterator

import numpy as np
import pywt
from numpy.linalg import norm
from scipy.special import gammaln

from benchmarks.lasso import correlated
from benchmarks.timing import Row, report, routine_row
from course_lib import penalized as pen
from course_lib._inputs import Array


def _rows(n: int, p: int) -> Iterator[Row]:
    (X, y), size, lam = correlated(n, p), f"{n}×{p}", 3.0
    labels, counts, groups = 1.0 * (y > 0), np.abs(y).round(), np.arange(p) // 4
    b, gram, linear = np.random.default_rng(0).normal(size=p) / p, X.T @ X, y @ X

    def rss() -> float:
        return float(np.sum((y - X @ b) ** 2))

    def l1() -> float:
        return lam * np.abs(b).sum()

    def by_group(values: Array) -> Array:
        return norm(values.reshape(-1, 4), axis=1)

    def logistic() -> float:
        eta = X @ b
        return np.sum(np.logaddexp(0, eta) - labels * eta)

    def poisson() -> float:
        eta = X @ b
        return np.sum(np.exp(eta) - counts * eta + gammaln(counts + 1))

    def gap() -> float:
        r = y - X @ b
        theta = r * min(1, lam / np.abs(2 * r @ X).max())
        return 1 - (y @ y - np.sum((y - theta) ** 2)) / (r @ r + l1())

    cases = [
        (pen.lambda_max, (X, y), lambda: 2 * np.abs(y @ X).max()),
        (pen.sqrt_lambda_max, (X, y), lambda: np.abs(y @ X).max() / norm(y)),
        (pen.logistic_lambda_max, (X, labels), lambda: np.abs((labels - 0.5) @ X).max()),
        (pen.poisson_lambda_max, (X, counts), lambda: np.abs((counts - 1) @ X).max()),
        (pen.group_lambda_max, (X, y, groups), lambda: 2 * by_group(y @ X).max()),
        (pen.poisson_group_lambda_max, (X, counts, groups), lambda: by_group((counts - 1) @ X).max()),
        (pen.lasso_objective, (X, y, b, lam), lambda: rss() + l1()),
        (pen.elastic_net_objective, (X, y, b, lam, 2), lambda: rss() + l1() + 2 * b @ b),
        (pen.sqrt_lasso_objective, (X, y, b, lam), lambda: np.sqrt(rss()) + l1()),
        (pen.group_lasso_objective, (X, y, groups, b, lam), lambda: rss() + lam * by_group(b).sum()),
        (pen.logistic_objective, (X, labels, b, lam), lambda: logistic() + l1()),
        (pen.poisson_objective, (X, counts, b, lam), lambda: poisson() + l1()),
        (
            pen.poisson_group_objective,
            (X, counts, groups, b, lam),
            lambda: poisson() + lam * by_group(b).sum(),
        ),
        (pen.quadratic_objective, (gram, linear, b, lam), lambda: b @ gram @ b / 2 - linear @ b + l1()),
        (pen.kkt_violation, (X, y, b, lam), lambda: np.abs(2 * (y - X @ b) @ X - lam * np.sign(b)).max()),
        (pen.duality_gap, (X, y, b, lam), gap),
    ]
    for routine, args, plain in cases:
        yield routine_row(size, routine, *args, peer=plain)
    yield routine_row(size, pen.soft_threshold, X, 1, peer=lambda: pywt.threshold(X, 1), name="PyWavelets")


def rows() -> Iterator[Row]:
    yield from _rows(60, 400)
    yield from _rows(200, 1200)


if __name__ == "__main__":
    report(rows())
