"""Judge the results of a function or a formula, and work out what went wrong."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from course_kit.check import compare, evidence
from course_kit.check.compare import FormError
from course_kit.check.kinds import Called, Case, Function, Mistake
from course_kit.check.recorded import Recorded
from course_kit.check.verdict import WELL_FORMED, Status, Verdict, right

Results = Sequence[dict[str, Any]]

_DIFFERENT = "Your result differs from the expected one."
_ADVICE = {
    "truth value of an array": "`if`, `and`, `or`, `max` and `min` work on single numbers. On arrays, use "
    "`np.where`, `&`, `|`, `np.maximum` and `np.minimum`.",
    "can be converted to Python scalars": "The `math` module works on single numbers. On arrays, use NumPy.",
    "matmul: Input operand": "The shapes on the two sides of a `@` do not match. Is a `.T` missing?",
    "could not be broadcast": "Two shapes do not match. `*` multiplies entry by entry; `@` is the matrix product.",
    "for ^": "In Python, a power is written `**`.",
    "bitwise_xor": "In Python, a power is written `**`.",
    "positional argument": "Keep the arguments that the statement gives, in that order.",
    "NameError": "Has the cell that defines this name been run?",
    "NoneType": "Something it calls gave `None`: an earlier exercise still to do, or a missing `return`?",
}


class _Description(str):
    """A fault whose words depend on what the answer returned."""


class ResultsJudge:
    """Holds one exercise's inputs. Expected results are computed once, however many answers are judged."""

    def __init__(self, exercise: Called, inputs: Sequence[Case]) -> None:
        self.exercise, self.inputs = exercise, inputs
        self.reference, self.mistakes = exercise.reference, exercise.mistakes
        self.verify = exercise.verify if isinstance(exercise, Function) else None
        self._result_of = cache(self._compute)

    def __call__(self, results: Results) -> Verdict:
        faults = {
            place: fault for place, result in enumerate(results) if (fault := self._fault(place, result))
        }
        if not faults:
            tried = f"Right on all {len(results)} inputs tried." if len(results) > 1 else ""
            return right(tried) if self.reference else WELL_FORMED

        place = min(faults, key=lambda place: evidence.size(self.inputs[place]))
        # A formula's expected value would give its key away; so would one of several right results mislead.
        shows_expected = isinstance(self.exercise, Function) and self.reference and not self.verify
        expected = [self._result_of(self.reference, place)] if shows_expected else []
        verdict = Verdict(
            Status.WRONG,
            faults[place],
            cause=results[place].get("error", ""),
            evidence=evidence.failing_call(self.exercise.id, self.inputs[place], results[place], *expected),
            failing_input=place,
            describes_result=isinstance(faults[place], _Description),
        )
        order = [place, *(other for other in range(len(results)) if other != place)]
        for mistake in self.mistakes:
            if all(self._matches(mistake, other, results[other]) for other in order):
                return replace(
                    verdict, message=mistake.message, mistakes=(mistake.message,), describes_result=False
                )
        if faults[place] == _DIFFERENT:
            return replace(verdict, message=self._pattern(results, len(faults)))
        return verdict

    def _compute(self, function: Callable[..., Any], place: int) -> Any:
        if isinstance(function, Recorded):
            return function.at(place)
        with np.errstate(all="ignore"):
            return function(*deepcopy(self.inputs[place]).values())

    def _agree(self, got: Any, expected: Any) -> bool:
        return compare.agree(got, expected, self.exercise.rtol, self.exercise.atol)

    def _fault(self, place: int, result: dict[str, Any]) -> str | None:
        if "error" in result:
            advice = next((text for sign, text in _ADVICE.items() if sign in result["error"]), "")
            return f"Your code stopped with an error. {advice}".strip()
        if result["value"] is None and self.inputs[place]:
            return "Your function returned `None`. Is a `return` missing?"
        try:
            if self.reference is None:
                return self._form_fault(result["value"])
            expected = self._result_of(self.reference, place)
            got = compare.conform(result["value"], expected, self.exercise.returns)
        except FormError as error:
            return _Description(error)
        if compare.has_nan(got):
            return "Your result holds NaN. Look for 0/0, or the root or logarithm of a negative number."
        if self.verify:
            fault = verified(self.verify, got, expected, *self.inputs[place].values())
            return _Description(fault) if fault else None
        if self._agree(got, expected):
            return None
        if self.exercise.returns:
            named = zip(self.exercise.returns, got, expected, strict=True)
            wrong = [f"`{name}`" for name, mine, theirs in named if not self._agree(mine, theirs)]
            return f"In your result, {' and '.join(wrong)} {'are' if wrong[1:] else 'is'} not as expected."
        return _DIFFERENT

    def _form_fault(self, data: Any) -> str | None:
        names = self.exercise.returns
        pieces = compare.several(data, names, "The result") if names else [data]
        numeric = [compare.numbers(piece, "The result") for piece in pieces]
        return "Your result holds NaN." if compare.has_nan(tuple(numeric)) else None

    def _matches(self, mistake: Mistake, place: int, result: dict[str, Any]) -> bool:
        try:
            mistaken = self._result_of(mistake.answer, place)
        except Exception as error:
            return type(error).__name__ in result.get("error", "")
        try:
            return "value" in result and self._agree(compare.conform(result["value"], mistaken), mistaken)
        except FormError:
            return False

    def _pattern(self, results: Results, failures: int) -> str:
        """What the wrong results have in common, when no known mistake explains them."""
        if failures <= len(results) / 3:
            passed = f"Right on {len(results) - failures} of {len(results)} inputs"
            return f"{passed}, so the idea is there. Look for a special case."
        try:
            expected = [self._result_of(self.reference, place) for place in range(len(results))]
            got = [
                compare.conform(result.get("value"), like)
                for result, like in zip(results, expected, strict=True)
            ]
            mine, theirs = (
                np.concatenate([np.ravel(x) for x in side], dtype=float) for side in (got, expected)
            )
        except (ValueError, TypeError):
            return _DIFFERENT
        if not np.isfinite([mine, theirs]).all() or len(np.unique(theirs)) < 3 or np.ptp(mine) == 0:
            return _DIFFERENT
        factor = mine @ theirs / (theirs @ theirs)
        if np.allclose(mine, -theirs):
            return "Your result has the right size but the opposite sign."
        if np.allclose(mine, factor * theirs, rtol=1e-7, atol=0):
            return "Your result is the expected one times a constant: a factor is missing or left over."
        if np.allclose(mine - theirs, mine[0] - theirs[0], rtol=1e-7, atol=0):
            return "Your result is the expected one plus a constant: a term is missing or left over."
        return _DIFFERENT


def verified(verify: Callable[..., str | None], *arguments: Any) -> str | None:
    """What `verify` finds wrong. An answer too degenerate to examine, such as a singular matrix, is wrong."""
    try:
        with np.errstate(over="raise", divide="raise", invalid="raise", under="ignore"):
            return verify(*arguments)
    except (ValueError, ArithmeticError, IndexError):
        return "The property asked for cannot be evaluated on your answer: it is degenerate or out of range."
