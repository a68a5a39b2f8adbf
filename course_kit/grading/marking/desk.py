"""One unit being marked: every change that the marking page can make to the gradebook."""

import secrets
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path

from course_kit.errors import CourseError
from course_kit.grading.marking.scripts import Script, Scripts
from course_kit.grading.pipeline import Course, open_course
from course_kit.grading.records import database
from course_kit.grading.records.backups import GRADEBOOK
from course_kit.grading.records.decisions import acceptable
from course_kit.grading.records.edits import Edit, require_within
from course_kit.grading.records.hand_marks import Entered
from course_kit.grading.records.marks import Row
from course_kit.grading.records.roll import Roll
from course_kit.grading.records.schemes import read_schemes, set_points
from course_kit.grading.records.unit import load_unit
from course_kit.grading.reports.whole_class import Report
from course_kit.grading.sandbox.launchers import Launchers

_BACKUPS_APART = 15 * 60
_INSTRUCTOR = "instructor"


class Fate(StrEnum):
    SAVED = "saved"
    KNOWN = "known"
    CONFLICT = "conflict"
    # Its script or its question is no longer in the folder.
    HOMELESS = "homeless"


class Desk:
    """It holds the course folder only while it writes, so `hdstats grade` and stock formgrader can work beside it."""

    def __init__(self, folder: Path, unit: str, launchers: Launchers) -> None:
        self._folder, self._unit, self._launchers = folder, unit, launchers
        self._left_at: tuple[int, int] | None = None
        self._rows: dict[str, Row] = {}
        self.catch_up()

    @property
    def rows(self) -> list[Row]:
        return list(self._rows.values())

    def catch_up(self, is_forced: bool = False) -> None:
        """By itself it sees only changes to the gradebook, and not those to people.csv or grading.toml."""
        if is_forced:
            self._left_at = None
        with self._course():
            pass

    def save(self, edits: Sequence[Edit]) -> dict[str, Fate]:
        """All are one marker's. Returns the fate of each chain."""
        marker = edits[0].marker if edits else ""
        with self._writing(marker, is_sweeping=bool(marker)) as (roll, _):
            fates, students = {}, set()
            for edit in edits:
                script = self.scripts.meant_by(edit)
                if roll.log.has(edit):
                    fates[edit.chain] = Fate.KNOWN
                elif not script or edit.question not in self.sitting.unit.own_points:
                    fates[edit.chain] = Fate.HOMELESS
                else:
                    fates[edit.chain] = _apply(edit, script, roll)
                    students |= {*script.authors, *script.row.entry.teammates}
            self._take(roll.call(students))
        return fates

    def settle(self, script: Script, chain: str, revision: int, is_taken: bool) -> None:
        edit = next(
            (one for one in script.row.conflicts if (one.chain, one.revision) == (chain, revision)), None
        )
        epoch = self.epoch
        with self._writing(edit.marker if edit else "") as (roll, _):
            if not edit or epoch != self.epoch:
                raise CourseError("The marks have changed meanwhile. Look at them again.")
            roll.log.note(edit, script.work.hand_in.id)
            if is_taken:
                roll.enter(edit, script.authors)
            self._take(roll.call({*script.authors, *script.row.entry.teammates}))

    def repoint(self, question: str, key: str, points: float) -> None:
        with self._writing(is_sweeping=True) as (roll, db):
            scheme = roll.schemes.get(question)
            criteria = {one.key: one for one in scheme.criteria} if scheme else {}
            if not scheme or key not in criteria:
                raise CourseError("The rubric has changed. Reload the page.")
            require_within(points, scheme.out_of)
            set_points(db, self._unit, question, criteria[key], points)
            self.schemes = roll.schemes = read_schemes(db, self.sitting.unit)
            self._take(roll.call())
        self.epoch = secrets.token_hex(8)

    def accept(self, student: str, subject: str, doubt: str) -> None:
        with self._writing() as (roll, _):
            row = self._rows.get(student)
            if not row or row.subject != subject or doubt not in acceptable(row, self.sitting.unit):
                raise CourseError("That doubt has changed meanwhile. Look at it again.")
            roll.book.accept(subject, doubt)
            self._take(roll.call({student, *row.entry.teammates}))

    def export(self) -> Report:
        with open_course(self._folder, self._launchers) as course:
            return course.grade(load_unit(self._folder, self._unit), None, [], [])

    @contextmanager
    def _writing(
        self, marker: str = "", is_sweeping: bool = False
    ) -> Iterator[tuple[Roll, sqlite3.Connection]]:
        """A sweeping change, which may touch many marks, is always backed up."""
        with (
            self._course() as course,
            database.transaction(self._folder, 0 if is_sweeping else _BACKUPS_APART) as db,
            database.credited_to(db, f"assistant {marker}" if marker else _INSTRUCTOR),
        ):
            yield course.roll(self.sitting, db), db

    @contextmanager
    def _course(self) -> Iterator[Course]:
        with open_course(self._folder, self._launchers) as course:
            is_stale, self._left_at = self._left_at != self._gradebook_state(), None
            if is_stale:
                self._read(course)
            yield course
            self._left_at = self._gradebook_state()

    def _read(self, course: Course) -> None:
        if self._unit not in course.units:
            raise CourseError(f"{self._folder} holds no submission of {self._unit}.")
        sitting = course.sitting(load_unit(self._folder, self._unit))
        with database.transaction(self._folder, _BACKUPS_APART) as db:
            roll = course.roll(sitting, db)
            rows = roll.call()
        self.sitting, self.schemes, self._rows = sitting, roll.schemes, {}
        self._take(rows)
        # A page that has another epoch must read everything again.
        self.epoch = secrets.token_hex(8)

    def _take(self, rows: list[Row]) -> None:
        self._rows = self._rows | {row.id: row for row in rows}
        self.scripts = Scripts(self.sitting, self._rows.values())

    def _gradebook_state(self) -> tuple[int, int]:
        found = (self._folder / GRADEBOOK).stat()
        return found.st_mtime_ns, found.st_size


def _apply(edit: Edit, script: Script, roll: Roll) -> Fate:
    standing = roll.entered(script.row.id)[0].get(edit.question, Entered())
    hand_in = (script.marked_in(edit) or script.work.hand_in).id
    is_the_same_answer = edit.seen == script.seen(edit.question)
    if is_the_same_answer and edit.follows(standing.version):
        roll.enter(edit, script.authors)
        fate = Fate.SAVED
    else:
        fate = Fate.KNOWN if is_the_same_answer and _agrees(edit, standing) else Fate.CONFLICT
    roll.log.note(edit, hand_in, is_conflict=fate == Fate.CONFLICT)
    return fate


def _agrees(edit: Edit, standing: Entered) -> bool:
    award = edit.award
    has_the_mark = not award or (award.score, award.met) == (standing.score, standing.grounds.met)
    has_the_comment = edit.comment is None or edit.comment.strip() == (standing.comment or "")
    return has_the_mark and has_the_comment and not standing.is_outdated
