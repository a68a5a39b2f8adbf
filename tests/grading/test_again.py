"""Grading again, at once, or after being killed, loses nothing."""

import shutil
import sqlite3
import subprocess
import time
from contextlib import closing, contextmanager

import psutil
import pytest
from nbgrader.api import Gradebook

from course_kit.grading.sandbox import confine
from course_kit.grading.sandbox.limits import Limits
from tests.grading.submissions import HDSTATS, PROOF, UNIT, Work, contents, grade, laid_out, table, zipped

pytestmark = pytest.mark.skipif(bool(confine.obstacle()), reason="this system cannot confine code")

ONE, TWO = (f"Test {name}_assignsubmission_file/{UNIT}.ipynb" for name in ("One_1", "Two_2"))
CLASS = {ONE: Work().answer(**{PROOF: "A proof."}), TWO: Work().blank("ridge")}


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    home = laid_out(tmp_path_factory.mktemp("first"), {"class.zip": zipped(CLASS)})
    grade(home / "class.zip", home / "course")
    return home


@pytest.fixture
def course(first_run, tmp_path):
    return shutil.copytree(first_run, tmp_path / "copy") / "course"


@contextmanager
def gradebook(course):
    with Gradebook(f"sqlite:///{course}/gradebook.db", "hdstats") as book:
        yield book
        book.db.commit()


def mark_the_proof(course):
    with gradebook(course) as book:
        entry = book.find_grade(PROOF, UNIT, UNIT, "test-one-1")
        entry.manual_score, entry.needs_manual_grade = 3, False
        book.find_comment(PROOF, UNIT, UNIT, "test-one-1").manual_comment = "Why is <b>(b)</b> true?"


def command(first_run, course):
    return [HDSTATS, "grade", UNIT, first_run / "class.zip", "--course", course]


def test_only_a_package_that_answers_can_import_has_them_graded_again(course, tmp_path, monkeypatch):
    # Importing setuptools puts its own copies of some packages on the path.
    for folder, is_seen in ("_vendor", False), ("site-packages", True):
        (tmp_path / folder / "new-1.0.dist-info").mkdir(parents=True)
        monkeypatch.syspath_prepend(tmp_path / folder)
        assert ("(2 unchanged)" in grade(course.parent / "class.zip", course)) != is_seen


def test_nothing_is_redone_if_nothing_has_changed(course):
    def times():
        return {path: path.stat().st_mtime_ns for path in course.glob("*/**/*") if path.is_file()}

    before = times()
    assert "(2 unchanged)" in grade(course.parent / "class.zip", course)
    assert times() == before


def test_marks_entered_by_hand_reach_the_exports(course):
    assert list(table(course, "moodle.csv")) == ["Participant 2"]
    mark_the_proof(course)
    grade(None, course)
    row = table(course)["Test One"]
    assert (row["status"], row[PROOF], row["total"]) == ("graded", "3", "44")
    assert table(course, "moodle.csv")["Participant 1"]["Grade"] == "44"
    assert "Why is &lt;b&gt;(b)" in (course / "reports" / UNIT / "feedback" / "test-one-1.html").read_text(
        encoding="utf-8"
    )
    with gradebook(course) as book:
        assert book.find_submission(UNIT, "test-one-1").score == 44


def test_a_new_hand_in_is_graded_alone_and_keeps_the_marks_entered(course):
    mark_the_proof(course)
    late = laid_out(course.parent / "late", {ONE: Work().blank("ridge").answer(**{PROOF: "Another proof."})})
    assert "(1 unchanged)" in grade(late, course)
    grade(None, course)
    rows = table(course)
    assert (rows["Test One"][PROOF], rows["Test One"]["total"], rows["Test Two"]["total"]) == (
        "pending",
        "39",
        "39",
    )
    assert "changed since you marked it" in rows["Test One"]["notes"]
    mark_the_proof(course)
    grade(None, course)
    assert table(course)["Test One"]["status"] == "graded"


def test_weights_choose_what_counts(course):
    settings = f"[{UNIT}]\nonly = ['ridge', 'cv_error', '{PROOF}']\npoints = {{ridge = 7.5, {PROOF} = 0}}"
    assert "(2 unchanged)" in grade(None, laid_out(course, {"grading.toml": settings}))
    assert [list(row.values()) for row in table(course).values()] == [
        ["Test One", "graded", "9.5", "9.5", "7.5", "2", ""],
        ["Test Two", "graded", "2", "9.5", "0", "2", ""],
    ]


def test_a_roster_shows_who_handed_in_nothing_and_is_remembered(course):
    roster = laid_out(course.parent, {"list.csv": "Nom;Prénom\nOne;Test\nAbsent;Élève\n"}) / "list.csv"
    grade(None, course, "--roster", roster)
    assert "Handed in nothing (1): Élève Absent" in grade(None, course)
    rows = table(course)
    assert (rows["Élève Absent"]["total"], rows["Élève Absent"]["status"]) == ("", "review")
    assert "roster" in rows["Test Two"]["notes"] and "roster" not in rows["Test One"]["notes"]


@pytest.mark.slow
def test_an_answer_that_only_waits_has_no_mark_and_is_tried_again(course, monkeypatch):
    monkeypatch.setattr(Limits, "wall_seconds", 4)
    waiting = Work().answer(ridge="def ridge(*a):\n    import threading; threading.Event().wait()")
    grade(laid_out(course.parent / "late", {TWO: waiting}), course)
    row = table(course)["Test Two"]
    assert (row["ridge"], row["status"], row["total"]) == ("pending", "review", "39")
    assert "(1 unchanged)" in grade(None, course)


def test_two_runs_at_once_give_the_result_of_one(first_run, tmp_path):
    shutil.copy(first_run / "course" / "grading.seed", tmp_path)
    runs = [
        subprocess.Popen(command(first_run, tmp_path), stdout=subprocess.PIPE, text=True) for _ in range(2)
    ]
    said = [run.communicate()[0] for run in runs]
    assert [run.returncode for run in runs] == [0, 0]
    assert sorted("(2 unchanged)" in text for text in said) == [False, True]
    assert contents(tmp_path / "reports") == contents(first_run / "course" / "reports")
    with closing(sqlite3.connect(tmp_path / "gradebook.db")) as db:
        assert db.execute("pragma integrity_check").fetchall() == [("ok",)]
        assert db.execute("select count(*) from submitted_notebook").fetchall() == [(2,)]


def test_killed_at_each_stage_it_ends_with_the_same_result(first_run, tmp_path):
    shutil.copy(first_run / "course" / "grading.seed", tmp_path)
    for sign in "received/*/*/*/hand-in.json", "received/*/*/*/.result*.json", "autograded/*/*/*.ipynb":
        run = subprocess.Popen(command(first_run, tmp_path), stdout=subprocess.DEVNULL)
        while not any(tmp_path.glob(sign)):
            assert run.poll() is None
            time.sleep(0.005)
        children = psutil.Process(run.pid).children(recursive=True)
        run.kill()
        run.wait()
        alive = psutil.wait_procs(children, timeout=60)[1]
        assert [child for child in alive if child.status() != psutil.STATUS_ZOMBIE] == []
    grade(first_run / "class.zip", tmp_path)
    assert contents(tmp_path / "reports") == contents(first_run / "course" / "reports")
    with gradebook(tmp_path) as book:
        assert {one.student.id: one.score for one in book.assignment_submissions(UNIT)} == {
            "test-one-1": 41,
            "test-two-2": 39,
        }
