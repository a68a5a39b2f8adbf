"""What the command says when it ends: who needs a look, and why."""

from collections.abc import Iterator
from pathlib import Path
from shlex import quote
from statistics import median
from textwrap import shorten

from course_kit.grading.pipeline import Run
from course_kit.grading.records.marks import HANDED_IN_NOTHING, number
from course_kit.grading.reports.exports import shown_names

_MOST_LINES = 15


def summary(run: Run, course: Path) -> Iterator[str]:
    rows, folder = run.report.rows, course / run.report.folder.relative_to(course.resolve())
    named = list(zip(shown_names(rows), rows, strict=True))
    totals = [row.total for row in rows if row.total is not None]
    line = f"Graded {_count(len(totals), 'submission')}"
    line += f" ({len(totals) - run.fresh} unchanged)" * (run.fresh < len(totals))
    yield line + (
        f"; median {number(median(totals))} out of {number(max(r.out_of for r in rows))}." if totals else "."
    )

    doubtful = [(name, row) for name, row in named if row.doubts and row.doubts != [HANDED_IN_NOTHING]]
    if doubtful:
        yield f"\n{len(doubtful)} to look at:"
        for name, row in sorted(doubtful, key=lambda pair: not pair[1].is_unreadable)[:_MOST_LINES]:
            yield f"  {name}: {'unreadable: ' * row.is_unreadable}{shorten('; '.join(row.doubts), 200)}"
        if len(doubtful) > _MOST_LINES:
            yield f"  and {len(doubtful) - _MOST_LINES} more, on the class page"
    if absent := [name for name, row in named if row.doubts == [HANDED_IN_NOTHING]]:
        yield f"\n{HANDED_IN_NOTHING} ({len(absent)}): {shorten('; '.join(absent), 400)}"
    if run.strays:
        yield f"\nLeft aside, as nobody's work: {shorten(', '.join(run.strays), 300)}"
    if pending := sum(len(row.pending) for row in rows):
        yield f"\n{_count(pending, 'answer')} to mark by hand: hdstats formgrader --course {quote(str(course))}"
        held = f" Until then, {' and '.join(path.name for path in run.report.lms_files)} will leave those students out."
        yield "Then run this command again." + held * bool(run.report.lms_files)
    files = ["grades.csv", *(path.name for path in run.report.lms_files), "class.html", "feedback/"]
    yield f"\nIn {folder}: {', '.join(files)}"


def _count(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
