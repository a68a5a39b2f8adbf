"""Expectations, as means over a sample. Its first two moments are exact, and so is whatever is quadratic in it."""

from collections.abc import Callable, Sequence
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


def _sampled(env: Env) -> Env:
    env.allow(APPROXIMATE)
    return env.sampling()


def expectation(env: Env, inside: Callable[[Env], Value]) -> Value:
    value = inside(_sampled(env))
    if isinstance(value, Function):
        return Function(lambda point: mean(_at(env, value, point)), value.is_sequence)
    return _mean_of(env, numeric(value))


def _mean_of(env: Env, sample: Array) -> Array:
    if with_axes(sample, 3).shape[_DRAWS] == 1:
        # The m of E|m| may be typed for m̂.
        env.doubt("as I read it, nothing within its expectation or probability is random")
    return mean(sample)


def _at(env: Env, function: Function, point: Array) -> Array:
    env.beside(point).sampling()
    return function(point)


def probability(env: Env, event: Node) -> Array:
    if any(isinstance(node, Chain) and len(set(node.members)) == 1 for node in event.walk()):
        raise Unchecked("one letter stands for both a random variable and its value")
    return _mean_of(env, condition(_sampled(env).value(event)))


def covariance(env: Env, pair: Sequence[Node]) -> Value:
    """Of a variable with itself, if there is only one."""
    a, b = (numeric(_sampled(env).value(node)) for node in (pair[0], pair[-1]))
    products = algebra.multiply(a - mean(a), algebra.transpose(b - mean(b)))
    matrix = mean(numeric(products))
    if not is_number(a) and not is_number(b) and env.choose("total variance"):
        return algebra.trace(matrix)
    return matrix


def is_conditional(bracket: Group | None) -> bool:
    return bool(bracket and bracket.given and not {"∃", "∀"} & bracket.items[0].names)


def conditional(env: Env, bracket: Group) -> Value:
    """Only given all coordinates but one, as in E[… | X^{(-i)}]."""
    known = bracket.given[0].members[0] if isinstance(bracket.given[0], Chain) else bracket.given[0]
    scripts = [label(script) for side in unscripted(known)[1:] for script in side]
    if (
        len(bracket.given) > 1
        or len(scripts) != 1
        or scripts[0][0] != "-"
        or not env.scope.is_index(scripts[0][1:])
    ):
        raise Unchecked("I cannot compute this conditional expectation")
    if env.is_sampling:
        env.doubt("I took a conditional expectation within another for its argument")
        return env.value(bracket.items[0])
    given = replace(env, coordinate=numeric(env.value(Name(scripts[0][1:]))))
    return expectation(given, lambda inner: inner.value(bracket.items[0]))
