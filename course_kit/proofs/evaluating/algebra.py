"""Arithmetic on values. A part of a vector or a matrix keeps the size of the whole, with zeros for the rest."""

from collections.abc import Callable, Sequence

import numpy as np

from course_kit.proofs.evaluating.values import (
    ROUND_OFF,
    Array,
    Function,
    Identity,
    Interval,
    Misfit,
    Mismatch,
    Space,
    Subset,
    Value,
    described,
    is_number,
    is_square,
    is_zero,
    number,
    numeric,
    real,
    scalar,
    shape,
    whole,
    with_axes,
)

_WORST_CONDITION = 1e8
_HIGHEST_POWER = 64  # of a matrix


def pointwise(operation: Callable[..., Value], *values: Value) -> Value:
    """The operation, taken at each point if any of the values is a function."""
    functions = [value for value in values if isinstance(value, Function)]
    if not functions:
        return operation(*values)

    def at(point: Array) -> Value:
        return operation(*(value.at(point) if isinstance(value, Function) else value for value in values))

    return Function(at, functions[0].is_sequence)


def alike(a: Value, b: Value) -> tuple[Array, Array]:
    """As arrays that can be added or compared."""
    if isinstance(a, Identity):
        return (a.scale, b.scale) if isinstance(b, Identity) else alike(b, a)[::-1]
    a = numeric(a)
    if isinstance(b, Identity):
        return a, b.scale if is_zero(a) else b.scale * _identity_beside(a)
    b = numeric(b)
    if shape(a) == shape(b) or is_number(a) or is_number(b):
        return a, b
    raise (Misfit if are_a_row_and_a_column(a, b) else Mismatch)(f"{described(a)} meets {described(b)}")


def are_a_row_and_a_column(a: Array, b: Array) -> bool:
    return shape(a) == shape(b)[::-1] != shape(b) and 1 in shape(a)


def side_by_side(arrays: Sequence[Array]) -> Array:
    if len({shape(array)[0] for array in arrays}) > 1:
        raise Misfit("its blocks do not fit together")
    cases = np.broadcast_shapes(*(array.shape[:-2] for array in arrays))
    return np.concatenate([np.broadcast_to(array, (*cases, *shape(array))) for array in arrays], axis=-1)


def _identity_beside(matrix: Array) -> Array:
    """Beside a part of a matrix, it is the same part of the identity."""
    rows, columns = shape(matrix)
    if rows != columns:
        raise Misfit(f"the identity meets {described(matrix)}")
    is_kept = (matrix != 0).any(axis=-1, keepdims=True)
    return np.eye(rows) * (is_kept | ~is_kept.any(axis=-2, keepdims=True))


def add(a: Value, b: Value) -> Value:
    if isinstance(a, Interval):
        return Interval(a.low + numeric(b), a.high + numeric(b))
    if isinstance(b, Interval):
        return add(b, a)
    if isinstance(a, Identity) and isinstance(b, Identity):
        return Identity(a.scale + b.scale)
    x, y = alike(a, b)
    # XᵀX + λ is a common way to write XᵀX + λI.
    if is_square(x) and is_number(y):
        return x + y * np.eye(_side(x))
    if is_number(x) and is_square(y):
        return add(y, x)
    return x + y


def multiply(a: Value, b: Value) -> Value:
    if isinstance(a, Identity):
        return Identity(a.scale * b.scale) if isinstance(b, Identity) else multiply(b, a)
    if isinstance(b, Identity):
        return Identity(b.scale * scalar(a)) if is_number(a) else numeric(a) * b.scale
    if isinstance(b, Interval):
        ends = scalar(a) * b.low, scalar(a) * b.high
        return Interval(np.minimum(*ends), np.maximum(*ends))
    if isinstance(b, Subset):
        return part(numeric(a), b)
    x, y = numeric(a), numeric(b)
    if is_zero(y):
        # It may be the zero vector.
        return y
    if is_number(x) or is_number(y):
        return x * y
    if shape(x)[1] == shape(y)[0]:
        return np.einsum("...ij,...jk->...ik", x, y)
    has_matrix = 1 not in shape(x) or 1 not in shape(y)
    raise (Mismatch if has_matrix else Misfit)(f"{described(x)} cannot multiply {described(y)}")


def divide(a: Value, b: Value) -> Value:
    return multiply(a, 1 / scalar(b))


def negative(value: Value) -> Value:
    return pointwise(multiply, number(-1), value)


def transpose(value: Value) -> Value:
    return value if isinstance(value, Identity) else numeric(value).swapaxes(-1, -2)


def inverse(matrix: Array) -> Array:
    """Undefined where it is close to singular: no counter-example may rest on round-off."""
    size = _side(matrix)
    left_out = np.eye(size) * ~(matrix != 0).any(axis=-1, keepdims=True)
    filled = np.nan_to_num(matrix) + left_out
    is_sound = (np.linalg.cond(filled) < _WORST_CONDITION)[..., None, None]
    inverted = np.linalg.inv(np.where(is_sound, filled, np.eye(size))) - left_out
    return np.where(is_sound, inverted + 0 * matrix, np.nan)


def power(base: Value, exponent: Value) -> Value:
    if isinstance(base, Identity):
        return Identity(base.scale ** scalar(exponent))
    base = numeric(base)
    if is_number(base):
        return base ** numeric(exponent)
    if 1 in shape(base):
        raise Misfit("it takes a power of a vector")
    if abs(times := float(scalar(exponent).flat[0])) == 0.5:
        values, vectors = np.linalg.eigh(np.nan_to_num(base))
        return (vectors * values[..., None, :] ** times) @ vectors.swapaxes(-1, -2)
    _side(base)
    if abs(count := whole(exponent)) > _HIGHEST_POWER:
        raise Misfit("its power is too high")
    return np.linalg.matrix_power(inverse(base) if count < 0 else base, abs(count))


def _side(matrix: Array) -> int:
    rows, columns = shape(matrix)
    if rows != columns:
        raise Mismatch(f"{described(matrix)} is not square")
    return rows


def trace(value: Value) -> Array:
    matrix = numeric(value)
    _side(matrix)
    return np.trace(matrix, axis1=-2, axis2=-1)[..., None, None]


def diagonal(value: Value) -> Array:
    array = numeric(value)
    if 1 in shape(array):
        return array * np.eye(max(shape(array)))
    return np.diagonal(array, axis1=-2, axis2=-1)[..., None]


def projection(columns: Value) -> Array:
    matrix = columns.projection if isinstance(columns, Space) else numeric(columns)
    return matrix @ np.linalg.pinv(np.nan_to_num(matrix), rcond=ROUND_OFF)


def entry(array: Array, index: Array, axis: int) -> Array:
    """Counted from 1, and undefined outside the array."""
    place, size = np.nan_to_num(real(index), nan=0, posinf=0, neginf=0) - 1, array.shape[axis]
    is_inside = (place >= 0) & (place < size) & (place == np.rint(place))
    count = max(array.ndim, place.ndim)
    places = with_axes(np.where(is_inside, place, 0).astype(int), count)
    if places.size == places.shape[0] and array.ndim < count:
        # The index varies only along an axis that the array lacks, where a plain `take` is much quicker.
        taken = with_axes(array, count)[0].take(places.ravel(), axis)
        found = np.moveaxis(np.expand_dims(taken, axis), axis - 1, 0)
    else:
        found = np.take_along_axis(with_axes(array, count), places, axis)
    if is_inside.all():
        return found
    return found & is_inside if found.dtype == bool else np.where(is_inside, found, np.nan)


def part(array: Array, subset: Subset) -> Array:
    """Some entries of a vector, or some columns of a matrix."""
    rows, columns = shape(array)
    if max(shape(subset.mask)) != (rows if columns == 1 else columns):
        raise Misfit(f"this set does not index {described(array)}")
    return array * (subset.mask if columns == 1 else subset.mask.swapaxes(-1, -2))


def dot(a: Value, b: Value) -> Array:
    x, y = numeric(a), numeric(b)
    x, y = alike(x, y.swapaxes(-1, -2) if shape(x) != shape(y) and 1 in shape(y) else y)
    if is_number(x) != is_number(y) and not (is_zero(x) or is_zero(y)):
        raise Misfit("it takes the inner product of a number and a vector")
    return (x * y.conj()).sum(axis=(-2, -1), keepdims=True)
