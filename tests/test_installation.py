"""The whole circle, away from the checkout: wheel, hand-out, clean installation, answers, marks."""

import csv
import subprocess
import sys
import venv
from zipfile import ZipFile

import nbformat
import pytest

from course_kit import cells, paths
from course_kit.check.bank import load_bank
from tools.browser import serving

pytestmark = pytest.mark.slow
UNIT = "04_lasso"


def run(folder, *command):
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr


def install(folder, project):
    """A clean environment with only this project and what it requires. Returns its folder of commands."""
    venv.create(folder)
    run(
        folder,
        sys.executable,
        "-m",
        "pip",
        "--python",
        folder / "bin/python",
        "install",
        "--no-compile",
        project,
    )
    return folder / "bin"


def test_from_wheel_to_marks(tmp_path):
    (home := tmp_path / "cours d'été").mkdir()
    run(home, sys.executable, "-m", "build", "--wheel", "--outdir", home, paths.PUBLISHED)
    instructor = install(home / "instructor", next(home.glob("*.whl")))
    run(home, instructor / "hdstats", "bundle", UNIT, "--out", "week 1.zip")

    with ZipFile(home / "week 1.zip") as archive:
        archive.extractall(home)
    student = install(home / "student", home / "hdstats")
    installed = {path.name.partition("-")[0].lower() for path in home.glob("student/lib/*/*/*.dist-info")}
    assert "numpy" in installed and not installed & {"nbgrader", "nbval", "sqlalchemy", "alembic"}
    for commands, units in (instructor, paths.units()), (student, [UNIT]):
        assert (commands.parent / "share/jupyter/labextensions/hdstats/static/remoteEntry.js").is_file()
        with serving("lab", commands.parent / "work", commands=commands):
            assert sorted(path.stem for path in commands.parent.glob("work/*/*.ipynb")) == units

    mine, official = home / "student/work" / UNIT / f"{UNIT}.ipynb", cells.official_answers(UNIT)
    notebook = nbformat.read(mine, 4)
    for cell in notebook.cells:
        cell.source = official.get(cells.grade_id(cell), cell.source)
    notebook.metadata.hdstats.edition = "an earlier one"
    nbformat.write(notebook, mine)
    run(home, student / "hdstats", "update", "student/work")
    assert mine.with_suffix(".backup-1.ipynb").exists()
    run(
        home,
        student / "python",
        "-m",
        "nbconvert",
        "--execute",
        "--to=notebook",
        "--output-dir=handed in",
        mine,
    )
    shown = (home / "handed in" / mine.name).read_text(encoding="utf-8")
    assert "✓ Right" in shown and "● Well formed" in shown and "✗ Wrong" not in shown

    run(home, instructor / "hdstats", "grade", UNIT, "handed in", "--course", "my class")
    with (home / "my class/reports" / UNIT / "grades.csv").open(encoding="utf-8-sig") as file:
        (row,) = csv.DictReader(file)
    assert {id: float(row[id]) for id in official} == {
        id: load_bank(UNIT).exercises[id].points for id in official
    }
