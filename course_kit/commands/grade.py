"""`hdstats grade`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from course_kit import paths
from course_kit.commands.options import Course, Unconfined, use_existing


def grade(
    unit: Annotated[str, typer.Argument(metavar="UNIT", help="For example 04_lasso.")],
    course: Course,
    path: Annotated[
        Path | None,
        typer.Argument(
            metavar="[PATH]", help="A zip, a folder or a file. Default: what DIR has already taken in."
        ),
    ] = None,
    roster: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE",
            help="A class list, or Moodle's or Canvas's grade sheet: CSV or .xlsx. May be repeated.",
            exists=True,
            dir_okay=False,
        ),
    ] = None,
    accept: Annotated[
        list[str] | None,
        typer.Option(
            metavar="STUDENT", help="Let this student's marks stand, despite the doubts. May be repeated."
        ),
    ] = None,
    unconfined: Unconfined = False,
) -> None:
    """Grade a class: marks, feedback pages, and a page on what the class misunderstood."""
    from course_kit.grading.sandbox.launchers import Launchers

    use_existing(course, path or course)
    source = paths.source(unit)
    if paths.own_source(unit):
        from course_kit.build.slips import sound_source

        sound_source(source)
    paths.student_notebook(unit)
    with closing(Launchers(not unconfined, [course, *([path] if path else [])])) as launchers:
        if path:
            launchers.of(unit)  # It warms up while everything else is imported and read.
        from course_kit.grading.intake.sheets import read_sheet
        from course_kit.grading.pipeline import open_course
        from course_kit.grading.records.unit import load_unit
        from course_kit.grading.reports.summary import unit_summary

        graded, rows = load_unit(course, unit), [read_sheet(file) for file in roster or ()]
        with open_course(course, launchers) as opened:
            report = opened.grade(graded, path, rows, accept or [])
    typer.echo("\n".join(unit_summary(report, course)))
