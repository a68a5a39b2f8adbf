"""A table of people, whatever it came from."""

import re
from dataclasses import dataclass, field

LIST = "list"
ADDRESS = re.compile(r"[^@\s,;<>]+@[^@\s,;<>]+\.[^@\s,;<>]+")


@dataclass(frozen=True)
class Member:
    # The system's own id, or "" in a class list.
    key: str
    name: str
    email: str = ""
    # ID numbers and logins.
    codes: tuple[str, ...] = ()
    team: str = ""
    # Only where the table tells the two apart.
    given: str = ""
    family: str = ""
    # By heading, for the file that goes back.
    cells: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Roster:
    system: str
    header: list[str]
    members: list[Member]
    # Headings by what they hold, for Moodle.
    roles: dict[str, str] = field(default_factory=dict)
    # By heading, for Canvas.
    points_possible: dict[str, str] = field(default_factory=dict)
    # Canvas's own test student.
    not_people: frozenset[str] = frozenset()


def address_in(cells: list[str]) -> str:
    return next((cell.lower() for cell in cells if ADDRESS.fullmatch(cell)), "")
