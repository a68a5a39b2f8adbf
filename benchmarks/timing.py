"""Time our routine beside its peers in one run, and print the ratios."""

import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from threadpoolctl import threadpool_limits


@dataclass(frozen=True)
class Row:
    """One comparison. `target` is the least acceptable value of baseline time over our time."""

    work: str
    ours: float
    baseline: str
    theirs: float
    target: float | None = None

    @property
    def ratio(self) -> float:
        return self.theirs / self.ours


def best_times(calls: Mapping[str, Callable[[], object]], repeats: int = 5) -> dict[str, float]:
    """Least CPU seconds of each call on one thread. Calls take turns, so that load hits them alike."""
    best = dict.fromkeys(calls, float("inf"))
    with threadpool_limits(1):
        for _ in range(repeats):
            for name, call in calls.items():
                start = time.thread_time()
                call()
                best[name] = min(best[name], time.thread_time() - start)
    return best


def race(
    work: str,
    ours: Callable[[], object],
    peers: Mapping[str, Callable[[], object]],
    target: float | None = None,
    repeats: int = 5,
) -> Row:
    """Our routine against the fastest of its peers."""
    times = best_times({"ours": ours, **peers}, repeats)
    fastest = min(peers, key=times.__getitem__)
    return Row(work, times["ours"], fastest, times[fastest], target)


def report(rows: Iterable[Row]) -> None:
    """Print a Markdown table, each row as soon as it is measured."""
    print("| Work | Ours | Baseline | Its time | Ratio | Target |\n| --- | --- | --- | --- | --- | --- |")
    for row in rows:
        target = "" if row.target is None else f"{row.target:.2g}" + " (missed)" * (row.ratio < row.target)
        cells = row.work, _shown(row.ours), row.baseline, _shown(row.theirs), f"{row.ratio:.2f}", target
        print("|", " | ".join(cells), "|", flush=True)


def _shown(seconds: float) -> str:
    return f"{seconds:.1f} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"
