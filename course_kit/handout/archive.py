"""Gather the files of a hand-out, and zip them."""

import json
import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, ZipFile, is_zipfile

import course_kit
import course_lib
from course_kit import cells, paths
from course_kit.build.files import require_fresh
from course_kit.check.bank import load_bank
from course_kit.errors import CourseError
from course_kit.files import draft
from course_kit.grading.records.settings import read_settings
from course_kit.handout.edition import edition
from course_kit.handout.leaks import leaks, own_modules
from course_kit.handout.project import project_files
from course_kit.handout.record import record, withheld_checks

_TOP = "hdstats"
_KIT, _LIB = Path(course_kit.__file__).parent, Path(course_lib.__file__).parent
# The parts of course_kit that students have no use for, or that are handed out unit by unit.
_LEFT_OUT = (
    "book",
    "build",
    "conversion",
    "course",
    "grading",
    "handout",
    "verify",
    "nbgrader_settings.py",
    "exercises",
)


def write_handout(units: Sequence[str], out: Path, practice: bool) -> None:
    for unit in units:
        if unit in paths.units():
            _require_untouched(paths.student_notebook(unit))
        require_fresh(unit)
    if out.exists() and not (is_zipfile(out) and _is_handout(out)):
        raise CourseError(f"{out} exists and is not a hand-out. Choose another name.")
    files = dict(_files(units, practice))
    out.parent.mkdir(parents=True, exist_ok=True)
    with ZipFile(draft(out), "w", ZIP_DEFLATED) as archive:
        for name, data in sorted(files.items()):
            archive.writestr(f"{_TOP}/{name}", data)
    os.replace(draft(out), out)


def _is_handout(path: Path) -> bool:
    with ZipFile(path) as archive:
        return f"{_TOP}/course_kit/cli.py" in archive.namelist()


def _require_untouched(notebook: Path) -> None:
    if cells.holds_work(notebook):
        raise CourseError(
            f"{notebook} has been edited since it was built, and may hold answers. Build it again."
        )


def _files(units: Sequence[str], practice: bool) -> Iterator[tuple[str, bytes | str]]:
    yield from project_files(units)
    yield from _tree(_LIB, "course_lib")
    for name, data in _tree(_KIT, "course_kit"):
        if PurePosixPath(name).parts[1] not in _LEFT_OUT:
            yield name, data
    yield "course_kit/exercises/__init__.py", (_KIT / "exercises" / "__init__.py").read_bytes()

    # Every published unit's checks come along, so that the notebooks of an earlier hand-out keep working.
    published = [path.parent.name for path in paths.PUBLISHED.glob("notebooks/*/*.ipynb")]
    points = {unit: _points(unit) for unit in sorted({*published, *units})}
    for unit in points:
        yield from _checks(unit, with_solutions=practice and unit in units)
    for unit in units:
        student = paths.student_notebook(unit).read_bytes()
        has_worked = practice and bool(load_bank(unit).worked)
        yield f"notebooks/{unit}/{unit}.ipynb", edition(student, points[unit], units, has_worked)
    yield paths.HANDOUT_FILE, json.dumps({"recorded": [] if practice else list(units), "points": points})


def _checks(unit: str, with_solutions: bool) -> Iterator[tuple[str, bytes]]:
    folder, source = f"course_kit/exercises/unit_{unit}", paths.source(unit)
    own = _tree(paths.unit_folder(unit), folder)
    if with_solutions:
        yield from own
        yield from (
            (f"solutions/{unit}/{path.name}", path.read_bytes())
            for path in (source, source.with_suffix(".ipynb"))
        )
        return
    bank = load_bank(unit)
    if found := list(leaks(bank, own_modules(unit))):
        raise CourseError(
            "\n".join([*found, "Move it to a judge cell. An explorer can draw with Answer(UNIT, ID)."])
        )
    yield from (
        (name, data) for name, data in own if not paths.is_private(PurePosixPath(name).relative_to(folder))
    )
    for _, why in withheld_checks(bank):
        print(why, file=sys.stderr)
    yield f"{folder}/{paths.RECORD_FILE}", record(bank)


def _points(unit: str) -> dict[str, float]:
    own = cells.points(cells.read_cells(paths.student_notebook(unit)))
    return read_settings(paths.course_folder() or Path(), unit, own).points


def _tree(folder: Path, prefix: str) -> Iterator[tuple[str, bytes]]:
    for path in folder.rglob("*"):
        relative = path.relative_to(folder)
        if path.is_file() and not paths.is_leftover(relative):
            yield f"{prefix}/{relative.as_posix()}", path.read_bytes()
