"""Read a class list, a Moodle grading worksheet or a Canvas export, and pair its rows with submissions."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from course_kit.errors import CourseError
from course_kit.grading.intake.archive import tidy_name
from course_kit.grading.intake.owners import CANVAS, MOODLE, Student, folded
from course_lib.tables import read_rows

# Headings, with no accents, capitals, spaces or signs.
_GIVEN = "firstname", "first", "givenname", "forename", "prenom", "prenoms"
_FAMILY = "lastname", "last", "surname", "familyname", "nomdefamille", "nom", "name"
_WHOLE = (
    "fullname",
    "nomcomplet",
    "student",
    "studentname",
    "name",
    "etudiant",
    "nomprenom",
    "prenomnom",
    "nom",
)
_HANDLE = re.compile(
    r"(student|sisuser|sislogin)?id|idnumber|identifi\w+|username|login|numero\w*|.*(mail|courriel).*"
)
_PARTICIPANT = re.compile(r"(?:Participant|Teilnehmer)\D*(\d+)")


@dataclass(frozen=True)
class Member:
    student: Student
    cells: list[str]
    # Names, addresses and numbers under which this person's file might come.
    keys: frozenset[str]


class Roster:
    def __init__(self, rows: list[list[str]]) -> None:
        start = next((place for place, row in enumerate(rows[:20]) if _is_header(row)), None)
        if start is None:
            raise ValueError(
                "no column is headed Name, Full name, First name and Last name, Student, ID or Email"
            )
        self.header, *body = rows[start:]
        self.lms, self._id_column = self._system(body)
        # Canvas puts each assignment's maximum in a row with no student.
        self.points_possible = next((row for row in body if row[0].lower() == "points possible"), None)
        people = [row for row in body if row != self.header and (not self.lms or self._lms_id(row))]
        self.members = [member for row in people if (member := self._member(row)).student.name]

    def column(self, *headings: str) -> int | None:
        own = [squeezed(heading) for heading in self.header]
        return next((own.index(heading) for heading in headings if heading in own), None)

    def pair(self, students: Iterable[Student]) -> dict[Student, Member]:
        """By the system's own id where both have one. A name that two people share pairs with neither."""
        by_id = {(member.student.lms, member.student.lms_id): member for member in self.members if self.lms}
        by_key = defaultdict(list)
        for member in self.members:
            for key in member.keys:
                by_key[key].append(member)
        pairs = {}
        for student in students:
            if student.lms and student.lms == self.lms:
                found = list(filter(None, [by_id.get((student.lms, student.lms_id))]))
            else:
                found = by_key.get(squeezed(student.name)) or by_key.get(_in_any_order(student.name), [])
            if len(found) == 1:
                pairs[student] = found[0]
        return pairs

    def _system(self, body: list[list[str]]) -> tuple[str, int]:
        for place, column in enumerate(zip(*body, strict=True)):
            if 2 * sum(bool(_PARTICIPANT.fullmatch(cell)) for cell in column) > len(column):
                return MOODLE, place
        id = self.column("id")
        if id is not None and self.column("section") is not None and self.column("sisloginid", "sisuserid"):
            return CANVAS, id
        return "", 0

    def _member(self, row: list[str]) -> Member:
        given, family, whole = self.column(*_GIVEN), self.column(*_FAMILY), self.column(*_WHOLE)
        handles = [
            cell
            for heading, cell in zip(self.header, row, strict=True)
            if _HANDLE.fullmatch(squeezed(heading))
        ]
        if given is not None and family is not None:
            pieces = [row[given], row[family]]
        else:
            pieces = [next(filter(None, handles), "") if whole is None else row[whole]]
        name = " ".join(" ".join(pieces).split())
        spellings = [
            name,
            "".join(reversed(pieces)),
            *handles,
            *(handle.partition("@")[0] for handle in handles),
        ]
        keys = frozenset({*map(squeezed, spellings), _in_any_order(name)} - {""})
        return Member(Student(name, self.lms, self._lms_id(row)), row, keys)

    def _lms_id(self, row: list[str]) -> str:
        return re.sub(r"\D", "", row[self._id_column]) if self.lms else ""


def read_roster(path: Path) -> list[list[str]]:
    try:
        # A spreadsheet may have turned the id 123 into 123.0.
        rows = [[re.sub(r"^(\d{4,})\.0$", r"\1", tidy_name(cell)) for cell in row] for row in read_rows(path)]
        if not Roster(rows).members:
            raise ValueError("it lists nobody")
    except ValueError as error:
        raise CourseError(f"The roster {path} cannot be used: {str(error).rstrip('.')}.") from None
    return rows


def squeezed(text: str) -> str:
    return re.sub(r"[\W_]", "", folded(text))


def _in_any_order(name: str) -> str:
    return " ".join(sorted(re.findall(r"[^\W_]+", folded(name))))


def _is_header(row: list[str]) -> bool:
    headings = [squeezed(cell) for cell in row if "@" not in cell]
    return any(heading in (*_WHOLE, *_FAMILY) or _HANDLE.fullmatch(heading) for heading in headings)
