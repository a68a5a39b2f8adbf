"""Run what a judge cell describes on the practice inputs, so that its slips show before a student meets them."""

import inspect
from contextlib import suppress
from copy import deepcopy

from course_kit.check import compare
from course_kit.check.bank import Bank
from course_kit.check.judge import Judge
from course_kit.check.kinds import Called, Case, Construct, Function, Mistake
from course_kit.check.plain import plain
from course_kit.source.percent import Slip


def try_out(bank: Bank, id: str, line: int) -> None:
    exercise, official = bank.exercises[id], bank.official[id]
    if isinstance(exercise, Construct):
        if not exercise.verify:
            raise Slip(line, "verify must be a function")
        example = official() if callable(official) else official
        if fault := exercise.verify(*compare.parts(plain(example), exercise.parts)):
            raise Slip(line, f"the official answer is turned down: {fault}")
        return
    assert isinstance(exercise, Called) and exercise.reference
    _require_earlier_uses(exercise, bank, line)
    inputs = Judge(bank, id).inputs
    if not inputs or not all(isinstance(case, dict) for case in inputs):
        raise Slip(line, 'cases must give dictionaries of arguments, as in {"z": z, "k": 2}')
    _require_same_arguments(official, list(inputs[0]), line)
    for case in inputs:
        expected = exercise.reference(*deepcopy(case).values())
        if expected is None:
            raise Slip(line, f"the answer to {id} gives None; is a `return` missing?")
    for mistake in exercise.mistakes:
        _try_mistake(mistake, inputs[0], line)
    if isinstance(exercise, Function) and exercise.verify:
        result = compare.conform(plain(expected), expected, exercise.returns)
        exercise.verify(result, expected, *deepcopy(case).values())


def _require_earlier_uses(exercise: Called, bank: Bank, line: int) -> None:
    ids = list(bank.exercises)
    for used in exercise.uses:
        if used not in ids[: ids.index(exercise.id)] or not isinstance(bank.exercises[used], Called):
            raise Slip(line, f"{exercise.id} uses {used!r}, which is not an earlier function or formula")


def _require_same_arguments(official: object, given: list[str], line: int) -> None:
    wanted = list(inspect.signature(official).parameters) if callable(official) else []
    is_shuffled = sorted(wanted) == sorted(given) and wanted != given
    if is_shuffled or not (_takes(official, len(given)) if callable(official) else not given):
        raise Slip(line, f"the cases give ({', '.join(given)}), and the answer takes ({', '.join(wanted)})")


def _try_mistake(mistake: Mistake, case: Case, line: int) -> None:
    if not _takes(mistake.answer, len(case)):
        place = mistake.answer.__code__.co_firstlineno if inspect.isfunction(mistake.answer) else line
        raise Slip(place, f"a mistake takes the same arguments as the answer: ({', '.join(case)})")
    # A mistake may fail as a student's code would, but not on a misspelt name.
    with suppress(ArithmeticError, LookupError, RuntimeError, TypeError, ValueError):
        mistake.answer(*deepcopy(case).values())


def _takes(function: object, count: int) -> bool:
    try:
        inspect.signature(function).bind(*range(count))  # type: ignore[arg-type]
    except TypeError:
        return False
    except ValueError:  # A compiled routine may not say what it takes.
        pass
    return True
