"""`hdstats paper`."""

from pathlib import Path
from typing import Annotated

import typer

from course_kit.commands.options import OwnUnits, use_own_units


def paper(
    unit: Annotated[str, typer.Argument(metavar="UNIT", help="For example exam_2019.")],
    out: Annotated[Path, typer.Option(metavar="DIR", file_okay=False)],
    course: OwnUnits = None,
) -> None:
    """Write an exam's paper and its mark scheme, to print from a browser."""
    from course_kit.build.files import require_fresh
    from course_kit.exam.printed import write_paper

    use_own_units(course)
    require_fresh(unit)
    questions, scheme = write_paper(unit, out)
    typer.echo(f"Wrote {questions}, and {scheme}, which holds the answers.")
