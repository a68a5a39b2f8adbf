"""Look for a false line in a proof. It can refute a line, and can never show that one follows."""

from course_kit.check.bank import Question, load_bank
from course_kit.proofs.judging.findings import Relation, Verdict
from course_kit.proofs.judging.report import report
from course_kit.proofs.settings.setting import read_setting
from course_kit.proofs.showing.cards import of_notation, of_report
from course_kit.proofs.showing.typeset import HtmlCard

__all__ = ["Relation", "Verdict", "check_proof", "notation_card", "proof_card"]


def check_proof(unit: str, question: str, text: str) -> list[Relation]:
    """One entry for each relation that `text` claims. `question` is a paper's label or a written exercise's id."""
    return report(read_setting(load_bank(unit).question(question).setting), text).relations


def proof_card(question: Question, text: str) -> HtmlCard:
    return of_report(question.label, text, report(read_setting(question.setting), text, question.statement))


def notation_card(question: Question) -> HtmlCard:
    return of_notation(question.label, read_setting(question.setting))
