"""A student's own folder of notebooks."""

from contextlib import suppress
from pathlib import Path

from course_kit import paths


def copy_missing(folder: Path) -> list[Path]:
    """Copy in each unit's student notebook, unless a file of that name is there."""
    copied = []
    for unit in paths.units():
        # One folder a unit, as in notebooks/, so that links between units work in both.
        target, notebook = folder / unit / f"{unit}.ipynb", paths.student_notebook(unit).read_bytes()
        target.parent.mkdir(parents=True, exist_ok=True)
        with suppress(FileExistsError), target.open("xb") as file:
            file.write(notebook)
            copied.append(target)
    return copied
