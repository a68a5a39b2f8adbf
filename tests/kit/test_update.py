"""A unit is corrected after a student has started on it."""

import json
import os
import shutil
import subprocess
import sys

import nbformat
import pytest
from typer.testing import CliRunner

from course_kit import cells, paths, shell
from course_kit.cli import app
from course_kit.workspace import copy_missing

UNIT = "04_lasso"
ANSWERS = {
    "ridge": "def ridge(X, y, lam):\n    return helper(X)",
    "sharper_slow_bound": "%%proof sharper_slow_bound\nSee the photo.",
}


def hdstats(*arguments, exit_code=0):
    result = CliRunner().invoke(app, list(map(str, arguments)))
    assert result.exit_code == exit_code, result.output
    return result.output


@pytest.fixture
def mine(tmp_path, monkeypatch):
    monkeypatch.setenv(paths.COURSE_VARIABLE, "")
    copy_missing(tmp_path / "work")
    notebook = nbformat.read(path := tmp_path / "work" / UNIT / f"{UNIT}.ipynb", 4)
    places = {cells.grade_id(cell): place for place, cell in enumerate(notebook.cells)}
    for id, answer in ANSWERS.items():
        notebook.cells[places[id]].source = answer
    photo = nbformat.v4.new_markdown_cell(
        "![](attachment:p.png)", attachments={"p.png": {"image/png": "AAAA"}}
    )
    notebook.cells.insert(places["sharper_slow_bound"] + 1, photo)
    notebook.cells.insert(places["ridge"], nbformat.v4.new_code_cell("def helper(X): return X"))
    notebook.cells.append(nbformat.v4.new_markdown_cell("Mes idées"))
    nbformat.write(notebook, path)
    return path


def correct_the_unit(course):
    shutil.copytree(paths.PUBLISHED / "solutions" / UNIT, course / "solutions" / UNIT)
    source = course / "solutions" / UNIT / f"{UNIT}.py"
    source.write_bytes(source.read_bytes().replace(b"## Summary", b"## In short"))
    hdstats("build", "--course", course)


def test_answers_and_own_cells_move_into_the_new_version(tmp_path, mine, monkeypatch):
    work, before = tmp_path / "work", mine.read_bytes()
    assert "up to date" in hdstats("update", work)
    correct_the_unit(tmp_path / "course")
    monkeypatch.setattr("course_kit.lab.server.open_lab", lambda *arguments: None)
    assert f"Out of date: {UNIT}." in hdstats("lab", work)
    assert mine.read_bytes() == before

    hdstats("update", work)
    assert mine.with_suffix(".backup-1.ipynb").read_bytes() == before
    nbformat.validate(updated := nbformat.read(mine, 4))
    by_id, texts = (
        {cells.grade_id(cell): cell for cell in updated.cells},
        [cell.source for cell in updated.cells],
    )
    assert {id: by_id[id].source for id in ANSWERS} == ANSWERS
    assert updated.cells[texts.index(ANSWERS["sharper_slow_bound"]) + 1].attachments == {
        "p.png": {"image/png": "AAAA"}
    }
    assert texts.index("def helper(X): return X") == texts.index(ANSWERS["ridge"]) - 1
    assert "Mes idées" in texts
    assert [text.split("\n")[0] for text in texts if text.startswith(("## Summary", "## In short"))] == [
        "## In short"
    ]
    assert len(texts) == len(cells.read_cells(paths.student_notebook(UNIT))) + 3
    assert "Out of date" not in hdstats("lab", work)


def make_older(path):
    notebook = json.loads(path.read_bytes())
    notebook["metadata"][cells.STAMP]["version"] = "earlier"
    path.write_text(json.dumps(notebook), encoding="utf-8")
    return path.read_bytes()


@pytest.mark.parametrize(
    ("content", "truth"),
    [
        (b'{"cells": [{"cell_type": "co', "is cut short"),
        (b"", "is empty"),
        (b'{"cells": []}', f"holds nothing of {UNIT}"),
        (paths.student_notebook("exam_2016").read_bytes(), "is a notebook of exam_2016"),
    ],
    ids=["cut", "empty", "blank", "other"],
)
def test_a_damaged_notebook_is_named_and_holds_up_no_other(tmp_path, mine, monkeypatch, content, truth):
    work = tmp_path / "work"
    shutil.copy(mine, backup := mine.with_suffix(".backup-1.ipynb"))
    mine.write_bytes(content)
    make_older(work / "exam_2024" / "exam_2024.ipynb")
    monkeypatch.setattr("course_kit.lab.server.open_lab", lambda *arguments: None)
    assert f"{mine} {truth}" in hdstats("lab", work)
    said = hdstats("update", work, exit_code=1)
    assert f"{mine} {truth}" in said and str(backup) in said
    assert "Updated exam_2024" in said and "up to date" not in said
    assert mine.read_bytes() == content


def test_a_units_own_folder_will_do_and_one_with_no_notebook_will_not(tmp_path, mine):
    make_older(mine)
    for folder in tmp_path, tmp_path / "mistyped":
        assert "no notebook of the course" in hdstats("update", folder, exit_code=1)
    assert f"Updated {UNIT}" in hdstats("update", mine.parent)


# The system kills a process that writes past this limit, or, if it ignores the signal, refuses the write.
LIMITED = """
import resource, signal, sys
from course_kit import workspace
from course_kit.cli import app
from course_kit.lab import server
server.open_lab = lambda *arguments: None
signal.signal(signal.SIGXFSZ, getattr(signal, sys.argv[1]))
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv[2]),) * 2)
app(sys.argv[3:])
"""
cut_off = pytest.mark.parametrize("reaction", ["SIG_DFL", "SIG_IGN"], ids=["killed", "disk full"])


def limited(reaction, size, *arguments):
    pytest.importorskip("resource")
    command = [sys.executable, "-B", "-c", LIMITED, reaction, str(size), *arguments]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode and "Traceback" not in done.stderr


@cut_off
@pytest.mark.parametrize("backup_fits", [False, True])
def test_an_update_that_is_cut_off_loses_nothing(mine, reaction, backup_fits):
    before = make_older(mine)
    limited(reaction, len(before) if backup_fits else 1000, "update", mine.parent)
    assert {path.read_bytes() for path in mine.parent.glob("*.ipynb")} == {before}
    assert mine.with_suffix(".backup-1.ipynb").exists() == backup_fits
    assert "Updated" in hdstats("update", mine.parent)
    assert sorted(path.name for path in mine.parent.iterdir()) == [f"{UNIT}.backup-1.ipynb", mine.name]


@cut_off
def test_a_copy_that_is_cut_off_is_made_again(tmp_path, reaction):
    limited(reaction, 1000, "lab", tmp_path)
    copy_missing(tmp_path)
    assert [path.read_bytes() for path in sorted(tmp_path.glob("*/*"))] == [
        paths.student_notebook(unit).read_bytes() for unit in paths.units()
    ]


def test_the_advice_works_as_printed_with_no_environment_activated(tmp_path, monkeypatch):
    monkeypatch.setenv(paths.COURSE_VARIABLE, "")
    monkeypatch.setattr("course_kit.lab.server.open_lab", lambda *arguments: None)
    monkeypatch.chdir(tmp_path)
    work = "cours d'été & $co"
    hdstats("lab", work)
    correct_the_unit(tmp_path / "my units")
    advice = hdstats("lab", work, "--course", "my units").splitlines()[-1]
    bare = {**os.environ, "PATH": os.defpath, paths.COURSE_VARIABLE: ""}
    assert f"Updated {UNIT}".encode() in subprocess.check_output(advice, shell=True, cwd=work, env=bare)


def test_advice_for_the_command_prompt(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    words = r"C:\Users\Zoé\.venv\Scripts\hdstats", "update", r"C:\R&D", r"C:\my course"
    assert shell.command(*words) == r'C:\Users\Zoé\.venv\Scripts\hdstats update "C:\R&D" "C:\my course"'
