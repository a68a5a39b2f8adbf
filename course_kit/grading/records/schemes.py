"""Each written exercise's rubric, with the points that the instructor has given its criteria in this course."""

import sqlite3
from collections.abc import Mapping
from dataclasses import dataclass

from course_kit.check.keys import Rubric
from course_kit.grading.records.unit import Unit
from course_kit.hashing import digest


@dataclass(frozen=True)
class Criterion:
    # From its place and its wording, so that a tick never passes to another criterion.
    key: str
    text: str
    points: float
    own_points: float


@dataclass(frozen=True)
class Scheme:
    criteria: list[Criterion]
    out_of: float

    def fits(self, met: Mapping[str, bool] | None) -> bool:
        """Whether these ticks were made on the rubric as it is now worded."""
        return met is not None and met.keys() == {criterion.key for criterion in self.criteria}

    def score(self, met: Mapping[str, bool]) -> float:
        return min(round(sum(one.points for one in self.criteria if met[one.key]), 6), self.out_of)


def read_schemes(db: sqlite3.Connection, unit: Unit) -> dict[str, Scheme]:
    """New points in the unit's source replace those that were given here."""
    query = "SELECT exercise, criterion, own_points, points FROM hdstats_criteria WHERE unit = ?"
    changed = {(id, key, own): points for id, key, own, points in db.execute(query, [unit.name])}
    schemes = {}
    for id, rubric in unit.bank.keys.items():
        if isinstance(rubric, Rubric):
            criteria = []
            for place, (own, text) in enumerate(rubric.criteria):
                key = digest(str(place), text)[:6]
                criteria.append(Criterion(key, text, changed.get((id, key, own), own), own))
            schemes[id] = Scheme(criteria, unit.own_points[id])
    return schemes


def set_points(db: sqlite3.Connection, unit: str, exercise: str, criterion: Criterion, points: float) -> None:
    db.execute(
        "INSERT OR REPLACE INTO hdstats_criteria VALUES (?,?,?,?,?)",
        [unit, exercise, criterion.key, criterion.own_points, points],
    )
