"""Send a function's calls elsewhere for a while, under every alias and from every thread."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from types import CodeType, FunctionType
from typing import Any


class Detour:
    """The function keeps its identity and only its code is exchanged, so whatever holds it is diverted too."""

    def __init__(self, function: FunctionType, target: Callable[..., Any]) -> None:
        self.function, self.own_code = function, function.__code__
        template = _template(len(self.own_code.co_freevars))
        # Wrapped, since a code object's constants must be hashable.
        constants = tuple(partial(target) if value == "target" else value for value in template.co_consts)
        self.code = template.replace(co_consts=constants)


@contextmanager
def taken(detours: Iterable[Detour]) -> Iterator[None]:
    detours = list(detours)
    try:
        for detour in detours:
            detour.function.__code__ = detour.code
        yield
    finally:
        for detour in detours:
            detour.function.__code__ = detour.own_code


def twin(function: FunctionType) -> FunctionType:
    """A copy that no detour of the original affects."""
    copy = FunctionType(function.__code__, function.__globals__, None, None, function.__closure__)
    copy.__defaults__, copy.__kwdefaults__ = function.__defaults__, function.__kwdefaults__
    return copy


@cache
def _template(free_variables: int) -> CodeType:
    """Python accepts new code for a function only if it has as many free variables as the old."""
    names = ", ".join(f"free{place}" for place in range(free_variables))
    source = f"""
def enclosing({names}):
    def detour(*arguments, **options):
        {f"nonlocal {names}" if names else ""}
        target = "target"
        return target(*arguments, **options)
    return detour
"""
    scope: dict[str, Any] = {}
    exec(compile(source, "<detour>", "exec"), scope)
    code: CodeType = scope["enclosing"](*range(free_variables)).__code__
    return code
