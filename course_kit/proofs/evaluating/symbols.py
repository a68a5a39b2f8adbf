"""Symbols with their scripts and arguments, and how what is written is matched to one of them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import Any

from course_kit.proofs.evaluating.marks import MARKS, TRANSPOSES, two_indices
from course_kit.proofs.reading.binding import free_names
from course_kit.proofs.reading.tree import Group, Name, Node, Number, Product, Scripted
from course_kit.proofs.reading.vocabulary import CURLY, HAT

_TYPED_FOR = dict(zip("abslemg", "αβσλεμγ", strict=True))
# How much of what was written a script explains.
_BY_A_LABEL, _BY_A_PARAMETER = 2, 1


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
    def parameters(self) -> set[str]:
        return {*self.arguments, *(slot.text for slot in (*self.subs, *self.sups) if slot.is_parameter)}

    @property
    def is_plain(self) -> bool:
        return not self.parameters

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
        names, waiting, seen = set[str](), [self], {self}
        for symbol in waiting:
            mentioned = set(free_names(symbol.formula) if symbol.formula else ()) - symbol.parameters
            names |= {name for name in mentioned if symbol.scope.is_generic(name)}
            found = {other for name in mentioned for other in symbol.scope.named(name)} - seen
            waiting += found
            seen |= found
        return frozenset(names - self.parameters)

    @property
    def pattern(self) -> tuple[Any, ...]:
        """A symbol replaces one with the same pattern."""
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
        others = (other for other in self.named(symbol.name) if other.pattern != symbol.pattern)
        self.symbols[symbol.name] = symbol, *others

    def extended(self, symbol: Symbol) -> "Scope":
        scope = Scope(dict(self.symbols))
        scope.add(symbol)
        return scope

    def named(self, name: str) -> tuple[Symbol, ...]:
        return self.symbols.get(name, ())

    def functions(self, name: str) -> list[Symbol]:
        return [symbol for symbol in self.named(name) if symbol.arguments]

    def bare(self, name: str) -> Symbol | None:
        return next((s for s in self.named(name) if not s.subs and not s.sups), None)

    def is_generic(self, name: str) -> bool:
        return (symbol := self.bare(name)) is not None and symbol.role is Role.ANY

    def is_index(self, name: str) -> bool:
        return (symbol := self.bare(name)) is not None and symbol.domain is not None

    def is_variable(self, name: str) -> bool:
        return self.is_generic(name) and not self.is_index(name)

    def variables_of(self, node: Node) -> list[str]:
        return [name for name in free_names(node) if self.is_variable(name)]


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
    # A is typed for 𝒜 and 𝒜 for A.
    other_font = name.replace(CURLY, "") if CURLY in name else name[:1] + CURLY + name[1:]
    symbols = _by_label(scope, name, (*subs, *sups)) or scope.named(name) or scope.named(other_font)
    own = [_match(symbol, name, subs, sups) for symbol in symbols]
    stand_ins = [_match(symbol, name, subs, sups, is_stand_in=True) for symbol in _typed_as(scope, name)]
    # A bare e is ε, even where there are unit vectors e_i.
    if not own or (name == "e" and not subs and stand_ins and all(match.omitted for match in own)):
        return _best_first(stand_ins, is_called)
    # Even beside a b of the student's own, b1 may be β_1.
    is_marked = any(isinstance(sub, Number) for sub in subs) or Name("*") in sups
    if is_marked and not any(match.explained for match in own):
        own += [match for match in stand_ins if match.explained >= _BY_A_LABEL]
    return _best_first(own, is_called)


def _by_label(scope: Scope, name: str, scripts: Sequence[Node]) -> list[Symbol]:
    """A word such as "ols" says which symbol is meant, whatever letter carries it."""
    if not (labels := {text for text in map(label, scripts) if len(text) > 2 and text.isalpha()}):
        return []
    labelled = [s for s in scope if any(slot.text in labels for slot in (*s.subs, *s.sups))]
    return [] if any(symbol.name == name for symbol in labelled) else labelled


def _typed_as(scope: Scope, name: str) -> tuple[Symbol, ...]:
    """b is typed for β, for b̂ or for β̂."""
    if name[:1] not in _TYPED_FOR:
        return scope.named(name + HAT)
    greek = _TYPED_FOR[name[0]] + name[1:]
    return scope.named(greek) or scope.named(name + HAT) or scope.named(greek + HAT)


def _best_first(found: list[Match], is_called: bool) -> list[Match]:
    """A name that was cut short will do only where it can be completed in just one way."""
    if not (kept := [match for match in found if not match.is_cut_short]):
        nearest = [match for match in found if match.explained == max(other.explained for other in found)]
        kept = nearest if len({(m.symbol.subs, m.symbol.sups) for m in nearest}) == 1 else []
    return sorted(kept, key=lambda m: (-m.explained, bool(m.symbol.arguments) != is_called, len(m.omitted)))


def _match(
    symbol: Symbol, typed: str, subs: Sequence[Node], sups: Sequence[Node], is_stand_in: bool = False
) -> Match:
    below, above = two_indices(subs) if len(symbol.subs) == 2 else list(subs), list(sups)
    match = Match(symbol, {}, [], below, above, 0, is_stand_in=is_stand_in, typed=typed)
    slots = [(slot, below, above) for slot in symbol.subs] + [(slot, above, below) for slot in symbol.sups]
    # Labels take their scripts first, and parameters get what is left. A word may stand on either side.
    for slot, same, other in sorted(slots, key=lambda entry: entry[0].is_parameter):
        is_word = slot.text.isalpha() and len(slot.text) > 1
        if not slot.is_parameter:
            if _take(slot.text, same) or (is_word and _take(slot.text, other)):
                match.explained += _BY_A_LABEL
            else:
                match.is_cut_short = True
        elif usable := [script for script in same if same is below or not _is_power_or_mark(script)]:
            same.remove(usable[0])
            match.given[slot.text] = usable[0]
            match.explained += _BY_A_PARAMETER
        else:
            match.omitted.append(slot.text)
    return match


def _is_power_or_mark(script: Node) -> bool:
    return isinstance(script, Number) or str(script) in (*MARKS, *TRANSPOSES)


def label(script: Node) -> str:
    """The same for (1) and 1, and for ols and OLS."""
    text = str(script).replace(" ", "").strip("(){}")
    return text.lower() if len(text) > 1 and text.isascii() else text


def _take(text: str, scripts: list[Node]) -> bool:
    found = [script for script in scripts if label(script) == text]
    if found:
        scripts.remove(found[0])
    return bool(found)
