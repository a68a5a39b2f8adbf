"""Keys that were derived apart from the official answers."""

import numpy as np


def two_prices(x, up, down):
    return x - np.clip(x, -down, up)


def band(t, low, high):
    return (high * np.sinc(high * t / np.pi) - low * np.sinc(low * t / np.pi)) / np.pi


def nearest(j, t):
    rate = 1 - 1j * t
    return ((1 - np.exp(-rate * np.pi / 2.0**j)) / rate).real / np.pi


KEYS = {
    "two_prices": two_prices,
    "from_band": band,
    "nearest_value": nearest,
}
