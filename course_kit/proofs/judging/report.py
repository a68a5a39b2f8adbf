"""Check a text against a setting."""

import re

from course_kit.proofs import limits
from course_kit.proofs.judging.findings import Finding, Relation, Report
from course_kit.proofs.judging.goal import reaches_claim
from course_kit.proofs.judging.proof import Link, Proof
from course_kit.proofs.judging.walking.walk import walked
from course_kit.proofs.reading.cues import statements
from course_kit.proofs.reading.sentences import Side, sentences
from course_kit.proofs.settings.setting import Setting, words_in


def report(setting: Setting, text: str, statement: str = "") -> Report:
    if len(text) > limits.LONGEST_PROOF:
        return Report(refusal=f"it has over {limits.LONGEST_PROOF:,} characters")
    proof = _proof(setting, text)
    formulas = [found.formula for found in proof.statements if found.formula]
    if sum(len(formula.signs) for formula in formulas) > limits.MOST_RELATIONS:
        return Report(refusal=f"it has over {limits.MOST_RELATIONS} relations")
    relations = [_relation(link, link.finding(proof.around.borne_out), text) for link in walked(proof).links]
    return Report(
        relations, formulas, proof.notation.readings, reaches_claim(proof, _proof(setting, statement))
    )


def _proof(setting: Setting, text: str) -> Proof:
    return Proof(setting, statements(sentences(text, setting.words | words_in(text))))


def _relation(link: Link, finding: Finding, text: str) -> Relation:
    sign = "⇔" if link.sign.value == "⇔" else text[link.sign.start : link.sign.end]
    typed = f"{_typed(link.left, text)} {sign} {_typed(link.right, text)}"
    return Relation(
        " ".join(typed.split()), finding.verdict, finding.reason, finding.counter_example, link.sign
    )


def _typed(side: Side, text: str) -> str:
    if not side.tokens:
        return ""
    start, end = min(token.start for token in side.tokens), max(token.end for token in side.tokens)
    size = re.search(r"\\(?:left|[bB]igg?l?)\s*$", text[max(start - 8, 0) : start])
    return re.sub(r"\$|&|\\\\", "", text[start - len(size[0]) if size else start : end])
