"""Open gradebook.db. It is nbgrader's own, with a few tables of ours beside nbgrader's.

It is read through sqlite3, since importing nbgrader takes longer than a whole run with nothing new to grade.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from shlex import quote

from course_kit.errors import CourseError
from course_kit.files import replacing
from course_kit.grading.records.backups import BACKUPS, GRADEBOOK, back_up, backups

COURSE_ID = "hdstats"

_TABLES = """
CREATE TABLE IF NOT EXISTS hdstats_shown (id PRIMARY KEY, state);
CREATE TABLE IF NOT EXISTS hdstats_given (unit, hand_in, student, exercise, field, seen, value, out_of);
CREATE TABLE IF NOT EXISTS hdstats_criteria (unit, exercise, criterion, own_points, points,
  UNIQUE (unit, exercise, criterion));
CREATE TABLE IF NOT EXISTS hdstats_edits (chain PRIMARY KEY, revision, unit, hand_in, conflict);
CREATE TABLE IF NOT EXISTS hdstats_accepted (unit, subject, doubt, UNIQUE (unit, subject, doubt));
CREATE TABLE IF NOT EXISTS hdstats_changes (time, unit, student, exercise, field, old, new, made_by);
CREATE INDEX IF NOT EXISTS hdstats_grades ON grade (notebook_id);
CREATE INDEX IF NOT EXISTS hdstats_comments ON comment (notebook_id);
"""
# The database itself keeps the history, so that it is whole whichever program changes a mark.
_TRIGGER = """
CREATE TRIGGER IF NOT EXISTS hdstats_{column} AFTER UPDATE OF {column} ON {table}
WHEN old.{column} IS NOT new.{column} BEGIN
  INSERT INTO hdstats_changes
  SELECT datetime('now'), assignment.name, student_id, {exercise}, '{field}', old.{column}, new.{column}, 'hand'
  FROM submitted_notebook
  JOIN submitted_assignment ON submitted_assignment.id = submitted_notebook.assignment_id
  JOIN assignment ON assignment.id = submitted_assignment.assignment_id
  WHERE submitted_notebook.id = new.{notebook};
END;
"""
_OF_A_CELL = {"exercise": "(SELECT name FROM base_cell WHERE id = new.cell_id)", "notebook": "notebook_id"}
_WATCHED = (
    {"table": "grade", "column": "manual_score", "field": "mark", **_OF_A_CELL},
    {"table": "grade", "column": "extra_credit", "field": "extra credit", **_OF_A_CELL},
    {"table": "comment", "column": "manual_comment", "field": "comment", **_OF_A_CELL},
    {
        "table": "submitted_notebook",
        "column": "late_submission_penalty",
        "field": "late penalty",
        "exercise": "''",
        "notebook": "id",
    },
)


def refuse_a_lost_gradebook(course: Path) -> None:
    """A new one would drop every hand mark from the reports. nbgrader's commands leave an empty one."""
    path, kept = course / GRADEBOOK, backups(course)
    signs = [*kept[-1:], *(course / "autograded").glob("*")]
    if not signs or not any(course.glob("received/*/*")):
        return
    with _understood(course):
        if path.exists() and _is_in_use(path):
            return
    way_back = _restoring(course) or "Put your own copy back, and run this again."
    raise CourseError(
        f"{path} is missing or empty, though this folder has been graded in. Nothing has been changed.\n{way_back}\n"
        f"To go on without your marks and comments, move {BACKUPS}/ and autograded/ out of the folder."
    )


@contextmanager
def transaction(course: Path, backups_apart: float = 0) -> Iterator[sqlite3.Connection]:
    """Other writers wait, so a mark saved in formgrader is either read here or left for the next run."""
    path = course / GRADEBOOK
    with _understood(course):
        if path.exists() and path.stat().st_size:
            back_up(course, backups_apart)
        else:
            _create(path)
        with closing(sqlite3.connect(path, timeout=60)) as db:
            db.row_factory = sqlite3.Row
            triggers = "".join(_TRIGGER.format(**watched) for watched in _WATCHED)
            db.executescript(f"BEGIN IMMEDIATE; {_TABLES} {triggers}")
            if not db.execute(
                "SELECT 1 FROM pragma_table_info('hdstats_given') WHERE name = 'grounds'"
            ).fetchone():
                db.execute("ALTER TABLE hdstats_given ADD COLUMN grounds")
            with credited_to(db, "hdstats"):
                yield db
            db.commit()
        back_up(course, backups_apart)


@contextmanager
def credited_to(db: sqlite3.Connection, author: str) -> Iterator[None]:
    """Sign the changes made meanwhile, in the history."""
    (last,) = db.execute("SELECT coalesce(max(rowid), 0) FROM hdstats_changes").fetchone()
    yield
    db.execute("UPDATE hdstats_changes SET made_by = ? WHERE rowid > ? AND made_by = 'hand'", [author, last])


def history(course: Path) -> list[list[str]]:
    """Each change of something entered by hand, under a header."""
    with closing(sqlite3.connect(course / GRADEBOOK)) as db:
        changes = db.execute("SELECT * FROM hdstats_changes ORDER BY rowid").fetchall()
    header = ["time_utc", "unit", "student", "exercise", "what", "old", "new", "by"]
    cells = [
        ["" if value is None else f"{value:g}" if isinstance(value, float) else value for value in row]
        for row in changes
    ]
    return [header, *([*row[:3], row[3].removesuffix("_check"), *row[4:]] for row in cells)]


@contextmanager
def _understood(course: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        message = f"{course / GRADEBOOK} cannot be used: {error}. No mark in it has been changed."
        # Any other kind, such as a lock or a full disk, is no reason to go back.
        raise CourseError(
            f"{message}\n{_restoring(course)}" if type(error) is sqlite3.DatabaseError else message
        ) from None


def _restoring(course: Path) -> str:
    if not (kept := backups(course)):
        return ""
    return f"To go back to the last automatic backup:\n  cp {quote(str(kept[-1]))} {quote(str(course / GRADEBOOK))}"


def _is_in_use(path: Path) -> bool:
    with closing(sqlite3.connect(path)) as db:
        tables = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
        return "hdstats_shown" in tables or (
            "grade" in tables and bool(db.execute("SELECT 1 FROM grade").fetchone())
        )


def _create(path: Path) -> None:
    schema = Path(__file__).with_name("nbgrader_schema.sql").read_text(encoding="utf-8")
    with replacing(path) as part:
        part.unlink(missing_ok=True)
        with closing(sqlite3.connect(part)) as db:
            db.executescript(f"BEGIN; {schema} COMMIT;")
