"""Hints and worked solutions, from a verdict and by command."""

import pickle
import re

import pytest

from course_kit import checker, paths
from course_kit.check.bank import load_bank
from course_kit.check.checker import Checker
from course_kit.check.folds import steps
from course_kit.check.topics import find_topic
from course_kit.exam.edition import exam_edition
from course_kit.handout.record import record
from course_kit.seed import SEED_VARIABLE


def shown_by_check(monkeypatch, **answers):
    cards = []
    monkeypatch.setattr("IPython.display.display", lambda card, **_: cards.append(card))
    Checker("04_lasso", answers)("soft_threshold")
    return cards[0]._repr_markdown_()


def titles(markdown):
    return re.findall(r"<summary>(Hint|Worked)", markdown)


def test_a_step_keeps_what_completes_it():
    first, second = "Expand:\n\nSome text\n\n$$a\n\n= b$$\n\nwhere a is.", "```python\nx\n\nY\n```\n\n- One."
    assert steps(f"{first}\n\n{second}\n \nThe end.\n") == [first, second, "The end."]


@pytest.mark.parametrize("unit", paths.units())
def test_steps_lose_nothing_and_cut_no_formula(unit):
    bank = load_bank(unit)
    for text in [*map(bank.solution, bank.exercises), *bank.worked.values()]:
        assert " ".join(steps(text)).split() == text.split()
        assert all(step.count("$") % 2 == 0 and step.count("```") % 2 == 0 for step in steps(text))


def test_a_verdict_offers_hints_and_after_an_attempt_the_solution(monkeypatch):
    assert titles(shown_by_check(monkeypatch)) == ["Hint", "Hint"]
    wrong = titles(shown_by_check(monkeypatch, soft_threshold=lambda z, t: z))
    assert wrong[:2] == ["Hint", "Hint"] and wrong[-1] == "Worked"
    assert titles(shown_by_check(monkeypatch, soft_threshold=lambda z, t: z - z.clip(-t, t))) == []


def test_no_help_goes_into_feedback(monkeypatch):
    monkeypatch.setenv(SEED_VARIABLE, "a secret")
    assert titles(shown_by_check(monkeypatch, soft_threshold=lambda z, t: z)) == []


@pytest.mark.parametrize("name", ["ols_law", "rss_proof", "P1 1"])
def test_a_hand_out_offers_hints_alone(name):
    handed_out = pickle.loads(record(load_bank("exam_2016")))
    assert set(titles(find_topic(handed_out, name).folds(is_attempted=True))) == {"Hint"}


@pytest.mark.parametrize(("unit", "name"), [("exam_2016", "P1 1"), ("04_lasso", "soft_threshold")])
def test_an_exam_offers_nothing(unit, name):
    assert find_topic(exam_edition(unit).bank, name).folds(is_attempted=True) == ""


def test_a_question_s_hints_come_one_by_one_under_any_spelling():
    check, (first, second) = checker("exam_2019"), load_bank("exam_2019").questions["E1 1(b)"].hints
    assert check.hint("E1 1(b)").body == f"**1.** {first}"
    assert check.hint("e1_1b").body.endswith(second)


def test_a_solution_says_what_it_answers_and_points_to_the_others():
    check = checker("exam_2022")
    question, exercise = check.solution("E2 2(a)"), check.solution("lever")
    assert "E2 2(a) of the paper" in question.heading and "**E2 2(a).**" in question._repr_markdown_()
    assert re.findall(r'"(.*?)"', question.footer) == ["repeated_share", "lever"]
    assert "Two points take all they can" in exercise.heading
    assert re.findall(r'"(.*?)"', exercise.footer) == ["E2 2(a)", "repeated_share"]
