"""Notebooks as students leave them."""

import tarfile
import time
from pathlib import PurePosixPath

import nbformat

from course_kit import cells, paths
from tools.browser import PATIENCE_SECONDS

INTRODUCTION = "00_introduction"
# Worth 7 of the introduction's 14 points.
HALF = "support", "noise_errors", "two_stories", "nearest_sparse"


def answered(unit, right=(), **typed):
    notebook, official = nbformat.read(paths.student_notebook(unit), 4), cells.official_answers(unit)
    typed = {id: official[id] for id in right} | typed
    for cell in notebook.cells:
        cell.source = typed.get(cells.grade_id(cell), cell.source)
    return notebook


def stored(archive, unit):
    """As the first release wrote it."""
    with tarfile.open(paths.PUBLISHED / f"tests/stored/{archive}.tar.xz") as files:
        names = [name for name in files.getnames() if PurePosixPath(name).name == f"{unit}.ipynb"]
        return nbformat.read(files.extractfile(min(names, key=len)), 4)


def without_text(notebook):
    """Typesetting takes most of a test's time."""
    notebook.cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    return notebook


def excerpt(notebook, *words):
    notebook.cells = [
        cell for cell in notebook.cells if any(word in cell.source for word in ("checker(", *words))
    ]
    return notebook


def place_of(notebook, id):
    return [cells.grade_id(cell) for cell in notebook.cells].index(id)


def write(notebook, path):
    path.parent.mkdir(exist_ok=True, parents=True)
    nbformat.write(notebook, path)
    return path


def until(page, condition):
    """For what shows on the disk and not on the page. A file that is being replaced may be missing or cut short."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            if condition():
                return
        except (OSError, ValueError):
            pass
        assert time.monotonic() < deadline
        page.wait_for_timeout(50)
