"""Find code that goes to students and answers an exercise, as a key or as a known mistake does."""

import warnings
from collections.abc import Iterable, Iterator
from importlib import import_module
from types import FunctionType, ModuleType

import numpy as np

from course_kit import paths
from course_kit.check.ask import Reply, call
from course_kit.check.bank import Bank
from course_kit.check.judge import Judge
from course_kit.check.kinds import Called
from course_kit.check.verdict import Status

AN_ANSWER = "an answer to"
_DRAWING = {"figure", "subplots", "Explorer"}


def own_modules(unit: str) -> list[ModuleType]:
    """Its helpers and explorers, if it has any beside its source."""
    folder = paths.unit_folder(unit)
    names = [
        ".".join(path.relative_to(folder.parent).with_suffix("").parts) for path in paths.own_modules(unit)
    ]
    return [import_module(f"course_kit.exercises.{name}".removesuffix(".__init__")) for name in names]


def leaks(bank: Bank, modules: Iterable[ModuleType]) -> Iterator[str]:
    """One sentence for each, with its file and line."""
    for function, what, id in answering(bank, modules):
        place = f"{function.__code__.co_filename}:{function.__code__.co_firstlineno}"
        yield f"{place}: {function.__name__} goes to students, and is {what} {id}"


def answering(bank: Bank, modules: Iterable[ModuleType]) -> Iterator[tuple[FunctionType, str, str]]:
    """Each such function, what it is, and of which exercise."""
    functions = [
        thing
        for module in modules
        for thing in vars(module).values()
        if isinstance(thing, FunctionType) and thing.__module__ == module.__name__
    ]
    for id, exercise in bank.exercises.items():
        if not functions or not isinstance(exercise, Called) or not any((judge := Judge(bank, id)).inputs):
            continue
        for function in functions:
            if what := _what_it_is(function, judge):
                yield function, what, id


def _what_it_is(function: FunctionType, judge: Judge) -> str:
    if not _could_answer(function, list(judge.inputs[0])):
        return ""
    results = []
    for case in judge.inputs:
        with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
            results.append(call(function, case, {}))
        if "error" in results[-1]:
            return ""
    verdict = judge.judge(Reply("answered", results=results))
    if verdict.status is Status.RIGHT:
        return AN_ANSWER
    return "a known mistake in" if len(verdict.known_mistakes) == 1 else ""


def _could_answer(function: FunctionType, arguments: list[str]) -> bool:
    """Any other is not called, since it could take without end on inputs that were not meant for it."""
    names = [name.lower() for name in function.__code__.co_varnames[: function.__code__.co_argcount]]
    required = len(names) - len(function.__defaults__ or ())
    shared = sum(name == argument.lower() for name, argument in zip(names, arguments, strict=False))
    draws = _DRAWING & {function.__name__, *function.__code__.co_names}
    return required <= len(arguments) <= len(names) and 2 * shared >= len(arguments) and not draws
