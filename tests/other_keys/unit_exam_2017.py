"""Keys that were derived apart from the official answers."""

import numpy as np

from course_lib.penalized import soft_threshold


def allowance(beta_hat, beta, lam):
    return float(2 * lam * np.sum(np.abs(beta) - np.abs(beta_hat)))


def law(X, beta_star, sigma, x):
    return float(x @ beta_star), float(sigma**2 * np.sum((x @ np.linalg.pinv(X)) ** 2))


def recovered(X, residual, lam1, lam2):
    return soft_threshold(residual @ X, lam1 / 2) / lam2


def gap(y, rho, lam1, lam2):
    return float(np.sqrt(2 * (1 - rho) * (y @ y)) / lam2)


def ridged(X, lam2):
    return X.T @ X + lam2 * np.eye(X.shape[1])


def orthonormal(ols, lam1, lam2):
    beta_hat = float(soft_threshold(ols, lam1 / 2))
    return beta_hat / (1 + lam2), beta_hat


KEYS = {
    "mean_contrast": lambda widths, truth, candidate: widths @ ((candidate - truth) ** 2 - truth**2),
    "contrast_allowance": allowance,
    "luck_term": lambda beta_hat, beta, nu: 2 * nu @ (beta_hat - beta),
    "two_boxes": lambda w, h: 1 - max(w - h, 0) / w,
    "parabola_height": lambda lam, K, alpha: (2 * lam * K) ** 2 / alpha,
    "ols_matrix": lambda X: np.linalg.pinv(X),
    "combination_law": law,
    "empty_net": lambda X, y, lam2: 2 * np.abs(y @ X).max(),
    "from_residual": recovered,
    "grouping_bound": gap,
    "rescaled_criterion": lambda X, lam1, lam2: (ridged(X, lam2) / (1 + lam2), lam1),
    "invented_rows": lambda w1, w2: (w1**0.5, w2**0.5, w1**-0.5),
    "orthonormal_net": orthonormal,
}
