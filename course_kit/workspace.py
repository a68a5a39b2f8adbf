"""A student's own folder of notebooks."""

import json
from contextlib import suppress
from itertools import count
from pathlib import Path

from course_kit import paths
from course_kit.notebook.parse import Unreadable, is_exam, parse, stamp
from course_kit.notebook.rebuild import rebuild


def copy_missing(folder: Path) -> list[Path]:
    """Copy in each unit's student notebook, unless a file of that name is there."""
    copied = []
    for unit in paths.units():
        target, notebook = _own_copy(folder, unit), paths.student_notebook(unit).read_bytes()
        target.parent.mkdir(parents=True, exist_ok=True)
        with suppress(FileExistsError), target.open("xb") as file:
            file.write(notebook)
            copied.append(target)
    return copied


def out_of_date(folder: Path) -> list[str]:
    """The units whose notebook here comes from another version than the one installed."""
    return [
        unit
        for unit in paths.units()
        if _version(_own_copy(folder, unit)) not in (None, _version(paths.student_notebook(unit)))
    ]


def update(folder: Path, unit: str) -> Path:
    """Carry the student's answers and own cells into the installed version. Returns the backup."""
    target = _own_copy(folder, unit)
    old = target.read_bytes()
    new = rebuild(parse(old), parse(paths.student_notebook(unit).read_bytes())).notebook
    names = (target.with_suffix(f".backup-{number}.ipynb") for number in count(1))
    backup = next(name for name in names if not name.exists())
    backup.write_bytes(old)
    target.write_text(json.dumps(new, indent=1, ensure_ascii=False), encoding="utf-8")
    return backup


def _own_copy(folder: Path, unit: str) -> Path:
    """An exam and a notebook for practice never take each other's place, nor each other's answers."""
    installed = _edition(paths.student_notebook(unit))
    # One folder a unit, as in notebooks/, so that links between units work in both.
    usual, apart = (folder / name / f"{unit}.ipynb" for name in (unit, f"{unit}-{installed}"))
    return apart if apart.exists() or _edition(usual) not in (None, installed) else usual


def exams(folder: Path) -> list[Path]:
    """The student's own copy of each exam that is installed."""
    sat = [unit for unit in paths.units() if _edition(paths.student_notebook(unit)) == "exam"]
    return [_own_copy(folder, unit) for unit in sat]


def _edition(path: Path) -> str | None:
    try:
        return "exam" if is_exam(parse(path.read_bytes())) else "practice"
    except (FileNotFoundError, Unreadable):
        return None


def _version(path: Path) -> tuple[object, object] | None:
    try:
        found = stamp(parse(path.read_bytes()))
        return (found["version"], found.get("edition")) if "version" in found else None
    except (FileNotFoundError, Unreadable):
        return None
