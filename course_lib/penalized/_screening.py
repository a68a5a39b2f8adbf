"""Follow a path while solving on few columns: most coefficients are zero, and can be guessed to stay so.

The KKT conditions of all the other columns are then tested, so a wrong guess costs time but never accuracy.
"""

import numpy as np
from numpy.typing import ArrayLike

from course_lib._inputs import Array
from course_lib.penalized._algebra import interpolate, lengths
from course_lib.penalized._arguments import grid, least_lam
from course_lib.penalized.results import Indices, Names, Path

_BATCH = 25
_SPARE_COLUMNS = 250


class Screen:
    """A `path`, filled from lambda_max down. Its last solution is `b`, at `lam`, with its `residual`.

    The correlations are c = factor·Xᵀ·residual, and `expected` is how large each is likely to get next.
    """

    def __init__(
        self,
        X: Array,
        weights: Array,
        lams: ArrayLike | None,
        b: Array,
        residual: Array,
        factor: int,
        names: Names,
    ) -> None:
        self.X, self.weights, self.b, self.residual, self.factor = X, weights, b, residual, factor
        self.expected, self.kept, self.lengths = np.abs(factor * residual @ X), weights == 0, lengths(X)
        self.lam = least_lam(self.expected, weights)
        self.path = Path.zeros(grid(lams, self.lam), len(b), names)
        self.waiting = np.argsort(-self.path.lams)

    def next_batch(self) -> tuple[Array, Indices]:
        """The next few penalties, and the columns W to work on: those `kept`, and those nearest to entering."""
        lams, size = self.path.lams[self.waiting], 2 * self.kept.sum() + _SPARE_COLUMNS
        if 2 * size > len(self.b):
            return lams, np.arange(len(self.b))
        urgency = np.where(self.kept, np.inf, self.expected / (self.weights + self.kept))
        return lams[lams >= lams[0] / 4][:_BATCH], np.sort(np.argpartition(urgency, -size)[-size:])

    def keep(self, W: Indices, found: Path, residuals: Array) -> None:
        """Keep the solutions found on W, up to the first that has some |c_j| > lam·weights_j outside W."""
        good = self.count_valid(W, self.factor * residuals / (found.lams[:, None] + 1e-100))
        rows, self.waiting, used = self.waiting[:good], self.waiting[good:], found.coefs.any(axis=0)
        self.path.coefs[rows[:, None], W[used]] = found.coefs[:good, used]
        self.path.objectives[rows], self.path.gaps[rows] = found.objectives[:good], found.gaps[:good]
        if good:
            self.lam, self.b = min(self.lam, found.lams[good - 1]), self.path.coefs[rows[-1]]
            self.residual, self.kept = residuals[good - 1], (self.b != 0) | (self.weights == 0)
        else:
            self.kept[W] = True  # So W grows, until it is enough.

    def count_valid(self, W: Indices, u: Array) -> int:
        """How many of the first rows of u have |X_jᵀu| ≤ weights_j for every j outside W.

        The rows stay near the broken line through three of them, so Cauchy-Schwarz clears most columns at once.
        """
        places, corners = np.linspace(1, 0, len(u)), [0, len(u) // 2, -1]
        bend = lengths((u - interpolate(places[corners], u[corners], places)).T).max()
        first, middle, last = (np.abs(row @ self.X) for row in u[corners])
        peaks = np.maximum(np.maximum(first, middle), last)
        suspect = peaks + bend * self.lengths > self.weights
        suspect[W] = False
        missed = (np.abs(u @ self.X[:, suspect]) > self.weights[suspect] * (1 + 1e-11)).any(axis=1)
        self.expected = peaks if missed.any() else 2 * last - middle
        return int(missed.argmax()) if missed.any() else len(u)
