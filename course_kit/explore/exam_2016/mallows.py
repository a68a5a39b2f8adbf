"""Mallows' criterion on orthonormal columns, with σ = 1 and twice as many rows as columns."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from course_kit.explore import BLUE, GREY, INK, RED, Answer, Explorer, Yours, figure, legend, slider
from course_lib._inputs import Array

PRICES = np.arange(1, 21)
REAL, STRENGTH = 5, 5.0


def samples(beta: Array, count: int) -> tuple[Array, Array]:
    """Responses, one to a row, and their σ̂². The design is the first p columns of the identity."""
    p = len(beta)
    y = np.pad(beta, (0, p)) + np.random.default_rng(0).normal(size=(count, 2 * p))
    return y, np.mean(y[:, p:] ** 2, axis=1, keepdims=True)


@cache
def claimed_and_true(real: int, chosen: bool, p: int = 50) -> tuple[Array, Array]:
    """By size, the means of σ̂²Cp and of the squared error, for the first columns or the best ones."""
    beta = np.where(np.arange(p) < real, 3.0, 0.0)
    y, sigma2_hat = samples(beta, 2000)
    order = np.argsort(-np.abs(y[:, :p])) if chosen else np.arange(p)[None]
    beta_hat, truth = np.take_along_axis(y, order, axis=1), beta[order]

    def running_mean(terms: Array) -> Array:
        return np.pad(terms.mean(axis=0), (1, 0)).cumsum()

    rss = np.sum(y**2, axis=1).mean() - running_mean(beta_hat**2)
    claimed = rss + sigma2_hat.mean() * (2 * np.arange(p + 1) - y.shape[1])
    return claimed, beta @ beta + running_mean((beta_hat - truth) ** 2 - truth**2)


def selection_bias() -> Explorer:
    """What Cp claims and what is true, for a model fixed in advance and for the best of its size."""
    fig, axes = figure(2, size=(8.6, 3.4), sharey=True)
    panels = []
    for ax, title in zip(axes, ("The first k columns", "The best k columns of each sample"), strict=True):
        ax.axhline(0, color=GREY, linewidth=0.5)
        (true,) = ax.plot([], [], color=RED, linewidth=3.5, alpha=0.6, label="true squared error")
        (claimed,) = ax.plot([], [], "--", color=BLUE, label=r"its estimate, $\hat\sigma^2 C_p$")
        (gap,) = ax.plot([], [], "o-", color=INK, linewidth=1)
        ax.set(xlim=(-1, 51), ylim=(-20, 80), xlabel="k, the size of the model", title=title)
        panels.append((claimed, true, gap))
    axes[0].set_ylabel("mean over 2000 samples")
    legend(axes[0])

    def update(k: int, real: int) -> str:
        readout = []
        for chosen, (claimed, true, gap) in zip((False, True), panels, strict=True):
            estimate, error = claimed_and_true(real, chosen)
            claimed.set_data(np.arange(len(error)), estimate)
            true.set_data(np.arange(len(error)), error)
            gap.set_data([k, k], [estimate[k], error[k]])
            readout.append(f"estimate {estimate[k]:z.1f}, truth {error[k]:z.1f}.")
        return "Fixed in advance: {}   Chosen on the data: {}".format(*readout)

    return Explorer(
        fig,
        update,
        k=slider("k", np.arange(51), start=10),
        real=slider("real variables", np.arange(9), start=0),
    )


@cache
def errors_by_price(p: int) -> tuple[Array, float, Array]:
    """The β̂ and σ̂² of one sample, and the mean squared error at each price over many."""
    beta = np.where(np.arange(p) < REAL, STRENGTH, 0.0)
    y, sigma2_hat = samples(beta, 300)
    beta_hat = y[:, :p].copy()
    order = np.argsort(-np.abs(beta_hat))
    ranked, truth = np.take_along_axis(beta_hat, order, axis=1), beta[order]
    # By size, what the best model adds to the RSS and to the error of the empty one.
    rss, change = (
        np.pad(terms, ((0, 0), (1, 0))).cumsum(axis=1)
        for terms in (-(ranked**2) / sigma2_hat, (ranked - truth) ** 2 - truth**2)
    )
    sizes, totals = np.arange(p + 1), []
    for price in PRICES:
        best = np.argmin(rss[:, : len(sizes)] + price * sizes, axis=1)
        totals.append(change[np.arange(len(y)), best].sum())
        sizes = sizes[: best.max() + 1]  # A higher price never selects a larger model.
    return beta_hat[0], sigma2_hat[0, 0], beta @ beta + np.array(totals) / len(y)


def prices(select: Callable[..., Any] | None = None) -> Explorer:
    """Five real variables among p. `select(beta_hat, sigma2_hat, price)` gives the indices that are kept."""
    yours = Yours(select, Answer("exam_2016", "kept_columns"))
    fig, (left, right) = figure(2, size=(8.6, 3.4), width_ratios=[1.4, 1])
    (dropped,) = left.plot([], [], ".", color=GREY, markersize=3, label="left out")
    (false,) = left.plot([], [], "o", color=RED, markersize=3, label="noise, kept")
    (found,) = left.plot([], [], "D", color=BLUE, label="real, kept")
    left.set(xlim=(-0.03, 1.03), ylim=(-4.5, 7), xticks=[], title="One sample")
    left.set(xlabel="the p columns, real ones first", ylabel=r"$\hat\beta_j$")
    (curve,) = right.plot([], [], color=BLUE)
    (cursor,) = right.plot([], [], "o", color=INK, markersize=6)
    right.set(yscale="log", xlim=(0, 21), ylim=(4, 1100), xticks=[2, 5, 10, 15, 20])
    right.set(xlabel="price a", ylabel="true squared error", title="Mean over 300 samples")
    right.set_yticks([5, 20, 100, 500], ["5", "20", "100", "500"])
    legend(left)

    def update(price: int, p: int) -> str:
        beta_hat, sigma2_hat, errors = errors_by_price(p)
        curve.set_data(PRICES, errors)
        cursor.set_data([price], errors[price == PRICES])
        kept = np.isin(np.arange(p), np.fromiter(yours(beta_hat, sigma2_hat, price), int))
        real = np.arange(p) < REAL
        for line, shown in (dropped, ~kept), (false, kept & ~real), (found, kept & real):
            line.set_data(np.linspace(0, 1, p)[shown], beta_hat[shown])
        return (
            f"This sample keeps {np.sum(kept & real)} real and {np.sum(kept & ~real)} false.   "
            f"Mean error {errors[price == PRICES][0]:.0f}; the least is {errors.min():.0f}, "
            f"at a = {PRICES[errors.argmin()]}."
        )

    return Explorer(
        fig,
        update,
        yours,
        price=slider("price a", PRICES, start=2),
        p=slider("p", [20, 50, 100, 200, 500, 1000], start=200),
    )
