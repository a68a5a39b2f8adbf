"""One look for every figure, in colours that colour-blind readers can tell apart."""

from typing import Any

import matplotlib as mpl
from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from course_kit.check.showing import running_shell

BLUE, ORANGE, GREEN, RED, PURPLE = "#0072B2", "#E69F00", "#009E73", "#C1121F", "#CC79A7"
GREY, INK = "#9AA0A6", "#202124"
# Pixels per inch on the page. Pictures hold twice as many, for sharp screens.
SCREEN_DPI = 96

_STYLE: dict[Any, Any] = {
    "figure.dpi": SCREEN_DPI,
    "figure.figsize": (6.4, 3.4),
    "figure.facecolor": "white",
    "font.size": 9.5,
    "axes.titlesize": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#5F6368",
    "axes.prop_cycle": cycler(
        color=[BLUE, ORANGE, GREEN, RED, PURPLE, "#56B4E9", "#8C6D31", INK, "#6A51A3", GREY]
    ),
    "lines.linewidth": 1.6,
    "lines.markersize": 4,
    "legend.frameon": False,
    "legend.fontsize": 9,
}
mpl.rcParams.update(_STYLE)

if hasattr(running_shell(), "kernel"):
    from matplotlib_inline import backend_inline, config

    # The first line holds once pyplot wakes the inline backend; the second, until then.
    config.InlineBackend.instance().figure_formats = {"retina"}
    backend_inline.set_matplotlib_formats("retina")


def figure(
    ncols: int = 1, nrows: int = 1, size: tuple[float, float] = (9, 3.3), **grid: Any
) -> tuple[Figure, Any]:
    """A figure and its axes, unknown to pyplot: it shows when it is a cell's last value, and only then."""
    made = Figure(figsize=size, layout="constrained")
    return made, made.subplots(nrows, ncols, **grid)


def legend(*axes: Axes) -> None:
    """One legend under the figure for these axes, where no moving curve can run over it."""
    entries = {
        label: handle for ax in axes for handle, label in zip(*ax.get_legend_handles_labels(), strict=True)
    }
    rows = 1 + sum(len(label) + 8 for label in entries) // 135
    columns = -(-len(entries) // rows)
    axes[0].figure.legend(entries.values(), entries, loc="outside lower center", ncols=columns)
