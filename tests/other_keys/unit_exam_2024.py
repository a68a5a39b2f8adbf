"""Keys that were derived apart from the official answers."""

import numpy as np


def contrast_change(mu_hat, noise_mean, f, g):
    """As distances to the average of the noisy curves."""
    average = mu_hat + noise_mean
    return np.sum((average - f) ** 2 - (average - g) ** 2)


KEYS = {"contrast_change": contrast_change}
