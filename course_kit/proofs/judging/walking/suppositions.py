"""Hypotheses, in formulas or in words."""

from dataclasses import replace
from itertools import islice

import numpy as np

from course_kit.proofs.evaluating.values import Interval, Subset, is_condition
from course_kit.proofs.judging.examining.equivalence import as_chain
from course_kit.proofs.judging.examining.hypotheses import IN_SETTING
from course_kit.proofs.judging.proof import Proof, Shadow
from course_kit.proofs.judging.signs import DEFINING, ORDERS
from course_kit.proofs.judging.walking.declaring import listed_with
from course_kit.proofs.judging.walking.definitions import defines
from course_kit.proofs.judging.walking.ranges import declare_by_bounds
from course_kit.proofs.reading.cues import SOMEWHERE, VAGUE, Mood, Statement
from course_kit.proofs.reading.sentences import Formula, Side
from course_kit.proofs.reading.tree import Chain, Group, Name, Node, head
from course_kit.word_set import word_set

_OUTSIDE = word_set("outside hors")
_BEFORE_AN_EVENT = _OUTSIDE | word_set("on sur under sous if si when suppose assume")
_EVERY = word_set("all every any tout toute tous")
_WRITE = word_set("write writing écris")
# The starts of the cues that reach into the next paragraph, and of those that are more than a "for".
_LASTING = "suppos", "assum"
_STRONG = *_LASTING, "if", "si", "cas", "when", "quand", "lorsque"
# In statements.
_REACH_OF_A_PLACE, _REACH_OF_WRITE = 3, 4


def _cast_doubt(proof: Proof, statement: Statement, why: str) -> None:
    proof.cast_doubt(statement, why, paragraphs=2 if statement.cue.startswith(_LASTING) else 1)


def take_words(proof: Proof, statement: Statement) -> None:
    """As in "otherwise", "near the origin", "for p large enough" and "if X has full rank"."""
    hypotheses = proof.around.hypotheses
    latest = hypotheses[-1] if hypotheses and hypotheses[-1].sentence != IN_SETTING else None
    if statement.mood is Mood.OTHERWISE and latest:
        hypotheses.append(
            replace(latest, sentence=statement.sentence, is_denied=not latest.is_denied, place=-1)
        )
    elif statement.cue == SOMEWHERE:
        rest = (other for other in proof.after(statement) if other.sentence == statement.sentence)
        proof.shadows.append(Shadow(frozenset(islice(rest, _REACH_OF_A_PLACE)), SOMEWHERE))
    elif statement.mood is Mood.OTHERWISE or statement.cue == VAGUE:
        proof.cast_doubt(statement, VAGUE)
    elif not latest or latest.sentence != statement.sentence:
        _cast_doubt(proof, statement, "it rests on a hypothesis in words")


def take_mention(proof: Proof, statement: Statement, side: Side) -> None:
    """A formula with no relation may be an event to work on, or a letter that the words describe."""
    if not side.is_readable:
        return
    following = next((other.formula for other in proof.after(statement)[:1]), None)
    if statement.after in (["for"], ["pour"]) and following and not following.signs:
        _abbreviate(proof, statement, side.tree, following.sides[0])
    elif statement.is_of_norm_one and proof.notation.normalise(proof.bench(), Group("‖‖", (side.tree,))):
        return
    elif statement.is_described:
        for target in side.tree, *listed_with(proof, statement):
            proof.notation.describe_in_words(target, statement.is_of_minimisers)
    elif statement.cue in _BEFORE_AN_EVENT:
        _work_on(proof, statement, side.tree)
    elif _EVERY & set(statement.before[-2:]):
        proof.notation.make_generic_again(head(side.tree))
        proof.around.universal.add(str(side.tree))


def _abbreviate(proof: Proof, statement: Statement, target: Node, meaning: Side) -> None:
    """As in "write b for β̂"."""
    is_cued = any(s.cue in _WRITE for s in [statement, *proof.before(statement)[:_REACH_OF_WRITE]])
    if is_cued and meaning.is_readable and (symbol := proof.notation.blank(target, meaning.tree)):
        proof.notation.define(proof.bench(), symbol, meaning)


def _work_on(proof: Proof, statement: Statement, place: Node) -> None:
    """As in "on Ω", "outside S" and "on [-π, π)"."""
    value, is_denied = proof.value(place), statement.cue in _OUTSIDE
    if value is not None and is_condition(value):
        proof.suppose(statement, place, is_denied)
    elif (
        isinstance(value, Subset) and statement.is_trailing and (claim := proof.before(statement)[0].formula)
    ):
        for index in {token.value for token in claim.tokens if proof.notation.scope.is_index(token.value)}:
            proof.suppose(statement, Chain((Name(index), place), ("∈",)), is_denied)
    elif isinstance(value, Interval | Subset):
        proof.cast_doubt(statement, SOMEWHERE)


def take_hypothesis(proof: Proof, statement: Statement, formula: Formula) -> None:
    if not all(side.is_readable for side in formula.sides):
        _cast_doubt(proof, statement, "I could not read its hypothesis")
        return
    written = as_chain(formula)
    # A letter or a number, with at most a sign.
    is_plain = all(len(side.tokens) <= 2 for side in formula.sides)
    for subject in written.members[0], *listed_with(proof, statement):
        chain = replace(written, members=(subject, *written.members[1:]))
        if is_plain:
            for member in [subject] if "=" in chain.signs else chain.members:
                proof.notation.make_generic_again(head(member))
        if set(chain.signs) <= ORDERS | {"≠"}:
            declare_by_bounds(proof.notation, chain)
        cases = proof.value(chain)
        if isinstance(cases, np.ndarray) and cases.any() and chain.signs[0] != "≔":
            proof.suppose(statement, chain)
        elif chain.signs[0] in DEFINING and _sets_a_letter(proof, statement, formula):
            return
        elif cases is not None:
            _cast_doubt(proof, statement, "none of my instances meets its hypothesis")
        elif statement.cue.startswith(_STRONG):
            _cast_doubt(proof, statement, "I could not use its hypothesis")


def _sets_a_letter(proof: Proof, statement: Statement, formula: Formula) -> bool:
    """As in "at t = 1/2" and "if ‖x‖ = 1"."""
    target, meaning = formula.sides[:2]
    if str(meaning.tree) == "1" and proof.notation.normalise(proof.bench(), target.tree):
        return True
    found = proof.notation.match(target.tree)
    is_free = (
        not found
        or found.is_guess
        or formula.signs[0].value == "≔"
        or (proof.notation.is_free(found.symbol.name) and not found.subs)
    )
    return is_free and defines(proof, statement, target, formula.signs[0], meaning)
