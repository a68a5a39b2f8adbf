"""Extrema over a vector or a real number. Each is given only if no nearby point does better."""

from collections.abc import Callable

import numpy as np

from course_kit.proofs.evaluating.algebra import multiply
from course_kit.proofs.evaluating.context import APPROXIMATE, SOLVED, Env, TooCostly, TooLarge
from course_kit.proofs.evaluating.ranges import Range
from course_kit.proofs.evaluating.values import (
    Array,
    Space,
    is_number,
    numeric,
    real,
    scalar,
    shape,
    with_axes,
)
from course_kit.proofs.limits import Unchecked
from course_kit.proofs.reading.tree import Chain, Name, Node

Cost = Callable[[Array], Array]
_TRIES = 48


def extremum(env: Env, operator: str, span: Range, body: Node) -> Array:
    if len(span.variables) > 1 or operator not in ("min", "inf", "max", "sup", "argmin", "argmax"):
        raise Unchecked("I cannot list what it runs over")
    name, sign = span.variables[0].name, -1 if operator.endswith(("max", "sup")) else 1
    usual = numeric(Env(env.run, env.scope).value(Name(name)))

    def cost(point: Array) -> Array:
        value = env.bind({name: point}).value(body)
        return sign * real(scalar(value if isinstance(value, np.ndarray) else value.at(point)))  # type: ignore[union-attr]

    if is_number(usual):
        best = _on_the_line(env, name, span, cost)
    elif span.conditions:
        best = _on_a_sphere(env, name, span, cost, usual)
    else:
        best = _among_the_named(env, cost, usual)
    return best if operator.startswith("arg") else sign * cost(best)


def _improved(env: Env, cost: Cost, points: Callable[[Array], Array], steps: Array) -> Array:
    with env.axis(len(steps)) as axis:
        tried = axis.first(points(axis.along(steps)))
        costs = axis.first(cost(tried))
        place = np.argmin(np.where(np.isnan(costs), np.inf, costs), axis=0)[None]
        return np.take_along_axis(tried, with_axes(place, tried.ndim), axis=0)[0]


def _on_the_line(env: Env, name: str, span: Range, cost: Cost) -> Array:
    def penalised(point: Array) -> Array:
        costs = cost(point)
        for node in span.conditions:
            costs = np.where(numeric(env.bind({name: point}).value(node)), costs, np.nan)
        return costs

    env.allow(APPROXIMATE)
    is_short = env.run.world.is_unit_interval
    best, reach = np.full((1, 1), 0.5 if is_short else 0.0), 0.5 if is_short else 12.0
    for _ in range(3):
        low, high = (0, 1) if is_short else (-np.inf, np.inf)
        steps = np.linspace(-reach, reach, _TRIES + 1)
        best = _improved(env, penalised, lambda step: np.clip(best + step, low, high), steps)  # noqa: B023
        reach /= _TRIES / 2
    return np.where(np.abs(best) < 11, best, np.nan)


def _on_a_sphere(env: Env, name: str, span: Range, cost: Cost, usual: Array) -> Array:
    """The conditions may name a subspace, and fix a norm. Without a norm, the cost must not depend on scale."""
    within, norm = np.eye(shape(usual)[0]), None
    for node in span.conditions:
        assert isinstance(node, Chain)
        if node.signs == ("∈",) and isinstance(space := env.value(node.members[1]), Space):
            within = space.projection
        elif node.signs in (("=",), ("≤",)) and str(node.members[1]) == "1":
            norm = node.members[0]
        elif node.signs not in (("≠",), (">",)):
            raise Unchecked("I cannot optimise under this condition")

    def scaled(point: Array) -> Array:
        point = numeric(multiply(within, point))
        if norm is None:
            return point / np.linalg.norm(point, axis=-2, keepdims=True)
        once, twice = (scalar(env.bind({name: factor * point}).value(norm)) for factor in (1, 2))
        return point / once ** (1 / np.log2(twice / once))

    env.allow(APPROXIMATE)
    generator, best = env.run.world.generator("sphere"), np.zeros(shape(usual))
    for reach in 1, 0.5, 0.2, 0.05:
        steps = (
            reach * generator.normal(size=(_TRIES, *shape(usual))) * (np.arange(_TRIES) > 0)[:, None, None]
        )
        length = np.linalg.norm(best, axis=-2, keepdims=True) + (reach == 1)
        best = _improved(env, cost, lambda step: scaled(best + length * step), steps)  # noqa: B023
    if norm is None and not np.allclose(cost(best), cost(2 * best), equal_nan=True):
        raise Unchecked("I cannot compute this optimum")
    return best


def _among_the_named(env: Env, cost: Cost, usual: Array) -> Array:
    """A problem names the minimisers that matter to it, and marks them with an accent."""
    steps = env.run.world.generator("nearby").normal(size=(_TRIES, *shape(usual)))
    steps *= (np.abs(steps) > 0.8) * np.geomspace(1e-3, 1, _TRIES)[:, None, None]
    for symbol in env.scope:
        if not symbol.is_plain or len(symbol.name) != 2 or symbol.formula is None:
            continue
        try:
            candidate = Env(env.run, symbol.scope, is_sampling=env.is_sampling).value(symbol.formula)
        except (TooLarge, TooCostly):
            raise
        except Unchecked:
            continue
        if isinstance(candidate, np.ndarray) and shape(candidate) == shape(usual):
            nearby = _improved(env, cost, lambda step: candidate + step, steps)  # noqa: B023
            if not (cost(nearby) < cost(candidate) - 1e-7).any():
                env.allow(SOLVED)
                return candidate
    raise Unchecked("I cannot compute this optimum")
