"""Linear algebra that holds up on dependent columns, and on columns in any units."""

from inspect import unwrap

import numpy as np
from scipy.linalg import qr_delete
from scipy.linalg.lapack import dpotrf

from course_lib._inputs import Array

# The error of a computed inner product, relative to the lengths of its two vectors.
ROUNDING = 1e-14
# SciPy's wrapper for stacks of matrices takes longer than the routine.
_qr_delete = unwrap(qr_delete)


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
    """Least squares on orthonormal columns. A second pass removes the rounding errors of the first."""
    z = Q.T.dot(y)
    residual = y - Q.dot(z)
    rest = Q.T.dot(residual)
    return z + rest, residual - Q.dot(rest)


def ridge_factor(X: Array, ridge: Array | float) -> Array:
    """The triangular R with RᵀR = XᵀX + diag(ridge), by Cholesky's method unless it would lose the ridge."""
    gram = X.T @ X
    gram.flat[:: len(gram) + 1] += ridge
    R, failed = dpotrf(gram)
    if failed or (R.diagonal() ** 2 < 1e-8 * gram.diagonal()).any():
        return np.asarray(np.linalg.qr(np.vstack([X, np.sqrt(ridge) * np.eye(len(gram))]), mode="r"))
    return R


def delete_column(Q: Array, R: Array, j: int) -> tuple[Array, Array]:
    """The factors of QR without its column j. The old ones are overwritten."""
    Q, left = _qr_delete(Q, R, j, which="col", overwrite_qr=True, check_finite=False)
    return Q[:, : len(R) - 1], left[: len(R) - 1]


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
