"""Which of a person's hand-ins counts: the newest. Seeing a known one again changes nothing."""

from dataclasses import dataclass, field
from datetime import datetime

from course_kit.grading.intake.people import Person
from course_kit.grading.intake.receipts import Receipts, moment
from course_kit.grading.intake.senders import FILE
from course_kit.grading.records.hand_ins import HandIn
from course_kit.hashing import digest


@dataclass
class Work:
    hand_in: HandIn
    # Every hand-in with these same files, such as one e-mailed and then uploaded.
    copies: list[HandIn]
    # Those whose scans and helpers go with it: itself, and any sent before or after to complete it.
    parts: list[HandIn]
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    # The notebook that it has taken the place of.
    replaced: HandIn | None = None
    # Scans that came after the notebook, and may be a PDF of a newer one.
    sent_later: list[str] = field(default_factory=list)

    @property
    def scan_key(self) -> str:
        return " ".join(sorted({name for one in self.parts for name in one.scan_key.split()}))

    @property
    def helpers(self) -> dict[str, tuple[HandIn, str]]:
        return {path: (one, name) for one in self.parts for path, name in one.helpers.items()}

    @property
    def helper_key(self) -> str:
        return " ".join(sorted(digest(path, name) for path, (_, name) in self.helpers.items()))

    def is_scanned(self, is_a_proof: bool) -> bool:
        """Whether the answer to an exercise may be in the scans."""
        return is_a_proof or self.hand_in.is_on_paper

    def beside(self, is_a_proof: bool) -> str:
        """Stands for the files, other than the notebook, that an answer rests on."""
        return self.scan_key if self.is_scanned(is_a_proof) else self.helper_key


def work_that_counts(
    hand_ins: list[HandIn], person: Person, receipts: Receipts, chosen: HandIn | None
) -> Work:
    versions: dict[str, list[HandIn]] = {}
    for one in hand_ins:
        versions.setdefault(one.content, []).append(one)
    history = _History(person, receipts)
    ordered = history.in_order(list(versions.values()))
    readable = [copies for copies in ordered if copies[0].notebook]
    on_paper = [copies for copies in ordered if copies[0].is_on_paper]
    counted = versions[chosen.content] if chosen else (readable or on_paper or ordered)[-1]
    one, place = counted[0], ordered.index(counted)
    work = Work(one, counted, [one], list(one.notes), list(one.doubts))
    if not one.can_be_marked:
        return work

    if one.is_on_paper:
        work.notes.append(f"No notebook, so it is marked by hand from {', '.join(one.scans)}")
    if readable[1:]:
        work.replaced = None if chosen else readable[-2][0]
        why = "as your instructor chose" if chosen else "the newest"
        work.notes.append(f"Graded hand-in {hand_ins.index(one) + 1} of {len(hand_ins)}, {why}")
    # A correction sent by e-mail seldom comes with the scan or the module again.
    for earlier, *_ in reversed(ordered[:place]):
        is_missed = (earlier.scan_key and not work.scan_key) or (earlier.helpers and not work.helpers)
        is_a_supplement = not earlier.notebook and earlier.sender.system == FILE and earlier.scans
        if is_a_supplement or (
            is_missed and (one.sender.system == FILE or earlier.sender != one.sender or not earlier.notebook)
        ):
            work.parts.insert(0, earlier)
            work.notes += [f"Handed in earlier: {', '.join(earlier.scans)}"] if earlier.scans else []
    for later, *_ in ordered[place + 1 :] if not chosen else ():
        work.parts.append(later)
        if later.is_damaged or not (later.scans or later.helpers):
            work.doubts.append(f"Graded an earlier hand-in, since the latest is unreadable: {later.problem}")
        else:
            work.notes.append(f"Handed in later: {', '.join({**later.scans, **later.helpers})}")
            work.sent_later += later.scans
    if readable[1:] and not chosen and history.is_unsure(readable[-2], counted):
        work.doubts.append(
            "Nothing shows which of two hand-ins is the newer: to count the other, use `counts`"
        )
    return work


class _History:
    """A version is all the hand-ins with the same files. They stand in the order seen, unless a system knows better."""

    def __init__(self, person: Person, receipts: Receipts) -> None:
        self._person, self._receipts = person, receipts

    def in_order(self, versions: list[list[HandIn]]) -> list[list[HandIn]]:
        ordered: list[list[HandIn]] = []
        for version in versions:
            newer = (place for place, other in enumerate(ordered) if self._is_before(version, other))
            ordered.insert(next(newer, len(ordered)), version)
        return ordered

    def is_unsure(self, older: list[HandIn], newer: list[HandIn]) -> bool:
        """Two files that came side by side; or a download, which may be of any age, after an e-mail."""
        if self._is_before(older, newer):
            return False
        first, second = older[0], newer[0]
        came_together = bool(first.downloads) and {*first.downloads} == {*second.downloads}
        return came_together or (
            all(one.sender.system == FILE for one in older) and second.sender.system != FILE
        )

    def _is_before(self, first: list[HandIn], second: list[HandIn]) -> bool:
        uploads = [max(one.upload for one in version) for version in (first, second)]
        if all(uploads):
            return uploads[0] < uploads[1]
        ours, theirs = self._time(first), self._time(second)
        return bool(ours and theirs and ours < theirs)

    def _time(self, version: list[HandIn]) -> datetime | None:
        times = [moment(receipt.time) for one in version for receipt in self._receipts.of(one, self._person)]
        return max((time.astimezone() for time in times if time), default=None)
