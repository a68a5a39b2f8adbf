"""The one quadratic solver: Newton's method on the non-zero coefficients (feature-sign search).

Once the support A and its signs s are known, the optimality conditions are the linear system
X_Aᵀ(y − X_A b) = penalty·s. So solve it; if a coefficient would change sign, stop where it reaches zero and
drop it; otherwise let in the columns that violate |X_jᵀ(y − Xb)| ≤ penalty_j. Every move lowers the
criterion, so no support comes back and the search ends.
"""

import math

import numpy as np
from scipy.linalg.blas import dtrsm
from scipy.linalg.lapack import dpotrf, dpotrs

from course_lib._inputs import Array
from course_lib.penalized.results import Indices

# The error of a computed inner product, relative to the lengths of its two vectors.
ROUNDING = 1e-14
_TOLERANCE = 1e-11
# Added to the Hessian's diagonal, so that dependent columns give a long step and not a singular system.
_DAMPING = 1e-12
_MAX_REFINEMENTS = 30


def lengths(rows: Array) -> Array:
    return np.sqrt(np.einsum("ij,ij->i", rows, rows))


class ActiveSet:
    """Minimises ½‖y − Xb‖² + ½ ridge ‖b‖² + Σ penalty_j |b_j|, each time from its previous answer.

    `columns` is Xᵀ. `residual` follows each move and is never recomputed as y − Xb, so it stays accurate
    relative to its own size, even when the fit all but interpolates.
    """

    def __init__(self, columns: Array, y: Array, start: Array, ridge: float = 0.0) -> None:
        self.columns, self.ridge = columns, ridge
        self.norms = np.hypot(lengths(columns), math.sqrt(ridge)) if ridge else lengths(columns)
        self.least_residual = 1e-16 * math.sqrt(y @ y)
        self.careful = False
        self.active = start.nonzero()[0]
        # Small coefficients leave soonest, and the last columns of the factor are the cheapest to drop.
        self.active = self.active[np.argsort(-np.abs(start * self.norms)[self.active])]
        self.values = start[self.active]
        self.signs = np.sign(self.values)
        self.rows = columns[self.active]
        self.residual = y - self.values @ self.rows
        self._factorise()

    def solve(self, penalty: Array) -> Array:
        if not self._search(penalty) and not self.careful:
            self._become_careful()
            self._search(penalty)
        coef = np.zeros(len(penalty))
        coef[self.active] = self.values
        return coef

    def _search(self, penalty: Array) -> bool:
        """Whether the optimality conditions were met. The caller's duality gap has the last word."""
        refinements = 0
        for _ in range(100 + 20 * len(penalty)):
            pull = penalty[self.active] * self.signs
            if len(pull) and not self._newton_step(pull):
                continue
            correlations = self.columns @ self.residual
            noise = ROUNDING * (math.sqrt(self.residual @ self.residual) + self.least_residual)
            slack = _TOLERANCE * penalty + noise * self.norms
            excess = np.abs(correlations) - penalty - slack
            excess[self.active] = 0
            entering = (excess > 0).nonzero()[0]
            if len(entering):
                self._add(entering, excess, correlations)
                continue
            slope = correlations[self.active] - pull
            if self.ridge:
                slope -= self.ridge * self.values
            if not np.count_nonzero(np.abs(slope) > slack[self.active]):
                return True
            refinements += 1
            if refinements > _MAX_REFINEMENTS:
                break
        return False

    def _newton_step(self, pull: Array) -> bool:
        """Move towards the minimiser with the present signs, and say whether it was reached."""
        slope = self.rows @ self.residual - pull
        if self.ridge:
            slope -= self.ridge * self.values
        step = dpotrs(self.factor, slope)[0]
        crossing = ((self.values + step) * pull < 0).nonzero()[0]
        if len(crossing):
            times = -self.values[crossing] / step[crossing]
            first = times.min()
            step *= first
        self.values = self.values + step
        self.residual = self.residual - step @ self.rows
        if len(crossing):
            self._drop(crossing[times <= first])
        return not len(crossing)

    def _add(self, entering: Indices, excess: Array, correlations: Array) -> None:
        size, n = self.rows.shape
        room = 1 if self.careful else max(8, size // 2)
        if not self.ridge:
            room = max(1, min(room, (n - size) // 2))
        if len(entering) > room:
            entering = entering[np.argsort(-excess[entering] / self.norms[entering])[:room]]
        self.active = np.concatenate([self.active, entering])
        self.values = np.concatenate([self.values, np.zeros(len(entering))])
        self.signs = np.concatenate([self.signs, np.sign(correlations[entering])])
        self.rows = self.columns.take(self.active, 0)
        self._factorise(unchanged=size)

    def _drop(self, leaving: Indices) -> None:
        kept = np.ones(len(self.active), dtype=bool)
        kept[leaving] = False
        self.active, self.values, self.signs = self.active[kept], self.values[kept], self.signs[kept]
        self.rows = self.columns.take(self.active, 0)
        first = leaving[0]
        if self.careful or not 0 < first < len(self.active):
            return self._factorise()
        tail = self.factor[:, kept][:, first:]
        self._assemble(tail[:first], tail[first:].T @ tail[first:])

    def _factorise(self, unchanged: int = 0) -> None:
        """Make `factor` upper triangular with factorᵀ factor = X_Aᵀ X_A + ridge + damping."""
        squares = self.norms[self.active[unchanged:]] ** 2
        if not len(self.active):
            self.factor = np.zeros((0, 0))
        elif self.careful:
            # QR never forms XᵀX, whose condition number is the square of that of X.
            diagonal = np.hypot(math.sqrt(self.ridge), _DAMPING * self.norms[self.active])
            self.factor = np.asarray(np.linalg.qr(np.vstack([self.rows.T, np.diag(diagonal)]), mode="r"))
        else:
            gram = self.rows[unchanged:] @ self.rows.T
            above, corner = gram[:, :unchanged].T, gram[:, unchanged:]
            corner.flat[:: len(corner) + 1] = squares * (1 + _DAMPING)
            if unchanged:
                above = dtrsm(1.0, self.factor, above, trans_a=1)
                corner = corner - above.T @ above
            self._assemble(above, corner)

    def _assemble(self, above: Array, schur_complement: Array) -> None:
        """Keep the factor's leading block, and complete it by Cholesky's method."""
        corner, failed = dpotrf(schur_complement)
        if failed:
            return self._become_careful()
        size = len(above)
        factor = np.zeros((len(self.active),) * 2, order="F")
        if size:
            factor[:size, :size], factor[:size, size:] = self.factor[:size, :size], above
        factor[size:, size:] = corner
        self.factor = factor

    def _become_careful(self) -> None:
        self.careful = True
        self._factorise()
