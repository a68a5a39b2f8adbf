"""`hdstats build` and the copying done by `hdstats lab`."""

import ast
import json
import pickle
import shutil

import pytest
from typer.testing import CliRunner

from course_kit import paths
from course_kit.cli import app
from course_kit.source.deferred import defer_imports
from course_kit.workspace import copy_missing

SOURCE, STUDENT = "solutions/04_lasso/04_lasso.py", "notebooks/04_lasso/04_lasso.ipynb"


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.setenv(paths.COURSE_VARIABLE, "")
    (tmp_path / SOURCE).parent.mkdir(parents=True)
    shutil.copy(paths.PUBLISHED / SOURCE, tmp_path / SOURCE)
    return tmp_path


def build(course, *options):
    return CliRunner().invoke(app, ["build", "--course", str(course), *options])


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def test_builds_repeat_byte_for_byte_and_check_sees_a_change(course):
    assert build(course, "--check").exit_code == 1
    assert not (course / STUDENT).exists()
    assert build(course).exit_code == 0
    assert (course / STUDENT).read_bytes() == (paths.PUBLISHED / STUDENT).read_bytes()
    assert build(course, "--check").exit_code == 0
    edit(course / SOURCE, "## Summary", "## In short")
    assert "stale" in build(course, "--check").output
    assert build(course).exit_code == 0
    versions = {
        json.loads((r / STUDENT).read_bytes())["metadata"]["hdstats"]["version"] for r in paths.roots()
    }
    assert len(versions) == 2


def test_build_leaves_an_answered_notebook_alone(course):
    build(course)
    edit(course / STUDENT, "...  # your code here", "return X")
    answered = (course / STUDENT).read_bytes()
    result = build(course)
    assert result.exit_code == 1 and "has been edited" in result.output
    assert (course / STUDENT).read_bytes() == answered


def test_lab_copies_only_what_is_missing(tmp_path):
    folder = tmp_path / "mes cours d'été"
    mine, gone, *_ = copied = copy_missing(folder)
    assert len(copied) == len(paths.units())
    mine.write_text("my work")
    gone.unlink()
    assert copy_missing(folder) == [gone]
    assert mine.read_text() == "my work"


@pytest.mark.parametrize("command", [["build"], ["bundle", "04_lasso", "--out", "x.zip"]])
def test_a_checkout_is_never_served_from_another_installation(course, monkeypatch, command):
    (course / "course_kit").mkdir()
    monkeypatch.chdir(course)
    assert f"pip install -e {course}" in CliRunner().invoke(app, command).output
    assert not (course / STUDENT).exists() and not (course / "x.zip").exists()


@pytest.mark.parametrize(
    ("code", "waits"),
    [
        ("from scipy.stats import norm\nf = lambda: norm.sf(0)", True),
        ("import scipy.stats as st, math\nf = lambda: st.norm.sf(math.sin(0))", True),
        ("from scipy.stats import norm\nf = lambda: norm(0, 1).sf(0)", False),
        (
            "from scipy.stats import t as law\nfrom scipy.stats import norm as law\nf = lambda: law.sf(0)",
            False,
        ),
    ],
)
def test_a_slow_import_waits_only_where_that_changes_nothing(code, waits):
    tree = ast.parse(code)
    scope = pickle.loads(pickle.dumps(defer_imports([tree.body])))
    assert bool(scope) == waits == ("scipy" not in ast.unparse(tree))
    exec(ast.unparse(tree), scope)
    assert scope["f"]() == 0.5
