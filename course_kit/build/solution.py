"""The solution notebook: a source's cells, with headings, checks, ids and nbgrader's metadata."""

import re
from collections.abc import Iterator
from typing import Any

from nbformat import NotebookNode, v4

from course_kit import cells
from course_kit.build.student import without_solutions
from course_kit.cells import ANSWER, CHECK, DEMO, PROOF, SETUP
from course_kit.check.bank import Bank
from course_kit.check.cards import points_text
from course_kit.check.keys import Rubric
from course_kit.check.kinds import Choice, Exercise
from course_kit.drills.marked import DrillKey
from course_kit.notebook import proof_cell
from course_kit.source.outline import Draft, Outline
from course_kit.source.percent import SourceCell
from course_kit.source.questions import paper_questions

# How many cells `_closing_cells` adds.
CLOSING_CELLS = 3
_KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
# A rule down the side shows where an open fold ends.
_FOLD = '<details style="border-left:2px solid #3884e2;padding-left:1em;margin-bottom:1em">'


def fold(title: str, markdown: str) -> str:
    return _styled(f"<details><summary>{title}</summary>\n\n{markdown}\n\n</details>")


def _styled(markdown: str) -> str:
    return re.sub("<details><summary>(.*?)</summary>", rf"{_FOLD}<summary><b>\1</b></summary>", markdown)


def solution_notebook(outline: Outline, bank: Bank) -> NotebookNode:
    marked = {bank.questions[id].label for id in bank.exercises if id in bank.questions}
    unplaced = {question.label for question in bank.questions.values()} - marked
    built: list[NotebookNode] = []
    for cell, draft in outline.shown:
        built += _built(cell, draft, bank) if draft or cell.is_code else _paper(cell, bank, unplaced)
    built += _closing_cells(bank.unit)
    cells.name_by_content(built)
    notebook = v4.new_notebook(
        cells=built, metadata={"kernelspec": _KERNEL, "language_info": {"name": "python"}}
    )
    notebook.metadata[cells.STAMP] = {
        "unit": bank.unit,
        "version": cells.fingerprint(without_solutions(notebook).cells),
        "solutions": cells.fingerprint(built),
    }
    return notebook


def _paper(cell: SourceCell, bank: Bank, unplaced: set[str]) -> Iterator[NotebookNode]:
    """A text, with a cell under each of its questions that is still `unplaced`."""
    start = 0
    for question in paper_questions(cell.text):
        if (label := question[1]) in unplaced:
            unplaced.remove(label)
            yield _node(False, _styled(cell.text[start : question.end()]), cell.tags)
            proof = _node(True, proof_cell.source(label, bank.worked_solution(label) or ""), [PROOF])
            proof.metadata.deletable = False
            yield proof
            start = question.end()
    if not start or cell.text[start:].strip():
        yield _node(False, _styled(cell.text[start:]), cell.tags)


def _built(cell: SourceCell, draft: Draft | None, bank: Bank) -> Iterator[NotebookNode]:
    if not draft:
        facts = _nbgrader(SETUP, locked=True) if SETUP in cell.tags else {}
        yield _node(True, _with_magics(cell.text), cell.tags, facts)
        return
    id, key = draft.id, draft.statement.key
    if not cell.is_code:
        yield _node(
            False,
            f"#### ✎ {draft.title} ({points_text(draft.points)})\n\n{_styled(cell.text).strip(chr(10))}",
            [],
        )
    # The statement's tags go to the cell that carries the marks.
    if isinstance(key, Rubric):
        facts = _nbgrader(id, grade=True, solution=True, points=draft.points)
        text = proof_cell.source(bank.questions[id].label, bank.worked.get(id, key.markdown()))
        yield _node(True, text, [ANSWER, PROOF, *cell.tags], facts)
    elif cell.is_code or not draft.answer:
        text = _with_magics(cell.text) if cell.is_code else how_to_answer(bank.exercises[id])
        if isinstance(key, DrillKey):
            text = key.instructions
        if key:
            text += f'\n### BEGIN SOLUTION\n{id} = "{key.right}"\n### END SOLUTION'
        yield _node(True, text, cell.tags if cell.is_code else [ANSWER], _nbgrader(id, solution=True))
        facts = _nbgrader(f"{id}_check", grade=True, locked=True, points=draft.points)
        yield _node(True, f'check("{id}")', [CHECK, *draft.cell.tags], facts)


def how_to_answer(exercise: Exercise) -> str:
    if not isinstance(exercise, Choice):
        return '# Letters in quotes and in order, as in "zxy"'
    return '# Letters in quotes, as in "xy"' if exercise.several else '# One letter in quotes, as in "x"'


def _with_magics(code: str) -> str:
    """A source is plain Python, so it keeps IPython's commands in comments, as Jupytext does."""
    return re.sub(r"^(\s*)# (?=%%?[a-zA-Z]|![a-zA-Z])", r"\1", code, flags=re.MULTILINE)


def _node(is_code: bool, text: str, tags: list[str], nbgrader: dict[str, Any] | None = None) -> NotebookNode:
    metadata: dict[str, Any] = {"tags": tags} if tags else {}
    if nbgrader:
        metadata |= {
            "nbgrader": nbgrader,
            "deletable": False,
            **({"editable": False} if nbgrader["locked"] else {}),
        }
    return (v4.new_code_cell if is_code else v4.new_markdown_cell)(text.strip("\n"), metadata=metadata)


def _closing_cells(unit: str) -> list[NotebookNode]:
    hand_in = (
        "**To hand in,** choose *Kernel ▸ Restart Kernel and Run All Cells*, look over the table above, and "
        f"save. Then send this one file, `{unit}.ipynb`, as your instructor asks. Your answers are marked on "
        "fresh inputs of the same kind as those of the checks."
    )
    return [
        v4.new_markdown_cell("## Your progress"),
        v4.new_code_cell("check.progress()", metadata={"tags": [DEMO]}),
        v4.new_markdown_cell(hand_in),
    ]


def _nbgrader(grade_id: str, **facts: float) -> dict[str, Any]:
    defaults = {"grade": False, "solution": False, "locked": False, "task": False, "schema_version": 3}
    return {**defaults, "grade_id": grade_id, **facts}
