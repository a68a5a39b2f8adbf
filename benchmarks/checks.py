"""CPU time of `check(...)` on the official answers: a fresh process's first check, each later one, and all of a unit's.

python -m benchmarks.checks [UNIT]...
"""

import shutil
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from IPython.utils.capture import capture_output

from benchmarks.timing import Row, median_and_worst, report
from course_kit import cells, paths
from course_kit.check.checker import Checker
from course_kit.handout.archive import write_handout
from course_kit.verify.bench import Bench

_IMMEDIATE = "a quarter of a second", 0.25, 1
# A kernel has IPython loaded, and has run the set-up cell and the answer.
_FIRST_CHECK = """
import sys, time, IPython.display
set_up, answer, id = sys.argv[1:]
exec(set_up)
exec(answer)
began = time.thread_time()
check(id)
print(time.thread_time() - began)
"""


def rows(units: Sequence[str] = ()) -> Iterator[Row]:
    units = units or paths.units()
    # First: a ban scans the heap once, and writing a hand-out leaves far more there than a kernel holds.
    times = {unit: _every_check(unit) for unit in units}
    yield from median_and_worst(
        Row(f"check, {unit} {id}", seconds, *_IMMEDIATE)
        for unit in units
        for id, seconds in times[unit].items()
    )
    yield from median_and_worst(
        Row(f"all {len(each)} checks, {unit}", sum(each.values()), "a second", 1)
        for unit, each in times.items()
    )
    with TemporaryDirectory() as folder:
        write_handout(units, Path(folder, "out.zip"), practice=False)
        shutil.unpack_archive(Path(folder, "out.zip"), folder)
        for name, home in ("self-study", paths.PUBLISHED), ("a hand-out", Path(folder, "hdstats")):
            yield from median_and_worst(
                Row(f"first check in {name}, {unit}", _first_check(unit, home), *_IMMEDIATE) for unit in units
            )


def _first_check(unit: str, home: Path) -> float:
    notebook = cells.read_cells(paths.student_notebook(unit))
    set_up = next(cells.text(cell) for cell in notebook if cells.SETUP in cells.tags(cell))
    id, answer = next(iter(cells.official_answers(unit).items()))
    shown = subprocess.check_output([sys.executable, "-c", _FIRST_CHECK, set_up, answer, id], cwd=home)
    return float(shown.split()[-1])


def _every_check(unit: str) -> dict[str, float]:
    bench = Bench(unit)
    check, seconds = Checker(unit, bench.official), {}
    for id in bench.answers:
        began = time.thread_time()
        with capture_output():
            check(id)
        seconds[id] = time.thread_time() - began
    return seconds


if __name__ == "__main__":
    report(rows(sys.argv[1:]))
