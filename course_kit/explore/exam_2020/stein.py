"""Stein's risk estimate in the sequence model, with σ = 1."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from course_kit.explore import (
    BLUE,
    GREY,
    INK,
    RED,
    Answer,
    Explorer,
    Yours,
    buttons,
    figure,
    legend,
    slider,
)
from course_kit.explore.yours import Unwritten
from course_lib import model_selection, penalized, wavelets
from course_lib._inputs import Array

N, STRENGTH, SAMPLES = 500, 3.0, 100
THRESHOLDS = np.linspace(0, 4, 41)
RULES: dict[str, Callable[[Array, float], Array]] = {
    "soft": penalized.soft_threshold,
    "hard": wavelets.hard_threshold,
}
PULLS = np.arange(21)
RISK_ESTIMATE = Answer("exam_2020", "risk_estimate")


class NoEstimate:
    """Takes the place of a number in a printed table."""

    def __format__(self, specification: str) -> str:
        return "(needs your risk_estimate)"


def sure(*arguments: Any) -> float | NoEstimate:
    """`risk_estimate(x, fit, slopes, sigma)`, for a cell that must run before the student's own does."""
    try:
        return float(RISK_ESTIMATE(*arguments))
    except (Unwritten, TypeError, ValueError):
        return NoEstimate()


def mallows(x: Array, fit: Array, *_: Any) -> Array:
    """For the two `RULES`, C is Mallows' estimate for a model of the entries that survive."""
    return model_selection.estimated_risk(np.sum((x - fit) ** 2), np.count_nonzero(fit), len(x), 1)


def sparse_sample(real: int, seed: int) -> tuple[Array, Array]:
    beta = np.where(np.arange(N) < real, STRENGTH, 0.0)
    return beta, beta + np.random.default_rng(seed).normal(size=N)


def curves(rule: str, beta: Array, x: Array, estimate: Callable[..., Any] = mallows) -> Array:
    """The estimated and the true squared error at each threshold, per coordinate."""
    fits = [RULES[rule](x, lam) for lam in THRESHOLDS.tolist()]
    pairs = [(estimate(x, fit, 1.0 * (fit != 0), 1.0), np.sum((fit - beta) ** 2)) for fit in fits]
    return np.array(pairs, dtype=float).T / len(x)


@cache
def mean_curves(rule: str, real: int) -> Array:
    """Both errors are sums over coordinates, so many samples laid end to end give their means."""
    beta, x = np.hstack([sparse_sample(real, seed) for seed in range(SAMPLES)])
    return curves(rule, beta, x)


def estimated_error(estimate: Callable[..., Any] | None = None) -> Explorer:
    """C against the true error. `estimate(x, fit, slopes, sigma)` draws the left panel."""
    yours = Yours(estimate, mallows)
    fig, axes = figure(2, size=(8.6, 3.4), sharey=True)
    panels = []
    for ax, title in zip(axes, ("One sample", f"Mean over {SAMPLES} samples"), strict=True):
        ax.axhline(0, color=GREY, linewidth=0.5)
        (true,) = ax.plot([], [], color=RED, linewidth=3.5, alpha=0.6, label="true error")
        (claimed,) = ax.plot([], [], "--", color=BLUE, label="C, from the data alone")
        ax.set(xlim=(0, 4), ylim=(-0.65, 2), xlabel="threshold λ", title=title)
        panels.append((claimed, true))
    (choice,) = axes[0].plot([], [], "o-", color=INK, linewidth=1, label="the λ that C chooses")
    axes[0].set_ylabel("squared error, divided by n")
    legend(axes[0])
    means = {(rule, real): mean_curves(rule, real) for rule in RULES for real in (10, 50, 100)}

    def update(rule: str, real: int, sample: int) -> str:
        claimed, true = one = curves(rule, *sparse_sample(real, sample), yours)
        for lines, values in zip(panels, (one, means[rule, real]), strict=True):
            for line, heights in zip(lines, values, strict=True):
                line.set_data(THRESHOLDS, heights)
        best = claimed.argmin()
        choice.set_data(THRESHOLDS[[best, best]], one[:, best])
        return (
            f"C chooses λ = {THRESHOLDS[best]:.1f} and announces {claimed[best]:z.2f}; the truth is {true[best]:.2f}.   "
            f"The best λ, {THRESHOLDS[true.argmin()]:.1f}, would give {true.min():.2f}."
        )

    return Explorer(
        fig,
        update,
        yours,
        rule=buttons("rule", {name: name for name in RULES}),
        real=slider("non-zero means", [10, 50, 100], start=50),
        sample=slider("sample", np.arange(1, 11), start=1),
    )


@cache
def pulled_risks(n: int, distance: float, draws: int = 20_000) -> Array:
    """The simulated risk of (1 − c/‖X‖²)X for each c, over that of X, when ‖β‖ = `distance`."""
    beta = np.full(n, distance / np.sqrt(n))
    noise = np.random.default_rng(0).normal(size=(draws, n))
    x = beta + noise
    step = x / np.sum(x**2, axis=1, keepdims=True)
    return 1 + (PULLS**2 * np.sum(step**2) - 2 * PULLS * np.sum(step * noise)) / np.sum(noise**2)


def shrinkage(n: int = 10) -> Explorer:
    """The risk of pulling towards 0, against the distance from 0 to the truth."""
    distances = np.linspace(0, 12, 25)
    risks = np.array([pulled_risks(n, distance) for distance in distances.tolist()])
    fig, ax = figure(size=(6.8, 3.3))
    ax.axhline(1, color=GREY, linestyle="--", label="X itself")
    (curve,) = ax.plot([], [], color=BLUE, linewidth=2.2, label="X pulled towards 0")
    ax.set(xlim=(0, 12), ylim=(0, 2.1), xlabel=r"$\|\beta^*\|$", ylabel="risk, divided by n")
    legend(ax)

    def update(c: int) -> str:
        risk = risks[:, c]
        curve.set_data(distances, risk)
        return f"Risk divided by n: {risk[0]:.2f} when the truth is 0, and {risk[12]:.2f} at distance 6."

    return Explorer(fig, update, c=slider("pull c", PULLS, start=2))
