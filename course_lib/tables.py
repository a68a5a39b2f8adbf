"""Read a reader's own table from a CSV file, as R or a spreadsheet saved it.

Cells may be separated by commas, semicolons or tabs. The text may be UTF-8, UTF-16 or Windows-1252, and may
be gzipped if the name ends in `.gz`. The limit is `MAX_BYTES`, 50 MB, of text. 5 % is read as 0.05, and TRUE and
FALSE as 1 and 0. Give `decimal` as "." or "," if the file does not show whether 1,234 is above a thousand.

What cannot be read raises `TableError`, a `ValueError` that says where the trouble is.
"""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from course_lib._numerals import marks
from course_lib._sheet import Sheet, TableError, listed, quoted

if TYPE_CHECKING:
    import pandas as pd

MAX_BYTES = 50_000_000


def read_rows(path: str | Path) -> list[list[str]]:
    """The header, then each row, as stripped text of one length. Titles, empty rows and empty columns are left out."""
    sheet = _sheet(path)
    rows = [row.cells for row in (sheet.header, *sheet.body())]
    used = [j for j in range(len(rows[0])) if any(row[j] for row in rows)]
    return rows if len(used) == len(rows[0]) else [[row[j] for j in used] for row in rows]


def read_table(path: str | Path, *, decimal: str | None = None) -> pd.DataFrame:
    """The table, with floats in every column that holds only numbers, and NaN for missing values.

    A first column with no name, as R's `write.csv` saves row names, becomes the index.
    """
    return _table(_sheet(path), decimal)


def read_column(path: str | Path, column: str, *, decimal: str | None = None) -> pd.Series:
    """One column, which must hold only numbers."""
    table = _table(sheet := _sheet(path), decimal)
    name = _find(column, table)
    _require_numbers(sheet, table[[name]], name)
    return table[name]


def read_regression(
    path: str | Path, response: str, *, drop: Sequence[str] = (), decimal: str | None = None
) -> tuple[pd.DataFrame, pd.Series]:
    """The predictors X and the column `response`, without the columns in `drop`. All must be numbers."""
    table = _table(sheet := _sheet(path), decimal)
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
        raise TableError(
            f"a column that is constant in both groups cannot be tested, so set drop = {unwanted}"
        )
    return X, labels


def _sheet(path: str | Path) -> Sheet:
    return Sheet(Path(path).expanduser(), MAX_BYTES)


def _table(sheet: Sheet, decimal: str | None) -> pd.DataFrame:
    from course_lib._columns import (
        frame,
    )  # pandas is slow to import, and a notebook's first cell should be quick.

    return frame(sheet, decimal)


def _require_numbers(sheet: Sheet, table: pd.DataFrame, needed: str, dropped: Sequence[str] = ()) -> None:
    texts = [name for name, dtype in table.dtypes.items() if dtype.kind != "f"]
    for name in texts:
        at, cell = next((i, cell) for i, cell in enumerate(table[name].fillna("0")) if not marks(cell))
        unwanted = [*dropped, *(text for text in texts if text != needed)]
        advice = "or name another column" if name == needed else f"or set drop = {unwanted}"
        raise TableError(
            f"line {sheet.row(at).line}: column {quoted(name)} holds {quoted(cell)}, which is not a number, "
            f"so write it as one, {advice}"
        )
    for at, j in np.argwhere(~np.isfinite(table.to_numpy()))[:1]:
        raise TableError(
            f"line {sheet.row(at).line}: column {quoted(table.columns[j])} has a missing or infinite value, "
            "so fill it in, or delete the row"
        )


def _find(name: str, table: pd.DataFrame) -> str:
    """The column of that name, in any letter case and spacing if none matches exactly."""
    if name in table.columns:
        return name
    matches = [
        column for column in table.columns if column.casefold().split() == str(name).casefold().split()
    ]
    if len(matches) != 1:
        raise TableError(
            f"no column is named {quoted(str(name))}, so choose from {listed(matches or list(table))}"
        )
    return str(matches[0])
