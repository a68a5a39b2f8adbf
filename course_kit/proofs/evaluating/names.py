"""The value of a name with its scripts: a bound letter, a symbol of the problem or the student's, or a constant."""

from dataclasses import replace
from math import inf, pi

import numpy as np

from course_kit.proofs.evaluating import calculus, ranges, sets
from course_kit.proofs.evaluating.algebra import pointwise
from course_kit.proofs.evaluating.context import Env, Trace
from course_kit.proofs.evaluating.memory import value_of
from course_kit.proofs.evaluating.scripts import with_scripts
from course_kit.proofs.evaluating.symbols import Match, Role, Slot, Symbol, label, matches
from course_kit.proofs.evaluating.values import (
    Array,
    Function,
    Identity,
    Interval,
    Listed,
    Misfit,
    Subset,
    Value,
    is_number,
    is_zero,
    number,
    numeric,
    shape,
    whole,
)
from course_kit.proofs.limits import Unchecked
from course_kit.proofs.reading.tree import Group, Name, Node, Scripted, unscripted
from course_kit.proofs.reading.vocabulary import BAR, HAT

CONSTANTS: dict[str, Value] = {
    "π": number(pi),
    "e": number(np.e),
    "∞": number(inf),
    "∅": Listed(()),
    "•": Function(lambda point: point),
    "ℝ": Interval(number(-inf), number(inf)),
    "ℤ": Interval(number(-inf), number(inf), is_whole=True),
    "ℕ": Interval(number(0), number(inf), is_whole=True),
}
# Typed without a backslash, these may be p_i and x_i.
_SPELT_LIKE = {"π": "p", "ξ": "x"}


class Unknown(Unchecked):
    def __init__(self, name: str) -> None:
        super().__init__(
            "its dots leave terms out" if name == "…" else f"I do not know {name.replace('°', '')}"
        )
        self.name = name


def named(env: Env, node: Node, call: Group | None = None) -> tuple[Value, bool]:
    """Also says whether the bracket that follows was taken for its arguments."""
    base, subs, sups = unscripted(node)
    name = str(base)
    if name in _SPELT_LIKE and any(
        s.subs[:1] == (Slot("i", True),) for s in env.scope.symbols.get(_SPELT_LIKE[name], ())
    ):
        if not subs and env.choose(("spelt like", name)) == 0:
            return named(env, Scripted(Name(_SPELT_LIKE[name]), (Name("i"),), sups), call)
    found = matches(env.scope, name, subs, sups, call is not None)
    if name in env.bound and not any(match.explained and not match.is_guess for match in found):
        value = env.bound[name]
        is_called = call is not None and any(match.symbol.arguments for match in found)
        if not is_called or (not is_number(value) and found[0].symbol.role is not Role.GIVEN):
            return with_scripts(env, value, subs, sups), False
    if (
        name == "e"
        and subs
        and found
        and found[0].symbol.role is Role.GIVEN
        and "ε" in env.scope.symbols
        and env.choose("e for ε")
    ):
        return named(env, Scripted(Name("ε"), subs, sups), call)
    is_power = any(str(sup) not in ("T", "⊤", "′") for sup in sups)
    if not found or (found[0].is_guess and name == "e" and is_power and not subs):
        return _undeclared(env, name, node), False
    if numbered := _one_of_two(env, name, node):
        return numbered[0], False
    if call is not None and Name("′") not in found[0].sups:
        for match in (match for match in found if len(match.symbol.arguments) == len(call.items)):
            if (match.explained == found[0].explained or found[0].symbol.arguments) and (
                given := _arguments(env, match.symbol, call)
            ):
                return _scripted(env, match, given), True
        found.sort(key=lambda match: (-match.explained, bool(match.symbol.arguments)))
    return _scripted(env, found[0], {}), False


def _one_of_two(env: Env, name: str, node: Node) -> tuple[Value] | None:
    """Where there are a β̂_1 and a β̂_2, β̂_i may be either."""
    base, subs, sups = unscripted(node)
    scripts = subs or sups
    if len(scripts) != 1 or not env.scope.is_index(label(scripts[0])) or len(subs) + len(sups) > 1:
        return None
    pair = [
        [
            s
            for s in env.scope.symbols.get(name, ())
            if (s.subs if subs else s.sups) == (Slot(n),) and s.is_plain
        ]
        for n in "12"
    ]
    if not all(pair) or env.choose(("one of two", name)):
        return None
    index, (first, second) = numeric(env.value(scripts[0])), (value_of(env, found[0], {}) for found in pair)
    if not isinstance(first, np.ndarray):
        return None
    return (np.where(index == 1, first, np.where(index == 2, numeric(second), np.nan)),)


def is_known(env: Env, node: Node) -> bool:
    base, subs, sups = unscripted(node)
    return str(base) in env.bound or any(
        not m.is_guess for m in matches(env.scope, str(base), subs, sups, False)
    )


def _arguments(env: Env, symbol: Symbol, call: Group) -> dict[str, Value]:
    """Empty if they are not of the kind that it takes, as with p(1 - p) beside the function p(β)."""
    given = {}
    for name, node in zip(symbol.arguments, call.items, strict=True):
        value = env.value(node)
        usual = _usual(replace(env, scope=symbol.scope), name)
        if isinstance(usual, Subset):
            value = sets.as_subset(value, shape(usual.mask)[0])
        elif isinstance(usual, np.ndarray) and is_zero(value):
            value = np.zeros(shape(usual))
        elif isinstance(value, Function) and not isinstance(usual, Function):
            if not is_number(usual if usual is not None else number(0)):
                return {}
            if "•" not in node.names:
                return {}
        elif isinstance(usual, np.ndarray) and symbol.role is not Role.OWN:
            if not isinstance(value, np.ndarray) or shape(value) != shape(usual):
                return {}
        given[name] = value
    return given


def _usual(env: Env, name: str) -> Value | None:
    """The generic value of a parameter, which shows its kind. It leaves no trace."""
    if not (symbol := env.scope.bare(name)):
        return None
    quiet = Env(replace(env.run, trace=Trace()), env.scope)
    try:
        return _with_parameters(quiet, symbol, {}, [*symbol.arguments])
    except Unchecked:
        return None


def _scripted(env: Env, match: Match, arguments: dict[str, Value]) -> Value:
    symbol, sups = match.symbol, match.sups
    if match.is_guess and not (symbol.role is Role.ANY and match.is_stand_in):
        env.run.trace.guesses.add((match.typed, symbol))
    elif match.typed != symbol.name:
        env.run.trace.spellings.add((match.typed, symbol))
    if any(
        isinstance(node, Group) and node.brackets == "()" and symbol.subs for node in match.given.values()
    ):
        env.doubt("an index in brackets may be a rank")
    given = {name: env.value(node) for name, node in match.given.items()} | arguments
    value = _with_parameters(env, symbol, given, match.omitted + ([] if arguments else [*symbol.arguments]))
    if symbol.role is Role.ANY and symbol.draw and Name("′") in sups:
        # k′ is another index, and β′ may be another vector.
        if not isinstance(value, np.ndarray) or is_number(value) or env.choose(("primed", symbol)):
            value, sups = symbol.draw(env, f"{symbol.name}′"), [sup for sup in sups if sup != Name("′")]
    return with_scripts(env, value, match.subs, sups, symbol.name)


def _with_parameters(env: Env, symbol: Symbol, given: dict[str, Value], omitted: list[str]) -> Value:
    """With its argument left out, a symbol is a function. With its index left out, it is a vector or a sequence."""
    for name in symbol.arguments:
        if isinstance(inner := given.get(name), Function) and not isinstance(_usual(env, name), Function):
            return pointwise(
                lambda point: _with_parameters(env, symbol, given | {name: point}, omitted), inner
            )
    if not omitted:
        return value_of(env, symbol, given)
    name, rest, home = omitted[0], omitted[1:], replace(env, scope=symbol.scope, bound={})

    def at(point: Value) -> Value:
        return _with_parameters(env, symbol, given | {name: point}, rest)

    if name in symbol.arguments:
        usual = _usual(home, name)
        if len(symbol.arguments) == 1 and (usual is None or is_number(usual)):
            return Function(at, symbol.scope.is_index(name))
        return at(default(env, name))
    if not symbol.scope.is_index(name) or env.choose("indices left out"):
        return at(env.value(Name(name)))
    values = ranges.usual_values(home, name)
    if ranges.is_endless(home, name):
        return Function(at, is_sequence=True)
    with env.axis(len(values)) as axis:
        entries = at(axis.along(values))
        if not isinstance(entries, np.ndarray) or shape(entries)[1] > 1:
            raise Misfit(f"{symbol.name} has no index")
        stacked = np.moveaxis(axis.first(entries)[..., 0], 0, -1)
        return (
            stacked.swapaxes(-1, -2)
            if is_number(entries) or any(map(symbol.scope.is_index, rest))
            else stacked
        )


def default(env: Env, name: str) -> Value:
    """For p_i, which may mean p_i(β), p_i(β̂) or p_i(β*)."""
    if name in env.bound:
        return env.bound[name]
    if not (usual := env.scope.bare(name)) or usual.arguments:
        return env.value(Name(name))
    size = np.shape(value_of(Env(replace(env.run, trace=Trace()), env.scope), usual, {}))[-2:]  # type: ignore[arg-type]
    kin = [
        usual,
        *(
            s
            for s in env.scope
            if s.is_plain
            and s is not usual
            and (s.name[0].lower() == name[0] or (s.role is Role.ANY and s.name in "bu"))
        ),
    ]
    value = value_of(env, kin[env.choose(("argument left out", name), len(kin))], {})
    if np.shape(value)[-2:] != size:  # type: ignore[arg-type]
        raise Misfit(f"an argument for {name} is missing")
    return value


def _undeclared(env: Env, name: str, node: Node) -> Value:
    _, subs, sups = unscripted(node)
    if name == "e" and not sups:
        env.doubt("I took e for Euler's number")
    if name in CONSTANTS:
        return with_scripts(env, CONSTANTS[name], subs, sups)
    if name == "i":
        return with_scripts(env, number(1j), subs, sups)
    if name == "I":
        return with_scripts(env, _identity(env, subs), (), sups)
    if name == "δ" and subs:
        indices = [env.value(index) for index in (ranges.two_indices(subs))]
        return numeric(numeric(indices[0]) == (numeric(indices[1]) if indices[1:] else 0))
    if name.endswith((HAT, BAR)):
        plain = Name(name[:-1])
        try:
            value = env.value(replace(node, base=plain, sups=()) if subs else plain)  # type: ignore[type-var]
        except Unknown:
            raise Unknown(name) from None
        return with_scripts(env, accented(env, name[-1], value, name), (), sups)
    raise Unknown(name)


def accented(env: Env, accent: str, value: Value, written: str) -> Value:
    if accent == HAT and isinstance(value, Function):
        return calculus.fourier(env, value)
    if accent == BAR and (isinstance(value, Function) or np.iscomplexobj(value)):  # type: ignore[arg-type]
        return pointwise(lambda z: numeric(z).conj(), value)
    if accent == BAR and isinstance(value, np.ndarray) and (value.dtype == bool or not written.endswith(BAR)):
        return ~value if value.dtype == bool else value
    raise Unknown(written)


def _identity(env: Env, subs: tuple[Node, ...]) -> Identity | Array:
    if len(subs) == 1 and isinstance(subs[0], Name | Group) and is_known(env, subs[0]):
        size = env.value(subs[0])
        if isinstance(size, np.ndarray) and size.dtype == bool:
            return size
        if isinstance(size, np.ndarray) and size.size == 1 and 1 < whole(size) < 20:
            return np.eye(whole(size))
    return Identity(number(1))
