"""What the instructor has decided about particular people, in grading.toml or with --accept."""

from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from typing import TypeVar

from course_kit.errors import CourseError
from course_kit.grading.intake.people import People, Person
from course_kit.grading.records.gradebook import Book
from course_kit.grading.records.marks import Row, doubts_about
from course_kit.grading.records.settings import Settings
from course_kit.grading.records.unit import Unit
from course_kit.plain_names import plain_words, squeezed

_Value = TypeVar("_Value")


class Decisions:
    """A unit's settings, by people's ids."""

    def __init__(self, settings: Settings, people: People) -> None:
        self._people = people
        # Names that match nobody. They may yet hand in.
        self.unmatched: list[str] = []
        self.extensions = self._by_person(settings.extensions)
        self._unmatched_extensions = list(self.unmatched)
        self.handed_in = self._by_person(settings.handed_in)
        self.counts = self._by_person(settings.counts)
        self.excused = set(self._by_person(dict.fromkeys(settings.excused)))

    def mistyped_extensions(self, person: Person) -> Iterator[str]:
        own = [squeezed(text) for text in (person.id, person.name, person.email, *plain_words(person.name))]
        for name in self._unmatched_extensions:
            if get_close_matches(squeezed(name), own, cutoff=0.8):
                yield f"grading.toml gives an extension to {name}, who matches nobody: is it theirs?"

    def _by_person(self, table: Mapping[str, _Value]) -> dict[str, _Value]:
        found: dict[str, _Value] = {}
        for name, value in table.items():
            match self._people.find(name):
                case []:
                    self.unmatched.append(name)
                case [person]:
                    found[person.id] = value
                case several:
                    ids = " or ".join(person.id for person in several)
                    raise CourseError(f"In grading.toml, {name} may be {ids}. Use one of these ids.")
        return found


def accept_doubts(names: Iterable[str], rows: list[Row], unit: Unit, people: People, book: Book) -> None:
    """Let the present doubts about these people pass. The same doubt about other work is raised anew."""
    for name in names:
        row = _meant(name, rows, people)
        for doubt in acceptable(row, unit):
            book.accept(row.subject, doubt)
    drop_accepted(rows, book)


def acceptable(row: Row, unit: Unit) -> list[str]:
    """A doubt that leaves a mark pending is cleared only by that mark."""
    pending = doubts_about({id: row.marks[id] for id in row.pending}, unit.own_points)
    return [doubt for doubt in row.doubts if doubt not in pending]


def drop_accepted(rows: list[Row], book: Book) -> None:
    accepted = book.accepted()
    for row in rows:
        row.doubts = [doubt for doubt in row.doubts if (row.subject, doubt) not in accepted]


def _meant(name: str, rows: list[Row], people: People) -> Row:
    meant = [row for row in rows if name in (row.name, row.id)]
    meant = meant or [row for row in rows if row.entry.person in people.find(name)]
    if not meant:
        raise CourseError(f"Nothing was accepted: {name} is nobody in this unit.")
    if meant[1:]:
        raise CourseError(f"Nothing was accepted: {name} may be {' or '.join(row.id for row in meant)}.")
    return meant[0]
