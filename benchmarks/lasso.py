"""The Lasso's path and its cross-validation, beside scikit-learn and celer.

Set RIBOFLAVIN to a CSV file of that data set (the response `y`, then the genes) to include it.
"""

import os
import sys
import time
import warnings
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import celer
import numpy as np
from sklearn import linear_model as sk
from sklearn.model_selection import PredefinedSplit

from benchmarks.timing import Row, race, report
from course_lib import penalized as pen
from course_lib import tables
from course_lib._inputs import Array

ACCURACY = 1e-8


def correlated(n: int, p: int, seed: int = 0, rho: float = 0.6) -> tuple[Array, Array]:
    """Columns with correlation rho^|j − k|, 20 true effects, and a signal three times the noise."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, p))
    for j in range(1, p):
        X[:, j] = rho * X[:, j - 1] + np.sqrt(1 - rho**2) * X[:, j]
    signal = X[:, rng.choice(p, min(p, 20), replace=False)] @ rng.normal(size=min(p, 20))
    return scaled(X, signal + rng.normal(size=n) * signal.std() / 3)


def scaled(X: Any, y: Any) -> tuple[Array, Array]:
    data = pen.standardize(X, y)
    return np.asfortranarray(data.X), data.y


def accurate_race(
    work: str,
    ours: Callable[[], Any],
    peers: Mapping[str, Callable[[], Any]],
    error: Callable[[Any], float],
    target: float | None = None,
) -> Row:
    """Race the peers whose `error` is within ACCURACY, as ours must be. If none is, race all and say so."""
    if not error(ours()) <= ACCURACY:
        raise AssertionError(f"{work}: our answer is not accurate")
    with warnings.catch_warnings(action="ignore"):
        errors, seconds = {}, {}
        for name, peer in peers.items():
            start = time.thread_time()
            answer = peer()
            seconds[name], errors[name] = time.thread_time() - start, error(answer)
        names = [name for name in peers if errors[name] <= ACCURACY] or list(peers)
        # A peer far behind on this first run is not worth timing again.
        close = [name for name in names if seconds[name] < 3 * min(map(seconds.__getitem__, names)) + 0.05]
        shown = {
            name if errors[name] <= ACCURACY else f"{name} (error {errors[name]:.0e})": peers[name]
            for name in close
        }
        slowest = max(seconds[name] for name in close)
        return race(work, ours, shown, target, repeats=10 if slowest < 0.1 else 3 if slowest < 0.5 else 1)


def _lars(X: Array, y: Array, lam: float) -> Any:
    return sk.lars_path(X, y, method="lasso", alpha_min=lam / (2 * len(y)), max_iter=100_000)


def _lars_on_grid(X: Array, y: Array, lams: Array) -> Array:
    alphas, _, knots = _lars(X, y, lams[-1])
    coefs = np.zeros((len(lams), X.shape[1]))
    for j in np.flatnonzero(knots.any(axis=1)):
        coefs[:, j] = np.interp(-lams / (2 * len(y)), -alphas, knots[j])
    return coefs


def _worst_gap(X: Array, y: Array, lams: Any, coefs: Any) -> float:
    return max(pen.duality_gap(X, y, coef, lam) for coef, lam in zip(coefs, lams, strict=True))


def path_row(name: str, X: Array, y: Array, target: float | None = None) -> Row:
    lams = pen.lambda_max(X, y) * np.logspace(0, -2, 100)
    alphas = lams / (2 * len(y))
    # lars_path is timed on its knots alone, without the interpolation that its accuracy is judged on.
    tolerance = 1e-10 * (y @ y) / len(y)
    peers = {
        "lars_path": lambda: _lars(X, y, lams[-1]),
        "lasso_path": lambda: sk.lasso_path(X, y, alphas=alphas, tol=1e-10, max_iter=100_000)[1].T,
        "celer": lambda: celer.celer_path(X, y, "lasso", alphas=alphas, tol=tolerance)[1].T,
    }

    def error(answer: Any) -> float:
        return _worst_gap(X, y, lams, _lars_on_grid(X, y, lams) if isinstance(answer, tuple) else answer)

    return accurate_race(
        f"lasso_path, {name}", lambda: pen.lasso_path(X, y, lams).coefs, peers, error, target
    )


def validation_row(name: str, X: Array, y: Array) -> Row:
    """The ten folds have one size, so that one alpha means one lam."""
    result, labels = pen.cross_validate(X, y), np.arange(len(y)) % 10
    alphas = result.lams / (2 * 0.9 * len(y))
    descent = sk.LassoCV(alphas=alphas, cv=PredefinedSplit(labels), fit_intercept=False, tol=1e-10)

    def by_lars() -> Array:
        folds = (labels == v for v in range(10))
        losses = [(y[out] - _lars_on_grid(X[~out], y[~out], result.lams) @ X[out].T) ** 2 for out in folds]
        return np.mean(losses, axis=(0, 2))

    return accurate_race(
        f"cross_validate, {name}",
        lambda: pen.cross_validate(X, y).errors,
        {"lars_path on each fold": by_lars, "LassoCV": lambda: descent.fit(X, y).mse_path_.mean(axis=1)},
        lambda errors: np.abs(errors / result.errors - 1).max(),
    )


def rows() -> Iterator[Row]:
    if "RIBOFLAVIN" in os.environ:
        X, y = scaled(*tables.read_regression(os.environ["RIBOFLAVIN"], "y"))
        yield path_row("riboflavin 71×4088", X, y, 2)
    else:
        print("RIBOFLAVIN is not set, so that data set is left out.", file=sys.stderr)
    for n, p in (120, 2500), (380, 8000):
        X, y = correlated(n, p, seed=p, rho=0.4)
        yield path_row(f"correlated {n}×{p}", X, y, 2)
    for n, p in (60, 1000), (190, 3200):
        yield validation_row(f"correlated {n}×{p}", *correlated(n, p, seed=p, rho=0.75))


if __name__ == "__main__":
    report(rows())
