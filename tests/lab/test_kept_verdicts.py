"""An update leaves finished work finished, unless the exercise has changed."""

import nbformat

from course_kit import cells, paths
from course_kit.notebook.updating import updated
from tests.lab.notebooks import place_of, stored


def test_verdicts_outlive_an_update_but_not_a_correction():
    saved, master = stored("format-1", "04_lasso"), nbformat.read(paths.student_notebook("04_lasso"), 4)
    master.cells[place_of(master, "ridge") - 1].source += " Now give each row a weight as well."
    master.cells[place_of(master, "lambda_max_check")].metadata.nbgrader.points = 7
    cells.name_by_content(master.cells)
    saved.cells[place_of(saved, "soft_threshold")].metadata.hdstats = {"edited": True}
    saved.cells[place_of(saved, "one_column_check")].outputs += [
        nbformat.v4.new_output("stream", text="noise")
    ]
    update = updated(nbformat.writes(saved).encode(), nbformat.writes(master).encode())
    nbformat.validate(notebook := nbformat.reads(update.notebook, 4))

    def shown(id):
        outputs = notebook.cells[place_of(notebook, f"{id}_check")].outputs
        return [output.data["text/plain"].partition(" ·")[0] for output in outputs]

    assert (shown("standardize_columns"), shown("one_column")) == (["✓ Right"], ["✗ Wrong"])
    assert shown("ridge") == shown("lambda_max") == []
    assert notebook.cells[place_of(notebook, "soft_threshold")].metadata.hdstats == {"edited": True}
