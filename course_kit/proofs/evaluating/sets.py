"""Sets of indices, intervals, events and subspaces."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from course_kit.proofs.evaluating.algebra import entry, projection
from course_kit.proofs.evaluating.values import (
    ROUND_OFF,
    Array,
    Function,
    FunctionSpace,
    Interval,
    Listed,
    Misfit,
    Space,
    Subset,
    Value,
    condition,
    coordinates,
    described,
    is_condition,
    is_number,
    numeric,
    real,
    scalar,
    shape,
)

# A solver leaves its results this near to the members of a list.
_NEAR = 1e-6
_OF_MASKS: dict[str, Callable[[Array, Array], Array]] = {
    **dict.fromkeys(["∪", "∨"], np.logical_or),
    **dict.fromkeys(["∩", "∧"], np.logical_and),
    **dict.fromkeys(["∖", "-"], lambda x, y: x & ~y),
}


def contains(collection: Value, member: Array) -> Array:
    if isinstance(collection, Subset):
        return entry(collection.mask, scalar(member), -2)
    if isinstance(collection, Interval):
        x, low, high = real(member), collection.low, collection.high
        above = x >= low - ROUND_OFF if collection.brackets[0] == "[" else x > low + ROUND_OFF
        below = x <= high + ROUND_OFF if collection.brackets[1] == "]" else x < high - ROUND_OFF
        is_within = above & below & (x == np.rint(x)) if collection.is_whole else above & below
        return ~is_within if collection.is_outside else is_within
    if isinstance(collection, Listed):
        is_among = np.zeros(shape(member), dtype=bool)
        for other in collection.members:
            is_among = is_among | (np.abs(member - other) < _NEAR)
        return is_among
    raise Misfit(f"it uses {described(collection)} where I expect a set")


def as_subset(value: Value, size: int) -> Subset:
    if isinstance(value, Subset):
        return value
    # The braces of {j} cannot be told from those that only group.
    collection = Listed((numeric(value),)) if is_number(value) else value
    return Subset(contains(collection, coordinates(size)))


def masks(a: Value, b: Value) -> tuple[Array, Array]:
    """Of two events, or of two sets of indices."""
    if is_condition(a) or is_condition(b):
        return _event(a), _event(b)
    sizes = {shape(value.mask)[0] for value in (a, b) if isinstance(value, Subset)}
    if len(sizes) != 1:
        raise Misfit("I cannot compare these sets")
    return as_subset(a, *sizes).mask, as_subset(b, *sizes).mask


def _event(value: Value) -> Array:
    is_empty = isinstance(value, Listed) and not value.members
    return np.zeros((1, 1), dtype=bool) if is_empty else condition(value)


def combined(sign: str, a: Value, b: Value) -> Value:
    if isinstance(a, Space) and isinstance(b, Space) and sign in ("+", "⊕"):
        return Space(projection(a.projection + b.projection))
    if isinstance(a, FunctionSpace) and isinstance(b, FunctionSpace) and sign in ("+", "⊕"):
        return FunctionSpace(a.families + b.families)
    if sign in ("∖", "-") and isinstance(a, Interval) and np.isinf(a.low).all() and np.isinf(a.high).all():
        return complement(b)
    if sign not in _OF_MASKS:
        raise Misfit("I cannot add these sets")
    mask = _OF_MASKS[sign](*masks(a, b))
    return mask if is_condition(a) else Subset(mask)


def complement(value: Value) -> Value:
    if isinstance(value, Interval):
        return replace(value, is_outside=not value.is_outside)
    if isinstance(value, Space):
        return Space(np.eye(shape(value.projection)[0]) - value.projection)
    return Subset(~value.mask) if isinstance(value, Subset) else ~condition(value)


def size(value: Value) -> Array:
    if isinstance(value, Subset):
        return value.mask.sum(axis=-2, keepdims=True, dtype=float)
    if isinstance(value, Interval):
        return value.high - value.low + value.is_whole
    raise Misfit(f"I cannot count {described(value)}")


def indicator(value: Value) -> Value:
    if isinstance(value, Interval):
        return Function(lambda point: numeric(contains(value, point)))
    if isinstance(value, Subset):
        return Function(lambda point: numeric(contains(value, point)), is_sequence=True)
    return numeric(condition(value))
