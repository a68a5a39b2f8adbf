"""Keys that were derived apart from the official answers."""

import numpy as np
from numpy.linalg import norm
from scipy.special import chdtri

from course_lib import penalized


def block_norms(b, groups):
    return np.sqrt(np.bincount(groups, weights=b**2))


def block_shrink(z, groups, lam):
    """The minimiser of ‖z − b‖² + Σ lam_j ‖b_(j)‖, for positive weights."""
    return z * (1 - lam / np.maximum(2 * block_norms(z, groups), lam))[groups]


def farthest(offset, slack):
    return float(offset + np.sqrt(offset**2 + slack)) ** 2


def seen_noise(X, y, beta_star):
    """The length of the noise's projection on the columns of X."""
    return float(norm(X @ (np.linalg.lstsq(X, y)[0] - beta_star)))


def affordable(prices, total):
    return int(np.sum(np.cumsum(prices) <= total))


def factors(Phi, lowest_weight):
    return float(Phi), 16 * float(Phi) / lowest_weight**2


def singular_vector(X_group, rank=0):
    return np.linalg.svd(X_group, full_matrices=False).U[:, rank]


def group_weights(Phi, sizes, n, sigma, gamma):
    """Weights that each group's noise breaks with probability at most M^(−γ): by χ²(n), then by χ²(K_j)."""
    tail = float(len(Phi)) ** -gamma
    return 4 * sigma * np.sqrt(Phi * chdtri(n, tail)), 4 * sigma * np.sqrt(Phi * chdtri(sizes, tail))


def log_likelihood(X, y, b):
    return -penalized.poisson_objective(X, y, b, 0)


def poisson_step(X, y, groups, lam, b, step):
    """One step of proximal gradient descent on −log-likelihood + Σ lam_j ‖b_(j)‖."""
    return block_shrink(b - step * X.T @ (np.exp(X @ b) - y), groups, 2 * step * lam)


def noise_level(X, y):
    """The square root of the unbiased estimate of the variance, for p < n independent columns."""
    n, p = X.shape
    return float(np.linalg.norm(y - X @ np.linalg.lstsq(X, y)[0]) / np.sqrt(n - p))


def plug_in_lasso(X, y, mu):
    return penalized.lasso(X, y, mu * noise_level(X, y)).coef


KEYS = {
    "lasso_by_groups": lambda X, y, lam: penalized.lasso(X, y, lam).coef,
    "block_shrink": block_shrink,
    "best_product": lambda a, groups, lam: np.max(block_norms(a, groups) / lam),
    "worst_error": lambda X, y, beta_star, slack: farthest(seen_noise(X, y, beta_star), slack),
    "slow_bound": lambda lam, active, size: 2 * size * norm(lam[active]),
    "fit_to_blocks": lambda lam, active, kappa, distance: norm(lam[active]) * distance / np.sqrt(kappa),
    "most_groups": lambda lam, total: affordable(np.sort(lam) ** 2 / 16, total),
    "count_factor": lambda X, lam: factors(norm(X, 2) ** 2, lam.min()),
    "loudest_noise": lambda X_group: singular_vector(X_group),
    "group_weights": group_weights,
    "log_likelihood": log_likelihood,
    "curvature": lambda X, y, b, u: np.exp(X @ b) @ (X @ u) ** 2,
    "poisson_step": poisson_step,
    "sqrt_one_column": lambda z, rho, lam: float(
        penalized.soft_threshold(z, lam * rho / np.sqrt(1 - lam**2))
    ),
    "plug_in_lasso": plug_in_lasso,
    "step_variance": lambda cov, sigma: np.diag(cov).mean() + sigma**2,
}
