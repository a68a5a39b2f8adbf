"""What a student defines and declares on the way."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace

import numpy as np

from course_kit.proofs.evaluating.context import Env
from course_kit.proofs.evaluating.functions import FUNCTIONS
from course_kit.proofs.evaluating.symbols import Match, Role, Scope, Symbol, matches
from course_kit.proofs.evaluating.values import (
    FunctionSpace,
    Interval,
    Listed,
    Space,
    Subset,
    Value,
    described,
    is_number,
    shape,
)
from course_kit.proofs.judging import letters
from course_kit.proofs.judging.findings import Definition
from course_kit.proofs.judging.trial import Bench
from course_kit.proofs.limits import Unchecked
from course_kit.proofs.reading.binding import BINDERS
from course_kit.proofs.reading.sentences import Side
from course_kit.proofs.reading.tree import (
    Chain,
    Command,
    Group,
    Name,
    Node,
    Number,
    Product,
    Scripted,
    factors,
    head,
    unscripted,
)
from course_kit.proofs.reading.vocabulary import HAT
from course_kit.proofs.settings import declarations

_OPERATORS = frozenset({*FUNCTIONS, *BINDERS, "Var", "Cov", "norm", "lim"})
_FUNCTION_SPACE = re.compile(r"[LlC]°?[\^_][12∞]|H$")


@dataclass
class Notation:
    scope: Scope
    readings: list[Definition] = field(default_factory=list)

    def match(self, target: Node) -> Match | None:
        first, *call = factors(target)
        found = matches(self.scope, head(first), *unscripted(first)[1:], bool(call))
        return found[0] if found else None

    def blank(
        self, target: Node, meaning: Node | None, role: Role = Role.OWN, is_cued: bool = False
    ) -> Symbol | None:
        name, is_called = head(factors(target)[0]), len(factors(target)) > 1
        if name in _OPERATORS or (
            name in ("E", "P", "V", "Σ") and is_called and not self._is_argument(target, is_cued)
        ):
            return None
        if isinstance(target, Scripted) and target.sups == (Number("2"),) and not self.is_sure(target):
            # L² = … defines L.
            root = self.blank(replace(target, sups=()), meaning, role)
            return root and replace(root, is_squared=True)
        mentioned = meaning.names if meaning else frozenset()
        unknown = {
            letter
            for letter in mentioned
            if letter not in self.scope.symbols and letter.islower() and len(letter) == 1
        }
        generic = {
            symbol.name
            for symbol in self.scope
            if symbol.role is Role.ANY and symbol.is_plain and (symbol.domain or symbol.name in mentioned)
        }
        if any(len([*script.walk()]) > 4 for script in unscripted(factors(target)[0])[2]):
            return None
        symbol = declarations.blank(target, role, self.scope, (generic | unknown) - {name})
        return (
            None if symbol and symbol.name in ("‖‖", "⟨⟩") and symbol.name in self.scope.symbols else symbol
        )

    def _is_argument(self, target: Node, is_cued: bool) -> bool:
        """V(β) = … names a function of β, and V(Y) = … is about a variance."""
        names = factors(target)[1].names
        return len(names) == 1 and self.is_free(*names) and (is_cued or head(factors(target)[0]) == "V")

    def is_free(self, name: str) -> bool:
        symbol = self.scope.bare(name)
        return (
            not symbol
            or Role.ANY in (symbol.role, symbol.replaces and symbol.replaces.role)
            or (len(name) == 1 and not symbol.is_random and symbol.draw is not None)
        )

    def normalise(self, bench: Bench, norm: Node) -> bool:
        """Meets the hypothesis that a norm of a generic vector, or its square, is 1."""
        for name in sorted(filter(self.scope.is_generic, norm.names)):
            for power in Number("1"), Number("0.5"):
                scaled = Command("frac", (Name(name), Scripted(Group("()", (norm,)), (), (power,))))
                symbol = Symbol(name, Role.OWN, self.scope, formula=scaled, replaces=self.scope.bare(name))
                with suppress(Unchecked):
                    value = bench.value(norm, self.scope.extended(symbol))[0]
                    if not is_number(bench.value(Name(name), self.scope)[0]) and np.allclose(value, 1):  # type: ignore[arg-type]
                        self._add(symbol)
                        return True
        return False

    def define(self, bench: Bench, symbol: Symbol, meaning: Side, doubt: str = "") -> None:
        old = next(
            (other for other in self.scope.symbols.get(symbol.name, ()) if _labels(other) == _labels(symbol)),
            None,
        )
        symbol = replace(symbol, doubt=doubt, replaces=old.replaces or old if old else None)
        if not meaning.is_readable:
            self.withdraw(symbol, f"I could not read your definition of {symbol.written}")
            return
        domains = [other.domain for other in bench.setting.scope if other.domain]
        for slot in symbol.subs:
            if slot.is_parameter and slot.text not in self.scope.symbols and domains:
                self.declare_index(slot.text, domains[-1])
        formula = Command("sqrt", (meaning.tree,)) if symbol.is_squared else meaning.tree
        for name in symbol.arguments:
            # The u of s(u) = 1/(1 + e^{-u}) is a number, even where the problem has a vector u.
            real = declarations.drawn(Symbol(name, Role.ANY, self.scope), Name("real"))
            if (
                self.is_free(name)
                and not self._shape(bench, formula)
                and self._shape(bench, formula, real) == (1, 1)
            ):
                self._add(real)
        symbol = replace(symbol, scope=self.scope, formula=formula)
        self._add(symbol)
        self.readings.append(Definition(Chain((symbol.form, formula), ("=",)), self._kind(bench, symbol)))

    def name(self, target: Node, formula: Node) -> None:
        if symbol := self.blank(target, formula):
            self._add(replace(symbol, formula=formula))

    def _kind(self, bench: Bench, symbol: Symbol) -> str:
        if not symbol.is_plain or not symbol.formula:
            return ""
        try:
            return described(bench.value(symbol.formula, symbol.scope)[0])
        except Unchecked as error:
            return f"which I cannot compute: {error}"

    def withdraw(self, symbol: Symbol, why: str) -> None:
        def draw(env: Env, seed: str) -> Value:
            raise Unchecked(why)

        slots = {
            side: tuple(slot for slot in getattr(symbol, side) if not slot.is_parameter)
            for side in ("subs", "sups")
        }
        self._add(replace(symbol, draw=draw, formula=None, arguments=(), **slots))  # type: ignore[arg-type]

    def _add(self, symbol: Symbol) -> None:
        """It displaces whatever the student called so before, under any index."""
        kept = [
            other
            for other in self.scope.symbols.get(symbol.name, ())
            if _labels(other) != _labels(symbol)
            or (
                other.role is Role.GIVEN
                and (
                    bool(other.arguments) != bool(symbol.arguments)
                    or (symbol.role is Role.ANY and other.subs)
                    or (other.arguments and other.pattern != symbol.pattern)
                )
            )
            or (
                (other.name in symbol.formula.names if symbol.formula else False)
                and other.pattern != symbol.pattern
            )
        ]
        symbols = {**self.scope.symbols, symbol.name: (symbol, *kept)}
        if all(other.role is Role.ANY and other.arguments for other in symbols.get(symbol.name + HAT, ())):
            # That was the transform of the former function.
            symbols.pop(symbol.name + HAT, None)
        self.scope = Scope(symbols)

    def declare_index(self, name: str, domain: Node) -> None:
        self._add(declarations.chosen(Symbol(name, Role.ANY, self.scope), domain, True))

    def make_generic_again(self, name: str) -> None:
        """After "take t = 1/2", a later "for t > 0" speaks of every t."""
        if (symbol := self.scope.bare(name)) and symbol.replaces and symbol.replaces.role is Role.ANY:
            self._add(symbol.replaces)

    def describe_in_words(self, target: Node, is_minimiser: bool) -> None:
        found, symbol, why = self.match(target), self.blank(target, None), f"{target} is described in words"
        if not found:
            return
        known, why = found.symbol, f"{target}{letters.MINIMISER}" if is_minimiser else why
        if known.role is Role.ANY and known.is_plain and not found.is_cut_short:
            self._add(replace(known, name=head(target), doubt=why, scope=self.scope))
        elif symbol and (
            known.role is Role.ANY or found.is_cut_short or (found.omitted and head(target).isupper())
        ):
            self.withdraw(symbol, why)

    def declare_random(self, target: Node, law: Node) -> None:
        if (symbol := self.blank(target, None, Role.GIVEN)) and symbol.is_plain:
            self._add(declarations.random(symbol, law))
            self.readings.append(Definition(Chain((target, law), ("~",))))

    def declare(self, bench: Bench, target: Node, collection: Node, is_put_forward: bool) -> bool:
        """Reads `target ∈ collection` as a declaration, if it is one."""
        if is_function_space(collection):
            return True
        found, symbol = self.match(target), self.blank(target, None, Role.ANY)
        sizes = _dimensions(collection, self.scope)
        if not symbol or not symbol.is_plain:
            return sizes is not None
        is_new = (
            not found
            or found.is_guess
            or (bool(found.subs or found.sups) and found.symbol.role is not Role.GIVEN)
        )
        if found and not is_new and found.symbol.role is Role.GIVEN:
            return sizes is not None
        if sizes is not None:
            kind = Product((Name("matrix"), Group("()", sizes))) if sizes else Name("real")
            if is_new or self._shape(bench, target) != self._shape(
                bench, Name("new"), declarations.drawn(replace(symbol, name="new", subs=(), sups=()), kind)
            ):
                self._add(declarations.drawn(symbol, kind))
                self.readings.append(Definition(Chain((target, collection), ("∈",)), "any one"))
            return True
        if isinstance(collection, Group) and collection.brackets == "()" and len(collection.items) == 2:
            collection = replace(collection, brackets="[]")
        if head(collection) == "Z" and "Z" not in self.scope.symbols:
            collection = Name("ℤ")
        try:
            value = bench.value(collection, self.scope)[0]
        except Unchecked:
            self._doubt_member(target)
            return False
        if isinstance(value, FunctionSpace) and (is_new or self.is_free(symbol.name)) and is_put_forward:
            self._add(replace(symbol, draw=lambda env, _: env.value(collection).member))
            return True
        is_listed = isinstance(value, Subset) or (isinstance(value, Interval) and value.is_whole)
        if found and not is_new and (found.symbol.role is Role.OWN or not found.symbol.draw):
            return False
        if found and not is_new and is_listed and (found.symbol.domain or isinstance(value, Subset)):
            # An index keeps its range, and this narrows it.
            return False
        if not isinstance(value, Interval | Listed | Space | Subset):
            self._doubt_member(target)
            return False
        self._add(declarations.chosen(symbol, collection, is_listed))
        self.readings += [Definition(Chain((target, collection), ("∈",)), "any one")] if is_new else []
        return True

    def _doubt_member(self, target: Node) -> None:
        """An arbitrary vector is no longer so once it is put in a set that I cannot draw from."""
        found = self.match(target)
        if found and found.symbol.role is Role.ANY and not (found.symbol.domain or found.symbol.arguments):
            self.describe_in_words(target, False)

    def declare_by_bounds(self, chain: Chain) -> bool:
        """A new letter in "for x > 0" or "let 0 < t < 1" is a real number."""
        before = self.scope
        rising = chain.members if chain.signs[0] in "<≤" else chain.members[::-1]
        for place, member in enumerate(rising):
            if isinstance(member, Name) and letters.is_letter(member.text) and not self.is_sure(member):
                below, above = (
                    [end for end in ends if isinstance(end, Number)]
                    for ends in (rising[:place], rising[place:])
                )
                low = (
                    below[-1]
                    if below and chain.signs[0] != "≠"
                    else Number("0" if above != [Number("0")] else "-3")
                )
                ends = low, above[0] if above and chain.signs[0] != "≠" else Name("∞")
                symbol = Symbol(member.text, Role.ANY, self.scope)
                is_exact = all(isinstance(other, Number) or other is member for other in rising)
                self._add(
                    declarations.chosen(
                        replace(symbol, doubt="" if is_exact else f"I am not sure what {member} is"),
                        Group("[]", ends),
                        False,
                    )
                )
        return self.scope is not before

    def is_sure(self, target: Node) -> bool:
        return bool(found := self.match(target)) and not found.is_guess  # type: ignore[union-attr]

    def _shape(self, bench: Bench, node: Node, symbol: Symbol | None = None) -> tuple[int, int] | None:
        try:
            value = bench.value(node, self.scope.extended(symbol) if symbol else self.scope)[0]
        except Unchecked:
            return None
        return shape(value) if isinstance(value, np.ndarray) else None


def is_function_space(collection: Node) -> bool:
    """Such as L². Every function of my instances is in it."""
    return bool(_FUNCTION_SPACE.match(str(collection)))


def _labels(symbol: Symbol) -> list[str]:
    return [slot.text for slot in (*symbol.subs, *symbol.sups) if not slot.is_parameter]


def _dimensions(collection: Node, scope: Scope) -> tuple[Node, ...] | None:
    """Those of ℝ, ℝ^p or ℝ^{n×p}."""
    base, subs, sups = unscripted(collection)
    if subs or not (str(base) == "ℝ" or (str(base) == "R" and "R" not in scope.symbols)):
        return None
    if any(str(sup) in "+*" for sup in sups):
        return None
    return (
        tuple(size for sup in sups for size in factors(sup) if str(size) not in ("×", "x", "*"))
        if not sups or isinstance(sups[0], Product)
        else sups
    )
