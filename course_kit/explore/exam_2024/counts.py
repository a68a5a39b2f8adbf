"""The Poisson Lasso: how it is computed, and what it selects."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from course_kit.explore import (
    BLUE,
    GREY,
    INK,
    ORANGE,
    RED,
    Answer,
    Explorer,
    Yours,
    buttons,
    figure,
    legend,
    slider,
)
from course_lib import datasets, penalized
from course_lib._inputs import Array

COUNT, GAMMA, STEPS = 5.0, 1.0, 12
REAL = {"Eth": ["N"], "Sex": ["M"], "Age": ["F1", "F2", "F3"], "Lrn": ["SL"]}
NAMES = [f"{factor}={level}" for factor, levels in REAL.items() for level in levels]
JUNK = 200
GAMMAS = np.array([20, 30, 45, 60, 80, 100, 130, 160, 200, 250, 320, 400, 500, 600, 700])
# The known truth of the simulated counts: an intercept, and two real effects.
INTERCEPT, EFFECTS = 2.7, np.array([-0.3, 0, -0.25, 0, 0, 0])


def newton(step: Callable[..., Any] | None = None) -> Explorer:
    """One count and one coefficient. `step(X, y, b, gamma)` minimises the model built at b."""
    yours = Yours(step, Answer("exam_2024", "newton_step"))
    X, y, best = np.ones((1, 1)), np.array([COUNT]), np.log(COUNT - GAMMA)
    u = np.linspace(-2, 10.5, 501)

    def criterion(b: Array) -> Array:
        return np.exp(b) - COUNT * b + GAMMA * np.abs(b)

    @cache
    def iterates(start: float) -> Array:
        points = [np.array([start])]
        for _ in range(STEPS):
            points.append(np.reshape(yours(X, y, points[-1], GAMMA), 1))
        return np.concatenate(points)

    fig, (left, right) = figure(2, size=(8.6, 3.4))
    left.plot(u, criterion(u), color=INK, label="criterion, up to a constant")
    (model,) = left.plot([], [], "--", color=ORANGE, label="local model")
    (here,) = left.plot([], [], "o", color=BLUE, markersize=7, label="current point")
    (target,) = left.plot([], [], "v", color=RED, markersize=7, label="next point")
    left.set(xlim=(-2, 10.5), ylim=(-40, 4e4), xlabel="coefficient", ylabel="value (compressed scale)")
    left.set_yscale("asinh", linear_width=4)
    left.set_yticks([-10, 0, 10, 100, 1000, 10000], ["−10", "0", "10", "100", "1000", "10000"])
    left.minorticks_off()
    right.axhline(best, color=GREY, linewidth=1, label="minimiser")
    (trail,) = right.plot([], [], ".-", color=BLUE, linewidth=1)
    (cursor,) = right.plot([], [], "o", color=BLUE, markersize=7)
    right.set(xlim=(-0.5, STEPS + 0.5), ylim=(-2, 10.5), xlabel="steps taken", ylabel="coefficient")
    legend(left, right)

    def update(start: float, steps: int) -> str:
        points = iterates(start)
        b, following = points[steps : steps + 2]

        def approximation(v: Array) -> Array:
            return np.exp(b) * (1 + (v - b) + (v - b) ** 2 / 2) - COUNT * v + GAMMA * np.abs(v)

        model.set_data(u, approximation(u))
        here.set_data([b], [criterion(b)])
        target.set_data([following], [approximation(following)])
        trail.set_data(np.arange(len(points)), points)
        cursor.set_data([steps], [b])
        return (
            f"At {b:.4f}, which is {abs(b - best):.1e} from the minimiser. The next point is {following:.4f}."
        )

    return Explorer(
        fig,
        update,
        yours,
        start=slider("start", [-1.0, -0.5, 0.0, 0.5, 1.0, 2.0, 3.0, 5.0], start=0.5),
        steps=slider("steps taken", np.arange(STEPS), start=0),
    )


def school_data() -> tuple[Array, Array]:
    """A column of ones, then the standardised columns of `NAMES` and of junk; and the days of absence."""
    table = datasets.load("quine")
    real = [table[factor] == level for factor, levels in REAL.items() for level in levels]
    junk = np.random.default_rng(0).normal(size=(len(table), JUNK))
    days = table["Days"].to_numpy(dtype=float)
    columns = penalized.standardize(np.column_stack([*real, junk]), days).X
    return np.column_stack([np.ones(len(days)), columns]), days


@cache
def school_path(simulated: bool) -> tuple[Array, Array]:
    """For each of `GAMMAS`, the penalised coefficients and their scores."""
    X, y = school_data()
    if simulated:
        means = np.exp(INTERCEPT + X[:, 1 : 1 + len(NAMES)] @ EFFECTS)
        y = np.random.default_rng(1).poisson(means).astype(float)
    coefs = penalized.poisson_path(X, y, GAMMAS, weights=np.sign(np.arange(X.shape[1]))).coefs
    return coefs[:, 1:], (y - np.exp(coefs @ X.T)) @ X[:, 1:]


def absences() -> Explorer:
    """Six real columns among 200 of junk, with Poisson counts or the true ones."""
    real = np.arange(len(NAMES) + JUNK) < len(NAMES)
    places = np.r_[np.linspace(-70, -15, len(NAMES)), np.arange(JUNK)]
    fig, (left, right) = figure(2, size=(9, 3.4))
    panels = []
    for ax in left, right:
        (dropped,) = ax.plot([], [], ".", color=GREY, markersize=3, label="left out")
        (false,) = ax.plot([], [], "o", color=RED, label="junk, selected")
        (found,) = ax.plot([], [], "D", color=BLUE, label="real, selected")
        ax.set(xlim=(-80, JUNK + 5), xlabel="column")
        ax.set_xticks([-42, JUNK / 2], ["6 real", f"{JUNK} of junk"])
        panels.append((dropped, false, found))
    (band,) = right.plot([], [], color=ORANGE, linewidth=1, label="±γ")
    left.set(ylim=(-0.35, 0.32), ylabel="coefficient")
    right.set(ylim=(-750, 750), ylabel="score")
    legend(right)

    def update(simulated: bool, gamma: int) -> str:
        coef, scores = (rows[gamma == GAMMAS][0] for rows in school_path(simulated))
        kept = coef != 0
        for lines, heights in zip(panels, (coef, scores), strict=True):
            for line, shown in zip(lines, (~kept, kept & ~real, kept & real), strict=True):
                line.set_data(places[shown], heights[shown])
        band.set_data([-80, JUNK + 5, np.nan, -80, JUNK + 5], gamma * np.array([1, 1, np.nan, -1, -1]))
        chosen = ", ".join(np.array(NAMES)[kept[real]]) or "none"
        return f"Junk columns selected: {np.sum(kept & ~real)}.   Real ones: {chosen}."

    return Explorer(
        fig,
        update,
        simulated=buttons("counts", {"simulated": True, "real": False}),
        gamma=slider("γ", GAMMAS, start=45),
    )
