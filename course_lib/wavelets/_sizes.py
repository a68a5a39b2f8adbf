"""Refuse signals and counts that a wavelet routine cannot use."""

from numbers import Integral

from numpy.typing import ArrayLike

from course_lib._inputs import Array, finite


def signals(values: ArrayLike, name: str) -> Array:
    """One signal, or a batch of signals along the last axis."""
    array = finite(values, name)
    if array.ndim == 0 or array.size == 0:
        raise ValueError(f"{name} must be a non-empty vector, or a batch of them; got shape {array.shape}")
    return array


def whole(value: int, name: str, least: int, most: int) -> int:
    if not isinstance(value, Integral) or not least <= value <= most:
        raise ValueError(f"{name} must be a whole number from {least} to {most}, got {value!r}")
    return int(value)


def halvings(n: int, depth: int | None, name: str = "depth") -> int:
    """`depth`, checked against a signal of length `n`; by default, as many halvings as `n` allows."""
    most = (n & -n).bit_length() - 1
    if depth is not None:
        return whole(depth, f"{name}, for a signal of length {n},", 0, most)
    if most == 0:
        raise ValueError(
            f"a signal lies along the last axis and needs an even length, best a power of 2; got {n}"
        )
    return most
