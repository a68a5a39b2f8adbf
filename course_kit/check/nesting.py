"""Make one known mistake inside another: where a mistake is written on top of the key, give it a wrong key."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import deepcopy
from functools import partial
from itertools import product
from types import FunctionType
from typing import Any

from course_kit.check.detour import Detour, taken
from course_kit.check.kinds import Called, Case, Pair


def nested_pairs(exercise: Called, official: object, case: Case) -> Iterator[Pair]:
    """While one of these runs, the key is diverted in every thread. So grading has no use of them."""
    keys = list({key for key in (exercise.reference, official) if isinstance(key, FunctionType)})
    on_top = [mistake for mistake in exercise.mistakes if case and _calls(mistake.answer, keys, case)]
    for outer, inner in product(on_top, exercise.mistakes):
        if outer.message != inner.message:
            yield Pair((inner.message, outer.message), partial(_nested, keys, outer.answer, inner.answer))


class _Reached(BaseException):
    pass


def _calls(function: Callable[..., Any], keys: list[FunctionType], case: Case) -> bool:
    def stop(*arguments: Any, **options: Any) -> None:
        raise _Reached

    try:
        with taken(Detour(key, stop) for key in keys), suppress(Exception):
            function(*deepcopy(case).values())
    except _Reached:
        return True
    return False


def _nested(
    keys: list[FunctionType], outer: Callable[..., Any], inner: Callable[..., Any], *arguments: Any
) -> Any:
    def wrong_key(*arguments: Any) -> Any:
        # The inner mistake may be written on top of the key too.
        for detour in detours:
            detour.function.__code__ = detour.own_code
        try:
            return inner(*arguments)
        finally:
            for detour in detours:
                detour.function.__code__ = detour.code

    detours = [Detour(key, wrong_key) for key in keys]
    with taken(detours):
        return outer(*arguments)
