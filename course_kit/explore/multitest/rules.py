"""From one p-value to a rule for many: validity, a fixed cut-off, and the Benjamini-Hochberg line."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
import scipy
from numpy.typing import NDArray

from course_kit.explore import (
    BLUE,
    GREEN,
    GREY,
    INK,
    PURPLE,
    RED,
    Answer,
    Explorer,
    Yours,
    figure,
    legend,
    slider,
)
from course_kit.explore.yours import Unwritten
from course_lib import multitest
from course_lib._inputs import Array


def _numbers(answer: Answer, shape: tuple[int, ...], *arguments: Any) -> Array:
    """In a hand-out the answer is the student's, and may return anything."""
    result = answer(*arguments)
    try:
        return np.asarray(result, dtype=float).reshape(shape)
    except (TypeError, ValueError):
        raise Unwritten(f"This is drawn with your {answer.id}, whose result has the wrong form.") from None


def validity() -> Explorer:
    """The exact null distribution functions of two valid p-values, and of two that are not."""
    u = np.linspace(1e-6, 0.2, 1001)
    fig, (left, right) = figure(2, size=(8.6, 3.4), sharey=True)
    for ax, title in (left, "Paired measurements"), (right, "Tosses of a fair coin"):
        ax.fill_between(u, u, 0.55, color=GREY, alpha=0.15, linewidth=0, label="not valid")
        ax.set(xlim=(0, 0.2), ylim=(0, 0.55), xticks=np.arange(5) / 20, xlabel="u", title=title)
    left.set(ylabel="P(p-value ≤ u) under the null")
    left.plot(u, u, color=BLUE, label="exact law")
    (shortcut,) = left.plot([], [], color=RED, label="Gaussian table")
    (weak,) = right.plot([], [], color=GREEN, label="at least as many heads")
    (strict,) = right.plot([], [], color=PURPLE, label="strictly more heads")
    legend(left, right)

    true_size, coin_p_values = (Answer("05_multiple_testing", id) for id in ("true_size", "coin_p_values"))
    quantiles, at = -scipy.special.ndtri(u / 2), np.searchsorted(u, 0.05)

    @cache
    def gaussian_sizes(n: int) -> Array:
        try:
            return _numbers(true_size, u.shape, n, quantiles)
        except Unwritten:  # A right answer need not accept an array.
            return np.array([_numbers(true_size, (), n, s) for s in quantiles])

    def draw_pairs(n: int) -> str:
        shortcut.set_data(u, gaussian_sizes(n))
        return f"Gaussian table: {gaussian_sizes(n)[at]:.1%}."

    def draw_coin(n: int) -> str:
        tails = np.append(0, _numbers(coin_p_values, (n + 1,), n, 0.5)[::-1])
        last = np.searchsorted(tails, u, side="right") - 1
        at_least, more = tails.take([last, last + 1], mode="clip")
        weak.set_data(u, at_least)
        strict.set_data(u, more)
        return f"At least as many heads: {at_least[at]:.1%}.   Strictly more: {more[at]:.1%}."

    def update(n: int) -> str:
        parts = ["True size of a “5% test”."]
        for draw in draw_pairs, draw_coin:
            try:
                parts.append(draw(n))
            except Unwritten as lack:
                parts.append(str(lack))
        return "   ".join(parts)

    return Explorer(fig, update, n=slider("n", [3, 4, 5, 6, 8, 10, 15, 20, 30, 50, 100], start=5))


def _proportions(false_counts: NDArray[np.int64], true_counts: NDArray[np.int64], m0: int, m1: int) -> Array:
    """The FDP of experiments that are known by their counts. Each distinct pair of counts is laid out once."""
    pairs, places = np.unique(
        np.ravel_multi_index((false_counts, true_counts), (m0 + 1, m1 + 1)), return_inverse=True
    )
    false, true = np.unravel_index(pairs[:, None], (m0 + 1, m1 + 1))
    rejected = np.hstack([np.arange(m0) < false, np.arange(m1) < true])
    return multitest.false_discovery_proportion(rejected, np.arange(m0 + m1) < m0)[places].reshape(
        false_counts.shape
    )


def cut_off() -> Explorer:
    """One cut-off for 900 true nulls and 100 real effects: one experiment, and the rates over many."""
    m0, m1, rng = 900, 100, np.random.default_rng(0)
    null, noise = rng.permutation(m0 + m1) < m0, rng.normal(size=m0 + m1)
    cuts = np.array([a * 10.0**-k for k in range(6, 0, -1) for a in (1, 2, 5)][:-2])
    signals = np.arange(2, 11) / 2
    # Independent tests give independent binomial counts, so the tests themselves need not be drawn.
    powers = {signal: scipy.special.ndtr(signal + scipy.special.ndtri(cuts)) for signal in signals}
    false_counts = rng.binomial(m0, cuts, (2000, len(cuts)))
    fdrs = {
        signal: _proportions(false_counts, rng.binomial(m1, power, false_counts.shape), m0, m1).mean(axis=0)
        for signal, power in powers.items()
    }
    fwer = scipy.special.bdtrc(0, m0, cuts)

    fig, (left, right) = figure(2, size=(9, 3.5))
    left.plot(np.flatnonzero(null), noise[null], ".", color=GREY, markersize=3, label="true null")
    (effects,) = left.plot([], [], ".", color=BLUE, label="real effect")
    (alarms,) = left.plot([], [], "x", color=RED, markersize=5, label="false positive")
    bar = left.axhline(0, color=INK, linewidth=1)
    left.set(
        ylim=(-4.2, 8.5),
        xlabel="hypothesis",
        ylabel="statistic Z",
        title="One experiment: reject above the line",
    )
    right.semilogx(cuts, fwer, color=PURPLE, label="FWER")
    (fdr_curve,) = right.plot([], [], color=RED, label="FDR")
    (power_curve,) = right.plot([], [], color=BLUE, label="power")
    cursor = right.axvline(0.05, color=INK, linewidth=1)
    right.set(
        ylim=(-0.03, 1.03), xlabel="cut-off t on the p-values", ylabel="rate", title="Over many experiments"
    )
    legend(left, right)

    def update(t: float, signal: float) -> str:
        z, at = noise + signal * ~null, np.searchsorted(cuts, t)
        found = scipy.special.ndtr(-z) <= t
        effects.set_data(np.flatnonzero(~null), z[~null])
        alarms.set_data(np.flatnonzero(found & null), z[found & null])
        bar.set_ydata([-scipy.special.ndtri(t)] * 2)
        fdr_curve.set_data(cuts, fdrs[signal])
        power_curve.set_data(cuts, powers[signal])
        cursor.set_xdata([t, t])
        return (
            f"This experiment: TP = {np.sum(found & ~null)}, FP = {np.sum(found & null)}.   "
            f"Over many: FWER {fwer[at]:.1%}, FDR {fdrs[signal][at]:.1%}, power {powers[signal][at]:.1%}."
        )

    return Explorer(
        fig, update, t=slider("cut-off t", cuts, start=0.05), signal=slider("signal μ", signals, start=3)
    )


def staircase(rule: Callable[..., Any] | None = None) -> Explorer:
    """100 sorted p-values against the line αk/m. `rule(p, alpha)` returns the mask of rejections."""
    yours = Yours(rule, multitest.benjamini_hochberg)
    m, zoom = 100, 0.1
    noise, k = np.random.default_rng(1).normal(size=m), np.arange(1, m + 1)
    fig, axes = figure(2, size=(9.2, 3.6), width_ratios=[1, 1.6])
    panels = []
    for ax in axes:
        (line,) = ax.plot([], [], color=INK, linewidth=1, label="the line αk/m")
        kinds = [
            ax.plot([], [], marker, color=colour, markerfacecolor=face, markersize=4, label=label)[0]
            for marker, colour, face, label in [
                ("o", BLUE, BLUE, "true positive"),
                ("o", BLUE, "none", "missed effect"),
                ("x", RED, RED, "false positive"),
                (".", GREY, GREY, "true null, kept"),
            ]
        ]
        panels.append((line, kinds, ax.axvline(0, color=GREEN, linestyle=":", label="number rejected")))
    axes[0].set(
        xlim=(-2, m + 2), ylim=(-0.03, 1.03), xlabel="rank k", ylabel="p-value", title="All the p-values"
    )
    axes[1].set(xlim=(-1, 62), ylim=(-0.004, zoom), xlabel="rank k", title="Zoom on the smallest")
    legend(axes[0])

    def update(alpha: float, share: float, signal: float) -> str:
        null = k <= round(share * m)
        p = scipy.special.ndtr(-noise - signal * ~null)
        found, rank = np.reshape(yours(p, alpha), m).astype(bool), np.argsort(np.argsort(p)) + 1
        groups = found & ~null, ~found & ~null, found & null, ~found & null
        for line, kinds, edge in panels:
            line.set_data([0, m], [0, alpha])
            edge.set_xdata([found.sum() + 0.5] * 2)
            for dots, group in zip(kinds, groups, strict=True):
                dots.set_data(rank[group], p[group])
        return (
            f"{found.sum()} rejected, {np.sum(found & (p > alpha * rank / m))} of them above the line.   "
            f"False positives: {groups[2].sum()}.   Bonferroni rejects {multitest.bonferroni(p, alpha).sum()}."
        )

    return Explorer(
        fig,
        update,
        yours,
        alpha=slider("α", np.arange(1, 16) / 100, start=0.1),
        share=slider("share of true nulls", np.arange(10, 20) / 20, start=0.7),
        signal=slider("signal μ", np.arange(9) / 2, start=2),
    )
