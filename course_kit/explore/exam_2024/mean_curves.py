"""The step and projection estimators of a mean curve, side by side."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from course_kit.explore import BLUE, GREY, INK, ORANGE, Explorer, Yours, buttons, figure, legend, slider
from course_lib import curves, datasets
from course_lib._inputs import Array

CURVES, SIGMA, SPREAD = 20, 1.0, 0.2
DIMENSIONS = np.arange(1, 16, 2)
FINE = (np.arange(1024) + 0.5) / 1024
YEAR, EVERY = 365, 5
WEATHER_DIMENSIONS = np.array([1, 3, 5, 7, 9, 13, 17, 25, 35, 45, 55, 65, 73])


def true_mean(t: Array, slope: float) -> Array:
    return np.exp(np.sin(2 * np.pi * t)) + slope * (t - 0.5)


def shapes(t: Array) -> Array:
    """A curve is the mean, plus these two columns with standard Gaussian coefficients."""
    return SPREAD * curves.fourier_basis(t, 2)


def exact_risk(smoother: Array, slope: float) -> float:
    """The L² risk of the estimator whose values on `FINE` are `smoother` times the column averages."""
    t = curves.grid(smoother.shape[1])
    bias = smoother @ true_mean(t, slope) - true_mean(FINE, slope)
    variance = np.sum((smoother @ shapes(t)) ** 2, axis=1) + SIGMA**2 * np.sum(smoother**2, axis=1)
    return float(np.mean(bias**2 + variance / CURVES))


@cache
def risks(p: int, slope: float) -> tuple[float, Array]:
    """The risk of the step estimator, and that of the projection for each of `DIMENSIONS`."""
    staircase = np.eye(p)[(FINE * p).astype(int)]
    smoothers = (
        curves.fourier_basis(FINE, D) @ np.linalg.pinv(curves.fourier_basis(curves.grid(p), D))
        for D in DIMENSIONS.tolist()
    )
    return exact_risk(staircase, slope), np.array([exact_risk(smoother, slope) for smoother in smoothers])


def two_estimators(fit: Callable[..., Any] | None = None) -> Explorer:
    """One sample and the exact risks. `fit(Y, Phi)` gives the least-squares coefficients."""
    yours = Yours(fit, lambda Y, Phi: curves.projection_coefficients(Y, Phi.shape[1]))
    fig, (left, right) = figure(2, size=(9, 3.4), width_ratios=[1.4, 1])
    (staircase,) = left.plot(FINE, FINE, color=ORANGE, linewidth=0.8, label="step estimator")
    (projection,) = left.plot(FINE, FINE, color=BLUE, linewidth=2, label="projection estimator")
    (truth,) = left.plot(FINE, FINE, "--", color=INK, linewidth=1, label="true mean")
    left.set(xlim=(0, 1), ylim=(-1.8, 4), xlabel="t", ylabel="value", title="One sample")
    (level,) = right.plot([], [], color=ORANGE)
    (curve,) = right.plot([], [], ".-", color=BLUE)
    (cursor,) = right.plot([], [], "o", color=INK, markersize=6)
    right.set(yscale="log", xlim=(0, 16), ylim=(0.003, 1.5), xticks=DIMENSIONS)
    right.set(xlabel="dimension D", ylabel="risk", title="Mean over all samples")
    right.set_yticks([0.01, 0.1, 1], ["0.01", "0.1", "1"])
    legend(left)

    def update(slope: float, p: int, D: int) -> str:
        t, rng = curves.grid(p), np.random.default_rng(0)
        Y = true_mean(t, slope) + rng.normal(size=(CURVES, 2)) @ shapes(t).T
        Y += rng.normal(0, SIGMA, Y.shape)
        staircase.set_ydata(curves.step_mean(Y, FINE))
        projection.set_ydata(
            curves.fourier_basis(FINE, D) @ np.reshape(yours(Y, curves.fourier_basis(t, D)), D)
        )
        truth.set_ydata(true_mean(FINE, slope))
        step, projected = risks(p, slope)
        level.set_data([0, 16], [step, step])
        curve.set_data(DIMENSIONS, projected)
        cursor.set_data([D], [projected[D // 2]])
        return f"Risk of the steps {step:.3f}, of the projection {projected[D // 2]:.3f}."

    return Explorer(
        fig,
        update,
        yours,
        slope=buttons("mean", {"periodic": 0.0, "with a trend": 4.0}),
        p=slider("readings p", [16, 32, 64, 128, 256], start=32),
        D=slider("D", DIMENSIONS, start=3),
    )


def weather_curves(quantity: str) -> tuple[Array, Array, Array]:
    """For "precipitation" or "temperature": the readings of every fifth day, the times of the other days,
    and the readings of those. Each station has a row.
    """
    daily = datasets.load(f"canadian_{quantity}").iloc[:, -YEAR:].to_numpy(dtype=float)
    seen = np.arange(1, YEAR + 1) % EVERY == 0
    return daily[:, seen], curves.grid(YEAR)[~seen], daily[:, ~seen]


def rainfall() -> Explorer:
    """Both estimators are fitted on every fifth day, and judged on the others."""
    Y, t, hidden = weather_curves("precipitation")
    target = hidden.mean(axis=0)
    errors = np.array([np.mean((curves.projection_mean(Y, t, D) - target) ** 2) for D in WEATHER_DIMENSIONS])
    step_error = np.mean((curves.step_mean(Y, t) - target) ** 2)

    fig, (left, right) = figure(2, size=(9, 3.4), width_ratios=[1.6, 1])
    left.plot(YEAR * t, target, ".", color=GREY, markersize=3, label="hidden days, mean of the stations")
    left.plot(YEAR * FINE, curves.step_mean(Y, FINE), color=ORANGE, linewidth=1, label="step estimator")
    (projection,) = left.plot(YEAR * FINE, FINE, color=BLUE, linewidth=2, label="projection estimator")
    left.set(xlim=(0, YEAR), ylim=(1, 3.6), xlabel="day of the year", ylabel="precipitation (mm a day)")
    right.axhline(step_error, color=ORANGE)
    right.plot(WEATHER_DIMENSIONS, errors, ".-", color=BLUE)
    (cursor,) = right.plot([], [], "o", color=INK, markersize=6)
    right.set(ylim=(0, 1.15 * errors.max()), xlabel="dimension D", ylabel="mean squared error, hidden days")
    legend(left)

    def update(D: int) -> str:
        projection.set_ydata(curves.projection_mean(Y, FINE, D))
        error = errors[D == WEATHER_DIMENSIONS]
        cursor.set_data([D], error)
        return f"Error of the steps {step_error:.3f}, of the projection {error[0]:.3f}."

    return Explorer(fig, update, D=slider("D", WEATHER_DIMENSIONS, start=1))
