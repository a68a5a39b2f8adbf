"""`hdstats term`."""

from contextlib import closing

import typer

from course_kit import shell
from course_kit.commands.options import Course, Unconfined, use_existing
from course_kit.errors import CourseError


def term(course: Course, unconfined: Unconfined = False) -> None:
    """Bring every unit's reports up to date, and write the term's table and page."""
    use_existing(course, course)
    if not (course / "received").is_dir():
        raise CourseError(f"{course} holds no submission yet. Run `{shell.grade(course)}` first.")
    from course_kit.grading.pipeline import open_course
    from course_kit.grading.reports.summary import term_summary
    from course_kit.grading.sandbox.launchers import Launchers

    with closing(Launchers(not unconfined, [course])) as launchers, open_course(course, launchers) as opened:
        table, files = opened.term()
    typer.echo("\n".join(term_summary(table, files, course)))
