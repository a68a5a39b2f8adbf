"""The square-root Lasso, whose penalty need not know the level of the noise."""

import numpy as np
from numpy.linalg import norm
from numpy.typing import ArrayLike

from course_lib._inputs import Array, column_names, regression
from course_lib.penalized._active_set import ROUNDING, ActiveSet
from course_lib.penalized._arguments import penalties, penalty_weights
from course_lib.penalized._blocks import Blocks
from course_lib.penalized.linear import null_fit
from course_lib.penalized.optimality import candidate, shrinkage
from course_lib.penalized.results import Fit, certify


def sqrt_lasso(X: ArrayLike, y: ArrayLike, lam: ArrayLike) -> Fit:
    """A minimiser of ‖y − Xb‖ + Σ lam_j |b_j|. `lam` is one number, or one per column.

    It is the Lasso at 2·lam·σ, for the σ that equals that Lasso's own ‖y − Xb‖. If there is no such σ > 0, it
    is the limit as σ → 0, which interpolates.

    >>> sqrt_lasso([[1], [0]], [5, 4], lam=0.6).coef.round(9)
    array([2.])
    """
    design, response = regression(X, y)
    penalty = penalties(lam, design.shape[1])
    if not response.any():
        return Fit(np.zeros(len(penalty)), 0.0, 0.0, column_names(X))
    solver = ActiveSet(np.ascontiguousarray(design.T), response, np.zeros(len(penalty)))
    coef, sigma = _fixed_point(solver, penalty, float(norm(response)))
    # Any θ with ‖θ‖ ≤ 1 and |X_jᵀθ| ≤ lam_j puts θᵀy below the least objective.
    dual = solver.residual / max(sigma, float(norm(solver.residual)))
    dual *= shrinkage(np.abs(dual @ design), penalty + 4 * ROUNDING * norm(dual) * solver.norms)
    objective = float(norm(response - design @ coef) + penalty @ np.abs(coef))
    # The residual is only known to within this much, which limits the gap of a very small objective.
    rounding = ROUNDING * (norm(response) + solver.norms @ np.abs(coef))
    gap = float(abs(objective - dual @ response) / max(objective, 1e10 * rounding))
    certify(gap)
    return Fit(coef, objective, gap, column_names(X))


def sqrt_lambda_max(X: ArrayLike, y: ArrayLike, weights: ArrayLike | None = None) -> float:
    """The least lam at which every penalised coefficient is zero: ‖Xᵀy‖∞ / ‖y‖ without `weights`."""
    design, response = regression(X, y)
    blocks = Blocks(penalty_weights(weights, design.shape[1]))
    start = null_fit(design, response, blocks)
    size = norm(response - design @ start.coef)
    return (
        float(blocks.lambda_max(start.correlations) / (2 * size)) if size > ROUNDING * norm(response) else 0.0
    )


def sqrt_lasso_objective(X: ArrayLike, y: ArrayLike, coef: ArrayLike, lam: ArrayLike) -> float:
    """‖y − Xb‖ + Σ lam_j |b_j| at b = `coef`."""
    _, residual, b, penalty = candidate(X, y, coef, lam)
    return float(norm(residual) + penalty @ np.abs(b))


def _fixed_point(solver: ActiveSet, penalty: Array, top: float) -> tuple[Array, float]:
    """Solve ‖residual‖² = σ². The left side is piecewise linear in σ², so secants end exactly on the root."""
    low, high = 0.0, top**2
    square, previous = high, None
    for _ in range(200):
        sigma = float(np.sqrt(square))
        coef = solver.solve(sigma * penalty)
        excess = float(solver.residual @ solver.residual) - square
        interpolates = excess < 0 and norm(solver.residual) < ROUNDING * top
        if interpolates or abs(excess) <= 1e-11 * square:
            break
        low, high = (square, high) if excess > 0 else (low, square)
        guess = square + excess
        if previous and previous[1] != excess:
            guess = square - excess * (square - previous[0]) / (excess - previous[1])
        previous = square, excess
        # A warm start is only good near its own penalty, so σ falls at most fourfold.
        square = max(guess, high / 16) if low <= guess < high else max(np.sqrt(low * high), high / 16)
    return coef, sigma
