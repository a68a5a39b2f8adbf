"""What a proof's cell holds: a line `%%proof LABEL`, then Markdown. The first release had a Markdown cell."""

import re
from typing import Any

from course_kit import cells
from course_kit.cells import ANSWER, PROOF, Cell

MAGIC = "proof"
# It named a Markdown answer even after another editor had dropped the cell's metadata.
ANSWER_MARKER = re.compile(r"<!-- answer: (\w+) -->")
_INVITATION = (
    "Write your proof here, in Markdown and LaTeX, then run this cell.",
    "To hand in a photo, drop it into a new Markdown cell just below.",
)
_FIRST_INVITATION = "*Double-click here and write your proof, or drop in a photo of it.*"
FIRST_STUB = f"<!-- answer: {{name}} -->\n{_FIRST_INVITATION}"
# Anything on the line that cannot be a label is the start of the proof.
_LABEL = r"[PE]\d[\w() .]{0,10}$|[PE]\d+ \d+(?:\(\w+\))*|\S+[ \t]*$|[a-z]+_\w+\b"
_MAGIC_LINE = re.compile(
    rf"^[ \t]*(?:%% ?|%){MAGIC}\b[ \t]*(?P<label>{_LABEL}|)[ \t]*\n?", re.MULTILINE | re.IGNORECASE
)
_COMMENTS = re.compile(r"(?:[ \t]*(?:#.*)?\n)*")
_PICTURE = re.compile(
    r"!\[[^\]\n]{0,200}\]\((?:attachment:|data:image/)(?:[^()\n]|\([^()\n]*\))*+\)|<img\s[^<>]*>"
)


def source(label: str, text: str = "") -> str:
    """With no text, the stub."""
    return "\n".join([f"%%{MAGIC} {label}", *([text] if text else _INVITATION)])


def is_proof(cell: Cell) -> bool:
    """For a cell of a built notebook."""
    return PROOF in cells.tags(cell) or (ANSWER in cells.tags(cell) and cell["cell_type"] == "markdown")


def label(source: str) -> str | None:
    """The question that a cell names, which may be "". None if nothing shows it to be a proof."""
    comments = _COMMENTS.match(source)
    if comments and (line := _MAGIC_LINE.match(source, comments.end())):
        return line["label"].strip()
    marker = ANSWER_MARKER.search(source)
    return marker[1] if marker else None


def text(source: str) -> str:
    """What the student wrote."""
    source = ANSWER_MARKER.sub("", _MAGIC_LINE.sub("", source))
    for sentence in *_INVITATION, _FIRST_INVITATION:
        source = source.replace(f"{sentence}\n", "").replace(sentence, "")
    return re.sub(r"\A\s*\n", "", source.rstrip())


def as_markdown(cell: dict[str, Any]) -> dict[str, Any]:
    """A proof as its marker reads it. Any other cell is left as it is."""
    if not is_proof(cell) and (ANSWER in cells.tags(cell) or label(cell["source"]) is None):
        return cell
    kept: dict[str, Any] = {key: cell[key] for key in ("id", "metadata", "attachments") if key in cell}
    return {**kept, "cell_type": "markdown", "source": text(cell["source"])}


def has_pictures(cell: Cell) -> bool:
    return bool(cell.get("attachments") or _PICTURE.search(cells.text(cell)))


def pictures_apart(cell: Cell) -> tuple[str, list[dict[str, Any]]]:
    """Its text, and a Markdown cell for its pictures if it has any, since a code cell cannot hold them."""
    written, attachments = text(cells.text(cell)), cell.get("attachments", {})
    if not has_pictures(cell):
        return written, []
    shown = _PICTURE.findall(written)
    if not any("attachment:" in picture for picture in shown):
        shown += [f"![](<attachment:{name}>)" for name in attachments]
    pictures = {"cell_type": "markdown", "metadata": {}, "source": "\n\n".join(shown)}
    return text(_PICTURE.sub("", written)), [{**pictures, "attachments": attachments}]
