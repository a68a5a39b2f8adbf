"""A student's own folder of notebooks. A file there is written whole or not at all."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from course_kit import paths, shell
from course_kit.errors import CourseError
from course_kit.files import write
from course_kit.notebook.parse import Unreadable, is_exam, parse
from course_kit.notebook.updating import Update, updated


def copy_missing(folder: Path) -> list[Path]:
    """Copy in each unit's student notebook, unless a file of that name is there."""
    copied = []
    for unit in paths.units():
        if not (target := _own_copy(folder, unit)).exists():
            write(target, paths.student_notebook(unit).read_bytes(), sync=True)
            copied.append(target)
    return copied


def notebooks(folder: Path) -> dict[str, Path]:
    """The student's copy of each installed unit that has one. `folder` may be a unit's own."""
    found = {}
    for unit in paths.units():
        beside = folder / f"{unit}.ipynb"
        if (usual := _own_copy(folder, unit)).is_file():
            found[unit] = usual
        elif beside.is_file():
            found[unit] = beside
    return found


def pending(notebook: Path, unit: str) -> Update | None:
    """None if the notebook is up to date."""
    try:
        return updated(notebook.read_bytes(), paths.student_notebook(unit).read_bytes())
    except Unreadable as error:
        raise CourseError(f"{notebook} {error}. It has been left as it is. {_way_out(notebook)}") from None
    except OSError as error:
        raise CourseError(f"{notebook} cannot be read: {error.strerror}.") from None


def apply(notebook: Path, update: Update) -> Path:
    """Returns the backup, which is safe on disk before the notebook is touched."""
    old = notebook.read_bytes()
    # One that an interrupted update made will serve.
    backup = next(path for path in _backup_names(notebook) if not path.exists() or path.read_bytes() == old)
    try:
        write(backup, old, sync=True)
        write(notebook.resolve(), update.notebook, sync=True)
    except OSError as error:
        raise CourseError(
            f"{notebook} cannot be updated: {error.strerror}. It has been left as it is."
        ) from None
    return backup


def warnings(folder: Path) -> Iterator[str]:
    """About the notebooks that are damaged or out of date."""
    stale = []
    for unit, notebook in notebooks(folder).items():
        try:
            if pending(notebook, unit):
                stale.append(unit)
        except CourseError as error:
            yield str(error)
    if stale:
        advice = "Close them, and run this in another terminal. It keeps your answers."
        yield f"Out of date: {', '.join(stale)}. {advice}\n    {shell.hdstats('update', folder)}"


def exams(folder: Path) -> list[Path]:
    """The student's own copy of each exam that is installed."""
    sat = [unit for unit in paths.units() if _edition(paths.student_notebook(unit)) == "exam"]
    return [_own_copy(folder, unit) for unit in sat]


def _own_copy(folder: Path, unit: str) -> Path:
    """An exam and a notebook for practice never take each other's place, nor each other's answers."""
    installed = _edition(paths.student_notebook(unit))
    # One folder a unit, as in notebooks/, so that links between units work in both.
    usual, apart = (folder / name / f"{unit}.ipynb" for name in (unit, f"{unit}-{installed}"))
    return apart if apart.exists() or _edition(usual) not in (None, installed) else usual


def _edition(path: Path) -> str | None:
    with suppress(OSError, Unreadable):
        return "exam" if is_exam(parse(path.read_bytes())) else "practice"
    return None


def _backup_names(notebook: Path) -> Iterator[Path]:
    return (notebook.with_suffix(f".backup-{number}.ipynb") for number in count(1))


def _way_out(notebook: Path) -> str:
    checkpoint = notebook.parent / ".ipynb_checkpoints" / f"{notebook.stem}-checkpoint.ipynb"
    copies = [*notebook.parent.glob(f"{notebook.stem}.backup-*.ipynb"), checkpoint]
    if whole := [path for path in copies if _edition(path)]:
        latest = max(whole, key=lambda path: path.stat().st_mtime)
        return f"Rename it, and give its name to a copy of {latest}, the latest that is whole."
    return "Rename it, and you get a fresh copy when you next open the course."
