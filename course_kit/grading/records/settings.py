"""The optional file grading.toml of a course folder."""

import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, fields
from datetime import date, datetime, time, tzinfo
from math import isfinite
from pathlib import Path
from typing import Any, TypeVar

from course_kit import paths
from course_kit.english import did_you_mean
from course_kit.errors import CourseError
from course_kit.grading.sandbox.limits import Limits

SETTINGS_FILE = "grading.toml"
_OF_A_UNIT = (
    *("only", "points", "due", "penalty", "penalty_per_day", "extensions", "handed_in"),
    *("counts", "excused", "issued", "reasons", "column", "exam"),
)
_Value = TypeVar("_Value")


@dataclass(frozen=True)
class Deadline:
    due: datetime | None = None
    # Of the unit's points: once, and for each day begun.
    percent: float = 0
    percent_per_day: float = 0
    # That of the due date, if it gives one. Otherwise, this machine's.
    zone: tzinfo | None = None

    @property
    def has_a_penalty(self) -> bool:
        return bool(self.percent or self.percent_per_day)

    def placed(self, moment: datetime) -> datetime:
        return (moment if moment.tzinfo else moment.replace(tzinfo=self.zone)).astimezone(self.zone)


@dataclass(frozen=True)
class Settings:
    """Those of one unit. People are named as the instructor wrote them."""

    # The exercises that count, in the unit's order, with their points.
    points: dict[str, float]
    limits: Limits = field(default_factory=Limits)
    deadline: Deadline = field(default_factory=Deadline)
    extensions: dict[str, datetime] = field(default_factory=dict)
    handed_in: dict[str, datetime] = field(default_factory=dict)
    counts: dict[str, int] = field(default_factory=dict)
    excused: list[str] = field(default_factory=list)
    issued: list[str] = field(default_factory=list)
    reasons: bool = False
    column: str = ""


@dataclass(frozen=True)
class TermSettings:
    weights: dict[str, float]
    drop_lowest: int
    missing_is_zero: bool
    out_of: float
    column: str


def read_settings(course: Path, unit: str, own_points: Mapping[str, float]) -> Settings:
    """`own_points` are those that the unit's notebook gives."""
    with _tables(course) as tables:
        limits = _each(
            _table(tables.get("limits", {}), [f.name for f in fields(Limits)], "[limits]"),
            _number,
            "[limits]",
        )
        if not all(limits.values()):
            raise ValueError("a limit must be above 0")
        own = _table(tables.get(unit, {}), _OF_A_UNIT, f"[{unit}]")
        deadline = _deadline(own)

        def moment(value: object, where: str) -> datetime:
            return deadline.placed(_moment(value, where))

        if "extensions" in own and not deadline.due:
            raise ValueError("`extensions` needs a date in `due`")
        if not isinstance(reasons := own.get("reasons", False), bool):
            raise ValueError("`reasons` must be true or false")
        return Settings(
            _points(own, unit, own_points),
            Limits(**limits),
            deadline,
            _each(own.get("extensions", {}), moment, "`extensions`"),
            _each(own.get("handed_in", {}), moment, "`handed_in`"),
            _each(own.get("counts", {}), _count, "`counts`"),
            _names(own.get("excused", []), "`excused`"),
            _names(own.get("issued", []), "`issued`"),
            reasons,
            str(own.get("column", "")),
        )


def points_that_count(unit: str, own_points: Mapping[str, float]) -> dict[str, float]:
    """In the course folder that is in use, or else in the working folder."""
    return read_settings(paths.course_folder() or Path(), unit, own_points).points


def stated_edition(course: Path, unit: str) -> bool | None:
    """Whether the instructor says that the unit was sat as an exam."""
    with _tables(course) as tables:
        stated = _table(tables.get(unit, {}), _OF_A_UNIT, f"[{unit}]").get("exam")
        if not isinstance(stated, bool | None):
            raise ValueError("`exam` must be true or false")
        return stated


def read_term_settings(course: Path) -> TermSettings:
    with _tables(course) as tables:
        own = _table(
            tables.get("term", {}), ["weights", "drop_lowest", "missing", "out_of", "column"], "[term]"
        )
        if own.get("missing", "zero") != "zero":
            raise ValueError('`missing` can only be "zero"')
        return TermSettings(
            _each(_table(own.get("weights", {}), paths.units(), "`weights`"), _number, "`weights`"),
            _count(own.get("drop_lowest", 0), "`drop_lowest`"),
            "missing" in own,
            _number(own.get("out_of", 0), "`out_of`"),
            str(own.get("column", "")),
        )


@contextmanager
def _tables(course: Path) -> Iterator[Mapping[str, Any]]:
    path = course / SETTINGS_FILE
    try:
        tables = tomllib.loads(path.read_text(encoding="utf-8-sig")) if path.exists() else {}
        yield _table(tables, ["limits", "term", *paths.units()], "the file")
    except ValueError as error:
        raise CourseError(f"{path}: {error}") from None


def _points(own: Mapping[str, Any], unit: str, defaults: Mapping[str, float]) -> dict[str, float]:
    where = f"[{unit}.points]"
    weights = _each(_table(own.get("points", {}), defaults, where), _number, where)
    only = _table(dict.fromkeys(_names(own.get("only", list(defaults)), "`only`")), defaults, "`only`")
    if left_out := [id for id, weight in weights.items() if weight and id not in only]:
        raise ValueError(f"{left_out[0]} is given points, but is not in `only`")
    points = {id: weights.get(id, default) for id, default in defaults.items() if id in only}
    if not any(points.values()):
        raise ValueError(f"no exercise of {unit} is left to count")
    return {id: weight for id, weight in points.items() if weight}


def _deadline(own: Mapping[str, Any]) -> Deadline:
    once, daily = (_percent(own.get(key, "0%"), f"`{key}`") for key in ("penalty", "penalty_per_day"))
    if "due" not in own:
        if once or daily:
            raise ValueError("a penalty needs a date in `due`")
        return Deadline()
    due = _moment(own["due"], "`due`")
    return Deadline(due.astimezone(due.tzinfo), once, daily, due.tzinfo)


def _table(table: object, known: Iterable[str], where: str) -> Mapping[str, Any]:
    if not isinstance(table, dict):
        raise ValueError(f"{where} must be a table")
    names = list(known)
    for name in (name for name in table if name not in names):
        advice = did_you_mean(name, names) or f"It may hold: {', '.join(names)}."
        raise ValueError(f"{where} names {name!r}, which is unknown. {advice}")
    return table


def _each(table: object, read: Callable[[object, str], _Value], where: str) -> dict[str, _Value]:
    if not isinstance(table, dict):
        raise ValueError(f"{where} must be a table")
    return {name: read(value, f"{name} in {where}") for name, value in table.items()}


def _names(value: object, where: str) -> list[str]:
    if not isinstance(value, list) or not all(isinstance(name, str) for name in value):
        raise ValueError(f"{where} must be a list of names, each in quotes")
    return value


def _number(value: Any, where: str) -> float:
    if type(value) not in (int, float) or not isfinite(value) or value < 0:
        raise ValueError(f"{where} must be a number, at least 0; it is {value!r}")
    return value


def _count(value: Any, where: str) -> int:
    if type(value) is not int or value < 0:
        raise ValueError(f"{where} must be a whole number, at least 0; it is {value!r}")
    return value


def _percent(value: object, where: str) -> float:
    """A bare 10 or 0.1 could be points, a share or a percentage."""
    digits = value.removesuffix("%").strip().replace(",", ".") if isinstance(value, str) else ""
    if not (str(value).endswith("%") and digits.replace(".", "", 1).isdecimal() and float(digits) <= 100):
        raise ValueError(f'{where} must be a percentage in quotes, such as "10%"; it is {value!r}')
    return float(digits)


def _moment(value: object, where: str) -> datetime:
    """A day alone lasts until its end."""
    try:
        if isinstance(value, str):
            value = datetime.fromisoformat(value) if len(value) > 10 else date.fromisoformat(value)
    except ValueError:
        pass
    if isinstance(value, datetime):
        return value
    if isinstance(value, date):
        return datetime.combine(value, time(23, 59, 59))
    raise ValueError(f"{where} must be a date such as 2027-02-01 or 2027-02-01 18:00:00; it is {value!r}")
