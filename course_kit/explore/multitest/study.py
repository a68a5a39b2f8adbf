"""Real p-values: their histogram, and what each rule makes of them."""

from collections.abc import Mapping
from typing import Literal

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from course_kit.explore import BLUE, GREEN, GREY, INK, PURPLE, RED, Explorer, buttons, figure, legend, slider
from course_lib import multitest

_EDGES = np.linspace(0, 1, 21)
_COLOURS: dict[Literal["BH", "BY", "holm"], str] = {"BH": RED, "BY": GREEN, "holm": PURPLE}
_FLAT = "expected if every null is true"


def histograms(studies: Mapping[str, ArrayLike]) -> Figure:
    """One histogram for each {title: p-values}, on a common scale."""
    fig, axes = figure(len(studies), size=(8.6, 3), sharey=True, squeeze=False)
    for ax, (title, p) in zip(axes[0], studies.items(), strict=True):
        ax.hist(p, _EDGES, color=GREY, edgecolor="white")
        ax.axhline(np.size(p) * _EDGES[1], color=INK, linestyle=":", label=_FLAT)
        ax.set(xlabel="p-value", title=title)
    axes[0, 0].set(ylabel="number of genes")
    legend(*axes[0])
    return fig


def discoveries(studies: Mapping[str, ArrayLike]) -> Explorer:
    """The number of discoveries of each rule against α, for each {name: p-values}."""
    alphas = np.arange(1, 61) / 200
    p_values = {name: np.asarray(p) for name, p in studies.items()}
    counts = {
        name: [np.sum(multitest.adjusted(p, rule) <= alphas[:, None] + 1e-12, axis=1) for rule in _COLOURS]
        for name, p in p_values.items()
    }
    heights = {name: np.histogram(p, _EDGES, density=True)[0] for name, p in p_values.items()}
    labels = "BH", "BY", "Holm"

    fig, (left, right) = figure(2, size=(8.8, 3.4))
    everything = left.stairs(np.zeros(20), _EDGES, fill=True, color=GREY, label="all genes")
    selected = left.stairs(np.zeros(20), _EDGES, fill=True, color=BLUE, label="found by BH")
    flat = left.axhline(1, color=INK, linestyle=":", label=_FLAT, zorder=3)
    left.set(xlim=(0, 1), ylim=(0, 1.05 * np.max(list(heights.values()))), xlabel="p-value", ylabel="density")
    curves = [
        right.plot([], [], color=c, label=label)[0]
        for c, label in zip(_COLOURS.values(), labels, strict=True)
    ]
    cursor = right.axvline(0, color=INK, linewidth=1)
    right.set_yscale("symlog", linthresh=1, linscale=0.4)
    right.set_yticks([0, 1, 10, 100, 1000], ["0", "1", "10", "100", "1000"])
    right.set(
        xlim=(0, 0.305), ylim=(-0.3, 1.5 * np.max(list(counts.values()))), xlabel="α", ylabel="discoveries"
    )
    legend(left, right)

    def update(study: str, alpha: float) -> str:
        p, at = p_values[study], np.searchsorted(alphas, alpha)
        everything.set_data(heights[study])
        selected.set_data(
            np.histogram(p[multitest.benjamini_hochberg(p, alpha)], _EDGES)[0] / (len(p) * _EDGES[1])
        )
        flat.set_ydata([1, 1])  # Redrawn, so that it stays above the bars.
        for curve, count in zip(curves, counts[study], strict=True):
            curve.set_data(alphas, count)
        cursor.set_xdata([alpha, alpha])
        found = ", ".join(f"{label} {count[at]}" for label, count in zip(labels, counts[study], strict=True))
        return (
            f"Discoveries among {len(p)} genes: {found}.   Share of p-values above ½: {np.mean(p > 0.5):.1%}."
        )

    study = buttons("study", {name: name for name in studies})
    return Explorer(fig, update, study=study, alpha=slider("α", alphas[1::2], start=0.05))
