"""`hdstats book`."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from course_kit import paths, shell
from course_kit.commands.options import OwnUnits, Units, use_own_units
from course_kit.errors import CourseError


def book(
    units: Units = None,
    out: Annotated[Path, typer.Option(metavar="DIR", file_okay=False)] = Path("book"),
    practice: Annotated[bool, typer.Option("--practice", help="Keep the solutions.")] = False,
    course: OwnUnits = None,
) -> None:
    """Build a static site of the course that reads offline, with sliders that move."""
    if not all(map(find_spec, ("myst_nb", "sphinx_book_theme", "sphinx-mathjax-offline"))):
        install = shell.pip("install", "-e", ".[book]")
        raise CourseError(f"The book needs an extra. In the project's folder, run: {install}")
    from course_kit.book.site import build_site

    use_own_units(course)
    others = build_site(units or paths.units(), out, practice)
    if others:
        typer.echo(f"Left in {out}, though no part of the book: {', '.join(path.name for path in others)}")
    typer.echo(f"Wrote the book, {'WITH' if practice else 'without'} solutions.")
    typer.echo(f"Open {(out / 'index.html').resolve()}")
