"""What the system through which a hand-in came says of it: when it came, and whether it was late or a draft."""

import re
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache

from course_kit.grading.intake.enrolment import Enrolment
from course_kit.grading.intake.people import Person
from course_kit.grading.intake.roster import Roster
from course_kit.grading.intake.senders import CANVAS, MOODLE
from course_kit.grading.intake.worksheet import HANDED_IN, STATUS, Status
from course_kit.grading.records.hand_ins import HandIn


@dataclass(frozen=True)
class Receipt:
    # As the system wrote it. Reading a date in any language is slow, so that waits until one is needed.
    time: str = ""
    # The system's own words, where it has some.
    lateness: str = ""
    extension: str = ""
    draft: str = ""
    # Whether the system has judged it against its own due date.
    is_judged: bool = False


class Receipts:
    """`owned` gives each person's hand-ins, in the order seen."""

    def __init__(self, enrolment: Enrolment, owned: Mapping[Person, list[HandIn]]) -> None:
        self._worksheets = [
            (sheet, set(sheet.describes), _by_participant(roster)) for sheet, roster in enrolment.worksheets
        ]
        self._from_moodle: dict[tuple[Person, str], list[Receipt]] = defaultdict(list)
        self._unseen: dict[Person, str] = {}
        for person, hand_ins in owned.items():
            for key in person.keys_in(f"{MOODLE} {enrolment.unit}"):
                uploads = [one for one in hand_ins if one.sender.system == MOODLE]
                self._pair(
                    person,
                    key,
                    [
                        one
                        for one in uploads
                        if one.sender.key == key or enrolment.is_a_moodle_team(one.sender)
                    ],
                )

    def of(self, one: HandIn, person: Person) -> list[Receipt]:
        """One for each time that these files were handed in, the latest last. There is always one."""
        if one.sender.system == CANVAS:
            return [Receipt(lateness="Canvas marks it as late" if one.is_late else "", is_judged=True)]
        return [*map(Receipt, one.timestamps), *self._from_moodle[person, one.id]] or [Receipt()]

    def unseen(self, person: Person) -> str:
        """The time of work that a worksheet shows and no download has brought, or ""."""
        return self._unseen.get(person, "")

    def _pair(self, person: Person, key: str, uploads: list[HandIn]) -> None:
        """A worksheet may come with its download, before it or after it. A time is that of one upload only."""
        by_time: dict[str, HandIn] = {}
        for sheet, described, rows in self._worksheets:
            if not (row := rows.get(key)):
                continue
            came_with = [one for one in uploads if one.id in described]
            before = [one for one in uploads if one.number < sheet.number][-1:]
            untimed = [
                one
                for one in before
                if all(old.draft or not old.time for old in self._from_moodle[person, one.id])
            ]
            after = [
                one
                for one in uploads
                if one.number > sheet.number and (row.time or row.lateness or row.draft)
            ]
            if one := by_time.get(row.time) or next(iter([*came_with, *untimed, *after]), None):
                self._from_moodle[person, one.id].append(row)
                by_time |= {row.time: one} if row.time else {}
                self._unseen.pop(person, None)
            elif row.time and not row.draft and not any(_is_before(row.time, time) for time in by_time):
                self._unseen[person] = row.time


def _by_participant(roster: Roster) -> dict[str, Receipt]:
    receipts = {}
    for member in roster.members:
        status = Status.read(member.cells.get(roster.roles.get(STATUS, ""), ""))
        time = member.cells.get(roster.roles.get(HANDED_IN, ""), "").strip("-")
        lateness = status.lateness and f'Moodle marks it as late: "{status.lateness}"'
        draft = status.state if status.has_a_caveat else ""
        receipts[member.key] = Receipt(
            time, lateness, status.extension, draft, is_judged=bool(time or lateness)
        )
    return receipts


def _is_before(first: str, second: str) -> bool:
    ours, theirs = moment(first), moment(second)
    return bool(ours and theirs and ours.astimezone() <= theirs.astimezone())


@cache
def moment(text: str) -> datetime | None:
    """None unless it is sure: 02/12/2024 is not. nbgrader's times have a zone, and Moodle's have none."""
    with suppress(ValueError):
        time = datetime.fromisoformat(text.removesuffix(" UTC"))
        return time.replace(tzinfo=UTC) if text.endswith(" UTC") else time
    if not re.search(r"\d{4}", text) or re.search(r"\b\d\d?[-/.]\d\d?[-/.]\d{4}", text):
        return None
    import dateparser

    # Some languages write 15.00 or 15h00.
    text = re.sub(r"\b(\d\d?)[.h](\d\d)$", r"\1:\2", text)
    return dateparser.parse(text, settings={"STRICT_PARSING": True, "PARSERS": ["absolute-time"]})
