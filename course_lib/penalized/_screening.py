"""Follow a path while solving on few columns: most coefficients are zero, and can be guessed to stay so.

A batch of penalties is solved on a working set. The KKT conditions of all the other columns are then tested,
so a wrong guess costs time but never accuracy.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from course_lib._inputs import Array
from course_lib.penalized._algebra import interpolate, lengths
from course_lib.penalized._arguments import grid
from course_lib.penalized.results import Indices, Names, Path

_BATCH = 25
_SPARE_COLUMNS = 250


class Point(NamedTuple):
    """A solution. Its `scores` are the residuals, scaled so that the correlations are Xᵀ·scores."""

    lam: float
    b: Array
    scores: Array


class Solutions(NamedTuple):
    """One row per penalty."""

    coefs: Array
    scores: Array
    objectives: Array
    gaps: Array


# It takes the working columns, their weights, decreasing penalties, and the solution from which to start.
Solver = Callable[[Array, Array, Array, Point], Solutions]


def follow(
    X: Array, weights: Array, lams: ArrayLike | None, b: Array, scores: Array, solve: Solver, names: Names
) -> Path:
    """The minimiser at each of `lams`, from the solution `b` at lambda_max and its `scores`."""
    inverse, sizes = 1 / np.where(weights > 0, weights, np.inf), lengths(X)
    urgency = np.abs(scores @ X) * inverse
    lam, lams = urgency.max(), grid(lams, urgency.max())
    path = Path(lams, np.zeros((len(lams), len(b))), np.empty(len(lams)), np.empty(len(lams)), names)
    waiting, kept = np.argsort(-lams), weights == 0
    while len(waiting):
        working, batch, size = np.arange(len(b)), waiting, 2 * np.count_nonzero(kept) + _SPARE_COLUMNS
        if 2 * size < len(b):
            working = np.sort(np.argpartition(np.where(kept, np.inf, urgency), -size)[-size:])
            batch = waiting[:_BATCH][lams[waiting[:_BATCH]] >= lams[waiting[0]] / 4]
        found = solve(X.T[working].T, weights[working], lams[batch], Point(lam, b[working], scores))
        solved = len(batch)
        if len(working) < len(b):
            solved, pressures = _test_the_others(X, weights, sizes, working, found.scores, lams[batch])
            urgency = pressures * inverse
        rows, waiting, used = batch[:solved], waiting[solved:], found.coefs.any(axis=0)
        path.coefs[rows[:, None], working[used]] = found.coefs[:solved, used]
        path.objectives[rows], path.gaps[rows] = found.objectives[:solved], found.gaps[:solved]
        if solved:
            lam, b, scores = min(lam, lams[rows[-1]]), path.coefs[rows[-1]], found.scores[solved - 1]
            kept = (b != 0) | (weights == 0)
        else:
            kept[working] = True  # The working set grows, so the loop ends.
    return path


def _test_the_others(
    X: Array, weights: Array, sizes: Array, working: Indices, scores: Array, lams: Array
) -> tuple[int, Array]:
    """How many of the first solutions hold for all columns, and how large each |X_jᵀu| is likely to get next.

    Column j may stay out while |X_jᵀu| ≤ weights_j, where u = scores / lam. Now u stays near the broken line
    through three of its values, so Cauchy-Schwarz clears most columns without multiplying them by every u.
    """
    u, corners = scores / (lams[:, None] + 1e-100), np.array([0, len(lams) // 2, len(lams) - 1])
    bend = lengths(
        (u - interpolate(-corners.astype(float), u[corners], -np.arange(len(lams), dtype=float))).T
    ).max()
    first, middle, last = (np.abs(u[k] @ X) for k in corners)
    peaks = np.maximum(np.maximum(first, middle), last)
    suspect = peaks + bend * sizes > weights
    suspect[working] = False
    missed = (np.abs(u @ X[:, suspect]) > weights[suspect] * (1 + 1e-11)).any(axis=1)
    return (int(missed.argmax()), peaks) if missed.any() else (len(lams), 2 * last - middle)
