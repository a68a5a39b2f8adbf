"""The estimators of the 2021 exam. Its checks compare with them, and its explorers draw them.

Groups are labelled 0, ..., M − 1, and `lam` holds one weight for each.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.special import chdtri

from course_lib import penalized
from course_lib._inputs import Array

Labels = NDArray[np.intp]
Mask = NDArray[np.bool_]


def block_norms(b: Array, groups: Labels) -> Array:
    return np.sqrt(np.bincount(groups, weights=b**2))


def block_shrink(z: Array, groups: Labels, lam: Array) -> Array:
    """The minimiser of ‖z − b‖² + Σ lam_j ‖b_(j)‖, for positive weights."""
    return z * (1 - lam / np.maximum(2 * block_norms(z, groups), lam))[groups]


def poisson_step(X: Array, y: Array, groups: Labels, lam: Array, b: Array, step: float) -> Array:
    """One step of proximal gradient descent on −log-likelihood + Σ lam_j ‖b_(j)‖."""
    return block_shrink(b - step * X.T @ (np.exp(X @ b) - y), groups, 2 * step * lam)


def group_weights(Phi: Array, sizes: Array, n: int, sigma: float, gamma: float) -> tuple[Array, Array]:
    """Weights that each group's noise breaks with probability at most M^(−γ): by χ²(n), then by χ²(K_j)."""
    tail = float(len(Phi)) ** -gamma
    return 4 * sigma * np.sqrt(Phi * chdtri(n, tail)), 4 * sigma * np.sqrt(Phi * chdtri(sizes, tail))


def noise_level(X: Array, y: Array) -> float:
    """The square root of the unbiased estimate of the variance, for p < n independent columns."""
    n, p = X.shape
    return float(np.linalg.norm(y - X @ np.linalg.lstsq(X, y)[0]) / np.sqrt(n - p))


def plug_in_lasso(X: Array, y: Array, mu: float) -> Array:
    return penalized.lasso(X, y, mu * noise_level(X, y)).coef
