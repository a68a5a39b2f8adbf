"""Least squares drawn as a projection on a plane."""

import numpy as np
from matplotlib.figure import Figure

from course_kit.explore import BLUE, GREEN, GREY, INK, ORANGE, RED, figure

# Three dimensions seen from above and to one side. The plane is that of the first two.
_VIEW = np.array([[1, 0], [0.55, 0.42], [0, 1]])


def projection(nested: bool = False) -> Figure:
    """y and its projection on a plane; if `nested`, also on a line of that plane."""
    fig, ax = figure(size=(6.4, 3))
    ax.set(aspect="equal")
    ax.set_axis_off()

    def line(*points: tuple[float, float, float], colour: str, style: str = "-", width: float = 2) -> None:
        ax.plot(*(np.array(points) @ _VIEW).T, style, color=colour, linewidth=width)

    def label(text: str, *point: float, colour: str = INK, side: str = "left") -> None:
        ax.annotate(text, tuple(np.array(point) @ _VIEW), color=colour, ha=side, va="center", fontsize=11)

    corners = np.array([[-0.5, -0.9, 0], [6.2, -0.9, 0], [6.2, 3.3, 0], [-0.5, 3.3, 0]])
    ax.fill(*(corners @ _VIEW).T, color=GREY, alpha=0.18, linewidth=0)
    origin, foot, y, inner = (0, 0, 0), (3, 2.3, 0), (3, 2.3, 2.2), (3, 0, 0)
    line(foot, y, colour=ORANGE)
    label("$y$", 3.12, 2.3, 2.3)
    if nested:
        line((-0.5, 0, 0), (6.2, 0, 0), colour=INK, width=1)
        line(inner, foot, colour=GREEN)
        line(inner, y, colour=BLUE)
        line((3, 1.9, 0), (3, 1.9, 0.25), (3, 2.3, 0.25), colour=GREY, width=1)
        label(r"$\mathrm{RSS}_V$", 3.12, 2.3, 1.2, colour=ORANGE)
        label(r"$\mathrm{RSS}_W$", 2.85, 1.3, 1.4, colour=BLUE, side="right")
        label(r"$\mathrm{RSS}_W - \mathrm{RSS}_V$", 3.3, 0.9, 0, colour=GREEN)
        label("$P_W y$", 3.1, -0.5, 0, side="center")
        label("$P_V y$", 3.15, 2.3, 0)
        label("$W$", 0.2, 0.4, 0)
        label("$V$", 5.7, 2.8, 0)
        ax.set_title("A right triangle, each side labelled with its squared length")
    else:
        truth = (4.3, 0.7, 0)
        line(origin, y, colour=INK, width=1)
        line(origin, foot, colour=BLUE)
        line(truth, y, colour=RED, style=":", width=1.4)
        line((2.8, 2.147, 0), (2.8, 2.147, 0.25), (3, 2.3, 0.25), colour=GREY, width=1)
        ax.plot(*(np.array(truth) @ _VIEW), "*", color=RED, markersize=10)
        label(r"residual $\hat\varepsilon$", 2.9, 2.3, 0.65, colour=ORANGE, side="right")
        label(r"$\hat y = Py$", 3.55, 1.3, 0, colour=BLUE, side="right")
        label(r"$X\beta^*$", 4.45, 0.7, 0, colour=RED)
        label(r"noise $\varepsilon$", 3.4, 2.3, 1.1, colour=RED)
        label("0", -0.1, 0, 0, side="right")
        label("the span of the columns", 6.0, -0.5, 0, side="right")
    ax.plot(*(np.array([foot, y, inner if nested else origin]) @ _VIEW).T, "o", color=INK)
    return fig
