"""One run of `hdstats grade`, from the files handed in to the reports."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from rich.progress import Progress

from course_kit import cells, paths
from course_kit.check.bank import Bank, load_bank
from course_kit.check.kinds import Written
from course_kit.errors import CourseError
from course_kit.grading.folder import sole_use
from course_kit.grading.intake.roster import Roster, read_roster
from course_kit.grading.intake.take_in import take_in
from course_kit.grading.judging.grader import Grader, basis
from course_kit.grading.judging.outcome import PENDING, Outcome
from course_kit.grading.records.settings import read_settings
from course_kit.grading.records.store import Store, read_json, write_json
from course_kit.grading.sandbox import confine
from course_kit.grading.sandbox.launcher import ConfinedLauncher, Launcher
from course_kit.notebook.parse import Notebook, parse
from course_kit.notebook.rebuild import OTHER_VERSION, Repair, rebuild
from course_kit.seed import course_seed

if TYPE_CHECKING:
    from course_kit.grading.reports.unit import Report


@dataclass(frozen=True)
class Run:
    report: "Report"
    # How many submissions were graded in this run, and not taken over from the last.
    fresh: int
    strays: list[str]


def grade_class(
    unit: str,
    path: Path | None,
    course: Path,
    roster: Path | None = None,
    confined: bool = True,
    progress: Progress | None = None,
) -> Run:
    """With no `path`, works on the submissions that the course folder already holds."""
    progress = progress or Progress(disable=True)
    # Before anything is made, since a mistyped folder would start a second gradebook.
    if not (needed := path or course).exists():
        raise CourseError(f"There is no file or folder {needed.resolve()}.")
    paths.use_course_folder(course)
    master = parse(paths.student_notebook(unit).read_bytes())
    if confined:
        _require_confinement()
    bank = _whole_bank(unit, master)
    settings = read_settings(course, bank)
    roster_rows = read_roster(roster) if roster else None
    store = Store(course, unit)
    with sole_use(course, progress.console.print), ExitStack() as stack:
        grader = Grader(bank, course_seed(course), settings.limits)
        stack.callback(grader.close)
        now = basis(unit, course_seed(course), settings.limits)
        launcher = cache(partial(_launcher, stack, store, path, confined))
        if not store.folder.exists():
            launcher()  # It warms up while the files are read.
        strays = take_in(path, store, master) if path else []
        if not (submissions := store.submissions()):
            raise CourseError(f"{course} holds no submission of {unit} yet. Give the zip or folder to grade.")
        if roster_rows:
            write_json(store.folder / "roster.json", roster_rows)

        stale = [submission for submission in submissions if store.is_stale(submission, now)]
        advance = _task(progress, "Grading", len(stale))
        under_way = [grader.begin(rebuild(store.notebook(one), master), {}, launcher()) for one in stale]
        # This brings in nbgrader, which takes seconds: by now the students' code is running meanwhile.
        reports = import_module("course_kit.grading.reports.unit")
        for submission, future in zip(stale, under_way, strict=True):
            result, rebuilt = future.result(), rebuild(store.notebook(submission), master)
            for id, exercise in bank.exercises.items():
                if id in rebuilt.absent and Repair(OTHER_VERSION) in rebuilt.repairs:
                    del result.outcomes[id]
                elif submission.has_scans and isinstance(exercise, Written):
                    result.outcomes[id] = Outcome(PENDING, None)
            store.save(submission, result, now)
            advance()

        known = read_json(store.folder / "roster.json")
        reporter = reports.Reporter(store, bank, master, settings.points)
        report = reporter.report(
            submissions, known and Roster(known), _task(progress, "Reports", len(submissions))
        )
    return Run(report, len(stale), strays)


def _launcher(stack: ExitStack, store: Store, path: Path | None, confined: bool) -> Launcher:
    secrets = [store.course, *([path.resolve()] if path else [])]
    launcher = ConfinedLauncher(store.unit, secrets) if confined else Launcher(store.unit)
    stack.callback(launcher.close)
    return launcher


def _task(progress: Progress, title: str, total: int) -> Callable[[], None]:
    return partial(progress.advance, progress.add_task(title, total=total, visible=total > 0))


def _require_confinement() -> None:
    if obstacle := confine.obstacle():
        raise CourseError(
            f"This system cannot confine students' code: {obstacle}. Nothing has been run. There are two ways on:\n"
            "  1. Run this command in a Linux container, or in WSL on Windows.\n"
            "  2. Add --unconfined. The marks are the same, but the code can do anything that you can."
        )


def _whole_bank(unit: str, master: Notebook) -> Bank:
    bank = load_bank(unit)
    if not bank.worked:
        raise CourseError(f"This copy of {unit} is a hand-out, with no keys. Grade with the full course.")
    if set(bank.exercises) != {cell["id"] for cell in master["cells"] if cells.ANSWER in cells.tags(cell)}:
        raise CourseError(f"The notebook of {unit} is older than its exercises. Run `hdstats build` first.")
    return bank
