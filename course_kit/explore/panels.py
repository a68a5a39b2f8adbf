"""A picture cut into panels, which the player stacks on a narrow screen."""

from collections.abc import Iterator
from dataclasses import dataclass

from matplotlib.axes import Axes
from matplotlib.legend import Legend
from matplotlib.transforms import Bbox

from course_kit.explore.picture import Picture

_MARGIN = 6


@dataclass
class Panel:
    """The picture's `groups`, seen through `box`: left, top, width and height.

    `plot` is the box of the data, if that may be made narrower, and `title` the width that must then remain.
    `scale` lends it the tick labels of an axes on its left: their group, their place in it, and how far they move.
    """

    groups: list[int]
    box: list[int]
    plot: list[int] | None = None
    title: int = 0
    scale: list[int] | None = None
    is_legend: bool = False


def panels(picture: Picture) -> Iterator[Panel]:
    owners, box = list(picture.parts), picture.renderer.box
    sets = _sets_of_axes([owner for owner in owners if isinstance(owner, Axes) and owner.get_visible()])
    extents = {axes[0]: Bbox.union([ax.get_tightbbox() or ax.bbox for ax in axes]) for axes in sets}
    for axes in sets:
        main, extent = axes[0], extents[axes[0]]
        # Those that lie one above the other stay in line.
        column = Bbox.union([extents[ax] for ax in extents if box(ax.bbox)[::2] == box(main.bbox)[::2]])
        left, scale = column.x0, None
        lender = min(main.get_shared_y_axes().get_siblings(main), key=lambda ax: (ax.bbox.x0, ax is not main))
        if lender is not main and lender in extents and not main.get_yticklabels():
            left = main.bbox.x0 - (lender.bbox.x0 - extents[lender].x0)
            shift = box(main.bbox)[0] - box(lender.bbox)[0]
            scale = [owners.index(lender), picture.parts[lender].index(lender.yaxis), shift]
        yield Panel(
            [owners.index(ax) for ax in axes],
            box(Bbox.from_extents(left, extent.y0, column.x1, extent.y1).padded(_MARGIN)),
            box(main.bbox) if main.get_aspect() == "auto" else None,
            box(main.title.get_window_extent().padded(_MARGIN))[2],
            scale,
        )
    for number, owner in enumerate(owners):
        if isinstance(owner, Legend):
            yield from (Panel([number], box(entry), is_legend=True) for entry in _entries(owner))
        elif owner in picture.figure.texts:
            yield Panel([number], box(owner.get_window_extent().padded(_MARGIN)))


def _sets_of_axes(axes: list[Axes]) -> list[list[Axes]]:
    """A twin or an inset joins the axes that it covers, and a colour bar the one before it."""
    sets: list[list[Axes]] = []
    for ax in axes:
        if covered := [others for others in sets if others[0].bbox.fully_overlaps(ax.bbox)]:
            covered[0].append(ax)
        elif sets and ax.get_label() == "<colorbar>":
            sets[-1].append(ax)
        else:
            sets.append([ax])
    return sorted(sets, key=lambda axes: _place(axes[0]))


def _place(ax: Axes) -> tuple[float, float]:
    """Down each column, from the left."""
    cell = ax.get_position(original=True)
    return round(cell.x0, 2), -cell.y1


def _entries(legend: Legend) -> Iterator[Bbox]:
    for text in legend.get_texts():
        words, em = text.get_window_extent(), float(text.get_fontsize()) * text.figure.dpi / 72
        left = words.x0 - em * (legend.handlelength + legend.handletextpad)
        yield Bbox.from_extents(left, words.y0, words.x1, words.y1).padded(em / 5)
