"""Ridge regression with one variance per group, and Newton's steps for those variances: see `group_lasso`."""

from typing import Self

import numpy as np
from scipy.linalg.lapack import dpotrs, dtrtrs

from course_lib._inputs import Array
from course_lib.penalized._algebra import lengths, ridge_factor


class Ridge:
    """The minimiser `b` of ‖y − Xb‖² + Σ b_j²/v_j, its `residual` K⁻¹y, and that minimum, yᵀK⁻¹y.

    K = I + ZZᵀ, where Z = X·diag(√v). The work is done with ZZᵀ or ZᵀZ, whichever is smaller.
    """

    def __init__(self, X: Array, y: Array, v: Array, near: Self | None = None) -> None:
        used, self.b = v.nonzero()[0] if v.any() else [0], np.zeros(len(v))  # LAPACK takes no empty matrix.
        self.Z, self.wide = X[:, used] * np.sqrt(v[used]), len(used) > len(y)
        self.R = ridge_factor(self.Z.T if self.wide else self.Z, 1.0)
        a, residual = self.improve(0, 0, y)
        self.b[used] = np.sqrt(v[used]) * a
        # A second pass removes the errors of the first. It takes y − Xb from a fit `near` this one: computed
        # afresh, it would have new rounding errors each time, and a small residual would never settle.
        b, misfit = near.known if near else (0, y)
        moved = (self.b - b).nonzero()[0]
        self.known: tuple[Array, Array] = self.b.copy(), misfit - X[:, moved] @ (self.b - b)[moved]
        a, self.residual = self.improve(a, residual, self.known[1])
        self.b[used] = np.sqrt(v[used]) * a
        self.minimum = 2 * y @ self.residual - self.residual @ self.residual - a @ a

    def improve(self, a: Array | int, residual: Array | int, misfit: Array) -> tuple[Array, Array]:
        """The minimiser a of ‖y − Za‖² + ‖a‖² and its residual, from guesses at both, and misfit = y − Za."""
        if self.wide:
            step = dpotrs(self.R, misfit - residual)[0]
            return a + self.Z.T @ step, residual + step
        for _ in range(2):
            step = dpotrs(self.R, self.Z.T @ misfit - a)[0]
            a, misfit = a + step, misfit - self.Z @ step
        return np.asarray(a), misfit

    def root_of_inverse(self, D: Array) -> Array:
        """A matrix W with WᵀW = DᵀK⁻¹D."""
        return dtrtrs(self.R, D, trans=1)[0] if self.wide else np.vstack(self.improve(0, 0, D))


def newton_step(R: Array, descent: Array, v: Array) -> Array:
    """The minimiser d of ½‖Rd‖² − descentᵀd among those with v + d ≥ 0."""
    step = dpotrs(R, descent)[0]
    if (v + step).min() >= 0:
        return step
    from scipy.optimize import nnls

    scales = lengths(R)
    return nnls(R / scales, R @ v + dtrtrs(R, descent, trans=1)[0], maxiter=30 * len(v))[0] / scales - v
