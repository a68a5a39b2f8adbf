"""Every relation as a comparison of two arrays, whether it is claimed or is a condition within a formula."""

from dataclasses import dataclass

import numpy as np

from course_kit.proofs.evaluating import algebra, calculus, functions, laws, sets
from course_kit.proofs.evaluating.context import APPROXIMATE, Env
from course_kit.proofs.evaluating.functions import as_function
from course_kit.proofs.evaluating.marks import PARITIES, THE_LINE
from course_kit.proofs.evaluating.values import (
    Array,
    Function,
    FunctionSpace,
    Identity,
    Interval,
    Law,
    Listed,
    Misfit,
    Mismatch,
    Space,
    Subset,
    Value,
    described,
    is_condition,
    is_number,
    is_square,
    is_zero,
    number,
    numeric,
    real,
    scalar,
    shape,
)
from course_kit.proofs.limits import Unchecked
from course_kit.proofs.reading.binding import free_names
from course_kit.proofs.reading.tree import Chain, Name, Node, Product, Sum, factors, head, product, unscripted
from course_kit.proofs.settings import draws
from course_kit.word_set import word_set

_SETS = Subset | Interval | Listed
_MEMBERSHIPS = {"∈": "=", "∉": "≠"}
_INCLUSIONS = {"⊂": "≤", "⊃": "≥"}
_MATRIX_ORDERS = {"⪯": "≤", "⪰": "≥"}
_EQUALITIES = word_set("≔ ≕ ≈")
_UNCHECKED_SIGNS = {
    "→": "I do not check limits",
    "∝": "I do not check ∝",
    "≲": "it holds only up to a constant",
}
# Two functions are compared at one of these letters, or else at these points.
_VARIABLES, _INDICES = word_set("t x w ξ ω u s"), word_set("k l")
_IN_THE_UNIT_INTERVAL = np.array([0.07, 0.29, 0.46, 0.61, 0.93])
_ON_THE_LINE = np.array([-1.3, -0.4, 0.3, 0.9, 2.2, 4.1])
_AMONG_INTEGERS = np.arange(-3.0, 6.0)


@dataclass(frozen=True)
class Comparison:
    """The sign is =, ≠, ≤, <, ≥ or >. It is meant entry by entry."""

    left: Array
    sign: str
    right: Array
    # The arrays are the sides themselves, and so are worth showing.
    is_literal: bool = True


def _indirect(left: Value, sign: str, right: Value) -> Comparison:
    return Comparison(numeric(left), sign, numeric(right), is_literal=False)


def compare(env: Env, left: Node, sign: str, right: Node) -> Comparison:
    if sign in _UNCHECKED_SIGNS:
        raise Unchecked(_UNCHECKED_SIGNS[sign])
    if sign == "~":
        found, expected = laws.found_and_expected(env, left, laws.law_of(env, right))
        return _indirect(found, "=", expected)
    if sign in _MEMBERSHIPS and str(right) in PARITIES:
        return _indirect(scalar(env.value(left)) % 2, "=", number(PARITIES[str(right)]))
    if sign == "=" and isinstance(right, Sum) and right.signs == ("±",):
        return _indirect(np.abs(scalar(env.value(left))), "=", scalar(env.value(right.terms[0])))
    if sign == "≈":
        env.allow(APPROXIMATE)
    if sign in ("≤", "<"):
        left, right = _for_every(env, left, ("sup", "max")), _for_every(env, right, ("inf", "min"))
    a, b = env.value(left), env.value(right)
    if env.is_sampling and isinstance(a, Law):
        # As in P(χ²(1) > λ).
        a = draws.random(env, str(left), a)
    if found_by_kind := _by_kind(env, a, sign, b):
        return found_by_kind
    if isinstance(a, Function) or isinstance(b, Function):
        a, b = _at_some_points(env, a, b, free_names(Product((left, right))))
    return _of_arrays(env, a, "=" if sign in _EQUALITIES else sign, b)


def _for_every(env: Env, side: Node, operators: tuple[str, str]) -> Node:
    """To be below an infimum over all vectors is to be below its terms."""
    first, *rest = factors(side)
    subs = unscripted(first)[1]
    if head(first) not in operators or not rest or len(subs) != 1:
        return side
    return product(tuple(rest)) if env.scope.is_variable(_unconstrained(subs[0])) else side


def _unconstrained(under: Node) -> str:
    """The u of inf_u, inf_{u ∈ ℝ^p} and inf_{u ≠ 0}."""
    if not isinstance(under, Chain):
        return under.text if isinstance(under, Name) else ""
    return head(under.members[0]) if head(under.members[1]) in THE_LINE or under.signs == ("≠",) else ""


def _by_kind(env: Env, a: Value, sign: str, b: Value) -> Comparison | None:
    """Of spaces, sets and laws."""
    if isinstance(a, FunctionSpace) or isinstance(b, FunctionSpace):
        return _of_function_spaces(env, a, sign, b)
    if sign in _MEMBERSHIPS:
        return _membership(a, sign, b)
    if sign == "⊥":
        return _orthogonality(env, a, b)
    if isinstance(a, Law) and isinstance(b, Law) and a.name == b.name and sign == "=":
        return _of_laws(env, a, b)
    if isinstance(a, Interval) and isinstance(b, Interval) and sign in ("⊂", "="):
        lesser, greater = algebra.side_by_side([b.low, a.high]), algebra.side_by_side([a.low, b.high])
        return _indirect(lesser, _INCLUSIONS.get(sign, sign), greater)
    if isinstance(a, Space) and isinstance(b, Space):
        small, large = (b.projection, a.projection) if sign == "⊃" else (a.projection, b.projection)
        return _indirect(small, "=", large if sign == "=" else large @ small)
    if sign in _INCLUSIONS or isinstance(a, _SETS) or isinstance(b, _SETS):
        x, y = sets.masks(a, b)
        return _indirect(x, _INCLUSIONS.get(sign, sign), y)
    return None


def _of_function_spaces(env: Env, a: Value, sign: str, b: Value) -> Comparison:
    """A function lies in a space if it loses no energy there. One member stands for a whole space."""
    part, space = (b, a) if sign == "⊃" or not isinstance(b, FunctionSpace) else (a, b)
    signs = ("∈", "⊥", "⊂", "⊃", "=") if isinstance(part, FunctionSpace) else ("∈", "⊥")
    if not isinstance(space, FunctionSpace) or sign not in signs:
        raise Misfit("I cannot compare these spaces")
    kept, expected = [], []
    for inner, outer in [(part, space), (space, part)] if sign == "=" else [(part, space)]:
        function = inner.member if isinstance(inner, FunctionSpace) else inner
        if not isinstance(function, Function) or not isinstance(outer, FunctionSpace):
            raise Misfit("I cannot tell of which function it speaks")
        kept.append(calculus.energy_within(env, function, outer))
        expected.append(number(0) if sign == "⊥" else calculus.inner_product(env, function, function))
    return _indirect(algebra.side_by_side(kept), "=", algebra.side_by_side(expected))


def _membership(member: Value, sign: str, collection: Value) -> Comparison:
    if isinstance(collection, Space):
        x, y = numeric(member), algebra.multiply(collection.projection, numeric(member))
    # These two are for m̂ ∈ argmin and β̂ ∈ argmin, whose value is the one minimiser.
    elif isinstance(member, Subset) and isinstance(collection, Subset):
        x, y = sets.masks(member, collection)
    elif isinstance(member, Subset) or (isinstance(collection, np.ndarray) and not is_condition(collection)):
        x, y = algebra.alike(member, collection)
    else:
        return _indirect(sets.contains(collection, numeric(member)), "=", number(sign == "∈"))
    return _indirect(x, _MEMBERSHIPS[sign], y)


def _orthogonality(env: Env, a: Value, b: Value) -> Comparison:
    a, b = (value.projection if isinstance(value, Space) else value for value in (a, b))
    if all(isinstance(value, Function) or 1 in shape(numeric(value)) for value in (a, b)):
        return _indirect(functions.inner_product(env, a, b), "=", number(0))
    return _indirect(algebra.multiply(algebra.transpose(a), b), "=", number(0))


def _of_laws(env: Env, a: Law, b: Law) -> Comparison:
    """By their first parameters if these differ, and otherwise by their last."""
    (x, y), *_ = [algebra.alike(*pair) for pair in zip(a.parameters, b.parameters, strict=True)]
    if np.allclose(x, y):
        return _of_arrays(env, a.parameters[-1], "=", b.parameters[-1])
    x, y = np.broadcast_arrays(x, y)
    return Comparison(x, "=", y)


def _at_some_points(env: Env, a: Value, b: Value, free: list[str]) -> tuple[Array, Array]:
    is_sequence = next(value.is_sequence for value in (a, b) if isinstance(value, Function))
    # In φ′ = -tφ, the functions are taken at t.
    letters = [
        name for name in free if name in (_INDICES if is_sequence else _VARIABLES) and env.scope.bare(name)
    ]
    if letter := env.pick("where a function is taken", [*letters, ""]):
        point = scalar(env.value(Name(letter)))
        return as_function(env, a)(point), as_function(env, b)(point)
    reals = _IN_THE_UNIT_INTERVAL if env.run.world.is_unit_interval else _ON_THE_LINE
    points = _AMONG_INTEGERS if is_sequence else reals
    with env.axis(len(points)) as axis:
        x, y = (axis.gathered(scalar(as_function(env, value)(axis.along(points)))) for value in (a, b))
        return x, y


def _of_arrays(env: Env, a: Value, sign: str, b: Value) -> Comparison:
    if is_condition(a) != is_condition(b):
        raise Misfit("it compares an event with a number")
    if isinstance(a, np.ndarray) and isinstance(b, np.ndarray):
        a, b = _fitted(env, a, sign, b)
    x, y = algebra.alike(a, b)
    if sign == "<" and np.isposinf(y.real).all():
        # Whatever could be computed is finite. The rest is undefined, and not false.
        return _indirect(np.where(np.isfinite(x), 0.0, np.nan), sign, number(1))
    if sign in ("=", "≠"):
        return Comparison(x, sign, y)
    difference = real(x - y)
    if sign in _MATRIX_ORDERS or (is_square(difference) and env.choose("order of matrices") == 0):
        eigenvalues = np.linalg.eigvalsh(np.nan_to_num(difference))[..., None]
        return _indirect(eigenvalues, _MATRIX_ORDERS.get(sign, sign), number(0))
    if sign not in ("≤", "<", "≥", ">"):
        raise Unchecked(f"I do not check {sign}")
    return Comparison(real(x), sign, real(y))


def _fitted(env: Env, a: Array, sign: str, b: Array) -> tuple[Value, Value]:
    """A row may be written for a column, and σ² for σ²I. No other number equals a vector or a matrix, but 0."""
    if algebra.are_a_row_and_a_column(a, b):
        return a, b.swapaxes(-1, -2)
    if sign != "=" or is_number(a) == is_number(b) or is_zero(a) or is_zero(b):
        return a, b
    complaint = f"{described(a)} is said to equal {described(b)}"
    if 1 in max(shape(a), shape(b)):
        raise Misfit(complaint)
    if not env.choose("multiple of the identity"):
        raise Mismatch(complaint)
    return (Identity(a), b) if is_number(a) else (a, Identity(b))
