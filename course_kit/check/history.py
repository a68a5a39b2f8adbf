"""The cells that have run in a notebook, and whether the last one to define an answer failed."""

import ast
import linecache
import re
import traceback
from typing import Any

from course_kit.check.advice import error_text
from course_kit.check.own_code import Namespace
from course_kit.check.showing import running_shell
from course_kit.notebook import code, statements

# IPython keeps the text of each cell that has run under such a name.
_CELL = re.compile(r"_i\d+")
# By the name of a cell that raised: the line at which it stopped, and the error.
_STOPS = "_hdstats_stops"


def run_cell(source: str, namespace: Namespace) -> None:
    """Run code outside Jupyter, and keep its text as IPython would."""
    keep(source, namespace)
    exec(source, namespace)


def keep(source: str, namespace: Namespace) -> str:
    """Count a cell among those that have run, and return its name. The zero keeps IPython from reusing that."""
    name = f"_i0{len(_cells(namespace))}"
    namespace[name] = source
    return name


def run_statement(statement: ast.stmt, name: str, namespace: Namespace) -> None:
    """Run a part of a cell that was kept. An error is only noted, for the check to tell."""
    file = f"<cell {name}>"
    linecache.cache[file] = 0, None, namespace[name].splitlines(keepends=True), file
    try:
        exec(compile(ast.Module([statement], []), file, "exec"), namespace)
    except Exception as error:
        _note_stop(name, error, namespace)


def statements_run(namespace: Namespace) -> list[ast.stmt]:
    return [statement for text in _cells(namespace).values() for statement in code.read(text).statements]


def watch(namespace: Namespace) -> None:
    """From now on, note where a cell stops with an error."""
    shell = running_shell()
    if not shell or shell.user_ns is not namespace or _STOPS in namespace:
        return
    namespace[_STOPS] = {}

    def note(result: Any) -> None:
        if error := result and result.error_in_exec:
            _note_stop(f"_i{result.execution_count}", error, namespace)

    shell.events.register("post_run_cell", note)


def _note_stop(name: str, error: BaseException, namespace: Namespace) -> None:
    steps = traceback.walk_tb(error.__traceback__)
    line = next((line for frame, line in steps if frame.f_globals is namespace), 0)
    namespace.setdefault(_STOPS, {})[name] = line, f"{error_text(error)}\nat line {line} of its cell"


def defining_cell(id: str, namespace: Namespace) -> tuple[str, str]:
    """The name and the text of the last cell run that defines an answer, or tries to. Both are "" if none does."""
    definition = re.compile(rf"^\s*(def\s+{id}\b|{id}\s*=(?!=))", re.MULTILINE)
    for name, text in reversed(_cells(namespace).items()):
        if id not in text:
            continue
        cell = code.read(text)
        tries_to = cell.error and definition.search(text) and not text.lstrip().startswith("%%")
        if tries_to or any(id in statements.bound(one) for one in cell.statements):
            return name, text
    return "", ""


def failure_to_define(id: str, namespace: Namespace) -> str:
    """The error that kept the latest text of an answer from taking effect, or ""."""
    name, text = defining_cell(id, namespace)
    cell = code.read(text)
    if not name or cell.error:
        return cell.error or ""
    last = [one for one in cell.statements if id in statements.bound(one)][-1]
    line, error = namespace.get(_STOPS, {}).get(name, (0, ""))
    return error if 0 < line <= (last.end_lineno or 0) else ""


def _cells(namespace: Namespace) -> dict[str, str]:
    return {name: text for name, text in namespace.items() if isinstance(text, str) and _CELL.fullmatch(name)}
