"""Follow a path while solving on few columns: most coefficients are zero, and can be guessed to stay so.

Several penalties are solved on a working set. The optimality conditions of all the other columns are then
tested, so a wrong guess costs time but never accuracy.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from course_lib._inputs import Array
from course_lib.penalized._blocks import Blocks
from course_lib.penalized._left_out import LeftOut
from course_lib.penalized.results import Indices, Names, Path, certify

_BATCH = 25
_SPARE_COLUMNS = 250
# A warm start is only good near its own penalty, so a longer fall is taken in stages.
_STAGE = 0.25
_LOWEST_STAGE = 1e-10


class Solutions(NamedTuple):
    """One row per penalty. A dual point θ is scaled so that a coefficient is zero if |X_jᵀθ| < lam·w_j."""

    coefs: Array
    duals: Array
    objectives: Array
    gaps: Array


# Takes the working columns (as rows), their blocks, the penalties, and an earlier solution with its penalty.
Solver = Callable[[Array, Blocks, Array, Array, float], Solutions]


class Start(NamedTuple):
    """The fit of the unpenalised columns alone, with Xᵀθ at its dual point θ."""

    coef: Array
    correlations: Array


def follow(
    X: Array, blocks: Blocks, lams: Array, start: Start, solve: Solver, names: Names, boldness: float = 1
) -> Path:
    """The certified minimiser at each of `lams`, solved from the largest to the smallest.

    `boldness` lengthens the batches, which suits a solver that spends little on each penalty.
    """
    lam_max = blocks.lambda_max(start.correlations)
    stops, rows = _itinerary(lams, lam_max)
    path = Path(lams, np.zeros((len(lams), X.shape[1])), np.empty(len(lams)), np.empty(len(lams)), names)
    coef, lam = start.coef, lam_max
    chosen = _working_set(blocks, blocks.in_use(coef), start.correlations)
    left_out = LeftOut(X, blocks)
    while True:
        working = blocks.columns(chosen)
        everything = len(working) == len(coef)
        batch = stops if everything else stops[: _batch_size(stops, len(working), boldness)]
        found = solve(X.T[working], blocks.only(chosen), batch, coef[working], lam)
        solved = len(batch)
        if not everything:
            solved, (middle, trend) = left_out.check(chosen, batch, found.duals)
        wanted = (rows[:solved] >= 0).nonzero()[0]
        used = found.coefs.any(axis=0)
        path.coefs[rows[wanted, None], working[used]] = found.coefs[:, used][wanted]
        path.objectives[rows[wanted]], path.gaps[rows[wanted]] = found.objectives[wanted], found.gaps[wanted]
        stops, rows = stops[solved:], rows[solved:]
        if not len(stops):
            break
        if solved:
            coef, lam = np.zeros(len(coef)), min(lam, batch[solved - 1])
            coef[working] = found.coefs[solved - 1]
        # Without progress the working set grows, so the loop ends.
        kept = blocks.in_use(coef) if solved else chosen
        if solved == len(batch) and batch[-1] > 0:
            # Relative to lam, expect each correlation to go on as it went.
            trend = 2 * trend - middle * (batch[-1] / batch[solved // 2])
        chosen = _working_set(blocks, kept, trend)
    certify(path.gaps)
    return path


def extrapolate(lams: Array, coefs: Array, k: int, start: Array, blocks: Blocks) -> Array:
    """A guess at row k of `coefs` from the two before it. Blocks that would pass through zero stay put."""
    if k < 2 or not lams[k - 2] > lams[k - 1] > 0.8 * lams[k - 2] or lams[k] < 0.8 * lams[k - 1]:
        return coefs[k - 1] if k else start
    last = coefs[k - 1]
    change = (last - coefs[k - 2]) * (np.log(lams[k] / lams[k - 1]) / np.log(lams[k - 1] / lams[k - 2]))
    change[blocks.columns(blocks.norms(change) >= blocks.norms(last))] = 0
    return last + change


def _working_set(blocks: Blocks, kept: np.ndarray, correlations: Array) -> np.ndarray:
    """The blocks that are kept, and those nearest to entering."""
    size = 2 * np.count_nonzero(kept) + max(1, _SPARE_COLUMNS * len(kept) // len(correlations))
    if 2 * size >= len(kept):
        return np.ones(len(kept), dtype=bool)
    scores = np.where(kept, np.inf, blocks.norms(correlations) * blocks.inverse)
    chosen = np.zeros(len(kept), dtype=bool)
    chosen[np.argpartition(scores, -size)[-size:]] = True
    return chosen


def _batch_size(stops: Array, columns: int, boldness: float) -> int:
    """How many penalties to try on one working set. A miss costs more on a large one, so it risks less."""
    reach = 0.25 if columns < 1.5 * _SPARE_COLUMNS else 0.5
    return int(np.count_nonzero(stops[: round(_BATCH * boldness)] >= stops[0] * reach**boldness))


def _itinerary(lams: Array, lam_max: float) -> tuple[Array, Indices]:
    """The penalties to solve in turn, and the index of each in `lams`, or −1 for a stage in between."""
    stops, rows, previous = [], [], lam_max
    order = np.argsort(-lams, kind="stable")
    for row, lam in zip(order.tolist(), lams[order].tolist(), strict=True):
        while previous * _STAGE > lam and previous > _LOWEST_STAGE * lam_max:
            previous *= _STAGE
            stops.append(previous)
            rows.append(-1)
        stops.append(lam)
        rows.append(row)
        previous = min(previous, lam)
    return np.array(stops), np.array(rows)
