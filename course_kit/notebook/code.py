"""Read a cell of a student's code without running it."""

import ast
import re
import warnings
from dataclasses import dataclass
from functools import lru_cache
from textwrap import dedent

from course_kit import cells

# These run the rest of their cell as Python. Any other, such as %%bash, leaves nothing to grade.
_PYTHON_CELL_MAGIC = re.compile(r"%%(time|timeit|capture|prun)\b.*")
_TIMED_LINE = re.compile(r"^(\s*(?:[\w, ]+=\s*)?)%time\s+")
_IPYTHON_LINE = re.compile(r"(\s*)(?:(?:[\w, ]+=\s*)?[%!?].*|[\w.]+\?\??\s*|(?:pip|conda|cd|ls) .*)")
_MOST_MAGICS = 100


@dataclass(frozen=True)
class Code:
    """A cell as plain Python, line for line. With an `error`, it has no statements."""

    python: str
    statements: tuple[ast.stmt, ...] = ()
    binds: frozenset[str] = frozenset()
    reads: frozenset[str] = frozenset()
    error: str = ""

    def lines_of(self, statement: ast.stmt) -> range:
        """Counted from 0, decorators included."""
        first = min(node.lineno for node in (statement, *getattr(statement, "decorator_list", ())))
        return range(first - 1, statement.end_lineno or first)


@lru_cache(maxsize=512)
def read(source: str) -> Code:
    python = ""
    try:
        with warnings.catch_warnings(action="ignore"):
            python, tree = _without_magics(source)
            binds, reads = cells.bound_names(python), cells.free_names(python)
    except SyntaxError as error:
        place = f"\nat line {error.lineno} of its cell: {(error.text or '').strip()[:200]}" * bool(
            error.lineno
        )
        return Code(python, error=f"{type(error).__name__}: {error.msg}{place}")
    except (ValueError, RecursionError, MemoryError):
        return Code(python, error="SyntaxError: Python cannot read this cell")
    return Code(python, tuple(tree.body), frozenset(binds), frozenset(reads))


def defines(source: str, name: str) -> bool:
    """Whether the cell gives `name` a value, or tries to, other than that of the untouched stub."""
    code = read(source)
    if code.error:
        return bool(re.search(rf"^\s*(def\s+{name}\b|{name}\s*=)", source, re.MULTILINE))
    if name not in code.binds:
        return False
    return not holds_stub(source, name) or name in read(without_stub(source, name)).binds


def holds_stub(source: str, name: str) -> bool:
    return any(_is_stub(statement, name) for statement in read(source).statements)


def without_stub(source: str, name: str) -> str:
    return _without(source, [statement for statement in read(source).statements if _is_stub(statement, name)])


def beyond(source: str, original: str) -> str:
    """What has been added to `original`."""
    if read(source).error:
        return "\n".join(line for line in source.split("\n") if line not in original.split("\n")).strip()
    known = {ast.dump(statement) for statement in read(original).statements}
    added = _without(source, [old for old in read(source).statements if _is_among(old, known)])
    return "" if set(added.split("\n")) <= {"", *original.split("\n")} else added


def _is_among(statement: ast.stmt, known: set[str]) -> bool:
    try:
        return ast.dump(statement) in known
    except RecursionError:
        return False


def _without(source: str, unwanted: list[ast.stmt]) -> str:
    code = read(source)
    dropped = {line for statement in unwanted for line in code.lines_of(statement)}
    # After a semicolon, a line is shared with a statement that must stay.
    dropped -= {line for kept in code.statements if kept not in unwanted for line in code.lines_of(kept)}
    return "\n".join(line for place, line in enumerate(source.split("\n")) if place not in dropped).strip(
        "\n"
    )


def _is_stub(statement: ast.stmt, name: str) -> bool:
    match statement:
        case ast.Assign([ast.Name(target)], ast.Constant(value)):
            return target == name and value is ...
        case ast.FunctionDef(name=defined, body=body):
            return defined == name and all(
                isinstance(step, ast.Pass)
                or (isinstance(step, ast.Expr) and isinstance(step.value, ast.Constant))
                for step in body
            )
    return False


def _without_magics(source: str) -> tuple[str, ast.Module]:
    """Only lines that Python rejects are touched, so a string or a line that goes on with % stays whole."""
    lines = (dedent(source) if source.lstrip("\n")[:1] in " \t" else source).split("\n")
    first = next((place for place, line in enumerate(lines) if line.strip()), 0)
    if _PYTHON_CELL_MAGIC.fullmatch(lines[first]):
        lines[first] = ""
    elif lines[first].startswith("%%"):
        lines = []
    for _ in range(_MOST_MAGICS):
        try:
            return "\n".join(lines), ast.parse("\n".join(lines))
        except SyntaxError as error:
            place = min(error.lineno or 1, len(lines)) - 1
            if not (magic := _IPYTHON_LINE.fullmatch(lines[place])):
                raise
            timed, count = _TIMED_LINE.subn(r"\1", lines[place])
            lines[place] = timed if count else f"{magic[1]}pass"
    raise SyntaxError(f"the cell holds over {_MOST_MAGICS} magics")
