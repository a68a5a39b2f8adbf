"""`hdstats book`."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from course_kit import paths, shell
from course_kit.commands.options import OwnUnits, Units, refuse_another_copy
from course_kit.errors import CourseError


def book(
    units: Units = None,
    out: Annotated[Path, typer.Option(metavar="DIR", file_okay=False)] = Path("book"),
    course: OwnUnits = None,
) -> None:
    """Build a static site of the course, solutions included, that reads offline."""
    if not all(map(find_spec, ("myst_nb", "sphinx_book_theme", "sphinx-mathjax-offline"))):
        install = shell.pip("install", "-e", ".[book]")
        raise CourseError(f"The book needs an extra. In the project's folder, run: {install}")
    from course_kit.book.site import build_site

    refuse_another_copy(course or Path())
    paths.use_course_folder(course)
    build_site(units or paths.units(), out)
    typer.echo(f"Open {(out / 'index.html').resolve()}")
