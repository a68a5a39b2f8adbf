"""The kinds of exercise, as a source describes them. The marked drill is in `course_kit.drills`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from inspect import unwrap
from typing import Any

from numpy.random import Generator

# The arguments of one call, by name and in order. They are passed by position.
Case = dict[str, Any]
Cases = Callable[[Generator], Iterable[Case]]
# A function or class, or the dotted name of one or of a whole package.
Routine = str | Callable[..., Any]


@dataclass(frozen=True)
class Mistake:
    """A plausible wrong answer, and what to tell the student whose results match it."""

    message: str
    answer: Callable[..., Any]


@dataclass(frozen=True)
class Pair:
    """Two known mistakes, and an answer that makes both."""

    messages: tuple[str, str]
    answer: Callable[..., Any]


@dataclass(frozen=True)
class Probe:
    """The input at some place with one argument changed, and the key's result there."""

    argument: str
    place: int
    case: Case
    expected: Any
    # Whether the arguments are drawn independently, so that the changed input is one that could be drawn.
    is_valid: bool


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """These come from the statement's cell, and the rest from the judge cell."""

    # The name that the student defines. It never changes: saved notebooks and gradebooks hold it.
    id: str = ""
    title: str = ""
    points: float = 1
    hints: Sequence[str] = ()


def given_cases(cases: list[Case], rng: Generator) -> list[Case]:
    return cases


@dataclass(frozen=True, kw_only=True)
class Called(Exercise):
    """An exercise whose answer is called on seeded inputs, and compared with its key.

    The key's result fixes the expected form: a tuple asks for several results, a set for indices in any order,
    anything else for an array of that shape.
    """

    # With none, the answer is a plain value.
    cases: Cases = partial(given_cases, [{}])  # noqa: RUF009
    # The key, if it is not the official answer.
    reference: Callable[..., Any] | None = None
    # A source writes them as {message: wrong answer}.
    mistakes: Sequence[Mistake] = ()
    # The names of the results, when the answer returns several.
    returns: Sequence[str] = ()
    # An error counts when it exceeds atol + rtol × the largest expected entry.
    rtol: float = 1e-6
    atol: float = 1e-10
    # Earlier functions or formulas to supply when a wrong answer is tried again, even if it is not seen to call them.
    uses: Sequence[str] = ()
    # What the answer may not call, directly or not, except from inside a routine that is allowed.
    banned: Sequence[Routine] = ()
    allowed: Sequence[Routine] = ()
    # Filled only in a hand-out, which lacks the code to work them out.
    pairs: Sequence[Pair] = ()
    probes: Sequence[Probe] = ()

    def bans_by_name(self) -> dict[str, Any]:
        return {
            "banned": tuple(map(dotted_name, self.banned)),
            "allowed": tuple(map(dotted_name, self.allowed)),
        }


@dataclass(frozen=True, kw_only=True)
class Function(Called):
    """Code. A wrong answer is shown the expected result.

    Where several results are right, `verify(result, expected, *arguments)` replaces the comparison: it returns
    None, or what is wrong. `rtol` then serves only to recognise mistakes.
    """

    verify: Callable[..., str | None] | None = None
    # Whether the statement asks for a new array, so that an answer which overwrites an argument is wrong.
    keeps_arguments: bool = False


@dataclass(frozen=True, kw_only=True)
class Formula(Called):
    """A result to derive, as a function of named quantities. The expected value is never shown."""


@dataclass(frozen=True, kw_only=True)
class Construct(Exercise):
    """An example or counter-example. `verify(*parts)` returns None, or what is wrong with it.

    `parts` gives the name and axes of each piece, as in {"X": "n 2", "y": "n", "lam": ""}. Several pieces
    are given as a tuple. Each of the `near_misses` must be turned down, with a message of its own.
    """

    parts: Mapping[str, str]
    # None only in a hand-out that may not hold it.
    verify: Callable[..., str | None] | None
    near_misses: Sequence[Any] = ()


@dataclass(frozen=True, kw_only=True)
class Order(Exercise):
    """The letters of a proof's steps in a valid order, with the false steps left out."""

    labels: str


@dataclass(frozen=True, kw_only=True)
class Choice(Exercise):
    """One letter among `labels`, or with `several`, all those that apply."""

    labels: str
    several: bool = False


@dataclass(frozen=True, kw_only=True)
class Written(Exercise):
    """A proof in Markdown, marked by the instructor."""


def dotted_name(routine: Routine) -> str:
    if isinstance(routine, str):
        return routine
    target = unwrap(routine.func if isinstance(routine, partial) else routine)
    named = target if hasattr(target, "__qualname__") else type(target)
    return f"{getattr(named, '__module__', '')}.{named.__qualname__}"


def without_keys(exercise: Exercise) -> Exercise:
    """All that a student's process needs to ask for an answer."""
    if isinstance(exercise, Called):
        return type(exercise)(id=exercise.id, uses=tuple(exercise.uses), **exercise.bans_by_name())
    return Exercise(id=exercise.id)
