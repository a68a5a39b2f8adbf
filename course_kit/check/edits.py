"""Small edits of code. They damage a right answer to test its check, and mend a wrong one to find its slip."""

import ast
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from enum import StrEnum
from typing import Any


class Slip(StrEnum):
    """What an edit touches, in words that do not give the edit away."""

    SIGN = "a sign"
    OPERATION = "an arithmetic operation"
    TERM = "a term that does not belong"
    MISSING_TERM = "a term that is missing"
    FACTOR = "a factor"
    POWER = "a power or a root"
    NUMBER = "a number"
    OFF_BY_ONE = "a quantity that is off by one"
    COMPARISON = "a comparison"
    LOGIC = "a condition"
    AXIS = "an axis or a transpose"
    DIAGONAL = "a number that goes to every entry of a matrix"
    FUNCTION = "a function that is missing, or is not the one needed"
    OPTION = "an option of a function"
    NAME = "one quantity in place of another"
    ORDER = "the order of two things"
    BRACKETS = "the brackets"


@dataclass(frozen=True)
class Edit:
    # From the root down to the node that is replaced.
    path: tuple[ast.AST, ...]
    new: ast.AST
    slip: Slip
    # The paths to other nodes that read the same, and are replaced too.
    twins: tuple[tuple[ast.AST, ...], ...] = ()

    @property
    def line(self) -> int:
        """In its cell. What an earlier edit has put in has no line of its own."""
        return next(vars(node)["lineno"] for node in reversed(self.path) if "lineno" in vars(node))

    def applied(self) -> ast.AST:
        """The edited tree. It shares with the original all that has not changed."""
        paths = self.path, *self.twins
        replaced, above = {path[-1] for path in paths}, {node for path in paths for node in path}

        def edited(node: ast.AST) -> ast.AST:
            return self.new if node in replaced else with_children(node, edited) if node in above else node

        return edited(self.path[0])

    def lines(self) -> tuple[str, str]:
        """The lines that change, before and after."""
        before, after = (ast.unparse(tree).splitlines() for tree in (self.path[0], self.applied()))
        pairs = [(old.strip(), new.strip()) for old, new in zip(before, after, strict=False) if old != new]
        return "\n".join(old for old, _ in pairs), "\n".join(new for _, new in pairs)


Variants = Iterator[tuple[ast.AST, Slip]]

_OPERATORS: dict[type, list[type]] = {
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
_SLIP_OF = {
    **dict.fromkeys([ast.Add, ast.Sub, ast.USub, ast.UAdd], Slip.SIGN),
    **dict.fromkeys([ast.And, ast.Or, ast.Not, ast.BitAnd, ast.BitOr, ast.Invert], Slip.LOGIC),
    ast.Pow: Slip.POWER,
}
_DROPPED = {
    **dict.fromkeys([ast.Add, ast.Sub], Slip.TERM),
    **dict.fromkeys([ast.Mult, ast.Div, ast.FloorDiv, ast.MatMult], Slip.FACTOR),
}

_MISTAKEN_OPERATORS: dict[type, list[type]] = {
    ast.Add: [ast.Mult],
    ast.Sub: [ast.Div],
    ast.Mult: [ast.MatMult],
    ast.Div: [ast.Sub],
    ast.FloorDiv: [ast.Div],
    ast.BitXor: [ast.Pow],
}
_KINDRED = [
    names.split()
    for names in (
        "log log2 log10",
        "mean median",
        "sum max prod cumsum trace",
        "cdf sf pdf",
        "ppf isf",
        "floor ceil round",
        "max maximum",
        "min minimum",
        "argmax max",
        "argmin min",
        "sort argsort",
        "fft ifft",
        "real imag",
        "inv pinv",
        "dot outer",
        "convolve correlate",
    )
]
_OPTIONS = {
    **{name: [("axis", 0), ("axis", 1)] for name in ("sum", "mean", "max", "min", "median", "cumsum")},
    **{name: [("axis", 0), ("axis", 1), ("ddof", 1)] for name in ("std", "var")},
    "norm": [("axis", 0), ("axis", 1), ("ord", 1), ("ord", 2)],
}
# The name under which edited code finds NumPy.
NUMPY = "np"


def with_children(node: ast.AST, change: Callable[..., Any]) -> Any:
    """A copy of `node`, with each child passed through `change`."""
    fields = dict(vars(node))
    for name, value in fields.items():
        if isinstance(value, ast.AST):
            fields[name] = change(value)
        elif isinstance(value, list):
            fields[name] = [change(item) if isinstance(item, ast.AST) else item for item in value]
    return type(node)(**fields)


def paths_in(tree: ast.AST) -> list[tuple[ast.AST, ...]]:
    paths: list[tuple[ast.AST, ...]] = [(tree,)]
    for path in paths:
        paths += [(*path, child) for child in ast.iter_child_nodes(path[-1])]
    return paths


def edits(tree: ast.AST, variants: Callable[[ast.AST], Variants]) -> Iterator[Edit]:
    for path in paths_in(tree):
        for new, slip in variants(path[-1]):
            yield Edit(path, new, Slip.POWER if slip is Slip.NUMBER and _is_exponent(path) else slip)


def repeated_edits(tree: ast.AST, variants: Callable[[ast.AST], Variants]) -> Iterator[Edit]:
    """One edit at each place where an expression stands, for a slip that is made consistently."""
    alike = defaultdict(list)
    for path in paths_in(tree):
        if isinstance(path[-1], ast.expr):
            alike[ast.dump(path[-1])].append(path)
    for first, *twins in alike.values():
        for new, slip in variants(first[-1]) if twins else ():
            yield Edit(first, new, slip, tuple(twins))


def changes(node: ast.AST) -> Variants:
    """Exchange an operator, a constant or a function for its neighbour, or leave something out."""
    match node:
        case ast.BinOp() | ast.AugAssign() | ast.BoolOp():
            slip = _SLIP_OF.get(type(node.op), Slip.OPERATION)
            yield from ((_changed(node, op=other()), slip) for other in _OPERATORS.get(type(node.op), []))
            if isinstance(node, ast.BinOp):
                yield from ((side, _DROPPED.get(type(node.op), slip)) for side in (node.left, node.right))
        case ast.Compare(ops=[first, *rest]):
            for other in _OPERATORS.get(type(first), []):
                yield _changed(node, ops=[other(), *rest]), Slip.COMPARISON
        case ast.UnaryOp(op=op, operand=inner):
            yield inner, _SLIP_OF[type(op)]
        case ast.Attribute(value=inner, attr="T"):
            yield inner, Slip.AXIS
        case ast.Constant(value=bool(value)):
            yield _changed(node, value=not value), Slip.LOGIC
        case ast.Constant(value=int(value) | float(value)):
            yield from ((_changed(node, value=value + step), Slip.NUMBER) for step in (1, -1))
        case ast.Attribute(attr=name) | ast.Name(id=name) if name in _OPPOSITES:
            yield _renamed(node, _OPPOSITES[name]), Slip.FUNCTION
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name), args=[inner]) if name in _DROPPABLE:
            yield inner, Slip.POWER if name == "sqrt" else Slip.FUNCTION


def mix_ups(node: ast.AST, names: Sequence[str]) -> Variants:
    """Undo a confusion of two things. `names` are the variables at hand."""
    match node:
        case ast.BinOp(left=left, op=op, right=right):
            for other in _MISTAKEN_OPERATORS.get(type(op), []):
                yield _changed(node, op=other()), Slip.OPERATION
            if isinstance(op, ast.Sub | ast.Div | ast.MatMult):
                yield _changed(node, left=right, right=left), Slip.ORDER
            if isinstance(left, ast.BinOp):
                yield ast.BinOp(left.left, left.op, ast.BinOp(left.right, op, right)), Slip.BRACKETS
            if isinstance(right, ast.BinOp):
                yield ast.BinOp(ast.BinOp(left, op, right.left), right.op, right.right), Slip.BRACKETS
        case ast.Call(func=func, args=args, keywords=keywords):
            called = getattr(func, "attr", getattr(func, "id", ""))
            for option, value in _OPTIONS.get(called, []):
                others = [keyword for keyword in keywords if keyword.arg != option]
                added = _changed(node, keywords=[*others, ast.keyword(option, ast.Constant(value))])
                yield added, Slip.AXIS if option == "axis" else Slip.OPTION
            for keyword in keywords:
                dropped = _changed(node, keywords=[other for other in keywords if other is not keyword])
                yield dropped, Slip.AXIS if keyword.arg == "axis" else Slip.OPTION
            yield from ((_changed(node, args=swapped), Slip.ORDER) for swapped in _swaps(args))
            if args and called not in _DROPPABLE:
                yield args[0], Slip.FUNCTION
            if isinstance(func, ast.Attribute):
                yield func.value, Slip.FUNCTION
            for kin in dict.fromkeys(kin for group in _KINDRED if called in group for kin in group):
                renamed = _renamed(func, kin) if isinstance(func, ast.Attribute) else _of_numpy(kin)
                yield _changed(node, func=renamed), Slip.FUNCTION
        case ast.Tuple(elts=items, ctx=ast.Load()):
            yield from ((_changed(node, elts=swapped), Slip.ORDER) for swapped in _swaps(items))
        case ast.IfExp(body=body, orelse=orelse):
            yield _changed(node, body=orelse, orelse=body), Slip.LOGIC
        case ast.Constant(value=int(value) | float(value)) if not isinstance(value, bool):
            half = value // 2 if isinstance(value, int) and value % 2 == 0 else value / 2
            yield from ((_changed(node, value=other), Slip.NUMBER) for other in (2 * value, half))
            yield from ((ast.Name(name, ast.Load()), Slip.NAME) for name in names)
        case ast.Name(id=name, ctx=ast.Load()) if name in names:
            yield from ((_changed(node, id=other), Slip.NAME) for other in names if other != name)


def omissions(node: ast.AST, names: Sequence[str]) -> Variants:
    """Put in a sign, a square or a root, a factor of 2 or π, ±1, or a common function."""
    if not is_quantity(node, names):
        return
    assert isinstance(node, ast.expr)
    one, two = ast.Constant(1), ast.Constant(2)
    yield ast.Call(_of_numpy("abs"), [node], []), Slip.SIGN
    yield ast.UnaryOp(ast.USub(), node), Slip.SIGN
    for factor in two, _of_numpy("pi"):
        yield ast.BinOp(factor, ast.Mult(), node), Slip.FACTOR
        yield ast.BinOp(node, ast.Div(), factor), Slip.FACTOR
    yield ast.BinOp(node, ast.Pow(), two), Slip.POWER
    yield ast.Call(_of_numpy("sqrt"), [node], []), Slip.POWER
    yield from ((ast.BinOp(node, op(), one), Slip.OFF_BY_ONE) for op in (ast.Add, ast.Sub))
    yield ast.BinOp(one, ast.Sub(), node), Slip.OPERATION
    yield ast.BinOp(one, ast.Div(), node), Slip.OPERATION
    yield ast.Attribute(node, "T", ast.Load()), Slip.AXIS
    yield ast.Call(_of_numpy("log"), [node], []), Slip.FUNCTION


def with_factors(node: ast.AST, names: Sequence[str], factors: Sequence[ast.expr]) -> Variants:
    """Put in one of the `factors`, such as n."""
    if isinstance(node, ast.expr) and is_quantity(node, names):
        for factor in factors:
            yield from ((ast.BinOp(node, op(), factor), Slip.FACTOR) for op in (ast.Mult, ast.Div))


def with_terms(node: ast.AST, names: Sequence[str], terms: Sequence[ast.expr]) -> Variants:
    if isinstance(node, ast.expr) and is_quantity(node, names):
        for term in terms:
            yield from ((ast.BinOp(node, op(), term), Slip.MISSING_TERM) for op in (ast.Add, ast.Sub))


def with_identity(node: ast.AST) -> Variants:
    """A number that is added to a matrix is mostly meant for its diagonal."""
    match node:
        case ast.BinOp(left=matrix, op=ast.Add() | ast.Sub(), right=number):
            size = ast.Call(ast.Name("len", ast.Load()), [matrix], [])
            identity = ast.Call(_of_numpy("eye"), [size], [])
            yield _changed(node, right=ast.BinOp(number, ast.Mult(), identity)), Slip.DIAGONAL


def tidyings(node: ast.AST, names: Sequence[str]) -> Variants:
    """Put in a step that is easily forgotten, such as a positive part."""
    if not is_quantity(node, names):
        return
    assert isinstance(node, ast.expr)
    yield ast.Call(_of_numpy("maximum"), [node, ast.Constant(0)], []), Slip.FUNCTION
    yield ast.Call(_of_numpy("minimum"), [node, ast.Constant(1)], []), Slip.FUNCTION
    for name in "sort", "flip", "sum", "conj":
        yield ast.Call(_of_numpy(name), [node], []), Slip.FUNCTION


def is_quantity(node: ast.AST, names: Sequence[str]) -> bool:
    match node:
        case ast.Name(id=name, ctx=ast.Load()):
            return name in names
        case ast.BinOp() | ast.Call() | ast.Subscript(ctx=ast.Load()):
            return True
        case ast.Attribute(attr="pi" | "size"):
            return True
    return False


def _is_exponent(path: Sequence[ast.AST]) -> bool:
    parent = path[-2]
    return isinstance(parent, ast.BinOp) and isinstance(parent.op, ast.Pow) and parent.right is path[-1]


def _swaps(items: list[ast.expr]) -> Iterator[list[ast.expr]]:
    for place in range(len(items) - 1):
        yield [*items[:place], items[place + 1], items[place], *items[place + 2 :]]


def _of_numpy(name: str) -> ast.expr:
    return ast.Attribute(ast.Name(NUMPY, ast.Load()), name, ast.Load())


def _renamed(node: ast.AST, name: str) -> ast.AST:
    return _changed(node, attr=name) if isinstance(node, ast.Attribute) else _changed(node, id=name)


def _changed(node: ast.AST, **fields: object) -> ast.AST:
    changed = copy(node)
    vars(changed).update(fields)
    return changed
