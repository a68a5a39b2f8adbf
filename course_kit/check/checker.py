"""The `check` object of a notebook."""

import os
from collections import Counter
from copy import deepcopy
from difflib import get_close_matches
from functools import cache, cached_property
from typing import Any

from course_kit.cells import STAMP
from course_kit.check import history, proof_magic
from course_kit.check.bank import Bank, load_bank
from course_kit.check.cards import Card, Score, progress_card, verdict_card
from course_kit.check.in_kernel import verdict_on
from course_kit.check.judge import PRACTICE_SEED, Judge
from course_kit.check.kinds import Exercise, Written
from course_kit.check.own_code import Namespace
from course_kit.check.verdict import STOPPED, Status, Verdict
from course_kit.errors import CourseError
from course_kit.seed import SEED_VARIABLE

STRICT_VARIABLE = "HDSTATS_STRICT"
_NO_HELP = Card("Not in an exam", "This hand-out comes without hints, solutions or checks of proofs.")


class Checker:
    """`check("name")` judges your answer. See also `hint`, `failing_input`, `solution`, `notation` and `progress`."""

    def __init__(self, unit: str, namespace: Namespace) -> None:
        self._seed = os.environ.get(SEED_VARIABLE) or PRACTICE_SEED
        self._unit = unit
        self._namespace = namespace
        self._judge = cache(lambda id: Judge(self._bank, id, self._seed))
        self._hints_given: Counter[str] = Counter()
        history.watch(namespace)
        proof_magic.register(lambda: self._bank)

    @cached_property
    def _bank(self) -> Bank:
        # Loaded by the first check, so that the set-up cell is quick.
        bank = load_bank(self._unit)
        if self._seed != PRACTICE_SEED and not bank.is_whole:
            raise CourseError(
                f"This copy of {self._unit} is a hand-out, with no keys. Grade with the full course."
            )
        return bank

    def __call__(self, name: str) -> Score:
        from IPython.display import display

        exercise = self._exercise(name)
        if isinstance(exercise, Written):
            display(Card("✎ Written answer", "Your instructor marks this one."))
            return Score(0)
        verdict = self.verdict(exercise.id)
        card = verdict_card(exercise, verdict, with_evidence=self._seed == PRACTICE_SEED)
        display(card, metadata={STAMP: {"exercise": exercise.id}})
        if verdict is STOPPED:
            raise CourseError("Stopped.")
        if os.environ.get(STRICT_VARIABLE) and verdict.status is not Status.RIGHT:
            raise CourseError(f"{exercise.id}: {card!r}")
        return Score(verdict.score(exercise.points))

    def verdict(self, name: str) -> Verdict:
        """The verdict as data, with nothing displayed."""
        return verdict_on(self._exercise(name).id, self._namespace, self._bank.exercises, self._judge)

    def hint(self, name: str) -> Card:
        """Show one more hint than last time."""
        if self._bank.is_exam:
            return _NO_HELP
        exercise = self._exercise(name)
        self._hints_given[exercise.id] += 1
        shown = exercise.hints[: self._hints_given[exercise.id]]
        if len(shown) < len(exercise.hints):
            footer = "Run this again for the next hint."
        else:
            footer = (
                f'For the worked solution, run `check.solution("{exercise.id}")`.'
                if self._bank.is_whole
                else ""
            )
        body = "\n\n".join(f"**{place}.** {hint}" for place, hint in enumerate(shown, 1))
        return Card(
            f"Hint {len(shown)} of {len(exercise.hints)}" if shown else "No hints", body, footer=footer
        )

    def failing_input(self, name: str) -> tuple[Any, ...]:
        """The arguments on which your function fails, so that you can try them yourself."""
        place = self.verdict(name).failing_input
        if place is None:
            raise CourseError("The check has found no input on which this answer fails.")
        return tuple(deepcopy(self._judge(self._exercise(name).id).inputs[place]).values())

    def solution(self, name: str) -> Card:
        """Show the worked solution of an exercise, or of an exam question such as "P1 2(a)"."""
        if self._bank.is_exam:
            return _NO_HELP
        if not self._bank.is_whole:
            return Card("No solutions here", "This hand-out comes without solutions. Try the hints.")
        is_question = isinstance(name, str) and name not in self._bank.exercises
        text = self._bank.question_solution(name) if is_question else None
        return Card("Worked solution", text or self._bank.solution(self._exercise(name).id))

    def notation(self, label: str) -> object:
        """Show the symbols that a proof may use in a question, such as "P1 2(a)"."""
        if self._bank.is_exam:
            return _NO_HELP
        if not isinstance(label, str):
            raise CourseError("Give the label of the question, in quotes.")
        question = self._bank.question(label)
        from course_kit.proofs import notation_card

        return notation_card(question)

    def progress(self) -> Card:
        """Check every answer as it stands now, and show the table."""
        exercises = self._bank.exercises.values()
        return progress_card([(e, None if isinstance(e, Written) else self.verdict(e.id)) for e in exercises])

    def _exercise(self, name: object) -> Exercise:
        # `check(soft_threshold)` is an easy slip, and means the same.
        id = getattr(name, "__name__", name)
        if not isinstance(id, str):
            raise CourseError("Give the name of the exercise, in quotes.")
        if id in self._bank.exercises:
            return self._bank.exercises[id]
        near = get_close_matches(id, [*self._bank.exercises, *self._bank.worked], n=1)
        advice = f"Did you mean {near[0]!r}?" if near else "check.progress() lists them."
        raise CourseError(f"{self._bank.unit} has no exercise {id!r}. {advice}")
