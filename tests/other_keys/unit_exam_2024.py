"""Keys that were derived apart from the official answers."""

import numpy as np

from course_lib import penalized


def log_ratio(X, totals, b, c):
    return float(totals @ (b - c) - np.exp(X @ b).sum() + np.exp(X @ c).sum())


def information(X, b):
    """The Hessian of the log-likelihood at b, and the covariance of the scores when b is the truth."""
    covariance = (X.T * np.exp(X @ b)) @ X
    return -covariance, covariance


def newton_step(X, y, b, gamma):
    """The minimiser of the Poisson Lasso's criterion, with the log-likelihood expanded to order 2 at b."""
    means = np.exp(X @ b)
    roots = np.sqrt(means)
    return penalized.lasso(roots[:, None] * X, roots * (X @ b) + (y - means) / roots, 2 * gamma).coef


def staircase(L, alpha, p):
    return float(L / ((2 * alpha + 1) * p ** (2 * alpha)))


def aligned(*squares):
    return float(np.sqrt(squares).sum() ** 2)


def distances(mu_hat, f, g):
    return float(np.sum((mu_hat - f) ** 2 - (mu_hat - g) ** 2))


def constants(eta, left):
    return 6 / left, (4 + 4 * eta) / left, 2 / eta / left


def bridge(n, p, M):
    return 2 * M * (p**2 - 1) / (3 * p * n)


KEYS = {
    "log_ratio": log_ratio,
    "entry_level": lambda X, y: np.abs(X.T @ (y - y.mean())).max(),
    "information": information,
    "newton_step": newton_step,
    "worst_staircase": lambda L, alpha, p, n: (staircase(L, alpha, p), staircase(L, alpha, p) / n),
    "noise_energy": lambda t, sigmas, n: np.diff(t) @ sigmas**2 / n,
    "sum_of_three": lambda a, b, c: (aligned(a, b, c), aligned(a, b) + c),
    "contrast_change": lambda mu_hat, noise_mean, f, g: distances(mu_hat + noise_mean, f, g),
    "noise_toll": lambda eta, sigma, n, p, D: (sigma**2 * p / (n * eta), sigma**2 * D / (n * eta)),
    "risk_constants": lambda eta: constants(eta, 1 - 4 * eta),
    "grid_variance": lambda n, p, M: (p * M / n, bridge(n, p, M)),
    "riemann_gap": lambda L, alpha, p: L / (2 * p) if alpha == 0.5 else 0.0,
}
