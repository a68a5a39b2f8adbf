"""`hdstats update`."""

import typer

from course_kit import paths, shell
from course_kit.commands.options import DEFAULT_WORKSPACE, OwnUnits, Workspace
from course_kit.errors import CourseError


def update(folder: Workspace = DEFAULT_WORKSPACE, course: OwnUnits = None) -> None:
    """Carry your answers and your own cells into the corrected notebooks, keeping a backup of each."""
    from course_kit import workspace

    paths.use_course_folder(course)
    notebooks = workspace.notebooks(folder)
    if not notebooks:
        raise CourseError(
            f"There is no notebook of the course in {folder.resolve()}. "
            f"Name the folder that you work in: {shell.hdstats('update', 'FOLDER')}"
        )
    current, problems = [], []
    for unit, notebook in notebooks.items():
        try:
            if change := workspace.pending(notebook, unit):
                typer.echo(f"Updated {unit}. The old notebook is {workspace.apply(notebook, change)}")
                for note in change.notes:
                    typer.secho(f"  {note}", fg="yellow")
            else:
                current.append(unit)
        except CourseError as error:
            problems.append(str(error))
    if problems:
        raise CourseError("\n".join(problems))
    if len(current) == len(notebooks):
        typer.echo(f"Your notebooks in {folder.resolve()} are up to date.")
