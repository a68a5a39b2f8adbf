"""Whatever goes wrong in an author's code becomes one sentence, with the file and the line."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from course_kit.errors import CourseError
from course_kit.source.percent import Slip

# Both a unit's source and the modules beside it run under this name.
_AUTHORED = "course_kit.exercises.unit_"


@contextmanager
def placed_in(path: Path | None = None, line: int = 0) -> Iterator[None]:
    """`line` takes the blame for an error outside the author's code. Without it, such an error is left as it is."""
    try:
        yield
    except CourseError:
        raise
    except Slip as slip:
        raise CourseError(f"{path}:{slip.line}: {slip}") from None
    except SyntaxError as error:
        raise CourseError(f"{error.filename}:{error.lineno}: {error.msg}") from None
    except Exception as error:
        places = [
            f"{frame.f_code.co_filename}:{number}"
            for frame, number in traceback.walk_tb(error.__traceback__)
            if frame.f_code.co_filename == str(path)
            or frame.f_globals.get("__name__", "").startswith(_AUTHORED)
        ]
        if not places and not line:
            raise
        place, summary = places[-1] if places else f"{path}:{line}", str(error).partition("\n")[0]
        advice = "; is an import missing?" if isinstance(error, NameError) else ""
        raise CourseError(f"{place}: {type(error).__name__}: {summary}{advice}") from None
