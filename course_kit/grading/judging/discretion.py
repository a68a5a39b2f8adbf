"""Word a verdict for the student with nothing that comes from a process which has seen secret inputs.

Such a process can put them in any text that it sends. So the answer is asked once more, on the public practice
inputs, in a process that has seen no others, and the words are taken from there.
"""

import builtins
import re
from collections.abc import Iterable
from dataclasses import replace

from course_kit.check.judge import BANNED_CALL
from course_kit.check.kinds import Called, Exercise, dotted_name
from course_kit.check.verdict import Status, Verdict

_ERRORS = {name for name in vars(builtins) if name.endswith(("Error", "Exit", "Iteration"))} | {"LinAlgError"}
_PLACE = re.compile(r"\nat line (\d{1,7}) of [^:\n]*: (.+)\Z")
_ONLY_HERE = "The result has the wrong form, or lacks the property asked for, on an input used for marking."


def discreet(
    verdict: Verdict, on_practice: Verdict | None, exercise: Exercise, code: Iterable[str]
) -> Verdict:
    """`code` holds the text of the student's cells and files."""
    if on_practice and is_alike(verdict, on_practice):
        return replace(verdict, message=on_practice.message, cause=on_practice.cause)
    if BANNED_CALL in verdict.mistakes:
        banned = map(dotted_name, exercise.banned if isinstance(exercise, Called) else ())
        return replace(
            verdict, cause=next((name for name in banned if verdict.cause.startswith(name)), "routine")
        )
    message = _ONLY_HERE if verdict.describes_result else verdict.message
    cause = verdict.cause and _kind(verdict.cause) + _own_line(verdict.cause, code)
    return replace(verdict, message=message, cause=cause)


def is_alike(verdict: Verdict, other: Verdict) -> bool:
    return (
        other.status in (Status.WRONG, Status.PARTLY_RIGHT)
        and (other.known_mistakes, other.credit) == (verdict.known_mistakes, verdict.credit)
        and other.describes_result == verdict.describes_result
        and (bool(other.cause), _kind(other.cause)) == (bool(verdict.cause), _kind(verdict.cause))
    )


def _kind(cause: str) -> str:
    name = re.split(r"[:\n]", cause)[0].rpartition(".")[2]
    return name if name in _ERRORS else "An error"


def _own_line(cause: str, code: Iterable[str]) -> str:
    """The place that the cause gives, if the student's code has that very line there."""
    if place := _PLACE.search(cause):
        number = int(place[1])
        lines = (line.strip()[:200] for text in code for line in text.split("\n")[number - 1 : number])
        if place[2] in lines:
            return f"\nat line {number}: {place[2]}"
    return ""
