"""Gather all that the downloads and rosters of a course say of each sender and each row."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from math import inf

from course_kit.grading.intake.enrolment import Enrolment
from course_kit.grading.intake.names import personal_part, plain_id, spellings
from course_kit.grading.intake.senders import ANONYMOUS, CANVAS, FILE, MOODLE
from course_kit.grading.records.hand_ins import HandIn
from course_kit.plain_names import plain_words, squeezed

# How far a name can be trusted to be the person's own, as they would write it.
_OF_A_FILE, _OF_AN_UPLOAD, _FULL = range(3)


@dataclass
class Sighting:
    """One way in which someone has been seen. Several make a person."""

    handle: str
    # The id that a person first seen in this way would get.
    id: str
    # A file's name is only a label, which anyone may have chosen.
    is_a_label: bool = False
    is_nameless: bool = False
    unit: str = ""
    # Each with how far it is trusted, and when it was first seen.
    names: dict[str, tuple[int, int]] = field(default_factory=dict)
    halves: tuple[str, str] = ("", "")
    emails: list[str] = field(default_factory=list)
    codes: list[str] = field(default_factory=list)
    uploads: set[int] = field(default_factory=set)
    notebooks: set[str] = field(default_factory=set)
    # The downloads and rosters that it stands in. Two sightings in one of them are not one person.
    sources: set[str] = field(default_factory=set)
    # For a file: its name, with its folder if that is needed to tell it from another; and see Origin.
    label: str = ""
    folder: str = ""
    first_hand_in: float = inf

    @property
    def name(self) -> str:
        return max(self.names, key=self.names.__getitem__, default="")

    @property
    def register(self) -> str:
        """Within one, an id is a person: namesakes there are never taken for each other."""
        return "" if self.is_a_label or self.handle.startswith("list") else self.handle.rpartition(" ")[0]

    @property
    def name_keys(self) -> frozenset[str]:
        if self.is_a_label:
            return frozenset() if self.is_nameless else label_names(self.name, self.unit)
        return frozenset().union(*map(spellings, self.names))

    @property
    def code_keys(self) -> set[str]:
        """The addresses and numbers after which a file may be named."""
        if self.is_a_label:
            return set() if self.is_nameless else label_codes(self.name, self.unit)
        return {
            squeezed(code)
            for code in (*self.codes, *self.emails, *(e.partition("@")[0] for e in self.emails))
        }


def label_names(label: str, unit: str) -> frozenset[str]:
    return spellings(label) | spellings(personal_part(label, unit))


def label_codes(label: str, unit: str) -> set[str]:
    long_numbers = [
        word for word in plain_words(personal_part(label, unit)) if sum(map(str.isdigit, word)) > 4
    ]
    return {squeezed(label), squeezed(personal_part(label, unit)), *long_numbers} - {""}


def gather(units: Iterable[tuple[Enrolment, Iterable[HandIn]]]) -> dict[str, Sighting]:
    found: dict[str, Sighting] = {}
    for enrolment, hand_ins in units:
        for one in hand_ins:
            is_a_team = enrolment.team(one.sender) and one.sender.system != CANVAS
            if not is_a_team and not enrolment.is_not_a_person(one.sender):
                _add_hand_in(found, one, enrolment)
        for handle, member, sheet, roster in enrolment.members():
            name = "" if enrolment.is_anonymous(member.name) else member.name
            seen = found.setdefault(handle, Sighting(handle, plain_id(name or "participant", member.key)))
            if name:
                seen.names[name] = _FULL, sheet.number
                seen.halves = member.given, member.family
            seen.emails = list(dict.fromkeys(filter(None, [member.email, *seen.emails])))
            seen.codes = list(dict.fromkeys([*member.codes, *seen.codes]))
            seen.sources.add(f"{roster.system} {sheet.number}")
    return found


def _add_hand_in(found: dict[str, Sighting], one: HandIn, enrolment: Enrolment) -> None:
    sender, handle = one.sender, enrolment.handle(one)
    id = plain_id(sender.name, "" if sender.system == FILE else sender.key)
    seen = found.setdefault(handle, Sighting(handle, id))
    seen.is_a_label = sender.system == FILE or enrolment.is_a_moodle_team(sender)
    seen.is_nameless = sender.is_nameless
    seen.unit, seen.label, seen.folder = enrolment.unit, sender.key, one.folder
    seen.first_hand_in = min(seen.first_hand_in, one.number)
    seen.sources.update(one.downloads)
    seen.notebooks.update(filter(None, [one.notebook]))
    seen.uploads.update(filter(None, [one.upload]))
    trust = _OF_A_FILE if seen.is_a_label else _FULL if sender.system == MOODLE else _OF_AN_UPLOAD
    is_hidden = sender.key.startswith(ANONYMOUS) or (sender.system == CANVAS and enrolment.team(sender))
    for name, number in one.names.items():
        if not is_hidden and not (sender.system == MOODLE and enrolment.is_anonymous(name)):
            seen.names.setdefault(name, (trust, number))
