"""Whether the relations that hold lead from one side of the question's claim to the other."""

from collections.abc import Iterator
from dataclasses import replace

from course_kit.proofs import limits
from course_kit.proofs.judging.examining.examine import examine
from course_kit.proofs.judging.examining.hypotheses import Circumstances
from course_kit.proofs.judging.examining.trial import Claim
from course_kit.proofs.judging.proof import Link, Proof
from course_kit.proofs.judging.walking.walk import walked
from course_kit.proofs.reading.tree import Node
from course_kit.proofs.reading.vocabulary import CURLY

_ASKS = frozenset(["show", "prove", "deduce", "conclude", "check", "establish", "derive"])
_DIRECTIONS = {"=": "=", "≤": "≤", "<": "≤", "≥": "≥", ">": "≥"}
_TURNED = {"=": "=", "≤": "≥", "≥": "≤"}
# A proof may use these where the question does not, or other ones in their place.
_INCIDENTAL = frozenset(
    ["i", "j", "k", "l", "⊤", "T", "′", "/", "·", "×", "*", "𝔼", "E", "ℙ", "P", "sqrt", "I"]
)


def reaches_claim(proof: Proof, question: Proof) -> bool | None:
    asked = [s for s in question.statements if _ASKS & set(s.before)]
    if not asked:
        return None
    question.work = limits.WORK_OF_A_PROOF / 6
    last = max(
        (s for s in question.statements if s.sentence == asked[-1].sentence), key=question.statements.index
    )
    signs = [
        sign
        for s in question.statements[
            question.statements.index(asked[0]) : question.statements.index(last) + 1
        ]
        if s.formula
        for sign in s.formula.signs
    ]
    goals = [
        link.claim
        for link in walked(question).links
        if link.sign in signs and link.claim and link.examined.holds
    ]
    goals = [goal for goal in goals if goal.sign in _DIRECTIONS]
    proof.work = limits.WORK_OF_A_PROOF / 6
    spans = [*_spans(proof.links)]
    return any(_is_goal(proof, span, goals[-1]) for span in reversed(spans)) if goals else None


def _spans(links: list[Link]) -> Iterator[Claim]:
    """Each stretch of a chain whose links all hold."""
    open_ones: list[Claim] = []
    for link in links:
        claim = link.claim
        if not claim or not link.examined.holds or claim.sign not in _DIRECTIONS:
            open_ones = []
            continue
        sign = _DIRECTIONS[claim.sign]
        joined = [
            span
            for span in open_ones
            if (span.right is claim.left and "=" in (span.sign, sign))
            or (span.right is claim.left and span.sign == sign)
        ]
        open_ones = [
            replace(claim, left=span.left, sign=span.sign if sign == "=" else sign) for span in joined[:12]
        ]
        open_ones.append(replace(claim, sign=sign))
        yield from open_ones


def _is_goal(proof: Proof, span: Claim, goal: Claim) -> bool:
    """Both sides of an equality have one value, so it is their symbols that tell them apart."""
    sign = _DIRECTIONS[goal.sign]
    for left, found, right in (span.left, span.sign, span.right), (span.right, _TURNED[span.sign], span.left):
        pairs = (left, goal.left), (right, goal.right)
        if found == sign and all(_letters(ours) == _letters(theirs) for theirs, ours in pairs):
            claims = [Claim(theirs, "=", ours, span.scope) for theirs, ours in pairs]
            if all(examine(proof.bench(), claim, Circumstances([], 0)).holds for claim in claims):
                return True
    return False


def _letters(node: Node) -> set[str]:
    return {name.replace(CURLY, "") for name in node.names} - _INCIDENTAL
