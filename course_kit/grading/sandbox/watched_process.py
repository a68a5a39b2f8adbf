"""Talk to one process that runs a student's code, and stop it when it passes a limit."""

import json
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from course_kit.check import portable
from course_kit.errors import CourseError
from course_kit.grading.sandbox.launcher import Launcher
from course_kit.grading.sandbox.limits import Limits
from course_kit.grading.sandbox.scratch import lay_out

_MAX_REPLY_BYTES = 30_000_000
_WATCH_SECONDS = 0.05
_INSTANT_SECONDS = 0.004
_TRIFLING_BYTES = 20_000_000
CRASHED = "Python itself stopped: the code ended the interpreter or crashed it."


class Stopped(Exception):
    """The process is gone. The message tells the student why."""


class OverLimit(Stopped):
    """It took too much CPU time or memory."""

    def __init__(self, how: str, advice: str = "") -> None:
        super().__init__(f"Stopped {how}. {advice}".strip())
        self.doubt = f"stopped {how}"


class Stalled(Stopped):
    """The clock ran out before the CPU time did, which may be the machine's fault."""


@dataclass(frozen=True)
class _Usage:
    wall: float
    cpu: float
    memory: int


class WatchedProcess:
    def __init__(
        self, launcher: Launcher, limits: Limits, code: str, helpers: Mapping[str, bytes], exercises: bytes
    ) -> None:
        self._launcher, self._limits = launcher, limits
        self._memory = int(limits.memory_mb * 1e6)
        self._scratch = TemporaryDirectory(prefix="hdstats-", ignore_cleanup_errors=True)
        lay_out(helpers, Path(self._scratch.name))
        self._child = launcher.start(Path(self._scratch.name), self._memory, code, exercises)
        self._over, self._lock = threading.Event(), threading.Lock()
        self._reason: Stopped | None = None
        if self._child.replies.readline() != b'"ready"\n':
            self.close()
            raise launcher.failure()
        self._watched = self._child.processes()[0]
        # At the start, and when the request under way was made.
        self._first = self._latest = self._usage()
        self._asked_at = self._first
        self._began: _Usage | None = None
        threading.Thread(target=self._watch, daemon=True).start()

    def request(self, *request: object) -> Any:
        """The reply is JSON of any shape: it comes from the student's process."""
        self._asked_at = replace(self._latest, wall=time.monotonic())
        return self.resume(request)

    def resume(self, data: object) -> Any:
        """Answer what the process has asked in return. The limits run on from the last `request`."""
        message = portable.dumps(data)
        with suppress(OSError, ValueError, RecursionError, psutil.Error):
            self._began = self._asked_at
            self._child.requests.write(message)
            self._child.requests.flush()
            line = self._child.replies.readline(_MAX_REPLY_BYTES)
            if len(line) == _MAX_REPLY_BYTES:
                raise Stopped("The results are far too large.")
            # Checked here as well, so that an excess is never laid on the next request.
            with self._lock:
                self._reason, self._began = self._reason or self._excess(is_answered=True), None
            if not self._reason:
                return json.loads(line)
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

    def _usage(self) -> _Usage:
        times = self._watched.cpu_times()
        return _Usage(time.monotonic(), times.user + times.system, self._watched.memory_info().rss)

    def _watch(self) -> None:
        with suppress(psutil.Error):
            while not self._reason and not self._over.wait(_WATCH_SECONDS):
                with self._lock:
                    self._reason = self._reason or self._excess(is_answered=False)
        self._child.kill()

    def _excess(self, is_answered: bool) -> Stopped | None:
        if self._launcher.closed:
            return Stopped()
        if not (began := self._began):
            return None
        # Reading the usage costs more than most requests do, and no limit is passed in an instant.
        if time.monotonic() - self._latest.wall < _INSTANT_SECONDS:
            return None
        self._latest = now = self._usage()
        limits = self._limits
        gained, held = now.memory - began.memory, now.memory - self._first.memory
        if gained > self._memory or (is_answered and held > self._memory and gained > _TRIFLING_BYTES):
            return OverLimit(f"for using over {limits.memory_mb:g} MB of memory")
        if now.cpu - began.cpu > limits.cpu_seconds:
            return OverLimit(f"after {limits.cpu_seconds:g} s of computing", "Does every loop end?")
        if now.wall - began.wall > limits.wall_seconds and not is_answered:
            return Stalled(f"Stopped after waiting {limits.wall_seconds:g} s.")
        return None
