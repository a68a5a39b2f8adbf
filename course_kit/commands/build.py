"""`hdstats build`."""

from pathlib import Path
from typing import Annotated

import typer

from course_kit import paths, shell
from course_kit.commands.options import Sources, Units, authored_units
from course_kit.errors import CourseError


def build(
    units: Units = None,
    course: Sources = Path(),
    check: Annotated[
        bool, typer.Option("--check", help="Write nothing; fail if a notebook is stale.")
    ] = False,
) -> None:
    """Make the solution and student notebooks from their sources."""
    from course_kit.build.files import stale_notebooks, write_notebooks

    units = authored_units(course, units)
    for unit in units:
        if check and paths.has_a_former_bank(unit):
            raise CourseError(
                f"{unit} is in an earlier format; run `{shell.hdstats('build')}` to convert it."
            )
        paths.source(unit)
    stale = {path: data for unit in units for path, data in stale_notebooks(course, unit).items()}
    if check and stale:
        raise CourseError(
            "\n  ".join([f"These are stale; run `{shell.hdstats('build')}`:", *map(str, stale)])
        )
    write_notebooks(stale)
    typer.echo("\n".join(f"Wrote {path}" for path in stale) or "The notebooks are up to date.")
