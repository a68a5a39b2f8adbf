"""The seeded inputs of the exercises. Each list starts with a case small enough to do by hand."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from course_kit.check.kinds import Case
from course_lib._inputs import Array

HAAR = np.ones(2) / np.sqrt(2)


def mirror_filter(rng: Generator, length: int) -> Array:
    """A random mirror filter: rotations whose angles add up to π/4, with a delay between each two."""
    angles = rng.uniform(0.3, 0.6, length // 2 - 1)
    first = np.pi / 4 - angles.sum()
    even, odd = np.cos([first]), np.sin([first])
    for c, s in zip(np.cos(angles), np.sin(angles), strict=True):
        even, odd = np.append(even, 0), np.append(0, odd)
        even, odd = c * even - s * odd, s * even + c * odd
    return np.column_stack([even, odd]).ravel()


def signals_and_scales(rng: Generator) -> Iterator[Case]:
    yield {"f": np.array([1.0, 3, 2, 8]) + rng.integers(0, 4), "j": 1}
    for n, j in (8, 0), (8, 2), (8, 3), (12, 1), (12, 2), (32, 3), (64, 4):
        yield {"f": rng.normal(1, 3, n).round(1), "j": j}


def atoms(rng: Generator) -> Iterator[Case]:
    for j in 1, -1, 2, -3, 0, 4:
        k = int(rng.choice([-5, -2, 3, 7]))
        yield {"j": j, "k": k, "A": int(rng.integers(2, 8)), "M": round(rng.uniform(1.1, 1.9), 2)}


def filter_candidates(rng: Generator) -> Iterator[Case]:
    """Good filters, then each way of failing one condition while passing the weaker ones."""
    good = [mirror_filter(rng, length) for length in (4, 6, 8)]
    fails_at_shift_4 = np.array([1.0, 0, 0, 0, 1, 0]) / np.sqrt(2)
    tilted = np.array([np.cos(0.5), np.sin(0.5)])
    for h in HAAR, -HAAR, HAAR / np.sqrt(2), tilted, *good, -good[1], good[0][::-1], fails_at_shift_4:
        yield {"h": h}
    yield {"h": np.array([1.0, 0, 0, 1]) / np.sqrt(2)}
    yield {"h": np.array([1.0, 0, 1, 0]) / np.sqrt(2)}
    # Not random: two taps that happened to be close would make the swap fail by less than the stated margin.
    yield {"h": mirror_filter(np.random.default_rng(0), 6)[[2, 1, 0, 3, 4, 5]]}
    yield {"h": np.array([1.0, 1, 1, 1]) / np.sqrt(8)}
    yield {"h": np.array([1.0, 3, 3, 1]) / np.sqrt(32)}


def plain_taps(rng: Generator) -> Iterator[Case]:
    yield {"h": np.array([1.0, 2, 3, 4]) + rng.integers(0, 4)}
    for length in 4, 6, 8:
        yield {"h": rng.normal(size=length)}
    yield {"h": np.array([5.0, 7, 0, 0, 0, 0])}
    yield {"h": HAAR}


def _lengths_and_filters(rng: Generator) -> Iterator[tuple[int, Array]]:
    for n, length in (4, 4), (8, 4), (16, 6), (4, 8), (32, 8):
        yield n, mirror_filter(rng, length)


def fine_coefficients(rng: Generator) -> Iterator[Case]:
    yield {"alpha": np.array([1.0, 2, 3, 6]) + rng.integers(0, 4), "h": HAAR}
    for n, h in [*_lengths_and_filters(rng), (6, HAAR)]:
        yield {"alpha": rng.normal(0, 3, n).round(1), "h": h}


def coarse_coefficients(rng: Generator) -> Iterator[Case]:
    for case in fine_coefficients(rng):
        alpha, beta = np.split(case["alpha"], 2)
        yield {"alpha": alpha, "beta": beta, "h": case["h"]}


def whole_signals(rng: Generator) -> Iterator[Case]:
    yield {"y": np.array([1.0, 2, 3, 6]) + rng.integers(0, 4), "h": HAAR}
    for n, h in _lengths_and_filters(rng):
        yield {"y": rng.normal(0, 3, n).round(1), "h": h}


def error_budgets(rng: Generator) -> Iterator[Case]:
    coefs = rng.permutation([1.0, -4, 2, 0, 3])
    for tolerance in 6.0, 5.0, 4.5, 0.0, 30.0, 29.0, 14.0:
        yield {"coefs": coefs, "tolerance": tolerance}
    for tolerance in 0.0, 3.5, 40.5:
        yield {"coefs": rng.choice([-5.0, -2, -1, 1, 2, 6], 24), "tolerance": tolerance}


def vectors_to_threshold(rng: Generator) -> Iterator[Case]:
    eta = float(rng.integers(1, 4))
    yield {"x": np.array([-eta - 2, -eta / 2, eta / 2, eta + 1]), "eta": eta}
    yield {"x": np.array([-eta, 0, eta, 2 * eta, -3 * eta]), "eta": eta}
    yield {"x": rng.normal(size=6).round(1), "eta": 0.0}
    yield {"x": rng.normal(0, 2, 50).round(2), "eta": round(rng.uniform(0.3, 0.9), 2)}


def noisy_signals(rng: Generator) -> Iterator[Case]:
    """Means are small, so that thresholding the scaling coefficient shows."""
    yield {"y": np.array([-3.0, 4, 0, 1]), "h": HAAR, "sigma": 2.0}
    for n, length, sigma in (16, 2, 0.5), (64, 4, 3.0), (256, 6, 0.4), (256, 4, 2.0):
        y = 3 * sigma * rng.normal(size=n)
        yield {"y": y - y.mean() + sigma / np.sqrt(n), "h": mirror_filter(rng, length), "sigma": sigma}


def finest_details(rng: Generator) -> Iterator[Case]:
    yield {"details": np.array([-2.0, 1, 40, -0.5, 3]) * rng.integers(1, 4)}
    for n in 8, 31, 64:
        details = rng.normal(0, rng.uniform(0.3, 4), n)
        details[rng.integers(n)] = 60
        yield {"details": details.round(3)}


def levels_to_tune(rng: Generator) -> Iterator[Case]:
    yield {"x": np.array([0.5, -3, -0.25]), "sigma": 1.0}
    yield {"x": np.array([-7.0, 5, 9, -6]), "sigma": 2.0}
    yield {"x": np.array([0.25, -0.5, 0.125, 1]), "sigma": 2.0}
    yield {"x": np.array([1.0, -1, 1, 4, -6]), "sigma": 1.0}
    for n, sigma in (8, 0.5), (20, 3.0), (40, 1.0), (40, 0.3), (60, 2.0), (60, 4.0):
        yield {"x": sigma * (rng.normal(size=n) + 3 * (rng.random(n) < 0.3)), "sigma": sigma}
