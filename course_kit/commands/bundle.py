"""`hdstats bundle`."""

from pathlib import Path
from typing import Annotated

import typer

from course_kit.commands.options import Exam, Named, OwnUnits, Practice, handing_out


def bundle(
    units: Named,
    out: Annotated[Path, typer.Option(metavar="FILE.zip", dir_okay=False)],
    practice: Practice = False,
    exam: Exam = False,
    course: OwnUnits = None,
) -> None:
    """Make the zip that students install: the notebooks, and all that they need to run."""
    from course_kit.handout.archive import write_handout

    with handing_out(units, out, practice, exam, course):
        write_handout(units, out, practice, exam)
