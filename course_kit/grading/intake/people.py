"""The people of a course. Each keeps one id all term, in the gradebook and in people.csv."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import count

from course_kit.errors import CourseError
from course_kit.grading.intake.matching import Group, Matching
from course_kit.grading.intake.names import plain_id, spellings
from course_kit.grading.intake.senders import CANVAS
from course_kit.grading.intake.sightings import Sighting
from course_kit.grading.records.people_table import PEOPLE_FILE, TEAM_SIGN, Line
from course_kit.plain_names import squeezed


@dataclass(frozen=True, eq=False)
class Person:
    id: str
    name: str
    email: str
    sightings: list[Sighting]

    @property
    def halves(self) -> tuple[str, str]:
        """The given and the family name. Where no roster tells them apart, the first word is the given one."""
        for one in self.sightings:
            if all(one.halves) and one.name == self.name:
                return one.halves
        family, comma, given = self.name.partition(", ")
        if not comma:
            given, _, family = self.name.partition(" ")
        return given, family

    def keys_in(self, register: str) -> list[str]:
        """Their ids in Canvas, or in one of Moodle's assignments."""
        return [one.handle.rpartition(" ")[2] for one in self.sightings if one.register == register]


class People:
    def __init__(self, sightings: Mapping[str, Sighting], table: Mapping[str, Line]) -> None:
        self._sightings = sightings
        self._table = {handle: line for handle, line in table.items() if handle in sightings}
        for handle, line in self._table.items():
            if line.email and not sightings[handle].emails:
                sightings[handle].emails.append(line.email.lower())
        self._pins = self._decisions()
        teams = {handle: pin.split(TEAM_SIGN) for handle, pin in self._pins.items() if TEAM_SIGN in pin}
        matching = Matching([one for one in sightings.values() if one.handle not in teams], self._pins)
        self.unclear = matching.unclear
        self.by_id = self._with_ids(matching.groups)
        self._owners = {one.handle: [person] for person in self.by_id.values() for one in person.sightings}
        for handle, ids in teams.items():
            if unknown := [id for id in ids if id not in self.by_id]:
                raise CourseError(f"{PEOPLE_FILE} puts {unknown[0]} in a team, but has no such person.")
            self._owners[handle] = [self.by_id[id] for id in ids]

    def owners(self, handle: str) -> list[Person]:
        """One person, unless the instructor has named a team."""
        return self._owners[handle]

    def is_pinned(self, handle: str) -> bool:
        return handle in self._pins

    def find(self, text: str) -> list[Person]:
        """Those whom the instructor may mean by an id, an address, a number or a name."""
        if text in self.by_id:
            return [self.by_id[text]]
        found = [
            person
            for key in sorted({squeezed(text), *spellings(text)})
            for person in self._index.get(key, ())
        ]
        return list(dict.fromkeys(found))

    def summary(self, handle: str) -> str:
        """All that is held about a handle, as text."""
        owners = [
            (p.id, p.name, p.email, all(s.is_a_label for s in p.sightings), p.keys_in(CANVAS))
            for p in self._owners.get(handle, ())
        ]
        return repr([handle, owners, handle in self._pins, self.unclear.get(handle)])

    def lines(self) -> dict[str, Line]:
        lines = {}
        for handle, one in self._sightings.items():
            owners = self._owners[handle]
            ids = TEAM_SIGN.join(person.id for person in owners)
            name = owners[0].name if one.is_nameless else one.name
            email, code = next(iter(one.emails), ""), next(iter(one.codes), "")
            lines[handle] = Line(ids, name, email, code, is_fixed=handle in self._pins, was=ids)
        return lines

    def _decisions(self) -> dict[str, str]:
        """An edited line fixes the person that it leaves and the one that it joins, or matching would undo it."""
        chosen = {handle: self._meant(line) for handle, line in self._table.items() if line.person}
        edited = [handle for handle in chosen if chosen[handle] != self._table[handle].was]
        touched = {id for handle in edited for id in (chosen[handle], self._table[handle].was)}
        touched |= {id for pin in touched for id in pin.split(TEAM_SIGN)}
        return {handle: id for handle, id in chosen.items() if id in touched or self._table[handle].is_fixed}

    def _meant(self, line: Line) -> str:
        """The instructor may type an id in another letter case, or a name or an address in its place."""
        if line.person == line.was:
            return line.was
        ids, others = [], [other for other in self._table.values() if other is not line]
        for typed in (part.strip() for part in line.person.split(TEAM_SIGN.strip())):
            exact = {other.was for other in self._table.values() if other.was.lower() == typed.lower()}
            meant = exact or {
                o.was for o in others if typed.lower() == o.email or spellings(typed) & spellings(o.name)
            }
            if len(meant) > 1:
                raise CourseError(
                    f"In {PEOPLE_FILE}, {typed} may be {' or '.join(sorted(meant))}. Type the id."
                )
            ids.append(meant.pop() if meant else plain_id(typed))
        return TEAM_SIGN.join(ids)

    def _with_ids(self, groups: list[Group]) -> dict[str, Person]:
        """An id stays with the earliest hand-in that bore it."""
        claims = []
        for place, group in enumerate(groups):
            for one in group:
                was = self._table[one.handle].was if one.handle in self._table else ""
                is_kept = bool(was) and TEAM_SIGN not in was
                rank = (
                    one.handle not in self._pins,
                    not one.notebooks,
                    one.is_nameless,
                    not is_kept,
                    one.first_hand_in,
                )
                claims.append(
                    (rank, self._pins.get(one.handle) or (was if is_kept else one.id), one.id, place)
                )
        ids: dict[int, str] = {}
        taken = set()
        for _, wanted, own, place in sorted(claims):
            if place not in ids:
                numbered = (f"{own}-{number}" for number in count(2))
                free = [id for id in (wanted, own) if id.lower() not in taken]
                ids[place] = free[0] if free else next(id for id in numbered if id.lower() not in taken)
                taken.add(ids[place].lower())
        return {ids[place]: self._person(ids[place], group) for place, group in enumerate(groups)}

    def _person(self, id: str, group: Group) -> Person:
        names = {name: rank for one in group if not one.is_nameless for name, rank in one.names.items()}
        name = max(names, key=names.__getitem__) if names else self._typed_name(group[0]) or id
        addressed = max(
            (one for one in group if one.emails),
            key=lambda one: one.names.get(one.name, (0, 0)),
            default=None,
        )
        return Person(id, name, addressed.emails[0] if addressed else "", group)

    def _typed_name(self, one: Sighting) -> str:
        """What the instructor has called a file that names nobody."""
        if not (line := self._table.get(one.handle)):
            return one.name
        return line.person if line.person not in (line.was, "") and line.name == one.name else line.name

    @cached_property
    def _index(self) -> dict[str, list[Person]]:
        index = defaultdict(list)
        for person in self.by_id.values():
            keys = {key for one in person.sightings for key in (*one.code_keys, *one.name_keys)}
            for key in {*keys, squeezed(person.id), *spellings(person.name)}:
                index[key].append(person)
        return index
