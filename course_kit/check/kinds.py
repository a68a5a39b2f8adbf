"""The six kinds of exercise, as the public half of a bank describes them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from numpy.random import Generator

# The arguments of one call, by name and in order. They are passed by position, and must be picklable.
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
class Exercise:
    """`id` is the name that the student defines. It never changes: saved notebooks and gradebooks hold it."""

    id: str
    title: str
    _: KW_ONLY
    points: float = 1
    hints: Sequence[str] = ()


@dataclass(frozen=True, kw_only=True)
class Called(Exercise):
    """An exercise whose answer is called on seeded inputs."""

    cases: Cases
    # The names of the results, when the answer returns several.
    returns: Sequence[str] = ()
    # An error counts when it exceeds atol + rtol × the largest expected entry.
    rtol: float = 1e-6
    atol: float = 1e-10
    # Earlier functions and formulas that the statement invites the answer to call. A wrong answer is tried
    # again with right versions of the exercises that it is seen to reach, and of these in any case.
    uses: Sequence[str] = ()
    # What the answer may not call, directly or not, except from inside a routine that is allowed.
    banned: Sequence[Routine] = ()
    allowed: Sequence[Routine] = ()


@dataclass(frozen=True, kw_only=True)
class Function(Called):
    """Code, judged against `reference`, whose result also fixes the expected form.

    A tuple asks for several results, a set for indices in any order, anything else for an array of that
    shape. Where several results are right, `verify(result, expected, *arguments)` replaces the comparison:
    it returns None, or what is wrong. `rtol` then serves only to recognise mistakes.
    """

    reference: Callable[..., Any]
    verify: Callable[..., str | None] | None = None
    mistakes: Sequence[Mistake] = ()


@dataclass(frozen=True, kw_only=True)
class Formula(Called):
    """A function of named quantities, compared with a private key. With no `cases`, a plain value."""

    cases: Cases = lambda rng: [{}]


@dataclass(frozen=True, kw_only=True)
class Construct(Exercise):
    """An example or counter-example. `verify(*parts)` returns None, or what is wrong with it.

    `parts` gives the name and axes of each piece, as in {"X": "n 2", "y": "n", "lam": ""}. Several pieces
    are given as a tuple. Each of the `near_misses` must be turned down, with a message of its own.
    """

    parts: Mapping[str, str]
    verify: Callable[..., str | None]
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


@dataclass(frozen=True)
class Written(Exercise):
    """A proof in Markdown, marked by the instructor."""
