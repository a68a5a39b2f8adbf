"""A value with the bracket that follows it, as in f(t) and X(m). Each gives the place of the next factor too."""

import numpy as np

from course_kit.proofs.evaluating import algebra
from course_kit.proofs.evaluating.algebra import pointwise
from course_kit.proofs.evaluating.context import Env
from course_kit.proofs.evaluating.names import named
from course_kit.proofs.evaluating.reach import Items, bracket_at
from course_kit.proofs.evaluating.scripts import with_scripts_of
from course_kit.proofs.evaluating.values import (
    Array,
    Function,
    Misfit,
    Subset,
    Value,
    is_number,
    is_vector_or_matrix,
    numeric,
    scalar,
    shape,
)
from course_kit.proofs.reading.tree import Group, Node, factors, head


def called(env: Env, value: Value, items: Items, place: int) -> tuple[Value, int]:
    """The value as it is, unless the factor at `place` is its argument."""
    call = bracket_at(items, place, "()", "[]")
    result = _applied(env, value, call) if call else None
    return (value, place) if result is None else (with_scripts_of(env, result, items[place]), place + 1)


def _applied(env: Env, value: Value, call: Group) -> Value | None:
    if is_vector_or_matrix(value):
        subset = env.value(call) if _may_name_a_set(call.items[0]) else None
        return algebra.part(value, subset) if isinstance(subset, Subset) else None
    if not isinstance(value, Function) or len(call.items) != 1:
        return None
    argument = env.value(call.items[0])
    # f(g) is a product, and f(• - k) a shift.
    if isinstance(argument, Function) and "•" not in call.names:
        return None
    return pointwise(lambda points: _at_each_entry(env, value, numeric(points)), argument)


def _may_name_a_set(node: Node) -> bool:
    """As m and m(λ) do."""
    first, *rest = factors(node)
    return bool(head(first)) and len(rest) <= 1


def _at_each_entry(env: Env, function: Function, points: Array) -> Value:
    if is_number(points):
        return function.at(points)
    if shape(points)[1] > 1:
        raise Misfit("a function of a number is applied to a matrix")
    with env.axis(shape(points)[0]) as axis:
        spread = np.moveaxis(axis.first(points)[0], -2, 0)[..., None]
        return axis.gathered(scalar(function.at(spread)))


def named_and_called(env: Env, items: Items, place: int) -> tuple[Value, int]:
    call = bracket_at(items, place + 1)
    if call and "…" in map(str, call.items):
        # F(Z_1, …, Z_n) has one argument, the vector.
        call = Group("()", (call,))
    value, is_called = named(env, items[place], call if call and not call.given else None)
    if is_called:
        return called(env, with_scripts_of(env, value, items[place + 1]), items, place + 2)
    if isinstance(value, Function) and place + 1 < len(items) and _acts_on_functions(env, items[place]):
        # It needs no brackets, as in P_j f.
        image, is_called = named(env, items[place], Group("()", (items[place + 1],)))
        if is_called:
            return called(env, image, items, place + 2)
    return called(env, value, items, place + 1)


def _acts_on_functions(env: Env, name: Node) -> bool:
    symbol = next((symbol for symbol in env.scope.named(head(name)) if len(symbol.arguments) == 1), None)
    parameter = symbol.scope.bare(symbol.arguments[0]) if symbol else None
    return bool(parameter and parameter.arguments)
