"""Read the lines of a setting. docs/proofs.md has their language."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from course_kit.proofs.evaluating.context import Size, World
from course_kit.proofs.evaluating.symbols import Role, Scope, Symbol
from course_kit.proofs.limits import Unchecked
from course_kit.proofs.reading.habits import tidied
from course_kit.proofs.reading.parser import parse
from course_kit.proofs.reading.tokens import Token, tokens
from course_kit.proofs.reading.tree import Group, Node, Number, factors
from course_kit.proofs.reading.vocabulary import SPELLED, Kind
from course_kit.proofs.settings import declarations, draws
from course_kit.proofs.settings.routines import ROUTINES
from course_kit.source.percent import Slip

Lines = tuple[tuple[int, str], ...]
_OPENING = re.compile(r"(any|hidden|usually|assume|case|functions on) ")
_NOTE = re.compile(r"\s+# ")
_BUILT_IN = frozenset({*draws.FIXED, *ROUTINES, "uniform", "Bernoulli", "Poisson"})
_ROLES = {"any": Role.ANY, "usually": Role.USUAL}
_WORD = re.compile(r"\\(?:mathrm|operatorname)\s*\{([A-Za-z]{2,})\}")


@dataclass(frozen=True)
class Entry:
    """What `check.notation` says of one line."""

    tex: str
    note: str
    is_generic: bool


@dataclass(eq=False)
class Setting:
    words: frozenset[str]
    scope: Scope = field(default_factory=Scope)
    assumptions: list[Node] = field(default_factory=list)
    # Conditions that a student may take for granted, or state in words.
    cases: list[Group] = field(default_factory=list)
    entries: dict[str, Entry] = field(default_factory=dict)
    sizes: set[Symbol] = field(default_factory=set)
    hidden: set[Symbol] = field(default_factory=set)
    lines: dict[Symbol | Node, int] = field(default_factory=dict)
    is_unit_interval: bool = False
    _worlds: dict[Size, World] = field(default_factory=dict)

    def world(self, size: Size) -> World:
        if size not in self._worlds:
            self._worlds[size] = World(size, self.scope, self.is_unit_interval)
        return self._worlds[size]


def words_in(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(text)).difference(SPELLED)


@lru_cache(maxsize=16)
def read_setting(lines: Lines) -> Setting:
    """A later line replaces an earlier one for the same symbol, also within the symbols that rest on it."""
    setting = Setting(words_in("\n".join(text for _, text in lines)))
    for number, text in lines:
        try:
            if text.strip():
                _read_line(setting, text, number)
        except Unchecked as error:
            raise Slip(number, f"this line of a setting cannot be read: {error}") from None
    return setting


def _read_line(setting: Setting, text: str, number: int) -> None:
    line, *note = _NOTE.split(text.strip(), maxsplit=1)
    opening = _OPENING.match(line)
    word, rest = (opening[1], line[opening.end() :]) if opening else ("", line)
    if word == "functions on":
        if rest.replace(" ", "") != "[0,1]":
            raise Unchecked("functions live on the whole line, unless they live on [0, 1]")
        setting.is_unit_interval = True
        return
    stream = tidied(tokens(rest, setting.words | _BUILT_IN, True))
    if word in ("assume", "case"):
        conditions = _listed(stream)
        (setting.assumptions if word == "assume" else setting.cases).append(conditions)
        setting.lines[conditions] = number
        return
    place = _place_of_sign(stream)
    symbols = _declare(setting, stream, place, _ROLES.get(word, Role.GIVEN))
    setting.lines.update(dict.fromkeys(symbols, number))
    if word in ("hidden", "usually"):
        setting.hidden.update(symbols)
        return
    names = rest[: stream[place].start].strip()
    earlier = setting.entries[names].note if names in setting.entries else ""
    setting.entries[names] = Entry(names, note[0] if note else earlier, is_generic=word == "any")


def _declare(setting: Setting, stream: Sequence[Token], place: int, role: Role) -> list[Symbol]:
    """Each of the symbols before the sign at `place`."""
    targets, meaning, symbols = _listed(stream[:place]), parse(stream[place + 1 :]), []
    for target in targets.items:
        symbols.append(_symbol(setting, target, stream[place].value, meaning, role))
        setting.scope.add(symbols[-1])
    if isinstance(meaning, Number):
        setting.sizes.update(symbols)
    return symbols


def _listed(stream: Sequence[Token]) -> Group:
    listed = parse([Token(Kind.OPEN, "(", 0, 0), *stream, Token(Kind.CLOSE, ")", 0, 0)])
    if not isinstance(listed, Group):
        raise Unchecked("its brackets do not match")
    return listed


def _place_of_sign(stream: Sequence[Token]) -> int:
    depth = 0
    for place, token in enumerate(stream):
        depth += (token.kind is Kind.OPEN) - (token.kind is Kind.CLOSE)
        if not depth and token.value in ("=", ":", "∈", "~"):
            return place
    raise Unchecked("it needs one of =, :, \\in and \\sim")


def _symbol(setting: Setting, target: Node, sign: str, meaning: Node, role: Role) -> Symbol:
    generic = [symbol.name for symbol in setting.scope if symbol.role is Role.ANY] if sign == "=" else []
    symbol = declarations.blank(target, role, setting.scope, generic)
    if not symbol:
        raise Unchecked(f"{target} is not the form of a symbol")
    if sign == "=":
        return replace(symbol, formula=meaning)
    if not symbol.is_plain:
        raise Unchecked("only a symbol with no argument can be drawn")
    if sign == "∈":
        is_index = role is Role.ANY and declarations.is_whole_numbers(meaning)
        return declarations.chosen(symbol, meaning, is_index)
    if sign == "~":
        return declarations.random(symbol, meaning)
    kind, *brackets = factors(meaning)
    draws.require_kind(str(kind), sum(len(bracket.children()) for bracket in brackets))
    return declarations.drawn(symbol, meaning)
