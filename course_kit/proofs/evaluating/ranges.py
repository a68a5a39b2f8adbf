"""What the letters under a sum, a maximum or a union run over."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import product as cartesian

import numpy as np

from course_kit.proofs import limits
from course_kit.proofs.evaluating.context import APPROXIMATE, Env
from course_kit.proofs.evaluating.symbols import split
from course_kit.proofs.evaluating.values import (
    Array,
    Interval,
    Listed,
    Misfit,
    Subset,
    Value,
    real,
    scalar,
    shape,
)
from course_kit.proofs.limits import Unchecked
from course_kit.proofs.reading.binding import free_names, letters_of, listed_under
from course_kit.proofs.reading.tree import (
    Chain,
    Group,
    Name,
    Node,
    factors,
    head,
)

_SERIES, _LONGER_SERIES = 16, 24


@dataclass
class Variable:
    name: str
    # Numbers, or the masks of all subsets. None for a vector or a real number, which cannot be listed.
    values: Array | None
    # Its values are the first terms of a series.
    is_cut: bool = False
    is_stated: bool = False


@dataclass
class Range:
    variables: list[Variable] = field(default_factory=list)
    conditions: list[Node] = field(default_factory=list)


def two_indices(subs: Sequence[Node]) -> list[Node]:
    return split(subs[0], 2) if len(subs) == 1 else list(subs)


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
        return Interval(np.ones((1, 1)), np.full((1, 1), shape(collection.mask)[0]), is_whole=True)
    if isinstance(collection, Listed) and collection.members:
        ends = [end(np.array([member.flat[0] for member in collection.members])) for end in (np.min, np.max)]
        return Interval(np.full((1, 1), ends[0]), np.full((1, 1), ends[1]), is_whole=True)
    return collection if isinstance(collection, Interval) and collection.is_whole else None


def is_endless(env: Env, name: str) -> bool:
    return _listed(env, name, _usual(env, name)).is_cut


def usual_values(env: Env, name: str) -> Array:
    values = _listed(env, name, _usual(env, name)).values
    assert values is not None
    return values


def _usual(env: Env, name: str, may_differ: bool = False) -> Interval:
    """A student's i may well run over what the problem calls j."""
    indices = [symbol.name for symbol in env.run.world.setting if symbol.domain and may_differ]
    domains = [domain for index in [name, *indices] if (domain := _domain(env, index))]
    distinct = list({(float(d.low.min()), float(d.high.max())): d for d in domains}.values())
    if not distinct:
        raise Unchecked(f"I do not know what {name} runs over")
    # A shorter range is a reading only once the usual one has run past an end.
    is_shorter = env.run.reading.get(("shorter range", name))
    ways = [
        d for d in distinct if d is distinct[0] or (d.high.max() < distinct[0].high.max()) == bool(is_shorter)
    ]
    return ways[-1] if is_shorter else ways[env.choose(("range", name), len(ways))]


def _listed(env: Env, name: str, interval: Interval) -> Variable:
    low, high = float(np.nanmin(interval.low)), float(np.nanmax(interval.high))
    is_cut = bool(np.isinf(low) or np.isinf(high))
    if is_cut:
        reach = _LONGER_SERIES if env.run.world.size.is_second_look else _SERIES
        low, high = low if np.isfinite(low) else -reach, high if np.isfinite(high) else max(low, 0) + reach
        env.allow(APPROXIMATE)
    if not high - low < limits.MOST_TERMS:
        raise Unchecked(f"it has over {limits.MOST_TERMS} terms")
    return Variable(name, np.arange(np.ceil(low), max(high, np.ceil(low)) + 0.5), is_cut)


def read_range(env: Env, subs: Sequence[Node], sups: Sequence[Node], body: Node) -> Range:
    found, waiting = Range(), list[str]()
    limit = [sup for sup in sups if str(sup) not in ("+", "-")]
    for sub in (item for sub in subs for item in listed_under(sub)):
        if isinstance(sub, Chain):
            _read_condition(env, sub, limit, waiting, found, body)
            waiting = []
        elif (letters := letters_of(sub)) and letters[-1] in ("even", "odd"):
            found.conditions.append(Chain((Name(letters[0]), Name(letters[-1])), ("∈",)))
            waiting += [letter for letter in letters[:-1] if letter not in _names(found)]
        elif letters and (letters[0] in body.names or not _is_set(env, sub)):
            waiting += letters
        elif str(sub) == "1" and limit:
            index = Name(_free_indices(env, body)[0])
            _read_condition(env, Chain((index, sub), ("=",)), limit, [], found, body)
        else:
            index = Name(_free_indices(env, body)[0])
            _read_condition(env, Chain((index, sub), ("∈",)), [], [], found, body)
    found.variables += [_variable(env, name) for name in waiting]
    if not found.variables:
        found.variables = [_variable(env, name) for name in _free_indices(env, body)]
    return found


def _names(found: Range) -> list[str]:
    return [variable.name for variable in found.variables]


def _is_set(env: Env, node: Node) -> bool:
    is_known = isinstance(node, Name) and (node.text in ("ℤ", "ℕ") or env.scope.bare(node.text))
    return bool(is_known) and isinstance(env.value(node), Subset | Interval)


def _read_condition(
    env: Env, chain: Chain, limit: list[Node], waiting: list[str], found: Range, body: Node
) -> None:
    (first, second, *rest), sign = chain.members, chain.signs[0]
    names = [name for name in dict.fromkeys([*waiting, *letters_of(first)]) if name not in _names(found)]
    is_index = bool(letters_of(first)) and bool(names)
    if is_index and sign == "=" and (limit or "…" in second.names):
        ends = (second, limit[0]) if limit else (factors(second)[0], factors(second)[-1])
        _add_between(env, names, *ends, found)
    elif (
        len(rest) == 1
        and set(chain.signs) == {"≤"}
        and letters_of(second)
        and str(second) not in _names(found)
    ):
        _add_between(env, [*waiting, *letters_of(second)], first, rest[0], found)
    elif is_index and sign == "∈" and isinstance(first, Group) and not str(second).startswith("ℤ"):
        # A set of pairs is declared as the set of their first members.
        found.variables += [_variable(env, name) for name in names]
        found.conditions.append(Chain((first.items[0], second), ("∈",)))
    elif is_index and sign in "∈∉" and (hull := _hull_of(env, second, names)):
        found.variables += [_listed(env, name, hull) for name in names]
        found.conditions += [Chain((Name(name), second), (sign,)) for name in names]
    else:
        mentioned = [str(node) for node in chain.walk() if isinstance(node, Name)]
        indices = [name for name in mentioned if env.scope.is_index(name)]
        fresh = [name for name in indices if name not in env.bound] or indices
        if is_index and (len(names) > 1 or not found.variables):
            is_pair = not waiting and str(second) in fresh and str(second) in body.names
            names += [str(second)] if is_pair and env.choose(("both letters", chain)) else []
        else:
            names = waiting or ([] if found.variables else fresh[:1])
        found.variables += [_variable(env, name) for name in names]
        if not (sign in "∈⊂" and (head(second) in ("ℝ", "R", "M°") or (sign == "⊂" and "…" in second.names))):
            found.conditions.append(chain)


def _hull_of(env: Env, collection: Node, names: list[str]) -> Interval | None:
    if head(collection) in ("ℝ", "R", "M°"):
        return None
    if str(collection) == "Z" and not env.scope.bare("Z"):
        collection = Name("ℤ")
    return _hull(env.value(collection))


def _add_between(env: Env, names: list[str], low: Node, high: Node, found: Range) -> None:
    interval = Interval(real(scalar(env.value(low))), real(scalar(env.value(high))), is_whole=True)
    for name in names:
        variable = _listed(env, name, interval)
        variable.is_stated = True
        found.variables.append(variable)
        if interval.low.size > 1 or interval.high.size > 1:
            found.conditions.append(Chain((low, Name(name), high), ("≤", "≤")))


def _variable(env: Env, name: str) -> Variable:
    if not env.scope.is_index(name) and not env.run.world.setting.is_index(name) and env.scope.bare(name):
        value = Env(env.run, env.scope).value(Name(name))
        if isinstance(value, Subset):
            size = shape(value.mask)[0]
            return Variable(name, np.array(list(cartesian([False, True], repeat=size)))[..., None])
        if name not in "ijkl":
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
        return [free[env.choose(("index of a bare sum", body), min(len(free), 3))]]
    ways = [[name] for name in free] + ([free] if len(free) > 1 else [])
    return ways[env.choose(("index of a bare sum", body), len(ways))]
