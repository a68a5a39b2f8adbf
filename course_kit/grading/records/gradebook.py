"""The one writer of nbgrader's gradebook. It never changes a mark or a comment that a person entered."""

import json
import os
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from nbgrader import api
from nbgrader.dbutil import ALEMBIC_DIR
from sqlalchemy import create_engine, insert, select, update
from sqlalchemy.exc import DatabaseError

from course_kit import cells
from course_kit.errors import CourseError
from course_kit.grading.intake.owners import Student
from course_kit.grading.judging.outcome import Outcome
from course_kit.grading.records.marks import Entered
from course_kit.notebook.parse import Notebook

_COURSE_ID = "hdstats"


@contextmanager
def open_gradebook(course: Path, unit: str, master: Notebook) -> Iterator["Book"]:
    path = course / "gradebook.db"
    try:
        if not path.exists():
            _create(path)
        with api.Gradebook(f"sqlite:///{path}", _COURSE_ID) as gradebook:
            yield Book(gradebook.db, unit, master)
    except DatabaseError as error:
        raise CourseError(f"{path} cannot be used: {error.orig}. No mark in it has been changed.") from None


def _create(path: Path) -> None:
    """Left to itself, nbgrader spends seconds in a second Python to learn its schema's version."""
    draft = path.with_name(f".{path.name}.part")
    draft.unlink(missing_ok=True)
    engine = create_engine(f"sqlite:///{draft}")
    with engine.begin() as connection:
        connection.exec_driver_sql("BEGIN")
        api.Base.metadata.create_all(connection)
        MigrationContext.configure(connection).stamp(ScriptDirectory(ALEMBIC_DIR), "head")
    engine.dispose()
    os.replace(draft, path)


class Book:
    """Works on nbgrader's tables directly: its own methods commit once for each cell of each student."""

    def __init__(self, db: Any, unit: str, master: Notebook) -> None:
        self._db = db
        self._assignment = self._row(api.Assignment, name=unit, defaults={"course_id": _COURSE_ID})
        notebook = self._row(api.Notebook, name=unit, assignment_id=self._assignment)
        db.get(api.Notebook, notebook).kernelspec = json.dumps(master["metadata"]["kernelspec"])
        self._notebook = notebook
        # By exercise, the rows of the cells that carry its grade and its comment.
        self._graded: dict[str, str] = {}
        self._commented: dict[str, str] = {}
        for cell in filter(cells.grade_id, master["cells"]):
            self._register(cell)
        db.commit()

    def record(self, student: Student, outcomes: Mapping[str, Outcome], changed: Collection[str]) -> None:
        """A person's mark on an answer that has `changed` since is kept, and flagged for another look."""
        self._row(api.Student, id=student.id, defaults={"lms_user_id": student.lms_id or None})
        handed_in = self._row(api.SubmittedAssignment, assignment_id=self._assignment, student_id=student.id)
        notebook = self._row(api.SubmittedNotebook, assignment_id=handed_in, notebook_id=self._notebook)
        grades, comments = self._by_cell(api.Grade, notebook), self._by_cell(api.Comment, notebook)
        new, revised = [], []
        for id, cell in self._graded.items():
            score, old = outcomes[id].score if id in outcomes else None, grades.get(cell)
            to_mark = id in outcomes and score is None
            if old is None:
                new.append(
                    {
                        "cell_id": cell,
                        "notebook_id": notebook,
                        "auto_score": score,
                        "needs_manual_grade": to_mark,
                    }
                )
                continue
            if old.manual_score is not None:
                to_mark = old.needs_manual_grade or id in changed
            if (score, to_mark) != (old.auto_score, old.needs_manual_grade):
                revised.append({"id": old.id, "auto_score": score, "needs_manual_grade": to_mark})
        blank = [
            {"cell_id": cell, "notebook_id": notebook}
            for cell in self._commented.values()
            if cell not in comments
        ]
        for statement, rows in (
            (insert(api.Grade.__table__), new),
            (update(api.Grade), revised),
            (insert(api.Comment.__table__), blank),
        ):
            if rows:
                self._db.execute(statement, rows)
        # One student at a time, so that a formgrader that is open is never kept from saving.
        self._db.commit()

    def entered(self, student: Student) -> dict[str, Entered]:
        """What a person has entered in formgrader, by exercise."""
        notebook = self._db.scalar(
            select(api.SubmittedNotebook.id)
            .join(api.SubmittedAssignment)
            .where(
                api.SubmittedAssignment.student_id == student.id,
                api.SubmittedNotebook.notebook_id == self._notebook,
            )
        )
        grades, comments = self._by_cell(api.Grade, notebook), self._by_cell(api.Comment, notebook)
        return {
            id: Entered(
                grades[cell].manual_score,
                grades[cell].extra_credit or 0,
                comments[self._commented[id]].manual_comment or "",
                is_outdated=grades[cell].manual_score is not None and grades[cell].needs_manual_grade,
            )
            for id, cell in self._graded.items()
        }

    def _register(self, cell: dict[str, Any]) -> None:
        facts, kind = cell["metadata"]["nbgrader"], cell["cell_type"]
        name = facts["grade_id"]
        place = {"name": name, "notebook_id": self._notebook}
        source = {
            "cell_type": kind,
            "locked": facts["locked"],
            "source": cell["source"],
            "checksum": facts["checksum"],
        }
        self._revised(api.SourceCell, place, source)
        if facts["solution"]:
            self._commented[name] = self._row(api.SolutionCell, **place)
        if facts["grade"]:
            exercise = name if facts["solution"] else name.removesuffix("_check")
            self._graded[exercise] = self._revised(
                api.GradeCell, place, {"max_score": facts["points"], "cell_type": kind}
            )

    def _revised(self, table: Any, place: dict[str, Any], values: dict[str, Any]) -> str:
        id = self._row(table, defaults=values, **place)
        row = self._db.get(table, id)
        for column, value in values.items():
            setattr(row, column, value)
        return id

    def _row(self, table: Any, defaults: dict[str, Any] | None = None, **key: Any) -> str:
        """The id of the row with this key, which is made if there is none."""
        if id := self._db.scalar(select(table.id).filter_by(**key)):
            return str(id)
        self._db.add(row := table(**key, **(defaults or {})))
        self._db.flush()
        return str(row.id)

    def _by_cell(self, table: Any, notebook: str) -> dict[str, Any]:
        columns = table.__table__
        return {
            row.cell_id: row
            for row in self._db.execute(select(columns).where(columns.c.notebook_id == notebook))
        }
