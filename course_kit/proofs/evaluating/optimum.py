"""Extrema over a vector or a real number. Each is given only if no nearby point does better."""

from collections.abc import Callable
from math import inf

import numpy as np

from course_kit.proofs.evaluating.algebra import multiply
from course_kit.proofs.evaluating.context import APPROXIMATE, EXACT, SOLVED, Env, TooCostly, TooLarge
from course_kit.proofs.evaluating.ranges import Range
from course_kit.proofs.evaluating.values import (
    Array,
    Space,
    is_number,
    number,
    numeric,
    real,
    scalar,
    shape,
    taken_at,
    with_axes,
)
from course_kit.proofs.limits import Unchecked
from course_kit.proofs.reading.tree import Name, Node

Cost = Callable[[Array], Array]
Move = Callable[[Array, Array], Array]
_TRIES = 48
# The line is searched this far, in ever finer rounds. A best point near its edge may lie beyond it.
_REACH, _NEAR_THE_EDGE, _ROUNDS = 12.0, 11.0, 3
# The steps of each round on a sphere.
_STEPS = 1, 0.5, 0.2, 0.05
# Near a candidate, only the entries of a Gaussian step that exceed this move, so that zeros often stay.
_LEAST_MOVE = 0.8


def extremum(env: Env, operator: str, span: Range, body: Node) -> Array:
    if len(span.variables) > 1 or operator not in ("min", "inf", "max", "sup", "argmin", "argmax"):
        raise Unchecked("I cannot list what it runs over")
    name, sign = span.variables[0].name, -1 if operator.endswith(("max", "sup")) else 1
    usual = numeric(env.outside().value(Name(name)))

    def cost(point: Array) -> Array:
        return sign * real(scalar(taken_at(env.bind({name: point}).value(body), point)))

    if is_number(usual):
        best = _on_the_line(env, name, span, cost)
    elif span.conditions:
        best = _on_a_sphere(env, name, span, cost, usual)
    else:
        best = _among_the_named(env, cost, usual)
    return best if operator.startswith("arg") else sign * cost(best)


def _improved(env: Env, cost: Cost, start: Array, steps: Array, move: Move = np.add) -> Array:
    """The best of the points that these steps lead to."""
    with env.axis(len(steps)) as axis:
        tried = axis.first(move(start, axis.along(steps)))
        costs = axis.first(cost(tried))
        place = np.argmin(np.where(np.isnan(costs), np.inf, costs), axis=0)[None]
        return np.take_along_axis(tried, with_axes(place, tried.ndim), axis=0)[0]


def _on_the_line(env: Env, name: str, span: Range, cost: Cost) -> Array:
    def penalised(point: Array) -> Array:
        return np.where(span.allowed(env.bind({name: point})), cost(point), np.nan)

    env.allow(APPROXIMATE)
    is_short = env.run.world.is_unit_interval
    ends, best, reach = ((0, 1), number(0.5), 0.5) if is_short else ((-inf, inf), number(0), _REACH)
    for _ in range(_ROUNDS):
        steps = np.linspace(-reach, reach, _TRIES + 1)
        best = _improved(env, penalised, best, steps, lambda start, step: np.clip(start + step, *ends))
        reach /= _TRIES / 2
    return np.where(np.abs(best) < _NEAR_THE_EDGE, best, np.nan)


def _on_a_sphere(env: Env, name: str, span: Range, cost: Cost, usual: Array) -> Array:
    """The conditions may name a subspace, and fix a norm. Without a norm, the cost must not depend on scale."""
    within, norm = np.eye(shape(usual)[0]), None
    for node in span.conditions:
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

    def moved(start: Array, step: Array) -> Array:
        length = np.linalg.norm(start, axis=-2, keepdims=True)
        return scaled(start + np.where(length == 0, 1, length) * step)

    env.allow(APPROXIMATE)
    generator, best = env.run.world.generator("sphere"), np.zeros(shape(usual))
    for reach in _STEPS:
        steps = reach * generator.normal(size=(_TRIES, *shape(usual)))
        # Staying put is one of the tries.
        steps[0] = 0
        best = _improved(env, cost, best, steps, moved)
    if norm is None and not np.allclose(cost(best), cost(2 * best), equal_nan=True):
        raise Unchecked("I cannot compute this optimum")
    return best


def _among_the_named(env: Env, cost: Cost, usual: Array) -> Array:
    """A problem names the minimisers that matter to it, and marks them with an accent."""
    steps = env.run.world.generator("nearby").normal(size=(_TRIES, *shape(usual)))
    steps *= (np.abs(steps) > _LEAST_MOVE) * np.geomspace(1e-3, 1, _TRIES)[:, None, None]
    for symbol in env.scope:
        is_accented = len(symbol.name) == 2
        if not symbol.is_plain or not is_accented or symbol.formula is None:
            continue
        try:
            candidate = Env(env.run, symbol.scope, is_sampling=env.is_sampling).value(symbol.formula)
        except (TooLarge, TooCostly):
            raise
        except Unchecked:
            continue
        if isinstance(candidate, np.ndarray) and shape(candidate) == shape(usual):
            nearby = _improved(env, cost, candidate, steps)
            if not (cost(nearby) < cost(candidate) - EXACT).any():
                env.allow(SOLVED)
                return candidate
    raise Unchecked("I cannot compute this optimum")
