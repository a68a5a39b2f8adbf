"""Load a unit's exercises, and its keys and worked solutions where they are installed."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from importlib import import_module
from types import ModuleType

from course_kit import paths
from course_kit.cells import official_answers
from course_kit.check.cards import fenced
from course_kit.check.keys import Key, Rubric
from course_kit.check.kinds import Exercise
from course_kit.exercises import follow_course_folder

# How the paper of an exam labels a question, as in **P1 2(a).**
QUESTION_LABEL = re.compile(r"\*\*([PE]\d+ \d+(?:\(\w+\))*)\.\*\*")


@dataclass(frozen=True)
class Bank:
    """In a hand-out, `keys` and `worked` are empty."""

    unit: str
    exercises: Mapping[str, Exercise]
    keys: Mapping[str, Key]
    # Markdown, under each name of its heading in private.md: exercise ids, and exam questions.
    worked: Mapping[str, str]

    def worked_solution(self, name: str) -> str | None:
        """Finds "P1 2(a)" under any spelling, such as "p1_2a"."""
        loosely = {_letters_and_digits(known): text for known, text in self.worked.items()}
        return self.worked.get(name) or loosely.get(_letters_and_digits(name))

    def solution(self, id: str) -> str:
        """An exercise's worked solution, followed by its rubric or its official code."""
        if isinstance(key := self.keys.get(id), Rubric):
            return f"{self.worked[id]}\n\n**How it is marked**\n\n{key.markdown()}"
        code = official_answers(self.unit).get(id)
        return self.worked[id] + (f"\n\n{fenced(code, 'python')}" if code else "")


def load_bank(unit: str, private: bool = True) -> Bank:
    """With `private=False`, the private half is neither imported nor read."""
    folder = paths.bank_folder(unit)
    exercises = {exercise.id: exercise for exercise in bank_module(unit, "public").EXERCISES}
    if not (private and (folder / "private.py").is_file()):
        return Bank(unit, exercises, {}, {})
    worked = _sections((folder / "private.md").read_text(encoding="utf-8"))
    return Bank(unit, exercises, bank_module(unit, "private").KEYS, worked)


def bank_module(unit: str, half: str) -> ModuleType:
    follow_course_folder()
    return import_module(f"course_kit.exercises.unit_{unit}.{half}")


def _sections(markdown: str) -> dict[str, str]:
    _, *pieces = re.split(r"^## (.+)$", markdown, flags=re.MULTILINE)
    return {
        name.strip(): text.strip()
        for names, text in zip(pieces[::2], pieces[1::2], strict=True)
        for name in names.split(",")
    }


def _letters_and_digits(name: str) -> str:
    return re.sub(r"[\W_]", "", name).lower()
