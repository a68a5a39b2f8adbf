"""`hdstats formgrader`."""

from typing import Annotated

import typer

from course_kit.commands.options import Course
from course_kit.errors import CourseError


def formgrader(
    course: Course,
    browser: Annotated[bool, typer.Option(help="Open a browser tab.")] = True,
    port: Annotated[int | None, typer.Option(help="Default: the first free one from 8888.")] = None,
) -> None:
    """Mark written proofs in nbgrader's formgrader, each beside its model proof and rubric."""
    from course_kit.grading.records.database import refuse_a_lost_gradebook

    refuse_a_lost_gradebook(course)
    if not (course / "gradebook.db").is_file():
        raise CourseError(f"{course} has no gradebook yet. Run `hdstats grade` on it first.")
    from course_kit.grading.marking.formgrader import open_formgrader

    open_formgrader(course.resolve(), browser, port)
