"""A person's marks in a unit: the verdicts, what was entered by hand, and the instructor's weights, put together."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from course_kit.check.judge import BANNED_CALL
from course_kit.check.verdict import Status
from course_kit.grading.intake.entries import Entry
from course_kit.grading.judging.outcome import PENDING, Outcome, Result
from course_kit.grading.records.edits import Edit
from course_kit.grading.records.hand_marks import Entered
from course_kit.grading.records.spreadsheet import number
from course_kit.hashing import digest

GRADED, REVIEW, UNREADABLE = "graded", "review", "unreadable"
HANDED_IN_NOTHING = "Handed in nothing"


@dataclass(frozen=True)
class Mark:
    # None while it is pending.
    score: float | None
    out_of: float
    outcome: Outcome
    entered: Entered

    @property
    def is_by_hand(self) -> bool:
        return self.entered.score is not None and not self.entered.is_outdated

    @property
    def status(self) -> str:
        if self.score is None:
            return PENDING
        if not self.is_by_hand:
            return self.outcome.status
        return (
            Status.RIGHT if self.score >= self.out_of else Status.PARTLY_RIGHT if self.score else Status.WRONG
        )


@dataclass
class Row:
    """One line of grades.csv. With no `marks`, there is no total: that is never the same as 0."""

    entry: Entry
    # Namesakes are told apart.
    name: str
    # The outcomes of all the exercises of their version, and the marks of those that count.
    outcomes: dict[str, Outcome] = field(default_factory=dict)
    marks: dict[str, Mark] = field(default_factory=dict)
    entered: dict[str, Entered] = field(default_factory=dict)
    # Marks that were sent for their work, and set aside.
    conflicts: list[Edit] = field(default_factory=list)
    # In words, if it was late.
    lateness: str = ""
    penalty: float = 0
    # Whatever could make the total wrong; pending marks aside.
    doubts: list[str] = field(default_factory=list)
    # The student reads the first of these too.
    notes: list[str] = field(default_factory=list)
    private_notes: list[str] = field(default_factory=list)

    @property
    def id(self) -> str:
        return self.entry.person.id

    @property
    def is_absent(self) -> bool:
        return not self.entry.work

    @property
    def is_unreadable(self) -> bool:
        return bool(self.entry.work and not self.entry.work.hand_in.can_be_marked)

    @property
    def subject(self) -> str:
        """Stands for the work that counts, and is the same for a whole team."""
        work = self.entry.work
        return digest(work.hand_in.id, work.scan_key, work.helper_key) if work else self.id

    @property
    def out_of(self) -> float:
        return round(sum(mark.out_of for mark in self.marks.values()), 2)

    @property
    def total(self) -> float | None:
        earned = sum(mark.score or 0 for mark in self.marks.values())
        return after_penalty(earned, self.penalty) if self.marks else None

    @property
    def pending(self) -> list[str]:
        return [id for id, mark in self.marks.items() if mark.score is None]

    @property
    def status(self) -> str:
        """Only a `graded` total leaves the course folder."""
        if self.is_unreadable:
            return UNREADABLE
        return REVIEW if self.doubts or self.pending or not self.marks else GRADED

    @property
    def remarks(self) -> list[str]:
        absent = [HANDED_IN_NOTHING] if self.is_absent else []
        if self.is_unreadable and not self.doubts:
            return ["Unreadable, and accepted as missing"]
        pending = [f"To mark: {', '.join(self.pending)}"] if self.pending else []
        return [*absent, *self.doubts, *pending, *self.notes, *self.private_notes]


def weighted(score: float, own_points: float, points: float) -> float:
    return round(score * points / own_points, 2)


def after_penalty(earned: float, penalty: float) -> float:
    return round(max(earned - penalty, 0) if penalty else earned, 2)


def weigh(
    outcomes: Mapping[str, Outcome],
    entered: Mapping[str, Entered],
    own_points: Mapping[str, float],
    points: Mapping[str, float],
) -> dict[str, Mark]:
    """An exercise with no outcome was not in the student's version, and counts only if it is given a mark."""
    marks, nothing = {}, Entered()
    for id, weight in points.items():
        by_hand, outcome = entered.get(id, nothing), outcomes.get(id)
        if outcome is None and by_hand.score is None:
            continue
        outcome = outcome or Outcome(Status.NOT_ATTEMPTED, 0)
        score = None if by_hand.is_outdated else outcome.score if by_hand.score is None else by_hand.score
        if score is not None:
            score = weighted(score + (by_hand.extra or 0), own_points[id], weight)
        marks[id] = Mark(score, weight, outcome, by_hand)
    return marks


def doubts_about(marks: Mapping[str, Mark], own_points: Mapping[str, float]) -> list[str]:
    doubts = []
    for id, mark in marks.items():
        score = mark.entered.score
        if score is None:
            doubts += [f"{id}: {mark.outcome.doubt}"] if mark.outcome.doubt else []
        elif mark.entered.is_outdated:
            doubts.append(f"{id}: the answer has changed since you marked it {number(score)}")
        elif not 0 <= score <= own_points[id]:
            doubts.append(f"{id}: your mark, {number(score)}, is outside the exercise's range")
        elif rivals := mark.entered.rival_scores:
            doubts.append(
                f"{id}: the same answer was marked {' and '.join(map(number, sorted([score, *rivals])))}"
            )
    return doubts


def conflict_doubt(edit: Edit) -> str:
    return f"{edit.question}: a mark or comment from {edit.marker or 'another tab'} was set aside"


def repair_notes(result: Result) -> list[str]:
    exercises = defaultdict(list)
    for what, id in result.repairs:
        exercises[what].append(id)
    return [f"{what} ({', '.join(ids)})" if any(ids) else what for what, ids in exercises.items()]


def causes(marks: Mapping[str, Mark]) -> list[str]:
    found = []
    for id, mark in marks.items():
        if BANNED_CALL in mark.outcome.mistakes:
            found.append(f"{id}: calls the ready-made {mark.outcome.cause}")
        elif mark.outcome.cause and not mark.outcome.doubt:
            found.append(f"{id}: {mark.outcome.cause.splitlines()[0][:120]}")
    return found
