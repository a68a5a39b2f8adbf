"""The kinds of value. An array ends with its rows and columns, even for a number; the axes before them are cases."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeGuard

import numpy as np
from numpy.typing import NDArray

from course_kit.proofs.limits import Unchecked

# Of truth values, it is a condition or an event.
Array = NDArray[Any]
ROUND_OFF = 1e-9
# What quadrature may leave of an imaginary part that should cancel.
_IMAGINARY_SHARE = 1e-2
# The indices and the weights of the functions that make a typical member of a space.
_MIXTURE = (-2, 0.8), (-1, -0.6)


class Misfit(Unchecked):
    """This reading of the formula has no meaning, though another may."""


class Mismatch(Misfit):
    """Sizes that no sloppiness explains."""


@dataclass(frozen=True)
class Function:
    """Of one real variable, or for a sequence, of one integer."""

    at: Callable[[Array], "Value"]
    is_sequence: bool = False
    # The two functions that it is the convolution of, if it is one.
    convolved: tuple["Function", ...] = ()

    def __call__(self, point: Array) -> Array:
        return numeric(self.at(point))


@dataclass(frozen=True)
class Identity:
    """A multiple of the identity matrix of whatever size is needed."""

    scale: Array


@dataclass(frozen=True)
class Subset:
    """Of the indices from 1 to the length of its mask."""

    mask: Array


@dataclass(frozen=True)
class Interval:
    low: Array
    high: Array
    is_whole: bool = False
    brackets: str = "[]"
    # It stands for the rest of the line.
    is_outside: bool = False


@dataclass(frozen=True)
class Listed:
    members: tuple[Array, ...]


@dataclass(frozen=True)
class Space:
    projection: Array


@dataclass(frozen=True)
class FunctionSpace:
    """Spanned by orthonormal families, each of which gives a function for each integer."""

    families: tuple[Callable[[Array], Function], ...]

    @property
    def member(self) -> Function:
        terms = [(weight, family(number(k))) for family in self.families for k, weight in _MIXTURE]
        return Function(lambda t: sum((weight * function(t) for weight, function in terms), number(0)))


@dataclass(frozen=True)
class Law:
    name: str
    parameters: tuple["Value", ...]


Value = Array | Function | Identity | Subset | Interval | Listed | Space | FunctionSpace | Law


def number(value: complex) -> Array:
    return np.full((1, 1), value, dtype=complex if isinstance(value, complex) else float)


def coordinates(count: int) -> Array:
    """The column of the numbers from 1 to `count`."""
    return np.arange(1.0, count + 1)[:, None]


def shape(array: Array) -> tuple[int, int]:
    return array.shape[-2], array.shape[-1]


def is_number(value: Value) -> bool:
    return isinstance(value, np.ndarray) and shape(value) == (1, 1)


def is_vector_or_matrix(value: Value) -> TypeGuard[Array]:
    return isinstance(value, np.ndarray) and shape(value) != (1, 1)


def is_square(value: Value) -> TypeGuard[Array]:
    return is_vector_or_matrix(value) and shape(value)[0] == shape(value)[1]


def may_be_complex(value: Value) -> bool:
    return isinstance(value, Function) or (isinstance(value, np.ndarray) and np.iscomplexobj(value))


def is_condition(value: Value) -> TypeGuard[Array]:
    return isinstance(value, np.ndarray) and value.dtype == bool


def is_zero(value: Value) -> bool:
    return isinstance(value, np.ndarray) and value.size == 1 and not value.any()


def numeric(value: Value) -> Array:
    if not isinstance(value, np.ndarray):
        raise Misfit(f"it uses {described(value)} where I expect a number, a vector or a matrix")
    return value.astype(float) if value.dtype == bool else value


def scalar(value: Value) -> Array:
    if not is_number(value):
        raise Misfit(f"it uses {described(value)} where I expect a number")
    return numeric(value)


def taken_at(value: Value, point: Array) -> Array:
    """An array is a constant function."""
    return value(point) if isinstance(value, Function) else numeric(value)


def real(array: Array) -> Array:
    if np.iscomplexobj(array):
        imaginary, size = np.nanmax(np.abs(array.imag), initial=0), np.nanmax(np.abs(array))
        if imaginary > _IMAGINARY_SHARE * size + ROUND_OFF:
            raise Misfit("it orders complex numbers")
    return array.real


def whole(value: Value) -> int:
    """A size, which is the same in every case."""
    array = real(scalar(value))
    first = array.flat[0]
    if not np.isfinite(first) or first != round(first) or (array != first).any():
        raise Misfit("it needs a fixed whole number")
    return int(first)


def condition(value: Value) -> Array:
    if not is_condition(value):
        raise Misfit(f"it uses {described(value)} where I expect a condition")
    return np.asarray(value.all(axis=(-2, -1), keepdims=True))


def described(value: Value) -> str:
    if not isinstance(value, np.ndarray):
        if isinstance(value, Space | FunctionSpace):
            return "a space"
        kinds: dict[type, str] = {Function: "a function", Identity: "the identity", Law: "a law"}
        return kinds.get(type(value), "a set")
    rows, columns = shape(value)
    if columns == 1:
        return "a number" if rows == 1 else f"a vector of length {rows}"
    return f"a row of length {columns}" if rows == 1 else f"a {rows} × {columns} matrix"


def with_axes(array: Array, count: int) -> Array:
    return array.reshape((1,) * (count - array.ndim) + array.shape)
