"""`hdstats new`."""

from pathlib import Path
from typing import Annotated

import typer

from course_kit.commands.options import Sources


def new(unit: Annotated[str, typer.Argument(metavar="UNIT")], course: Sources = Path()) -> None:
    """Start a unit of your own: a copy of the published one of that name, or else a small example."""
    from course_kit.build.scaffold import start_unit

    for path in start_unit(unit, course):
        typer.echo(f"Wrote {path}")
