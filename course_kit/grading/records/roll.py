"""Call a unit's roll: bring each person's rows in the gradebook up to date, and work out their marks and doubts."""

import sqlite3
from collections import Counter
from collections.abc import Container, Iterator
from dataclasses import replace

from course_kit.grading.intake.doubts import is_only_a_label
from course_kit.grading.intake.entries import Entry
from course_kit.grading.intake.lateness import Lateness, lateness
from course_kit.grading.intake.senders import CANVAS, MOODLE
from course_kit.grading.intake.work import Work
from course_kit.grading.judging.outcome import PENDING, Outcome
from course_kit.grading.records.decisions import drop_accepted
from course_kit.grading.records.editions import EDITIONS
from course_kit.grading.records.edits import Edit, EditLog
from course_kit.grading.records.gradebook import Book
from course_kit.grading.records.hand_marks import Entered, HandMarks, Shown
from course_kit.grading.records.marks import Row, causes, conflict_doubt, doubts_about, repair_notes, weigh
from course_kit.grading.records.own_numbers import settle_drills
from course_kit.grading.records.people_table import PEOPLE_FILE
from course_kit.grading.records.schemes import read_schemes
from course_kit.grading.records.sitting import Sitting
from course_kit.grading.records.spreadsheet import number
from course_kit.notebook.parse import stamp
from course_kit.plain_names import plain_words

_ENOUGH_TO_COMPARE = 6


class Roll:
    """It first takes in whatever has been entered in the gradebook since the last time. It is called once."""

    def __init__(self, sitting: Sitting, db: sqlite3.Connection) -> None:
        unit, entries, self._sitting = sitting.unit, sitting.entries, sitting
        self._unit, self._entries, self._decisions = unit, entries, sitting.decisions
        self._results, self._hand_marks = sitting.results, HandMarks(db, unit.name)
        self.book, self.log, self.schemes = (
            Book(db, unit.name),
            EditLog(db, unit.name),
            read_schemes(db, unit),
        )
        deadline = unit.settings.deadline
        due = self.book.due(deadline.due)
        self._deadline = replace(deadline, due=due and deadline.placed(due))
        self._shown = {id: self._to_show(entries.by_id[id], work) for id, work in entries.to_mark().items()}
        # Those whose rows now stand for other work than formgrader has shown, or are gone.
        self.changed: list[str] = []
        self._touched: set[str] = set()
        # Before the unit's points are brought up to date, since marks were entered out of the old ones.
        self._read_hand_marks()
        self.book.register(unit.master)

    def call(self, only: Container[str] = ()) -> list[Row]:
        """Those named in `only`, and any whose rows were changed from outside; by default, everyone."""
        self._hand_marks.rescore(self.schemes)
        conflicts = self.log.conflicts()
        rows = [
            Row(entry, name, doubts=list(entry.doubts))
            for entry, name in self._distinct_names()
            if not only or entry.person.id in only or entry.person.id in self._touched
        ]
        for row in rows:
            if work := row.entry.work:
                row.conflicts = [edit for one in row.entry.hand_ins for edit in conflicts[one.id]]
                self._fill(row, work)
        drop_accepted(rows, self.book)
        return sorted(rows, key=lambda row: (plain_words(row.name), row.id))

    def enter(self, edit: Edit, team: list[str]) -> None:
        """It reaches nbgrader's tables when they are called."""
        self._hand_marks.enter(edit, {student: self._shown[student] for student in team})

    def entered(self, student: str) -> tuple[dict[str, Entered], float | None]:
        """What stands for their present work: by exercise, and the penalty."""
        shown = self._shown[student]
        hand_ins = {one.id: one for one in self._entries.by_id[student].hand_ins}

        def is_same_answer(hand_in: str, id: str) -> bool:
            old, new = (self._results.reading(hand_ins[one]).answers for one in (hand_in, shown.hand_in))
            return old.get(id) == new.get(id)

        return self._hand_marks.entered(shown, self._unit.own_points, is_same_answer)

    def _to_show(self, entry: Entry, work: Work) -> Shown:
        seen = {id: work.beside(id in self._unit.proofs) for id in self._unit.own_points}
        hand_ins = [one.id for one in entry.hand_ins]
        return Shown(
            work.hand_in.id, hand_ins, sorted(entry.teammates), {id: key for id, key in seen.items() if key}
        )

    def _read_hand_marks(self) -> None:
        book = self.book
        for student, found in list(book.submissions.items()):
            now = self._shown.get(student)
            # Rows that stock nbgrader made are taken to stand for the student's present work.
            if before := found.shown or now:
                if self._hand_marks.note_changes(
                    student, before, book.entered(student), found.penalty, book.points
                ):
                    self._touched |= {student, *before.teammates}
                if not now or (before.hand_in, before.seen) != (now.hand_in, now.seen):
                    self.changed.append(student)
                if not now:
                    book.remove(student)

    def _fill(self, row: Row, work: Work) -> None:
        late = self._lateness(row)
        row.doubts += work.doubts
        row.notes = [*work.notes, *row.entry.notes, *late.notes]
        row.lateness = "; ".join(late.notes) if late.is_late else ""
        if row.is_unreadable:
            row.doubts.insert(0, work.hand_in.problem)
            return
        unit, shown, result = self._unit, self._shown[row.id], self._results.result(work)
        row.entered, penalty = self.entered(row.id)
        left_out = self._left_out(row, work)
        row.outcomes = {id: outcome for id, outcome in result.outcomes.items() if id not in left_out}
        settle_drills(row, self._sitting)
        if work.scan_key:
            row.outcomes |= dict.fromkeys(unit.proofs.difference(left_out), Outcome(PENDING, None))
        row.marks = weigh(row.outcomes, row.entered, unit.own_points, unit.settings.points)
        if penalty is None:
            penalty = round(row.out_of * late.percent / 100, 2) or None
            row.doubts += [
                *late.doubts,
                *(self._decisions.mistyped_extensions(row.entry.person) if penalty else ()),
            ]
        if penalty:
            row.penalty = penalty
            row.notes.append(f"Less {number(penalty)} for lateness")
        row.doubts += [
            *late.drafts,
            *doubts_about(row.marks, unit.own_points),
            *map(conflict_doubt, row.conflicts),
            *self._about_the_work(row, work),
        ]
        row.notes += repair_notes(result)
        row.private_notes = causes(row.marks) + [
            f"Resembles {module}: {where}" for where, module in result.pasted
        ]
        self.book.enrol(row.entry.person)
        self.book.record(
            row.id, replace(shown, penalty=penalty), row.outcomes, row.entered, late, self._deadline.due
        )

    def _lateness(self, row: Row) -> Lateness:
        due, granted, decisions = self._deadline.due, self.book.own_extension(row.id), self._decisions
        # A team hands in together, so one member's extension is the team's.
        team = {row.id, *row.entry.teammates}
        own_due = max((decisions.extensions[id] for id in team & decisions.extensions.keys()), default=None)
        stated = min((decisions.handed_in[id] for id in team & decisions.handed_in.keys()), default=None)
        own_due = own_due or (due + granted if due and granted else None)
        return lateness(row.entry, self._entries.receipts, self._deadline, own_due, stated)

    def _left_out(self, row: Row, work: Work) -> list[str]:
        """The exercises that the student's version did not have. Its stamp alone is not believed."""
        unit, reading = self._unit, self._results.reading(work.hand_in)
        if work.hand_in.notebook and work.hand_in.is_exam != unit.bank.is_exam:
            theirs, ours = EDITIONS[work.hand_in.is_exam], EDITIONS[unit.bank.is_exam]
            row.doubts.append(f"Handed in {theirs}, and is graded like the class, on {ours}")
            return []
        if reading.version in ("", stamp(unit.master)["version"]):
            return []
        held = unit.versions.get(reading.version, [])
        lacking = [id for id in unit.own_points if id in reading.absent and id not in held]
        counted = ", ".join(id for id in lacking if id in unit.settings.points)
        if reading.version in unit.versions or reading.version in unit.settings.issued:
            row.notes += (
                [f"Not counted, since this version of the unit lacks them: {counted}"] if counted else []
            )
            return lacking
        if counted:
            row.doubts.append(
                f"Lacks {counted}, and claims a version, {reading.version}, that is not known to have been issued, "
                "so they count as 0. If you did issue it, list it in grading.toml's `issued`"
            )
        return []

    def _about_the_work(self, row: Row, work: Work) -> Iterator[str]:
        if evasions := self._results.result(work).evasions:
            yield f"Uses {', '.join(evasions)}, which can hide a call to a ready-made routine"
        # Once it has been marked, someone has seen that it is a whole script.
        may_be_a_stray = (
            work.hand_in.is_on_paper and row.pending and is_only_a_label(work.hand_in, self._entries)
        )
        if may_be_a_stray and any(one.notebook for one in self._entries.hand_ins):
            yield f"Has no notebook: mark it by hand, or if it goes with someone's, say whose in {PEOPLE_FILE}"
        # With a proof to mark, the instructor sees them anyway.
        if work.sent_later and not self._unit.proofs & row.marks.keys():
            yield f"Sent {', '.join(work.sent_later)} later, with no notebook"
        # A correction keeps most answers. Another student's file of the same name does not.
        if work.replaced and is_only_a_label(work.hand_in, self._entries):
            old, new = (self._results.reading(one).traces for one in (work.replaced, work.hand_in))
            both = old.keys() & new.keys()
            if len(both) >= _ENOUGH_TO_COMPARE and 2 * sum(old[id] == new[id] for id in both) < len(both):
                name = work.hand_in.sender.name
                yield f"Shares little with the earlier {name}: if that was another student's, say so in {PEOPLE_FILE}"

    def _distinct_names(self) -> Iterator[tuple[Entry, str]]:
        """Namesakes are told apart by their number in the system, or else by their id."""
        counts = Counter(entry.name for entry in self._entries.by_id.values())
        for id, entry in self._entries.by_id.items():
            keys = [*entry.person.keys_in(f"{MOODLE} {self._unit.name}"), *entry.person.keys_in(CANVAS), id]
            yield entry, f"{entry.name} ({keys[0]})" if counts[entry.name] > 1 else entry.name
