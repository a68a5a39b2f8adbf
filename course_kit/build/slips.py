"""Slips in a source that loading it does not show. The build stops at the first, with its file and line."""

import ast
import builtins
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from course_kit import global_names, paths
from course_kit.build.trial import try_out
from course_kit.cells import ANSWER, DEMO, EXPLORER, SETUP
from course_kit.check.bank import Bank
from course_kit.drills.marked import MOST_SHARED, DrillKey, chance_of_a_shared_answer
from course_kit.notebook import statements
from course_kit.proofs.judging.soundness import require_sound
from course_kit.proofs.settings.setting import read_setting
from course_kit.source.blame import placed_in
from course_kit.source.load import GIVEN, load_source, parsed
from course_kit.source.outline import JUDGE, Outline
from course_kit.source.percent import Slip, SourceCell

_ALWAYS_THERE = {*vars(builtins), "display", "get_ipython", "__file__"}


def sound_source(path: Path) -> tuple[Outline, Bank]:
    outline, bank = load_source(path)
    for module in paths.own_modules(bank.unit):
        with placed_in(module):
            _refuse_undefined_in_module(module)
    with placed_in(path):
        trees = {cell.line: parsed(cell, path) for cell in outline.code}
        for tree in trees.values():
            compile(tree, str(path), "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
        for slip in _shared_answers(outline):
            raise slip
        for find in _undefined, _taken, _repeated_messages:
            for slip in find(outline, trees):
                raise slip
        for cell in outline.tagged(SETUP, DEMO, EXPLORER):
            _try_imports(cell, trees[cell.line], path)
        for lines in dict.fromkeys(question.setting for question in bank.questions.values()):
            require_sound(read_setting(lines))
    for id, draft in outline.drafts.items():
        if draft.judge:
            with placed_in(path, draft.judge.line), np.errstate(all="ignore"):
                try_out(bank, id, draft.judge.line)
    return outline, bank


def _shared_answers(outline: Outline) -> Iterator[Slip]:
    """A drill with few possible answers is fit only for practice."""
    for draft in outline.drafts.values():
        if isinstance(key := draft.statement.key, DrillKey):
            chance = chance_of_a_shared_answer(key.drill)
            if chance > MOST_SHARED:
                why = f"a classmate's answer to {key.drill.name} would be right {chance:.0%} of the time"
                yield Slip(draft.cell.line, f"{why}: choose another drill for marks")


def _refuse_undefined_in_module(path: Path) -> None:
    text = path.read_text(encoding="utf-8-sig")
    tree = ast.parse(text, str(path))
    known = {*_ALWAYS_THERE, "__path__", *_bound(tree)}
    for slip in _uses_of(global_names.free_names(text, str(path)) - known, tree) if "*" not in known else ():
        raise slip


def _uses_of(unknown: set[str], tree: ast.Module) -> Iterator[Slip]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and node.id in unknown:
            yield Slip(node.lineno, f"{node.id} is not defined here; is an import missing?")


def _try_imports(cell: SourceCell, tree: ast.Module, path: Path) -> None:
    """A demo may need a package that only students have."""
    imports: list[ast.stmt] = [node for node in tree.body if isinstance(node, ast.Import | ast.ImportFrom)]
    if SETUP not in cell.tags:
        imports = [node for node in imports if ast.unparse(node).split()[1].startswith("course_")]
    exec(compile(ast.Module(imports, []), str(path), "exec"), {})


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
            yield from _uses_of(global_names.free_names(cell.text) - known, trees[cell.line])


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


def _bound(tree: ast.Module) -> set[str]:
    return {name for node in tree.body for name in statements.bound(node)}
