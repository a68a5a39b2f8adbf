"""A student's marks: the verdicts, what a person entered, and the instructor's weights, put together."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from course_kit.check.bank import Bank
from course_kit.check.judge import BANNED_CALL
from course_kit.check.verdict import Status
from course_kit.grading.intake.owners import Student
from course_kit.grading.records.store import Outcome, Result, Submission

GRADED, REVIEW, UNREADABLE = "graded", "review", "unreadable"
HANDED_IN_NOTHING = "Handed in nothing"


@dataclass(frozen=True)
class Entered:
    """From formgrader, on the unit's own scale."""

    score: float | None = None
    extra: float = 0
    comment: str = ""
    is_outdated: bool = False


@dataclass(frozen=True)
class Mark:
    # None while it is pending.
    score: float | None
    out_of: float
    outcome: Outcome
    entered: Entered

    @property
    def status(self) -> str:
        if self.entered.score is None or self.score is None:
            return self.outcome.status
        return (
            Status.RIGHT if self.score >= self.out_of else Status.PARTLY_RIGHT if self.score else Status.WRONG
        )


@dataclass
class Row:
    """One line of grades.csv. With no `scores`, there is no total: that is never the same as 0."""

    student: Student
    scores: dict[str, float | None] = field(default_factory=dict)
    out_of: float = 0
    # Why the instructor should look; pending proofs aside.
    doubts: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    is_unreadable: bool = False

    @property
    def total(self) -> float | None:
        return round(sum(filter(None, self.scores.values())), 2) if self.scores else None

    @property
    def pending(self) -> list[str]:
        return [id for id, score in self.scores.items() if score is None]

    @property
    def status(self) -> str:
        return UNREADABLE if self.is_unreadable else REVIEW if self.doubts or self.pending else GRADED

    @property
    def remarks(self) -> list[str]:
        return [*self.doubts, *([f"To mark: {', '.join(self.pending)}"] if self.pending else []), *self.notes]


def weigh(
    result: Result, entered: Mapping[str, Entered], bank: Bank, points: Mapping[str, float]
) -> dict[str, Mark]:
    marks = {}
    for id, weight in points.items():
        by_hand, outcome = entered[id], result.outcomes.get(id)
        if outcome is None and by_hand.score is None:
            continue
        outcome = outcome or Outcome(Status.NOT_ATTEMPTED, 0)
        score = outcome.score if by_hand.score is None else by_hand.score
        if score is not None:
            score = round((score + by_hand.extra) * weight / bank.exercises[id].points, 2)
        marks[id] = Mark(score, weight, outcome, by_hand)
    return marks


def graded_row(
    submission: Submission, result: Result, marks: Mapping[str, Mark], points: Mapping[str, float]
) -> Row:
    doubts = list(submission.doubts)
    for id, mark in marks.items():
        if mark.entered.is_outdated:
            doubts.append(f"{id}: the answer has changed since you marked it")
        elif mark.outcome.doubt and mark.entered.score is None:
            doubts.append(f"{id}: {mark.outcome.doubt}")
        if mark.score is not None and not mark.entered.extra and not 0 <= mark.score <= round(mark.out_of, 2):
            doubts.append(f"{id}: your mark is outside the exercise's range")
    if result.evasions:
        doubts.append(f"Uses {', '.join(result.evasions)}, which can hide a call to a ready-made routine")
    # Nothing can prove a notebook's version, so leaving exercises out is the instructor's to confirm.
    if excused := [id for id in points if id not in marks]:
        doubts.append(f"Not counted, since this version of the unit lacks them: {', '.join(excused)}")
    causes = [f"{id}: {cause}" for id, mark in marks.items() if (cause := _short_cause(mark.outcome))]
    notes = [*submission.notes, *repair_notes(result), *causes]
    notes += [f"Resembles {module}: {where}" for where, module in result.pasted]
    scores = {id: mark.score for id, mark in marks.items()}
    return Row(
        submission.student, scores, round(sum(mark.out_of for mark in marks.values()), 2), doubts, notes
    )


def repair_notes(result: Result) -> list[str]:
    exercises = defaultdict(list)
    for what, id in result.repairs:
        exercises[what].append(id)
    return [what + f" ({', '.join(ids)})" * any(ids) for what, ids in exercises.items()]


def number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def _short_cause(outcome: Outcome) -> str:
    if BANNED_CALL in outcome.mistakes:
        return f"calls the ready-made {outcome.cause}"
    return "" if outcome.doubt else outcome.cause.partition("\n")[0][:120]
