"""Gather the files of a hand-out, and zip them."""

import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, ZipFile, is_zipfile

import course_kit
import course_lib
from course_kit import cells, paths
from course_kit.build.files import require_fresh
from course_kit.check.bank import Bank, load_bank
from course_kit.errors import CourseError
from course_kit.exam.edition import exam_edition
from course_kit.files import replacing
from course_kit.grading.records.settings import points_that_count
from course_kit.handout.edition import edition
from course_kit.handout.leaks import leaks, own_modules
from course_kit.handout.project import project_files
from course_kit.handout.record import exam_record, record, withheld_checks

_TOP = "hdstats"
_KIT, _LIB = Path(course_kit.__file__).parent, Path(course_lib.__file__).parent
# The parts of course_kit that students have no use for, or that are handed out unit by unit.
_LEFT_OUT = (
    "book",
    "build",
    "conversion",
    "course",
    "exam",
    "grading",
    "handout",
    "site",
    "verify",
    "nbgrader_settings.py",
    "exercises",
)
# An exam keeps only what typesets a proof.
_CHECKING_PROOFS = [
    f"course_kit/proofs/{part}"
    for part in ("__init__.py", "evaluating/", "judging/", "settings/", "showing/cards.py")
]


def handout_files(units: Sequence[str], practice: bool, exam: bool, alone: bool = False) -> dict[str, bytes]:
    """All that students get, by path, whether as a zip or as a site.

    Unless `alone`, every published unit's checks come along, so that an earlier hand-out's notebooks keep working.
    """
    for unit in units:
        if unit in paths.units():
            _require_untouched(paths.student_notebook(unit))
        require_fresh(unit)
    files = _exam_files(units) if exam else _files(units, practice, alone)
    return {name: data.encode() if isinstance(data, str) else data for name, data in files}


def write_handout(units: Sequence[str], out: Path, practice: bool, exam: bool = False) -> None:
    if out.exists() and not (is_zipfile(out) and _is_handout(out)):
        raise CourseError(f"{out} exists and is not a hand-out. Choose another name.")
    files = handout_files(units, practice, exam)
    with replacing(out) as part, ZipFile(part, "w", ZIP_DEFLATED) as archive:
        for name, data in sorted(files.items()):
            archive.writestr(f"{_TOP}/{name}", data)


def _is_handout(path: Path) -> bool:
    with ZipFile(path) as archive:
        return f"{_TOP}/course_kit/cli.py" in archive.namelist()


def _require_untouched(notebook: Path) -> None:
    if cells.holds_work(notebook):
        raise CourseError(
            f"{notebook} has been edited since it was built, and may hold answers. Build it again."
        )


def _program(units: Sequence[str]) -> Iterator[tuple[str, bytes | str]]:
    yield from project_files(units)
    yield from _tree(_LIB, "course_lib")
    for name, data in _tree(_KIT, "course_kit"):
        if PurePosixPath(name).parts[1] not in _LEFT_OUT:
            yield name, data
    yield "course_kit/exercises/__init__.py", (_KIT / "exercises" / "__init__.py").read_bytes()


def _files(units: Sequence[str], practice: bool, alone: bool) -> Iterator[tuple[str, bytes | str]]:
    yield from _program(units)
    published = [] if alone else [path.parent.name for path in paths.PUBLISHED.glob("notebooks/*/*.ipynb")]
    points = {
        unit: points_that_count(unit, cells.points(cells.read_cells(paths.student_notebook(unit))))
        for unit in sorted({*published, *units})
    }
    for unit in points:
        yield from _checks(unit, with_solutions=practice and unit in units)
    for unit in units:
        student = paths.student_notebook(unit).read_bytes()
        has_worked = practice and bool(load_bank(unit).worked)
        yield f"notebooks/{unit}/{unit}.ipynb", edition(student, points[unit], units, has_worked)
    yield paths.HANDOUT_FILE, json.dumps({"recorded": [] if practice else list(units), "points": points})


def _exam_files(units: Sequence[str]) -> Iterator[tuple[str, bytes | str]]:
    """No other unit's checks come along: their hints and results may answer these questions."""
    exams = {unit: exam_edition(unit) for unit in units}
    withheld = [*_CHECKING_PROOFS, "course_kit/drills/chapters/"]
    if all(exam.paper for exam in exams.values()):
        withheld += ["course_lib/", "course_kit/explore/"]
    withheld += [f"course_kit/explore/{unit}/" for unit, exam in exams.items() if exam.paper]
    yield from ((name, data) for name, data in _program(units) if not name.startswith(tuple(withheld)))
    yield "course_kit/proofs/__init__.py", ""
    points = {unit: points_that_count(unit, exam.bank.points) for unit, exam in exams.items()}
    for unit, exam in exams.items():
        if not exam.paper:
            yield from _helpers(exam.bank)
        yield f"{_folder(unit)}/{paths.RECORD_FILE}", exam_record(exam.bank)
        yield f"notebooks/{unit}/{unit}.ipynb", edition(exam.notebook, points[unit], units, False)
    yield paths.HANDOUT_FILE, json.dumps({"recorded": list(units), "points": points})


def _checks(unit: str, with_solutions: bool) -> Iterator[tuple[str, bytes]]:
    source = paths.source(unit)
    if with_solutions:
        yield from _tree(paths.unit_folder(unit), _folder(unit))
        yield from (
            (f"solutions/{unit}/{path.name}", path.read_bytes())
            for path in (source, source.with_suffix(".ipynb"))
        )
        return
    bank = load_bank(unit)
    yield from _helpers(bank)
    for _, why in withheld_checks(bank):
        print(why, file=sys.stderr)
    yield f"{_folder(unit)}/{paths.RECORD_FILE}", record(bank)


def _helpers(bank: Bank) -> Iterator[tuple[str, bytes]]:
    if found := list(leaks(bank, own_modules(bank.unit))):
        raise CourseError(
            "\n".join([*found, "Move it to a judge cell. An explorer can draw with Answer(UNIT, ID)."])
        )
    folder = paths.unit_folder(bank.unit)
    for path in paths.public_files(bank.unit):
        yield f"{_folder(bank.unit)}/{path.relative_to(folder).as_posix()}", path.read_bytes()


def _folder(unit: str) -> str:
    return f"course_kit/exercises/unit_{unit}"


def _tree(folder: Path, prefix: str) -> Iterator[tuple[str, bytes]]:
    for path in paths.files_in(folder):
        yield f"{prefix}/{path.relative_to(folder).as_posix()}", path.read_bytes()
