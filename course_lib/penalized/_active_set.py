"""The bookkeeping of the active-set method, whose steps are in `lasso`."""

from collections import Counter

import numpy as np
from scipy.linalg.lapack import dpotrf, dpotrs

from course_lib._inputs import Array
from course_lib.penalized._algebra import ROUNDING, lengths, ridge_factor

_TOLERANCE = 1e-11
# Added to the diagonal, so that dependent columns give a long step and not a singular system.
_DAMPING = 1e-12
# Each round lowers the criterion, so only rounding errors bring a support back again and again.
_VISITS_BEFORE_CARE, _MAX_VISITS = 4, 30


class ActiveSet:
    """A candidate `b`, the columns `A` where it may be non-zero, and the `signs` that it must keep there.

    `residual` follows each move, so it stays accurate relative to its own size, even when the fit all but
    interpolates. It is recomputed as y − Xb only when b has shrunk, to shed the rounding errors of its `peak`.
    """

    def __init__(self, X: Array, y: Array, b: Array, lam: Array, lam2: float = 0.0) -> None:
        self.X, self.y, self.b, self.lam, self.lam2 = X, y, b.copy(), lam, lam2
        self.lengths = np.hypot(lengths(X), lam2**0.5)
        self.A = b.nonzero()[0]
        self.X_A, self.signs = X[:, self.A], np.sign(b[self.A])
        self.residual, self.least_rss = y - self.X_A @ b[self.A], 1e-32 * (y @ y)
        self.careful, self.peak = False, self.lengths @ np.abs(b)
        self.visits: Counter[int] = Counter()

    def solve(self, v: Array) -> Array:
        """(X_AᵀX_A + lam2·I)⁻¹v."""
        (n, size), scales = self.X_A.shape, self.lengths[self.A]
        if not size:
            return v
        if size > n and self.lam2 > ROUNDING * (scales @ scales):
            # Woodbury's identity turns it into a system of n equations.
            return (v - dpotrs(ridge_factor(self.X_A.T, self.lam2), self.X_A @ v)[0] @ self.X_A) / self.lam2
        if not self.careful:
            R, failed = dpotrf(self.X_A.T @ self.X_A + np.diag(self.lam2 + _DAMPING * scales**2))
            if not failed:
                return dpotrs(R, v)[0]
        # Nearly collinear columns are lost in XᵀX, but not in the singular values d of X.
        _, d, Vt = np.linalg.svd(np.vstack([self.X_A, self.lam2**0.5 * np.eye(size)]) / scales, False)
        parts = Vt @ (v / scales)
        parts[np.abs(parts) < self._noise() / (4 * size**0.5)] = 0  # Do not magnify rounding errors.
        return parts / (d**2 + ROUNDING**2) @ Vt / scales

    def move(self, h: Array) -> bool:
        """Add h to b_A, and say so. Or else stop short where a coefficient reaches zero, and drop it."""
        b_A = self.b[self.A]
        leaving = ((b_A + h) * self.signs * self.lam[self.A] < 0).nonzero()[0]
        times = -b_A[leaving] / h[leaving]
        t = times.min(initial=1)
        h, leaving = t * h, leaving[times <= t]
        h[leaving] = -b_A[leaving]
        self.b[self.A], self.residual = b_A + h, self.residual - self.X_A @ h
        size = self.lengths @ np.abs(self.b)
        if size < self.peak / 10:
            self.residual, self.peak = self.y - self.X_A @ self.b[self.A], 0
        self.peak = max(self.peak, size)
        if len(leaving):
            self.A, self.signs = np.delete(self.A, leaving), np.delete(self.signs, leaving)
            self.X_A = self.X[:, self.A]
        return not len(leaving)

    def is_done(self, failures: Array) -> bool:
        """Whether the failures are only rounding errors, or can be lowered no further. It marks those `failing`."""
        self.failing = failures > _TOLERANCE * self.lam + 2 * self._noise() * self.lengths
        pattern = hash((self.b != 0).tobytes())
        self.visits[pattern] += 1
        self.careful |= self.visits[pattern] > _VISITS_BEFORE_CARE
        return not self.failing.any() or self.visits[pattern] > _MAX_VISITS

    def admit(self, failures: Array, signs: Array) -> None:
        """Let in the columns that fail most: several at once, while there are rows to spare."""
        n, size = self.X_A.shape
        room = max(8, size // 2)
        if not self.lam2:
            room = 1 if self.careful else max(1, min(room, (n - size) // 2))
        if failures[self.A].max(initial=0, where=self.failing[self.A]) > failures.max() / 1000:
            room = 0  # The last system was badly solved, so solve it again first.
        self.failing[self.A] = False
        entering = self.failing.nonzero()[0]
        entering = entering[np.argsort(-failures[entering] / self.lengths[entering])[:room]]
        self.A, self.signs = np.concatenate([self.A, entering]), np.concatenate([self.signs, signs[entering]])
        self.X_A = self.X[:, self.A]

    def _noise(self) -> float:
        """The rounding error of the residual's product with a column of length 1."""
        rss = self.residual @ self.residual + self.lam2 * self.b @ self.b
        return ROUNDING * float(rss + self.least_rss) ** 0.5
