"""The degrees of freedom of a search, and ridge's trade between bias and variance. Throughout, σ = 1."""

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
    RED,
    Answer,
    Explorer,
    Yours,
    buttons,
    figure,
    legend,
    slider,
)
from course_lib import model_selection
from course_lib._inputs import Array

N, REAL = 50, 5
SIZES = np.arange(N + 1)
LAMS = np.geomspace(0.001, 10, 25)
STRONG, WEAK = np.array([[1, 1], [1, -1]]) / np.sqrt(2)


@cache
def keep_largest(strength: float) -> tuple[Array, Array, Array]:
    """For each k, the degrees of freedom, mean RSS and risk of keeping the k largest observations."""
    mean = np.where(np.arange(N) < REAL, strength, 0.0)
    y = mean + np.random.default_rng(0).normal(size=(4000, N))
    order = np.argsort(-np.abs(y))
    y, truth = np.take_along_axis(y, order, axis=1), mean[order]

    def over_kept(terms: Array) -> Array:
        return np.pad(terms.mean(axis=0), (1, 0)).cumsum()

    explained = over_kept(y**2)
    risk = mean @ mean + over_kept((y - truth) ** 2 - truth**2)
    return over_kept(y * (y - truth)), explained[-1] - explained, risk


def search_cost() -> Explorer:
    """Keeping the k largest of 50 observations: its degrees of freedom, and what ignoring them does to Cp."""
    fig, (left, right) = figure(2, size=(8.6, 3.5))
    left.plot(SIZES, SIZES, ":", color=GREY, label="df = k")
    (freedom,) = left.plot([], [], color=GREEN, label="true df")
    left.set(xlim=(-1, 51), ylim=(-1, 53), xlabel="k, the number kept", ylabel="degrees of freedom")
    right.axhline(0, color=GREY, linewidth=0.5)
    (true,) = right.plot([], [], color=RED, linewidth=3.5, alpha=0.6, label="risk")
    (fair,) = right.plot([], [], "--", color=BLUE, label="$C_p$ with the true df")
    (naive,) = right.plot([], [], color=PURPLE, label="$C_p$ with df = k")
    right.set(xlim=(-1, 51), ylim=(-20, 130), xlabel="k, the number kept", ylabel="mean over 4000 samples")
    gaps = [ax.plot([], [], "o-", color=INK, linewidth=1)[0] for ax in (left, right)]
    legend(left, right)

    def update(k: int, strength: float) -> str:
        df, rss, risk = keep_largest(strength)
        with_df, with_k = (model_selection.estimated_risk(rss, d, N, 1) for d in (df, SIZES))
        for line, values in (freedom, df), (true, risk), (fair, with_df), (naive, with_k):
            line.set_data(SIZES, values)
        gaps[0].set_data([k, k], [k, df[k]])
        gaps[1].set_data([k, k], [with_k[k], risk[k]])
        return (
            f"df = {df[k]:.1f}.   Risk {risk[k]:.1f}.   "
            f"Mean Cp: {with_df[k]:z.1f} with the true df, {with_k[k]:z.1f} with df = k."
        )

    return Explorer(
        fig, update, k=slider("k", SIZES, start=5), strength=slider("signal", np.arange(11) / 2, start=0)
    )


def in_the_eigenbasis(rho: float, axis: int) -> tuple[Array, Array]:
    """The eigenvalues of XᵀX, and the true coefficients, which lie along one eigenvector."""
    return np.array([1 + rho, 1 - rho]), 3 * np.eye(2)[axis]


def ridge_cloud(terms: Callable[..., Any] | None = None) -> Explorer:
    """Ridge on two correlated columns. `terms(mu, theta, sigma, lam)` gives its squared bias and variance."""
    yours = Yours(terms, Answer("exam_2019", "ridge_terms"))
    noise, basis = np.random.default_rng(0).normal(size=(150, 2)), np.array([STRONG, WEAK])
    fig, (left, right) = figure(2, size=(8.6, 3.7), width_ratios=[1, 1.4])
    (plain,) = left.plot([], [], ".", color=GREY, markersize=3, label="least squares")
    (cloud,) = left.plot([], [], ".", color=BLUE, markersize=3, label="ridge")
    (target,) = left.plot([], [], "*", color=RED, markersize=11, markeredgecolor="white", label=r"$\beta^*$")
    left.set(xlim=(-10, 10), ylim=(-10, 10), aspect="equal", title="150 samples")
    left.set(xlabel="first coefficient", ylabel="second coefficient")
    curves = [
        right.plot([], [], style, color=colour, label=label)[0]
        for style, colour, label in (
            ("--", ORANGE, "squared bias"),
            ("--", GREEN, "variance"),
            ("-", INK, "risk"),
        )
    ]
    (cursor,) = right.plot([], [], "o", color=INK, markersize=6)
    right.set(xscale="log", xlim=(0.0008, 12), ylim=(-0.2, 11), xlabel="λ", ylabel="mean squared error")
    right.set_xticks([0.001, 0.01, 0.1, 1, 10], ["0.001", "0.01", "0.1", "1", "10"])
    legend(left, right)

    @cache
    def along_the_grid(rho: float, axis: int) -> Array:
        return np.array([yours(*in_the_eigenbasis(rho, axis), 1.0, lam) for lam in LAMS], dtype=float).T

    def update(lam: float, rho: float, axis: int) -> str:
        mu, theta = in_the_eigenbasis(rho, axis)
        least_squares = theta + noise / np.sqrt(mu)
        plain.set_data(*(least_squares @ basis).T)
        cloud.set_data(*(least_squares * mu / (mu + lam) @ basis).T)
        target.set_data(*(theta @ basis)[:, None])
        bias, variance = along_the_grid(rho, axis)
        risk, here = bias + variance, LAMS.searchsorted(lam)
        for curve, values in zip(curves, (bias, variance, risk), strict=True):
            curve.set_data(LAMS, values)
        cursor.set_data([lam], [risk[here]])
        return (
            f"Squared bias {bias[here]:.2f} + variance {variance[here]:.2f} = {risk[here]:.2f}.   "
            f"Least squares: {np.sum(1 / mu):.2f}.   Best ridge: {risk.min():.2f}, at λ = {LAMS[risk.argmin()]:.2g}."
        )

    return Explorer(
        fig,
        update,
        yours,
        lam=slider("λ", LAMS, start=0.01, digits=2),
        rho=slider("correlation", np.arange(10) / 10, start=0.9),
        axis=buttons("true coefficients", {"equal": 0, "opposite": 1}),
    )
