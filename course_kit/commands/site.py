"""`hdstats site`."""

from pathlib import Path
from typing import Annotated

import typer

from course_kit import shell
from course_kit.commands.options import Exam, Named, OwnUnits, Practice, handing_out

Pyodide = Annotated[
    Path | None,
    typer.Option(
        metavar="DIR",
        exists=True,
        file_okay=False,
        help="A Pyodide distribution to copy in. Default: browsers fetch it from its makers.",
    ),
]


def site(
    units: Named,
    out: Annotated[Path, typer.Option(metavar="DIR", file_okay=False)],
    practice: Practice = False,
    exam: Exam = False,
    course: OwnUnits = None,
    pyodide: Pyodide = None,
) -> None:
    """Make a hand-out that runs in the browser, as a static site for any web host."""
    from course_kit.site.contents import write_site

    with handing_out(units, out, practice, exam, course):
        write_site(units, out, practice, exam, pyodide)
    typer.echo(
        f"To try it, run `{shell.python('-m', 'http.server', '-d', out)}` and open http://localhost:8000."
    )
