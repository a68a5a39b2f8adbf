"""The functions with which an explorer draws, where those are the answers to exercises."""

import sys
from collections.abc import Callable
from copy import deepcopy
from functools import cached_property
from typing import Any

from course_kit.check.ask import is_untouched
from course_kit.errors import CourseError


class Unwritten(CourseError):
    """A hand-out has no answer of ours to draw with, and the student has none yet."""


class Answer:
    """The official answer to an exercise. A hand-out has none, and takes the student's own in its place."""

    # How often a student's function has stood in: an explorer that then fails blames its result.
    stand_ins = 0

    def __init__(self, unit: str, id: str) -> None:
        self._unit, self.id = unit, id

    @cached_property
    def _official(self) -> Any:
        from course_kit.check.bank import load_bank  # Kept out of the set-up cell, which must be quick.

        return load_bank(self._unit).official.get(self.id)

    def __call__(self, *arguments: Any) -> Any:
        if self._official:
            return self._official(*arguments)
        theirs = vars(sys.modules["__main__"]).get(self.id, ...)
        if is_untouched(theirs):
            raise Unwritten(f"This is drawn with your {self.id}. Write it, then run this cell again.")
        Answer.stand_ins += 1
        try:
            return theirs(*deepcopy(arguments))
        except Exception as error:
            raise Unwritten(
                f"This is drawn with your {self.id}, which fails ({type(error).__name__})."
            ) from None


class Yours:
    """The student's function once it is written, and until then `ours`. Call it only inside `update`.

    An explorer goes to students, so `ours` is a routine of course_lib or an `Answer`, and never code that answers.
    """

    def __init__(self, function: Callable[..., Any] | None, ours: Callable[..., Any]) -> None:
        self.written = function is not None and not is_untouched(function)
        self._function = function if function is not None and self.written else ours
        self.note = ""
        if function is not None:
            name = getattr(function, "__name__", "function")
            waiting = f"Drawn with our {name}. Write yours, then run this cell again."
            self.note = f"Drawn with your {name}." if self.written else waiting

    def __call__(self, *arguments: Any) -> Any:
        # Copies, since an answer may write into its arguments.
        return self._function(*(deepcopy(arguments) if self.written else arguments))
