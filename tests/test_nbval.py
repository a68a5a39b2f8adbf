"""nbval runs every notebook as part of this suite. Here: it does fail a solution that is not fully right."""

import shutil
import subprocess
import sys

import nbformat

from course_kit import cells, paths


def test_a_partly_right_solution_fails_where_the_same_student_notebook_passes(tmp_path):
    notebook = nbformat.read(paths.solution_notebook("04_lasso"), 4)
    notebook.cells = [
        c for c in notebook.cells if cells.grade_id(c) in ("setup", "bridge_facts", "bridge_facts_check")
    ]
    notebook.cells[1].source = "bridge_facts = 'bc'"
    for folder in "solutions", "notebooks":
        (tmp_path / folder).mkdir()
        nbformat.write(notebook, tmp_path / folder / "unit.ipynb")
    for name in "conftest.py", "pyproject.toml":
        shutil.copy(paths.PUBLISHED / name, tmp_path)
    run = subprocess.run(
        [sys.executable, "-m", "pytest"], cwd=tmp_path, capture_output=True, encoding="utf-8"
    )
    assert "1 failed, 5 passed" in run.stdout
    assert "FAILED solutions/unit.ipynb" in run.stdout
