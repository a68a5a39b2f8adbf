"""What one top-level statement does to the global names. Nothing here parses, so any thread may ask."""

import ast
from collections.abc import Iterator

_DEFINITIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef
_SCOPES = (*_DEFINITIONS, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def bound(statement: ast.stmt) -> set[str]:
    """The names that it assigns, defines or imports; "*" stands for those of a star import."""
    names = set()
    for node in _outside_scopes(statement):
        if isinstance(node, _DEFINITIONS):
            names.add(node.name)
        elif isinstance(node, ast.alias):
            names.add(imported_name(node))
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
    return names


def altered(statement: ast.stmt) -> set[str]:
    """The names whose values it may change in place, as `b[0] = 1` and `found.append(1)` do."""
    names = set()
    for node in _outside_scopes(statement):
        match node:
            case (
                ast.Subscript(ast.Name(name), ctx=ast.Store())
                | ast.Attribute(ast.Name(name), ctx=ast.Store())
                | ast.Expr(ast.Call(ast.Attribute(ast.Name(name))))
            ):
                names.add(name)
    return names


def replaces(statement: ast.stmt) -> bool:
    """Whether it is sure to bind its names, unlike a loop or a branch."""
    return isinstance(statement, (*_DEFINITIONS, ast.Assign, ast.AnnAssign, ast.Import, ast.ImportFrom))


def computes(statement: ast.stmt) -> bool:
    """Whether what it binds may depend on the values that other names have at that moment."""
    if isinstance(statement, ast.FunctionDef):
        defaults = *statement.args.defaults, *filter(None, statement.args.kw_defaults)
        return bool(statement.decorator_list) or not all(isinstance(d, ast.Constant) for d in defaults)
    return not isinstance(statement, ast.Import | ast.ImportFrom)


def imported_name(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def import_alone(statement: ast.Import | ast.ImportFrom, alias: ast.alias) -> str:
    """The text of a statement that imports only this one of its names."""
    origin = f"from {statement.module} " if isinstance(statement, ast.ImportFrom) else ""
    return f"{origin}import {ast.unparse(alias)}"


def first_line(node: ast.stmt | ast.expr) -> int:
    """Decorators included."""
    return min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))


def _outside_scopes(statement: ast.stmt) -> Iterator[ast.AST]:
    nodes: list[ast.AST] = [statement]
    for node in nodes:
        yield node
        if not isinstance(node, _SCOPES):
            nodes += ast.iter_child_nodes(node)
