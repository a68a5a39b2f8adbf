"""What the commands say when they end: who needs a look, and why."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from textwrap import shorten

from course_kit import shell
from course_kit.english import counted
from course_kit.grading.records.marks import GRADED, HANDED_IN_NOTHING
from course_kit.grading.records.spreadsheet import number
from course_kit.grading.reports.term import MISSING, PENDING, Term
from course_kit.grading.reports.upload import some
from course_kit.grading.reports.whole_class import Report

_MOST_LINES = 15


def unit_summary(report: Report, course: Path) -> Iterator[str]:
    """`course` is as the instructor typed it."""
    graded = len(report.shares)
    unchanged = f" ({graded - report.fresh} unchanged)" if report.fresh < graded else ""
    middle = (
        "" if report.median is None else f"; median {number(report.median)} out of {number(report.out_of)}"
    )
    edition = " of the exam" if report.unit.bank.is_exam else ""
    yield f"Graded {counted(graded, 'submission')}{edition}{unchanged}{middle}."
    if doubtful := report.doubtful:
        yield f"\n{len(doubtful)} to look at:"
        for row in doubtful[:_MOST_LINES]:
            yield f"  {row.name}: {'unreadable: ' if row.is_unreadable else ''}{shorten('; '.join(row.doubts), 300)}"
        if doubtful[_MOST_LINES:]:
            yield f"  and {len(doubtful) - _MOST_LINES} more, on the class page"
        grade = shell.hdstats("grade", report.unit.name, course=course)
        yield f"Where things should stand as they are: {grade} --accept STUDENT"
    for title, rows in ("Late", report.late), (HANDED_IN_NOTHING, report.absent):
        if rows:
            yield f"\n{title} ({len(rows)}): {some(rows)}"
    if report.to_mark:
        yield f"\n{counted(report.to_mark, 'answer')} to mark by hand: {shell.hdstats('formgrader', course=course)}"
    yield from _files(report, course)


def export_summary(report: Report, course: Path) -> Iterator[str]:
    """What the marking page says."""
    final = sum(row.status == GRADED for row in report.rows)
    handed_in = sum(not row.is_absent for row in report.rows)
    yield f"Exported. The marks of {final} of {counted(handed_in, 'student')} are final."
    if report.to_mark or report.doubtful:
        yield f"{counted(report.to_mark, 'answer')} to mark, and {len(report.doubtful)} to look at under Doubts."
    yield from _files(report, course)


def _files(report: Report, course: Path) -> Iterator[str]:
    held = [row for row in report.rows if row.doubts or row.pending]
    if held and report.uploads:
        yield f"\nThe files to upload leave out {counted(len(held), 'student')} whose marks are not final."
    if report.remarks:
        yield "\n" + "\n".join(report.remarks)
    files = ["grades.csv", *(path.name for path in report.uploads), "class.html", "feedback/"]
    yield f"\nIn {course / 'reports' / report.unit.name}: {', '.join(files)}"


def term_summary(term: Term, files: Sequence[Path], course: Path) -> Iterator[str]:
    totals = sum(line.share is not None for line in term.lines)
    people, units = counted(len(term.lines), "student"), counted(len(term.reports), "unit")
    yield f"{people} over {units}; {totals} with a total, out of {number(term.out_of)}."
    if pending := term.with_gap(PENDING):
        yield f"\nMarks pending or in doubt ({len(pending)}): {shorten('; '.join(pending), 400)}"
    if missing := term.with_gap(MISSING):
        yield f"\nWork missing ({len(missing)}): {shorten('; '.join(missing), 400)}"
        if term.settings.missing_is_zero:
            yield "It counts as 0, as grading.toml says."
        else:
            yield 'Unless it is dropped as the lowest, they have no total. To count it as 0: under [term], missing = "zero"'
    for lines in term.namesakes[:_MOST_LINES]:
        yield f"\nIf {' and '.join(map(term.name, lines))} are one person, join them in people.csv."
    if term.remarks:
        yield "\n" + "\n".join(shorten(remark, 400) for remark in term.remarks)
    yield f"\nIn {course / 'reports'}: {', '.join(path.name for path in files)}"
