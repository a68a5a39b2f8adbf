"""`hdstats grade` beside stock nbgrader on one class, feedback included, by the wall clock.

python -m benchmarks.grading [SIZE]   40 submissions by default

Then our side alone, at that size and at ten times it: the first run, its memory, and later runs.
"""

import shutil
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, TemporaryFile

import psutil
from nbgrader.api import Gradebook

from benchmarks.timing import Row, report
from course_kit import cells, paths
from tests.grading.submissions import HDSTATS, UNIT, Work, laid_out, table, varied, zipped
from tests.grading.systems import participant, upload, worksheet

Command = Sequence[str | Path]
Marks = dict[str, dict[str, float]]

NBGRADER = [sys.executable, "-m", "nbgrader"]
AUTOMATIC = list(Work().right)


def rows(size: int) -> Iterator[Row]:
    with TemporaryDirectory() as scratch:
        students = [f"s{number:03}" for number in range(size)]
        ours = _course(Path(scratch, "ours"), students)
        seconds = _timed(ours, [_grade_command(ours)])
        marks = {name: {id: float(row[id]) for id in AUTOMATIC} for name, row in table(ours).items()}
        for baseline, processes, target in ("its defaults", 1, 50), ("two processes, no demos", 2, 4):
            stock = _course(Path(scratch, f"stock-{processes}"), students, demos=processes == 1)
            theirs = _stock_seconds(stock, students, processes)
            assert _stock_marks(stock, students) == marks, "the two sides disagree on a mark"
            yield Row(f"Grade {size} submissions of {UNIT}", seconds, f"nbgrader, {baseline}", theirs, target)


def growth(sizes: Sequence[int]) -> None:
    """A Moodle class with its worksheet. Each later run is given with the first run's time over its own."""
    later = "Export again", "Add one file", "Add one, in a new download"
    print(f"| Submissions | First run | Peak memory, all processes | {' | '.join(later)} |\n{'| --- ' * 6}|")
    for size in sizes:
        with TemporaryDirectory() as scratch:
            home = _downloads(Path(scratch), size)
            grade = [HDSTATS, "grade", UNIT, "--course", "course"]
            first, peak = _timed_with_memory(home, [*grade, "first.zip", "--roster", "first.csv"])
            runs = [], ["mail"], ["second.zip", "--roster", "second.csv"]
            # The median of three, each on a copy of the folder as the first run left it.
            seconds = [median(_on_a_copy(home, [*grade, *run]) for _ in range(3)) for run in runs]
            assert len(table(home / "course")) == size + 1
            cells = [f"{time:.2f} s ({first / time:.1f})" for time in seconds]
            print(f"| {size} | {first:.1f} s | {peak / 1e6:.0f} MB | {' | '.join(cells)} |", flush=True)


def _downloads(home: Path, size: int) -> Path:
    """The last student hands in late, by e-mail or through Moodle."""
    rows = [participant(number, f"Test Number{number}") for number in range(1, size + 2)]
    files = {upload(row["name"], row["number"]): bytes(varied(row["number"])) for row in rows}
    *in_time, last = files
    first = {
        "first.zip": zipped({name: files[name] for name in in_time}),
        "first.csv": worksheet(*rows[:-1], rows[-1] | {"state": "absent"}),
    }
    second = {"second.zip": zipped(files), "second.csv": worksheet(*rows)}
    return laid_out(home, {**first, **second, f"mail/{rows[-1]['name']}.ipynb": files[last]})


def _timed_with_memory(folder: Path, command: Command) -> tuple[float, int]:
    start, peak = time.perf_counter(), 0
    run = psutil.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
    while run.poll() is None:
        with suppress(psutil.Error):
            # Proportional size counts once the pages that forked processes share.
            peak = max(peak, sum(p.memory_full_info().pss for p in [run, *run.children(recursive=True)]))
            run.wait(1)
    assert run.poll() == 0
    return time.perf_counter() - start, peak


def _on_a_copy(home: Path, command: Command) -> float:
    with TemporaryDirectory() as scratch:
        shutil.copytree(home, scratch, dirs_exist_ok=True)
        return _timed(Path(scratch), [command])


def _course(folder: Path, students: list[str], demos: bool = True) -> Path:
    """Every side has the same seed, and the same answers in nbgrader's own layout."""
    laid_out(folder, {"grading.seed": "benchmark"})
    for seed, student in enumerate(students):
        work = varied(seed)
        if not demos:
            work.delete(
                *(cell["id"] for cell in work.cells if {cells.DEMO, cells.EXPLORER} & {*cells.tags(cell)})
            )
        laid_out(folder / "submitted" / student / UNIT, {f"{UNIT}.ipynb": work})
    return folder


def _grade_command(course: Path) -> Command:
    return [HDSTATS, "grade", UNIT, course / "submitted", "--course", course]


def _stock_seconds(course: Path, students: list[str], processes: int) -> float:
    """Releasing the assignment and enrolling the class are not timed, though our side's set-up is."""
    shutil.copy(paths.PUBLISHED / "nbgrader_config.py", course)
    shutil.copytree(paths.PUBLISHED / "solutions" / UNIT, course / "solutions" / UNIT)
    _timed(course, [[*NBGRADER, "generate_assignment", UNIT]])
    with Gradebook(f"sqlite:///{course}/gradebook.db", "hdstats") as book:
        for student in students:
            book.add_student(student)
    shares = [[]] if processes == 1 else [["--student", "s*[02468]"], ["--student", "s*[13579]"]]
    steps = "autograde", "generate_feedback"
    seconds = sum(_timed(course, [[*NBGRADER, step, UNIT, *share] for share in shares]) for step in steps)
    assert len(list(course.glob(f"feedback/*/{UNIT}/*.html"))) == len(students)
    return seconds


def _stock_marks(course: Path, students: list[str]) -> Marks:
    with Gradebook(f"sqlite:///{course}/gradebook.db", "hdstats") as book:
        return {
            student: {id: book.find_grade(f"{id}_check", UNIT, UNIT, student).auto_score for id in AUTOMATIC}
            for student in students
        }


def _timed(folder: Path, commands: Sequence[Command]) -> float:
    """Run the commands side by side."""
    with TemporaryFile("w+") as log:
        start = time.perf_counter()
        runs = [subprocess.Popen(command, cwd=folder, stdout=log, stderr=log) for command in commands]
        codes = [run.wait() for run in runs]
        seconds = time.perf_counter() - start
        log.seek(0)
        assert not any(codes), log.read()
    return seconds


if __name__ == "__main__":
    size = int(sys.argv[1]) if sys.argv[1:] else 40
    report(rows(size))
    print()
    growth([size, 10 * size])
