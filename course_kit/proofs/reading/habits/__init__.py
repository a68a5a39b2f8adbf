"""Rewrite the habits of typing into the few forms that the grammar knows. Each pass goes once along the tokens."""

from collections.abc import Callable

from course_kit.proofs.reading.habits import glued, phrases, scripts, signs
from course_kit.proofs.reading.habits.cursor import Cursor, Rewrite
from course_kit.proofs.reading.stream import Tokens

Habit = Callable[[Cursor], Rewrite | None]

# At each token, the first habit of the pass that applies is used.
_PASSES: list[list[Habit]] = [
    [phrases.remark, phrases.other_spelling, phrases.word_for_sign, scripts.digits, signs.reversed_bracket],
    [glued.accent, glued.star, glued.digit, glued.index, glued.plus, signs.dot, scripts.left_transpose],
    [scripts.marks, scripts.bare_limits, scripts.bare_indices, scripts.bare_exponent],
    [signs.angle, signs.arrow],
    [phrases.range_in_words],
]


def tidied(tokens: Tokens) -> Tokens:
    for habits in _PASSES:
        here = Cursor(tokens)
        while here.place < len(tokens):
            here.apply(_first_rewrite(habits, here))
        tokens = here.done
    return tokens


def _first_rewrite(habits: list[Habit], here: Cursor) -> Rewrite:
    for habit in habits:
        if rewrite := habit(here):
            return rewrite
    return Rewrite([here.token])
