"""Answers to the coding exercises, with a switch for each slip, and the tests of open-ended answers."""

import numpy as np

from course_lib import wavelets
from course_lib._inputs import Array


def keep_frequencies(f: Array, lowest: float, highest: float) -> Array:
    m = np.fft.fftfreq(len(f), 1 / len(f)).round()
    return np.fft.ifft(np.fft.fft(f) * ((m >= lowest) & (m <= highest))).real


def has_mirror_symmetry(h: Array) -> bool:
    w = np.linspace(0, np.pi, 50)
    return np.allclose(sum(abs(wavelets.transfer_function(h, w + shift)) ** 2 for shift in (0, np.pi)), 1)


def is_impostor(h: Array) -> str | None:
    if min(abs(h[0]), abs(h[-1])) < 1e-6:
        return "The first and the last tap must not be zero."
    if abs(h.sum() - np.sqrt(2)) > 1e-9:
        return "Your filter does not have $m_0(0) = 1$. Write roots with `np.sqrt`, not as decimals."
    if wavelets.filter_defect(h) > 1e-9:
        return "Your filter does not satisfy $|m_0(w)|^2 + |m_0(w + \\pi)|^2 = 1$."
    # Lawton's criterion: the shifts are orthonormal exactly when 1 is a simple eigenvalue of this matrix.
    lags = np.arange(2 - len(h), len(h) - 1)
    correlation = np.pad(np.correlate(h, h, "full"), 2 * len(h))
    transition = correlation[np.subtract.outer(2 * lags, lags) + len(correlation) // 2]
    if np.linalg.svd(transition - np.eye(len(lags)), compute_uv=False)[-2] > 1e-8:
        return "This is an honest filter: the shifts of its scaling function are orthonormal."
    return None


def band(taps: Array, first: int, n: int, direction: int = 1, wrap: bool = True) -> Array:
    """The matrix whose row k holds tap number m at column 2k + direction × (first + m)."""
    matrix = np.zeros((n // 2, n))
    for m, tap in enumerate(taps):
        columns = np.arange(0, n, 2) + direction * (first + m)
        matrix[np.arange(n // 2), columns % n] += tap * (wrap | ((columns >= 0) & (columns < n)))
    return matrix


def step_matrix(h: Array, n: int, slip: str = "") -> Array:
    k, lam = wavelets.wavelet_filter(h)
    direction, wrap = -1 if slip == "reversed" else 1, slip != "no wrap"
    first, sign = 0 if slip == "starts at 0" else k[0], -1 if slip == "sign" else 1
    return np.vstack([band(h, 0, n, direction, wrap), band(sign * lam, first, n, direction, wrap)])


def analysis(alpha: Array, h: Array, slip: str) -> tuple[Array, ...]:
    return tuple(np.split(step_matrix(h, len(alpha), slip) @ alpha, 2))


def synthesis(alpha: Array, beta: Array, h: Array, slip: str) -> Array:
    return np.concatenate([alpha, beta]) @ step_matrix(h, 2 * len(alpha), slip)


def synthesis_without_repeats(alpha: Array, beta: Array, h: Array) -> Array:
    """Of the taps that wrap onto one entry, only the last counts."""
    n, (k, lam) = 2 * len(alpha), wavelets.wavelet_filter(h)
    lost = max(len(h) - n, 0)
    return alpha @ band(h[lost:], lost, n) + beta @ band(lam[lost:], k[lost], n)


def finest_first(y: Array, h: Array) -> Array:
    approximation, *details = wavelets.split_levels(wavelets.dwt(y, h))
    return np.concatenate([approximation, *details[::-1]])


def fewest_terms(costs: Array, tolerance: float, strict: bool = False) -> int:
    """How many entries remain once `costs` are dropped from the left for as long as the tolerance allows."""
    spent = np.cumsum(costs)
    return int(np.count_nonzero(spent >= tolerance if strict else spent > tolerance))


def universal_denoise(y: Array, h: Array, sigma: float, factor: float = 1, coarse_too: bool = False) -> Array:
    eta = factor * wavelets.universal_threshold(len(y), sigma)
    if coarse_too:
        return wavelets.idwt(wavelets.hard_threshold(wavelets.dwt(y, h), eta), h)
    return wavelets.denoise(y, h, eta)


def minimises_sure(eta: float, best: float, x: Array, sigma: float) -> str | None:
    if eta < 0:
        return "A threshold cannot be negative. Are your candidates the absolute values?"
    # SURE drops at each |x_i|, and a right threshold such as σ · (|x_i| / σ) can be rounded to just below it.
    reached, least = wavelets.sure(x, [eta * (1 + 1e-12), best], sigma)
    if reached > least + 1e-9 * len(x) * sigma**2:
        return f"SURE is {reached:.6g} at your threshold, and can go down to {least:.6g}."
    return None


def best_candidate(x: Array, sigma: float, zero: bool = True, strict: bool = False) -> float:
    size = np.abs(x)
    etas = np.sort(np.append(size, [0.0] * zero))[:, None]
    dropped = size < etas if strict else size <= etas
    return float(etas[np.argmin((np.minimum(size, etas) ** 2 - 2 * sigma**2 * dropped).sum(axis=1)), 0])
