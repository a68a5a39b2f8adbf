"""The inputs of the 2023 exam's checks. Each list opens with a case that can be done by hand."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from course_kit.check.kinds import Case
from course_kit.exercises.unit_exam_2023.estimators import EDGE, subgradient
from course_lib import fpca, penalized
from course_lib._inputs import Array


def labelled(rng: Generator, n: int, p: int) -> tuple[Array, Array]:
    X = rng.normal(size=(n, p))
    return X, np.where(2 * X[:, 0] - X[:, 1] + rng.logistic(size=n) > 0, 1.0, 0.0)


def logistic_points(rng: Generator) -> Iterator[Case]:
    yield {
        "X": np.array([[1.0, 0], [1, 2], [0, 2]]),
        "y": np.array([1.0, 0, 1]),
        "beta": np.array([1.0, -0.5]),
    }
    for n, p in (6, 2), (5, 8), (12, 4):
        X, y = labelled(rng, n, p)
        yield {"X": X, "y": y, "beta": rng.normal(0, 0.7, p)}


def with_huge_predictors(rng: Generator) -> Iterator[Case]:
    yield from logistic_points(rng)
    X, beta = np.array([[1.0, 0], [-1, 0], [0, 1], [0, -1]]), np.array([800.0, 1])
    for y in [1.0, 0, 1, 1], [0.0, 1, 1, 0]:
        yield {"X": X, "y": np.array(y), "beta": beta}


def rows_and_bends(rng: Generator) -> Iterator[Case]:
    yield {"X": np.array([[1.0, 0], [1, 2], [0, 2]]), "bends": np.array([-0.2, -0.25, -0.2])}
    for n, p in (6, 2), (5, 8), (4, 4):
        yield {"X": rng.normal(size=(n, p)), "bends": -rng.uniform(0.01, 0.25, n)}


def single_terms(rng: Generator) -> Iterator[Case]:
    for eta in 0.0, round(rng.uniform(0.3, 3), 2), -round(rng.uniform(0.3, 3), 2):
        for y in 0, 1:
            yield {"eta": eta, "y": y}


def separated_classes(rng: Generator) -> Iterator[Case]:
    yield {"n": 10, "a": 1.0, "lam": 1.0}
    for share in 0.01, 0.2, 0.45, 0.5, 0.55, 0.8, 1, 3:
        # Quarters are exact in binary, so that λ = na is exactly on the boundary.
        n, a = int(rng.integers(3, 40)), int(rng.integers(5, 13)) / 4
        yield {"n": n, "a": a, "lam": round(share * n * a, 3)}


def logistic_candidates(rng: Generator) -> Iterator[Case]:
    """Minimisers, and candidates that fail through a zero coefficient, a non-zero one or a sign."""
    # Minimisers are rounded, so that an exact test of w_j = ±1 always fails, and never holds by luck.
    X, y, log_3 = np.eye(2), np.array([1.0, 0]), np.log(3).round(10)
    for beta in [1, -1], [1, 0], [0, -1], [2, -1], [0, 0]:
        yield {"X": X, "y": y, "lam": 0.25, "beta": log_3 * np.array(beta)}
    yield {"X": X, "y": y, "lam": 0.75, "beta": log_3 * np.array([-1, 0])}
    for lam in 0.5, 0.499, 2.0:
        yield {"X": X, "y": y, "lam": lam, "beta": np.zeros(2)}
    for n, p in (12, 4), (8, 10):
        X, y = labelled(rng, n, p)
        lam = 0.4 * penalized.logistic_lambda_max(X, y)
        for fitted_at in lam, 0.99 * lam, 1.01 * lam:
            coef = penalized.logistic_lasso(X, y, fitted_at).coef.round(10)
            yield {"X": X, "y": y, "lam": lam, "beta": coef}


def dependent_columns(rng: Generator) -> Iterator[Case]:
    """Tall designs have a last singular value of exactly 0. Otherwise round-off picks the sign of its vector."""
    yield {"X": np.array([[0.0, 0], [1, 2], [-1, -2], [1, 2], [1, 2]])}
    for n, r, p in (2, 2, 3), (4, 4, 7), (9, 3, 4):
        yield {"X": np.vstack([rng.normal(size=(r, p)), np.zeros((n - r, p))])}


def folded_samples(rng: Generator) -> Iterator[Case]:
    """The sizes and numbers of folds are powers of two, so that rounding cannot break a tie."""
    X, y = np.array([[1.0], [-1], [2], [-2], [1], [-1]]), np.array([1.0, 0, 1, 0, 0, 0])
    for lams in [0.125, 0.25, 8], [8, 0.25, 0.125]:
        yield {"X": X, "y": y, "lams": np.array(lams), "folds": np.array([0, 0, 1, 1, 1, 1])}
    for sizes, p in ((8, 16), 3), ((4, 4, 8, 4), 24):
        X, y = labelled(rng, sum(sizes), p)
        folds = rng.permutation(np.repeat(np.arange(len(sizes)), sizes))
        yield {"X": X, "y": y, "lams": np.array([2.5, 0.5, 30]), "folds": folds}


def entries_of_w(rng: Generator) -> Iterator[Case]:
    for w_j in 1, -1, 0, 0.5, -0.6, 0.999, -0.999:
        yield {"w_j": float(w_j), "R": round(rng.uniform(1.5, 9), 1)}


def lasso_problems(rng: Generator) -> Iterator[Case]:
    """Problems with one minimiser. In the second, a column of J is unused; in the third, J is empty."""
    X = np.array([[2.0, 0, 0], [0, 1, 0], [0, 0, 1]])
    for y, lam in ([4, -3, 1], 4.0), ([4, -3, 2], 4.0), ([4, -3, 1], 20.0):
        yield {"X": X, "y": np.array(y, dtype=float), "lam": lam}
    for n, p in (10, 4), (6, 12), (8, 20):
        X = rng.normal(size=(n, p))
        response = X[:, 1:4] @ [3, -3, 2] + rng.normal(size=n)
        yield {"X": X, "y": response, "lam": 0.15 * penalized.lambda_max(X, response)}


def known_subgradients(rng: Generator) -> Iterator[Case]:
    for case in lasso_problems(rng):
        w = subgradient(**case, beta=penalized.lasso(**case).coef)
        yield case | {"w": np.where(np.abs(w) > EDGE, np.sign(w), w)}


def problems_to_certify(rng: Generator) -> Iterator[Case]:
    """Copies of columns inside J and outside it, with either sign, and a dependence with no copy."""
    for sign in 1, -1:
        for lam in 2.0, 6.0, 6.01:
            yield {"X": np.array([[1.0, 1]]), "y": np.array([3.0 * sign]), "lam": lam}
    for third in 0.5, 0.499:
        yield {"X": np.array([[1, 0, third], [0, 1, third]]), "y": np.array([3.0, 2]), "lam": 2.0}
    for case in lasso_problems(rng):
        yield case
        largest = np.abs(penalized.lasso(**case).coef).argmax()
        for factor in -1, 0.5:
            yield case | {"X": np.column_stack([case["X"], factor * case["X"][:, largest]])}


def centred_curves(rng: Generator, n: int, points: int) -> Array:
    curves = rng.normal(size=(n, points)).cumsum(axis=1)
    return curves - curves.mean(axis=0)


def functional_samples(rng: Generator) -> Iterator[Case]:
    yield {"curves": np.array([[2.0, 0], [-2, 0], [0, 1], [0, -1]]), "y": np.array([4.0, -2, 0, -2]), "m": 1}
    for n, points, m in (8, 5, 2), (6, 12, 3), (10, 7, 7):
        yield {"curves": centred_curves(rng, n, points), "y": rng.normal(size=n), "m": m}


def scores_and_noise(rng: Generator) -> Iterator[Case]:
    yield {"Psi": np.array([[2.0, 0], [-2, 0], [0, 1], [0, -1]]), "eps": np.array([4.0, -2, 5, -3])}
    for n, m in (6, 1), (9, 3), (12, 5):
        curves = centred_curves(rng, n, 10)
        yield {"Psi": fpca.principal_components(curves).scores(curves)[:, :m], "eps": rng.normal(size=n)}


def curves_of_known_rank(rng: Generator) -> Iterator[Case]:
    """Whole numbers, so that the curves are centred exactly and their rank is beyond doubt."""
    yield {"curves": np.array([[1.0, 2, 0], [-1, -2, 0]]), "m": 1, "sigma": 3.0}
    for n, r, m in (5, 4, 2), (5, 4, 4), (5, 4, 5), (7, 2, 4), (7, 3, 7), (7, 5, 3):
        loadings = np.vstack([np.eye(r), rng.integers(-2, 3, (n - r - 1, r))])
        shapes = np.hstack([np.eye(r), rng.integers(-3, 4, (r, 9 - r))])
        curves = np.vstack([loadings, -loadings.sum(axis=0)]) @ shapes
        yield {"curves": curves, "m": m, "sigma": round(rng.uniform(1.2, 3), 1)}
