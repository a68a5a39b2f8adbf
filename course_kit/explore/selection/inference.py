"""What noise does to least squares: to its coefficients, its residuals and its tests."""

from functools import cache

import numpy as np
import scipy

from course_kit.explore import BLUE, GREY, INK, ORANGE, RED, Explorer, buttons, figure, legend, slider
from course_lib._inputs import Array


def collinearity() -> Explorer:
    """Least squares on two unit columns, for 300 draws of the noise, as the columns close up."""
    noise, truth = np.random.default_rng(0).normal(size=(300, 2)), np.ones(2)
    fig, (left, right) = figure(2, size=(8.4, 3.8))
    (fits,) = left.plot([], [], ".", color=BLUE, alpha=0.4, label="one draw of the noise")
    (first,) = left.plot([], [], "o-", color=INK, markevery=[1], label="column X₁")
    (second,) = left.plot([], [], "o-", color=ORANGE, markevery=[1], label="column X₂")
    (mean,) = left.plot([], [], "*", color=RED, markersize=11, label="the truth")
    left.set(xlim=(-0.7, 2.9), ylim=(-1.4, 1.4), aspect="equal", title="The fitted vector")
    left.set(xlabel="the plane of the columns: along X₁ + X₂", ylabel="along X₁ − X₂")
    right.axhline(0, color=GREY, linewidth=0.5)
    right.axvline(0, color=GREY, linewidth=0.5)
    (coefs,) = right.plot([], [], ".", color=BLUE, alpha=0.4)
    (star,) = right.plot([], [], "*", color=RED, markersize=11)
    right.set(xlim=(-4.5, 6.5), ylim=(-4.5, 6.5), aspect="equal", title="The coefficients")
    right.set(xlabel="coefficient of X₁", ylabel="coefficient of X₂")
    legend(left)

    def update(rho: float, sigma: float) -> str:
        along, across = np.sqrt((1 + rho) / 2), np.sqrt((1 - rho) / 2)
        X = np.array([[along, along], [across, -across]])
        fitted = X @ truth + sigma * noise
        estimates = np.linalg.solve(X, fitted.T)
        first.set_data([0, along], [0, across])
        second.set_data([0, along], [0, -across])
        fits.set_data(*fitted.T)
        mean.set_data(*(X @ truth)[:, None])
        coefs.set_data(*estimates)
        star.set_data(*truth[:, None])
        wrong = np.mean((estimates < 0).any(axis=0))
        return f"Both true coefficients are 1. In {wrong:.0%} of the draws, an estimate is negative."

    return Explorer(
        fig,
        update,
        rho=slider("ρ", [-0.9, -0.6, -0.3, 0, 0.3, 0.6, 0.8, 0.9, 0.95, 0.98, 0.99], start=0),
        sigma=slider("σ", [0.05, 0.1, 0.15, 0.2], start=0.2),
    )


def cochran() -> Explorer:
    """Noise of variance 1 in 12 dimensions, split between a subspace and its orthogonal complement."""
    n, rng = 12, np.random.default_rng(0)
    basis = np.linalg.qr(rng.normal(size=(n, n)))[0]
    shape, shown = (4000, n), 800
    draws = {
        "Gaussian": rng.normal(size=shape),
        "coin flips, ±1": rng.choice([-1.0, 1.0], shape),
        "heavy tails (Laplace)": rng.laplace(0, 0.5**0.5, shape),
    }
    energies = {law: np.cumsum((noise @ basis) ** 2, axis=1) for law, noise in draws.items()}
    grid = np.linspace(0, 35, 141)

    fig, (left, right) = figure(2, size=(8.6, 3.6), width_ratios=[1, 1.25])
    (cloud,) = left.plot([], [], ".", color=BLUE, markersize=2.5, alpha=0.5)
    reach = (0, np.sqrt(max(energy[:shown].max() for energy in energies.values())))
    left.set(xlim=reach, ylim=reach, aspect="equal", title="The two parts of the noise")
    left.set(xlabel="length of the part in E", ylabel="length of the residual")
    (seen,) = right.plot([], [], color=BLUE, linewidth=2.5, label="simulation")
    (law_curve,) = right.plot([], [], "--", color=ORANGE, label="χ² with 12 − dim E degrees of freedom")
    right.set(xlim=(0, 35), ylim=(0, 1.03), xlabel="t", ylabel="probability that it is at most t")
    right.set_title("The squared length of the residual")
    legend(right)

    def update(law: str, d: int) -> str:
        inside = energies[law][:, d - 1]
        outside = np.maximum(energies[law][:, -1] - inside, 0)
        cloud.set_data(np.sqrt(inside[:shown]), np.sqrt(outside[:shown]))
        seen.set_data(grid, np.searchsorted(np.sort(outside), grid) / len(outside))
        law_curve.set_data(grid, scipy.special.chdtr(n - d, grid))
        return (
            f"Mean squared lengths: {inside.mean():.1f} in E, {outside.mean():.1f} in the residual.   "
            f"Their correlation: {np.corrcoef(inside, outside)[0, 1]:+.2f}."
        )

    laws = buttons("noise", {law: law for law in draws})
    return Explorer(fig, update, law=laws, d=slider("dim E", np.arange(1, 11), start=4))


def fisher() -> Explorer:
    """The two tests for a third column, with 16 observations and 12 orthonormal columns in all."""
    n, p, tested, draws = 16, 12, 2, 20_000
    # In an orthonormal basis that starts with the columns, each RSS is a sum of squared coordinates.
    noise = np.random.default_rng(0).normal(size=(draws, n))
    signals, levels = np.arange(0, 6.25, 0.25), np.linspace(0.001, 0.999, 150)
    freedoms = n - tested - 1, n - p

    @cache
    def variances(forgotten: float) -> tuple[Array, Array]:
        squares = (noise + forgotten * (np.arange(n) == tested + 1)) ** 2
        return squares[:, tested + 1 :].mean(axis=1), squares[:, p:].mean(axis=1)

    @cache
    def powers(forgotten: float, test: int) -> Array:
        bar = scipy.special.fdtri(1, freedoms[test], 0.95) * variances(forgotten)[test]
        return np.array([np.mean((noise[:, tested] + signal) ** 2 > bar) for signal in signals])

    cuts = [scipy.special.fdtri(1, freedom, 1 - levels) for freedom in freedoms]
    fig, (left, right) = figure(2, size=(8.6, 3.4))
    left.plot([0, 1], [0, 1], ":", color=GREY)
    right.axhline(0.05, linestyle=":", color=GREY, label="rejecting at the rate α")
    styles = [
        (BLUE, "-", "F: variance from the larger model"),
        (ORANGE, "--", "G: variance from the full model"),
    ]
    rates = [left.plot([], [], dash, color=colour, label=name)[0] for colour, dash, name in styles]
    curves = [right.plot([], [], dash, color=colour)[0] for colour, dash, _ in styles]
    cursor = right.axvline(0, color=INK, linewidth=1)
    left.set(
        xlim=(0, 1), ylim=(0, 1.03), xlabel="level α", ylabel="share of rejections", title="At this effect"
    )
    right.set(xlim=(-0.1, 6.1), ylim=(0, 1.03), xlabel="effect of the tested column, in units of σ")
    right.set_title("At the level 5%")
    legend(left, right)

    def update(signal: float, forgotten: float) -> str:
        for test in range(2):
            statistics = np.sort((noise[:, tested] + signal) ** 2 / variances(forgotten)[test])
            rates[test].set_data(levels, 1 - np.searchsorted(statistics, cuts[test]) / draws)
            curves[test].set_data(signals, powers(forgotten, test))
        cursor.set_xdata([signal, signal])
        f, g = (powers(forgotten, test)[np.searchsorted(signals, signal)] for test in range(2))
        return f"At the level 5%, F rejects in {f:.1%} of {draws:,} samples, and G in {g:.1%}."

    return Explorer(
        fig,
        update,
        signal=slider("effect of the tested column", signals, start=0),
        forgotten=slider("effect of a column left out", np.arange(11), start=0),
    )
