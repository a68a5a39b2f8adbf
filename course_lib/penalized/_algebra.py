"""Linear algebra that holds up on dependent columns, and on columns in any units."""

from inspect import unwrap

import numpy as np
from scipy.linalg import qr_delete
from scipy.linalg.blas import dtrsv
from scipy.linalg.lapack import dpotrf

from course_lib._inputs import Array
from course_lib.penalized.results import Indices

# The error of a computed inner product, relative to the lengths of its two vectors.
ROUNDING = 1e-14


def lengths(X: Array) -> Array:
    """‖X_j‖ for each column."""
    return np.sqrt(np.einsum("i...,i...->...", X, X))


def least_squares(X: Array, y: Array) -> tuple[Array, Array]:
    """Coefficients and residual, whatever the rank of X. A matrix y holds one response in each column."""
    if not X.shape[1]:
        return np.zeros((0, *y.shape[1:])), y
    norms = lengths(X)
    norms[norms == 0] = np.inf
    left, singular, right = np.linalg.svd(X / norms, full_matrices=False)
    kept = singular > ROUNDING * singular[0]
    z, residual = project(left[:, kept], y)
    return (right[kept] / singular[kept, None] / norms).T @ z, residual


def project(Q: Array, y: Array) -> tuple[Array, Array]:
    """Least squares on orthonormal columns. A short residual takes a second pass, to clean it of rounding errors."""
    z = Q.T.dot(y)
    residual = y - Q.dot(z)
    if y.ndim == 1 and residual.dot(residual) > z.dot(z) / 100:
        return z, residual
    rest = Q.T.dot(residual)
    return z + rest, residual - Q.dot(rest)


def ridge_factor(X: Array, ridge: Array | float) -> Array:
    """The triangular R with RᵀR = XᵀX + diag(ridge), by Cholesky's method unless it would lose the ridge."""
    gram = X.T @ X
    np.fill_diagonal(gram, gram.diagonal() + ridge)
    R, failed = dpotrf(gram)
    if failed or (R.diagonal() ** 2 < 1e-8 * gram.diagonal()).any():
        return np.asarray(np.linalg.qr(np.vstack([X, np.sqrt(ridge) * np.eye(len(gram))]), mode="r"))
    return R


def fewer_rows(X: Array, y: Array) -> tuple[Array, Array]:
    """A tall problem rotated into p + 1 rows, which changes ‖y − Xb‖ for no b."""
    if len(X) <= 2 * X.shape[1] + 100:
        return X, y
    R = np.asarray(np.linalg.qr(np.column_stack([X, y]), mode="r"))
    return R[:, :-1], R[:, -1]


def interpolate(at: Array, table: Array, wanted: Array) -> Array:
    """The rows of `table`, given `at` decreasing places, joined by straight lines."""
    below = np.searchsorted(-at, -wanted)
    above = np.maximum(below - 1, 0)
    share = (wanted - at[below]) / np.where(below > 0, at[above] - at[below], np.inf)
    return table[below] + share[:, None] * (table[above] - table[below])


class Basis:
    """Independent columns `A` of X, with X_A = QR kept up to date. Q is orthonormal, and R is triangular."""

    def __init__(self, X: Array, A: Indices, y: Array) -> None:
        self.X, self.A, self.nothing = X, A, ROUNDING * lengths(y)
        self.Q = np.empty((len(X), min(X.shape)), order="F")  # With room for the columns to come.
        self.Q[:, : len(A)], self.R = np.linalg.qr(X[:, A])

    def regress(self, y: Array) -> tuple[Array, Array, float]:
        """Least squares on A: the coefficients, the residual, and its length. Mere rounding errors count as 0."""
        z, residual = project(self.Q[:, : len(self.A)], y)
        length = residual.dot(residual) ** 0.5
        return dtrsv(self.R, z) if len(z) else z, residual if length > self.nothing else 0 * y, length

    def add(self, j: int) -> None:
        k = len(self.A)
        R, (z, novelty) = np.zeros((k + 1, k + 1), order="F"), project(self.Q[:, :k], self.X[:, j])
        R[:k, :k], R[:k, k], R[k, k] = self.R, z, novelty.dot(novelty) ** 0.5
        self.Q[:, k], self.R, self.A = novelty / R[k, k], R, np.concatenate([self.A, [j]])

    def remove(self, j: int) -> None:
        k = len(self.A) - 1
        # SciPy's wrapper for stacks of matrices takes longer than the routine.
        Q, R = unwrap(qr_delete)(
            self.Q[:, : k + 1], self.R, self.A.tolist().index(j), which="col", overwrite_qr=True
        )
        self.Q[:, :k], self.R, self.A = Q[:, :k], R[:k], self.A[j != self.A]
