"""When the Lasso has several minimisers."""

import numpy as np

from course_kit.explore import BLUE, GREEN, GREY, INK, ORANGE, RED, Answer, Explorer, figure, legend, slider
from course_kit.explore.yours import Unwritten
from course_lib import penalized
from course_lib._inputs import Array

Y = np.array([3.0, 2])
EDGE = 1 - 1e-6
_CERTIFIED_UNIQUE = Answer("exam_2023", "certified_unique")


def entry_penalties(X: Array, residual: Array) -> Array:
    """For each column, the λ below which the Lasso would fit the residual with it."""
    return np.array([penalized.lambda_max(column[:, None], residual) for column in X.T])


def edge_report(X: Array, y: Array, lam: float) -> str:
    """The size of J, the rank of its columns, and what follows."""
    sizes = entry_penalties(X, y - X @ penalized.lasso(X, y, lam).coef) / lam
    J = sizes > EDGE
    rank = np.linalg.matrix_rank(X[:, J]) if J.any() else 0
    try:
        verdict = "unique" if np.array_equal(_CERTIFIED_UNIQUE(X, y, lam), True) else "inconclusive"
    except Unwritten:
        verdict = "needs your certified_unique"
    return (
        f"|J| = {J.sum():2}, rank {rank:2}: {verdict:>12}.   "
        f"Largest |w_j| outside J: {sizes[~J].max(initial=0):.4f}"
    )


def extreme_minimisers(s: float, lam: float) -> tuple[Array, Array]:
    """The design, and the two ends of its segment of minimisers, which are equal if there is only one."""
    X = np.array([[1, 0, s], [0, 1, s]])
    b = penalized.lasso(X, Y, lam).coef
    # No coefficient is negative. A step along the kernel keeps the penalty only when s is one half.
    steps = [-b[2], b[:2].min() / s] if s == 0.5 else [0, 0]
    return X, b + np.outer(steps, [-s, -s, 1])


def third_column() -> Explorer:
    """The two axes of the plane, and a third column (s, s)."""
    fig, (left, right) = figure(2, size=(8.2, 3.6))
    colours, span = (BLUE, ORANGE, GREEN), np.array([-1.0, 12])
    (region,) = left.fill([0], [0], color=GREY, alpha=0.25, linewidth=0, label=r"all $|w_j| \leq 1$")
    walls = [left.plot([], [], color=c, label=f"$w_{j} = 1$")[0] for j, c in enumerate(colours, 1)]
    (link,) = left.plot([], [], ":", color=INK, linewidth=1)
    left.plot(*Y, "s", color=INK, label="Y")
    (residual,) = left.plot([], [], "o", color=RED, markersize=6, label="the residual")
    left.set(
        xlim=(0, 4), ylim=(0, 3.2), xlabel="first coordinate", ylabel="second coordinate", aspect="equal"
    )
    ranges = [right.plot([], [], "o-", color=c, linewidth=5, markersize=8)[0] for c in colours]
    right.set(xlim=(0.5, 3.5), ylim=(-0.2, 4), ylabel="values over all minimisers")
    right.set_xticks([1, 2, 3], [rf"$\hat\beta_{j}$" for j in (1, 2, 3)])
    legend(left)

    def update(s: float, lam: float) -> str:
        X, ends = extreme_minimisers(s, lam)
        side, diagonal, r = lam / 2, lam / (2 * s), Y - X @ ends[0]
        cut = min(side, diagonal - side)
        region.set_xy([(0, 0), (side, 0), (side, cut), (cut, side), (0, side)])
        walls[0].set_data([side, side], span)
        walls[1].set_data(span, [side, side])
        walls[2].set_data(span, diagonal - span)
        link.set_data(*np.column_stack([Y, r]))
        residual.set_data(*r[:, None])
        for j, line in enumerate(ranges):
            line.set_data([j + 1, j + 1], ends[:, j])
        J = ", ".join(map(str, 1 + np.flatnonzero(entry_penalties(X, r) > EDGE * lam)))
        return f"J = {{{J}}}.   " + (
            "One minimiser." if np.allclose(*ends) else "A whole segment of minimisers."
        )

    return Explorer(
        fig,
        update,
        s=slider("s", [0.4, 0.42, 0.44, 0.46, 0.48, 0.49, 0.5, 0.51, 0.52, 0.55, 0.6, 0.7, 0.8], start=0.4),
        lam=slider("λ", np.arange(0.75, 5.5, 0.5), start=1.75),
    )
