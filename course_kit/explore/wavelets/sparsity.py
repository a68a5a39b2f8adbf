"""Signals beside their wavelet coefficients, and what a few coefficients can do."""

from collections.abc import Mapping
from functools import cache

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from course_kit.explore import BLUE, GREY, INK, RED, Explorer, buttons, figure, legend, slider
from course_lib import wavelets
from course_lib._inputs import Array

N = 1024
TIMES = np.arange(1, N + 1) / N
SIGNALS = {"Doppler": "doppler", "Blocks": "blocks", "Bumps": "bumps", "HeaviSine": "heavisine"}


@cache
def standard_signal(name: str) -> Array:
    return wavelets.donoho_johnstone(name, N, sd=7)


def signal_range(name: str, margin: float) -> tuple[float, float]:
    return standard_signal(name).min() - margin, standard_signal(name).max() + margin


def curves(
    t: ArrayLike, panels: Mapping[str, ArrayLike], truth: ArrayLike | None = None, unit: str = "t"
) -> Figure:
    """One titled panel for each curve, drawn over `truth` in grey."""
    fig, axes = figure(1, len(panels), size=(9, 0.5 + 1.35 * len(panels)), sharex=True, squeeze=False)
    for ax, (title, values) in zip(axes[:, 0], panels.items(), strict=True):
        if truth is not None:
            ax.plot(t, truth, color=GREY, linewidth=1)
        ax.plot(t, values, color=BLUE, linewidth=1)
        ax.set_title(title, loc="left")
        ax.margins(x=0)
    axes[-1, 0].set(xlabel=unit)
    return fig


def pyramid(wavelet: str) -> Figure:
    """The four test signals, each above its seven finest levels of details."""
    fig, axes = figure(len(SIGNALS), 2, size=(9.4, 4.2), sharex=True, height_ratios=[1, 2])
    for (top, bottom), (title, name) in zip(axes.T, SIGNALS.items(), strict=True):
        top.plot(TIMES, standard_signal(name), color=INK, linewidth=0.8)
        top.set(title=title)
        levels = wavelets.split_levels(wavelets.dwt(standard_signal(name), wavelet))[:-8:-1]
        for j, level in enumerate(levels, 1):
            heights = 0.48 * level / np.abs(level).max()
            bottom.axhline(j, color=GREY, linewidth=0.4)
            bottom.vlines(np.arange(len(level)) / len(level), j, j + heights, color=BLUE, linewidth=1)
        bottom.set(xlabel="position", yticks=range(1, 8), xticks=[0, 0.5, 1])
    axes[1, 0].set(ylabel="level j (1 is the finest)")
    return fig


def budget() -> Explorer:
    """Linear against non-linear approximation with m coefficients."""
    counts, floor = np.arange(1, N + 1), 1e-4
    fig, axes = figure(2, 2, size=(9.2, 3.8), width_ratios=[2, 1])
    top, bottom = axes[:, 0]
    place = axes[0, 1].get_gridspec()[:, 1]
    for unused in axes[:, 1]:
        unused.remove()
    right = fig.add_subplot(place)
    truths, fits, errors = [], [], []
    for ax, colour, label in (top, RED, "the first m"), (bottom, BLUE, "the largest m"):
        truths += ax.plot([], [], color=GREY, linewidth=1, label="the signal")
        fits += ax.plot([], [], color=colour, linewidth=1.1, label=label)
        errors += right.plot([], [], color=colour)
        # Each signal is drawn in its own range, so that the axes can stay put.
        ax.set(xlim=(0, 1), ylim=(0, 1), yticks=[], ylabel=label)
    bottom.set(xlabel="t")
    cursor = right.axvline(1, color=INK, linewidth=1)
    right.set(xlim=(3, 600), ylim=(-4.2, 2), xscale="log", xlabel="m", title="Mean squared error")
    right.set_yticks([2, 0, -2, -4], ["100", "1", "0.01", "≤ 10⁻⁴"])
    legend(top, bottom)

    def update(m: int, signal: str, wavelet: str) -> str:
        f, (low, high) = standard_signal(signal), signal_range(signal, margin=8)
        methods = wavelets.linear_approximation, wavelets.nonlinear_approximation
        losses = np.array(wavelets.approximation_errors(f, wavelet)) / N
        for truth, fit, error, method, loss in zip(truths, fits, errors, methods, losses, strict=True):
            truth.set_data(TIMES, (f - low) / (high - low))
            fit.set_data(TIMES, (method(f, wavelet, m) - low) / (high - low))
            error.set_data(counts, np.log10(np.maximum(loss[1:], floor)))
        cursor.set_xdata([m, m])
        return "Mean squared error: {:.3f} with the first m, {:.3f} with the largest m.".format(*losses[:, m])

    return Explorer(
        fig,
        update,
        m=slider("coefficients kept, m", np.unique(np.geomspace(4, 512, 29).round().astype(int)), start=64),
        signal=buttons("signal", SIGNALS),
        wavelet=buttons("wavelet", {name: name for name in ("sym8", "db2", "haar")}),
    )
