"""An explorer of format 1 drew with an exercise's reference, which a hand-out may no longer hold."""

import ast
from inspect import getmodule
from pathlib import Path

from course_kit import paths
from course_kit.check.bank import Bank
from course_kit.conversion.former_bank import Module, forget
from course_kit.files import write
from course_kit.handout.leaks import AN_ANSWER, answering, own_modules


def draw_with_official_answers(bank: Bank) -> None:
    """Each `ours` of `Yours(function, ours)` that answers an exercise becomes an `Answer`."""
    ours = {name for path in paths.own_modules(bank.unit) for name in _given_to_yours(Module.read(path).tree)}
    for function, what, id in list(answering(bank, own_modules(bank.unit))) if ours else ():
        # A judge cell that imports it must not come to depend on what a student writes.
        is_needed = any(value is function or value is getmodule(function) for value in bank.official.values())
        if what == AN_ANSWER and function.__name__ in ours and not is_needed:
            _replace(Path(function.__code__.co_filename), function.__name__, f"Answer({bank.unit!r}, {id!r})")
    forget(f"course_kit.exercises.unit_{bank.unit}")


def _given_to_yours(tree: ast.Module) -> set[str]:
    calls = [
        node
        for node in ast.walk(tree)
        if isinstance(node, ast.Call) and ast.unparse(node.func).endswith("Yours")
    ]
    given = [part for call in calls for part in (*call.args[1:], *(option.value for option in call.keywords))]
    return {ast.unparse(part).rpartition(".")[2] for part in given}


def _replace(path: Path, name: str, value: str) -> None:
    module = Module.read(path)
    lines = module.text.split("\n")
    for node in module.tree.body:
        if isinstance(node, ast.FunctionDef) and node.name == name and not node.decorator_list:
            lines[node.lineno - 1 : node.end_lineno] = [
                "from course_kit.explore import Answer",
                "",
                f"{name} = {value}",
            ]
            write(path, "\n".join(lines).encode())
            return
