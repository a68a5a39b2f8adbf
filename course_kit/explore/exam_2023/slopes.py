"""Choosing the dimension of a functional regression, on simulated curves and on Tecator's spectra."""

from functools import cache

import numpy as np
from matplotlib.figure import Figure

from course_kit.explore import BLUE, GREY, INK, RED, Explorer, buttons, figure, legend, slider
from course_lib import datasets, fpca
from course_lib._inputs import Array

KAPPAS = np.array([0, 0.5, 1, 1.5, 2, 3, 4, 6, 8, 12, 16, 32, 64, 128])
SIGMA, T = 0.2, (np.arange(60) + 0.5) / 60
WAVELENGTHS = np.linspace(850, 1050, 100)


@cache
def simulation(rough: bool) -> tuple[Array, list[fpca.Regression], Array]:
    """The true slope, the fits to 200 noisy responses on 100 fixed curves, and the loss of each by dimension."""
    rng, k = np.random.default_rng(0), np.arange(1, 31)
    waves = np.sqrt(2) * np.cos(np.pi * np.outer(k - 1, T))
    curves = rng.normal(size=(100, 30)) / k @ waves
    curves -= curves.mean(axis=0)
    slope = 3 * waves[14] if rough else [1, 2, -1.5, 1] @ waves[:4]
    signal = curves @ slope / len(T)
    fits = [fpca.regress(curves, signal + SIGMA * rng.normal(size=100)) for _ in range(200)]
    scores = fits[0].components.scores(curves)
    losses = [np.mean((np.cumsum(scores * fit.coefficients, axis=1).T - signal) ** 2, axis=1) for fit in fits]
    return slope, fits, np.array(losses)


@cache
def choices(rough: bool) -> tuple[Array, Array]:
    """The dimension that each κ selects in each sample, and the mean loss of each κ."""
    _, fits, losses = simulation(rough)
    chosen = np.array([[fit.dimension(kappa, SIGMA**2) for kappa in KAPPAS] for fit in fits])
    return chosen, np.take_along_axis(losses, chosen - 1, axis=1).mean(axis=0)


def dimension() -> Explorer:
    """A known slope, and what each constant in the penalty makes of it."""
    studies = {rough: (simulation(rough), choices(rough)) for rough in (False, True)}
    fig, (left, right) = figure(2, size=(8.6, 3.4))
    (truth,) = left.plot([], [], color=GREY, linewidth=3.5, label="true slope")
    (estimate,) = left.plot([], [], color=BLUE, label="estimate")
    left.set(xlim=(0, 1), ylim=(-13, 13), xlabel="t", ylabel="slope function", title="One sample")
    (risk,) = right.plot([], [], color=RED, label="selected dimension")
    (oracle,) = right.plot([], [], "--", color=INK, linewidth=1, label="best fixed dimension")
    (cursor,) = right.plot([], [], "o", color=RED, markersize=6)
    right.set(xlim=(-0.5, len(KAPPAS) - 0.5), yscale="log", ylim=(0.002, 0.1), title="Mean over 200 samples")
    right.set(xlabel="κ", ylabel="loss")
    right.set_yticks([0.003, 0.01, 0.03, 0.1], ["0.003", "0.01", "0.03", "0.1"])
    right.set_xticks(range(len(KAPPAS)), [f"{kappa:g}" for kappa in KAPPAS])
    legend(left, right)

    def update(rough: bool, kappa: float) -> str:
        (slope, fits, losses), (chosen, risks) = studies[rough]
        k, best = int(np.searchsorted(KAPPAS, kappa)), losses.mean(axis=0).min()
        truth.set_data(T, slope)
        estimate.set_data(T, fits[0].slope(int(chosen[0, k])))
        risk.set_data(range(len(KAPPAS)), risks)
        oracle.set_data([0, len(KAPPAS) - 1], [best, best])
        cursor.set_data([k], [risks[k]])
        return (
            f"Dimension {chosen[0, k]} in this sample, {chosen[:, k].mean():.1f} on average.   "
            f"Mean loss {risks[k]:.4f}: {risks[k] / best:.2f} times that of the best fixed dimension."
        )

    return Explorer(
        fig,
        update,
        rough=buttons("true slope", {"smooth": False, "oscillating": True}),
        kappa=slider("κ", KAPPAS, start=0),
    )


@cache
def tecator() -> tuple[Array, fpca.Regression, Array]:
    """The training spectra, their fit, and its test error by dimension. Repeated rows are left out."""
    table = datasets.load("tecator").drop_duplicates()
    curves, fat, train = table.filter(like="x_").to_numpy(), table["fat"].to_numpy(), table.index < 172
    fit = fpca.regress(curves[train], fat[train])
    errors = [np.mean((fat[~train] - fit.predict(curves[~train], m)) ** 2) for m in range(len(fit.contrasts))]
    return curves[train], fit, np.array(errors)


def spectra() -> Figure:
    """The training spectra, and their first eigenfunctions."""
    curves, fit, _ = tecator()
    fig, (left, right) = figure(2, size=(8.6, 3.3))
    left.plot(WAVELENGTHS, curves.T, color=GREY, linewidth=0.4)
    left.set(xlabel="wavelength (nm)", ylabel="absorbance", title=f"{len(curves)} samples of meat")
    shares = fit.components.eigenvalues / fit.components.eigenvalues.sum()
    for k, function in enumerate(fit.components.functions[:4]):
        right.plot(WAVELENGTHS, function, label=rf"$\hat\psi_{k + 1}$: {shares[k]:.1%}")
    right.set(xlabel="wavelength (nm)", ylabel="value", title="Eigenfunctions, and their shares of variance")
    legend(right)
    return fig


def fat_content() -> Explorer:
    """The penalised dimension on Tecator's spectra, judged on samples that took no part in it."""
    _, fit, errors = tecator()
    fig, (left, right) = figure(2, size=(8.6, 3.4))
    (shape,) = left.plot([], [], color=INK, linewidth=1.2)
    left.set(xlim=(850, 1050), ylim=(-1.1, 1.1), xlabel="wavelength (nm)", ylabel="slope, scaled to height 1")
    right.plot(fit.contrasts, "--", color=GREY, label="training samples")
    right.plot(errors, color=RED, label="test samples")
    (criterion,) = right.plot([], [], color=BLUE, label="contrast + penalty")
    cursor = right.axvline(1, color=INK, linewidth=0.8)
    right.set(xlim=(0, 102), yscale="log", ylim=(0.4, 500), xlabel="dimension m", ylabel="mean squared error")
    right.set_yticks([1, 10, 100], ["1", "10", "100"])
    legend(right)

    def update(pilot: int, kappa: float) -> str:
        sigma2, dimensions = fit.noise_variance(pilot), np.arange(len(errors))
        m = fit.dimension(kappa, sigma2)
        height = np.abs(fit.slope(m)).max()
        shape.set_data(WAVELENGTHS, fit.slope(m) / height)
        criterion.set_data(dimensions, fit.contrasts + kappa * sigma2 * dimensions / fit.n)
        cursor.set_xdata([m, m])
        return (
            f"Estimated σ² = {sigma2:.2f}.   Selected dimension {m}, with a test error of {errors[m]:.1f}.   "
            f"The slope's real height is {height:,.0f}."
        )

    return Explorer(
        fig,
        update,
        pilot=buttons("σ² from dimension", {"50": 50, "30": 30, "100": 100}),
        kappa=slider("κ", KAPPAS, start=2),
    )
