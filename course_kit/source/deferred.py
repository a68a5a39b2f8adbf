"""Put off a source's slow imports until a key needs them, so that a notebook's first check does not wait."""

import ast
from collections.abc import Iterable
from typing import Any

from course_kit.notebook.statements import import_alone, imported_name

_SLOW = "scipy.stats", "pandas"


class Deferred:
    """Stands for what an import statement binds to `name`."""

    def __init__(self, statement: str, name: str) -> None:
        self._statement, self._name = statement, name
        self._scope: dict[str, Any] = {}

    def imported(self) -> Any:
        if self._name not in self._scope:
            exec(self._statement, self._scope)
        return self._scope[self._name]

    def __getattr__(self, attribute: str) -> Any:
        return getattr(self.imported(), attribute)

    def __reduce__(self) -> tuple[Any, ...]:
        return Deferred, (self._statement, self._name)


def defer_imports(bodies: list[list[ast.stmt]]) -> dict[str, Deferred]:
    """Takes them out of the bodies. Only a name that is bound one way, and always followed by a dot, can wait."""
    imports = [node for body in bodies for node in body if isinstance(node, ast.Import | ast.ImportFrom)]
    slow = {alias: node for node in imports for alias in node.names if _is_slow(node, alias)}
    if not slow:
        return {}
    nodes = [node for body in bodies for statement in body for node in ast.walk(statement)]
    dotted = {node.value for node in nodes if isinstance(node, ast.Attribute)}
    needed = {node.id for node in nodes if isinstance(node, ast.Name) and node not in dotted}
    needed |= {imported_name(alias) for node in imports for alias in node.names if alias not in slow}
    ways: dict[str, set[str]] = {}
    for alias, node in slow.items():
        ways.setdefault(imported_name(alias), set()).add(import_alone(node, alias))
    deferred = {
        name: Deferred(way, name)
        for name, (way, *others) in ways.items()
        if not others and name not in needed
    }
    for node in imports:
        node.names = [alias for alias in node.names if imported_name(alias) not in deferred]
    emptied = [node for node in imports if not node.names]
    for body in bodies:
        body[:] = [node for node in body if node not in emptied]
    return deferred


def import_now(values: Iterable[object]) -> None:
    for value in values:
        if isinstance(value, Deferred):
            value.imported()


def _is_slow(node: ast.Import | ast.ImportFrom, alias: ast.alias) -> bool:
    full = f"{node.module}.{alias.name}" if isinstance(node, ast.ImportFrom) else alias.name
    return alias.name != "*" and full.startswith(_SLOW)
