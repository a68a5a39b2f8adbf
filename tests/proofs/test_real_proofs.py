"""The checker on the course's own proofs, and on rounds of model-written ones."""

import re
from functools import cache
from statistics import mean

import pytest

from course_kit import paths
from course_kit.check.bank import LABEL
from course_kit.proofs import Verdict, check_proof
from course_kit.verify.proofs import own_proofs
from tests.kit.test_handout import python, unzip
from tools import trial_proofs
from tools.trial_proofs import ROUNDS, trials

figures = cache(trial_proofs.figures)


def test_no_line_of_ours_is_false_and_most_worked_solutions_have_a_checked_one():
    false, with_a_line = [], 0
    for unit in paths.units():
        for name, relations in own_proofs(unit):
            false += [(unit, name, one.text) for one in relations if one.verdict is Verdict.FALSE]
            if unit.startswith("exam") and LABEL.fullmatch(name):
                with_a_line += any(one.verdict is Verdict.HOLDS for one in relations)
    assert false == []
    assert with_a_line >= 140


@pytest.mark.parametrize(
    "path",
    [*(pytest.param(path, marks=pytest.mark.slow) for path in ROUNDS[:-1]), ROUNDS[-1]],
    ids=lambda path: path.stem,
)
def test_a_round_has_no_false_alarm_and_is_mostly_checked(path):
    assert figures(path).false_alarms == []
    assert figures(path).share_checked >= 0.8


@pytest.mark.slow
def test_four_slips_in_five_are_caught():
    assert mean(figures(path).share_caught for path in ROUNDS) >= 0.8


def test_the_introduction_s_slip_is_found_and_its_repair_passes():
    text = re.search(r"```text\n(.*?)```", paths.source("00_introduction").read_text("utf-8"), re.DOTALL)[1]
    slipped = [one.verdict for one in check_proof("00_introduction", "E1 1", text)]
    mended = check_proof("00_introduction", "E1 1", text.replace("+ <d", "+ 2<d"))
    assert slipped == ["holds", "false", "holds", "holds", "holds"]
    assert [one.verdict for one in mended] == ["holds"] * 5


def test_a_default_hand_out_gives_the_same_verdicts(tmp_path):
    handout = unzip(tmp_path, "exam_2019")
    trial = next(one for one in trials(ROUNDS[0]) if (one.unit, one.question[:2]) == ("exam_2019", "E2"))
    arguments = trial.unit, trial.question, trial.slipped
    code = "import sys, course_kit.proofs as p; print(*[r.verdict for r in p.check_proof(*sys.argv[1:])])"
    expected = [one.verdict for one in check_proof(*arguments)]
    assert not list(handout.rglob("exam_2019.py")) and {"holds", "false"} <= set(expected)
    assert python(handout, code, *arguments).split() == expected
