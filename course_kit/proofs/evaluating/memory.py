"""The value of a symbol, computed once where it can be."""

from collections.abc import Mapping
from dataclasses import replace
from math import inf

import numpy as np

from course_kit.proofs.evaluating.context import Budget, Env, Kept, Run, Trace
from course_kit.proofs.evaluating.symbols import Role, Symbol
from course_kit.proofs.evaluating.values import (
    Array,
    Function,
    FunctionSpace,
    Misfit,
    Mismatch,
    Value,
    coordinates,
    numeric,
    shape,
)
from course_kit.proofs.limits import Unchecked


def value_of(env: Env, symbol: Symbol, given: Mapping[str, Value]) -> Value:
    """A generic letter that is bound where a symbol is used is also bound within its definition."""
    run = env.run
    run.trace.symbols.add(symbol)
    if symbol.doubt:
        env.doubt(symbol.doubt)
    bound = {**{name: value for name, value in env.bound.items() if name in symbol.free_letters}, **given}
    is_sampling = env.is_sampling and (symbol.is_random or not symbol.draw)
    inside = Env(run, symbol.scope, bound, is_sampling, env.is_integrating)
    if env.coordinate is not None and symbol.is_random:
        return _sampled_at(env.coordinate, symbol, inside)
    if env.coordinate is not None and not symbol.draw:
        return _computed(symbol, replace(inside, coordinate=env.coordinate))
    if not all(id(value) in run.world.lasting for value in bound.values()):
        return _computed(symbol, inside)
    kept = _kept(symbol, inside)
    # A function is tied to the evaluation that made it.
    if isinstance(kept.value, Function | FunctionSpace):
        return _computed(symbol, inside)
    run.trace.absorb(kept.trace)
    run.ambiguities.update(kept.ambiguities)
    return kept.value


def _sampled_at(coordinate: Array, symbol: Symbol, env: Env) -> Array:
    sampled, fixed = (numeric(value_of(replace(env, is_sampling=flag), symbol, {})) for flag in (True, False))
    return np.where(coordinates(shape(fixed)[0]) == coordinate, sampled, fixed)


def _kept(symbol: Symbol, env: Env) -> Kept:
    run, is_of_setting = env.run, symbol.scope is env.run.world.setting
    key = symbol, env.is_sampling, run.world.size, *((name, id(value)) for name, value in env.bound.items())
    earlier = (run.world.known if is_of_setting else run.known).setdefault(key, [])
    for kept in earlier:
        if all(run.reading.get(met, 0) == kept.reading.get(met, 0) for met in kept.ambiguities):
            return kept
    charged = replace(run, trace=Trace(), axes=[], ambiguities={})
    fresh = Run(run.world, run.visit, Budget(inf)) if is_of_setting else charged
    if key in run.world.under_way:
        raise Unchecked(f"{symbol.written} rests on itself")
    run.world.under_way.add(key)
    try:
        value = _computed(symbol, replace(env, run=fresh))
    finally:
        run.world.under_way.remove(key)
        run.ambiguities.update(fresh.ambiguities)
    if symbol.draw and symbol.role is not Role.OWN:
        # How an instance was drawn is no part of what a line says.
        fresh.trace = Trace(is_random=symbol.is_random and not env.is_sampling)
    if is_of_setting and symbol.is_plain:
        run.world.lasting.add(id(value))
    earlier.append(Kept(value, fresh.trace, fresh.ambiguities, run.reading))
    return earlier[-1]


def _computed(symbol: Symbol, env: Env) -> Value:
    if symbol.draw:
        return symbol.draw(env, symbol.written)
    if not symbol.formula:
        raise Unchecked(f"I do not know {symbol.written}")
    try:
        return env.value(symbol.formula)
    except Mismatch as error:
        if symbol.role is not Role.OWN:
            raise
        raise Misfit(f"in your definition of {symbol.written}, {error}") from None
