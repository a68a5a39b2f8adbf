r"""Risks and bounds for coefficients observed as :math:`X = \beta + \tau Z`, with :math:`Z \sim N(0, 1)`.

`noise` is :math:`\tau`: it is :math:`\sigma` for the output of `dwt`, and :math:`\sigma / \sqrt n` in the
white noise model. Risks are given coefficient by coefficient; by Parseval's identity they add up.
"""

import numpy as np
import scipy
from numpy.typing import ArrayLike

from course_lib._inputs import Array, all_positive, finite, non_negative, positive, whole


def oracle_risk(beta: ArrayLike, noise: float = 1.0) -> Array:
    r""":math:`\min(\beta^2, \tau^2)`: the risk of the better of "drop" and "keep".

    >>> oracle_risk([0.5, -3.0]).tolist()
    [0.25, 1.0]
    """
    return np.minimum(finite(beta, "beta") ** 2, positive(noise, "noise") ** 2)


def hard_threshold_risk(beta: ArrayLike, eta: ArrayLike, noise: float = 1.0) -> Array:
    r""":math:`E(X 1_{|X| > \eta} - \beta)^2 = \beta^2 P(|X| \le \eta) + \tau^2 E[Z^2; |X| > \eta]`."""
    size, t = np.abs(finite(beta, "beta")) / positive(noise, "noise"), non_negative(eta, "eta") / noise
    # In units of τ, size is |β| and t is η.
    # X is kept if Z > t − size or −Z > t + size. By parts, E[Z²; Z > a] = P(Z > a) + a · density(a).
    kept = sum(_tail(a) + a * _density(a) for a in (t - size, t + size))
    return noise**2 * (_dropped(size, t) + kept)


def soft_threshold_risk(beta: ArrayLike, eta: ArrayLike, noise: float = 1.0) -> Array:
    r"""The risk of soft thresholding: a survivor's error is :math:`\tau Z - \eta\operatorname{sign} X`."""
    size, t = np.abs(finite(beta, "beta")) / positive(noise, "noise"), non_negative(eta, "eta") / noise
    # Each term is E[(Z − t)²; Z > a], for one of the two ways of being kept.
    kept = sum((1 + t**2) * _tail(a) + (a - 2 * t) * _density(a) for a in (t - size, t + size))
    return noise**2 * (_dropped(size, t) + kept)


def hard_threshold_bound(beta: ArrayLike, n: int, sigma: float, gamma: float) -> Array:
    r"""Bound the hard rule's risk at :math:`\sigma\sqrt{2\gamma\log n / n}`, in the white noise model.

    .. math:: (8\gamma + 1) \min\Big(\frac{\sigma^2 \log n}{n}, \beta^2\Big)
              + \frac{\beta^2 n^{-\gamma}}{\sqrt{\pi\gamma\log n}}
              + \sqrt{6 / \sqrt\pi}\;\frac{\sigma^2}{n}\,\frac{n^{-\gamma/8}}{(\gamma\log n)^{1/4}}

    The terms bound B + C, D and A in the proof of the oracle inequality, which needs
    :math:`\log n \ge 1` and :math:`\gamma\log n \ge 2`.
    """
    square, log_n = finite(beta, "beta") ** 2, np.log(whole(n, "n", 3))
    variance, L = positive(sigma, "sigma") ** 2 / n, positive(gamma, "gamma") * log_n
    if L < 2:
        raise ValueError(f"gamma * log(n) must be at least 2, got {L:.3g}")
    A = np.sqrt(6 / np.sqrt(np.pi)) * variance * np.exp(-L / 8) / L**0.25
    D = square * np.exp(-L) / np.sqrt(np.pi * L)
    return (8 * gamma + 1) * np.minimum(variance * log_n, square) + D + A


def gaussian_tail_bound(x: ArrayLike) -> Array:
    r""":math:`2 e^{-x^2/2} / (x\sqrt{2\pi})`, which exceeds :math:`P(|Z| > x)` for every positive x."""
    x = all_positive(x, "x")
    return 2 * _density(x) / x


def _dropped(size: Array, t: Array) -> Array:
    return size**2 * (_tail(size - t) - _tail(size + t))


def _tail(x: Array) -> Array:
    return scipy.special.ndtr(-x)


def _density(x: Array) -> Array:
    return np.exp(-(x**2) / 2) / np.sqrt(2 * np.pi)
