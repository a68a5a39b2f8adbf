"""`hdstats bundle`."""

from pathlib import Path
from typing import Annotated

import typer

from course_kit import paths
from course_kit.commands.options import OwnUnits, refuse_another_copy


def bundle(
    units: Annotated[list[str], typer.Argument(metavar="UNIT...")],
    out: Annotated[Path, typer.Option(metavar="FILE.zip", dir_okay=False)],
    practice: Annotated[bool, typer.Option("--practice", help="Keep the keys and the solutions.")] = False,
    course: OwnUnits = None,
) -> None:
    """Make the zip that students install: the notebooks, and all that they need to run."""
    from course_kit.handout.archive import write_handout

    refuse_another_copy(course or Path())
    paths.use_course_folder(course)
    write_handout(units, out, practice)
    typer.echo(f"Wrote {out}, {'WITH' if practice else 'without'} keys and solutions.")
