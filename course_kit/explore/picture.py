"""A figure as fragments of SVG, one for each artist. Only those that have changed are drawn again."""

from collections.abc import Iterator
from io import BytesIO
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure, SubFigure
from matplotlib.spines import Spine
from PIL import Image

from course_kit.explore.style import SCREEN_DPI
from course_kit.explore.svg import SvgRenderer


class Picture:
    """Call `begin`, change some artists, then `draw`, or else `draw_what_is_sound` if either failed."""

    def __init__(self, figure: Figure) -> None:
        figure.set_dpi(2 * SCREEN_DPI)
        self.figure, self._canvas = figure, FigureCanvasAgg(figure)
        self.renderer = SvgRenderer(figure)
        self._fragments: dict[Artist, str] = {}
        self._views: dict[Axes, object] = {}
        self._moving: set[Artist] = set()
        self._touched: set[Artist] = set()
        self._hidden: list[Artist] = []
        self._is_laid_out = self._is_on_canvas = False
        self.parts = self._find_parts()
        self._note_changes()
        self._moving.clear()

    def begin(self) -> None:
        self._touched, self._is_on_canvas = set(), False
        while self._hidden:
            artist = self._hidden.pop()
            artist.set_visible(True)
            artist.stale = False
            self._fragments.pop(artist, None)

    def draw(self) -> None:
        self._note_changes()
        if not self._is_laid_out:
            self._canvas.draw()
            # Laid out once, so that the frame holds still while the student slides.
            self.figure.set_layout_engine("none")
            self._is_laid_out = self._is_on_canvas = True
        known = self._fragments
        self._fragments = {
            artist: known[artist] if artist in known else self.renderer.fragment(artist)
            for artist in self._artists()
        }
        self._mark_as_seen()

    def draw_what_is_sound(self) -> None:
        """Leave out what has been given data that cannot be drawn, and what still shows an earlier position."""
        self._note_changes()
        for artist in self._moving:
            if artist.get_visible() and not (artist in self._touched and self._can_be_drawn(artist)):
                artist.set_visible(False)
                self._hidden.append(artist)
        self.draw()

    @property
    def groups(self) -> dict[Artist, list[str]]:
        """The fragments of each axes, and of each thing beside them, from back to front."""
        return {owner: [self._fragments[part] for part in parts] for owner, parts in self.parts.items()}

    def layers(self) -> tuple[str, str]:
        """The markup of what lies behind everything that has moved so far, and that of the rest."""
        back, front = "", ""
        for parts in self.parts.values():
            first = next((at for at, part in enumerate(parts) if part in self._moving), len(parts))
            back += "".join(self._fragments[part] for part in parts[:first])
            front += "".join(self._fragments[part] for part in parts[first:])
        return back, front

    def still(self) -> bytes:
        """Matplotlib's own drawing, as a JPEG at twice the screen's density."""
        if not self._is_on_canvas:
            self._canvas.draw()
            self._mark_as_seen()
        pixels, jpeg = self._canvas.buffer_rgba(), BytesIO()
        size = (pixels.shape[1], pixels.shape[0])
        Image.frombuffer("RGBX", size, pixels, "raw", "RGBX", 0, 1).save(jpeg, "JPEG", quality=88)
        return jpeg.getvalue()

    def _artists(self) -> Iterator[Artist]:
        return (part for parts in self.parts.values() for part in parts)

    def _find_parts(self) -> dict[Artist, list[Artist]]:
        return {owner: _parts(owner) for owner in _children(self.figure)}

    def _note_changes(self) -> None:
        self.parts = self._find_parts()
        for owner, parts in self.parts.items():
            outdated = touched = [part for part in parts if part.stale]
            if isinstance(owner, Axes):
                touched = [part for part in touched if not isinstance(part, Axis | Spine)]
                view = (owner.get_xlim(), owner.get_ylim(), owner.get_xscale(), owner.get_yscale())
                if self._views.setdefault(owner, view) != view:
                    owner.apply_aspect()
                    self._views[owner], outdated = view, parts
            self._touched.update(touched)
            for part in outdated:
                self._fragments.pop(part, None)
        self._moving |= self._touched
        self._mark_as_seen()

    def _mark_as_seen(self) -> None:
        for artist in self._artists():
            if artist.stale:
                artist.stale = False

    def _can_be_drawn(self, artist: Artist) -> bool:
        try:
            self.renderer.fragment(artist)
        except Exception:
            return False
        return True


def _children(figure: Figure | SubFigure) -> Iterator[Artist]:
    patch, *children = figure.get_children()
    yield patch
    for child in sorted(children, key=Artist.get_zorder):
        if isinstance(child, SubFigure):
            yield from _children(child)
        else:
            yield child


def _parts(owner: Any) -> list[Artist]:
    if not (isinstance(owner, Axes) and owner.name == "rectilinear" and owner.get_visible()):
        return [owner]
    has_frame = owner.axison and owner.get_frame_on()
    # Ticks and titles lie outside the data. At the back, they are not sent again with each move.
    back: list[Artist] = [owner.patch, owner.xaxis, owner.yaxis, owner.title]
    absent: list[Artist] = [] if has_frame else [owner.patch, *owner.spines.values()]
    if not owner.axison:
        absent += [owner.xaxis, owner.yaxis]
    front = sorted((child for child in owner.get_children() if child not in back), key=Artist.get_zorder)
    return [part for part in back + front if part not in absent]
