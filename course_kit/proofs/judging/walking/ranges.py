"""Letters that are given a range, as in "u ∈ ℝ^p" and "0 < t < 1"."""

import re
from dataclasses import replace

from course_kit.proofs.evaluating.symbols import Role, Scope, Symbol
from course_kit.proofs.evaluating.values import FunctionSpace, Interval, Listed, Misfit, Space, Subset, Value
from course_kit.proofs.judging.examining.letters import is_letter
from course_kit.proofs.judging.notation import Notation
from course_kit.proofs.judging.proof import Proof
from course_kit.proofs.judging.signs import BELOW
from course_kit.proofs.reading.tree import (
    Chain,
    Group,
    Name,
    Node,
    Number,
    Product,
    factors,
    head,
    unscripted,
)
from course_kit.proofs.settings import declarations

_FUNCTION_SPACE = re.compile(r"[LlC]°?[\^_][12∞]|H$")
_ANY_ONE = "any one"


def is_function_space(collection: Node) -> bool:
    """Such as L². Every function of my instances is in it."""
    return bool(_FUNCTION_SPACE.match(str(collection)))


def declare_member(proof: Proof, target: Node, collection: Node, is_put_forward: bool) -> bool:
    """Reads `target ∈ collection` as a declaration, if it is one."""
    if is_function_space(collection):
        return True
    notation = proof.notation
    symbol, known = notation.blank(target, None, Role.ANY), _known(notation, target)
    sizes = _dimensions(collection, notation.scope)
    if not symbol or not symbol.is_plain or (known and known.role is Role.GIVEN):
        return sizes is not None
    if sizes is None:
        return _declare_in_set(proof, target, symbol, _as_set(collection, notation.scope), is_put_forward)
    kind = Product((Name("matrix"), Group("()", sizes))) if sizes else Name("real")
    sample, bench = declarations.drawn(replace(symbol, name="new", subs=(), sups=()), kind), proof.bench()
    if not known or notation.shape(bench, target) != notation.shape(bench, sample.form, sample):
        notation.add(declarations.drawn(symbol, kind))
        notation.record(target, "∈", collection, _ANY_ONE)
    return True


def _known(notation: Notation, target: Node) -> Symbol | None:
    """None if it is new, as u_1 is beside a generic u."""
    found = notation.match(target)
    if not found or found.is_guess:
        return None
    return None if (found.subs or found.sups) and found.symbol.role is not Role.GIVEN else found.symbol


def _declare_in_set(
    proof: Proof, target: Node, symbol: Symbol, collection: Node, is_put_forward: bool
) -> bool:
    notation, value = proof.notation, proof.value(collection)
    known = _known(notation, target)
    if isinstance(value, FunctionSpace) and is_put_forward and (not known or notation.is_free(symbol.name)):
        notation.add(replace(symbol, draw=lambda env, _: _function_in(env.value(collection))))
        return True
    is_listed = isinstance(value, Subset) or (isinstance(value, Interval) and value.is_whole)
    if known and value is not None:
        # An index keeps its range, and this narrows it.
        is_narrowed = is_listed and (known.domain or isinstance(value, Subset))
        if is_narrowed or known.role is Role.OWN or not known.draw:
            return False
    if not isinstance(value, Interval | Listed | Space | Subset):
        _doubt_member(notation, target)
        return False
    notation.add(declarations.chosen(symbol, collection, is_listed))
    if not known:
        notation.record(target, "∈", collection, _ANY_ONE)
    return True


def _function_in(space: Value) -> Value:
    if not isinstance(space, FunctionSpace):
        raise Misfit("I cannot draw from this set")
    return space.member


def _doubt_member(notation: Notation, target: Node) -> None:
    """An arbitrary vector is no longer so once it is put in a set that I cannot draw from."""
    found = notation.match(target)
    if found and found.symbol.role is Role.ANY and not (found.symbol.domain or found.symbol.arguments):
        notation.describe_in_words(target)


def _as_set(collection: Node, scope: Scope) -> Node:
    """Here (0, 1) is an interval, and Z is ℤ."""
    if isinstance(collection, Group) and collection.brackets == "()" and len(collection.items) == 2:
        return replace(collection, brackets="[]")
    return Name("ℤ") if head(collection) == "Z" and "Z" not in scope.symbols else collection


def _dimensions(collection: Node, scope: Scope) -> tuple[Node, ...] | None:
    """Those of ℝ, ℝ^p or ℝ^{n×p}."""
    base, subs, sups = unscripted(collection)
    is_real = str(base) == "ℝ" or (str(base) == "R" and "R" not in scope.symbols)
    if not is_real or subs or any(str(sup) in ("+", "*") for sup in sups):
        return None
    return tuple(size for sup in sups for size in factors(sup) if str(size) not in ("×", "x", "*"))


def declare_by_bounds(notation: Notation, chain: Chain) -> bool:
    """A new letter in "for x > 0" or "let 0 < t < 1" is a real number."""
    before = notation.scope
    rising = chain.members if chain.signs[0] in BELOW else chain.members[::-1]
    for place, member in enumerate(rising):
        if isinstance(member, Name) and is_letter(member.text) and not notation.is_sure(member):
            is_exact = all(isinstance(other, Number) or other is member for other in rising)
            doubt = "" if is_exact else f"I am not sure what {member} is"
            symbol = Symbol(member.text, Role.ANY, notation.scope, doubt=doubt)
            ends = _ends(rising[:place], rising[place:], chain.signs[0] != "≠")
            notation.add(declarations.chosen(symbol, Group("[]", ends), False))
    return notation.scope is not before


def _ends(below: tuple[Node, ...], above: tuple[Node, ...], is_bounded: bool) -> tuple[Node, Node]:
    """A letter with no lower bound is positive, unless it is compared with 0 from below."""
    lows, highs = ([end for end in ends if isinstance(end, Number)] for ends in (below, above))
    floor = Number("-3" if highs == [Number("0")] else "0")
    return lows[-1] if lows and is_bounded else floor, highs[0] if highs and is_bounded else Name("∞")
