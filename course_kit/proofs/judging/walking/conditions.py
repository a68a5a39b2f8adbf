"""Relations that are put forward as conditions, with no "if" to say so."""

from course_kit.proofs.evaluating.symbols import Role, Symbol
from course_kit.proofs.judging.examining.trial import Claim
from course_kit.proofs.judging.proof import Link, Proof
from course_kit.proofs.judging.signs import ORDERS
from course_kit.proofs.reading.cues import PUNCTUATION, Mood, Statement
from course_kit.proofs.reading.sentences import Formula
from course_kit.proofs.reading.tree import Name, Number
from course_kit.word_set import word_set

_LEADS_ON = word_set(": ⇒ then alors implies implique gives donne means forces")
_CONCLUDES = word_set("⇒ so hence thus therefore then donc dc alors")
_BECAUSE = word_set("since because car")
# In tokens.
_LONGEST_BOUND, _LONGEST_LABEL, _LONGEST_PREMISE = 6, 12, 16


def is_condition(proof: Proof, statement: Statement, formula: Formula, link: Link) -> bool:
    examined, claim = link.examined, link.claim
    if not claim or not formula.sides[0].tokens:
        return False
    if (examined.is_partial or examined.holds) and _is_case_label(proof, statement, formula):
        return True
    if not examined.is_partial or not examined.outcome:
        return False
    used, is_equality = examined.outcome.trace.symbols, claim.sign == "="
    is_short = link.length <= _LONGEST_PREMISE and len(formula.signs) <= 2
    return (
        statement.mood is Mood.TENTATIVE
        or _compares_letters(proof, claim)
        or (not is_equality and (_bounds_inputs(link, used) or _is_proviso(statement, claim)))
        or (is_short and (statement.mood is Mood.DEFINE or _is_premise(proof, statement, claim, used)))
    )


def _is_case_label(proof: Proof, statement: Statement, formula: Formula) -> bool:
    """As in "t > 0: …"."""
    is_bound = len(formula.tokens) <= _LONGEST_LABEL and all(sign.value in ORDERS for sign in formula.signs)
    stands_alone = set(statement.before[-1:]) <= PUNCTUATION
    return is_bound and stands_alone and _word_after_its_list(proof, statement) == ":"


def _compares_letters(proof: Proof, claim: Claim) -> bool:
    """As in "j ≠ k"."""
    scope = proof.notation.scope
    return all(isinstance(side, Number) or scope.is_generic(str(side)) for side in (claim.left, claim.right))


def _bounds_inputs(link: Link, used: set[Symbol]) -> bool:
    """As in "λ > σ"."""
    return link.length <= _LONGEST_BOUND and all(symbol.draw and not symbol.is_random for symbol in used)


def _is_proviso(statement: Statement, claim: Claim) -> bool:
    """As in "… (|b_j| > λ)"."""
    return bool(statement.aside) and claim.is_short and not _BECAUSE & set(statement.before)


def _is_premise(proof: Proof, statement: Statement, claim: Claim, used: set[Symbol]) -> bool:
    """As in "β̂_j ≠ 0 ⇒ …" and "j ∈ S, …"."""
    if _CONCLUDES & set(statement.before[-2:]) or all(symbol.role is not Role.ANY for symbol in used):
        return False
    letters = [side.text for side in (claim.left, claim.right) if isinstance(side, Name)]
    restricts_a_letter = claim.sign != "=" and any(map(proof.notation.scope.is_generic, letters))
    return restricts_a_letter or _word_after_its_list(proof, statement) in _LEADS_ON


def _word_after_its_list(proof: Proof, statement: Statement) -> str:
    """The colon of "x > t, y ≤ t: …" follows both."""
    for member in statement, *proof.after(statement)[:2]:
        if following := [word for word in member.after if word not in (",", "and", "et")]:
            return following[0]
        if not member.after:
            break
    return ""
