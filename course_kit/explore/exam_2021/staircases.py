"""The histogram estimator of a mean curve: more curves, or more readings of each?"""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from course_kit.explore import BLUE, GREY, INK, ORANGE, Explorer, Yours, figure, legend, slider
from course_lib import curves
from course_lib._inputs import Array

SIGMA, SAMPLES = 0.5, 200
GRIDS = [2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 192]
FINE = (np.arange(768) + 0.5) / 768


def true_mean(t: Array) -> Array:
    return np.sin(2 * np.pi * t) + t


def shapes(t: Array) -> Array:
    """A curve is the mean, plus these two shapes with coefficients uniform on [−1, 1]."""
    return np.array([np.ones_like(t), np.cos(2 * np.pi * t)])


@cache
def risks(n: int) -> Array:
    """The mean integrated squared error on each of `GRIDS`, by simulation."""
    rng = np.random.default_rng(0)
    amplitudes, errors = rng.uniform(-1, 1, (n, SAMPLES, 2)).mean(axis=0), []
    for p in GRIDS:
        t, on_cells = curves.grid(p), true_mean(FINE).reshape(p, -1)
        heights = true_mean(t) + amplitudes @ shapes(t) + rng.normal(0, SIGMA / np.sqrt(n), (SAMPLES, p))
        errors.append(np.mean((heights - on_cells.mean(axis=1)) ** 2 + on_cells.var(axis=1)))
    return np.array(errors)


def mean_curve(estimate: Callable[..., Any] | None = None) -> Explorer:
    """One sample and its staircase, beside the risk. `estimate(U, t)` evaluates the estimator."""
    yours = Yours(estimate, curves.step_mean)
    biases = [
        np.mean((curves.step_function(true_mean(curves.grid(p)), FINE) - true_mean(FINE)) ** 2) for p in GRIDS
    ]

    fig, (left, right) = figure(2, size=(9, 3.5))
    (readings,) = left.plot([], [], ".", color=GREY, markersize=3, label="readings of three curves")
    (staircase,) = left.plot(FINE, FINE, color=BLUE, label="estimator")
    left.plot(FINE, true_mean(FINE), color=INK, linewidth=1, label="true mean")
    left.set(xlim=(-0.02, 1.02), ylim=(-3, 4.5), xlabel="t", ylabel="value", title="One sample")
    right.loglog(GRIDS, biases, "--", color=ORANGE, label="squared bias")
    (risk,) = right.plot(GRIDS, biases, color=BLUE)
    (cursor,) = right.plot([], [], "o", color=INK, markersize=6)
    right.set(ylim=(1e-4, 3), xlabel="readings of each curve, p", ylabel="risk", title=f"{SAMPLES} samples")
    legend(left, right)

    def update(n: int, p: int) -> str:
        t, amplitudes = curves.grid(p), np.random.default_rng(1).uniform(-1, 1, (n, 2))
        U = true_mean(t) + amplitudes @ shapes(t) + np.random.default_rng(2).normal(0, SIGMA, (n, p))
        readings.set_data(np.tile(t, 3), U[:3].ravel())
        staircase.set_ydata(np.reshape(yours(U, FINE), FINE.shape))
        risk.set_ydata(risks(n))
        k = GRIDS.index(p)
        cursor.set_data([p], [risks(n)[k]])
        return f"Risk {risks(n)[k]:.2g}, of which squared bias {biases[k]:.2g}."

    return Explorer(
        fig,
        update,
        yours,
        n=slider("curves n", [3, 10, 30, 100, 300, 1000], start=10),
        p=slider("readings p", GRIDS, start=6),
    )
