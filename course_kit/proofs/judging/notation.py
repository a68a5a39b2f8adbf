"""The symbols in force at a point of a proof, as the student adds to the problem's."""

from contextlib import suppress
from dataclasses import dataclass, field, replace

import numpy as np

from course_kit.proofs.evaluating.context import Env
from course_kit.proofs.evaluating.functions import FUNCTIONS
from course_kit.proofs.evaluating.symbols import Match, Role, Scope, Symbol, matches
from course_kit.proofs.evaluating.values import Value, described, is_number, numeric, shape
from course_kit.proofs.judging.examining.letters import MINIMISER
from course_kit.proofs.judging.examining.trial import Bench
from course_kit.proofs.judging.findings import Definition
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
    Scripted,
    factors,
    head,
    unscripted,
)
from course_kit.proofs.reading.vocabulary import HAT
from course_kit.proofs.settings import declarations
from course_kit.word_set import word_set

_OPERATORS = frozenset({*FUNCTIONS, *BINDERS, "Var", "Cov", "norm", "lim"})
_OPERATORS_WHEN_CALLED = word_set("E P V Σ")
# A superscript with more parts is an exponent, and no part of a name.
_LONGEST_LABEL = 4


@dataclass
class Notation:
    scope: Scope
    readings: list[Definition] = field(default_factory=list)

    def match(self, target: Node) -> Match | None:
        first, *call = factors(target)
        found = matches(self.scope, head(first), *unscripted(first)[1:], bool(call))
        return found[0] if found else None

    def is_sure(self, target: Node) -> bool:
        found = self.match(target)
        return found is not None and not found.is_guess

    def is_free(self, name: str) -> bool:
        """Whether the student may give it a value: it is new, generic, or drawn once for each instance."""
        symbol = self.scope.bare(name)
        if not symbol or symbol.role is Role.ANY or was_generic(symbol):
            return True
        return len(name) == 1 and not symbol.is_random and symbol.draw is not None

    def shape(self, bench: Bench, node: Node, symbol: Symbol | None = None) -> tuple[int, int] | None:
        try:
            value = bench.value(node, self.scope.extended(symbol) if symbol else self.scope)[0]
        except Unchecked:
            return None
        return shape(value) if isinstance(value, np.ndarray) else None

    def blank(
        self, target: Node, meaning: Node | None, role: Role = Role.OWN, is_cued: bool = False
    ) -> Symbol | None:
        """The symbol that `target` would name, if it can name one."""
        first = factors(target)[0]
        if self._is_operator(target, is_cued):
            return None
        if isinstance(target, Scripted) and target.sups == (Number("2"),) and not self.is_sure(target):
            # L² = … defines L.
            root = self.blank(replace(target, sups=()), meaning, role)
            return root and replace(root, is_squared=True)
        if any(len([*script.walk()]) > _LONGEST_LABEL for script in unscripted(first)[2]):
            return None
        symbol = declarations.blank(target, role, self.scope, self._parameters(meaning) - {head(first)})
        is_given_norm = symbol and symbol.name in ("‖‖", "⟨⟩") and symbol.name in self.scope.symbols
        return None if is_given_norm else symbol

    def _is_operator(self, target: Node, is_cued: bool) -> bool:
        """V(β) = … names a function of β, and V(Y) = … is about a variance."""
        first, *call = factors(target)
        if head(first) not in _OPERATORS_WHEN_CALLED or not call:
            return head(first) in _OPERATORS
        has_free_argument = len(call[0].names) == 1 and self.is_free(*call[0].names)
        return not (has_free_argument and (is_cued or head(first) == "V"))

    def _parameters(self, meaning: Node | None) -> set[str]:
        """The letters that a script may stand for every value of, like the j of c_j."""
        mentioned = meaning.names if meaning else frozenset()
        unknown = {
            name for name in mentioned - self.scope.symbols.keys() if name.islower() and len(name) == 1
        }
        generic = [symbol for symbol in self.scope if symbol.role is Role.ANY and symbol.is_plain]
        return unknown | {symbol.name for symbol in generic if symbol.domain or symbol.name in mentioned}

    def add(self, symbol: Symbol) -> None:
        """It displaces whatever the student called so before, under any index."""
        kept = [other for other in self.scope.symbols.get(symbol.name, ()) if _can_stay(other, symbol)]
        symbols = {**self.scope.symbols, symbol.name: (symbol, *kept)}
        if all(other.role is Role.ANY and other.arguments for other in symbols.get(symbol.name + HAT, ())):
            # That was the transform of the former function.
            symbols.pop(symbol.name + HAT, None)
        self.scope = Scope(symbols)

    def record(self, target: Node, sign: str, meaning: Node, remark: str = "") -> None:
        self.readings.append(Definition(Chain((target, meaning), (sign,)), remark))

    def define(self, bench: Bench, blank: Symbol, meaning: Side, doubt: str = "") -> None:
        alike = self.scope.symbols.get(blank.name, ())
        replaced = next((old.replaces or old for old in alike if _labels(old) == _labels(blank)), None)
        symbol = replace(blank, doubt=doubt, replaces=replaced)
        if not meaning.is_readable:
            self._withdraw(symbol, f"I could not read your definition of {symbol.written}")
            return
        formula = Command("sqrt", (meaning.tree,)) if symbol.is_squared else meaning.tree
        self._declare_parameters(bench, symbol, formula)
        defined = replace(symbol, scope=self.scope, formula=formula)
        self.add(defined)
        self.record(
            symbol.form, "=", formula, _kind(bench, formula, defined.scope) if symbol.is_plain else ""
        )

    def _declare_parameters(self, bench: Bench, symbol: Symbol, formula: Node) -> None:
        domains = [other.domain for other in bench.setting.scope if other.domain]
        for slot in symbol.subs:
            if slot.is_parameter and slot.text not in self.scope.symbols and domains:
                self.declare_index(slot.text, domains[-1])
        for name in filter(self.is_free, symbol.arguments):
            # The u of s(u) = 1/(1 + e^{-u}) is a number, even where the problem has a vector u.
            real = declarations.drawn(Symbol(name, Role.ANY, self.scope), Name("real"))
            if not self.shape(bench, formula) and self.shape(bench, formula, real) == (1, 1):
                self.add(real)

    def name(self, target: Node, formula: Node) -> None:
        if symbol := self.blank(target, formula):
            self.add(replace(symbol, formula=formula))

    def declare_index(self, name: str, domain: Node) -> None:
        self.add(declarations.chosen(Symbol(name, Role.ANY, self.scope), domain, True))

    def normalise(self, bench: Bench, norm: Node) -> bool:
        """Meets the hypothesis that a norm of a generic vector, or its square, is 1."""
        for name in sorted(filter(self.scope.is_generic, norm.names)):
            for power in Number("1"), Number("0.5"):
                scaled = Command("frac", (Name(name), Scripted(Group("()", (norm,)), (), (power,))))
                symbol = Symbol(name, Role.OWN, self.scope, formula=scaled, replaces=self.scope.bare(name))
                with suppress(Unchecked):
                    value = numeric(bench.value(norm, self.scope.extended(symbol))[0])
                    if not is_number(bench.value(Name(name), self.scope)[0]) and np.allclose(value, 1):
                        self.add(symbol)
                        return True
        return False

    def make_generic_again(self, name: str) -> None:
        """After "take t = 1/2", a later "for t > 0" speaks of every t."""
        if (symbol := self.scope.bare(name)) and symbol.replaces and was_generic(symbol):
            self.add(symbol.replaces)

    def describe_in_words(self, target: Node, is_minimiser: bool = False) -> None:
        """After "let j be the largest", a line that fails for some j is not false."""
        if not (found := self.match(target)):
            return
        why = f"{target}{MINIMISER}" if is_minimiser else f"{target} is described in words"
        is_generic = found.symbol.role is Role.ANY
        is_another = is_generic or found.is_cut_short or (found.omitted and head(target).isupper())
        if is_generic and found.symbol.is_plain and not found.is_cut_short:
            self.add(replace(found.symbol, name=head(target), doubt=why, scope=self.scope))
        elif is_another and (symbol := self.blank(target, None)):
            self._withdraw(symbol, why)

    def _withdraw(self, symbol: Symbol, why: str) -> None:
        """Any line that uses it is left unchecked."""

        def draw(env: Env, seed: str) -> Value:
            raise Unchecked(why)

        subs, sups = (tuple(s for s in side if not s.is_parameter) for side in (symbol.subs, symbol.sups))
        self.add(replace(symbol, draw=draw, formula=None, arguments=(), subs=subs, sups=sups))


def was_generic(symbol: Symbol) -> bool:
    return symbol.replaces is not None and symbol.replaces.role is Role.ANY


def _can_stay(old: Symbol, new: Symbol) -> bool:
    """Whether what is written can tell two symbols of one name apart, as with C and C_p, or C and C(u)."""
    if _labels(old) != _labels(new):
        return True
    is_other_form = old.pattern != new.pattern
    if is_other_form and new.formula and old.name in new.formula.names:
        return True
    is_other_kind = bool(old.arguments) != bool(new.arguments) or (new.role is Role.ANY and bool(old.subs))
    return old.role is Role.GIVEN and (is_other_kind or (bool(old.arguments) and is_other_form))


def _labels(symbol: Symbol) -> list[str]:
    return [slot.text for slot in (*symbol.subs, *symbol.sups) if not slot.is_parameter]


def _kind(bench: Bench, formula: Node, scope: Scope) -> str:
    try:
        return described(bench.value(formula, scope)[0])
    except Unchecked as error:
        return f"which I cannot compute: {error}"
