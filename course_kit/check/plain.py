"""Reduce whatever an answer returns to JSON's types, so that no code of the student's reaches the judge."""

from collections.abc import Iterable, Mapping
from numbers import Complex, Integral
from typing import Any

import numpy as np

MAX_VALUES = 500_000
MAX_DEPTH = 8
_MAX_TEXT = 200

# None, bool, int, float, str, a list of these, {"complex": [re, im]} or {"object": a type's name}.
Plain = Any


class TooLargeError(ValueError):
    def __init__(self) -> None:
        super().__init__(f"the result holds over {MAX_VALUES:,} values or {MAX_DEPTH} levels of nesting")


def plain(result: object) -> Plain:
    """Lists, tuples, sets, arrays, Series and DataFrames all become lists.

    >>> plain((np.float32(0.5), np.arange(2), {3, 1}, print))
    [0.5, [0, 1], [1, 3], {'object': 'builtin_function_or_method'}]
    """
    room = MAX_VALUES

    def reduce(value: Any, depth: int) -> Plain:
        nonlocal room
        if hasattr(value, "__array__") and not isinstance(value, type):
            array = np.asarray(value)
            room -= array.size
            if room >= 0 and array.dtype.kind in "biuf":
                return array.astype(float).tolist() if array.dtype.kind == "f" else array.tolist()
            value = array.tolist() if room >= 0 else None
        room -= 1
        if room < 0 or depth > MAX_DEPTH:
            raise TooLargeError
        if isinstance(value, set | frozenset):
            return sorted((reduce(item, depth + 1) for item in value), key=str)
        if isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping | type):
            return [reduce(item, depth + 1) for item in value]
        return _single(value)

    return reduce(result, 0)


def _single(value: Any) -> Plain:
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        return "".join(value[:_MAX_TEXT])
    if isinstance(value, Integral) and abs(int(value)) < 2**63:
        return int(value)
    if hasattr(type(value), "__float__"):
        return float(value)
    if isinstance(value, Complex):
        return {"complex": [float(value.real), float(value.imag)]}
    return {"object": type(value).__name__[:_MAX_TEXT]}
