"""Run a notebook's statements in a student's process. When it dies, a new one replays those that did no harm."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

from course_kit.check.ask import Reply
from course_kit.check.kinds import Case
from course_kit.check.oracle import Oracle
from course_kit.grading.judging.plan import Statement, Unread
from course_kit.grading.sandbox import replies
from course_kit.grading.sandbox.launcher import Launcher
from course_kit.grading.sandbox.limits import Limits
from course_kit.grading.sandbox.replies import Answer
from course_kit.grading.sandbox.watched_process import Stopped, WatchedProcess

MAX_STOPS = 60
Step = Statement | Unread


class GivenUp(Exception):
    pass


@dataclass
class Stage:
    """What all the processes of one notebook share."""

    launcher: Launcher
    limits: Limits
    code: str
    helpers: Mapping[str, bytes]
    # Pickled: the exercises without their keys, and each function's key, to be lent for a second try.
    exercises: bytes
    keys: Mapping[str, bytes]
    stops: list[Stopped] = field(default_factory=list)
    fatal: dict[Step, Stopped] = field(default_factory=dict)


class Playback:
    """Starts in a fresh process and a fresh folder, in which the steps of `history` have run."""

    def __init__(self, stage: Stage, history: Sequence[Step] = ()) -> None:
        self._stage, self.history = stage, list(history)
        self._process: WatchedProcess | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._end_process()

    def run(self, step: Step) -> str:
        """The error that it met, or ""."""
        error = None if step in self._stage.fatal else self._try(self._live_process(), step)
        self.history.append(step)
        return str(self._stage.fatal[step]) if error is None else error

    def ask(self, id: str, inputs: Sequence[Case], oracle: Oracle | None = None) -> Answer:
        """With an `oracle`, right versions stand in for the exercises that it offers."""
        lent = {other: key for other, key in self._stage.keys.items() if oracle and other in oracle.lendable}
        request = ("ask_again", id, inputs, oracle.offer, lent) if oracle else ("ask", id, inputs)
        process = self._live_process()
        try:
            data = process.request(*request)
            while oracle and (question := replies.question(data)):
                data = process.resume(_consulted(oracle, *question))
            answer = replies.answer(data, len(inputs))
        except Stopped as stop:
            self._lose_process(stop)
            return Answer(Reply("failed", str(stop)), stop=stop)
        if any(result.get("error", "").startswith("MemoryError") for result in answer.reply.results):
            # What it has hoarded must not starve the next answer.
            self._end_process()
        return answer

    def leans_on(self, id: str) -> frozenset[str]:
        process = self._live_process()
        try:
            return replies.names(process.request("leans_on", id))
        except Stopped as stop:
            self._lose_process(stop)
            return frozenset()

    def _try(self, process: WatchedProcess, step: Step) -> str | None:
        """None if it ended the process."""
        try:
            if isinstance(step, Unread):
                return replies.text(process.request("skip", step.binds, step.error, step.doubt))
            return replies.text(process.request("run", step.python, step.place))
        except Stopped as stop:
            self._stage.fatal[step] = stop
            self._lose_process(stop)
            return None

    def _live_process(self) -> WatchedProcess:
        stage = self._stage
        while not self._process:
            if len(stage.stops) >= MAX_STOPS:
                raise GivenUp
            self._process = process = WatchedProcess(
                stage.launcher, stage.limits, stage.code, stage.helpers, stage.exercises
            )
            for step in self.history:
                if step not in stage.fatal and self._try(process, step) is None:
                    break
        return self._process

    def _lose_process(self, stop: Stopped) -> None:
        self._stage.stops.append(stop)
        self._end_process()

    def _end_process(self) -> None:
        if self._process:
            self._process.close()
        self._process = None


def _consulted(oracle: Callable[[str, list[object]], object], id: str, arguments: list[object]) -> object:
    try:
        return oracle(id, arguments)
    except ValueError as refusal:
        return ValueError(str(refusal))
