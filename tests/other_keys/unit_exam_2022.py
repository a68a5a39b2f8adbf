"""Keys that were derived apart from the official answers."""

import numpy as np
from scipy.special import chdtrc, comb, ndtr

from course_lib import wavelets


def tap(h, k):
    return h[k] if 0 <= k < len(h) else 0.0


ROOT_2 = np.sqrt(2)


def filter_tap(phi, m, k):
    return sum(value * tap(phi, (i + k * m) // 2) for i, value in enumerate(phi)) / (m * ROOT_2)


def overlap(h, j, k, ell):
    return tap(h, ell - 2 * k)


def two_levels(h):
    return np.convolve(np.kron(h, [1, 0])[:-1], h)


def parabola_detail(a, b, k, M0, M1, M2):
    return (a + 4 * b * k**2) * M0 + 4 * b * k * M1 + b * M2


def equaliser(h, spike, gain, k):
    smooth = sum(h[r] * tap(h, r + k - spike) for r in range(spike % 2, len(h), 2))
    return smooth + gain * ((k == spike) - smooth)


def window_df(n, r):
    i = np.arange(n)
    return np.sum(1 / (np.minimum(i, r) + 1 + np.minimum(n - 1 - i, r)))


def selected_coefficients(X, y, lam, sigma):
    lengths = np.linalg.norm(X, axis=0)
    return wavelets.hard_threshold(y @ X / lengths, sigma * np.sqrt(lam)) / lengths


def binomial(p, q, k):
    return comb(p, k) * q**k * (1 - q) ** (p - k)


def decay(K):
    return np.sqrt(2 / (np.pi * K)), 1 - K / 2, -0.5


def limit_size(c):
    return np.exp(-c / 2) / np.sqrt(np.pi)


KEYS = {
    "filter_tap": filter_tap,
    "overlap": overlap,
    "two_levels": two_levels,
    "parabola_detail": parabola_detail,
    "equaliser": equaliser,
    "mirror_tap": lambda h, d, k: (-1.0) ** (d - k) * tap(h, d - k),
    "ordered_df": lambda gap, sigma: 1 + ndtr(gap / (sigma * ROOT_2)),
    "window_df": window_df,
    "selected_coefficients": selected_coefficients,
    "size_law": lambda p, lam, k: binomial(p, chdtrc(1, lam), k),
    "limit_share": lambda lam, ratio: chdtrc(1, lam / ratio**2),
    "decay": decay,
    "chance_of_none": lambda c: np.exp(-limit_size(c)),
}
