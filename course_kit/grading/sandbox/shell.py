"""What stands in for IPython in a student's process. Only the magics that make or run a helper file act."""

import importlib
import shlex
from collections.abc import Callable
from pathlib import Path

from course_kit.check.own_code import Namespace
from course_kit.grading.sandbox.failures import ANY_NAME, Failures


class Inert:
    """Accepts any call and does nothing."""

    def __call__(self, *arguments: object, **options: object) -> "Inert":
        return self

    def __getattr__(self, name: str) -> Callable[..., object]:
        if name.startswith("_"):
            raise AttributeError(name)
        return Inert()


class Shell(Inert):
    def __init__(self, namespace: Namespace, failures: Failures) -> None:
        self._namespace, self._failures = namespace, failures

    def run_cell_magic(self, name: str, line: str, body: str) -> None:
        if name not in ("writefile", "file"):
            return
        path, options = _file_and_options(line)
        if not path.resolve().is_relative_to(Path.home().resolve()):
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a" if {"-a", "--append"} & options else "w", encoding="utf-8") as file:
            file.write(body)
        importlib.invalidate_caches()

    def run_line_magic(self, name: str, line: str) -> Inert:
        if name == "run":
            path, _ = _file_and_options(line)
            path = path if path.suffix else path.with_suffix(".py")
            try:
                exec(compile(path.read_bytes(), str(path), "exec"), self._namespace)
            except Exception as error:
                self._failures.note([ANY_NAME], self._failures.behind(error))
                raise
        return Inert()


def _file_and_options(line: str) -> tuple[Path, set[str]]:
    words = shlex.split(line.replace("\\", "/"), comments=True)
    options = {word for word in words if word.startswith("-")}
    return Path(next(word for word in words if word not in options)), options
