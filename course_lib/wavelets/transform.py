r"""The fast wavelet transform of periodic signals, along the last axis.

`dwt` is an orthogonal map from n samples to n coefficients, laid out from coarse to fine: first the
approximation, then the details. When n is a power of 2 and `depth` is left alone, entry 0 is the scaling
coefficient and entries :math:`2^j` to :math:`2^{j+1} - 1` are the details of resolution :math:`2^j`.

PyWavelets' "periodization" mode is the same transform up to a shift at each step and the details' sign.
"""

import numpy as np
import scipy
from numpy.typing import ArrayLike

from course_lib._inputs import Array, vectors, whole
from course_lib.wavelets.filters import Wavelet, mirror_filters


def analysis_step(alpha: ArrayLike, wavelet: Wavelet) -> tuple[Array, Array]:
    r"""Split an approximation into a coarser one and its details, with :math:`\ell` taken modulo n.

    .. math:: \alpha'_k = \sum_\ell h_{\ell - 2k}\,\alpha_\ell, \qquad
              \beta'_k = \sum_\ell \lambda_{\ell - 2k}\,\alpha_\ell.

    >>> [(np.sqrt(2) * part).round(9).tolist() for part in analysis_step([1, 2, 3, 4], "haar")]
    [[3.0, 7.0], [1.0, 1.0]]
    """
    alpha, (h, lam) = vectors(alpha, "alpha"), mirror_filters(wavelet)
    n, L = alpha.shape[-1], len(h)
    if n % 2:
        raise ValueError(f"alpha must have an even length, got {n}")
    # Slide each filter along alpha, two places at a time: tap 2i meets even[k + i], and tap 2i + 1 meets
    # odd[k + i]. For h, i starts at 0. The taps of λ start at 2 − L, so there i starts at 1 − L/2.
    even, odd = alpha[..., ::2], alpha[..., 1::2]
    coarse = _slide(h[::2], even, first=0) + _slide(h[1::2], odd, first=0)
    details = _slide(lam[::2], even, first=1 - L // 2) + _slide(lam[1::2], odd, first=1 - L // 2)
    return coarse, details


def synthesis_step(alpha: ArrayLike, beta: ArrayLike, wavelet: Wavelet) -> Array:
    r"""Undo `analysis_step`: :math:`\sum_\ell h_{k-2\ell}\,\alpha_\ell + \lambda_{k-2\ell}\,\beta_\ell`."""
    alpha, beta, (h, lam) = vectors(alpha, "alpha"), vectors(beta, "beta"), mirror_filters(wavelet)
    if alpha.shape != beta.shape:
        raise ValueError(f"alpha has shape {alpha.shape} but beta has shape {beta.shape}")
    fine, L = np.empty((*alpha.shape[:-1], 2 * alpha.shape[-1])), len(h)
    # k = 2i + parity meets only the taps of that parity, in reverse order as ℓ rises: those of h for
    # ℓ = i + 1 − L/2, …, i, and those of λ for ℓ = i, …, i + L/2 − 1.
    for parity in 0, 1:
        from_coarse = _slide(h[parity::2][::-1], alpha, first=1 - L // 2)
        fine[..., parity::2] = from_coarse + _slide(lam[parity::2][::-1], beta, first=0)
    return fine


def dwt(y: ArrayLike, wavelet: Wavelet, depth: int | None = None) -> Array:
    """Apply `analysis_step` `depth` times; by default, for as long as the length stays even.

    So only a power of 2 goes all the way down: 1000 samples leave 125 approximation coefficients.

    >>> dwt([1, 2, 3, 4], "haar").round(3).tolist()
    [5.0, 2.0, 0.707, 0.707]
    """
    alpha = vectors(y, "y")
    details: list[Array] = []
    for _ in range(halvings(alpha.shape[-1], depth)):
        alpha, beta = analysis_step(alpha, wavelet)
        details = [beta, *details]
    return np.concatenate([alpha, *details], axis=-1)


def idwt(coefs: ArrayLike, wavelet: Wavelet, depth: int | None = None) -> Array:
    """The signal whose `dwt`, with the same `wavelet` and `depth`, is `coefs`."""
    alpha, *details = split_levels(coefs, depth)
    for beta in details:
        alpha = synthesis_step(alpha, beta, wavelet)
    return alpha


def split_levels(coefs: ArrayLike, depth: int | None = None) -> list[Array]:
    """Cut the result of `dwt` into the approximation, then the details from coarse to fine.

    >>> [level.tolist() for level in split_levels(range(8), depth=2)]
    [[0.0, 1.0], [2.0, 3.0], [4.0, 5.0, 6.0, 7.0]]
    """
    coefs = vectors(coefs, "coefs").copy()
    n = coefs.shape[-1]
    return np.split(coefs, [n // 2**step for step in range(halvings(n, depth), 0, -1)], axis=-1)


def halvings(n: int, depth: int | None, name: str = "depth") -> int:
    """`depth`, checked against a signal of length `n`; by default, as many halvings as `n` allows."""
    most = (n & -n).bit_length() - 1  # The exponent of 2 in n.
    if depth is None and n % 2:
        raise ValueError(f"a signal needs an even length along its last axis, best a power of 2; got {n}")
    return most if depth is None else whole(depth, f"{name}, for a signal of length {n},", 0, most)


def _slide(taps: Array, x: Array, first: int) -> Array:
    """Entry k is Σ_m taps[m] · x[k + first + m], with the indices of x taken modulo its length."""
    return scipy.ndimage.correlate1d(x, taps, mode="wrap", origin=-first - len(taps) // 2)
