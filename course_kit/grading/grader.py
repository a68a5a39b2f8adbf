"""Grade the submissions whose marks could have changed since the last run."""

import os
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

import course_kit
import course_lib
from course_kit import paths
from course_kit.check.bank import Bank
from course_kit.check.judge import Judge
from course_kit.check.kinds import Written
from course_kit.check.verdict import Status
from course_kit.grading.examine import PENDING, Examination
from course_kit.grading.launch import Launcher
from course_kit.grading.notebook import Notebook
from course_kit.grading.plan import Plan, plan
from course_kit.grading.rebuild import OTHER_VERSION, REDEFINED, Repair, rebuild
from course_kit.grading.settings import Limits
from course_kit.grading.store import Outcome, Result, Store, Submission
from course_kit.grading.suspicions import evasions, pasted

_MOST_AT_ONCE = 8


class Grader:
    def __init__(self, store: Store, bank: Bank, master: Notebook, seed: str, limits: Limits) -> None:
        self._store, self._bank, self._master, self._limits = store, bank, master, limits
        self._judges = {
            id: Judge(bank, id, seed) for id, e in bank.exercises.items() if not isinstance(e, Written)
        }
        self._basis = f"{_course_digest(bank.unit)}/{seed}/{limits}/{version('numpy')}/{version('scipy')}"
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        self.pool = ThreadPoolExecutor(min(cores, _MOST_AT_ONCE))

    def is_stale(self, submission: Submission) -> bool:
        result = self._store.result(submission)
        return bool(submission.digest) and (not result or result.fingerprint != self._fingerprint(submission))

    def begin(self, submission: Submission, launcher: Launcher, done: Callable[[], object]) -> Future[None]:
        """Reads the code here, since Python 3.11 cannot parse in two threads at once, and runs it in the pool."""
        rebuilt = rebuild(self._store.notebook(submission), self._master)
        excused = rebuilt.absent if Repair(OTHER_VERSION) in rebuilt.repairs else frozenset()
        proofs = {
            id: Outcome(PENDING, None)
            if id in rebuilt.attempted or submission.has_scans
            else Outcome(Status.NOT_ATTEMPTED, 0)
            for id in self._bank.exercises
            if id not in self._judges and id not in excused
        }
        repairs = list(dict.fromkeys((repair.what, repair.exercise) for repair in rebuilt.repairs))
        begun = Result(self._fingerprint(submission), proofs, repairs, pasted(rebuilt), evasions(rebuilt))
        judges = {id: judge for id, judge in self._judges.items() if id not in excused}
        future = self.pool.submit(self._finish, submission, begun, plan(rebuilt), judges, launcher)
        future.add_done_callback(lambda _: done())
        return future

    def _finish(
        self, submission: Submission, begun: Result, plan: Plan, judges: dict[str, Judge], launcher: Launcher
    ) -> None:
        examination = Examination(plan, judges, launcher, self._limits)
        examination.run()
        outcomes = begun.outcomes | examination.outcomes
        for id in (
            id for what, id in begun.repairs if what == REDEFINED and outcomes[id].status != Status.RIGHT
        ):
            outcomes[id] = replace(
                outcomes[id], doubt=outcomes[id].doubt or "another attempt stands further down"
            )
        fingerprint = begun.fingerprint if examination.is_final else ""
        repairs = begun.repairs + examination.repairs
        self._store.save(
            submission, replace(begun, fingerprint=fingerprint, outcomes=outcomes, repairs=repairs)
        )

    def _fingerprint(self, submission: Submission) -> str:
        return sha256(f"{self._basis}/{submission.digest}/{submission.has_scans}".encode()).hexdigest()


def _course_digest(unit: str) -> str:
    """Changes with the unit, the checker, the library or the grader."""
    kit = Path(course_kit.__path__[0])
    code = [Path(course_lib.__path__[0]), kit / "check", kit / "grading"]
    files = [path for folder in code for path in folder.rglob("*.py")]
    files += [path for path in paths.bank_folder(unit).rglob("*") if path.is_file() and path.suffix != ".pyc"]
    digest = sha256(paths.student_notebook(unit).read_bytes())
    for path in sorted(files):
        digest.update(path.read_bytes())
    return digest.hexdigest()
