"""What the system through which a hand-in came says of it: when it came, and whether it was late or a draft."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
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
    def __init__(self, enrolment: Enrolment, hand_ins: Iterable[HandIn]) -> None:
        self._register = f"{MOODLE} {enrolment.unit}"
        self._worksheets = [
            (set(sheet.describes), _by_participant(roster)) for sheet, roster in enrolment.worksheets
        ]
        self._uploads = Counter(one.sender.key for one in hand_ins if one.sender.system == MOODLE)
        self._described = {id for described, _ in self._worksheets for id in described}

    def of(self, one: HandIn, person: Person) -> list[Receipt]:
        """One for each time that these files were handed in, the latest last. There is always one."""
        if one.sender.system == CANVAS:
            return [Receipt(lateness="Canvas marks it as late" if one.is_late else "", is_judged=True)]
        found = [Receipt(time) for time in one.timestamps]
        if one.sender.system == MOODLE:
            # A worksheet that came before the download speaks of it too, if there has been no other.
            is_the_only = one.id not in self._described and self._uploads[one.sender.key] == 1
            for described, rows in self._worksheets:
                if one.id in described or is_the_only:
                    found += [rows[key] for key in person.keys_in(self._register) if key in rows]
        return found or [Receipt()]


def _by_participant(roster: Roster) -> dict[str, Receipt]:
    cells = {member.key: defaultdict(str, member.cells) for member in roster.members}
    statuses = {key: Status.read(row[roster.roles.get(STATUS, "")]) for key, row in cells.items()}
    times = {key: row[roster.roles.get(HANDED_IN, "")].strip("-") for key, row in cells.items()}
    # In a language whose drafts have no bracket, they still differ from most of what was handed in.
    states = Counter(
        status.state for key, status in statuses.items() if times[key] and not status.has_a_caveat
    )
    return {
        key: Receipt(
            times[key],
            status.lateness and f'Moodle marks it as late: "{status.lateness}"',
            status.extension,
            status.state
            if status.has_a_caveat or (0 < 2 * states[status.state] < states.total() and times[key])
            else "",
            is_judged=bool(times[key] or status.lateness),
        )
        for key, status in statuses.items()
    }


@cache
def moment(text: str) -> datetime | None:
    """None unless it is sure: 02/12/2024 is not. nbgrader's times have a zone, and Moodle's have none."""
    with suppress(ValueError):
        time = datetime.fromisoformat(text.removesuffix(" UTC"))
        return time.replace(tzinfo=UTC) if text.endswith(" UTC") else time
    if not re.search(r"\d{4}", text) or re.search(r"\b\d\d?[-/.]\d\d?[-/.]\d{4}", text):
        return None
    import dateparser

    return dateparser.parse(text, settings={"STRICT_PARSING": True, "PARSERS": ["absolute-time"]})
