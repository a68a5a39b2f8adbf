"""people.csv: a line for each way in which someone has been seen. The instructor edits its first column."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from course_kit.errors import CourseError
from course_kit.files import write
from course_kit.grading.intake.names import plain_id
from course_kit.grading.records.backups import BACKUPS
from course_kit.grading.records.spreadsheet import write_csv
from course_lib.tables import read_rows

PEOPLE_FILE = "people.csv"
TEAM_SIGN = " + "
_HEADER = ["person", "name", "email", "id_number", "seen_as", "fixed", "was"]


@dataclass(frozen=True)
class Line:
    person: str
    name: str = ""
    email: str = ""
    code: str = ""
    # Whether the instructor has decided it.
    is_fixed: bool = False
    # `person` as it was written, which shows an edit, even in a copy that was open during a run.
    was: str = ""


def read_people(course: Path) -> dict[str, Line]:
    """By handle."""
    # The instructor's decisions outlive the loss of the file.
    path = course / PEOPLE_FILE if (course / PEOPLE_FILE).exists() else course / BACKUPS / PEOPLE_FILE
    try:
        header, *rows = read_rows(path) if path.exists() else [_HEADER]
    except ValueError as error:
        raise CourseError(f"{path} cannot be read: {str(error).rstrip('.')}.") from None
    header = [heading.lower() for heading in header]
    if missing := [heading for heading in _HEADER if heading not in header]:
        raise CourseError(f"{path} has lost its column {missing[0]}. Undo that, or delete the file.")
    lines = {}
    for row in rows:
        person, name, email, code, handle, fixed, was = (
            row[header.index(h)].removeprefix("'") for h in _HEADER
        )
        if not all(id == plain_id(id) for id in was.split(TEAM_SIGN)):
            raise CourseError(f"In {path}, the line for {handle!r} has a changed `was`. Edit `person` only.")
        lines[handle] = Line(person, name, email, code, bool(fixed), was)
    return lines


def write_people(course: Path, lines: Mapping[str, Line]) -> None:
    rows = [
        [line.person, line.name, line.email, line.code, handle, "yes" if line.is_fixed else "", line.was]
        for handle, line in sorted(lines.items(), key=lambda item: (item[1].person.lower(), item[0]))
    ]
    # Excel needs the mark to show accents.
    write_csv(course / PEOPLE_FILE, [_HEADER, *rows], "utf-8-sig")
    write(course / BACKUPS / PEOPLE_FILE, (course / PEOPLE_FILE).read_bytes())
