"""The student's side: run statements and ask for answers. No key or seed is ever in this process.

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
import time
import warnings
from functools import lru_cache
from pathlib import Path
from types import ModuleType
from typing import IO, Any

import numpy as np

import course_kit
from course_kit import cells, paths
from course_kit.check.ask import ask, describe_error
from course_kit.check.bank import load_bank


class _Inert:
    """Stands in for `check`, `display` and IPython in the student's own cells."""

    def __call__(self, *arguments: object, **options: object) -> "_Inert":
        return self

    def __getattr__(self, name: str) -> "_Inert":
        if name.startswith("_"):
            raise AttributeError(name)
        return self


class Worker:
    """Starts where a student's kernel stands after the set-up cell."""

    def __init__(self, unit: str) -> None:
        warnings.simplefilter("ignore")
        self._exercises = load_bank(unit, private=False).exercises
        self._compile = codeop.Compile()
        self._main = ModuleType("__main__")
        self._namespace = vars(self._main)
        # The real checker would load the keys.
        vars(course_kit).update(checker=_Inert())
        vars(builtins).update(display=_Inert(), get_ipython=_Inert())
        for cell in cells.read_cells(paths.student_notebook(unit)):
            if cells.SETUP in cells.tags(cell):
                exec(cells.text(cell), self._namespace)

    def serve(self, requests: IO[bytes], replies: IO[bytes], scratch: Path) -> None:
        os.chdir(scratch)
        os.environ["HOME"] = os.environ["TMPDIR"] = tempfile.tempdir = str(scratch)
        sys.modules["__main__"] = self._main
        _make_repeatable()
        reply: Any = "ready"
        while True:
            replies.write(json.dumps(reply).encode() + b"\n")
            replies.flush()
            action, *arguments = pickle.load(requests)
            reply = self._run(*arguments) if action == "run" else self._ask(*arguments)

    def _run(self, python: str, place: int) -> str:
        """The error, or ""."""
        name, statements = _parsed(python)
        try:
            module: Any = ast.Module([statements[place]], [])
            exec(self._compile(module, name, "exec"), self._namespace)
        except BaseException as error:
            return describe_error(error, self._namespace)
        return ""

    def _ask(self, id: str, inputs: list[dict[str, Any]], swap: bool) -> dict[str, Any]:
        try:
            return vars(ask(self._exercises, id, self._namespace, inputs, swap))
        except BaseException as error:
            return {"state": "failed", "detail": describe_error(error, self._namespace), "results": []}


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
