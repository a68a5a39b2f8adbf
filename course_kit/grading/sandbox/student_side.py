"""The student's side: run statements and ask for answers. The seed is never in this process, nor a formula's key.

Requests come as pickles, since the grader is trusted. Replies leave as lines of JSON, since this side is not.
"""

import ast
import builtins
import codeop
import itertools
import json
import linecache
import os
import pickle
import random
import sys
import tempfile
import threading
import time
import warnings
from collections.abc import Callable, Mapping
from copy import copy
from functools import lru_cache
from pathlib import Path
from types import ModuleType
from typing import IO, Any

import numpy as np

import course_kit
from course_kit import cells, paths
from course_kit.check.ask import Reply, ask, ask_again, ban_of, leans_on, reach_of
from course_kit.check.kinds import Case, Exercise
from course_kit.check.own_code import Namespace
from course_kit.check.plain import Plain
from course_kit.check.stand_ins import Offer, StandIns
from course_kit.grading.sandbox.failures import Failure, Failures
from course_kit.grading.sandbox.shell import Inert, Shell
from course_kit.notebook import statements


class StudentSide:
    """Starts where a student's kernel stands after the set-up cell."""

    def __init__(self, unit: str) -> None:
        warnings.simplefilter("ignore")
        self._exercises: Mapping[str, Exercise] = {}
        self._compile = codeop.Compile()
        self._main = ModuleType("__main__")
        self._namespace = vars(self._main)
        self._history: list[ast.stmt] = []
        self._failures = Failures(self._namespace)
        # Those that the answer being asked has met.
        self._met: list[Failure] = []
        self._pipes = threading.Lock()
        # The real checker would load the keys.
        vars(course_kit).update(checker=Inert())
        vars(builtins).update(display=Inert(), get_ipython=Shell(self._namespace, self._failures))
        for cell in cells.read_cells(paths.student_notebook(unit)):
            if cells.SETUP in cells.tags(cell):
                exec(cells.text(cell), self._namespace)

    def prepare(self, exercises: Mapping[str, Exercise]) -> None:
        """Before a fork: a child could not find the routines to guard among the objects that are frozen."""
        self._exercises = exercises
        # Twice, since a later ban may find routines that make an earlier one's list out of date.
        for exercise in [*self._exercises.values()] * 2:
            with ban_of(exercise, [], self._namespace):
                pass

    def serve(self, requests: IO[bytes], replies: IO[bytes], scratch: Path) -> None:
        self._requests, self._replies = requests, replies
        os.chdir(scratch)
        os.environ["HOME"] = os.environ["USERPROFILE"] = os.environ["TMPDIR"] = tempfile.tempdir = os.getcwd()
        # As in Jupyter: after Python's own library, and before the installed packages.
        standard = [place for place, folder in enumerate(sys.path) if folder == os.path.dirname(os.__file__)]
        sys.path.insert(max(standard, default=-1) + 1, os.getcwd())
        sys.dont_write_bytecode = True
        sys.modules["__main__"] = self._main
        _make_repeatable()
        actions: dict[str, Callable[..., object]] = {
            "run": self._run,
            "skip": self._skip,
            "ask": self._ask,
            "ask_again": self._ask_again,
            "leans_on": self._leans_on,
        }
        reply: object = "ready"
        while True:
            action, *arguments = self._exchange(reply)
            reply = actions[action](*arguments)

    def _exchange(self, message: object) -> Any:
        with self._pipes:
            self._replies.write(json.dumps(message).encode() + b"\n")
            self._replies.flush()
            return pickle.load(self._requests)

    def _run(self, python: str, place: int) -> str:
        """The error, or ""."""
        name, body = _parsed(python)
        errors = [self._execute(statement, name) for statement in _one_import_each(body[place])]
        return next(filter(None, errors), "")

    def _execute(self, statement: ast.stmt, file_name: str) -> str:
        self._history.append(statement)
        try:
            module: Any = ast.Module([statement], [])
            exec(self._compile(module, file_name, "exec"), self._namespace)
        except BaseException as error:
            failure = self._failures.behind(error)
            self._failures.note(statements.bound(statement) | statements.altered(statement), failure)
            return failure.error
        if self._failures.by_name and statements.replaces(statement):
            self._failures.forget(statements.bound(statement))
        return ""

    def _skip(self, names: frozenset[str], error: str, doubt: str) -> str:
        self._failures.note(names, Failure(error, doubt))
        return error

    def _ask(self, id: str, inputs: list[Case]) -> dict[str, Any]:
        return self._answer(id, lambda: ask(self._exercises, id, self._namespace, inputs, self._describe))

    def _ask_again(
        self, id: str, inputs: list[Case], offer: Offer, lent: Mapping[str, bytes]
    ) -> dict[str, Any]:
        stand_ins = StandIns(
            offer, {other: pickle.loads(code) for other, code in lent.items()}, self._consult
        )
        arguments = self._exercises, id, self._namespace, inputs, self._history, stand_ins, self._describe
        return self._answer(id, lambda: ask_again(*arguments)) | {"used": sorted(stand_ins.used)}

    def _answer(self, id: str, asking: Callable[[], Reply]) -> dict[str, Any]:
        self._met.clear()
        try:
            reply = asking()
        except BaseException as error:
            reply = Reply("failed", self._describe(error, self._namespace))
        if reply.state == "missing" and (failure := self._failures.of_missing(id)):
            self._met.append(failure)
            reply = Reply("failed", failure.error)
        # A statement that failed may also have left an older value in place, and then nothing raises.
        if doubtful := {name: failure for name, failure in self._failures.by_name.items() if failure.doubt}:
            reached = reach_of(self._exercises, id, self._namespace, self._history).names
            self._met += [doubtful[name] for name in sorted(reached & doubtful.keys())]
        return vars(reply) | {"doubt": next((met.doubt for met in self._met if met.doubt), ""), "used": []}

    def _describe(self, error: BaseException, namespace: Namespace) -> str:
        self._met.append(self._failures.behind(error))
        return self._met[-1].error

    def _leans_on(self, id: str) -> list[str]:
        return leans_on(self._exercises, id, self._namespace, self._history, self._failures.by_name)

    def _consult(self, id: str, arguments: list[Plain]) -> Any:
        result = self._exchange({"consult": id, "arguments": arguments})
        if isinstance(result, ValueError):
            raise result
        return result


def _one_import_each(statement: ast.stmt) -> list[ast.stmt]:
    """`import a, b` must not lose b for want of a."""
    if not isinstance(statement, ast.Import | ast.ImportFrom):
        return [statement]
    parts = [copy(statement) for _ in statement.names]
    for part, name in zip(parts, statement.names, strict=True):
        part.names = [name]
    return [*parts]


def silence() -> None:
    """Output goes nowhere, however much there is, and `input()` fails at once."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in 0, 1, 2:
        os.dup2(nowhere, stream)
    os.close(nowhere)


@lru_cache(maxsize=1)
def _parsed(python: str) -> tuple[str, list[ast.stmt]]:
    name = f"<cell {hash(python):x}>"
    linecache.cache[name] = len(python), None, python.splitlines(keepends=True), name
    return name, ast.parse(python).body


def _make_repeatable() -> None:
    """Marks must not depend on chance, nor on the clock: a loop that sleeps meets the limit on CPU time."""
    random.seed(0)
    np.random.seed(0)  # noqa: NPY002
    default_rng, seeds = np.random.default_rng, itertools.count()
    vars(np.random).update(default_rng=lambda seed=None: default_rng(next(seeds) if seed is None else seed))
    vars(time).update(sleep=lambda seconds: None)
