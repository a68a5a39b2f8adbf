"""How a price shrinks the selected model, and when a model that is too small is the better one."""

from functools import cache

import numpy as np

from course_kit.explore import BLUE, GREEN, GREY, INK, RED, Explorer, figure, legend, slider
from course_lib import datasets, selection
from course_lib._inputs import Array

PRICES = [0.01, 0.03, 0.1, 0.3, 0.5, 1, 1.5, 2, 4, 6, 8, 10, 12, 13, 15, 20, 50, 100, 200, 400]
COEFFICIENTS = np.arange(21) / 4


def diabetes_costs() -> Array:
    """For each size, the least RSS, in units of the full model's estimated variance."""
    X, y = datasets.diabetes()
    rss = np.asarray(selection.best_subsets(X, y).rss)
    return rss / rss[-1] * (len(y) - len(rss))


def staircase() -> Explorer:
    """The best model of each size on the diabetes data, and the size that each price selects."""
    cost = diabetes_costs()
    sizes, grid = np.arange(len(cost)), np.geomspace(0.007, 600, 600)
    fig, (left, right) = figure(2, size=(8.6, 3.3))
    (excess,) = left.plot([], [], "o-", color=BLUE, linewidth=1, label="best model of each size")
    (winner,) = left.plot([], [], "o", color=RED, markersize=8, label="selected")
    left.set(yscale="symlog", xlim=(-0.5, 10.5), ylim=(-0.3, 6000), xticks=sizes)
    left.set(xlabel="size", ylabel="criterion, less its minimum", title="At this price")
    right.plot(grid, np.argmin(cost + np.outer(grid, sizes), axis=1), color=GREY, drawstyle="steps-mid")
    (cursor,) = right.plot([], [], "o", color=RED, markersize=8)
    right.set(xscale="log", yticks=sizes, xlabel="price α", ylabel="selected size", title="At every price")
    legend(left)

    def update(price: float) -> str:
        criterion = cost + price * sizes
        best = criterion.argmin()
        excess.set_data(sizes, criterion - criterion[best])
        winner.set_data([best], [0])
        cursor.set_data([price], [best])
        return f"The selected model has size {best}."

    return Explorer(fig, update, price=slider("price α", PRICES, start=2))


@cache
def noise() -> Array:
    """Gaussian draws, corrected to have exactly mean 0 and covariance I: a linear estimator's risk is exact."""
    draws = np.random.default_rng(0).normal(size=(4000, 2))
    return np.linalg.qr(draws - draws.mean(axis=0)).Q * np.sqrt(len(draws))


def fits(X: Array, beta: Array, noise: Array) -> tuple[Array, Array]:
    """Least squares with both columns, and with the first alone. One estimate for each row of `noise`."""
    y = X @ beta + noise
    return y @ np.linalg.pinv(X).T, y @ np.linalg.pinv(X * [1, 0]).T


def mean_error(estimates: Array, beta: Array) -> float:
    return float(np.mean(np.sum((estimates - beta) ** 2, axis=1)))


def estimates(beta2: float, rho: float) -> tuple[Array, Array, Array]:
    """Both columns, the first alone, and the choice of Cp, for unit columns in their own plane and σ = 1."""
    X = np.array([[1, rho], [0, np.sqrt(1 - rho**2)]])
    full, short = fits(X, np.array([1, beta2]), noise())
    fall_in_rss = np.sum(((full - short) @ X.T) ** 2, axis=1, keepdims=True)
    return full, short, np.where(fall_in_rss > 2, full, short)


@cache
def risks(rho: float) -> Array:
    """One row for each of `COEFFICIENTS`, and one column for each of the three estimators."""
    return np.array([[mean_error(e, np.array([1, b])) for e in estimates(b, rho)] for b in COEFFICIENTS])


def wrong_model() -> Explorer:
    """The estimates of the true and of the wrong model, and their risks."""
    fig, (left, right) = figure(2, size=(8.6, 3.7), width_ratios=[1, 1.3])
    clouds = [left.plot([], [], ".", color=colour, alpha=0.5, markersize=4)[0] for colour in (BLUE, RED)]
    (truth,) = left.plot([], [], "*", color=INK, markersize=11, label="truth")
    left.set(xlim=(-12, 14), ylim=(-11, 18), title="200 samples")
    left.set(xlabel="first coefficient", ylabel="second coefficient")
    curves = [
        right.plot([], [], style, color=colour, label=label)[0]
        for style, colour, label in (
            ("-", BLUE, "true model"),
            ("-", RED, "wrong model"),
            ("--", GREEN, "chosen by $C_p$"),
        )
    ]
    (cursor,) = right.plot([], [], "o", color=INK)
    right.set(yscale="log", xlim=(-0.1, 5.1), ylim=(0.85, 60), xlabel=r"$\beta_2^*$", ylabel="risk")
    right.set_yticks([1, 2, 5, 10, 20, 50], ["1", "2", "5", "10", "20", "50"])
    legend(left, right)

    def update(beta2: float, rho: float) -> str:
        for cloud, points in zip(clouds, estimates(beta2, rho), strict=False):
            cloud.set_data(*points[:200].T)
        truth.set_data([1], [beta2])
        for curve, risk in zip(curves, risks(rho).T, strict=True):
            curve.set_data(COEFFICIENTS, risk)
        here = risks(rho)[COEFFICIENTS.searchsorted(beta2)]
        cursor.set_data([beta2] * 3, here)
        return "Risk of the true model {:.1f}, of the wrong one {:.1f}, of the choice of Cp {:.1f}.".format(
            *here
        )

    return Explorer(
        fig,
        update,
        beta2=slider("β₂*", COEFFICIENTS, start=1),
        rho=slider("cosine ρ", [0, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95], start=0.9),
    )
