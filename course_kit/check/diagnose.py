"""Look further into a wrong answer than its results allow. Only practice does so, and no mark depends on it."""

import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import takewhile

from course_kit.check import compare
from course_kit.check.ask import Reply, call, contained
from course_kit.check.dependence import dependence
from course_kit.check.history import statements_run
from course_kit.check.judge import Judge
from course_kit.check.kinds import Called
from course_kit.check.own_code import Namespace
from course_kit.check.patterns import wrong_entries
from course_kit.check.recognise import both_told
from course_kit.check.repair import Search, program_of
from course_kit.check.verdict import Verdict

# Of processor time, from the start of the check.
SECONDS = 0.8
_MOST_LISTED = 8


def merits_diagnosis(judge: Judge, verdict: Verdict) -> bool:
    """A plain value is left out: some edit or other turns any small number into any other."""
    is_open = verdict.failing_input is not None and len(verdict.known_mistakes) != 1
    return (
        is_open
        and isinstance(judge.exercise, Called)
        and bool(judge.exercise.reference)
        and any(judge.inputs)
    )


def diagnosed(
    judge: Judge, reply: Reply, verdict: Verdict, namespace: Namespace, names: set[str], start: float
) -> Verdict:
    """`names` are those that the answer rests on, and `start` is when its check began."""
    with contained():
        nested = takewhile(lambda pair: time.thread_time() < start + SECONDS / 2, judge.nested_pairs())
        if not verdict.known_mistakes and (both := judge.two_mistakes(reply, nested)):
            verdict = replace(verdict, message=both_told(both), mistakes=both, is_inferred=False)
        if not verdict.known_mistakes and (found := tuple(_dependences(judge, reply, namespace))):
            verdict = _with(verdict, " ".join(found), found)
        program = program_of(names, statements_run(namespace))
        repair = Search(judge, verdict, namespace, start + SECONDS).repair(program)
    if not repair:
        entries = "" if verdict.mistakes else _entries(judge, reply, verdict)
        return _with(verdict, entries, (entries,)) if entries else verdict
    verdict = replace(verdict, repair=repair.markdown)
    if known := repair.steps[1:] and (repair.mistakes or verdict.known_mistakes):
        message = f"{both_told(known)}\n\n{repair.message}"
        return replace(verdict, message=message, mistakes=known, is_inferred=False)
    # What the results only resembled gives way to what the code shows.
    if verdict.known_mistakes or verdict.is_likeness:
        verdict = replace(verdict, message="", mistakes=(), is_likeness=False)
    return _with(verdict, repair.message, repair.findings)


def _with(verdict: Verdict, message: str, findings: tuple[str, ...]) -> Verdict:
    kept = verdict.message if verdict.mistakes or verdict.cause else ""
    return replace(
        verdict,
        message=f"{kept}\n\n{message}".strip(),
        mistakes=(*verdict.mistakes, *findings),
        is_inferred=True,
    )


def _entries(judge: Judge, reply: Reply, verdict: Verdict) -> str:
    assert isinstance(judge.exercise, Called) and verdict.failing_input is not None
    expected = judge.expected(verdict.failing_input)
    try:
        got = compare.conform(reply.results[verdict.failing_input].get("value"), expected)
    except compare.FormError:
        return ""
    agree = partial(compare.agree, rtol=judge.exercise.rtol, atol=judge.exercise.atol)
    wrong = wrong_entries(got, expected, agree)
    if not 0 < len(wrong) <= _MOST_LISTED:
        return ""
    places = f"{'indices' if wrong[1:] else 'index'} {', '.join(map(str, wrong))}"
    return f"On the input below, your result is right except at {places}."


def _dependences(judge: Judge, reply: Reply, namespace: Namespace) -> Iterator[str]:
    assert isinstance(judge.exercise, Called)
    names = judge.exercise.returns
    subjects = [f"`{name}`" for name in names] or ["Your result"]
    moves: dict[str, dict[str, list[tuple[float, float, float, float]]]] = defaultdict(
        lambda: defaultdict(list)
    )
    if any("error" in result for result in reply.results):
        return
    for probe in judge.probes:
        moved = call(namespace[judge.exercise.id], probe.case, namespace).get("value")
        four = reply.results[probe.place]["value"], judge.expected(probe.place), moved, probe.expected
        try:
            table = compare.numbers(list(four), "").astype(float, casting="safe").reshape(4, len(subjects))
        except (ValueError, TypeError):
            return
        for subject, (a, b, c, d) in zip(subjects, table.T, strict=True):
            moves[subject][probe.argument].append((a, b, c, d))
    for subject, theirs in moves.items():
        rows = [row for rows in theirs.values() for row in rows]
        tolerances = judge.exercise.rtol, judge.exercise.atol
        is_right = all(compare.agree(mine, key, *tolerances) for mine, key, *_ in rows)
        if not is_right and (words := dependence(theirs, list(judge.inputs[0]), judge.probes[0].is_valid)):
            yield f"{subject} {words}"
