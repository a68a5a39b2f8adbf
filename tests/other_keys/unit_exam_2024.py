"""Keys that were derived apart from the official answers."""

import numpy as np
from scipy.integrate import quad


def contrast_change(mu_hat, noise_mean, f, g):
    """As distances to the average of the noisy curves."""
    average = mu_hat + noise_mean
    return np.sum((average - f) ** 2 - (average - g) ** 2)


def riemann_bound(L, alpha, p):
    """By quadrature, cell by cell."""
    cells = (quad(lambda t, end: (end - t) ** (2 * alpha), j / p, (j + 1) / p, (j + 1) / p) for j in range(p))
    return L * sum(value for value, _ in cells)


KEYS = {"contrast_change": contrast_change, "riemann_bound": riemann_bound}
