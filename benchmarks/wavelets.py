"""The wavelet routines beside PyWavelets, at the usual size and at ten times that.

A single signal keeps a power of 2 as its length, so it grows sixteenfold.
"""

import warnings
from collections.abc import Iterator

import numpy as np
import pywt
from scipy import fft
from scipy.special import ndtri

from benchmarks.timing import PLAIN, Call, Row, checked_race, race, report, routine_row
from course_lib import wavelets as wv
from course_lib._inputs import Array

MODE = "periodization"


def _size(y: Array) -> str:
    return "×".join(map(str, y.shape))


def _agreeing(work: str, y: Array, ours: Call, theirs: Call, target: float | None = None) -> Row:
    return checked_race(f"{work}, {_size(y)}", ours, {"PyWavelets": theirs}, target, rtol=0)


def _wavedec(y: Array, name: str) -> list[Array]:
    return pywt.wavedec(y, name, MODE, level=y.shape[-1].bit_length() - 1)


def _round_trip(y: Array, name: str) -> Row:
    return _agreeing(
        f"dwt and idwt, {name}",
        y,
        lambda: wv.idwt(wv.dwt(y, name), name),
        lambda: pywt.waverec(_wavedec(y, name), name, MODE),
        target=1,
    )


def _peer_noise(finest: Array) -> Array:
    return np.median(np.abs(finest), axis=-1) / ndtri(0.75)


def _peer_denoise(y: Array, name: str) -> Array:
    coarse, *details = _wavedec(y, name)
    eta = _peer_noise(details[-1])[..., None] * np.sqrt(2 * np.log(y.shape[-1]))
    return pywt.waverec([coarse, *(pywt.threshold(d, eta, "hard") for d in details)], name, MODE)


def _discrete(y: Array) -> Iterator[Row]:
    for name in ("haar", "db4", "sym8"):
        yield _round_trip(y, name)
    yield _agreeing(
        "analysis_step and synthesis_step, db4",
        y,
        lambda: wv.synthesis_step(*wv.analysis_step(y, "db4"), "db4"),
        lambda: pywt.idwt(*pywt.dwt(y, "db4", MODE), "db4", MODE),
    )
    yield _agreeing(
        "hard_threshold", y, lambda: wv.hard_threshold(y, 1), lambda: pywt.threshold(y, 1, "hard")
    )
    # Haar is the one wavelet whose coefficients the two conventions align, so that results can be compared.
    yield _agreeing(
        "estimate_noise, haar",
        y,
        lambda: wv.estimate_noise(y, "haar"),
        lambda: _peer_noise(pywt.dwt(y, "haar", MODE)[1]),
    )
    yield _agreeing("denoise, haar", y, lambda: wv.denoise(y, "haar"), lambda: _peer_denoise(y, "haar"))
    yield _agreeing(
        "haar_projection",
        y,
        lambda: wv.haar_projection(y, 4),
        lambda: pywt.waverec([pywt.wavedec(y, "haar", MODE, 4)[0], *[None] * 4], "haar", MODE),
    )


def _peer_sure_threshold(x: Array) -> Array:
    """At unit noise."""
    n, squares = x.shape[-1], np.sort(np.insert(x**2, 0, 0, axis=-1))
    kept = np.arange(n, -1, -1)
    risks = squares.cumsum(axis=-1) + kept * (squares + 2)
    return np.sqrt(np.take_along_axis(squares, risks.argmin(axis=-1, keepdims=True), axis=-1))


def _estimation(y: Array) -> Iterator[Row]:
    """PyWavelets does the transforms, with Haar's wavelet, and NumPy the rest."""
    n, size, both = y.shape[-1], _size(y), "PyWavelets and NumPy"
    cuts = 2 ** np.arange(n.bit_length() - 1)

    def coefs() -> Array:
        return np.concatenate(_wavedec(y, "haar"), axis=-1)

    def rebuilt(values: Array) -> Array:
        return pywt.waverec(np.split(values, cuts, axis=-1), "haar", MODE)

    def largest() -> Array:
        c = coefs()
        return rebuilt(c * (np.abs(c) >= np.partition(np.abs(c), -50)[..., -50, None]))

    def errors() -> list[Array]:
        energy = np.insert(coefs()[..., ::-1] ** 2, 0, 0, axis=-1)
        return [terms.cumsum(axis=-1)[..., ::-1] for terms in (energy, np.sort(energy))]

    def shrunk() -> Array:
        coarse, *details = _wavedec(y, "haar")
        levels = [pywt.threshold(d, _peer_sure_threshold(d), "soft") for d in details]
        return pywt.waverec([coarse, *levels], "haar", MODE)

    def first() -> Array:
        return rebuilt(coefs() * (np.arange(n) < 50))

    def band() -> Array:
        return fft.irfft(fft.rfft(y)[..., : n // 16 + 1], n)

    yield routine_row(size, wv.linear_approximation, y, "haar", 50, peer=first, name=both)
    yield routine_row(size, wv.nonlinear_approximation, y, "haar", 50, peer=largest, name=both)
    yield routine_row(size, wv.approximation_errors, y, "haar", peer=errors, name=both)
    yield routine_row(size, wv.sure_denoise, y, "haar", 1, peer=shrunk, name=both)
    yield routine_row(size, wv.sure_threshold, y, peer=lambda: _peer_sure_threshold(y)[..., 0])
    yield routine_row(size, wv.shannon_projection, y, 3, peer=band, name="scipy.fft")
    finest = {PLAIN: lambda: np.split(y.copy(), cuts, axis=-1)[-1]}
    yield checked_race(f"split_levels, {size}", lambda: wv.split_levels(y)[-1], finest)


def _continuous(n: int) -> Row:
    t, s, width = np.arange(n) - n / 2, np.geomspace(2, 32, 64)[:, None], 20
    f, spread = np.exp(-((t / width) ** 2) / 2), np.hypot(s, width)
    exact = np.sqrt(2 * np.pi) * width * s**2.5 / spread**3 * wv.mexican_hat(t / spread)

    def ours() -> Array:
        return wv.cwt(f, s[:, 0])

    def theirs() -> Array:
        return pywt.cwt(f, s[:, 0], "mexh", method="fft")[0]

    assert np.abs(ours() - exact).max() <= np.abs(theirs() - exact).max() < 0.1 * exact.max()
    return race(f"cwt at 64 scales, {n}", ours, {"PyWavelets": theirs})


def _cascade(iterations: int) -> Row:
    def ours() -> Array:
        return np.stack(
            [wv.scaling_function("db4", iterations).values, -wv.mother_wavelet("db4", iterations).values]
        )

    def theirs() -> Array:
        return np.stack(pywt.Wavelet("db4").wavefun(iterations)[:2])[:, 1:]

    return _agreeing("scaling_function and mother_wavelet, db4", ours(), ours, theirs)


def _signals(n: int) -> Row:
    def ours() -> Array:
        return np.stack([wv.donoho_johnstone(name, n) for name in wv.SIGNALS])

    def theirs() -> Array:
        return np.stack([pywt.data.demo_signal(name, n) for name in wv.SIGNALS])

    return _agreeing("donoho_johnstone", ours(), ours, theirs)


def rows() -> Iterator[Row]:
    # PyWavelets warns that coarse wavelets wrap around, which a periodic transform intends.
    warnings.filterwarnings("ignore", "Level value")
    rng = np.random.default_rng(0)
    for shape in [(1024,), (16384,), (1000, 1024), (10000, 1024)]:
        yield from _discrete(rng.normal(size=shape))
    for shape in [(1024,), (16384,), (100, 1024), (1000, 1024)]:
        yield from _estimation(rng.normal(size=shape))
    for n, iterations in [(1024, 10), (16384, 14)]:
        yield from (_continuous(n), _cascade(iterations), _signals(n))


if __name__ == "__main__":
    report(rows())
