"""Run a source's official answers and judge cells, and so make its bank."""

import ast
import linecache
import sys
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import redirect_stdout
from dataclasses import replace
from functools import lru_cache, partial
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from io import StringIO
from pathlib import Path
from types import CodeType
from typing import Any

from course_kit import global_names
from course_kit.cells import ANSWER, SETUP
from course_kit.check.bank import Bank
from course_kit.check.keys import ChoiceKey, OrderKey
from course_kit.check.kinds import (
    Called,
    Choice,
    Construct,
    Exercise,
    Formula,
    Function,
    Mistake,
    Order,
    Written,
    dotted_name,
)
from course_kit.check.points import at_random
from course_kit.check.portable import SOURCE_MODULE
from course_kit.drills.marked import DrillKey, MarkedDrill
from course_kit.exercises import follow_course_folder
from course_kit.notebook import statements
from course_kit.source.blame import placed_in
from course_kit.source.deferred import defer_imports
from course_kit.source.outline import JUDGE, Draft, Outline, read_outline
from course_kit.source.percent import Slip, SourceCell
from course_kit.source.questions import read_questions, read_rubrics

# What judge cells may use without importing it.
GIVEN = {"Function": Function, "Formula": Formula, "Construct": Construct, "at_random": at_random}


def load_source(path: Path) -> tuple[Outline, Bank]:
    with placed_in(path):
        try:
            return load_text(path.read_text(encoding="utf-8-sig"), path)
        except UnicodeDecodeError as error:
            raise Slip(error.object.count(b"\n", 0, error.start) + 1, "save this file as UTF-8") from None


@lru_cache(maxsize=32)
def load_text(source: str, path: Path) -> tuple[Outline, Bank]:
    follow_course_folder()
    outline, unit = read_outline(source, path.stem), path.stem
    namespace, specs = _run(outline, path)
    exercises = {id: _exercise(draft, namespace, specs) for id, draft in outline.drafts.items()}
    keys = {id: draft.statement.key for id, draft in outline.drafts.items() if draft.statement.key}
    questions, rubrics = read_questions(outline), read_rubrics(outline)
    return outline, Bank(unit, exercises, keys, outline.worked, namespace, questions, rubrics)


def parsed(cell: SourceCell, path: Path) -> ast.Module:
    return ast.parse(cell.in_place, str(path))


def _run(outline: Outline, path: Path) -> tuple[dict[str, Any], dict[int, object]]:
    """Returns the names that the code has defined, and the last value of each judge cell by its line."""
    # The ban covers this package, so no answer can call a key.
    module = module_from_spec(ModuleSpec(SOURCE_MODULE.format(unit=path.stem), None))
    sys.modules[module.__name__], namespace = module, vars(module)
    namespace.update(GIVEN, __file__=str(path))
    _remember_code(outline, path)
    answers = [node for cell in outline.tagged(ANSWER) for node in parsed(cell, path).body]
    judges = {cell.line: parsed(cell, path).body for cell in outline.tagged(JUDGE)}
    shared, specs = [*_needed_set_up(outline, path), *answers], {}
    namespace.update(defer_imports([shared, *judges.values()]))
    with redirect_stdout(StringIO()):
        exec(_compiled(shared, path), namespace)
        for line, body in judges.items():
            last = body.pop() if body and isinstance(body[-1], ast.Expr) else None
            exec(_compiled(body, path), namespace)
            if isinstance(last, ast.Expr):
                specs[line] = eval(compile(ast.Expression(last.value), str(path), "eval"), namespace)
    owned = {draft.judge.line for draft in outline.drafts.values() if draft.judge}
    for line, spec in specs.items():
        if isinstance(spec, Exercise) and line not in owned:
            raise Slip(line, "this judge cell must come just after the answer that it judges")
    return namespace, specs


def _needed_set_up(outline: Outline, path: Path) -> list[ast.stmt]:
    """The rest of the set-up cell brings in plotting and widgets, which are slow."""
    wanted = {"*"}
    for cell in outline.tagged(ANSWER, JUDGE):
        wanted |= global_names.free_names(cell.in_place, str(path))
    needed: list[ast.stmt] = []
    for statement in reversed([node for cell in outline.tagged(SETUP) for node in parsed(cell, path).body]):
        if (statements.bound(statement) | statements.altered(statement)) & wanted - {"check"}:
            if isinstance(statement, ast.Import | ast.ImportFrom):
                statement.names = [
                    name for name in statement.names if statements.imported_name(name) in wanted
                ]
            wanted |= global_names.free_names(ast.unparse(statement))
            needed.insert(0, statement)
    return needed


def _remember_code(outline: Outline, path: Path) -> None:
    """So that a function's text is found as it was run, without the prose around it, whatever becomes of the file."""
    lines: list[str] = []
    for cell in outline.tagged(SETUP, ANSWER, JUDGE):
        lines += ["\n"] * (cell.text_line - 1 - len(lines)) + [f"{line}\n" for line in cell.text.split("\n")]
    linecache.cache[str(path)] = 0, None, lines, str(path)


def _compiled(body: list[ast.stmt], path: Path) -> CodeType:
    return compile(ast.Module(body, []), str(path), "exec")


def _exercise(draft: Draft, namespace: Mapping[str, Any], specs: Mapping[int, object]) -> Exercise:
    key, hints = draft.statement.key, draft.hints
    facts: dict[str, Any] = {"id": draft.id, "title": draft.title, "points": draft.points, "hints": hints}
    if isinstance(key, ChoiceKey):
        several = len(key.right) > 1 or bool(draft.cell.options.get("several"))
        return Choice(**facts, labels="".join(sorted(key.reasons)), several=several)
    if isinstance(key, OrderKey):
        return Order(**facts, labels="".join(sorted([*key.steps, *key.false])))
    if isinstance(key, DrillKey):
        return MarkedDrill(**facts)
    if not draft.answer or not draft.judge:
        return Written(**facts)
    if draft.id not in global_names.bound_names(draft.answer.text):
        raise Slip(draft.answer.line, f"this answer does not define {draft.id}")
    spec, official = specs.get(draft.judge.line), namespace[draft.id]
    if not isinstance(spec, Called | Construct):
        raise Slip(draft.judge.line, "a judge cell ends with Function(…), Formula(…) or Construct(…)")
    for name in facts:
        if getattr(spec, name) != getattr(Exercise(), name):
            raise Slip(draft.judge.line, f"give the {name} in the statement's cell, not here")
    if isinstance(spec, Construct):
        return replace(spec, **facts)
    for name in "returns", "uses", "banned", "allowed":
        if isinstance(value := getattr(spec, name), str) or not isinstance(value, Collection):
            raise Slip(draft.judge.line, f"{name} is a list, as in {name}=[…]")
    for name in "cases", "reference", "verify":
        if (value := getattr(spec, name, None)) is not None and not callable(value):
            raise Slip(draft.judge.line, f"{name} must be a function")
    reference = spec.reference or (official if callable(official) else partial(_itself, official))
    # The routine that an answer is compared with is the one that it must not call.
    own = [dotted_name(reference)] if isinstance(spec, Function) and spec.reference else []
    mistakes = _mistakes(spec.mistakes, draft.judge.line)
    return replace(spec, **facts, reference=reference, mistakes=mistakes, banned=(*spec.banned, *own))


def _mistakes(written: Any, line: int) -> list[Mistake]:
    """Several wrong answers may share a message. A plain value stands for itself."""
    try:
        items = written.items() if isinstance(written, Mapping) else written
        pairs = [(message, wrong) for message, wrong in items]
    except (TypeError, ValueError):
        pairs = [(None, None)]
    if not all(isinstance(message, str) for message, _ in pairs):
        raise Slip(line, 'mistakes are written as {"What to tell the student.": lambda …: …}')
    return [Mistake(message, one) for message, wrong in pairs for one in _as_functions(wrong)]


def _as_functions(wrong: Any) -> Sequence[Callable[..., Any]]:
    if isinstance(wrong, list | tuple) and wrong and all(map(callable, wrong)):
        return wrong
    return [wrong if callable(wrong) else partial(_itself, wrong)]


def _itself(value: Any) -> Any:
    return value
