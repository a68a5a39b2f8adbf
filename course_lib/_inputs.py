"""Turn what callers pass into arrays, or refuse it with a message that names the argument."""

from collections.abc import Collection
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]


def finite(values: ArrayLike, name: str, ndim: int | None = None) -> Array:
    """`values` as real, finite floats. The result may share memory with them: do not write to it."""
    try:
        if np.iscomplexobj(values):
            raise TypeError("found complex ones")
        array = np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must hold real numbers: {error}") from None
    if ndim is not None and array.ndim != ndim:
        wanted = {0: "a single number", 1: "a vector", 2: "a matrix"}[ndim]
        raise ValueError(f"{name} must be {wanted}, got shape {array.shape}")
    if not np.isfinite(array).all():
        raise ValueError(f"{name} holds NaN or infinite values")
    return array


def non_negative(values: ArrayLike, name: str, ndim: int | None = None) -> Array:
    array = finite(values, name, ndim)
    if (array < 0).any():
        raise ValueError(f"{name} must be at least 0, got {array.min():g}")
    return array


def all_positive(values: ArrayLike, name: str, ndim: int | None = None) -> Array:
    array = finite(values, name, ndim)
    if (array <= 0).any():
        raise ValueError(f"{name} must be positive, got {array.min():g}")
    return array


def positive(value: float, name: str) -> float:
    return float(all_positive(value, name, 0))


def level(alpha: float) -> float:
    if positive(alpha, "alpha") >= 1:
        raise ValueError(f"alpha must be less than 1 (0.05 for 5%), got {alpha:g}")
    return float(alpha)


def one_of(value: object, name: str, options: Collection[str]) -> None:
    if value not in options:
        raise ValueError(f"{name} must be one of {', '.join(options)}; got {value!r}")


def whole(value: int, name: str, least: int, most: float = np.inf) -> int:
    if not isinstance(value, Integral) or not least <= value <= most:
        allowed = f"from {least} to {most}" if most < np.inf else f"of at least {least}"
        raise ValueError(f"{name} must be a whole number {allowed}, got {value!r}")
    return int(value)


def vectors(values: ArrayLike, name: str) -> Array:
    """One vector, or a batch of them along the last axis."""
    array = finite(values, name)
    if array.ndim == 0 or array.size == 0:
        raise ValueError(f"{name} must be a non-empty vector, or a batch of them; got shape {array.shape}")
    return array


def matrix(values: ArrayLike, name: str) -> Array:
    """A matrix with at least one row and one column."""
    array = finite(values, name, 2)
    if array.size == 0:
        raise ValueError(f"{name} is empty: its shape is {array.shape}")
    return array


def regression(X: ArrayLike, y: ArrayLike, X_name: str = "X", y_name: str = "y") -> tuple[Array, Array]:
    """A design of shape (n, p) and a response of length n."""
    design, response = matrix(X, X_name), finite(y, y_name, 1)
    if len(design) != len(response):
        raise ValueError(f"{X_name} has {len(design)} rows but {y_name} has {len(response)} values")
    return design, response


def column_names(X: Any) -> tuple[str, ...] | None:
    """The names of a table's columns; None for a plain array."""
    return tuple(map(str, X.columns)) if hasattr(X, "columns") else None
