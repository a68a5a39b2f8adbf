"""What the judge decides about one answer."""

from dataclasses import dataclass, replace
from enum import StrEnum


class Status(StrEnum):
    NOT_ATTEMPTED = "not attempted"
    RIGHT = "right"
    PARTLY_RIGHT = "partly right"
    WRONG = "wrong"
    # All that a hand-out can say of a plain number, an order or a choice, since it has no key.
    WELL_FORMED = "well formed"


@dataclass(frozen=True)
class Verdict:
    status: Status
    # Markdown in the course's own words. It never quotes the student's text.
    message: str = ""
    # The share of the exercise's points, from 0 to 1.
    credit: float = 0
    # The sentences that name or locate the fault. Empty if the message does neither.
    mistakes: tuple[str, ...] = ()
    # Plain text that comes from the student's code, such as an error.
    cause: str = ""
    # Plain text showing the failing input and its result. It is a hidden test when grading.
    evidence: str = ""
    # The place of that input among those asked.
    failing_input: int | None = None
    # Whether the message tells of what the answer returned, such as its type, shape or size.
    describes_result: bool = False
    # For a marked drill, the name that picked its numbers, as the student typed it.
    drawn_for: str = ""
    # Whether `mistakes` were worked out from the answer, and are not among those that the author wrote down.
    is_inferred: bool = False
    # Whether they are a known mistake that the results match on most inputs only.
    is_likeness: bool = False
    # Markdown that shows the small edit of the student's code which makes it right, for a further hint.
    repair: str = ""

    @property
    def known_mistakes(self) -> tuple[str, ...]:
        """Those that are counted over a class."""
        return () if self.is_inferred else self.mistakes

    def score(self, points: float) -> float:
        """Rounded, since nbgrader rejects a whole submission over 2.0000000000000004 out of 2."""
        return min(round(points * self.credit, 2), points)


def right(message: str = "") -> Verdict:
    return Verdict(Status.RIGHT, message, credit=1)


def by_credit(credit: float, message: str, mistakes: tuple[str, ...]) -> Verdict:
    """The verdict on an answer that is not fully right."""
    return Verdict(Status.PARTLY_RIGHT if credit > 0 else Status.WRONG, message, max(credit, 0), mistakes)


def inferring(verdict: Verdict, *findings: str) -> Verdict:
    """With these as its mistakes, unless it names some already."""
    return verdict if verdict.mistakes else replace(verdict, mistakes=findings, is_inferred=True)


STOPPED = Verdict(
    Status.WRONG,
    "Your answer could not be run.",
    cause="Your answer was interrupted while it ran. Does every loop end?",
)

WELL_FORMED = Verdict(
    Status.WELL_FORMED, "Your answer has the expected form. It is marked after you hand in."
)
