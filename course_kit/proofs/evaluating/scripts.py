"""The usual meanings of scripts: indices, powers, transposes, derivatives and complements."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.special import gamma

from course_kit.proofs.evaluating import algebra, calculus, sets
from course_kit.proofs.evaluating.algebra import entry, part, pointwise
from course_kit.proofs.evaluating.context import Env
from course_kit.proofs.evaluating.symbols import label, split
from course_kit.proofs.evaluating.values import (
    Array,
    Function,
    Interval,
    Misfit,
    Space,
    Subset,
    Value,
    described,
    is_condition,
    is_number,
    number,
    numeric,
    real,
    scalar,
    shape,
)
from course_kit.proofs.limits import Unchecked
from course_kit.proofs.reading.tree import Group, Name, Node

# A setting defines a notation for every vector under this name, as in □^{(j)}.
ANYTHING = "□"


def with_scripts(env: Env, value: Value, subs: Sequence[Node], sups: Sequence[Node], name: str = "") -> Value:
    notation = next((symbol for symbol in env.scope.symbols.get(ANYTHING, ()) if symbol.sups), None)
    for sup in sups:
        if (
            notation
            and notation.formula
            and _is_bracketed(sup)
            and len(label(sup)) == 1
            and not is_number(value)
        ):
            given = {ANYTHING: value, notation.sups[0].text: env.value(sup)}
            value = replace(env, scope=notation.scope, bound=given).value(notation.formula)
            sups = [other for other in sups if other is not sup]
    if subs:
        # In V^{-1}_{jj} the index comes last, and in X_j^T and X_{jk}^2 it comes first.
        if isinstance(value, np.ndarray) and len(set(shape(value))) == 1 and [*map(str, sups)] == ["- 1"]:
            if not is_number(value) and env.choose("entry of the inverse") == 0:
                value, sups = algebra.inverse(value), []
        value = _indexed(env, value, subs, name)
    for sup in sups:
        value = _raised(env, value, sup)
    return value


def _is_bracketed(script: Node) -> bool:
    return isinstance(script, Group) and script.brackets == "()"


def _indexed(env: Env, value: Value, subs: Sequence[Node], name: str) -> Value:
    if isinstance(value, Function):
        if value.is_sequence and len(subs) == 1:
            return value.at(scalar(env.value(subs[0])))
        return pointwise(lambda array: _indexed(env, array, subs, name), value)
    array = value if is_condition(value) else numeric(value)
    assert isinstance(array, np.ndarray)
    rows, columns = shape(array)
    if rows == columns == 1 and name[:1] == "σ" and [*map(str, subs)] == ["2"]:
        return array**2
    if rows == columns == 1:
        raise Misfit(f"I do not know what the index of {name or 'a number'} means")
    indices = split(subs[0], 2) if len(subs) == 1 and 1 not in (rows, columns) else list(subs)
    if len(indices) == 2 and 1 not in (rows, columns):
        for index, axis in zip(indices, (-2, -1), strict=True):
            array = array if index == Name("•") else _taken(array, env.value(index), axis)
        return algebra.transpose(array) if shape(array)[0] == 1 and env.choose("row as a column") else array
    if len(indices) > 1:
        raise Misfit(f"{described(array)} has too many indices")
    index = env.value(indices[0])
    if _is_bracketed(indices[0]) and columns == 1 and is_number(index):
        keys = [-np.abs(array), array, -array, np.arange(rows)[:, None] + 0 * array][
            env.choose("order statistics", 4)
        ]
        array = np.take_along_axis(array, np.argsort(keys, axis=-2), axis=-2)
    if 1 in (rows, columns) or isinstance(index, Subset):
        return _taken(array, index, -2 if columns == 1 else -1)
    way = env.choose(("row or column", name, str(indices[0])), 3)
    if way == 0:
        if indices[0] == Name("i") and rows != columns:
            return algebra.transpose(_taken(array, index, -2))
        return _taken(array, index, -1)
    if way == 1:
        return _taken(array, index, -2)
    return (
        _taken(array, index, -1) if indices[0] == Name("i") else algebra.transpose(_taken(array, index, -2))
    )


def _taken(array: Array, index: Value, axis: int) -> Array:
    if not isinstance(index, Subset):
        return entry(array, scalar(index), axis)
    if axis == -2 and shape(array)[1] > 1:
        return part(array.swapaxes(-1, -2), index).swapaxes(-1, -2)
    return part(array, index)


def _raised(env: Env, value: Value, script: Node) -> Value:
    mark = str(script)
    if mark == "′" and isinstance(value, Function):
        return calculus.derivative(env, value)
    if mark in ("′", "*") and is_number(value) and not np.iscomplexobj(value):  # type: ignore[arg-type]
        raise Unchecked(f"I do not know what the mark {mark} means here")
    if mark == "*" and (isinstance(value, Function) or np.iscomplexobj(value)):  # type: ignore[arg-type]
        env.doubt("I took a star for a conjugate")
        return pointwise(lambda z: numeric(z).conj(), value)
    if mark in ("⊤", "T", "′") or (mark == "t" and not is_number(value)):
        return pointwise(algebra.transpose, value)
    if mark in ("c", "C") and (is_condition(value) or isinstance(value, Subset | Interval)):
        return sets.complement(value)
    if mark == "⊥" and isinstance(value, Space):
        return sets.complement(value)
    if mark == "!":
        return gamma(numeric(value) + 1)
    if mark == "+" and isinstance(value, Interval):
        return replace(value, low=number(0))
    if mark == "+" and (isinstance(value, Function) or is_number(value) or 1 in shape(numeric(value))):
        return pointwise(lambda x: np.maximum(real(numeric(x)), 0), value)
    if mark in ("*", "+", "-", "⊥"):
        raise Unchecked(f"I do not know what the mark {mark} means here")
    exponent = env.value(script)
    if isinstance(value, np.ndarray) and 1 in shape(value) and not is_number(value) and mark == "2":
        env.doubt("I do not know what the square of a vector means")
        return numeric(value) ** 2 if env.choose("square of a vector") else algebra.dot(value, value)
    return pointwise(algebra.power, value, exponent)
