"""Everything that must hold of each check of a unit."""

import pickle
import sys
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from types import FrameType
from typing import Any

import numpy as np

from course_kit import cells, paths
from course_kit.check.ask import call, is_untouched
from course_kit.check.ban import frame_name, runs_one_of
from course_kit.check.bank import Bank
from course_kit.check.judge import PRACTICE_SEED
from course_kit.check.keys import OrderKey
from course_kit.check.kinds import Called, Choice, Construct, Exercise, Order, dotted_name
from course_kit.check.verdict import Status, Verdict
from course_kit.handout.leaks import leaks, own_modules
from course_kit.handout.record import gives_itself_away, record, withheld_checks
from course_kit.verify.bench import Bench
from course_kit.verify.proofs import false_lines
from course_kit.verify.stability import instabilities


def faults(unit: str, seeds: int) -> Iterator[str]:
    """One line for each fault, with the official answers and known mistakes tried under `seeds` seeds."""
    bench = Bench(unit)
    stubs = bench.run(*cells.answers(paths.student_notebook(unit)).values())
    handed_out = pickle.loads(record(bench.bank))
    yield from leaks(bench.bank, own_modules(unit))
    yield from false_lines(unit)
    withheld = dict(withheld_checks(bench.bank))
    for id in bench.answers:
        exercise = bench.bank.exercises[id]
        found = [] if is_untouched(stubs.get(id)) else ["the stub already does something, so looks attempted"]
        found += [withheld[id]] if id in withheld else _in_a_hand_out(bench, exercise, handed_out)
        found += _lazy_answers(bench, exercise)
        if isinstance(exercise, Called):
            found += _declarations(bench, exercise)
            found += _round_inputs(bench, exercise)
        if isinstance(exercise, Construct):
            found += _near_misses(bench, exercise)
        for seed in (PRACTICE_SEED, *map(str, range(1, seeds if isinstance(exercise, Called) else 1))):
            if (verdict := bench.verdict(id, seed=seed)).status is not Status.RIGHT:
                found.append(f"the official answer fails under seed {seed}: {_told(verdict)}")
            found += _mistakes(bench, exercise, seed)
            found += instabilities(bench.judge(id, seed), seed)
            if found:
                break
        yield from (f"{unit}, {id}: {fault}" for fault in found)


def _told(verdict: Verdict) -> str:
    return " ".join(filter(None, (verdict.message, verdict.cause, verdict.evidence)))


def _on_answer(bench: Bench, id: str, answer: Any, seed: str = PRACTICE_SEED) -> Verdict:
    """The verdict on `answer`, called with no ban: known mistakes are written on top of course_lib."""
    with np.errstate(all="ignore"):
        results = [call(answer, case, {}) for case in bench.judge(id, seed).inputs]
    return bench.verdict_on_results(id, results, seed)


def _in_a_hand_out(bench: Bench, exercise: Exercise, handed_out: Bank) -> Iterator[str]:
    is_judged = isinstance(exercise, Construct) or (
        isinstance(exercise, Called) and not gives_itself_away(bench.bank, exercise.id)
    )
    verdict = bench.verdict(exercise.id, bank=handed_out)
    if verdict.status is not (Status.RIGHT if is_judged else Status.WELL_FORMED):
        yield f"in a hand-out, the official answer is {verdict.status}: {_told(verdict)}"


def _lazy_answers(bench: Bench, exercise: Exercise) -> Iterator[str]:
    lazy: dict[str, Any] = {"None": None, "NaN": np.nan, "an empty list": []}
    if any(inputs := bench.judge(exercise.id).inputs):
        lazy |= {"0": 0, "1": 1, "True": True, "False": False}
        for place, name in enumerate(inputs[0]):
            lazy[f"{name} unchanged"] = lambda *arguments, place=place: arguments[place]
            lazy[f"zeros like {name}"] = lambda *arguments, place=place: np.zeros(
                np.shape(arguments[place])[-1:]
            )
        lazy["always the first result"] = call(bench.official[exercise.id], inputs[0], {}).get("value")
    if isinstance(exercise, Choice | Order):
        lazy["every letter, in the order shown"] = exercise.labels
    if isinstance(key := bench.bank.keys.get(exercise.id), OrderKey):
        for step, name in ((1, "as shown"), (-1, "backwards")):
            if _on_answer(bench, exercise.id, sorted(key.steps)[::step]).credit > 0.5:
                yield f"the true steps {name} earn over half the marks: shuffle them"
    for name, answer in lazy.items():
        if _on_answer(bench, exercise.id, answer).credit > 0:
            yield f"this answer earns marks: {name}"


def _round_inputs(bench: Bench, exercise: Called) -> Iterator[str]:
    """Only where the inputs are to blame: the results are round, though they come from real arguments."""
    assert exercise.reference
    inputs = bench.judge(exercise.id).inputs
    values = [value for case in inputs for value in case.values()]
    if not any(isinstance(v, float | np.ndarray) and np.asarray(v).dtype.kind == "f" for v in values):
        return
    results = [call(exercise.reference, case, {}).get("value") for case in inputs]
    if _rounded(results, 4) == _rounded(results, 9) != _rounded(results, 0):
        yield "a result that is rounded to 4 decimals earns marks: draw some inputs that are not round"


def _rounded(data: Any, decimals: int) -> Any:
    if isinstance(data, list):
        return [_rounded(entry, decimals) for entry in data]
    return round(data, decimals) if isinstance(data, float) else data


def _declarations(bench: Bench, exercise: Called) -> Iterator[str]:
    judge = bench.judge(exercise.id)
    declared = [dotted_name(routine) for routine in (*exercise.banned, *exercise.allowed)]
    assert exercise.reference
    for name in sorted(_undeclared_calls(exercise.reference, judge.inputs[0], declared)):
        yield f"the key calls {name}: list it as banned or as allowed"


def _undeclared_calls(
    reference: Callable[..., Any], case: dict[str, Any], declared: Sequence[str]
) -> set[str]:
    """The public routines of course_lib through which the reference enters it, less those declared."""
    found: set[str] = set()

    def on_call(frame: FrameType, event: str, argument: Any) -> None:
        caller, name = frame.f_back, frame.f_code.co_name
        entering = runs_one_of(frame, ["course_lib"]) and caller and not runs_one_of(caller, ["course_lib"])
        if (
            entering
            and name == frame.f_code.co_qualname
            and name[0].isalpha()
            and not runs_one_of(frame, declared)
        ):
            found.add(frame_name(frame))

    arguments, previous = deepcopy(case).values(), sys.gettrace()
    sys.settrace(on_call)
    try:
        reference(*arguments)
    finally:
        sys.settrace(previous)
    return found


def _mistakes(bench: Bench, exercise: Exercise, seed: str) -> Iterator[str]:
    for mistake in exercise.mistakes if isinstance(exercise, Called) else ():
        verdict = _on_answer(bench, exercise.id, mistake.answer, seed)
        if verdict.known_mistakes != (mistake.message,):
            outcome = f"{verdict.status}: {_told(verdict)}"
            yield f"under seed {seed}, the mistake {mistake.message[:50]!r} is judged {outcome}"


def _near_misses(bench: Bench, exercise: Construct) -> Iterator[str]:
    verdicts = [_on_answer(bench, exercise.id, miss) for miss in exercise.near_misses]
    if not verdicts:
        yield "needs near misses"
    for place, verdict in enumerate(verdicts):
        if verdict.status is not Status.WRONG:
            yield f"near miss {place} passes"
        elif verdict.message in (earlier.message for earlier in verdicts[:place]):
            yield f"near miss {place} draws the message of an earlier one"
