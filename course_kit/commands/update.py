"""`hdstats update`."""

import typer

from course_kit import paths
from course_kit.commands.options import DEFAULT_WORKSPACE, OwnUnits, Workspace
from course_kit.errors import CourseError


def update(folder: Workspace = DEFAULT_WORKSPACE, course: OwnUnits = None) -> None:
    """Carry your answers and your own cells into the corrected notebooks, keeping a backup of each."""
    from course_kit import workspace

    if not folder.is_dir():
        raise CourseError(
            f"There is no folder {folder.resolve()}. Name the one that you give to `hdstats lab`."
        )
    paths.use_course_folder(course)
    stale = workspace.out_of_date(folder)
    for unit in stale:
        typer.echo(f"Updated {unit}. The old notebook is {workspace.update(folder, unit)}")
    if not stale:
        typer.echo("Your notebooks are up to date.")
