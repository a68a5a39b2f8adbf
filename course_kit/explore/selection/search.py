"""Pictures of a table, of its best subsets, and of greedy searches among all its models."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from course_kit.explore import BLUE, GREY, ORANGE, RED, Explorer, buttons, figure, legend
from course_lib import selection

if TYPE_CHECKING:
    import pandas as pd


def scatter_panels(X: pd.DataFrame, y: pd.Series, highlight: str) -> Figure:
    """The response against each column, with the row labelled `highlight` set apart."""
    fig, axes = figure(X.shape[1], size=(9.2, 2.8), sharey=True)
    for ax, name in zip(axes, X.columns, strict=True):
        ax.plot(X[name], y, "o", color=BLUE, alpha=0.7)
        ax.plot(X[name][highlight], y[highlight], "D", color=RED, markersize=6, label=highlight)
        ax.set(xlabel=name, title=f"correlation {X[name].corr(y):.2f}")
        ax.locator_params(axis="x", nbins=3)
    axes[0].set_ylabel(y.name)
    legend(axes[0])
    return fig


def subset_plots(
    found: selection.Subsets, criteria: Sequence[str] = ("r2", "adjusted_r2", "cp", "bic"), top: int = 12
) -> Figure:
    """As R's `plot.regsubsets`: for each criterion, the `top` models from the best down, one per row."""
    masks, rows = found.masks, min(top, len(found.rss))
    fig, axes = figure(len(criteria), size=(9.2, 1.5 + 0.25 * rows), squeeze=False)
    for ax, criterion in zip(axes[0], criteria, strict=True):
        scores = found.scores(criterion)
        larger_is_better = criterion.endswith("r2")
        order = np.argsort(-scores if larger_is_better else scores, kind="stable")[:rows]
        shades = np.where(masks[order], np.linspace(1, 0.35, rows)[:, None], 0)
        ax.pcolormesh(*_edges(shades.shape), shades, cmap="Blues", vmin=0, vmax=1, edgecolor="white")
        labels = [f"{score:z.{4 if larger_is_better else 1}f}" for score in scores[order]]
        _label_grid(ax, found.names, labels)
        ax.set_title(selection.CRITERIA[criterion])
    return fig


def _edges(shape: tuple[int, ...]) -> tuple[np.ndarray, np.ndarray]:
    return np.arange(shape[1] + 1) - 0.5, np.arange(shape[0] + 1) - 0.5


def _label_grid(ax: Axes, columns: Sequence[str], rows: Sequence[str]) -> None:
    ax.set_xticks(range(len(columns)), columns, rotation=90 if max(map(len, columns)) > 3 else 0)
    ax.set_yticks(range(len(rows)), rows)
    ax.set(xlim=(-0.5, len(columns) - 0.5), ylim=(len(rows) - 0.5, -0.5))
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)


def search_paths(X: pd.DataFrame, y: pd.Series, start: Sequence[str]) -> Explorer:
    """Three greedy searches drawn over all the models of a table of about ten columns."""
    every = selection.all_subsets(X, y)
    masks, p = every.masks, len(every.names)
    sizes = masks.sum(axis=1) + np.random.default_rng(0).uniform(-0.22, 0.22, len(masks))
    row_of = {model: row for row, model in enumerate(every.columns)}
    criteria, starts = {"AIC": "aic", "BIC": "bic"}, {"forward": None, "backward": None, "both": start}
    searches = {
        (criterion, direction): selection.stepwise(X, y, criterion, direction, start=first)
        for criterion in criteria.values()
        for direction, first in starts.items()
    }
    longest = max(len(search.steps) for search in searches.values())

    @cache
    def excess(criterion: str) -> np.ndarray:
        return every.scores(criterion) - every.scores(criterion).min()

    fig, (left, right) = figure(2, size=(9.2, 3.9), width_ratios=[1.3, 1])
    (cloud,) = left.plot([], [], ".", color=GREY, markersize=3, label="a model")
    (trail,) = left.plot([], [], "o-", color=BLUE, label="the search")
    (end,) = left.plot(
        [], [], "o", color=ORANGE, markersize=11, fillstyle="none", mew=2, label="where it stops"
    )
    (best,) = left.plot([], [], "*", color=RED, markersize=9, label="the best model")
    left.set_yscale("symlog", linthresh=2, linscale=0.6)
    left.set_yticks([0, 1, 2, 10, 100], ["0", "1", "2", "10", "100"])
    left.set(xlim=(-0.6, p + 0.6), ylim=(-0.4, 1.4 * max(excess(name).max() for name in criteria.values())))
    left.set(
        xlabel="number of variables", ylabel="criterion, above its minimum", title=f"All {len(masks)} models"
    )
    (held,) = right.plot([], [], "s", color=BLUE, markersize=10)
    (wanted,) = right.plot([], [], "*", color=RED, markersize=10)
    _label_grid(right, every.names, ["start", *(f"move {k}" for k in range(1, longest)), "best"])
    right.grid(color=GREY, alpha=0.2)
    right.set_title("The variables along the way")
    legend(left)

    def update(direction: str, criterion: str) -> str:
        search, gaps = searches[criterion, direction], excess(criterion)
        path, winner = [row_of[step.columns] for step in search.steps], gaps.argmin()
        cloud.set_data(sizes, gaps)
        trail.set_data(sizes[path], gaps[path])
        end.set_data(sizes[path[-1:]], gaps[path[-1:]])
        best.set_data([sizes[winner]], [0])
        held.set_data(*np.nonzero(masks[path])[::-1])
        wanted.set_data(np.flatnonzero(masks[winner]), np.full(masks[winner].sum(), longest))
        verdict = "at the best model" if path[-1] == winner else f"{gaps[path[-1]]:.2f} above the best model"
        return f"{', '.join(search.moves)}.   It stops {verdict}."

    directions = {"forward": "forward", "backward": "backward", "stepwise, from a poor guess": "both"}
    return Explorer(
        fig, update, direction=buttons("search", directions), criterion=buttons("criterion", criteria)
    )
