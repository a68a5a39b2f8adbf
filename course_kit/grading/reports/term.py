"""The whole term in one table. Work that is missing or has no final mark is never silently a zero."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from statistics import median

from course_kit.errors import CourseError
from course_kit.files import write
from course_kit.grading.intake.names import spellings
from course_kit.grading.intake.people import Person
from course_kit.grading.intake.roster import Roster
from course_kit.grading.intake.senders import CANVAS, MOODLE
from course_kit.grading.records.marks import GRADED, Row
from course_kit.grading.records.settings import TermSettings
from course_kit.grading.records.spreadsheet import number, write_csv
from course_kit.grading.reports.canvas import UnclearColumn, assignment_column, gradebook_lines
from course_kit.grading.reports.pages import histogram, page
from course_kit.grading.reports.whole_class import Report
from course_kit.plain_names import plain_words

MISSING, PENDING, EXCUSED = "missing", "pending", "excused"


@dataclass
class Line:
    person: Person
    email: str
    # By unit: the share of its points, or why there is none.
    shares: dict[str, float] = field(default_factory=dict)
    gaps: dict[str, str] = field(default_factory=dict)
    dropped: list[str] = field(default_factory=list)
    # Of the term's total.
    share: float | None = None


class Term:
    def __init__(
        self, reports: Sequence[Report], settings: TermSettings, addresses: Mapping[str, str]
    ) -> None:
        self.reports, self.settings = {report.unit.name: report for report in reports}, settings
        self.weights = _weights(self.reports, settings)
        self.out_of = settings.out_of or sum(self.weights.values())
        rows: dict[Person, dict[str, Row]] = defaultdict(dict)
        for unit, report in self.reports.items():
            for row in report.rows:
                rows[row.entry.person][unit] = row
        people = sorted(rows, key=lambda person: (plain_words(person.name), person.id))
        self.lines = [self._line(one, one.email or addresses.get(one.id, ""), rows[one]) for one in people]
        self.remarks: list[str] = []
        by_name = defaultdict(list)
        for line in self.lines:
            by_name[min(spellings(line.person.name), default="")].append(line)
        # Each lacks the other's units, as one person seen twice would.
        self.namesakes = [
            lines
            for lines in by_name.values()
            if lines[1:] and all(MISSING in one.gaps.values() for one in lines)
        ]
        self._repeated = {line.person.id for lines in by_name.values() if lines[1:] for line in lines}

    def name(self, line: Line) -> str:
        return (
            f"{line.person.name} ({line.person.id})" if line.person.id in self._repeated else line.person.name
        )

    def with_gap(self, kind: str) -> list[str]:
        """Each is a name, and the units."""
        gaps = {
            self.name(line): [unit for unit, gap in line.gaps.items() if gap == kind] for line in self.lines
        }
        return [f"{name} ({', '.join(units)})" for name, units in gaps.items() if units]

    def write(self, folder: Path, canvas: Roster | None) -> list[Path]:
        header = ["student", "email", *self.reports, "total"]
        write_csv(folder / "term.csv", [header, *(self._cells(line) for line in self.lines)])
        uploads = {MOODLE: self._for_moodle(header), CANVAS: self._for_canvas(canvas)}
        for system, lines in uploads.items():
            if lines:
                write_csv(folder / f"term-{system}.csv", lines)
            else:
                (folder / f"term-{system}.csv").unlink(missing_ok=True)
        shares = [line.share for line in self.lines if line.share is not None]
        write(
            folder / "term.html",
            page(
                "term.html",
                term=self,
                bins=histogram(shares),
                totals=len(shares),
                median=median(shares) if shares else None,
            ),
        )
        return [
            folder / "term.csv",
            *(folder / f"term-{s}.csv" for s in uploads if uploads[s]),
            folder / "term.html",
        ]

    def _line(self, person: Person, email: str, rows: Mapping[str, Row]) -> Line:
        line = Line(person, email)
        for unit, report in self.reports.items():
            row = rows.get(unit)
            if person.id in report.excused:
                line.gaps[unit] = EXCUSED
            elif not row or not (row.marks or row.doubts):
                line.gaps[unit] = MISSING
                line.shares |= {unit: 0} if self.settings.missing_is_zero else {}
            elif row.status == GRADED:
                line.shares[unit] = (row.total or 0) / row.out_of
            else:
                line.gaps[unit] = PENDING
        counted = [unit for unit in self.weights if line.gaps.get(unit) != EXCUSED]
        if any(line.gaps.get(unit) == PENDING for unit in counted):
            return line
        # Missing work is the lowest of all. Of two equal marks, the heavier goes.
        counted.sort(key=lambda unit: (line.shares.get(unit, -1), -self.weights[unit]))
        dropped = min(self.settings.drop_lowest, max(len(counted) - 1, 0))
        line.dropped, kept = counted[:dropped], counted[dropped:]
        if kept and all(unit in line.shares for unit in kept):
            earned = sum(self.weights[unit] * line.shares[unit] for unit in kept)
            line.share = earned / sum(self.weights[unit] for unit in kept)
        return line

    def _cells(self, line: Line, most: float = float("inf")) -> list[str]:
        shares = [(line.shares.get(unit), report.out_of) for unit, report in self.reports.items()]
        marks = [
            "" if share is None else number(min(share, most) * out_of)
            for share, out_of in (*shares, (line.share, self.out_of))
        ]
        return [self.name(line), line.email, *marks]

    def _for_moodle(self, header: list[str]) -> list[list[str]] | None:
        """One unknown address, or one mark above its maximum, would stop the whole import."""
        addresses = {
            line.person: next(
                (e for s in line.person.sightings if s.register.startswith(MOODLE) for e in s.emails),
                line.email,
            )
            for line in self.lines
            if any(one.register.startswith(MOODLE) for one in line.person.sightings)
        }
        if not addresses:
            return None
        lines = [
            replace(line, email=addresses[line.person]) for line in self.lines if addresses.get(line.person)
        ]
        if left_out := [self.name(line) for line in self.lines if not addresses.get(line.person)]:
            self.remarks.append(
                f"Not in term-moodle.csv, for want of their address in Moodle: {'; '.join(left_out)}"
            )
        return [header, *(self._cells(line, most=1) for line in lines)]

    def _for_canvas(self, sheet: Roster | None) -> list[list[str]] | None:
        if not any(line.person.keys_in(CANVAS) for line in self.lines):
            return None
        shares = [(line.person, line.share) for line in self.lines if line.share is not None]
        try:
            column = (
                assignment_column(sheet, self.settings.column, "term")
                if self.settings.column
                else "Term total"
            )
            lines = gradebook_lines(sheet, column, self.out_of, shares)
        except UnclearColumn as unclear:
            self.remarks.append(f"There is no term-canvas.csv: {unclear}")
            return None
        self.remarks.append(f'term-canvas.csv fills the column "{column}".')
        return lines


def _weights(reports: Mapping[str, Report], settings: TermSettings) -> dict[str, float]:
    """By default a unit weighs its points, so that the total is the sum of the marks."""
    if settings.weights and (unweighted := [unit for unit in reports if unit not in settings.weights]):
        raise CourseError(
            f"grading.toml gives {unweighted[0]} no weight. Add it to `weights`: 0 leaves it out."
        )
    weights = {unit: settings.weights.get(unit, report.out_of) for unit, report in reports.items()}
    if not any(weights.values()):
        raise CourseError("In grading.toml, every unit graded so far has the weight 0.")
    return {unit: weight for unit, weight in weights.items() if weight}
