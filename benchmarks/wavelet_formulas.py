"""Filters, Fourier transforms and risks of wavelets, on a grid of the usual size and on ten times that."""

from collections.abc import Iterator

import numpy as np
import pywt
from scipy import fft, integrate, signal
from scipy.special import ndtr

from benchmarks.timing import Row, checked_race, report, routine_row
from course_lib import wavelets as wv
from course_lib._inputs import Array


def _filters(name: str) -> Iterator[Row]:
    h = wv.scaling_filter(name)

    def defect() -> float:
        products = np.convolve(h, h[::-1])[len(h) - 1 :: 2]
        return max(abs(h.sum() - 2**0.5), abs(products[0] - 1), np.abs(products[1:]).max())

    size = f"{len(h)} taps"
    yield routine_row(
        size, wv.scaling_filter, name, peer=lambda: pywt.Wavelet(name).rec_lo, name="PyWavelets"
    )
    opposite = {"PyWavelets": lambda: np.negative(pywt.Wavelet(name).rec_hi)}
    yield checked_race(f"wavelet_filter, {size}", lambda: wv.wavelet_filter(name)[1], opposite)
    yield routine_row(size, wv.filter_defect, h, peer=defect)


def _spectra(n: int) -> Iterator[Row]:
    w, h, (k, lam) = np.linspace(-30, 30, n), wv.scaling_filter("db4"), wv.wavelet_filter("db4")

    def low(w: Array) -> Array:
        return signal.freqz(h / 2**0.5, worN=w)[1]

    def high(w: Array) -> Array:
        return signal.freqz(lam / 2**0.5, worN=w)[1] * np.exp(-1j * k[0] * w)

    def product(w: Array) -> Array:
        return np.prod([low(w / 2**level) for level in range(1, 33)], axis=0)

    peers = {
        wv.transfer_function: lambda: low(w),
        wv.wavelet_transfer_function: lambda: high(w),
        wv.scaling_fourier: lambda: product(w),
        wv.wavelet_fourier: lambda: high(w / 2) * product(w / 2),
    }
    for routine, peer in peers.items():
        yield routine_row(f"db4, {n} frequencies", routine, "db4", w, peer=peer, name="scipy.signal.freqz")


def _risks(n: int) -> Iterator[Row]:
    beta, eta, etas = np.random.default_rng(0).normal(0, 3, n), 2.0, np.linspace(0, 4, 200)
    ends = np.array([eta - beta, eta + beta])

    def hard() -> Array:
        tails = ndtr(-ends)
        kept = tails + ends * np.exp(-(ends**2) / 2) / np.sqrt(2 * np.pi)
        return beta**2 * (1 - tails.sum(axis=0)) + kept.sum(axis=0)

    def soft() -> Array:
        edges = ends[::-1] * np.exp(-(ends**2) / 2) / np.sqrt(2 * np.pi)
        return 1 + eta**2 + (beta**2 - eta**2 - 1) * (1 - ndtr(-ends).sum(axis=0)) - edges.sum(axis=0)

    def stein() -> Array:
        sizes = np.abs(beta)[:, None]
        return n - 2 * (sizes <= etas).sum(axis=0) + (np.minimum(sizes, etas) ** 2).sum(axis=0)

    yield routine_row(f"{n} coefficients", wv.hard_threshold_risk, beta, eta, peer=hard)
    yield routine_row(f"{n} coefficients", wv.soft_threshold_risk, beta, eta, peer=soft)
    yield routine_row(f"{n} coefficients, 200 thresholds", wv.sure, beta, etas, peer=stein)


def _admissibility() -> float:
    return integrate.quad(lambda w: 8 * np.sqrt(np.pi) / 3 * w**3 * np.exp(-w * w), 0, np.inf)[0]


def _inverse(n: int) -> Row:
    s = np.geomspace(2, 32, 64)
    W = wv.cwt(np.random.default_rng(0).normal(size=n), s)

    def theirs() -> Array:
        atoms = wv.mexican_hat_fourier(np.outer(s, 2 * np.pi * fft.rfftfreq(n))) / np.sqrt(s)[:, None]
        return fft.irfft(np.trapezoid(fft.rfft(W) * atoms, np.log(s), axis=0), n) / (4 * np.sqrt(np.pi) / 3)

    return routine_row(f"64×{n}", wv.inverse_cwt, W, s, peer=theirs, name="scipy.fft")


def rows() -> Iterator[Row]:
    yield routine_row("Mexican hat", wv.admissibility_constant, peer=_admissibility, name="scipy quad")
    for n, name in (1024, "db2"), (10240, "db20"):
        yield from (*_filters(name), *_spectra(n), *_risks(n), _inverse(n))


if __name__ == "__main__":
    report(rows())
