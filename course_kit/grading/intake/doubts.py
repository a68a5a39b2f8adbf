"""What is unclear about whose the hand-ins of a unit are, or whether they are all there."""

from collections import defaultdict
from collections.abc import Iterator

from course_kit.grading.intake.entries import Entries, Entry
from course_kit.grading.intake.names import spellings
from course_kit.grading.intake.people import Person
from course_kit.grading.intake.senders import FILE, MOODLE
from course_kit.grading.records.hand_ins import HandIn
from course_kit.grading.records.people_table import PEOPLE_FILE
from course_kit.plain_names import plain_words

_Doubts = Iterator[tuple[Person, str]]


def raise_doubts(entries: Entries) -> None:
    for person, doubt in (*_about_senders(entries), *_about_labels(entries), *_about_teams(entries)):
        # Someone with no work has no mark to get wrong.
        if (entry := entries.by_id.get(person.id)) and entry.work and doubt not in entry.doubts:
            entry.doubts.append(doubt)
    for entry in entries.by_id.values():
        if time := entries.receipts.unseen(entry.person):
            entry.doubts.append(f"The worksheet shows work of {time} that is not here: grade a new download")


def is_only_a_label(one: HandIn, entries: Entries) -> bool:
    """Whether neither a roster, a system nor the instructor has said who sent it."""
    people, handle = entries.people, entries.enrolment.handle(one)
    if entries.enrolment.team(one.sender) or people.is_pinned(handle):
        return False
    (owner,) = people.owners(handle)
    if one.sender.is_nameless and not all(seen.is_nameless for seen in owner.sightings):
        return False
    return all(seen.is_a_label and not people.is_pinned(seen.handle) for seen in owner.sightings)


def _about_senders(entries: Entries) -> _Doubts:
    for one in entries.hand_ins:
        for person in entries.owners(one):
            if one.sender_doubt:
                yield person, one.sender_doubt
            if entries.enrolled and person.id not in entries.enrolled and not is_only_a_label(one, entries):
                yield person, "Matches nobody on the roster"
            if other_name := _other_name(one, person, entries):
                yield (
                    person,
                    f"The download calls participant {one.sender.key} {one.sender.name}, and the worksheet {other_name}",
                )


def _other_name(one: HandIn, person: Person, entries: Entries) -> str:
    """A new name keeps a part of the old, and is no classmate's. Any other may be a team's, under a group's id."""
    sender, enrolment = one.sender, entries.enrolment
    member = enrolment.participants.get(sender.key) if sender.system == MOODLE else None
    if (
        not member
        or not member.name
        or enrolment.is_a_moodle_team(sender)
        or enrolment.is_anonymous(member.name)
    ):
        return ""
    names = [name for name in enrolment.names_of(sender) if not enrolment.is_anonymous(name)]
    if not names or any(spellings(name) & spellings(member.name) for name in names):
        return ""
    keeps_a_part = any(set(plain_words(name)) & set(plain_words(member.name)) for name in names)
    return "" if keeps_a_part and not set(entries.people.find(sender.name)) - {person} else member.name


def _about_labels(entries: Entries) -> _Doubts:
    by_label = defaultdict(list)
    for one in (one for one in entries.hand_ins if is_only_a_label(one, entries)):
        by_label["" if one.sender.is_nameless else one.sender.name].append(one)
    for namesakes in by_label.values():
        for one in namesakes:
            (owner,) = entries.owners(one)
            others = [other for other in namesakes if entries.owners(other) != [owner]]
            unclear = entries.people.unclear.get(entries.enrolment.handle(one))
            if not unclear or entries.enrolment.is_a_moodle_team(one.sender):
                yield from ((owner, doubt) for doubt in [_about_a_label(one, others, entries)] if doubt)
                continue
            candidates = [person for handle in unclear.candidates for person in entries.people.owners(handle)]
            what = "Is the same file as that of" if unclear.is_the_same_file else "May be from"
            yield (
                owner,
                f"{what} {' or '.join(person.id for person in candidates[:4])}: say whose it is in {PEOPLE_FILE}",
            )
            for person in () if unclear.is_the_same_file else candidates:
                yield person, f"The file {owner.id} may be theirs: say whose it is in {PEOPLE_FILE}"


def _about_a_label(one: HandIn, others: list[HandIn], entries: Entries) -> str:
    """`others` are other people's files of the same name, or like it of nobody's."""
    name = one.sender.name
    if entries.enrolment.is_a_moodle_team(one.sender):
        return f"{name} looks like a team: give the worksheet that lists its members as --roster"
    if one.sender.is_nameless:
        is_a_known_class = entries.enrolled or any(other.sender.system != FILE for other in entries.hand_ins)
        came_apart = any(
            other.sender.name == name or not {*one.downloads} & {*other.downloads} for other in others
        )
        if is_a_known_class or came_apart:
            return f"Whose is it? Name the file after its student and grade it again, or edit {PEOPLE_FILE}"
    elif others:
        return f"Another folder has a {name} too: if they are one student, say so in {PEOPLE_FILE}"
    if one.folder:
        return f"May be one of {one.folder}'s drafts, and not a student: give a class list as --roster"
    return "Matches nobody on the roster" if entries.enrolled else ""


def _about_teams(entries: Entries) -> _Doubts:
    for entry in (entry for entry in entries.by_id.values() if entry.teammates):
        assert entry.work
        if all(len(entries.owners(one)) == 1 for one in entry.work.copies):
            for member in entry, *(entries.by_id[id] for id in sorted(entry.teammates)):
                yield (
                    member.person,
                    f"{entry.name} sent newer work alone: if it is the team's, say so in {PEOPLE_FILE}",
                )
        if len(groups := _groups(entry, entries)) > 1:
            yield entry.person, f"Has the work of two of Moodle's groups, {' and '.join(groups)}"


def _groups(entry: Entry, entries: Entries) -> list[str]:
    uploads = [one.sender for one in entry.hand_ins if entries.enrolment.is_a_moodle_team(one.sender)]
    return list({sender.key: f"{sender.name} ({sender.key})" for sender in uploads}.values())
