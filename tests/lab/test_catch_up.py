"""What is run for a cell that comes first in a new kernel."""

import pytest

from course_kit import cells, paths
from course_kit.check.checker import Checker
from course_kit.check.verdict import Status
from course_kit.lab.catch_up import catch_up
from course_kit.notebook import code


def test_only_the_statements_that_are_needed_run():
    ran = []
    skipped = [
        "x = note('overwritten')",
        "x = 1\nfound = []\nnote('shown')",
        "for step in range(3):\n    found.append(step + x)\nx += 1",
        "def answer():\n    return helper()\nwhile True: answer()",
        "%time unused = note('unused')\ndef helper(): return sum(found)",
        "figure = note('figure')",
    ]
    catch_up("figure = x\nprint(figure)", skipped, ["answer"], namespace := {"note": ran.append})
    assert (namespace["answer"](), namespace["x"], ran) == (6, 2, [])


def test_the_students_own_values_stay_and_fetched_ones_follow_the_cell():
    ran = []
    namespace = {"mine": "kept", "note": ran.append}
    first, second = "mine = ...\nX = note(1) or 1", "X = note(2) or 2"
    for skipped, expected in ([first], 1), ([first], 1), ([first, second], 2), ([first], 1):
        catch_up("X", skipped, ["mine"], namespace)
        assert (namespace["X"], namespace["mine"]) == (expected, "kept")
    assert ran == [1, 2, 1]


def test_an_answer_that_was_stopped_is_not_started_again():
    namespace, skipped = {}, ["def loop(): raise KeyboardInterrupt\nanswer = loop()", "other = 1"]
    with pytest.raises(KeyboardInterrupt):
        catch_up("", skipped, ["answer", "other"], namespace)
    catch_up("", skipped, ["answer", "other"], namespace)
    assert namespace["other"] == 1


@pytest.mark.parametrize(("answer", "cause"), [("regime = (", "SyntaxError"), ("regime = abc", "NameError")])
def test_an_answer_that_fails_is_told_why(answer, cause):
    catch_up("", [answer], ["regime"], namespace := {})
    verdict = Checker("00_introduction", namespace).verdict("regime")
    assert verdict.status is Status.WRONG and cause in verdict.cause


def test_progress_does_not_call_an_answer_that_was_not_run_unattempted():
    body = Checker("00_introduction", {"regime": ...}).progress().body
    assert (body.count("not attempted"), body.count("| ○ not run |")) == (1, 8)


@pytest.mark.parametrize(
    "unit", [pytest.param(unit, marks=[pytest.mark.slow] if unit > "01" else []) for unit in paths.units()]
)
def test_every_explorer_and_answer_works_first(unit):
    built = [cell for cell in cells.read_cells(paths.solution_notebook(unit)) if cell["cell_type"] == "code"]
    texts, answers = [cells.text(cell) for cell in built], list(cells.official_answers(unit))
    for place, cell in enumerate(built):
        if cells.EXPLORER in cells.tags(cell):
            exec(texts[0], namespace := {})
            catch_up(texts[place], texts[1:place], answers, namespace)
            exec(code.read(texts[place]).python, namespace)
    exec(texts[0], namespace := {})
    catch_up("check.progress()", texts[1:], answers, namespace)
    assert {namespace["check"].verdict(id).status for id in answers} == {Status.RIGHT}
