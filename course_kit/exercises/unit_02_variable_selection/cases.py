"""The inputs on which answers are tried. Each family starts with a case small enough to do by hand."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from course_kit.check.kinds import Case
from course_lib._inputs import Array


def regression(rng: Generator, n: int, p: int) -> tuple[Array, Array]:
    """Correlated columns of unequal lengths and means, and effects of every size."""
    X = (rng.normal(size=(n, p)) + 0.6 * rng.normal(size=(n, 1)) + rng.normal(size=p)) * rng.uniform(
        0.5, 3, p
    )
    return X, 3 + X @ (rng.normal(size=p) * rng.permutation(0.6 ** np.arange(p))) + rng.normal(size=n)


def designs_of_full_rank(rng: Generator) -> Iterator[Case]:
    yield {"X": np.array([[1.0], [1], [0]]), "y": np.array([1.0, 3 + 2 * rng.integers(3), 4])}
    for n, p in (5, 2), (12, 4), (7, 6):
        X, y = regression(rng, n, p)
        yield {"X": X, "y": y}


def designs_of_any_rank(rng: Generator) -> Iterator[Case]:
    yield from designs_of_full_rank(rng)
    # Small integers, so that the dependence is exact.
    for n in 6, 10:
        a, b = np.ones(n), rng.permutation(n).astype(float)
        for columns in [b, b], [a, b, a + b], [a, 0 * a, b]:
            yield {"X": np.column_stack(columns), "y": rng.normal(2, 3, n).round(1)}


def designs_to_project_on(rng: Generator) -> Iterator[Case]:
    """Dependent columns on which elimination and QR make no round-off, so that each slip has one result.

    For that, `a` and `b` are orthogonal, their lengths are powers of 2, and they start with one and two zeros.
    """
    yield from designs_of_full_rank(rng)
    for pair in (
        [[0, 1, 1, 1, 1, 0, 0], [0, 0, 1, -1, 0, 1, 1]],
        [[0, 2, 2, 2, 1, 1, 1, 1, 0, 0], [0, 0, 1, -1, 2, -2, 1, -1, 2, 0]],
    ):
        n = len(pair[0])
        a, b = (np.array(pair) * rng.choice([-1, 1], n))[:, [0, 1, *rng.permutation(range(2, n))]]
        for columns in [b, b], [a, b - a, b], [a, 0 * a, b - a]:
            yield {"X": np.column_stack(columns).astype(float), "y": rng.normal(2, 3, n).round(1)}


def mean_vectors(rng: Generator) -> Iterator[Case]:
    yield {"mu": np.array([1.0, 2, 6]) + rng.integers(3), "sigma": 2.0}
    for n in 2, 5, 12:
        yield {"mu": rng.normal(2, 2, n).round(1), "sigma": round(rng.uniform(1.2, 3), 1)}


def two_effects(rng: Generator) -> Iterator[Case]:
    yield {
        "X": np.array([[1.0, 0], [1, 0], [0, 1], [0, 1]]),
        "y": np.array([1.0, 3, 5, 7 + 2 * rng.integers(3)]),
    }
    for n, p in (6, 2), (8, 3), (7, 6), (25, 4):
        X = regression(rng, n, p)[0]
        yield {"X": X, "y": X @ np.append([1, 1.3], rng.normal(size=p - 2)) + rng.normal(size=n)}


def correlation_triples(rng: Generator) -> Iterator[Case]:
    yield {"r1": 0.5, "r2": 0.1, "rho": 0.6}
    for _ in range(6):
        r1, r2 = rng.uniform(0.1, 0.4, 2).round(2) * rng.choice([-1, 1], 2)
        yield {"r1": r1, "r2": r2, "rho": round(rng.uniform(0.1, 0.6), 2) * rng.choice([-1, 1])}


def fits_to_score(rng: Generator) -> Iterator[Case]:
    yield {"rss": 30.0 + 2 * int(rng.integers(5)), "sigma2": 2.0, "n": 20, "d": 3}
    yield {"rss": 17.8714, "sigma2": 0.66788, "n": 31, "d": 4}
    for d in 1, 2, 7, 12:
        rss, sigma2 = rng.uniform([5, 0.2], [200, 4]).round(2).tolist()
        yield {"rss": rss, "sigma2": sigma2, "n": int(rng.integers(15, 100)), "d": d}


def proxy(rng: Generator, n: int) -> tuple[Array, Array]:
    """The last column is the best one alone, and is not in the best pair."""
    a, b, blur, noise = np.linalg.qr(np.column_stack([np.ones(n), rng.normal(size=(n, 4))]))[0].T[1:]
    return 4 * np.column_stack([a, b, a + b + 0.7 * blur]) + 1, 5 * a + 4 * b + 0.3 * noise + 2


_BY_HAND = np.array([[1.0, 1], [1, -1], [-1, 1], [-1, -1]])


def tables_to_search(rng: Generator) -> Iterator[Case]:
    yield {"X": _BY_HAND, "y": np.array([7.0, 1, 3, 1]) + rng.integers(4)}
    for X, y in regression(rng, 6, 1), proxy(rng, 10), regression(rng, 12, 4), regression(rng, 20, 6):
        yield {"X": X, "y": y}


def forward_problems(rng: Generator) -> Iterator[Case]:
    for case in tables_to_search(rng):
        yield from (case | {"lam": lam} for lam in (2.0, 0.0))
    yield case | {"lam": 500.0}
    # Three orthogonal columns lower n log RSS by 9, 6 and 3: penalties on either side of each.
    n = 20
    basis = np.linalg.qr(np.column_stack([np.ones(n), rng.normal(size=(n, 4))]))[0][:, 1:]
    rss = np.exp(np.array([18, 9, 3, 0]) / n)
    y = basis @ np.sqrt(np.append(-np.diff(rss), 1)) + 2
    for lam in 2.9, 3.1, 5.9, 6.1, 8.9, 9.1:
        yield {"X": (basis[:, :3] * [1, 5, 20] + 1)[:, rng.permutation(3)], "y": y, "lam": lam}
