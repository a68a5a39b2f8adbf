"""The global names that a piece of code binds and reads, the same under every version of Python."""

import ast
import symtable


def bound_names(code: str) -> set[str]:
    """The global names that `code` assigns, defines or imports."""
    tables, names = [_table(code, "<cell>")], set()
    for table in tables:
        # There, `:=` binds a name outside.
        tables += [child for child in table.get_children() if child.get_name() == "genexpr"]
        symbols = [s for s in table.get_symbols() if table is tables[0] or s.is_global()]
        names |= {s.get_name() for s in symbols if s.is_assigned() or s.is_imported()}
    return names


def free_names(code: str, file: str = "<cell>") -> set[str]:
    """The global names that `code` reads, also from inside its functions."""
    tables, names = [_table(code, file)], set()
    for table in tables:
        tables += table.get_children()
        names |= {s.get_name() for s in table.get_symbols() if s.is_global() and s.is_referenced()}
    return names


def _table(code: str, file: str) -> symtable.SymbolTable:
    # Even if it is not used, this one raises any error at the line where it was written.
    table = symtable.symtable(code, file, "exec")
    if "for" in code:
        tree = ast.parse(code, file)
        if any(isinstance(node, ast.ListComp | ast.SetComp | ast.DictComp) for node in ast.walk(tree)):
            return symtable.symtable(ast.unparse(_AsGenerators().visit(tree)), file, "exec")
    return table


class _AsGenerators(ast.NodeTransformer):
    """From Python 3.12, a comprehension's variables are listed with those around it. A generator's are not."""

    def visit(self, node: ast.AST) -> ast.AST:
        match self.generic_visit(node):
            case ast.ListComp(item, loops) | ast.SetComp(item, loops):
                return ast.GeneratorExp(item, loops)
            case ast.DictComp(key, value, loops):
                return ast.GeneratorExp(ast.Tuple([key, value], ast.Load()), loops)
        return node
