"""Call a unit's roll: bring each person's rows in the gradebook up to date, and work out their marks and doubts."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from difflib import get_close_matches
from typing import TypeVar

from course_kit.errors import CourseError
from course_kit.grading.intake.doubts import is_only_a_label
from course_kit.grading.intake.entries import Entries, Entry
from course_kit.grading.intake.lateness import Lateness, lateness
from course_kit.grading.intake.names import squeezed, words
from course_kit.grading.intake.people import People
from course_kit.grading.intake.senders import CANVAS, MOODLE
from course_kit.grading.intake.work import Work
from course_kit.grading.judging.outcome import PENDING, Outcome
from course_kit.grading.records.gradebook import Book
from course_kit.grading.records.hand_ins import Shelf, digest
from course_kit.grading.records.hand_marks import HandMarks, Shown
from course_kit.grading.records.marks import Row, causes, doubts_about, repair_notes, weigh
from course_kit.grading.records.results import Results
from course_kit.grading.records.spreadsheet import number
from course_kit.grading.records.unit import Unit
from course_kit.issued import earlier_versions
from course_kit.notebook.parse import stamp

_Value = TypeVar("_Value")
_ENOUGH_TO_COMPARE = 6


class Roll:
    def __init__(self, unit: Unit, shelf: Shelf, people: People) -> None:
        self._unit, self._shelf, self._people = unit, shelf, people
        # Names in grading.toml that match nobody. They may yet hand in.
        self.unmatched: list[str] = []
        settings = unit.settings
        self._extensions, self._stated = (
            self.by_person(settings.extensions),
            self.by_person(settings.handed_in),
        )
        self.excused = set(self.by_person(dict.fromkeys(settings.excused)))
        self._versions = earlier_versions(unit.name)
        # By person: the outcomes that are theirs, whether or not they count.
        self.outcomes: dict[str, dict[str, Outcome]] = {}
        # Those whose rows now stand for other work than formgrader has shown, or are gone.
        self.changed: list[str] = []

    def by_person(self, table: Mapping[str, _Value]) -> dict[str, _Value]:
        """A table of grading.toml, by people's ids."""
        found: dict[str, _Value] = {}
        for name, value in table.items():
            people = self._people.find(name)
            if len(people) > 1:
                raise CourseError(
                    f"In grading.toml, {name} may be {' or '.join(p.id for p in people)}. Use one of these ids."
                )
            found |= {person.id: value for person in people}
            self.unmatched += [] if people else [name]
        return found

    def call(self, entries: Entries, results: Results, book: Book, hand_marks: HandMarks) -> list[Row]:
        self._results, self._book, self._hand_marks, self._receipts = (
            results,
            book,
            hand_marks,
            entries.receipts,
        )
        shown = {
            id: self._shown(e, e.work)
            for id, e in entries.by_id.items()
            if e.work and e.work.hand_in.notebook
        }
        for student, found in list(book.submissions.items()):
            # Rows that stock nbgrader made are taken to stand for the student's present work.
            if before := found.shown or shown.get(student):
                hand_marks.note_changes(student, before, book.entered(student), found.penalty, book.points)
                if student not in shown or (before.hand_in, before.seen) != (
                    shown[student].hand_in,
                    shown[student].seen,
                ):
                    self.changed.append(student)
                if student not in shown:
                    book.remove(student)
        book.register(self._unit.master)
        deadline = self._unit.settings.deadline
        due = book.due(deadline.due)
        self._deadline = replace(deadline, due=due and deadline.placed(due))

        rows = [Row(entry, name) for entry, name in _distinct_names(entries.by_id.values(), self._unit.name)]
        accepted = book.accepted()
        for row in rows:
            row.doubts = list(row.entry.doubts)
            if work := row.entry.work:
                row.doubts += work.doubts
                row.notes = [*work.notes, *row.entry.notes]
                self._mark(row, work, shown.get(row.id))
                if self._may_be_another_students(work, entries):
                    row.doubts.append(
                        f"Shares little with the earlier {work.hand_in.sender.name}: "
                        "if that was another student's, say so in people.csv"
                    )
            row.doubts = [doubt for doubt in row.doubts if (_subject(row), doubt) not in accepted]
        return sorted(rows, key=lambda row: (words(row.name), row.id))

    def accept(self, names: Iterable[str], rows: list[Row]) -> None:
        """The instructor has looked, and the marks stand. The same doubt about other work is raised anew."""
        for name in names:
            meant = [row for row in rows if row.name == name or row.id == name]
            meant = meant or [row for row in rows if row.entry.person in self._people.find(name)]
            if len(meant) != 1:
                who = (
                    f"may be {' or '.join(row.id for row in meant)}"
                    if meant
                    else f"is nobody in {self._unit.name}"
                )
                raise CourseError(f"Nothing was accepted: {name} {who}.")
            (row,) = meant
            # A doubt that leaves a mark pending is cleared by giving that mark.
            cleared = [doubt for doubt in row.doubts if doubt.partition(":")[0] not in row.pending]
            for doubt in cleared:
                self._book.accept(_subject(row), doubt)
            for sharer in (one for one in rows if one is row or one.id in row.entry.teammates):
                if _subject(sharer) == _subject(row):
                    sharer.doubts = [doubt for doubt in sharer.doubts if doubt not in cleared]

    def _may_be_another_students(self, work: Work, entries: Entries) -> bool:
        """A correction keeps most answers. A file that only has the same name does not."""
        if not work.replaced or not is_only_a_label(work.hand_in, entries):
            return False
        old, new = (self._results.reading(one).traces for one in (work.replaced, work.hand_in))
        both = old.keys() & new.keys()
        return len(both) >= _ENOUGH_TO_COMPARE and 2 * sum(old[id] == new[id] for id in both) < len(both)

    def _shown(self, entry: Entry, work: Work) -> Shown:
        scans, helpers = work.scan_key, work.helper_key
        seen = {id: scans if id in self._unit.proofs else helpers for id in self._unit.own_points}
        hand_ins = [one.id for one in entry.hand_ins]
        return Shown(
            work.hand_in.id, hand_ins, sorted(entry.teammates), {id: key for id, key in seen.items() if key}
        )

    def _mark(self, row: Row, work: Work, shown: Shown | None) -> None:
        late = self._lateness(row)
        row.notes += late.notes
        row.lateness = "; ".join(late.notes) if late.is_late else ""
        if not shown:
            row.doubts.insert(0, work.hand_in.problem)
            return
        unit, result, answers = (
            self._unit,
            self._results.result(work),
            self._results.reading(work.hand_in).answers,
        )

        def is_same_answer(hand_in: str, id: str) -> bool:
            return self._results.reading(self._shelf.hand_ins[hand_in]).answers.get(id) == answers.get(id)

        entered, penalty = self._hand_marks.entered(shown, unit.own_points, is_same_answer)
        outcomes = self.outcomes[row.id] = self._outcomes(row, work)
        row.marks = weigh(outcomes, entered, unit.own_points, unit.settings.points)
        if penalty is None:
            penalty = round(row.out_of * late.percent / 100, 2) or None
            row.doubts += [*late.doubts, *(self._mistyped_extensions(row) if penalty else ())]
        row.penalty = penalty or 0
        row.doubts += [*late.drafts, *doubts_about(row.marks, unit.own_points)]
        row.notes += [f"Less {number(penalty)} for lateness"] if penalty else []
        if result.evasions:
            row.doubts.append(
                f"Uses {', '.join(result.evasions)}, which can hide a call to a ready-made routine"
            )
        # With a proof to mark, the instructor sees them anyway.
        if work.sent_later and not unit.proofs & row.marks.keys():
            row.doubts.append(f"Sent {', '.join(work.sent_later)} later, with no notebook")
        row.notes += repair_notes(result)
        row.private_notes = [
            *causes(row.marks),
            *(f"Resembles {module}: {where}" for where, module in result.pasted),
        ]
        self._book.enrol(row.entry.person)
        self._book.record(
            row.id, replace(shown, penalty=penalty), outcomes, entered, late, self._deadline.due
        )

    def _outcomes(self, row: Row, work: Work) -> dict[str, Outcome]:
        outcomes, reading = dict(self._results.result(work).outcomes), self._results.reading(work.hand_in)
        if work.scan_key:
            outcomes |= dict.fromkeys(self._unit.proofs, Outcome(PENDING, None))
        if reading.version in ("", stamp(self._unit.master)["version"]):
            return outcomes
        lacking = [id for id in self._unit.own_points if id in reading.absent]
        if reading.version in self._versions:
            lacking = [id for id in lacking if id not in self._versions[reading.version]]
        elif reading.version not in self._unit.settings.issued:
            if counted := [id for id in lacking if id in self._unit.settings.points]:
                row.doubts.append(
                    f"Lacks {', '.join(counted)}, and claims a version, {reading.version}, that is not known to have "
                    "been issued, so they count as 0. If you did issue it, list it in grading.toml's `issued`"
                )
            return outcomes
        if left_out := [id for id in lacking if id in self._unit.settings.points]:
            row.notes.append(f"Not counted, since this version of the unit lacks them: {', '.join(left_out)}")
        return {id: outcome for id, outcome in outcomes.items() if id not in lacking}

    def _lateness(self, row: Row) -> Lateness:
        due, granted = self._deadline.due, self._book.own_extension(row.id)
        team = [row.id, *row.entry.teammates]
        # A team hands in together, so one member's extension is the team's.
        own_due = max((self._extensions[id] for id in team if id in self._extensions), default=None)
        stated = min((self._stated[id] for id in team if id in self._stated), default=None)
        own_due = own_due or (due + granted if due and granted else None)
        return lateness(row.entry, self._receipts, self._deadline, own_due, stated)

    def _mistyped_extensions(self, row: Row) -> Iterator[str]:
        person = row.entry.person
        own = [squeezed(text) for text in (person.id, person.name, person.email, *words(person.name))]
        for name in set(self.unmatched) & set(self._unit.settings.extensions):
            if get_close_matches(squeezed(name), own, cutoff=0.8):
                yield f"grading.toml gives an extension to {name}, who matches nobody: is it theirs?"


def _subject(row: Row) -> str:
    work = row.entry.work
    return digest(work.hand_in.id, work.scan_key, work.helper_key) if work else row.id


def _distinct_names(entries: Iterable[Entry], unit: str) -> Iterator[tuple[Entry, str]]:
    """Namesakes are told apart by their number in the system, or else by their id."""
    entries = list(entries)
    counts = Counter(entry.name for entry in entries)
    for entry in entries:
        keys = [*entry.person.keys_in(f"{MOODLE} {unit}"), *entry.person.keys_in(CANVAS), entry.person.id]
        yield entry, f"{entry.name} ({keys[0]})" if counts[entry.name] > 1 else entry.name
