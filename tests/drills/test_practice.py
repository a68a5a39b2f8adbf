"""Drills as a student meets them: typing, verdicts, steps, the record and revision."""

import numpy as np
import pytest

from course_kit.check.checker import Checker
from course_kit.drills.catalogue import CHAPTERS, DRILLS
from course_kit.drills.judging import judge, read
from course_kit.drills.problem import Problem
from course_kit.drills.record import Record
from course_kit.drills.revision import SET_SIZE, revision_set
from course_kit.errors import CourseError
from tests.drills.test_drills import typed

NUMBERS = Problem(numbers={}, statement="", answer=(0.5, -2, 3), steps=(), slips={"Thirds.": (1 / 3, -2, 3)})
LABELS = Problem(numbers={}, statement="", answer=frozenset({1, 3}), steps=(), slips={}, labels=4)


def shown(output):
    return "\n".join(one["data"]["text/plain"] for one in output.outputs)


def reply(panel, text):
    panel.box.value = text
    panel.check.click()
    return shown(panel.feedback)


def miss(panel):
    message, slip = next(iter(panel.session.problem.slips.items()))
    assert reply(panel, typed(slip)).startswith(f"✗ Wrong\n{message}")


def solve(panel):
    assert reply(panel, typed(panel.session.problem.answer)).startswith("✓ Right")


@pytest.fixture
def check():
    return Checker("05_multiple_testing", {})


@pytest.mark.parametrize("text", ["0.5, -2, 3", "(1/2; −2; +3.0)", " .5 -4 / 2 3. ", "[0.50,-2,3]"])
def test_numbers_may_be_typed_in_several_ways(text):
    assert judge(read(text, NUMBERS), NUMBERS).credit == 1


@pytest.mark.parametrize(
    ("problem", "text"),
    [
        (NUMBERS, text)
        for text in ("", "none", "0,5 -2 3", "1/0 2 3", "nan 2 3", "1e999 2 3", "9" * 400 + " 2 3")
    ]
    + [(LABELS, text) for text in ("", "0 2", "5", "1.5", "13", "<b>1</b>")],
)
def test_a_reply_of_another_form_is_refused(problem, text):
    with pytest.raises(CourseError, match="Type"):
        read(text, problem)


@pytest.mark.parametrize(
    ("problem", "text", "message"),
    [
        (NUMBERS, "0.33 -2 3", "Thirds."),
        (NUMBERS, "0.501 -2 3", "Look again at entry 1."),
        (NUMBERS, "7 -2 8", "entries 1 and 3."),
        (NUMBERS, "3 -2 0.5", "another order"),
        (NUMBERS, "0.5 2 3", "Only signs"),
        (NUMBERS, "7 8 9", "worked solution"),
        (LABELS, "{ }", "at least one"),
        (LABELS, "3", "there are more"),
        (LABELS, "3 2 1", "too many"),
        (LABELS, "1 2", "does not belong"),
    ],
)
def test_a_wrong_answer_is_told_what_is_right(problem, text, message):
    verdict = judge(read(text, problem), problem)
    assert verdict.credit == 0 and message in verdict.message


def test_another_comes_without_end_and_starts_clean(check):
    panel, questions = check.drill("bh"), set()
    for _ in range(15):
        questions.add(shown(panel.question))
        solve(panel)
        panel.another.click()
        assert (panel.box.value, shown(panel.feedback)) == ("", "")
    assert len(questions) == 15 and all(text.startswith("Which does BH reject?") for text in questions)
    panel.menu.value = "Holm's rule"
    assert "Holm's rule reject" in shown(panel.question)


def test_the_solution_opens_one_step_at_a_time(check):
    panel = check.drill()
    steps = panel.session.problem.steps
    for count in range(1, len(steps) + 1):
        assert not panel.step.disabled
        panel.step.click()
        assert [step.strip() in shown(panel.feedback) for step in steps].count(True) == count
    assert panel.step.disabled


def test_only_the_first_try_counts_and_two_right_answers_make_up_for_a_miss(check):
    panel = check.drill("holm")
    assert reply(panel, "what?").startswith("○ Not read") and Record().owed() == {}
    miss(panel)
    solve(panel)
    for owed in 2, 1, 0:
        assert Record().owed() == {"holm": owed}
        panel.another.click()
        solve(panel)
        panel.step.click()
    panel.another.click()
    panel.step.click()
    solve(panel)
    assert Record().owed() == {"holm": 2}


def test_revision_in_another_notebook_brings_back_what_went_wrong(check):
    miss(check.drill("by"))
    panel, names = Checker("01_wavelets", {}).revision(), []
    for place in range(1, SET_SIZE + 1):
        assert f"{place} of {SET_SIZE}" in shown(panel.question)
        names.append(panel.session.drill.name)
        panel.another.click()
    assert names.count("by") == 2 and len(set(names)) == SET_SIZE - 1
    assert {DRILLS[name] for name in names if name != "by"} <= set(CHAPTERS["01_wavelets"])


def test_a_set_stays_mixed_and_reaches_every_miss():
    owed = dict.fromkeys([drill.name for drill in CHAPTERS["04_lasso"]], 2) | {"a_drill_since_removed": 2}
    rng = np.random.default_rng(0)
    sets = [[drill.name for drill in revision_set("exam_2020", owed, rng)] for _ in range(300)]
    assert all(len(set(one)) == SET_SIZE and len(owed.keys() & one) >= 4 for one in sets)
    assert {name for one in sets for name in one} == set(DRILLS)


def test_a_damaged_line_of_the_record_spoils_no_other():
    record = Record()
    record.note("bh", is_right=False)
    with record.path.open("ab") as file:
        file.write(b"\n\xff\x00\nholm mis")
    record.note("by", is_right=False)
    assert Record().owed() == {"bh": 2, "by": 2}


def test_a_record_that_cannot_be_written_is_said_so_and_still_serves(check, tmp_path):
    (tmp_path / "jupyter").write_text("a file, in the folder's place")
    panel = check.drill("bh")
    miss(panel)
    assert "Not saved" in shown(panel.feedback)
    panel.menu.value = "Mixed revision"
    names = []
    for _ in range(SET_SIZE):
        names.append(panel.session.drill.name)
        panel.another.click()
    assert names.count("bh") == 2


@pytest.mark.parametrize(
    ("name", "advice"), [("holms", "Did you mean 'holm'"), ("zzz", "haar_levels"), (3, "quotes")]
)
def test_an_unknown_drill_gets_advice(check, name, advice):
    with pytest.raises(CourseError, match=advice):
        check.drill(name)
