"""Forward, backward and stepwise search: move one column at a time, as long as that helps."""

from typing import Any

import numpy as np
import scipy
from numpy.typing import ArrayLike, NDArray

from course_lib._inputs import Array, level, one_of

from ._design import DEPENDENT, Columns, Design, Model, squared_norms
from .criteria import CRITERIA, Criterion, preferred, scores
from .linear_model import least_squares
from .trace import STAY, Search, Step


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
    one_of(direction, "direction", ["forward", "backward", "both"])
    if not callable(criterion):
        one_of(criterion, "criterion, unless it is a function,", [*CRITERIA, "fisher"])
    label = "criterion" if callable(criterion) else CRITERIA.get(criterion, "p-value")
    design = Design(X, y, intercept)
    limit = min(design.checked_size(max_size), design.n - 1 - design.intercept)
    move_names = np.array([[f"{sign} {name}" for name in design.names] for sign in "-+"], dtype=object)
    if start is None and direction != "backward":
        start = ()
    fit = _MovingFit(design, design.columns(start, "start"))
    steps: list[Step] = []
    while True:
        # List the moves: a column may leave, and one that is not in the span of the model may enter.
        model = tuple(np.flatnonzero(fit.inside).tolist())
        rss, d = fit.rss, len(model) + design.intercept
        may_drop = direction != "forward"
        may_add = direction != "backward" and len(model) < limit and rss > design.perfect_rss
        moves, rss_after = fit.moves(may_drop, may_add)
        leaving = fit.inside[moves]
        d_after = np.where(leaving, d - 1, d + 1)

        # Choose the best. Choice 0 is to stay put, and wins a tie.
        if criterion == "fisher":
            p_values = _p_values(design, rss, rss_after, np.maximum(d, d_after))
            drop, add = leaving & (p_values > level(alpha)), ~leaving & (p_values < alpha)
            due = np.flatnonzero(drop if drop.any() else add)
            # The RSS ranks moves of one kind as their p-values do, and does not underflow.
            choice = 1 + due[rss_after[due].argmin()] if due.size else 0
            values = np.append(np.nan, p_values)
        else:
            values = scores(criterion, design, np.append(rss, rss_after), np.append(d, d_after), sigma2)
            choice = preferred(criterion, values)

        # Make it, or stop. Each move improves on the last, so only rounding could bring a model back.
        stop = choice == 0 or any(step.columns == model for step in steps)
        names, variables = np.where(leaving, *move_names[:, moves]), tuple(design.names[j] for j in model)
        move = STAY if stop else names[choice - 1]
        steps.append(Step(model, variables, rss, float(values[0]), move, names, rss_after, values[1:], label))
        if stop:
            return Search(tuple(steps), least_squares(X, y, model, intercept=intercept))
        fit.move(moves[choice - 1])


def forward(X: ArrayLike, y: ArrayLike, criterion: Criterion = "aic", **options: Any) -> Search:
    """Start from no column and add the most useful one at each step. See `stepwise` for the options."""
    return stepwise(X, y, criterion, "forward", **options)


def backward(X: ArrayLike, y: ArrayLike, criterion: Criterion = "aic", **options: Any) -> Search:
    """Start from all columns and drop the least useful one at each step. See `stepwise` for the options."""
    return stepwise(X, y, criterion, "backward", **options)


class _MovingFit:
    """A model, with a vector v_j for each column x_j such that moving it changes the RSS by ⟨v_j, y⟩² / ‖v_j‖².

    Outside the model, v_j is the residual (I − P)x_j: all that the column would bring. Inside, it is column j
    of X(XᵀX)⁻¹, and the change is β̂_j² / (XᵀX)⁻¹_jj. y counts as a last column, which never enters.
    """

    def __init__(self, design: Design, start: Columns) -> None:
        self.table = np.column_stack(design.compressed())
        self.V, self.inside = self.table.copy(), np.zeros(design.p + 1, dtype=bool)
        for j in start:
            if squared_norms(self.V[:, j]) > DEPENDENT**2:
                self.move(j)
        if self.inside.sum() + design.intercept >= design.n:
            raise ValueError(f"start has dimension n = {design.n} and fits any y: start from fewer columns")

    @property
    def rss(self) -> float:
        return float(squared_norms(self.V[:, -1]))

    def moves(self, may_drop: bool, may_add: bool) -> tuple[NDArray[np.intp], Array]:
        """The columns that can move, and the RSS after each has."""
        squares = np.einsum("ij,ij->j", self.V, self.V)
        j = np.flatnonzero(np.where(self.inside, may_drop, may_add & (squares > DEPENDENT**2))[:-1])
        # An addition is measured on the residual of y, which gives the same product with less rounding.
        rise, fall = (self.table[:, -1] @ self.V)[j] ** 2, (self.V[:, -1] @ self.V)[j] ** 2
        return j, np.maximum(self.rss + np.where(self.inside[j], rise, -fall) / squares[j], 0)

    def move(self, j: int) -> None:
        """P gains or loses the direction of v_j, so every vector moves along it, and nothing is refitted."""
        v, u = self.V[:, j], self.V[:, j] / squared_norms(self.V[:, j])
        # Those on the side that j leaves are projected off v_j. The others move just enough for
        # every v_k to be orthogonal to the columns of the new model, x_k apart.
        others = v @ self.table if self.inside[j] else -self.table[:, j] @ self.V
        self.V += np.outer(u, np.where(self.inside == self.inside[j], -v @ self.V, others))
        self.V[:, j], self.inside[j] = u, not self.inside[j]


def _p_values(design: Design, rss: float, rss_after: Array, larger_d: Array) -> Array:
    """Fisher's test between the two models of each move: F = (RSS₀ − RSS₁) / (RSS₁ / ν)."""
    rss0, rss1 = np.maximum([np.maximum(rss, rss_after), np.minimum(rss, rss_after)], design.perfect_rss)
    nu = design.n - larger_d
    return scipy.special.fdtrc(1, nu, (rss0 - rss1) / (rss1 / nu))
