"""The bookkeeping of a walk from knot to knot, whose steps are in `lasso_knots`."""

import numpy as np
from scipy.linalg.blas import dtrsv

from course_lib._inputs import Array
from course_lib.penalized._algebra import ROUNDING, delete_column, lengths, project
from course_lib.penalized.results import ConvergenceError

# A correlation this near the edge, relative to lam, is on it.
_TIE = 1e-11
_TINY = 1e-150


class Walk:
    """A solution `b` for the penalty lam·Σ weights_j |b_j|, with its support `A`, and X_A = QR."""

    def __init__(self, X: Array, weights: Array, lam: float, b: Array, residual: Array) -> None:
        self.X, self.edges, self.lam, self.b, self.residual = X, weights / 2, lam, b, residual
        # The products Xᵀ·residual are half the correlations, so they stay within ±lam·edges.
        self.products, self.noise = residual @ X, ROUNDING * lengths(X)
        # An unpenalised column enters as soon as it is of use, and has no sign to keep.
        self.signs = np.sign(b * weights)
        self.A = self.signs.nonzero()[0]
        self.Q, self.R = np.empty((len(X), min(X.shape)), order="F"), np.zeros((0, 0))
        if len(self.A):
            self.Q[:, : len(self.A)], self.R = np.linalg.qr(X[:, self.A])
        self.least_rss, self.steps_left = ROUNDING**2 * (residual @ residual), 100 + 50 * sum(X.shape)

    def least_squares(self) -> tuple[Array, Array]:
        """The step h that takes b_A to least squares on A, and the residual that it leaves."""
        Q = self.Q[:, : len(self.A)]
        z = self.residual.dot(Q)
        end = self.residual - Q.dot(z)
        self.rss = end.dot(end)
        # A residual so small must be cleaned of its rounding errors, or is nothing else.
        if self.rss < z.dot(z) / 100:
            end = project(Q, end)[1] if self.rss > self.least_rss else np.zeros(len(end))
        return dtrsv(self.R, z) if len(z) else z, end

    def first_event(self, h: Array, end_products: Array) -> tuple[int, float]:
        """The first column to enter or leave on the way, and when.

        A fraction t of the way is given by its odds (1 − t)/t, which keep their digits near both ends.
        """
        b_A, edges = self.b[self.A], self.lam * self.edges
        room = edges - np.sign(end_products) * self.products
        room[room <= _TIE * edges] = _TINY
        odds = np.abs(end_products)
        odds[odds <= self.noise * self.rss**0.5] = 0
        odds /= room
        odds[self.A] = -self.signs[self.A] * (b_A + h) / (np.abs(b_A) + _TINY)
        j = int(odds.argmax())
        if odds[j] > 1e100:
            # Settling a tie one column at a time, lowest index first, cannot cycle (Murty's rule).
            return int((odds > 1e100).argmax()), np.inf
        return j, max(float(odds[j]), 0)

    def advance(self, odds: float, h: Array, end: Array, end_products: Array) -> None:
        if odds < np.inf:
            gone, left, b_A = 1 / (1 + odds), odds / (1 + odds), self.b[self.A]
            moved = b_A + gone * h
            moved[np.abs(moved) <= ROUNDING * np.abs(b_A)] = 0
            # Twin columns can trade places faster than lam has digits to show, yet lam must fall.
            self.lam, self.b = min(left, 1 - 1e-15) * self.lam, self.b.copy()
            self.b[self.A] = moved
            self.residual = left * self.residual + gone * end
            self.products = left * self.products + gone * end_products

    def enter_or_leave(self, j: int, sign: float) -> None:
        size, self.steps_left = len(self.A), self.steps_left - 1
        if not self.steps_left:
            raise ConvergenceError("the knots are lost in rounding errors: remove nearly collinear columns")
        if self.signs[j]:
            self.Q[:, : size - 1], self.R = delete_column(self.Q[:, :size], self.R, self.A.tolist().index(j))
            self.A, self.signs[j] = self.A[j != self.A], 0
        elif self.lam:
            z, novelty = project(self.Q[:, :size], self.X[:, j])
            R = np.zeros((size + 1, size + 1), order="F")
            R[:size, :size], R[:size, size], R[size, size] = self.R, z, novelty.dot(novelty) ** 0.5
            self.Q[:, size], self.R = novelty / R[size, size], R
            self.A, self.signs[j] = np.concatenate([self.A, [j]]), sign if self.edges[j] else 0
