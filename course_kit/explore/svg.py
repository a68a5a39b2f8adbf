"""One artist as a short piece of SVG. Matplotlib's own backend writes whole figures, at several times the size.

The player moves points to fit a phone. So an element with a `transform` is a rigid shape at a point, and every
number in any other path is half of a pair.
"""

from base64 import b64encode
from functools import cache
from html import escape
from io import BytesIO
from itertools import groupby, pairwise
from typing import Any
from zlib import crc32

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D, Bbox, Transform
from PIL import Image

from course_kit.explore.style import SCREEN_DPI

# Coordinates are whole numbers of these units. A rigid shape is small, and gets ten times as many.
UNITS_PER_PIXEL = 4
_FINER = 10
# Past these, an artist is lighter as a bitmap.
_MOST_CHARACTERS, _MOST_PATHS = 60_000, 1000
_CLOUD = 300
_FAR = 10**7
_LETTERS = {1: "M", 2: "l", 3: "Q", 4: "C", 79: "z"}
_CAPS = {"butt": "butt", "round": "round", "projecting": "square"}


class SvgRenderer(RendererBase):
    def __init__(self, figure: Figure) -> None:
        super().__init__()
        self._figure, self._ruler = figure, RendererAgg(1, 1, figure.dpi)
        self._scale = UNITS_PER_PIXEL * SCREEN_DPI / figure.dpi
        self.width, self.height = (round(self._scale * side) for side in figure.bbox.size)
        self._to_page = Affine2D().scale(self._scale, -self._scale).translate(0, self.height)
        self._to_shape = Affine2D().scale(_FINER * self._scale, -_FINER * self._scale)
        # The clipping box, the style and the markup of each thing drawn.
        self._elements: list[tuple[str, str, str]] = []
        self._needs_bitmap = self._is_scatter = False

    @property
    def root_attributes(self) -> str:
        """What the `svg` element around the fragments needs, beside its `viewBox`."""
        return (
            'fill="none" stroke-linejoin="round" stroke-linecap="square" '
            'font-family="DejaVu Sans,Verdana,sans-serif" text-rendering="geometricPrecision"'
        )

    def fragment(self, artist: Artist) -> str:
        self._elements, self._needs_bitmap, self._is_scatter = [], False, False
        artist.draw(self)
        markup = ""
        for clip, clipped in groupby(self._elements, lambda element: element[0]):
            inside = "".join(
                f"<g {style}>{''.join(element[2] for element in alike)}</g>"
                for style, alike in groupby(clipped, lambda element: element[1])
            )
            markup += f"<svg {clip}>{inside}</svg>" if clip else inside
        return self._bitmap(artist) if self._needs_bitmap or len(markup) > _MOST_CHARACTERS else markup

    def box(self, bbox: Bbox) -> list[int]:
        """Left, top, width and height on the page."""
        left, bottom, right, top = (round(self._scale * side) for side in map(float, bbox.extents))
        return [left, self.height - top, right - left, top - bottom]

    def flipy(self) -> bool:
        return False

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self._figure.bbox.width, self._figure.bbox.height

    def points_to_pixels(self, points: Any) -> Any:
        return points * self._figure.dpi / 72

    def get_text_width_height_descent(self, s: str, prop: FontProperties, ismath: Any) -> Any:
        """Agg's measures, with which the figure was laid out."""
        return self._ruler.get_text_width_height_descent(s, prop, ismath)

    def draw_path(
        self, gc: GraphicsContextBase, path: Path, transform: Transform, rgbFace: Any = None
    ) -> None:
        if self._is_scatter:
            x, y = transform.transform((0, 0))
            shape = _outline(
                path.cleaned(transform + Affine2D().translate(-x, -y) + self._to_shape, curves=True)
            )
            element = f'<path transform="{self._at(x, y)} scale({1 / _FINER})" d="{shape}"/>'
            self._add(gc, self._paint(gc, rgbFace, _FINER), element)
        elif len(path):
            is_line = rgbFace is None
            cleaned = path.cleaned(
                transform + self._to_page,
                remove_nans=True,
                clip=(0, 0, self.width, self.height) if is_line else None,
                simplify=is_line and path.should_simplify,
                curves=True,
            )
            self._add(gc, self._paint(gc, rgbFace), f'<path d="{_outline(cleaned)}"/>')

    def draw_markers(
        self,
        gc: GraphicsContextBase,
        marker_path: Path,
        marker_trans: Transform,
        path: Path,
        trans: Transform,
        rgbFace: Any = None,
    ) -> None:
        points = (trans + self._to_page).transform(path.vertices)
        points = points[((points >= 0) & (points <= (self.width, self.height))).all(axis=1)]
        if not len(points):
            return
        if len(points) > _CLOUD:
            # Strip by strip, the steps from point to point have few digits.
            points = points[np.lexsort((points[:, 0], points[:, 1] // 32))]
        shape = _outline(marker_path.cleaned(marker_trans + self._to_shape, curves=True))
        marker = f'<path transform="scale({1 / _FINER})" {self._paint(gc, rgbFace, _FINER)} d="{shape}"/>'
        name = f"m{crc32(marker.encode()):x}"
        steps = np.diff(np.rint(points).astype(int), axis=0, prepend=0).ravel().tolist()
        # The last step stays in place, so that every point is the start or a middle.
        line = f"M{_numbers(steps[:2])}l{_numbers([*steps[2:], 0, 0])}"
        self._add(
            gc,
            'stroke="none"',
            f'<marker id="{name}" markerUnits="userSpaceOnUse" overflow="visible">{marker}</marker>'
            f'<path marker-start="url(#{name})" marker-mid="url(#{name})" d="{line}"/>',
        )

    def draw_path_collection(self, *arguments: Any, **options: Any) -> None:
        _, _, paths, sizes, offsets, *_ = arguments
        if max(len(paths), len(offsets)) > _MOST_PATHS:
            self._needs_bitmap = True
            return
        self._is_scatter = len(sizes) > 0
        super().draw_path_collection(*arguments, **options)
        self._is_scatter = False

    def draw_text(
        self,
        gc: GraphicsContextBase,
        x: float,
        y: float,
        s: str,
        prop: FontProperties,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        anchor = mtext.get_transform().transform(mtext.get_unitless_position()) if mtext else (x, y)
        offset = Affine2D().rotate_deg(-angle).transform((x - anchor[0], y - anchor[1]))
        place = self._at(*anchor) + (f" rotate({-angle:g})" if angle else "")
        size = self.points_to_pixels(prop.get_size_in_points())
        if ismath:
            vertices, codes = text_to_path.get_text_path(prop, s, ismath)
            to_text = Affine2D().scale(size / text_to_path.FONT_SCALE).translate(*offset)
            shape = _outline(Path(vertices, codes).cleaned(to_text + self._to_shape, curves=True))
            element = f'<path transform="{place} scale({1 / _FINER})" d="{shape}"/>'
        else:
            # Its length is given, since the reader may have another font.
            length = self.get_text_width_height_descent(s, prop, False)[0]
            left, up, size, length = (round(self._scale * value, 1) for value in (*offset, size, length))
            element = (
                f'<text transform="{place}" x="{left:zg}" y="{-up:zg}" font-size="{size:g}" '
                f'font-weight="{prop.get_weight()}" font-style="{prop.get_style()}" '
                f'textLength="{length:g}" lengthAdjust="spacingAndGlyphs">{escape(s)}</text>'
            )
        self._add(gc, f'fill="{_colour(gc, gc.get_rgb())}"', element)

    def _leave_to_agg(self, *arguments: Any, **options: Any) -> None:
        self._needs_bitmap = True

    draw_image = draw_quad_mesh = draw_gouraud_triangles = _leave_to_agg

    def _add(self, gc: GraphicsContextBase, style: str, element: str) -> None:
        if gc.get_hatch() or gc.get_clip_path()[0]:
            self._needs_bitmap = True
        clip = ""
        if rectangle := gc.get_clip_rectangle():
            x, y, width, height = self.box(rectangle)
            clip = f'x="{x}" y="{y}" width="{width}" height="{height}" viewBox="{x} {y} {width} {height}"'
        self._elements.append((clip, style, element))

    def _at(self, x: float, y: float) -> str:
        return f"translate({self._scale * x:z.0f} {self.height - self._scale * y:z.0f})"

    def _paint(self, gc: GraphicsContextBase, face: Any, finer: int = 1) -> str:
        per_point = finer * self._scale * self.points_to_pixels(1)
        paint: dict[str, str] = {} if face is None else {"fill": _colour(gc, face)}
        if gc.get_linewidth() and gc.get_rgb()[3]:
            paint["stroke"] = _colour(gc, gc.get_rgb())
            paint["stroke-width"] = f"{per_point * gc.get_linewidth():.3g}"
            if (cap := _CAPS[gc.get_capstyle()]) != "square":
                paint["stroke-linecap"] = cap
            if (join := gc.get_joinstyle()) != "round":
                paint["stroke-linejoin"] = join
            offset, dashes = gc.get_dashes()
            if dashes is not None:
                paint["stroke-dasharray"] = " ".join(f"{per_point * dash:.4g}" for dash in np.ravel(dashes))
                paint["stroke-dashoffset"] = f"{per_point * offset:.4g}"
        return " ".join(f'{name}="{value}"' for name, value in paint.items())

    def _bitmap(self, artist: Artist) -> str:
        columns, rows = self._figure.canvas.get_width_height()
        agg, png = RendererAgg(columns, rows, self._figure.dpi), BytesIO()
        artist.draw(agg)
        whole = Image.fromarray(np.asarray(agg.buffer_rgba()))
        if not (inked := whole.getbbox()):
            return ""
        whole.crop(inked).save(png, "PNG")
        left, top, right, bottom = inked
        x, y, width, height = self.box(Bbox.from_extents(left, rows - bottom, right, rows - top))
        return (
            f'<image x="{x}" y="{y}" width="{width}" height="{height}" preserveAspectRatio="none" '
            f'href="data:image/png;base64,{b64encode(png.getvalue()).decode()}"/>'
        )


def with_own_ids(markup: str, owner: str) -> str:
    """A browser takes an id's first bearer in the page, and draws nothing if that one is in a hidden tab."""
    return markup.replace('id="m', f'id="m{owner}').replace('="url(#m', f'="url(#m{owner}')


def _outline(cleaned: Path) -> str:
    """Path data, with straight lines as steps, which have fewer digits."""
    codes = np.asarray(cleaned.codes)[:-1]
    points = np.rint(np.asarray(cleaned.vertices)[:-1].clip(-_FAR, _FAR)).astype(int)
    is_step = codes[1:, None] == Path.LINETO
    points[1:] = np.where(is_step, points[1:] - points[:-1], points[1:])
    starts = np.flatnonzero((codes[1:] != codes[:-1]) | (codes[1:] == Path.MOVETO)) + 1
    numbers, data = points.ravel().tolist(), ""
    for start, end in pairwise([0, *starts.tolist(), len(codes)] if len(codes) else []):
        letter = _LETTERS[codes[start]]
        data += letter if letter == "z" else letter + _numbers(numbers[2 * start : 2 * end])
    return data


def _numbers(numbers: list[int]) -> str:
    return " ".join(map(str, numbers)).replace(" -", "-")


def _colour(gc: GraphicsContextBase, colour: Any) -> str:
    alpha = gc.get_alpha() if gc.get_forced_alpha() or len(colour) == 3 else colour[3]
    return _hex(*colour[:3], alpha)


@cache
def _hex(red: float, green: float, blue: float, alpha: float) -> str:
    return to_hex((red, green, blue, alpha), keep_alpha=alpha < 1)
