"""The value of a name with its scripts: a bound letter, a symbol of the problem or the student's, or a constant."""

from collections.abc import Sequence
from math import inf, pi

import numpy as np

from course_kit.proofs.evaluating import calculus, parameters
from course_kit.proofs.evaluating.context import Env
from course_kit.proofs.evaluating.functions import FUNCTIONS
from course_kit.proofs.evaluating.marks import TRANSPOSES, is_in_round_brackets, two_indices
from course_kit.proofs.evaluating.memory import value_of
from course_kit.proofs.evaluating.scripts import with_scripts
from course_kit.proofs.evaluating.symbols import Match, Role, Slot, label, matches
from course_kit.proofs.evaluating.values import (
    Array,
    Function,
    Identity,
    Interval,
    Listed,
    Value,
    is_condition,
    is_number,
    is_vector_or_matrix,
    may_be_complex,
    number,
    numeric,
    whole,
)
from course_kit.proofs.limits import Unchecked
from course_kit.proofs.reading.tree import Group, Name, Node, Scripted, head, unscripted
from course_kit.proofs.reading.vocabulary import BAR, CURLY, HAT

_CONSTANTS: dict[str, Value] = {
    "π": number(pi),
    "e": number(np.e),
    "i": number(1j),
    "∞": number(inf),
    "∅": Listed(()),
    "•": Function(lambda point: point),
    "ℝ": Interval(number(-inf), number(inf)),
    "ℤ": Interval(number(-inf), number(inf), is_whole=True),
    "ℕ": Interval(number(0), number(inf), is_whole=True),
}
# Typed without a backslash, these may be p_i and x_i.
_SPELT_LIKE = {"π": "p", "ξ": "x"}
# Any other I_n takes whatever size is needed.
_SIDES_OF_AN_IDENTITY = range(2, 20)
_PRIME = Name("′")


class Unknown(Unchecked):
    def __init__(self, name: str) -> None:
        shown = name.replace(CURLY, "")
        super().__init__("its dots leave terms out" if name == "…" else f"I do not know {shown}")
        self.name = name


def named(env: Env, node: Node, call: Group | None = None) -> tuple[Value, bool]:
    """Also says whether the bracket that follows was taken for its arguments."""
    name, (_, subs, sups) = head(node), unscripted(node)
    if not subs and _is_spelt_like_an_entry(env, name):
        return named(env, Scripted(Name(_SPELT_LIKE[name]), (Name("i"),), sups), call)
    found = matches(env.scope, name, subs, sups, call is not None)
    if name in env.bound and _is_the_bound_letter(env.bound[name], found, call):
        return with_scripts(env, env.bound[name], subs, sups), False
    if not found or (name == "e" and found[0].is_guess and _is_power(node)):
        return _undeclared(env, name, subs, sups), False
    if name == "e" and subs and _is_typed_for_epsilon(env, found[0]):
        return named(env, Scripted(Name("ε"), subs, sups), call)
    if (either := _one_of_two(env, name, subs, sups)) is not None:
        return either, False
    if call is None or _PRIME in found[0].sups:
        return _matched(env, found[0], {}), False
    return _before_a_bracket(env, found, call)


def is_known(env: Env, node: Node) -> bool:
    base, subs, sups = unscripted(node)
    found = matches(env.scope, str(base), subs, sups, False)
    return str(base) in env.bound or any(not match.is_guess for match in found)


def _is_spelt_like_an_entry(env: Env, name: str) -> bool:
    alike = env.scope.named(_SPELT_LIKE[name]) if name in _SPELT_LIKE else ()
    has_entries = any(symbol.subs[:1] == (Slot("i", is_parameter=True),) for symbol in alike)
    return has_entries and env.choose(("spelt like", name)) == 0


def _is_the_bound_letter(value: Value, found: list[Match], call: Group | None) -> bool:
    """Where β is bound, β^* is still the problem's, and so is the function p(β) where p is."""
    if any(match.explained and not match.is_guess for match in found):
        return False
    if call is None or not any(match.symbol.arguments for match in found):
        return True
    return not is_number(value) and found[0].symbol.role is not Role.GIVEN


def _is_power(node: Node) -> bool:
    _, subs, sups = unscripted(node)
    return not subs and any(str(sup) not in (*TRANSPOSES, "′") for sup in sups)


def _is_typed_for_epsilon(env: Env, match: Match) -> bool:
    """Beside the unit vectors e_i, it may still be ε_i."""
    return match.symbol.role is Role.GIVEN and "ε" in env.scope.symbols and bool(env.choose("e for ε"))


def _one_of_two(env: Env, name: str, subs: Sequence[Node], sups: Sequence[Node]) -> Array | None:
    """Where there are a β̂_1 and a β̂_2, β̂_i may be either."""
    scripts = *subs, *sups
    if len(scripts) != 1 or not env.scope.is_index(label(scripts[0])):
        return None
    by_script = {s.subs if subs else s.sups: s for s in reversed(env.scope.named(name)) if s.is_plain}
    one, two = by_script.get((Slot("1"),)), by_script.get((Slot("2"),))
    if not one or not two or env.choose(("one of two", name)):
        return None
    index, first, second = numeric(env.value(scripts[0])), value_of(env, one, {}), value_of(env, two, {})
    if not isinstance(first, np.ndarray):
        return None
    return np.where(index == 1, first, np.where(index == 2, numeric(second), np.nan))


def _before_a_bracket(env: Env, found: list[Match], call: Group) -> tuple[Value, bool]:
    """The first function that takes such arguments, or else a symbol that the bracket multiplies."""
    best = found[0]
    for match in found:
        is_rival = match.explained == best.explained or bool(best.symbol.arguments)
        if is_rival and (given := parameters.arguments(env, match.symbol, call)):
            return _matched(env, match, given), True
    factor = min(found, key=lambda match: (-match.explained, bool(match.symbol.arguments)))
    return _matched(env, factor, {}), False


def _matched(env: Env, match: Match, arguments: dict[str, Value]) -> Value:
    symbol, sups = match.symbol, match.sups
    _record(env, match)
    given = {name: env.value(node) for name, node in match.given.items()} | arguments
    omitted = match.omitted if arguments else [*match.omitted, *symbol.arguments]
    value = parameters.value_with(env, symbol, given, omitted)
    # k′ is another index, and β′ may be another vector.
    draw = symbol.draw if symbol.role is Role.ANY and _PRIME in sups else None
    if draw and (not is_vector_or_matrix(value) or env.choose(("primed", symbol))):
        value, sups = draw(env, f"{symbol.name}′"), [sup for sup in sups if sup != _PRIME]
    return with_scripts(env, value, match.subs, sups, symbol.name)


def _record(env: Env, match: Match) -> None:
    """How sure the reading is. One generic letter is as good as another."""
    symbol = match.symbol
    if match.is_guess and not (symbol.role is Role.ANY and match.is_stand_in):
        env.run.trace.guesses.add((match.typed, symbol))
    elif match.typed != symbol.name:
        env.run.trace.spellings.add((match.typed, symbol))
    if symbol.subs and any(map(is_in_round_brackets, match.given.values())):
        env.doubt("an index in brackets may be a rank")


def _undeclared(env: Env, name: str, subs: tuple[Node, ...], sups: tuple[Node, ...]) -> Value:
    if name == "e" and not sups:
        env.doubt("I took e for Euler's number")
    if name in _CONSTANTS:
        return with_scripts(env, _CONSTANTS[name], subs, sups)
    if name == "I":
        return with_scripts(env, _identity(env, subs), (), sups)
    if name == "δ" and subs:
        first, *others = (numeric(env.value(index)) for index in two_indices(subs))
        return numeric(first == (others[0] if others else 0))
    if not name.endswith((HAT, BAR)):
        raise Unknown(name)
    plain = Name(name[:-1])
    try:
        value = env.value(Scripted(plain, subs, ()) if subs else plain)
    except Unknown:
        raise Unknown(name) from None
    return with_scripts(env, accented(env, name[-1], value, name), (), sups)


def accented(env: Env, accent: str, value: Value, written: str) -> Value:
    """A hat is a Fourier transform. A bar is a conjugate or a complement, but that of x̄ may be a mean."""
    if accent == HAT and isinstance(value, Function):
        return calculus.fourier(env, value)
    if accent == BAR and is_condition(value):
        return ~value
    is_over_a_formula = isinstance(value, np.ndarray) and not written.endswith(BAR)
    if accent == BAR and (may_be_complex(value) or is_over_a_formula):
        return FUNCTIONS["conj"](value)
    raise Unknown(written)


def _identity(env: Env, subs: tuple[Node, ...]) -> Identity | Array:
    """I_A is the indicator of an event."""
    if len(subs) == 1 and isinstance(subs[0], Name | Group) and is_known(env, subs[0]):
        size = env.value(subs[0])
        if is_condition(size):
            return size
        if isinstance(size, np.ndarray) and size.size == 1 and whole(size) in _SIDES_OF_AN_IDENTITY:
            return np.eye(whole(size))
    return Identity(number(1))
