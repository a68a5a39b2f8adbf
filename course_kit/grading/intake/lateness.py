"""Whether a person's work was late, and what that costs."""

import re
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from math import ceil

from course_kit.english import counted
from course_kit.grading.intake.entries import Entry
from course_kit.grading.intake.receipts import Receipt, Receipts, moment
from course_kit.grading.records.hand_ins import HandIn
from course_kit.grading.records.settings import Deadline

_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Lateness:
    notes: tuple[str, ...] = ()
    drafts: tuple[str, ...] = ()
    # Why the penalty may be wrong.
    doubts: tuple[str, ...] = ()
    # Of the unit's points.
    percent: float = 0
    time: datetime | None = None
    due: datetime | None = None
    is_late: bool = False


def lateness(
    entry: Entry, receipts: Receipts, deadline: Deadline, own_due: datetime | None, stated: datetime | None
) -> Lateness:
    """`own_due` is their extension, and `stated` the time of handing in, where the instructor has given them."""
    assert entry.work
    own = _lateness(entry, entry.work.copies, receipts, deadline, own_due, stated)
    # Whether a scan that came late should cost the whole penalty is for the instructor to say.
    for part in (one for one in entry.work.parts if one.number > entry.work.hand_in.number and not stated):
        later = _lateness(entry, [part], receipts, deadline, own_due, None)
        if later.percent > own.percent or later.doubts or (later.is_late and not own.is_late):
            files = ", ".join({**part.scans, **part.helpers}) or "A file"
            what = f"{files} came {'late' if later.is_late else 'at an unknown time'}"
            doubts = (
                (f"{what}: give the time that counts in grading.toml's `handed_in`",)
                if deadline.has_a_penalty
                else ()
            )
            own = replace(
                own,
                notes=(*own.notes, what),
                doubts=own.doubts + doubts,
                is_late=own.is_late or later.is_late,
            )
    return own


def _lateness(
    entry: Entry,
    copies: list[HandIn],
    receipts: Receipts,
    deadline: Deadline,
    own_due: datetime | None,
    stated: datetime | None,
) -> Lateness:
    found = [receipt for one in copies for receipt in receipts.of(one, entry.person)]
    drafts = (f'Moodle has it as a draft: "{found[-1].draft}"',) if found[-1].draft else ()
    # A draft that was submitted later was handed in then.
    found = [receipt for receipt in found if not receipt.draft] or found
    granted = next((receipt.extension for receipt in reversed(found) if receipt.extension), "")
    due = own_due or (deadline.due and granted and _extension(granted, deadline)) or deadline.due
    # Of the same files handed in twice, the first time counts.
    times = [_time(receipt, deadline) for receipt in found if due or receipt.time.endswith("UTC")]
    time = stated or min(filter(None, times), default=None)
    judged = [receipt for receipt in found if receipt.is_judged]
    said = [judged[-1].lateness] if judged and judged[-1].lateness else []
    notes = [
        *said,
        *_earlier(entry, receipts, said),
        *([f"Extension until {_shown(due)}"] if due and due != deadline.due else []),
    ]

    def result(percent: float = 0, note: str = "", doubt: str = "") -> Lateness:
        doubts = (doubt,) if doubt and deadline.has_a_penalty else ()
        is_late = time > due if time and due else bool(said)
        return Lateness(tuple(filter(None, [note, *notes])), drafts, doubts, percent, time, due, is_late)

    if not due:
        return result(note=f"Handed in on {_shown(time)}" if time else "")
    first_seen = datetime.fromisoformat(copies[0].seen)
    if (time and time <= due) or (not time and (first_seen <= due or (judged and not said))):
        return result()
    ask = "give the time in grading.toml's `handed_in`"
    if not time:
        if said and due == deadline.due and not deadline.percent_per_day:
            return result(deadline.percent)
        if said:
            return result(doubt=f"Late, but it is not known by how much: {ask}")
        return result(
            note="It is not known when this was handed in", doubt=f"It may be late: {ask}, or a new worksheet"
        )
    percent = min(deadline.percent + deadline.percent_per_day * ceil((time - due) / _DAY), 100)
    if granted and due == deadline.due:
        return result(percent, _late_by(time - due), f'Cannot read "{granted}": give it in `extensions`')
    is_untimed = not stated and copies[1:] and not receipts.of(copies[0], entry.person)[0].time
    return result(
        percent, _late_by(time - due), f"The same files came earlier, by e-mail: {ask}" if is_untimed else ""
    )


def _earlier(entry: Entry, receipts: Receipts, said: list[str]) -> list[str]:
    """A correction by e-mail has no receipt, and must not hide that the upload before it was late."""
    others = [receipts.of(one, entry.person)[-1].lateness for one in entry.hand_ins]
    return [f"Of another hand-in, {text}" for text in filter(None, others) if not said][-1:]


def _time(receipt: Receipt, deadline: Deadline) -> datetime | None:
    time = moment(receipt.time)
    return time and deadline.placed(time)


def _extension(text: str, deadline: Deadline) -> datetime | None:
    """The date follows the first colon that is not the clock's."""
    time = moment(re.split(r"(?<!\d)[:：]", text, maxsplit=1)[-1].strip())
    return time and deadline.placed(time)


def _late_by(delay: timedelta) -> str:
    hours, minutes = divmod(ceil(delay.total_seconds() / 60), 60)
    parts = [(hours // 24, "day"), (hours % 24, "hour"), (minutes, "minute")]
    spelt = [counted(count, name) for count, name in parts if count]
    return f"Handed in {' '.join(spelt[:2])} late"


def _shown(time: datetime) -> str:
    return time.strftime("%Y-%m-%d %H:%M %Z").strip()
