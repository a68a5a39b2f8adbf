"""Sums, products, extrema, unions and sets over letters whose values can be listed."""

from collections.abc import Callable, Sequence

import numpy as np

from course_kit.proofs.evaluating import optimum
from course_kit.proofs.evaluating.calculus import where_it_dies_away
from course_kit.proofs.evaluating.context import Env
from course_kit.proofs.evaluating.ranges import Range, Variable, read_range
from course_kit.proofs.evaluating.values import (
    Array,
    Function,
    Misfit,
    Mismatch,
    Subset,
    Value,
    condition,
    numeric,
    real,
    scalar,
    shape,
)
from course_kit.proofs.reading.tree import Node

# How the terms combine, and what stands for a term that a condition leaves out.
_WAYS: dict[str, tuple[Callable[..., Array], float]] = {
    "sum": (np.sum, 0),
    "prod": (np.prod, 1),
    **dict.fromkeys(["max", "sup"], (np.max, -np.inf)),
    **dict.fromkeys(["min", "inf"], (np.min, np.inf)),
    **dict.fromkeys(["⋃", "∃"], (np.any, False)),
    **dict.fromkeys(["⋂", "∀"], (np.all, True)),
}


class _IsFunction(Exception):
    def __init__(self, function: Function) -> None:
        self.is_sequence = function.is_sequence


def over(env: Env, operator: str, subs: Sequence[Node], sups: Sequence[Node], body: Node) -> Value:
    span = read_range(env, subs, sups, body)
    if any(variable.values is None for variable in span.variables):
        return optimum.extremum(env, operator, span, body)
    if operator.startswith("arg"):
        return _best(env, operator, span, body)
    try:
        return _combined(env, operator, span.variables, span, lambda inner: inner.value(body))
    except _IsFunction as found:

        def at(point: Array) -> Value:
            return _combined(
                env.beside(point), operator, span.variables, span, lambda inner: _at(inner.value(body), point)
            )

        return Function(at, found.is_sequence)


def _at(function: Value, point: Array) -> Value:
    assert isinstance(function, Function)
    return function.at(point)


def _combined(
    env: Env, operator: str, variables: list[Variable], span: Range, term: Callable[[Env], Value]
) -> Array:
    combine, neutral = _WAYS[operator]
    if not variables:
        value = term(env)
        if isinstance(value, Function):
            raise _IsFunction(value)
        array = condition(value) if isinstance(neutral, bool) else numeric(value)
        array = real(array) if np.isinf(neutral) else array
        return np.where(_allowed(env, span), array, neutral) if span.conditions else array
    variable = variables[0]
    assert variable.values is not None
    with env.axis(len(variable.values)) as axis:
        inner = env.bind({variable.name: _bound(axis.along(variable.values))})
        terms = axis.first(_combined(inner, operator, variables[1:], span, term))
        total = combine(terms, axis=0)
        if np.isnan(terms[-1]).all() and not np.isnan(terms[0]).any():
            if variable.is_stated:
                raise Mismatch(f"{variable.name} runs past the last index")
            env.choose(("shorter range", variable.name))
        if variable.is_cut and operator == "sum":
            return where_it_dies_away(env, total, terms, variable.values[0] < -8)
        if variable.is_cut:
            env.doubt("I tried only some of its terms")
        return np.where(np.isinf(total), np.nan, total) if np.isinf(neutral) else total


def _bound(values: Array) -> Value:
    return Subset(values) if values.dtype == bool else values


def _allowed(env: Env, span: Range) -> Array:
    allowed = np.ones((1, 1), dtype=bool)
    for node in span.conditions:
        allowed = allowed & condition(env.value(node))
    return allowed


def _best(env: Env, operator: str, span: Range, body: Node) -> Value:
    variable, *others = span.variables
    if others or variable.values is None:
        raise Misfit("I cannot optimise over several letters")
    with env.axis(len(variable.values)) as axis:
        values = axis.along(variable.values)
        inner = env.bind({variable.name: _bound(values)})
        costs = real(scalar(inner.value(body))) * (1 if operator == "argmin" else -1)
        place = np.argmin(axis.first(np.where(_allowed(inner, span), costs, np.inf)), axis=0)
        return _bound(np.take_along_axis(values, place[None], axis=0)[0])


def built_set(env: Env, member: Node, conditions: Sequence[Node]) -> Subset:
    span = read_range(env, [member, *conditions], [], conditions[0])
    variable, *others = span.variables
    if others or variable.values is None or variable.values.ndim > 1 or variable.values[0] != 1:
        raise Misfit("I can list only sets of indices")
    with env.axis(len(variable.values)) as axis:
        allowed = axis.first(_allowed(env.bind({variable.name: axis.along(variable.values)}), span))
        assert shape(allowed) == (1, 1)
        return Subset(np.moveaxis(allowed[..., 0], 0, -2))
