"""Least squares against other linear estimators, and the elastic net on correlated columns."""

from collections.abc import Mapping
from functools import cache

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from course_kit.explore import BLUE, GREY, INK, ORANGE, Explorer, buttons, figure, legend, slider
from course_lib import penalized
from course_lib._inputs import Array

POINTS = np.linspace(-1, 1, 12)
DESIGN = np.column_stack([np.ones(len(POINTS)), POINTS])
LINE = np.array([0.5, 0.5])
LEAST_SQUARES = np.linalg.pinv(DESIGN)
GROUP_TRUTH = np.array([4.0, 4, 4, 0, 0, 0, 0, 0])


def line_through(first: NDArray[np.bool], second: NDArray[np.bool]) -> Array:
    """The matrix C of the line through the centres of two groups of points, given as masks."""
    averages = np.array([first / first.sum(), second / second.sum()])
    return np.linalg.solve(averages @ DESIGN, averages)


RIVALS = {
    "the two end points": line_through(POINTS == -1, POINTS == 1),
    "the two halves": line_through(POINTS < 0, POINTS > 0),
    "least squares, halved": LEAST_SQUARES / 2,
}


def ellipse(C: Array) -> Array:
    """Around the mean of CY, an outline whose shadow on any axis reaches one standard deviation."""
    angles = np.linspace(0, 2 * np.pi, 120)
    return (C @ DESIGN @ LINE)[:, None] + np.linalg.cholesky(C @ C.T) @ [np.cos(angles), np.sin(angles)]


def mean_squared_error(C: Array) -> float:
    return float(np.sum((C @ DESIGN @ LINE - LINE) ** 2) + np.sum(C**2))


def rivals() -> Explorer:
    """Linear estimators of a straight line, on the way from least squares to a rival."""
    fig, (left, right) = figure(2, size=(8.6, 3.6))
    left.axhline(0, color=GREY, linewidth=0.5)
    left.plot(POINTS, LEAST_SQUARES[1], "o-", color=BLUE, label="least squares")
    (weights,) = left.plot([], [], "s--", color=ORANGE, label="rival")
    left.set(ylim=(-0.56, 0.56), xlabel="position of the observation", ylabel="weight")
    left.set_xticks([-1, 0, 1])
    right.set_xticks([0, 0.5, 1])
    left.set_title("The row of C that estimates the slope")
    right.plot(*ellipse(LEAST_SQUARES), color=BLUE)
    right.plot(*LINE, "+", color=INK, markersize=9, label="truth")
    (outline,) = right.plot([], [], "--", color=ORANGE)
    right.set(xlim=(-0.5, 1.5), ylim=(-0.3, 1.3), xlabel="intercept", ylabel="slope", aspect="equal")
    right.set_title("The spread of the estimates")
    legend(left, right)

    def update(rival: str, share: float) -> str:
        C = LEAST_SQUARES + share * (RIVALS[rival] - LEAST_SQUARES)
        weights.set_data(POINTS, C[1])
        outline.set_data(*ellipse(C))
        return (
            f"Mean squared error: {mean_squared_error(C):.3f} for the rival, "
            f"{mean_squared_error(LEAST_SQUARES):.3f} for least squares."
        )

    return Explorer(
        fig,
        update,
        rival=buttons("rival", {name: name for name in RIVALS}),
        share=slider("share of the rival", np.arange(1, 11) / 10, start=1),
    )


@cache
def group_estimates(rho: float, lam2: float) -> Array:
    """β̃ at λ₁ = 3 in 30 samples. Three unit columns have inner products rho; five more are orthogonal to all."""
    gram = np.eye(len(GROUP_TRUTH))
    gram[:3, :3] = rho + (1 - rho) * np.eye(3)
    # Only the noise in the span of the columns matters, so a square design stands for any number of rows.
    X = np.linalg.cholesky(gram).T
    samples = X @ GROUP_TRUTH + np.random.default_rng(0).normal(size=(30, len(X)))
    return np.array([penalized.elastic_net(X, y, 3, lam2).coef for y in samples])


def grouping() -> Explorer:
    """The Lasso and the elastic net on a group of three similar columns."""
    columns = np.arange(1, len(GROUP_TRUTH) + 1)
    fig, (left, right) = figure(2, size=(8.6, 3.5))
    left.axhline(0, color=GREY, linewidth=0.5)
    left.plot(columns, GROUP_TRUTH, "_", color=INK, markersize=22, label="truth")
    (lasso_all,) = left.plot([], [], "x", color=ORANGE, alpha=0.7, label="Lasso")
    (net_all,) = left.plot([], [], "o", color=BLUE, alpha=0.5, label="elastic net")
    left.set(xlim=(0.4, 8.6), ylim=(-2.5, 13.5), xlabel="column", ylabel="coefficient")
    left.set_title("The estimates in 30 samples")
    right.axline((0, 0), slope=1, color=GREY, linewidth=0.5)
    (lasso_pair,) = right.plot([], [], "x", color=ORANGE)
    (net_pair,) = right.plot([], [], "o", color=BLUE, alpha=0.5)
    right.set(xlim=(-1, 13.5), ylim=(-1, 13.5), xlabel="coefficient 1", ylabel="coefficient 2")
    right.set_title("Two members of the group")
    legend(left)

    def update(rho: float, lam2: float, rescaled: bool) -> str:
        lasso, net = group_estimates(rho, 0), group_estimates(rho, lam2) * (1 + lam2 * rescaled)
        for every, pair, coefs, shift in (
            (lasso_all, lasso_pair, lasso, -0.15),
            (net_all, net_pair, net, 0.15),
        ):
            every.set_data(np.tile(columns + shift, len(coefs)), coefs.ravel())
            pair.set_data(coefs[:, 0], coefs[:, 1])
        kept = [coefs[:, :3].all(axis=1).sum() for coefs in (lasso, net)]
        return (
            f"Samples with the whole group kept: {kept[0]} for the Lasso, {kept[1]} for the net.   "
            f"Mean coefficient in the group: {lasso[:, :3].mean():.1f} and {net[:, :3].mean():.1f}."
        )

    return Explorer(
        fig,
        update,
        rho=slider("ρ", [0, 0.5, 0.8, 0.9, 0.95, 0.99, 0.999], start=0.5),
        lam2=slider("λ₂", [0.01, 0.03, 0.1, 0.3, 1, 3], start=0.1),
        rescaled=buttons("net", {"as it is": False, "times 1 + λ₂": True}),
    )


def spectrum_selection(fits: Mapping[str, Array]) -> Figure:
    """One panel for each vector of coefficients on the 401 wavelengths of the gasolines."""
    fig, axes = figure(len(fits), size=(9, 2.6))
    for ax, (title, coef) in zip(axes, fits.items(), strict=True):
        ax.axhline(0, color=GREY, linewidth=0.5)
        ax.vlines(np.linspace(900, 1700, len(coef)), 0, coef, color=BLUE, linewidth=1)
        ax.set(xlabel="wavelength (nm)", title=f"{title}: {np.count_nonzero(coef)} selected")
    axes[0].set_ylabel("coefficient")
    return fig
