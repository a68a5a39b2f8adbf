"""Keys that were derived apart from the official answers."""

import numpy as np

from course_lib import wavelets

ODD_C = np.sqrt(2) / np.pi**0.25


def fewest_terms(costs, tolerance, strict=False):
    """How many entries remain once `costs` are dropped from the left for as long as the tolerance allows."""
    spent = np.cumsum(costs)
    return int(np.count_nonzero(spent >= tolerance if strict else spent > tolerance))


def density(x):
    return np.exp(-(x**2) / 2) / np.sqrt(2 * np.pi)


def universal_denoise(y, h, sigma, factor=1, coarse_too=False):
    eta = factor * wavelets.universal_threshold(len(y), sigma)
    if coarse_too:
        return wavelets.idwt(wavelets.hard_threshold(wavelets.dwt(y, h), eta), h)
    return wavelets.denoise(y, h, eta)


QUARTILE = 0.6744897501960817


KEYS = {
    "odd_wavelet": lambda: (ODD_C, 2 * np.sqrt(np.pi)),
    "shannon_filter": lambda k: np.sinc(k / 2) / np.sqrt(2),
    "is_mirror_filter": lambda h: wavelets.filter_defect(h) < 1e-8,
    "wavelet_taps": lambda h: wavelets.wavelet_filter(h)[1],
    "terms_needed": lambda coefs, tolerance: fewest_terms(np.sort(coefs**2), tolerance),
    "best_multiplier": lambda beta, tau: (c := beta**2 / (beta**2 + tau**2), c * tau**2),
    "false_alarm_cost": lambda x: 2 * (x + 1 / x) * density(x),
    "denoise": universal_denoise,
    "noise_level": lambda details: np.median(np.abs(details)) / QUARTILE,
}
