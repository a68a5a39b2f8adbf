"""A unit is corrected after a student has started on it."""

import shutil

import nbformat
import pytest
from typer.testing import CliRunner

from course_kit import cells, paths
from course_kit.cli import app
from course_kit.workspace import copy_missing

UNIT = "04_lasso"
ANSWERS = {
    "ridge": "def ridge(X, y, lam):\n    return helper(X)",
    "sharper_slow_bound": "%%proof sharper_slow_bound\nSee the photo.",
}


def hdstats(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)))
    assert result.exit_code == 0, result.output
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


def test_a_damaged_notebook_is_left_as_it_is(tmp_path, mine):
    mine.write_bytes(damaged := mine.read_bytes()[:500])
    correct_the_unit(tmp_path / "course")
    hdstats("update", tmp_path / "work")
    assert mine.read_bytes() == damaged
