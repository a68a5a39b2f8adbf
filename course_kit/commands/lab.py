"""`hdstats lab`."""

from typing import Annotated

import typer

from course_kit import paths
from course_kit.commands.options import DEFAULT_WORKSPACE, OwnUnits, Workspace


def lab(
    folder: Workspace = DEFAULT_WORKSPACE,
    course: OwnUnits = None,
    browser: Annotated[bool, typer.Option(help="Open a browser tab.")] = True,
    port: Annotated[int | None, typer.Option(help="Default: the first free one from 8888.")] = None,
) -> None:
    """Open the course in JupyterLab. Notebooks that DIR lacks are copied there; yours are never touched."""
    from course_kit.lab.server import open_lab
    from course_kit.workspace import copy_missing, exams, warnings

    paths.use_course_folder(course)
    copied = copy_missing(folder)
    typer.echo(f"Your notebooks are in {folder.resolve()}" + f" ({len(copied)} new)" * bool(copied) + ".")
    for exam in exams(folder):
        typer.secho(f"The exam is {exam.relative_to(folder)}.", bold=True)
    for warning in warnings(folder):
        typer.secho(warning, fg="yellow", bold=True)
    open_lab(folder, browser, port)
