"""Read plain data in the form that an exercise expects, and compare it with the expected result."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from course_kit.check.plain import Plain


class FormError(ValueError):
    """The answer has the wrong type or shape. The message is for the student."""


def conform(data: Plain, expected: Any, names: Sequence[str] = (), subject: str = "The result") -> Any:
    """`data` with the structure, shape and type of `expected`."""
    if isinstance(expected, tuple):
        names = names or [f"value {place}" for place in range(1, len(expected) + 1)]
        pieces = zip(several(data, names, subject), expected, names, strict=True)
        return tuple(conform(piece, like, subject=f"In the result, {name}") for piece, like, name in pieces)
    if isinstance(expected, str):
        if not isinstance(data, str):
            raise FormError(f"{subject} should be a string; it is {_described(data)}.")
        return data.strip().lower()
    array = numbers(data, subject)
    if isinstance(expected, set | frozenset):
        if array.ndim != 1 or array.dtype == bool or not np.array_equal(array, np.round(array)):
            raise FormError(f"{subject} should be a collection of indices; it is {_described(data)}.")
        if not np.isfinite(array).all() or len(np.unique(array)) < len(array):
            raise FormError(f"{subject} should list each index once.")
        return {int(index) for index in array.real}

    like = np.asarray(expected)
    if like.ndim == 0 and array.size == 1:
        array = array.reshape(())
    if array.shape != like.shape:
        raise FormError(f"{subject} should be {_shaped(like.shape)}; it is {_shaped(array.shape)}.")
    if like.dtype == bool:
        if not np.isin(array, (0, 1)).all():
            raise FormError(f"{subject} should be of Boolean type (True or False), not other numbers.")
        return array.astype(bool)[()]
    if array.dtype == bool and like.dtype.kind not in "iu":
        raise FormError(f"{subject} should hold numbers; it is of Boolean type.")
    return array.astype(complex if np.iscomplexobj(array) else float)[()]


def several(data: Plain, names: Sequence[str], subject: str) -> list[Plain]:
    if not isinstance(data, list) or len(data) != len(names):
        wanted = f"a tuple of {len(names)} values ({', '.join(names)})"
        raise FormError(f"{subject} should be {wanted}; it is {_described(data)}.")
    return data


def numbers(data: Plain, subject: str) -> NDArray[Any]:
    try:
        array = np.array(data)
        if array.dtype == object:
            array = np.array([_complex(entry) for entry in array.flat]).reshape(array.shape)
            # Round-off leaves a tiny imaginary part after a Fourier transform.
            if np.abs(array.imag).max() <= 1e-12 * max(np.abs(array.real).max(), 1):
                array = array.real
    except (ValueError, TypeError, KeyError):
        array = np.array(None)
    if array.dtype.kind not in "biufc":
        raise FormError(f"{subject} should be a number or an array of numbers; it is {_described(data)}.")
    return array


def parts(data: Plain, axes: Mapping[str, str]) -> list[Any]:
    """The pieces of a construction as real arrays. Axes with the same letter must have the same length."""
    pieces = several(data, list(axes), "Your answer") if len(axes) > 1 else [data]
    lengths: dict[str, int] = {}
    arrays = []
    for piece, (name, letters) in zip(pieces, axes.items(), strict=True):
        array, wanted = numbers(piece, f"`{name}`"), letters.split()
        shape = tuple(int(axis) if axis.isdigit() else lengths.get(axis, axis) for axis in wanted)
        if array.ndim == len(wanted) and array.size:
            fitting = zip(wanted, array.shape, strict=True)
            found = [int(axis) if axis.isdigit() else lengths.setdefault(axis, n) for axis, n in fitting]
        else:
            found = [-1]
        if tuple(found) != array.shape:
            raise FormError(f"`{name}` should be {_shaped(shape)}; it is {_shaped(array.shape)}.")
        if np.iscomplexobj(array) or not np.isfinite(array).all():
            raise FormError(f"`{name}` should hold real, finite numbers.")
        arrays.append(array.astype(float)[()])
    return arrays


def letters(data: Plain, labels: str) -> list[str]:
    """Letters as students type them: "b", "(B)", "a, c", "ac" or ["a", "c"]."""
    pieces = data if isinstance(data, list) else [data]
    if not all(isinstance(piece, str) for piece in pieces):
        raise FormError(f"Give letters in quotes, as a string or a list. Your answer is {_described(data)}.")
    found = re.findall(r"[^\W_]", re.sub(r"\b(and|then)\b", " ", " ".join(pieces).lower()))
    if not found or not set(found) <= set(labels):
        raise FormError(f"Use only the letters {', '.join(labels)}.")
    if len(set(found)) < len(found):
        raise FormError("Give each letter at most once.")
    return found


def agree(got: Any, expected: Any, rtol: float, atol: float) -> bool:
    """Whether a conformed result equals `expected`, up to `rtol` times the largest expected entry."""
    if isinstance(expected, tuple):
        return all(agree(mine, theirs, rtol, atol) for mine, theirs in zip(got, expected, strict=True))
    if isinstance(expected, str | set | frozenset):
        return bool(got == (expected.lower() if isinstance(expected, str) else expected))
    like = np.asarray(expected) * 1.0
    scale = np.abs(like[np.isfinite(like)]).max(initial=0)
    # As np.allclose with equal_nan, at a fraction of its cost on small arrays.
    with np.errstate(invalid="ignore", over="ignore"):
        is_close = np.abs(got - like) <= atol + rtol * scale
    return bool(is_close.all() or (is_close | (got == like) | (np.isnan(got) & np.isnan(like))).all())


def has_nan(got: Any) -> bool:
    if isinstance(got, tuple):
        return any(map(has_nan, got))
    return not isinstance(got, str | set) and bool(np.isnan(got).any())


def _complex(entry: Plain) -> complex:
    return complex(*entry["complex"]) if isinstance(entry, dict) else complex(entry + 0)


def _shaped(shape: tuple[int | str, ...]) -> str:
    sizes = ", ".join(map(str, shape)) + "," * (len(shape) == 1)
    return f"an array of shape ({sizes})" if shape else "a single number"


def _described(data: Plain) -> str:
    if isinstance(data, dict):
        return "of type `{}`".format(re.sub(r"\W", "", str(data.get("object", "complex"))))
    if isinstance(data, list):
        kinds = sorted({type(entry).__name__.replace("dict", "object") for entry in data})
        return f"a sequence of length {len(data)}" + (f" (of type {' and '.join(kinds)})" if kinds else "")
    return "`None`" if data is None else f"of type `{type(data).__name__}`"
