"""`hdstats grade`."""

from pathlib import Path
from typing import Annotated

import typer

Course = Annotated[
    Path,
    typer.Option(
        "--course", metavar="DIR", help="Where the gradebook and the reports are kept.", file_okay=False
    ),
]


def grade(
    unit: Annotated[str, typer.Argument(metavar="UNIT", help="For example 04_lasso.")],
    course: Course,
    path: Annotated[
        Path | None,
        typer.Argument(metavar="[PATH]", help="A zip or a folder. Default: what DIR has already taken in."),
    ] = None,
    roster: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="A class list, or Moodle's or Canvas's grade sheet, as CSV.", exists=True
        ),
    ] = None,
    unconfined: Annotated[
        bool, typer.Option("--unconfined", help="Run students' code with your own rights.")
    ] = False,
) -> None:
    """Grade a class: marks, feedback pages, and a page on what the class misunderstood."""
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    from course_kit.grading.pipeline import grade_class
    from course_kit.grading.reports.summary import summary

    columns = "{task.description}", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    console = Console(stderr=True, markup=False, highlight=False)
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
        run = grade_class(unit, path, course, roster, not unconfined, progress)
    typer.echo("\n".join(summary(run, course)))
