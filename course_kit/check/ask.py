"""Ask an answer for its results. This side runs the student's code, and knows no key."""

import ast
import io
import logging
import os
import random
import sys
import traceback
import warnings
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from copy import deepcopy
from dataclasses import dataclass, field
from dis import get_instructions
from types import FunctionType
from typing import Any, Literal

import numpy as np

from course_kit.check.advice import error_text
from course_kit.check.ban import Ban
from course_kit.check.kinds import Called, Case, Exercise
from course_kit.check.own_code import Namespace, is_own
from course_kit.check.plain import plain
from course_kit.check.reach import Reach
from course_kit.check.stand_ins import StandIns
from course_kit.check.verdict import STOPPED

# Words an error for the student.
Describe = Callable[[BaseException, Namespace], str]


@dataclass(frozen=True)
class Reply:
    """What an answer gave, in JSON's types.

    `results` has one {"value": plain data} or {"error": text} for each input. Beside a value, "overwrote" gives the
    place of an argument that was changed. `detail` names the routine for "banned", and gives the cause for "failed".
    """

    state: Literal["missing", "blank", "banned", "failed", "answered"]
    detail: str = ""
    results: list[dict[str, Any]] = field(default_factory=list)


INTERRUPTED = Reply("failed", STOPPED.cause)


def describe_error(error: BaseException, namespace: Namespace) -> str:
    """The error, and the last line of the student's own code on its way."""
    text = error_text(error)
    if not (place := last_own_line(error, namespace)):
        return text
    is_helper = place.filename.endswith(".py") and os.path.isfile(place.filename)
    where = os.path.basename(place.filename) if is_helper else "its cell"
    return f"{text}\nat line {place.lineno} of {where}" + (f": {place.line[:200]}" if place.line else "")


def last_own_line(error: BaseException, namespace: Namespace) -> traceback.FrameSummary | None:
    own = [step for step in traceback.walk_tb(error.__traceback__) if is_own(step[0].f_globals, namespace)]
    return traceback.StackSummary.extract(iter(own[-1:]))[0] if own else None


def ask(
    exercises: Mapping[str, Exercise],
    id: str,
    namespace: Namespace,
    inputs: Sequence[Case],
    describe: Describe = describe_error,
) -> Reply:
    """Call the answer `id` on each input."""
    if id not in namespace:
        return Reply("missing")
    answer = namespace[id]
    if is_untouched(answer):
        return Reply("blank")
    if any(inputs) and not callable(answer):
        return Reply("failed", f"{id} must be a function of {', '.join(inputs[0])}; it is a {_kind(answer)}.")
    if type(answer) in (str, int, float):
        # No code of the student's has to run.
        return Reply("answered", results=[call(answer, case, namespace) for case in inputs])

    try:
        with contained(), ban_of(exercises[id], inputs, namespace) as ban:
            results = [call(answer, case, namespace, describe) for case in inputs if not ban.broken_by]
    except KeyboardInterrupt:
        return INTERRUPTED
    if ban.broken_by:
        return Reply("banned", ban.broken_by)
    if all(result.get("error", "").startswith("NotImplementedError") for result in results):
        return Reply("blank")
    return Reply("answered", results=results)


def ask_again(
    exercises: Mapping[str, Exercise],
    id: str,
    namespace: Namespace,
    inputs: Sequence[Case],
    history: Sequence[ast.stmt],
    stand_ins: StandIns,
    describe: Describe = describe_error,
) -> Reply:
    """As `ask`, with right versions of other exercises. `history` holds the statements that have run."""
    statements = reach_of(exercises, id, namespace, history).statements
    try:
        with contained(), stand_ins.placed(id, namespace, statements):
            return ask(exercises, id, namespace, inputs, describe)
    except KeyboardInterrupt:
        return INTERRUPTED


def reach_of(
    exercises: Mapping[str, Exercise], id: str, namespace: Namespace, history: Sequence[ast.stmt]
) -> Reach:
    return Reach(id, [other for other, e in exercises.items() if isinstance(e, Called)], namespace, history)


def leans_on(
    exercises: Mapping[str, Exercise],
    id: str,
    namespace: Namespace,
    history: Sequence[ast.stmt],
    failed: Container[str] = (),
) -> list[str]:
    """The exercises to stand in for: those reached, and those in `uses` however the answer gets at them.

    A later exercise that is not attempted holds no slip, and would only do this one's work for it. The names
    in `failed` were attempted, by code that did not run.
    """
    exercise, order = exercises[id], list(exercises)
    reached = {
        other
        for other in reach_of(exercises, id, namespace, history).exercises
        if order.index(other) < order.index(id)
        or other in failed
        or not is_untouched(namespace.get(other, ...))
    }
    listed = exercise.uses if isinstance(exercise, Called) and id in namespace else ()
    return sorted(reached.union(listed))


def is_untouched(answer: object) -> bool:
    """Whether this is still the stub: `...`, or a function whose body does nothing."""
    if not isinstance(answer, FunctionType):
        return answer is Ellipsis
    return all(
        step.opname in ("RESUME", "NOP", "RETURN_VALUE")
        or ("CONST" in step.opname and step.argval in (None, ...))
        for step in get_instructions(answer)
    )


def call(
    answer: Any, case: Case, namespace: Namespace, describe: Describe = describe_error
) -> dict[str, Any]:
    """One entry of a reply's results. An answer that is not a function is its own result."""
    try:
        is_fixed = all(type(value) in (int, float) for value in case.values())
        arguments = list((case if is_fixed else deepcopy(case)).values())
        result = {"value": plain(answer(*arguments) if callable(answer) else answer)}
        for place, (before, after) in enumerate(zip(case.values(), arguments, strict=True)):
            if isinstance(before, np.ndarray) and before.tobytes() != after.tobytes():
                return result | {"overwrote": place}
        return result
    except (Exception, SystemExit) as error:
        return {"error": describe(error, namespace)}


def ban_of(exercise: Exercise, inputs: Sequence[Case], namespace: Namespace) -> Ban:
    banned: list[Any] = ["course_kit.exercises"]
    allowed: list[Any] = [value for case in inputs for value in case.values() if callable(value)]
    if isinstance(exercise, Called):
        banned += exercise.banned
        allowed += exercise.allowed
    return Ban(banned, allowed, namespace)


class _Discard(io.TextIOBase):
    def write(self, text: str) -> int:
        return len(text)


@contextmanager
def contained() -> Iterator[None]:
    """No prints, warnings or figures (nbgrader gives 0 for any stderr), and the same draws every time."""
    with ExitStack() as stack:
        stack.enter_context(redirect_stdout(_Discard()))
        stack.enter_context(redirect_stderr(_Discard()))
        stack.enter_context(warnings.catch_warnings(action="ignore"))
        stack.enter_context(np.errstate(all="ignore"))
        stack.callback(logging.disable, logging.root.manager.disable)
        logging.disable()
        stack.callback(random.setstate, random.getstate())
        random.seed(0)
        stack.callback(np.random.set_state, np.random.get_state())  # noqa: NPY002
        np.random.seed(0)  # noqa: NPY002
        if capture := sys.modules.get("IPython.utils.capture"):
            stack.enter_context(capture.capture_output(stdout=False, stderr=False))
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            already_open = set(pyplot.get_fignums())
            stack.callback(lambda: [pyplot.close(new) for new in set(pyplot.get_fignums()) - already_open])
        yield


def _kind(value: object) -> str:
    return type(value).__name__[:60]
