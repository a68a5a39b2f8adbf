"""Notice, while an answer runs, that it calls a routine it was asked to write, under whatever alias."""

import sys
from collections.abc import Iterable
from functools import partial
from inspect import CO_OPTIMIZED, unwrap
from types import CodeType, FrameType
from typing import Any, Self

from course_kit.check.kinds import Routine


class BannedCall(BaseException):
    """Not an Exception, so that a student's `except Exception` lets it through."""


class Ban:
    """Inside `with Ban(...) as ban`, a banned call stops the code and leaves its name in `ban.broken_by`."""

    def __init__(self, banned: Iterable[Routine], allowed: Iterable[Routine] = ()) -> None:
        self.banned = [dotted_name(routine) for routine in banned]
        self.allowed = [dotted_name(routine) for routine in allowed]
        self.broken_by: str | None = None
        # By identity, because hashing a code object reads all of it.
        self._harmless: dict[int, CodeType] = {}

    def __enter__(self) -> Self:
        self._previous = sys.gettrace()
        sys.settrace(self._on_call)
        return self

    def __exit__(self, *exception: object) -> None:
        sys.settrace(self._previous)

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> None:
        if id(frame.f_code) in self._harmless:
            return
        # Module and class bodies are not optimised: importing a banned package is not calling it.
        if not (frame.f_code.co_flags & CO_OPTIMIZED and runs_one_of(frame, self.banned)):
            self._harmless[id(frame.f_code)] = frame.f_code
        elif not self._excused(frame):
            self.broken_by = frame_name(frame)
            raise BannedCall

    def _excused(self, frame: FrameType | None) -> bool:
        while frame and frame.f_globals.get("__name__") != "course_kit.check.ask":
            if runs_one_of(frame, self.allowed) or runs_one_of(frame, ["importlib"]):
                return True
            frame = frame.f_back
        return False


def dotted_name(routine: Routine) -> str:
    if isinstance(routine, str):
        return routine
    target = unwrap(routine.func if isinstance(routine, partial) else routine)
    named = target if hasattr(target, "__qualname__") else type(target)
    return f"{getattr(named, '__module__', '')}.{named.__qualname__}"


def frame_name(frame: FrameType) -> str:
    return f"{frame.f_globals.get('__name__')}.{frame.f_code.co_qualname}"


def runs_one_of(frame: FrameType, names: Iterable[str]) -> bool:
    """A package's name covers all that it holds; a routine's may leave out the private module it lives in."""
    running, outermost = f"{frame_name(frame)}.", frame.f_code.co_qualname.partition(".")[0]
    for name in names:
        package, _, routine = name.rpartition(".")
        if running.startswith(f"{name}.") or (routine == outermost and running.startswith(f"{package}.")):
            return True
    return False
