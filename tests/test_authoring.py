"""An instructor who follows docs/authors.md, step by step, in a folder of their own."""

import csv
import re
import shlex
import subprocess
import sys
from zipfile import ZipFile

import pytest

from course_kit import paths
from tests.grading.submissions import hdstats_in

pytestmark = pytest.mark.slow

STEP = re.compile(r"(?:Add to `(?P<file>[^`]+)`:\n\n)?```(?P<language>\w+)\n(?P<text>.*?)```", re.DOTALL)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cours d'été")
    for step in STEP.finditer((paths.PUBLISHED / "docs/authors.md").read_text(encoding="utf-8")):
        if step["file"]:
            (folder / step["file"]).parent.mkdir(parents=True, exist_ok=True)
            with (folder / step["file"]).open("a", encoding="utf-8") as file:
                file.write(f"\n{step['text']}")
        else:
            for command in step["text"].splitlines():
                run = hdstats_in(folder, *shlex.split(command)[1:])
                assert run.returncode == 0, f"{command}\n{run.stdout}{run.stderr}"
    return folder


@pytest.mark.parametrize(
    ("unit", "marks"),
    [
        (
            "quiz",
            {"risk": "2", "best_factor": "2", "keep_largest": "3", "best_is": "1", "risk_split": "pending"},
        ),
        (
            "lesson",
            {"least_risk": "1", "soft": "2", "survivor": "1", "spread": "1", "risk_steps": "1", "total": "9"},
        ),
    ],
)
def test_the_new_units_are_graded(folder, unit, marks):
    with (folder / "my-class/reports" / unit / "grades.csv").open(encoding="utf-8-sig") as file:
        (row,) = csv.DictReader(file)
    assert {column: row[column] for column in marks} == marks


def test_a_quiz_of_six_questions_is_one_short_file(folder):
    source = (folder / "my-class/solutions/quiz/quiz.py").read_text(encoding="utf-8")
    assert source.count("exercise=") == 6 and len(source.splitlines()) <= 70
    assert not (folder / "my-class/exercises/unit_quiz").exists()


RUN_ALL = """
from course_kit import cells, paths
for cell in cells.read_cells(paths.student_notebook('lesson')):
    if cell['cell_type'] == 'code' and cells.PROOF not in cells.tags(cell): exec(cells.text(cell))
print(explorers.shrinkage(best_factor).text, check.solution('least_risk'))
def best_factor(theta, sigma): return sigma**2 / (theta**2 + sigma**2)
print(explorers.shrinkage(best_factor).text, check.verdict('best_factor').message)
def survivor(z, t): return max(z, key=abs)
print(check.verdict('survivor').message)
"""


def test_the_hand_out_runs_on_its_own_and_diagnoses(folder):
    with ZipFile(folder / "lesson.zip") as archive:
        archive.extractall(folder)
    shown = subprocess.check_output([sys.executable, "-c", RUN_ALL], cwd=folder / "hdstats", encoding="utf-8")
    assert shown.count("Not attempted") == 7
    for words in "Write it, then run", "No solutions here", "it is 0.20", "share to remove", "Right on all 3":
        assert words in shown


def test_the_hand_out_holds_nothing_of_the_keys(folder):
    with ZipFile(folder / "lesson.zip") as archive:
        everything = b"".join(archive.read(name) for name in archive.namelist() if "lesson" in name)
    assert b"Move each entry" in everything and b"def survives" in everything
    for secret in (
        *("theta ** 2", "theta**2", "np.clip", "argmax", "np.abs(z) > t", "9 / 10", "risk of $z$ itself"),
        *("It vanishes", "Its mean is", "after:", "Substitutes", "With $s ="),
    ):
        assert secret.encode() not in everything


def test_a_published_unit_is_copied_to_be_changed_and_never_overwritten(tmp_path):
    assert hdstats_in(tmp_path, "new", "04_lasso").returncode == 0
    source = tmp_path / "solutions/04_lasso/04_lasso.py"
    source.write_bytes(source.read_bytes().replace(b'"Read the bridge"', b'"My title"'))
    assert "exists already" in hdstats_in(tmp_path, "new", "04_lasso").stderr
    assert hdstats_in(tmp_path, "build").returncode == 0
    assert "My title" in (tmp_path / "notebooks/04_lasso/04_lasso.ipynb").read_text(encoding="utf-8")
