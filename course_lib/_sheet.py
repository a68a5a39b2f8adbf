"""Find the table in a CSV file: its text, what separates its cells, and the line of its header."""

import csv
import gzip
import io
import zlib
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from course_lib._numerals import MISSING, marks

# The layout is judged on the first rows alone.
_FIRST_ROWS, _LONGEST_TITLE = 30, 6
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


class TableError(ValueError):
    """Something to mend in a reader's own table. A notebook shows the message with no traceback."""

    def _render_traceback_(self) -> list[str]:
        return [f"Your table cannot be used yet: {self}."]


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def extent(self) -> int:
        """Its length, without the empty cells at its end."""
        return next(j for j in range(len(self.cells), 0, -1) if self.cells[j - 1])

    @property
    def has_values(self) -> bool:
        return any(marks(cell) or "@" in cell for cell in self.cells)


class Sheet:
    def __init__(self, path: Path, limit: int) -> None:
        self.text = _text(path, limit)
        self.delimiter = max("\t;,", key=self._rows_that_agree)
        first = list(islice(self._rows(), _FIRST_ROWS))
        if not first:
            raise TableError(f"{path.name} is empty")
        if self.delimiter == "," and _is_one_column(first):
            self.delimiter = ";"
            first = list(islice(self._rows(), _FIRST_ROWS))
        self.header, *self.first_rows = first[self._header_place(first) :]
        if _omits_row_names(self.header, self.first_rows):
            self.header.cells.insert(0, "")

    def body(self) -> Iterator[Row]:
        """The rows under the header, each as wide as it."""
        width = len(self.header.cells)
        for row in self._rows():
            if row.line <= self.header.line:
                continue
            if any(row.cells[width:]):
                raise TableError(
                    f"line {row.line} has {row.extent} cells, but the header (line {self.header.line}) has {width}"
                )
            yield Row(row.line, row.cells[:width] + [""] * (width - len(row.cells)))

    def row(self, place: int) -> Row:
        return next(islice(self.body(), place, None))

    def _lines(self) -> Iterator[str]:
        return io.TextIOWrapper(io.BytesIO(self.text), encoding="utf-8")

    def _rows(self) -> Iterator[Row]:
        """Those that hold anything."""
        reader = csv.reader(self._lines(), delimiter=self.delimiter, skipinitialspace=True)
        try:
            for row in reader:
                if any(cells := list(map(str.strip, row))):
                    yield Row(reader.line_num, cells)
        except csv.Error as error:
            raise TableError(f"it cannot be read as CSV ({error}), so look for an unclosed quote") from None

    def _rows_that_agree(self, delimiter: str) -> int:
        """How many of the first lines the delimiter cuts into the same number of cells, two or more."""
        rows = csv.reader(islice(self._lines(), _FIRST_ROWS), delimiter=delimiter)
        try:
            return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)
        except csv.Error:
            return 0

    def _header_place(self, rows: list[Row]) -> int:
        """A title reaches at most halfway across the table, or else stands apart from a full row of names."""
        usual = sorted(row.extent for row in rows)[len(rows) // 2]
        first = next(i for i, row in enumerate(rows) if 2 * row.extent > usual)
        for i, row in enumerate(rows[first + 1 : _LONGEST_TITLE], first + 1):
            is_names = row.extent >= usual and MISSING.isdisjoint(row.cells[1:usual]) and not row.has_values
            below = rows[i + 1 : i + 4]
            if is_names and below and all(one.has_values for one in below):
                return i if all(self._stands_apart(title, row) for title in rows[first:i]) else first
        return first

    def _stands_apart(self, title: Row, names: Row) -> bool:
        """A header with a row of units under it does not."""
        lines = list(islice(self._lines(), names.line))
        is_prose = f"{self.delimiter} " in lines[title.line - 1] and f"{self.delimiter} " not in lines[-1]
        has_gap = not lines[-2].strip(f"{self.delimiter} \n")
        return is_prose or has_gap or title.extent < names.extent


def _is_one_column(rows: list[Row]) -> bool:
    """One name, over numbers that a comma would cut in two."""
    return len(rows[0].cells) == 1 and all("," in marks(",".join(row.cells)) for row in rows[1:])


def _omits_row_names(header: Row, rows: list[Row]) -> bool:
    """R's `write.table` gives the row names, which are words or 1, 2, …, no cell in the header."""
    return (
        all(len(row.cells) == len(header.cells) + 1 for row in rows)
        and any(row.cells[-1] for row in rows)
        and all(row.cells[0] == str(i) or not marks(row.cells[0]) for i, row in enumerate(rows, 1))
    )


def _text(path: Path, limit: int) -> bytes:
    """In UTF-8."""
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
        data, steps=1, chunk_size=1, threshold=10, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best()
    if text is None or b"\0" in text.output():
        raise TableError(f"{path.name} is not a text table, so save it as 'CSV UTF-8'")
    return text.output()


def quoted(cell: str) -> str:
    """As it looks in a spreadsheet, with no escapes."""
    shown = " ".join(cell.split())
    return f"'{shown}'" if len(shown) <= 60 else f"'{shown[:60]}…'"


def listed(names: list[str]) -> str:
    """The response is often the last column."""
    shown = list(map(quoted, names))
    return ", ".join(shown if len(shown) <= 12 else [*shown[:9], "…", *shown[-2:]])
