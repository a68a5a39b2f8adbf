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
    taken_at,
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
    """The terms turn out to be functions, so they are to be combined at each point."""

    def __init__(self, function: Function) -> None:
        self.is_sequence = function.is_sequence


def over(env: Env, operator: str, subs: Sequence[Node], sups: Sequence[Node], body: Node) -> Value:
    span = read_range(env, subs, sups, body)
    listed = [(variable, variable.values) for variable in span.variables if variable.values is not None]
    if len(listed) < len(span.variables):
        return optimum.extremum(env, operator, span, body)
    if operator.startswith("arg"):
        return _best(env, operator, span, body)

    def combined(outer: Env, letters: list[tuple[Variable, Array]], point: Array | None) -> Array:
        if not letters:
            value = outer.value(body)
            return _term(outer, operator, span, value if point is None else taken_at(value, point))
        (variable, values), *rest = letters
        with outer.axis(len(values)) as axis:
            terms = combined(outer.bind({variable.name: _bound(axis.along(values))}), rest, point)
            return _reduced(outer, operator, variable, axis.first(terms))

    try:
        return combined(env, listed, None)
    except _IsFunction as found:
        return Function(lambda point: combined(env.beside(point), listed, point), found.is_sequence)


def _term(env: Env, operator: str, span: Range, value: Value) -> Array:
    if isinstance(value, Function):
        raise _IsFunction(value)
    neutral = _WAYS[operator][1]
    array = condition(value) if isinstance(neutral, bool) else numeric(value)
    array = real(array) if np.isinf(neutral) else array
    return np.where(span.allowed(env), array, neutral) if span.conditions else array


def _reduced(env: Env, operator: str, variable: Variable, terms: Array) -> Array:
    combine, neutral = _WAYS[operator]
    total = combine(terms, axis=0)
    if np.isnan(terms[-1]).all() and not np.isnan(terms[0]).any():
        if variable.is_stated:
            raise Mismatch(f"{variable.name} runs past the last index")
        # This only offers the reading, which `ranges` then takes.
        env.choose(("shorter range", variable.name))
    if variable.is_cut and operator == "sum":
        return where_it_dies_away(env, total, terms, variable.is_cut_below)
    if variable.is_cut:
        env.doubt("I tried only some of its terms")
    # An extremum over nothing is undefined.
    return np.where(np.isinf(total), np.nan, total) if np.isinf(neutral) else total


def _bound(values: Array) -> Value:
    return Subset(values) if values.dtype == bool else values


def _best(env: Env, operator: str, span: Range, body: Node) -> Value:
    variable, *others = span.variables
    if others or variable.values is None:
        raise Misfit("I cannot optimise over several letters")
    with env.axis(len(variable.values)) as axis:
        values = axis.along(variable.values)
        inner = env.bind({variable.name: _bound(values)})
        costs = real(scalar(inner.value(body))) * (1 if operator == "argmin" else -1)
        place = np.argmin(axis.first(np.where(span.allowed(inner), costs, np.inf)), axis=0)
        return _bound(np.take_along_axis(values, place[None], axis=0)[0])


def built_set(env: Env, member: Node, conditions: Sequence[Node]) -> Subset:
    span = read_range(env, [member, *conditions], [], conditions[0])
    variable, *others = span.variables
    if others or variable.values is None or variable.values.ndim > 1 or variable.values[0] != 1:
        raise Misfit("I can list only sets of indices")
    with env.axis(len(variable.values)) as axis:
        return Subset(axis.gathered(span.allowed(env.bind({variable.name: axis.along(variable.values)}))))
