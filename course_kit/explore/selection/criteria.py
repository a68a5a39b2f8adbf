"""How criteria trade fit against size."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
import scipy
from matplotlib.collections import LineCollection

from course_kit.explore import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PURPLE,
    RED,
    Explorer,
    Yours,
    figure,
    legend,
    slider,
)
from course_lib import model_selection, selection
from course_lib._inputs import Array

_SAMPLES = 20


def cosine_samples() -> tuple[Array, Array, Array]:
    """25 orthonormal cosines at 50 points, the true coefficients, and samples with σ = 1, one per row."""
    order = np.arange(25)
    X = np.cos(np.pi * np.outer((np.arange(50) + 0.5) / 50, order))
    X /= np.linalg.norm(X, axis=0)
    truth = np.concatenate([[3, 5, -4.5, 4, 3], 0.8 * (-0.7) ** order[:20]])
    return X, truth, X @ truth + np.random.default_rng(0).normal(size=(_SAMPLES, 50))


def mallows(cp: Callable[..., Any] | None = None) -> Explorer:
    """Nested models against a known truth. `cp(rss, sigma2, n, d)` is Mallows' criterion."""
    yours = Yours(cp, selection.mallows_cp)
    X, truth, samples = cosine_samples()
    (n, p), coefs = X.shape, samples @ X
    sizes, points = np.arange(1, p + 1), (np.arange(n) + 0.5) / n
    rss = np.sum(samples**2, axis=1, keepdims=True) - np.cumsum(coefs**2, axis=1)
    risk = np.add(*model_selection.risk_terms(X, X @ truth, 1, map(range, sizes)))

    fig, (left, right) = figure(2, size=(9, 3.7))
    left.plot(points, X @ truth, color=RED, label="the truth, and the true risk")
    (data,) = left.plot([], [], ".", color=GREY)
    (fit,) = left.plot([], [], color=BLUE, label="the fit, and its RSS")
    left.set(xlim=(0, 1), ylim=(samples.min() - 0.3, samples.max() + 0.3), xlabel="t", ylabel="y")
    left.set_title("A fit on the first d cosines")
    others = right.add_collection(LineCollection([], color=GREEN, linewidth=0.5, alpha=0.3))
    right.plot(sizes, risk, color=RED, zorder=3)
    (residual,) = right.plot([], [], color=BLUE)
    (estimate,) = right.plot([], [], color=GREEN, linewidth=2, label="σ̂² Cp (thin: the other samples)")
    (lowest,) = right.plot([], [], "v", color=GREEN, markersize=8, markeredgecolor=INK, label="its minimum")
    cursor = right.axvline(1, color=INK, linewidth=1)
    right.set(xlim=(0.5, p + 0.5), ylim=(-12, 1.03 * rss.max()), xlabel="dimension d", ylabel="squared error")
    right.set_title("Which d is best?")
    legend(left, right)

    @cache
    def estimates() -> Array:
        variances = [selection.least_squares(X, y, intercept=False).sigma2 for y in samples]
        values = np.array(
            [
                [s * yours(row[d - 1], s, n, d) for d in range(1, p + 1)]
                for row, s in zip(rss, variances, strict=True)
            ],
            dtype=float,
        )
        others.set_segments([np.column_stack([sizes, row]) for row in values])
        return values

    def update(d: int, sample: int) -> str:
        row, curve = sample - 1, estimates()[sample - 1]
        data.set_data(points, samples[row])
        fit.set_data(points, X[:, :d] @ coefs[row, :d])
        residual.set_data(sizes, rss[row])
        estimate.set_data(sizes, curve)
        lowest.set_data([curve.argmin() + 1], [curve.min()])
        cursor.set_xdata([d, d])
        return (
            f"At d = {d}: RSS {rss[row, d - 1]:.1f}, true risk {risk[d - 1]:.1f}, its estimate {curve[d - 1]:.1f}.   "
            f"On this sample Cp chooses d = {curve.argmin() + 1}."
        )

    return Explorer(
        fig,
        update,
        yours,
        d=slider("d", sizes, start=2),
        sample=slider("sample", np.arange(1, _SAMPLES + 1), start=1),
    )


def thresholds() -> Explorer:
    """The threshold q of each criterion, and the chance that a column passes it."""
    styles = {
        "adjusted_r2": ("adjusted R²", PURPLE, "-"),
        "cp": ("Cp", GREEN, "-"),
        "aic": ("AIC", ORANGE, "--"),
        "fisher": ("Fisher test", BLUE, "-"),
        "bic": ("BIC", RED, "-"),
    }
    counts = [12, 15, 20, 25, 31, 40, 50, 70, 100, 200, 500, 1000, 3000, 10_000]
    effects = np.linspace(0, 6, 41)
    fig, (left, right) = figure(2, size=(8.8, 3.5))
    bars, chances = {}, {}
    for name, (label, colour, dash) in styles.items():
        (bars[name],) = left.plot([], [], dash, color=colour, label=label)
        (chances[name],) = right.plot([], [], dash, color=colour)
    cursor = left.axvline(31, color=INK, linewidth=1)
    left.set(
        xscale="log",
        xlim=(11, 11_000),
        ylim=(0, 10.5),
        xlabel="n",
        ylabel="q",
        title="The bar that F must clear",
    )
    right.set(xlim=(0, 6), ylim=(0, 1.03), xlabel="effect of the column, in standard errors")
    right.set(ylabel="probability of being added", title="At this n")
    legend(left)

    @cache
    def curve(name: str, d: int) -> list[float]:
        return [selection.threshold_q(name, n, d) for n in counts]

    def update(n: int, d: int) -> str:
        cursor.set_xdata([n, n])
        useless = []
        for name, (label, *_) in styles.items():
            chance = 1 - scipy.special.ncfdtr(1, n - d - 1, effects**2, curve(name, d)[counts.index(n)])
            bars[name].set_data(counts, curve(name, d))
            chances[name].set_data(effects, chance)
            useless.append(f"{label} {chance[0]:.1%}")
        return f"A useless column gets in with probability: {', '.join(useless)}."

    return Explorer(fig, update, n=slider("n", counts, start=31), d=slider("d₀", np.arange(1, 9), start=3))
