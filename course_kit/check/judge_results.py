"""Judge the results of a function or a formula, and work out what went wrong."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from functools import cache, cached_property
from typing import Any

import numpy as np

from course_kit.check import compare, evidence, patterns
from course_kit.check.advice import advice_on
from course_kit.check.compare import FormError
from course_kit.check.kinds import Called, Case, Function
from course_kit.check.plain import plain
from course_kit.check.recognise import Recogniser, Results, both_told, one_told
from course_kit.check.recorded import Recorded, outcome
from course_kit.check.verdict import WELL_FORMED, Verdict, by_credit, inferring, right

_DIFFERENT = "Your result differs from the expected one."
_NAN = "Your result holds NaN. Look for 0/0, or the root or logarithm of a negative number."


class _Description(str):
    """A fault whose words depend on what the answer returned."""


class ResultsJudge:
    """Holds one exercise's inputs. Expected results are computed once, however many answers are judged."""

    def __init__(self, exercise: Called, inputs: Sequence[Case]) -> None:
        self.exercise, self.inputs, self.reference = exercise, inputs, exercise.reference
        self.verify = exercise.verify if isinstance(exercise, Function) else None
        self.expected = cache(self._expected)
        self.known = Recogniser(exercise, cache(self._outcome))

    def __call__(self, results: Results) -> Verdict:
        faults = {
            place: fault for place, result in enumerate(results) if (fault := self.fault(place, result))
        }
        if not faults:
            tried = f"Right on all {len(results)} inputs tried." if len(results) > 1 else ""
            note = next(filter(None, map(self._overwriting, results)), "")
            if any(map(self.forbids, results)):
                return inferring(by_credit(0, f"{note} A new array is asked for.", ()), note)
            return right(f"{tried} {note}".strip()) if self.reference else WELL_FORMED

        place = min(faults, key=lambda place: evidence.size(self.inputs[place]))
        # A formula's expected value would give its key away; so would one of several right results mislead.
        shows_expected = isinstance(self.exercise, Function) and self.reference and not self.verify
        expected = [self.expected(place)] if shows_expected else []
        right_names = self._right_throughout(results)
        verdict = replace(
            by_credit(self._share(right_names), str(faults[place]), ()),
            cause=results[place].get("error", ""),
            evidence=evidence.failing_call(self.exercise.id, self.inputs[place], results[place], *expected),
            failing_input=place,
            describes_result=isinstance(faults[place], _Description),
        )
        if not self.reference:
            return inferring(verdict, verdict.message)
        order = [place, *(other for other in range(len(results)) if other != place)]
        if mistake := self.known.one(results, order):
            return _naming(verdict, one_told(mistake.message), mistake.message)
        if both := self.known.two(results, order):
            return _naming(verdict, both_told(both), *both)
        verdict = self._described(verdict, results, list(faults), right_names)
        if likeness := self.known.on_most(results, self.inputs):
            mistake, count = likeness
            opening = f"On {count} of {len(results)} inputs, your results are exactly what this slip gives. Check for it:"
            verdict = _naming(verdict, f"{opening} {mistake.message}", mistake.message)
            return replace(verdict, is_inferred=True, is_likeness=True)
        return verdict

    def fault(self, place: int, result: dict[str, Any]) -> str | None:
        if "error" in result:
            return f"Your code stopped with an error. {advice_on(result['error'])}".strip()
        if result["value"] is None and self.inputs[place]:
            return "Your function returned `None`. Is a `return` missing?"
        try:
            if self.reference is None:
                return self._form_fault(result["value"])
            expected = self.expected(place)
            got = compare.conform(result["value"], expected, self.exercise.returns)
        except FormError as error:
            return _Description(error)
        if compare.has_nan(got):
            return _NAN
        if self.verify:
            fault = verified(self.verify, got, expected, *self.inputs[place].values())
            return _Description(fault) if fault else None
        return None if self._agree(got, expected) else _DIFFERENT

    def forbids(self, result: dict[str, Any]) -> bool:
        """Whether it was got by overwriting an argument that must be kept."""
        return isinstance(self.exercise, Function) and self.exercise.keeps_arguments and "overwrote" in result

    def is_promising(self, place: int, result: dict[str, Any], credit: float) -> bool:
        if len(self._right_at(place, result)) > credit * len(self.exercise.returns):
            return True
        return any(self.known.matches(mistake, place, result) for mistake in self.exercise.mistakes)

    def _expected(self, place: int) -> Any:
        if isinstance(self.reference, Recorded):
            return self.reference.at(place)
        assert self.reference
        with np.errstate(all="ignore"):
            return self.reference(*deepcopy(self.inputs[place]).values())

    def _outcome(self, function: Callable[..., Any], place: int) -> Any:
        if function is self.reference:
            return self.expected(place)
        return function.at(place) if isinstance(function, Recorded) else outcome(function, self.inputs[place])

    def _agree(self, got: Any, expected: Any) -> bool:
        return compare.agree(got, expected, self.exercise.rtol, self.exercise.atol)

    def _overwriting(self, result: dict[str, Any]) -> str:
        name = "overwrote" in result and dict(enumerate(self.inputs[0])).get(result["overwrote"])
        if not name:
            return ""
        return f"Your function overwrites its argument `{name}`, which its caller then loses. Work on a copy."

    def _form_fault(self, data: Any) -> str | None:
        names = self.exercise.returns
        pieces = compare.several(data, names, "The result") if names else [data]
        numeric = [compare.numbers(piece, "The result") for piece in pieces]
        return "Your result holds NaN." if compare.has_nan(tuple(numeric)) else None

    def _right_at(self, place: int, result: dict[str, Any]) -> set[str]:
        """Those of several results that are right on one input. A `verify` judges them only as a whole."""
        names, data = self.exercise.returns, result.get("value")
        if self.verify or not self.reference or not isinstance(data, list) or len(data) != len(names):
            return set()
        found = set()
        for name, piece, like in zip(names, data, self.expected(place) if names else (), strict=True):
            with suppress(FormError):
                found |= {name} if self._agree(compare.conform(piece, like), like) else set()
        return found

    def _right_throughout(self, results: Results) -> list[str]:
        found = [self._right_at(place, result) for place, result in enumerate(results)]
        return [name for name in self.exercise.returns if all(name in names for names in found)]

    def _share(self, right_names: list[str]) -> float:
        """Results that are the same on every input earn nothing alone, since a hand-out shows them."""
        if len(right_names) == len(self.exercise.returns) or set(right_names) <= self._constant:
            return 0
        return len(right_names) / len(self.exercise.returns)

    @cached_property
    def _constant(self) -> set[str]:
        if not any(self.inputs) or not self.reference:
            return set()
        columns = zip(*map(self.expected, range(len(self.inputs))), strict=True)
        named = zip(self.exercise.returns, columns, strict=True)
        return {name for name, column in named if len({repr(plain(one)) for one in column}) == 1}

    def _described(
        self, verdict: Verdict, results: Results, failing: list[int], right_names: list[str]
    ) -> Verdict:
        """What can be said when no known mistake explains the results."""
        found = list(self._patterns(results, right_names))
        if found and (verdict.message == _DIFFERENT or self._lengths_vary):
            verdict = replace(verdict, message="", describes_result=False)
        elif verdict.message != _DIFFERENT:
            found = [] if verdict.describes_result or verdict.cause else found
            verdict = inferring(verdict, verdict.message)
        if right_names and len(right_names) < len(self.exercise.returns):
            wrong = [name for name in self.exercise.returns if name not in right_names]
            found.insert(0, f"{_are(right_names)} right, and {_are(wrong)} not.")
        said = list(found)
        if len(failing) <= len(results) / 2:
            said.append(f"It is right on {len(results) - len(failing)} of {len(results)} inputs.")
            if trait := patterns.trait_of_failures(self.inputs, failing):
                found.append(f"It fails in just one special case: where {trait}.")
                said.append(found[-1])
        opening = "" if found and verdict.message == _DIFFERENT else verdict.message
        return inferring(replace(verdict, message=" ".join([opening, *said]).strip()), *found)

    def _patterns(self, results: Results, right_names: list[str]) -> Iterator[str]:
        if self.verify or any("error" in result for result in results):
            return
        data = [result["value"] for result in results]
        expected = [self.expected(place) for place in range(len(results))]
        if self._lengths_vary:
            if all(isinstance(one, list) and all(type(index) is int for index in one) for one in data):
                words = patterns.choice_of_indices(data, [plain(one) for one in expected])
                yield f"Your result {words or 'does not choose the right ones.'}"
            return
        try:
            got = [compare.conform(one, like) for one, like in zip(data, expected, strict=True)]
        except FormError:
            return
        for place, name in enumerate(self.exercise.returns):
            columns = [one[place] for one in got], [one[place] for one in expected]
            if name not in right_names and (words := patterns.pattern(*columns, self._agree)):
                yield f"`{name}` {words}"
        if not self.exercise.returns and (words := patterns.pattern(got, expected, self._agree)):
            yield f"Your result {words}"

    @cached_property
    def _lengths_vary(self) -> bool:
        """Whether the result is a list of indices, whose length the shapes of the arguments do not settle."""
        lengths: dict[object, set[int]] = {}
        for place, case in enumerate(self.inputs):
            data = plain(like := self.expected(place))
            is_list = isinstance(like, list | np.ndarray) and isinstance(data, list)
            if not is_list or not all(type(index) is int for index in data):
                return False
            shapes = tuple(
                getattr(value, "shape", value if type(value) is int else ()) for value in case.values()
            )
            lengths.setdefault(shapes, set()).add(len(data))
        return any(len(found) > 1 for found in lengths.values())


def _naming(verdict: Verdict, message: str, *mistakes: str) -> Verdict:
    return replace(verdict, message=message, mistakes=mistakes, describes_result=False, is_inferred=False)


def _are(names: Sequence[str]) -> str:
    return " and ".join(f"`{name}`" for name in names) + (" are" if names[1:] else " is")


def verified(verify: Callable[..., str | None], *arguments: Any) -> str | None:
    """What `verify` finds wrong. An answer too degenerate to examine, such as a singular matrix, is wrong."""
    try:
        with np.errstate(over="raise", divide="raise", invalid="raise", under="ignore"):
            return verify(*arguments)
    except (ValueError, ArithmeticError, IndexError):
        return "The property asked for cannot be evaluated on your answer: it is degenerate or out of range."
