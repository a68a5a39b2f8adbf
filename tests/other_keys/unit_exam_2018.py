"""Keys that were derived apart from the official answers."""

import numpy as np

from course_lib import wavelets


def prices(cost, size, m):
    extra = size - size[m]
    low, high = ((cost[m] - cost[rivals]) / extra[rivals] for rivals in (extra > 0, extra < 0))
    return low.max(initial=0), high.min(initial=np.inf)


def fine_coefficients(h, c):
    spaced = np.zeros(2 * len(c) - 1)
    spaced[::2] = c
    return np.convolve(spaced, wavelets.wavelet_filter(h)[1])


def layers(a, h, J):
    """The projections on W_1, ..., W_J and V_J, one to a row."""
    place = np.arange(len(a))
    level = sum(place < len(a) // 2**j for j in range(1, J + 1))
    return wavelets.idwt(wavelets.dwt(a, h, J) * (level == np.arange(J + 1)[:, None]), h, J)


KEYS = {
    "winning_prices": prices,
    "fine_coefficients": fine_coefficients,
    "layers": layers,
}
