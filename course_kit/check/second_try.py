"""One slip costs once: a wrong answer is judged again, with right versions of the exercises that it calls."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from course_kit.check.ask import Reply
from course_kit.check.kinds import Called, Construct, Exercise
from course_kit.check.verdict import Status, Verdict


@dataclass(frozen=True)
class SecondTry:
    verdict: Verdict
    # The exercises whose right versions it did use.
    used: frozenset[str]


def merits_second_try(exercise: Exercise, reply: Reply, verdict: Verdict) -> bool:
    """A value is missing when the function that computes it has failed."""
    is_unmet = verdict.status in (Status.WRONG, Status.PARTLY_RIGHT) or reply.state == "missing"
    return is_unmet and isinstance(exercise, Called | Construct)


def settle(id: str, first: Verdict, second_try: Callable[[str], SecondTry | None]) -> Verdict:
    """The verdict that counts. `second_try` gives None for an answer that has none."""
    again = second_try(id)
    if not again or not again.used or again.verdict.status is Status.NOT_ATTEMPTED:
        return first
    # Answers defined through each other have solved nothing.
    leaned_on = list(again.used)
    for other in leaned_on:
        if other == id:
            return first
        if theirs := second_try(other):
            leaned_on += theirs.used.difference(leaned_on)
    if again.verdict.credit < first.credit:
        return first
    if again.verdict.status in (Status.RIGHT, Status.WELL_FORMED) or again.verdict.credit > first.credit:
        others = " or ".join(f"`{name}`" for name in sorted(again.used))
        note = f"This holds with our version of {others} in place of yours: go back and mend that one."
        return replace(again.verdict, message=f"{again.verdict.message} {note}".strip())
    # With the other slip out of the way, the second diagnosis is about this answer alone.
    return first if first.known_mistakes and not again.verdict.known_mistakes else again.verdict
