"""Denoising beside PyWavelets: a long recording, and a batch of simulated signals."""

import warnings
from collections.abc import Iterator

import numpy as np
import pywt
from scipy.special import ndtri

from benchmarks.timing import Row, race, report
from course_lib import wavelets
from course_lib._inputs import Array


def by_pywavelets(y: Array, name: str) -> Array:
    n = y.shape[-1]
    coarse, *details = pywt.wavedec(y, name, "periodization", level=n.bit_length() - 1)
    eta = np.median(np.abs(details[-1]), axis=-1, keepdims=True) / ndtri(0.75) * np.sqrt(2 * np.log(n))
    kept = [pywt.threshold(level, eta, "hard") for level in details]
    return pywt.waverec([coarse, *kept], name, "periodization")[..., :n]


def denoising_row(copies: int, n: int, name: str) -> Row:
    f = wavelets.donoho_johnstone("bumps", n, sd=7)
    y = f + np.random.default_rng(n).normal(size=(copies, n))
    # The two libraries align their filters differently, so only their errors can be compared.
    ours, theirs = (np.mean((denoise(y, name) - f) ** 2) for denoise in (wavelets.denoise, by_pywavelets))
    if ours > 1.3 * theirs:
        raise AssertionError(f"our error is {ours:.3g}, and that of PyWavelets {theirs:.3g}")
    peers = {"PyWavelets": lambda: by_pywavelets(y, name)}
    return race(f"denoise, {name}, {copies}×{n}", lambda: wavelets.denoise(y, name), peers, repeats=3)


def rows() -> Iterator[Row]:
    # PyWavelets warns that coarse wavelets wrap around, which a periodic transform intends.
    warnings.filterwarnings("ignore", "Level value")
    for scale in 1, 10:
        yield denoising_row(1, 100_000 * scale, "db4")
        yield denoising_row(200 * scale, 1024, "sym8")


if __name__ == "__main__":
    report(rows())
