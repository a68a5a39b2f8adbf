"""The functions with which an explorer draws, where those are the answers to exercises."""

import sys
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from functools import cached_property
from inspect import unwrap
from typing import Any, ClassVar

from course_kit.check.ask import is_untouched
from course_kit.errors import CourseError

# How often a student's function has been "sought", and how often one has been "run".
_uses: Counter[str] = Counter()


class Unwritten(CourseError):
    """There is nothing to draw with: the student's function fails, or a hand-out still waits for it."""


class Answer:
    """The official answer to an exercise. A hand-out has none, and takes the student's own in its place."""

    # The exercises that something has had to wait for. The book says so in its own words.
    awaited: ClassVar[set[str]] = set()
    while_waiting: ClassVar[str] = "This is drawn with your {}. Write it, then run this cell again."

    def __init__(self, unit: str, id: str) -> None:
        self._unit, self.id = unit, id

    @cached_property
    def _official(self) -> Any:
        from course_kit.check.bank import load_bank  # Kept out of the set-up cell, which must be quick.

        return load_bank(self._unit).official.get(self.id)

    def __call__(self, *arguments: Any) -> Any:
        if self._official:
            return self._official(*arguments)
        _uses["sought"] += 1
        theirs = _notebook().get(self.id, ...)
        if is_untouched(theirs):
            self.awaited.add(self.id)
            raise Unwritten(self.while_waiting.format(self.id))
        return _run(self.id, theirs, arguments)


class Yours:
    """The student's function once it is written, and until then `ours`. Call it only inside `update`.

    `function` may be given by its name. Either way, the notebook's latest function of that name is used.
    An explorer goes to students, so `ours` is a routine of course_lib or an `Answer`, and never code that answers.
    """

    def __init__(self, function: Callable[..., Any] | str | None, ours: Callable[..., Any]) -> None:
        self._ours, self._given = ours, ... if isinstance(function, str | None) else function
        self._variable = function if isinstance(function, str) else _variable_of(function)
        self._name = None if function is None else self._variable or getattr(function, "__name__", "function")

    @property
    def _theirs(self) -> Any:
        return _notebook().get(self._variable, self._given) if self._variable else self._given

    @property
    def written(self) -> bool:
        return not is_untouched(self._theirs)

    @property
    def note(self) -> str:
        if self._name is None:
            return ""
        if self.written:
            return f"Drawn with your {self._name}."
        return f"Drawn with our {self._name}. Write yours, then run this cell again."

    def __call__(self, *arguments: Any) -> Any:
        _uses["sought"] += 1
        return _run(str(self._name), self._theirs, arguments) if self.written else self._ours(*arguments)


class Watched:
    """An explorer's `update`, which forgets its cached results when the student's code may have changed."""

    def __init__(self, update: Callable[..., str | None]) -> None:
        self._update = update
        self._has_sought_theirs = self.has_run_theirs = False
        self._variables: list[int] = []

    def __call__(self, **values: Any) -> str | None:
        # Any variable counts, since their function may call another that they have mended.
        variables = [id(value) for value in _notebook().values()]
        if self._has_sought_theirs and variables != self._variables:
            _clear_caches(self._update, set())
        self._variables, before = variables, _uses.copy()
        try:
            return self._update(**values)
        finally:
            self._has_sought_theirs |= _uses["sought"] > before["sought"]
            self.has_run_theirs |= _uses["run"] > before["run"]


def _notebook() -> dict[str, Any]:
    return vars(sys.modules["__main__"])


def _variable_of(function: object) -> str | None:
    """The notebook's name for a function that it has defined. IPython's own, such as `_`, do not count."""
    own = getattr(function, "__name__", None)
    names = (name for name, value in _notebook().items() if value is function and not name.startswith("_"))
    return next((name for name in names if own in (name, "<lambda>")), None)


def _run(name: str, function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    _uses["run"] += 1
    try:
        return function(*deepcopy(arguments))  # An answer may write into its arguments.
    except (Exception, SystemExit) as error:
        raise Unwritten(
            f"This is drawn with your {name}, which fails ({type(error).__name__}: {error})."
        ) from None


def _clear_caches(function: Any, seen: set[int]) -> None:
    """Those of `functools`, on the function and on the local functions that it can reach."""
    if id(function) in seen or not callable(function):
        return
    seen.add(id(function))
    if hasattr(function, "cache_clear"):
        function.cache_clear()
    for cell in getattr(unwrap(function), "__closure__", None) or ():
        with suppress(ValueError):  # The variable has no value yet.
            _clear_caches(cell.cell_contents, seen)
