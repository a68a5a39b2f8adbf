"""The Lasso for densities, on a known density and on the eruptions of Old Faithful."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from course_kit.explore import BLUE, GREEN, GREY, INK, Explorer, Yours, figure, legend, slider
from course_lib import datasets, density, penalized
from course_lib._inputs import Array

WAVES = density.cosines(64)
TRUTH = np.bincount([0, 3, 8], weights=[1, 0.4, 0.25], minlength=len(WAVES))
SIZES = (300, 1000, 3000, 10_000, 30_000)
SHARES = np.array([0.01, 0.02, 0.03, 0.05, 0.07, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.7, 1])
GEYSER_LEVELS = np.array(
    [0.001, 0.002, 0.003, 0.005, 0.007, 0.01, 0.015, 0.02, 0.03, 0.05, 0.1, 0.2, 0.3, 0.5]
)


@cache
def wave_path(n: int) -> tuple[Array, Array, float]:
    """For one sample of size n: the levels, the estimate at each, and the least level at which Ω holds."""
    grid = np.linspace(0, 1, 2001)
    masses = WAVES((grid[1:] + grid[:-1]) / 2) @ TRUTH
    sample = np.interp(np.random.default_rng(0).random(n), np.cumsum([0, *masses]) / masses.sum(), grid)
    means = WAVES.means(sample)
    lams = SHARES * density.hoeffding_level(n, len(WAVES), WAVES.bound, delta=0.05)
    coefs = np.array([penalized.soft_threshold(means, lam) for lam in lams])  # The waves are orthonormal.
    return lams, coefs, 2 * np.abs(means - TRUTH).max()


def oracle_bound(lams: Array) -> Array:
    """With orthonormal functions, the infimum is taken one coefficient at a time: drop it, or pay for it."""
    return np.minimum(3 * TRUTH**2, 32 * lams[:, None] ** 2).sum(axis=1)


def known_density() -> Explorer:
    """The estimate of a density made of three cosines, and its loss beside the oracle bound."""
    x = np.linspace(0, 1, 300)
    values = WAVES(x)
    fig, (left, right) = figure(2, size=(9, 3.5))
    left.plot(x, values @ TRUTH, color=INK, linewidth=0.8, label="true density")
    (fit,) = left.plot([], [], color=BLUE, label="Lasso")
    left.set(ylim=(-0.9, 3.2), xlabel="x", ylabel="density", title="Three cosines among 64")
    (loss,) = right.loglog([], [], color=BLUE)
    (bound,) = right.plot([], [], "s--", color=GREEN, markersize=3, label="oracle bound, where Ω holds")
    (cursor,) = right.plot([], [], "o", color=INK, markersize=6)
    right.set(xlim=(0.008, 1.2), ylim=(1e-4, 8), xlabel="λ, as a share of the exam's", title="The loss")
    right.set_ylabel(r"$\Vert f_{\hat\beta} - f^*\Vert^2$")
    legend(left, right)

    def update(share: float, n: int) -> str:
        lams, coefs, needed = wave_path(n)
        losses, holds = np.sum((coefs - TRUTH) ** 2, axis=1), lams >= needed
        at = SHARES.searchsorted(share)
        fit.set_data(x, values @ coefs[at])
        loss.set_data(SHARES, losses)
        bound.set_data(SHARES[holds], oracle_bound(lams[holds]))
        cursor.set_data([share], [losses[at]])
        return (
            f"λ = {lams[at]:.2g}, and Ω {'holds' if holds[at] else 'fails'}.   Functions used: "
            f"{np.count_nonzero(coefs[at])}.   Loss: {losses[at]:.2g}.   Total mass: {coefs[at, 0]:.2f}."
        )

    return Explorer(
        fig, update, share=slider("share of the exam's λ", SHARES, start=1), n=slider("n", SIZES, start=1000)
    )


def geyser_dictionary() -> density.Dictionary:
    """Bumps of four widths between 1.4 and 5.4 minutes. Those of one width are that width apart."""
    pairs = [(c, s) for s in (0.05, 0.1, 0.2, 0.4) for c in np.linspace(1.4, 5.4, round(4 / s) + 1)]
    return density.bumps(*np.transpose(pairs))


def held_out_contrasts(sample: Array, dictionary: density.Dictionary, folds: int = 5) -> Array:
    """The cross-validated contrast at each of GEYSER_LEVELS."""
    fold = np.random.default_rng(0).permutation(len(sample)) % folds
    scores = np.zeros(len(GEYSER_LEVELS))
    for k in range(folds):
        for place, lam in enumerate(GEYSER_LEVELS):
            coef = density.density_lasso(sample[fold != k], dictionary, lam).coef
            scores[place] += np.mean(fold == k) * density.contrast(sample[fold == k], dictionary, coef)
    return scores


def geyser(solve: Callable[..., Any] | None = None) -> Explorer:
    """The density of the eruptions' durations. `solve(values, gram, lam)` gives the coefficients."""
    sample, dictionary = datasets.load("faithful")["eruptions"].to_numpy(), geyser_dictionary()
    yours = Yours(solve, lambda _values, _gram, lam: density.density_lasso(sample, dictionary, lam).coef)
    x = np.linspace(0, 7, 701)
    on_grid, on_sample = dictionary(x), dictionary(sample)
    held_out = held_out_contrasts(sample, dictionary)
    fitted = [
        density.contrast(sample, dictionary, density.density_lasso(sample, dictionary, lam).coef)
        for lam in GEYSER_LEVELS
    ]

    fig, (left, right) = figure(2, size=(9, 3.5), width_ratios=(3, 2))
    heights, edges = np.histogram(sample, np.arange(1.505, 5.4, 0.15), density=True)
    left.stairs(heights, edges, fill=True, color=GREY, alpha=0.35, label="histogram")
    (fit,) = left.plot([], [], color=BLUE, label="Lasso")
    left.set(xlim=(1, 6), ylim=(-0.12, 1.25), xlabel="duration (minutes)", ylabel="density")
    left.set_title("272 eruptions of Old Faithful")
    right.semilogx(GEYSER_LEVELS, fitted, "--", color=GREY, label="on the points fitted")
    right.plot(GEYSER_LEVELS, held_out, color=GREEN, label="on held-out points")
    (cursor,) = right.plot([], [], "o", color=INK, markersize=6)
    right.set(xlabel="λ", ylabel=r"$C(\hat\beta)$", title="The contrast")
    legend(left, right)

    def update(lam: float) -> str:
        coef = np.asarray(yours(on_sample, dictionary.gram, lam))
        curve, score = on_grid @ coef, held_out[GEYSER_LEVELS.searchsorted(lam)]
        fit.set_data(x, curve)
        cursor.set_data([lam], [score])
        return (
            f"Bumps used: {np.count_nonzero(coef)}.   Total mass: {np.trapezoid(curve, x):.2f}.   "
            f"Lowest value: {curve.min():.3f}.   Held-out contrast: {score:.3f}."
        )

    return Explorer(fig, update, yours, lam=slider("λ", GEYSER_LEVELS, start=0.2))
