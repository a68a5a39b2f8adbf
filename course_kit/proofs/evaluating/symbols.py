"""Symbols with their scripts and arguments, and how what is written is matched to one of them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import Any

from course_kit.proofs.reading.binding import free_names
from course_kit.proofs.reading.tree import Group, Name, Node, Number, Product, Scripted, Sum, product
from course_kit.proofs.reading.vocabulary import CURLY, HAT

MARKS = "*", "′", "⊤", "!", "+", "-", "⊥"

_TYPED_FOR = dict(zip("abslemg", "αβσλεμγ", strict=True))


class Role(Enum):
    # The problem fixes its meaning.
    GIVEN = auto()
    # A line that uses it speaks of every value of it, and a student may give it a particular one.
    ANY = auto()
    # The problem does not name it, but this is what students mostly mean by it.
    USUAL = auto()
    # The student has defined it.
    OWN = auto()


@dataclass(frozen=True)
class Slot:
    """One script of a symbol: a parameter, like the j of c_j, or a part of its name, like the p of C_p."""

    text: str
    is_parameter: bool = False


@dataclass(eq=False)
class Symbol:
    name: str
    role: Role
    # The symbols that its formula refers to.
    scope: "Scope"
    subs: tuple[Slot, ...] = ()
    sups: tuple[Slot, ...] = ()
    arguments: tuple[str, ...] = ()
    formula: Node | None = None
    # Takes an environment and a name to seed with.
    draw: Callable[[Any, str], Any] | None = None
    is_random: bool = False
    # For an index, the set that it runs over.
    domain: Node | None = None
    # It was defined by its square.
    is_squared: bool = False
    # Why a line that uses it may have been misread.
    doubt: str = ""
    # The given symbol whose name it has taken.
    replaces: "Symbol | None" = None

    @property
    def is_plain(self) -> bool:
        return not self.arguments and not any(slot.is_parameter for slot in (*self.subs, *self.sups))

    @property
    def form(self) -> Node:
        """As it is written, with its parameters."""
        subs, sups = (
            tuple(Number(slot.text) if slot.text.isdigit() else Name(slot.text) for slot in side)
            for side in (self.subs, self.sups)
        )
        name = Scripted(Name(self.name), subs, sups) if subs or sups else Name(self.name)
        return Product((name, Group("()", tuple(map(Name, self.arguments))))) if self.arguments else name

    @property
    def written(self) -> str:
        return str(self.form).replace(" ", "").replace(CURLY, "")

    @cached_property
    def free_letters(self) -> frozenset[str]:
        """The generic letters that its value depends on."""
        own = {*self.arguments, *(slot.text for slot in (*self.subs, *self.sups) if slot.is_parameter)}
        names, waiting, seen = set[str](), [self], {self}
        for symbol in waiting:
            mentioned = set(free_names(symbol.formula) if symbol.formula else ()) - set(symbol.arguments)
            mentioned -= {slot.text for slot in (*symbol.subs, *symbol.sups) if slot.is_parameter}
            names |= {name for name in mentioned if symbol.scope.is_generic(name)}
            found = {other for name in mentioned for other in symbol.scope.symbols.get(name, ())} - seen
            waiting += found
            seen |= found
        return frozenset(names - own)

    @property
    def pattern(self) -> tuple[Any, ...]:
        slots = [
            tuple("" if slot.is_parameter else slot.text for slot in side) for side in (self.subs, self.sups)
        ]
        return self.name, *slots, len(self.arguments)


@dataclass(eq=False)
class Scope:
    symbols: dict[str, tuple[Symbol, ...]] = field(default_factory=dict)

    def __iter__(self) -> Iterator[Symbol]:
        return (symbol for alike in self.symbols.values() for symbol in alike)

    def add(self, symbol: Symbol) -> None:
        """The latest comes first."""
        others = (other for other in self.symbols.get(symbol.name, ()) if other.pattern != symbol.pattern)
        self.symbols[symbol.name] = symbol, *others

    def extended(self, symbol: Symbol) -> "Scope":
        scope = Scope(dict(self.symbols))
        scope.add(symbol)
        return scope

    def bare(self, name: str) -> Symbol | None:
        return next((s for s in self.symbols.get(name, ()) if not s.subs and not s.sups), None)

    def is_generic(self, name: str) -> bool:
        return (symbol := self.bare(name)) is not None and symbol.role is Role.ANY

    def is_index(self, name: str) -> bool:
        return (symbol := self.bare(name)) is not None and symbol.domain is not None


@dataclass
class Match:
    symbol: Symbol
    given: dict[str, Node]
    omitted: list[str]
    # The scripts that are left for their usual meaning.
    subs: list[Node]
    sups: list[Node]
    explained: int
    # Part of the symbol's name was not written, as with β̂ for β̂_λ.
    is_cut_short: bool = False
    # Another letter was written, as with b for β.
    is_stand_in: bool = False
    typed: str = ""

    @property
    def is_guess(self) -> bool:
        return self.is_cut_short or self.is_stand_in or self.symbol.role is Role.USUAL


def matches(
    scope: Scope, name: str, subs: Sequence[Node], sups: Sequence[Node], is_called: bool
) -> list[Match]:
    """The best first. A guess is offered only where there is nothing else, and just one of them."""

    def under(name: str) -> list[Match]:
        return [_match(symbol, subs, sups) for symbol in scope.symbols.get(name, ())]

    found = under(name)
    if words := {
        label(script) for script in (*subs, *sups) if len(label(script)) > 2 and label(script).isalpha()
    }:
        # A label such as "ols" says which symbol is meant, whatever letter carries it.
        labelled = [
            symbol for symbol in scope if words & {slot.text for slot in (*symbol.subs, *symbol.sups)}
        ]
        found = (
            found
            if any(match.symbol in labelled for match in found)
            else [_match(s, subs, sups) for s in labelled] or found
        )
    found = found or under(name.replace(CURLY, "") if CURLY in name else name[:1] + CURLY + name[1:])
    greek = _TYPED_FOR.get(name[:1], "") + name[1:]
    others = under(greek) or under(name + HAT) or under(greek + HAT)
    # A bare e is ε, even where there are unit vectors e_i.
    found = [] if name == "e" and not subs and others and all(match.omitted for match in found) else found
    # Even beside a b of the student's own, b1 may be β_1.
    if not found or (
        (any(isinstance(sub, Number) for sub in subs) or Name("*") in sups)
        and not any(match.explained for match in found)
    ):
        others = [match for match in others if not found or match.explained > 1]
        for match in others:
            match.is_stand_in = True
        found += others
    for match in found:
        match.typed = name
    if not (whole := [match for match in found if not match.is_cut_short]):
        found = [match for match in found if match.explained == max(other.explained for other in found)]
        whole = found if len({(m.symbol.subs, m.symbol.sups) for m in found}) == 1 else []
    return sorted(whole, key=lambda m: (-m.explained, bool(m.symbol.arguments) != is_called, len(m.omitted)))


def _match(symbol: Symbol, subs: Sequence[Node], sups: Sequence[Node]) -> Match:
    below = split(subs[0], len(symbol.subs)) if len(subs) == 1 else list(subs)
    match = Match(symbol, {}, [], below, list(sups), 0)
    sides = (symbol.subs, match.subs, match.sups), (symbol.sups, match.sups, match.subs)
    for slots, same, other in sides:
        for slot in (slot for slot in slots if not slot.is_parameter):
            is_label = slot.text.isalpha() and len(slot.text) > 1
            if _take(slot.text, same) or (is_label and _take(slot.text, other)):
                match.explained += 2
            else:
                match.is_cut_short = True
    for slots, same, _ in sides:
        for slot in (slot for slot in slots if slot.is_parameter):
            usable = [
                n
                for n in same
                if same is match.subs or not (isinstance(n, Number) or str(n) in (*MARKS, "T"))
            ]
            if usable:
                same.remove(usable[0])
                match.given[slot.text] = usable[0]
                match.explained += 1
            else:
                match.omitted.append(slot.text)
    return match


def label(script: Node) -> str:
    """The same for (1) and 1, and for ols and OLS."""
    text = str(script).replace(" ", "").strip("(){}")
    return text.lower() if len(text) > 1 and text.isascii() else text


def _take(text: str, scripts: list[Node]) -> bool:
    found = [script for script in scripts if label(script) == text]
    if found:
        scripts.remove(found[0])
    return bool(found)


def split(script: Node, count: int) -> list[Node]:
    """The indices of X_{ij}, V_{11} and β_{-1k}, where `count` are wanted."""
    if count != 2:
        return [script]
    if isinstance(script, Number) and len(script.text) == 2:
        return [Number(digit) for digit in script.text]
    if isinstance(script, Product) and len(script.items) == 2:
        return list(script.items)
    if isinstance(script, Group) and len(script.items) == 2:
        return list(script.items)
    if isinstance(script, Sum) and isinstance(end := script.terms[-1], Product):
        if isinstance(end.items[-1], Name):
            return [Sum(script.signs, (*script.terms[:-1], product(end.items[:-1]))), end.items[-1]]
    return [script]
