"""A student's cells and files as HTML: for their feedback, for the marking page and for an assistant's."""

import binascii
import re
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from urllib.parse import unquote

from markupsafe import Markup

from course_kit.grading.reports import markup
from course_kit.notebook.parse import Cell
from course_kit.notebook.proof_cell import ANSWER_MARKER

# Inside <img>, a browser runs no script of an SVG.
_SVG = "image/svg+xml"
_DRAWN_BY_BROWSERS = "image/png", "image/jpeg", "image/gif", "image/webp", _SVG
_ADDRESS = r"(data:[\w/+.-]{1,100};base64,[A-Za-z0-9+/=\s]+|attachment:[^)>\"'\n]{1,300})"
_PICTURE = re.compile(
    rf"""!\[[^\]\n]{{0,200}}\]\(<?{_ADDRESS}[^)\n]{{0,200}}\)|<img\b[^<>]{{0,500}}?src=["']?{_ADDRESS}[^<>]{{0,500}}>""",
    re.IGNORECASE,
)
_MOST_PICTURES = 60


@dataclass(frozen=True)
class Pages:
    """A file drawn afresh, as JPEG pictures that carry nothing else of it."""

    pictures: list[bytes]
    left_out: int = 0


@dataclass(frozen=True)
class Reader:
    """By default, the student, who gets their own text and files back as they are."""

    hide_names: Callable[[str], str] = str
    draw: Callable[[bytes], Pages] | None = None
    # An original may hold its author's name where we cannot remove it.
    gets_originals: bool = True


_STUDENT = Reader()


def student_cells(cells: Sequence[Cell], reader: Reader = _STUDENT) -> Markup:
    return Markup("").join(
        markup.python(reader.hide_names(cell["source"]))
        if cell["cell_type"] == "code"
        else Markup("").join(_prose(cell, reader))
        for cell in cells
    )


def student_file(name: str, data: bytes, reader: Reader) -> Markup:
    """Only the suffix of `name` is shown."""
    suffix = PurePosixPath(name).suffix
    if suffix not in (".md", ".html", ".txt", ".tex", ".py"):
        return _file(suffix, _SVG if suffix == ".svg" else "", data, reader)
    text = data.decode(errors="replace")
    if suffix in (".txt", ".tex"):
        return markup.as_typed(reader.hide_names(markup.cut(text)))
    if suffix == ".html":
        text = re.sub(r"(?i)</?(!doctype|html|head|body|meta)\b[^<>]*>", "", text)
    return student_cells([{"cell_type": "code" if suffix == ".py" else "markdown", "source": text}], reader)


def typed_text(cells: Sequence[Cell]) -> str:
    """What was typed as prose, without its pictures."""
    texts = [_PICTURE.sub("", cell["source"]) for cell in cells if cell["cell_type"] != "code"]
    return ANSWER_MARKER.sub("", "\n\n".join(texts)).strip()[: markup.MAX_SHOWN]


def _prose(cell: Cell, reader: Reader) -> Iterator[Markup]:
    """Each picture stands where the text has it. Attachments that it does not refer to come last."""
    source, attachments = ANSWER_MARKER.sub("", cell["source"]), cell.get("attachments", {})
    unplaced, end, room = dict(attachments), 0, markup.MAX_SHOWN
    for found in list(_PICTURE.finditer(source))[:_MOST_PICTURES]:
        yield _text(text := source[end : found.start()], reader)
        end, room = found.end(), room - len(text)
        scheme, _, rest = (found[1] or found[2]).strip().partition(":")
        if scheme.lower() == "data":
            kind, _, data = rest.partition(";base64,")
            yield _attached("", {kind: data}, reader)
        else:
            name = rest if rest in attachments else unquote(rest)
            yield _attached(name, unplaced.pop(name, {}), reader)
        if room < 0:
            break
    yield _text(source[end:], reader)
    yield from (_attached(name, bundle, reader) for name, bundle in unplaced.items())


def _text(text: str, reader: Reader) -> Markup:
    text = reader.hide_names(text[: markup.MAX_SHOWN + 1000])
    return markup.markdown(re.sub(r"\\\\?[()]", "$", re.sub(r"(?<!\\)\\[\[\]]", "$$", text)))


def _attached(name: str, bundle: dict[str, str], reader: Reader) -> Markup:
    shown = []
    for kind, text in bundle.items():
        try:
            shown.append(_file(PurePosixPath(name).suffix, kind, b64decode(f"{text}=="), reader))
        except (binascii.Error, ValueError):
            shown.append(Markup("<p>[A picture that is damaged]</p>"))
    return Markup("").join(shown)


def _file(suffix: str, kind: str, data: bytes, reader: Reader) -> Markup:
    pages = reader.draw(data) if reader.draw else Pages([])
    shown = Markup("").join(_picture("image/jpeg", picture) for picture in pages.pictures)
    if pages.pictures and not pages.left_out:
        return shown
    what = f"{pages.left_out} more pages are" if pages.left_out else "A file is"
    if not reader.gets_originals:
        return shown + Markup(
            '<p class="unshown">{} not shown here. Leave this answer to the instructor.</p>'
        ).format(what)
    if kind in _DRAWN_BY_BROWSERS and not pages.pictures:
        return _picture(kind, data)
    name = "handed-in" + re.sub(r"[^.\w]", "", suffix)[:9]
    link = '<p class="unshown">{} not shown here: <a download="{}" href="{}">download {}</a></p>'
    return shown + Markup(link).format(what, name, _address("application/octet-stream", data), name)


def _picture(kind: str, data: bytes) -> Markup:
    return Markup('<p class="picture"><img alt="A picture that was handed in" src="{}"></p>').format(
        _address(kind, data)
    )


def _address(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{b64encode(data).decode()}"
