"""Letters that a student uses without saying what they are, or in another sense than the problem's."""

from collections import Counter
from dataclasses import replace
from itertools import combinations

import numpy as np

from course_kit.proofs.evaluating.context import SIZES, Env
from course_kit.proofs.evaluating.memory import value_of
from course_kit.proofs.evaluating.names import Unknown
from course_kit.proofs.evaluating.symbols import Role, Scope, Symbol, matches
from course_kit.proofs.evaluating.values import Array, Law, Value, is_number, number, numeric
from course_kit.proofs.judging.trial import Bench, Claim, Outcome, per_case
from course_kit.proofs.limits import Unchecked
from course_kit.proofs.reading.tree import Name, Node, Number, Scripted, head
from course_kit.proofs.settings import draws

MINIMISER = " is said to be a minimiser"
_CONSTANTS = "eπIEPdi"
_SIDE = number(3)


def arbitrary(name: str, scope: Scope, has_vectors: bool) -> Symbol:
    """A number, a vector, a matrix or a random variable: each is a reading."""

    def draw(env: Env, seed: str) -> Value:
        way = (
            1 + 2 * env.choose("arbitrary letters are random")
            if has_vectors
            else env.choose("kind of the arbitrary letters", 4)
        )
        rng, cases = env.run.world.generator(seed), draws.cases_of(env, True)
        is_scalar = way in (0, 2) or not name.isascii() or name in "tsc"
        if way >= 2 and name in "UVWXYZ":
            centre = draws.FIXED["vector"](rng, draws.cases_of(env, False), *([] if is_scalar else [_SIDE]))
            return draws.random(env, seed, Law("normal", (centre, number(1.7))))
        if name in "tsθαηλ":
            return draws.FIXED["between"](rng, cases, number(0), number(1))
        return draws.FIXED["matrix"](rng, cases, *([] if is_scalar else [_SIDE] * (1 + name.isupper())))

    return Symbol(name, Role.ANY, scope, draw=draw, is_random=name in "UVWXYZ")


def is_letter(name: str) -> bool:
    return len(name) == 1 and name.isalpha() and name not in _CONSTANTS and name not in "𝔼ℙℝℤℕℂ"


def as_general_fact(claim: Claim, error: Unchecked | None) -> Claim | None:
    """As in 2ab ≤ a² + b², or tr(AB) = tr(BA). A letter that comes only once cannot be arbitrary."""
    nodes = [*claim.left.walk(), *claim.right.walk()]
    counts = Counter(node.text for node in nodes if isinstance(node, Name) and is_letter(node.text))
    del counts["T"]
    is_bare = not any(
        (
            isinstance(node, Scripted)
            and head(node)
            and (node.subs or any(str(sup)[0] in "*(" for sup in node.sups))
        )
        or (isinstance(node, Name) and len(node.text) == 2 and not node.text.isascii())
        for node in nodes
    )
    if is_bare:
        names = list(counts)
    elif isinstance(error, Unknown):
        names = [
            name
            for name in counts
            if not matches(claim.scope, name, (), (), False) and name not in claim.scope.symbols
        ]
    else:
        return None
    if not names or min(counts[name] for name in names) < 2:
        return None
    scope = Scope({name: alike for name, alike in claim.scope.symbols.items() if name not in names})
    for name in names:
        scope.add(
            arbitrary(
                name, scope, any(str(node) in ("⊤", "T", "′", "tr") or str(node)[0] in "‖⟨" for node in nodes)
            )
        )
    return replace(claim, scope=scope)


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
    return (
        replace(claim, scope=scopes[0])
        if np.allclose(one.left - one.right, other.left - other.right)
        else None
    )


def is_scalar(outcome: Outcome, symbol: Symbol) -> bool:
    return symbol.is_plain and is_number(value_of(Env(outcome.env.run, symbol.scope), symbol, {}))


def unknown_of(claim: Claim, outcome: Outcome, universal: set[str]) -> bool:
    """Whether it has a generic letter that could be solved for. One that turns a wave, like w, is not."""
    named = (claim.left.names | claim.right.names) - universal
    generic = [
        s for s in outcome.trace.symbols if s.role is Role.ANY and s.draw and not s.domain and s.name in named
    ]
    return any(
        symbol.name not in "wωξ" and (str(claim.right) == "0" or not is_scalar(outcome, symbol))
        for symbol in generic
    )


def coincidences(outcome: Outcome) -> list[Array]:
    """The cases in which two free indices are equal, or one of them is 0."""
    indices = [
        value_of(Env(outcome.env.run, s.scope), s, {}) for s in list(outcome.trace.symbols) if s.domain
    ]
    values = [number(0), *map(numeric, indices)]
    return [per_case(a == b, outcome.size)[:, :, 0, 0, 0, 0] for a, b in combinations(values, 2)]


def special_value(
    bench: Bench, claim: Claim, outcome: Outcome, allowed: Array
) -> tuple[Symbol, Symbol] | None:
    """β may have been written for β̂ or β*."""
    written = {str(node) for side in (claim.left, claim.right) for node in symbols_in(side)}
    generic = [
        s
        for s in outcome.trace.symbols
        if s.role is Role.ANY and s.draw and s.name in written and not s.domain
    ]
    for symbol in sorted(generic, key=lambda symbol: symbol.name):
        for other in claim.scope:
            is_kin = (
                other.name[0] == symbol.name.replace("b", "β") and other.role is Role.GIVEN and other.is_plain
            )
            if not is_kin or other.written in written or symbol.name == "m":
                continue
            alias = Symbol(
                symbol.name,
                Role.OWN,
                claim.scope,
                draw=lambda env, _, other=other: value_of(env, other, {}),
                is_random=True,
            )  # type: ignore[misc]
            try:
                again = bench.attempt(
                    replace(claim, scope=claim.scope.extended(alias)), outcome.env.run.reading
                )
            except Unchecked:
                continue
            if (
                again.fails.shape == allowed.shape
                and np.any(again.is_defined & allowed)
                and not np.any(again.fails & allowed)
            ):
                return symbol, other
    return None


def symbols_in(node: Node) -> list[Node]:
    """With their stars, and without their indices."""
    if isinstance(node, Scripted) and head(node):
        marks = tuple(sup for sup in node.sups if str(sup) == "*" or str(sup).startswith("("))
        inner = [found for script in (*node.subs, *node.sups) for found in symbols_in(script)]
        return [
            Scripted(node.base, (), marks[:1])
            if marks and str(marks[0]) in ("*", "(1)", "(2)")
            else node.base,
            *inner,
        ]
    return (
        [node]
        if isinstance(node, Name)
        else [found for child in node.children() for found in symbols_in(child)]
    )
