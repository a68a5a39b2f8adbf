"""The private half of an exercise: what a hand-out must not hold."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from math import isclose
from typing import Any

from course_kit.check.kinds import Choice, Exercise, Formula, Mistake, Order, Written


@dataclass(frozen=True)
class FormulaKey:
    answer: Callable[..., Any]
    mistakes: Sequence[Mistake] = ()


@dataclass(frozen=True)
class OrderKey:
    """`steps` maps each true step to the letters it rests on; `false` says why each other step fails."""

    steps: Mapping[str, str]
    false: Mapping[str, str]


@dataclass(frozen=True)
class ChoiceKey:
    """The right letters, and for every option the reason why it is right or wrong."""

    right: str
    reasons: Mapping[str, str]


@dataclass(frozen=True)
class Rubric:
    """What earns the marks of a written answer, as (points, criterion) pairs."""

    criteria: Sequence[tuple[float, str]]

    def markdown(self) -> str:
        return "\n".join(f"- **{points:g}** {criterion}" for points, criterion in self.criteria)


Key = FormulaKey | OrderKey | ChoiceKey | Rubric
KEY_KINDS: dict[type[Exercise], type[Key]] = {
    Formula: FormulaKey,
    Order: OrderKey,
    Choice: ChoiceKey,
    Written: Rubric,
}


def misfit(exercise: Exercise, key: Key | None) -> str | None:
    """Why `key` cannot be the key of `exercise`, if it cannot."""
    wanted = KEY_KINDS.get(type(exercise))
    if not isinstance(key, wanted or type(None)):
        return f"needs a {wanted.__name__}" if wanted else "takes no key"
    match exercise, key:
        case Choice(labels=labels, several=several), ChoiceKey(right, reasons):
            if sorted(reasons) != sorted(labels):
                return f"needs one reason for each of {labels!r}"
            if not set() < set(right) < set(labels) or (len(right) > 1 and not several):
                return f"cannot have {right!r} as its right options"
        case Order(labels=labels), OrderKey(steps, false):
            if sorted([*steps, *false]) != sorted(labels) or not false:
                return f"needs each of {labels!r} as a true or a false step, and at least one false step"
            if not set("".join(steps.values())) <= set(steps):
                return "has a step that rests on a false or unknown one"
            try:
                TopologicalSorter(steps).prepare()
            except CycleError:
                return "has steps that rest on each other"
        case Written(points=points), Rubric(criteria):
            if not isclose(sum(share for share, _ in criteria), points):
                return f"needs a rubric that adds up to {points:g}"
    return None
