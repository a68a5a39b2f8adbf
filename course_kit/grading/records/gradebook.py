"""One unit's rows in nbgrader's tables."""

import json
import re
import sqlite3
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import Any
from uuid import uuid4

from course_kit import cells
from course_kit.grading.intake.lateness import Lateness
from course_kit.grading.intake.people import Person
from course_kit.grading.intake.senders import CANVAS
from course_kit.grading.judging.outcome import Outcome
from course_kit.grading.records.database import COURSE_ID
from course_kit.grading.records.hand_marks import Entered, Shown
from course_kit.notebook.parse import Cell, Notebook

# SQLAlchemy stores a time as UTC with no zone, and a length of time as that long after this.
_EPOCH = datetime(1970, 1, 1)


@dataclass
class Submission:
    """A student's rows, as they were found."""

    assignment: str
    notebook: str
    timestamp: str | None = None
    extension: str | None = None
    penalty: float | None = None
    shown: Shown | None = None


class Book:
    def __init__(self, db: sqlite3.Connection, unit: str) -> None:
        self._db, self._unit = db, unit
        db.execute("INSERT OR IGNORE INTO course VALUES (?)", [COURSE_ID])
        self._assignment = self._row("assignment", {"name": unit}, {"course_id": COURSE_ID})
        self._notebook = self._row("notebook", {"name": unit, "assignment_id": self._assignment})
        self.submissions = {
            student: Submission(*values, shown=state and Shown(**json.loads(state)))  # type: ignore[misc]
            for student, state, *values in db.execute(
                """SELECT student_id, state, a.id, n.id, timestamp, extension, late_submission_penalty
                FROM submitted_notebook n JOIN submitted_assignment a ON a.id = n.assignment_id
                LEFT JOIN hdstats_shown ON hdstats_shown.id = n.id WHERE notebook_id = ? ORDER BY student_id""",
                [self._notebook],
            )
        }
        self._grades = self._by_cell("grade", "auto_score, manual_score, extra_credit, needs_manual_grade")
        self._comments = self._by_cell("comment", "manual_comment")
        self._read_cells()

    def register(self, master: Notebook) -> None:
        """Bring the unit's cells and points up to date."""
        self._set("notebook", self._notebook, kernelspec=json.dumps(master["metadata"]["kernelspec"]))
        for cell in filter(cells.grade_id, master["cells"]):
            self._register(cell)
        self._read_cells()

    def entered(self, student: str) -> dict[str, Entered]:
        """What stands in a student's rows that a person could have entered, by exercise."""
        notebook, found = self.submissions[student].notebook, {}
        for id, cell in self._graded.items():
            _, _, score, extra, needs_marking = self._grades[notebook].get(cell, [None] * 5)
            comment = self._comments[notebook].get(self._commented.get(id, ""), [None] * 2)[1]
            if score is not None or extra or comment:
                found[id] = Entered(
                    score, extra or None, comment or None, score is not None and bool(needs_marking)
                )
        return found

    def due(self, wanted: datetime | None) -> datetime | None:
        """grading.toml's due date goes into the gradebook. Without it, one set through nbgrader holds."""
        stored = self._one("SELECT duedate FROM assignment WHERE id = ?", self._assignment)
        if wanted or stored == self._one("SELECT state FROM hdstats_shown WHERE id = ?", self._assignment):
            self._set("assignment", self._assignment, duedate=_stored(wanted))
            self._remember(self._assignment, _stored(wanted))
            return wanted
        return stored and datetime.fromisoformat(stored).replace(tzinfo=UTC)

    def own_extension(self, student: str) -> timedelta | None:
        """One that was granted through nbgrader."""
        found = self.submissions.get(student)
        if not found or not found.extension or (found.shown and found.shown.extension == found.extension):
            return None
        return datetime.fromisoformat(found.extension) - _EPOCH

    def record(
        self,
        student: str,
        shown: Shown,
        outcomes: Mapping[str, Outcome],
        entered: Mapping[str, Entered],
        late: Lateness,
        due: datetime | None,
    ) -> None:
        """`shown` carries the penalty."""
        found = self.submissions.get(student) or self._new_submission(student)
        self._record_marks(found.notebook, outcomes, entered)
        if not self.own_extension(student):
            extension = _stored(_EPOCH + (late.due - due)) if late.due and due and late.due != due else None
            shown = replace(shown, extension=extension)
            if extension != found.extension:
                self._set("submitted_assignment", found.assignment, extension=extension)
        is_new_work = found.shown and found.shown.hand_in != shown.hand_in
        if (late.time or is_new_work) and _stored(late.time) != found.timestamp:
            self._set("submitted_assignment", found.assignment, timestamp=_stored(late.time))
        if shown.penalty != found.penalty:
            self._set("submitted_notebook", found.notebook, late_submission_penalty=shown.penalty)
        written = {id: [one.score, one.extra, one.comment, one.is_outdated] for id, one in entered.items()}
        self.show(student, replace(shown, entered=written))

    def show(self, student: str, shown: Shown) -> None:
        found = self.submissions[student]
        if shown != found.shown:
            found.shown = shown
            self._remember(found.notebook, json.dumps(vars(shown)))

    def enrol(self, person: Person) -> None:
        """A name or address entered through nbgrader stays, unless a roster or a system gives one."""
        # nbgrader writes these into pages and into its CSV just as they are.
        given, family = (
            re.sub(r"^[\s=+@-]+", "", re.sub(r'[,;"<>]', " ", half)).strip() for half in person.halves
        )
        values: dict[str, Any] = {"first_name": given, "last_name": family}
        known = self._db.execute("SELECT * FROM student WHERE id = ?", [person.id]).fetchone()
        if not known:
            self._db.execute("INSERT INTO student (id) VALUES (?)", [person.id])
        elif (known["first_name"] or known["last_name"]) and all(one.is_a_label for one in person.sightings):
            values = {}
        if person.email:
            values["email"] = person.email.lstrip("=+-")
        if users := person.keys_in(CANVAS):
            values["lms_user_id"] = users[0]
        if values:
            self._set("student", person.id, **values)

    def remove(self, student: str) -> None:
        """For one whose hand-ins are now someone else's. Their marks have gone with them."""
        found = self.submissions.pop(student)
        self._record_marks(found.notebook, {}, {})
        for table, column, id in (
            ("grade", "notebook_id", found.notebook),
            ("comment", "notebook_id", found.notebook),
            ("hdstats_shown", "id", found.notebook),
            ("submitted_notebook", "id", found.notebook),
            ("submitted_assignment", "id", found.assignment),
        ):
            self._db.execute(f"DELETE FROM {table} WHERE {column} = ?", [id])
        if not self._one("SELECT 1 FROM submitted_assignment WHERE student_id = ?", student):
            self._db.execute("DELETE FROM student WHERE id = ?", [student])

    def accepted(self) -> set[tuple[str, str]]:
        """The doubts that the instructor has let pass, each with the work that it was about."""
        return set(
            map(
                tuple,
                self._db.execute("SELECT subject, doubt FROM hdstats_accepted WHERE unit = ?", [self._unit]),
            )
        )

    def accept(self, subject: str, doubt: str) -> None:
        self._db.execute(
            "INSERT OR IGNORE INTO hdstats_accepted VALUES (?, ?, ?)", [self._unit, subject, doubt]
        )

    def _record_marks(
        self, notebook: str, outcomes: Mapping[str, Outcome], entered: Mapping[str, Entered]
    ) -> None:
        grades, comments, nothing = self._grades[notebook], self._comments[notebook], Entered()
        for id, cell in self._graded.items():
            by_hand, score = entered.get(id, nothing), outcomes[id].score if id in outcomes else None
            to_mark = by_hand.is_outdated or (id in outcomes and score is None and by_hand.score is None)
            if cell not in grades:
                grades[cell] = [uuid4().hex, score, None, None, to_mark]
                self._db.execute(
                    "INSERT INTO grade (id, auto_score, manual_score, extra_credit, needs_manual_grade, cell_id, "
                    "notebook_id) VALUES (?,?,?,?,?,?,?)",
                    [*grades[cell], cell, notebook],
                )
            if grades[cell][1:] != (wanted := [score, by_hand.score, by_hand.extra, to_mark]):
                columns = "auto_score", "manual_score", "extra_credit", "needs_manual_grade"
                self._set("grade", grades[cell][0], **dict(zip(columns, wanted, strict=True)))
        for id, cell in self._commented.items():
            if cell not in comments:
                comments[cell] = [uuid4().hex, None]
                self._db.execute(
                    "INSERT INTO comment (id, cell_id, notebook_id) VALUES (?,?,?)",
                    [comments[cell][0], cell, notebook],
                )
            if (comments[cell][1] or None) != (comment := entered.get(id, nothing).comment):
                self._set("comment", comments[cell][0], manual_comment=comment)

    def _new_submission(self, student: str) -> Submission:
        assignment = self._row(
            "submitted_assignment", {"assignment_id": self._assignment, "student_id": student}
        )
        notebook = self._row(
            "submitted_notebook",
            {"assignment_id": assignment, "notebook_id": self._notebook},
            {"flagged": False},
        )
        return self.submissions.setdefault(student, Submission(assignment, notebook))

    def _register(self, cell: Cell) -> None:
        facts, kind = cell["metadata"]["nbgrader"], cell["cell_type"]
        place = {"name": facts["grade_id"], "notebook_id": self._notebook}
        source = {
            "cell_type": kind,
            "locked": facts["locked"],
            "source": cell["source"],
            "checksum": facts["checksum"],
        }
        self._set("source_cell", self._row("source_cell", place, source), **source)
        if facts["solution"]:
            self._row("solution_cells", {"id": self._row("base_cell", {**place, "type": "SolutionCell"})})
        if facts["grade"]:
            graded = {"max_score": facts["points"], "cell_type": kind}
            id = self._row(
                "grade_cells", {"id": self._row("base_cell", {**place, "type": "GradeCell"})}, graded
            )
            self._set("grade_cells", id, **graded)

    def _read_cells(self) -> None:
        """By exercise: the cells that carry its grade and its comment, and its points."""
        found = self._db.execute(
            "SELECT id, name, type, max_score FROM base_cell LEFT JOIN grade_cells USING (id) "
            "WHERE notebook_id = ?",
            [self._notebook],
        ).fetchall()
        self._commented = {cell["name"]: cell["id"] for cell in found if cell["type"] == "SolutionCell"}
        graded = {
            cells.exercise_of(cell["name"], is_answer=cell["name"] in self._commented): cell
            for cell in found
            if cell["type"] == "GradeCell"
        }
        self._graded = {id: cell["id"] for id, cell in graded.items()}
        self.points: dict[str, float] = {id: cell["max_score"] for id, cell in graded.items()}

    def _by_cell(self, table: str, columns: str) -> dict[str, dict[str, list[Any]]]:
        found: dict[str, dict[str, list[Any]]] = defaultdict(dict)
        for notebook, cell, *values in self._db.execute(
            f"SELECT notebook_id, cell_id, id, {columns} FROM {table} "
            "WHERE notebook_id IN (SELECT id FROM submitted_notebook WHERE notebook_id = ?)",
            [self._notebook],
        ):
            found[notebook][cell] = values
        return found

    def _remember(self, id: str, state: str | None) -> None:
        self._set("hdstats_shown", self._row("hdstats_shown", {"id": id}), state=state)

    def _row(self, table: str, key: Mapping[str, Any], defaults: Mapping[str, Any] | None = None) -> str:
        """The id of the row with this key, which is made if there is none."""
        matches = " AND ".join(f"{column} = ?" for column in key)
        if id := self._one(f"SELECT id FROM {table} WHERE {matches}", *key.values()):
            return str(id)
        values = {"id": uuid4().hex, **key, **(defaults or {})}
        blanks = ",".join("?" for _ in values)
        self._db.execute(f"INSERT INTO {table} ({','.join(values)}) VALUES ({blanks})", [*values.values()])
        return str(values["id"])

    def _set(self, table: str, id: str, /, **values: Any) -> None:
        """A row that is already right is not written, so that an idle run leaves the file alone."""
        columns, blanks = ",".join(values), ",".join("?" for _ in values)
        self._db.execute(
            f"UPDATE {table} SET ({columns}) = ({blanks}) WHERE id = ? AND ({columns}) IS NOT ({blanks})",
            [*values.values(), id, *values.values()],
        )

    def _one(self, query: str, *values: Any) -> Any:
        row = self._db.execute(query, values).fetchone()
        return row and row[0]


def _stored(time: datetime | None) -> str | None:
    if time and time.tzinfo:
        time = time.astimezone(UTC).replace(tzinfo=None)
    return time.isoformat(" ", "microseconds") if time else None
