"""Grade rebuilt notebooks, several at once."""

import os
from collections.abc import Mapping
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
from course_kit.grading.judging.examine import Examination
from course_kit.grading.judging.outcome import PENDING, Outcome, Result
from course_kit.grading.judging.plan import Plan, plan
from course_kit.grading.judging.suspicions import evasions, pasted
from course_kit.grading.sandbox.launcher import Launcher
from course_kit.grading.sandbox.limits import Limits
from course_kit.notebook.rebuild import REDEFINED, Rebuilt

_MOST_AT_ONCE = 8


class Grader:
    def __init__(self, bank: Bank, seed: str, limits: Limits) -> None:
        self._bank, self._limits = bank, limits
        self._judges = {
            id: Judge(bank, id, seed) for id, e in bank.exercises.items() if not isinstance(e, Written)
        }
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        self.at_once = min(cores, _MOST_AT_ONCE)
        self._pool = ThreadPoolExecutor(self.at_once)

    def begin(self, rebuilt: Rebuilt, helpers: Mapping[str, bytes], launcher: Launcher) -> Future[Result]:
        """Reads the code here, since Python 3.11 cannot parse in two threads at once, and runs it in the pool.

        `helpers` are the other files handed in, by their path from the notebook's folder.
        """
        proofs = {
            id: Outcome(PENDING, None) if id in rebuilt.attempted else Outcome(Status.NOT_ATTEMPTED, 0)
            for id in self._bank.exercises
            if id not in self._judges
        }
        repairs = list(dict.fromkeys((repair.what, repair.exercise) for repair in rebuilt.repairs))
        begun = Result(proofs, repairs, pasted(rebuilt), evasions(rebuilt))
        return self._pool.submit(self._finish, begun, plan(rebuilt), launcher)

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)

    def _finish(self, begun: Result, plan: Plan, launcher: Launcher) -> Result:
        examination = Examination(plan, self._judges, launcher, self._limits)
        examination.run()
        outcomes = begun.outcomes | examination.outcomes
        for id in (
            id for what, id in begun.repairs if what == REDEFINED and outcomes[id].status != Status.RIGHT
        ):
            outcomes[id] = replace(
                outcomes[id], doubt=outcomes[id].doubt or "another attempt stands further down"
            )
        repairs = begun.repairs + examination.repairs
        return replace(begun, outcomes=outcomes, repairs=repairs, is_final=examination.is_final)


def basis(unit: str, seed: str, limits: Limits) -> str:
    """Changes with anything that a result depends on, other than the student's files."""
    kit = Path(course_kit.__path__[0])
    code = [Path(course_lib.__path__[0]), kit / "check", kit / "notebook"]
    code += [kit / "grading" / "judging", kit / "grading" / "sandbox"]
    files = [path for folder in code for path in folder.rglob("*.py")]
    files += [path for path in paths.bank_folder(unit).rglob("*") if path.is_file() and path.suffix != ".pyc"]
    digest = sha256(paths.student_notebook(unit).read_bytes())
    digest.update(f"{seed}/{limits}/{version('numpy')}/{version('scipy')}".encode())
    for path in sorted(files):
        digest.update(path.read_bytes())
    return digest.hexdigest()
