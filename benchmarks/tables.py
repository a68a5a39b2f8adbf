"""Reading tables, beside pandas and the csv module. They are told the format, which our readers work out."""

import csv
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.timing import Row, checked_race, race, report, routine_row
from course_lib import datasets, tables

PANDAS = "pandas.read_csv"


def _own_table(path: Path, n: int, p: int) -> Iterator[Row]:
    pd.DataFrame(np.random.default_rng(0).normal(size=(n, p)).round(6)).add_prefix("x").to_csv(
        path, index=False
    )

    def cells() -> list[list[str]]:
        with path.open(newline="") as file:
            return list(csv.reader(file))

    yield routine_row(f"{n}×{p}", tables.read_table, path, peer=partial(pd.read_csv, path), name=PANDAS)
    predictors = {PANDAS: lambda: pd.read_csv(path).drop(columns="x0")}
    yield checked_race(f"read_regression, {n}×{p}", lambda: tables.read_regression(path, "x0")[0], predictors)
    assert tables.read_rows(path) == cells()
    yield race(f"read_rows, {n}×{p}", lambda: tables.read_rows(path), {"csv.reader": cells})


def _data_sets() -> Iterator[Row]:
    loaders = {
        "cars": datasets.cars,
        "diabetes": datasets.diabetes,
        "gasoline": datasets.gasoline,
        "golub": datasets.golub,
        "prostate_singh": datasets.singh,
    }
    for name, loader in loaders.items():
        read = partial(pd.read_csv, next(Path(datasets.__file__).parent.glob(f"data/{name}.csv*")))
        X = loader()[0]
        assert np.array_equal(X, read()[X.columns])
        yield race(f"{loader.__name__}, {len(X)}×{X.shape[1]}", loader, {PANDAS: read}, repeats=3)
        if name in ("diabetes", "golub"):
            yield routine_row(name, datasets.load, name, peer=read, name=PANDAS)


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        for n, p in (60, 400), (2400, 100):
            yield from _own_table(Path(folder, "table.csv"), n, p)
    yield from _data_sets()


if __name__ == "__main__":
    report(rows())
