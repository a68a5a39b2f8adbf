"""What the checks and the explorers both compute."""

import numpy as np

from course_lib import wavelets
from course_lib._inputs import Array


def fits(X: Array, beta: Array, noise: Array) -> tuple[Array, Array]:
    """Least squares with both columns, and with the first alone. One estimate for each row of `noise`."""
    y = X @ beta + noise
    return y @ np.linalg.pinv(X).T, y @ np.linalg.pinv(X * [1, 0]).T


def mean_error(estimates: Array, beta: Array) -> float:
    return float(np.mean(np.sum((estimates - beta) ** 2, axis=1)))


def spread(c: Array, taps: Array, step: int = 2) -> Array:
    """The sum of the copies of `taps`, the k-th weighted by c[k] and moved by k steps."""
    spaced = np.zeros(step * (len(c) - 1) + 1)
    spaced[::step] = c
    return np.convolve(spaced, taps)


def fine_coefficients(h: Array, c: Array) -> Array:
    return spread(c, wavelets.wavelet_filter(h)[1])


def layers(a: Array, h: Array, J: int) -> Array:
    """The projections on W_1, ..., W_J and V_J, one to a row."""
    place = np.arange(len(a))
    level = sum(place < len(a) // 2**j for j in range(1, J + 1))
    return wavelets.idwt(wavelets.dwt(a, h, J) * (level == np.arange(J + 1)[:, None]), h, J)
