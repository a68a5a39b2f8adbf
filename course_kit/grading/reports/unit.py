"""Bring the gradebook up to date with the verdicts, then write everything that people read."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from course_kit.check.bank import Bank
from course_kit.grading.intake.owners import Student, folded
from course_kit.grading.intake.roster import Member, Roster
from course_kit.grading.marking import autograded
from course_kit.grading.records.gradebook import Book, open_gradebook
from course_kit.grading.records.marks import HANDED_IN_NOTHING, Row, graded_row, weigh
from course_kit.grading.records.store import Store, Submission, write
from course_kit.grading.reports import exports, pages
from course_kit.notebook.parse import Notebook
from course_kit.notebook.rebuild import rebuild


@dataclass(frozen=True)
class Report:
    rows: list[Row]
    folder: Path
    lms_files: list[Path]


class Reporter:
    def __init__(self, store: Store, bank: Bank, master: Notebook, points: dict[str, float]) -> None:
        self._store, self._bank, self._master, self._points = store, bank, master, points
        self._folder = store.course / "reports" / bank.unit
        self._tally = pages.Tally()

    def report(
        self, submissions: list[Submission], roster: Roster | None, advance: Callable[[], object]
    ) -> Report:
        rows = []
        with open_gradebook(self._store.course, self._bank.unit, self._master) as book:
            for submission in submissions:
                rows.append(self._row(submission, book))
                advance()
        current = {self._feedback(row.student) for row in rows}
        for page in set(self._folder.glob("feedback/*.html")) - current:
            page.unlink()
        pairs = _call_roll(rows, roster) if roster else {}
        rows.sort(key=lambda row: (folded(row.student.name), row.student.id))
        exports.write_grades(self._folder / "grades.csv", rows, self._points)
        write(self._folder / "class.html", pages.class_page(self._bank, rows, self._points, self._tally))
        out_of = sum(self._points.values())
        return Report(
            rows,
            self._folder,
            exports.write_lms_files(self._folder, self._bank.unit, rows, out_of, roster, pairs),
        )

    def _row(self, submission: Submission, book: Book) -> Row:
        student, unit = submission.student, self._bank.unit
        result = None if submission.problem else self._store.result(submission)
        if result is None:
            write(self._feedback(student), pages.unreadable_page(unit, submission))
            return Row(student, doubts=[submission.problem], is_unreadable=True)
        rebuilt = rebuild(self._store.notebook(submission), self._master)
        shown = autograded.location(self._store.course, student.id, unit)
        changed = autograded.changed_answers(shown, rebuilt, result)
        book.record(student, result.outcomes, changed)
        # Recorded first: once the notebook is replaced, only the gradebook knows that a mark is for an older answer.
        autograded.write_autograded(shown, rebuilt, result)
        marks = weigh(result, book.entered(student), self._bank, self._points)
        row = graded_row(submission, result, marks, self._points)
        write(
            self._feedback(student), pages.feedback_page(self._bank, submission, row, marks, rebuilt, result)
        )
        self._tally.add(student.name, marks, result)
        return row

    def _feedback(self, student: Student) -> Path:
        return self._folder / "feedback" / f"{student.id}.html"


def _call_roll(rows: list[Row], roster: Roster) -> dict[Student, Member]:
    """Adds a row for each person who handed in nothing, and returns who is who."""
    pairs = roster.pair(row.student for row in rows)
    claims = Counter(id(member) for member in pairs.values())
    for row in rows:
        if row.student not in pairs:
            row.doubts.append("Matches no single person on the roster")
        elif claims[id(pairs[row.student])] > 1:
            row.doubts.append(
                f"Another submission also matches {pairs[row.student].student.name} on the roster"
            )
    rows += [
        Row(member.student, doubts=[HANDED_IN_NOTHING])
        for member in roster.members
        if id(member) not in claims
    ]
    return pairs
