"""The explorers of the introduction: fitting noise, two ways to keep few terms, and a search among genes."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from course_kit.explore import (
    BLUE,
    GREEN,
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
from course_lib import penalized
from course_lib._inputs import Array


def noise_fits(n: int, most: int) -> tuple[Array, Array, Array]:
    """Two independent noises, and in row p the least-squares fit of the first on p random columns."""
    rng = np.random.default_rng(0)
    X, (old, new) = rng.normal(size=(n, most)), rng.normal(size=(2, n))
    return old, new, np.array([X[:, :p] @ np.linalg.lstsq(X[:, :p], old)[0] for p in range(most + 1)])


def fitting_noise(n: int = 40, most: int = 60) -> Explorer:
    """Least squares on more and more columns that have nothing to do with the response."""
    old, new, fits = noise_fits(n, most)
    old_errors, new_errors = (np.mean((response - fits) ** 2, axis=1) for response in (old, new))
    rows = np.arange(1, n + 1)
    fig, (left, right) = figure(2, width_ratios=[1.4, 1])
    left.plot(rows, old, "o", color=INK, label="response: pure noise")
    (curve,) = left.plot(rows, old, color=BLUE, linewidth=1.2, label="fit")
    reach = 1.3 * np.abs(old).max()
    left.set(ylim=(-reach, reach), xlabel="observation", ylabel="y", title="Least squares at work")
    # Drawn whole to set the frame. Each move then shows them only up to p, to leave something to predict.
    (on_old,) = right.plot(old_errors, "o-", color=GREEN, markersize=2, label="on the same responses")
    (on_new,) = right.plot(new_errors, "o-", color=RED, markersize=2, label="on new responses")
    right.set(xlim=right.get_xlim(), ylim=right.get_ylim(), xlabel="columns p", title="Mean squared error")
    legend(left, right)

    def update(p: int) -> str:
        curve.set_ydata(fits[p])
        for trail, errors in (on_old, old_errors), (on_new, new_errors):
            trail.set_data(np.arange(p + 1), errors[: p + 1])
        return f"Error on the same responses {old_errors[p]:.2f}.   On new ones {new_errors[p]:.2f}."

    return Explorer(fig, update, p=slider("columns p", np.arange(most + 1), start=3))


def cosines(x: Array, n: int) -> Array:
    """The first n functions of the cosine basis, one in each column."""
    return np.cos(np.pi * np.outer(x, np.arange(n))) * np.r_[1, np.full(n - 1, np.sqrt(2))]


def noisy_signals(n: int = 128, sigma: float = 0.5) -> dict[str, tuple[Array, Array]]:
    """For each signal, its coefficients and those of its noisy samples."""
    x = (np.arange(n) + 0.5) / n
    basis = cosines(x, n)
    hills = 2.5 * np.exp(-(((x - 0.3) / 0.15) ** 2)) - 1.5 * np.exp(-(((x - 0.75) / 0.12) ** 2))
    chord = np.zeros(n)
    chord[[2, 17, 39]] = 0.8, -0.6, 0.4
    noise = np.random.default_rng(0).normal(0, sigma, n) @ basis / n
    return {
        name: (theta, theta + noise) for name, theta in {"hills": hills @ basis / n, "chord": chord}.items()
    }


def few_terms(nearest_sparse: Callable[..., Any] | None = None) -> Explorer:
    """A noisy curve rebuilt from its first m coefficients, or from its m largest."""
    yours = Yours(nearest_sparse, Answer("00_introduction", "nearest_sparse"))
    signals = noisy_signals()
    n = len(signals["hills"][0])
    x, fine = (np.arange(n) + 0.5) / n, np.linspace(0, 1, 4 * n)
    at_samples, at_fine = cosines(x, n), cosines(fine, n)
    counts = [*range(1, 13), 15, 17, 18, 24, 32, 39, 40, 50, 64, 90, n]
    rules: dict[str, Callable[..., Any]] = {
        "first": lambda z, m: np.where(np.arange(n) < m, z, 0),
        "largest": yours,
    }

    fig, (left, right) = figure(2, width_ratios=[1.6, 1])
    (samples,) = left.plot([], [], ".", color=INK, markersize=3, label="data")
    (truth,) = left.plot([], [], color=GREY, label="true f")
    (estimate,) = left.plot([], [], color=BLUE, linewidth=1.3, label="estimate")
    left.set(xlim=(0, 1), ylim=(-4, 4), xlabel="x", ylabel="y", title="The curve")
    curves = {
        rule: right.plot([], [], color=colour, label=f"keep the {rule} m")[0]
        for rule, colour in zip(rules, (RED, GREEN), strict=True)
    }
    (current,) = right.plot([], [], "o", color=BLUE, markersize=7)
    right.set(xscale="log", yscale="log", xlim=(0.85, 1.2 * n), ylim=(2e-3, 3))
    right.set(xlabel="terms kept m", title="Squared distance to the true f")
    right.set_xticks([1, 3, 10, 30, 100], ["1", "3", "10", "30", "100"])
    right.minorticks_off()
    legend(left, right)

    @cache
    def fits(signal: str, rule: str) -> tuple[Array, Array]:
        theta, z = signals[signal]
        kept = np.array([rules[rule](z, m) for m in counts], dtype=float)
        return kept, np.sum((kept - theta) ** 2, axis=1)

    def update(signal: str, rule: str, m: int) -> str:
        theta, z = signals[signal]
        samples.set_data(x, at_samples @ z)
        truth.set_data(fine, at_fine @ theta)
        curves["first"].set_data(counts, fits(signal, "first")[1])
        # Emptied first, since a hand-out may have nothing to draw them with.
        for line in estimate, current:
            line.set_data([], [])
        (kept, errors), at = fits(signal, rule), counts.index(m)
        estimate.set_data(fine, at_fine @ kept[at])
        current.set_data([m], [errors[at]])
        text = f"Error {errors[at]:.3f}.   This rule is best at m = {counts[errors.argmin()]}, with {errors.min():.3f}."
        try:
            curves["largest"].set_data(counts, fits(signal, "largest")[1])
        except Unwritten as lack:
            raise Unwritten(f"{text}   The curve of the largest m is missing. {lack}") from None
        return text

    return Explorer(
        fig,
        update,
        yours,
        signal=buttons("signal", {name: name for name in signals}),
        rule=buttons("keep the", {rule: rule for rule in rules}),
        m=slider("terms m", counts, start=3),
    )


def label_correlations(genes: Array, labels: Array, shuffles: int) -> tuple[Array, Array]:
    """The true labels, then shuffles of them, in rows; and the correlation of each row with each gene."""
    rng = np.random.default_rng(0)
    rows = np.array([labels, *(rng.permutation(labels) for _ in range(shuffles))])
    scaled = penalized.standardize(genes, labels).X
    return rows, (rows - labels.mean()) @ scaled / (len(labels) * labels.std())


def best_gene(genes: ArrayLike, aml: ArrayLike, shuffles: int = 20) -> Explorer:
    """The gene most correlated with the type of leukaemia, under the true labels and under shuffled ones."""
    table = np.asarray(genes, dtype=float)
    labels, correlations = label_correlations(table, np.asarray(aml, dtype=float), shuffles)
    edges, jitter = np.linspace(-1, 1, 41), np.random.default_rng(0).uniform(-0.2, 0.2, len(table))
    counts = np.array([np.histogram(row, edges)[0] for row in correlations])
    fig, (left, right) = figure(2, size=(9, 3.1))
    bars = left.stairs(counts[0], edges, fill=True, color=BLUE, alpha=0.6)
    winner = left.axvline(0, color=RED, label="the best gene")
    left.set(xlim=(-1, 1), ylim=(0, 1.05 * counts.max()), xlabel="correlation with the label", ylabel="genes")
    left.set(xticks=[-1, -0.5, 0, 0.5, 1], title=f"All {table.shape[1]} genes")
    (patients,) = right.plot([], [], "o", color=INK, alpha=0.7, label="a patient")
    right.set(xlim=(table.min() - 0.2, table.max() + 0.2), ylim=(-0.6, 1.6), xlabel="expression")
    right.set(yticks=[0, 1], yticklabels=["ALL", "AML"], ylabel="label", title="The best gene")
    legend(left, right)

    def update(shuffle: int) -> str:
        row = correlations[shuffle]
        best = np.abs(row).argmax()
        bars.set_data(counts[shuffle])
        winner.set_xdata([row[best], row[best]])
        patients.set_data(table[:, best], labels[shuffle] + jitter)
        return (
            f"{'Shuffled' if shuffle else 'True'} labels. The best gene has correlation {row[best]:.2f}.   "
            f"Genes beyond ±0.5: {np.sum(np.abs(row) > 0.5)}."
        )

    return Explorer(fig, update, shuffle=slider("shuffle (0: true labels)", np.arange(shuffles + 1), start=0))
