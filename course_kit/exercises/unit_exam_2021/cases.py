"""The inputs on which answers are tried. Each list opens with a case that can be done by hand."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from course_kit.check.kinds import Case
from course_kit.exercises.unit_exam_2021.estimators import Labels


def scattered(rng: Generator, sizes: tuple[int, ...]) -> Labels:
    return rng.permutation(np.repeat(np.arange(len(sizes)), sizes))


def regressions(rng: Generator) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    yield np.eye(6)[:, :2], np.array([7.0, -1, 2, 2, 2, 2])
    for n, p in (9, 3), (14, 5), (25, 8):
        X = rng.normal(size=(n, p))
        yield X, X[:, :2] @ [9, -6] + rng.uniform(2, 4) * rng.normal(size=n)


def lasso_problems(rng: Generator) -> Iterator[Case]:
    for X, y in regressions(rng):
        yield {"X": X, "y": y, "lam": float(len(y))}


def plug_in_problems(rng: Generator) -> Iterator[Case]:
    for (X, y), scale in zip(regressions(rng), (1, 1, 100, 0.01), strict=True):
        yield {"X": X, "y": scale * y, "mu": len(y) / 2}


def blocks(rng: Generator) -> Iterator[Case]:
    """The second holds a block of zeros, and one on its threshold; the third, blocks just either side."""
    yield {"z": np.array([3.0, -4, 1]), "groups": np.array([0, 0, 1]), "lam": np.array([5.0, 4])}
    z, groups = np.array([0.0, 3, 0, 4, -6, 0]), np.array([1, 0, 1, 0, 2, 2])
    yield {"z": z, "groups": groups, "lam": np.array([10.0, 1, 4])}
    z, groups = np.array([0.3, -0.4, 3, 4, -3, 4]), np.repeat(np.arange(3), 2)
    yield {"z": z, "groups": groups, "lam": np.array([0.9, 10.5, 9.5])}
    for sizes in (4,), (1, 3, 2), (2, 5, 1, 3):
        lam = rng.uniform(1, 5, len(sizes)).round(1)
        yield {"z": rng.normal(0, 2, sum(sizes)), "groups": scattered(rng, sizes), "lam": lam}


def budgets(rng: Generator) -> Iterator[Case]:
    for case in blocks(rng):
        yield {"a": case["z"], "groups": case["groups"], "lam": case["lam"]}


def truths(rng: Generator) -> Iterator[Case]:
    for (X, y), slack in zip(regressions(rng), (11, 0, *rng.integers(50, 900, 2)), strict=True):
        yield {"X": X, "y": y, "beta_star": 4.0 - np.arange(X.shape[1]), "slack": float(slack)}


def brackets(rng: Generator) -> Iterator[Case]:
    near, far = round(rng.uniform(0.2, 1.5), 2), round(rng.uniform(2, 9), 2)
    for size, distance in (5, 2), (2, 7), (0, 3), (3, 0), (4, 4), (near, far), (far, near):
        yield {"size": float(size), "distance": float(distance)}


def supports(rng: Generator) -> Iterator[Case]:
    yield {"lam": np.array([3.0, 7, 4]), "active": np.array([True, False, True])}
    for M, count in (4, 1), (6, 3), (5, 5):
        yield {"lam": rng.uniform(1, 9, M).round(1), "active": rng.permutation(M) < count}


def supports_and_sizes(rng: Generator) -> Iterator[Case]:
    for case in supports(rng):
        yield case | {"size": float(rng.integers(3, 10))}


def supports_and_eigenvalues(rng: Generator) -> Iterator[Case]:
    for case, kappa in zip(supports(rng), (4, 0.25, *rng.uniform(1.5, 9, 2).round(2)), strict=True):
        yield case | {"kappa": float(kappa), "distance": float(rng.integers(3, 10))}


def margins(rng: Generator) -> Iterator[Case]:
    yield {"lam_j": 12.0, "noise": 1.0}
    for share in 0, 0.25, 0.4, 0.5, 0.8, 1.5:
        lam_j = float(rng.integers(3, 30))
        yield {"lam_j": lam_j, "noise": round(share * lam_j, 2)}


def totals(rng: Generator) -> Iterator[Case]:
    for total in 6.0, 5.0, 0.5, 13.5, 14.0, 300.0:
        yield {"lam": np.array([12.0, 4, 8]), "total": total}
    for M in 6, 12:
        yield {"lam": rng.uniform(2, 12, M), "total": float(rng.integers(8, 25))}


def designs(rng: Generator) -> Iterator[np.ndarray]:
    yield np.array([[2.0, 2], [1, -1], [0, 0]])
    for n, p in (4, 2), (6, 3), (3, 5), (5, 1):
        yield rng.normal(size=(n, p))


def designs_and_weights(rng: Generator) -> Iterator[Case]:
    for X in designs(rng):
        yield {"X": X, "lam": rng.choice(np.arange(2.0, 10), min(X.shape[1], 3), replace=False)}


def group_designs(rng: Generator) -> Iterator[Case]:
    yield {"X_group": next(designs(rng))}
    # With n > K + 1, the eigenvalue 0 of XXᵀ is repeated, and round-off picks the eigenvectors that slips return.
    for shape in (3, 2), (6, 5), (3, 5), (2, 1):
        yield {"X_group": rng.normal(size=shape)}


def calibrations(rng: Generator) -> Iterator[Case]:
    yield {"Phi": np.array([1.0, 4]), "sizes": np.array([2, 1]), "n": 6, "sigma": 3.0, "gamma": 2.0}
    for M, n in (3, 20), (8, 100):
        sizes, sigma, gamma = rng.integers(1, 7, M), *rng.uniform(1.2, 3, 2).round(2)
        yield {
            "Phi": rng.uniform(1, 9, M),
            "sizes": sizes,
            "n": n,
            "sigma": float(sigma),
            "gamma": float(gamma),
        }


def counts(rng: Generator) -> Iterator[Case]:
    yield {"X": np.array([[1.0, 0], [1, 1]]), "y": np.array([3, 0]), "b": np.array([0.0, 1])}
    for n, p in (6, 3), (5, 7), (12, 5):
        X, b = rng.normal(size=(n, p)), rng.normal(0, 0.4, p)
        yield {"X": X, "y": rng.poisson(3, n), "b": b}


def large_counts(rng: Generator) -> Iterator[Case]:
    yield from counts(rng)
    yield {"X": np.array([[1.0], [1]]), "y": np.array([400, 410]), "b": np.array([6.0])}


def directions(rng: Generator) -> Iterator[Case]:
    for case in counts(rng):
        yield case | {"u": rng.choice([-3.0, 2, 4], len(case["b"]))}


def descents(rng: Generator) -> Iterator[Case]:
    for case, sizes in zip(counts(rng), ((2,), (2, 1), (3, 1, 3), (2, 3)), strict=True):
        lam = np.array([1.0, 60, 3])[: len(sizes)]
        groups, step = scattered(rng, sizes), 0.25 if len(sizes) == 1 else 0.05
        yield {"X": case["X"], "y": case["y"], "groups": groups, "lam": lam, "b": case["b"], "step": step}


def single_columns(rng: Generator) -> Iterator[Case]:
    for z, rho, lam in (5, 4, 0.6), (-5, 4, 0.6), (2.5, 4, 0.6), (-1, 3, 0.8), (0, 1, 0.5):
        yield {"z": float(z), "rho": float(rho), "lam": lam}
    for sign in 1, -1:
        z, rho, lam = rng.uniform([4, 0.5, 0.2], [9, 2, 0.85]).round(2).tolist()
        yield {"z": sign * z, "rho": rho, "lam": lam}


def readings(rng: Generator) -> Iterator[Case]:
    yield {"U": np.array([[1.0, 10], [2, 20], [6, 60]]), "t": np.array([0.1, 0.4, 0.7])}
    yield {"U": rng.integers(0, 50, (2, 4)) + np.arange(0.0, 200, 50), "t": np.arange(5) / 4}
    for n, p in (1, 5), (7, 1), (6, 6):
        yield {"U": rng.normal(size=(n, p)), "t": rng.uniform(size=9)}


def covariances(rng: Generator) -> Iterator[Case]:
    yield {"cov": np.array([[1.0, 1], [1, 5]]), "sigma": 3.0}
    for p in 1, 3, 8:
        root = rng.normal(size=(p, p))
        yield {"cov": root @ root.T, "sigma": round(rng.uniform(1.2, 3), 2)}


def places(rng: Generator) -> Iterator[Case]:
    yield {"t": 0.3, "p": 4}
    for p in 1, 3, 7, 10:
        yield {"t": round((int(rng.integers(p)) + float(rng.choice([0.2, 0.7]))) / p, 3), "p": p}
