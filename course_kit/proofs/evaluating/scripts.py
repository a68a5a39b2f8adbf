"""The usual meanings of scripts: indices, powers, transposes, derivatives and complements."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import scipy

from course_kit.proofs.evaluating import algebra, calculus, sets
from course_kit.proofs.evaluating.algebra import entry, part, pointwise
from course_kit.proofs.evaluating.context import Env
from course_kit.proofs.evaluating.marks import ANYTHING, TRANSPOSES, is_in_round_brackets, two_indices
from course_kit.proofs.evaluating.symbols import label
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
    is_square,
    is_vector_or_matrix,
    may_be_complex,
    number,
    numeric,
    real,
    scalar,
    shape,
)
from course_kit.proofs.limits import Unchecked
from course_kit.proofs.reading.tree import Name, Node, unscripted


def with_scripts(env: Env, value: Value, subs: Sequence[Node], sups: Sequence[Node], name: str = "") -> Value:
    if sups:
        value, sups = _with_notation(env, value, sups)
    # In V^{-1}_{jj} the index comes last, and in X_j^T and X_{jk}^2 it comes first.
    if subs and is_square(value) and [*map(str, sups)] == ["- 1"] and env.choose("entry of the inverse") == 0:
        value, sups = algebra.inverse(value), []
    if subs:
        value = _indexed(env, value, subs, name)
    for sup in sups:
        value = _raised(env, value, sup)
    return value


def with_scripts_of(env: Env, value: Value, bracket: Node) -> Value:
    """As in f(t)², whose square was read as that of the bracket."""
    _, subs, sups = unscripted(bracket)
    return with_scripts(env, value, subs, sups)


def _with_notation(env: Env, value: Value, sups: Sequence[Node]) -> tuple[Value, Sequence[Node]]:
    """Applies the setting's □^{(j)}, and also gives the other superscripts."""
    notation = next((symbol for symbol in env.scope.named(ANYTHING) if symbol.sups), None)
    if not notation or not notation.formula:
        return value, sups
    others = []
    for sup in sups:
        if is_in_round_brackets(sup) and len(label(sup)) == 1 and not is_number(value):
            given = {ANYTHING: value, notation.sups[0].text: env.value(sup)}
            value = replace(env, scope=notation.scope, bound=given).value(notation.formula)
        else:
            others.append(sup)
    return value, others


def _indexed(env: Env, value: Value, subs: Sequence[Node], name: str) -> Value:
    if isinstance(value, Function):
        if value.is_sequence and len(subs) == 1:
            return value.at(scalar(env.value(subs[0])))
        return pointwise(lambda array: _indexed(env, array, subs, name), value)
    array = value if is_condition(value) else numeric(value)
    if is_number(array):
        # σ2 is typed for σ².
        if name.startswith("σ") and [*map(str, subs)] == ["2"]:
            return array**2
        raise Misfit(f"I do not know what the index of {name or 'a number'} means")
    is_vector = 1 in shape(array)
    indices = list(subs) if is_vector else two_indices(subs)
    if len(indices) > (1 if is_vector else 2):
        raise Misfit(f"{described(array)} has too many indices")
    if is_vector:
        return _of_a_vector(env, array, indices[0])
    if len(indices) == 1:
        return _row_or_column(env, array, indices[0], name)
    for index, axis in zip(indices, (-2, -1), strict=True):
        array = array if index == Name("•") else _taken(array, env.value(index), axis)
    return algebra.transpose(array) if shape(array)[0] == 1 and env.choose("row as a column") else array


def _of_a_vector(env: Env, vector: Array, script: Node) -> Array:
    index, is_column = env.value(script), shape(vector)[1] == 1
    if is_in_round_brackets(script) and is_column and is_number(index):
        # x_(k) is the k-th largest in size, the k-th smallest, the k-th largest, or only x_k.
        keys = env.pick("order statistics", [-np.abs(vector), vector, -vector, None])
        vector = vector if keys is None else np.take_along_axis(vector, np.argsort(keys, axis=-2), axis=-2)
    return _taken(vector, index, -2 if is_column else -1)


def _row_or_column(env: Env, matrix: Array, script: Node, name: str) -> Value:
    """X_j is mostly a column, and X_i a row that is written as a column."""
    index = env.value(script)
    if isinstance(index, Subset):
        return _taken(matrix, index, -1)
    is_i = script == Name("i")
    ways = [
        "upright row" if is_i and not is_square(matrix) else "column",
        "row",
        "column" if is_i else "upright row",
    ]
    way = env.pick(("row or column", name, str(script)), ways)
    taken = _taken(matrix, index, -1 if way == "column" else -2)
    return algebra.transpose(taken) if way == "upright row" else taken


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
    if mark in ("′", "*") and is_number(value) and not may_be_complex(value):
        raise Unchecked(f"I do not know what the mark {mark} means here")
    if mark == "*" and may_be_complex(value):
        env.doubt("I took a star for a conjugate")
        return pointwise(lambda z: numeric(z).conj(), value)
    if mark in (*TRANSPOSES, "′") or (mark == "t" and not is_number(value)):
        return pointwise(algebra.transpose, value)
    if mark in ("c", "C") and (is_condition(value) or isinstance(value, Subset | Interval)):
        return sets.complement(value)
    if mark == "⊥" and isinstance(value, Space):
        return sets.complement(value)
    if mark == "!":
        return scipy.special.gamma(numeric(value) + 1)
    if mark == "+" and isinstance(value, Interval):
        return replace(value, low=number(0))
    if mark == "+" and (isinstance(value, Function) or 1 in shape(numeric(value))):
        return pointwise(lambda x: np.maximum(real(numeric(x)), 0), value)
    if mark in ("*", "+", "-", "⊥"):
        raise Unchecked(f"I do not know what the mark {mark} means here")
    exponent = env.value(script)
    if mark == "2" and is_vector_or_matrix(value) and 1 in shape(value):
        env.doubt("I do not know what the square of a vector means")
        return numeric(value) ** 2 if env.choose("square of a vector") else algebra.dot(value, value)
    return pointwise(algebra.power, value, exponent)
