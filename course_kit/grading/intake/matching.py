"""Decide which sightings are one person: on the strongest alias, and on a name only when it is unique.

The result depends on what has been seen, and not on the order in which it came.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from itertools import combinations

from course_kit.grading.intake.names import personal_part, resemble
from course_kit.grading.intake.sightings import Sighting, label_codes, label_names
from course_kit.plain_names import plain_words, squeezed

Group = list[Sighting]
_Keys = Callable[[Sighting], Iterable[Hashable]]


@dataclass(frozen=True)
class Unclear:
    """The sightings that a file may belong with."""

    candidates: list[str]
    # Otherwise its name fits them, or nearly.
    is_the_same_file: bool = False


class Matching:
    """`pins` are the instructor's own decisions: a person's id, by handle."""

    def __init__(self, sightings: Iterable[Sighting], pins: Mapping[str, str]) -> None:
        self._all, self._pins = sorted(sightings, key=lambda one: one.handle), pins
        self._group = {one.handle: [one] for one in self._all}
        self.unclear: dict[str, Unclear] = {}
        for groups in self._sharing(self._all, lambda one: filter(None, [pins.get(one.handle)])):
            self._join(groups)
        self._match_records()
        self._match_labels()

    @property
    def groups(self) -> list[Group]:
        return self._groups_of(self._all)

    def _match_records(self) -> None:
        """Those of a roster or of a system, which say who someone is."""
        records = [one for one in self._all if not one.is_a_label]
        for keys in (lambda one: one.emails), (lambda one: one.uploads):
            for groups in self._sharing(records, keys):
                if self._are_free(groups):
                    self._join(groups)
        # Two lists may both number their rows, so a number needs a little of the name as well.
        for groups in self._sharing(records, lambda one: map(squeezed, one.codes)):
            if self._are_free(groups) and all(_share_a_name(*pair) for pair in combinations(groups, 2)):
                self._join(groups)
        for groups in self._linked(records, lambda one: one.name_keys):
            registers = [{one.register for one in group} for group in groups]
            has_one_address = sum(any(one.emails for one in group) for group in groups) < 2
            if self._are_free(groups) and _are_disjoint(registers) and has_one_address:
                self._join(groups)

    def _match_labels(self) -> None:
        known = [one for one in self._all if not self._is_loose(one)]
        by_code, by_name = _index(known, lambda one: one.code_keys), _index(known, lambda one: one.name_keys)

        def bearers(label: str, unit: str) -> list[Group]:
            found = [one for key in label_codes(label, unit) for one in by_code.get(key, ())]
            return self._groups_of(
                found or [one for key in label_names(label, unit) for one in by_name.get(key, ())]
            )

        records = [one for one in known if not one.is_a_label]
        for one in filter(self._is_loose, self._all):
            found = [] if one.is_nameless else bearers(one.name, one.unit) or bearers(one.folder, one.unit)
            # That one "martin" was Jean's does not make the next his, if there is a Paul Martin too.
            if len(found) == 1 and not any(_fits(one, other) for other in found[0] if not other.is_a_label):
                found = self._groups_of([found[0][0], *_resembling(one, records)])
            if len(found) == 1:
                self._join([*found, [one]])
            elif found:
                self.unclear[one.handle] = Unclear([group[0].handle for group in found])

        loose = [one for one in self._all if self._is_loose(one) and one.handle not in self.unclear]
        named = [one for one in loose if not one.is_nameless]
        for keys in (
            (lambda one: [(one.unit, one.label)]),
            (lambda one: [one.name]),
            (lambda one: one.name_keys),
        ):
            for groups in self._linked(named, keys):
                if self._are_free(groups):
                    self._join(groups)
        holders = _index(self._all, lambda one: one.notebooks)
        for one in loose:
            if self._is_loose(one):
                self._match_by_content(one, holders, records)

    def _match_by_content(self, one: Sighting, holders: Mapping[Hashable, Group], known: Group) -> None:
        """The same file under a name that could be theirs is theirs. Under another name, it may be a copy."""
        own = self._group[one.handle]
        same = [other for notebook in one.notebooks for other in holders[notebook] if other.unit == one.unit]
        twins = [
            group for group in self._groups_of(same) if group is not own and self._are_free([own, group])
        ]
        if one.is_nameless:
            alike = twins = [group for group in twins if not all(other.is_nameless for other in group)]
        else:
            alike = self._groups_of(_resembling(one, known))
        if len(both := [group for group in twins if any(group is other for other in alike)]) == 1:
            self._join([own, *both])
        elif len(alike) == 1 and not one.is_nameless and _is_all_they_sent(one, alike[0]):
            self._join([own, *alike])
        elif alike and not one.is_nameless:
            self.unclear[one.handle] = Unclear([group[0].handle for group in alike])
        elif len(twins) == 1 and not self._is_loose(twins[0][0]):
            self.unclear[one.handle] = Unclear([twins[0][0].handle], is_the_same_file=True)

    def _is_loose(self, one: Sighting) -> bool:
        """Whether nothing but files' names stands behind it."""
        return all(other.is_a_label and other.handle not in self._pins for other in self._group[one.handle])

    def _are_free(self, groups: list[Group]) -> bool:
        """Whether nothing shows two of them to be different people."""
        pins = {self._pins.get(one.handle) for group in groups for one in group} - {None}
        return len(pins) < 2 and _are_disjoint(
            [{s for one in group for s in one.sources} for group in groups]
        )

    def _sharing(self, sightings: Group, keys: _Keys) -> Iterable[list[Group]]:
        """For each key, the groups that have it, as they stand when it is reached."""
        for _, holders in sorted(_index(sightings, keys).items(), key=lambda item: str(item[0])):
            if len(groups := self._groups_of(holders)) > 1:
                yield groups

    def _linked(self, sightings: Group, keys: _Keys) -> Iterable[list[Group]]:
        """The groups that a chain of shared keys connects."""
        index, reached = _index(sightings, keys), set()
        for start in sightings:
            chain = [start] if start.handle not in reached else []
            reached.add(start.handle)
            for one in chain:
                for other in (other for key in keys(one) for other in index.pop(key, ())):
                    if other.handle not in reached:
                        reached.add(other.handle)
                        chain.append(other)
            if len(groups := self._groups_of(chain)) > 1:
                yield groups

    def _groups_of(self, sightings: Iterable[Sighting]) -> list[Group]:
        groups = {id(group): group for one in sightings if (group := self._group[one.handle])}
        return sorted(groups.values(), key=lambda group: group[0].handle)

    def _join(self, groups: list[Group]) -> None:
        joined = [one for group in groups for one in group]
        self._group.update((one.handle, joined) for one in joined)


def _fits(label: Sighting, record: Sighting) -> bool:
    return bool(label.name_keys & record.name_keys or label.code_keys & record.code_keys)


def _resembling(label: Sighting, records: Group) -> Group:
    part = personal_part(label.name, label.unit)
    return [record for record in records if any(resemble(part, name) for name in record.names)]


def _is_all_they_sent(label: Sighting, person: Group) -> bool:
    """A part of a name that only one person has will do, as long as the file replaces nothing."""
    part = set(plain_words(personal_part(label.name, label.unit)))
    is_a_part = any(
        part <= set(plain_words(name)) for one in person for name in one.names if not one.is_a_label
    )
    return is_a_part and not any(one.unit == label.unit for one in person)


def _index(sightings: Group, keys: _Keys) -> dict[Hashable, Group]:
    index = defaultdict(list)
    for one in sightings:
        for key in keys(one):
            index[key].append(one)
    return dict(index)


def _are_disjoint(sets: list[set[str]]) -> bool:
    members = [member for one in sets for member in one if member]
    return len(members) == len(set(members))


def _share_a_name(first: Group, second: Group) -> bool:
    ours, theirs = (
        {word for one in group for name in one.names for word in plain_words(name)}
        for group in (first, second)
    )
    return not ours or not theirs or bool(ours & theirs)
