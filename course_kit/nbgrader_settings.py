"""The settings under which stock nbgrader releases and marks this course correctly."""

import atexit
import os
import re
import secrets
import shutil
import sysconfig
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import zip_longest
from pathlib import Path
from typing import Any

from nbformat import NotebookNode, v4
from nbgrader.api import Gradebook, Notebook
from nbgrader.converters import Autograde, GenerateAssignment
from nbgrader.preprocessors import ClearSolutions, NbGraderPreprocessor, OverwriteCells
from traitlets.config import Config

from course_kit import cells, paths, shell
from course_kit.build.student import without_solutions
from course_kit.drills.marked import SERIES
from course_kit.errors import CourseError
from course_kit.grading.folder import gather_sources
from course_kit.notebook import proof_cell
from course_kit.paths import COURSE_VARIABLE
from course_kit.seed import SEED_VARIABLE, course_seed


class InsertStubs(NbGraderPreprocessor):
    """Stands in for ClearSolutions, whose one stub cannot serve both a function's body and a plain value."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        return without_solutions(nb), resources


class RefuseDrills(NbGraderPreprocessor):
    """A kernel cannot know whose notebook it runs, so a copy of a classmate's drill would earn its marks."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        with _released(resources) as released:
            if any(SERIES.search(cell.source) for cell in released.source_cells):
                unit = released.assignment.name
                grade = shell.hdstats("grade", unit, paths.course_folder() or Path())
                raise CourseError(f"{unit} has a marked drill. Grade it with `{grade}`.")
        return nb, resources


class RestoreProofs(NbGraderPreprocessor):
    """Comes before OverwriteCells, which would run a Markdown proof as Python, and fail on its photos."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        with _released(resources) as released:
            written = {cell.name for cell in released.grade_cells} & {
                cell.name for cell in released.solution_cells
            }
            stubs = {
                one.name: one.source
                for one in released.source_cells
                if one.name in written and one.cell_type == "code"
            }
        restored: list[NotebookNode] = []
        for cell, below in zip_longest(nb.cells, nb.cells[1:]):
            stub = stubs.get(cells.grade_id(cell))
            restored += _as_proof(cell, below, str(proof_cell.label(stub))) if stub else [cell]
        nb.cells = restored
        return nb, resources


@contextmanager
def _released(resources: Any) -> Iterator[Notebook]:
    """The gradebook's record of the notebook that students got."""
    facts = resources["nbgrader"]
    with Gradebook(facts["db_url"]) as book:
        yield book.find_notebook(facts["notebook"], facts["assignment"])


def _as_proof(cell: NotebookNode, below: NotebookNode | None, label: str) -> list[NotebookNode]:
    text, pictures = proof_cell.pictures_apart(cell)
    # nbgrader gives 0 to a cell that is still its stub.
    if not text and (pictures or (below and proof_cell.has_pictures(below))):
        text = "See below."
    proof = v4.new_code_cell(proof_cell.source(label, text), metadata=cell.metadata)
    proof.id = cell.get("id", proof.id)
    return [proof, *(v4.new_markdown_cell(one["source"], attachments=one["attachments"]) for one in pictures)]


@cache
def plain_path(folder: Path) -> Path:
    """nbgrader reads its folder's path as a pattern and as an address, so one with their signs goes by a link."""
    if not re.search(r"[][*?%]", str(folder)):
        return folder
    link = Path(tempfile.mkdtemp(prefix="hdstats-"), "course")
    atexit.register(shutil.rmtree, link.parent, ignore_errors=True)
    link.symlink_to(folder, target_is_directory=True)
    return link


def configure(c: Config, folder: Path) -> None:
    """Called by the nbgrader_config.py of a course folder."""
    # nbgrader runs the program `alembic`, which is not on PATH unless the environment is activated.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), os.environ.get("PATH", os.defpath)])
    c.CourseDirectory.root = str(plain_path(folder))
    c.ExportApp.plugin_class = "course_kit.grading.reports.nbgrader_export.WeightedExport"
    c.CourseDirectory.course_id = "hdstats"
    # nbgrader releases every file of a source folder, so it is given one that holds the notebook alone.
    c.CourseDirectory.source_directory = gather_sources(folder)

    stock = GenerateAssignment.preprocessors.default()
    c.GenerateAssignment.preprocessors = [InsertStubs if step is ClearSolutions else step for step in stock]

    steps = list(Autograde.sanitize_preprocessors.default())
    steps.insert(steps.index(OverwriteCells), RestoreProofs)
    c.Autograde.sanitize_preprocessors = [RefuseDrills, *steps]

    variables = {SEED_VARIABLE: course_seed(folder), COURSE_VARIABLE: str(folder)}
    c.Execute.extra_arguments = [
        "--HistoryManager.hist_file=:memory:",
        f"--IPKernelApp.exec_lines=__import__('os').environ.update({variables!a})",
    ]
    c.Execute.timeout = 120
    # A skipped test has no output, which earns full marks: the tag that skips must be unguessable.
    c.Execute.skip_cells_with_tag = secrets.token_hex(8)
    c.OverwriteCells.add_missing_cells = True
    # Without the widget type, feedback pages show each explorer's still picture.
    c.WidgetsDataTypeFilter.display_data_priority = [
        "text/markdown",
        "text/html",
        "image/png",
        "image/jpeg",
        "text/plain",
    ]
