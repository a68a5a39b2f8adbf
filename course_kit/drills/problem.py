"""What a drill is, and which of its draws are fit to be set."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike, NDArray

# Numbers in a given order, or a set of labels, which count from 1.
Answer = ArrayLike | frozenset[int]

_MOST_DRAWS = 20_000
_EXACT = 1e-9
# A slip may lead to 8/3, which a student writes as 2.66 or 2.67.
_ROUNDED = 0.01


@dataclass(frozen=True, kw_only=True)
class Problem:
    """One draw of a drill. Its texts are Markdown."""

    # All that the statement gives, by name.
    numbers: Mapping[str, Any]
    # What those were computed from, if the statement does not show it.
    data: Mapping[str, Any] = field(default_factory=dict)
    statement: str
    answer: Answer
    steps: Sequence[str]
    # What to tell the student, with the wrong answer that draws it.
    slips: Mapping[str, Answer]
    # Where the answer is a set, how many labels there are to choose from.
    labels: int = 0


@dataclass(frozen=True)
class Drill:
    title: str
    # It returns None for numbers that do not suit, such as those with a tie.
    propose: Callable[[Generator], Problem | None]

    @property
    def name(self) -> str:
        """It never changes: students' records hold it."""
        return self.propose.__name__

    def draw(self, rng: Generator) -> Problem:
        for _ in range(_MOST_DRAWS):
            if (problem := self.propose(rng)) and _is_fit(problem):
                return problem
        raise RuntimeError(f"The drill {self.name} finds no numbers that tell its slips apart.")


def _is_fit(problem: Problem) -> bool:
    """The answer is short to write, and no reply could be taken for two of the known answers."""
    if not isinstance(problem.answer, frozenset) and not is_clean(problem.answer).all():
        return False
    pairs = combinations([problem.answer, *problem.slips.values()], 2)
    return not any(_could_be_confused(one, other) for one, other in pairs)


def _could_be_confused(one: Answer, other: Answer) -> bool:
    if isinstance(one, frozenset) or isinstance(other, frozenset):
        return one == other
    return bool((np.abs(np.subtract(one, other)) <= _margin(one) + _margin(other)).all())


def is_clean(values: ArrayLike, decimals: int = 3) -> NDArray[np.bool_]:
    array = np.asarray(values, dtype=float)
    return np.abs(array - array.round(decimals)) < _EXACT


def _margin(values: ArrayLike) -> NDArray[np.float64]:
    return np.where(is_clean(values), _EXACT, _ROUNDED)


def agreeing(given: ArrayLike, known: ArrayLike) -> NDArray[np.bool_]:
    """Entry by entry."""
    return np.atleast_1d(np.abs(np.subtract(given, known)) <= _margin(known))


def same(given: Answer, known: Answer) -> bool:
    if isinstance(given, frozenset) or isinstance(known, frozenset):
        return given == known
    return bool(agreeing(given, known).all())
