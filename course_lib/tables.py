"""Read a reader's own table from a CSV file, as R or a spreadsheet saved it.

Cells may be separated by commas, semicolons or tabs. The text may be UTF-8, UTF-16 or Windows-1252, and may
be gzipped if the name ends in `.gz`. The limit is `MAX_BYTES`, 50 MB, of text. 5 % is read as 0.05, and TRUE and
FALSE as 1 and 0. Give `decimal` as "." or "," if the file does not show whether 1,234 is above a thousand.

What cannot be read raises `TableError`, a `ValueError` that says where the trouble is.
"""

from __future__ import annotations

import csv
import io
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from course_lib._numerals import MISSING, marks, value
from course_lib._sheet import Sheet, TableError, listed, quoted

if TYPE_CHECKING:
    import pandas as pd

MAX_BYTES = 50_000_000


def read_rows(path: str | Path) -> list[list[str]]:
    """The header, then each row, as stripped text of one length. Titles, empty rows and empty columns are left out."""
    sheet = Sheet(path, MAX_BYTES)
    rows = [sheet.names, *(row.cells for row in sheet.body())]
    used = [j for j in range(len(rows[0])) if any(row[j] for row in rows)]
    return [[row[j] for j in used] for row in rows]


def read_table(path: str | Path, *, decimal: str | None = None) -> pd.DataFrame:
    """The table, with floats in every column that holds only numbers, and NaN for missing values.

    A first column with no name, as R's `write.csv` saves row names, becomes the index.
    """
    return _table(Sheet(path, MAX_BYTES), decimal)


def read_column(path: str | Path, column: str, *, decimal: str | None = None) -> pd.Series:
    """One column, which must hold only numbers."""
    table = _table(sheet := Sheet(path, MAX_BYTES), decimal)
    name = _find(column, table)
    _require_numbers(sheet, table[[name]], name)
    return table[name]


def read_regression(
    path: str | Path, response: str, *, drop: Sequence[str] = (), decimal: str | None = None
) -> tuple[pd.DataFrame, pd.Series]:
    """The predictors X and the column `response`, without the columns in `drop`. All must be numbers."""
    table = _table(sheet := Sheet(path, MAX_BYTES), decimal)
    dropped = [_find(name, table) for name in ([drop] if isinstance(drop, str) else drop)]
    table = table.drop(columns=dropped) if dropped else table
    response = _find(response, table)
    if table.shape[1] < 2:
        raise TableError(f"the table has no column besides {quoted(response)}")
    _require_numbers(sheet, table, response, dropped)
    y = table.pop(response)
    return table, y


def read_groups(
    path: str | Path, group: str, *, drop: Sequence[str] = (), decimal: str | None = None
) -> tuple[pd.DataFrame, pd.Series]:
    """As `read_regression`, for two-sample tests: `group` holds 0 and 1, and every other column varies."""
    X, labels = read_regression(path, group, drop=drop, decimal=decimal)
    if set(labels) != {0, 1} or labels.value_counts().min() < 2:
        raise TableError(f"column {quoted(labels.name)} must hold only 0 and 1, and each at least twice")
    groups = X.groupby(labels.to_numpy())
    if constant := list(X.columns[(groups.min() == groups.max()).all()]):
        unwanted = [*([drop] if isinstance(drop, str) else drop), *constant]
        raise TableError(f"a column constant in both groups cannot be tested, so set drop = {unwanted}")
    return X, labels


def _table(sheet: Sheet, decimal: str | None) -> pd.DataFrame:
    if decimal not in (None, ".", ","):
        raise TableError(f"decimal must be '.' or ',', got {decimal!r}")
    if not sheet.first_rows:
        raise TableError(f"the table has a header (line {sheet.header_line}) but no rows")
    mark, reason = (decimal, f"decimal is '{decimal}'") if decimal else sheet.decimal_mark()
    table = _named(_parsed(sheet, mark), sheet.names, sheet.header_line)
    # What pandas left as text may be numbers in a spreadsheet's form.
    for name in table.columns[[dtype.kind not in "fiub" for dtype in table.dtypes]]:
        cells, j = table[name].fillna("").astype(str).str.strip(), sheet.names.index(name)
        possible = {cell: marks(cell) for cell in set(cells) - MISSING}
        if not all(possible.values()):
            table[name] = cells.mask(cells.isin(MISSING))
        elif odd := {cell for cell in possible if mark not in possible[cell]}:
            other = sheet.place(next(row for row in sheet.body() if row.cells[j] in odd), j)
            raise TableError(f"decimal points and commas are mixed: {reason}, but {other}")
        else:
            table[name] = [value(cell, mark) for cell in cells]
    if whole := [name for name, dtype in table.dtypes.items() if dtype.kind in "iub"]:
        table[whole] = table[whole].to_numpy(float)
    return table


def _parsed(sheet: Sheet, mark: str) -> pd.DataFrame:
    """A row for each of `sheet.body()`. A file with empty or overlong rows is tidied first."""
    import pandas as pd  # Slow to import, and a notebook's first cell should be quick.

    width = len(sheet.names)
    layout = dict(sep=sheet.delimiter, names=range(width), skipinitialspace=True, low_memory=False)
    cells = dict(decimal=mark, na_values=MISSING, keep_default_na=False)
    read = partial(pd.read_csv, **layout, **cells, converters=None if sheet.names[0] else {0: str.strip})
    if all(len(row.cells) <= width for row in sheet.first_rows):
        with suppress(pd.errors.ParserError):
            table = read(sheet.lines(after=sheet.header_line))
            if not table.iloc[:, -1].hasnans or table.iloc[:, 1:].notna().any(axis=1).all():
                return table
    csv.writer(tidy := io.StringIO(), delimiter=sheet.delimiter).writerows(row.cells for row in sheet.body())
    return read(io.StringIO(tidy.getvalue()))


def _named(table: pd.DataFrame, names: list[str], line: int) -> pd.DataFrame:
    """Without the empty columns that have no name. If the first has none, it names the rows."""
    given = list(filter(None, names))
    if names[0] and all(map(marks, given)):
        raise TableError(f"line {line} holds only numbers, so add a row of column names above it")
    name, count = Counter(given).most_common(1)[0]
    if count > 1:
        raise TableError(f"line {line}: {count} columns are named {quoted(name)}")
    for j in (j for j, name in enumerate(names) if not name):
        if ((column := table.pop(j)).notna() & (column != "")).any():
            if any(names[:j]):
                raise TableError(f"line {line}: column {j + 1} has no name")
            table.index = list(column)
    table.columns = given
    return table


def _require_numbers(sheet: Sheet, table: pd.DataFrame, needed: str, dropped: Sequence[str] = ()) -> None:
    def where(i: int, name: str) -> str:
        return f"line {next(islice(sheet.body(), i, None)).line}: column {quoted(name)}"

    if texts := [name for name, dtype in table.dtypes.items() if dtype.kind != "f"]:
        i, cell = next((i, cell) for i, cell in enumerate(table[texts[0]].fillna("0")) if not marks(cell))
        unwanted = [*dropped, *(text for text in texts if text != needed)]
        advice = "name another column" if texts[0] == needed else f"set drop = {unwanted}"
        fault = f"holds {quoted(cell)}, which is not a number"
        raise TableError(f"{where(i, texts[0])} {fault}, so write it as one, or {advice}")
    for i, j in np.argwhere(~np.isfinite(table.to_numpy()))[:1]:
        fault = "has a missing or infinite value"
        raise TableError(f"{where(i, table.columns[j])} {fault}, so fill it in, or delete the row")


def _find(name: str, table: pd.DataFrame) -> str:
    """The column of that name, in any letter case and spacing if none matches exactly."""
    words = str(name).casefold().split()
    matches = [name] if name in table else [other for other in table if other.casefold().split() == words]
    if len(matches) != 1:
        raise TableError(
            f"no column is named {quoted(str(name))}, so choose from {listed(matches or [*table])}"
        )
    return matches[0]
