"""`%%proof`, which hands a cell's text to the proof checker."""

import warnings
from collections.abc import Callable

from course_kit.check.bank import Bank
from course_kit.check.cards import GREY, Card
from course_kit.check.showing import running_shell
from course_kit.check.topics import find_topic
from course_kit.errors import CourseError
from course_kit.notebook import proof_cell


def register(bank: Callable[[], Bank], offers_help: bool) -> None:
    """Does nothing outside IPython."""
    shell = running_shell()
    if not shell:
        return
    from IPython.core.magic import no_var_expand
    from IPython.display import display

    def proof(line: str, cell: str) -> None:
        """Typeset a proof, and look for a false line in it. The first line names the question."""
        with warnings.catch_warnings(action="ignore"):
            display(*_cards(bank, line.strip(), proof_cell.text(cell), offers_help))

    shell.register_magic_function(no_var_expand(proof), "cell", proof_cell.MAGIC)
    if _with_a_body not in shell.input_transformers_cleanup:
        shell.input_transformers_cleanup.append(_with_a_body)


def _cards(bank: Callable[[], Bank], label: str, text: str, offers_help: bool) -> list[object]:
    try:
        question = bank().question(label)
    except CourseError as error:
        advice = (
            f"The first line of this cell holds `%%{proof_cell.MAGIC}` and the question's label, and no more."
        )
        return [Card("Which question is this?", advice, GREY, verbatim=str(error) if label else "")]
    has_help = offers_help and question.statement
    folds = find_topic(bank(), question.label).folds(is_attempted=bool(text)) if has_help else ""
    if not text:
        return [Card("○ Not attempted", "", GREY, folds=folds)]
    if bank().is_exam:
        return [_only_typeset(text)]
    from course_kit.proofs import proof_card

    checked = proof_card(question, text)
    return [checked, Card("Help", "", GREY, folds=folds)] if folds else [checked]


def _only_typeset(text: str) -> object:
    from course_kit.proofs.showing.typeset import HtmlCard, typeset

    return HtmlCard(typeset(text, [], {}), text, GREY)


def _with_a_body(lines: list[str]) -> list[str]:
    """IPython answers an empty body with an error."""
    return [*lines, "\n"] if len(lines) == 1 and lines[0].startswith(f"%%{proof_cell.MAGIC}") else lines
