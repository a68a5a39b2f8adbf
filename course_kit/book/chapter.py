"""A unit as a page of the book: run, with stills for explorers, and with its solutions folded."""

import re
from collections.abc import Collection, Iterator

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from course_kit import cells, paths
from course_kit.build.solution import CLOSING_CELLS, fold
from course_kit.check.bank import Bank, load_bank
from course_kit.errors import CourseError
from course_kit.notebook import proof_cell
from course_kit.notebook.wording import without_dead_links

_WIDGET = "application/vnd.jupyter.widget-view+json"
_FORMULA = re.compile(r"(```.*?```|`[^`\n]*`)|(\$\$.+?\$\$|\$.+?\$)", re.DOTALL)


def chapter(unit: str, units_in_book: Collection[str]) -> NotebookNode:
    if not (path := paths.solution_notebook(unit)):
        raise CourseError(f"The book is made from solution notebooks, and there is none for {unit!r} here.")
    notebook, bank = nbformat.read(path, 4), load_bank(unit)
    notebook.cells = [cell for cell in notebook.cells[:-CLOSING_CELLS] if cells.CHECK not in cells.tags(cell)]
    NotebookClient(
        notebook, timeout=None, skip_cells_with_tag=cells.PROOF, extra_arguments=["--log-level=ERROR"]
    ).execute()
    notebook.metadata.pop("widgets", None)
    notebook.cells = [shown for cell in notebook.cells for shown in _shown(cell, bank)]
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = _for_myst(cell.source, units_in_book)
    return notebook


def _shown(cell: NotebookNode, bank: Bank) -> Iterator[NotebookNode]:
    if cells.ANSWER in cells.tags(cell):
        yield new_markdown_cell(fold("Solution", bank.solution(str(cells.grade_id(cell)))))
        return
    if cells.PROOF in cells.tags(cell):
        label = str(proof_cell.label(cell.source))
        if worked := bank.question_solution(label):
            yield new_markdown_cell(fold(f"Solution of {label}", worked))
        return
    for output in cell.get("outputs", []):
        output.get("data", {}).pop(_WIDGET, None)
    yield cell


def _for_myst(markdown: str, units_in_book: Collection[str]) -> str:
    # As headings, exercises would swallow the text that follows them and crowd the contents.
    markdown = re.sub(r"^#### (✎.*)", r"**\1**", markdown)
    # Jupyter sets formulas aside before it reads Markdown. MyST does not, so none may span lines.
    markdown = _FORMULA.sub(lambda found: found[1] or " ".join(found[2].split()), markdown)
    return without_dead_links(markdown, units_in_book)
