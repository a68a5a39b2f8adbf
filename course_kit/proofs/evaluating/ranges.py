"""What the letters under a sum, a maximum or a union run over."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import product as cartesian

import numpy as np

from course_kit.proofs import limits
from course_kit.proofs.evaluating.calculus import series_reach
from course_kit.proofs.evaluating.context import APPROXIMATE, Env
from course_kit.proofs.evaluating.marks import PARITIES, THE_LINE
from course_kit.proofs.evaluating.values import (
    Array,
    Interval,
    Listed,
    Misfit,
    Subset,
    Value,
    condition,
    number,
    real,
    scalar,
    shape,
)
from course_kit.proofs.limits import Unchecked
from course_kit.proofs.reading.binding import free_names, letters_of, listed_under
from course_kit.proofs.reading.tree import Chain, Group, Name, Node, factors, head
from course_kit.word_set import word_set

# A letter in one of these is under no condition, as in u ∈ ℝ^p and m ∈ ℳ.
_EVERYTHING = *THE_LINE, "M°"
_INDEX_LETTERS = word_set("i j k l")
# A sum with no index in sight is over one of the problem's first few.
_MOST_GUESSES = 3


@dataclass
class Variable:
    name: str
    # Numbers, or the masks of all subsets. None for a vector or a real number, which cannot be listed.
    values: Array | None
    # Its values are the first terms of a series.
    is_cut: bool = False
    is_cut_below: bool = False
    # Its ends were written out.
    is_stated: bool = False


@dataclass
class Range:
    variables: list[Variable] = field(default_factory=list)
    conditions: list[Chain] = field(default_factory=list)

    @property
    def names(self) -> list[str]:
        return [variable.name for variable in self.variables]

    def allowed(self, env: Env) -> Array:
        """Where the values that `env` binds meet the conditions."""
        met = (condition(env.value(node)) for node in self.conditions)
        return reduce(np.logical_and, met, np.ones((1, 1), dtype=bool))


def _domain(env: Env, name: str) -> Interval | None:
    symbol = env.scope.bare(name)
    if not symbol or not symbol.domain:
        symbol = env.run.world.setting.bare(name)
    if not symbol or not symbol.domain:
        return None
    domain = Env(env.run, symbol.scope).value(symbol.domain)
    return _hull(domain)


def _hull(collection: Value) -> Interval | None:
    if isinstance(collection, Subset):
        return Interval(number(1), number(shape(collection.mask)[0]), is_whole=True)
    if isinstance(collection, Listed) and collection.members:
        members = [member.flat[0] for member in collection.members]
        return Interval(number(min(members)), number(max(members)), is_whole=True)
    return collection if isinstance(collection, Interval) and collection.is_whole else None


def is_endless(env: Env, name: str) -> bool:
    return _listed(env, name, _usual(env, name)).is_cut


def usual_values(env: Env, name: str) -> Array:
    return _whole_numbers(env, _usual(env, name))


def _usual(env: Env, name: str, may_differ: bool = False) -> Interval:
    """A student's i may well run over what the problem calls j."""
    indices = [symbol.name for symbol in env.run.world.setting if symbol.domain and may_differ]
    domains = [domain for index in [name, *indices] if (domain := _domain(env, index))]
    distinct = list({(float(d.low.min()), float(d.high.max())): d for d in domains}.values())
    if not distinct:
        raise Unchecked(f"I do not know what {name} runs over")
    # A shorter range is a reading only once the usual one has run past an end.
    usual, *others = distinct
    shorter = [domain for domain in others if domain.high.max() < usual.high.max()]
    if env.run.reading.get(("shorter range", name)):
        return [usual, *shorter][-1]
    return env.pick(("range", name), [usual, *(d for d in others if d.high.max() >= usual.high.max())])


def _whole_numbers(env: Env, interval: Interval) -> Array:
    low, high = float(np.nanmin(interval.low)), float(np.nanmax(interval.high))
    if np.isinf(low) or np.isinf(high):
        low = low if np.isfinite(low) else -series_reach(env)
        high = high if np.isfinite(high) else max(low, 0) + series_reach(env)
        env.allow(APPROXIMATE)
    if not high - low < limits.MOST_TERMS:
        raise Unchecked(f"it has over {limits.MOST_TERMS} terms")
    return np.arange(np.ceil(low), max(high, np.ceil(low)) + 0.5)


def _listed(env: Env, name: str, interval: Interval) -> Variable:
    is_cut_below, is_cut_above = bool(np.isinf(interval.low).any()), bool(np.isinf(interval.high).any())
    return Variable(name, _whole_numbers(env, interval), is_cut_below or is_cut_above, is_cut_below)


def read_range(env: Env, subs: Sequence[Node], sups: Sequence[Node], body: Node) -> Range:
    # The i of Σ_{i, j ∈ S} waits for the condition that it shares.
    found, waiting = Range(), list[str]()
    limit = [sup for sup in sups if str(sup) not in ("+", "-")]
    for sub in [item for script in subs for item in listed_under(script)]:
        letters = letters_of(sub)
        if isinstance(sub, Chain):
            _read_condition(env, sub, limit, waiting, found, body)
            waiting = []
        elif letters and letters[-1] in PARITIES:
            found.conditions.append(Chain((Name(letters[0]), Name(letters[-1])), ("∈",)))
            waiting += [letter for letter in letters[:-1] if letter not in found.names]
        elif letters and (letters[0] in body.names or not _is_set(env, sub)):
            waiting += letters
            if letters[1:] and not set(letters) <= body.names:
                # The m Δ N of a sum may be a set, and not three letters.
                env.doubt("I am not sure what a sum is over")
        else:
            # Σ_1^n and Σ_S leave their index out.
            index, is_start = Name(_free_indices(env, body)[0]), str(sub) == "1" and bool(limit)
            _read_condition(env, Chain((index, sub), ("=" if is_start else "∈",)), limit, [], found, body)
    found.variables += [_variable(env, name) for name in waiting]
    if not found.variables:
        found.variables = [_variable(env, name) for name in _free_indices(env, body)]
    return found


def _is_set(env: Env, node: Node) -> bool:
    is_known = isinstance(node, Name) and (node.text in ("ℤ", "ℕ") or env.scope.bare(node.text))
    return bool(is_known) and isinstance(env.value(node), Subset | Interval)


def _read_condition(
    env: Env, chain: Chain, limit: list[Node], waiting: list[str], found: Range, body: Node
) -> None:
    (first, second, *rest), sign = chain.members, chain.signs[0]
    opening = letters_of(first)
    names = [name for name in dict.fromkeys([*waiting, *opening]) if opening and name not in found.names]
    if names and sign == "=" and limit:
        _add_between(env, names, second, limit[0], found)
    elif names and sign == "=" and "…" in second.names:
        # j = 1…p
        _add_between(env, names, factors(second)[0], factors(second)[-1], found)
    elif chain.signs == ("≤", "≤") and letters_of(second) and str(second) not in found.names:
        _add_between(env, [*waiting, *letters_of(second)], first, rest[0], found)
    elif names and sign == "∈" and isinstance(first, Group) and not str(second).startswith("ℤ"):
        # A set of pairs is declared as the set of their first members.
        found.variables += [_variable(env, name) for name in names]
        found.conditions.append(Chain((first.items[0], second), ("∈",)))
    elif names and sign in ("∈", "∉") and (hull := _hull_of(env, second)):
        found.variables += [_listed(env, name, hull) for name in names]
        found.conditions += [Chain((Name(name), second), (sign,)) for name in names]
    else:
        letters = _letters_bound(env, chain, names, waiting, found, body)
        found.variables += [_variable(env, name) for name in letters]
        if not _says_nothing(sign, second):
            found.conditions.append(chain)


def _letters_bound(
    env: Env, chain: Chain, names: list[str], waiting: list[str], found: Range, body: Node
) -> list[str]:
    """Σ_{j ≠ k} is over j, and may be over k too. Σ_{b_j > 0} is over j."""
    indices = [str(node) for node in chain.walk() if isinstance(node, Name) and env.scope.is_index(node.text)]
    fresh = [name for name in indices if name not in env.bound] or indices
    if not names or (len(names) == 1 and found.variables):
        return waiting or ([] if found.variables else fresh[:1])
    second = str(chain.members[1])
    is_pair = not waiting and second in fresh and second in body.names
    return [*names, second] if is_pair and env.choose(("both letters", chain)) else names


def _says_nothing(sign: str, collection: Node) -> bool:
    """As u ∈ ℝ^p and m ⊂ {1, …, p} do."""
    if sign == "⊂" and "…" in collection.names:
        return True
    return sign in ("∈", "⊂") and head(collection) in _EVERYTHING


def _hull_of(env: Env, collection: Node) -> Interval | None:
    if head(collection) in _EVERYTHING:
        return None
    if str(collection) == "Z" and not env.scope.bare("Z"):
        collection = Name("ℤ")
    return _hull(env.value(collection))


def _add_between(env: Env, names: list[str], low: Node, high: Node, found: Range) -> None:
    interval = Interval(real(scalar(env.value(low))), real(scalar(env.value(high))), is_whole=True)
    for name in names:
        found.variables.append(replace(_listed(env, name, interval), is_stated=True))
        if interval.low.size > 1 or interval.high.size > 1:
            found.conditions.append(Chain((low, Name(name), high), ("≤", "≤")))


def _variable(env: Env, name: str) -> Variable:
    if not env.scope.is_index(name) and not env.run.world.setting.is_index(name) and env.scope.bare(name):
        value = env.outside().value(Name(name))
        if isinstance(value, Subset):
            size = shape(value.mask)[0]
            return Variable(name, np.array(list(cartesian([False, True], repeat=size)))[..., None])
        if name not in _INDEX_LETTERS:
            return Variable(name, None)
    return _listed(env, name, _usual(env, name, may_differ=True))


def _free_indices(env: Env, body: Node) -> list[str]:
    """Those that a sum with nothing under it may be over: all of them, or any one."""
    free = [name for name in free_names(body) if env.scope.is_index(name)]
    free = [name for name in free if name not in env.bound] or free
    if not free:
        free = [symbol.name for symbol in env.run.world.setting if symbol.domain]
        env.doubt("a sum does not say what it is over")
        if not free:
            raise Misfit("a sum does not say what it is over")
        return [env.pick(("index of a bare sum", body), free[:_MOST_GUESSES])]
    ways = [[name] for name in free] + ([free] if len(free) > 1 else [])
    return env.pick(("index of a bare sum", body), ways)
