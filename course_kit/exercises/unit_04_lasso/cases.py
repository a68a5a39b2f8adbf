"""The inputs on which answers are tried."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from course_kit.check.kinds import Case
from course_lib import penalized
from course_lib._inputs import Array


def regressions(rng: Generator) -> Iterator[tuple[Array, Array]]:
    """One problem small enough to do by hand, then tall, square and wide ones with unequal columns."""
    yield np.array([[2.0, 0], [1, 1], [0, -2]]), np.array([-3.0, -1, 1]) * rng.integers(1, 5)
    for n, p in (8, 1), (12, 4), (10, 10), (30, 8), (12, 20):
        X = (rng.normal(size=(n, p)) + 0.3 * rng.normal(size=(n, 1))) * rng.uniform(0.6, 1.6, p)
        yield X, X[:, :3] @ [2, -1.5, 1][:p] + 0.5 * rng.normal(size=n)


def penalised_regressions(rng: Generator) -> Iterator[Case]:
    for X, y in regressions(rng):
        yield {"X": X, "y": y, "lam": float(f"{rng.uniform(0.12, 0.25) * penalized.lambda_max(X, y):.2g}")}


def ridge_problems(rng: Generator) -> list[Case]:
    """Problems on which adding λ to every entry of XᵀX is well posed, so that the slip has one result.

    That sum has rank n + 1 at most, so a wide design keeps n + 1 columns. An unlucky draw is made again.
    """
    while True:
        cases = [case | {"X": case["X"][:, : len(case["y"]) + 1]} for case in penalised_regressions(rng)]
        if all(np.linalg.cond(case["X"].T @ case["X"] + case["lam"]) < 1e7 for case in cases):
            return cases


def raw_tables(rng: Generator) -> Iterator[Case]:
    yield {"X": np.array([[1.0, 10], [3, 50], [5, 30]]) + rng.integers(0, 5)}
    for n, p in (2, 1), (6, 6), (20, 3), (4, 9):
        yield {"X": rng.normal(rng.normal(0, 5, p), rng.uniform(0.2, 9, p), (n, p))}


def subgradient_candidates(rng: Generator) -> Iterator[Case]:
    """Each way of passing or failing, at one coordinate of a pair that is otherwise valid."""
    allowed = [(0, 0), (0, 0.5), (0, -0.25), (0, 1), (0, -1), (2, 1), (-0.5, -1)]
    forbidden = [
        (0, 1.25),
        (0, -1.5),
        (2, -1),
        (-0.5, 1),
        (3, 0.75),
        (-1, -0.5),
        (0.25, 0),
        (2, 1.5),
        (-1, -2),
    ]
    for b_j, w_j in rng.permutation(allowed + forbidden):
        b = np.array([b_j, 0, rng.integers(1, 4), -rng.integers(1, 4)])
        order = rng.permutation(4)
        yield {"w": np.array([w_j, rng.choice([-0.5, 0.5]), 1, -1])[order], "b": b[order]}
    yield {"w": np.array([0.5, -1, 0]), "b": np.zeros(3)}
    yield {"w": np.array([1.0, -1]), "b": np.array([0.25, -4])}


def kkt_candidates(rng: Generator) -> Iterator[Case]:
    """Solutions, then vectors whose worst condition is at a zero, or at a coefficient of either sign."""
    for X, y, lam in (case.values() for case in penalised_regressions(rng)):
        best = penalized.lasso(X, y, lam).coef
        for sign, b in (1, best), (1, 0 * best), (-1, 0 * best), (1, (1.5 * best).round(1)), (-1, 0.5 * best):
            yield {"X": X, "y": sign * y, "b": sign * b + 0.0, "lam": lam}
    yield {"X": X, "y": y, "b": -best, "lam": lam}
    yield {"X": X, "y": y, "b": 0 * best, "lam": 2 * penalized.lambda_max(X, y)}


def opposite_responses(rng: Generator) -> Iterator[Case]:
    for X, y in regressions(rng):
        yield from ({"X": X, "y": y}, {"X": X, "y": -y})


def vectors_to_threshold(rng: Generator) -> Iterator[Case]:
    t = float(rng.integers(1, 4))
    yield {"z": np.array([-t - 2, -t / 2, t / 2, t + 1]), "t": t}
    yield {"z": np.array([-t, 0, t, 2 * t, -3 * t]), "t": t}
    yield {"z": rng.normal(size=6).round(1), "t": 0.0}
    for size in 8, 50:
        yield {"z": rng.normal(0, 2, size).round(2), "t": round(rng.uniform(0.3, 0.9), 2)}


def single_columns(rng: Generator) -> Iterator[Case]:
    yield {"x": np.array([1.0, 2]), "r": np.array([3.0, rng.integers(2, 6)]), "lam": 4.0}
    for share in 0, 0.3, 0.7, 1.4:
        for sign in 1, -1:
            x = rng.normal(0, rng.uniform(0.3, 3), 6)
            r = sign * x + 0.2 * rng.normal(size=6)
            yield {"x": x, "r": r, "lam": share * 2 * abs(x @ r)}


def lasso_problems(rng: Generator) -> Iterator[Case]:
    # Square and wide problems can be slow to solve by bad luck. Fixed ones, rotated, reflected and rescaled,
    # take as many sweeps under every seed, so a solver that passes in practice also passes when graded.
    cases = [case for case in penalised_regressions(rng) if len(case["y"]) > case["X"].shape[1]]
    yield from cases
    narrow_valley = {
        "X": np.array([[2.0, 2], [2, 1], [1, 2], [2, 2]]),
        "y": np.array([6.0, 4, 5, 6]),
        "lam": 2.0,
    }
    for case in narrow_valley, *list(penalised_regressions(np.random.default_rng(0)))[3::2]:
        (n, p), scale = case["X"].shape, round(rng.uniform(0.5, 2), 2)
        rotation, signs = np.linalg.qr(rng.normal(size=(n, n))).Q, rng.choice([-1, 1], p)
        yield {
            "X": rotation @ case["X"] * signs,
            "y": scale * rotation @ case["y"],
            "lam": scale * case["lam"],
        }
    yield cases[2] | {"lam": 10 * cases[2]["lam"]}
    # Short columns, on which a threshold that is wrongly scaled by ‖X_j‖² still leaves something.
    yield cases[2] | {"X": cases[2]["X"] / 8, "lam": cases[2]["lam"] / 8}


def folded_regressions(rng: Generator) -> Iterator[Case]:
    for case in penalised_regressions(rng):
        n = len(case["y"])
        folds = np.arange(n) % min(n, int(rng.choice([3, 7])))
        yield case | {"folds": rng.permutation(folds)}


def designs_and_priors(rng: Generator) -> Iterator[Case]:
    for X, _ in regressions(rng):
        yield {"X": X, "sigma": round(rng.uniform(1.3, 3), 1), "tau": round(rng.uniform(0.3, 0.8), 1)}
