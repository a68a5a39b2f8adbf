"""Whether an equality defines its left side, or claims something of it."""

from dataclasses import replace

import numpy as np

from course_kit.proofs.evaluating.names import Unknown
from course_kit.proofs.evaluating.symbols import Match, Role, Symbol
from course_kit.proofs.evaluating.values import Misfit
from course_kit.proofs.judging.letters import symbols_in
from course_kit.proofs.judging.proof import Link, Proof
from course_kit.proofs.limits import Unchecked
from course_kit.proofs.reading.cues import Mood, Statement
from course_kit.proofs.reading.sentences import Side
from course_kit.proofs.reading.tokens import Token
from course_kit.proofs.reading.tree import Name, Node, Number, factors
from course_kit.proofs.reading.vocabulary import BAR, CURLY, HAT

# These have a meaning with no definition.
_CUSTOMARY = "I", "e", "i", "δ", "Φ"
# These may introduce a name, but more often recall what it stands for.
_RECALLS = frozenset(
    [
        "with",
        "avec",
        "where",
        "où",
        "write",
        "writing",
        "écrit",
        "écrivons",
        "to",
        "à",
        "substitute",
        "substituting",
        "apply",
        "applying",
    ]
)


def defines(proof: Proof, statement: Statement, target: Side, sign: Token, meaning: Side) -> bool:
    """It takes the definition in."""
    notation, tree = proof.notation, meaning.tree if meaning.is_readable else None
    is_cued = statement.mood in (Mood.DEFINE, Mood.SUPPOSE) or sign.value != "="
    if not target.is_readable or not (symbol := notation.blank(target.tree, tree, is_cued=is_cued)):
        return False
    found = notation.match(target.tree)
    if found or symbol.name.endswith((HAT, BAR)) or symbol.name in _CUSTOMARY:
        link = proof.link(statement, target, replace(sign, value="="), meaning)
        if link.examined.holds and not (found and found.is_guess and is_cued):
            return False
        if (
            not found
            and not is_cued
            and not isinstance(link.examined.error, Unknown)
            and symbol.name not in "Ie"
        ):
            return False
        if found and not _may_take_the_name(proof, statement, symbol, found, link, is_cued):
            return False
    is_piecewise = bool(symbol.subs) and any(
        h.sentence == statement.sentence for h in proof.around.hypotheses[-1:]
    )
    is_piecewise = is_piecewise and any(
        s.is_trailing and s.mood is Mood.SUPPOSE for s in proof.after(statement)[:1]
    )
    doubt = f"{symbol.written} is defined case by case" if is_piecewise else ""
    if found and found.symbol.role is Role.OWN and not is_cued:
        doubt = doubt or f"{symbol.written} has two meanings"
    notation.define(proof.bench(), symbol, meaning, doubt)
    return True


def _may_take_the_name(
    proof: Proof, statement: Statement, symbol: Symbol, found: Match, link: Link, is_cued: bool
) -> bool:
    known, target = found.symbol, link.left.tree
    if found.is_guess or known.name != symbol.name:
        # L may be 𝓛 typed in a hurry, or the likelihood whose logarithm that is. Only its use so far can tell.
        is_in_words = not link.right.is_readable or (
            len(link.right.tokens) == 1 and len(link.right.tokens[0].value) > 3
        )
        is_labelled = (
            known.name != symbol.name and not found.is_guess and CURLY not in known.name + symbol.name
        )
        is_in_use = (symbol.name, known) in proof.around.borne_out
        return not is_labelled and not (is_in_words and found.is_stand_in) and (is_cued or not is_in_use)
    if (
        len(factors(target)) > 1
        and known.arguments
        and not all(map(proof.notation.is_free, symbol.arguments))
    ):
        # C(β̂) = … is about one value of a function.
        return False
    if known.role is Role.OWN and not is_cued and link.examined.is_partial:
        return False
    if (known.role is Role.ANY and known.draw) or (known.replaces and known.replaces.role is Role.ANY):
        is_circular = link.right.is_readable and str(factors(target)[0]) in map(
            str, symbols_in(link.right.tree)
        )
        return is_cued or not is_circular
    value = proof.value(target)
    if value is None or (isinstance(value, np.ndarray) and not np.isfinite(value).any()):
        # As with C_0, where C is a matrix.
        return bool(found.subs or found.sups) or is_cued
    is_decorated = (not symbol.name.isascii() and len(symbol.name) > 1) or any(
        not slot.is_parameter for slot in known.sups
    )
    if found.subs or found.sups:
        is_entry = all(slot.is_parameter and proof.notation.scope.is_index(slot.text) for slot in symbol.subs)
        is_new = isinstance(link.examined.error, Misfit) or not is_entry
        return is_cued and not is_decorated and (is_new or statement.cue not in _RECALLS)
    if is_cued:
        return not (is_decorated and statement.cue in _RECALLS)
    is_letter = isinstance(factors(target)[0], Name) and symbol.name not in "XY" and not is_decorated
    return is_letter and (isinstance(link.examined.error, Misfit) or known in proof.setting.hidden)


def is_assignment(proof: Proof, link: Link) -> bool:
    """Nothing can be derived of a free input of the problem, so λ = 2 sets it, and leaves my instances behind."""
    if link.examined.holds or link.sign.value != "=" or not link.claim:
        return False
    for target, value in (link.claim.left, link.claim.right), (link.claim.right, link.claim.left):
        found = proof.notation.match(target) if len(factors(target)) == 1 else None
        if not found or found.symbol.role is Role.OWN or found.sups:
            continue
        is_numeric = all(not isinstance(node, Name) or node.text in "/·×*" for node in value.walk())
        if is_numeric and isinstance(link.examined.error, Misfit) and target is link.claim.left:
            return True
        is_input = (found.symbol.draw and not found.symbol.is_random) or found.symbol in proof.setting.sizes
        is_alone = (len(link.left.tokens) <= 6 and target is link.claim.left) or (
            isinstance(value, Number) and len(link.right.tokens) > 1
        )
        if (
            is_input
            and is_alone
            and found.symbol.role is Role.GIVEN
            and not _rests_on(proof, found.symbol, value)
        ):
            return True
    return False


def _rests_on(proof: Proof, symbol: Symbol, node: Node) -> bool:
    try:
        return symbol in proof.bench().value(node, proof.notation.scope)[1].symbols
    except Unchecked:
        return False
