r"""Risks and bounds for coefficients observed as :math:`X = \beta + \tau Z`, with :math:`Z \sim N(0, 1)`.

`noise` is :math:`\tau`: it is :math:`\sigma` for the output of `dwt`, and :math:`\sigma / \sqrt n` in the
white noise model. Risks are given coefficient by coefficient; by Parseval's identity they add up.
"""

import numpy as np
from numpy.typing import ArrayLike

from course_lib._inputs import Array, finite, non_negative, positive, whole


def oracle_risk(beta: ArrayLike, noise: float = 1.0) -> Array:
    r""":math:`\min(\beta^2, \tau^2)`: the risk of the better of "drop" and "keep".

    >>> oracle_risk([0.5, -3.0]).tolist()
    [0.25, 1.0]
    """
    return np.minimum(finite(beta, "beta") ** 2, positive(noise, "noise") ** 2)


def hard_threshold_risk(beta: ArrayLike, eta: ArrayLike, noise: float = 1.0) -> Array:
    r""":math:`E(X 1_{|X| > \eta} - \beta)^2 = \beta^2 P(|X| \le \eta) + \tau^2 E[Z^2; |X| > \eta]`."""
    mu, t = _in_noise_units(beta, eta, noise)
    kept = sum(_tail(a) + a * _density(a) for a in (t - mu, t + mu))
    return noise**2 * (_dropped(mu, t) + kept)


def soft_threshold_risk(beta: ArrayLike, eta: ArrayLike, noise: float = 1.0) -> Array:
    r"""The risk of soft thresholding: a survivor's error is :math:`\tau Z - \eta\operatorname{sign} X`."""
    mu, t = _in_noise_units(beta, eta, noise)
    kept = sum((1 + t**2) * _tail(a) + (a - 2 * t) * _density(a) for a in (t - mu, t + mu))
    return noise**2 * (_dropped(mu, t) + kept)


def hard_threshold_bound(beta: ArrayLike, n: int, sigma: float, gamma: float) -> Array:
    r"""Bound the hard rule's risk at :math:`\sigma\sqrt{2\gamma\log n / n}`, in the white noise model.

    .. math:: (8\gamma + 1) \min\Big(\frac{\sigma^2 \log n}{n}, \beta^2\Big)
              + \frac{\beta^2 n^{-\gamma}}{\sqrt{\pi\gamma\log n}}
              + \sqrt{6 / \sqrt\pi}\;\frac{\sigma^2}{n}\,\frac{n^{-\gamma/8}}{(\gamma\log n)^{1/4}}

    The proof needs :math:`\log n \ge 1` and :math:`\gamma\log n \ge 2`.
    """
    square, log_n = finite(beta, "beta") ** 2, np.log(whole(n, "n", 3))
    variance, exponent = positive(sigma, "sigma") ** 2 / n, positive(gamma, "gamma") * log_n
    if exponent < 2:
        raise ValueError(f"gamma * log(n) must be at least 2, got {exponent:.3g}")
    missed = square * np.exp(-exponent) / np.sqrt(np.pi * exponent)
    false_alarm = np.sqrt(6 / np.sqrt(np.pi)) * variance * np.exp(-exponent / 8) / exponent**0.25
    return (8 * gamma + 1) * np.minimum(variance * log_n, square) + missed + false_alarm


def gaussian_tail_bound(x: ArrayLike) -> Array:
    r""":math:`2 e^{-x^2/2} / (x\sqrt{2\pi})`, which exceeds :math:`P(|Z| > x)` for every positive x."""
    x = finite(x, "x")
    if (x <= 0).any():
        raise ValueError(f"x must be positive, got {x.min():g}")
    return 2 * _density(x) / x


def _in_noise_units(beta: ArrayLike, eta: ArrayLike, noise: float) -> tuple[Array, Array]:
    noise = positive(noise, "noise")
    return np.abs(finite(beta, "beta")) / noise, non_negative(eta, "eta") / noise


def _dropped(mu: Array, t: Array) -> Array:
    return mu**2 * (_tail(mu - t) - _tail(mu + t))


def _tail(x: Array) -> Array:
    from scipy.special import ndtr

    return ndtr(-x)


def _density(x: Array) -> Array:
    return np.exp(-(x**2) / 2) / np.sqrt(2 * np.pi)
