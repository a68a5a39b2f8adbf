"""Building wavelets: the continuous transform, ladders of spaces, and filters."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from course_kit.explore import BLUE, GREEN, GREY, INK, RED, Explorer, Yours, buttons, figure, legend, slider
from course_lib import wavelets
from course_lib._inputs import Array


def medley() -> tuple[Array, Array]:
    """1024 times in [0, 1), and a signal of mean zero: a plateau, a spike and an accelerating wave."""
    t = np.arange(1024) / 1024
    plateau = (t >= 0.1) & (t < 0.3)
    spike = 1.5 * np.exp(-(((t - 0.42) / 0.005) ** 2) / 2)
    wave = np.sin(2 * np.pi * 70 * (t - 0.5) ** 2) * np.exp(-(((t - 0.76) / 0.19) ** 8))
    f = plateau + spike + wave
    return t, f - f.mean()


def scalogram() -> Explorer:
    """One atom laid over the signal, and the place of their inner product in the whole transform."""
    t, f = medley()
    scales = np.geomspace(0.002, 0.1, 73)
    W = wavelets.cwt(f, scales, dt=t[1])

    fig, (top, bottom) = figure(1, 2, size=(8.6, 4.2), sharex=True, height_ratios=[1, 1.4])
    top.plot(t, f, color=GREY, linewidth=1.2, label="the signal")
    (shape,) = top.plot([], [], color=GREEN, label="the atom, drawn at height 1")
    top.set(xlim=(0, 1), ylim=(-1.4, 1.5), ylabel="value")
    picture = bottom.pcolormesh(t, scales, W, cmap="RdBu_r", vmin=-0.15, vmax=0.15)
    fig.colorbar(picture, ax=bottom, label="W[f](u, s)", ticks=[-0.1, 0, 0.1], extend="both", pad=0.01)
    (cursor,) = bottom.plot([], [], "o", color=GREEN, markersize=9, markeredgecolor="white", clip_on=False)
    bottom.set(yscale="log", xlabel="position u", ylabel="scale s")
    legend(top)

    def update(u: float, s: float) -> str:
        # The transform treats the signal as periodic, so the atom wraps around too.
        distance = (t - u + 0.5) % 1 - 0.5
        shape.set_data(t, wavelets.mexican_hat(distance / s) / wavelets.mexican_hat(0))
        cursor.set_data([u], [s])
        return f"W[f](u, s) = {f @ wavelets.mexican_hat(distance / s) * t[1] / np.sqrt(s):z.3f}"

    return Explorer(
        fig,
        update,
        u=slider("position u", np.arange(1, 200) / 200, start=0.2),
        s=slider("scale s", scales[::3], start=0.01, digits=2),
    )


def ladder(haar: Callable[..., Any] | None = None) -> Explorer:
    """A projection on V_j, and the details that lead to the next finer one. `haar(f, j)` is Haar's."""
    spaces = {
        "Haar": Yours(haar, wavelets.haar_projection),
        "Shannon": Yours("shannon_projection", wavelets.shannon_projection),
    }
    t, f = medley()
    samples = np.arange(len(t))
    fig, (top, bottom) = figure(1, 2, size=(8.6, 3.8), sharex=True)
    top.plot(samples, f, color=GREY, linewidth=1, label="the signal")
    (coarse,) = top.plot([], [], color=BLUE, linewidth=1.3, label="its projection on $V_j$")
    (detail,) = bottom.plot([], [], color=RED, linewidth=1.3, label="what the projection on $V_{j-1}$ adds")
    top.set(xlim=(0, len(t)), ylim=(-1.6, 1.6), ylabel="approximation")
    bottom.set(ylim=(-1.3, 1.3), xlabel="sample", ylabel="details")
    legend(top, bottom)

    def update(project: Callable[..., Any], j: int) -> str:
        projection = np.reshape(project(f, j), f.shape)
        coarse.set_data(samples, projection)
        detail.set_data(samples, project(f, j - 1) - projection)
        missed = np.sum((f - projection) ** 2) / (f @ f)
        return f"Scale {2**j} samples. The projection misses {missed:.2%} of the signal's squared norm."

    return Explorer(fig, update, project=buttons("spaces", spaces), j=slider("j", np.arange(1, 9), start=3))


def four_taps(degrees: float) -> Array:
    """As the angle goes round, these are all the mirror filters of length 4."""
    c, s = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.array([1 - c + s, 1 + c + s, 1 + c - s, 1 - c - s]) / np.sqrt(8)


def cascade() -> Explorer:
    """The cascade algorithm on the filters of length 4."""
    w = np.linspace(0, np.pi, 101)
    fig, (left, middle, right) = figure(3, size=(9.2, 3.1), width_ratios=[1, 1.3, 1.3])
    (low,) = left.plot([], [], color=BLUE, label="$|m_0(w)|^2$")
    (high,) = left.plot([], [], color=RED, label=r"$|m_0(w + \pi)|^2$")
    left.set(xlim=(0, np.pi), ylim=(-0.05, 1.05), xlabel="frequency w", title="The filter")
    left.set_xticks([0, np.pi / 2, np.pi], ["0", "π/2", "π"])
    (father,) = middle.plot([], [], color=BLUE, linewidth=1.1, drawstyle="steps-post")
    middle.set(xlim=(-0.1, 3.1), ylim=(-2.6, 3.9), xlabel="t", title="Scaling function φ")
    (mother,) = right.plot([], [], color=RED, linewidth=1.1, drawstyle="steps-post")
    right.set(xlim=(-1.1, 2.1), ylim=(-2.6, 3.9), xlabel="t", title="Wavelet ψ")
    legend(left)

    def update(angle: int, iterations: int) -> str:
        h = four_taps(angle)
        low.set_data(w, np.abs(wavelets.transfer_function(h, w)) ** 2)
        high.set_data(w, np.abs(wavelets.transfer_function(h, w + np.pi)) ** 2)
        phi, following = (wavelets.scaling_function(h, m) for m in (iterations, iterations + 1))
        for line, function in (father, phi), (mother, wavelets.mother_wavelet(h, iterations)):
            t = np.concatenate([[function.t[0] - 0.1], function.t, function.t[0] + np.array([3, 3.1])])
            line.set_data(t, function(t))
        change = np.sqrt(np.sum((following.values - phi(following.t)) ** 2) * following.dt)
        taps = ", ".join(f"{tap:.3f}" for tap in h.round(3) + 0.0)
        return f"h = ({taps}).   One more iteration would move φ by {change:.3f} in L² norm."

    return Explorer(
        fig,
        update,
        angle=slider("angle θ, in degrees", np.arange(0, 181, 10), start=60),
        iterations=slider("iterations", np.arange(1, 7), start=2),
    )


def gallery(names: Sequence[str]) -> Figure:
    """The filter, scaling function and wavelet of each name."""
    fig, axes = figure(len(names), 3, size=(9, 4.4), sharey="row", squeeze=False)
    for (top, middle, bottom), name in zip(axes.T, names, strict=True):
        h = wavelets.scaling_filter(name)
        top.vlines(range(len(h)), 0, h, color=INK, linewidth=1)
        top.plot(h, "o", color=INK, markersize=3)
        top.set(title=name, xticks=[0, len(h) - 1], xlim=(-0.5, len(h) - 0.5))
        for ax, function, colour in (
            (middle, wavelets.scaling_function(name), BLUE),
            (bottom, wavelets.mother_wavelet(name), RED),
        ):
            t = np.linspace(function.t[0] - 0.2, function.t[-1] + 0.2, 1000)
            ax.plot(t, function(t), color=colour, linewidth=1.2)
        bottom.set(xlabel="t")
    for ax, label in zip(axes[:, 0], ["$h_k$", "φ", "ψ"], strict=True):
        ax.set(ylabel=label)
    return fig
