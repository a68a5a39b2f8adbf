"""Expectations, as means over a sample. Its first two moments are exact, and so is whatever is quadratic in it."""

from collections.abc import Callable, Sequence

from course_kit.proofs.evaluating import algebra
from course_kit.proofs.evaluating.context import APPROXIMATE, Env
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
from course_kit.proofs.reading.tree import Chain, Group, Node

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
    return mean(numeric(value))


def _at(env: Env, function: Function, point: Array) -> Array:
    env.beside(point).sampling()
    return function(point)


def probability(env: Env, event: Node) -> Array:
    if any(isinstance(node, Chain) and len(set(node.members)) == 1 for node in event.walk()):
        raise Unchecked("one letter stands for both a random variable and its value")
    return mean(condition(_sampled(env).value(event)))


def covariance(env: Env, pair: Sequence[Node]) -> Value:
    """Of a variable with itself, if there is only one."""
    a, b = (numeric(_sampled(env).value(node)) for node in (pair[0], pair[-1]))
    products = algebra.multiply(a - mean(a), algebra.transpose(b - mean(b)))
    matrix = mean(numeric(products))
    if not is_number(a) and not is_number(b) and env.choose("total variance"):
        return algebra.trace(matrix)
    return matrix


def refuse_conditioning(items: Sequence[Node]) -> None:
    if items and isinstance(group := getattr(items[0], "base", items[0]), Group) and group.given:
        if group.brackets != "{}" or (not isinstance(group.items[0], Chain) and "∃" not in group.names):
            if not {"∃", "∀"} & group.items[0].names:
                raise Unchecked("I do not compute conditional expectations")
