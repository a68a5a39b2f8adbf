"""The procedures that the 2023 exam describes. Their options build the known mistakes."""

from collections.abc import Callable
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from course_lib import fpca, penalized
from course_lib._inputs import Array

Mask = NDArray[np.bool_]
EDGE = 1 - 1e-6


def log_likelihood(X: Array, y: Array, beta: Array) -> float:
    return -penalized.logistic_objective(X, y, beta, 0)


def cv_choice(
    X: Array,
    y: Array,
    lams: Array,
    folds: Array,
    *,
    predict: Callable[[Array], Array | Mask] = lambda eta: eta > 0,
    hold_out: bool = True,
    pooled: bool = False,
    tie_break: Callable[[Array], float] = np.max,
) -> tuple[Array, float]:
    errors, sizes = [], []
    for fold in np.unique(folds):
        test = folds == fold
        train = ~test if hold_out else slice(None)
        coefs = penalized.logistic_path(X[train], y[train], lams).coefs
        errors.append(np.mean((y[test] - predict(coefs @ X[test].T)) ** 2, axis=1))
        sizes.append(test.sum())
    cv = np.average(errors, axis=0, weights=sizes if pooled else None)
    return cv, tie_break(lams[cv == cv.min()])


def subgradient(X: Array, y: Array, lam: float, beta: Array) -> Array:
    return 2 * (y - X @ beta) @ X / lam


def rank(X: Array) -> int:
    return int(np.linalg.matrix_rank(X)) if X.size else 0


def certified_unique(
    X: Array, y: Array, lam: float, *, edge: Callable[[Array, Array], Mask] = lambda w, b: np.abs(w) > EDGE
) -> bool:
    beta_hat = penalized.lasso(X, y, lam).coef
    J = edge(subgradient(X, y, lam, beta_hat), beta_hat)
    return rank(X[:, J]) == int(J.sum())


def free_direction(X: Array, w: Array, beta_hat: Array) -> Array | None:
    """A direction in which the minimiser `beta_hat` can move and remain one, if there is any. For small p.

    It keeps the fit, stays within J, and gives each zero coefficient the sign of its w_j. Among such directions,
    one that wakes the fewest coefficients spans the kernel of its columns, so the search below finds it.
    """
    used = np.abs(beta_hat) > 1e-9
    idle = np.flatnonzero((np.abs(w) > EDGE) & ~used)
    for size in range(len(idle) + 1):
        for woken in combinations(idle, size):
            columns = [*np.flatnonzero(used), *woken]
            if rank(X[:, columns]) < len(columns):
                h = np.zeros(len(w))
                h[columns] = np.linalg.svd(X[:, columns]).Vh[-1]
                for direction in h, -h:
                    if np.all((w * direction)[idle] > -1e-9):
                        return direction
    return None


def slope_estimate(curves: Array, y: Array, m: int) -> Array:
    return fpca.regress(curves, y).slope(m)
