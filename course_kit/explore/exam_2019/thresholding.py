"""The risk of hard thresholding: four terms for one coefficient, and three parts for a function."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from course_kit.explore import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PURPLE,
    Answer,
    Explorer,
    Yours,
    figure,
    legend,
    slider,
)
from course_lib import wavelets
from course_lib._inputs import Array

N, POINTS, WAVELET = 1024, 4096, "sym8"
TAU = 1 / np.sqrt(N)
LAST_LEVELS = np.arange(3, 12)
LEVEL = np.repeat(np.arange(-1, 12), [1, *2 ** np.arange(12)])


def bound_terms(beta: Array, eta: float) -> Array:
    """A, B, C and D, one to a row, for a noise level of 1."""
    from scipy.special import ndtr

    alarm = np.full_like(beta, wavelets.hard_threshold_risk(0, eta / 2), dtype=float)
    size = np.abs(beta)
    return np.array([alarm, beta**2 * (size <= 2 * eta), size > eta / 2, beta**2 * 2 * ndtr(-eta)])


def four_terms() -> Explorer:
    """The four terms, stacked, and the exact risk that they bound."""
    ratios = np.linspace(0, 3, 301)
    fig, ax = figure(size=(8, 3.5))
    labels = "A: tiny, kept", "B: not huge, dropped", "C: not tiny, kept", "D: huge, dropped"
    layers = [
        ax.fill([0], [0], color=colour, alpha=0.6, linewidth=0, label=label)[0]
        for colour, label in zip((GREEN, ORANGE, BLUE, PURPLE), labels, strict=True)
    ]
    (exact,) = ax.plot([], [], color=INK, label="exact risk")
    (cursor,) = ax.plot([], [], "o-", color=INK, linewidth=0.8)
    ax.set(xlim=(-0.03, 3.03), ylim=(-0.1, 5.2), xlabel="β / η", ylabel="risk / η²")
    legend(ax)

    def update(ratio: float, eta: float) -> str:
        tops = np.pad(bound_terms(ratios * eta, eta), ((1, 0), (0, 0))).cumsum(axis=0) / eta**2
        for layer, low, high in zip(layers, tops, tops[1:], strict=False):
            layer.set_xy(np.column_stack([np.r_[ratios, ratios[::-1]], np.r_[low, high[::-1]]]))
        exact.set_data(ratios, wavelets.hard_threshold_risk(ratios * eta, eta) / eta**2)
        terms = bound_terms(np.array([ratio * eta]), eta)[:, 0]
        risk = float(wavelets.hard_threshold_risk(ratio * eta, eta))
        cursor.set_data([ratio, ratio], np.array([risk, terms.sum()]) / eta**2)
        parts = ", ".join(f"{name} = {value:.3g}" for name, value in zip("ABCD", terms, strict=True))
        return f"In units of τ²: {parts}.   Their sum is {terms.sum():.3g}, and the exact risk {risk:.3g}."

    return Explorer(
        fig,
        update,
        ratio=slider("β / η", np.arange(31) / 10, start=1),
        eta=slider("η / τ", np.arange(4, 13) / 2, start=2),
    )


@cache
def doppler() -> tuple[Array, Array, Array]:
    """The signal, its coefficients as a function on [0, 1], and one noisy version of them."""
    f = wavelets.donoho_johnstone("doppler", POINTS, sd=7)
    beta = wavelets.dwt(f, WAVELET) / np.sqrt(POINTS)
    return f, beta, beta + TAU * np.random.default_rng(0).normal(size=POINTS)


def levels(parts: Callable[..., Any] | None = None) -> Explorer:
    """The choice of the last level. `parts(beta, level, J, eta, tau)` gives the three parts of the risk."""
    yours = Yours(parts, Answer("exam_2019", "three_parts"))
    f, beta, observed = doppler()
    shown = slice(POINTS // 2)
    t = (np.arange(1, POINTS + 1) / POINTS)[shown]
    fig, (left, right) = figure(2, size=(8.6, 3.5), width_ratios=[1.5, 1])
    left.plot(t, f[shown], color=GREY, linewidth=2.5, alpha=0.6, label="f")
    (estimate,) = left.plot([], [], color=BLUE, linewidth=0.7, label="its estimate")
    left.set(xlim=(0, 0.5), ylim=(-20, 20), xlabel="t", ylabel="value", title="The left half of Doppler")
    curves = [
        right.plot([], [], style, color=colour, label=label)[0]
        for style, colour, label in (
            ("--", GREEN, "details up to J"),
            ("--", ORANGE, "beyond J"),
            ("-", INK, "risk"),
        )
    ]
    (cursor,) = right.plot([], [], "o", color=INK, markersize=6)
    right.set_yscale("symlog", linthresh=0.01)
    right.set(
        xlim=(2.7, 11.3), ylim=(-0.001, 20), xticks=LAST_LEVELS, xlabel="J", ylabel="mean squared error"
    )
    right.set_yticks([0, 0.01, 0.1, 1, 10], ["0", "0.01", "0.1", "1", "10"])
    legend(left, right)

    @cache
    def by_last_level(eta: float) -> Array:
        return np.array([yours(beta, LEVEL, J, eta, TAU) for J in LAST_LEVELS.tolist()], dtype=float).T

    def update(J: int, gamma: float) -> str:
        eta = TAU * np.sqrt(2 * gamma * np.log(N))
        kept = wavelets.hard_threshold(observed, eta * (LEVEL >= 0)) * (LEVEL <= J)
        estimate.set_data(t, np.sqrt(POINTS) * wavelets.idwt(kept, WAVELET)[shown])
        coarse, details, beyond = by_last_level(eta)
        risk = coarse + details + beyond
        for curve, values in zip(curves, (details, beyond, risk), strict=True):
            curve.set_data(LAST_LEVELS, values)
        here, count = risk[J - LAST_LEVELS[0]], 2 ** (J + 1)
        cursor.set_data([J], [here])
        return (
            f"Risk {here:.3f}, with {np.count_nonzero(kept)} of the {count} coefficients of Γ kept in this sample.   "
            f"The theorem needs γ ≥ {8 * np.log(count) / np.log(N):.1f}."
        )

    return Explorer(
        fig,
        update,
        yours,
        J=slider("J", LAST_LEVELS, start=6),
        gamma=slider("γ", [0, 0.25, 0.5, 1, 2, 4, 8], start=0),
    )
