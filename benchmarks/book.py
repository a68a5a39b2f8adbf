"""What an instructor waits for: the book of one unit, and of all. The ratio is the number of cores kept busy.

python -m benchmarks.book [UNIT]...
"""

import os
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import Row, report

_HDSTATS = Path(sys.executable).with_name("hdstats")


def row(units: Sequence[str]) -> Row:
    with TemporaryDirectory() as out:
        began, before = time.perf_counter(), _processor_time()
        subprocess.run([_HDSTATS, "book", *units, "--out", out], check=True, stdout=subprocess.DEVNULL)
        waited, worked = time.perf_counter() - began, _processor_time() - before
        size = sum(path.stat().st_size for path in Path(out).rglob("*") if path.is_file())
    work = f"hdstats book, {', '.join(units) or 'every unit'} ({size / 1e6:.0f} MB)"
    return Row(work, waited, "its processor time", worked)


def _processor_time() -> float:
    times = os.times()
    return times.children_user + times.children_system


if __name__ == "__main__":
    report(map(row, [sys.argv[1:]] if sys.argv[1:] else [["04_lasso"], []]))
