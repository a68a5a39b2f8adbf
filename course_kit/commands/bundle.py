"""`hdstats bundle`."""

from pathlib import Path
from typing import Annotated

import typer

from course_kit import paths
from course_kit.commands.options import OwnUnits, refuse_another_copy
from course_kit.errors import CourseError


def bundle(
    units: Annotated[list[str], typer.Argument(metavar="UNIT...")],
    out: Annotated[Path, typer.Option(metavar="FILE.zip", dir_okay=False)],
    practice: Annotated[bool, typer.Option("--practice", help="Keep the keys and the solutions.")] = False,
    exam: Annotated[
        bool, typer.Option("--exam", help="To be sat: the paper alone, with no hints and no verdicts.")
    ] = False,
    course: OwnUnits = None,
) -> None:
    """Make the zip that students install: the notebooks, and all that they need to run."""
    from course_kit.grading.records import editions
    from course_kit.handout.archive import write_handout

    if exam and practice:
        raise CourseError("An exam has no solutions. Give --exam or --practice, and not both.")
    refuse_another_copy(course or Path())
    paths.use_course_folder(course)
    if exam and course:
        editions.require_unused(course, units)
    write_handout(units, out, practice, exam)
    if exam and course:
        editions.note_handed_out(course, units)
    typer.echo(f"Wrote {out}, {'WITH' if practice else 'without'} keys and solutions.")
