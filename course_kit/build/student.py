"""The student notebook: the solution notebook with stubs in place of its answers."""

from copy import deepcopy

from nbformat import NotebookNode

from course_kit import cells
from course_kit.notebook import proof_cell


def without_solutions(solution: NotebookNode) -> NotebookNode:
    """Serves both `hdstats build` and `nbgrader generate_assignment`, so that their stubs are the same."""
    notebook = deepcopy(solution)
    notebook.metadata.get(cells.STAMP, {}).pop("solutions", None)
    for cell in notebook.cells:
        if cells.PROOF in cells.tags(cell):
            cell.source = proof_cell.source(str(proof_cell.label(cell.source)))
        elif cell.metadata.get("nbgrader", {}).get("solution"):
            cell.source = _stub(cell)
    return notebook


def _stub(cell: NotebookNode) -> str:
    name = cells.grade_id(cell)
    # In a private unit that has not been built since the first release.
    if cell.cell_type == "markdown":
        return proof_cell.FIRST_STUB.format(name=name)
    return code_stub(cell.source, str(name))


def code_stub(answer: str, name: str) -> str:
    return cells.SOLUTION_REGION.sub(
        lambda region: f"{region['indent']}...  # your code here" if region["indent"] else f"{name} = ...",
        answer,
    )
