"""Each person's part in a unit: their hand-ins, and the one that counts."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from course_kit.errors import CourseError
from course_kit.grading.intake.enrolment import Enrolment
from course_kit.grading.intake.names import plain_id, spellings
from course_kit.grading.intake.people import People, Person
from course_kit.grading.intake.receipts import Receipts
from course_kit.grading.intake.senders import CANVAS, FILE, MOODLE
from course_kit.grading.intake.work import Work, work_that_counts
from course_kit.grading.records.hand_ins import HandIn, Shelf


@dataclass
class Entry:
    """With no `work`, they are on the roster and handed in nothing."""

    person: Person
    hand_ins: list[HandIn] = field(default_factory=list)
    work: Work | None = None
    # The ids of the others whose hand-ins these are too.
    teammates: set[str] = field(default_factory=set)
    name: str = ""
    notes: list[str] = field(default_factory=list)
    # These may name classmates, so the student is not shown them.
    doubts: list[str] = field(default_factory=list)


class Entries:
    """`chosen` gives, by person, the number of the hand-in that the instructor wants to count."""

    def __init__(self, shelf: Shelf, enrolment: Enrolment, people: People, chosen: Mapping[str, int]) -> None:
        self.enrolment, self.people = enrolment, people
        self.hand_ins = [one for one in shelf.hand_ins.values() if not enrolment.is_not_a_person(one.sender)]
        self.enrolled = {p.id: p for handle, *_ in enrolment.members() for p in people.owners(handle)}
        self.by_id = {id: Entry(person) for id, person in self.enrolled.items()}
        for one in self.hand_ins:
            owners = self.owners(one)
            for person in owners:
                entry = self.by_id.setdefault(person.id, Entry(person))
                entry.hand_ins.append(one)
                entry.teammates |= {other.id for other in owners} - {person.id}
        self.receipts = Receipts(enrolment, {entry.person: entry.hand_ins for entry in self.by_id.values()})
        for id, entry in self.by_id.items():
            entry.name = self._name(entry)
            if entry.hand_ins:
                entry.work = work_that_counts(
                    entry.hand_ins, entry.person, self.receipts, _chosen(entry, chosen.get(id))
                )
                entry.notes += self._team_notes(entry.work.hand_in, entry.person)

    def owners(self, one: HandIn) -> list[Person]:
        handles = self.enrolment.team(one.sender) or [self.enrolment.handle(one)]
        return list(dict.fromkeys(person for handle in handles for person in self.people.owners(handle)))

    def to_mark(self) -> dict[str, Work]:
        """By person, for those who have a notebook, or a script on paper."""
        return {
            id: entry.work
            for id, entry in self.by_id.items()
            if entry.work and entry.work.hand_in.can_be_marked
        }

    def folders(self) -> Iterator[tuple[HandIn, str]]:
        """Each hand-in, and the id of its person or team."""
        for one in self.hand_ins:
            first, *others = self.owners(one)
            yield one, plain_id(one.sender.name, "team") if others else first.id

    def _name(self, entry: Entry) -> str:
        """As this unit's download has it. Moodle's is the person's full name, which may have changed."""
        own = [one for one in entry.hand_ins if len(self.owners(one)) == 1 and not one.sender.is_nameless]
        if entry.person.keys_in(f"{MOODLE} {self.enrolment.unit}") and any(
            s.names for s in entry.person.sightings
        ):
            return entry.person.name
        uploads = [one for one in own if one.sender.system != FILE]
        return (uploads[-1:] or own)[0].sender.name if own else entry.person.name

    def _team_notes(self, one: HandIn, person: Person) -> list[str]:
        if others := [other.name for other in self.owners(one) if other is not person]:
            return [f"Handed in as {one.sender.name}, with {'; '.join(others)}"]
        is_listed = one.sender.system == CANVAS and self.enrolment.canvas and person.id in self.enrolled
        if (
            is_listed
            and not one.sender.name.isdigit()
            and not spellings(one.sender.name) & spellings(person.name)
        ):
            return [f"Handed in by {person.name}, under the name {one.sender.name}"]
        return []


def _chosen(entry: Entry, number: int | None) -> HandIn | None:
    if number is not None and not 1 <= number <= len(entry.hand_ins):
        raise CourseError(
            f"grading.toml counts hand-in {number} of {entry.name}, who has {len(entry.hand_ins)}."
        )
    return entry.hand_ins[number - 1] if number else None
