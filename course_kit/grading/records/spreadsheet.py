"""Write a CSV file in which text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from course_kit.files import write


def write_csv(path: Path, lines: Iterable[Sequence[str]], encoding: str = "utf-8") -> None:
    text = io.StringIO()
    csv.writer(text).writerows([inert(cell) for cell in line] for line in lines)
    write(path, text.getvalue().encode(encoding, errors="replace"))


def inert(cell: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running text as a formula."""
    if cell.lstrip().startswith(("=", "+", "-", "@")) and not re.fullmatch(r"-(\d+([.,]\d+)?)?", cell):
        cell = f"'{cell}"
    # Where the separator is a semicolon, a spreadsheet would start a new cell after one.
    return re.sub(r";(\s*[=+@-])", r";'\1", cell) if ";" in cell else cell


def number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")
