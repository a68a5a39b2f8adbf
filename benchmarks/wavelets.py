"""The wavelet routines beside PyWavelets, at the usual size and at ten times that.

A single signal keeps a power of 2 as its length, so it grows sixteenfold.
"""

import warnings
from collections.abc import Callable, Iterator

import numpy as np
import pywt
from scipy.special import ndtri

from benchmarks.timing import Row, race, report
from course_lib import wavelets as wv
from course_lib._inputs import Array

MODE = "periodization"
Call = Callable[[], Array]


def _race(work: str, y: Array, ours: Call, theirs: Call, target: float | None = None) -> Row:
    size = "×".join(map(str, y.shape))
    return race(f"{work}, {size}", ours, {"PyWavelets": theirs}, target, 3 if y.size > 2e6 else 15)


def _agreeing(work: str, y: Array, ours: Call, theirs: Call, target: float | None = None) -> Row:
    assert np.abs(ours() - theirs()).max() < 1e-9, work
    return _race(work, y, ours, theirs, target)


def _wavedec(y: Array, name: str) -> list[Array]:
    return pywt.wavedec(y, name, MODE, level=y.shape[-1].bit_length() - 1)


def _round_trip(y: Array, name: str) -> Row:
    return _agreeing(
        f"DWT and back, {name}",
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
        "One step and back, db4",
        y,
        lambda: wv.synthesis_step(*wv.analysis_step(y, "db4"), "db4"),
        lambda: pywt.idwt(*pywt.dwt(y, "db4", MODE), "db4", MODE),
    )
    yield _agreeing(
        "Hard threshold", y, lambda: wv.hard_threshold(y, 1), lambda: pywt.threshold(y, 1, "hard")
    )
    # Haar is the one wavelet whose coefficients the two conventions align, so that results can be compared.
    yield _agreeing(
        "Noise estimate, haar",
        y,
        lambda: wv.estimate_noise(y, "haar"),
        lambda: _peer_noise(pywt.dwt(y, "haar", MODE)[1]),
    )
    yield _agreeing("Denoising, haar", y, lambda: wv.denoise(y, "haar"), lambda: _peer_denoise(y, "haar"))
    yield _agreeing(
        "Haar projection",
        y,
        lambda: wv.haar_projection(y, 4),
        lambda: pywt.waverec([pywt.wavedec(y, "haar", MODE, 4)[0], *[None] * 4], "haar", MODE),
    )


def _continuous(n: int) -> Row:
    t, s, width = np.arange(n) - n / 2, np.geomspace(2, 32, 64)[:, None], 20
    f, spread = np.exp(-((t / width) ** 2) / 2), np.hypot(s, width)
    exact = np.sqrt(2 * np.pi) * width * s**2.5 / spread**3 * wv.mexican_hat(t / spread)

    def ours() -> Array:
        return wv.cwt(f, s[:, 0])

    def theirs() -> Array:
        return pywt.cwt(f, s[:, 0], "mexh", method="fft")[0]

    assert np.abs(ours() - exact).max() <= np.abs(theirs() - exact).max() < 0.1 * exact.max()
    return _race("Continuous transform at 64 scales", f, ours, theirs)


def _cascade(iterations: int) -> Row:
    def ours() -> Array:
        return np.stack(
            [wv.scaling_function("db4", iterations).values, -wv.mother_wavelet("db4", iterations).values]
        )

    def theirs() -> Array:
        return np.stack(pywt.Wavelet("db4").wavefun(iterations)[:2])[:, 1:]

    return _agreeing("Cascade, db4", ours(), ours, theirs)


def _signals(n: int) -> Row:
    def ours() -> Array:
        return np.stack([wv.donoho_johnstone(name, n) for name in wv.SIGNALS])

    def theirs() -> Array:
        return np.stack([pywt.data.demo_signal(name, n) for name in wv.SIGNALS])

    return _agreeing("Donoho-Johnstone signals", ours(), ours, theirs)


def rows() -> Iterator[Row]:
    # PyWavelets warns that coarse wavelets wrap around, which a periodic transform intends.
    warnings.filterwarnings("ignore", "Level value")
    rng = np.random.default_rng(0)
    for shape in [(1024,), (16384,), (1000, 1024), (10000, 1024)]:
        yield from _discrete(rng.normal(size=shape))
    for n, iterations in [(1024, 10), (16384, 14)]:
        yield from (_continuous(n), _cascade(iterations), _signals(n))


if __name__ == "__main__":
    report(rows())
