"""Numbers as spreadsheets write them: 1 234,5 or 1,234.5, −3, 5 %, 12 €, TRUE."""

import re

MISSING = frozenset({"", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "-", ".", "?"})
_TRUTH = {"true": 1, "vrai": 1, "wahr": 1, "verdadero": 1, "vero": 1}
_TRUTH |= {"false": 0, "faux": 0, "falsch": 0, "falso": 0}
_SPACES, _CURRENCIES = " \u00a0\u2009\u202f", "€$£"


def _pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    whole = rf"[1-9]\d{{0,2}}(?:[{thousands}{_SPACES}'’]\d{{3}})+|\d+"
    digits = rf"(?:(?:{whole})(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+−]?\d+)?"
    return re.compile(
        rf"[-+−–]?(?:[{_CURRENCIES}][{_SPACES}]?)?{digits}(?:[{_SPACES}]?[%{_CURRENCIES}])?", re.ASCII
    )


# Both are keyed by the decimal mark.
_NUMBER = {".": _pattern(".", ","), ",": _pattern(",", ".")}
_TO_PYTHON = {
    mark: str.maketrans(f"−–{mark}", "--.", f"{thousands}{_SPACES}{_CURRENCIES}'’%")
    for mark, thousands in (".,", ",.")
}


def marks(cell: str) -> list[str]:
    """The decimal marks with which the cell is a number: both for 12 or 1,234, and none for text."""
    return [mark for mark, number in _NUMBER.items() if number.fullmatch(cell) or cell.casefold() in _TRUTH]


def value(cell: str, mark: str) -> float:
    """That of a missing value, or of a cell that has `mark` among its `marks`."""
    if cell in MISSING or cell.casefold() in _TRUTH:
        return float(_TRUTH.get(cell.casefold(), "nan"))
    return float(cell.translate(_TO_PYTHON[mark])) / (100 if cell.endswith("%") else 1)
