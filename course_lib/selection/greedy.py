"""Forward, backward and stepwise search: move one column at a time, as long as that helps."""

from typing import Any

import numpy as np
import scipy
from numpy.typing import ArrayLike, NDArray

from course_lib._inputs import Array, level

from ._design import DEPENDENT, Design, Model, project_off, squared_norms
from .criteria import CRITERIA, Criterion, preferred, scorer
from .linear_model import least_squares
from .trace import Search, Step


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
    score = None if criterion == "fisher" else scorer(criterion, design, sigma2)
    label = "criterion" if callable(criterion) else CRITERIA.get(criterion, "p-value")

    inside = _first_model(design, () if start is None and direction != "backward" else start)
    if inside.sum() + design.intercept >= design.n:
        raise ValueError(
            f"start has dimension n = {design.n} and fits any y: search forward, or give a smaller start"
        )
    compressed = design.compressed()
    steps: list[Step] = []
    while True:
        # List the moves: each column may enter or leave.
        model = tuple(np.flatnonzero(inside).tolist())
        rss, rss_after = _rss_after_each_move(*compressed, inside)
        may_add = direction != "backward" and len(model) < limit and rss > design.perfect_rss
        moves = np.flatnonzero(np.where(inside, direction != "forward", may_add) & ~np.isnan(rss_after))
        rss_after, leaving = rss_after[moves], inside[moves]
        d = len(model) + design.intercept
        d_after = np.where(leaving, d - 1, d + 1)

        # Choose the best. Staying put comes first, so that it wins a tie.
        if score:
            values = score(np.append(rss, rss_after), np.append(d, d_after))
            choice = preferred(criterion, values)
        else:
            p_values = _p_values(design, rss, rss_after, np.maximum(d, d_after))
            drop, add = leaving & (p_values > level(alpha)), ~leaving & (p_values < alpha)
            # The RSS ranks moves of one kind as their p-values do, and does not underflow.
            choice = int(np.argmin([np.inf, *np.where(drop if drop.any() else add, rss_after, np.inf)]))
            values = np.append(np.nan, p_values)

        # Make it, or stop. Each move improves on the last, so only rounding could bring a model back.
        stop = choice == 0 or any(step.columns == model for step in steps)
        j = None if stop else int(moves[choice - 1])
        steps.append(Step(model, rss, float(values[0]), j, moves, rss_after, values[1:], design.names, label))
        if stop:
            return Search(tuple(steps), least_squares(X, y, model, intercept=intercept))
        inside[j] = not inside[j]


def forward(X: ArrayLike, y: ArrayLike, criterion: Criterion = "aic", **options: Any) -> Search:
    """Start from no column and add the most useful one at each step. See `stepwise` for the options."""
    return stepwise(X, y, criterion, "forward", **options)


def backward(X: ArrayLike, y: ArrayLike, criterion: Criterion = "aic", **options: Any) -> Search:
    """Start from all columns and drop the least useful one at each step. See `stepwise` for the options."""
    return stepwise(X, y, criterion, "backward", **options)


def _rss_after_each_move(X: Array, y: Array, inside: NDArray[np.bool_]) -> tuple[float, Array]:
    """The RSS of a model, and what it becomes as each column enters or leaves; NaN for one in its span."""
    Q, R = np.linalg.qr(X[:, inside])
    residual = y - Q @ (Q.T @ y)
    rss, after = float(residual @ residual), np.empty(len(inside))
    # A new column x brings only its own residual z = (I − P)x, and lowers the RSS by ⟨z, y⟩² / ‖z‖².
    Z = X[:, ~inside] - Q @ (Q.T @ X[:, ~inside])
    squares = squared_norms(Z.T)
    after[~inside] = rss - (residual @ Z) ** 2 / np.where(squares > DEPENDENT**2, squares, np.nan)
    # Dropping column j raises it by β̂_j² / (XᵀX)⁻¹_jj, where (XᵀX)⁻¹ = R⁻¹R⁻ᵀ.
    R_inverse = np.linalg.inv(R)
    after[inside] = rss + (R_inverse @ (Q.T @ y)) ** 2 / squared_norms(R_inverse)
    return rss, np.maximum(after, 0)


def _p_values(design: Design, rss: float, rss_after: Array, larger_d: Array) -> Array:
    """Fisher's test between the two models of each move: F = (RSS₀ − RSS₁) / (RSS₁ / ν)."""
    rss0, rss1 = np.maximum([np.maximum(rss, rss_after), np.minimum(rss, rss_after)], design.perfect_rss)
    nu = design.n - larger_d
    return scipy.special.fdtrc(1, nu, (rss0 - rss1) / (rss1 / nu))


def _first_model(design: Design, start: Model | None) -> NDArray[np.bool_]:
    """A mask of the columns of `start`, less each that lies in the span of those before it."""
    columns, inside = design.columns(start, "start"), np.zeros(design.p, dtype=bool)
    residuals = design.X.T[list(columns)]
    for j in columns:
        inside[j] = squared_norms(residuals[0]) > DEPENDENT**2
        residuals = project_off(residuals[1:], residuals[0])
        if inside.sum() + design.intercept >= design.n:
            break
    return inside
