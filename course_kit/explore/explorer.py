"""The explorer: controls above a picture, of which only the moving parts are redrawn."""

from base64 import b64encode
from collections.abc import Callable
from html import escape
from io import BytesIO
from typing import Any

import ipywidgets as widgets
from matplotlib.artist import Artist
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.spines import Spine
from PIL import Image

from course_kit.explore.controls import Control
from course_kit.explore.style import SCREEN_DPI
from course_kit.explore.yours import Answer, Unwritten, Yours


class Explorer(widgets.VBox):
    """Calls `update(**values)` on each move of a control, and shows the figure and the text it returns.

    `update` changes artists in place (`set_data`, `set_offsets`, ...). Those that it touches are drawn over
    a cached picture of the rest. Changing an axis redraws everything, which is several times slower.
    """

    def __init__(
        self,
        figure: Figure,
        update: Callable[..., str | None],
        yours: Yours | None = None,
        **controls: Control,
    ) -> None:
        self.figure, self.update, self.controls = figure, update, controls
        self._yours = yours
        self._canvas = FigureCanvasAgg(figure)
        self._moving: set[Artist] = set()
        self._scenery: object = None
        figure.set_dpi(2 * SCREEN_DPI)

        width = f"{figure.get_figwidth() * SCREEN_DPI:.0f}px"
        self.picture = widgets.Image(
            format="jpeg", layout={"width": width, "max_width": "100%", "margin": "6px 0 0"}
        )
        self.readout = widgets.HTML()
        row = widgets.Box(list(controls.values()), layout={"flex_flow": "row wrap", "align_items": "center"})
        super().__init__([row, self.picture, self.readout])

        self._mark_as_drawn()
        self.refresh()
        for control in controls.values():
            control.observe(lambda change: self.refresh(), "index")

    @property
    def values(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    def refresh(self) -> None:
        note, stand_ins = self._yours.note if self._yours else "", Answer.stand_ins
        try:
            self.text = self.update(**self.values) or ""
            self.picture.value = self._draw()
        except Unwritten as lack:
            self.text, note = str(lack), ""
            self.picture.value = self._draw()
        except Exception as error:
            if not (self._yours and self._yours.written) and Answer.stand_ins == stand_ins:
                raise
            self.text = f"Your function's result cannot be drawn ({type(error).__name__}: {error})."
            note = "Its check will tell you more."
        self.readout.value = (
            '<div style="line-height:1.5;font-variant-numeric:tabular-nums;white-space:pre-wrap">'
            f'{escape(self.text)} <i style="opacity:0.7">{escape(note)}</i></div>'
        )

    def _artists(self) -> list[Artist]:
        return [
            artist
            for axes in self.figure.axes
            for artist in sorted(axes.get_children(), key=Artist.get_zorder)
            if artist is not axes.patch and not isinstance(artist, Axis | Spine)
        ]

    def _mark_as_drawn(self) -> None:
        for artist in self._artists():
            artist.stale = False

    def _draw(self) -> bytes:
        artists = self._artists()
        self._moving = {artist for artist in artists if artist.stale or artist in self._moving}
        frames = [(ax.get_xlim(), ax.get_ylim(), ax.get_xlabel(), ax.get_ylabel()) for ax in self.figure.axes]
        scenery = (frames, [artist for artist in artists if artist not in self._moving])
        if scenery != self._scenery:
            self._draw_background()
            self._scenery = scenery
        self._canvas.restore_region(self._background)
        for artist in artists:
            if artist in self._moving:
                self.figure.draw_artist(artist)
        self._mark_as_drawn()

        pixels, jpeg = self._canvas.buffer_rgba(), BytesIO()
        size = (pixels.shape[1], pixels.shape[0])
        Image.frombuffer("RGBX", size, pixels, "raw", "RGBX", 0, 1).save(jpeg, "JPEG", quality=88)
        return jpeg.getvalue()

    def _draw_background(self) -> None:
        for artist in self._moving:
            artist.set_animated(True)
        self._canvas.draw()
        # Laid out once, so that the frame holds still while the student slides.
        self.figure.set_layout_engine("none")
        self._background = self._canvas.copy_from_bbox(self.figure.bbox)
        for artist in self._moving:
            artist.set_animated(False)

    def __repr__(self) -> str:
        return f"Explorer of {', '.join(self.controls)}: run this cell to use it."

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """Adds a still picture, for readers with no kernel."""
        still = {"image/jpeg": b64encode(self.picture.value).decode()}
        width = round(self.figure.get_figwidth() * SCREEN_DPI)
        return super()._repr_mimebundle_(**options) | still, {"image/jpeg": {"width": width}}
