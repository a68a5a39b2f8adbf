"""The value of a tree."""

from collections.abc import Sequence

import numpy as np
import scipy

from course_kit.proofs.evaluating import (
    algebra,
    binders,
    derivatives,
    integrals,
    lists,
    operators,
    products,
    terms,
)
from course_kit.proofs.evaluating.algebra import pointwise
from course_kit.proofs.evaluating.conditions import truth
from course_kit.proofs.evaluating.context import Env
from course_kit.proofs.evaluating.functions import FUNCTIONS, bracketed
from course_kit.proofs.evaluating.marks import TRANSPOSES
from course_kit.proofs.evaluating.names import accented
from course_kit.proofs.evaluating.scripts import with_scripts
from course_kit.proofs.evaluating.values import (
    Value,
    is_number,
    is_vector_or_matrix,
    number,
    numeric,
    real,
    scalar,
)
from course_kit.proofs.limits import Unchecked
from course_kit.proofs.reading.binding import free_names
from course_kit.proofs.reading.tree import (
    Chain,
    Command,
    Group,
    Name,
    Node,
    Number,
    Scripted,
    Sum,
    factors,
    head,
    product,
    unscripted,
)

# The brackets of norms and inner products, and how many items each takes.
_MEASURES = {"||": 1, "‖‖": 1, "⟨⟩": 2}
_ROUNDINGS = {"⌊⌋": np.floor, "⌈⌉": np.ceil}


def visit(node: Node, env: Env) -> Value:
    match node:
        case Number():
            return number(float(node.text))
        case Sum():
            return terms.added(env, node)
        case Chain():
            return truth(env, node)
        case Group():
            return _grouped(env, node)
        case Command() if not derivatives.is_quotient(node):
            return _commanded(env, node)
        case Scripted() if not head(node):
            return _scripted(env, node)
    return products.multiplied(env, factors(node))


def _grouped(env: Env, node: Group) -> Value:
    first = node.items[0]
    if node.brackets in _MEASURES:
        if len(node.items) != _MEASURES[node.brackets] or node.given:
            raise Unchecked("I cannot read what is between its bars or angles")
        return bracketed(env, node.brackets, [env.value(item) for item in node.items], None)
    if node.brackets in _ROUNDINGS:
        return _ROUNDINGS[node.brackets](real(numeric(env.value(first))))
    if (event := _quantified(env, node)) is not None:
        return event
    if node.given and node.brackets == "{}":
        return binders.built_set(env, first, node.given)
    if node.given:
        return lists.family(env, first, ())
    if Name("…") in (*node.items, *factors(first)):
        return lists.with_dots(env, node)
    return env.value(first) if len(node.items) == 1 else lists.listed(env, node)


def _quantified(env: Env, node: Group) -> Value | None:
    """As in P(∃ j : |ν_j| > t) and {∀ j ∈ S, b_j > 0}."""
    opening, *rest = node.children()
    quantifier, *letters = factors(opening.members[0] if isinstance(opening, Chain) else opening)
    if quantifier not in (Name("∃"), Name("∀")) or not letters or not rest:
        return None
    under = product(tuple(letters))
    if isinstance(opening, Chain):
        under = Chain((under, *opening.members[1:]), opening.signs)
    return binders.over(env, str(quantifier), [under, *rest[:-1]], (), rest[-1])


def _scripted(env: Env, node: Scripted) -> Value:
    base, subs, sups = node.base, node.subs, node.sups
    if base == Number("1") and subs:
        return with_scripts(env, operators.indicator(env, subs), (), sups)
    if isinstance(base, Group) and subs:
        if len(base.items) == _MEASURES.get(base.brackets):
            value = bracketed(env, base.brackets, [env.value(item) for item in base.items], subs[0])
            return with_scripts(env, value, (), sups)
        if _is_between_ends(env, base, sups):
            return integrals.between_ends(env, base.items[0], subs[0], sups[0])
        if _is_family(env, base, subs[0]):
            return with_scripts(env, lists.family(env, base.items[0], subs), (), sups)
    return with_scripts(env, env.value(base), subs, sups)


def _is_between_ends(env: Env, base: Group, sups: Sequence[Node]) -> bool:
    """As [F(t)]_0^1 is, unlike [Xu]_i^2."""
    if base.brackets != "[]" or not sups or str(sups[0]) in TRANSPOSES:
        return False
    return not is_vector_or_matrix(env.value(base))


def _is_family(env: Env, base: Group, sub: Node) -> bool:
    """As (a_j)_j, (a_j)_{j ∈ S} and ((a_ij)_i)_j are, unlike the entry (Xu)_i."""
    if isinstance(sub, Chain):
        return True
    inner, inner_subs, _ = unscripted(base.items[0])
    is_of_families = isinstance(inner, Group) and bool(inner_subs)
    return str(sub) in free_names(base) and (is_number(env.value(base)) or is_of_families)


def _commanded(env: Env, node: Command) -> Value:
    if node.name == "cases":
        return lists.piecewise(env, node.parts)
    if node.name == "matrix":
        return lists.matrix(env, node.parts)
    values = [env.value(part) for part in node.parts]
    if node.name == "frac":
        return pointwise(algebra.divide, *values)
    if node.name == "binom":
        return scipy.special.binom(*map(scalar, values))
    if node.name == "sqrt":
        return FUNCTIONS["sqrt"](*values)
    return accented(env, node.name, values[0], f"the accent over {node.parts[0]}")
