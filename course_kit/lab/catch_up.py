"""Give a cell the names that it needs from the cells which have not run in this kernel. `catch_up.js` calls it."""

import ast
from collections.abc import Iterable, Sequence

from course_kit import global_names
from course_kit.check import history
from course_kit.check.own_code import Namespace
from course_kit.notebook import code, statements

# By each name that was fetched here: the statement that bound it, and the value that it got.
_FETCHED = "_hdstats_fetched"
_NOTHING = object()


def catch_up(source: str, skipped: Sequence[str], answers: Iterable[str], namespace: Namespace) -> None:
    """Run the statements of `skipped` that bind the `answers`, or what `source` reads, and no others.

    Nothing is fetched for a name that the student's own runs have bound.
    """
    fetched = namespace.setdefault(_FETCHED, {})
    ours = {name: dump for name, (dump, value) in fetched.items() if namespace.get(name, _NOTHING) is value}
    theirs = namespace.keys() - ours.keys()
    program = [statement for text in skipped for statement in code.read(text).statements]
    wanted = (_reads(code.read(source).statements) | set(answers)) - theirs
    needed = _needed(program, wanted, theirs, ours)
    for text in skipped:
        cell = code.read(text)
        chosen = [statement for statement in cell.statements if statement in needed]
        # An answer that cannot be read is kept too, so that its check says why.
        if not chosen and not (cell.error and cell.binds & wanted):
            continue
        name = history.keep(text, namespace)
        for statement in chosen:
            try:
                history.run_statement(statement, name, namespace)
            finally:
                # Even if it was stopped, or each cell would start its endless loop again.
                dump = ast.dump(statement)
                fetched |= {one: (dump, namespace.get(one, _NOTHING)) for one in statements.bound(statement)}


def _needed(
    program: list[ast.stmt], wanted: set[str], theirs: set[str], ours: dict[str, str]
) -> set[ast.stmt]:
    needed, read_on_a_call, lacking = set(), set(), set(wanted)
    for statement in reversed(program):
        bound = statements.bound(statement)
        if found := lacking & bound:
            is_done = all(ours.get(name) == ast.dump(statement) for name in found)
            lacking -= bound if is_done or statements.replaces(statement) else set()
            if is_done:
                continue
        elif not lacking & statements.altered(statement) - ours.keys():
            continue
        needed.add(statement)
        reads = _reads([statement]) - theirs
        lacking |= reads
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            read_on_a_call |= reads
    # A function may call a helper that stands below it.
    return needed if read_on_a_call <= wanted else _needed(program, wanted | read_on_a_call, theirs, ours)


def _reads(body: Sequence[ast.stmt]) -> set[str]:
    """The global names that must have a value before it starts."""
    names: set[str] = set()
    for statement in reversed(body):
        bound, free = statements.bound(statement), global_names.free_names(ast.unparse(statement))
        if isinstance(statement, ast.AugAssign):
            names |= bound | free
        else:
            names = names - bound | free - _loop_names(statement)
    return names


def _loop_names(statement: ast.stmt) -> set[str]:
    loops = [node for node in ast.walk(statement) if isinstance(node, ast.For)]
    return {node.id for loop in loops for node in ast.walk(loop.target) if isinstance(node, ast.Name)}
