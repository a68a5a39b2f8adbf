"""Record what each key and known mistake returns on the practice inputs, and leave their code behind."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import replace
from functools import partial
from types import FunctionType
from typing import Any, cast
from unittest.mock import patch

from course_kit import paths
from course_kit.check import portable
from course_kit.check.bank import Bank, Question
from course_kit.check.judge import Judge
from course_kit.check.kinds import Called, Case, Construct, Exercise, Function, Mistake, Pair, given_cases
from course_kit.check.portable import globals_read
from course_kit.check.recorded import Recorded, call_key, outcome
from course_kit.drills.marked import DrillKey, MarkedDrill, for_a_hand_out
from course_kit.errors import CourseError

# A solver's inner loop makes far more, and no student's would make the same ones.
_MOST_CALLS = 300


def record(bank: Bank) -> bytes:
    """The bank that `load_bank` finds in a hand-out. Only property checks and callable inputs go as code."""
    inputs = {id: Judge(bank, id).inputs for id, one in bank.exercises.items() if isinstance(one, Called)}
    calls = _calls_between(bank, inputs)
    exercises = {
        id: _recorded(bank, one, inputs.get(id, []), calls.get(id, {})) for id, one in bank.exercises.items()
    }
    for id, _ in withheld_checks(bank):
        exercises[id] = _form_only(exercises[id])
    return _portable(Bank(bank.unit, exercises, questions=_asked(bank)), bank)


def exam_record(bank: Bank) -> bytes:
    """The same for an exam: the inputs on which to try an answer's form, and nothing to judge it by."""
    exercises = {}
    for id, exercise in bank.exercises.items():
        if isinstance(exercise, Called):
            exercise = _form_only(_with_inputs(exercise, Judge(bank, id).inputs))
        elif isinstance(exercise, Construct):
            exercise = replace(exercise, verify=None, near_misses=())
        elif isinstance(exercise, MarkedDrill):
            exercise = _recorded(bank, exercise, [], {})
        exercises[id] = replace(exercise, hints=())
    asked = {name: Question(one.label, "") for name, one in _asked(bank).items()}
    return _portable(Bank(bank.unit, exercises, questions=asked, is_exam=True), bank)


def _asked(bank: Bank) -> dict[str, Question]:
    """A chapter's own settings serve only its tests."""
    return {name: one for name, one in bank.questions.items() if one.statement or name in bank.exercises}


def _portable(public: Bank, bank: Bank) -> bytes:
    try:
        return portable.dumps(public, secrets(bank))
    except portable.NotPortable as refusal:
        raise CourseError(_obstacle(bank, refusal, "an input")) from None


def withheld_checks(bank: Bank) -> Iterator[tuple[str, str]]:
    """The exercises whose `verify` cannot go to students, each with a sentence that says why."""
    for id, exercise in bank.exercises.items():
        try:
            portable.dumps(getattr(exercise, "verify", None), secrets(bank))
        except portable.NotPortable as refusal:
            why = _obstacle(bank, refusal, f"the `verify` of {id}")
            yield id, f'{why}. In a hand-out, that check says only "well formed".'


def _obstacle(bank: Bank, refusal: portable.NotPortable, user: str) -> str:
    (thing,) = refusal.args
    if isinstance(thing, type):
        place, why = f"{paths.source(bank.unit)}", "a class, whose place is the unit's helpers.py"
    else:
        place, why = f"{paths.source(bank.unit)}:{thing.__code__.co_firstlineno}", "a key or a known mistake"
    return f"{place}: {user} uses {thing.__name__}, which cannot go to students since it is {why}"


def _form_only(exercise: Exercise) -> Exercise:
    if isinstance(exercise, Construct):
        return replace(exercise, verify=None)
    assert isinstance(exercise, Called)
    exercise = replace(exercise, reference=None, mistakes=(), pairs=(), probes=())
    return replace(exercise, verify=None) if isinstance(exercise, Function) else exercise


def gives_itself_away(bank: Bank, id: str) -> bool:
    """Whether grading asks for nothing but the practice results, as it does of a plain value."""
    practice = {portable.dumps(case) for case in Judge(bank, id).inputs}
    return all(portable.dumps(case) in practice for seed in "123" for case in Judge(bank, id, seed).inputs)


def secrets(bank: Bank) -> list[Callable[..., Any]]:
    called = [one for one in bank.exercises.values() if isinstance(one, Called)]
    found = [bank.official[one.id] for one in called] + [one.reference for one in called]
    return [
        function
        for function in (*found, *(m.answer for one in called for m in one.mistakes))
        if callable(function)
    ]


def _recorded(bank: Bank, exercise: Exercise, inputs: list[Case], calls: dict[str, Any]) -> Exercise:
    if isinstance(exercise, Construct):
        return replace(exercise, near_misses=())
    if isinstance(exercise, MarkedDrill):
        return for_a_hand_out(exercise, cast(DrillKey, bank.keys[exercise.id]))
    if not isinstance(exercise, Called):
        return exercise
    judge = Judge(bank, exercise.id)
    exercise = _with_inputs(exercise, inputs)
    if gives_itself_away(bank, exercise.id):
        return _form_only(exercise)
    mistakes = [
        Mistake(one.message, Recorded([outcome(one.answer, case) for case in inputs]))
        for one in exercise.mistakes
    ]
    pairs = [
        Pair(one.messages, Recorded([outcome(one.answer, case) for case in inputs]))
        for one in judge.nested_pairs()
    ]
    exercise = replace(exercise, mistakes=mistakes, pairs=pairs, probes=judge.probes)
    assert exercise.reference
    is_open_book = isinstance(exercise, Function) and exercise.reference.__module__.startswith("course_lib.")
    if is_open_book:
        return exercise
    return replace(
        exercise, reference=Recorded([outcome(exercise.reference, case) for case in inputs], calls)
    )


def _with_inputs(exercise: Called, inputs: list[Case]) -> Called:
    return replace(exercise, cases=partial(given_cases, inputs), **exercise.bans_by_name())


def _calls_between(bank: Bank, inputs: dict[str, list[Case]]) -> dict[str, dict[str, Any]]:
    """By exercise: what the official answers to the others ask of it, and get."""
    functions = {id: bank.official[id] for id in inputs if callable(bank.official[id])}
    calls: dict[str, dict[str, Any]] = {id: {} for id in functions}

    def spy(id: str, made: list[Any], *arguments: Any, **options: Any) -> Any:
        before = deepcopy(arguments) if len(made) <= _MOST_CALLS else None
        result = functions[id](*arguments, **options)
        if before is not None and not options:
            made.append((id, before, deepcopy(result)))
        return result

    for caller, function in functions.items():
        if not isinstance(function, FunctionType) or functions.keys().isdisjoint(
            globals_read(function.__code__)
        ):
            continue
        made: list[Any] = []
        with patch.dict(bank.official, {id: partial(spy, id, made) for id in functions if id != caller}):
            for case in inputs[caller]:
                outcome(function, case)
        for id, arguments, result in made if len(made) <= _MOST_CALLS else ():
            calls[id][call_key(arguments)] = result
    return calls
