"""A symbol's parameters, like the j and the u of c_j(u): which values they take, and what it means to leave one out."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from course_kit.proofs.evaluating import ranges, sets
from course_kit.proofs.evaluating.algebra import pointwise
from course_kit.proofs.evaluating.context import Env
from course_kit.proofs.evaluating.memory import value_of
from course_kit.proofs.evaluating.ranges import usual_values
from course_kit.proofs.evaluating.symbols import Role, Symbol
from course_kit.proofs.evaluating.values import Function, Misfit, Subset, Value, is_number, is_zero, shape
from course_kit.proofs.limits import Unchecked
from course_kit.proofs.reading.tree import Group, Name, Node

# The generic vectors that may stand for any argument left out.
_ALL_PURPOSE = ("b", "u")


def arguments(env: Env, symbol: Symbol, call: Group) -> dict[str, Value]:
    """Empty if they are not of the kind that it takes, as with p(1 - p) beside the function p(β)."""
    if len(symbol.arguments) != len(call.items):
        return {}
    given = {}
    for name, node in zip(symbol.arguments, call.items, strict=True):
        if (value := _argument(env, symbol, name, node)) is None:
            return {}
        given[name] = value
    return given


def _argument(env: Env, symbol: Symbol, name: str, node: Node) -> Value | None:
    value, usual = env.value(node), _usual(replace(env, scope=symbol.scope), name)
    if isinstance(usual, Subset):
        return sets.as_subset(value, shape(usual.mask)[0])
    if isinstance(usual, np.ndarray) and is_zero(value):
        return np.zeros(shape(usual))
    if isinstance(value, Function) and not isinstance(usual, Function):
        # As in φ(• - k).
        return value if _is_real(usual) and "•" in node.names else None
    if isinstance(usual, np.ndarray) and symbol.role is not Role.OWN:
        return value if _has_shape(value, shape(usual)) else None
    return value


def _has_shape(value: Value, size: tuple[int, int]) -> bool:
    return isinstance(value, np.ndarray) and shape(value) == size


def _is_real(usual: Value | None) -> bool:
    """A parameter that nothing declares is a number."""
    return usual is None or is_number(usual)


def _usual(env: Env, name: str) -> Value | None:
    """The generic value of a parameter, which shows its kind."""
    if not (symbol := env.scope.bare(name)):
        return None
    try:
        return value_with(env.untraced(), symbol, {}, [*symbol.arguments])
    except Unchecked:
        return None


def value_with(env: Env, symbol: Symbol, given: dict[str, Value], omitted: list[str]) -> Value:
    """With its argument left out, a symbol is a function. With its index left out, it is a vector or a sequence."""

    def as_function_of(name: str, still_omitted: list[str]) -> Callable[[Value], Value]:
        return lambda point: value_with(env, symbol, given | {name: point}, still_omitted)

    for name in symbol.arguments:
        if isinstance(inner := given.get(name), Function) and not isinstance(_usual(env, name), Function):
            return pointwise(as_function_of(name, omitted), inner)
    if not omitted:
        return value_of(env, symbol, given)
    name, *rest = omitted
    at, home = as_function_of(name, rest), replace(env, scope=symbol.scope, bound={})
    if name in symbol.arguments:
        if len(symbol.arguments) == 1 and _is_real(_usual(home, name)):
            return Function(at, symbol.scope.is_index(name))
        return at(default(env, name))
    if not symbol.scope.is_index(name) or env.choose("indices left out"):
        return at(env.value(Name(name)))
    if ranges.is_endless(home, name):
        return Function(at, is_sequence=True)
    values = usual_values(home, name)
    with env.axis(len(values)) as axis:
        entries = at(axis.along(values))
        if not isinstance(entries, np.ndarray) or shape(entries)[1] > 1:
            raise Misfit(f"{symbol.name} has no index")
        # The first of two indices is that of the rows.
        is_of_rows = not is_number(entries) and any(map(symbol.scope.is_index, rest))
        return axis.gathered(entries).swapaxes(-1, -2) if is_of_rows else axis.gathered(entries)


def default(env: Env, name: str) -> Value:
    """For p_i, which may mean p_i(β), p_i(β̂) or p_i(β*)."""
    if name in env.bound:
        return env.bound[name]
    if not (usual := env.scope.bare(name)) or usual.arguments:
        return env.value(Name(name))
    model = value_of(env.untraced(), usual, {})
    kin = [symbol for symbol in env.scope if symbol is not usual and _is_akin(symbol, name)]
    value = value_of(env, env.pick(("argument left out", name), [usual, *kin]), {})
    if not (_has_shape(value, shape(model)) if isinstance(model, np.ndarray) else type(value) is type(model)):
        raise Misfit(f"an argument for {name} is missing")
    return value


def _is_akin(symbol: Symbol, name: str) -> bool:
    is_all_purpose = symbol.role is Role.ANY and symbol.name in _ALL_PURPOSE
    return symbol.is_plain and (symbol.name[0].lower() == name[:1] or is_all_purpose)
