r"""From a filter to the graphs of :math:`\phi` and :math:`\psi`, by the cascade algorithm."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from course_lib._inputs import Array, finite, whole
from course_lib.wavelets.filters import Wavelet, scaling_filter, wavelet_filter

MAX_ITERATIONS = 16


class StepFunction(NamedTuple):
    """Equal to `values[i]` on ``[t[i], t[i] + dt)``, and to 0 elsewhere. Call it, or unpack it to plot it."""

    t: Array
    values: Array

    @property
    def dt(self) -> float:
        return float(self.t[1] - self.t[0])

    def __call__(self, t: ArrayLike) -> Array:
        cell = np.floor((finite(t, "t") - self.t[0]) / self.dt)
        return np.pad(self.values, 1)[np.clip(cell, -1, len(self.t)).astype(int) + 1]


def scaling_function(wavelet: Wavelet, iterations: int = 10) -> StepFunction:
    r"""Iterate :math:`\phi_{m+1}(t) = \sqrt2 \sum_k h_k \phi_m(2t - k)` from :math:`\phi_0 = 1_{[0,1)}`.

    The result lives on :math:`[0, L - 1)`, with steps of width ``2**-iterations``. For the named wavelets it
    tends to :math:`\phi` in :math:`L^2`, and its integer shifts are exactly orthonormal at each iteration.

    >>> scaling_function("haar")([-0.1, 0.0, 0.7, 1.0]).round(9).tolist()
    [0.0, 1.0, 1.0, 0.0]
    """
    h = scaling_filter(wavelet)
    return _cascade(h, h, 0, iterations)


def mother_wavelet(wavelet: Wavelet, iterations: int = 10) -> StepFunction:
    r""":math:`\psi(t) = \sqrt2 \sum_k \lambda_k \phi(2t - k)`, on :math:`[1 - L/2, L/2)`.

    Its steps are those of `scaling_function`, to whose integer shifts it is exactly orthogonal.

    >>> mother_wavelet("haar")([0.25, 0.75]).round(9).tolist()
    [-1.0, 1.0]
    """
    k, lam = wavelet_filter(wavelet)
    return _cascade(scaling_filter(wavelet), lam, int(k[0]), iterations)


def atom(function: StepFunction | Callable[[Array], Array], j: int, k: ArrayLike, t: ArrayLike) -> Array:
    r""":math:`2^{-j/2} f(2^{-j} t - k)`: this is :math:`\phi_{jk}` or :math:`\psi_{jk}`, coarse for large j.

    `k` and `t` broadcast, so a column of shifts gives one row per shift.
    """
    scale = 2.0 ** float(finite(j, "j", 0))
    return function(finite(t, "t") / scale - finite(k, "k")) / np.sqrt(scale)


def _cascade(h: Array, taps: Array, first_index: int, iterations: int) -> StepFunction:
    """Start from a function's coefficients in V_{-1}, and synthesise with no details down to a fine scale."""
    iterations = whole(iterations, "iterations", 1, MAX_ITERATIONS)
    values, even, odd = np.sqrt(2) * taps, np.sqrt(2) * h[::2], np.sqrt(2) * h[1::2]
    for _ in range(iterations - 1):
        finer = np.empty(2 * len(values) + len(h) - 2)
        finer[::2], finer[1::2] = np.convolve(values, even), np.convolve(values, odd)
        values = finer
    t = np.arange(first_index / 2, first_index / 2 + len(h) - 1, 2.0**-iterations)
    return StepFunction(t, np.concatenate([values, np.zeros(len(t) - len(values))]))
