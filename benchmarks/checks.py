"""Time of the first `check(...)` of each exercise on its official answer: the slowest of each unit.

python -m benchmarks.checks [UNIT]...
"""

import sys
import time
from collections.abc import Iterator, Sequence

from IPython.utils.capture import capture_output

from benchmarks.timing import Row, report
from course_kit import paths
from course_kit.check.checker import Checker
from course_kit.verify.bench import Bench

_IMMEDIATE = 0.25


def rows(units: Sequence[str] = ()) -> Iterator[Row]:
    for unit in units or paths.units():
        bench = Bench(unit)
        check, seconds = Checker(unit, bench.official), {}
        for id in bench.answers:
            began = time.thread_time()
            with capture_output():
                check(id)
            seconds[id] = time.thread_time() - began
        slowest = max(seconds, key=seconds.__getitem__)
        work = f"{unit}, slowest of {len(seconds)} checks: {slowest}"
        yield Row(work, seconds[slowest], "a quarter of a second", _IMMEDIATE, target=1)


if __name__ == "__main__":
    report(rows(sys.argv[1:]))
