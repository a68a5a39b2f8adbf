"""Recognise known mistakes in an answer's results: one of them, two together, or one on most inputs."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations
from typing import Any

import numpy as np

from course_kit.check import compare
from course_kit.check.advice import cause_of
from course_kit.check.kinds import Called, Case, Mistake, Pair
from course_kit.check.patterns import sets_apart
from course_kit.check.plain import Plain, plain
from course_kit.check.recorded import Raised

Results = Sequence[dict[str, Any]]
# What a key or a mistake gives on the input at some place.
ResultOf = Callable[[Callable[..., Any], int], Any]

# With fewer, two mistakes can add up to a third by chance.
_FEWEST_INPUTS = 3
_MOST = 0.6


class Recogniser:
    def __init__(self, exercise: Called, result_of: ResultOf) -> None:
        self._exercise, self._result_of = exercise, result_of

    def matches(self, wrong: Mistake | Pair, place: int, result: dict[str, Any]) -> bool:
        return self._is(result, self._result_of(wrong.answer, place))

    def one(self, results: Results, order: Sequence[int]) -> Mistake | None:
        """`order` holds each place, the most telling first."""
        mistakes = self._exercise.mistakes
        return next((m for m in mistakes if all(self.matches(m, at, results[at]) for at in order)), None)

    def two(self, results: Results, order: Sequence[int], nested: Iterable[Pair] = ()) -> tuple[str, ...]:
        """The messages of the only two mistakes that give these results, by adding, multiplying or nesting."""
        if len(results) < _FEWEST_INPUTS:
            return ()
        found = [p.messages for p in nested if all(self.matches(p, at, results[at]) for at in order)]
        found = found or list(self._combined(results, order))
        return found[0] if len(set(map(frozenset, found))) == 1 else ()

    def on_most(self, results: Results, inputs: Sequence[Case]) -> tuple[Mistake, int] | None:
        """The mistake that gives most of the results, with their number.

        Inputs on which both it and the answer are right are no evidence. Unlike real numbers, wrong choices and
        counts often coincide, so there the exceptions must be special inputs, such as those with ties.
        """
        assert self._exercise.reference
        if isinstance(results[0].get("value"), bool):
            return None
        keys = [self._result_of(self._exercise.reference, at) for at in range(len(results))]
        failing = {at for at, key in enumerate(keys) if not self._is(results[at], key)}
        found = {}
        for mistake in self._exercise.mistakes:
            same = {at for at, result in enumerate(results) if self.matches(mistake, at, result)}
            shared, exceptions = same & failing, set(range(len(results))) - same
            if len(shared) < 2 or len(shared) < _MOST * len(shared | exceptions):
                continue
            reals = [at for at in shared if _has_wrong_real(results[at].get("value"), plain(keys[at]))]
            if len(reals) >= 2 or sets_apart(inputs, exceptions, shared):
                found[mistake] = len(same)
        return max(found.items(), key=lambda item: item[1], default=None)

    def _combined(self, results: Results, order: Sequence[int]) -> Iterator[tuple[str, str]]:
        assert self._exercise.reference
        for a, b in combinations(self._exercise.mistakes, 2):
            functions = self._exercise.reference, a.answer, b.answer
            for rule in (_added, _multiplied) if a.message != b.message else ():
                made = (_joined(rule, *(self._result_of(f, at) for f in functions)) for at in order)
                if all(
                    both is not None and self._is(results[at], both)
                    for at, both in zip(order, made, strict=True)
                ):
                    yield a.message, b.message

    def _is(self, result: dict[str, Any], mistaken: Any) -> bool:
        if isinstance(mistaken, Raised):
            return "error" in result and cause_of(result["error"]) == cause_of(mistaken.error)
        if "error" in result:
            return False
        try:
            got = compare.conform(result["value"], mistaken)
        except compare.FormError:
            return False
        return compare.agree(got, mistaken, self._exercise.rtol, self._exercise.atol)


def one_told(message: str) -> str:
    """Another slip can give the same numbers, so the verdict claims only what was seen."""
    return f"*Your results match this slip:* {message}"


def both_told(messages: Sequence[str]) -> str:
    opening = "Your results are exactly what these two slips give together. Check for each:"
    return "\n\n".join([opening, *(f"- {message}" for message in messages)])


def _has_wrong_real(data: Plain, key: Plain) -> bool:
    if isinstance(data, list) and isinstance(key, list):
        return any(map(_has_wrong_real, data, key))
    is_real = isinstance(data, float) and math.isfinite(data) and abs(data - round(data)) > 1e-6
    return is_real and isinstance(key, int | float) and not math.isclose(data, key, rel_tol=1e-3)


def _added(key: Any, a: Any, b: Any) -> Any:
    return a + b - key


def _multiplied(key: Any, a: Any, b: Any) -> Any:
    return np.where(key == 0, a + b, a * b / key)


def _joined(rule: Callable[..., Any], *three: Any) -> Any:
    """None where the three results are not numbers of one form."""
    if all(isinstance(one, tuple) and len(one) == len(three[0]) for one in three):
        pieces = tuple(_joined(rule, *piece) for piece in zip(*three, strict=True))
        return None if any(piece is None for piece in pieces) else pieces
    if any(isinstance(one, tuple) for one in three):
        return None
    key, a, b = arrays = [np.asarray(one) for one in three]
    if any(one.dtype.kind not in "biufc" or one.shape != key.shape for one in arrays):
        return None
    with np.errstate(all="ignore"):
        both = rule(key * 1.0, a * 1.0, b * 1.0)
    if key.dtype == bool:
        return both.astype(bool) if np.isin(both, (0, 1)).all() else None
    return both if np.isfinite(both).all() else None
