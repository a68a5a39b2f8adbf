"""The price K log p: on pure noise, then on a recording."""

from functools import cache

import numpy as np

from course_kit.explore import BLUE, GREY, INK, RED, Explorer, figure, legend, slider
from course_kit.explore.exam_2022.recording import electrocardiogram
from course_lib import model_selection, wavelets
from course_lib._inputs import Array

CONSTANTS = np.arange(1, 17) / 4
P, SIGMA = 1024, 0.1


def critical_price() -> Explorer:
    """One long run of pure noise against the moving price, and the exact mean size."""
    squares = np.random.default_rng(0).normal(size=10**6) ** 2
    counts = np.unique(np.geomspace(10, len(squares), 200).astype(int))
    far = np.geomspace(10, 1e12, 100)
    fig, (left, right) = figure(2, size=(8.6, 3.3))
    left.semilogx(
        counts,
        np.maximum.accumulate(squares)[counts - 1],
        color=INK,
        label="largest of p squares, in one run",
    )
    (price,) = left.plot(counts, 0 * counts, color=RED, label="the price K log p")
    left.set(ylim=(0, 43), xlabel="columns p", ylabel="in units of σ²", title="A race against the noise")
    right.axhline(1, color=GREY, linewidth=0.5)
    (mean,) = right.loglog(far, far, color=BLUE, label="exact mean size")
    right.set(
        ylim=(1e-8, 1e6), xlabel="columns p", ylabel="false columns", title="The mean size of the model"
    )
    legend(left, right)

    def update(K: float) -> str:
        price.set_ydata(K * np.log(counts))
        mean.set_ydata(model_selection.noise_selections(far, K * np.log(far)))
        p = np.array([1e2, 1e6, 1e12])
        sizes = model_selection.noise_selections(p, K * np.log(p))
        return "Mean size {:.3g} at p = 100,   {:.3g} at p = 10⁶,   {:.3g} at p = 10¹².".format(*sizes)

    return Explorer(fig, update, K=slider("K", CONSTANTS[3:12], start=1.25))


@cache
def noisy_recording() -> tuple[Array, Array, Array, Array]:
    """Times, the recording, a noisy copy, and the exact risk of the selected fit at each of CONSTANTS."""
    t, truth = electrocardiogram(P)
    thresholds = SIGMA * np.sqrt(CONSTANTS * np.log(P))
    risks = wavelets.hard_threshold_risk(wavelets.dwt(truth, "sym8"), thresholds[:, None], SIGMA).sum(axis=1)
    return t, truth, truth + np.random.default_rng(0).normal(0, SIGMA, P), risks


def heartbeat() -> Explorer:
    """Model selection among all the subsets of a wavelet basis."""
    t, truth, y, risks = noisy_recording()
    z = wavelets.dwt(y, "sym8")
    fig, (left, right) = figure(2, size=(9.4, 3.3), width_ratios=[2.2, 1])
    left.plot(t, y, ".", color=GREY, markersize=1.5, label="with added noise")
    left.plot(t, truth, color=INK, linewidth=0.6, label="recording")
    (curve,) = left.plot(t, truth, color=BLUE, linewidth=1.2, label="selected fit")
    left.set(xlabel="seconds", ylabel="mV", title="The best of 2¹⁰²⁴ models")
    right.plot(CONSTANTS, risks, color=BLUE)
    (cursor,) = right.plot([], [], "o", color=RED, markersize=7)
    right.set(ylim=(0, 8), xlabel="K", ylabel="mV²", title="The exact risk")
    legend(left)

    def update(K: float) -> str:
        kept = wavelets.hard_threshold(z, SIGMA * np.sqrt(K * np.log(P)))
        risk = np.interp(K, CONSTANTS, risks)
        curve.set_ydata(wavelets.idwt(kept, "sym8"))
        cursor.set_data([K], [risk])
        return f"{np.count_nonzero(kept)} of {P} columns kept.   Risk {risk:.2f}, against {P * SIGMA**2:.2f} with all."

    return Explorer(fig, update, K=slider("K", CONSTANTS, start=0.25))
