"""Keys that were derived apart from the official answers."""

import numpy as np
from scipy.special import chdtrc, comb

from course_lib import wavelets


def filter_tap(phi, m, k):
    """Summed over the cells of the shifted function."""
    cells = [i for i in range(len(phi)) if 0 <= i + k * m < 2 * len(phi)]
    return sum(phi[i] * phi[(i + k * m) // 2] for i in cells) / (m * np.sqrt(2))


def selected_coefficients(X, y, lam, sigma):
    lengths = np.linalg.norm(X, axis=0)
    return wavelets.hard_threshold(y @ X / lengths, sigma * np.sqrt(lam)) / lengths


def size_law(p, lam, k):
    q = chdtrc(1, lam)
    return comb(p, k) * q**k * (1 - q) ** (p - k)


KEYS = {
    "filter_tap": filter_tap,
    "two_levels": lambda h: np.convolve(np.kron(h, [1, 0])[:-1], h),
    "selected_coefficients": selected_coefficients,
    "size_law": size_law,
}
