"""Every relation as a comparison of two arrays, whether it is claimed or is a condition within a formula."""

from dataclasses import dataclass

import numpy as np
from scipy import special

from course_kit.proofs.evaluating import algebra, calculus, sets
from course_kit.proofs.evaluating.chance import mean
from course_kit.proofs.evaluating.context import APPROXIMATE, Env
from course_kit.proofs.evaluating.functions import as_function, inner_product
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
    condition,
    described,
    is_condition,
    is_number,
    is_zero,
    number,
    numeric,
    real,
    scalar,
    shape,
)
from course_kit.proofs.limits import Unchecked
from course_kit.proofs.reading.binding import free_names
from course_kit.proofs.reading.tree import (
    Chain,
    Group,
    Name,
    Node,
    Number,
    Product,
    Scripted,
    Sum,
    factors,
    head,
    product,
    unscripted,
)
from course_kit.proofs.settings import draws

_SETS = Subset | Interval | Listed
_POINTS = {
    "unit": [0.07, 0.29, 0.46, 0.61, 0.93],
    "line": [-1.3, -0.4, 0.3, 0.9, 2.2, 4.1],
    "whole": range(-3, 6),
}
_UNCHECKED_SIGNS = {
    "→": "I do not check limits",
    "∝": "I do not check ∝",
    "≲": "it holds only up to a constant",
}


@dataclass(frozen=True)
class Comparison:
    """The sign is =, ≠, ≤, <, ≥ or >. It is meant entry by entry."""

    left: Array
    sign: str
    right: Array
    # The arrays are the sides themselves, and so are worth showing.
    is_literal: bool = True


def compare(env: Env, left: Node, sign: str, right: Node) -> Comparison:
    if sign in _UNCHECKED_SIGNS:
        raise Unchecked(_UNCHECKED_SIGNS[sign])
    if sign == "≈":
        env.allow(APPROXIMATE)
    if sign == "~":
        return _has_law(env, left, right)
    if sign in "∈∉" and str(right) in ("even", "odd"):
        return Comparison(scalar(env.value(left)) % 2, "=", number(str(right) == "odd"), False)
    if sign in "≤<":
        left, right = _for_every(env, left, ("sup", "max")), _for_every(env, right, ("inf", "min"))
    if isinstance(right, Sum) and right.signs == ("±",) and sign == "=":
        return Comparison(np.abs(scalar(env.value(left))), "=", scalar(env.value(right.terms[0])), False)
    a, b = env.value(left), env.value(right)
    if isinstance(a, FunctionSpace) or isinstance(b, FunctionSpace):
        return _of_function_spaces(
            env,
            *(
                (b, "⊂", a)
                if sign == "⊃"
                else (b, sign, a)
                if not isinstance(b, FunctionSpace)
                else (a, sign, b)
            ),
            sign == "⊥",
        )
    if env.is_sampling and isinstance(a, Law):
        # As in P(χ²(1) > λ).
        a = draws.random(env, str(left), a)
    if sign in "∈∉":
        return _membership(a, sign, b)
    if sign == "⊥":
        a, b = (value.projection if isinstance(value, Space) else value for value in (a, b))
        is_vector = all(isinstance(value, Function) or 1 in shape(numeric(value)) for value in (a, b))
        products = inner_product(env, a, b) if is_vector else algebra.multiply(algebra.transpose(a), b)
        return Comparison(numeric(products), "=", number(0), False)
    if isinstance(a, Law) and isinstance(b, Law) and a.name == b.name and sign == "=":
        pairs = [
            np.broadcast_arrays(*algebra.alike(*pair))
            for pair in zip(a.parameters, b.parameters, strict=True)
        ]
        return (
            _of_arrays(env, a.parameters[-1], sign, b.parameters[-1])
            if np.allclose(*pairs[0])
            else Comparison(pairs[0][0], sign, pairs[0][1])
        )
    if isinstance(a, Interval) and isinstance(b, Interval) and sign in "⊂=":
        return Comparison(
            _side_by_side([b.low, a.high]), "≤" if sign == "⊂" else "=", _side_by_side([a.low, b.high]), False
        )
    if isinstance(a, Space) and isinstance(b, Space):
        small, large = (b, a) if sign == "⊃" else (a, b)
        kept = large.projection if sign == "=" else large.projection @ small.projection
        return Comparison(small.projection, "=", kept, False)
    if sign in "⊂⊃" or isinstance(a, _SETS) or isinstance(b, _SETS):
        x, y = sets.masks(a, b)
        return Comparison(numeric(x), {"⊂": "≤", "⊃": "≥"}.get(sign, sign), numeric(y), False)
    if isinstance(a, Function) or isinstance(b, Function):
        a, b = _at_some_points(env, a, b, free_names(Product((left, right))))
    return _of_arrays(env, a, {"≔": "=", "≕": "=", "≈": "="}.get(sign, sign), b)


def _for_every(env: Env, side: Node, operators: tuple[str, str]) -> Node:
    """To be below an infimum over all vectors is to be below its terms."""
    first, *rest = factors(side)
    subs = unscripted(first)[1]
    if head(first) in operators and rest and len(subs) == 1:
        is_free = isinstance(subs[0], Name) or (
            isinstance(subs[0], Chain) and head(subs[0].members[1]) in "ℝR"
        )
        name = head(subs[0].members[0] if isinstance(subs[0], Chain) else subs[0])
        if is_free and env.scope.is_generic(name) and not env.scope.is_index(name):
            return product(tuple(rest))
    return side


def _of_function_spaces(env: Env, part: Value, sign: str, space: Value, is_orthogonal: bool) -> Comparison:
    """A function lies in a space if it loses no energy there. One member stands for a whole space."""
    if not isinstance(space, FunctionSpace) or sign not in (
        "∈⊂=⊥" if isinstance(part, FunctionSpace) else "∈⊥"
    ):
        raise Misfit("I cannot compare these spaces")
    pairs = [(part, space), (space, part)] if sign == "=" else [(part, space)]
    kept, whole = [], []
    for inner, outer in pairs:
        function = inner.member if isinstance(inner, FunctionSpace) else inner
        if not isinstance(function, Function) or not isinstance(outer, FunctionSpace):
            raise Misfit("I cannot tell of which function it speaks")
        kept.append(calculus.energy_within(env, function, outer))
        whole.append(number(0) if is_orthogonal else inner_product(env, function, function))
    return Comparison(_side_by_side(kept), "=", _side_by_side(whole), False)


def _membership(member: Value, sign: str, collection: Value) -> Comparison:
    if isinstance(collection, Space):
        vector = numeric(member)
        return Comparison(
            vector,
            "=" if sign == "∈" else "≠",
            numeric(algebra.multiply(collection.projection, vector)),
            False,
        )
    if (isinstance(collection, np.ndarray) and not is_condition(collection)) or isinstance(member, Subset):
        # As in β̂ ∈ argmin.
        is_set = isinstance(member, Subset) and isinstance(collection, Subset)
        x, y = sets.masks(member, collection) if is_set else algebra.alike(member, collection)
        return Comparison(numeric(x), "=" if sign == "∈" else "≠", numeric(y), False)
    return Comparison(numeric(sets.contains(collection, numeric(member))), "=", number(sign == "∈"), False)


def _at_some_points(env: Env, a: Value, b: Value, free: list[str]) -> tuple[Array, Array]:
    function = a if isinstance(a, Function) else b
    assert isinstance(function, Function)
    # In φ′ = -tφ, the functions are taken at t.
    letters = [
        name
        for name in free
        if name in ("kl" if function.is_sequence else "txwξωus") and env.scope.bare(name)
    ]
    if (way := env.choose("where a function is taken", len(letters) + 1)) < len(letters):
        point = scalar(env.value(Name(letters[way])))
        return as_function(env, a)(point), as_function(env, b)(point)
    kind = "whole" if function.is_sequence else "unit" if env.run.world.is_unit_interval else "line"
    points = np.array(_POINTS[kind], dtype=float)
    with env.axis(len(points)) as axis:
        x, y = (axis.first(scalar(as_function(env, value)(axis.along(points)))) for value in (a, b))
        return np.moveaxis(x[..., 0], 0, -2), np.moveaxis(y[..., 0], 0, -2)


def _of_arrays(env: Env, a: Value, sign: str, b: Value) -> Comparison:
    if is_condition(a) != is_condition(b):
        raise Misfit("it compares an event with a number")
    if isinstance(a, np.ndarray) and isinstance(b, np.ndarray):
        if shape(a) == shape(b)[::-1] != shape(b) and 1 in shape(a):
            b = b.swapaxes(-1, -2)
        elif is_number(a) != is_number(b) and sign == "=" and not is_zero(a) and not is_zero(b):
            if 1 in max(shape(a), shape(b)) or env.choose("multiple of the identity") == 0:
                raise (Misfit if 1 in max(shape(a), shape(b)) else Mismatch)(
                    f"{described(a)} is said to equal {described(b)}"
                )
            a, b = (Identity(a), b) if is_number(a) else (a, Identity(b))
    x, y = algebra.alike(a, b)
    if sign == "<" and np.isposinf(y.real).all():
        return Comparison(np.where(np.isfinite(x), 0.0, np.nan), sign, number(1), False)
    if sign in "=≠":
        return Comparison(x, sign, y)
    difference = real(x - y)
    if sign in "⪰⪯" or (
        shape(difference)[0] == shape(difference)[1] > 1 and env.choose("order of matrices") == 0
    ):
        eigenvalues = np.linalg.eigvalsh(np.nan_to_num(difference))[..., None]
        return Comparison(eigenvalues, {"⪰": "≥", "⪯": "≤"}.get(sign, sign), number(0), False)
    if sign not in "≤<≥>":
        raise Unchecked(f"I do not check {sign}")
    return Comparison(real(x), sign, real(y))


def law_of(env: Env, node: Node) -> Law:
    """Also reads χ²_k, t_k and t(k), which would otherwise be products."""
    first, *rest = factors(node)
    base, subs, _ = unscripted(first)
    if head(first) in ("χ", "t", "T", "T°", "Student") and len(rest) + len(subs) == 1:
        return Law("chi-square" if head(first) == "χ" else "student", (env.value([*subs, *rest][0]),))
    if head(first) in ("N", "N°") and len(rest) == 1 and isinstance(rest[0], Group):
        return Law("normal", tuple(map(env.value, rest[0].items)))
    if head(first) == "B":
        node = Product((Name("B°"), *rest))
    if not isinstance(law := env.value(node), Law):
        raise Unchecked("I do not check equivalents, and do not know this law")
    return law


def _has_law(env: Env, variable: Node, written: Node) -> Comparison:
    """A Gaussian law is tested by its two moments, and any other by its distribution function."""
    law = law_of(env, written)
    env.allow(APPROXIMATE)
    sample = numeric(env.sampling().value(variable))
    if law.name == "normal" and len(law.parameters) == 2:
        centred = sample - mean(sample)
        found = mean(sample), mean(centred * centred.swapaxes(-1, -2))
        spread = law.parameters[1]
        pairs = [
            algebra.alike(found[0], law.parameters[0]),
            algebra.alike(found[1], Identity(scalar(spread)) if is_number(spread) else spread),
        ]
    else:
        env.run.trace.has_events = True
        parameters = [scalar(parameter) for parameter in law.parameters]
        pairs = [
            (mean(scalar(sample) <= point), _below(law.name, parameters, point)) for point in (0.5, 1.5, 4.5)
        ]
    (left, right) = (_side_by_side([np.broadcast_arrays(*pair)[side] for pair in pairs]) for side in (0, 1))
    return Comparison(left, "=", right, False)


def _side_by_side(arrays: list[Array]) -> Array:
    cases = np.broadcast_shapes(*(array.shape[:-2] for array in arrays))
    return np.concatenate([np.broadcast_to(array, (*cases, *shape(array))) for array in arrays], axis=-1)


def _below(law: str, parameters: list[Array], point: float) -> Array:
    if law == "binomial":
        trials, chance = parameters if len(parameters) == 2 else (number(1), parameters[0])
        return special.bdtr(np.minimum(np.floor(point), trials), trials.astype(int), chance)
    if law == "poisson":
        return special.pdtr(np.floor(point), parameters[0])
    if law == "normal":
        raise Misfit("a Gaussian law has two parameters")
    return (special.chdtr if law == "chi-square" else special.stdtr)(parameters[0], point)


def truth(env: Env, chain: Chain) -> Array:
    """Of a condition, in each case."""
    if "or" in chain.signs:
        cut = chain.signs.index("or")
        halves = [
            Chain(chain.members[: cut + 1], chain.signs[:cut]),
            Chain(chain.members[cut + 1 :], chain.signs[cut + 1 :]),
        ]
        either, other = (
            truth(env, half) if half.signs else condition(env.value(half.members[0])) for half in halves
        )
        return either | other
    env.run.trace.has_events |= env.is_sampling or env.is_integrating
    holds = np.ones((1, 1), dtype=bool)
    for left, sign, right in zip(chain.members, chain.signs, chain.members[1:], strict=False):
        if sign == "~":
            raise Unchecked("a law is no condition")
        found = compare(env, left, sign, right)
        gap = found.left - found.right
        slack = 1e-10 if Number("0") in (left, right) and sign != "=" else 1e-6
        entries = {
            "=": lambda: np.abs(gap) <= slack,  # noqa: B023
            "≠": lambda: (np.abs(gap) > slack).any(axis=(-2, -1), keepdims=True),  # noqa: B023
            "≤": lambda: gap <= slack,  # noqa: B023
            "<": lambda: gap < -slack,  # noqa: B023
            "≥": lambda: gap >= -slack,  # noqa: B023
            ">": lambda: gap > slack,  # noqa: B023
        }
        if found.sign not in entries:
            raise Misfit("I cannot order these")
        holds = holds & condition(entries[found.sign]())
    return holds
