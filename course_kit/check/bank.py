"""A unit's exercises: from its source, or in a hand-out, from their record."""

import pickle
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from typing import Any

from course_kit import paths
from course_kit.cells import loosely, official_answers
from course_kit.check.cards import fenced
from course_kit.check.keys import OWN_SCALE, Key, Rubric
from course_kit.check.kinds import Exercise
from course_kit.errors import CourseError
from course_kit.exercises import follow_course_folder

# How the paper of an exam labels a question, as in **P1 2(a).**
LABEL = re.compile(r"[PE]\d+ \d+(?:\(\w+\))*")


@dataclass(frozen=True)
class Question:
    """What a proof answers. A chapter's own proofs have a named setting, and no statement."""

    # The paper's, or else the exercise's id or the setting's name.
    label: str
    statement: str
    # Each line, after its number in the source.
    setting: tuple[tuple[int, str], ...] = ()
    hints: tuple[str, ...] = ()
    # The exercises that work through it.
    guided: tuple[str, ...] = ()


@dataclass(frozen=True)
class Bank:
    """In a hand-out without solutions, only `exercises` and `questions` are filled."""

    unit: str
    exercises: Mapping[str, Exercise]
    # Those of choices, orders and proofs.
    keys: Mapping[str, Key] = field(default_factory=dict)
    # Markdown, by exercise and by question of the paper.
    worked: Mapping[str, str] = field(default_factory=dict)
    # All that the source's answers and judge cells define.
    official: dict[str, Any] = field(default_factory=dict)
    # By label, by written exercise, and by the name of a chapter's setting.
    questions: Mapping[str, Question] = field(default_factory=dict)
    # By label, for every question that has one. In a notebook for practice, only those in `keys` carry marks.
    rubrics: Mapping[str, Rubric] = field(default_factory=dict)
    # Whether this is the edition to be sat.
    is_exam: bool = False

    @property
    def is_whole(self) -> bool:
        return bool(self.official)

    @property
    def points(self) -> dict[str, float]:
        return {id: exercise.points for id, exercise in self.exercises.items()}

    def worked_solution(self, name: str) -> str | None:
        """Finds "P1 2(a)" under any spelling, such as "p1_2a"."""
        spelt = {loosely(known): text for known, text in self.worked.items()}
        return self.worked.get(name) or spelt.get(loosely(name))

    def question(self, name: str) -> Question:
        """Under any spelling, as for `worked_solution`."""
        spelt = {loosely(known): known for known in self.questions}
        if known := name if name in self.questions else spelt.get(loosely(name)):
            return self.questions[known]
        near = get_close_matches(loosely(name), spelt, n=1)
        advice = f" Did you mean {spelt[near[0]]!r}?" if near else ""
        raise CourseError(f"{self.unit} has no question {name!r}.{advice}")

    def solution(self, id: str) -> str:
        """An exercise's worked solution, if it has one, followed by its rubric or its official code."""
        if isinstance(key := self.keys.get(id), Rubric):
            rest = _how_it_is_marked(key)
        else:
            rest = fenced(code, "python") if (code := official_answers(self.unit).get(id)) else ""
        return "\n\n".join(filter(None, [self.worked.get(id), rest]))

    def question_solution(self, name: str) -> str:
        """The same for a question of the paper, under any spelling. Empty if there is none."""
        rubrics = [
            _how_it_is_marked(one) for label, one in self.rubrics.items() if loosely(label) == loosely(name)
        ]
        return "\n\n".join(filter(None, [self.worked_solution(name), *rubrics]))


def _how_it_is_marked(rubric: Rubric) -> str:
    return f"**How it is marked.** {OWN_SCALE}\n\n{rubric.markdown()}"


def load_bank(unit: str) -> Bank:
    """In a hand-out, each exercise has the points that count, which may be none."""
    handout = paths.handout()
    if handout and not _has_source(unit, handout):
        follow_course_folder()
        bank: Bank = pickle.loads(paths.record(unit).read_bytes())
    else:
        from course_kit.source.load import load_source

        _, bank = load_source(paths.source(unit))
    if points := handout.get("points", {}).get(unit):
        exercises = {
            id: replace(exercise, points=points.get(id, 0)) for id, exercise in bank.exercises.items()
        }
        return replace(bank, exercises=exercises)
    return bank


def _has_source(unit: str, handout: Mapping[str, Any]) -> bool:
    """That of an earlier practice hand-out serves until the unit is handed out again."""
    is_kept = paths.published_source(unit).is_file() and unit not in handout["recorded"]
    return is_kept or bool(paths.own_source(unit))
