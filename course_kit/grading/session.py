"""Talk to one process that runs a student's code, and stop it when it passes a limit."""

import json
import os
import pickle
import threading
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from course_kit.errors import CourseError
from course_kit.grading.launch import Launcher
from course_kit.grading.settings import Limits

_MAX_REPLY_BYTES = 30_000_000
_WATCH_SECONDS = 0.05
CRASHED = "Python itself stopped: the code ended the interpreter or crashed it."


class Stopped(Exception):
    """The process is gone. The message tells the student why."""


class OverLimit(Stopped):
    """It took too much CPU time or memory."""


class Stalled(Stopped):
    """The clock ran out before the CPU time did, which may be the machine's fault."""


class Session:
    def __init__(self, launcher: Launcher, limits: Limits, code: str) -> None:
        self._launcher, self._limits = launcher, limits
        self._memory = int(limits.memory_mb * 1e6)
        self._scratch = TemporaryDirectory(prefix="hdstats-", ignore_cleanup_errors=True)
        self._child = launcher.start(Path(self._scratch.name), self._memory, code)
        self._over = threading.Event()
        self._reason: Stopped | None = None
        if self._child.replies.readline() != b'"ready"\n':
            self.close()
            raise launcher.failure()
        self._watched = ((os.name == "nt" and self._child.process.children()) or [self._child.process])[0]
        self._memory += self._watched.memory_info().rss
        # When the request under way was made, by the wall clock and by the child's CPU time.
        self._began: tuple[float, float] | None = None
        threading.Thread(target=self._watch, daemon=True).start()

    def request(self, *request: object) -> Any:
        """The reply is JSON of any shape: it comes from the student's process."""
        message = pickle.dumps(request)
        try:
            self._began = time.monotonic(), self._cpu_seconds()
            self._child.requests.write(message)
            self._child.requests.flush()
            line = self._child.replies.readline(_MAX_REPLY_BYTES)
            self._began = None
            if len(line) == _MAX_REPLY_BYTES:
                self._reason = Stopped("The results are far too large.")
            if not self._reason:
                return json.loads(line)
        except (OSError, ValueError, RecursionError, psutil.Error):
            pass
        if self._launcher.closed:
            raise CourseError("Grading was interrupted.")
        raise self._reason or Stopped(CRASHED)

    def close(self) -> None:
        self._over.set()
        self._child.kill()
        for pipe in self._child.requests, self._child.replies:
            with suppress(OSError):
                pipe.close()
        self._scratch.cleanup()

    def _cpu_seconds(self) -> float:
        times = self._watched.cpu_times()
        return float(times.user + times.system)

    def _watch(self) -> None:
        with suppress(psutil.Error):
            while not self._over.wait(_WATCH_SECONDS):
                if reason := self._excess():
                    self._reason = reason
                    self._child.kill()
                    return

    def _excess(self) -> Stopped | None:
        limits, began = self._limits, self._began
        if self._launcher.closed:
            return Stopped()
        if not began:
            return None
        if self._watched.memory_info().rss > self._memory:
            return OverLimit(f"Stopped for using over {limits.memory_mb:g} MB of memory.")
        if self._cpu_seconds() - began[1] > limits.cpu_seconds:
            return OverLimit(f"Stopped after {limits.cpu_seconds:g} s of computing. Does every loop end?")
        if time.monotonic() - began[0] > limits.wall_seconds:
            return Stalled(f"Stopped after waiting {limits.wall_seconds:g} s.")
        return None
