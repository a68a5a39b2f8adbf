"""Move code from a bank's modules into the one namespace of a source, with what it needs and as it was written."""

import ast
import builtins
from collections.abc import Collection, Iterator
from itertools import chain, count
from pathlib import Path
from typing import Any

from course_kit.conversion import former_kinds
from course_kit.conversion.former_bank import KINDS, FormerBank, Module
from course_kit.notebook import statements
from course_kit.source.load import GIVEN

# A module, and a name that it defines.
Symbol = tuple[str, str]
_SHIMS = "<kinds>"
_SCOPES = ast.FunctionDef, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp


class Inliner:
    """The `kept` modules stay files, and are imported. `set_up` holds the imports that the notebook makes already."""

    def __init__(
        self, bank: FormerBank, kept: Collection[str], taken: Collection[str], set_up: Collection[str]
    ) -> None:
        self._package, self._folder = bank.package, bank.folder
        self._modules = {
            name: module for name, module in bank.modules.items() if name not in kept or name == "public"
        }
        self._modules[_SHIMS] = Module.read(Path(former_kinds.__file__))
        self._taken, self._set_up = {*taken, *vars(builtins), *GIVEN}, set_up
        self._locals = {
            name
            for module in self._modules.values()
            for node in ast.walk(module.tree)
            if isinstance(node, _SCOPES)
            for name in _locals(node)
        }
        self._imports = {name: dict(self._imported(module)) for name, module in self._modules.items()}
        self._names: dict[Symbol, str] = {}
        self._placed: set[ast.stmt] = set()
        self._definitions: list[str] = []
        self._import_names: dict[str, str] = {}
        self.imports: list[str] = []

    def rename(self, symbol: Symbol, name: str) -> None:
        """The source has this already, under that name."""
        self._names.setdefault(symbol, name)

    def definitions(self) -> list[str]:
        """Those that the texts asked for since the last call need."""
        found, self._definitions = self._definitions, []
        return found

    def text(self, module: str, node: ast.AST) -> str:
        edits = list(self._edits(module, node, frozenset()))
        return _edited(self._modules[module].text, node, edits)

    def global_name(self, module: str, name: str) -> str:
        return self._name_of(self._resolved(module, name)) or name

    def symbol(self, module: str, node: ast.AST) -> Symbol | None:
        """The bank's own definition that an expression names."""
        match node:
            case ast.Name(name):
                found = self._resolved(module, name)
                return found if isinstance(found, tuple) and found[1] else None
            case ast.Attribute(ast.Name(name), attribute):
                found = self._resolved(module, name)
                if isinstance(found, tuple) and not found[1]:
                    return self.symbol(found[0], ast.Name(attribute))
        return None

    def _edits(self, module: str, node: ast.AST, local: frozenset[str]) -> Iterator[tuple[ast.AST, str]]:
        head = node.value if isinstance(node, ast.Attribute) else node
        if isinstance(head, ast.Name) and head.id not in local:
            if head is node and head.id == "__file__":
                paths = self._import("from course_kit import paths", "paths")
                unit = self._folder.name.removeprefix("unit_")
                yield node, f'str({paths}.unit_folder("{unit}") / "{module}.py")'
            elif head is node and (name := self.global_name(module, head.id)) != head.id:
                yield node, name
            elif isinstance(node, ast.Attribute):
                found = self._resolved(module, head.id)
                if isinstance(found, tuple) and not found[1]:
                    yield node, self.global_name(found[0], node.attr)
                    return
        inner = local | _locals(node) if isinstance(node, _SCOPES) else local
        for child in ast.iter_child_nodes(node):
            yield from self._edits(module, child, inner)

    def _resolved(self, module: str, name: str) -> Symbol | list[str] | None:
        """A definition; a module, as a symbol with no name; or an import from outside, with the name that it binds."""
        if any(name in statements.bound(node) for node in self._statements(module)):
            return module, name
        found = self._imports[module].get(name)
        return self._resolved(*found) if isinstance(found, tuple) and found[1] else found

    def _name_of(self, found: Symbol | list[str] | None) -> str | None:
        if isinstance(found, list):
            return self._import(*found)
        if found and found not in self._names:
            module, name = found
            # Once `cases.means` is plain `means`, an argument of that name would hide it.
            avoided = self._locals if module not in ("public", "private") else set()
            self._names[found] = self._free(name, avoided)
            for node in self._statements(module):
                if name in statements.bound(node) | statements.altered(node) and node not in self._placed:
                    self._placed.add(node)
                    self._definitions += [self._definition(module, node)]
        return self._names[found] if found else None

    def _definition(self, module: str, node: ast.stmt) -> str:
        text = self.text(module, node)
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            word = "def" if isinstance(node, ast.FunctionDef) else "class"
            decorators = "".join(f"@{self.text(module, decorator)}\n" for decorator in node.decorator_list)
            text = decorators + text.replace(
                f"{word} {node.name}", f"{word} {self.global_name(module, node.name)}", 1
            )
        lines = self._modules[module].text.split("\n")[: statements.first_line(node) - 1]
        while lines and lines[-1].startswith("#"):
            text = f"{lines.pop()}\n{text}"
        return text

    def _import(self, statement: str, name: str) -> str:
        if statement in self._set_up:
            return name
        if statement not in self._import_names:
            self._import_names[statement] = new = (
                name if "." in statement.split()[-1] else self._free(name, set())
            )
            self.imports.append(statement if new == name else f"{statement.partition(' as ')[0]} as {new}")
        return self._import_names[statement]

    def _free(self, name: str, avoided: set[str]) -> str:
        numbered = (f"{name}_{number}" for number in count(2))
        free = next(new for new in chain([name], numbered) if new not in self._taken | avoided)
        self._taken.add(free)
        return free

    def _statements(self, module: str) -> list[ast.stmt]:
        return [
            node
            for node in self._modules[module].tree.body
            if not isinstance(node, ast.Import | ast.ImportFrom)
        ]

    def _imported(self, module: Module) -> Iterator[tuple[str, Symbol | list[str] | None]]:
        for node in (node for node in module.tree.body if isinstance(node, ast.Import | ast.ImportFrom)):
            origin = "" if isinstance(node, ast.Import) else absolute(node, self._package)
            own = origin.removeprefix(f"{self._package}.")
            for alias in node.names:
                name = statements.imported_name(alias)
                last = alias.name.removeprefix(f"{self._package}.")
                if origin in ("", self._package) and last in self._modules:
                    yield name, (last, "")
                elif f"{origin}.{alias.name}".strip(".") == "course_kit.check" and (origin or alias.asname):
                    yield name, (_SHIMS, "")
                elif own != origin and own in self._modules:
                    defined = {
                        n for statement in self._modules[own].tree.body for n in statements.bound(statement)
                    }
                    yield from (
                        ((n, (own, n)) for n in defined) if name == "*" else [(name, (own, alias.name))]
                    )
                elif origin.startswith("course_kit.check") and alias.name in (*KINDS, "at_random"):
                    yield name, (_SHIMS, alias.name) if alias.name in KINDS else None
                elif origin != "__future__":
                    yield name, [f"{f'from {origin} ' if origin else ''}import {ast.unparse(alias)}", name]


def absolute(node: ast.ImportFrom, package: str) -> str:
    return ".".join(filter(None, [package if node.level else "", node.module]))


def _locals(scope: ast.AST) -> frozenset[str]:
    names, nodes = set(), list(ast.iter_child_nodes(scope))
    for node in nodes:
        if isinstance(node, ast.arg):
            names.add(node.arg)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif isinstance(node, ast.FunctionDef | ast.alias):
            names.add(getattr(node, "asname", None) or node.name)
        if not isinstance(node, _SCOPES):
            nodes += ast.iter_child_nodes(node)
    return frozenset(names)


def _edited(source: str, node: ast.AST, edits: list[tuple[ast.AST, str]]) -> str:
    """The node's own text, with these parts replaced. Python counts columns in bytes."""
    data = source.encode()
    starts = [0, *(place + 1 for place, byte in enumerate(data) if byte == ord("\n"))]

    def span(part: Any) -> tuple[int, int]:
        return starts[part.lineno - 1] + part.col_offset, starts[part.end_lineno - 1] + part.end_col_offset

    (start, end), text = span(node), b""
    for (first, last), new in sorted((span(part), new) for part, new in edits):
        if start <= first:
            text, start = text + data[start:first] + new.encode(), last
    return (text + data[start:end]).decode()
