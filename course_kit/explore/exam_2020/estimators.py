"""The routines that both the checks and the explorers use."""

import numpy as np

from course_lib._inputs import Array


def two_prices(x: Array, up: float, down: float) -> Array:
    return x - np.clip(x, -down, up)


def risk_estimate(x: Array, fit: Array, slopes: Array, sigma: float) -> float:
    return float(np.sum((x - fit) ** 2) + sigma**2 * (2 * np.sum(slopes) - len(x)))


def two_price_sure(x: Array, up: float, down: float, sigma: float) -> float:
    fit = two_prices(x, up, down)
    return risk_estimate(x, fit, (fit != 0) * 1.0, sigma)


def rebuild(samples: Array, j: int, t: Array) -> Array:
    return np.sinc(t[:, None] / 2.0**j - np.arange(len(samples))) @ samples
