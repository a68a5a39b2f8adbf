"""Slips in a source that loading it does not show. The build stops at the first, with its file and line."""

import ast
import builtins
import inspect
from collections import Counter
from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path

import numpy as np

from course_kit import cells
from course_kit.cells import ANSWER, DEMO, EXPLORER, SETUP
from course_kit.check.bank import Bank
from course_kit.check.judge import Judge
from course_kit.check.kinds import Called
from course_kit.notebook import statements
from course_kit.source.load import GIVEN, parsed, placed_in
from course_kit.source.outline import JUDGE, Outline
from course_kit.source.percent import Slip, SourceCell

_ALWAYS_THERE = {*vars(builtins), "display", "get_ipython", "__file__"}


def refuse_slips(outline: Outline, bank: Bank, path: Path) -> None:
    with placed_in(path):
        trees = {cell.line: parsed(cell, path) for cell in outline.code}
        for slip in (
            *_undefined(outline, trees),
            *_taken(outline, trees),
            *_repeated_messages(outline, trees),
        ):
            raise slip
    for id, draft in outline.drafts.items():
        if draft.judge and isinstance(exercise := bank.exercises[id], Called):
            with placed_in(path, draft.judge.line):
                _try_out(exercise, bank, draft.judge.line)


def _undefined(outline: Outline, trees: dict[int, ast.Module]) -> Iterator[Slip]:
    """Each kind of cell sees only some of the others."""

    def defined(*roles: str) -> set[str]:
        return {name for cell in outline.tagged(*roles) for name in _bound(trees[cell.line])}

    shared = _ALWAYS_THERE | defined(SETUP, ANSWER)
    in_notebook = shared | defined(DEMO, EXPLORER) | outline.drafts.keys()
    visible = {
        SETUP: shared,
        ANSWER: shared,
        JUDGE: shared | defined(JUDGE) | GIVEN.keys(),
        DEMO: in_notebook,
        EXPLORER: in_notebook,
    }
    for role, known in visible.items():
        for cell in outline.tagged(role) if "*" not in known else ():
            unknown = cells.free_names(cell.text) - known
            for node in ast.walk(trees[cell.line]):
                if isinstance(node, ast.Name) and node.id in unknown:
                    yield Slip(node.lineno, f"{node.id} is not defined for this cell; is an import missing?")


def _taken(outline: Outline, trees: dict[int, ast.Module]) -> Iterator[Slip]:
    """Answers and judge cells share their names, so a second definition would silently change a key."""
    owners: dict[str, SourceCell | None] = {id: draft.answer for id, draft in outline.drafts.items()}
    owners["check"] = next(outline.tagged(SETUP))
    defined: dict[str, SourceCell] = {}
    for cell in (*outline.tagged(SETUP, ANSWER), *outline.tagged(JUDGE, DEMO, EXPLORER)):
        for node in trees[cell.line].body:
            is_a_definition = isinstance(node, ast.FunctionDef | ast.Assign)
            for name in sorted(statements.bound(node)):
                is_redefined = JUDGE in cell.tags and is_a_definition and defined.get(name, cell) is not cell
                if owners.get(name, cell) is not cell or is_redefined:
                    yield Slip(node.lineno, f"this cell binds {name}, a name that belongs to another cell")
                if DEMO not in cell.tags and EXPLORER not in cell.tags:
                    defined.setdefault(name, cell)


def _repeated_messages(outline: Outline, trees: dict[int, ast.Module]) -> Iterator[Slip]:
    for node in (node for cell in outline.tagged(JUDGE) for node in ast.walk(trees[cell.line])):
        if isinstance(node, ast.keyword) and node.arg == "mistakes" and isinstance(node.value, ast.Dict):
            messages = Counter(ast.dump(key) for key in node.value.keys if key)
            for key in (key for key in node.value.keys if key and messages[ast.dump(key)] > 1):
                yield Slip(
                    key.lineno, "two mistakes have this message: give it once, with a list of both functions"
                )


def _try_out(exercise: Called, bank: Bank, line: int) -> None:
    earlier = list(bank.exercises)[: list(bank.exercises).index(exercise.id)]
    for used in exercise.uses:
        if used not in earlier or not isinstance(bank.exercises[used], Called):
            raise Slip(line, f"{exercise.id} uses {used!r}, which is not an earlier function or formula")
    inputs, official = Judge(bank, exercise.id).inputs, bank.official[exercise.id]
    if not inputs or not all(isinstance(case, dict) for case in inputs):
        raise Slip(line, 'cases must give dictionaries of arguments, as in {"z": z, "k": 2}')
    if callable(official):
        wanted, given = list(inspect.signature(official).parameters), list(inputs[0])
        if (sorted(wanted) == sorted(given) and wanted != given) or not _takes(official, len(given)):
            raise Slip(
                line, f"the cases give ({', '.join(given)}), and the answer takes ({', '.join(wanted)})"
            )
    for mistake in exercise.mistakes:
        if not _takes(mistake.answer, len(inputs[0])):
            place = getattr(getattr(mistake.answer, "__code__", None), "co_firstlineno", line)
            raise Slip(place, f"a mistake takes the same arguments as the answer: ({', '.join(inputs[0])})")
    assert exercise.reference
    with np.errstate(all="ignore"):
        exercise.reference(*deepcopy(inputs[0]).values())


def _takes(function: object, count: int) -> bool:
    try:
        inspect.signature(function).bind(*range(count))  # type: ignore[arg-type]
    except TypeError:
        return False
    except ValueError:  # A compiled routine may not say what it takes.
        pass
    return True


def _bound(tree: ast.Module) -> set[str]:
    return {name for node in tree.body for name in statements.bound(node)}
