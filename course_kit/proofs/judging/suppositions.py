"""Declarations and hypotheses."""

from dataclasses import replace
from itertools import islice, takewhile

import numpy as np

from course_kit.proofs.evaluating.symbols import Role
from course_kit.proofs.evaluating.values import Interval, Subset, is_condition
from course_kit.proofs.judging.definitions import defines
from course_kit.proofs.judging.proof import Proof, Shadow
from course_kit.proofs.reading.cues import SOMEWHERE, VAGUE, Mood, Statement
from course_kit.proofs.reading.sentences import Formula, Side
from course_kit.proofs.reading.tree import Chain, Group, Name, Node, Number, Scripted, factors, head
from course_kit.proofs.reading.vocabulary import Kind

_BEFORE_AN_EVENT = frozenset(
    ["on", "sur", "under", "sous", "if", "si", "when", "suppose", "assume", "outside", "hors"]
)
_STRONG = "suppos", "assum", "if", "si", "cas", "when", "quand", "lorsque"


def _reach(statement: Statement) -> int:
    return 2 if statement.cue.startswith(("suppos", "assum")) else 1


def take_words(proof: Proof, statement: Statement) -> None:
    latest = proof.around.hypotheses[-1:]
    if statement.mood is Mood.OTHERWISE and latest and latest[0].sentence >= 0:
        proof.around.hypotheses.append(
            replace(latest[0], sentence=statement.sentence, is_denied=not latest[0].is_denied, place=-1)
        )
    elif statement.cue == SOMEWHERE:
        rest = (other for other in proof.after(statement) if other.sentence == statement.sentence)
        proof.shadows.append(Shadow(frozenset(islice(rest, 3)), SOMEWHERE))
    elif statement.mood is Mood.OTHERWISE or statement.cue == VAGUE:
        proof.cast_doubt(statement, VAGUE)
    elif not any(hypothesis.sentence == statement.sentence for hypothesis in latest):
        proof.cast_doubt(statement, "it rests on a hypothesis in words", _reach(statement))


def take_mention(proof: Proof, statement: Statement, side: Side) -> None:
    """A formula with no relation may be an event to work on, or a letter that the words describe."""
    if not side.is_readable:
        return
    following = proof.after(statement)[:1]
    if (
        statement.after in (["for"], ["pour"])
        and following
        and following[0].formula
        and not following[0].formula.signs
    ):
        # As in "write b for β̂".
        if any(s.cue in ("write", "writing", "écris") for s in [statement, *proof.before(statement)[:4]]):
            meaning = following[0].formula.sides[0]
            if meaning.is_readable and (symbol := proof.notation.blank(side.tree, meaning.tree)):
                proof.notation.define(proof.bench(), symbol, meaning)
    elif statement.is_of_norm_one and proof.notation.normalise(proof.bench(), Group("‖‖", (side.tree,))):
        return
    elif statement.is_described:
        for target in side.tree, *_listed_with(proof, statement):
            proof.notation.describe_in_words(target, statement.is_of_minimisers)
    elif statement.cue in _BEFORE_AN_EVENT:
        _work_on(proof, statement, side.tree)
    elif {"all", "every", "any", "tout", "toute", "tous"} & set(statement.before[-2:]):
        proof.notation.make_generic_again(head(side.tree))
        proof.around.universal.add(str(side.tree))


def _work_on(proof: Proof, statement: Statement, place: Node) -> None:
    """As in "on Ω", "outside S" and "on [-π, π)"."""
    value, is_denied = proof.value(place), statement.cue in ("outside", "hors")
    if value is not None and is_condition(value):
        proof.suppose(statement, place, is_denied)
    elif (
        isinstance(value, Subset) and statement.is_trailing and (claim := proof.before(statement)[0].formula)
    ):
        for index in {token.value for token in claim.tokens if proof.notation.scope.is_index(token.value)}:
            proof.suppose(statement, Chain((Name(index), place), ("∈",)), is_denied)
    elif isinstance(value, Interval | Subset):
        proof.cast_doubt(statement, SOMEWHERE)


def _listed_with(proof: Proof, statement: Statement) -> list[Node]:
    """The u of "u, v ∈ ℝ^p"."""
    listed = []
    for later, earlier in zip([statement, *proof.before(statement)], proof.before(statement), strict=False):
        formula = earlier.formula
        if (
            later.before not in ([","], ["and"], ["et"])
            or not formula
            or formula.signs
            or not formula.sides[0].is_readable
        ):
            break
        listed.append(formula.sides[0].tree)
    return listed


def declares(proof: Proof, statement: Statement, formula: Formula) -> bool:
    """It takes the declaration in. What gives a type, a range or a numbering claims nothing."""
    sign, (first, second, *rest), notation = formula.signs[0].value, formula.sides, proof.notation
    if _claims_nothing(proof, statement, formula):
        return True
    if not all(side.is_readable for side in formula.sides):
        return False
    if {sign.value for sign in formula.signs} <= set("<≤>≥") and statement.mood is not Mood.SUPPOSE:
        is_bound = all(len(side.tokens) == 1 for side in formula.sides)
        if is_bound and statement.after[:1] == [":"]:
            notation.make_generic_again(head(first.tree))
        return (is_bound or statement.mood is not Mood.CLAIM) and notation.declare_by_bounds(_chain(formula))
    following = [
        other.formula for other in proof.after(statement)[:1] if other.before == [","] and other.formula
    ]
    if sign == "=" and [[t.value for t in f.tokens] for f in (formula, *following)] == [
        [head(first.tree), "=", "1"],
        ["2"],
    ]:
        notation.declare_index(head(first.tree), Group("⟦⟧", (Number("1"), Number("2"))))
        return True
    if rest:
        return False
    found = notation.match(first.tree)
    if (
        sign == "~"
        and isinstance(first.tree, Name | Scripted)
        and (not found or found.is_guess or found.symbol.role is Role.ANY)
    ):
        notation.declare_random(first.tree, second.tree)
        return True
    if sign != "∈":
        return False
    targets = [first.tree, *_listed_with(proof, statement)]
    if statement.mood is not Mood.CLAIM:
        for target in targets:
            notation.make_generic_again(head(target))
    declared = [
        notation.declare(
            proof.bench(), target, second.tree, statement.mood is not Mood.CLAIM or str(target) in "fg"
        )
        for target in targets
    ]
    if statement.is_of_norm_one:
        notation.normalise(proof.bench(), Group("‖‖", (first.tree,)))
    elif all(declared) and statement.is_described:
        notation.describe_in_words(first.tree, statement.is_of_minimisers)
    return all(declared)


def _claims_nothing(proof: Proof, statement: Statement, formula: Formula) -> bool:
    sign, (first, second, *rest) = formula.signs[0].value, formula.sides
    ahead = takewhile(lambda other: other.before == [","], proof.after(statement)[:2])
    tokens = [*second.tokens, *(other.formula.tokens[0] for other in ahead if other.formula)]
    if (
        sign == "="
        and len(first.tokens) == 1
        and len(second.tokens) <= 3
        and any(t.kind is Kind.DOTS for t in tokens)
    ):
        return True
    if sign in "≤≥<>" and any([token.kind for token in side.tokens] == [Kind.DOTS] for side in formula.sides):
        return True
    if sign not in "→↦" or not first.is_readable:
        return False
    is_variable = isinstance(first.tree, Name) and (
        proof.notation.is_free(first.tree.text) or statement.mood is Mood.SUPPOSE
    )
    is_type = statement.before[-1:] == [":"] and head(factors(first.tree)[0]) in ("ℝ", "R", "")
    return sign == "↦" or is_variable or is_type or statement.mood is Mood.SUPPOSE


def _chain(formula: Formula) -> Chain:
    return Chain(tuple(side.tree for side in formula.sides), tuple(sign.value for sign in formula.signs))


def take_hypothesis(proof: Proof, statement: Statement, formula: Formula) -> None:
    notation = proof.notation
    if not all(side.is_readable for side in formula.sides):
        proof.cast_doubt(statement, "I could not read its hypothesis", _reach(statement))
        return
    first = _chain(formula)
    for chain in (
        first,
        *(replace(first, members=(node, *first.members[1:])) for node in _listed_with(proof, statement)),
    ):
        for member in chain.members[: 1 if "=" in chain.signs else None]:
            if all(len(side.tokens) <= 2 for side in formula.sides):
                notation.make_generic_again(head(member))
        if set(chain.signs) <= set("<≤>≥≠"):
            notation.declare_by_bounds(chain)
        cases = proof.value(chain)
        if cases is not None and np.any(cases) and chain.signs[0] != "≔":  # type: ignore[call-overload]
            proof.suppose(statement, chain)
        elif chain.signs[0] in "=≔" and _sets_a_letter(proof, statement, formula):
            return
        elif cases is not None:
            proof.cast_doubt(statement, "none of my instances meets its hypothesis", _reach(statement))
        elif statement.cue.startswith(_STRONG):
            proof.cast_doubt(statement, "I could not use its hypothesis", _reach(statement))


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
