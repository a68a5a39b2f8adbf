"""Integrals, derivatives, convolutions and Fourier transforms, by quadrature and by differences."""

from collections.abc import Callable
from functools import cache
from math import prod

import numpy as np

from course_kit.proofs.evaluating.context import APPROXIMATE, SOLVED, Env
from course_kit.proofs.evaluating.values import Array, Function, FunctionSpace, Value, number, numeric, real

STEP = 1e-3
# The line is cut at a multiple of π, and into steps of π over a multiple of 16, where spectra jump.
_LINE, _LONGER_LINE = (8, 32), (12, 48)


def where_it_dies_away(
    env: Env, total: Array, terms: Array, is_two_sided: bool = True, negligible: float = 4e-3
) -> Array:
    """A series or an integral that was cut short is undefined, unless its last terms are negligible."""
    env.run.trace.is_cut_short = True
    count, sizes = max(2, len(terms) // 16), np.abs(terms)
    edge = np.maximum(sizes[-count:].max(axis=0), sizes[:count].max(axis=0) if is_two_sided else 0)
    return np.where(edge <= negligible * sizes.max(axis=0) + 1e-12, total, np.nan)


@cache
def _panels(count: int, order: int) -> tuple[Array, Array]:
    """Gauss-Legendre nodes and weights on [0, 1]."""
    nodes, weights = np.polynomial.legendre.leggauss(order)
    return (np.arange(count)[:, None] + (nodes + 1) / 2).ravel() / count, np.tile(weights / 2, count) / count


def _line(env: Env) -> tuple[float, int]:
    """Where the line is cut, and into how many steps."""
    turns, steps = _LONGER_LINE if env.run.world.size.is_second_look else _LINE
    return turns * np.pi, 2 * turns * steps


def clipped(env: Env, end: Array) -> Array:
    reach = _line(env)[0]
    return np.clip(real(end), 0, 1) if env.run.world.is_unit_interval else np.clip(real(end), -reach, reach)


def integral(env: Env, integrand: Callable[[Array], Array], ends: tuple[Array, Array] | None = None) -> Array:
    """With no `ends`, it is over all that the problem's functions live on."""
    env.allow(APPROXIMATE)
    world = env.run.world
    low, high = ends or (np.full((1, 1), -np.inf), np.full((1, 1), np.inf))
    is_cut = not world.is_unit_interval and bool(np.isinf(low).any() or np.isinf(high).any())
    if world.is_unit_interval:
        nodes, weights = _panels(12, 3 if world.size.is_second_look else 2)
    elif np.isinf(low).all() and np.isinf(high).all():
        nodes, weights = _panels(_line(env)[1], 1)
    else:
        nodes, weights = _panels(24 if world.size.is_second_look else 16, 5)
        if is_cut:
            # Most of the mass of a half-line is near its end.
            nodes, weights = nodes**2, 2 * nodes * weights
            nodes, weights = (nodes, weights) if np.isinf(high).any() else (1 - nodes[::-1], weights[::-1])
    start, length = clipped(env, low), clipped(env, high) - clipped(env, low)
    with env.beside(start, length).axis(len(nodes)) as axis:
        terms = axis.first(integrand(start + length * axis.along(nodes)))
        total = length * (terms * axis.along(weights)).sum(axis=0)
        env.charge(terms)
        if np.isinf(low).all() and np.isinf(high).all() and is_cut:
            # A tail like that of sin(t)/t is summed by fading it out.
            fading = np.sin(np.pi / 2 * np.minimum(5 * np.minimum(nodes, 1 - nodes), 1)) ** 2
            faded = length * (terms * axis.along(weights * fading)).sum(axis=0)
            return where_it_dies_away(env, faded, terms, negligible=0.03)
        if is_cut:
            is_two_sided = bool(np.isinf(low).any() and np.isinf(high).any())
            return where_it_dies_away(
                env, total, terms if np.isinf(high).any() else terms[::-1], is_two_sided
            )
        return total


def total(env: Env, function: Function) -> Array:
    """The integral of a function, or the sum of a sequence."""
    if not function.is_sequence:
        return integral(env, function)
    env.allow(APPROXIMATE)
    reach = 24 if env.run.world.size.is_second_look else 16
    with env.axis(2 * reach + 1) as axis:
        terms = axis.first(function(axis.along(np.arange(-reach, reach + 1.0))))
        return where_it_dies_away(env, terms.sum(axis=0), terms)


def inner_product(env: Env, f: Function, g: Function) -> Array:
    return total(env, Function(lambda t: f(t) * g(t).conj(), f.is_sequence))


def energy_within(env: Env, function: Function, space: FunctionSpace) -> Array:
    """The squared norm of its projection."""

    def share(k: Array) -> Array:
        return sum(
            (np.abs(inner_product(env.beside(k), function, family(k))) ** 2 for family in space.families),
            number(0),
        )

    return total(env, Function(share, is_sequence=True))


def convolution(env: Env, f: Function, g: Function) -> Function:
    return Function(
        lambda x: total(env.beside(x), Function(lambda t: f(t) * g(x - t), f.is_sequence)),
        f.is_sequence,
        (f, g),
    )


def fourier(env: Env, function: Function) -> Function:
    def at(frequency: Array) -> Value:
        if function.convolved:
            return prod(fourier(env, factor)(frequency) for factor in function.convolved)
        wave = Function(lambda t: function(t) * np.exp(-1j * t * frequency), function.is_sequence)
        reach, steps = _line(env)
        # Past what the grid resolves, the transform of anything smooth is negligible.
        is_resolved = function.is_sequence | (np.abs(frequency) < np.pi * steps / (2 * reach))
        return total(env.beside(frequency), wave) * is_resolved

    return Function(at)


def slope(env: Env, moved: Callable[[float], Value]) -> Array:
    """Undefined at a corner or a jump."""
    env.allow(SOLVED)
    ahead, here, behind = (numeric(moved(step)) for step in (STEP, 0, -STEP))
    central = (ahead - behind) / (2 * STEP)
    return np.where(
        np.abs(ahead - 2 * here + behind) < STEP * (0.05 + 0.1 * np.abs(central)), central, np.nan
    )


def derivative(env: Env, function: Function) -> Function:
    return Function(lambda point: slope(env, lambda step: function.at(point + step)))
