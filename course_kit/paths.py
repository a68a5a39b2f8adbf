"""Where a unit's files are: in a checkout, inside the installed package, or in an instructor's own folder."""

import os
from pathlib import Path, PurePath
from typing import Any

from course_kit.errors import CourseError
from course_kit.files import read_json

COURSE_VARIABLE = "HDSTATS_COURSE"
HANDOUT_FILE, RECORD_FILE = "notebooks/handout.json", "recorded.pickle"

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


def unit_folders() -> list[Path]:
    """Those that may hold unit_UNIT/, with a unit's helpers and explorers."""
    own = course_folder()
    return [*([own / "exercises"] if own else []), _PACKAGE / "exercises"]


def unit_folder(unit: str) -> Path:
    """It need not exist."""
    return unit_folders()[0 if own_source(unit) else -1] / f"unit_{unit}"


def public_files(unit: str) -> list[Path]:
    """Those of its folder that go to students, and that their code may read when it is graded."""
    folder = unit_folder(unit)
    return [path for path in files_in(folder) if not is_private(path.relative_to(folder))]


def own_modules(unit: str) -> list[Path]:
    """Its helpers and explorers."""
    return [path for path in public_files(unit) if path.suffix == ".py"]


def source_in(root: Path, unit: str) -> Path:
    """It need not exist."""
    return root / "solutions" / unit / f"{unit}.py"


def own_source(unit: str) -> Path | None:
    own = course_folder()
    path = own and own != PUBLISHED and source_in(own, unit)
    return path if path and path.is_file() else None


def published_source(unit: str) -> Path:
    return source_in(PUBLISHED, unit)


def source(unit: str) -> Path:
    """One that is in the first release's format is converted first."""
    if not (path := own_source(unit) or published_source(unit)).is_file():
        raise _unknown(unit)
    if own_source(unit) and has_a_former_bank(unit):
        from course_kit.conversion.migrate import migrate

        migrate(path, unit_folder(unit))
    return path


def has_a_former_bank(unit: str) -> bool:
    return (unit_folder(unit) / "private.md").is_file()


def handout() -> dict[str, Any]:
    """What a hand-out says of itself. Empty in the full course."""
    return read_json(PUBLISHED / HANDOUT_FILE) or {}


def record(unit: str) -> Path:
    if not (path := unit_folder(unit) / RECORD_FILE).is_file():
        raise _unknown(unit)
    return path


def is_private(in_folder: PurePath) -> bool:
    """Whether a file, by its path from its unit's folder, is kept from hand-outs and from students' code."""
    return is_leftover(in_folder) or any(part.lower().startswith("private") for part in in_folder.parts)


def is_leftover(path: PurePath) -> bool:
    """Caches, hidden files and editors' backups, any of which could hold a copy of a key."""
    return any(part.startswith((".", "#", "__pycache__")) for part in path.parts)


def files_in(folder: Path) -> list[Path]:
    """At any depth, without the leftovers."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return sorted(path for path in files if not is_leftover(path.relative_to(folder)))


def units() -> list[str]:
    """The units that have a student notebook, in the order of the course."""
    return sorted({path.parent.name for root in roots() for path in root.glob("notebooks/*/*.ipynb")})


def student_notebook(unit: str) -> Path:
    if path := _find("notebooks", unit):
        return path
    raise _unknown(unit)


def solution_notebook(unit: str) -> Path | None:
    """None in a hand-out, which has no solutions."""
    return _find("solutions", unit)


def _find(kind: str, unit: str) -> Path | None:
    candidates = (root / kind / unit / f"{unit}.ipynb" for root in roots())
    return next((path for path in candidates if path.is_file()), None)


def _unknown(unit: str) -> CourseError:
    return CourseError(f"There is no unit {unit!r}. The units are: {', '.join(units())}.")
