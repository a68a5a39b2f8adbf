"""The four test signals of Donoho and Johnstone (1994, Biometrika 81, 425-455)."""

import numpy as np

from course_lib._inputs import Array, one_of, positive, whole

_PLACES = np.array([10, 13, 15, 23, 25, 40, 44, 65, 76, 78, 81]) / 100
_JUMPS = np.array([4, -5, 3, -4, 5, -4.2, 2.1, 4.3, -3.1, 2.1, -4.2])
_HEIGHTS = np.array([4, 5, 3, 4, 5, 4.2, 2.1, 4.3, 3.1, 5.1, 4.2])
_WIDTHS = np.array([5, 5, 6, 10, 10, 30, 10, 10, 5, 8, 5]) / 1000
_PEAKS = list(zip(_PLACES, _HEIGHTS, _WIDTHS, strict=True))

_FORMULAS = {
    # At a jump itself, the signal is half-way between its two levels.
    "blocks": lambda t: sum(h * np.heaviside(t - at, 0.5) for at, h in zip(_PLACES, _JUMPS, strict=True)),
    "bumps": lambda t: sum(h / (1 + np.abs(t - at) / width) ** 4 for at, h, width in _PEAKS),
    "heavisine": lambda t: 4 * np.sin(4 * np.pi * t) - np.sign(t - 0.3) - np.sign(0.72 - t),
    "doppler": lambda t: np.sqrt(t * (1 - t)) * np.sin(2.1 * np.pi / (t + 0.05)),
}
SIGNALS = tuple(_FORMULAS)


def donoho_johnstone(name: str, n: int = 1024, sd: float | None = None) -> Array:
    """The signal `name`, one of `SIGNALS`, at t = 1/n, 2/n, ..., 1.

    Given `sd`, it is scaled to that standard deviation. The usual experiment takes 7, with noise of level 1.

    >>> round(float(donoho_johnstone("doppler", sd=7).std()), 9)
    7.0
    """
    one_of(name, "name", SIGNALS)
    f = _FORMULAS[name](np.arange(1, whole(n, "n", 2, 2**26) + 1) / n)
    return f if sd is None else f * (positive(sd, "sd") / f.std())
