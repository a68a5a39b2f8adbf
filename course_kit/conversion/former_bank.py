"""Read a bank of format 1: its values by running it, and its code as text."""

import ast
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from importlib import import_module, invalidate_caches
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

from course_kit import check
from course_kit.check import keys, kinds
from course_kit.check.points import at_random
from course_kit.conversion import former_kinds
from course_kit.exercises import follow_course_folder

KINDS = {name for name in vars(former_kinds) if name[0].isupper()} - {"SimpleNamespace"}
_NOT_ONCE = (
    ast.For,
    ast.While,
    ast.If,
    ast.FunctionDef,
    ast.Lambda,
    ast.ListComp,
    ast.DictComp,
    ast.GeneratorExp,
)


@dataclass
class Module:
    text: str
    tree: ast.Module

    @classmethod
    def read(cls, path: Path) -> "Module":
        text = path.read_text(encoding="utf-8-sig")
        return cls(text, ast.parse(text, str(path)))


class FormerBank:
    def __init__(self, unit: str, folder: Path) -> None:
        self.package, self.folder = f"course_kit.exercises.unit_{unit}", folder
        self.modules = {path.stem: Module.read(path) for path in sorted(folder.glob("*.py"))}
        self.exercises, self.keys = self._run()
        _, *pieces = re.split(
            r"^## (.+)$", (folder / "private.md").read_text(encoding="utf-8-sig"), flags=re.MULTILINE
        )
        # Each is the names of a heading, and its text.
        self.worked = [
            ([name.strip() for name in names.split(",")], text.strip())
            for names, text in zip(pieces[::2], pieces[1::2], strict=True)
        ]

    def written(self, id: str) -> tuple[str, ast.Call] | None:
        """The module and the call that describe an exercise, if it has one of its own."""
        for name, node in self._once():
            match node:
                case ast.Call(ast.Name(kind), [ast.Constant(value), *_]) if kind in KINDS and value == id:
                    return name, node
        return None

    def key_written(self, id: str) -> tuple[str, ast.Call] | None:
        for name, node in self._once():
            pairs = list(zip(node.keys, node.values, strict=True)) if isinstance(node, ast.Dict) else []
            for key, value in pairs:
                match key, value:
                    case ast.Constant(found), ast.Call(ast.Name("FormulaKey")) if found == id:
                        assert isinstance(value, ast.Call)
                        return name, value
        return None

    def appended(self, module: str, expression: str) -> ast.expr:
        """An expression that can be treated as if it stood at the end of that module."""
        self.modules[module].text += f"\n{expression}\n"
        last = ast.parse(self.modules[module].text).body[-1]
        assert isinstance(last, ast.Expr)
        return last.value

    def _once(self) -> Iterator[tuple[str, ast.AST]]:
        """The code that runs exactly once."""
        for name, module in self.modules.items():
            nodes: list[ast.AST] = [module.tree]
            for node in nodes:
                yield name, node
                nodes += (child for child in ast.iter_child_nodes(node) if not isinstance(child, _NOT_ONCE))

    def _run(self) -> tuple[dict[str, SimpleNamespace], dict[str, SimpleNamespace]]:
        names = {name: getattr(former_kinds, name) for name in KINDS} | {"at_random": at_random}
        follow_course_folder()
        with ExitStack() as stack:
            for module in check, kinds, keys:
                stack.enter_context(patch.dict(vars(module), names))
            stack.callback(forget, self.package)
            forget(self.package)
            listed = import_module(f"{self.package}.public").EXERCISES
            private = import_module(f"{self.package}.private")
            return {exercise.id: exercise for exercise in listed}, private.KEYS


def forget(package: str) -> None:
    """So that its files are read again."""
    for name in [name for name in sys.modules if f"{name}.".startswith(f"{package}.")]:
        del sys.modules[name]
    invalidate_caches()
