"""What the theorems promise, beside what happens."""

from itertools import product

import numpy as np
from matplotlib.collections import LineCollection
from scipy.linalg import hadamard

from course_kit.explore import BLUE, GREEN, GREY, INK, ORANGE, RED, Explorer, buttons, figure, legend, slider
from course_lib import penalized, wavelets
from course_lib._inputs import Array


def noise_level(draws: int = 1000) -> Explorer:
    """The law of 4‖Xᵀε‖∞ for σ = 1 and unit columns of equal correlations, against Proposition 9."""
    rng, sizes = np.random.default_rng(0), 2 ** np.arange(13)
    shared, own = rng.normal(size=draws), rng.normal(size=(sizes[-1], draws))
    extremes = {p: (own[:p].min(axis=0), own[:p].max(axis=0)) for p in sizes.tolist()}
    edges = np.arange(0, 24.1, 0.5)
    fig, ax = figure(size=(7.5, 2.8))
    bars = ax.stairs(
        0 * edges[1:], edges, fill=True, color=BLUE, alpha=0.6, label=f"{draws} draws of the noise"
    )
    level = ax.axvline(0, color=RED, label="λ of Proposition 9, for a risk of 5%")
    ax.set(xlim=(0, 24), ylim=(0, 0.45), xlabel=r"$4\,\|X^\top ε\|_\infty$", ylabel="density")
    legend(ax)

    def update(p: int, rho: float) -> str:
        needed = 4 * np.abs(np.sqrt(rho) * shared + np.sqrt(1 - rho) * np.array(extremes[p])).max(axis=0)
        lam = 4 * float(wavelets.universal_threshold(round(p / 0.05)))
        bars.set_data(np.histogram(needed, edges, density=True)[0])
        level.set_xdata([lam, lam])
        return (
            f"λ = {lam:.1f} is enough in {np.mean(needed <= lam):.1%} of the draws.   "
            f"For 95%, λ = {np.quantile(needed, 0.95):.1f} would do."
        )

    return Explorer(
        fig,
        update,
        p=slider("columns p", sizes, start=16),
        rho=slider("correlation of the columns", [0, 0.3, 0.6, 0.9, 0.99], start=0),
    )


def spikes_and_signs(n: int) -> Array:
    """The identity beside a Hadamard matrix: 2n unit columns, with correlations 0 or ±1/√n."""
    return np.hstack([np.eye(n), hadamard(n) / np.sqrt(n)])


def bounds(n: int = 256, draws: int = 10) -> Explorer:
    """The Lasso's prediction error against the slow and the restricted-eigenvalue bounds, with σ = 1."""
    X, lams = spikes_and_signs(n), np.geomspace(2.5, 60, 36)
    noises = np.random.default_rng(0).normal(size=(draws, n))
    needed = 4 * np.abs(noises @ X).max(axis=1)
    sparsities, amplitudes = [1, 2, 4], [3, 15, 200]
    truths, errors, first_fits = {}, {}, {}
    for s, amplitude in product(sparsities, amplitudes):
        truth = truths[s, amplitude] = np.zeros(2 * n)
        truth[40 : 40 + 50 * s : 50] = amplitude
        coefs = np.array([penalized.lasso_path(X, X @ truth + noise, lams).coefs for noise in noises])
        errors[s, amplitude] = np.sum(((coefs - truth) @ X.T) ** 2, axis=-1)
        first_fits[s, amplitude] = coefs[0]

    fig, (left, right) = figure(2, size=(9, 3.7), width_ratios=[1.3, 1])
    left.axvspan(2.3, needed.max(), color=GREY, alpha=0.15, label="λ too small for the event in some draw")
    curves = left.add_collection(
        LineCollection([], color=BLUE, linewidth=0.8, label=f"error, in {draws} draws")
    )
    (slow,) = left.plot([], [], color=ORANGE, linewidth=2, label="slow bound")
    (fast,) = left.plot([], [], color=GREEN, linewidth=2, label="fast bound")
    cursor = left.axvline(lams[0], color=INK, linewidth=1)
    left.set(
        xscale="log", yscale="log", xlim=(2.3, 65), ylim=(0.3, 3e5), xlabel="λ", title="Prediction error"
    )
    left.set_xticks([3, 5, 10, 20, 50], ["3", "5", "10", "20", "50"])
    left.minorticks_off()
    right.axhline(0, color=GREY, linewidth=0.5)
    (true,) = right.plot([], [], "o", color=BLUE, markersize=6, label="true variable")
    (false,) = right.plot([], [], ".", color=RED, label="false selection")
    right.set(xlim=(0, 2 * n), ylim=(-55, 5), xlabel="column", title="Estimate less truth, in the first draw")
    right.set_yscale("symlog", linthresh=2)
    right.set_yticks([-30, -10, -3, -1, 0, 1, 3], ["−30", "−10", "−3", "−1", "0", "1", "3"])
    legend(left, right)

    def update(lam: float, s: int, amplitude: int) -> str:
        at, truth, kappa = np.searchsorted(lams, lam), truths[s, amplitude], (1 - 3 * s / np.sqrt(n)) ** 2
        slow_bound, fast_bound = 2 * lams * truth.sum(), 9 * lams**2 * s / (16 * kappa)
        curves.set_segments([np.column_stack([lams, error]) for error in errors[s, amplitude]])
        slow.set_data(lams, slow_bound)
        fast.set_data(lams, fast_bound)
        cursor.set_xdata([lam, lam])
        miss = first_fits[s, amplitude][at] - truth
        for dots, columns in (true, np.flatnonzero(truth)), (false, np.flatnonzero(miss * (truth == 0))):
            dots.set_data(columns, miss[columns])
        return (
            f"Mean error {errors[s, amplitude][:, at].mean():.0f}.   Slow bound {slow_bound[at]:.0f}.   "
            f"Fast bound {fast_bound[at]:.0f}.   The event holds in {np.sum(needed <= lam)} of {draws} draws."
        )

    return Explorer(
        fig,
        update,
        lam=slider("λ", lams, start=17),
        s=slider("non-zero coefficients s", sparsities, start=2),
        amplitude=slider("their value", amplitudes, start=15),
    )


def posterior() -> Explorer:
    """One observation z ~ N(b, 1), under three priors."""
    bs, zs = np.arange(-1400, 1401) / 200, np.arange(-20, 21) / 5
    log_likelihoods = -((zs[:, None] - bs) ** 2) / 2
    likelihoods = np.exp(log_likelihoods)
    fig, (left, right) = figure(2)
    (prior_curve,) = left.plot([], [], color=GREY, label="prior")
    (posterior_curve,) = left.plot([], [], color=BLUE, label="posterior")
    observed = left.axvline(0, color=INK, linestyle=":", linewidth=1, label="z")
    left.set(
        xlim=(-6.5, 6.5), ylim=(0, 1.15), yticks=[], xlabel="b", title="Densities, scaled to the same height"
    )
    right.axhline(0, color=GREY, linewidth=0.5)
    (modes,) = right.plot([], [], color=RED, label="posterior mode")
    (means,) = right.plot([], [], "--", color=GREEN, label="posterior mean")
    cursor = right.axvline(0, color=INK, linestyle=":", linewidth=1)
    right.set(xlim=(-4.2, 4.2), ylim=(-4, 4), xlabel="observation z", title="Two estimates, for every z")
    legend(left, right)

    def update(log_prior: Array, z: float) -> str:
        prior, row = np.exp(log_prior), np.argmin(np.abs(zs - z))
        mode, mean = (
            bs[np.argmax(log_likelihoods + log_prior, axis=1)],
            likelihoods @ (prior * bs) / (likelihoods @ prior),
        )
        density = likelihoods[row] * prior
        prior_curve.set_data(bs[::10], prior[::10])
        posterior_curve.set_data(bs[::10], density[::10] / density.max())
        modes.set_data(zs, mode)
        means.set_data(zs, mean)
        for line in observed, cursor:
            line.set_xdata([z, z])
        return f"Posterior mode {mode[row]:.2f}.   Posterior mean {round(mean[row], 2) + 0:.2f}."

    priors = {"Laplace": -1.2 * np.abs(bs), "Gaussian": -(bs**2) / 2, "Cauchy": -np.log1p(bs**2)}
    return Explorer(
        fig,
        lambda prior, z: update(priors[prior], z),
        prior=buttons("prior", {name: name for name in priors}),
        z=slider("observation z", zs, start=0.8),
    )
