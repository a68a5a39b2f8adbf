r"""Conjugate mirror filters, and what they determine in the frequency domain.

Wherever a function takes `wavelet`, give a name ("haar", "db2", "sym8", "coif2", ...) or the taps
:math:`h_0, \dots, h_{L-1}` themselves. The Fourier transform is :math:`\int e^{-itw} f(t)\,dt`.
"""

import json
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from course_lib._inputs import Array, finite

Wavelet = str | ArrayLike
Spectrum = NDArray[np.complex128]


def scaling_filter(wavelet: Wavelet) -> Array:
    r"""The taps :math:`h_0, \dots, h_{L-1}` of :math:`\phi(t/2) = \sqrt2 \sum_k h_k \phi(t - k)`.

    Taps of your own are not tested here, so that a bad filter can be studied: see `filter_defect`.

    >>> (np.sqrt(2) * scaling_filter("haar")).round(12).tolist()
    [1.0, 1.0]
    """
    if isinstance(wavelet, str):
        if wavelet not in _named_filters():
            raise ValueError(
                f"wavelet must be haar, db1 to db38, sym2 to sym20 or coif1 to coif17; got {wavelet!r}"
            )
        return np.array(_named_filters()[wavelet])
    h = finite(wavelet, "wavelet", 1)
    if len(h) == 0 or len(h) % 2:
        raise ValueError(f"wavelet must have a positive, even number of taps, got {len(h)}")
    return h.copy()


def wavelet_filter(wavelet: Wavelet) -> tuple[NDArray[np.int_], Array]:
    r"""The indices :math:`k = 2 - L, \dots, 1` and the taps :math:`\lambda_k = (-1)^{k+1} h_{1-k}`.

    PyWavelets' `rec_hi` has the opposite sign and starts at index 0.

    >>> k, lam = wavelet_filter([1, 2, 3, 4])
    >>> k.tolist(), lam.tolist()
    ([-2, -1, 0, 1], [-4.0, 3.0, -2.0, 1.0])
    """
    h = scaling_filter(wavelet)
    k = np.arange(2 - len(h), 2)
    return k, (-1.0) ** (k + 1) * h[1 - k]


def transfer_function(wavelet: Wavelet, w: ArrayLike) -> Spectrum:
    r""":math:`m_0(w) = 2^{-1/2} \sum_k h_k e^{-ikw}`, with the shape of `w`."""
    z = np.exp(-1j * finite(w, "w"))
    return np.polynomial.Polynomial(scaling_filter(wavelet))(z) / np.sqrt(2)  # Σ h_k z^k, over √2.


def wavelet_transfer_function(wavelet: Wavelet, w: ArrayLike) -> Spectrum:
    r""":math:`\hat g(w) = e^{-iw}\,\overline{m_0(w + \pi)} = 2^{-1/2} \sum_k \lambda_k e^{-ikw}`."""
    w = finite(w, "w")
    return np.exp(-1j * w) * np.conj(transfer_function(wavelet, w + np.pi))


def scaling_fourier(wavelet: Wavelet, w: ArrayLike) -> Spectrum:
    r""":math:`\hat\phi(w) = \prod_{\ell \ge 1} m_0(w / 2^\ell)`, for a filter with :math:`m_0(0) = 1`."""
    h, w = scaling_filter(wavelet), finite(w, "w")
    if abs(h.sum() - np.sqrt(2)) > 1e-8:
        raise ValueError(f"wavelet must have taps that sum to sqrt(2), got {h.sum():g}")
    product = np.ones(w.shape, dtype=np.complex128)
    while np.abs(w).max(initial=0) > 1e-15:  # The factors that remain are 1, up to rounding.
        w = w / 2
        product *= transfer_function(h, w)
    return product


def wavelet_fourier(wavelet: Wavelet, w: ArrayLike) -> Spectrum:
    r""":math:`\hat\psi(w) = \hat g(w/2)\,\hat\phi(w/2)`."""
    half = finite(w, "w") / 2
    return wavelet_transfer_function(wavelet, half) * scaling_fourier(wavelet, half)


def filter_defect(wavelet: Wavelet) -> float:
    r"""The largest violation of :math:`\sum_k h_k = \sqrt2` and :math:`\sum_k h_k h_{k+2m} = 1_{m=0}`.

    These say that :math:`m_0(0) = 1` and :math:`|m_0(w)|^2 + |m_0(w + \pi)|^2 = 1`. They make the discrete
    transform orthogonal. They are necessary for the shifts of :math:`\phi` to be orthonormal, but not
    sufficient: :math:`(1, 0, 0, 1) / \sqrt2` passes, and its :math:`\phi` has squared norm 1/3.
    """
    h = scaling_filter(wavelet)
    at_even_shifts = [h[: len(h) - 2 * m] @ h[2 * m :] - (m == 0) for m in range(len(h) // 2)]
    return float(np.abs([h.sum() - np.sqrt(2), *at_even_shifts]).max())


def mirror_filters(wavelet: Wavelet) -> tuple[Array, Array]:
    """The taps of h and of λ, provided that they make an orthogonal transform."""
    if not isinstance(wavelet, str) and (defect := filter_defect(wavelet)) > 1e-8:
        raise ValueError(f"wavelet is not a conjugate mirror filter: its filter_defect is {defect:.2g}")
    return scaling_filter(wavelet), wavelet_filter(wavelet)[1]


@cache
def _named_filters() -> dict[str, list[float]]:
    return json.loads((Path(__file__).parents[1] / "data" / "wavelet_filters.json").read_bytes())
