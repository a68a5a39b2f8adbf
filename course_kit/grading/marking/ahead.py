"""Slow work on what students sent, done ahead of the marker and kept by content.

It has a process of its own, so that it neither slows the server nor, on a bad file, stops it.
"""

import logging
import multiprocessing
import os
import pickle
import signal
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from multiprocessing.pool import Pool
from pathlib import Path
from threading import Lock, Thread
from typing import Generic, TypeVar

from course_kit.errors import CourseError
from course_kit.files import write
from course_kit.hashing import digest

_Result = TypeVar("_Result")
_Job = tuple[str | bytes, ...]
_PATIENCE_SECONDS = 120


class Ahead(Generic[_Result]):
    def __init__(self, folder: Path, function: Callable[..., _Result]) -> None:
        self._folder, self._function = folder, function
        self._pool: Pool | None = None
        self._lock = Lock()
        self._failed: set[Path] = set()
        self._jobs: Iterator[_Job] = iter(())
        self._is_closed = False

    def result(self, basis: str, *job: str | bytes) -> _Result | None:
        """None if the work fails. `basis` changes with whatever else the result depends on."""
        path = self._folder / digest(basis, *job)
        if not path.exists():
            with self._lock:
                if not path.exists() and path not in self._failed and not self._is_closed:
                    self._compute(path, job)
        with suppress(FileNotFoundError):
            return pickle.loads(path.read_bytes())
        return None

    def prepare(self, basis: str, jobs: Iterable[_Job]) -> None:
        """These take the place of any that are still waiting."""
        self._jobs = mine = iter(jobs)

        def work() -> None:
            # A run of `hdstats grade` may move the files meanwhile.
            with suppress(OSError, CourseError):
                while self._jobs is mine and (job := next(mine, None)):
                    self.result(basis, *job)

        Thread(target=work, daemon=True).start()

    def close(self) -> None:
        self._jobs, self._is_closed = iter(()), True
        if self._pool:
            self._pool.terminate()

    def _compute(self, path: Path, job: _Job) -> None:
        self._pool = self._pool or multiprocessing.get_context("spawn").Pool(1, _keep_in_the_background)
        try:
            write(path, pickle.dumps(self._pool.apply_async(self._function, job).get(_PATIENCE_SECONDS)))
        except multiprocessing.TimeoutError:
            self._failed.add(path)
            self._pool.terminate()
            self._pool = None
        except Exception as error:  # No one answer may keep the others from being marked.
            self._failed.add(path)
            logging.getLogger(__name__).warning("%s failed on one answer: %r", self._function.__name__, error)


def _keep_in_the_background() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
