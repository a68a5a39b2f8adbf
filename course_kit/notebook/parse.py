"""Turn the bytes that were handed in into a notebook of known shape, or say why that cannot be done."""

import json
import re
from typing import Any

from course_kit import cells
from course_kit.errors import CourseError
from course_kit.notebook.claims import claims
from course_kit.notebook.code import CONFLICT
from course_kit.notebook.wording import EXAM_NOTICE

Notebook = dict[str, Any]
Cell = dict[str, Any]

MAX_CELLS = 2_000
MAX_CODE = 1_000_000


class Unreadable(CourseError):
    """The message goes on from the file's name, as in "x.ipynb is cut short"."""


def parse(data: bytes) -> Notebook:
    """Every cell of the result has a type, a source that is one string, and well-formed metadata.

    Of its outputs, only `claims` is kept, where there are any: the share of points that they show by exercise.
    """
    if data.startswith(b"%PDF"):
        raise Unreadable("is a PDF, not a notebook")
    if not data.strip():
        raise Unreadable("is empty")
    try:
        notebook = json.loads(data)
    except (ValueError, RecursionError):
        raise Unreadable(_damage(data)) from None
    found = _mapping(notebook).get("cells")
    if not isinstance(found, list) or not all(isinstance(cell, dict) for cell in found):
        raise Unreadable("is not a Jupyter notebook of format 4")
    if len(found) > MAX_CELLS:
        raise Unreadable(f"has over {MAX_CELLS:,} cells, which is the limit")
    tidied = [_tidy(cell) for cell in found]
    if sum(len(cell["source"]) for cell in tidied if cell["cell_type"] == "code") > MAX_CODE:
        raise Unreadable(f"has over {MAX_CODE:,} characters of code, which is the limit")
    return {**notebook, "cells": tidied, "metadata": _mapping(notebook.get("metadata"))}


def as_saved(notebook: Notebook) -> bytes:
    return f"{json.dumps(notebook, indent=1, ensure_ascii=False)}\n".encode()


def stamp(notebook: Notebook) -> dict[str, Any]:
    return _mapping(notebook["metadata"].get(cells.STAMP))


def claimed_unit(notebook: Notebook) -> str | None:
    """From the stamp, or from the set-up cell where an editor has dropped the stamp."""
    if isinstance(unit := stamp(notebook).get("unit"), str):
        return _text(unit)[:60]
    code = "\n".join(cells.text(cell) for cell in notebook["cells"] if cell["cell_type"] == "code")
    call = re.search(r"""\bchecker\(["'](\w{1,60})["']\)""", code)
    return call[1] if call else None


def is_exam(notebook: Notebook) -> bool:
    """Whether it looks like the edition that is sat. Anyone can make it look so."""
    has_the_notice = any(EXAM_NOTICE in cell["source"] for cell in notebook["cells"])
    return has_the_notice or stamp(notebook).get("exam") is True


def _damage(data: bytes) -> str:
    if CONFLICT.search(data.decode(errors="replace")):
        return "holds Git's conflict markers, left by a merge that was not finished"
    if data.lstrip()[:1] == b"<":
        return "is a web page, not a notebook"
    return "is cut short or damaged: it is not valid JSON"


def _tidy(cell: Cell) -> Cell:
    metadata = dict(_mapping(cell.get("metadata")))
    if not isinstance(tags := metadata.get("tags", []), list) or not all(isinstance(t, str) for t in tags):
        del metadata["tags"]
    if not isinstance(_mapping(metadata.get("nbgrader")).get("grade_id"), str):
        metadata.pop("nbgrader", None)
    kind, source = cell.get("cell_type"), re.sub(r"\r\n?", "\n", _text(cell.get("source")))
    outputs = cell.get("outputs")
    claimed = claims(source, [*map(_output, outputs)]) if outputs and isinstance(outputs, list) else {}
    return {
        **({"claims": claimed} if claimed else {}),
        "cell_type": kind if kind in ("code", "markdown") else "raw",
        "id": _text(cell.get("id")),
        "metadata": metadata,
        "source": source,
        "attachments": {
            _text(name): {_text(kind): _text(data) for kind, data in _mapping(bundle).items()}
            for name, bundle in _mapping(cell.get("attachments")).items()
        },
    }


def _output(output: object) -> tuple[str, str]:
    """Its text, and the exercise that the checker labelled it with."""
    fields = _mapping(output)
    data, label = _mapping(fields.get("data")), _mapping(_mapping(fields.get("metadata")).get(cells.STAMP))
    text = data.get("text/markdown") or data.get("text/plain") or fields.get("text")
    return _text(text), _text(label.get("exercise"))


def _mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _text(value: object) -> str:
    pieces = value if isinstance(value, list) else [value]
    # JSON can hold half of a surrogate pair, which no file can.
    return "".join(piece for piece in pieces if isinstance(piece, str)).encode(errors="replace").decode()
