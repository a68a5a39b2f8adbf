"""The explorer: controls above a picture, of which only the moving parts are redrawn and sent."""

from base64 import b64encode
from collections.abc import Callable, Mapping
from html import escape
from typing import Any

import ipywidgets as widgets
from matplotlib.figure import Figure

from course_kit.explore.controls import Control
from course_kit.explore.picture import Picture
from course_kit.explore.style import SCREEN_DPI
from course_kit.explore.svg import with_own_ids
from course_kit.explore.yours import Unwritten, Watched, Yours
from course_kit.widget_view import widget_view


class Explorer(widgets.VBox):
    """Calls `update(**values)` on each move of a control, and shows the figure and the text it returns.

    `update` changes artists in place (`set_data`, `set_offsets`, ...). Those that it touches are drawn over
    a fixed picture of the rest. Changing an axis redraws everything, which is several times slower.
    """

    # ipywidgets 7 has this method, which would show the widget without its still.
    _ipython_display_ = None

    def __init__(
        self,
        figure: Figure,
        update: Callable[..., str | None],
        yours: Yours | None = None,
        **controls: Control,
    ) -> None:
        self.figure, self.update, self.controls = figure, update, controls
        self.picture = Picture(figure)
        self._yours, self._watched = yours, Watched(update)
        self._width = round(figure.get_figwidth() * SCREEN_DPI)

        self.back, self.front = (widgets.HTML(layout={"grid_area": "1 / 1", "margin": "0"}) for _ in range(2))
        stage = widgets.GridBox(
            [self.back, self.front],
            layout={"grid_template_columns": f"minmax(0, {self._width}px)", "margin": "6px 0 0"},
        )
        row = widgets.Box(list(controls.values()), layout={"flex_flow": "row wrap", "align_items": "center"})
        super().__init__([row, stage])

        self.refresh()
        for control in controls.values():
            control.observe(lambda change: self.refresh(), "index")

    @property
    def values(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    def draw(self, values: Mapping[str, Any]) -> None:
        """Bring `picture`, `text` and `note` to these values of the controls, and send nothing."""
        in_use = [each for each in (self._yours, *values.values()) if isinstance(each, Yours)]
        self.picture.begin()
        try:
            self.text = self._watched(**values) or ""
            self.note = " ".join(dict.fromkeys(yours.note for yours in in_use))
            self.picture.draw()
        except Unwritten as lack:
            self.text, self.note = str(lack), ""
            self.picture.draw_what_is_sound()
        except Exception as error:
            if not self._watched.has_run_theirs:
                raise
            self.text = f"Your function's result cannot be drawn ({type(error).__name__}: {error})."
            self.note = "Its check will tell you more."
            self.picture.draw_what_is_sound()

    def refresh(self) -> None:
        self.draw(self.values)
        back, front = self.picture.layers()
        self.back.value = self._svg(back)
        # The text travels with the picture, since each message costs the page more than its bytes do.
        self.front.value = (
            f"{self._svg(front)}"
            '<div style="line-height:1.5;font-variant-numeric:tabular-nums;white-space:pre-wrap;margin:4px 2px">'
            f'{escape(self.text)} <i style="opacity:0.7">{escape(self.note)}</i></div>'
        )

    def _svg(self, markup: str) -> str:
        """With `will-change`, the browser keeps each layer's pixels apart, and repaints only the one that changes."""
        renderer = self.picture.renderer
        return (
            f'<svg viewBox="0 0 {renderer.width} {renderer.height}" {renderer.root_attributes} '
            f'style="display:block;width:100%;will-change:transform">{with_own_ids(markup, self.model_id[:6])}</svg>'
        )

    def __repr__(self) -> str:
        return f"Explorer of {', '.join(self.controls)}: run this cell to use it."

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """Adds a still picture, for readers with no kernel."""
        still = {"image/jpeg": b64encode(self.picture.still()).decode()}
        return widget_view(self, repr(self)) | still, {"image/jpeg": {"width": self._width}}
