"""The `hdstats` command."""

import io
import sys
from typing import Any

import typer
from typer.core import TyperGroup

from course_kit import paths
from course_kit.commands.book import book
from course_kit.commands.build import build
from course_kit.commands.bundle import bundle
from course_kit.commands.formgrader import formgrader
from course_kit.commands.grade import grade
from course_kit.commands.lab import lab
from course_kit.commands.new import new
from course_kit.commands.paper import paper
from course_kit.commands.site import site
from course_kit.commands.term import term
from course_kit.commands.update import update
from course_kit.commands.verify import verify
from course_kit.errors import CourseError
from course_kit.source.blame import placed_in


class _Commands(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        # Names hold letters that a pipe's encoding may lack, as on Windows.
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")
        try:
            with placed_in():
                return super().invoke(ctx)
        except (CourseError, OSError) as error:
            typer.secho(f"Error: {error}", fg="red", err=True)
            raise typer.Exit(1) from None


app = typer.Typer(
    cls=_Commands,
    help="An interactive course in high-dimensional statistics.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
app.command()(lab)
app.command()(update)


def _not_in_a_hand_out(context: typer.Context) -> None:
    raise CourseError(
        f"This is a hand-out for students, which has no keys. `hdstats {context.info_name}` needs the full course: "
        "install that in an environment of its own."
    )


_ANY_ARGUMENTS = {"allow_extra_args": True, "ignore_unknown_options": True, "help_option_names": []}
for command in bundle, site, paper, book, new, grade, formgrader, term, build, verify:
    if paths.handout():
        app.command(command.__name__, hidden=True, context_settings=_ANY_ARGUMENTS)(_not_in_a_hand_out)
    else:
        app.command()(command)
