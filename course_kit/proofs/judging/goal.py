"""Whether the relations that hold lead from one side of the question's claim to the other."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from math import inf

from course_kit.proofs import limits
from course_kit.proofs.judging.findings import Verdict
from course_kit.proofs.judging.likeness import (
    Expression,
    has_form_of,
    is_alike,
    is_rearranged,
    is_side,
    may_be,
)
from course_kit.proofs.judging.proof import Link, Proof, signs_of
from course_kit.proofs.judging.signs import BELOW, ORDERS
from course_kit.proofs.judging.walking.walk import walked
from course_kit.proofs.reading.cues import Mood, Statement
from course_kit.word_set import word_set

_ASKS = word_set("show prove deduce conclude check establish derive")
# In a question, these give the next formula, and those give the rest of the sentence.
_GIVES = word_set("with using if when whenever provided since recall assuming")
_GIVES_THE_REST = word_set("where soon only exactly")
# In a proof, what follows these is still to be shown.
_ANNOUNCES = word_set("show prove want goal aim montrons montrer prouvons prouver démontrons démontrer")
_WORK_OF_A_QUESTION = limits.WORK_OF_A_PROOF / 6
_MOST_STEPS = 80


@dataclass(frozen=True)
class _Step:
    """An inequality is turned so that it rises."""

    low: Expression
    high: Expression
    is_equality: bool
    link: Link

    @property
    def as_written(self) -> tuple[Expression, Expression]:
        return (self.low, self.high) if self.low.is_left else (self.high, self.low)


def reaches_claim(proof: Proof, question: Proof) -> bool | None:
    """None if the question claims no formula that can be checked, or if unchecked lines may be the claim."""
    asked = [*_asked(question)]
    if not asked:
        return None
    question.work = _WORK_OF_A_QUESTION
    given = _steps(walked(question))
    goals = [step for step in given if step.link.statement in asked]
    if not any(goal.link.examined.holds for goal in goals):
        return None
    steps = [step for step in _steps(proof) if not _is_announced(step.link.statement)]
    steps = steps[_first_own(steps, proof, question, goals) :]
    if not steps:
        return False
    if len(steps) > _MOST_STEPS:
        return _reaches_all(steps[-_MOST_STEPS:], goals) or None
    return _reaches_all(steps, goals)


def _asked(question: Proof) -> Iterator[Statement]:
    for _, sentence in groupby(question.statements, lambda statement: statement.sentence):
        is_asking = False
        for statement in sentence:
            for word in statement.before:
                is_asking = word in _ASKS or (is_asking and word not in _GIVES_THE_REST)
            is_given = statement.is_trailing or statement.aside or _GIVES & set(statement.before[-3:])
            if is_asking and not is_given and statement.mood is Mood.CLAIM and signs_of(statement):
                yield statement


def _is_announced(statement: Statement) -> bool:
    return bool(_ANNOUNCES & set(statement.before[-4:]))


def _steps(proof: Proof) -> list[_Step]:
    steps = []
    for link in proof.links:
        sign, outcome = link.sign.value, link.examined.outcome
        if sign == "=" or sign in ORDERS:
            left, right = (
                Expression(link.left, link.scope, outcome),
                Expression(link.right, link.scope, outcome, False),
            )
            low, high = (left, right) if sign == "=" or sign in BELOW else (right, left)
            steps.append(_Step(low, high, sign == "=", link))
    return steps


def _first_own(steps: list[_Step], proof: Proof, question: Proof, goals: list[_Step]) -> int:
    """What the question says counts only from the sentence of the first relation that is the student's own."""
    given = {_typed(link) for link in question.links}
    restated = [step.link for step in steps[:_MOST_STEPS] if any(_is_copy(step, goal) for goal in goals)]
    own = [link for link in proof.links if _typed(link) not in given and not any(link is r for r in restated)]
    start = min((link.statement.sentence for link in own), default=inf)
    return sum(step.link.statement.sentence < start for step in steps)


def _typed(link: Link) -> tuple[str, ...]:
    return tuple(token.value for token in (*link.left.tokens, link.sign, *link.right.tokens))


def _is_copy(step: _Step, goal: _Step) -> bool:
    return _is_goal(step.low, step.high, goal) or _is_goal(step.high, step.low, goal)


def _reaches_all(steps: list[_Step], goals: list[_Step]) -> bool | None:
    answers = [_reaches(steps, goal) for goal in goals]
    return False if False in answers else None if None in answers else True


def _reaches(steps: list[_Step], goal: _Step) -> bool | None:
    usable = [step for step in steps if step.is_equality or not goal.is_equality]
    held = [step for step in usable if step.link.examined.holds]
    if any(_is_goal(start, end, goal) for start, end in _spans(held)):
        return True
    if not goal.link.examined.holds or any(_arrives(step, goal) for step in held):
        return None
    unrefuted = [step for step in usable if step.link.examined.finding.verdict is not Verdict.FALSE]
    is_doubtful = len(unrefuted) > len(held) and any(_may_be_goal(*span, goal) for span in _spans(unrefuted))
    return None if is_doubtful else False


def _spans(steps: list[_Step]) -> Iterator[tuple[Expression, Expression]]:
    """The two ends of each chain that the steps can be joined into, in whatever order they were written."""
    edges = [(step.low, step.high) for step in steps] + [(s.high, s.low) for s in steps if s.is_equality]
    onward = {end: [b for a, b in edges if a.side is end.side or is_alike(a, end)] for _, end in edges}
    for start, first in edges:
        reached = [first]
        for end in reached:
            reached += [after for after in onward[end] if after not in reached]
            yield start, end


def _is_goal(start: Expression, end: Expression, goal: _Step) -> bool:
    if is_side(start, goal.low, goal.high) and _is_end(end, goal):
        return True
    return is_rearranged((start, end), (goal.low, goal.high), goal.is_equality)


def _is_end(end: Expression, goal: _Step) -> bool:
    return is_side(end, goal.high, goal.low) and (not goal.is_equality or has_form_of(end, goal.high))


def _may_be_goal(start: Expression, end: Expression, goal: _Step) -> bool:
    may_start = is_side(start, goal.low, goal.high) or may_be(start, goal.low)
    return start.side is not end.side and may_start and (_is_end(end, goal) or may_be(end, goal.high))


def _arrives(step: _Step, goal: _Step) -> bool:
    """It ends with the right side of the goal. The left may be in words, or in a form that I do not know."""
    left, right = goal.as_written
    is_same_way = step.is_equality or step.low.is_left == goal.low.is_left
    end = step.as_written[1]
    return is_same_way and bool(right.symbols) and is_side(end, right, left) and has_form_of(end, right)
