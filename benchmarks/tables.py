"""Reading one's own table, beside pandas. pandas is told the format, which our reader works out."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.timing import Row, checked_race, report
from course_lib import tables

FORMATS = {"commas": {}, "French": {"sep": ";", "decimal": ",", "encoding": "cp1252"}}


def _own_table(path: Path, n: int, p: int, format: str) -> Row:
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(n, p)).round(6)).add_prefix("durée ")
    table.assign(age=rng.integers(18, 90, n), y=rng.normal(size=n)).to_csv(
        path, index=False, **FORMATS[format]
    )

    def with_pandas() -> pd.DataFrame:
        # Given a path, pandas 3.1 reads a large file on other threads, whose time would not be counted.
        with path.open("rb") as file:
            return pd.read_csv(file, **FORMATS[format]).drop(columns="y")

    return checked_race(
        f"read_regression, {n}×{p}, {format}",
        lambda: tables.read_regression(path, "y")[0],
        {"pandas.read_csv": with_pandas},
        target=0.5,
    )


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        for format in FORMATS:
            for n in 2400, 24_000:
                yield _own_table(Path(folder, "table.csv"), n, 100, format)
        yield _own_table(Path(folder, "table.csv"), 71, 4088, "commas")


if __name__ == "__main__":
    report(rows())
