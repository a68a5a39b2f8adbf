"""The Lasso's criterion, and two ways to tell how far a candidate is from minimising it."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from course_lib._inputs import Array, finite, non_negative
from course_lib.penalized._algebra import ROUNDING, least_squares, lengths
from course_lib.penalized._arguments import candidate
from course_lib.penalized.results import MAX_GAP, certify

# The size of each coefficient, or of each group.
Norms = Callable[[Array], Array]


def soft_threshold(z: ArrayLike, t: ArrayLike) -> Array:
    """sign(z)·max(|z| − t, 0), the minimiser of b ↦ (z − b)² + 2t|b|.

    >>> soft_threshold([-3, -0.5, 2], 1)
    array([-2.,  0.,  1.])
    """
    z, t = finite(z, "z"), non_negative(t, "t")
    return np.sign(z) * np.maximum(np.abs(z) - t, 0) + 0.0  # Adding 0 turns −0 into 0.


def lasso_objective(X: ArrayLike, y: ArrayLike, coef: ArrayLike, lam: ArrayLike) -> float:
    """‖y − Xb‖² + Σ lam_j |b_j| at b = `coef`."""
    X, y, b, lam = candidate(X, y, coef, lam)
    return float(np.sum((y - X @ b) ** 2) + lam @ np.abs(b))


def kkt_violation(X: ArrayLike, y: ArrayLike, coef: ArrayLike, lam: ArrayLike) -> float:
    """The worst failure of the KKT conditions, which is zero exactly at the minimisers.

    With c = 2Xᵀ(y − Xb), they ask c_j = lam_j·sign(b_j) where b_j ≠ 0, and |c_j| ≤ lam_j elsewhere.
    """
    X, y, b, lam = candidate(X, y, coef, lam)
    c = 2 * (X.T @ (y - X @ b))
    return worst_violation(c, b, lam)


def worst_violation(c: Array, b: Array, lam: Array) -> float:
    return float(kkt_failures(c, b, lam).max())


def kkt_failures(c: Array, b: Array, lam: Array) -> Array:
    """The distance from each c_j to the values that the KKT conditions allow it."""
    return np.where(b == 0, np.maximum(np.abs(c) - lam, 0), np.abs(c - lam * np.sign(b)))


def duality_gap(X: ArrayLike, y: ArrayLike, coef: ArrayLike, lam: ArrayLike) -> float:
    """A bound on the share of the criterion at `coef` that a minimiser would save: see `certificate`."""
    X, y, b, lam = candidate(X, y, coef, lam)
    theta = least_squares(X[:, lam == 0], y - X @ b)[1]  # Orthogonal to the unpenalised columns.
    return float(certificate(X, y, b, theta, lam, limit=np.inf)[1])


def certificate(
    X: Array,
    y: Array,
    b: Array,
    theta: Array,
    lam: Array,
    lam2: float = 0.0,
    norms: Norms = np.abs,
    limit: float = MAX_GAP,
) -> tuple[Array, Array]:
    """The objective P and the relative gap (P − D) / P, once `certify` has passed it. Each row of b is a fit.

    If no correlation 2X_jᵀθ exceeds lam_j in size, every b has a criterion of at least D = ‖y‖² − ‖y − θ‖².
    Indeed, its penalty is then at least 2θᵀXb, and ‖y − Xb‖² ≥ 2θᵀ(y − Xb) − ‖θ‖²: add the two.

    Take for θ the solver's residual, shrunk by a factor s until it qualifies. With c its correlations and
    r = y − Xb, P − D = ‖r − sθ‖² + lam‖b‖₁ − s·cᵀb. The elastic net adds `lam2`, and groups bring their `norms`.
    """
    residual, c = y - b @ X.T, 2 * (theta @ X - lam2 * b)
    l1, l2, sizes = np.vecdot(lam, norms(b)), lam2 * np.vecdot(b, b), np.hypot(norms(lengths(X)), lam2**0.5)
    objective = np.vecdot(residual, residual) + l1 + l2
    # Each correlation is allowed its rounding error.
    s = shrinkage(norms(c), lam + 4 * ROUNDING * np.sqrt(np.vecdot(theta, theta) + l2)[..., None] * sizes)
    misfit = residual - s[..., None] * theta
    # The gap is never above P, since θ = 0 qualifies too.
    gap = np.minimum(np.vecdot(misfit, misfit) + (1 - s) ** 2 * l2 + l1 - s * np.vecdot(c, b), objective)
    error = ROUNDING * (norms(b) @ sizes)  # That of Xb.
    rounding = error * (error + 4 * objective**0.5)
    return objective, certify(gap, np.maximum(objective, 1e-16 * (y @ y)), rounding, limit)


def shrinkage(sizes: Array, bounds: Array) -> Array:
    """For each row, the largest s ≤ 1 with s·sizes ≤ bounds."""
    return 1 / (sizes / (bounds + 1e-300)).max(axis=-1, initial=1)
