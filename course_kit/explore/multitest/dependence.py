"""Dependent p-values: the worst case for Benjamini-Hochberg, and the common case."""

from functools import cache

import numpy as np
import scipy
from numpy.random import Generator

from course_kit.explore import BLUE, GREEN, GREY, INK, RED, Explorer, buttons, figure, legend, slider
from course_lib import multitest
from course_lib._inputs import Array


def conspiring_p_values(rng: Generator, runs: int, m: int, alpha: float) -> Array:
    """Uniform p-values of which, with probability α/k, exactly k lie just under αk/m. Needs α H_m ≤ 1."""
    chances = alpha / np.arange(1, m + 1)
    k = rng.choice(m + 1, (runs, 1), p=[1 - chances.sum(), *chances])
    chosen = rng.permuted(np.arange(m) < k, axis=1)
    uniform = rng.random((runs, m))
    return np.where(chosen, alpha * (k - uniform) / m, 1 - (1 - alpha) * uniform)


def conspiracy() -> Explorer:
    """The FDR of BH and BY when all nulls are true, under the worst dependence and under none."""
    runs, sizes = 4000, np.arange(1, 41)
    factors = np.array([multitest.dependence_factor(sizes[:m]) for m in sizes])
    fig, (left, right) = figure(2, size=(8.6, 3.6), width_ratios=[1, 1.3])
    (quiet,) = left.plot([], [], ".", color=GREY, markersize=2.5, label="BH rejects nothing")
    (fooled,) = left.plot([], [], ".", color=RED, markersize=2.5, label="BH rejects something")
    left.set(xlim=(0, 0.5), ylim=(0, 0.5), xlabel="first p-value", ylabel="second p-value")
    left.set(title="One dot per experiment (zoom)")
    (bound,) = right.plot([], [], color=GREY, label="$αH_m$")
    level = right.axhline(0, color=INK, linestyle=":", label="α")
    (bh,) = right.plot([], [], "o", color=RED, markersize=8, label="BH")
    (by,) = right.plot([], [], "s", color=GREEN, markersize=7, label="BY")
    right.set(
        xlim=(0, 42),
        ylim=(0, 0.92),
        xlabel="number of hypotheses m",
        ylabel="FDR",
        title=f"Over {runs} experiments",
    )
    legend(left, right)

    def update(conspire: bool, m: int, alpha: float) -> str:
        rng = np.random.default_rng(0)
        p = conspiring_p_values(rng, runs, m, alpha) if conspire else rng.random((runs, m))
        wrong = multitest.benjamini_hochberg(p, alpha).any(axis=1)
        by_rate = multitest.benjamini_yekutieli(p, alpha).any(axis=1).mean()
        quiet.set_data(*p[~wrong, :2].T)
        fooled.set_data(*p[wrong, :2].T)
        bound.set_data(sizes, alpha * factors)
        level.set_ydata([alpha, alpha])
        bh.set_data([m], [wrong.mean()])
        by.set_data([m], [by_rate])
        return f"FDR of BH {wrong.mean():.1%}, of BY {by_rate:.1%}.   P-values below α: {np.mean(p <= alpha):.1%}."

    return Explorer(
        fig,
        update,
        conspire=buttons("p-values", {"conspiring": True, "independent": False}),
        m=slider("m", [2, 3, 4, 6, 10, 15, 20, 30, 40], start=2),
        alpha=slider("α", [0.05, 0.1, 0.15, 0.2], start=0.2),
    )


def correlation() -> Explorer:
    """The law of BH's false discovery proportion, for one-sided Gaussian tests with a common correlation."""
    runs, m, rng = 2000, 200, np.random.default_rng(0)
    own, shared, edges = rng.normal(size=(runs, m)), rng.normal(size=(runs, 1)), np.linspace(0, 1, 26)
    rules = {"Holm": multitest.holm, "BY": multitest.benjamini_yekutieli, "BH": multitest.benjamini_hochberg}

    fig, (left, middle, right) = figure(3, size=(9.2, 3.4), width_ratios=[2.4, 1, 1])
    histogram = left.stairs(np.ones(25), edges, baseline=1e-4, fill=True, color=GREY)
    mean = left.axvline(0, color=RED, label="mean of the FDP: the FDR")
    bounds = (
        left.axvline(0, color=INK, linestyle=":", label="α m₀/m"),
        middle.axhline(0, color=INK, linestyle=":"),
    )
    left.set(xlim=(-0.02, 1.02), yscale="log", ylim=(3e-4, 1.2), xlabel="FDP", ylabel="share of experiments")
    left.set_yticks([0.001, 0.01, 0.1, 1], ["0.1%", "1%", "10%", "100%"])
    left.minorticks_off()
    left.set(title=f"BH in {runs} experiments (logarithmic scale)")
    fdr_bars, power_bars = middle.bar(list(rules), 0, color=RED), right.bar(list(rules), 0, color=BLUE)
    middle.set(ylim=(0, 0.23), xlabel="rule", ylabel="FDR")
    right.set(ylim=(0, 1), xlabel="rule", ylabel="power")
    legend(left)

    @cache
    def simulate(rho: float, alpha: float, share: float, signal: float) -> tuple[Array, Array]:
        null = np.arange(m) < round(share * m)
        p = scipy.special.ndtr(-(np.sqrt(1 - rho) * own + np.sqrt(rho) * shared + signal * ~null))
        masks = np.array([rule(p, alpha) for rule in rules.values()])
        return multitest.false_discovery_proportion(masks, null), masks[..., ~null].mean(axis=(1, 2))

    def update(rho: float, alpha: float, share: float, signal: float) -> str:
        fdps, powers = simulate(rho, alpha, share, signal)
        for bar, height in zip([*fdr_bars, *power_bars], [*fdps.mean(axis=1), *powers], strict=True):
            bar.set_height(height)
        fdp = fdps[-1]
        histogram.set_data(np.maximum(np.histogram(fdp, edges)[0] / runs, 1e-4))
        mean.set_xdata([fdp.mean()] * 2)
        bounds[0].set_xdata([alpha * share] * 2)
        bounds[1].set_ydata([alpha * share] * 2)
        return (
            f"BH: FDR {fdp.mean():.1%} ± {2 * fdp.std() / np.sqrt(runs):.1%}, bound {alpha * share:.1%}.   "
            f"FDP = 0 in {np.mean(fdp == 0):.0%} of experiments, and above ½ in {np.mean(fdp > 0.5):.1%}."
        )

    return Explorer(
        fig,
        update,
        rho=slider("correlation ρ", np.arange(10) / 10, start=0),
        alpha=slider("α", [0.01, 0.02, 0.05, 0.1, 0.15, 0.2], start=0.1),
        share=slider("share of true nulls", [0.2, 0.4, 0.6, 0.8, 0.9, 0.95], start=0.8),
        signal=slider("signal μ", np.arange(2, 9) / 2, start=3),
    )
