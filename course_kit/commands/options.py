"""Arguments that several commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from course_kit import paths, shell
from course_kit.errors import CourseError
from course_kit.lab.folder import USUAL_NAME, find_folder


def _named_or_found(context: typer.Context, folder: Path) -> Path:
    source = context.get_parameter_source("folder")
    if not source or source.name != "DEFAULT":
        return folder
    found = find_folder()
    if found.resolve() == folder.resolve():
        return folder
    typer.secho(f"Your work is in {found}, so that folder is used. Name another to start afresh.", bold=True)
    return found


Units = Annotated[list[str] | None, typer.Argument(metavar="[UNIT]...", help="Default: all of them.")]
Sources = Annotated[
    Path,
    typer.Option("--course", metavar="DIR", help="A checkout, or your own course folder.", file_okay=False),
]
Workspace = Annotated[
    Path,
    typer.Argument(
        metavar="[DIR]",
        help="Where you work, if not where you last did.",
        file_okay=False,
        callback=_named_or_found,
    ),
]
DEFAULT_WORKSPACE = Path(USUAL_NAME)
OwnUnits = Annotated[
    Path | None,
    typer.Option("--course", metavar="DIR", help="A course folder with units of your own.", exists=True),
]
Course = Annotated[
    Path,
    typer.Option(
        "--course", metavar="DIR", help="Where the gradebook and the reports are kept.", file_okay=False
    ),
]
Named = Annotated[list[str], typer.Argument(metavar="UNIT...")]
Practice = Annotated[bool, typer.Option("--practice", help="Keep the keys and the solutions.")]
Exam = Annotated[
    bool, typer.Option("--exam", help="To be sat: the paper alone, with no hints and no verdicts.")
]
Unconfined = Annotated[bool, typer.Option("--unconfined", help="Run students' code with your own rights.")]


def use_existing(course: Path, needed: Path) -> None:
    """Before anything is made, since a mistyped folder would start a second gradebook."""
    if not needed.exists():
        raise CourseError(f"There is no file or folder {needed.resolve()}.")
    paths.use_course_folder(course)


def authored_units(course: Path, units: list[str] | None) -> list[str]:
    """Put the folder's own units first, and return those to work on."""
    from course_kit.build.files import source_units

    use_own_units(course)
    if found := units or source_units(course):
        return found
    raise CourseError(
        f"No source solutions/UNIT/UNIT.py in {course.resolve()}. Name the folder with --course."
    )


@contextmanager
def handing_out(
    units: list[str], out: Path, practice: bool, exam: bool, course: Path | None
) -> Iterator[None]:
    """What comes before and after writing a hand-out of either kind."""
    from course_kit.grading.records import editions

    if exam and practice:
        raise CourseError("An exam has no solutions. Give --exam or --practice, and not both.")
    use_own_units(course)
    if exam and course:
        editions.require_unused(course, units)
    yield
    if exam and course:
        editions.note_handed_out(course, units)
    typer.echo(f"Wrote {out}, {'WITH' if practice else 'without'} keys and solutions.")


def use_own_units(course: Path | None) -> None:
    """Put the folder's own units first."""
    _refuse_another_copy(course or Path())
    paths.use_course_folder(course)


def _refuse_another_copy(folder: Path) -> None:
    """In a checkout, a separately installed hdstats would read its own exercises and miss every correction."""
    is_checkout = (folder / "course_kit").is_dir() and (folder / "solutions").is_dir()
    if is_checkout and folder.resolve() != paths.PUBLISHED:
        raise CourseError(
            f"This hdstats is installed from another copy, and would ignore the changes in {folder.resolve()}. "
            f"Run: {shell.pip('install', '-e', folder)}"
        )
