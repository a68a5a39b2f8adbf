"""The group Lasso's solver: ridge regression, with one variance per group found by Newton's method.

Since λ‖b‖ = min over v ≥ 0 of ½(‖b‖²/v + λ²v), minimising over b first leaves the smooth convex function
f(v) = ½ yᵀK⁻¹y + ½ Σ λ_j² v_j, with K = I + Σ v_j X_(j) X_(j)ᵀ. The residual is r = K⁻¹y, the coefficients
are b_(j) = v_j X_(j)ᵀr, and ∂f/∂v_j = ½(λ_j² − ‖X_(j)ᵀr‖²).
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg.lapack import dpotrf, dpotrs, dtrtrs

from course_lib._inputs import Array
from course_lib.penalized._active_set import ROUNDING, lengths
from course_lib.penalized._arguments import label_indices, penalties
from course_lib.penalized._blocks import Blocks
from course_lib.penalized.optimality import least_squares
from course_lib.penalized.results import ConvergenceError, Indices, Path

_TOLERANCE = 5e-11
_DAMPING = 1e-11
_MAX_STEPS = 200


class Groups(Blocks):
    """Blocks of consecutive columns, of the given sizes."""

    def __init__(self, weights: Array, sizes: Indices) -> None:
        super().__init__(weights)
        self.sizes, self.starts = sizes, np.cumsum(sizes) - sizes

    def norms(self, values: Array) -> Array:
        return np.sqrt(np.add.reduceat(values * values, self.starts, axis=-1))

    def columns(self, chosen: np.ndarray) -> Indices:
        return chosen.repeat(self.sizes).nonzero()[0]

    def only(self, chosen: np.ndarray) -> Groups:
        return Groups(self.weights[chosen], self.sizes[chosen])

    def minimise(self, columns: Array, y: Array, start: Array, lam: float) -> tuple[Array, Array]:
        penalised = lam * self.weights > 0
        if penalised.all():
            return _newton(self, columns, y, start, lam * self.weights)
        # Solve orthogonally to the unpenalised columns, then fit those to what is left.
        inside, outside = self.columns(penalised), self.columns(~penalised)
        coef, free = np.zeros(len(start)), columns[outside].T
        residual = least_squares(free, y)[1]
        if len(inside):
            projected = least_squares(free, columns[inside].T)[1].T
            coef[inside], residual = self.only(penalised).minimise(projected, residual, start[inside], lam)
        coef[outside] = least_squares(free, y - coef @ columns)[0]
        return coef, least_squares(free, residual)[1]


class Grouping:
    """A caller's groups, which may be scattered, and the order of the columns that makes them consecutive."""

    def __init__(self, groups: ArrayLike, p: int, weights: ArrayLike | None, name: str) -> None:
        labels = label_indices(groups, p, "groups", "column")
        sizes = np.bincount(labels)
        self.blocks = Groups(penalties(1.0 if weights is None else weights, len(sizes), name, "group"), sizes)
        self.order = np.argsort(labels, kind="stable") if np.any(np.diff(labels) < 0) else None

    def gather(self, values: Array) -> Array:
        return values if self.order is None else values[..., self.order]

    def scatter(self, path: Path) -> Path:
        return path if self.order is None else replace(path, coefs=path.coefs[:, np.argsort(self.order)])


class _Ridge:
    """The fit for given variances v, through whichever of the two Gram matrices is smaller."""

    def __init__(self, groups: Groups, columns: Array, y: Array, variances: Array, penalty: Array) -> None:
        roots = np.sqrt(variances).repeat(groups.sizes)
        used = roots.nonzero()[0]
        self.rows = columns[used] * roots[used, None]
        self.coef, self.residual, self.wide = np.zeros(len(roots)), y, len(used) > len(y)
        scaled = np.zeros(len(used))
        if len(used):
            gram = self.rows.T @ self.rows if self.wide else self.rows @ self.rows.T
            gram.flat[:: len(gram) + 1] += 1
            self.factor = _cholesky(gram)
            # The second pass removes the rounding errors of the first.
            if self.wide:
                self.residual = self.divide(y)
                self.residual += self.divide(y - self.residual - (self.rows @ self.residual) @ self.rows)
                scaled = self.rows @ self.residual
            else:
                for _ in range(2):
                    step = dpotrs(self.factor, self.rows @ self.residual - scaled)[0]
                    scaled, self.residual = scaled + step, self.residual - step @ self.rows
            self.coef[used] = roots[used] * scaled
        self.value = 2 * y @ self.residual - self.residual @ self.residual - scaled @ scaled
        self.value += penalty**2 @ variances

    def divide(self, vectors: Array) -> Array:
        """K⁻¹ times the vectors."""
        if self.wide:
            return dpotrs(self.factor, vectors)[0]
        return (
            vectors - self.rows.T @ dpotrs(self.factor, self.rows @ vectors)[0] if len(self.rows) else vectors
        )


def _newton(groups: Groups, columns: Array, y: Array, start: Array, penalty: Array) -> tuple[Array, Array]:
    """The caller's duality gap has the last word on the answer."""
    sizes = groups.norms(lengths(columns))
    variances = groups.norms(start) / penalty
    fit = _Ridge(groups, columns, y, variances, penalty)
    for _ in range(_MAX_STEPS):
        correlations = columns @ fit.residual
        norms, moving = groups.norms(correlations), variances > 0
        excess = np.where(moving, np.abs(norms - penalty), norms - penalty)
        excess -= _TOLERANCE * penalty + ROUNDING * np.sqrt(fit.residual @ fit.residual) * sizes
        if excess.max() <= 0:
            break
        entering = ((excess > 0) & ~moving).nonzero()[0]
        room = max(8, np.count_nonzero(moving))
        moving[entering[np.argsort(-excess[entering] / sizes[entering])[:room]]] = True
        used, counts = groups.columns(moving), groups.sizes[moving]
        directions = np.add.reduceat(columns[used] * correlations[used, None], np.cumsum(counts) - counts)
        hessian = directions @ fit.divide(directions.T)
        hessian.flat[:: len(hessian) + 1] += (
            _DAMPING * penalty[moving] ** 2 / (variances[moving] + sizes[moving] ** -2)
        )
        step = np.zeros(len(variances))
        for move in _trial_steps(hessian, norms[moving], penalty[moving], variances[moving]):
            step[moving] = move
            trial = _Ridge(groups, columns, y, variances + step, penalty)
            if trial.value <= fit.value + ROUNDING * (y @ y):
                break
        fit, variances = trial, variances + step
    return fit.coef, fit.residual


def _trial_steps(hessian: Array, norms: Array, penalty: Array, variances: Array) -> Iterator[Array]:
    """A bold step, then Newton's own, halved again and again.

    A variance that is too small grows slowly under Newton's steps. The bold step solves 1/‖X_(j)ᵀr‖ = 1/λ_j
    instead, which is linear in v_j if the columns are orthonormal.
    """
    descent = (norms**2 - penalty**2) / 2
    bold = np.where(norms > penalty, norms**2 * (norms / penalty - 1), descent)
    yield _step_within_bounds(hessian, bold, variances)
    step = _step_within_bounds(hessian, descent, variances)
    yield from (step / 2**halvings for halvings in range(40))


def _step_within_bounds(hessian: Array, descent: Array, variances: Array) -> Array:
    """The minimiser d of ½ dᵀ·hessian·d − descentᵀd among those with variances + d ≥ 0."""
    factor = _cholesky(hessian)
    step = dpotrs(factor, descent)[0]
    if (variances + step).min() >= 0:
        return step
    from scipy.optimize import nnls

    target = factor @ variances + dtrtrs(factor, descent, trans=1)[0]
    scales = np.sqrt(hessian.diagonal())
    return nnls(factor / scales, target, maxiter=30 * len(target))[0] / scales - variances


def _cholesky(matrix: Array) -> Array:
    factor, failed = dpotrf(matrix)
    if failed:
        raise ConvergenceError("lam is too small for this design: the group Lasso is lost in rounding errors")
    return factor
