"""Every drill, on many draws."""

import re

import numpy as np
import pytest

from course_kit.check.verdict import Status
from course_kit.drills.catalogue import CHAPTERS, DRILLS
from course_kit.drills.judging import judge, read
from tests.drills import by_the_library

NUMBER = re.compile(r"\d+(?:\.\d+)?")


def typed(answer):
    """As a student would write it, with two decimals for what does not end."""
    if isinstance(answer, frozenset):
        return " ".join(map(str, answer)) or "none"
    values = np.atleast_1d(answer).astype(float)
    return ", ".join(f"{x:.3f}" if abs(x - round(x, 3)) < 1e-9 else f"{x:.2f}" for x in values)


def sizes_in(text):
    return {float(number) for number in NUMBER.findall(text)}


@pytest.mark.parametrize("draws", [40, pytest.param(1000, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", DRILLS)
def test_a_drill_agrees_with_the_library_and_names_its_slips(name, draws):
    rng, statements = np.random.default_rng(draws), set()
    for _ in range(draws):
        problem = DRILLS[name].draw(rng)
        statements.add(problem.statement)
        expected = getattr(by_the_library, name)(**problem.numbers, **problem.data)
        if isinstance(expected, frozenset):
            assert problem.answer == expected, problem.statement
        else:
            np.testing.assert_allclose(problem.answer, expected, atol=1e-6, err_msg=problem.statement)
            assert set(np.abs(np.ravel(expected)).round(6)) <= sizes_in(" ".join(problem.steps))
        assert judge(read(typed(expected), problem), problem).status is Status.RIGHT

        assert len(problem.slips) >= 2 and len(problem.steps) >= 3
        for message, slip in problem.slips.items():
            verdict = judge(read(typed(slip), problem), problem)
            assert (verdict.status, verdict.message) == (Status.WRONG, message)

        given = np.concatenate([np.ravel(value) for value in problem.numbers.values()])
        assert set(np.abs(given).round(9)) <= sizes_in(problem.statement)
        for text in problem.statement, *problem.steps, *problem.slips:
            assert text.count("$") % 2 == 0 and not re.search(r"\.\d{4}|np\.|\de-", text), text
    assert len(statements) >= 20


def test_each_chapter_has_six_drills_with_names_and_titles_of_their_own():
    assert [len(drills) for drills in CHAPTERS.values()] == [6] * 5
    assert len(DRILLS) == len({drill.title for drill in DRILLS.values()}) == 30


def test_the_vector_is_sometimes_a_solution_and_sometimes_not():
    rng = np.random.default_rng(0)
    solutions = sum(not DRILLS["is_it_a_solution"].draw(rng).answer for _ in range(100))
    assert 20 < solutions < 60
