"""What a user waits for: a notebook's set-up cell, Run All, and the commands.

python -m benchmarks.startup [UNIT]...
"""

import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from benchmarks.timing import Row, report
from course_kit import cells, paths

_BARE = "import numpy, scipy.linalg, matplotlib.pyplot, ipywidgets"
_AIM_SECONDS = 15
_HDSTATS = Path(sys.executable).with_name("hdstats")


def rows(units: Sequence[str] = ()) -> Iterator[Row]:
    for unit in units or paths.units():
        notebook = nbformat.read(paths.solution_notebook(unit), 4)
        setup = next(cell.source for cell in notebook.cells if cells.SETUP in cells.tags(cell))
        ours, bare = map(
            min, zip(*((_in_a_kernel(setup), _in_a_kernel(_BARE)) for _ in range(3)), strict=True)
        )
        yield Row(f"{unit}: set-up cell", ours, "bare imports", bare, target=1 / 1.2)
        began = time.perf_counter()
        NotebookClient(notebook, timeout=None, extra_arguments=["--log-level=ERROR"]).execute()
        yield Row(
            f"{unit}: Run All, kernel start included", time.perf_counter() - began, "the aim", _AIM_SECONDS, 1
        )
    if not units:
        yield Row("hdstats --help", _wall(_HDSTATS, "--help"), "nbgrader --help", _nbgrader("--help"))
        build = _wall(_HDSTATS, "build", "--check", "--course", paths.PUBLISHED)
        yield Row("hdstats build, every unit", build, "nbgrader --help", _nbgrader("--help"))


def _in_a_kernel(code: str) -> float:
    """CPU seconds of `code` in a new process that has already loaded what a kernel loads."""
    timed = f"import ipykernel.kernelapp, time\nbegan = time.thread_time()\n{code}\nprint(time.thread_time() - began)"
    return float(subprocess.check_output([sys.executable, "-c", timed]))


def _nbgrader(*arguments: str) -> float:
    return _wall(sys.executable, "-m", "nbgrader", *arguments)


def _wall(*command: str | Path) -> float:
    times = []
    for _ in range(3):
        began = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True)
        times.append(time.perf_counter() - began)
    return min(times)


if __name__ == "__main__":
    report(rows(sys.argv[1:]))
