"""Each person's part in a unit: their hand-ins, the one that counts, and what is unclear about either."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from course_kit.errors import CourseError
from course_kit.grading.intake.enrolment import Enrolment
from course_kit.grading.intake.names import plain_id, spellings
from course_kit.grading.intake.people import People, Person
from course_kit.grading.intake.receipts import Receipts
from course_kit.grading.intake.senders import CANVAS, FILE, MOODLE
from course_kit.grading.intake.work import Work, work_that_counts
from course_kit.grading.records.hand_ins import HandIn, Shelf
from course_kit.grading.records.people_table import PEOPLE_FILE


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
        self._enrolment, self._people = enrolment, people
        self.receipts = Receipts(enrolment, shelf.hand_ins.values())
        self._hand_ins = [one for one in shelf.hand_ins.values() if not enrolment.is_not_a_person(one.sender)]
        self._enrolled = {p.id: p for handle, *_ in enrolment.members() for p in people.owners(handle)}
        self.by_id = {id: Entry(person) for id, person in self._enrolled.items()}
        for one in self._hand_ins:
            owners = self.owners(one)
            for person in owners:
                entry = self.by_id.setdefault(person.id, Entry(person))
                entry.hand_ins.append(one)
                entry.teammates |= {other.id for other in owners} - {person.id}
        for id, entry in self.by_id.items():
            entry.name = self._name(entry)
            if entry.hand_ins:
                entry.work = work_that_counts(
                    entry.hand_ins, entry.person, self.receipts, _chosen(entry, chosen.get(id))
                )
                entry.notes += self._team_notes(entry.work.hand_in, entry.person)
        for entry, doubt in self._doubts():
            if entry.work and doubt not in entry.doubts:
                entry.doubts.append(doubt)

    def owners(self, one: HandIn) -> list[Person]:
        handles = self._enrolment.team(one.sender) or [self._enrolment.handle(one.sender)]
        return list(dict.fromkeys(person for handle in handles for person in self._people.owners(handle)))

    def folders(self) -> Iterator[tuple[HandIn, str]]:
        """Each hand-in, and the id of its person or team."""
        for one in self._hand_ins:
            first, *others = self.owners(one)
            yield one, plain_id(one.sender.name, "team") if others else first.id

    def _name(self, entry: Entry) -> str:
        """As this unit's download has it. Moodle's is the person's full name, which may have changed."""
        own = [one for one in entry.hand_ins if len(self.owners(one)) == 1 and not one.sender.is_nameless]
        if entry.person.keys_in(f"{MOODLE} {self._enrolment.unit}") and any(
            s.names for s in entry.person.sightings
        ):
            return entry.person.name
        uploads = [one for one in own if one.sender.system != FILE]
        return (uploads[-1:] or own)[0].sender.name if own else entry.person.name

    def _team_notes(self, one: HandIn, person: Person) -> list[str]:
        if others := [other.name for other in self.owners(one) if other is not person]:
            return [f"Handed in as {one.sender.name}, with {'; '.join(others)}"]
        is_listed = one.sender.system == CANVAS and self._enrolment.canvas and person.id in self._enrolled
        if (
            is_listed
            and not one.sender.name.isdigit()
            and not spellings(one.sender.name) & spellings(person.name)
        ):
            return [f"Handed in by {person.name}, under the name {one.sender.name}"]
        return []

    def _doubts(self) -> Iterator[tuple[Entry, str]]:
        labelled = [one for one in self._hand_ins if self._is_only_a_label(one)]
        is_a_known_class = bool(self._enrolled) or any(one.sender.system != FILE for one in self._hand_ins)
        by_label = defaultdict(list)
        for one in labelled:
            by_label["" if one.sender.is_nameless else one.sender.name].append(one)
        for one in self._hand_ins:
            for person in self.owners(one):
                yield from ((self.by_id[person.id], doubt) for doubt in self._about_the_sender(one, person))
        for one in labelled:
            (owner,), handle = self.owners(one), self._enrolment.handle(one.sender)
            entry, namesakes = (
                self.by_id[owner.id],
                by_label["" if one.sender.is_nameless else one.sender.name],
            )
            others = [other for other in namesakes if self.owners(other) != [owner]]
            if self._enrolment.is_a_moodle_team(one.sender):
                yield (
                    entry,
                    f"{one.sender.name} looks like a team: give the worksheet that lists its members as --roster",
                )
            elif unclear := self._people.unclear.get(handle):
                candidates = [person for other in unclear.candidates for person in self._people.owners(other)]
                who = " or ".join(person.id for person in candidates[:4])
                what = "Is the same file as that of" if unclear.is_the_same_file else "May be from"
                yield entry, f"{what} {who}: say whose it is in {PEOPLE_FILE}"
                for person in candidates if not unclear.is_the_same_file else ():
                    if person.id in self.by_id:
                        yield (
                            self.by_id[person.id],
                            f"The file {owner.id} may be theirs: say whose it is in {PEOPLE_FILE}",
                        )
            elif one.sender.is_nameless and (is_a_known_class or _came_apart(one, others)):
                yield (
                    entry,
                    f"Whose is it? Name the file after its student and grade it again, or edit {PEOPLE_FILE}",
                )
            elif others and not one.sender.is_nameless:
                yield (
                    entry,
                    f"Another folder has a {one.sender.name} too: if they are one student, say so in {PEOPLE_FILE}",
                )
            elif one.folder:
                yield (
                    entry,
                    f"May be one of {one.folder}'s drafts, and not a student: give a class list as --roster",
                )
            elif self._enrolled:
                yield entry, "Matches nobody on the roster"

    def _about_the_sender(self, one: HandIn, person: Person) -> Iterator[str]:
        sender = one.sender
        if one.sender_doubt:
            yield one.sender_doubt
        if self._enrolled and person.id not in self._enrolled and not self._is_only_a_label(one):
            yield "Matches nobody on the roster"
        is_own_upload = sender.system == MOODLE and not self._enrolment.is_a_moodle_team(sender)
        member = self._enrolment.participants.get(sender.key) if is_own_upload else None
        # A new name is no cause for doubt, unless it is a classmate's.
        is_renamed = member and member.name and not spellings(sender.name) & spellings(member.name)
        if member and is_renamed and set(self._people.find(sender.name)) - {person}:
            yield f"The download calls participant {sender.key} {sender.name}, and the worksheet {member.name}"

    def _is_only_a_label(self, one: HandIn) -> bool:
        """Whether neither a roster, a system nor the instructor has said who sent it."""
        if self._enrolment.team(one.sender) or self._people.is_pinned(
            handle := self._enrolment.handle(one.sender)
        ):
            return False
        (owner,) = self._people.owners(handle)
        has_a_name = one.sender.is_nameless and not all(seen.is_nameless for seen in owner.sightings)
        return not has_a_name and all(
            seen.is_a_label and not self._people.is_pinned(seen.handle) for seen in owner.sightings
        )


def _came_apart(one: HandIn, others: Iterable[HandIn]) -> bool:
    return any(
        other.sender.name == one.sender.name or not {*one.downloads} & {*other.downloads} for other in others
    )


def _chosen(entry: Entry, number: int | None) -> HandIn | None:
    if number is not None and not 1 <= number <= len(entry.hand_ins):
        raise CourseError(
            f"grading.toml counts hand-in {number} of {entry.name}, who has {len(entry.hand_ins)}."
        )
    return entry.hand_ins[number - 1] if number else None
