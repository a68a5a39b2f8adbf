"""Follow the Lasso from knot to knot.

From a solution at lam, head straight for least squares on its support. The correlations of the support then
fall in proportion, so the point a fraction t of the way solves the Lasso at (1 − t)·lam. That holds until the
next knot, where a coefficient reaches zero or another column's correlation catches up with the penalty.
"""

import math

import numpy as np
from scipy.linalg.blas import dger
from scipy.linalg.lapack import dpotrf, dpotrs, dtrtrs

from course_lib._inputs import Array
from course_lib.penalized._active_set import ROUNDING, lengths
from course_lib.penalized.results import ConvergenceError

# Knots closer than this, relative to their size, are one knot.
_TIE = 1e-11
_TINY = 1e-150
_COLLINEAR = "the knots cannot be told apart, as some columns are almost collinear. Use lasso_path."


class _Support:
    """`rows` starts with X_Aᵀ, and `inverse` with (X_AᵀX_A)⁻¹X_Aᵀ, kept by Greville's updates."""

    def __init__(self, columns: Array, chosen: np.ndarray, refine: bool) -> None:
        self.columns, self.size, self.refine = columns, int(np.count_nonzero(chosen)), refine
        capacity, n = min(columns.shape), columns.shape[1]
        if self.size > capacity:
            raise ConvergenceError(_COLLINEAR)
        self.indices = np.empty(capacity, dtype=np.intp)
        self.rows, self.inverse = np.empty((capacity, n)), np.empty((capacity, n))
        if self.size:
            rows = columns[chosen]
            factor, failed = dpotrf(rows @ rows.T)
            if failed:
                raise ConvergenceError(_COLLINEAR)
            self.indices[: self.size], self.rows[: self.size] = chosen.nonzero()[0], rows
            self.inverse[: self.size] = dpotrs(factor, np.eye(self.size))[0] @ rows

    def regress(self, target: Array) -> tuple[Array, Array]:
        """Coefficients and residual of least squares on the support."""
        coef = self.inverse[: self.size].dot(target)
        residual = target - coef.dot(self.rows[: self.size])
        if self.refine:
            correction = self.inverse[: self.size].dot(residual)
            return coef + correction, residual - correction.dot(self.rows[: self.size])
        return coef, residual

    def add(self, j: int) -> None:
        k, column = self.size, self.columns[j]
        coef, novelty = self.regress(column)
        square = novelty.dot(novelty)
        if k == len(self.rows) or square == 0:
            raise ConvergenceError(_COLLINEAR)
        novelty /= square
        self._subtract_outer(coef, novelty)
        self.indices[k], self.rows[k], self.inverse[k] = j, column, novelty
        self.size += 1

    def drop(self, j: int) -> None:
        position = (self.indices[: self.size] == j).argmax()
        leaving = self.inverse[position].copy()
        self.size -= 1
        for table in self.indices, self.rows, self.inverse:
            table[position] = table[self.size]
        self._subtract_outer(self.inverse[: self.size].dot(leaving) / leaving.dot(leaving), leaving)

    def _subtract_outer(self, left: Array, right: Array) -> None:
        if self.size:
            dger(-1.0, right, left, a=self.inverse[: self.size].T, overwrite_a=True)


def descend(
    columns: Array, y: Array, weights: Array, coef: Array, lam: float, lowest: float
) -> tuple[Array, Array, Array]:
    """Penalty, coefficients and residual at each knot, from the solution `coef` at `lam` to `lowest`."""
    # Rounding errors only matter beside a very small penalty, and a second pass then removes them.
    refine = lowest < 1e-3 * lam
    support = _Support(columns, (coef != 0) | (weights == 0), refine)
    signs, half_weights = np.sign(coef * weights), weights / 2
    residual = y - coef @ columns
    correlations = columns @ residual
    noise = (5 if refine else 100) * ROUNDING * math.sqrt(y @ y) * lengths(columns)
    knots = [(lam, coef := coef.copy(), residual)]
    for _ in range(100 + 50 * min(columns.shape) + len(columns)):
        if lam <= lowest:
            lams, coefs, residuals = map(np.array, zip(*knots, strict=True))
            return lams, coefs, residuals
        active = support.indices[: support.size]
        step, end_residual = support.regress(residual)
        end_correlations, values = columns.dot(end_residual), coef[active]
        sides = np.sign(end_correlations)
        # The odds (1 − t) / t of the fraction t at which each column would enter or leave.
        odds = np.abs(end_correlations)
        odds[odds <= noise] = 0
        odds /= np.maximum(lam * half_weights - sides * correlations, _TINY)
        odds[active] = -signs[active] * (values + step) / np.maximum(np.abs(values), _TINY)
        j = int(odds.argmax())
        best = float(odds[j])
        if best > 1 / _TIE:
            # Settling a tie one column at a time, lowest index first, cannot cycle (Murty's rule).
            j = int((odds > 1 / _TIE).argmax())
        else:
            left = best / (1 + best) if best > _TIE else 0.0
            lam, coef = left * lam, coef.copy()
            coef[active] = values + (1 - left) * step
            residual = left * residual + (1 - left) * end_residual
            correlations = left * correlations + (1 - left) * end_correlations
            knots.append((lam, coef, residual))
            if not left:
                continue
        if signs[j]:
            coef[j] = signs[j] = 0
            support.drop(j)
        else:
            signs[j] = sides[j]
            support.add(j)
    raise ConvergenceError(_COLLINEAR)


def compress(columns: Array, y: Array) -> tuple[Array, Array] | None:
    """A square problem with the same XᵀX and Xᵀy, if X is tall and well conditioned."""
    p, n = columns.shape
    if n < 2 * p or n * p < 10_000:
        return None
    gram = columns @ columns.T
    factor, failed = dpotrf(gram)
    if failed or np.any(factor.diagonal() ** 2 < 1e-4 * gram.diagonal()):
        return None
    return factor.T, dtrtrs(factor, columns @ y, trans=1)[0]


def interpolate(lams: Array, table: Array, wanted: Array) -> Array:
    """The rows of `table`, given at the decreasing `lams`, joined by straight lines."""
    below = np.minimum(np.searchsorted(-lams, -wanted), len(lams) - 1)
    above = np.maximum(below - 1, 0)
    share = np.divide(
        wanted - lams[below], lams[above] - lams[below], out=np.zeros(len(wanted)), where=below > 0
    )
    return table[below] + share[:, None] * (table[above] - table[below])
