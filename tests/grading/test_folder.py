"""The course folder loses nothing, wherever it lies."""

import csv
import os
import re
import shlex
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest

from course_kit.grading.records import backups
from tests.grading.submissions import HDSTATS, PROOF, UNIT, laid_out
from tests.grading.systems import Lecturer, upload, work

CLASS = {upload("Test One", 1): work(proof="Mine.")}


@pytest.mark.parametrize("mishap", ["deleted", "emptied", "remade by nbgrader", "overwritten"])
def test_a_lost_gradebook_stops_the_run_and_the_backup_offered_holds_the_marks(lecturer, mishap):
    lecturer.grade(CLASS)
    lecturer.mark("test-one-1", 3)
    lecturer.grade()
    (book := lecturer.course / "gradebook.db").unlink()
    if mishap == "remade by nbgrader":
        lecturer.nbgrader("export")
    elif mishap != "deleted":
        book.write_bytes(b"" if mishap == "emptied" else b"x" * 5000)
    said = lecturer.refused(CLASS)
    assert book.exists() == (mishap != "deleted") and lecturer.moodle() == {1: "44"}
    (command,) = [shlex.split(line) for line in said.splitlines() if line.startswith("  cp ")]
    shutil.copy(*command[1:])
    lecturer.grade()
    assert lecturer.moodle() == {1: "44"}


def test_a_new_gradebook_is_the_one_that_nbgrader_would_make(lecturer):
    def schema(path):
        with closing(sqlite3.connect(path)) as db:
            tables = db.execute("SELECT name, sql FROM sqlite_master WHERE type = 'table'").fetchall()
            ours = ("hdstats_", "alembic_")
            version = db.execute("SELECT * FROM alembic_version").fetchall()
        return version, {
            name: sorted(re.findall(r"\w+", sql)) for name, sql in tables if not name.startswith(ours)
        }

    lecturer.grade(CLASS)
    made = schema(lecturer.course / "gradebook.db")
    (lecturer.course / "gradebook.db").unlink()
    lecturer.nbgrader("export")
    assert made == schema(lecturer.course / "gradebook.db") and "grade" in made[1]


def test_backups_are_made_on_change_and_the_oldest_go(lecturer, monkeypatch):
    monkeypatch.setattr(backups, "KEPT", 3)
    lecturer.grade(CLASS)
    first = backups.backups(lecturer.course)
    lecturer.grade()
    assert backups.backups(lecturer.course) == first != []
    for score in 1, 2:
        lecturer.mark("test-one-1", score)
        lecturer.grade()
    assert len(backups.backups(lecturer.course)) == 3 and not first[0].exists()


def test_each_change_of_a_hand_mark_is_recorded_even_between_runs(lecturer):
    lecturer.grade(CLASS)
    lecturer.mark("test-one-1", 1, "=Too short")
    lecturer.mark("test-one-1", 2.5)
    lecturer.mark("test-one-1", 1.5, cell="ridge_check")
    lecturer.grade()
    with open(lecturer.course / "reports" / "mark-changes.csv", encoding="utf-8") as file:
        changes = [list(row.values())[1:] for row in csv.DictReader(file)]
    assert sorted(changes) == sorted(
        [UNIT, "test-one-1", *change, "hand"]
        for change in (
            (PROOF, "mark", "", "1"),
            (PROOF, "comment", "", "'=Too short"),
            (PROOF, "mark", "1", "2.5"),
            ("ridge", "mark", "", "1.5"),
        )
    )


@pytest.mark.parametrize("name", ["what? 100%25", "[M2] é #1"])
def test_any_path_will_do_for_us_and_for_nbgrader_and_needs_no_hard_link(lecturer, name, monkeypatch):
    monkeypatch.delattr(os, "link")
    lecturer = Lecturer(lecturer.home, name)
    lecturer.grade({"a.ipynb": work()})
    assert lecturer.exported() == {(UNIT, "a"): 41}
    assert {path.name for path in lecturer.home.iterdir()} == {name, "given-1"}


def test_the_summary_survives_a_pipe_in_a_narrow_encoding(lecturer):
    files = laid_out(lecturer.home / "in", {"Łukasz Test.ipynb": b"{"})
    command = [HDSTATS, "grade", UNIT, files, "--course", lecturer.course]
    done = subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True)
    assert (done.returncode, b"ukasz Test: unreadable" in done.stdout) == (0, True)


def test_a_folder_of_a_later_format_is_left_alone(lecturer):
    laid_out(lecturer.course, {"received/format.json": "3"})
    assert "newer version" in lecturer.refused(CLASS)


def test_a_damaged_table_of_people_is_named(lecturer):
    lecturer.grade(CLASS)
    laid_out(lecturer.course, {"people.csv": "person,name\na,b\n"})
    assert "has lost its column email" in lecturer.refused()
