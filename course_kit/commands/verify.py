"""`hdstats verify`."""

from pathlib import Path
from typing import Annotated

import typer

from course_kit.commands.options import Sources, Units, authored_units
from course_kit.errors import CourseError


def verify(
    units: Units = None,
    course: Sources = Path(),
    seeds: Annotated[int, typer.Option(min=1, help="How many sets of inputs to try.")] = 5,
) -> None:
    """Test the checks of built units: solutions pass, lazy answers fail, known mistakes are named."""
    from course_kit.build.files import require_fresh
    from course_kit.verify.faults import faults

    units = authored_units(course, units)
    for unit in units:
        require_fresh(unit)
    found = [fault for unit in units for fault in faults(unit, seeds)]
    if found:
        raise CourseError("\n".join([f"{len(found)} faults", *found]))
    typer.echo("Every check is sound.")
