"""Follow a plan in a student's process, and judge the replies here. One failure costs one exercise."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache

from course_kit.check.ask import Reply
from course_kit.check.judge import Judge
from course_kit.check.kinds import Called, Function
from course_kit.check.oracle import Oracle
from course_kit.check.second_try import SecondTry, merits_second_try, settle
from course_kit.check.verdict import Status, Verdict
from course_kit.grading.judging.discretion import discreet, is_alike
from course_kit.grading.judging.outcome import PENDING, Outcome
from course_kit.grading.judging.plan import Plan, Statement
from course_kit.grading.judging.playback import MAX_STOPS, GivenUp, Playback, Stage, Step
from course_kit.grading.sandbox.replies import Answer
from course_kit.grading.sandbox.watched_process import OverLimit, Stalled, Stopped

LINE_SKIPPED = "A line that fails was skipped"
_OVERDRAWN = "it leans on another exercise, and asked more of our version of that one than the grader gives"


@dataclass(frozen=True)
class _Try:
    answer: Answer
    verdict: Verdict
    # How many steps had run before it.
    moment: int
    # The exercises that it reaches, or for a second try, those whose right versions it used.
    others: frozenset[str] = frozenset()


class Examination:
    def __init__(
        self, plan: Plan, judges: Mapping[str, Judge], practice: Callable[[str], Judge], stage: Stage
    ) -> None:
        self._plan, self._judges, self._practice, self._stage = plan, judges, practice, stage
        self._history: list[Step] = []
        self._tries: dict[str, list[_Try]] = {}
        self._second_try = cache(self._try_with_stand_ins)
        # By exercise: the last error of its cell, and what stopped its process.
        self._errors: dict[str, str] = {}
        self._stopped: dict[str, Stopped] = {}
        self._unjudged: dict[str, str] = {}
        self.outcomes: dict[str, Outcome] = {}
        self.repairs: list[tuple[str, str]] = []

    def run(self) -> None:
        with suppress(GivenUp), Playback(self._stage) as playback:
            self._history = playback.history
            self._follow_plan(playback)
        counted = {}
        for id in self._tries:
            with suppress(GivenUp):
                counted[id] = self._settled(id)
        on_practice = self._on_practice(
            {id: one for id, one in counted.items() if self._may_leak(one.verdict)}
        )
        for id in self._judges:
            doubt = f"not graded, since the notebook had to be stopped {MAX_STOPS} times"
            self.outcomes[id] = (
                self._outcome(id, counted[id], on_practice.get(id))
                if id in counted
                else Outcome(PENDING, None, doubt=doubt)
            )
            if id in self._errors and self.outcomes[id].status == Status.RIGHT:
                self.repairs.append((LINE_SKIPPED, id))

    def _follow_plan(self, playback: Playback) -> None:
        early = []
        for step in self._plan.steps:
            if not isinstance(step, str):
                early += [step] if self._run(playback, step).startswith("NameError") else []
            elif step in self._judges:
                self._try(playback, step)
        # Students run cells in any order, so a helper may stand, or be mended, below the answer that needs it.
        for step in early:
            if self._errors.get(step.exercise, "").startswith("NameError"):
                del self._errors[step.exercise]
            self._run(playback, step)
        for id, (first, *_) in self._tries.items():
            is_early = any(step.exercise == id for step in early)
            if first.verdict.credit < 1 and (is_early or id in self._plan.changed_below):
                for step in self._plan.definitions(id):
                    self._run(playback, step)
                self._try(playback, id)

    def _run(self, playback: Playback, step: Step) -> str:
        error = playback.run(step)
        if error and step.exercise:
            self._errors[step.exercise] = error
            if step in self._stage.fatal:
                self._stopped[step.exercise] = self._stage.fatal[step]
        return error

    def _try(self, playback: Playback, id: str) -> None:
        one = self._asked(playback, self._judges[id])
        if merits_second_try(self._judges[id].exercise, one.answer.reply, one.verdict):
            called = {other for other, judge in self._judges.items() if isinstance(judge.exercise, Called)}
            one = replace(one, others=playback.leans_on(id) & (called - {id}))
        if one.answer.stop:
            self._stopped[id] = one.answer.stop
        self._tries.setdefault(id, []).append(one)

    def _asked(self, playback: Playback, judge: Judge, oracle: Oracle | None = None) -> _Try:
        id = judge.exercise.id
        answer = playback.ask(id, judge.inputs, oracle)
        # Another process's error must not be passed off as that of one which knows no secret.
        if answer.reply.state == "missing" and id in self._errors and judge is self._judges[id]:
            answer = replace(answer, reply=Reply("failed", self._errors[id]))
        try:
            verdict = judge.judge(answer.reply)
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError, MemoryError) as error:
            verdict = Verdict(Status.WRONG)
            self._unjudged[id] = f"the checker could not judge this answer ({type(error).__name__})"
        return _Try(answer, verdict, len(playback.history))

    def _first(self, id: str) -> _Try:
        """The better of an answer's tries; of equals, the one with every helper in place."""
        return max(reversed(self._tries[id]), key=lambda one: one.verdict.credit)

    def _try_with_stand_ins(self, id: str) -> _Try | None:
        """Each has a process and a folder of its own, so what it learns of a key serves no other answer."""
        if id not in self._tries or self._first(id).verdict.credit == 1:
            return None
        best = None
        for first in reversed(self._tries[id]):
            oracle = Oracle(sorted(first.others), self._judges.__getitem__)
            if not oracle.offer or (best and best.verdict.credit == 1):
                continue
            with Playback(self._stage, self._history[: first.moment]) as playback:
                one = self._asked(playback, self._judges[id], oracle)
            answer = replace(one.answer, doubt=_OVERDRAWN) if oracle.is_overdrawn else one.answer
            if answer.stop:
                self._stopped[id] = answer.stop
            if not best or one.verdict.credit > best.verdict.credit:
                best = replace(
                    one, answer=answer, others=answer.used.intersection(oracle.offer) | oracle.consulted
                )
        return best

    def _settled(self, id: str) -> _Try:
        def second_try(id: str) -> SecondTry | None:
            again = self._second_try(id)
            return SecondTry(again.verdict, again.others) if again else None

        first, again = self._first(id), self._second_try(id)
        verdict = settle(id, first.verdict, second_try)
        if again and verdict is not first.verdict:
            return replace(again, verdict=verdict)
        # A doubt about an exercise that it calls is no doubt about this one.
        answer = replace(first.answer, doubt=again.answer.doubt) if again and again.others else first.answer
        return replace(first, answer=answer, others=frozenset())

    def _may_leak(self, verdict: Verdict) -> bool:
        ours = {"", *map(str, self._stage.stops), *self._plan.syntax_errors.values()}
        return verdict.describes_result or verdict.cause not in ours

    def _on_practice(self, tries: Mapping[str, _Try]) -> dict[str, Verdict]:
        verdicts = {}
        with suppress(GivenUp), Playback(self._stage) as playback:
            for id, one in sorted(tries.items(), key=lambda item: item[1].moment):
                for step in self._history[len(playback.history) : one.moment]:
                    playback.run(step)
                # What this process says is shown, so it gets a function's results, which are public, and no code.
                public = [other for other in one.others if isinstance(self._judges[other].exercise, Function)]
                oracle = Oracle(sorted(public), self._practice) if public else None
                if oracle:
                    oracle.lendable.clear()
                judge, place = self._practice(id), one.verdict.failing_input
                place = None if place is None else self._judges[id].drawn_at[place]
                # The practice input drawn in the same place is of the same kind, and mostly fails in the same way.
                for asking in [judge] if place is None else [judge.on_input(place), judge]:
                    verdicts[id] = self._asked(playback, asking, oracle).verdict
                    if is_alike(one.verdict, verdicts[id]):
                        break
        return verdicts

    def _outcome(self, id: str, counted: _Try, on_practice: Verdict | None) -> Outcome:
        verdict, exercise = counted.verdict, self._judges[id].exercise
        stop = None if verdict.credit == 1 else self._stopped.get(id)
        if id in self._unjudged and verdict.credit < 1:
            return Outcome(PENDING, None, doubt=self._unjudged[id])
        if isinstance(stop, Stalled):
            return Outcome(PENDING, None, cause=str(stop), doubt="not graded, since it stalled")
        if self._may_leak(verdict):
            code = {step.python for step in self._history if isinstance(step, Statement)}
            code |= {data.decode(errors="replace") for data in self._stage.helpers.values()}
            verdict = discreet(verdict, on_practice, exercise, code)
        # The checker's advice on an untouched answer is to run its cell, which is of no use by now.
        message = verdict.message
        if verdict.status is Status.NOT_ATTEMPTED:
            message = (
                f"Nothing in your notebook defines `{id}`." if counted.answer.reply.state == "missing" else ""
            )
        doubt = counted.answer.doubt if verdict.credit < 1 else ""
        if isinstance(stop, OverLimit):
            doubt = stop.doubt
        score = verdict.score(exercise.points)
        mistakes = list(verdict.known_mistakes)
        return Outcome(
            verdict.status.value, score, message, verdict.cause, mistakes, doubt, verdict.drawn_for
        )
