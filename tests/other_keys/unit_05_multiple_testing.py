"""Keys that were derived apart from the official answers."""

import numpy as np
from scipy.special import bdtrc, stdtr

from course_lib import multitest


def at_least(n, theta0):
    return bdtrc(np.arange(-1, n), n, theta0)


def rates(rejected, null):
    fdp = multitest.false_discovery_proportion(rejected, null)
    return float(np.mean(fdp > 0)), float(np.mean(fdp))


def harmonic(count):
    return float(np.sum(1 / np.arange(1, count + 1)))


KEYS = {
    "true_size": lambda n, s: 2 * stdtr(n - 1, -s * np.sqrt((n - 1) / n)),
    "coin_p_values": at_least,
    "error_rates": rates,
    "capped_slope": lambda K, m: 1 / harmonic(K),
}
