"""Outside course_lib, the code that students get holds no key, no reference and no known mistake."""

import ast
import pickletools
from functools import cache
from importlib import import_module

import pytest

from course_kit import paths
from course_kit.check.bank import load_bank
from course_kit.check.kinds import Called
from course_kit.handout.leaks import leaks
from course_kit.handout.record import record
from course_kit.source.load import load_source, parsed

pytestmark = pytest.mark.parametrize("unit", paths.units())
EXPLORERS = sorted((paths.PUBLISHED / "course_kit" / "explore").rglob("*.py"))
# Drills go to students as explorers do.
EXPLORERS += sorted((paths.PUBLISHED / "course_kit" / "drills").rglob("*.py"))
# Fewer operations than this, as in `2 * a / b`, turn up anywhere by chance.
OPERATIONS = 5


def shape(expression):
    """The same whatever the variables are called."""
    names, parts = {"np": "np"}, []
    for node in ast.walk(expression):
        if isinstance(node, ast.Name):
            parts.append(names.setdefault(node.id, len(names)))
        else:
            parts.append(
                getattr(node, "attr", None) or repr(getattr(node, "value", ""))
                if isinstance(node, ast.Attribute | ast.Constant)
                else type(node).__name__
            )
    return tuple(parts)


def long_expressions(tree):
    for node in ast.walk(tree):
        operations = sum(isinstance(part, ast.BinOp | ast.Call | ast.Compare) for part in ast.walk(node))
        if isinstance(node, ast.expr) and operations >= OPERATIONS:
            yield node


@cache
def shapes_in_explorers():
    return {
        shape(node): f"{path.name}:{node.lineno}"
        for path in EXPLORERS
        for node in long_expressions(ast.parse(path.read_bytes()))
    }


def results_written(unit):
    """What each official answer and each known mistake returns, or each part of that."""
    source = paths.source(unit)
    outline, bank = load_source(source)
    for id, draft in outline.drafts.items():
        if isinstance(bank.exercises[id], Called):
            results = [
                node.value for node in ast.walk(parsed(draft.answer, source)) if isinstance(node, ast.Return)
            ]
            results += [
                node.body
                for node in ast.walk(parsed(draft.judge, source).body[-1])
                if isinstance(node, ast.Lambda)
            ]
            yield from ((id, part) for result in results for part in getattr(result, "elts", [result]))


def test_no_function_of_an_explorer_answers_an_exercise(unit):
    # The published units share one package, and an exam may ask what a chapter draws.
    names = [".".join(path.relative_to(paths.PUBLISHED).with_suffix("").parts) for path in EXPLORERS]
    modules = [import_module(name.removesuffix(".__init__")) for name in names]
    assert list(leaks(load_bank(unit), modules)) == []


def test_no_result_is_written_out_in_an_explorer_or_in_a_record(unit):
    texts = [text for _, text, _ in pickletools.genops(record(load_bank(unit))) if isinstance(text, str)]
    code = [ast.parse(text) for text in texts if text.startswith(("def ", "lambda"))]
    shipped = shapes_in_explorers() | {
        shape(node): "the record" for tree in code for node in long_expressions(tree)
    }
    results = list(results_written(unit))
    assert results
    assert [f"{id}: {shipped[shape(node)]}" for id, node in results if shape(node) in shipped] == []
