"""`hdstats formgrader`."""

from typing import Annotated

import typer

from course_kit import paths, shell
from course_kit.commands.options import Course, Unconfined
from course_kit.errors import CourseError


def formgrader(
    course: Course,
    browser: Annotated[bool, typer.Option(help="Open a browser tab.")] = True,
    port: Annotated[int | None, typer.Option(help="Default: one that the course folder keeps.")] = None,
    unconfined: Unconfined = False,
) -> None:
    """Open the marking page: mark proofs and scripts, clear doubts, and share the work with assistants."""
    from course_kit.grading.records.backups import GRADEBOOK
    from course_kit.grading.records.database import refuse_a_lost_gradebook

    refuse_a_lost_gradebook(course)
    if not (course / GRADEBOOK).is_file():
        raise CourseError(f"{course} has no gradebook yet. Run `{shell.grade(course)}` first.")
    from course_kit.grading.folder import sole_use
    from course_kit.grading.marking.server import serve
    from course_kit.grading.records.migration import migrate

    paths.use_course_folder(course)
    with sole_use(course, typer.echo):
        migrate(course.resolve(), typer.echo)
    serve(course.resolve(), not unconfined, browser, port, typer.echo)
