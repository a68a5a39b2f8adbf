r"""Estimate a signal from :math:`Y_i = f(i/n) + \varepsilon_i` by thresholding its wavelet coefficients.

Thresholds are in the units of `dwt`, whose coefficients carry noise of standard deviation :math:`\sigma`.
The :math:`X_{jk}` of the white noise model are those coefficients divided by :math:`\sqrt n`.

A signal may have any length. To denoise it, we extend it by mirroring its ends, up to a power of 2 (to a multiple of
``2**depth``, if `depth` is given), and cut the estimate back to n samples.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from course_lib._inputs import Array, finite, non_negative, positive, vectors, whole
from course_lib.penalized import soft_threshold
from course_lib.wavelets.filters import Wavelet
from course_lib.wavelets.transform import analysis_step, dwt, idwt, split_levels

Rule = Callable[[Array, Array], Array]

_MEDIAN_OF_ABS_GAUSSIAN = 0.6744897501960817


def hard_threshold(x: ArrayLike, eta: ArrayLike) -> Array:
    r""":math:`x\,1_{|x| > \eta}`. An entry equal to the threshold is dropped; PyWavelets keeps it.

    >>> hard_threshold([-3.0, -1.0, 0.5, 2.0], 1.0).tolist()
    [-3.0, 0.0, 0.0, 2.0]
    """
    x, eta = finite(x, "x"), non_negative(eta, "eta")
    try:
        return np.where(np.abs(x) > eta, x, 0.0)
    except ValueError:
        raise ValueError(f"eta has shape {eta.shape}, which does not fit x of shape {x.shape}") from None


def estimate_noise(y: ArrayLike, wavelet: Wavelet) -> Array:
    r""":math:`\hat\sigma = \operatorname{median}|\text{finest details}| / 0.6745`, for each signal.

    The finest details are nearly all pure noise, and the median ignores the few that are not.
    """
    y = vectors(y, "y")
    n = y.shape[-1]
    if n < 2:
        raise ValueError(f"y needs at least 2 samples along its last axis, got shape {y.shape}")
    _, finest = analysis_step(y[..., : n - n % 2], wavelet)
    return np.median(np.abs(finest), axis=-1) / _MEDIAN_OF_ABS_GAUSSIAN


def universal_threshold(n: int, sigma: ArrayLike = 1.0, gamma: float = 1.0) -> Array:
    r""":math:`\sigma\sqrt{2\gamma\log n}`. With `gamma` = 1, n pure noises are unlikely to exceed it.

    >>> round(float(universal_threshold(1024)), 2)
    3.72
    """
    log_n = np.log(whole(n, "n", 1))
    return non_negative(sigma, "sigma") * np.sqrt(2 * positive(gamma, "gamma") * log_n)


def sure(x: ArrayLike, eta: ArrayLike, sigma: float = 1.0) -> Array:
    r"""Stein's unbiased risk estimate for **soft** thresholding of :math:`x \sim N(\beta, \sigma^2 I)`.

    .. math:: d\sigma^2 - 2\sigma^2\,\#\{i : |x_i| \le \eta\} + \sum_i \min(|x_i|, \eta)^2

    `x` is a vector of length d, and the result has the shape of `eta`.

    >>> sure([0.5, -3.0], [0.0, 1.0]).tolist()
    [2.0, 1.25]
    """
    sizes, eta = np.sort(np.abs(finite(x, "x", 1))), non_negative(eta, "eta")
    d, variance = len(sizes), positive(sigma, "sigma") ** 2
    dropped = np.searchsorted(sizes, eta, side="right")
    # In Σ min(|x_i|, η)², the dropped entries count their own squares, and the others η².
    clipped_squares = np.append(0, np.cumsum(sizes**2))[dropped] + (d - dropped) * eta**2
    return d * variance - 2 * variance * dropped + clipped_squares


def sure_threshold(x: ArrayLike, sigma: ArrayLike = 1.0) -> Array:
    r"""The threshold that minimises `sure`, for each vector along the last axis.

    The criterion increases between consecutive :math:`|x_i|`, so its minimum is at 0 or at one of them.
    """
    x, sigma = vectors(x, "x"), non_negative(sigma, "sigma")
    if sigma.shape not in ((), x.shape[:-1]):
        raise ValueError(f"sigma must be one number, or one for each signal; got shape {sigma.shape}")
    d, variance = x.shape[-1], sigma[..., None] ** 2
    etas = np.sort(np.insert(np.abs(x), 0, 0, axis=-1))
    # `sure` at every candidate, where number i drops i entries. Among equal |x_i|, the last has the right
    # count, and the least SURE.
    dropped = np.arange(d + 1)
    risks = d * variance - 2 * variance * dropped + np.cumsum(etas**2, axis=-1) + (d - dropped) * etas**2
    best = np.argmin(risks, axis=-1, keepdims=True)
    return np.take_along_axis(etas, best, axis=-1)[..., 0][()]


def denoise(
    y: ArrayLike,
    wavelet: Wavelet,
    eta: ArrayLike | None = None,
    rule: Rule = hard_threshold,
    depth: int | None = None,
) -> Array:
    """Transform, apply ``rule(details, eta)``, and transform back. The approximation is left alone.

    `eta` is one number, or one for each signal of a batch. By default it is the universal threshold at the
    noise level given by `estimate_noise`. `y` is mirrored at its ends, up to a power of 2 or, if `depth` is
    given, a multiple of 2**depth.
    """
    y = vectors(y, "y")
    n = y.shape[-1]
    eta = universal_threshold(n, estimate_noise(y, wavelet)) if eta is None else non_negative(eta, "eta")
    if eta.shape not in ((), y.shape[:-1]):
        raise ValueError(f"eta must be one number, or one for each signal; got shape {eta.shape}")
    coefs = dwt(_mirrored(y, depth), wavelet, depth)
    K = split_levels(coefs, depth)[0].shape[-1]  # The size of the approximation: 1 by default.
    coefs[..., K:] = rule(coefs[..., K:], eta[..., None] if eta.ndim else eta)
    return idwt(coefs, wavelet, depth)[..., :n]


def sure_denoise(
    y: ArrayLike, wavelet: Wavelet, sigma: ArrayLike | None = None, depth: int | None = None
) -> Array:
    """Soft-threshold each level of details at its own `sure_threshold`. By default `sigma` is estimated."""
    y = vectors(y, "y")
    sigma = estimate_noise(y, wavelet) if sigma is None else sigma
    approximation, *details = split_levels(dwt(_mirrored(y, depth), wavelet, depth), depth)
    shrunk = [soft_threshold(level, sure_threshold(level, sigma)[..., None]) for level in details]
    return idwt(np.concatenate([approximation, *shrunk], axis=-1), wavelet, depth)[..., : y.shape[-1]]


def _mirrored(y: Array, depth: int | None) -> Array:
    """`y`, made long enough to be halved `depth` times; by default, down to one number."""
    n = y.shape[-1]
    most = (n - 1).bit_length()
    block = 2 ** (most if depth is None else whole(depth, f"depth, for a signal of length {n},", 0, most))
    missing = -n % block
    # On the circle each end of y meets its own mirror image, so any new jump is as far from y as can be.
    end, start = y[..., n - (missing + 1) // 2 :], y[..., : missing // 2]
    return np.concatenate([y, end[..., ::-1], start[..., ::-1]], axis=-1)
