"""The student notebook: the solution notebook with stubs in place of its answers."""

from copy import deepcopy

from nbformat import NotebookNode

from course_kit import cells


def without_solutions(solution: NotebookNode) -> NotebookNode:
    """Serves both `hdstats build` and `nbgrader generate_assignment`, so that their stubs are the same."""
    notebook = deepcopy(solution)
    notebook.metadata.get(cells.STAMP, {}).pop("solutions", None)
    for cell in notebook.cells:
        if cell.metadata.get("nbgrader", {}).get("solution"):
            cell.source = _stub(cell)
    return notebook


def _stub(cell: NotebookNode) -> str:
    name = cells.grade_id(cell)
    if cell.cell_type == "markdown":
        # The comment names the answer even after another editor has dropped the cell's metadata.
        return f"<!-- answer: {name} -->\n*Double-click here and write your proof, or drop in a photo of it.*"
    return cells.SOLUTION_REGION.sub(
        lambda region: f"{region['indent']}...  # your code here" if region["indent"] else f"{name} = ...",
        cell.source,
    )
