"""A marked drill, from its source, through a hand-out, to the marks."""

import pickle
import re
import shutil
import subprocess
import sys

import numpy as np
import pytest

from course_kit import paths
from course_kit.drills.catalogue import DRILLS
from course_kit.drills.marked import VARIANTS, DrillKey, variant_of
from course_kit.grading.sandbox import confine
from course_lib import multitest
from tests.grading.submissions import Work, grade, hdstats, laid_out, table
from tests.grading.systems import Lecturer, participant, upload, worksheet
from tests.kit.test_handout import checked, unzip

SEED = "0123456789abcdef01234567"
SOURCE = f"""\
# %% tags=["setup"]
from course_kit import checker

check = checker("quiz")

# %% [markdown] exercise="mine" points=2 drill="bh" seed="{SEED}"
# Do this one by hand.
"""
KEY = DrillKey(DRILLS["bh"], SEED, "mine")
confining = pytest.mark.skipif(bool(confine.obstacle()), reason="this system cannot confine code")


def build(course, source=SOURCE):
    laid_out(course, {"solutions/quiz/quiz.py": source})
    return hdstats("build", "quiz", "--course", course)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    course = tmp_path_factory.mktemp("built")
    assert build(course).exit_code == 0
    return course


@pytest.fixture
def lecturer(built, tmp_path):
    shutil.copytree(built, tmp_path / "course")
    return Lecturer(tmp_path)


@pytest.fixture(scope="module")
def handout(built, tmp_path_factory):
    return unzip(tmp_path_factory.mktemp("handout"), "quiz", "--course", built)


def solved(statement):
    """As a student would, from the statement alone."""
    (row,) = [line for line in statement.splitlines() if r"\hat p_i" in line]
    p, alpha = re.findall(r"\$([\d.]+)\$", row), re.search(r"alpha = ([\d.]+)", statement)[1]
    return " ".join(
        map(str, np.flatnonzero(multitest.benjamini_hochberg(list(map(float, p)), float(alpha))) + 1)
    )


def found_by(name):
    return solved(KEY.problem(variant_of("mine", name)).statement)


def notebook(course, text):
    work = Work("04_lasso", answered=False, saved=(course / "notebooks/quiz/quiz.ipynb").read_bytes())
    return work.answer(mine=work["mine"]["source"].replace("...", repr(text)))


def graded(lecturer, answers, roster=None):
    files = {
        upload(name, number, "quiz.ipynb"): notebook(lecturer.course, text)
        for number, (name, text) in enumerate(answers.items(), 1)
    }
    lecturer.grade(files, roster, unit="quiz")
    return rows(lecturer)


def rows(lecturer):
    found = table(lecturer.course, unit="quiz").values()
    return {row["student"]: (row["mine"], row["status"], " ".join(row.values())) for row in found}


def test_verify_finds_no_fault(built):
    assert hdstats("verify", "quiz", "--course", built).exit_code == 0


def test_a_hand_out_shows_the_numbers_that_grading_uses_and_judges_only_the_form(handout):
    right = found_by("Zoé Martin")
    texts = ["zoe  MARTIN", f"Zoé Martin: {right}", "Zoé Martin: none", "Zoé Martin: 9", ": 1", 12]
    code = f"for mine in {texts!r}:\n    one = check.verdict('mine')\n    print(one.status, one.message, end='#')"
    shown = checked(handout, "quiz", code).split("#")
    assert solved(shown[0]) == right
    statuses = ["not attempted", "well formed", "well formed", "wrong", "wrong", "wrong"]
    assert [text[: len(status)] for text, status in zip(shown, statuses, strict=False)] == statuses
    assert shown[1] == shown[2]


def test_a_hand_out_holds_neither_the_seed_nor_an_answer(handout):
    assert not [path for path in handout.rglob("*") if path.is_file() and SEED.encode() in path.read_bytes()]
    bank = pickle.loads((handout / "course_kit/exercises/unit_quiz" / paths.RECORD_FILE).read_bytes())
    unsolved = bank.exercises["mine"].unsolved
    assert len({one.statement for one in unsolved}) == VARIANTS and not bank.keys
    assert not any(one.answer or one.steps or one.slips or one.numbers or one.data for one in unsolved)


def test_practice_drills_work_in_a_default_hand_out(handout):
    assert "Holm's rule reject" in checked(handout, "quiz", "print(check.drill('holm').session.question())")


def test_an_exam_shows_the_numbers_and_holds_no_drill_to_solve_them_with(lecturer, tmp_path):
    exam = unzip(tmp_path, "quiz", "--exam", "--course", lecturer.course)
    shown = checked(
        exam,
        "quiz",
        "mine = 'Ann Lee'\nprint(check.verdict('mine').message, check.drill(), check.revision())",
    )
    assert solved(shown) == found_by("Ann Lee") and shown.count("Not in an exam") == 2
    assert not (exam / "course_kit/drills/chapters").exists()


@confining
def test_only_ones_own_numbers_earn_marks_and_a_mistyped_name_is_not_a_zero(lecturer):
    anns = found_by("Ann Lee")
    spellings = (f"Fay Ross{number}" for number in range(100_000))
    chosen = next(name for name in spellings if variant_of("mine", name) == variant_of("mine", "Ann Lee"))
    marks = graded(
        lecturer,
        {
            "Ann Lee": f"Ann Lee: {anns}",
            "Zoé Martin": f"martin, zoe: {found_by('Martin Zoé')}",
            "Bob Kay": f"Ann Lee: {anns}",
            "Cy Dunn": f"Cy Dunn: {anns}",
            "Eve Stone": f"Eve Stoen: {found_by('Eve Stoen')}",
            "Fay Ross": f"{chosen}: {anns}",
            "Gus Hale": f"Gus Hale {found_by('Gus Hale')}",
            "Hal Ives": "Hal Ives",
        },
    )
    assert {name: mark[:2] for name, mark in marks.items()} == {
        "Ann Lee": ("2", "graded"),
        "Zoé Martin": ("2", "graded"),
        "Bob Kay": ("0", "review"),
        "Cy Dunn": ("0", "graded"),
        "Eve Stone": ("pending", "review"),
        "Fay Ross": ("pending", "review"),
        "Gus Hale": ("pending", "review"),
        "Hal Ives": ("0", "graded"),
    }
    assert "who is someone else" in marks["Bob Kay"][2]
    assert "the answer is right" in marks["Eve Stone"][2] and "same numbers" not in marks["Eve Stone"][2]
    assert "same numbers were used by Ann Lee and Bob Kay" in marks["Fay Ross"][2]


@confining
def test_an_address_counts_once_a_roster_gives_it(lecturer):
    address = "lee@example.org"
    assert graded(lecturer, {"Ann Lee": f"{address}: {found_by(address)}"})["Ann Lee"][0] == "pending"
    lecturer.grade(None, worksheet(participant(1, "Ann Lee")), unit="quiz")
    assert rows(lecturer)["Ann Lee"][:2] == ("2", "graded")


def test_no_way_of_writing_one_name_gives_other_numbers():
    assert len({variant_of("mine", name) for name in ("Zoé Martin", "MARTIN, zoe", "tin zoe-mar")}) == 1


@confining
def test_a_name_is_recognised_in_a_canvas_download_with_no_roster(lecturer):
    work = notebook(lecturer.course, f"Ann Lee: {found_by('Ann Lee')}")
    lecturer.grade({"leeann_11_501_quiz.ipynb": work}, unit="quiz")
    assert [mark[:2] for mark in rows(lecturer).values()] == [("2", "graded")]


@confining
def test_namesakes_with_the_same_numbers_wait_for_a_person(lecturer):
    work = notebook(lecturer.course, f"Ann Lee: {found_by('Ann Lee')}")
    lecturer.grade({upload("Ann Lee", number, "quiz.ipynb"): work for number in (1, 2)}, unit="quiz")
    assert [mark[0] for mark in rows(lecturer).values()] == ["pending"] * 2


@confining
def test_a_team_may_use_the_name_of_any_member(lecturer):
    roster = worksheet(participant(1, "Ann Lee", team="Pair"), participant(2, "Bob Kay", team="Pair"))
    work = notebook(lecturer.course, f"Bob Kay: {found_by('Bob Kay')}")
    lecturer.grade({upload("Pair", 7, "quiz.ipynb"): work}, roster, unit="quiz")
    assert {name: mark[0] for name, mark in rows(lecturer).items()} == {"Ann Lee": "2", "Bob Kay": "2"}


@confining
def test_numbers_that_have_changed_since_the_hand_out_do_not_cost_marks(lecturer):
    assert graded(lecturer, {"Ann Lee": f"Ann Lee: {found_by('Ann Lee')}"})["Ann Lee"][0] == "2"
    assert build(lecturer.course, SOURCE.replace(SEED, SEED[::-1])).exit_code == 0
    grade(None, lecturer.course, unit="quiz")
    mark, _, text = rows(lecturer)["Ann Lee"]
    assert mark == "pending" and "handed out with other numbers" in text


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        (f' seed="{SEED}"', "", r'add seed="\w{24}"'),
        (SEED, "1234", "needs a secret"),
        ('"bh"', '"holms"', "Did you mean 'holm'"),
        ('"bh"', '"cp_choice"', r"would be right \d+% of the time"),
        ("by hand.", "by hand.\n# ::: rubric\n# - 2: Right.\n# :::", "no rubric"),
    ],
)
def test_the_build_names_an_authors_slip(tmp_path, old, new, advice):
    run = build(tmp_path, SOURCE.replace(old, new))
    assert run.exit_code == 1 and "quiz.py:6" in run.output and re.search(advice, run.output)


def test_it_is_not_printed_without_its_numbers(lecturer, tmp_path):
    run = hdstats("paper", "quiz", "--course", lecturer.course, "--out", tmp_path / "printed")
    assert run.exit_code == 1 and "cannot be printed" in run.output


def test_stock_nbgrader_refuses_since_it_cannot_tell_a_copy(lecturer):
    course = lecturer.course
    shutil.copy(paths.PUBLISHED / "nbgrader_config.py", course)
    laid_out(course, {"submitted/bob/quiz/quiz.ipynb": notebook(course, f"Ann Lee: {found_by('Ann Lee')}")})
    released, marked = (
        subprocess.run(
            [sys.executable, "-m", "nbgrader", step, "quiz"], cwd=course, capture_output=True, text=True
        )
        for step in ("generate_assignment", "autograde")
    )
    assert released.returncode == 0, released.stderr
    assert marked.returncode and f"/hdstats grade quiz {course} --course {course}`" in marked.stderr
