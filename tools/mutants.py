"""Damage each official function and formula in every small way, and list the mutants that keep full marks.

python -m tools.mutants [UNIT]...

A survivor that is still a right answer is recorded, with the reason, in tests/right_mutants/UNIT.toml.
Any other survivor shows an input that the check lacks.
"""

import ast
import resource
import signal
import sys
import tomllib
from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path

from course_kit import paths
from course_kit.check.kinds import Called
from course_kit.check.verdict import Status
from course_kit.verify.bench import Bench

RIGHT_MUTANTS = Path(__file__).parent.parent / "tests" / "right_mutants"
_CPU_SECONDS, _MEMORY_BYTES = 3, 3 << 30

_OPERATORS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Mult],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
}
_PAIRS = (
    "min max, minimum maximum, argmin argmax, sum mean, any all, floor ceil, sin cos, zeros ones, std var"
)
_OPPOSITES = {a: b for pair in _PAIRS.split(", ") for a, b in (pair.split(), pair.split()[::-1])}
_DROPPABLE = {"abs", "sqrt", "log", "exp", "sign", "conj", "sort", "cumsum"}


def _variants(node: ast.AST) -> Iterator[ast.AST]:
    def changed(**fields: object) -> ast.AST:
        copy = deepcopy(node)
        vars(copy).update(fields)
        return copy

    match node:
        case ast.BinOp() | ast.AugAssign() | ast.BoolOp():
            yield from (changed(op=other()) for other in _OPERATORS.get(type(node.op), []))
            if isinstance(node, ast.BinOp):
                yield from (node.left, node.right)
        case ast.Compare(ops=[first, *rest]):
            yield from (changed(ops=[other(), *rest]) for other in _OPERATORS.get(type(first), []))
        case ast.UnaryOp(operand=inner) | ast.Attribute(value=inner, attr="T"):
            yield inner
        case ast.Constant(value=bool(value)):
            yield changed(value=not value)
        case ast.Constant(value=int(value) | float(value)):
            yield from (changed(value=value + 1), changed(value=value - 1))
        case ast.Attribute(attr=name) if name in _OPPOSITES:
            yield changed(attr=_OPPOSITES[name])
        case ast.Name(id=name) if name in _OPPOSITES:
            yield changed(id=_OPPOSITES[name])
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name), args=[inner]) if name in _DROPPABLE:
            yield inner


def mutants(code: str) -> Iterator[tuple[str, str]]:
    """Each mutant's changed line, and its whole code."""
    tree = ast.parse(code)
    original = ast.unparse(tree).splitlines()
    for parent in list(ast.walk(tree)):
        for field, value in ast.iter_fields(parent):
            holder, places = (
                (value, range(len(value))) if isinstance(value, list) else (vars(parent), [field])
            )
            for place in places:
                node = holder[place]
                for variant in _variants(node):
                    holder[place] = variant
                    mutated = ast.unparse(tree)
                    differing = (
                        new for new, old in zip(mutated.splitlines(), original, strict=True) if new != old
                    )
                    yield next(differing, "").strip(), mutated
                holder[place] = node


def _loses_marks(bench: Bench, id: str, code: str) -> bool:
    signal.setitimer(signal.ITIMER_VIRTUAL, _CPU_SECONDS, _CPU_SECONDS)
    try:
        return bench.verdict(id, bench.replacing(id, code), seed="mutants").status is not Status.RIGHT
    except (Exception, KeyboardInterrupt):
        return True
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def main(units: list[str]) -> int:
    signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    resource.setrlimit(resource.RLIMIT_AS, (_MEMORY_BYTES, _MEMORY_BYTES))
    print("| Unit | Mutants | Lose marks | Still right | Wrong, yet pass |\n| --- | --- | --- | --- | --- |")
    unexplained = []
    for unit in units:
        bench, record = Bench(unit), RIGHT_MUTANTS / f"{unit}.toml"
        explained = tomllib.loads(record.read_text(encoding="utf-8")) if record.exists() else {}
        called = [id for id, exercise in bench.bank.exercises.items() if isinstance(exercise, Called)]
        tried = {(id, line, code) for id in called for line, code in mutants(bench.answers[id]) if line}
        survivors = [(id, line) for id, line, code in sorted(tried) if not _loses_marks(bench, id, code)]
        wrong = [f"{unit} [{id}] {line}" for id, line in survivors if line not in explained.get(id, {})]
        counts = len(tried), len(tried) - len(survivors), len(survivors) - len(wrong), len(wrong)
        print(f"| {unit} |", " | ".join(map(str, counts)), "|", flush=True)
        unexplained += wrong
    print(*unexplained, sep="\n")
    return bool(unexplained)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or paths.units()))
