"""Ask and judge in one process, as a notebook does."""

import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cache

from course_kit.check.ask import INTERRUPTED, Reply, ask, ask_again, contained, leans_on, reach_of
from course_kit.check.diagnose import diagnosed, merits_diagnosis
from course_kit.check.history import failure_to_define, statements_run
from course_kit.check.judge import Judge
from course_kit.check.kinds import Exercise
from course_kit.check.oracle import Oracle
from course_kit.check.own_code import Namespace
from course_kit.check.second_try import SecondTry, merits_second_try, settle
from course_kit.check.stand_ins import StandIns
from course_kit.check.verdict import STOPPED, Status, Verdict, inferring

_CELL_FAILED = (
    "Your answer cell failed, so what it now says has not been checked. Mend it, and run both cells."
)


def verdict_on(
    id: str, namespace: Namespace, exercises: Mapping[str, Exercise], judge: Callable[[str], Judge]
) -> Verdict:
    check = _Check(namespace, exercises, judge)
    if not judge(id).is_practice:
        return check.verdict(id)
    if error := failure_to_define(id, namespace):
        return inferring(Verdict(Status.WRONG, _CELL_FAILED, cause=error), _CELL_FAILED)
    try:
        return check.verdict(id)
    except KeyboardInterrupt:
        return STOPPED


class _Check:
    def __init__(
        self, namespace: Namespace, exercises: Mapping[str, Exercise], judge: Callable[[str], Judge]
    ) -> None:
        self._namespace, self._exercises, self._judge = namespace, exercises, judge
        self._start = time.thread_time()
        self._first_try, self._second_try = cache(self._try), cache(self._try_again)
        self._second_replies: dict[str, Reply] = {}
        # By exercise: those that could not be stood in for, as when a hand-out has not recorded the results needed.
        self._unsettled: dict[str, list[str]] = {}

    def verdict(self, id: str) -> Verdict:
        verdict = settle(id, self._first_try(id)[1], self._second_try)
        if wrong := self._not_right(self._unsettled.get(id, ())):
            names = " and ".join(f"`{other}`" for other in wrong)
            note = f"It calls {names}, which is not right yet: mend that first. When marked, a slip there costs once."
            return replace(verdict, message=note, mistakes=(note,), is_inferred=True)
        judge = self._judge(id)
        return (
            self._diagnosed(id, verdict)
            if judge.is_practice and merits_diagnosis(judge, verdict)
            else verdict
        )

    def _try(self, id: str) -> tuple[Reply, Verdict]:
        reply = ask(self._exercises, id, self._namespace, self._judge(id).inputs)
        return reply, self._judged(id, reply)

    def _try_again(self, id: str) -> SecondTry | None:
        if not merits_second_try(self._exercises[id], *self._first_try(id)):
            return None
        history = statements_run(self._namespace)
        oracle = Oracle(leans_on(self._exercises, id, self._namespace, history), self._judge)
        if not oracle.offer:
            return None
        stand_ins = StandIns(oracle.offer, oracle.lendable, oracle)
        reply = ask_again(self._exercises, id, self._namespace, self._judge(id).inputs, history, stand_ins)
        verdict = self._judged(id, reply)
        if oracle.is_overdrawn:
            self._unsettled[id] = sorted(stand_ins.used)
            return None
        self._second_replies[id] = reply
        return SecondTry(verdict, frozenset(stand_ins.used))

    def _judged(self, id: str, reply: Reply) -> Verdict:
        # In practice it is the student who pressed Stop. Under nbgrader it is a time limit, and marking goes on.
        if reply is INTERRUPTED and self._judge(id).is_practice:
            raise KeyboardInterrupt
        return self._judge(id).judge(reply)

    def _not_right(self, ids: Iterable[str]) -> list[str]:
        return [id for id in ids if self._first_try(id)[1].status is not Status.RIGHT]

    def _diagnosed(self, id: str, verdict: Verdict) -> Verdict:
        """With right versions of the exercises that it calls, so that no edit makes up for a slip in those."""
        reach = reach_of(self._exercises, id, self._namespace, statements_run(self._namespace))
        again = self._second_try(id)
        wrong = self._not_right(sorted(again.used)) if again else []
        reply = self._second_replies[id] if wrong else self._first_try(id)[0]
        if reply.state != "answered":
            return verdict
        oracle = Oracle(wrong, self._judge)
        stand_ins = StandIns(oracle.offer, oracle.lendable, oracle)
        with contained(), stand_ins.placed(id, self._namespace, reach.statements if wrong else ()):
            return diagnosed(self._judge(id), reply, verdict, self._namespace, reach.names, self._start)
