"""Bring a course folder of format 1 to format 2. Each step can be repeated, so a killed run is simply run again."""

from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import Any

from course_kit import paths
from course_kit.errors import CourseError
from course_kit.files import read_json, write
from course_kit.grading.intake.names import personal_part
from course_kit.grading.intake.senders import FILE, NAMELESS, Sender
from course_kit.grading.marking.autograded import location
from course_kit.grading.records.backups import BACKUPS, GRADEBOOK, zip_up
from course_kit.grading.records.database import transaction
from course_kit.grading.records.gradebook import Book
from course_kit.grading.records.hand_ins import RECEIVED, HandIn, Sheet, Shelf, shelves
from course_kit.grading.records.hand_marks import Shown
from course_kit.grading.records.results import answer_digests
from course_kit.hashing import digest
from course_kit.notebook.parse import parse
from course_kit.notebook.rebuild import rebuild

FORMAT = 2
_LATE = "Canvas marks it as late"
# Stands for scans that format 1 named, and did not keep.
_UNKEPT = "unkept"


def migrate(course: Path, tell: Callable[[str], object]) -> None:
    stamp = course / RECEIVED / "format.json"
    if (found := read_json(stamp) or 1) > FORMAT:
        raise CourseError(f"{course} was last used by a newer version of hdstats. Install that version.")
    if found == FORMAT and not any(course.glob(f"{RECEIVED}/*/*/submission.json")):
        return
    if any(course.glob(f"{RECEIVED}/*/*/submission.json")):
        backup = _back_up(course)
        for shelf in (on_shelves := shelves(course)).values():
            _migrate_unit(course, shelf, max(one.last_number for one in on_shelves.values()))
        tell(f"Brought {course} to the present format. It is kept as it was in {backup}.")
    write(stamp, str(FORMAT).encode())


def _back_up(course: Path) -> Path:
    target = course / BACKUPS / "format-1.zip"
    if not target.exists():
        kept = [path for name in (RECEIVED, "autograded", "reports") for path in (course / name).rglob("*")]
        zip_up(course, [*course.glob(f"{GRADEBOOK}*"), *kept], target)
    return target


def _migrate_unit(course: Path, shelf: Shelf, last_number: int) -> None:
    numbers = count(last_number + 1)
    records = sorted(shelf.folder.glob("*/submission.json"), key=lambda path: (path.stat().st_mtime, path))
    kept = {path.parent.name: _hand_ins(path, shelf, numbers.__next__) for path in records if read_json(path)}
    if (rows := read_json(shelf.folder / "roster.json")) and rows not in (
        sheet.rows for sheet in shelf.sheets
    ):
        shelf.keep_sheet(Sheet(next(numbers), rows))
    with transaction(course) as db:
        book = Book(db, shelf.unit)
        for student, theirs in kept.items():
            if student in book.submissions and not book.submissions[student].shown:
                marked = _marked(theirs, shelf, location(course, student, shelf.unit))
                written = [name for (name,) in db.execute(_WRITTEN)]
                book.show(student, Shown(marked.id, [marked.id], [], dict.fromkeys(written, marked.scan_key)))
    # The record goes last: without it, nothing would clear away the rest.
    for path in records:
        for old in *path.parent.glob("*.ipynb"), path.with_name("result.json"), path:
            old.unlink(missing_ok=True)
        with suppress(OSError):
            path.parent.rmdir()
    (shelf.folder / "roster.json").unlink(missing_ok=True)


_WRITTEN = "SELECT name FROM base_cell JOIN grade_cells USING (id) WHERE cell_type = 'markdown'"


def _hand_ins(record: Path, shelf: Shelf, next_number: Callable[[], int]) -> list[HandIn]:
    """Format 1 kept each notebook that a student had sent, and the facts of the one that counted."""
    saved: dict[str, Any] = read_json(record)
    student, counted = saved["student"], record.with_name(f"{saved['digest']}.ipynb")
    copies = sorted(record.parent.glob("*.ipynb"), key=lambda path: (path == counted, path.stat().st_mtime))
    found = []
    for copy in copies or ([] if saved["digest"] else [record]):
        key = student["lms_id"] or student["name"]
        content = digest(copy.stem if copies else saved["problem"])
        if not student["lms"] and not personal_part(key, shelf.unit) and key.startswith(shelf.unit):
            key += NAMELESS + content[:6]
        sender = Sender(student["lms"] or FILE, key, student["name"])
        id = digest(sender.system, sender.key, content)
        if id not in shelf.hand_ins:
            seen = datetime.fromtimestamp(copy.stat().st_mtime, UTC).isoformat()
            one = HandIn(id, sender, next_number(), content, seen=seen, is_partial=True)
            one.names, one.is_late = {sender.name: one.number}, _LATE in saved["notes"]
            if copies:
                one.notebook = copy.name
                shelf.keep_file(one, copy.name, copy.read_bytes())
            if copy in (counted, record):
                one.problem, one.is_damaged, one.doubts = (
                    saved["problem"],
                    bool(saved["problem"]),
                    saved["doubts"],
                )
                one.notes = [note for note in saved["notes"] if note != _LATE]
                one.scan_key = _UNKEPT if saved["has_scans"] else ""
            shelf.keep(one)
        found.append(shelf.hand_ins[id])
    return found


def _marked(hand_ins: list[HandIn], shelf: Shelf, autograded: Path) -> HandIn:
    """The one that formgrader showed: the last, unless a run was killed before it had got that far."""
    if len(hand_ins) > 1 and autograded.exists() and shelf.unit in paths.units():
        master = parse(paths.student_notebook(shelf.unit).read_bytes())
        shown = answer_digests(rebuild(parse(autograded.read_bytes()), master))
        for one in reversed(hand_ins):
            if answer_digests(rebuild(parse(shelf.read(one, one.notebook)), master)) == shown:
                return one
    return hand_ins[-1]
