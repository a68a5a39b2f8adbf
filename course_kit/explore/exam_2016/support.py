"""When the weighted Lasso keeps to the true support, and when it cannot."""

from collections.abc import Callable
from typing import Any

import numpy as np

from course_kit.explore import BLUE, GREEN, GREY, INK, RED, Explorer, Yours, buttons, figure, legend, slider
from course_lib import penalized
from course_lib._inputs import Array

POINTS, WAVES, BOXES, SIGMA = 128, 24, 32, 0.5
SIZES = np.array([10, 30, 100, 300, 1000, 3000, 10_000, 30_000, 100_000, 300_000, 1_000_000])


def waves_and_boxes() -> tuple[Array, Array, Array, Array]:
    """The points, the dictionary's values there, the true coefficients and a sample."""
    x = (np.arange(POINTS) + 0.5) / POINTS
    waves = np.sqrt(2) * np.cos(np.pi * np.outer(x, np.arange(1, WAVES + 1)))
    Phi = np.hstack([waves, np.eye(BOXES)[(x * BOXES).astype(int)]])
    truth = np.zeros(WAVES + BOXES)
    truth[[1, 4, WAVES + 9, WAVES + 22]] = 0.8, -0.6, 2.2, -2.2
    return x, Phi, truth, Phi @ truth + SIGMA * np.random.default_rng(0).normal(size=POINTS)


def weights(Phi: Array, level: float, matched: bool) -> Array:
    norms = np.sqrt(np.mean(Phi**2, axis=0)) if matched else np.ones(Phi.shape[1])
    return level * SIGMA * norms / np.sqrt(len(Phi))


def dictionary(solve: Callable[..., Any] | None = None) -> Explorer:
    """The Lasso on waves and boxes, beside the event T. `solve(Phi, y, r)` gives the coefficients."""
    x, Phi, truth, y = waves_and_boxes()
    inside, outside = truth != 0, np.flatnonzero(truth == 0)
    gram, products = Phi.T @ Phi / POINTS, y @ Phi / POINTS
    yours = Yours(solve, lambda _Phi, _y, r: penalized.quadratic_lasso(gram, products, r).coef)

    fig, (left, right) = figure(2, size=(9, 3.5))
    left.plot(x, y, ".", color=GREY, markersize=3)
    left.plot(x, Phi @ truth, color=INK, linewidth=0.8, label="truth")
    (fit,) = left.plot([], [], color=BLUE, label="Lasso")
    left.set(xlabel="x", ylabel="Y", title="Two waves and two boxes")
    right.axhspan(-1, 1, color=GREY, alpha=0.15)
    right.axvline(WAVES - 0.5, color=GREY, linewidth=0.5)
    (within,) = right.plot([], [], "o", color=GREEN, markersize=3, label="within its weight")
    (beyond,) = right.plot([], [], "s", color=RED, label="beyond it")
    (rings,) = right.plot(
        [], [], "o", color=INK, fillstyle="none", markersize=9, label="selected by the Lasso"
    )
    right.set_xticks([WAVES / 2, WAVES + BOXES / 2], ["waves", "boxes"])
    right.set(xlim=(-2, len(truth) + 1), ylim=(-3.9, 3.9), ylabel=r"$c_j(\hat\mu)\,/\,r_j$")
    right.set_title("The 52 functions outside the true support")
    legend(left, right)

    def update(level: float, matched: bool) -> str:
        r = weights(Phi, level, matched)
        beta_hat = np.asarray(yours(Phi, y, r))
        mu_tilde = penalized.quadratic_lasso(gram[np.ix_(inside, inside)], products[inside], r[inside]).coef
        ratios = (products - gram[:, inside] @ mu_tilde)[outside] / r[outside]
        holds, false = np.abs(ratios) < 1, beta_hat[outside] != 0
        fit.set_data(x, Phi @ beta_hat)
        for line, shown in (within, holds), (beyond, ~holds), (rings, false):
            line.set_data(outside[shown], ratios[shown])
        return (
            f"The event T {'holds' if holds.all() else 'fails'}.   The Lasso selects "
            f"{np.count_nonzero(beta_hat[inside])} of the 4 true functions, and {false.sum()} false."
        )

    return Explorer(
        fig,
        update,
        yours,
        level=slider("level τ", np.arange(6, 41) / 4, start=1.5),
        matched=buttons("weights", {"matched to the norms": True, "all equal": False}),
    )


def impostor_ratios(a: float, n: int | Array) -> Array:
    """c₃(μ̂)/r in 500 samples of each size, with φ₁ ⊥ φ₂, σ = 1 and r = n^(−1/3).

    Only the noise in the span of the three functions matters, so three coordinates stand for n points.
    """
    sizes = np.asarray(n, dtype=float)[..., None]
    one, two, across = (noise / np.sqrt(sizes) for noise in np.random.default_rng(0).normal(size=(3, 500)))
    r = sizes ** (-1 / 3)
    left_by_thresholding = np.clip(1 + one, -r, r) + np.clip(1 + two, -r, r)
    return (a * left_by_thresholding + np.sqrt(1 - 2 * a**2) * across) / r


def impostor() -> Explorer:
    """A false function that resembles two true ones, and the chance of T as the sample grows."""
    fig, (left, right) = figure(2, size=(8.6, 3.3))
    left.axhspan(-1, 1, color=GREY, alpha=0.15)
    (within,) = left.plot([], [], ".", color=GREEN, markersize=3, label="T holds")
    (beyond,) = left.plot([], [], "x", color=RED, markersize=3, label="T fails: the impostor is selected")
    left.set(xlim=(-10, 510), ylim=(-2.6, 3.2), xlabel="sample", ylabel=r"$c_3(\hat\mu)\,/\,r$")
    left.set_title("The impostor's score")
    (curve,) = right.semilogx(SIZES, 0 * SIZES, color=BLUE)
    (cursor,) = right.plot([], [], "o", color=INK, markersize=6)
    right.set(ylim=(-0.05, 1.05), xlabel="n", ylabel="share of the samples", title="How often T holds")
    legend(left)

    def update(a: float, n: int) -> str:
        ratios = impostor_ratios(a, n)
        holds = np.abs(ratios) < 1
        for line, shown in (within, holds), (beyond, ~holds):
            line.set_data(np.flatnonzero(shown), ratios[shown])
        curve.set_ydata(np.mean(np.abs(impostor_ratios(a, SIZES)) < 1, axis=1))
        cursor.set_data([n], [holds.mean()])
        return f"T holds in {holds.sum()} of {len(holds)} samples."

    return Explorer(
        fig,
        update,
        a=slider("resemblance a", np.arange(15) / 20, start=0.3),
        n=slider("n", SIZES, start=100),
    )
