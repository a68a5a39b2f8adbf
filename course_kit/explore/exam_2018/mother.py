"""The mother wavelet built from a filter, and the scales that it spans."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from course_kit.explore import BLUE, GREY, INK, RED, Answer, Explorer, Yours, buttons, figure, legend, slider
from course_lib import datasets, wavelets
from course_lib._inputs import Array

NAMES = {"db2": "db2", "db3": "db3", "Haar": "haar"}
ITERATIONS = 6
PER_UNIT = 2**ITERATIONS
TIMES = (np.arange(-3 * PER_UNIT, 5 * PER_UNIT) + 0.5) / PER_UNIT
SHIFTS = np.arange(-4, 5)


def bricks(h: Array, taps: Array, first: int) -> Array:
    """The functions taps[i] √2 φ(2t - first - i) at `TIMES`, one to a row."""
    # One iteration fewer, so that their steps are those of φ at `ITERATIONS` and inner products are exact.
    phi = wavelets.scaling_function(h, ITERATIONS - 1)
    return np.sqrt(2) * taps[:, None] * phi(2 * TIMES - first - np.arange(len(h))[:, None])


def shift_products(u: Array, v: Array) -> Array:
    """The inner products of v with the `SHIFTS` of u, both given at `TIMES`."""
    return np.correlate(v, u, "full")[len(TIMES) - 1 + PER_UNIT * SHIFTS] / PER_UNIT


def recipe(coefficients: Callable[..., Any] | None = None) -> Explorer:
    """ψ as a sum of half-size copies of φ, with the delay and the shift by π open to change."""
    # Only ψ itself is drawn, never a combination of its shifts.
    yours = Yours(coefficients, lambda h, _c: wavelets.wavelet_filter(h)[1])
    fig, (left, right) = figure(2, size=(8.8, 3.4), width_ratios=[1.5, 1])
    pieces = [left.plot([], [], color=GREY, linewidth=0.8)[0] for _ in range(6)]
    pieces[0].set_label("weighted bricks")
    (total,) = left.plot([], [], color=RED, label="their sum v")
    left.set(xlim=(-3, 4.2), ylim=(-2.1, 2.1), xlabel="t", ylabel="v(t)", title="The candidate")
    right.axhline(0, color=GREY, linewidth=0.5)
    (cross,) = right.plot([], [], "o", color=BLUE, markersize=5, label="v against shifts of φ")
    (own,) = right.plot(
        [], [], "o", color=RED, fillstyle="none", markersize=9, label="v against its own shifts"
    )
    right.set(xlim=(-4.5, 4.5), ylim=(-1.1, 1.1), xticks=SHIFTS, xlabel="shift", ylabel="inner product")
    right.set_title("The two tests")
    legend(left, right)

    def update(name: str, mirrored: bool, delay: int) -> str:
        h = wavelets.scaling_filter(name)
        taps = np.asarray(yours(h, np.ones(1)), dtype=float)
        if not mirrored:
            taps = taps * np.resize([-1, 1], len(h))
        rows = bricks(h, taps, first=1 - len(h) + delay)
        v = rows.sum(axis=0)
        for place, piece in enumerate(pieces):
            piece.set_data((TIMES, rows[place]) if place < len(rows) else ([], []))
        total.set_data(TIMES, v)
        products = shift_products(wavelets.scaling_function(h, ITERATIONS)(TIMES), v)
        cross.set_data(SHIFTS, products)
        own.set_data(SHIFTS, shift_products(v, v))
        return f"Integral of v: {v.sum() / PER_UNIT:z.2f}.   Share of its energy in V₀: {products @ products:.0%}."

    return Explorer(
        fig,
        update,
        yours,
        name=buttons("filter", NAMES),
        mirrored=buttons("m₀ taken at", {"w + π": True, "w": False}),
        delay=slider("delay d", np.arange(4), start=1),
    )


@cache
def heartbeats() -> Array:
    """512 samples of the electrocardiogram, centred."""
    signal = datasets.load("ecg")["mv"].to_numpy()[:512]
    return signal - signal.mean()


def peeling(split: Callable[..., Any] | None = None) -> Explorer:
    """An electrocardiogram as a sum of orthogonal layers. `split(a, h, J)` gives them, one to a row."""
    yours = Yours(split, Answer("exam_2018", "layers"))
    a, gap, deepest = heartbeats(), 1.6, 6
    t = np.arange(len(a))
    fig, (top, below) = figure(1, 2, size=(8.6, 4.6), height_ratios=[1, 2.2], sharex=True)
    top.plot(t, a, color=GREY, linewidth=1, label="signal")
    (coarse,) = top.plot([], [], color=BLUE, label="projection on $V_J$")
    top.set(ylim=(-0.8, 2.2), ylabel="mV")
    details = [below.plot([], [], color=RED, linewidth=1)[0] for _ in range(deepest)]
    details[0].set_label("details, on the same scale as one another")
    below.set(xlim=(0, len(a)), ylim=(-gap * deepest + 0.7, 0.6), xlabel="sample", ylabel="projection on")
    below.set_yticks(-gap * np.arange(deepest), [f"$W_{j + 1}$" for j in range(deepest)])
    legend(top, below)

    def update(name: str, J: int) -> str:
        rows = np.asarray(yours(a, wavelets.scaling_filter(name), J), dtype=float)
        coarse.set_data(t, rows[J])
        for j, line in enumerate(details):
            line.set_data((t, rows[j] - gap * j) if j < J else ([], []))
        shares = 100 * np.sum(rows**2, axis=1) / (a @ a)
        terms = " + ".join(f"{share:.1f}" for share in shares)
        return f"Per cent of the energy, from W₁ to the coarse part: {terms} = {shares.sum():.1f}."

    return Explorer(
        fig, update, yours, name=buttons("filter", NAMES), J=slider("J", np.arange(1, 7), start=2)
    )


def haar_sum(L: int, J: int) -> tuple[Array, Array]:
    """The box on [0, 1/3), and its Haar terms of levels L < j ≤ J, on cells of width 2^L / 3 up to 2^J."""
    box = (np.arange(3 * 2 ** (J - L)) < 2**-L) * 1.0
    means = box.reshape(-1, 3).mean(axis=1)
    return box, np.repeat(means - means.mean(), 3)


def all_scales() -> Explorer:
    """A box of positive integral, approached by wavelets of integral zero."""
    fig, (near, far) = figure(2, size=(8.6, 3.2))
    near.plot(
        [-1, 0, 0, 1 / 3, 1 / 3, 2], [0, 0, 1, 1, 0, 0], color=GREY, linewidth=3.5, alpha=0.6, label="f"
    )
    near.set(xlim=(-0.15, 1.2), ylim=(-0.45, 1.1), xlabel="t", ylabel="value", title="Close up")
    far.axhline(0, color=INK, linewidth=0.5)
    far.set(
        xlim=(-1, 34), ylim=(-0.36, 0.04), xlabel="t", ylabel="value", title="From afar, just below the axis"
    )
    lines = [
        ax.plot([], [], color=RED, drawstyle="steps-post", label="sum of wavelets")[0] for ax in (near, far)
    ]
    legend(near)

    def update(L: int, J: int) -> str:
        box, total = haar_sum(L, J)
        width = 2.0**L / 3
        for line in lines:
            line.set_data(np.r_[-1, width * np.arange(len(box) + 1), 34], np.r_[0, total, 0, 0])
        return (
            f"Squared error {np.sum((box - total) ** 2) * width:.4f}.   "
            f"Integral of f: {box.sum() * width:.3f}; of the sum: {total.sum() * width:z.3f}."
        )

    return Explorer(
        fig,
        update,
        L=slider("fine end L", np.arange(-6, 0), start=-2),
        J=slider("coarse end J", np.arange(6), start=0),
    )
