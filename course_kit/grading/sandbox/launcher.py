"""Start the processes in which students' code runs."""

import os
import pickle
import re
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

import psutil

from course_kit import paths
from course_kit.errors import CourseError

# The instructor's other variables may hold secrets.
_INHERITED = re.compile(
    rf"PATH|HOME|LANG|LC_\w+|PYTHON(PATH|HOME|USERBASE)|(DY)?LD_LIBRARY_PATH|MPLCONFIGDIR|XDG_\w+_HOME"
    # These choose a numerical library's kernels, and so its round-off, which must be the judge's.
    r"|(OPENBLAS|GOTO|MKL|BLIS|VECLIB|NVPL|OMP|KMP|NPY|NUMPY|SCIPY)_\w+"
    rf"|SYSTEMROOT|WINDIR|USERPROFILE|(LOCAL)?APPDATA|{paths.COURSE_VARIABLE}"
)
_SET = {
    **dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "PYTHONUTF8"), "1"),
    "PYTHONHASHSEED": "0",
    "MPLBACKEND": "agg",
}
# Slow imports are made once, in the warm process, when a notebook first shows the word that calls for one.
_SLOW_IMPORTS = {
    **{name: f"scipy.{name}" for name in ("stats", "optimize", "integrate", "signal", "special")},
    **dict.fromkeys(("pandas", "datasets"), "pandas"),
    "scipy": "scipy.linalg",
}
_SLOW_WORD = re.compile(rf"\b({'|'.join(_SLOW_IMPORTS)})\b")


@dataclass(frozen=True)
class Child:
    process: psutil.Process
    requests: IO[bytes]
    replies: IO[bytes]

    def processes(self) -> list[psutil.Process]:
        """The real Python first: on Windows, a virtual environment's python.exe only starts it."""
        return [*(self.process.children() if os.name == "nt" else ()), self.process]

    def kill(self) -> None:
        with suppress(psutil.Error):
            for process in self.processes():
                process.kill()


class Launcher:
    """Spawns a fresh, unconfined Python each time. It works on any system."""

    def __init__(self, unit: str) -> None:
        self.unit = unit
        self.closed = False
        self._log = TemporaryFile()  # noqa: SIM115

    def start(self, scratch: Path, memory: int, code: str, exercises: bytes) -> Child:
        """`exercises` are pickled, without their keys."""
        process = self._python(
            ["spawn", self.unit, str(scratch), str(os.getpid())], subprocess.PIPE, subprocess.PIPE
        )
        threading.Thread(target=process.wait, daemon=True).start()
        assert process.stdin and process.stdout
        with suppress(OSError):
            process.stdin.write(exercises)
            process.stdin.flush()
        return Child(psutil.Process(process.pid), process.stdin, process.stdout)

    def failure(self) -> CourseError:
        self._log.seek(0)
        last_lines = self._log.read().decode(errors="replace").strip().splitlines()[-5:]
        return CourseError("\n".join(["The process that runs students' code did not start.", *last_lines]))

    def close(self) -> None:
        """Watched processes see `closed`, and stop their children."""
        self.closed = True

    def _python(self, arguments: list[str], stdin: int, stdout: int) -> subprocess.Popen[bytes]:
        environment = {name: value for name, value in os.environ.items() if _INHERITED.fullmatch(name)}
        command = [
            sys.executable,
            "-P",
            "-c",
            "from course_kit.grading.sandbox.entry import main; main()",
            *arguments,
        ]
        return subprocess.Popen(
            command,
            stdin=stdin,
            stdout=stdout,
            stderr=self._log,
            env=environment | _SET,
            start_new_session=True,
        )


class ConfinedLauncher(Launcher):
    """Forks from one warm process, which is started afresh so that it holds nothing of the grader's memory."""

    def __init__(self, unit: str, secrets: list[Path]) -> None:
        super().__init__(unit)
        self._lock = threading.Lock()
        self._socket, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            self._warm = self._python(["fork", unit, *map(str, secrets)], theirs.fileno(), subprocess.DEVNULL)

    def start(self, scratch: Path, memory: int, code: str, exercises: bytes) -> Child:
        libraries = sorted({_SLOW_IMPORTS[word] for word in _SLOW_WORD.findall(code)})
        (their_requests, requests), (replies, their_replies) = os.pipe(), os.pipe()
        try:
            with self._lock:
                request = pickle.dumps((scratch, memory, libraries, exercises))
                socket.send_fds(self._socket, [request], [their_requests, their_replies])
                process = psutil.Process(int(self._socket.recv(32)))
        except (OSError, ValueError, psutil.Error):
            raise self.failure() from None
        finally:
            os.close(their_requests)
            os.close(their_replies)
        return Child(process, os.fdopen(requests, "wb"), os.fdopen(replies, "rb"))

    def close(self) -> None:
        super().close()
        self._warm.kill()
        self._warm.wait()
        self._socket.close()
