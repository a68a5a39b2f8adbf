"""Expectations, as means over a sample. Its first two moments are exact, and so is whatever is quadratic in it."""

from collections.abc import Sequence
from dataclasses import replace

from course_kit.proofs.evaluating import algebra
from course_kit.proofs.evaluating.context import APPROXIMATE, Env
from course_kit.proofs.evaluating.symbols import label
from course_kit.proofs.evaluating.values import (
    Array,
    Function,
    Value,
    condition,
    is_number,
    numeric,
    with_axes,
)
from course_kit.proofs.limits import Unchecked
from course_kit.proofs.reading.tree import Chain, Group, Name, Node, unscripted

_DRAWS = -3


def mean(array: Array) -> Array:
    return with_axes(numeric(array), 3).mean(axis=_DRAWS, keepdims=True)


def sampled(env: Env) -> Env:
    env.allow(APPROXIMATE)
    return env.sampling()


def expectation(env: Env, variable: Node) -> Value:
    value = sampled(env).value(variable)
    if isinstance(value, Function):
        return Function(lambda point: mean(_at(env, value, point)), value.is_sequence)
    return _mean_of(env, numeric(value))


def _mean_of(env: Env, sample: Array) -> Array:
    if with_axes(sample, 3).shape[_DRAWS] == 1:
        # The m of E|m| may be typed for m̂.
        env.doubt("as I read it, nothing within its expectation or probability is random")
    return mean(sample)


def _at(env: Env, function: Function, point: Array) -> Array:
    # This raises if a sample at each point would be too large.
    env.beside(point).sampling()
    return function(point)


def probability(env: Env, event: Node) -> Array:
    if any(isinstance(node, Chain) and len(set(node.members)) == 1 for node in event.walk()):
        raise Unchecked("one letter stands for both a random variable and its value")
    return _mean_of(env, condition(sampled(env).value(event)))


def covariance(env: Env, pair: Sequence[Node]) -> Value:
    """Of a variable with itself, if there is only one."""
    a, b = (numeric(sampled(env).value(node)) for node in (pair[0], pair[-1]))
    products = algebra.multiply(a - mean(a), algebra.transpose(b - mean(b)))
    matrix = mean(numeric(products))
    if not is_number(a) and not is_number(b) and env.choose("total variance"):
        return algebra.trace(matrix)
    return matrix


def is_conditional(bracket: Group) -> bool:
    return bool(bracket.given) and bracket.items[0].names.isdisjoint({"∃", "∀"})


def conditional(env: Env, bracket: Group) -> Value:
    """Only given all coordinates but one, as in E[… | X^{(-i)}]."""
    known = bracket.given[0].members[0] if isinstance(bracket.given[0], Chain) else bracket.given[0]
    scripts = [label(script) for side in unscripted(known)[1:] for script in side]
    left_out = scripts[0][1:] if len(scripts) == 1 and scripts[0].startswith("-") else ""
    if len(bracket.given) > 1 or not env.scope.is_index(left_out):
        raise Unchecked("I cannot compute this conditional expectation")
    if env.is_sampling:
        env.doubt("I took a conditional expectation within another for its argument")
        return env.value(bracket.items[0])
    given = replace(env, coordinate=numeric(env.value(Name(left_out))))
    return expectation(given, bracket.items[0])
