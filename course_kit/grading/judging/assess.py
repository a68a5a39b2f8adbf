"""From one rebuilt notebook to its result."""

import pickle
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial

from course_kit.check import portable
from course_kit.check.bank import Bank
from course_kit.check.judge import Judge
from course_kit.check.kinds import Formula, Function, Written, without_keys
from course_kit.check.verdict import Status
from course_kit.grading.judging.examine import Examination
from course_kit.grading.judging.outcome import PENDING, Outcome, Result
from course_kit.grading.judging.plan import Plan, Statement, plan
from course_kit.grading.judging.playback import Stage
from course_kit.grading.judging.suspicions import evasions, pasted, their_code
from course_kit.grading.sandbox.launcher import Launcher
from course_kit.grading.sandbox.limits import Limits
from course_kit.grading.sandbox.watched_process import Stalled
from course_kit.notebook.rebuild import REDEFINED, Rebuilt
from course_kit.source.deferred import import_now

# Scores are shown to two decimals.
_ROUNDING = 0.011


class Assessor:
    def __init__(self, bank: Bank, seed: str, limits: Limits) -> None:
        self._bank, self._limits = bank, limits
        # Not later, in a thread: see `prepare`.
        import_now(bank.official.values())
        self._judges = {
            id: Judge(bank, id, seed) for id, e in bank.exercises.items() if not isinstance(e, Written)
        }
        self._practice = cache(partial(Judge, bank))
        self._exercises = pickle.dumps(
            {id: without_keys(exercise) for id, exercise in bank.exercises.items()}
        )
        self._keys = dict(_lendable(bank))
        # An input may be a function, whose text is found by parsing: better here than in several threads.
        portable.dumps([judge.inputs for judge in self._judges.values()])

    def prepare(
        self, rebuilt: Rebuilt, helpers: Mapping[str, bytes], launcher: Launcher
    ) -> Callable[[], Result]:
        """Reads the code now, since Python 3.11 cannot parse in two threads at once. The result runs it."""
        proofs = {
            id: Outcome(PENDING, None) if id in rebuilt.attempted else Outcome(Status.NOT_ATTEMPTED, 0)
            for id in self._bank.exercises
            if id not in self._judges
        }
        repairs = list(dict.fromkeys((repair.what, repair.exercise) for repair in rebuilt.repairs))
        theirs = their_code(rebuilt, helpers)
        planned = plan(rebuilt, any(name.endswith(".py") for name in helpers))
        begun = Result(proofs, repairs, pasted(theirs), evasions(theirs))
        code = {step.python for step in planned.steps if isinstance(step, Statement)}
        code |= {text for _, text in theirs}
        stage = Stage(launcher, self._limits, "\n".join(code), helpers, self._exercises, self._keys)
        return partial(self._finish, begun, planned, stage, rebuilt.claims)

    def _finish(self, begun: Result, plan: Plan, stage: Stage, claims: Mapping[str, float]) -> Result:
        examination = Examination(plan, self._judges, self._practice, stage)
        examination.run()
        outcomes = dict(begun.outcomes)
        for id, outcome in examination.outcomes.items():
            doubt = outcome.doubt or self._doubt(
                id, outcome, claims.get(id, 0), (REDEFINED, id) in begun.repairs
            )
            outcomes[id] = replace(outcome, doubt=doubt)
        is_final = not any(isinstance(stop, Stalled) for stop in stage.stops)
        return replace(
            begun, outcomes=outcomes, repairs=begun.repairs + examination.repairs, is_final=is_final
        )

    def _doubt(self, id: str, outcome: Outcome, claimed_share: float, is_redefined: bool) -> str:
        points, score = self._bank.exercises[id].points, outcome.score or 0
        if is_redefined and outcome.status != Status.RIGHT:
            return "another attempt stands further down"
        if claimed_share * points > score + _ROUNDING:
            shown = round(claimed_share * points, 2)
            return (
                f"the check saved in the notebook shows {shown:g} of {points:g}, and grading gives {score:g}"
            )
        return ""


def _lendable(bank: Bank) -> Iterator[tuple[str, bytes]]:
    """The keys of functions, except those that would bring a formula's along."""
    formulas = [one for one in bank.exercises.values() if isinstance(one, Formula)]
    secret = [key for one in formulas for key in (one.reference, bank.official[one.id])]
    for id, exercise in bank.exercises.items():
        if isinstance(exercise, Function):
            with suppress(portable.NotPortable):
                yield id, portable.dumps(exercise.reference, secret)
