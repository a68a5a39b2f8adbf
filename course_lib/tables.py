"""Read a reader's own table from a CSV file, as R or a spreadsheet saved it.

Cells may be separated by commas, semicolons or tabs. The text may be UTF-8, UTF-16 or Windows-1252, and may
be gzipped if the name ends in `.gz`. The limit is `MAX_BYTES`, 50 MB, of text.
"""

from __future__ import annotations

import csv
import gzip
import io
import re
import zlib
from collections import Counter
from collections.abc import Callable, Sequence, Set
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from charset_normalizer import from_bytes

from course_lib._inputs import Array

if TYPE_CHECKING:
    import pandas as pd

MAX_BYTES = 50_000_000
_PIECE = 2**16

_MISSING = frozenset({"", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "-", ".", "?"})
_SPACES = " \u00a0\u202f'’"


def _number_pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    whole = rf"[1-9]\d{{0,2}}(?:[{thousands}{_SPACES}]\d{{3}})+|\d+"
    return re.compile(rf"[-+−]?(?:(?:{whole})(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+]?\d+)?", re.ASCII)


# Both are keyed by the decimal mark.
_NUMBER = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}
_TO_PYTHON = {".": str.maketrans("−", "-", "," + _SPACES), ",": str.maketrans("−,", "-.", "." + _SPACES)}


def read_rows(path: str | Path) -> list[list[str]]:
    """The header, then each row, as stripped text of one length. Titles and empty rows are left out."""
    return _read(Path(path))[0]


def read_table(path: str | Path, *, decimal: str | None = None) -> pd.DataFrame:
    """The table, with floats in every column that holds only numbers, and NaN for missing values.

    A first column with no name, as R's `write.csv` saves row names, becomes the index. Give `decimal` as
    "." or "," if the file does not show whether 1,234 is above a thousand.
    """
    return _frame(*_read(Path(path)), decimal)


def read_regression(
    path: str | Path, response: str, *, drop: Sequence[str] = (), decimal: str | None = None
) -> tuple[pd.DataFrame, pd.Series]:
    """The predictors X and the column `response`, without the columns in `drop`. All must be numbers."""
    rows, lines, delimiter = _read(Path(path))
    table = _frame(rows, lines, delimiter, decimal)
    unwanted = [drop] if isinstance(drop, str) else drop
    table = table.drop(columns=[_find(name, list(table.columns)) for name in unwanted])
    response = _find(response, list(table.columns))
    if table.shape[1] < 2:
        raise ValueError(f"the table has no column besides {response!r}")
    for name in table.select_dtypes(exclude=float).columns:
        for line, cell in zip(lines[1:], table[name].fillna("0"), strict=True):
            if not _is_number(cell):
                raise ValueError(
                    f"line {line}: column {name!r} holds {cell!r}, which is not a number. "
                    f"Write it as a number, or leave the column out with drop=[{name!r}]."
                )
    for i, j in np.argwhere(~np.isfinite(table.to_numpy(float)))[:1]:
        raise ValueError(
            f"line {lines[i + 1]}: column {table.columns[j]!r} has a missing or infinite value. "
            "Fill it in, or delete the row."
        )
    return table.drop(columns=response), table[response]


def _text(path: Path) -> str:
    try:
        with (
            gzip.open(path.expanduser())
            if path.suffix.lower() == ".gz"
            else path.expanduser().open("rb") as file
        ):
            # One read up to the limit would reserve that much memory, however small the file.
            data = b"".join(islice(iter(lambda: file.read(_PIECE), b""), MAX_BYTES // _PIECE + 1))
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise ValueError(f"{path.name} is not a complete gzip file") from None
    if len(data) > MAX_BYTES:
        raise ValueError(f"{path.name} holds more than {MAX_BYTES / 1e6:g} MB of text, which is the limit")
    text = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10).best()
    if text is None or "\0" in str(text):
        raise ValueError(f"{path.name} is not a text table. Save it as 'CSV UTF-8'.")
    return str(text)


def _read(path: Path) -> tuple[list[list[str]], list[int], str]:
    """The rows from the header on, the line of the file on which each ends, and the delimiter."""
    text = _text(path)
    rows, lines = [], []
    try:
        delimiter = max("\t;,", key=lambda candidate: _rows_that_agree(text, candidate))
        reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
        for row in reader:
            cells = list(map(str.strip, row))
            if any(cells):
                rows.append(cells)
                lines.append(reader.line_num)
    except csv.Error as error:
        raise ValueError(
            f"{path.name} cannot be read as CSV ({error}). Look for an unclosed quote."
        ) from None
    if not rows:
        raise ValueError(f"{path.name} is empty")
    first = _header_position(rows)
    return _rectangle(rows[first:], lines[first:]), lines[first:], delimiter


def _rows_that_agree(text: str, delimiter: str) -> int:
    """How many of the first rows the delimiter cuts into the same number of cells, two or more."""
    rows = islice(csv.reader(io.StringIO(text[:1_000_000], newline=None), delimiter=delimiter), 30)
    try:
        return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)
    except csv.Error:
        return 0


def _extent(row: list[str]) -> int:
    """The length of a row, without its empty cells at the end."""
    return next(j for j in range(len(row), 0, -1) if row[j - 1])


def _header_position(rows: list[list[str]]) -> int:
    """A title reaches at most halfway across the table, and the header is the first row to go further."""
    extents = [_extent(row) for row in rows[:50]]
    usual = sorted(extents)[len(extents) // 2]
    return next(i for i, extent in enumerate(extents) if 2 * extent > usual)


def _rectangle(rows: list[list[str]], lines: list[int]) -> list[list[str]]:
    """Pad the short rows, refuse the long ones, and leave out the columns that are wholly empty."""
    if _header_omits_row_names(rows):
        rows = [["", *rows[0]], *rows[1:]]
    width = len(rows[0])
    for line, row in zip(lines, rows, strict=True):
        if any(row[width:]):
            raise ValueError(
                f"line {line} has {_extent(row)} cells, but the header (line {lines[0]}) has {width}"
            )
        row += [""] * (width - len(row))
    used = [j for j in range(width) if any(row[j] for row in rows)]
    return [row[:width] if len(used) == width else [row[j] for j in used] for row in rows]


def _header_omits_row_names(rows: list[list[str]]) -> bool:
    """R's `write.table` gives the row names, which are words or 1, 2, …, no cell in the header."""
    header, *body = rows
    return (
        bool(body)
        and all(len(row) == len(header) + 1 for row in body)
        and any(row[-1] for row in body)
        and all(row[0] == str(i) or not _is_number(row[0]) for i, row in enumerate(body, 1))
    )


def _is_number(cell: str) -> bool:
    return any(pattern.fullmatch(cell) for pattern in _NUMBER.values())


def _frame(rows: list[list[str]], lines: list[int], delimiter: str, decimal: str | None) -> pd.DataFrame:
    import pandas as pd

    if decimal not in (None, *_NUMBER):
        raise ValueError(f"decimal must be '.' or ',', got {decimal!r}")
    header, *body = rows
    _check_header(header, lines[0])
    if not body:
        raise ValueError(f"the table has a header (line {lines[0]}) but no rows")
    columns = dict(zip(header, zip(*body, strict=True), strict=True))
    index = columns.pop("", None)
    plain = {name: values for name, cells in columns.items() if (values := _plain_numbers(cells)) is not None}
    numeric = {
        name: cells
        for name, cells in columns.items()
        if name in plain or all(map(_is_number, set(cells) - _MISSING))
    }
    mark = _decimal_mark(numeric, plain.keys(), lines[1:], delimiter, decimal)

    def column(name: str, cells: tuple[str, ...]) -> Array | list[str | None]:
        if name in plain and mark == ".":
            return plain[name]
        if name in numeric:
            return np.array(["nan" if c in _MISSING else c.translate(_TO_PYTHON[mark]) for c in cells], float)
        return [None if cell in _MISSING else cell for cell in cells]

    table = {name: column(name, cells) for name, cells in columns.items()}
    return pd.DataFrame(table, index=index and list(index))


def _plain_numbers(cells: tuple[str, ...]) -> Array | None:
    """The usual case, and a quick one: every cell is a number as Python would write it."""
    try:
        return np.array(cells, float) if re.fullmatch("[-+.0-9eE]*", "".join(cells)) else None
    except ValueError:
        return None


def _check_header(header: list[str], line: int) -> None:
    if all(map(_is_number, header)):
        raise ValueError(f"line {line} holds only numbers. Add a row of column names above it.")
    if "" in header[1:]:
        raise ValueError(f"line {line}: column {header.index('', 1) + 1} has no name")
    name, count = Counter(header).most_common(1)[0]
    if count > 1:
        raise ValueError(f"line {line}: {count} columns are named {name!r}")


def _decimal_mark(
    columns: dict[str, tuple[str, ...]], plain: Set[str], lines: list[int], delimiter: str, given: str | None
) -> str:
    """The one mark with which every number of the table can be read."""

    def first(test: Callable[[str], object], skipped: Set[str] = frozenset()) -> str | None:
        found = (
            f"line {line}, column {name!r} holds {cell!r}"
            for name, cells in columns.items()
            if name not in skipped
            for line, cell in zip(lines, cells, strict=True)
            if cell not in _MISSING and test(cell)
        )
        return next(found, None)

    not_point = (
        "decimal is ','" if given == "," else first(lambda cell: not _NUMBER["."].fullmatch(cell), plain)
    )
    not_comma = "decimal is '.'" if given == "." else first(lambda cell: not _NUMBER[","].fullmatch(cell))
    if not_point and not_comma:
        raise ValueError(f"decimal points and commas are mixed: {not_comma}, but {not_point}")
    # Between commas, a lone point is always a decimal point.
    if not (not_point or not_comma) and (
        doubt := first(lambda c: "," in c or ("." in c and delimiter != ","))
    ):
        raise ValueError(
            f"{doubt}, which may or may not be above a thousand. Give decimal='.' or decimal=','."
        )
    return "," if not_point else "."


def _find(name: str, columns: list[str]) -> str:
    """The column of that name, in any letter case if none matches exactly."""
    if name in columns:
        return name
    matches = [column for column in columns if column.casefold() == str(name).strip().casefold()]
    if len(matches) != 1:
        shown = ", ".join(map(repr, (matches or columns)[:12])) + ", …" * (len(matches or columns) > 12)
        raise ValueError(f"no column is named {name!r}. Choose from {shown}")
    return matches[0]
