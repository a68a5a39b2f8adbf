"""A student's run of drills: the problem in hand, its verdict, and the steps opened so far."""

from collections.abc import Callable, Sequence

from numpy.random import Generator

from course_kit.check.cards import BLUE, GREEN, GREY, RED, Card
from course_kit.check.verdict import Status
from course_kit.drills.judging import how_to_answer, judge, read
from course_kit.drills.problem import Drill
from course_kit.drills.record import Record
from course_kit.errors import CourseError


class Session:
    """`next_set` gives the drills to go through, and is asked again when they are done."""

    def __init__(self, next_set: Callable[[], Sequence[Drill]], record: Record, rng: Generator) -> None:
        self._record, self._rng = record, rng
        self.start(next_set)

    def start(self, next_set: Callable[[], Sequence[Drill]]) -> None:
        self._next_set = next_set
        self._set: Sequence[Drill] = ()
        self._place = 0
        self.another()

    def another(self) -> None:
        self._place += 1
        if self._place >= len(self._set):
            self._set, self._place = self._next_set(), 0
        self.drill = self._set[self._place]
        self.problem = self.drill.draw(self._rng)
        self._verdict: Card | None = None
        self._steps_open = 0
        self._is_noted = False

    def answer(self, text: str) -> None:
        try:
            verdict = judge(read(text, self.problem), self.problem)
        except CourseError as error:
            self._verdict = Card("○ Not read", str(error), GREY)
            return
        is_right = verdict.status is Status.RIGHT
        self._note(is_right)
        self._verdict = Card("✓ Right", "", GREEN) if is_right else Card("✗ Wrong", verdict.message, RED)

    @property
    def has_more_steps(self) -> bool:
        return self._steps_open < len(self.problem.steps)

    def open_step(self) -> None:
        self._note(is_right=False)
        self._steps_open = min(self._steps_open + 1, len(self.problem.steps))

    def _note(self, is_right: bool) -> None:
        """Only the first try counts, and asking for the solution before it is a miss."""
        if not self._is_noted:
            self._record.note(self.drill.name, is_right)
            self._is_noted = True

    def question(self) -> Card:
        place = f" · {self._place + 1} of {len(self._set)}" if len(self._set) > 1 else ""
        return Card(
            self.drill.title + place, self.problem.statement.strip(), GREY, footer=how_to_answer(self.problem)
        )

    def feedback(self) -> list[Card]:
        cards = [self._verdict] if self._verdict else []
        if steps := self.problem.steps[: self._steps_open]:
            body = "\n\n".join(f"**{place}.** {step.strip()}" for place, step in enumerate(steps, 1))
            cards.append(
                Card(f"Worked solution · step {len(steps)} of {len(self.problem.steps)}", body, BLUE)
            )
        if self._record.unsaved:
            why = "This file cannot be written, so revision will forget these answers at the next restart."
            cards.append(Card("Not saved", why, GREY, verbatim=str(self._record.path)))
        return cards
