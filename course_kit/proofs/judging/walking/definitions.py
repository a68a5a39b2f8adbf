"""Whether an equality defines its left side, or claims something of it."""

from dataclasses import dataclass, replace

import numpy as np

from course_kit.proofs.evaluating.names import Unknown
from course_kit.proofs.evaluating.symbols import Match, Role, Symbol
from course_kit.proofs.evaluating.values import Misfit
from course_kit.proofs.judging.examining.letters import symbols_in
from course_kit.proofs.judging.notation import was_generic
from course_kit.proofs.judging.proof import Link, Proof
from course_kit.proofs.limits import Unchecked
from course_kit.proofs.reading.cues import Mood, Statement
from course_kit.proofs.reading.sentences import Side
from course_kit.proofs.reading.tokens import Token
from course_kit.proofs.reading.tree import Name, Node, Number, factors
from course_kit.proofs.reading.vocabulary import BAR, CURLY, HAT
from course_kit.word_set import word_set

# These have a meaning with no definition, which the first two readily give up.
_OFTEN_REUSED = word_set("I e")
_CUSTOMARY = _OFTEN_REUSED | word_set("i δ Φ")
# These may introduce a name, but more often recall what it stands for.
_RECALLS = word_set(
    "with avec where où write writing écrit écrivons to à substitute substituting apply applying"
)
_DATA = word_set("X Y")
_ARITHMETIC = word_set("/ · × *")
_LONGEST_NAME = 3  # letters, past which it is a word
_LONGEST_TARGET = 6  # tokens


def defines(proof: Proof, statement: Statement, target: Side, sign: Token, meaning: Side) -> bool:
    """It takes the definition in."""
    notation, tree = proof.notation, meaning.tree if meaning.is_readable else None
    is_cued = statement.mood in (Mood.DEFINE, Mood.SUPPOSE) or sign.value != "="
    if not target.is_readable or not (symbol := notation.blank(target.tree, tree, is_cued=is_cued)):
        return False
    found = notation.match(target.tree)
    if found or symbol.name.endswith((HAT, BAR)) or symbol.name in _CUSTOMARY:
        link = proof.link(statement, target, replace(sign, value="="), meaning)
        if not _Rival(proof, statement, symbol, link, is_cued).takes_the_name(found):
            return False
    doubt = ""
    if symbol.subs and _is_one_case(proof, statement):
        doubt = f"{symbol.written} is defined case by case"
    elif found and found.symbol.role is Role.OWN and not is_cued:
        doubt = f"{symbol.written} has two meanings"
    notation.define(proof.bench(), symbol, meaning, doubt)
    return True


def _is_one_case(proof: Proof, statement: Statement) -> bool:
    """As in "s_j = 1 if β_j > 0"."""
    is_trailed = any(s.is_trailing and s.mood is Mood.SUPPOSE for s in proof.after(statement)[:1])
    return is_trailed and any(h.sentence == statement.sentence for h in proof.around.hypotheses[-1:])


@dataclass(frozen=True)
class _Rival:
    """A would-be definition of a name that has a meaning already."""

    proof: Proof
    statement: Statement
    symbol: Symbol
    # The same line, examined as a claim.
    link: Link
    # By "let", ":=" or the like.
    is_cued: bool

    def takes_the_name(self, found: Match | None) -> bool:
        examined = self.link.examined
        if examined.holds and not (found and found.is_guess and self.is_cued):
            return False
        is_exponential = self.symbol.name == "e" and self.symbol.sups and examined.outcome
        if is_exponential and not self.is_cued:
            return False
        if not found:
            return self.is_cued or isinstance(examined.error, Unknown) or self.symbol.name in _OFTEN_REUSED
        known = found.symbol
        if found.is_guess or known.name != self.symbol.name:
            return self._displaces_guess(found)
        is_case_of_own = known.role is Role.OWN and not self.is_cued and examined.is_partial
        if is_case_of_own or self._is_about_one_value(known):
            return False
        if (known.role is Role.ANY and known.draw) or was_generic(known):
            return self.is_cued or not self._is_circular()
        return self._displaces_fixed(found)

    def _displaces_guess(self, found: Match) -> bool:
        """L may be 𝓛 typed in a hurry, or the likelihood whose logarithm that is. Only its use so far can tell."""
        name, meaning = self.symbol.name, self.link.right
        is_found_by_label = not found.is_guess and CURLY not in found.symbol.name + name
        is_word = len(meaning.tokens) == 1 and len(meaning.tokens[0].value) > _LONGEST_NAME
        if is_found_by_label or (found.is_stand_in and (is_word or not meaning.is_readable)):
            return False
        return self.is_cued or (name, found.symbol) not in self.proof.around.borne_out

    def _is_about_one_value(self, known: Symbol) -> bool:
        """As in C(β̂) = …"""
        return bool(known.arguments) and not all(map(self.proof.notation.is_free, self.symbol.arguments))

    def _is_circular(self) -> bool:
        """As in u = Pu + (u - Pu)."""
        target, meaning = factors(self.link.left.tree)[0], self.link.right
        return meaning.is_readable and str(target) in map(str, symbols_in(meaning.tree))

    def _displaces_fixed(self, found: Match) -> bool:
        """The name has one value, from the problem or from the student."""
        symbol, target, has_scripts = self.symbol, self.link.left.tree, bool(found.subs or found.sups)
        value = self.proof.value(target)
        if value is None or (isinstance(value, np.ndarray) and not np.isfinite(value).any()):
            # As with C_0, where C is a matrix.
            return has_scripts or self.is_cued
        has_accent = not symbol.name.isascii() and len(symbol.name) > 1
        is_decorated = has_accent or any(not slot.is_parameter for slot in found.symbol.sups)
        is_misfit, is_recalled = isinstance(self.link.examined.error, Misfit), self.statement.cue in _RECALLS
        if has_scripts:
            is_entry = all(s.is_parameter and self.proof.notation.scope.is_index(s.text) for s in symbol.subs)
            return self.is_cued and not is_decorated and (is_misfit or not (is_entry and is_recalled))
        if self.is_cued:
            return not (is_decorated and is_recalled)
        is_letter = isinstance(factors(target)[0], Name) and symbol.name not in _DATA and not is_decorated
        return is_letter and (is_misfit or found.symbol in self.proof.setting.hidden)


def is_assignment(proof: Proof, link: Link) -> bool:
    """Nothing can be derived of a free input of the problem, so λ = 2 sets it, and leaves my instances behind."""
    if link.examined.holds or link.sign.value != "=" or not link.claim:
        return False
    left, right = link.claim.left, link.claim.right
    is_numeric = right.names <= _ARITHMETIC
    if is_numeric and isinstance(link.examined.error, Misfit) and _symbol_of_problem(proof, left):
        # As in X = 1, where X is a matrix.
        return True
    is_longer_right = len(link.right.tokens) > 1
    may_set_left = len(link.left.tokens) <= _LONGEST_TARGET or (isinstance(right, Number) and is_longer_right)
    may_set_right = isinstance(left, Number) and is_longer_right
    return (may_set_left and _sets(proof, left, right)) or (may_set_right and _sets(proof, right, left))


def _symbol_of_problem(proof: Proof, target: Node) -> Symbol | None:
    found = proof.notation.match(target) if len(factors(target)) == 1 else None
    return found.symbol if found and found.symbol.role is not Role.OWN and not found.sups else None


def _sets(proof: Proof, target: Node, value: Node) -> bool:
    symbol = _symbol_of_problem(proof, target)
    if not symbol or symbol.role is not Role.GIVEN:
        return False
    is_input = (symbol.draw is not None and not symbol.is_random) or symbol in proof.setting.sizes
    return is_input and not _rests_on(proof, symbol, value)


def _rests_on(proof: Proof, symbol: Symbol, node: Node) -> bool:
    try:
        return symbol in proof.bench().value(node, proof.notation.scope)[1].symbols
    except Unchecked:
        return False
