"""Shannon's spaces on the line: sampling, and projection."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from course_kit.explore import BLUE, GREY, INK, RED, Answer, Explorer, Yours, buttons, figure, legend, slider
from course_lib._inputs import Array

CENTRE, WIDTH = 32, 5
WINDOW = np.linspace(CENTRE - 14, CENTRE + 14, 561)
TIMES = np.linspace(-3, 3, 601)
RUNGS = np.arange(-4, 5)
# Each even function, and its Fourier transform.
SHAPES: dict[str, tuple[Callable[[Array], Array], Callable[[Array], Array]]] = {
    "box": (lambda t: np.where(np.abs(t) < 1, 1.0, 0.0), lambda xi: 2 * np.sinc(xi / np.pi)),
    "tent": (lambda t: np.maximum(1 - np.abs(t), 0), lambda xi: np.sinc(xi / (2 * np.pi)) ** 2),
    "bell": (lambda t: np.exp(-np.pi * t**2), lambda xi: np.exp(-(xi**2) / (4 * np.pi))),
}
SQUARED_NORMS = {"box": 2, "tent": 2 / 3, "bell": 2**-0.5}


def packet(t: Array, omega: float) -> Array:
    return np.exp(-(((t - CENTRE) / WIDTH) ** 2) / 2) * np.cos(omega * (t - CENTRE))


def packet_transform(xi: Array, omega: float) -> Array:
    """Its modulus: a bell around each of ±ω."""
    return (
        WIDTH * np.sqrt(np.pi / 2) * np.exp(-((WIDTH * (xi[:, None] - [omega, -omega])) ** 2) / 2).sum(axis=1)
    )


def sampling(rebuild: Callable[..., Any] | None = None) -> Explorer:
    """A wave packet, and what `rebuild(samples, j, t)` makes of its samples."""
    yours = Yours(rebuild, Answer("exam_2020", "rebuild"))
    fig, (left, right) = figure(2, size=(8.8, 3.3), width_ratios=[1.8, 1])
    (signal,) = left.plot([], [], color=RED, linewidth=3.5, alpha=0.45, label="f")
    (rebuilt,) = left.plot([], [], color=BLUE, linewidth=1.3, label="rebuilt from the samples")
    (dots,) = left.plot([], [], "o", color=INK, markersize=3.5, label="samples")
    left.set(xlim=WINDOW[[0, -1]], ylim=(-1.15, 1.15), xlabel="t", ylabel="value")
    (band,) = right.fill([0], [0], color=GREY, alpha=0.25, linewidth=0, label="band of $V_j$")
    (spectrum,) = right.plot([], [], color=RED, linewidth=2.5, alpha=0.6)
    right.set(xlim=(0, 2.2), ylim=(0, 7.5), xlabel="frequency ξ / π", ylabel=r"$|\hat f(\xi)|$")
    legend(left, right)
    shares = np.linspace(0, 2.2, 221)

    def update(j: int, share: float) -> str:
        omega, grid = share * np.pi, np.arange(0, 2 * CENTRE + 1, 2.0**j)
        truth, samples = packet(WINDOW, omega), packet(grid, omega)
        signal.set_data(WINDOW, truth)
        shown = (grid >= WINDOW[0]) & (grid <= WINDOW[-1])
        dots.set_data(grid[shown], samples[shown])
        band.set_xy([(0, 0), (0, 7.5), (2.0**-j, 7.5), (2.0**-j, 0)])
        spectrum.set_data(shares, packet_transform(np.pi * shares, omega))
        guess = yours(samples, j, WINDOW)
        rebuilt.set_data(WINDOW, guess)
        return f"Samples {2.0**j:g} apart.   Largest error of the rebuilt function: {np.abs(guess - truth).max():.3f}."

    return Explorer(
        fig,
        update,
        yours,
        j=buttons("rung j", {"0": 0, "−1": -1, "1": 1}),
        share=slider("frequency ω / π", np.arange(2, 20) / 10, start=0.3),
    )


@cache
def projection(shape: str, j: int) -> tuple[Array, float]:
    """The projection at `TIMES`, and the share of the squared norm that it keeps."""
    nodes, weights = gauss_rule()
    xi, weights = nodes * np.pi / 2.0**j, weights / 2.0**j
    transform = SHAPES[shape][1](xi)
    energy = float(weights @ transform**2)
    return np.cos(np.outer(TIMES, xi)) @ (weights * transform), energy / SQUARED_NORMS[shape]


@cache
def gauss_rule() -> tuple[Array, Array]:
    """Nodes and weights for an integral over [0, 1]."""
    nodes, weights = np.polynomial.legendre.leggauss(120)
    return (nodes + 1) / 2, weights / 2


def rungs() -> Explorer:
    """Three functions of growing smoothness, projected on each space."""
    fig, (left, right) = figure(2, size=(8.8, 3.3), width_ratios=[1.4, 1])
    (function,) = left.plot([], [], color=GREY, linewidth=2.5, label="f")
    (projected,) = left.plot([], [], color=BLUE, label="its projection")
    left.set(xlim=(-3, 3), ylim=(-0.2, 1.3), xlabel="t", ylabel="value")
    (kept,) = right.plot([], [], ".-", color=BLUE)
    (lost,) = right.plot([], [], ".--", color=RED, label="what it misses")
    (cursor,) = right.plot([], [], "o", color=INK, markersize=6)
    right.set(ylim=(-0.05, 1.05), xlim=(-4.4, 4.4), xticks=RUNGS)
    right.set(xlabel="j, from fine to coarse", ylabel="share of the squared norm")
    legend(left, right)

    def update(shape: str, j: int) -> str:
        values, share = projection(shape, j)
        shares = np.array([projection(shape, rung)[1] for rung in RUNGS.tolist()])
        function.set_data(TIMES, SHAPES[shape][0](TIMES))
        projected.set_data(TIMES, values)
        kept.set_data(RUNGS, shares)
        lost.set_data(RUNGS, 1 - shares)
        cursor.set_data([j, j], [share, 1 - share])
        return f"Share missed: {1 - share:z.6f}.   Highest value of the projection: {values.max():.2f}."

    return Explorer(
        fig, update, shape=buttons("function", {name: name for name in SHAPES}), j=slider("j", RUNGS, start=0)
    )
