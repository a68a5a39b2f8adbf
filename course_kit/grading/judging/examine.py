"""Follow a plan in a student's process, and judge the replies here. One failure costs one exercise."""

from collections.abc import Mapping
from contextlib import suppress

from course_kit.check.ask import Reply
from course_kit.check.judge import Judge
from course_kit.check.verdict import Status
from course_kit.grading.judging.outcome import PENDING, Outcome
from course_kit.grading.judging.plan import Plan, Statement
from course_kit.grading.sandbox import replies
from course_kit.grading.sandbox.launcher import Launcher
from course_kit.grading.sandbox.limits import Limits
from course_kit.grading.sandbox.watched_process import OverLimit, Stalled, Stopped, WatchedProcess

LINE_SKIPPED = "A line that fails was skipped"
MAX_STOPS = 60


class _GivenUp(Exception):
    pass


class Examination:
    """When the process dies, a new one replays the statements that worked, and carries on."""

    def __init__(self, plan: Plan, judges: Mapping[str, Judge], launcher: Launcher, limits: Limits) -> None:
        self._plan, self._judges, self._launcher, self._limits = plan, judges, launcher, limits
        self._code = "\n".join({step.python for step in plan.steps if isinstance(step, Statement)})
        self._session: WatchedProcess | None = None
        self._history: list[Statement] = []
        self._fatal: dict[Statement, Stopped] = {}
        self._stops = 0
        # By exercise: the last error of its cell, and what stopped its process.
        self._errors = dict(plan.syntax_errors)
        self._stopped: dict[str, Stopped] = {}
        self.outcomes: dict[str, Outcome] = {}
        self.repairs: list[tuple[str, str]] = []
        # False if the machine, and not the code, may be why an answer has no mark.
        self.is_final = True

    def run(self) -> None:
        try:
            with suppress(_GivenUp):
                early = [step for step in self._plan.steps if "NameError" in self._take(step)]
                # Students run cells in any order, so a helper may stand below the answer that needs it.
                for step in early:
                    self._take(step)
        finally:
            self._end_session()
        for id in self._judges:
            doubt = f"not graded, since the notebook had to be stopped {MAX_STOPS} times"
            outcome = self.outcomes.setdefault(id, Outcome(PENDING, None, doubt=doubt))
            if id in self._errors and outcome.status == Status.RIGHT:
                self.repairs.append((LINE_SKIPPED, id))

    def _take(self, step: Statement | str) -> str:
        """Returns the error that the step met, or ""."""
        if isinstance(step, str):
            if step not in self._judges:
                return ""
            self.outcomes[step] = outcome = self._judge(step)
            return outcome.cause
        if "NameError" in self._errors.get(step.exercise, "") and step in self._history:
            del self._errors[step.exercise]
        error = self._execute(step)
        if error and step.exercise:
            self._errors[step.exercise] = error
            if step in self._fatal:
                self._stopped[step.exercise] = self._fatal[step]
        return error

    def _execute(self, statement: Statement) -> str:
        if statement not in self._fatal:
            session = self._live_session()
            if (error := self._try(session, statement)) is not None:
                self._history.append(statement)
                return error
        return str(self._fatal[statement])

    def _try(self, session: WatchedProcess, statement: Statement) -> str | None:
        """None if it ended the process."""
        try:
            return replies.text(session.request("run", statement.python, statement.place))
        except Stopped as stop:
            self._fatal[statement] = stop
            self._lose_session(stop)
            return None

    def _judge(self, id: str) -> Outcome:
        judge = self._judges[id]
        asked: list[Reply] = []

        def ask(swap: bool) -> Reply:
            asked.append(self._ask(id, swap))
            return asked[-1]

        try:
            verdict = judge.examine(ask)
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError, MemoryError) as error:
            return Outcome(
                PENDING, None, doubt=f"the checker could not judge this answer ({type(error).__name__})"
            )
        stop = None if verdict.credit == 1 else self._stopped.get(id)
        if isinstance(stop, Stalled):
            return Outcome(PENDING, None, cause=str(stop), doubt="not graded, since it stalled")
        # The checker's advice on an untouched answer is to run its cell, which is of no use by now.
        message = verdict.message
        if verdict.status is Status.NOT_ATTEMPTED:
            message = f"Nothing in your notebook defines `{id}`." * (asked[0].state == "missing")
        doubt = str(stop).partition(". ")[0].rstrip(".").replace("Stopped", "stopped") * isinstance(
            stop, OverLimit
        )
        score = verdict.score(judge.exercise.points)
        return Outcome(verdict.status.value, score, message, verdict.cause, list(verdict.mistakes), doubt)

    def _ask(self, id: str, swap: bool) -> Reply:
        inputs, session = self._judges[id].inputs, self._live_session()
        try:
            reply = replies.reply(session.request("ask", id, inputs, swap), len(inputs))
        except Stopped as stop:
            self._stopped[id] = stop
            self._lose_session(stop)
            return Reply("failed", str(stop))
        if reply.state == "missing" and id in self._errors:
            return Reply("failed", self._errors[id])
        if any(result.get("error", "").startswith("MemoryError") for result in reply.results):
            # What it has hoarded must not starve the next answer.
            self._end_session()
        return reply

    def _live_session(self) -> WatchedProcess:
        while not self._session:
            if self._stops >= MAX_STOPS:
                raise _GivenUp
            self._session = session = WatchedProcess(self._launcher, self._limits, self._code)
            for statement in self._history:
                if statement not in self._fatal and self._try(session, statement) is None:
                    break
        return self._session

    def _lose_session(self, stop: Stopped) -> None:
        self._stops += 1
        self.is_final &= not isinstance(stop, Stalled)
        self._end_session()

    def _end_session(self) -> None:
        if self._session:
            self._session.close()
        self._session = None
