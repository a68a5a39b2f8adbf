"""Kernel time of every control of every explorer, beside redrawing the same figure as `interact` does.

python -m benchmarks.explorers [UNIT]...

The baseline is generous to `interact`: it updates the finished figure and prints it with the inline
backend's own routine at the same density, but does not build or lay out the figure again.
"""

import sys
import time
from collections.abc import Iterator, Sequence

import numpy as np
from IPython.core.pylabtools import print_figure

from benchmarks.timing import Row, best_times, median_and_worst, report
from course_kit import paths
from course_kit.explore import Explorer
from course_kit.explore.controls import Control
from tools.explorers import explorers

_MOVES = 8


def rows(units: Sequence[str] = ()) -> Iterator[Row]:
    for unit in units or paths.units():
        for call, explorer in explorers(unit):
            moves = {name: _mean_move(control) for name, control in explorer.controls.items()}
            baseline = _redraw(explorer)
            for name, seconds in moves.items():
                yield Row(f"{unit} {call.partition('(')[0]}, {name}", seconds, "interact", baseline, target=5)


def _mean_move(control: Control) -> float:
    """Over positions spread along the control, each visited for the first time, and back to the start."""
    start = control.index
    stops = [
        *sorted(set(np.linspace(0, len(control.options) - 1, _MOVES, dtype=int).tolist()) - {start}),
        start,
    ]
    began = time.thread_time()
    for index in stops:
        control.index = index
    return (time.thread_time() - began) / len(stops)


def _redraw(explorer: Explorer) -> float:
    def interact() -> None:
        explorer.update(**explorer.values)
        print_figure(explorer.figure, "png", base64=True)

    return best_times({"interact": interact}, repeats=2)["interact"]


if __name__ == "__main__":
    report(median_and_worst(rows(sys.argv[1:])))
