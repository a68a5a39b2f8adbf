"""grades.csv, and the files that Moodle and Canvas import."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from course_kit.errors import CourseError
from course_kit.grading.intake.owners import CANVAS, MOODLE, Student
from course_kit.grading.intake.roster import Member, Roster, squeezed
from course_kit.grading.judging.outcome import PENDING
from course_kit.grading.records.marks import Row, number
from course_kit.grading.records.store import write

_NUMBER = re.compile(r"-?\d+([.,]\d+)?")
_MOODLE_GRADE = "grade", "note", "bewertung", "calificacion", "valutazione"


def shown_names(rows: Sequence[Row]) -> list[str]:
    """Namesakes are told apart by their ids."""
    counts = Counter(row.student.name for row in rows)
    students = [row.student for row in rows]
    return [s.name + f" ({s.lms_id})" * (counts[s.name] > 1 and bool(s.lms_id)) for s in students]


def write_grades(path: Path, rows: Sequence[Row], points: Mapping[str, float]) -> None:
    lines = [["student", "status", "total", "out_of", *points, "notes"]]
    for row, name in zip(rows, shown_names(rows), strict=True):
        scores = {id: PENDING if score is None else number(score) for id, score in row.scores.items()}
        total = "" if row.total is None else number(row.total)
        out_of = number(row.out_of or sum(points.values()))
        lines.append(
            [name, row.status, total, out_of, *(scores.get(id, "") for id in points), "; ".join(row.remarks)]
        )
    _write_csv(path, lines)


def write_lms_files(
    folder: Path,
    unit: str,
    rows: Sequence[Row],
    out_of: float,
    roster: Roster | None,
    pairs: Mapping[Student, Member],
) -> list[Path]:
    """A total with a mark still pending is left out, so that no student is shown too low a grade."""
    written = []
    for lms, lines in (MOODLE, _moodle), (CANVAS, _canvas):
        sheet = roster if roster and roster.lms == lms else None
        people = {
            row.student: pairs[row.student].student if sheet and row.student in pairs else row.student
            for row in rows
        }
        theirs = [(people[row.student], row) for row in rows if people[row.student].lms == lms]
        claims = Counter(student for student, _ in theirs)
        shares = {
            student: row.total / row.out_of
            for student, row in theirs
            if row.total is not None and not row.pending and claims[student] == 1
        }
        path = folder / f"{lms}.csv"
        if theirs:
            _write_csv(path, lines(unit, shares, out_of, sheet))
            written.append(path)
        else:
            path.unlink(missing_ok=True)
    return written


def _moodle(
    unit: str, shares: Mapping[Student, float], out_of: float, sheet: Roster | None
) -> list[list[str]]:
    """Moodle looks for the headings in the language of whoever uploads, so its own worksheet is best."""
    if sheet is None:
        header = ["Identifier", "Full name", "Grade", "Maximum Grade", "Last modified (grade)"]
        return [header] + [
            [f"Participant {student.lms_id}", student.name, number(share * out_of), number(out_of), "-"]
            for student, share in shares.items()
        ]
    grade = sheet.column(*_MOODLE_GRADE)
    if grade is None:
        raise CourseError("The Moodle worksheet has no column headed Grade or Note. Download it again.")
    # In any language, Moodle puts the maximum just after the grade.
    maximum = sheet.column("maximumgrade", "notemaximale") or grade + 1
    lines = [sheet.header]
    for member in (member for member in sheet.members if member.student in shares):
        line = list(member.cells)
        line[grade] = number(shares[member.student] * _maximum(line[maximum:], out_of))
        lines.append(line)
    # Left in, the comments of an old worksheet would replace those written in Moodle since.
    kept = [place for place, heading in enumerate(sheet.header) if "feedback" not in heading.lower()]
    return [[line[place] for place in kept] for line in lines]


def _canvas(
    unit: str, shares: Mapping[Student, float], out_of: float, sheet: Roster | None
) -> list[list[str]]:
    """Canvas takes an empty cell as an order to clear the grade, so only final marks have a row."""
    title = unit
    if sheet:
        columns = [place for place, name in enumerate(sheet.header) if re.search(r"\(\d+\)$", name)]
        if len(ours := [place for place in columns if squeezed(unit) in squeezed(sheet.header[place])]) == 1:
            title, out_of = sheet.header[ours[0]], _maximum((sheet.points_possible or [])[ours[0] :], out_of)
    return [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", title],
        ["Points Possible", "", "", "", "", number(out_of)],
        *(
            [student.name, student.lms_id, "", "", "", number(share * out_of)]
            for student, share in shares.items()
        ),
    ]


def _maximum(cells: Sequence[str], otherwise: float) -> float:
    given = float(cells[0].replace(",", ".")) if cells and _NUMBER.fullmatch(cells[0]) else 0
    return given or otherwise


def _write_csv(path: Path, lines: Iterable[Sequence[str]]) -> None:
    text = io.StringIO()
    csv.writer(text).writerows([_inert(cell) for cell in line] for line in lines)
    write(path, text.getvalue().encode())


def _inert(cell: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running text as a formula."""
    is_formula = (
        cell.lstrip().startswith(("=", "+", "-", "@")) and cell != "-" and not _NUMBER.fullmatch(cell)
    )
    # Where the separator is a semicolon, a spreadsheet would start a new cell after one.
    return "'" * is_formula + re.sub(r";(\s*[=+@-])", r";'\1", cell)
