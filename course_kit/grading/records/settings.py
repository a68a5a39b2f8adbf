"""The optional file grading.toml of a course folder: which exercises count, their points, and the limits."""

import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from difflib import get_close_matches
from math import isfinite
from pathlib import Path
from typing import Any

from course_kit import paths
from course_kit.check.bank import Bank
from course_kit.errors import CourseError
from course_kit.grading.sandbox.limits import Limits

SETTINGS_FILE = "grading.toml"


@dataclass(frozen=True)
class Settings:
    # The exercises that count, in the unit's order, with their points.
    points: dict[str, float]
    limits: Limits


def read_settings(course: Path, bank: Bank) -> Settings:
    path = course / SETTINGS_FILE
    try:
        return _settings(tomllib.loads(path.read_text(encoding="utf-8-sig")) if path.exists() else {}, bank)
    except ValueError as error:
        raise CourseError(f"{path}: {error}") from None


def _settings(tables: dict[str, Any], bank: Bank) -> Settings:
    _table(tables, ["limits", *paths.units()], "the file")
    limits = _numbers(tables.get("limits", {}), [limit.name for limit in fields(Limits)], "[limits]")
    if not all(limits.values()):
        raise ValueError("a limit must be above 0")
    unit = _table(tables.get(bank.unit, {}), ["only", "points"], f"[{bank.unit}]")
    weights = _numbers(unit.get("points", {}), bank.exercises, f"[{bank.unit}.points]")
    only = unit.get("only", list(bank.exercises))
    if not isinstance(only, list) or not all(isinstance(id, str) for id in only):
        raise ValueError("`only` must be a list of exercise names, each in quotes")
    _table(dict.fromkeys(only), bank.exercises, "`only`")
    if left_out := [id for id, weight in weights.items() if weight and id not in only]:
        raise ValueError(f"{left_out[0]} is given points, but is not in `only`")
    points = {id: weights.get(id, exercise.points) for id, exercise in bank.exercises.items() if id in only}
    if not any(points.values()):
        raise ValueError(f"no exercise of {bank.unit} is left to count")
    return Settings({id: weight for id, weight in points.items() if weight}, Limits(**limits))


def _table(table: object, known: Iterable[str], where: str) -> Mapping[str, Any]:
    if not isinstance(table, dict):
        raise ValueError(f"{where} must be a table")
    names = list(known)
    for name in (name for name in table if name not in names):
        near = get_close_matches(name, names, n=1)
        advice = f"Did you mean {near[0]!r}?" if near else f"It may hold: {', '.join(names)}."
        raise ValueError(f"{where} names {name!r}, which is unknown. {advice}")
    return table


def _numbers(table: object, known: Iterable[str], where: str) -> dict[str, float]:
    numbers = dict(_table(table, known, where))
    for name, value in numbers.items():
        if type(value) not in (int, float) or not isfinite(value) or value < 0:
            raise ValueError(f"{name} in {where} must be a number, at least 0; it is {value!r}")
    return numbers
