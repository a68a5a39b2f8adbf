r"""The continuous wavelet transform and its inverse.

Samples are taken as one period of a band-limited function, so pad a signal whose ends should not meet.
A real wavelet is given by its Fourier transform :math:`\hat\psi(\xi) = \int e^{-it\xi} \psi(t)\,dt`.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from course_lib._inputs import Array, all_positive, finite, positive, vectors

FourierTransform = Callable[[Array], NDArray[np.inexact]]

_UNIT_NORM = 2 / (np.sqrt(3) * np.pi**0.25)


def mexican_hat(t: ArrayLike) -> Array:
    r""":math:`\psi(t) = c\,(1 - t^2)\,e^{-t^2/2}`; :math:`c = 2 / (\sqrt3\,\pi^{1/4})` gives unit norm."""
    square = finite(t, "t") ** 2
    return _UNIT_NORM * (1 - square) * np.exp(-square / 2)


def mexican_hat_fourier(xi: ArrayLike) -> Array:
    r""":math:`\hat\psi(\xi) = c\,\sqrt{2\pi}\,\xi^2 e^{-\xi^2/2}`, for the hat of unit norm."""
    square = finite(xi, "xi") ** 2
    return _UNIT_NORM * np.sqrt(2 * np.pi) * square * np.exp(-square / 2)


def admissibility_constant(psi_hat: FourierTransform = mexican_hat_fourier) -> float:
    r""":math:`C_\psi = \int_0^\infty |\hat\psi(w)|^2\,dw / w`, by a Riemann sum in :math:`\log w`.

    Raises `ValueError` unless :math:`\hat\psi` has died out at both ends of :math:`[e^{-16}, e^{16}]`.

    >>> round(admissibility_constant() / np.pi**0.5, 9)
    1.333333333
    """
    log_w, step = np.linspace(-16, 16, 4097, retstep=True)
    energy = np.abs(psi_hat(np.exp(log_w))) ** 2
    if not max(energy[0], energy[-1]) < 1e-8 * energy.max():
        raise ValueError("psi_hat is not admissible: it must vanish at 0 and at infinity, and not everywhere")
    return float(energy.sum() * step)


def cwt(
    f: ArrayLike, scales: ArrayLike, dt: float = 1.0, psi_hat: FourierTransform = mexican_hat_fourier
) -> Array:
    r""":math:`W[f](u, s) = \int f(t)\,s^{-1/2} \psi((t - u)/s)\,dt`: a row per scale, a column per sample.

    At each scale this is a convolution, with Fourier transform :math:`\hat f(\xi) \sqrt s\,\hat\psi(-s\xi)`.
    `dt` is the time between samples, in the unit of `scales`. A batch keeps its leading axes.
    """
    f, s = vectors(f, "f"), all_positive(scales, "scales", 1)[:, None]
    xi = 2 * np.pi * np.fft.rfftfreq(n := f.shape[-1], positive(dt, "dt"))
    # As ψ is real, ψ̂(−sξ) is the conjugate of ψ̂(sξ).
    return np.fft.irfft(np.fft.rfft(f)[..., None, :] * np.sqrt(s) * np.conj(psi_hat(s * xi)), n)


def inverse_cwt(
    W: ArrayLike, scales: ArrayLike, dt: float = 1.0, psi_hat: FourierTransform = mexican_hat_fourier
) -> Array:
    r""":math:`f(t) = C_\psi^{-1} \iint W(u, s)\,\psi_{u,s}(t)\,du\,ds / s^2`, over the given scales only.

    The integral in :math:`\log s` uses the trapezoid rule, so space the scales geometrically. Frequencies
    that no scale sees are lost, and the mean always is.
    """
    W, s = vectors(W, "W"), all_positive(scales, "scales", 1)
    if len(s) < 2 or (np.diff(s) <= 0).any():
        raise ValueError("scales must hold at least two values, in increasing order")
    if W.ndim < 2 or W.shape[-2] != len(s):
        raise ValueError(f"W must have one row for each of the {len(s)} scales, got shape {W.shape}")
    xi = 2 * np.pi * np.fft.rfftfreq(n := W.shape[-1], positive(dt, "dt"))
    # The integral in u is a convolution, with Fourier transform Ŵ(ξ) √s ψ̂(sξ). Then ds/s² = d(log s)/s.
    layers = np.fft.rfft(W) * (np.sqrt(s) / s)[:, None] * psi_hat(np.outer(s, xi))
    return np.fft.irfft(np.trapezoid(layers, np.log(s), axis=-2), n) / admissibility_constant(psi_hat)
