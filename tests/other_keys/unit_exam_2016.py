"""Keys that were derived apart from the official answers."""

import numpy as np

from course_lib import model_selection


def law(X, y, beta, sigma):
    return y @ np.linalg.pinv(X).T, beta, sigma**2 * np.linalg.inv(X.T @ X)


def single(beta_hat, sigma2_hat):
    """From the pieces of question 2(c)."""
    base, gains = np.sum(beta_hat**2 - sigma2_hat), beta_hat**2 - 2 * sigma2_hat
    return np.argmax(gains), (base - gains.max()) / sigma2_hat


def zeros_of_bracket(b, s):
    return -np.inf if s == -1 else -b, np.inf if s == 1 else -b


KEYS = {
    "ols_law": law,
    "best_single": single,
    "least_share": lambda: model_selection.noise_selections(1, 2),
    "free_steps": zeros_of_bracket,
}
