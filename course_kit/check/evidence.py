"""Show a failing call in a few lines of plain text."""

import reprlib
from typing import Any

import numpy as np

from course_kit.check.compare import FormError, numbers
from course_kit.check.kinds import Case

_SHOWN_WHOLE = 16


def size(case: Case) -> int:
    return sum(np.size(value) for value in case.values() if isinstance(value, np.ndarray))


def failing_call(name: str, case: Case, result: dict[str, Any], *expected: Any) -> str:
    rows = [(argument, _shown(value)) for argument, value in case.items()]
    if "value" in result:
        rows.append(("you gave", _shown(result["value"])))
    rows += [("expected", _shown(value)) for value in expected]
    width = max((len(label) for label, _ in rows), default=0)
    lines = [f"{label:>{width}}: " + text.replace("\n", "\n" + " " * (width + 2)) for label, text in rows]
    return "\n".join([f"{name}({', '.join(case)})", *lines] if case else lines)


def _shown(value: Any) -> str:
    if isinstance(value, np.random.Generator):
        return "a random generator"
    if callable(value):
        return f"the function {getattr(getattr(value, 'func', value), '__name__', '')}"
    if isinstance(value, set | frozenset):
        value = sorted(value)
    try:
        array = numbers(value, "")
    except FormError:
        if isinstance(value, tuple | list) and len(value) <= 6:
            return "\n".join(map(_shown, value))
        return reprlib.repr(value)
    if array.size > _SHOWN_WHOLE and array.ndim > 1:
        return f"an array of shape {array.shape}"
    text = np.array2string(
        array,
        90,
        separator=", ",
        threshold=_SHOWN_WHOLE,
        formatter={"float_kind": lambda x: f"{x + 0.0:.7g}"},
    )
    return text + f"  ({array.size} values)" * (array.size > _SHOWN_WHOLE)
