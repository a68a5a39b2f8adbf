"""A hand-out: a small installable copy of the project, with chosen units and no private file."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, is_zipfile

import course_kit
import course_lib
from course_kit import cells, paths
from course_kit.errors import CourseError

_TOP = "hdstats"
_KIT, _LIB = Path(course_kit.__file__).parent, Path(course_lib.__file__).parent
_INSTRUCTIONS = """\
# High-dimensional statistics: {units}

You need Python 3.11, 3.12 or 3.13. Unzip this folder, open a terminal in it, and run:

    python3 -m venv .venv && .venv/bin/pip install . && .venv/bin/hdstats lab

On Windows, in the Command Prompt:

    py -m venv .venv && .venv\\Scripts\\pip install . && .venv\\Scripts\\hdstats lab

JupyterLab opens on your own copy of the notebooks, in `my-course/`. Next time, the last of the three commands
is enough. To hand in, save the notebook and send that one `.ipynb` file.

When you get a new hand-out, unzip it over this one and run the whole line again: `my-course/` is not touched.
If a notebook has been corrected, `hdstats update` carries your answers into the new version.
"""


def write_handout(units: Sequence[str], out: Path, practice: bool) -> None:
    files = dict(_files(units, practice))
    if out.exists() and not (is_zipfile(out) and _is_handout(out)):
        raise CourseError(f"{out} exists and is not a hand-out. Choose another name.")
    out.parent.mkdir(parents=True, exist_ok=True)
    with ZipFile(out, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.writestr(f"{_TOP}/README.md", _INSTRUCTIONS.format(units=", ".join(units)))
        for name, path in sorted(files.items()):
            archive.write(path, f"{_TOP}/{name}")


def _is_handout(path: Path) -> bool:
    with ZipFile(path) as archive:
        return f"{_TOP}/course_kit/handout.py" in archive.namelist()


def _files(units: Sequence[str], practice: bool) -> Iterator[tuple[str, Path]]:
    for name in "pyproject.toml", "environment.yml", "LICENSE":
        yield name, paths.PUBLISHED / name
    yield from _tree(_LIB, "course_lib")
    yield from ((name, path) for name, path in _tree(_KIT, "course_kit") if not _belongs_to_a_unit(name))

    # Every published bank comes along, so that the notebooks of an earlier hand-out keep working.
    banks = {folder.name: folder for folder in (_KIT / "exercises").glob("unit_*")}
    banks |= {f"unit_{unit}": paths.bank_folder(unit) for unit in units}
    for bank, folder in banks.items():
        whole = practice and bank.removeprefix("unit_") in units
        for name, path in _tree(folder, f"course_kit/exercises/{bank}"):
            if whole or not paths.is_private(path.relative_to(folder)):
                yield name, path
    for unit in units:
        yield f"notebooks/{unit}/{unit}.ipynb", _pristine(paths.student_notebook(unit))
        if practice and (solution := paths.solution_notebook(unit)):
            yield f"solutions/{unit}/{unit}.ipynb", solution


def _pristine(notebook: Path) -> Path:
    if cells.holds_work(notebook):
        raise CourseError(
            f"{notebook} has been edited since it was built, and may hold answers. Build it again."
        )
    return notebook


def _belongs_to_a_unit(name: str) -> bool:
    return name.startswith(("course_kit/course/", "course_kit/exercises/unit_"))


def _tree(folder: Path, prefix: str) -> Iterator[tuple[str, Path]]:
    for path in folder.rglob("*"):
        relative = path.relative_to(folder)
        if path.is_file() and not paths.is_leftover(relative):
            yield f"{prefix}/{relative.as_posix()}", path
