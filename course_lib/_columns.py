"""Have pandas parse a sheet, with floats in every column that holds only numbers."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache

import pandas as pd

from course_lib._numerals import MISSING, marks, value
from course_lib._sheet import Row, Sheet, TableError, quoted


def frame(sheet: Sheet, decimal: str | None) -> pd.DataFrame:
    if decimal not in (None, ".", ","):
        raise TableError(f"decimal must be '.' or ',', got {decimal!r}")
    if not sheet.first_rows:
        raise TableError(f"the table has a header (line {sheet.header.line}) but no rows")
    mark, reason = (decimal, f"decimal is '{decimal}'") if decimal else _decimal_mark(sheet)
    table = _named(_parsed(sheet, mark), sheet.header)
    for name in table.columns[[dtype.kind not in "fiub" for dtype in table.dtypes]]:
        cells = table[name].fillna("").astype(str).str.strip()
        try:
            table[name] = [value(cell, mark) for cell in cells]
        except ValueError:
            if all(map(marks, set(cells) - MISSING)):
                odd = next(
                    i for i, cell in enumerate(cells) if cell not in MISSING and mark not in marks(cell)
                )
                other = _where(sheet, sheet.row(odd), sheet.header.cells.index(name))
                raise TableError(f"decimal points and commas are mixed: {reason}, but {other}") from None
            table[name] = cells.mask(cells.isin(MISSING))
    if whole := [name for name, dtype in table.dtypes.items() if dtype.kind in "iub"]:
        table[whole] = table[whole].to_numpy(float)
    return table


def _parsed(sheet: Sheet, mark: str) -> pd.DataFrame:
    """A row for each of `sheet.body()`. A file with empty or overlong rows is tidied first."""
    width = len(sheet.header.cells)
    options = dict(
        sep=sheet.delimiter,
        decimal=mark,
        names=range(width),
        na_values=MISSING,
        keep_default_na=False,
        skipinitialspace=True,
        low_memory=False,
        converters=None if sheet.header.cells[0] else {0: str.strip},
    )
    if all(len(row.cells) <= width for row in sheet.first_rows):
        body = re.split(rb"\r\n?|\n", sheet.text, maxsplit=sheet.header.line)[-1]
        with suppress(pd.errors.ParserError):
            table = pd.read_csv(io.BytesIO(body), **options)
            if not table.iloc[:, -1].hasnans or table.iloc[:, 1:].notna().any(axis=1).all():
                return table
    tidy = io.StringIO()
    csv.writer(tidy, delimiter=sheet.delimiter).writerows(row.cells for row in sheet.body())
    return pd.read_csv(io.StringIO(tidy.getvalue()), **options)


def _named(table: pd.DataFrame, header: Row) -> pd.DataFrame:
    """Without the empty columns that have no name. If the first has none, it names the rows."""
    line, names = header
    if all(map(marks, filter(None, names))) and names[0]:
        raise TableError(f"line {line} holds only numbers, so add a row of column names above it")
    name, count = Counter(filter(None, names)).most_common(1)[0]
    if count > 1:
        raise TableError(f"line {line}: {count} columns are named {quoted(name)}")
    for j in (j for j, name in enumerate(names) if not name):
        column = table.pop(j)
        if column.isna().all() or (column == "").all():
            continue
        if any(names[:j]):
            raise TableError(f"line {line}: column {j + 1} has no name")
        table.index = list(column)
    table.columns = list(filter(None, names))
    return table


def _decimal_mark(sheet: Sheet) -> tuple[str, str]:
    """The mark of the first number that can be read in one way only, and where that number is."""
    has_marks = b"." in sheet.text or (b'"' if sheet.delimiter == "," else b",") in sheet.text
    doubts = []
    for row, j in _marked_cells(sheet, sheet.body() if has_marks else []):
        if len(possible := marks(row.cells[j])) == 1:
            return possible[0], _where(sheet, row, j)
        doubts.append((row, j))
    # Between commas a point is a decimal point, and between semicolons a comma is.
    implied = {",": ".", ";": ","}.get(sheet.delimiter)
    for row, j in doubts:
        if not implied or implied not in row.cells[j]:
            raise TableError(
                f"{_where(sheet, row, j)}, which may or may not be above a thousand, so set decimal = '.' or decimal = ','"
            )
    return implied or ".", "the separator implies one"


def _marked_cells(sheet: Sheet, rows: Iterable[Row]) -> Iterator[tuple[Row, int]]:
    """The numbers that hold a point or a comma, outside the columns that begin with text."""

    @cache
    def is_text(j: int) -> bool:
        cells = {cell for row in sheet.first_rows for cell in row.cells[j : j + 1]} - MISSING
        return not sheet.header.cells[j] or 2 * sum(not marks(cell) for cell in cells) > len(cells)

    for row in rows:
        for j, cell in enumerate(row.cells):
            if ("." in cell or "," in cell) and marks(cell) and not is_text(j):
                yield row, j


def _where(sheet: Sheet, row: Row, j: int) -> str:
    return f"line {row.line}, column {quoted(sheet.header.cells[j])} holds {quoted(row.cells[j])}"
