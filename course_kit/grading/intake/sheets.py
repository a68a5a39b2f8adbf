"""Read the file given as a roster, and tell which system's it is."""

import re
import warnings
from collections.abc import Collection
from datetime import datetime
from itertools import islice
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from course_kit.errors import CourseError
from course_kit.grading.intake.class_list import read_class_list
from course_kit.grading.intake.roster import Roster
from course_kit.grading.intake.worksheet import read_worksheet
from course_lib.tables import MAX_BYTES, read_rows

Rows = list[list[str]]
MAX_ROWS, _MAX_COLUMNS = 20_000, 500


def read_sheet(path: Path) -> Rows:
    try:
        rows = _workbook_rows(path) if path.suffix.lower() == ".xlsx" else read_rows(path)
        if len(rows) > MAX_ROWS:
            raise ValueError(f"it has over {MAX_ROWS:,} rows, which is the limit")
        # A spreadsheet may have turned the id 1234 into 1234.0.
        rows = [[re.sub(r"^(\d{4,})\.0$", r"\1", cell) for cell in row] for row in rows]
        if not rows or not as_roster(rows).members:
            raise ValueError("it lists nobody")
    except ValueError as error:
        raise CourseError(f"The roster {path} cannot be used: {str(error).rstrip('.')}.") from None
    return rows


def as_roster(rows: Rows, senders: Collection[str] = ()) -> Roster:
    return read_worksheet(rows, senders) or read_class_list(rows)


def _workbook_rows(path: Path) -> Rows:
    """The first sheet that holds anything."""
    from openpyxl import load_workbook  # Slow, and seldom needed.

    try:
        with ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                raise ValueError(f"it unpacks to over {MAX_BYTES / 1e6:g} MB, which is the limit")
        with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
            for sheet in load_workbook(file, read_only=True, data_only=True).worksheets:
                sheet.reset_dimensions()
                filled = (row[:_MAX_COLUMNS] for row in sheet.iter_rows(values_only=True) if any(row))
                if rows := [list(map(_text, row)) for row in islice(filled, MAX_ROWS + 1)]:
                    used = [p for p in range(max(map(len, rows))) if any(any(row[p : p + 1]) for row in rows)]
                    return [["".join(row[place : place + 1]) for place in used] for row in rows]
    except (BadZipFile, KeyError, SyntaxError):
        raise ValueError("it is not a complete Excel workbook") from None
    return []


def _text(value: object) -> str:
    if isinstance(value, datetime):
        return value.isoformat(" ", "minutes")
    return "" if value is None else str(value).strip()
