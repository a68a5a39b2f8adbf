"""What the instructor gets for a unit: grades.csv, the class page, and the files to upload."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

from course_kit.files import write
from course_kit.grading.intake.enrolment import Enrolment
from course_kit.grading.intake.senders import CANVAS, MOODLE
from course_kit.grading.judging.likeness import look_alikes
from course_kit.grading.judging.outcome import PENDING
from course_kit.grading.records.marks import Row
from course_kit.grading.records.results import Results
from course_kit.grading.records.spreadsheet import number, write_csv
from course_kit.grading.records.unit import Unit
from course_kit.grading.reports.canvas import for_canvas
from course_kit.grading.reports.moodle import for_moodle
from course_kit.grading.reports.pages import histogram, page
from course_kit.grading.reports.upload import write_upload

_MISTAKES_SHOWN, _PAIRS_SHOWN = 12, 100


@dataclass
class Report:
    """The summary and the class page both count from this."""

    unit: Unit
    rows: list[Row]
    folder: Path
    # How many people's work was run just now, and not taken over from the last time.
    fresh: int
    excused: set[str]
    remarks: list[str]
    uploads: list[Path] = field(default_factory=list)

    @property
    def out_of(self) -> float:
        return sum(self.unit.settings.points.values())

    @property
    def shares(self) -> list[float]:
        return [row.total / row.out_of for row in self.rows if row.total is not None]

    @property
    def median(self) -> float | None:
        return median(self.shares) * self.out_of if self.shares else None

    @property
    def doubtful(self) -> list[Row]:
        return sorted((row for row in self.rows if row.doubts), key=lambda row: not row.is_unreadable)

    @property
    def absent(self) -> list[Row]:
        return [row for row in self.rows if row.is_absent and row.id not in self.excused]

    @property
    def late(self) -> list[Row]:
        return [row for row in self.rows if row.lateness]

    @property
    def to_mark(self) -> int:
        """A team's answer is marked once."""
        return len(
            {(row.entry.work.hand_in.id, id) for row in self.rows if row.entry.work for id in row.pending}
        )


def write_reports(report: Report, enrolment: Enrolment, results: Results, stamps: Mapping[str, str]) -> None:
    _write_grades(report)
    for system, prepare in (MOODLE, for_moodle), (CANVAS, for_canvas):
        upload = prepare(report.unit, report.rows, enrolment)
        report.uploads += write_upload(report.folder, system, upload, stamps)
        report.remarks += upload.remarks
    write(report.folder / "class.html", _class_page(report, results))


def _write_grades(report: Report) -> None:
    points = report.unit.settings.points
    lines = [["student", "status", "total", "out_of", *points, "notes"]]
    for row in report.rows:
        scores = {id: PENDING if mark.score is None else number(mark.score) for id, mark in row.marks.items()}
        total, out_of = "" if row.total is None else number(row.total), number(row.out_of or report.out_of)
        lines.append(
            [
                row.name,
                row.status,
                total,
                out_of,
                *(scores.get(id, "") for id in points),
                "; ".join(row.remarks),
            ]
        )
    write_csv(report.folder / "grades.csv", lines)


def _class_page(report: Report, results: Results) -> bytes:
    marked = [(row, row.entry.work) for row in report.rows if row.marks and row.entry.work]
    statuses: dict[str, Counter[str]] = defaultdict(Counter)
    scores, repairs = defaultdict(list), defaultdict(list)
    mistakes: Counter[tuple[str, str]] = Counter()
    for row, work in marked:
        for id, mark in row.marks.items():
            statuses[id][mark.status] += 1
            scores[id].append(mark.score)
            for mistake in () if mark.is_by_hand else mark.outcome.mistakes:
                mistakes[id, mistake] += 1
        for what in dict.fromkeys(what for what, _ in results.result(work).repairs):
            repairs[what].append(row.name)
    return page(
        "class.html",
        report=report,
        exercises=report.unit.bank.exercises,
        bins=histogram(report.shares),
        statuses=statuses,
        means={
            id: sum(filter(None, marks)) / len(marks) for id, marks in scores.items() if None not in marks
        },
        mistakes=mistakes.most_common(_MISTAKES_SHOWN),
        repairs=repairs,
        pasted=[(row.name, *found) for row, work in marked for found in results.result(work).pasted],
        pairs=_pairs(report, results)[:_PAIRS_SHOWN],
    )


def _pairs(report: Report, results: Results) -> list[tuple[Row, Row, list[str]]]:
    """A team stands once, under one of its members."""
    works = {
        row.entry.work.hand_in.id: (row, row.entry.work)
        for row in report.rows
        if row.marks and row.entry.work
    }
    traces = {id: results.reading(work.hand_in).traces for id, (_, work) in works.items()}
    outcomes = {id: results.result(work).outcomes for id, (_, work) in works.items()}
    found = look_alikes(traces, outcomes, report.unit.proofs)
    pairs = [(works[first][0], works[second][0], ids) for (first, second), ids in found.items()]
    return [(first, second, ids) for first, second, ids in pairs if second.id not in first.entry.teammates]
