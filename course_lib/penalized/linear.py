"""Penalised least squares: the Lasso, ridge regression, and the elastic net between them."""

from contextlib import suppress

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg.lapack import dposv

from course_lib._inputs import Array, column_names, non_negative, regression
from course_lib.penalized._active_set import ROUNDING, ActiveSet
from course_lib.penalized._arguments import grid, penalties, penalty_weights
from course_lib.penalized._blocks import Blocks
from course_lib.penalized._homotopy import compress, descend, interpolate
from course_lib.penalized._screening import Solutions, Start, follow
from course_lib.penalized.optimality import candidate, certificates, least_squares, relative, soft_threshold
from course_lib.penalized.results import MAX_GAP, ConvergenceError, Fit, Names, Path, certify


def lambda_max(X: ArrayLike, y: ArrayLike, weights: ArrayLike | None = None) -> float:
    """2‖Xᵀy‖∞, the least lam at which the Lasso, or the elastic net, is zero.

    With the penalty lam·Σ weights_j |b_j|, the least lam at which every penalised coefficient is zero.
    """
    design, response = regression(X, y)
    blocks = Blocks(penalty_weights(weights, design.shape[1]))
    return blocks.lambda_max(null_fit(design, response, blocks).correlations)


def lasso(X: ArrayLike, y: ArrayLike, lam: ArrayLike) -> Fit:
    """A minimiser of ‖y − Xb‖² + Σ lam_j |b_j|. `lam` is one number, or one per column.

    >>> lasso([[1, 0], [0, 1]], [3, 0.5], lam=2).coef.round(9)
    array([2., 0.])
    """
    design, response = regression(X, y)
    return _path(design, response, penalties(lam, design.shape[1]), [1.0], column_names(X))[0]


def lasso_path(
    X: ArrayLike, y: ArrayLike, lams: ArrayLike | None = None, weights: ArrayLike | None = None
) -> Path:
    """The Lasso at each of `lams`, by default 100 values from lambda_max down to lambda_max / 100.

    With `weights`, the penalty is lam·Σ weights_j |b_j|.
    """
    design, response = regression(X, y)
    return _path(design, response, penalty_weights(weights, design.shape[1]), lams, column_names(X))


def elastic_net(X: ArrayLike, y: ArrayLike, lam1: ArrayLike, lam2: float) -> Fit:
    """A minimiser of ‖y − Xb‖² + lam1‖b‖₁ + lam2‖b‖², the only one if lam2 > 0."""
    design, response = regression(X, y)
    l1, l2 = penalties(lam1, design.shape[1], "lam1"), float(non_negative(lam2, "lam2", 0))
    if l2 and not l1.any():
        return ridge(X, y, l2)
    strong = 4 * l2 * design.shape[1] > np.einsum("ij,ij", design, design)  # Beside the mean of ‖X_j‖².
    if strong and (fit := _by_signs(design, response, l1, l2, column_names(X))):
        return fit
    return _path(design, response, l1, [1.0], column_names(X), l2)[0]


def _by_signs(X: Array, y: Array, lam1: Array, lam2: float, names: Names) -> Fit | None:
    """The elastic net by Newton's method on its residual r: a few steps if lam2 is large, otherwise None.

    At the minimum, lam2·b = soft_threshold(Xᵀr, lam1/2). So a guess at r gives the signs s of b, and then
    b + lam1·s/(2·lam2) is a ridge estimate on the support, which gives the next r.
    """
    signs, changes = np.sign(soft_threshold(y @ X, lam1 / 2)), X.shape[1] + 1
    while signs.any():
        coef, support = np.zeros(len(signs)), signs.nonzero()[0]
        columns, shift = X[:, support], (lam1 * signs)[support] / (2 * lam2)
        shifted, excess = _ridge_by_gram(columns, y + columns @ shift, lam2)
        coef[support] = shifted - shift
        residual = y - columns @ coef[support]
        signs, before = np.sign(soft_threshold(residual @ X, lam1 / 2)), signs
        changes, earlier = int(np.count_nonzero(signs != before)), changes
        if excess == np.inf or changes >= earlier:
            break
        if not changes:
            (objective,), (gap,) = certificates(X.T, y, coef[None], residual[None], lam1[None], lam2)
            return Fit(coef, float(objective), float(gap), names) if gap <= MAX_GAP / 1000 else None
    return None


def elastic_net_objective(X: ArrayLike, y: ArrayLike, coef: ArrayLike, lam1: ArrayLike, lam2: float) -> float:
    """‖y − Xb‖² + lam1‖b‖₁ + lam2‖b‖² at b = `coef`."""
    _, residual, b, l1 = candidate(X, y, coef, non_negative(lam1, "lam1"))
    return float(residual @ residual + l1 @ np.abs(b) + non_negative(lam2, "lam2", 0) * (b @ b))


def ridge(X: ArrayLike, y: ArrayLike, lam: float) -> Fit:
    """(XᵀX + lam·I)⁻¹Xᵀy, the minimiser of ‖y − Xb‖² + lam‖b‖².

    At lam = 0, its limit: the least-squares solution of least norm.

    >>> ridge([[1, 0], [0, 1]], [3, 0.5], lam=1).coef
    array([1.5 , 0.25])
    """
    design, response = regression(X, y)
    penalty = float(non_negative(lam, "lam", 0))
    for method in _ridge_by_gram, _ridge_by_svd:
        coef, excess = method(design, response, penalty)
        residual = response - design @ coef
        objective = residual @ residual + penalty * (coef @ coef)
        gap = float(relative(np.array(excess), objective, response)) if excess < np.inf else 1.0
        if gap <= MAX_GAP**2:
            break
    certify(gap)
    return Fit(coef, float(objective), gap, column_names(X))


def _ridge_by_gram(X: Array, y: Array, lam: float) -> tuple[Array, float]:
    """The estimate, and a bound on its objective less the minimum. Quick, but not for a tiny lam."""
    n, p = X.shape
    gram = X.T @ X if p <= n else X @ X.T
    if lam <= 1e-12 * np.trace(gram):
        return np.zeros(p), np.inf
    gram.flat[:: len(gram) + 1] += lam
    # For p > n the same estimator is Xᵀ(XXᵀ + lam·I)⁻¹y, a smaller system.
    coef = dposv(gram.T, y @ X)[1] if p <= n else dposv(gram.T, y)[1] @ X
    slope = (y - X @ coef) @ X - lam * coef
    return coef, slope @ slope / lam


def _ridge_by_svd(X: Array, y: Array, lam: float) -> tuple[Array, float]:
    """The same for any lam. The second pass removes the rounding errors of the first."""
    left, singular, right = np.linalg.svd(X, full_matrices=False)
    kept = singular > ROUNDING * singular[0]
    left, singular, right = left[:, kept], singular[kept], right[kept]
    coef, slope = np.zeros(X.shape[1]), singular * (y @ left)
    for _ in range(2):
        coef += (slope / (singular**2 + lam)) @ right
        slope = singular * ((y - X @ coef) @ left) - lam * (right @ coef)
    return coef, float(np.sum(slope**2 / (singular**2 + lam)))


def null_fit(X: Array, y: Array, blocks: Blocks) -> Start:
    """Least squares on the unpenalised columns: the solution for every lam ≥ lambda_max."""
    coef, free = np.zeros(X.shape[1]), blocks.columns(blocks.free)
    coef[free], residual = least_squares(X[:, free], y)
    return Start(coef, 2 * (residual @ X))


def _path(
    X: Array, y: Array, weights: Array, lams: ArrayLike | None, names: Names, lam2: float = 0.0
) -> Path:
    def solve(columns: Array, working: Blocks, batch: Array, start: Array, start_lam: float) -> Solutions:
        problem = columns, y, working.weights, batch, start
        # Knots pay on a fine grid while the support is small. Newton's method also copes with any design.
        if len(batch) > 5 and not lam2 and np.count_nonzero(start) * min(columns.shape) < 30_000:
            with suppress(ConvergenceError):
                found = _by_knots(*problem, start_lam)
                if found.gaps.max() <= MAX_GAP / 10:
                    return found
        return _by_newton(*problem, lam2)

    blocks = Blocks(weights)
    start = null_fit(X, y, blocks)
    return follow(X, blocks, grid(lams, blocks.lambda_max(start.correlations)), start, solve, names)


def _by_knots(
    columns: Array, y: Array, weights: Array, lams: Array, start: Array, start_lam: float
) -> Solutions:
    small = compress(columns, y)
    knots, coefs, residuals = descend(*(small or (columns, y)), weights, start, start_lam, lams[-1])
    coefs = interpolate(knots, coefs, lams)
    residuals = y - coefs @ columns if small else interpolate(knots, residuals, lams)
    proofs = certificates(columns, y, coefs, residuals, np.outer(lams, weights), recomputed=bool(small))
    return Solutions(coefs, 2 * residuals, *proofs)


def _by_newton(columns: Array, y: Array, weights: Array, lams: Array, start: Array, lam2: float) -> Solutions:
    solver, penalty = ActiveSet(columns, y, start, lam2), np.outer(lams, weights)
    coefs, residuals = np.empty(penalty.shape), np.empty((len(lams), len(y)))
    for k, half in enumerate(penalty / 2):
        coefs[k] = solver.solve(half)
        residuals[k] = solver.residual
    return Solutions(coefs, 2 * residuals, *certificates(columns, y, coefs, residuals, penalty, lam2))
