"""What a student can ask help for: an exercise, or a question of the paper."""

from collections.abc import Sequence
from dataclasses import dataclass

from course_kit.cells import loosely
from course_kit.check.bank import Bank
from course_kit.check.folds import hint_folds, nested, solution_folds
from course_kit.english import did_you_mean
from course_kit.errors import CourseError


@dataclass(frozen=True)
class Topic:
    bank: Bank
    name: str
    title: str
    hints: Sequence[str]
    # That of a question of the paper.
    statement: str = ""

    @property
    def solution(self) -> str:
        """Empty in a hand-out without solutions."""
        if not self.bank.is_whole:
            return ""
        return self.bank.question_solution(self.name) if self.statement else self.bank.solution(self.name)

    @property
    def others(self) -> list[str]:
        """The names under which the same question of the paper is met elsewhere."""
        groups = [(one.label, *one.guided) for one in self.bank.questions.values()]
        label = self.bank.questions[self.name].label if self.name in self.bank.questions else self.name
        return [name for name in next((g for g in groups if label in g), ()) if name != self.name]

    def folds(self, is_attempted: bool, further_hint: str = "") -> str:
        """The worked solution waits behind the hints, and for an attempt."""
        if self.bank.is_exam:
            return ""
        hints = hint_folds([*self.hints, *filter(None, [further_hint])])
        return nested([*hints, *(solution_folds(self.solution) if is_attempted else ())])


def find_topic(bank: Bank, name: str) -> Topic:
    """A label may be spelt in any way, such as "p1_2a"."""
    if exercise := bank.exercises.get(name):
        hints = bank.questions[name].hints if name in bank.questions else exercise.hints
        return Topic(bank, name, exercise.title, hints)
    asked = {one.label: one for one in bank.questions.values() if one.statement}
    for label, question in asked.items():
        if label in bank.exercises and loosely(label) == loosely(name):
            return find_topic(bank, label)
        if loosely(label) == loosely(name):
            return Topic(bank, label, f"{label} of the paper", question.hints, question.statement)
    raise no_such_name(bank, name, [*bank.exercises, *asked])


def no_such_name(bank: Bank, name: str, known: Sequence[str]) -> CourseError:
    advice = did_you_mean(name, known) or "check.progress() lists them."
    return CourseError(f"{bank.unit} has no exercise {name!r}. {advice}")
