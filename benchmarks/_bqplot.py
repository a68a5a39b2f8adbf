"""An explorer's figure in bqplot, with the same data, controls and text.

It is made as bqplot's manual advises: marks are built once, on fixed scales, with no animation, and a move sets
each mark's arrays under `hold_sync`. Arrays travel in binary, and those that have not changed are not sent.
It takes its numbers from the explorer's `update`, and Matplotlib draws nothing. It has no legend.
"""

from typing import Any

import bqplot
import ipywidgets as widgets
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PathCollection, PolyCollection
from matplotlib.colors import to_hex
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from course_kit.explore import Explorer
from course_kit.explore.style import SCREEN_DPI


def in_bqplot(explorer: Explorer) -> widgets.VBox:
    controls = {
        name: widgets.SelectionSlider(description=like.description, options=like.options, index=like.index)
        for name, like in explorer.controls.items()
    }
    panels = [_panel(ax) for ax in explorer.figure.axes]
    text = widgets.Label(explorer.text)

    def redraw(_: object) -> None:
        words = explorer.update(**{name: control.value for name, control in controls.items()})
        for _, marks in panels:
            for artist, mark in marks.items():
                if artist.stale:
                    with mark.hold_sync():
                        for name, value in _data(artist).items():
                            setattr(mark, name, value)
                    artist.stale = False
        text.value = words

    for control in controls.values():
        control.observe(redraw, "index")
    return widgets.VBox(
        [widgets.HBox([*controls.values()]), widgets.HBox([made for made, _ in panels]), text]
    )


def _panel(ax: Axes) -> tuple[bqplot.Figure, dict[Artist, bqplot.Mark]]:
    scales = {"x": _scale(ax.get_xscale(), *ax.get_xlim()), "y": _scale(ax.get_yscale(), *ax.get_ylim())}
    marks = {artist: _mark(artist, scales) for artist in (*ax.patches, *ax.collections, *ax.lines)}
    width, height = ax.bbox.size * SCREEN_DPI / ax.figure.dpi
    made = bqplot.Figure(
        marks=[*marks.values()],
        axes=[
            bqplot.Axis(scale=scales["x"], label=ax.get_xlabel(), grid_lines="none", num_ticks=5),
            bqplot.Axis(scale=scales["y"], label=ax.get_ylabel(), grid_lines="none", orientation="vertical"),
        ],
        title=ax.get_title(),
        fig_margin={"top": 30, "bottom": 40, "left": 50, "right": 10},
        layout={"width": f"{width + 60:.0f}px", "height": f"{height + 70:.0f}px"},
    )
    return made, marks


def _scale(kind: str, start: float, end: float) -> bqplot.Scale:
    """bqplot has no symmetric log scale, and gets a linear one."""
    scale = bqplot.LogScale if kind == "log" else bqplot.LinearScale
    return scale(min=min(start, end), max=max(start, end), reverse=bool(start > end))


def _mark(artist: Any, scales: dict[str, bqplot.Scale]) -> bqplot.Mark:
    if isinstance(artist, PathCollection):
        return bqplot.Scatter(scales=scales, stroke="grey", **_data(artist))
    if isinstance(artist, Line2D) and artist.get_linestyle() == "None":
        look = {"colors": [to_hex(artist.get_color())], "default_size": round(artist.get_markersize() ** 2)}
        return bqplot.Scatter(scales=scales, **look, **_data(artist))
    if isinstance(artist, Line2D | LineCollection):
        look = {"colors": [to_hex(artist.get_color())], "stroke_width": 1.5}
    else:
        colours = [to_hex(artist.get_facecolor())]
        look = {"fill": "inside", "fill_colors": colours, "fill_opacities": [0.25] * 4, "stroke_width": 0}
    return bqplot.Lines(scales=scales, **look, **_data(artist))


def _data(artist: Any) -> dict[str, Any]:
    if isinstance(artist, PathCollection):
        x, y = np.asarray(artist.get_offsets()).T
        return {"x": x, "y": y, "colors": [to_hex(colour) for colour in artist.get_facecolor()]}
    if isinstance(artist, LineCollection | PolyCollection):
        points = np.array([path.vertices for path in artist.get_paths()])
    else:
        points = artist.get_path().vertices if isinstance(artist, Patch) else artist.get_xydata()
        # A cursor or a band is given in shares of the axes.
        if artist.get_transform() is not artist.axes.transData:
            points = (artist.get_transform() - artist.axes.transData).transform(points)
    return {"x": points[..., 0].astype(np.float32), "y": points[..., 1].astype(np.float32)}
