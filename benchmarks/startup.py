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

from benchmarks.timing import Row, median_and_worst, report, wall_seconds
from course_kit import cells, paths

_BARE = "import numpy, scipy.linalg, matplotlib.pyplot, ipywidgets"
_AIM_SECONDS = 15
_HDSTATS = Path(sys.executable).with_name("hdstats")
_NBGRADER = _HDSTATS.with_name("nbgrader")


def rows(units: Sequence[str] = ()) -> Iterator[Row]:
    for measure in _set_up, _run_all:
        yield from median_and_worst(map(measure, units or paths.units()))
    yield Row("hdstats --help", _least(_HDSTATS, "--help"), "nbgrader --help", _least(_NBGRADER, "--help"))
    yield Row("hdstats build, every unit", _least(_HDSTATS, "build", "--check"), "the aim", _AIM_SECONDS)


def _set_up(unit: str) -> Row:
    notebook = cells.read_cells(paths.solution_notebook(unit))
    setup = next(cells.text(cell) for cell in notebook if cells.SETUP in cells.tags(cell))
    ours, bare = map(min, zip(*((_in_a_kernel(setup), _in_a_kernel(_BARE)) for _ in range(3)), strict=True))
    return Row(f"set-up cell, {unit}", ours, "bare imports", bare, target=1 / 1.2)


def _run_all(unit: str) -> Row:
    notebook, began = nbformat.read(paths.solution_notebook(unit), 4), time.perf_counter()
    NotebookClient(notebook, timeout=None, extra_arguments=["--log-level=ERROR"]).execute()
    return Row(f"Run All with kernel start, {unit}", time.perf_counter() - began, "the aim", _AIM_SECONDS, 1)


def _in_a_kernel(code: str) -> float:
    """CPU seconds of `code` in a new process that has already loaded what a kernel loads."""
    timed = f"import ipykernel.kernelapp, time\nbegan = time.thread_time()\n{code}\nprint(time.thread_time() - began)"
    return float(subprocess.check_output([sys.executable, "-c", timed]))


def _least(*command: object) -> float:
    return min(wall_seconds(*command, cwd=paths.PUBLISHED) for _ in range(3))


if __name__ == "__main__":
    report(rows(sys.argv[1:]))
