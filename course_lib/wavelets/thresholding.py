r"""Estimate a signal from :math:`Y_i = f(i/n) + \varepsilon_i` by thresholding its wavelet coefficients.

Thresholds are in the units of `dwt`, whose coefficients carry noise of standard deviation :math:`\sigma`.
The :math:`X_{jk}` of the white noise model are those coefficients divided by :math:`\sqrt n`.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from course_lib._inputs import Array, finite, non_negative, positive
from course_lib.penalized import soft_threshold
from course_lib.wavelets._sizes import halvings, signals, whole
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
        kept = (x > eta) | (x < -eta)
    except ValueError:
        raise ValueError(f"eta has shape {eta.shape}, which does not fit x of shape {x.shape}") from None
    result = x * kept
    result += 0.0  # Turns -0.0 into 0.0.
    return result


def estimate_noise(y: ArrayLike, wavelet: Wavelet) -> Array:
    r""":math:`\hat\sigma = \operatorname{median}|\text{finest details}| / 0.6745`, for each signal.

    The finest details are nearly all pure noise, and the median ignores the few that are not.
    """
    y = signals(y, "y")
    halvings(y.shape[-1], None)
    _, finest = analysis_step(y, wavelet)
    # One partition gives both middle values, several times faster than np.median.
    sizes, count = np.abs(finest, out=finest), finest.shape[-1]
    sizes.partition(count // 2)
    median = (sizes[..., : (count + 1) // 2].max(axis=-1) + sizes[..., count // 2]) / 2
    return median / _MEDIAN_OF_ABS_GAUSSIAN


def universal_threshold(n: int, sigma: ArrayLike = 1.0, gamma: float = 1.0) -> Array:
    r""":math:`\sigma\sqrt{2\gamma\log n}`. With `gamma` = 1, n pure noises are unlikely to exceed it.

    >>> round(float(universal_threshold(1024)), 2)
    3.72
    """
    log_n = np.log(whole(n, "n", 1, 2**62))
    return non_negative(sigma, "sigma") * np.sqrt(2 * positive(gamma, "gamma") * log_n)


def sure(x: ArrayLike, eta: ArrayLike, sigma: float = 1.0) -> Array:
    r"""Stein's unbiased risk estimate for **soft** thresholding of :math:`x \sim N(\beta, \sigma^2 I)`.

    .. math:: n\sigma^2 - 2\sigma^2\,\#\{i : |x_i| \le \eta\} + \sum_i \min(|x_i|, \eta)^2

    `x` is a vector, and the result has the shape of `eta`.

    >>> sure([0.5, -3.0], [0.0, 1.0]).tolist()
    [2.0, 1.25]
    """
    ordered, eta = np.sort(np.abs(finite(x, "x", 1))), non_negative(eta, "eta")
    dropped = np.searchsorted(ordered, eta, side="right")
    energy = np.concatenate([[0.0], np.cumsum(ordered**2)])[dropped]
    return _sure(len(ordered), dropped, energy, eta, positive(sigma, "sigma"))


def sure_threshold(x: ArrayLike, sigma: ArrayLike = 1.0) -> Array:
    r"""The threshold that minimises `sure`, for each vector along the last axis.

    The criterion increases between consecutive :math:`|x_i|`, so its minimum is at 0 or at one of them.
    """
    x, sigma = signals(x, "x"), non_negative(sigma, "sigma")
    if sigma.shape not in ((), x.shape[:-1]):
        raise ValueError(f"sigma must be one number, or one for each signal; got shape {sigma.shape}")
    n = x.shape[-1]
    candidates = np.sort(np.concatenate([np.zeros_like(x[..., :1]), np.abs(x)], axis=-1))
    # Among tied candidates the last has the true count and the least value, so the others do no harm.
    risks = _sure(n, np.arange(n + 1), np.cumsum(candidates**2, axis=-1), candidates, sigma[..., None])
    return np.take_along_axis(candidates, risks.argmin(axis=-1, keepdims=True), axis=-1)[..., 0][()]


def denoise(
    y: ArrayLike,
    wavelet: Wavelet,
    eta: ArrayLike | None = None,
    rule: Rule = hard_threshold,
    depth: int | None = None,
) -> Array:
    """Transform, apply ``rule(details, eta)``, and transform back. The approximation is left alone.

    `eta` is one number, or one for each signal of a batch. By default it is the universal threshold at the
    noise level given by `estimate_noise`.
    """
    y = signals(y, "y")
    n = y.shape[-1]
    eta = universal_threshold(n, estimate_noise(y, wavelet)) if eta is None else non_negative(eta, "eta")
    if eta.shape not in ((), y.shape[:-1]):
        raise ValueError(f"eta must be one number, or one for each signal; got shape {eta.shape}")
    coefs, first_detail = dwt(y, wavelet, depth), n >> halvings(n, depth)
    coefs[..., first_detail:] = rule(coefs[..., first_detail:], eta[..., None] if eta.ndim else eta)
    return idwt(coefs, wavelet, depth)


def sure_denoise(
    y: ArrayLike, wavelet: Wavelet, sigma: ArrayLike | None = None, depth: int | None = None
) -> Array:
    """Soft-threshold each level of details at its own `sure_threshold`. By default `sigma` is estimated."""
    sigma = estimate_noise(y, wavelet) if sigma is None else sigma
    approximation, *details = split_levels(dwt(y, wavelet, depth), depth)
    shrunk = [soft_threshold(level, sure_threshold(level, sigma)[..., None]) for level in details]
    return idwt(np.concatenate([approximation, *shrunk], axis=-1), wavelet, depth)


def _sure(n: int, dropped: ArrayLike, dropped_energy: Array, eta: Array, sigma: float | Array) -> Array:
    kept = n - np.asarray(dropped)
    return dropped_energy + kept * eta**2 + (2 * kept - n) * sigma**2
