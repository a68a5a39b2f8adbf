"""A drill that carries marks. The answer is one text: who the student is, a colon, and what they found.

That name picks one of many problems, drawn from a seed that stays in the source. A hand-out holds only their
statements. Whether the name is really the student's is for grading to say.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import comb

import numpy as np

from course_kit.check.kinds import Exercise
from course_kit.check.verdict import WELL_FORMED, Status, Verdict
from course_kit.drills.judging import how_to_answer, judge, read, written
from course_kit.drills.problem import Drill, Problem
from course_kit.errors import CourseError
from course_kit.hashing import entropy
from course_kit.plain_names import squeezed

VARIANTS = 1000
MOST_SHARED = 0.02
# An answer cell names the numbers that it was issued with.
SERIES = re.compile(r"^# Series of numbers: (\w+)", re.MULTILINE)
_FORM = 'Give your full name in quotes. Then add a colon and your answer, as in `"Your Name: 2, 5"`.'
_OFFICIAL = "Sample Student"


@dataclass(frozen=True, kw_only=True)
class MarkedDrill(Exercise):
    # Only in a hand-out, which has no key to draw them with.
    unsolved: Sequence[Problem] = ()


@dataclass(frozen=True)
class DrillKey:
    drill: Drill
    seed: str
    exercise: str

    def problem(self, variant: int) -> Problem:
        return self.drill.draw(np.random.default_rng(entropy(self.seed, self.exercise, str(variant))))

    def problems(self) -> list[Problem]:
        return [self.problem(variant) for variant in range(VARIANTS)]

    @property
    def series(self) -> str:
        """Changes with the seed, and with anything in the drill or in NumPy that changes the numbers."""
        answers = [written(self.problem(variant).answer) for variant in range(20)]
        return f"{entropy(self.seed, *answers):064x}"[:8]

    @property
    def right(self) -> str:
        return f"{_OFFICIAL}: {written(self.problem(variant_of(self.exercise, _OFFICIAL)).answer)}"

    @property
    def instructions(self) -> str:
        return (
            '# Put your full name in quotes, as your course\'s site has it: "Your Name". The check then shows your own\n'
            '# numbers. Keep the name as it is, and add a colon and your answer: "Your Name: 2, 5".\n'
            f"# Series of numbers: {self.series}"
        )


def variant_of(exercise: str, who: str) -> int:
    """Grading accepts a name that starts at any of its words, so none of those may give other numbers."""
    letters = squeezed(who)
    return entropy(exercise, min(letters[cut:] + letters[:cut] for cut in range(len(letters)))) % VARIANTS


def chance_of_a_shared_answer(drill: Drill) -> float:
    """That two students' answers are the same. It is estimated on fixed draws, so that no seed is refused."""
    counts = Counter(written(one.answer) for one in DrillKey(drill, "", "").problems())
    return sum(comb(count, 2) for count in counts.values()) / comb(VARIANTS, 2)


def for_a_hand_out(exercise: MarkedDrill, key: DrillKey) -> MarkedDrill:
    """Of each answer, only the form is left."""
    unsolved = [
        Problem(
            numbers={},
            statement=one.statement,
            answer=frozenset() if isinstance(one.answer, frozenset) else [0] * np.size(one.answer),
            steps=(),
            slips={},
            labels=one.labels,
        )
        for one in key.problems()
    ]
    return replace(exercise, unsolved=unsolved)


def judge_marked(exercise: MarkedDrill, key: DrillKey | None, data: object) -> Verdict:
    who, _, reply = data.partition(":") if isinstance(data, str) else ("", "", "")
    if not squeezed(who):
        return Verdict(Status.WRONG, _FORM)
    variant = variant_of(exercise.id, who)
    problem = key.problem(variant) if key else exercise.unsolved[variant]
    if not reply.strip():
        verdict = Verdict(Status.NOT_ATTEMPTED, f"After your name, put a colon. {how_to_answer(problem)}")
    else:
        try:
            given = read(reply, problem)
            verdict = judge(given, problem) if key else WELL_FORMED
        except CourseError as refusal:
            verdict = Verdict(Status.WRONG, str(refusal))
    message = f"{problem.statement.strip()}\n\n{verdict.message}".strip()
    return replace(verdict, message=message, drawn_for=who.strip())
