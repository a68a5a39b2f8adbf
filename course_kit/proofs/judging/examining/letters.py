"""Letters that a student uses without saying what they are, or in another sense than the problem's."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

import numpy as np

from course_kit.proofs.evaluating.context import SIZES, Env
from course_kit.proofs.evaluating.memory import value_of
from course_kit.proofs.evaluating.names import Unknown
from course_kit.proofs.evaluating.symbols import Role, Scope, Symbol, matches
from course_kit.proofs.evaluating.values import Array, Law, Value, is_number, number, numeric
from course_kit.proofs.judging.examining.trial import Bench, Claim, Outcome, per_case
from course_kit.proofs.limits import Unchecked
from course_kit.proofs.reading.tree import Name, Node, Number, Scripted, head
from course_kit.proofs.settings import draws
from course_kit.word_set import word_set

MINIMISER = " is said to be a minimiser"
FREQUENCIES = "w", "ω", "ξ"
_CONSTANTS = word_set("e π I E P d i 𝔼 ℙ ℝ ℤ ℕ ℂ")
# What these letters customarily stand for.
_RANDOM, _WEIGHTS, _NUMBERS = word_set("U V W X Y Z"), word_set("t s θ α η λ"), word_set("t s c")
_SIDE = number(3)


class Special(NamedTuple):
    letter: Symbol
    value: Symbol


def is_letter(name: str) -> bool:
    return len(name) == 1 and name.isalpha() and name not in _CONSTANTS


def as_general_fact(claim: Claim, error: Unchecked | None) -> Claim | None:
    """As in 2ab ≤ a² + b², or tr(AB) = tr(BA). A letter that comes only once cannot be arbitrary."""
    parts = claim.parts
    counts = Counter(node.text for node in parts if isinstance(node, Name) and is_letter(node.text))
    del counts["T"]
    if not any(map(_is_decorated, parts)):
        names = list(counts)
    elif isinstance(error, Unknown):
        names = [name for name in counts if _is_unknown(name, claim.scope)]
    else:
        return None
    if not names or min(counts[name] for name in names) < 2:
        return None
    has_vectors = any(
        text in ("⊤", "T", "′", "tr") or text.startswith(("‖", "⟨")) for text in map(str, parts)
    )
    scope = Scope({name: alike for name, alike in claim.scope.symbols.items() if name not in names})
    for name in names:
        scope.add(_arbitrary(name, scope, has_vectors))
    return replace(claim, scope=scope)


def _is_decorated(node: Node) -> bool:
    """As X_j, β* and β̂ are. Such a symbol is the problem's own."""
    if isinstance(node, Scripted) and head(node):
        return bool(node.subs) or any(str(sup).startswith(("*", "(")) for sup in node.sups)
    return isinstance(node, Name) and len(node.text) == 2 and not node.text.isascii()


def _is_unknown(name: str, scope: Scope) -> bool:
    return not matches(scope, name, (), (), False) and name not in scope.symbols


def _arbitrary(name: str, scope: Scope, has_vectors: bool) -> Symbol:
    """A number, a vector, a matrix or a random variable: each is a reading."""

    def draw(env: Env, seed: str) -> Value:
        if has_vectors:
            is_random, is_array = env.choose("arbitrary letters are random"), 1
        else:
            is_random, is_array = divmod(env.choose("kind of the arbitrary letters", 4), 2)
        sides = [_SIDE] if is_array and name.isascii() and name not in _NUMBERS else []
        rng, cases = env.run.world.generator(seed), draws.cases_of(env, True)
        if is_random and name in _RANDOM:
            centre = draws.FIXED["vector"](rng, draws.cases_of(env, False), *sides)
            return draws.random(env, seed, Law("normal", (centre, number(1.7))))
        if name in _WEIGHTS:
            return draws.FIXED["between"](rng, cases, number(0), number(1))
        return draws.FIXED["matrix"](rng, cases, *(sides * 2 if name.isupper() else sides))

    return Symbol(name, Role.ANY, scope, draw=draw, is_random=name in _RANDOM)


def if_it_cancels(bench: Bench, claim: Claim, name: str) -> Claim | None:
    """A constant that is added to both sides need not be known."""
    if name not in claim.left.names & claim.right.names:
        return None
    scopes = [
        claim.scope.extended(Symbol(name, Role.OWN, claim.scope, formula=Number(value)))
        for value in ("1", "3")
    ]
    try:
        bench.tier = len(SIZES) - 1
        one, other = (bench.attempt(replace(claim, scope=scope), {}).comparison for scope in scopes)
    except Unchecked:
        return None
    cancels = np.allclose(one.left - one.right, other.left - other.right)
    return replace(claim, scope=scopes[0]) if cancels else None


def has_free_number(outcome: Outcome) -> bool:
    return any(
        symbol.role is Role.ANY and _is_scalar(outcome, symbol) for symbol in list(outcome.trace.symbols)
    )


def has_unknown(claim: Claim, outcome: Outcome, universal: set[str]) -> bool:
    """Whether it has a generic letter that could be solved for. One that turns a wave, like w, is not."""
    generic = _generic(outcome, claim.names - universal - {*FREQUENCIES})
    return any(str(claim.right) == "0" or not _is_scalar(outcome, symbol) for symbol in generic)


def is_coincidence(outcome: Outcome, holds: Array) -> bool:
    """A wrong index does no harm where two free indices are equal, or one of them is 0."""
    indices = [numeric(_value(outcome, symbol)) for symbol in list(outcome.trace.symbols) if symbol.domain]
    pairs = combinations([number(0), *indices], 2)
    return any(per_case(a == b, outcome.size)[:, :, 0, 0, 0, 0][holds].all() for a, b in pairs)


def special_value(bench: Bench, claim: Claim, outcome: Outcome, allowed: Array) -> Special | None:
    """β may have been written for β̂ or β*."""
    written = {str(node) for side in (claim.left, claim.right) for node in symbols_in(side)}
    unused = [s for s in claim.scope if s.role is Role.GIVEN and s.is_plain and s.written not in written]
    for letter in _generic(outcome, written - {"m"}):
        for kin in (symbol for symbol in unused if symbol.name[0] == letter.name.replace("b", "β")):
            try:
                again = bench.attempt(_with_alias(claim, letter.name, kin), outcome.env.run.reading)
            except Unchecked:
                continue
            is_computed = again.fails.shape == allowed.shape and np.any(again.is_defined & allowed)
            if is_computed and not np.any(again.fails & allowed):
                return Special(letter, kin)
    return None


def _with_alias(claim: Claim, name: str, meant: Symbol) -> Claim:
    alias = Symbol(name, Role.OWN, claim.scope, draw=lambda env, _: value_of(env, meant, {}), is_random=True)
    return replace(claim, scope=claim.scope.extended(alias))


def _generic(outcome: Outcome, names: Collection[str]) -> list[Symbol]:
    """The letters among these that stand for every value, and are no indices."""
    found = [s for s in outcome.trace.symbols if s.role is Role.ANY and s.draw and not s.domain]
    return sorted((symbol for symbol in found if symbol.name in names), key=lambda symbol: symbol.name)


def _value(outcome: Outcome, symbol: Symbol) -> Value:
    return value_of(Env(outcome.env.run, symbol.scope), symbol, {})


def _is_scalar(outcome: Outcome, symbol: Symbol) -> bool:
    return symbol.is_plain and is_number(_value(outcome, symbol))


def symbols_in(node: Node) -> list[Node]:
    """With their stars, and without their indices."""
    if isinstance(node, Scripted) and head(node):
        marks = [sup for sup in node.sups if str(sup) in ("*", "(1)", "(2)")]
        inner = [found for script in (*node.subs, *node.sups) for found in symbols_in(script)]
        return [Scripted(node.base, (), (marks[0],)) if marks else node.base, *inner]
    if isinstance(node, Name):
        return [node]
    return [found for child in node.children() for found in symbols_in(child)]
