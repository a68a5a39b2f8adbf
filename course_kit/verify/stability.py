"""Find keys and known mistakes whose result depends on round-off, and so on the machine that grades.

Each input is nudged a few times, and the result must stay the same in the judge's eyes. A nudge leaves whole
numbers and ties alone, and some singular systems raise however they are nudged, so solvers are watched too.
"""

import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from random import Random
from types import CodeType, FrameType
from typing import Any

import numpy as np

from course_kit.check import compare, evidence
from course_kit.check.judge import Judge
from course_kit.check.judge_results import verified
from course_kit.check.kinds import Called, Case, Function
from course_kit.check.plain import plain
from course_kit.check.recorded import Raised, fail_alike, outcome
from course_kit.verify.nudge import Nudge

# Each is tried in both directions, so that a result on a knife's edge falls off it.
_NUDGES = 2
_SOLVER_MODULES = ("numpy.linalg", "scipy.linalg")
_SOLVERS = {"solve", "inv", "cholesky", "cho_factor", "lu_factor", "solve_triangular"}

Verify = Callable[..., str | None]


def instabilities(judge: Judge, seed: str) -> Iterator[str]:
    """One line for the key, and for each known mistake, that is unstable on one of the judge's inputs."""
    exercise = judge.exercise
    if not isinstance(exercise, Called):
        return
    key, mistakes = exercise.reference, exercise.mistakes
    verify = exercise.verify if isinstance(exercise, Function) else None
    assert key
    subjects = [("the key", key, verify, "a right answer could lose its marks")]
    # The judge recognises a mistake within the tolerance, even where `verify` decides what is right.
    subjects += [
        (f"the mistake {mistake.message[:50]!r}", mistake.answer, None, "it could go unrecognised")
        for mistake in mistakes
    ]
    for name, function, accepts, harm in subjects:
        for place, case in enumerate(judge.inputs):
            if symptom := _symptom(exercise, function, accepts, case, Random(f"{seed}/{place}")):
                yield (
                    f"under seed {seed}, {name} depends on round-off at input {place + 1} of "
                    f"{len(judge.inputs)}, so {harm}: {symptom}\n{evidence.failing_call(exercise.id, case, {})}"
                )
                break


def _symptom(
    exercise: Called, function: Callable[..., Any], verify: Verify | None, case: Case, random: Random
) -> str | None:
    """What shows that `function` is unstable at `case`, and what to do about it."""
    with _Watch().watching() as watch:
        expected = _outcome(function, case)
    if any(map(_is_singular, watch.solved)):
        return "it solves a singular system. Change `cases` so that the system is regular."
    if any(map(_has_arbitrary_q, watch.factored)):
        return "it takes the QR of dependent columns. Change `cases` so that they are independent."
    for salt in [random.getrandbits(64) for _ in range(_NUDGES)]:
        for direction in 1, -1:
            got = _outcome(function, Nudge(salt, direction, watch.constants)(case))
            if not _same(exercise, verify, case, got, expected):
                return (
                    "its result changes with the last digit of the input. Change `cases`: keep away from "
                    "ill-conditioned problems, and write a tie or a boundary with numbers that are exact in "
                    "binary, such as 3 or 0.25. A `verify` must allow for round-off."
                )
    return None


def _outcome(function: Callable[..., Any], case: Case) -> Any:
    with warnings.catch_warnings(action="ignore"):
        return outcome(function, case)


def _same(exercise: Called, verify: Verify | None, case: Case, got: Any, expected: Any) -> bool:
    if isinstance(got, Raised) or isinstance(expected, Raised):
        return fail_alike(got, expected)
    try:
        got = compare.conform(plain(got), expected)
    except compare.FormError:
        return False
    if verify:
        return not verified(verify, got, expected, *case.values())
    return compare.agree(got, expected, exercise.rtol, exercise.atol)


def _is_singular(matrix: Any) -> bool:
    """Whether a square matrix, or one of a stack, lacks full rank whatever the units of its rows and columns."""
    if matrix.ndim < 2 or matrix.shape[-1] != matrix.shape[-2] or matrix.dtype.kind not in "biufc":
        return False
    if not matrix.size or not np.isfinite(matrix).all():
        return False
    for axis in -1, -2:
        largest = np.abs(matrix).max(axis, keepdims=True)
        matrix = matrix / np.where(largest > 0, largest, 1)
    return bool(np.any(np.linalg.matrix_rank(matrix) < matrix.shape[-1]))


def _has_arbitrary_q(matrix: Any) -> bool:
    """Whether QR makes a column of Q from the round-off that a dependent column leaves. An exact 0 is harmless."""
    if matrix.ndim != 2 or matrix.dtype.kind not in "biufc":
        return False
    left = np.abs(np.linalg.qr(matrix).R.diagonal())
    lengths = np.linalg.norm(matrix, axis=0)[: len(left)]
    return bool(np.any((left > 0) & (left < 1e-13 * lengths)))


class _Watch:
    """Notes the matrices that a call hands to a solver or to QR, and the constants that its code names.

    An input equal to such a constant, as in `p <= 0.05`, is on a boundary on purpose.
    """

    def __init__(self) -> None:
        self.solved: list[Any] = []
        self.factored: list[Any] = []
        self.constants: set[float] = set()
        self._read: set[CodeType] = set()

    @contextmanager
    def watching(self) -> Iterator["_Watch"]:
        previous = sys.gettrace()
        sys.settrace(self._on_call)
        try:
            yield self
        finally:
            sys.settrace(previous)

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> None:
        code = frame.f_code
        module = frame.f_globals.get("__name__", "")
        if code.co_name in _SOLVERS and module.startswith(_SOLVER_MODULES):
            self.solved.append(np.array(frame.f_locals[code.co_varnames[0]]))
        elif code.co_name == "qr" and module.startswith(_SOLVER_MODULES):
            if not frame.f_locals.get("pivoting"):
                self.factored.append(np.array(frame.f_locals["a"]))
        elif code not in self._read:
            self._read.add(code)
            named = [*code.co_consts, *map(frame.f_globals.get, code.co_names)]
            self.constants |= {abs(value) for value in named if isinstance(value, float)}
