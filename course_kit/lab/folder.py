"""Which folder holds a student's work, wherever the command is typed."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from jupyter_core.paths import jupyter_data_dir

from course_kit import cells

USUAL_NAME = "my-course"


def find_folder() -> Path:
    """The first of the likely folders that has been worked in, or else the first that exists, or else a new one."""
    here, known = Path.cwd(), _remembered()
    around = [folder for folder in (here, *here.parents) if folder.name == USUAL_NAME or folder in known]
    # The instructions make the environment beside it.
    likely = [here / USUAL_NAME, *around, *known, Path(sys.prefix).parent / USUAL_NAME]
    found = [folder for folder in likely if os.path.isdir(folder)]
    return next(filter(_holds_work, found), found[0] if found else likely[0])


def remember(folder: Path) -> None:
    others = [known for known in _remembered() if known != folder.resolve() and os.path.isdir(known)]
    # A read-only home must not keep a student from the course.
    with suppress(OSError):
        _record().parent.mkdir(parents=True, exist_ok=True)
        _record().write_bytes(b"\n".join(map(os.fsencode, [folder.resolve(), *others])))


def _remembered() -> list[Path]:
    """The latest first."""
    try:
        return [Path(os.fsdecode(line)) for line in _record().read_bytes().splitlines() if line]
    except OSError:
        return []


def _record() -> Path:
    return Path(jupyter_data_dir(), "hdstats", "folders.txt")


def _holds_work(folder: Path) -> bool:
    with suppress(OSError):
        return any(map(cells.holds_work, folder.glob("*/*.ipynb")))
    return False
