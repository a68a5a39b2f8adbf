"""How coefficients are gathered for the penalty Σ_j weights_j ‖b_(j)‖."""

from __future__ import annotations

import numpy as np

from course_lib._inputs import Array
from course_lib.penalized._active_set import ActiveSet
from course_lib.penalized.results import Indices


class Blocks:
    """The Lasso's blocks: each coefficient is on its own. Weight zero leaves a block unpenalised."""

    def __init__(self, weights: Array) -> None:
        self.weights = weights
        self.free = weights == 0
        self.inverse = 1 / np.where(self.free, np.inf, weights)

    def norms(self, values: Array) -> Array:
        """The norm of each block, along the last axis."""
        return np.abs(values)

    def columns(self, chosen: np.ndarray) -> Indices:
        """The columns of the blocks marked True."""
        return chosen.nonzero()[0]

    def only(self, chosen: np.ndarray) -> Blocks:
        return Blocks(self.weights[chosen])

    def minimise(self, columns: Array, y: Array, start: Array, lam: float) -> tuple[Array, Array]:
        """Coefficients and residual at the minimum of ½‖y − Xb‖² + lam·Σ weights_j ‖b_(j)‖."""
        solver = ActiveSet(columns, y, start)
        return solver.solve(lam * self.weights), solver.residual

    def penalty(self, coefs: Array) -> Array:
        return self.norms(coefs) @ self.weights

    def in_use(self, coef: Array) -> np.ndarray:
        return self.free | (self.norms(coef) > 0)

    def lambda_max(self, correlations: Array) -> float:
        """The least lam with ‖correlations_(j)‖ ≤ lam·weights_j on every penalised block."""
        return float(np.max(self.norms(correlations) * self.inverse))
