"""What a course folder has received for a unit. Nothing here is ever replaced, and nothing here names a person."""

import os
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from course_kit.errors import CourseError
from course_kit.files import read_json, write, write_json
from course_kit.grading.intake.kinds import DOCUMENT
from course_kit.grading.intake.senders import Sender
from course_kit.hashing import digest

RECEIVED = "received"
_RECORD = "hand-in.json"


@dataclass
class HandIn:
    """All the files that came from one sender at once. With a `problem`, it has no notebook."""

    id: str
    sender: Sender
    # Counts hand-ins and sheets over the whole course, in the order in which they were first seen.
    number: int = 0
    # The same for the same files, whatever their names.
    content: str = ""
    # Each of these is a name in the hand-in's folder. A dictionary's keys are the paths as handed in.
    notebook: str = ""
    scans: dict[str, str] = field(default_factory=dict)
    helpers: dict[str, str] = field(default_factory=dict)
    # Stands for the scans in the record of a mark.
    scan_key: str = ""
    problem: str = ""
    # Whether the problem is with a file that was meant as the notebook.
    is_damaged: bool = False
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    # What its path said: see Origin.
    path: str = ""
    upload: int = 0
    is_late: bool = False
    folder: str = ""
    sender_doubt: str = ""
    # From nbgrader's exchange.
    timestamps: list[str] = field(default_factory=list)
    secret: str = ""
    # When it was first seen, and the downloads that it came in.
    seen: str = ""
    downloads: list[str] = field(default_factory=list)
    # Each name that the system has given its sender, with a number like the one above.
    names: dict[str, int] = field(default_factory=dict)
    # Format 1 kept the notebook alone. The rest is filled in when the same download comes again.
    is_partial: bool = False
    # Whether its notebook looks like the edition that is sat.
    is_exam: bool = False

    @property
    def is_on_paper(self) -> bool:
        """Whether it has no notebook, but a PDF, photos or the like to be marked by hand."""
        has_a_document = any(DOCUMENT.fullmatch(Path(name).suffix) for name in self.scans.values())
        return has_a_document and not self.notebook and not self.is_damaged

    @property
    def can_be_marked(self) -> bool:
        return bool(self.notebook) or self.is_on_paper


@dataclass
class Sheet:
    """A roster as it was given."""

    number: int
    rows: list[list[str]]
    # The uploads to Moodle that it came with.
    describes: list[str] = field(default_factory=list)


class Shelf:
    """received/UNIT/. Each hand-in has a folder of its own, inside one that is named after its owner."""

    def __init__(self, course: Path, unit: str) -> None:
        self.unit, self.folder = unit, course / RECEIVED / unit
        self._places: dict[str, Path] = {}

    @cached_property
    def hand_ins(self) -> dict[str, HandIn]:
        found = []
        for path in self.folder.glob(f"*/*/{_RECORD}"):
            if not (saved := read_json(path)):
                raise CourseError(f"{path} is damaged. Delete its folder, and grade that download again.")
            found.append(HandIn(**saved | {"sender": Sender(**saved["sender"])}))
            self._places[saved["id"]] = path.parent
        return {one.id: one for one in sorted(found, key=lambda one: one.number)}

    @cached_property
    def sheets(self) -> list[Sheet]:
        saved = filter(None, map(read_json, self.folder.glob("roster-*.json")))
        return sorted((Sheet(**sheet) for sheet in saved), key=lambda sheet: sheet.number)

    @property
    def last_number(self) -> int:
        numbers = [number for one in self.hand_ins.values() for number in one.names.values()]
        return max([*numbers, *(sheet.number for sheet in self.sheets)], default=0)

    def place(self, hand_in: HandIn) -> Path:
        name = f"{hand_in.number:04}-{hand_in.id}"
        return self._places.setdefault(hand_in.id, self.folder / "_new" / name)

    def read(self, hand_in: HandIn, name: str) -> bytes:
        return (self.place(hand_in) / name).read_bytes()

    def keep_file(self, hand_in: HandIn, name: str, data: bytes) -> None:
        write(self.place(hand_in) / name, data)

    def keep(self, hand_in: HandIn) -> None:
        """Called after its files are kept, so that a killed run leaves no record without them."""
        self.hand_ins[hand_in.id] = hand_in
        write_json(self.place(hand_in) / _RECORD, hand_in)

    def keep_sheet(self, sheet: Sheet) -> None:
        others = [old for old in self.sheets if old.rows != sheet.rows]
        self.sheets[:] = sorted([*others, sheet], key=lambda one: one.number)
        write_json(self.folder / f"roster-{digest(repr(sheet.rows))}.json", sheet)

    def file_under(self, hand_in: HandIn, owner: str) -> None:
        """So that the instructor finds, or deletes, all of a student's work in one folder."""
        old = self.place(hand_in)
        if old.parent.name.lower() != owner.lower():
            self._places[hand_in.id] = self.folder / owner / old.name
            os.renames(old, self.place(hand_in))


def shelves(course: Path) -> dict[str, Shelf]:
    units = sorted(path.name for path in (course / RECEIVED).glob("*") if path.is_dir())
    return {unit: Shelf(course, unit) for unit in units}


def kept_name(data: bytes, suffix: str) -> str:
    """Files are named by content, since a student's own name for one may not be safe on this disk."""
    return digest(data) + (suffix if suffix[1:].isalnum() and suffix.isascii() and len(suffix) < 9 else "")
