"""Read what a student has typed, and say what is right about it."""

import re
from fractions import Fraction

import numpy as np

from course_kit.check.verdict import Status, Verdict, right
from course_kit.drills.problem import Answer, Problem, agreeing, same
from course_kit.drills.writing import num
from course_kit.english import with_and
from course_kit.errors import CourseError

_LONGEST = 200
_NUMBER = re.compile(r"[+-]?(\d+/0*[1-9]\d*|\d+\.?\d*|\.\d+)", re.ASCII)
_NOTHING = ("none", "∅", "{}", "[]", "()")


def how_to_answer(problem: Problem) -> str:
    if isinstance(problem.answer, frozenset):
        return f"Type labels from 1 to {problem.labels}, in any order, or the word none."
    count = np.size(problem.answer)
    wanted = "one number" if count == 1 else f"{count} numbers, with commas or spaces between them"
    return f"Type {wanted}. Write a half as 0.5 or 1/2."


def read(text: str, problem: Problem) -> Answer:
    """A reply of another form is refused, and is not a wrong answer."""
    refusal = CourseError(how_to_answer(problem))
    if len(text) > _LONGEST:
        raise refusal
    if isinstance(problem.answer, frozenset) and "".join(text.lower().split()) in _NOTHING:
        return frozenset()
    words = re.findall(r"[^\s,;()\[\]{}]+", re.sub(r"\s*/\s*", "/", text.replace("−", "-")))
    if not words or not all(map(_NUMBER.fullmatch, words)):
        raise refusal
    values = [float(Fraction(word)) for word in words]
    if isinstance(problem.answer, frozenset):
        if not set(values) <= set(range(1, problem.labels + 1)):
            raise refusal
        return frozenset(map(int, values))
    if len(values) != np.size(problem.answer):
        raise refusal
    return values


def written(answer: Answer) -> str:
    """As a student would type it."""
    if isinstance(answer, frozenset):
        return ", ".join(map(str, sorted(answer))) or "none"
    return ", ".join(map(num, np.ravel(answer)))


def judge(given: Answer, problem: Problem) -> Verdict:
    if same(given, problem.answer):
        return right()
    for message, slip in problem.slips.items():
        if same(given, slip):
            return Verdict(Status.WRONG, message, mistakes=(message,))
    return Verdict(Status.WRONG, _what_is_right(given, problem.answer))


def _what_is_right(given: Answer, answer: Answer) -> str:
    if isinstance(given, frozenset) and isinstance(answer, frozenset):
        if given < answer:
            return "All of these belong, but there are more." if given else "There is at least one."
        if given > answer:
            return "None is missing, but you have too many."
        return "At least one of these does not belong, and at least one is missing."
    assert not isinstance(given, frozenset) and not isinstance(answer, frozenset)
    if same(np.sort(given, axis=None), np.sort(answer, axis=None)):
        return "These are the right values, in another order."
    if same(np.abs(given), np.abs(answer)):
        return "Only signs are wrong."
    agrees = agreeing(given, answer)
    if not agrees.any():
        return "Compare your work with the worked solution, one step at a time."
    wrong = [str(place + 1) for place in np.flatnonzero(~agrees)]
    return f"Look again at {'entries' if wrong[1:] else 'entry'} {with_and(wrong)}. The rest is right."
