"""Over the whole course, the place or the length of an option says nothing of whether it is right."""

import re
from itertools import pairwise

import pytest
from scipy.stats import binomtest

from course_kit import cells, paths
from course_kit.check.bank import load_bank
from course_kit.check.kinds import Choice, Order

GUESSES = {
    **{f"letter {letter}": lambda options, letter=letter: letter for letter in "abcde"},
    "the last": lambda options: max(options),
    "the longest": lambda options: max(options, key=lambda letter: len(options[letter])),
    "the shortest": lambda options: min(options, key=lambda letter: len(options[letter])),
}


def listed(kind):
    """For each exercise of that kind, the texts by letter, and the letters that are true."""
    for unit in paths.units():
        bank = load_bank(unit)
        for statement, answer in pairwise(cells.read_cells(paths.student_notebook(unit))):
            if isinstance(exercise := bank.exercises.get(cells.grade_id(answer)), kind):
                options = re.findall(r"^- \*\*\((\w)\)\*\*(.*(?:\n +.*)*)", cells.text(statement), re.M)
                assert "".join(dict(options)) == exercise.labels, exercise.id
                key = bank.keys[exercise.id]
                yield dict(options), set(key.right if kind is Choice else key.steps)


@pytest.mark.parametrize("kind", [Choice, Order])
def test_no_blind_guess_beats_chance(kind):
    exercises = list(listed(kind))
    chance = sum(len(true) / len(options) for options, true in exercises) / len(exercises)
    for name, guess in GUESSES.items():
        hits = [guess(options) in true for options, true in exercises if guess(options) in options]
        assert binomtest(sum(hits), len(hits), chance).pvalue > 0.01, f"{name}: {sum(hits)} of {len(hits)}"
