"""The solution notebook: a source's cells, with headings, ids and nbgrader's metadata from the bank."""

import re
from collections import Counter
from hashlib import sha256
from typing import Any

from nbformat import NotebookNode, v4

from course_kit import cells
from course_kit.build.source import STATEMENT, SourceCell
from course_kit.build.student import without_solutions
from course_kit.cells import ANSWER, CHECK, DEMO, SETUP
from course_kit.check.bank import Bank
from course_kit.check.cards import points_text
from course_kit.check.kinds import Written

# How many cells `_closing_cells` adds.
CLOSING_CELLS = 3
_KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
# A rule down the side shows where an open fold ends.
_FOLD = '<details style="border-left:2px solid #3884e2;padding-left:1em;margin-bottom:1em">'


def fold(title: str, markdown: str) -> str:
    return _styled(f"<details><summary>{title}</summary>\n\n{markdown}\n\n</details>")


def _styled(markdown: str) -> str:
    return re.sub("<details><summary>(.*?)</summary>", rf"{_FOLD}<summary><b>\1</b></summary>", markdown)


def solution_notebook(source: list[SourceCell], bank: Bank) -> NotebookNode:
    built = [*(_built(cell, bank) for cell in source), *_closing_cells(bank.unit)]
    seen: Counter[str] = Counter()
    for cell in built:
        # Ids follow the content, so that a correction elsewhere in the unit leaves them alone.
        name = cells.grade_id(cell) or sha256(cell.source.encode()).hexdigest()[:8]
        seen[name] += 1
        cell.id = name if seen[name] == 1 else f"{name}-{seen[name]}"
    notebook = v4.new_notebook(
        cells=built, metadata={"kernelspec": _KERNEL, "language_info": {"name": "python"}}
    )
    notebook.metadata[cells.STAMP] = {
        "unit": bank.unit,
        "version": cells.fingerprint(without_solutions(notebook).cells),
        "solutions": cells.fingerprint(built),
    }
    return notebook


def _built(cell: SourceCell, bank: Bank) -> NotebookNode:
    text, exercise = cell.node.source.strip("\n"), cell.exercise
    if cell.node.cell_type == "markdown":
        text = _styled(text)
    metadata: dict[str, Any] = {"tags": tags} if (tags := cells.tags(cell.node)) else {}
    if cell.role == SETUP:
        metadata["nbgrader"] = _nbgrader(SETUP, locked=True)
    elif exercise and cell.role == STATEMENT:
        text = f"#### ✎ {exercise.title} ({points_text(exercise.points)})\n\n{text}"
    elif exercise and cell.role == CHECK:
        metadata["nbgrader"] = _nbgrader(
            f"{exercise.id}_check", grade=True, locked=True, points=exercise.points
        )
    elif isinstance(exercise, Written):
        text = bank.worked[exercise.id]
        metadata["nbgrader"] = _nbgrader(exercise.id, grade=True, solution=True, points=exercise.points)
    elif exercise and cell.role == ANSWER:
        metadata["nbgrader"] = _nbgrader(exercise.id, solution=True)
    if "nbgrader" in metadata:
        metadata["deletable"] = False
        if metadata["nbgrader"]["locked"]:
            metadata["editable"] = False
    new_cell = v4.new_code_cell if cell.node.cell_type == "code" else v4.new_markdown_cell
    return new_cell(text, metadata=metadata)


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
