"""The functions that any formula may call, and norms and inner products."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce

import numpy as np
import scipy

from course_kit.proofs.evaluating import algebra, calculus, sets
from course_kit.proofs.evaluating.algebra import pointwise
from course_kit.proofs.evaluating.context import Env
from course_kit.proofs.evaluating.marks import ANYTHING
from course_kit.proofs.evaluating.symbols import Slot, label
from course_kit.proofs.evaluating.values import (
    Array,
    Function,
    Identity,
    Interval,
    Law,
    Listed,
    Misfit,
    Space,
    Subset,
    Value,
    is_number,
    is_vector_or_matrix,
    may_be_complex,
    number,
    numeric,
    real,
    scalar,
    shape,
)
from course_kit.proofs.reading.tree import Node

# A smaller entry has no sign, and is outside the support.
_NEGLIGIBLE = 1e-11


def _entrywise(function: Callable[[Array], Array]) -> Callable[[Value], Value]:
    return lambda value: pointwise(lambda x: function(numeric(x)), value)


def _extreme(pick: np.ufunc) -> Callable[..., Value]:
    def of(*values: Value) -> Array:
        if len(values) == 1:
            return pick.reduce(real(numeric(values[0])), axis=(-2, -1), keepdims=True)
        return reduce(pick, [real(numeric(value)) for value in values])

    return lambda *values: pointwise(of, *values)


def _span(*columns: Value) -> Space:
    grams = [numeric(column) @ numeric(column).swapaxes(-1, -2) for column in columns]
    return Space(algebra.projection(reduce(np.add, grams)))


def _imaginary_part_or_image(value: Value) -> Value:
    return _entrywise(np.imag)(value) if may_be_complex(value) else _span(value)


def _law(name: str) -> Callable[..., Law]:
    return lambda *parameters: Law(name, parameters)


def _root(value: Value) -> Value:
    is_matrix = isinstance(value, np.ndarray) and 1 not in shape(value)
    return algebra.power(value, number(0.5)) if is_matrix else _entrywise(np.sqrt)(value)


FUNCTIONS: dict[str, Callable[..., Value]] = {
    **{name: _entrywise(getattr(np, name)) for name in ["exp", "log", "sin", "cos", "tanh", "conj", "abs"]},
    "sqrt": _root,
    "sign": _entrywise(lambda x: np.sign(real(x)) * (np.abs(x) > _NEGLIGIBLE)),
    "Re": _entrywise(np.real),
    "Im": _imaginary_part_or_image,
    "max": _extreme(np.maximum),
    "min": _extreme(np.minimum),
    "inv": lambda matrix: algebra.inverse(numeric(matrix)),
    "tr": algebra.trace,
    "det": lambda matrix: np.linalg.det(numeric(matrix))[..., None, None],
    "diag": algebra.diagonal,
    "rank": lambda matrix: algebra.trace(algebra.projection(matrix)).round(),
    "dim": lambda space: algebra.trace(algebra.projection(space)).round(),
    "span": _span,
    "ker": lambda matrix: sets.complement(_span(algebra.transpose(matrix))),
    "card": sets.size,
    "supp": lambda vector: Subset(np.abs(numeric(vector)) > _NEGLIGIBLE),
    "𝟙": sets.indicator,
}
# These hold only where the problem and the student have no other use for the name.
CUSTOMARY: dict[str, Callable[..., Value]] = {
    "Φ": _entrywise(lambda x: scipy.special.ndtr(real(x))),
    **dict.fromkeys(["N", "N°"], _law("normal")),
    "χ": _law("chi-square"),
    **dict.fromkeys(["Student", "T°"], _law("student")),
    **dict.fromkeys(["B°", "Bin", "Binomial", "Binom", "Bernoulli", "Ber", "Bern"], _law("binomial")),
    **dict.fromkeys(["P°", "Poisson", "Poi"], _law("poisson")),
}


def as_function(env: Env, value: Value) -> Function:
    """A setting may say how to read a vector as a function, as in □(x) = □_{nx}."""
    if isinstance(value, Function):
        return value
    notation = next(iter(env.scope.functions(ANYTHING)), None)
    if notation and (formula := notation.formula) and not is_number(value):
        home, argument = replace(env, scope=notation.scope), notation.arguments[0]
        return Function(lambda x: home.bind({ANYTHING: value, argument: x}).value(formula))
    constant = scalar(value)
    return Function(lambda _: constant)


def bracketed(env: Env, brackets: str, values: Sequence[Value], sub: Node | None) -> Value:
    """A norm, an absolute value or an inner product."""
    if (own := _of_the_problem(env, brackets, values, sub)) is not None:
        return own
    kind = label(sub) if sub else ""
    if brackets == "⟨⟩":
        if kind not in ("", "2", "l^2", "l_2", "H"):
            raise Misfit(f"I do not know the inner product marked {kind}")
        return inner_product(env, *values)
    (value,) = values
    if isinstance(value, Subset | Interval | Listed):
        return sets.size(value)
    if brackets == "||" and not kind and (not is_vector_or_matrix(value) or env.choose("entrywise bars")):
        return FUNCTIONS["abs"](value)
    return _norm(env, value, kind.removeprefix("l^").removeprefix("l_").removeprefix("l"))


def _of_the_problem(env: Env, brackets: str, values: Sequence[Value], sub: Node | None) -> Value | None:
    """The setting's own ‖g‖_n or ⟨g, h⟩_n, whose mark a student may leave out."""
    for notation in env.scope.named("⟨⟩" if brackets == "⟨⟩" else "‖‖"):
        is_meant = notation.subs == (Slot(label(sub)),) if sub else _is_unmarked_own(env, brackets)
        if is_meant and notation.formula:
            env.run.trace.symbols.add(notation)
            letters = notation.scope.named(notation.arguments[0])
            is_of_functions = not letters or letters[0].arguments
            given = [as_function(env, value) if is_of_functions else value for value in values]
            home = replace(env, scope=notation.scope, bound=dict(zip(notation.arguments, given, strict=True)))
            return home.value(notation.formula)
    return None


def _is_unmarked_own(env: Env, brackets: str) -> bool:
    return brackets != "||" and bool(env.choose("norms unmarked"))


def inner_product(env: Env, a: Value, b: Value) -> Array:
    if isinstance(a, Function) or isinstance(b, Function):
        return calculus.inner_product(env, as_function(env, a), as_function(env, b))
    return algebra.dot(a, b)


def _norm(env: Env, value: Value, kind: str) -> Array:
    if isinstance(value, Function) and kind in ("", "2", "H"):
        return np.sqrt(calculus.total(env, Function(lambda t: np.abs(value(t)) ** 2, value.is_sequence)))
    if isinstance(value, Function | Identity):
        raise Misfit("I do not know this norm")
    array = numeric(value)
    if 1 not in shape(array) and kind in ("", "2", "op") and env.choose("Frobenius norm") == 0:
        return np.linalg.norm(np.nan_to_num(array), 2, axis=(-2, -1), keepdims=True)
    sizes = np.abs(array)
    if kind in ("", "2", "F", "op"):
        return np.sqrt(np.einsum("...ij,...ij->...", sizes, sizes))[..., None, None]
    if kind not in ("0", "1", "∞") or 1 not in shape(array):
        raise Misfit(f"I do not know the norm marked {kind}")
    combine = np.max if kind == "∞" else np.sum
    return combine(sizes > _NEGLIGIBLE if kind == "0" else sizes, axis=(-2, -1), keepdims=True).astype(float)
