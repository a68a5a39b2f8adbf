"""Grade rebuilt notebooks, several at once. Cheap to import, since many runs have nothing to grade."""

from __future__ import annotations

import os
import sys
from collections.abc import Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

import course_kit
import course_lib
from course_kit import paths
from course_kit.grading.sandbox.readable import import_folders

if TYPE_CHECKING:
    from course_kit.check.bank import Bank
    from course_kit.grading.judging.assess import Assessor
    from course_kit.grading.judging.outcome import Result
    from course_kit.grading.sandbox.launcher import Launcher
    from course_kit.grading.sandbox.limits import Limits
    from course_kit.notebook.rebuild import Rebuilt

_MOST_AT_ONCE = 8


class Grader:
    def __init__(self, bank: Bank, seed: str, limits: Limits) -> None:
        self._bank, self._seed, self._limits = bank, seed, limits
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        self.at_once = min(cores, _MOST_AT_ONCE)
        self._pool = ThreadPoolExecutor(self.at_once)

    def begin(self, rebuilt: Rebuilt, helpers: Mapping[str, bytes], launcher: Launcher) -> Future[Result]:
        """`helpers` are the other files handed in, by their path from the notebook's folder."""
        return self._pool.submit(self._assessor.prepare(rebuilt, helpers, launcher))

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)

    @cached_property
    def _assessor(self) -> Assessor:
        from course_kit.grading.judging.assess import Assessor

        return Assessor(self._bank, self._seed, self._limits)


def basis(unit: str, seed: str, limits: Limits) -> str:
    """Changes with anything that a result depends on, other than the student's files."""
    kit = Path(course_kit.__path__[0])
    code = [Path(course_lib.__path__[0]), kit / "check", kit / "drills", kit / "notebook", kit / "source"]
    code += [kit / "grading" / "judging", kit / "grading" / "sandbox"]
    files = [*kit.glob("*.py"), *(path for folder in code for path in folder.rglob("*.py"))]
    files += [path for path in paths.unit_folder(unit).rglob("*") if path.is_file() and path.suffix != ".pyc"]
    files.append(paths.source(unit))
    # Installing a package that an answer lacked must have it graded again.
    installed = {path.name for folder in import_folders() for path in folder.glob("*.dist-info")}
    digest = sha256(paths.student_notebook(unit).read_bytes())
    digest.update(f"{seed}/{limits}/{sys.version_info[:2]}/{sorted(installed)}".encode())
    for path in sorted(files):
        digest.update(path.read_bytes())
    return digest.hexdigest()
