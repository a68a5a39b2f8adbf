"""What every student's checker knows: inputs, hints, points, and how code and constructions are judged."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from course_kit.check import Choice, Construct, Formula, Function, Mistake, Order, Written, at_random
from course_kit.check.kinds import Case
from course_lib import model_selection
from course_lib._inputs import Array


def sparse_vectors(rng: Generator) -> Iterator[Case]:
    yield {"beta": np.array([0.0, rng.integers(2, 6), 0, -rng.integers(2, 6)])}
    yield {"beta": np.zeros(5)}
    yield {"beta": rng.permutation([1e-12, -0.3, 0, 0, 1, 7])}
    for p, s in (7, 7), (40, 4):
        yield {"beta": rng.permutation(np.r_[rng.normal(size=s), np.zeros(p - s)])}


def positions(mask: np.ndarray) -> set[int]:
    return set(np.flatnonzero(mask).tolist())


def opposite_stories(b1: Array, b2: Array) -> str | None:
    X, y = np.array([[1, 2, 0], [0, 1, 3]]), np.array([5, 4])
    for name, b in ("b1", b1), ("b2", b2):
        if np.abs(X @ b - y).max() > 1e-6:
            return "`{}` predicts ({:.7g}, {:.7g}), and not (5, 4).".format(name, *X @ b)
    if b1[0] <= 0:
        return "Both fit exactly, but in `b1` the first gene must have a positive coefficient."
    if b2[0] >= 0:
        return "Both fit exactly, but in `b2` the first gene must have a negative coefficient."
    return None


def coefficient_vectors(rng: Generator) -> Iterator[Case]:
    yield {"theta": np.array([rng.integers(2, 5), -1.0, 5])}
    yield {"theta": np.array([0, -3.0, 0, rng.integers(2, 5), 0])}
    for n in 8, 30:
        yield {"theta": (rng.normal(0, 3, n) / np.arange(1, n + 1)).round(3)}


def vectors_to_prune(rng: Generator) -> Iterator[Case]:
    yield {"z": np.array([1.0, -rng.integers(5, 9), 2, 4]), "m": 2}
    for n, m in (5, 0), (5, 1), (5, 5), (12, 3), (30, 11):
        sizes = rng.choice(np.arange(1, 100), n, replace=False) / 10
        yield {"z": sizes * rng.choice([-1, 1], n), "m": m}


def keep_at(z: Array, kept: np.ndarray) -> Array:
    return np.where(np.isin(np.arange(len(z)), kept), z, 0)


def largest_terms(z: Array, m: int) -> Array:
    return keep_at(z, np.argsort(-np.abs(z))[:m])


EXERCISES = [
    Function(
        "support",
        "Which genes matter?",
        cases=sparse_vectors,
        reference=positions,
        hints=(
            "A gene that lowers the production matters as much as one that raises it.",
            "`beta != 0` is an array of True and False. `np.flatnonzero` lists the positions of the True ones.",
        ),
        mistakes=(
            Mistake(
                "You miss the negative coefficients. They are not zero either.",
                lambda beta: positions(np.maximum(beta, 0)),
            ),
            Mistake(
                "You count positions from 1. Python counts from 0.",
                lambda beta: {j + 1 for j in positions(beta)},
            ),
            Mistake(
                "These are the positions of the zeros. The support is all the others.",
                lambda beta: positions(beta == 0),
            ),
            Mistake(
                "`np.nonzero` and `np.where` wrap the positions in a tuple. Take them out with `[0]`.",
                np.nonzero,
            ),
            Mistake(
                "This is a mask, with True or False for each entry. Return the positions of the True ones.",
                lambda beta: beta != 0,
            ),
        ),
    ),
    Formula(
        "noise_errors",
        "What a good fit is worth",
        points=2,
        cases=at_random(n=(30, 200), r=(2, 25), sigma=(1.2, 3.0)),
        returns=("old", "new"),
        hints=(
            "Take an orthonormal basis of $\\mathbb R^n$ whose first $r$ vectors span the columns. In it, the "
            "coordinates of $y$ are still independent $\\mathcal N(0, \\sigma^2)$. What does $P$ do to them?",
            "$P$ keeps the first $r$ coordinates and sets the others to 0. Add up the variances of the "
            "coordinates of $y - Py$, then of $y' - Py$. Independent variances add, even in a difference.",
        ),
    ),
    Construct(
        "two_stories",
        "Two perfect fits that disagree",
        points=2,
        parts={"b1": "3", "b2": "3"},
        verify=opposite_stories,
        hints=(
            "There are two equations and three unknowns, so you may choose one unknown freely.",
            "Choose the first coefficient. The first row then gives the second, and the second row the third. "
            "Write a fraction as `1/3`: `0.33` is not exact.",
        ),
        near_misses=(
            ([1, 1, 1], [-1, 1, 1]),
            ([5, 0, 4 / 3], [-5, 0, 4 / 3]),
            ([0, 2.5, 0.5], [0, 2.5, 0.5]),
            ([5, 0, 4 / 3], [0, 2.5, 0.5]),
        ),
    ),
    Formula(
        "blind_directions",
        "What the riboflavin data cannot see",
        hints=(
            "Rank and dimension of the kernel add up to the number of columns. How large can the rank be?",
            "A centred column is orthogonal to $(1, \\dots, 1)$. So all the columns lie in a smaller space "
            "than $\\mathbb R^{71}$.",
        ),
    ),
    Choice("regime", "Which are high-dimensional?", labels="abcdef", several=True),
    Choice("comparisons", "Compare the sequences", labels="abcde", several=True),
    Function(
        "truncation_errors",
        "The price of stopping early",
        points=2,
        cases=coefficient_vectors,
        reference=model_selection.tail_energy,
        banned=(model_selection.tail_energy,),
        hints=(
            "Write $f - f_m$ in the basis. The basis is orthonormal, so Pythagoras gives its squared norm.",
            "`theta[m:]` holds the coefficients that $f_m$ leaves out. Let `m` run over `range(len(theta) + 1)`.",
        ),
        mistakes=(
            Mistake(
                "You add up the terms that $f_m$ keeps. The error comes from those that it leaves out.",
                lambda theta: np.r_[0, np.cumsum(theta**2)],
            ),
            Mistake(
                "This is the norm of the error. Return its square.",
                lambda theta: np.sqrt(model_selection.tail_energy(theta)),
            ),
            Mistake(
                "You stop at m = n − 1. There are n + 1 values of m, from 0 to n.",
                lambda theta: model_selection.tail_energy(theta)[:-1],
            ),
            Mistake(
                "You start at m = 1. Start at m = 0, where nothing is kept.",
                lambda theta: model_selection.tail_energy(theta)[1:],
            ),
            Mistake(
                "You divide by n. The 1/n is already inside the norm, for which each $\\varphi_j$ has length 1.",
                lambda theta: model_selection.tail_energy(theta) / len(theta),
            ),
        ),
    ),
    Function(
        "nearest_sparse",
        "The best m terms",
        points=2,
        cases=vectors_to_prune,
        reference=largest_terms,
        banned=(largest_terms,),
        hints=(
            "Each entry that you set to zero adds its square to the distance. Which ones cost least?",
            "`np.argsort(np.abs(z))` lists the positions from the smallest size to the largest. Copy `z`, and "
            "set the first `len(z) - m` of those positions to zero.",
        ),
        mistakes=(
            Mistake(
                "You rank the entries with their signs. A large negative entry is as costly to lose as a positive one.",
                lambda z, m: keep_at(z, np.argsort(-z)[:m]),
            ),
            Mistake(
                "You keep the smallest entries. `np.argsort` sorts in increasing order.",
                lambda z, m: keep_at(z, np.argsort(np.abs(z))[:m]),
            ),
            Mistake(
                "Only m = 0 fails. In Python −0 is 0, so the slice `[-m:]` is then everything, and `[:-m]` nothing.",
                lambda z, m: keep_at(z, np.argsort(np.abs(z))[-m:]),
            ),
            Mistake(
                "You keep the first m entries. Here you may choose any m of them.",
                lambda z, m: keep_at(z, np.arange(m)),
            ),
            Mistake(
                "The entries that you keep have lost their signs.", lambda z, m: np.abs(largest_terms(z, m))
            ),
        ),
    ),
    Order("one_sparse_story", "Prove that sparsity settles it", points=2, labels="abcdefgh"),
    Written("too_few_rows", "No fewer will do", points=2),
]
