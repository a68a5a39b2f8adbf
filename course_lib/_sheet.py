"""Find the table in a CSV file: its encoding, what separates its cells, its header and its decimal mark."""

import csv
import gzip
import io
import zlib
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from course_lib._numerals import MISSING, marks

# The layout is judged on the first rows alone.
_FIRST_ROWS, _LONGEST_TITLE = 30, 6
# Each encoding that is tried, and the codec that reads it without its byte-order mark.
_CODECS = {"utf_8": "utf_8_sig", "utf_16": "utf_16", "cp1252": "cp1252"}


class TableError(ValueError):
    """Something to mend in a reader's own table. A notebook shows the message with no traceback."""

    def _render_traceback_(self) -> list[str]:
        return [f"Your table cannot be used yet: {self}."]


class Row(NamedTuple):
    line: int
    cells: list[str]
    extent: int  # Its length, without the empty cells at its end.


class Sheet:
    def __init__(self, path: str | Path, limit: int) -> None:
        path = Path(path).expanduser()
        self._data, self._codec = _contents(path, limit)
        self.delimiter = max("\t;,", key=self._rows_that_agree)
        if not (first := list(islice(self._rows(), _FIRST_ROWS))):
            raise TableError(f"{path.name} is empty")
        # Under a single name, a comma is a decimal mark.
        is_one_column = len(first[0].cells) == 1 and all(
            "," in marks(",".join(row.cells)) for row in first[1:]
        )
        if self.delimiter == "," and is_one_column:
            self.delimiter = ";"
            first = list(islice(self._rows(), _FIRST_ROWS))
        (self.header_line, self.names, _), *self.first_rows = first[self._header_place(first) :]
        if _omits_row_names(self.names, self.first_rows):
            self.names.insert(0, "")

    def lines(self, after: int = 0) -> io.TextIOWrapper:
        stream = io.TextIOWrapper(io.BytesIO(self._data), self._codec)
        list(islice(stream, after))
        return stream

    def body(self) -> Iterator[Row]:
        """The rows under the header, each as wide as it."""
        width = len(self.names)
        for line, cells, extent in self._rows(after=self.header_line):
            if extent > width:
                raise TableError(
                    f"line {line} has {extent} cells, but the header (line {self.header_line}) has {width}"
                )
            yield Row(line, cells[:width] + [""] * (width - len(cells)), extent)

    def decimal_mark(self) -> tuple[str, str]:
        """The mark of the first number that can be read in one way only, and where that number is."""

        @cache
        def is_text(j: int) -> bool:
            cells = {cell for row in self.first_rows for cell in row.cells[j : j + 1]} - MISSING
            return not self.names[j] or 2 * sum(not marks(cell) for cell in cells) > len(cells)

        # Between commas a point is a decimal point, and between semicolons a comma is.
        implied, doubt = {",": ".", ";": ","}.get(self.delimiter), None
        may_differ = any(sign in self._data for sign in (b'"' if implied == "." else b".,"))
        for row in self.body() if may_differ else ():
            for j, cell in enumerate(row.cells):
                if ("." in cell or "," in cell) and (possible := marks(cell)) and not is_text(j):
                    if len(possible) == 1:
                        return possible[0], self.place(row, j)
                    if not doubt and not (implied and implied in cell):
                        doubt = f"{self.place(row, j)}, which may or may not be above a thousand"
        if doubt:
            raise TableError(f"{doubt}, so set decimal = '.' or decimal = ','")
        return implied or ".", "the separator implies one"

    def place(self, row: Row, j: int) -> str:
        return f"line {row.line}, column {quoted(self.names[j])} holds {quoted(row.cells[j])}"

    def _rows(self, after: int = 0) -> Iterator[Row]:
        """Those that hold anything."""
        reader = csv.reader(self.lines(after), delimiter=self.delimiter, skipinitialspace=True)
        try:
            for row in reader:
                if any(cells := list(map(str.strip, row))):
                    extent = next(j for j in range(len(cells), 0, -1) if cells[j - 1])
                    yield Row(after + reader.line_num, cells, extent)
        except csv.Error as error:
            raise TableError(f"it cannot be read as CSV ({error}), so look for an unclosed quote") from None

    def _rows_that_agree(self, delimiter: str) -> int:
        """How many of the first lines the delimiter cuts into the same number of cells, two or more."""
        rows = csv.reader(islice(self.lines(), _FIRST_ROWS), delimiter=delimiter)
        try:
            return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)
        except csv.Error:
            return 0

    def _header_place(self, rows: list[Row]) -> int:
        """A title reaches at most halfway across the table, or else stands apart from a full row of names."""
        usual = sorted(row.extent for row in rows)[len(rows) // 2]
        first = next(i for i, row in enumerate(rows) if 2 * row.extent > usual)
        for i, row in enumerate(rows[first + 1 : min(_LONGEST_TITLE, len(rows) - 1)], first + 1):
            is_names = row.extent >= usual and MISSING.isdisjoint(row.cells[1:usual]) and not _has_values(row)
            if is_names and all(map(_has_values, rows[i + 1 : i + 4])):
                return i if all(self._stands_apart(title, row) for title in rows[first:i]) else first
        return first

    def _stands_apart(self, title: Row, names: Row) -> bool:
        """A header with a row of units under it does not."""
        lines = list(islice(self.lines(), names.line))
        is_prose = f"{self.delimiter} " in lines[title.line - 1] and f"{self.delimiter} " not in lines[-1]
        has_gap = not lines[-2].strip(f"{self.delimiter} \n")
        return is_prose or has_gap or title.extent < names.extent


def _has_values(row: Row) -> bool:
    return any(marks(cell) or "@" in cell for cell in row.cells)


def _omits_row_names(names: list[str], rows: list[Row]) -> bool:
    """R's `write.table` gives the row names, which are words or 1, 2, …, no cell in the header."""
    is_named = (row.cells[0] == str(i) or not marks(row.cells[0]) for i, row in enumerate(rows, 1))
    is_longer = {len(row.cells) for row in rows} == {len(names) + 1} and any(row.cells[-1] for row in rows)
    return is_longer and all(is_named)


def _contents(path: Path, limit: int) -> tuple[bytes, str]:
    """The unpacked bytes, and the codec that reads them."""
    from charset_normalizer import from_bytes  # Slow to import, and a notebook's first cell should be quick.

    if not path.is_file():
        beside = sorted(other.name for other in path.parent.glob("*.[cCtT][sS][vV]*"))
        advice = f"choose from {listed(beside)}" if beside else "put your file there"
        raise TableError(f"there is no file {quoted(path.name)} in {path.parent.resolve()}, so {advice}")
    is_packed = path.suffix.lower() == ".gz"
    try:
        with gzip.open(path) if is_packed else path.open("rb") as file:
            data = file.read(1 + (limit if is_packed else min(limit, path.stat().st_size)))
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise TableError(f"{path.name} is not a complete gzip file") from None
    if len(data) > limit:
        raise TableError(f"{path.name} holds more than {limit / 1e6:g} MB of text, which is the limit")
    # With so small a sample, it takes the first encoding that fits, and not the one that reads most like prose.
    text = from_bytes(
        data, steps=1, chunk_size=1, threshold=10, cp_isolation=[*_CODECS], preemptive_behaviour=False
    ).best()
    if text is None or "\0" in str(text):
        raise TableError(f"{path.name} is not a text table, so save it as 'CSV UTF-8'")
    return data, _CODECS[text.encoding]


def quoted(cell: str) -> str:
    """As it looks in a spreadsheet, with no escapes."""
    shown = " ".join(cell.split())
    return f"'{shown}'" if len(shown) <= 60 else f"'{shown[:60]}…'"


def listed(names: list[str]) -> str:
    """The response is often the last column."""
    shown = list(map(quoted, names))
    return ", ".join(shown if len(shown) <= 12 else [*shown[:9], "…", *shown[-2:]])
