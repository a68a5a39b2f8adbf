"""The square-root Lasso, whose penalty need not know the level of the noise."""

import numpy as np
from numpy.linalg import norm
from numpy.typing import ArrayLike

from course_lib._inputs import column_names, regression
from course_lib.penalized._algebra import ROUNDING, least_squares, lengths
from course_lib.penalized._arguments import candidate, penalties, weighted
from course_lib.penalized.linear import lambda_max, lasso
from course_lib.penalized.optimality import shrinkage
from course_lib.penalized.results import Fit, certify


def sqrt_lasso(X: ArrayLike, y: ArrayLike, lam: ArrayLike) -> Fit:
    """A minimiser of ‖y − Xb‖ + Σ lam_j |b_j|. `lam` is one number, or one per column.

    It is the Lasso at 2·lam·σ, for the σ that equals that Lasso's own ‖y − Xb‖. If there is no such σ > 0, it
    is the limit as σ → 0, which interpolates.

    >>> sqrt_lasso([[1], [0]], [5, 4], lam=0.6).coef.round(9)
    array([2.])
    """
    names, (X, y) = column_names(X), regression(X, y)
    lam, b = penalties(lam, X.shape[1]), np.zeros(X.shape[1])
    low, high = 0.0, float(y @ y)
    square, previous = high, (high, 0.0)
    for _ in range(200):
        # 1. Fit the Lasso for this σ², and compare σ² with its residual sum of squares.
        fit = lasso(X, y, 2 * lam * np.sqrt(square), start=b)
        b, rss = fit.coef, float(fit.residual @ fit.residual)
        rounding = ROUNDING * float(norm(y) + lengths(X) @ np.abs(b))
        # σ must not end below ‖y − Xb‖, so aim above it by the rounding error of that length.
        excess = rss + rounding * rss**0.5 - square
        if abs(excess) <= 1e-11 * square + rounding * rss**0.5 or (excess < 0 and rss < rounding**2):
            break
        # 2. The excess is piecewise linear in σ², so a secant ends exactly on its root, between low and high.
        low, high = (square, high) if excess > 0 else (low, square)
        run, rise = square - previous[0], excess - previous[1]
        previous, square = (square, excess), square - excess * (run / rise if run and rise else -1)
        # A start is only good near its own penalty, so σ falls at most fourfold.
        square = max(square if low <= square < high else np.sqrt(low * high), high / 16)
    if not lam.any():
        # Of the least squares solutions, the shortest leaves the least rounding error in ‖y − Xb‖.
        b = least_squares(X, y)[0]
    # Any θ with ‖θ‖ ≤ 1 and |X_jᵀθ| ≤ lam_j puts θᵀy below the least objective.
    theta = fit.residual / (np.sqrt(np.maximum(square, rss)) or 1)
    theta *= shrinkage(np.abs(theta @ X), lam + 4 * ROUNDING * norm(theta) * lengths(X))
    objective = float(norm(y - X @ b) + lam @ np.abs(b))
    gap = certify(objective - theta @ y, max(objective, 1e-4 * float(norm(y))), 10 * rounding)
    return Fit(b, objective, float(gap), names, fit.residual)


def sqrt_lambda_max(X: ArrayLike, y: ArrayLike, weights: ArrayLike | None = None) -> float:
    """The least lam at which every penalised coefficient is zero: ‖Xᵀy‖∞ / ‖y‖ without `weights`."""
    X, y, weights = weighted(X, y, weights)
    sigma = float(norm(least_squares(X[:, weights == 0], y)[1]))
    return lambda_max(X, y, weights) / (2 * sigma) if sigma > ROUNDING * norm(y) else 0.0


def sqrt_lasso_objective(X: ArrayLike, y: ArrayLike, coef: ArrayLike, lam: ArrayLike) -> float:
    """‖y − Xb‖ + Σ lam_j |b_j| at b = `coef`."""
    X, y, b, lam = candidate(X, y, coef, lam)
    return float(norm(y - X @ b) + lam @ np.abs(b))
