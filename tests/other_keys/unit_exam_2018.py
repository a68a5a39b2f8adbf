"""Keys that were derived apart from the official answers."""

import numpy as np

from course_lib import wavelets
from course_lib.wavelets import transfer_function, wavelet_transfer_function


def prices(cost, size, m, *, floor=0, reach=np.inf):
    extra = size - size[m]
    larger, smaller = (extra > 0) & (extra <= reach), (extra < 0) & (extra >= -reach)
    low, high = ((cost[m] - cost[rivals]) / extra[rivals] for rivals in (larger, smaller))
    return max(low.max() if larger.any() else 0, floor), high.min(initial=np.inf)


def full_risk(length1, length2, rho, sigma):
    return sigma**2 * (length1**-2 + length2**-2) / (1 - rho**2)


def short_fit(X, beta, sigma, *, leak=1, lost=1):
    squared_length, product = X[:, 0] @ X
    bias, variance = leak * beta[1] * product / squared_length, sigma**2 / squared_length
    return bias, variance, bias**2 + variance + lost * beta[1] ** 2


MIRROR = np.array([0, np.pi])


def cross_terms(h, q, w):
    return np.asarray(transfer_function(h, w / 2 + MIRROR) * transfer_function(q, w / 2 + MIRROR).conj())


def own_shifts(r0, r1, n, p, *, factor=1):
    return {0: r0**2 + r1**2 / 2, 1: factor * r0 * r1, 2: factor * r1**2 / 4}.get(abs(n - p), 0.0)


ROOT_2 = np.sqrt(2)


def haar_split(a):
    return np.array([a[1::2] + a[::2], a[1::2] - a[::2]]) / ROOT_2


def series(sequence, w):
    return sequence @ np.exp(-1j * w * np.arange(len(sequence)))


def two_sides(h, a, b, c, w):
    right = series(b, w) * transfer_function(h, w / 2) + series(c, w) * wavelet_transfer_function(h, w / 2)
    return series(a, w / 2) / ROOT_2, complex(right)


def solve_split(A, M, w, *, sign=-1):
    G = np.exp(-1j * w / 2) * M[::-1].conj() * [1, sign]
    return np.conj([M, G]) @ A / ROOT_2


def spread(c, taps, step=2):
    """The sum of the copies of `taps`, the k-th weighted by c[k] and moved by k steps."""
    spaced = np.zeros(step * (len(c) - 1) + 1)
    spaced[::step] = c
    return np.convolve(spaced, taps)


def fine_coefficients(h, c):
    return spread(c, wavelets.wavelet_filter(h)[1])


def layers(a, h, J):
    """The projections on W_1, ..., W_J and V_J, one to a row."""
    place = np.arange(len(a))
    level = sum(place < len(a) // 2**j for j in range(1, J + 1))
    return wavelets.idwt(wavelets.dwt(a, h, J) * (level == np.arange(J + 1)[:, None]), h, J)


KEYS = {
    "winning_prices": prices,
    "ols_risk": full_risk,
    "short_fit": short_fit,
    "leftover": lambda M, w, d: (1 + (-1.0) ** d) * np.exp(1j * d * w) * M[0] * M[1],
    "cross_stack": lambda *case: cross_terms(*case).sum(),
    "own_shifts": own_shifts,
    "haar_split": lambda a: tuple(haar_split(a)),
    "two_sides": two_sides,
    "solve_split": lambda *case: tuple(solve_split(*case)),
    "fine_coefficients": fine_coefficients,
    "layers": layers,
    "missed_energy": lambda L, J: (2.0 ** (L + 1) + 2.0**-J) / 9,
}
