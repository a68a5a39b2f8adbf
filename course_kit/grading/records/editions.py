"""Whether a course folder grades a unit as an exam that was sat, or as a notebook for practice.

It is one or the other for the whole class. The first download settles it, and no later notebook can change it.
"""

from collections.abc import Sequence
from pathlib import Path

from course_kit import paths
from course_kit.errors import CourseError
from course_kit.files import read_json, write_json
from course_kit.grading.records.hand_ins import HandIn, Shelf
from course_kit.grading.records.settings import SETTINGS_FILE, stated_edition
from course_kit.source.load import load_source
from course_kit.source.paper import has_a_paper

EDITIONS = {True: "the exam", False: "the notebook for practice"}
# In the course folder: the units that were bundled as exams. On a shelf: whether its work is an exam's.
_HANDED_OUT, _SETTLED = "exams.json", "is-exam.json"
_KEEP_APART = "Use another course folder, or a copy of the unit under another name."


def is_sat(course: Path, unit: str) -> bool:
    """Until the first download, this is what the instructor has said or handed out."""
    settled, stated = _settled(Shelf(course, unit)), stated_edition(course, unit)
    if settled is None:
        return unit in _handed_out(course) if stated is None else stated
    if stated not in (None, settled):
        raise CourseError(
            f"{_holds(course, unit, settled)}, and {SETTINGS_FILE} says otherwise. {_KEEP_APART}"
        )
    return settled


def settle(course: Path, shelf: Shelf, arrived: Sequence[HandIn], expected: bool) -> bool:
    """Whether this download is graded as an exam. Called before any of it is kept."""
    looks = [one.is_exam for one in arrived if one.notebook]
    is_stated = stated_edition(course, shelf.unit) is not None
    scripts = [True for one in arrived if one.is_on_paper and one.id not in shelf.hand_ins]
    # The guided part of a past exam cannot be done on paper.
    if scripts and not looks and not is_stated and has_a_paper(load_source(paths.source(shelf.unit))[0]):
        looks = scripts
    others, is_first = looks.count(not expected), not shelf.hand_ins
    if is_first and others and not is_stated:
        # One scan says too little, and nothing that students send outweighs an exam that was handed out.
        is_one_scan = len(looks) == 1 and not any(one.notebook for one in arrived)
        if others < len(looks) or expected or is_one_scan:
            raise CourseError(
                f"It is not clear whether {shelf.unit} was sat as an exam: of {len(looks)} handed in, "
                f"{looks.count(True)} seem to be the exam. Nothing has been taken in. Under [{shelf.unit}] in "
                f"{course / SETTINGS_FILE}, write exam = true or exam = false, and run this again."
            )
        expected = not expected
    elif is_first and others and others == len(looks) > 1:
        raise CourseError(
            f"This download holds {EDITIONS[not expected]}, and {SETTINGS_FILE} says that {shelf.unit} is graded on "
            f"{EDITIONS[expected]}. Nothing has been taken in."
        )
    elif not is_first and others > max(1, len(looks) / 2):
        way_in = (
            " If these scans go with that work, write exam = false in grading.toml."
            if looks is scripts
            else ""
        )
        raise CourseError(
            f"{_holds(course, shelf.unit, expected)}, and this download seems to be {EDITIONS[not expected]}. "
            f"Nothing has been taken in. {_KEEP_APART}{way_in}"
        )
    if is_first:
        write_json(shelf.folder / _SETTLED, expected)
    return expected


def require_unused(course: Path, units: Sequence[str]) -> None:
    """So that the clash is found before the exam is sat."""
    for unit in units:
        if _settled(Shelf(course, unit)) is False:
            raise CourseError(
                f"{_holds(course, unit, False)}, so it cannot grade the exam too. {_KEEP_APART}"
            )
        if stated_edition(course, unit) is False:
            raise CourseError(f"{course / SETTINGS_FILE} says that {unit} is not an exam.")


def note_handed_out(course: Path, units: Sequence[str]) -> None:
    write_json(course / _HANDED_OUT, sorted({*_handed_out(course), *units}))


def _handed_out(course: Path) -> list[str]:
    return read_json(course / _HANDED_OUT) or []


def _settled(shelf: Shelf) -> bool | None:
    return bool(read_json(shelf.folder / _SETTLED)) if any(shelf.folder.glob("*/*")) else None


def _holds(course: Path, unit: str, is_exam: bool) -> str:
    return f"{course} already holds work on {unit} as {EDITIONS[is_exam]}"
