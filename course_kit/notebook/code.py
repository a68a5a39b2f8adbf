"""Read a cell of a student's code without running it."""

import ast
import re
import warnings
from dataclasses import dataclass
from functools import lru_cache

from course_kit import global_names
from course_kit.notebook.magics import as_python
from course_kit.notebook.newer_syntax import is_newer_syntax
from course_kit.notebook.statements import first_line

CONFLICT = re.compile(r"^(<{7}|>{7})( |\r?$)", re.MULTILINE)
NEWER_SYNTAX = "its syntax needs a later Python than the one that graded it"
_BINDING = re.compile(r"^\W*(?:(?:def|class)\s+(\w+)|([\w, ]+)=|(?:from .* )?import (.*))", re.MULTILINE)


@dataclass(frozen=True)
class Code:
    """A cell as plain Python, line for line. With an `error`, it has no statements, and `binds` is a guess."""

    python: str
    statements: tuple[ast.stmt, ...] = ()
    binds: frozenset[str] = frozenset()
    reads: frozenset[str] = frozenset()
    error: str = ""
    # Why the error may not be the student's, for the instructor.
    doubt: str = ""

    def lines_of(self, statement: ast.stmt) -> range:
        """Counted from 0, decorators included."""
        first = first_line(statement)
        return range(first - 1, statement.end_lineno or first)


@lru_cache(maxsize=512)
def read(source: str) -> Code:
    python = source
    with warnings.catch_warnings(action="ignore"):
        try:
            try:
                tree = ast.parse(python)
            except SyntaxError:
                python = as_python(source)
                tree = ast.parse(python)
            binds, reads = global_names.bound_names(python), global_names.free_names(python)
        except SyntaxError as error:
            return _unreadable(source, python, error)
        except (ValueError, RecursionError, MemoryError):
            return Code(python, error="SyntaxError: Python cannot read this cell")
    return Code(python, tuple(tree.body), frozenset(binds), frozenset(reads))


def _unreadable(source: str, python: str, error: SyntaxError) -> Code:
    binds = frozenset(re.findall(r"\w+", " ".join(map(" ".join, _BINDING.findall(source)))))
    if CONFLICT.search(source):
        text = "SyntaxError: the cell holds Git's conflict markers"
        return Code(
            python, binds=binds, error=text, doubt="a cell that it needs holds Git's conflict markers"
        )
    text = f"{type(error).__name__}: {error.msg}"
    if error.lineno:
        text += f"\nat line {error.lineno} of its cell: {(error.text or '').strip()[:200]}"
    return Code(python, binds=binds, error=text, doubt=NEWER_SYNTAX if is_newer_syntax(python) else "")


def defines(source: str, name: str) -> bool:
    """Whether the cell gives `name` a value, or tries to, other than that of the untouched stub."""
    code = read(source)
    if code.error:
        return bool(re.search(rf"^\s*(def\s+{name}\b|{name}\s*=)", source, re.MULTILINE))
    if name not in code.binds:
        return False
    return not holds_stub(source, name) or name in read(without_stub(source, name)).binds


def is_prose(source: str) -> bool:
    """Whether a code cell holds only text: comments, bare strings, or Markdown or LaTeX under a magic."""
    code = read(source)
    if source.lstrip().startswith(("%%markdown", "%%latex", "%%proof")):
        return True
    return not code.error and all(map(_is_string, code.statements))


def _is_string(statement: ast.stmt) -> bool:
    match statement:
        case ast.Expr(ast.Constant(str())):
            return True
    return False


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
