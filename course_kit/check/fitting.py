"""Edits that put in whatever constant makes one result right, if it is a simple one such as 9/16 or √2."""

import ast
import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from course_kit.check import compare
from course_kit.check.edits import NUMPY, Edit, Slip, is_quantity, paths_in

# How far the result of some edited code is from the expected one, or None if that cannot be said.
Misfit = Callable[[Edit], NDArray[Any] | None]

_MOST_STEPS, _LARGEST_DENOMINATOR, _LARGEST = 12, 32, 1000
_FORMS: dict[str, Callable[[float], float]] = {
    "{}": lambda x: x,
    f"{NUMPY}.sqrt({{}})": lambda x: x * abs(x),
    f"{{}} * {NUMPY}.pi": lambda x: x / math.pi,
    f"{{}} / {NUMPY}.pi": lambda x: x * math.pi,
    f"{NUMPY}.sqrt({{}} * {NUMPY}.pi)": lambda x: x * abs(x) / math.pi,
    f"{NUMPY}.sqrt({{}} / {NUMPY}.pi)": lambda x: x * abs(x) * math.pi,
}


def fitted_edits(program: ast.AST, names: Sequence[str], misfit: Misfit) -> Iterator[Edit]:
    """A new value for a number is tried first, then a new factor, then a new term."""
    paths = paths_in(program)
    quantities = [path for path in paths if is_quantity(path[-1], names)]
    for path in paths:
        if isinstance(number := path[-1], ast.Constant) and isinstance(number.value, int | float):
            yield from _fitted(path, None, number.value, misfit)
    for operator, start in (ast.Mult(), 1), (ast.Add(), 0):
        for path in quantities:
            yield from _fitted(path, operator, start, misfit)


def gap(result: dict[str, Any], expected: Any) -> NDArray[Any] | None:
    try:
        got = compare.conform(result.get("value"), expected)
        pairs = zip(got, expected, strict=True) if isinstance(expected, tuple) else [(got, expected)]
        found = np.concatenate([np.ravel(mine - np.asarray(theirs)) for mine, theirs in pairs], dtype=float)
    except (ValueError, TypeError):
        return None
    return found if np.isfinite(found).all() else None


def _fitted(
    path: tuple[ast.AST, ...], operator: ast.operator | None, start: float, misfit: Misfit
) -> Iterator[Edit]:
    def edit(constant: ast.expr) -> Edit:
        node = path[-1]
        assert isinstance(node, ast.expr)
        if not operator:
            return Edit(path, constant, Slip.NUMBER)
        slip = Slip.FACTOR if isinstance(operator, ast.Mult) else Slip.MISSING_TERM
        return Edit(path, ast.BinOp(node, operator, constant), slip)

    value = _root(lambda x: misfit(edit(ast.Constant(x))), start)
    if value is not None and (text := _simple(value)):
        yield edit(ast.parse(text, mode="eval").body)


def _root(function: Callable[[float], NDArray[Any] | None], start: float) -> float | None:
    """By the secant method, in the least-squares sense."""
    before, now = float(start), start + 0.1
    if (earlier := function(before)) is None:
        return None
    for _ in range(_MOST_STEPS):
        if (latest := function(now)) is None or not (change := latest - earlier).any():
            return None
        step = float((now - before) * (latest @ change) / (change @ change))
        before, earlier, now = now, latest, now - step
        if not abs(now) < _LARGEST:
            return None
        if abs(step) < 1e-9:
            return now
    return None


def _simple(value: float) -> str:
    for form, rational in _FORMS.items():
        fraction = Fraction(rational(value)).limit_denominator(_LARGEST_DENOMINATOR)
        if math.isclose(fraction, rational(value), rel_tol=1e-7):
            return form.format(fraction)
    return ""
