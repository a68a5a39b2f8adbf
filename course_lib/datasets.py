"""The real data sets of the course. Sources and licences are in `data/README.md`, beside this file."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from course_lib._inputs import one_of

if TYPE_CHECKING:
    import pandas as pd

_FOLDER = Path(__file__).parent / "data"


def names() -> list[str]:
    """The names that `load` accepts."""
    return sorted(path.name.partition(".")[0] for path in _FOLDER.glob("*.csv*"))


def load(name: str) -> pd.DataFrame:
    """A data set as published: nothing is centred or scaled.

    >>> load("gasoline").shape
    (60, 402)
    """
    import pandas as pd  # Slow to import, and a notebook's first cell should be quick.

    one_of(name, "name", names())
    return pd.read_csv(next(_FOLDER.glob(f"{name}.csv*")))


def gasoline() -> tuple[pd.DataFrame, pd.Series]:
    """Near-infrared spectra of 60 gasolines at 401 wavelengths, and their octane numbers."""
    return _split("gasoline", "octane")


def diabetes() -> tuple[pd.DataFrame, pd.Series]:
    """Ten measurements on 442 patients, and the progression of their disease after a year."""
    return _split("diabetes", "y")


def cars() -> tuple[pd.DataFrame, pd.Series]:
    """Price, engine size, power and weight of 31 cars, and their fuel consumption."""
    table = load("cars").set_index("model")
    return table.drop(columns="consumption"), table["consumption"]


def golub() -> tuple[pd.DataFrame, pd.Series]:
    """Expression of 3051 genes in 38 leukaemia patients, and their type (0 for ALL, 1 for AML)."""
    return _split("golub", "aml")


def singh() -> tuple[pd.DataFrame, pd.Series]:
    """Expression of 6033 genes in 102 men, and whether each has prostate cancer."""
    return _split("prostate_singh", "cancer")


def _split(name: str, response: str) -> tuple[pd.DataFrame, pd.Series]:
    table = load(name)
    return table.drop(columns=response), table[response]
