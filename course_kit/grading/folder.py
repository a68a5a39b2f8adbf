"""Set a course folder up, so that nbgrader's own commands work on it too."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from course_kit import paths
from course_kit.files import write

_SOURCES = "source"
_CONFIG = """\
from pathlib import Path

from course_kit.nbgrader_settings import configure

c = get_config()  # noqa: F821
configure(c, Path(__file__).resolve().parent)
"""


@contextmanager
def sole_use(course: Path, tell: Callable[[str], object]) -> Iterator[None]:
    """Set the folder up if it is new, and keep other runs out. The system frees the lock of a killed run."""
    course.mkdir(parents=True, exist_ok=True)
    lock = FileLock(course / ".grading.lock")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        tell(f"Waiting for another run on {course} to finish.")
        lock.acquire()
    try:
        if not (config := course / "nbgrader_config.py").exists():
            write(config, _CONFIG.encode())
        yield
    finally:
        lock.release()


def gather_sources(course: Path) -> str:
    """nbgrader wants all units in one folder. Copies in solutions/ would hide later corrections from hdstats."""
    paths.use_course_folder(course)
    with FileLock(course / ".source.lock"):
        for unit in paths.units():
            if solution := paths.solution_notebook(unit):
                write(course / _SOURCES / unit / solution.name, solution.read_bytes())
    return _SOURCES
