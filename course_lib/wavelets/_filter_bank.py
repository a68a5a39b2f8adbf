"""The two sums of the fast wavelet transform, arranged as matrix products.

A step of the transform multiplies by a banded matrix whose rows repeat. Cut into blocks, it is one small
matrix applied to many overlapping windows of the signal, which BLAS does far faster than a Python loop.

The taps of lambda start L - 2 places before those of h. So alpha[k] and beta[k + delay], with
delay = L/2 - 1, read the same L samples, and one product yields them side by side.
"""

from functools import lru_cache
from math import gcd

import numpy as np

from course_lib._inputs import Array
from course_lib.wavelets.filters import Wavelet, filter_defect, scaling_filter, wavelet_filter

_BLOCK = 8


class FilterBank:
    """Periodic analysis and synthesis of the rows of a matrix, for one orthogonal filter."""

    def __init__(self, h: Array) -> None:
        if (defect := filter_defect(h)) > 1e-8:
            raise ValueError(f"wavelet is not a conjugate mirror filter: its filter_defect is {defect:.2g}")
        self.overlap, self.delay = len(h) - 2, len(h) // 2 - 1
        pair = np.column_stack([h, wavelet_filter(h)[1]])
        width = _BLOCK + self.overlap
        self.band = np.zeros((width + self.overlap, width))
        for k in range(0, width, 2):
            self.band[k : k + len(h), k : k + 2] = pair
        self.transposed_band = self.band[self.overlap :].T.copy()

    def analyse(self, fine: Array, beta: Array) -> Array:
        """Return the coarser approximation, and write the details into `beta`."""
        n = fine.shape[1]
        padded = np.empty((len(fine), n + self.overlap))
        padded[:, :n] = fine
        _repeat_period(padded, n)
        pairs = _slide(self.band, padded, n)
        _roll(pairs[:, 1::2], self.delay, beta)
        return pairs[:, ::2]

    def synthesise(self, alpha: Array, beta: Array, fine: Array) -> None:
        """Write into `fine` the approximation that `analyse` splits into `alpha` and `beta`."""
        n = fine.shape[1]
        pairs = np.empty((len(fine), n + self.overlap))
        _roll(alpha, self.delay, pairs[:, :n:2])
        pairs[:, 1:n:2] = beta
        _repeat_period(pairs, n)
        _slide(self.transposed_band, pairs, n, fine)


def filter_bank(wavelet: Wavelet) -> FilterBank:
    return _remembered(wavelet if isinstance(wavelet, str) else tuple(scaling_filter(wavelet)))


@lru_cache(maxsize=32)
def _remembered(wavelet: str | tuple[float, ...]) -> FilterBank:
    return FilterBank(scaling_filter(wavelet))


def _roll(rows: Array, shift: int, out: Array) -> None:
    n = rows.shape[1]
    shift %= n
    out[:, shift:], out[:, :shift] = rows[:, : n - shift], rows[:, n - shift :]


def _repeat_period(padded: Array, n: int) -> None:
    for start in range(n, padded.shape[1], n):
        tail = padded[:, start : start + n]
        tail[:] = padded[:, : tail.shape[1]]


def _slide(band: Array, padded: Array, n: int, out: Array | None = None) -> Array:
    """Multiply the first n entries of each row, and the overlap after them, by the full banded matrix."""
    rows, length = padded.shape
    step, item = gcd(n, _BLOCK), padded.itemsize
    width = step + length - n
    # BLAS cannot read overlapping rows in place, so the windows are dealt into hands that do not overlap.
    hands = gcd(n // step, 1 << ((width - 1) // step).bit_length())
    strides = length * item, step * item, hands * step * item, item
    windows = np.ndarray((rows, hands, n // (hands * step), width), padded.dtype, padded, 0, strides)
    out = np.empty((rows, n)) if out is None else out
    np.matmul(windows, band[:width, :step], out=out.reshape(rows, -1, hands, step).swapaxes(1, 2))
    return out
