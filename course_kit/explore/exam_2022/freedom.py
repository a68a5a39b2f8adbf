"""Where the degrees of freedom go: each observation's share, for a linear fit and for a search."""

from functools import cache

import numpy as np
from numpy.polynomial.legendre import legvander

from course_kit.explore import BLUE, GREY, INK, ORANGE, RED, Explorer, figure, legend, slider
from course_lib import selection
from course_lib._inputs import Array

N = 40
_DRAWS = 8000


def polynomial_hat(t: Array, p: int) -> Array:
    return selection.projector(legvander(t, p - 1))


def shares() -> Explorer:
    """Polynomial least squares on ten fixed times and one that moves."""
    fig, (left, right) = figure(2, size=(8.6, 3.2))
    (curve,) = left.plot([], [], color=BLUE, label="least-squares fit")
    left.plot(np.linspace(0, 1, 10), np.zeros(10), "o", color=INK, label="ten observations at 0")
    (lone,) = left.plot([], [], "o", color=RED, markersize=7, label="one at 1")
    left.set(
        xlim=(-0.1, 3.1),
        ylim=(-0.4, 1.2),
        xlabel="time",
        ylabel="response",
        title="How hard does one point pull?",
    )
    bars = right.bar(np.arange(1, 12), np.zeros(11), color=[GREY] * 10 + [RED])
    right.set(
        ylim=(0, 1.05), xticks=np.arange(1, 12), xlabel="observation", ylabel="share", title="The shares"
    )
    legend(left)

    def update(time: float, p: int) -> str:
        t = np.append(np.linspace(0, 1, 10), time)
        hat, grid = polynomial_hat(t, p), np.linspace(0, t.max(), 100)
        curve.set_data(grid, np.polyval(np.polyfit(t, hat[-1], p - 1), grid))
        lone.set_data([time], [1])
        for bar, share in zip(bars, np.diag(hat), strict=True):
            bar.set_height(share)
        return f"Share of the red point {hat[-1, -1]:.3f}.   Sum of the eleven shares {np.trace(hat):.3f}."

    return Explorer(
        fig,
        update,
        time=slider("time of the red point", np.arange(2, 13) / 4, start=0.5),
        p=slider("coefficients p", np.arange(1, 5), start=2),
    )


def best_jump(y: Array) -> Array:
    """For each row, the least-squares fit by two constant pieces, the cut being chosen too."""
    n, level = y.shape[1], y.mean(axis=1, keepdims=True)
    sizes, sums = np.arange(1, n), np.cumsum(y - level, axis=1)[:, :-1]
    cut = 1 + np.argmax(sums**2 / (sizes * (n - sizes)), axis=1, keepdims=True)
    excess = np.take_along_axis(sums, cut - 1, axis=1)
    return level + np.where(np.arange(n) < cut, excess / cut, -excess / (n - cut))


@cache
def _noise() -> Array:
    return np.random.default_rng(0).normal(size=(_DRAWS, N))


@cache
def jump_study(height: float) -> tuple[Array, Array, Array, float, float]:
    """The truth, a few fits, each point's share, the risk, and the mean of a Cp that takes df to be 2."""
    truth: Array = np.repeat([0.0, height], N // 2)
    errors = best_jump(truth + _noise()) - truth
    naive = np.sum((_noise() - errors) ** 2) / _DRAWS - N + 2 * 2
    return truth, truth + errors[:8], np.mean(errors * _noise(), axis=0), np.sum(errors**2) / _DRAWS, naive


def moving_jump() -> Explorer:
    """Two levels with a cut found in the data, at σ = 1."""
    i = np.arange(1, N + 1)
    fig, (left, right) = figure(2, size=(8.6, 3.2))
    fits = left.plot(i, np.zeros((N, 8)), color=BLUE, linewidth=1, alpha=0.6, drawstyle="steps-mid")
    fits[0].set_label("fits to eight samples")
    (step,) = left.plot(i, 0 * i, color=INK, drawstyle="steps-mid", label="truth")
    left.set(ylim=(-3, 9), xlabel="observation", ylabel="response", title="The data choose the cut")
    right.axhline(2 / N, color=ORANGE, linestyle="--", label="shares if the cut is given")
    (dots,) = right.plot(i, 0 * i, "o-", color=RED, markersize=3, label="shares if it is chosen")
    right.set(ylim=(0, 0.6), xlabel="observation", ylabel="share", title="Who pays for the search?")
    legend(left, right)

    def update(height: float) -> str:
        truth, some, share, risk, naive = jump_study(height)
        step.set_ydata(truth)
        for line, fit in zip(fits, some, strict=True):
            line.set_ydata(fit)
        dots.set_ydata(share)
        return f"df {share.sum():.1f}.   Risk {risk:.1f}.   Mean of Cp if df is taken to be 2: {naive:.1f}."

    return Explorer(
        fig, update, height=slider("height of the jump", [0, 0.5, 1, 1.5, 2, 3, 4, 6, 8], start=8)
    )
