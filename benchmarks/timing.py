"""Time our routine beside its peers in one run, and print the ratios."""

import subprocess
import time
import tracemalloc
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

Call = Callable[[], Any]


@dataclass(frozen=True)
class Row:
    """One comparison. `target` is the least acceptable value of baseline time over our time.

    `memory` is the `peak_bytes` of our side, where it is measured.
    """

    work: str
    ours: float
    baseline: str
    theirs: float
    target: float | None = None
    memory: int | None = None

    @property
    def ratio(self) -> float:
        return self.theirs / self.ours


def best_times(calls: Mapping[str, Call], repeats: int = 5) -> dict[str, float]:
    """Least CPU seconds of each call on one thread. Calls take turns, so that load hits them alike."""
    best = dict.fromkeys(calls, float("inf"))
    with threadpool_limits(1):
        for _ in range(repeats):
            for name, call in calls.items():
                start = time.thread_time()
                call()
                best[name] = min(best[name], time.thread_time() - start)
    return best


def peak_bytes(call: Call) -> int:
    """The most that the call holds at once in Python objects and arrays, its result included.

    Its inputs are not counted, nor is the workspace of compiled libraries. Tracing is slow: never time this.
    """
    with threadpool_limits(1):
        tracemalloc.start()
        try:
            call()
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()


def race(
    work: str,
    ours: Call,
    peers: Mapping[str, Call],
    target: float | None = None,
    repeats: int = 5,
) -> Row:
    """Our routine against the fastest of its peers."""
    times = best_times({"ours": ours, **peers}, repeats)
    fastest = min(peers, key=times.__getitem__)
    return Row(work, times["ours"], fastest, times[fastest], target, peak_bytes(ours))


def checked_race(
    work: str,
    ours: Call,
    peers: Mapping[str, Call],
    target: float | None = None,
    rtol: float = 1e-7,
    atol: float = 1e-9,
) -> Row:
    """`race`, once each peer has given our answer. Quick calls are repeated more often."""
    with threadpool_limits(1):
        start, answer = time.thread_time(), ours()
        for name, peer in peers.items():
            if not np.allclose(answer, peer(), rtol, atol):
                raise AssertionError(f"{work}: our answer differs from that of {name}")
        seconds = time.thread_time() - start
    return race(work, ours, peers, target, repeats=15 if seconds < 0.02 else 5 if seconds < 0.2 else 2)


def median_and_worst(rows: Iterable[Row]) -> list[Row]:
    """Of many like comparisons, the two that tell the story."""
    ranked = sorted(rows, key=lambda row: row.ratio)
    picked = {"median": ranked[(len(ranked) - 1) // 2], "worst": ranked[0]}
    return [replace(row, work=f"{rank} of {len(ranked)}: {row.work}") for rank, row in picked.items()]


def wall_seconds(*command: object, cwd: Path | None = None) -> float:
    began = time.perf_counter()
    subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL, cwd=cwd)
    return time.perf_counter() - began


def report(rows: Iterable[Row]) -> None:
    """Print a Markdown table, each row as soon as it is measured."""
    print("| Work | Ours | Baseline | Its time | Ratio | Target | Our peak memory |\n|" + " --- |" * 7)
    for row in rows:
        target = "" if row.target is None else f"{row.target:.2g}" + " (missed)" * (row.ratio < row.target)
        cells = row.work, _shown(row.ours), row.baseline, _shown(row.theirs), f"{row.ratio:.2f}", target
        print("|", " | ".join([*cells, _shown_bytes(row.memory)]), "|", flush=True)


def _shown_bytes(size: int | None) -> str:
    if size is None:
        return ""
    return f"{size / 1e6:.1f} MB" if size >= 1e6 else f"{size / 1e3:.0f} kB"


def _shown(seconds: float) -> str:
    return f"{seconds:.1f} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"
