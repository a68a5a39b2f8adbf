"""The Lasso's criterion, and two ways to tell how far a candidate is from minimising it."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from course_lib._inputs import Array, finite, non_negative, regression
from course_lib.penalized._active_set import ROUNDING, lengths
from course_lib.penalized._arguments import coefficients, penalties


def soft_threshold(z: ArrayLike, t: ArrayLike) -> Array:
    """sign(z)·max(|z| − t, 0), the minimiser of b ↦ (z − b)² + 2t|b|.

    >>> soft_threshold([-3, -0.5, 2], 1)
    array([-2.,  0.,  1.])
    """
    values, threshold = finite(z, "z"), non_negative(t, "t")
    return values - np.clip(values, -threshold, threshold)


def lasso_objective(X: ArrayLike, y: ArrayLike, coef: ArrayLike, lam: ArrayLike) -> float:
    """‖y − Xb‖² + Σ lam_j |b_j| at b = `coef`."""
    _, residual, b, penalty = candidate(X, y, coef, lam)
    return float(residual @ residual + penalty @ np.abs(b))


def kkt_violation(X: ArrayLike, y: ArrayLike, coef: ArrayLike, lam: ArrayLike) -> float:
    """The worst breach of the optimality conditions, which is zero exactly at the minimisers.

    With c = 2Xᵀ(y − Xb), they ask c_j = lam_j·sign(b_j) where b_j ≠ 0, and |c_j| ≤ lam_j elsewhere.
    """
    design, residual, b, penalty = candidate(X, y, coef, lam)
    return worst_violation(2 * residual @ design, b, penalty)


def worst_violation(c: Array, b: Array, penalty: Array) -> float:
    """The largest distance from c_j to the subdifferential of penalty_j·|b_j|."""
    return float(np.where(b != 0, np.abs(c - penalty * np.sign(b)), np.maximum(np.abs(c) - penalty, 0)).max())


def duality_gap(X: ArrayLike, y: ArrayLike, coef: ArrayLike, lam: ArrayLike) -> float:
    """The relative gap (P − D) / P, where P is the objective at `coef` and D is below the least objective.

    Any θ with |2X_jᵀθ| ≤ lam_j for all j gives such a bound, D = ‖y‖² − ‖y − θ‖². Here θ is the residual,
    made orthogonal to the unpenalised columns, then shrunk until it qualifies.
    """
    design, residual, b, penalty = candidate(X, y, coef, lam)
    dual = least_squares(design[:, penalty == 0], residual)[1]
    response = residual + design @ b
    return float(certificates(design.T, response, b[None], dual[None], penalty[None])[1][0])


def candidate(
    X: ArrayLike, y: ArrayLike, coef: ArrayLike, lam: ArrayLike
) -> tuple[Array, Array, Array, Array]:
    """The design, residual, coefficients and penalties, checked."""
    design, response = regression(X, y)
    b = coefficients(coef, design.shape[1])
    return design, response - design @ b, b, penalties(lam, len(b))


def least_squares(X: Array, y: Array) -> tuple[Array, Array]:
    """Coefficients and residual, whatever the rank of X and the units of its columns."""
    if not X.shape[1]:
        return np.zeros((0, *y.shape[1:])), y
    norms = lengths(X.T)
    norms[norms == 0] = np.inf
    left, singular, right = np.linalg.svd(X / norms, full_matrices=False)
    kept = singular > ROUNDING * singular[0]
    basis = left[:, kept]
    residual = y - basis @ (basis.T @ y)
    # A second projection removes the rounding errors of the first.
    residual -= basis @ (basis.T @ residual)
    return (right[kept] / singular[kept, None] / norms).T @ (basis.T @ y), residual


def shrinkage(sizes: Array, bounds: Array) -> Array:
    """For each row, the largest s ≤ 1 with s·sizes ≤ bounds."""
    return np.divide(bounds, sizes, out=np.ones(sizes.shape), where=sizes > bounds).min(axis=-1)


def relative(gaps: Array, objectives: Array, y: Array) -> Array:
    """Gaps over objectives. An objective too small to tell from zero counts as a rounding error."""
    return np.abs(gaps) / np.maximum(objectives, 1e-16 * (y @ y) + np.finfo(float).tiny)


def certificates(
    columns: Array,
    y: Array,
    coefs: Array,
    duals: Array,
    penalty: Array,
    ridge: float = 0.0,
    norms: Callable[[Array], Array] = np.abs,
    recomputed: bool = False,
) -> tuple[Array, Array]:
    """Objectives and relative gaps, one per row of `coefs`, with `duals` as the directions of θ.

    P − D is summed as ‖y − Xb − θ‖² + Σ (lam_j |b_j| − 2 b_j X_jᵀθ), whose terms are all small. A ridge term
    is the Lasso on X stacked over √ridge·I. For the group Lasso, `norms` takes the place of |·|.
    `recomputed` says that `duals` was just computed as y − Xb, which need not be done twice.
    """
    residuals = duals if recomputed else y - coefs @ columns
    c = 2 * (duals @ columns.T - ridge * coefs)
    rounding = 4 * ROUNDING * np.outer(lengths(duals), norms(lengths(columns)))
    scale = shrinkage(norms(c), penalty + rounding)
    l1, l2 = (penalty * norms(coefs)).sum(axis=1), ridge * np.vecdot(coefs, coefs)
    misfit = (1 - scale) * lengths(duals) if recomputed else lengths(residuals - scale[:, None] * duals)
    gaps = misfit**2 + (1 - scale) ** 2 * l2
    gaps += l1 - scale * np.vecdot(c, coefs)
    objectives = np.vecdot(residuals, residuals) + l1 + l2
    # θ = 0 always qualifies, and gives D = 0.
    return objectives, relative(np.minimum(gaps, objectives), objectives, y)
