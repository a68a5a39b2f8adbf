"""A least-squares fit that gains or loses one column at a time, for one rank-one update a move."""

import numpy as np
from scipy.linalg.blas import dger

from course_lib._inputs import Array

from ._design import DEPENDENT, squared_norms


class MovingFit:
    """Each column has one vector v, and moving it changes the RSS by ⟨v, y⟩² / ‖v‖².

    For a column outside the model, v is its residual on the model. For one inside, v is the vector of
    the model's span that has inner product 1 with it and 0 with the model's other columns.
    """

    def __init__(self, X: Array, y: Array) -> None:
        self._X, self._y = X, y
        self._vectors = X.T.copy()
        self._residual = y.copy()
        self.inside = np.zeros(X.shape[1], dtype=bool)
        self.rss = float(y @ y)

    def is_redundant(self, j: int) -> bool:
        """Whether a column outside the model lies in its span."""
        return bool(self._vectors[j] @ self._vectors[j] <= DEPENDENT**2)

    def rss_after_each_move(self) -> Array:
        """The RSS once each column has entered or left; NaN for a redundant column, which cannot enter."""
        norms = squared_norms(self._vectors)
        norms[norms <= DEPENDENT**2] = np.nan
        fall = (self._vectors @ self._residual) ** 2 / norms
        rise = (self._vectors @ self._y) ** 2 / norms
        return np.where(self.inside, self.rss + rise, np.maximum(self.rss - fall, 0))

    def move(self, j: int) -> None:
        """Let column j enter the model, or leave it."""
        v = self._vectors[j].copy()
        inverse = v / (v @ v)
        if self.inside[j]:
            along = np.where(self.inside, self._vectors @ v, -(v @ self._X))
            self._residual += inverse * (v @ self._y)
        else:
            along = np.where(self.inside, self._vectors @ self._X[:, j], self._vectors @ v)
            self._residual -= inverse * (v @ self._residual)
        self.rss = float(self._residual @ self._residual)
        # Subtracts the outer product of `along` and `inverse`, without building it.
        self._vectors = dger(-1.0, inverse, along, a=self._vectors.T, overwrite_a=True).T
        self._vectors[j] = inverse
        self.inside[j] = not self.inside[j]
