"""Forward, backward and stepwise search: move one column at a time, as long as that helps."""

from collections.abc import Callable
from typing import Any

import numpy as np
import scipy
from numpy.typing import ArrayLike

from course_lib._inputs import Array

from ._design import Design, Model
from ._moving_fit import MovingFit
from .criteria import CRITERIA, Criterion, Scorer, level
from .linear_model import fit_columns
from .trace import Search, Step

# From (current RSS, d, candidates' RSS, +1 or -1 for each): the current value, the candidates' values,
# and the candidate to take, if any.
_Rule = Callable[[float, int, Array, Array], tuple[float, Array, int | None]]


def stepwise(
    X: ArrayLike,
    y: ArrayLike,
    criterion: Criterion = "aic",
    direction: str = "both",
    *,
    start: Model | None = None,
    alpha: float = 0.05,
    sigma2: float | None = None,
    max_size: int | None = None,
    intercept: bool = True,
) -> Search:
    """Search for a model by single moves. The result is a local optimum, not always the best model.

    Parameters
    ----------
    criterion
        "r2", "adjusted_r2", "cp", "aic", "bic", or a function of the arrays (rss, d) to minimise: take
        the move that improves it most. Or "fisher": drop the column of largest p-value if that exceeds
        `alpha`, and otherwise add the column of smallest p-value if that is below `alpha`.
    direction
        "forward" only adds columns, "backward" only drops them, "both" may do either.
    start
        The first model, by names or positions: all columns for "backward" and none otherwise. A column
        in the span of those before it is left out.
    sigma2
        The variance in Cp. It defaults to the estimate from all the columns of X.
    max_size
        No column is added to a model of this size. The dimension also stays below n.

    Examples
    --------
    >>> from course_lib.datasets import cars
    >>> stepwise(*cars(), "aic").moves
    ['+ power_kw', '+ weight_kg', '+ price']
    """
    if direction not in ("forward", "backward", "both"):
        raise ValueError(f'direction must be "forward", "backward" or "both", got {direction!r}')
    if not callable(criterion) and criterion not in (names := [*CRITERIA, "fisher"]):
        raise ValueError(f"criterion must be a function or one of {', '.join(names)}; got {criterion!r}")
    design = Design.of(X, y, intercept)
    limit = min(design.checked_size(max_size), design.n - 1 - design.intercept)
    if criterion == "fisher":
        label, rule = "p-value", _by_tests(design, level(alpha))
    else:
        scorer = Scorer.of(criterion, design, sigma2)
        label, rule = scorer.label, _by_criterion(scorer)

    fit = _first_fit(design, () if start is None and direction != "backward" else start)
    steps: list[Step] = []
    seen = set()  # Each move improves on the last, so only rounding could bring a model back.
    while True:
        columns, after = tuple(fit.inside.nonzero()[0].tolist()), fit.rss_after_each_move()
        may_add = direction != "backward" and len(columns) < limit and fit.rss > design.perfect_rss
        movable = (np.where(fit.inside, direction != "forward", may_add) & ~np.isnan(after)).nonzero()[0]
        signs = np.where(fit.inside[movable], -1, 1)
        value, values, choice = rule(fit.rss, len(columns) + design.intercept, after[movable], signs)
        moved = None if choice is None or columns in seen else int(movable[choice])
        steps.append(
            Step(columns, fit.rss, value, moved, movable, after[movable], values, design.names, label)
        )
        if moved is None:
            return Search(tuple(steps), fit_columns(design, columns))
        seen.add(columns)
        fit.move(moved)


def forward(X: ArrayLike, y: ArrayLike, criterion: Criterion = "aic", **options: Any) -> Search:
    """Start from no column and add the most useful one at each step. See `stepwise` for the options."""
    return stepwise(X, y, criterion, "forward", **options)


def backward(X: ArrayLike, y: ArrayLike, criterion: Criterion = "aic", **options: Any) -> Search:
    """Start from all columns and drop the least useful one at each step. See `stepwise` for the options."""
    return stepwise(X, y, criterion, "backward", **options)


def _first_fit(design: Design, start: Model | None) -> MovingFit:
    fit, d = MovingFit(*design.compressed()), int(design.intercept)
    for j in design.columns(start, "start"):
        if d < design.n and not fit.is_redundant(j):
            fit.move(j)
            d += 1
    if d >= design.n:
        raise ValueError(
            f"start has dimension n = {design.n} and fits any y: search forward, or give a smaller start"
        )
    return fit


def _by_criterion(scorer: Scorer) -> _Rule:
    def rule(rss: float, d: int, after: Array, signs: Array) -> tuple[float, Array, int | None]:
        # Staying put comes first, so that it wins a tie.
        values = scorer(np.concatenate([[rss], after]), np.concatenate([[d], d + signs]))
        best = int(np.argmin(scorer.sign * values))
        return float(values[0]), values[1:], best - 1 if best else None

    return rule


def _by_tests(design: Design, alpha: float) -> _Rule:
    def rule(rss: float, d: int, after: Array, signs: Array) -> tuple[float, Array, int | None]:
        freedom = design.n - np.maximum(d, d + signs)
        low, high = np.maximum([np.minimum(rss, after), np.maximum(rss, after)], design.perfect_rss)
        p_values = scipy.special.fdtrc(1, freedom, (high - low) / low * freedom)
        for candidates in ((signs < 0) & (p_values > alpha), (signs > 0) & (p_values < alpha)):
            if candidates.any():  # The RSS ranks them as p-values do, and does not underflow.
                return np.nan, p_values, int(np.where(candidates, after, np.inf).argmin())
        return np.nan, p_values, None

    return rule
