"""Pickle what a unit's source defines, for a process that must not read the source.

A function travels as its own text, with just the values that it names. Bytecode would not outlive a Python version.
"""

import ast
import io
import linecache
import pickle
from collections.abc import Callable, Collection, Iterator
from copy import deepcopy
from dis import get_instructions
from functools import cache
from importlib import import_module
from types import CodeType, FunctionType, ModuleType
from typing import Any

from course_kit.notebook.statements import first_line

SOURCE_MODULE = "course_kit.exercises.unit_{unit}.source"
# With it, arrays load under every NumPy 2.
_PROTOCOL = 4


class NotPortable(Exception):
    """The argument is the function or class that may not or cannot travel."""


def dumps(value: object, secret: Collection[object] = ()) -> bytes:
    """Raises NotPortable if the value needs one of the `secret` functions."""
    data = io.BytesIO()
    _Pickler(data, {id(function) for function in secret}).dump(value)
    return data.getvalue()


def is_from_a_source(thing: object) -> bool:
    before, _, after = SOURCE_MODULE.partition("{unit}")
    module = str(getattr(thing, "__module__", ""))
    return module.startswith(before) and module.endswith(after)


def globals_read(code: CodeType) -> Iterator[str]:
    yield from (step.argval for step in get_instructions(code) if step.opname in ("LOAD_GLOBAL", "LOAD_NAME"))
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from globals_read(constant)


class _Pickler(pickle.Pickler):
    def __init__(self, file: io.BytesIO, secret: set[int]) -> None:
        super().__init__(file, _PROTOCOL)
        self._secret = secret

    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, ModuleType):
            return import_module, (thing.__name__,)
        if not isinstance(thing, FunctionType | type) or not is_from_a_source(thing):
            return NotImplemented
        if id(thing) in self._secret or isinstance(thing, type):
            raise NotPortable(thing)
        code = thing.__code__
        names = {name: thing.__globals__[name] for name in globals_read(code) if name in thing.__globals__}
        names |= {
            name: cell.cell_contents
            for name, cell in zip(code.co_freevars, thing.__closure__ or (), strict=True)
        }
        # The names come afterwards, since they may lead back to the function.
        return (
            _function,
            (_text(code, code.co_filename), thing.__name__),
            (names, thing.__defaults__, thing.__kwdefaults__),
            None,
            None,
            _fill,
        )


def _function(text: str, name: str) -> Callable[..., Any]:
    scope: dict[str, Any] = {"__name__": "course_kit.given"}
    exec(f"function = {text}" if name == "<lambda>" else f"{text}\nfunction = {name}", scope)
    function: Callable[..., Any] = scope.pop("function")
    return function


def _fill(function: FunctionType, state: tuple[dict[str, Any], Any, Any]) -> None:
    names, function.__defaults__, function.__kwdefaults__ = state
    function.__globals__.update(names)


@cache
def _text(code: CodeType, file: str) -> str:
    """Without decorators, annotations or default values, which have all had their effect."""
    spans = [(p[0], p[2], p[1], p[3]) for p in code.co_positions() if None not in p and p[2:] != (0, 0)]

    def holds_it(node: ast.FunctionDef | ast.Lambda) -> bool:
        first = first_line(node)
        start, end = (node.lineno, node.col_offset), (node.end_lineno, node.end_col_offset)
        if isinstance(node, ast.FunctionDef):
            return (first, node.name) == (code.co_firstlineno, code.co_name)
        return first == code.co_firstlineno and all(start <= span[:2] and span[2:] <= end for span in spans)

    nodes = ast.walk(_tree("".join(linecache.getlines(file))))
    *_, found = (node for node in nodes if isinstance(node, ast.FunctionDef | ast.Lambda) and holds_it(node))
    node = deepcopy(found)
    node.args.defaults, node.args.kw_defaults = [], [None for _ in node.args.kwonlyargs]
    for argument in ast.walk(node.args):
        if isinstance(argument, ast.arg):
            argument.annotation = None
    if isinstance(node, ast.FunctionDef):
        node.decorator_list, node.returns = [], None
    return ast.unparse(node)


@cache
def _tree(source: str) -> ast.Module:
    return ast.parse(source)
