"""Integrals, derivatives, convolutions and Fourier transforms, by quadrature and by differences."""

from collections.abc import Callable
from functools import cache, reduce

import numpy as np

from course_kit.proofs.evaluating.context import APPROXIMATE, SOLVED, Env
from course_kit.proofs.evaluating.values import Array, Function, FunctionSpace, Value, number, numeric, real

_STEP = 1e-3
# The line is cut at a multiple of π, and into steps of π over a multiple of 16, where spectra jump.
_LINE, _LONGER_LINE = (8, 32), (12, 48)
# The panels of a quadrature and the nodes in each, at a first look and at a second.
_ON_THE_UNIT_INTERVAL, _ON_AN_INTERVAL = ((12, 2), (12, 3)), ((16, 5), (24, 5))
# One term in so many is at an edge, and must be below this share of the largest. A faded one may be larger.
_EDGE, _NEGLIGIBLE, _NEGLIGIBLE_IF_FADED = 16, 4e-3, 0.03
# One node in so many is faded, at either end of the line.
_FADED = 5
# At a corner, the slopes on either side differ by more than a constant and a share of their mean.
_BEND, _BEND_BY_SLOPE = 0.05, 0.1


def series_reach(env: Env) -> int:
    """The last index of a series."""
    return 24 if env.run.world.size.is_second_look else 16


def where_it_dies_away(
    env: Env, total: Array, terms: Array, is_two_sided: bool = True, negligible: float = _NEGLIGIBLE
) -> Array:
    """A series or an integral that was cut short is undefined, unless its last terms are negligible."""
    env.run.trace.is_cut_short = True
    count, sizes = max(2, len(terms) // _EDGE), np.abs(terms)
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
    low, high = ends or (number(-np.inf), number(np.inf))
    start, length = clipped(env, low), clipped(env, high) - clipped(env, low)
    is_cut_below, is_cut_above = bool(np.isinf(low).any()), bool(np.isinf(high).any())
    nodes, weights = _quadrature(env, low, high)
    with env.beside(start, length).axis(len(nodes)) as axis:
        terms = axis.first(integrand(start + length * axis.along(nodes)))
        env.charge(terms)
        total = length * (terms * axis.along(weights)).sum(axis=0)
    if env.run.world.is_unit_interval or not (is_cut_below or is_cut_above):
        return total
    if _is_the_line(low, high):
        return where_it_dies_away(env, total, terms, negligible=_NEGLIGIBLE_IF_FADED)
    return where_it_dies_away(
        env, total, terms if is_cut_above else terms[::-1], is_cut_below and is_cut_above
    )


def _is_the_line(low: Array, high: Array) -> bool:
    return bool(np.isinf(low).all() and np.isinf(high).all())


def _quadrature(env: Env, low: Array, high: Array) -> tuple[Array, Array]:
    """Nodes and weights on [0, 1], to be stretched between the clipped ends."""
    look = int(env.run.world.size.is_second_look)
    if env.run.world.is_unit_interval:
        return _panels(*_ON_THE_UNIT_INTERVAL[look])
    if _is_the_line(low, high):
        nodes, weights = _panels(_line(env)[1], 1)
        # A tail like that of sin(t)/t is summed by fading it out.
        return nodes, weights * np.sin(np.pi / 2 * np.minimum(_FADED * np.minimum(nodes, 1 - nodes), 1)) ** 2
    nodes, weights = _panels(*_ON_AN_INTERVAL[look])
    # Most of the mass of a half-line is near its end.
    if np.isinf(high).any():
        return nodes**2, 2 * nodes * weights
    if np.isinf(low).any():
        return 1 - nodes[::-1] ** 2, (2 * nodes * weights)[::-1]
    return nodes, weights


def total(env: Env, function: Function) -> Array:
    """The integral of a function, or the sum of a sequence."""
    if not function.is_sequence:
        return integral(env, function)
    env.allow(APPROXIMATE)
    reach = series_reach(env)
    with env.axis(2 * reach + 1) as axis:
        terms = axis.first(function(axis.along(np.arange(-reach, reach + 1.0))))
        return where_it_dies_away(env, terms.sum(axis=0), terms)


def inner_product(env: Env, f: Function, g: Function) -> Array:
    return total(env, Function(lambda t: f(t) * g(t).conj(), f.is_sequence))


def energy_within(env: Env, function: Function, space: FunctionSpace) -> Array:
    """The squared norm of its projection."""

    def share(k: Array) -> Array:
        coefficients = (inner_product(env.beside(k), function, family(k)) for family in space.families)
        return sum((np.abs(coefficient) ** 2 for coefficient in coefficients), number(0))

    return total(env, Function(share, is_sequence=True))


def convolution(env: Env, f: Function, g: Function) -> Function:
    def at(x: Array) -> Array:
        return total(env.beside(x), Function(lambda t: f(t) * g(x - t), f.is_sequence))

    return Function(at, f.is_sequence, (f, g))


def fourier(env: Env, function: Function) -> Function:
    def at(frequency: Array) -> Value:
        if function.convolved:
            return reduce(np.multiply, (fourier(env, factor)(frequency) for factor in function.convolved))
        wave = Function(lambda t: function(t) * np.exp(-1j * t * frequency), function.is_sequence)
        reach, steps = _line(env)
        # Past what the grid resolves, the transform of anything smooth is negligible.
        is_resolved = function.is_sequence | (np.abs(frequency) < np.pi * steps / (2 * reach))
        return total(env.beside(frequency), wave) * is_resolved

    return Function(at)


def slope(env: Env, moved: Callable[[float], Value]) -> Array:
    """Undefined at a corner or a jump."""
    env.allow(SOLVED)
    ahead, here, behind = (numeric(moved(step)) for step in (_STEP, 0, -_STEP))
    central, bend = (ahead - behind) / (2 * _STEP), np.abs(ahead - 2 * here + behind) / _STEP
    return np.where(bend < _BEND + _BEND_BY_SLOPE * np.abs(central), central, np.nan)


def derivative(env: Env, function: Function) -> Function:
    return Function(lambda point: slope(env, lambda step: function.at(point + step)))
