"""Keys that were derived apart from the official answers."""

import numpy as np

from course_lib.penalized import soft_threshold


def law(X, beta_star, sigma, x):
    return float(x @ beta_star), float(sigma**2 * np.sum((x @ np.linalg.pinv(X)) ** 2))


def recovered(X, residual, lam1, lam2):
    return soft_threshold(residual @ X, lam1 / 2) / lam2


def orthonormal(ols, lam1, lam2):
    beta_hat = float(soft_threshold(ols, lam1 / 2))
    return beta_hat / (1 + lam2), beta_hat


KEYS = {
    "mean_contrast": lambda widths, truth, candidate: widths @ ((candidate - truth) ** 2 - truth**2),
    "two_boxes": lambda w, h: 1 - max(w - h, 0) / w,
    "ols_matrix": lambda X: np.linalg.pinv(X),
    "combination_law": law,
    "from_residual": recovered,
    "orthonormal_net": orthonormal,
}
