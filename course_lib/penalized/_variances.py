"""Ridge regression with one variance per group, and Newton's steps for those variances: see `group_lasso`."""

from collections.abc import Iterator

import numpy as np
from scipy.linalg.lapack import dpotrs, dtrtrs

from course_lib._inputs import Array
from course_lib.penalized._algebra import lengths, ridge_factor


class Ridge:
    """The minimiser `b` of ‖y − Xb‖² + Σ b_j²/v_j, its `residual` K⁻¹y, and that minimum, yᵀK⁻¹y.

    K = I + ZZᵀ, where Z = X·diag(√v). The work is done with ZZᵀ or ZᵀZ, whichever is smaller.
    """

    def __init__(self, X: Array, y: Array, v: Array) -> None:
        used = v.nonzero()[0]
        self.Z, self.wide = X[:, used] * np.sqrt(v[used]), len(used) > len(y)
        self.R = ridge_factor(self.Z.T if self.wide else self.Z, 1.0) if len(used) else np.zeros((0, 0))
        self.b, (a, self.residual) = np.zeros(len(v)), self.regress(y)
        self.b[used] = np.sqrt(v[used]) * a
        self.minimum = 2 * y @ self.residual - self.residual @ self.residual - a @ a

    def regress(self, y: Array) -> tuple[Array, Array]:
        """The a that minimises ‖y − Za‖² + ‖a‖², and y − Za. A second pass removes the errors of the first."""
        a, residual = np.zeros((self.Z.shape[1], *y.shape[1:])), np.zeros(y.shape) if self.wide else y.copy()
        for _ in range(2 if len(a) else 0):
            if self.wide:
                step = dpotrs(self.R, y - residual - self.Z @ a)[0]
                a, residual = a + self.Z.T @ step, residual + step
            else:
                step = dpotrs(self.R, self.Z.T @ residual - a)[0]
                a, residual = a + step, residual - self.Z @ step
        return a, residual

    def root_of_inverse(self, D: Array) -> Array:
        """A matrix W with WᵀW = DᵀK⁻¹D."""
        return dtrtrs(self.R, D, trans=1)[0] if self.wide else np.vstack(self.regress(D))


def trial_steps(W: Array, damping: Array, c: Array, lam: Array, v: Array) -> Iterator[Array]:
    """A bold step, then Newton's own, halved again and again. WᵀW is twice the Hessian, and c_j = ‖2X_(j)ᵀr‖.

    A variance that is too small grows slowly under Newton's steps. The bold step solves 1/c_j = 1/lam_j
    instead, which is linear in v_j if the columns are orthonormal.
    """
    R = ridge_factor(W, damping)
    descent = (c**2 - lam**2) / 2
    yield _within_bounds(R, np.where(c > lam, c**2 * (c / lam - 1), descent), v)
    step = _within_bounds(R, descent, v)
    yield from (step / 2**halvings for halvings in range(40))


def _within_bounds(R: Array, descent: Array, v: Array) -> Array:
    """The minimiser d of ½‖Rd‖² − descentᵀd among those with v + d ≥ 0."""
    step = dpotrs(R, descent)[0]
    if (v + step).min() >= 0:
        return step
    from scipy.optimize import nnls

    scales = lengths(R)
    return nnls(R / scales, R @ v + dtrtrs(R, descent, trans=1)[0], maxiter=30 * len(v))[0] / scales - v
