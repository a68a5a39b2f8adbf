"""Put off Matplotlib and SciPy until they are used, so that a first check waits for neither.

Only the set-up cell and the course's own modules are changed: a student's imports run as they are written.
"""

import ast
import re
from importlib.machinery import SourceFileLoader
from types import CodeType
from typing import Any

from course_kit.notebook.statements import imported_name
from course_kit.source.deferred import Deferred

_PLOTTING = r"import matplotlib\.pyplot as plt|from course_kit\.explore import \w+ as explore"
_SCIPY = r"import scipy|from scipy[\w.]* import [\w, ]+"
_CAN_WAIT = re.compile(rf"^({_PLOTTING}|{_SCIPY})$", re.MULTILINE)
_OF_THE_COURSE = re.compile(r"/site-packages/course_(kit|lib)/")
_waiting: list["_StandIn"] = []


class _StandIn(Deferred):
    """Using one imports all those of its namespace, since the explorers set pyplot's style."""

    def __init__(self, statement: str, name: str, namespace: dict[str, Any]) -> None:
        super().__init__(statement, name)
        self._namespace = namespace

    def imported(self) -> Any:
        for other in [other for other in _waiting if other._namespace is self._namespace]:
            other._give_way()
        return super().imported()

    def _give_way(self) -> None:
        real = super().imported()
        if self._namespace.get(self._name) is self:
            self._namespace[self._name] = real
        _waiting.remove(self)

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        return self.imported()(*arguments, **options)

    def __dir__(self) -> list[str]:
        return dir(self.imported())


def install(shell: Any) -> None:
    as_usual = SourceFileLoader.source_to_code

    def of_a_module(loader: Any, source: bytes, path: str, **options: Any) -> CodeType:
        if _OF_THE_COURSE.search(path):
            source = rewritten(source.decode()).encode()
        return as_usual(loader, source, path, **options)

    def of_a_cell(lines: list[str]) -> list[str]:
        is_set_up = any(line.startswith("check = checker(") for line in lines)
        return list(map(rewritten, lines)) if is_set_up else lines

    setattr(SourceFileLoader, "source_to_code", of_a_module)  # noqa: B010
    shell.input_transformers_post.append(of_a_cell)


def rewritten(source: str) -> str:
    """Each line keeps its number."""
    return _CAN_WAIT.sub(rf'__import__("{__name__}").put_off("\1", globals())', source)


def put_off(statement: str, namespace: dict[str, Any]) -> None:
    for node in ast.walk(ast.parse(statement)):
        if isinstance(node, ast.alias):
            name = imported_name(node)
            namespace[name] = _StandIn(statement, name, namespace)
            _waiting.append(namespace[name])


def finish() -> None:
    while _waiting:
        _waiting[0].imported()
