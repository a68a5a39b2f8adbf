"""Ask an answer for its results. This side runs the student's code, and knows no key."""

import io
import logging
import random
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from copy import deepcopy
from dataclasses import dataclass, field
from dis import get_instructions
from types import FunctionType
from typing import Any, Literal

import numpy as np

from course_kit.check.ban import Ban, BannedCall
from course_kit.check.kinds import Called, Case, Exercise, Function
from course_kit.check.plain import plain

Namespace = dict[str, Any]


@dataclass(frozen=True)
class Reply:
    """What an answer gave, in JSON's types.

    `results` has one {"value": plain data} or {"error": text} for each input. `detail` names the routine
    for "banned", and gives the cause for "failed".
    """

    state: Literal["missing", "blank", "banned", "failed", "answered"]
    detail: str = ""
    results: list[dict[str, Any]] = field(default_factory=list)


def ask(
    exercises: Mapping[str, Exercise],
    id: str,
    namespace: Namespace,
    inputs: Sequence[Case],
    swap: bool = False,
) -> Reply:
    """Call the answer `id` on each input. With `swap`, the exercises that it uses are the references."""
    if id not in namespace:
        return Reply("missing")
    exercise, answer = exercises[id], namespace[id]
    if is_untouched(answer):
        return Reply("blank")
    if any(inputs) and not callable(answer):
        return Reply("failed", f"{id} must be a function of {', '.join(inputs[0])}; it is a {_kind(answer)}.")

    references = used_references(exercises, id)
    ban = _ban(exercise, inputs, references if swap else {})
    try:
        with _contained(), _swapped(namespace, references if swap else {}), ban:
            results = [call(answer, case, namespace) for case in inputs]
    except BannedCall:
        results = []
    except KeyboardInterrupt:
        return Reply("failed", "Your answer was interrupted while it ran. Does every loop end?")
    if ban.broken_by:
        return Reply("banned", ban.broken_by)
    if all(result.get("error", "").startswith("NotImplementedError") for result in results):
        return Reply("blank")
    return Reply("answered", results=results)


def is_untouched(answer: object) -> bool:
    """Whether this is still the stub: `...`, or a function whose body does nothing."""
    if not isinstance(answer, FunctionType):
        return answer is Ellipsis
    return all(
        step.opname in ("RESUME", "NOP", "RETURN_VALUE")
        or ("CONST" in step.opname and step.argval in (None, ...))
        for step in get_instructions(answer)
    )


def used_references(exercises: Mapping[str, Exercise], id: str) -> dict[str, Callable[..., Any]]:
    exercise = exercises[id]
    used = [exercises[name] for name in exercise.uses] if isinstance(exercise, Called) else []
    return {earlier.id: earlier.reference for earlier in used if isinstance(earlier, Function)}


def describe_error(error: BaseException, namespace: Namespace) -> str:
    """The error, and the last line of the student's own code on its way."""
    text = "".join(traceback.format_exception_only(error)).strip()[:400]
    own = [
        (frame, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals is namespace
    ]
    if not own:
        return text
    place = traceback.StackSummary.extract(iter(own[-1:]))[0]
    return f"{text}\nat line {place.lineno} of its cell" + (f": {place.line[:200]}" if place.line else "")


def call(answer: Any, case: Case, namespace: Namespace) -> dict[str, Any]:
    """One entry of a reply's results. An answer that is not a function is its own result."""
    try:
        return {"value": plain(answer(*deepcopy(case).values()) if callable(answer) else answer)}
    except (Exception, SystemExit) as error:
        return {"error": describe_error(error, namespace)}


def _ban(exercise: Exercise, inputs: Sequence[Case], swapped: Mapping[str, Callable[..., Any]]) -> Ban:
    banned: list[Any] = ["course_kit.exercises"]
    allowed: list[Any] = [value for case in inputs for value in case.values() if callable(value)]
    if isinstance(exercise, Called):
        banned += exercise.banned
        allowed += [*exercise.allowed, *swapped.values()]
    if isinstance(exercise, Function):
        banned.append(exercise.reference)
    return Ban(banned, allowed)


@contextmanager
def _swapped(namespace: Namespace, references: Mapping[str, Callable[..., Any]]) -> Iterator[None]:
    """Put references in place of the student's functions, under every name and as default arguments."""
    by_identity = {
        id(namespace[name]): new for name, new in references.items() if callable(namespace.get(name))
    }
    changes = {name: by_identity[id(value)] for name, value in namespace.items() if id(value) in by_identity}
    changes |= references
    before = {name: namespace[name] for name in changes if name in namespace}
    own = [
        f
        for f in namespace.values()
        if references and isinstance(f, FunctionType) and f.__globals__ is namespace
    ]
    defaults = [(f, f.__defaults__, f.__kwdefaults__) for f in own]
    try:
        namespace.update(changes)
        for function, positional, named in defaults:
            function.__defaults__ = tuple(by_identity.get(id(value), value) for value in positional or ())
            function.__kwdefaults__ = {
                k: by_identity.get(id(value), value) for k, value in (named or {}).items()
            }
        yield
    finally:
        for name in changes:
            namespace.pop(name, None)
        namespace.update(before)
        for function, positional, named in defaults:
            function.__defaults__, function.__kwdefaults__ = positional, named


class _Discard(io.TextIOBase):
    def write(self, text: str) -> int:
        return len(text)


@contextmanager
def _contained() -> Iterator[None]:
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
