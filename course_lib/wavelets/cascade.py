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
        return float(self.t[1] - self.t[0]) if len(self.t) > 1 else 1.0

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
    phi = np.append(1.0, np.zeros(len(h) - 2))  # The box, in steps of width 1.
    for _ in range(whole(iterations, "iterations", 0, MAX_ITERATIONS)):
        phi = _half_width_copies(h, phi)
    return StepFunction(np.arange(len(phi)) / 2**iterations, phi)


def mother_wavelet(wavelet: Wavelet, iterations: int = 10) -> StepFunction:
    r""":math:`\psi(t) = \sqrt2 \sum_k \lambda_k \phi(2t - k)`, on :math:`[1 - L/2, L/2)`.

    Its steps are those of `scaling_function`, to whose integer shifts it is exactly orthogonal.

    >>> mother_wavelet("haar")([0.25, 0.75]).round(9).tolist()
    [-1.0, 1.0]
    """
    k, lam = wavelet_filter(wavelet)
    # The last iteration uses λ in place of h. Its first copy, φ(2t − k[0]), starts at t = k[0]/2.
    phi = scaling_function(wavelet, whole(iterations, "iterations", 1, MAX_ITERATIONS) - 1)
    psi = _half_width_copies(lam, phi.values)
    return StepFunction(k[0] / 2 + np.arange(len(psi)) / 2**iterations, psi)


def atom(function: StepFunction | Callable[[Array], Array], j: int, k: ArrayLike, t: ArrayLike) -> Array:
    r""":math:`2^{-j/2} f(2^{-j} t - k)`: this is :math:`\phi_{jk}` or :math:`\psi_{jk}`, coarse for large j.

    `k` and `t` broadcast, so a column of shifts gives one row per shift.
    """
    scale = 2.0 ** float(finite(j, "j", 0))
    return function(finite(t, "t") / scale - finite(k, "k")) / np.sqrt(scale)


def _half_width_copies(taps: Array, f: Array) -> Array:
    """The steps of √2 Σ_k taps[k] f(2t − k), from those of f on [0, L − 1). There are twice as many."""
    total, steps_per_unit = np.zeros(2 * len(f)), len(f) // (len(taps) - 1)
    for k, tap in enumerate(taps):
        total[k * steps_per_unit :][: len(f)] += np.sqrt(2) * tap * f
    return total
