"""Call a unit's roll: bring each person's rows in the gradebook up to date, and work out their marks and doubts."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from course_kit.grading.intake.doubts import is_only_a_label
from course_kit.grading.intake.entries import Entries, Entry
from course_kit.grading.intake.lateness import Lateness, lateness
from course_kit.grading.intake.names import words
from course_kit.grading.intake.senders import CANVAS, MOODLE
from course_kit.grading.intake.work import Work
from course_kit.grading.judging.outcome import PENDING, Outcome
from course_kit.grading.records.decisions import Decisions
from course_kit.grading.records.gradebook import Book
from course_kit.grading.records.hand_marks import HandMarks, Shown
from course_kit.grading.records.marks import Row, causes, doubts_about, repair_notes, weigh
from course_kit.grading.records.people_table import PEOPLE_FILE
from course_kit.grading.records.results import Results
from course_kit.grading.records.spreadsheet import number
from course_kit.grading.records.unit import Unit
from course_kit.notebook.parse import stamp

_ENOUGH_TO_COMPARE = 6


class Roll:
    def __init__(
        self,
        unit: Unit,
        entries: Entries,
        decisions: Decisions,
        results: Results,
        book: Book,
        hand_marks: HandMarks,
    ) -> None:
        self._unit, self._entries, self._decisions = unit, entries, decisions
        self._results, self._book, self._hand_marks = results, book, hand_marks
        deadline = unit.settings.deadline
        due = book.due(deadline.due)
        self._deadline = replace(deadline, due=due and deadline.placed(due))
        self._shown = {id: self._to_show(entries.by_id[id], work) for id, work in entries.readable().items()}
        # Those whose rows now stand for other work than formgrader has shown, or are gone.
        self.changed: list[str] = []

    def call(self) -> list[Row]:
        # Before the unit's points are brought up to date, since marks were entered out of the old ones.
        self._read_hand_marks()
        self._book.register(self._unit.master)
        rows = [Row(entry, name, doubts=list(entry.doubts)) for entry, name in self._distinct_names()]
        for row in rows:
            if work := row.entry.work:
                self._fill(row, work)
        return sorted(rows, key=lambda row: (words(row.name), row.id))

    def _to_show(self, entry: Entry, work: Work) -> Shown:
        scans, helpers = work.scan_key, work.helper_key
        seen = {id: scans if id in self._unit.proofs else helpers for id in self._unit.own_points}
        hand_ins = [one.id for one in entry.hand_ins]
        return Shown(
            work.hand_in.id, hand_ins, sorted(entry.teammates), {id: key for id, key in seen.items() if key}
        )

    def _read_hand_marks(self) -> None:
        book = self._book
        for student, found in list(book.submissions.items()):
            now = self._shown.get(student)
            # Rows that stock nbgrader made are taken to stand for the student's present work.
            if before := found.shown or now:
                self._hand_marks.note_changes(
                    student, before, book.entered(student), found.penalty, book.points
                )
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
        hand_ins = {one.id: one for one in row.entry.hand_ins}

        def is_same_answer(hand_in: str, id: str) -> bool:
            old, new = (self._results.reading(one).answers for one in (hand_ins[hand_in], work.hand_in))
            return old.get(id) == new.get(id)

        entered, penalty = self._hand_marks.entered(shown, unit.own_points, is_same_answer)
        left_out = self._left_out(row, work)
        row.outcomes = {id: outcome for id, outcome in result.outcomes.items() if id not in left_out}
        if work.scan_key:
            row.outcomes |= dict.fromkeys(unit.proofs.difference(left_out), Outcome(PENDING, None))
        row.marks = weigh(row.outcomes, entered, unit.own_points, unit.settings.points)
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
            *self._about_the_work(row, work),
        ]
        row.notes += repair_notes(result)
        row.private_notes = causes(row.marks) + [
            f"Resembles {module}: {where}" for where, module in result.pasted
        ]
        self._book.enrol(row.entry.person)
        self._book.record(
            row.id, replace(shown, penalty=penalty), row.outcomes, entered, late, self._deadline.due
        )

    def _lateness(self, row: Row) -> Lateness:
        due, granted, decisions = self._deadline.due, self._book.own_extension(row.id), self._decisions
        # A team hands in together, so one member's extension is the team's.
        team = {row.id, *row.entry.teammates}
        own_due = max((decisions.extensions[id] for id in team & decisions.extensions.keys()), default=None)
        stated = min((decisions.handed_in[id] for id in team & decisions.handed_in.keys()), default=None)
        own_due = own_due or (due + granted if due and granted else None)
        return lateness(row.entry, self._entries.receipts, self._deadline, own_due, stated)

    def _left_out(self, row: Row, work: Work) -> list[str]:
        """The exercises that the student's version did not have. Its stamp alone is not believed."""
        unit, reading = self._unit, self._results.reading(work.hand_in)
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
