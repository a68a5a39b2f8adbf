"""Where a unit's files are: in a checkout, inside the installed package, or in an instructor's own folder."""

import os
from pathlib import Path, PurePath

from course_kit.errors import CourseError

COURSE_VARIABLE = "HDSTATS_COURSE"

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries notebooks/ and solutions/ inside the package; a checkout has them beside it.
PUBLISHED = _PACKAGE / "course" if (_PACKAGE / "course").is_dir() else _PACKAGE.parent


def use_course_folder(folder: Path | None) -> None:
    """Let the units of `folder` come before the published ones, here and in every process started later."""
    if folder:
        os.environ[COURSE_VARIABLE] = str(folder.resolve())


def course_folder() -> Path | None:
    return Path(folder) if (folder := os.environ.get(COURSE_VARIABLE)) else None


def roots() -> list[Path]:
    """The folders that may hold notebooks/ and solutions/, the instructor's own first."""
    return [folder for folder in (course_folder(), PUBLISHED) if folder]


def bank_folders() -> list[Path]:
    own = course_folder()
    return [*([own / "exercises"] if own else []), _PACKAGE / "exercises"]


def bank_folder(unit: str) -> Path:
    for folder in bank_folders():
        if (folder / f"unit_{unit}" / "public.py").is_file():
            return folder / f"unit_{unit}"
    raise CourseError(f"There is no unit {unit!r}. The units are: {', '.join(units())}.")


def is_private(in_bank: PurePath) -> bool:
    """Whether a file, by its path from its bank's folder, is kept from hand-outs and from students' code."""
    return is_leftover(in_bank) or any(part.lower().startswith("private") for part in in_bank.parts)


def is_leftover(path: PurePath) -> bool:
    """Caches, hidden files and editors' backups, any of which could hold a copy of a key."""
    return any(part.startswith((".", "#", "__pycache__")) for part in path.parts)


def units() -> list[str]:
    """The units that have a student notebook, in the order of the course."""
    return sorted({path.parent.name for root in roots() for path in root.glob("notebooks/*/*.ipynb")})


def student_notebook(unit: str) -> Path:
    if path := _find("notebooks", unit):
        return path
    raise CourseError(f"There is no unit {unit!r}. The units are: {', '.join(units())}.")


def solution_notebook(unit: str) -> Path | None:
    """None in a hand-out, which has no solutions."""
    return _find("solutions", unit)


def _find(kind: str, unit: str) -> Path | None:
    candidates = (root / kind / unit / f"{unit}.ipynb" for root in roots())
    return next((path for path in candidates if path.is_file()), None)
