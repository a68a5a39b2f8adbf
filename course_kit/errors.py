"""The one error that users are meant to read."""


class CourseError(Exception):
    """Something that the user can mend. Commands and notebooks show its message with no traceback."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]
