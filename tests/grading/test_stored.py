"""What a release stored opens whole. The archives in tests/stored/ were made by those releases."""

import json
import subprocess
import sys
import tarfile
from base64 import b64encode
from itertools import count
from pathlib import Path
from zipfile import ZipFile

import pytest

from course_kit import cells
from tests.grading.submissions import (
    HDSTATS,
    PROOF,
    UNIT,
    apart_from_proofs,
    contents,
    hdstats,
    laid_out,
)
from tests.grading.systems import Lecturer

UNITS = INTRO, _, QUIZ = "00_introduction", UNIT, "quiz"
FORMER_BANK = "public.py", "private.py", "private.md"


def unpacked(folder):
    with tarfile.open(Path(__file__).parents[1] / "stored" / "format-1.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return Lecturer(folder)


def run(*arguments):
    """A private unit is imported, so each needs a process of its own."""
    done = subprocess.run([HDSTATS, *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def marks(lecturer):
    return {
        (unit, name): {column: cell for column, cell in row.items() if column != "notes"}
        for unit in UNITS
        for name, row in lecturer.rows(unit).items()
    }


def released_marks(lecturer):
    """The Lasso has gained an exercise, which counts for nobody who was given the earlier notebook."""
    stored = marks(lecturer)
    for name in lecturer.rows(UNIT):
        stored[UNIT, name]["steepest_tangent"] = ""
    for with_no_mark in "Test Absent", "Test Three":
        stored[UNIT, with_no_mark]["out_of"] = "45"
    return stored


@pytest.fixture
def released(tmp_path, warm):
    """The folder, and the marks that its own reports hold."""
    lecturer = unpacked(tmp_path)
    stored = released_marks(lecturer)
    # The release flagged this mark as out of date, and yet counted it.
    stored[QUIZ, "Test Three"] |= {"risk_split": "pending", "total": "6"}
    return lecturer, stored


def test_a_course_folder_keeps_every_mark_and_comment_and_its_people_become_one(released):
    lecturer, stored = released
    before = contents(lecturer.course)
    run("grade", UNIT, "--course", lecturer.course)
    assert marks(lecturer) == stored
    assert lecturer.moodle() == {101: "19.55", 102: "17.73"}
    assert lecturer.moodle(QUIZ) == {201: "20", 202: "14.29"}
    assert lecturer.canvas(INTRO) == {"7004": "8.75", "7005": "8.44"}
    assert "Canvas marks it as late" in lecturer.rows(INTRO)["fivetest"]["notes"]
    for unit, student, comment in (
        (UNIT, "zoe-essai-101", "Part (b) is missing."),
        (UNIT, "test-two-102", "Half marks, as agreed."),
        (QUIZ, "zoe-essai-101", "Très bien."),
        (QUIZ, "test-two-102", "Marked from the scan."),
        (INTRO, "fivetest-7005", "Shown in class."),
    ):
        assert comment in lecturer.page(f"feedback/{student}.html", unit)
    assert sorted(email for *_, email in lecturer.students().values()) == [
        f"{name}@example.org" for name in ("five", "four", "three", "two", "zoe")
    ]
    with lecturer.gradebook() as book:
        assert book.find_grade("risk_split", QUIZ, QUIZ, "test-three-203").manual_score == 1
        assert book.find_comment("risk_split", QUIZ, QUIZ, "test-three-203").comment == "Too short."

    kept = set(contents(lecturer.course / "received").values())
    assert all(data in kept for path, data in before.items() if path.match("received/*/*/*.ipynb"))
    with ZipFile(lecturer.course / "backups" / "format-1.zip") as backup:
        assert all(
            backup.read(str(path)) == data
            for path, data in before.items()
            if path.parts[0] in ("received", "gradebook.db")
        )


def test_the_old_downloads_change_no_mark_and_bring_the_scans(released):
    lecturer, stored = released
    downloads = lecturer.home / "downloads"
    for unit, name in (UNIT, "lasso"), (QUIZ, "quiz"), (INTRO, "canvas"):
        run(
            "grade",
            unit,
            downloads / f"{name}.zip",
            "--roster",
            downloads / f"{name}.csv",
            "--course",
            lecturer.course,
        )
    assert marks(lecturer) == stored
    with ZipFile(downloads / "quiz.zip") as download:
        scan = b64encode(download.read("Test Two_202_assignsubmission_file/proof.png")).decode()
    assert scan in (lecturer.course / "autograded" / "test-two-102" / QUIZ / "quiz.ipynb").read_text()


def test_stock_nbgrader_opens_it_before_any_migration(released):
    assert released[0].exported()[UNIT, "zoe-essai-101"] == 43


# Dies at its nth change to the disk.
KILLED = """
import os, sys
from pathlib import Path
from course_kit import paths
from course_kit.grading.records.migration import migrate

course, left = Path(sys.argv[1]), int(sys.argv[2])

def count_down(event, arguments):
    global left
    if event in ("os.rename", "os.remove", "os.rmdir", "sqlite3.connect") and not (left := left - 1):
        os._exit(9)

paths.use_course_folder(course)
sys.addaudithook(count_down)
migrate(course, print)
"""


@pytest.mark.parametrize("step", [11, pytest.param(2, marks=pytest.mark.slow)])
def test_a_migration_killed_again_and_again_ends_with_the_same_marks(released, step):
    lecturer, stored = released
    for deaths in count():
        code = subprocess.run(
            [sys.executable, "-c", KILLED, lecturer.course, str(1 + step * deaths)]
        ).returncode
        if code != 9:
            break
    assert code == 0 and deaths >= 3
    run("term", "--course", lecturer.course)
    assert marks(lecturer) == stored


@pytest.mark.parametrize("first", ["build", "grade"])
@pytest.mark.slow
def test_a_private_unit_is_converted_with_a_backup_and_its_marks_whole(released, first):
    lecturer, stored = released
    course, before = lecturer.course, contents(lecturer.course)
    run(first, QUIZ, "--course", course)
    after = contents(course)
    assert not [path for path in after if path.parts[0] == "exercises" and path.stem in ("public", "private")]
    student = Path("notebooks/quiz/quiz.ipynb")
    assert apart_from_proofs(after[student]) == apart_from_proofs(before[student])
    with ZipFile(course / "backups" / "unit-quiz-1.zip") as backup:
        for name in "solutions/quiz/quiz.py", *(f"exercises/unit_quiz/{file}" for file in FORMER_BANK):
            assert backup.read(name) == before[Path(name)]
    run("bundle", QUIZ, "--course", course, "--out", lecturer.home / "quiz.zip")
    run("grade", QUIZ, lecturer.home / "downloads" / "quiz.zip", "--course", course)
    assert marks(lecturer) == stored


@pytest.mark.slow
def test_a_private_unit_still_builds_and_a_mark_stays_a_share_when_its_points_change(released):
    lecturer, _ = released
    course = lecturer.course
    assert "up to date" in run("build", QUIZ, "--course", course)
    run("verify", QUIZ, "--course", course)
    older = (course / "solutions" / QUIZ / "quiz.ipynb").read_bytes()
    source = course / "solutions" / QUIZ / "quiz.py"
    extra = '\n# %% [markdown] exercise="extra"\n# Show more.\n# ::: rubric\n# - 1: All.\n# :::\n'
    source.write_text(
        source.read_text().replace("- 3: Expands, and drops the cross term.", "- 7: Expands.") + extra
    )
    lecturer.configure("")
    run("build", QUIZ, "--course", course)
    forged = json.loads(older)
    forged["cells"] = [
        cell for cell in forged["cells"] if not cell["id"].startswith(("keep_largest", "risk_split"))
    ]
    run(
        "grade",
        QUIZ,
        laid_out(lecturer.home / "in", {"forger.ipynb": json.dumps(forged)}),
        "--course",
        course,
    )

    rows = lecturer.rows(QUIZ)
    # The version that they hold was issued, and lacks only the new exercise.
    assert [rows["Test Two"][column] for column in ("status", "risk_split", "extra", "out_of")] == [
        "graded",
        "5",
        "",
        "14",
    ]
    assert (rows["Zoé Essai"]["risk_split"], rows["forger"]["total"], rows["forger"]["out_of"]) == (
        "9",
        "3",
        "14",
    )
    with lecturer.gradebook() as book:
        assert book.find_grade("risk_split", QUIZ, QUIZ, "zoe-essai-101").manual_score == 8


def test_an_answered_notebook_is_graded_and_updated_whole(released):
    lecturer, _ = released
    saved = json.loads((lecturer.home / f"{UNIT}.ipynb").read_bytes())
    lecturer = Lecturer(lecturer.home, "new")
    lecturer.grade({"a.ipynb": json.dumps(saved).encode()})
    row = lecturer.rows()["a"]
    assert [row[column] for column in ("total", "one_column", "cv_error", PROOF)] == [
        "36",
        "0",
        "0",
        "pending",
    ]

    saved["metadata"]["hdstats"]["version"] = "an earlier one"
    folder = laid_out(lecturer.home / "my-course", {f"{UNIT}/{UNIT}.ipynb": json.dumps(saved)})
    assert f"Updated {UNIT}" in hdstats("update", folder).output
    updated = {cell["id"]: cell for cell in cells.read_cells(folder / UNIT / f"{UNIT}.ipynb")}
    theirs = [
        cell for cell in saved["cells"] if cells.ANSWER in cells.tags(cell) or "My own" in cells.text(cell)
    ]
    expected = {cell["id"]: cells.text(cell) for cell in theirs}
    expected[PROOF] = f"%%proof {PROOF}\nBy Hölder, as in the photo."
    assert {id: cells.text(updated[id]) for id in expected} == expected
    below = list(updated.values())[list(updated).index(PROOF) + 1]
    assert cells.text(below) == "![p](attachment:p.png)"
    (attached,) = [cell["attachments"] for cell in saved["cells"] if cell.get("attachments")]
    assert below["attachments"] == attached
