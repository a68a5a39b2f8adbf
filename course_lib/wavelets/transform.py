r"""The fast wavelet transform of periodic signals, along the last axis.

`dwt` is an orthogonal map from n samples to n coefficients, laid out from coarse to fine: first the
approximation, then the details. When n is a power of 2 and `depth` is left alone, entry 0 is the scaling
coefficient and entries :math:`2^j` to :math:`2^{j+1} - 1` are the details of resolution :math:`2^j`.

PyWavelets' "periodization" mode is the same transform up to a shift at each step and the details' sign.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike

from course_lib._inputs import Array
from course_lib.wavelets._sizes import halvings, signals
from course_lib.wavelets.filters import Wavelet, mirror_filters


def analysis_step(alpha: ArrayLike, wavelet: Wavelet) -> tuple[Array, Array]:
    r"""Split an approximation into a coarser one and its details, with :math:`\ell` taken modulo n.

    .. math:: \alpha'_k = \sum_\ell h_{\ell - 2k}\,\alpha_\ell, \qquad
              \beta'_k = \sum_\ell \lambda_{\ell - 2k}\,\alpha_\ell.

    >>> [(np.sqrt(2) * part).round(9).tolist() for part in analysis_step([1, 2, 3, 4], "haar")]
    [[3.0, 7.0], [1.0, 1.0]]
    """
    alpha, (h, lam) = signals(alpha, "alpha"), mirror_filters(wavelet)
    n, L = alpha.shape[-1], len(h)
    if n % 2:
        raise ValueError(f"alpha must have an even length, got {n}")
    # Slide each filter along alpha, two places at a time. The taps of h start at 0, those of λ at 2 − L.
    coarse = _slide(h, alpha, first=0, step=2)
    details = _slide(lam, alpha, first=2 - L, step=2)
    return coarse, details


def synthesis_step(alpha: ArrayLike, beta: ArrayLike, wavelet: Wavelet) -> Array:
    r"""Undo `analysis_step`: :math:`\sum_\ell h_{k-2\ell}\,\alpha_\ell + \lambda_{k-2\ell}\,\beta_\ell`."""
    alpha, beta, (h, lam) = signals(alpha, "alpha"), signals(beta, "beta"), mirror_filters(wavelet)
    if alpha.shape != beta.shape:
        raise ValueError(f"alpha has shape {alpha.shape} but beta has shape {beta.shape}")
    fine = np.empty((*alpha.shape[:-1], 2 * alpha.shape[-1]))
    # An even k meets only the even taps, and an odd k the odd ones. As ℓ rises, they come in reverse order.
    for parity in 0, 1:
        from_coarse = _slide(h[parity::2][::-1], alpha, first=1 - len(h) // 2)
        from_details = _slide(lam[parity::2][::-1], beta, first=0)
        fine[..., parity::2] = from_coarse + from_details
    return fine


def dwt(y: ArrayLike, wavelet: Wavelet, depth: int | None = None) -> Array:
    """Apply `analysis_step` `depth` times; by default, for as long as the length stays even.

    So only a power of 2 goes all the way down: 1000 samples leave 125 approximation coefficients.

    >>> dwt([1, 2, 3, 4], "haar").round(3).tolist()
    [5.0, 2.0, 0.707, 0.707]
    """
    alpha = signals(y, "y")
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
    coefs = signals(coefs, "coefs").copy()
    n = coefs.shape[-1]
    return np.split(coefs, [n >> step for step in range(halvings(n, depth), 0, -1)], axis=-1)


def _slide(taps: Array, x: Array, first: int, step: int = 1) -> Array:
    """Entry k is Σ_m taps[m] · x[step · k + first + m], with the indices of x taken modulo its length."""
    indices = np.arange(first, first + x.shape[-1] + len(taps) - 1)
    windows = sliding_window_view(x.take(indices, axis=-1, mode="wrap"), len(taps), axis=-1)
    return windows[..., ::step, :] @ taps
