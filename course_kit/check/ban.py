"""Notice, while an answer runs, that it calls a routine it was asked to write, under whatever alias.

The routines themselves are guarded, so it does not matter which thread calls, and other code runs at full speed.
"""

import gc
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from functools import cache, partial
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import FrameType, FunctionType, ModuleType
from typing import Any, Self

from course_kit.check.detour import Detour, taken, twin
from course_kit.check.kinds import Routine, dotted_name
from course_kit.check.own_code import Namespace, is_own

# What the checker runs in place of another exercise's answer is not the student's call; nor is an import.
_EXCUSING = "course_kit.check.stand_ins", "importlib"
# By identity: each import of a module that has been searched for functions. Reloading makes a new one.
_searched: dict[int, object] = {}
_functions: dict[FunctionType, tuple[str, str]] = {}
_in_force: list["Ban"] = []


class Ban:
    """Inside `with Ban(...) as ban`, a banned call leaves its name in `ban.broken_by`.

    The call goes ahead, since a pool whose thread is stopped would wait for ever.
    """

    def __init__(self, banned: Iterable[Routine], allowed: Iterable[Routine], namespace: Namespace) -> None:
        self._banned = tuple(map(dotted_name, banned))
        self._allowed = (*map(dotted_name, allowed), *_EXCUSING)
        self._packages = tuple({name.partition(".")[0] for name in self._banned})
        self._namespace = namespace
        self._undo = ExitStack()
        self._imports_under_way = 0
        self.broken_by: str | None = None

    def __enter__(self) -> Self:
        self._guard()
        sys.meta_path.insert(0, self)
        _in_force.append(self)
        return self

    def __exit__(self, *exception: object) -> None:
        _in_force.remove(self)
        sys.meta_path[:] = [finder for finder in sys.meta_path if finder is not self]
        self._undo.close()

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        """As an import hook: what the answer imports while it runs is guarded as well."""
        spec = PathFinder.find_spec(name, path) if name.startswith(self._packages) else None
        if not spec or not isinstance(loader := spec.loader, SourceFileLoader):
            return None
        vars(loader)["exec_module"] = partial(self._import, loader)
        return spec

    def notice(self, name: str, frame: FrameType | None) -> None:
        if self.broken_by:
            return
        while frame and not is_own(frame.f_globals, self._namespace):
            if runs_one_of(frame, self._allowed):
                return
            frame = None if frame.f_globals.get("__name__") == "course_kit.check.ask" else frame.f_back
        self.broken_by = name

    def _import(self, loader: SourceFileLoader, module: ModuleType) -> None:
        del vars(loader)["exec_module"]
        self._imports_under_way += 1
        try:
            loader.exec_module(module)
        finally:
            self._imports_under_way -= 1
        if not self._imports_under_way and self in _in_force:
            self._guard()

    def _guard(self) -> None:
        self._undo.close()
        _search(self._packages)
        self._undo.enter_context(taken(_guards(self._banned, self._allowed)))


def frame_name(frame: FrameType) -> str:
    return f"{frame.f_globals.get('__name__')}.{frame.f_code.co_qualname}"


def runs_one_of(frame: FrameType, names: Iterable[str]) -> bool:
    return _is_one_of(str(frame.f_globals.get("__name__")), frame.f_code.co_qualname, tuple(names))


def _is_one_of(module: str, qualified: str, names: tuple[str, ...]) -> bool:
    """A package's name covers all that it holds; a routine's may leave out the private module it lives in."""
    whole, packages_of = _prefixes(names)
    outermost = qualified.partition(".")[0]
    return f"{module}.{qualified}.".startswith(whole + packages_of.get(outermost, ()))


@cache
def _prefixes(names: tuple[str, ...]) -> tuple[tuple[str, ...], dict[str, tuple[str, ...]]]:
    """Worked out once, since each of SciPy's thousands of functions is held against them."""
    packages_of: dict[str, tuple[str, ...]] = {}
    for package, _, routine in (name.rpartition(".") for name in names):
        packages_of[routine] = (*packages_of.get(routine, ()), f"{package}.")
    return tuple(f"{name}." for name in names), packages_of


def _search(packages: tuple[str, ...]) -> None:
    """Add the functions of newly imported modules, also those hidden in a decorator or a table."""
    new = {}
    for name in [name for name in list(sys.modules) if name.startswith(packages)]:
        scope = getattr(sys.modules.get(name), "__dict__", {})
        if id(spec := scope.get("__spec__")) not in _searched:
            _searched[id(spec)] = spec
            new[id(scope)] = name
    if new:
        for thing in gc.get_objects():
            if type(thing) is FunctionType and id(thing.__globals__) in new:
                _functions[thing] = new[id(thing.__globals__)], thing.__code__.co_qualname
        _guards.cache_clear()


@cache
def _guards(banned: tuple[str, ...], allowed: tuple[str, ...]) -> list[Detour]:
    packages = tuple({name.partition(".")[0] for name in banned})
    return [
        _guard_of(function)
        for function, (module, qualified) in _functions.items()
        if module.startswith(packages)
        and _is_one_of(module, qualified, banned)
        and not _is_one_of(module, qualified, allowed)
    ]


@cache
def _guard_of(function: FunctionType) -> Detour:
    return Detour(function, partial(_guarded, ".".join(_functions[function]), twin(function)))


def _guarded(name: str, routine: Callable[..., Any], /, *arguments: Any, **options: Any) -> Any:
    for ban in _in_force:
        # Past this function and the detour, to the caller.
        ban.notice(name, sys._getframe(1).f_back)
    return routine(*arguments, **options)
