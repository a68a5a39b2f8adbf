"""Bring the generated notebooks on disk up to date, without ever overwriting what someone typed in them."""

from pathlib import Path

import nbformat
from nbgrader.utils import compute_checksum

from course_kit import cells, issued, paths, shell
from course_kit.build.slips import sound_source
from course_kit.build.solution import solution_notebook
from course_kit.build.student import without_solutions
from course_kit.errors import CourseError
from course_kit.files import write


def source_units(root: Path) -> list[str]:
    return sorted(path.stem for path in root.glob("solutions/*/*.py") if path.stem == path.parent.name)


def as_released(solution: nbformat.NotebookNode) -> nbformat.NotebookNode:
    student = without_solutions(solution)
    for cell in filter(cells.grade_id, student.cells):
        cell.metadata.nbgrader.update(checksum=compute_checksum(cell), cell_type=cell.cell_type)
    return student


def stale_notebooks(root: Path, unit: str) -> dict[Path, bytes]:
    """The unit's generated files that differ from what its source gives, with their right contents."""
    source = paths.source_in(root, unit)
    if not source.is_file():
        raise CourseError(f"There is no source {source}.")
    outline, bank = sound_source(source)
    solution = solution_notebook(outline, bank)
    student = as_released(solution)
    wanted = {
        source.with_suffix(".ipynb"): f"{nbformat.writes(solution)}\n".encode(),
        root / "notebooks" / unit / f"{unit}.ipynb": f"{nbformat.writes(student)}\n".encode(),
    }
    return {path: data for path, data in wanted.items() if not path.exists() or path.read_bytes() != data}


def require_fresh(unit: str) -> None:
    """The unit's source has no slip, and its notebooks are what the source gives."""
    source = paths.source(unit)
    if stale_notebooks(source.parents[2], unit):
        build = shell.hdstats("build", course=source.parents[2])
        raise CourseError(f"{source} has changed since its notebooks were built. Run `{build}` first.")


def write_notebooks(notebooks: dict[Path, bytes]) -> None:
    for path in notebooks:
        if path.exists() and cells.holds_work(path):
            raise CourseError(
                f"{path} has been edited since it was built. Move it elsewhere, then build again."
            )
    for path, data in notebooks.items():
        if path.exists() and path.parents[1].name == "notebooks":
            issued.remember(path.parents[2], path, data)
        write(path, data)
