"""Run edited copies of a student's code, apart from their notebook and within a time limit."""

import ast
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from numbers import Integral
from types import FrameType
from typing import Any

import numpy as np

from course_kit.check.ask import call
from course_kit.check.edits import NUMPY, with_children
from course_kit.check.kinds import Case
from course_kit.check.own_code import Namespace

_POWER = "_hdstats_power"
_LARGEST_EXPONENT = 22
_EVENTS_BETWEEN_LOOKS = 50
_NOWHERE = {"lineno": 1, "col_offset": 0, "end_lineno": 1, "end_col_offset": 0}


class _OutOfTime(BaseException):
    pass


class Rehearsal:
    def __init__(self, id: str, namespace: Namespace) -> None:
        self._id = id
        self._names = {NUMPY: np, **namespace, _POWER: _power}
        self._tamed: dict[ast.AST, Any] = {}

    def results(
        self, program: ast.AST, inputs: Sequence[Case], seconds: float, is_strict: bool = False
    ) -> list[dict[str, Any]] | None:
        """None if the program cannot define the answer, or takes too long.

        When strict, it fails at the first NaN or infinity: given those, LAPACK prints complaints or never ends.
        """
        scratch = dict(self._names)
        try:
            compiled = compile(self._tame(program), "<edited>", "exec")
            with (
                np.errstate(all="raise" if is_strict else "ignore", under="ignore"),
                _limited(seconds, scratch),
            ):
                exec(compiled, scratch)
                return [call(scratch[self._id], case, scratch, _kind_of) for case in inputs]
        except (Exception, SystemExit, _OutOfTime):
            return None

    def _tame(self, node: ast.AST) -> Any:
        """A copy that can be stopped. Edited programs share most of their nodes, so each is copied once."""
        if node not in self._tamed:
            new = with_children(node, self._tame)
            if isinstance(new, ast.BinOp) and isinstance(new.op, ast.Pow):
                new = ast.Call(ast.Name(_POWER, ast.Load(), **_NOWHERE), [new.left, new.right], [])
            elif isinstance(new, ast.ExceptHandler) and not new.type:
                new.type = ast.Name("Exception", ast.Load(), **_NOWHERE)
            if new._attributes:
                vars(new).update(_NOWHERE)
            self._tamed[node] = new
        return self._tamed[node]


def _kind_of(error: BaseException, namespace: Namespace) -> str:
    return type(error).__name__


def _power(base: Any, exponent: Any) -> Any:
    """A huge whole number could become the size of an array, and fill the memory before any limit is felt."""
    is_whole = isinstance(exponent, Integral) and isinstance(base, Integral)
    if is_whole and exponent > _LARGEST_EXPONENT and abs(base) > 1:
        raise OverflowError
    return base**exponent


@contextmanager
def _limited(seconds: float, scratch: Namespace) -> Iterator[None]:
    """By tracing, since timers and signals serve neither Windows nor a thread other than the main one."""
    end, events = time.thread_time() + seconds, 0

    def look(frame: FrameType, event: str, argument: Any) -> Callable[..., Any] | None:
        nonlocal events
        events += 1
        if events % _EVENTS_BETWEEN_LOOKS == 0 and time.thread_time() > end:
            raise _OutOfTime
        # Line by line only in the notebook's code.
        return look if frame.f_globals.get("__name__") == scratch.get("__name__") else None

    previous = sys.gettrace()
    sys.settrace(look)
    try:
        yield
    finally:
        sys.settrace(previous)
