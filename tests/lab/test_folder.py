"""`hdstats lab` and `hdstats update`, typed somewhere else than last time."""

import shutil

import pytest
from typer.testing import CliRunner

from course_kit.cli import app
from tests.lab.notebooks import INTRODUCTION, answered, write


@pytest.fixture
def hdstats(tmp_path, monkeypatch):
    """Runs a command in a folder, and gives its output, then the arguments that JupyterLab got."""
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", "")
    monkeypatch.setattr("sys.prefix", str(tmp_path / "installed/.venv"))
    monkeypatch.setattr("jupyterlab.labapp.main", lambda argv: print(*argv))

    def run(folder, *arguments):
        (tmp_path / folder).mkdir(exist_ok=True, parents=True)
        monkeypatch.chdir(tmp_path / folder)
        result = CliRunner().invoke(app, arguments)
        assert result.exit_code == 0, result.output
        return result.output

    return run


def work_in(folder):
    write(answered(INTRODUCTION, ["support"]), folder / INTRODUCTION / f"{INTRODUCTION}.ipynb")
    return folder


def test_the_work_is_found_from_anywhere(hdstats, tmp_path):
    assert "Your work is in" not in hdstats("été", "lab")
    work = work_in(tmp_path / "été/my-course")
    for folder in "elsewhere", "été/my-course", "été/my-course/04_lasso":
        output = hdstats(folder, "lab")
        assert f"Your work is in {work}" in output and f"root_dir={work} " in output
    assert f"Your work is in {work}" in hdstats("elsewhere", "update")
    assert list(tmp_path.rglob("my-course")) == [work]

    assert f"root_dir={tmp_path / 'elsewhere/my-course'} " in hdstats("elsewhere", "lab", "my-course")
    assert f"root_dir={work} " in hdstats("elsewhere", "lab")
    shutil.rmtree(work)
    assert "Your work is in" not in hdstats("elsewhere", "lab")


def test_work_from_before_folders_were_remembered_is_found(hdstats, tmp_path):
    work = work_in(tmp_path / "installed/my-course")
    assert f"root_dir={work} " in hdstats("elsewhere", "lab")
