"""The `check` object of a notebook."""

import os
from collections import Counter
from copy import deepcopy
from functools import cache, cached_property
from typing import Any

from course_kit.cells import STAMP
from course_kit.check import history, proof_magic
from course_kit.check.bank import Bank, load_bank
from course_kit.check.cards import Card, Score, SolutionCard, progress_card, verdict_card
from course_kit.check.in_kernel import verdict_on
from course_kit.check.judge import PRACTICE_SEED, Judge
from course_kit.check.kinds import Exercise, Written
from course_kit.check.own_code import Namespace
from course_kit.check.receipt import receipts
from course_kit.check.showing import shown_now
from course_kit.check.topics import find_topic, no_such_name
from course_kit.check.verdict import STOPPED, Status, Verdict
from course_kit.errors import CourseError
from course_kit.seed import SEED_VARIABLE

STRICT_VARIABLE = "HDSTATS_STRICT"
_NO_HELP = Card("Not in an exam", "This hand-out comes without hints, solutions or checks of proofs.")


class Stopped(CourseError):
    """The extension's `run_on.js` knows this error by its name, and ends Run All at it."""


class Checker:
    """`check("name")` judges your answer. See also `hint`, `failing_input`, `solution`, `notation` and `progress`."""

    def __init__(self, unit: str, namespace: Namespace) -> None:
        self._seed = os.environ.get(SEED_VARIABLE) or PRACTICE_SEED
        # What a cell shows while it is graded goes into the student's feedback.
        self._is_practice = self._seed == PRACTICE_SEED
        self._unit = unit
        self._namespace = namespace
        self._judge = cache(lambda id: Judge(self._bank, id, self._seed))
        self._hints_given: Counter[str] = Counter()
        # A kernel cannot see a proof that has not been run, so the extension's `catch_up.js` names them.
        self.written_proofs: list[str] | None = None
        history.watch(namespace)
        proof_magic.register(lambda: self._bank, offers_help=self._is_practice)

    @cached_property
    def _bank(self) -> Bank:
        # Loaded by the first check, so that the set-up cell is quick.
        bank = load_bank(self._unit)
        if not self._is_practice and not bank.is_whole:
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
        card = verdict_card(exercise, verdict, self._is_practice, self._help(exercise, verdict))
        verdicts = receipts([(exercise, verdict)], self._namespace)
        display(card, metadata={STAMP: {"exercise": exercise.id, "verdicts": verdicts}})
        _end_if_stopped(verdict)
        if os.environ.get(STRICT_VARIABLE) and verdict.status is not Status.RIGHT:
            raise CourseError(f"{exercise.id}: {card!r}")
        return Score(verdict.score(exercise.points))

    def verdict(self, name: str) -> Verdict:
        """The verdict as data, with nothing displayed."""
        return verdict_on(self._exercise(name).id, self._namespace, self._bank.exercises, self._judge)

    def hint(self, name: str) -> Card:
        """Show one more hint than last time, for an exercise or an exam question such as "P1 2(a)"."""
        if self._bank.is_exam:
            return shown_now(_NO_HELP)
        topic = find_topic(self._bank, _name_of(name))
        self._hints_given[topic.name] += 1
        given = topic.hints[: self._hints_given[topic.name]]
        if len(given) < len(topic.hints):
            footer = "Run this again for the next hint."
        else:
            footer = (
                f'For the worked solution, run `check.solution("{topic.name}")`.' if topic.solution else ""
            )
        heading = f"Hint {len(given)} of {len(topic.hints)}" if given else "No hints"
        body = "\n\n".join(f"**{place}.** {hint}" for place, hint in enumerate(given, 1))
        return shown_now(Card(heading, body, footer=footer))

    def failing_input(self, name: str) -> tuple[Any, ...]:
        """The arguments on which your function fails, so that you can try them yourself."""
        place = self.verdict(name).failing_input
        if place is None:
            raise CourseError("The check has found no input on which this answer fails.")
        return tuple(deepcopy(self._judge(self._exercise(name).id).inputs[place]).values())

    def solution(self, name: str) -> Card:
        """Show the worked solution of an exercise, or of an exam question such as "P1 2(a)"."""
        if self._bank.is_exam:
            return shown_now(_NO_HELP)
        if not self._bank.is_whole:
            return shown_now(
                Card("No solutions here", "This hand-out comes without solutions. Try the hints.")
            )
        topic = find_topic(self._bank, _name_of(name))
        if not topic.solution:
            return shown_now(Card("No worked solution", f"There is none for {topic.title}."))
        others = ", ".join(f'`check.solution("{other}")`' for other in topic.others)
        footer = others and f"On the same question: {others}."
        heading = f"Worked solution: {topic.title}"
        return shown_now(SolutionCard(heading, topic.solution, footer=footer, question=topic.statement))

    def notation(self, label: str) -> object:
        """Show the symbols that a proof may use in a question, such as "P1 2(a)"."""
        if self._bank.is_exam:
            return shown_now(_NO_HELP)
        if not isinstance(label, str):
            raise CourseError("Give the label of the question, in quotes.")
        question = self._bank.question(label)
        from course_kit.proofs import notation_card

        return shown_now(notation_card(question))

    def drill(self, name: str | None = None) -> object:
        """Short problems to do by hand, on fresh numbers each time. They carry no marks."""
        if self._bank.is_exam:
            return _NO_HELP
        from course_kit.drills.panel import drill_panel

        return drill_panel(self._unit, name)

    def revision(self) -> object:
        """A mixed set of drills, which favours those that you got wrong."""
        if self._bank.is_exam:
            return _NO_HELP
        from course_kit.drills.panel import Panel

        return Panel(self._unit, first=None)

    def progress(self) -> Card:
        """Check every answer as it stands now, and show the table."""
        rows = []
        for exercise in self._bank.exercises.values():
            verdict = None if isinstance(exercise, Written) else self.verdict(exercise.id)
            _end_if_stopped(verdict)
            rows.append((exercise, verdict))
        blank = [
            exercise.id for exercise, verdict in rows if verdict and verdict.status is Status.NOT_ATTEMPTED
        ]
        not_run = [id for id in blank if id not in self._namespace]
        card = progress_card(rows, not_run, self.written_proofs)
        return shown_now(card, {STAMP: {"verdicts": receipts(rows, self._namespace)}})

    def _help(self, exercise: Exercise, verdict: Verdict) -> str:
        if verdict.status is Status.RIGHT or not self._is_practice:
            return ""
        is_attempted = verdict.status is not Status.NOT_ATTEMPTED
        return find_topic(self._bank, exercise.id).folds(is_attempted, verdict.repair)

    def _exercise(self, name: object) -> Exercise:
        id = _name_of(name)
        if id not in self._bank.exercises:
            raise no_such_name(self._bank, id, list(self._bank.exercises))
        return self._bank.exercises[id]


def _end_if_stopped(verdict: Verdict | None) -> None:
    """One press of the stop button ends Run All too."""
    if verdict is STOPPED:
        raise Stopped("Stopped.")


def _name_of(given: object) -> str:
    # `check(soft_threshold)` is an easy slip, and means the same.
    name = getattr(given, "__name__", given)
    if not isinstance(name, str):
        raise CourseError("Give the name of the exercise, in quotes.")
    return name
