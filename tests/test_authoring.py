"""An instructor who follows docs/authors.md, step by step, in a folder of their own."""

import csv
import re
import shlex
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from course_kit import paths

HDSTATS = Path(sys.executable).with_name("hdstats")
STEP = re.compile(r"(?:Add to `(?P<file>[^`]+)`:\n\n)?```(?P<language>\w+)\n(?P<text>.*?)```", re.DOTALL)


def hdstats(folder, *arguments):
    return subprocess.run([HDSTATS, *arguments], cwd=folder, capture_output=True, encoding="utf-8")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cours d'été")
    for step in STEP.finditer((paths.PUBLISHED / "docs/authors.md").read_text(encoding="utf-8")):
        if step["file"]:
            with (folder / step["file"]).open("a", encoding="utf-8") as file:
                file.write(f"\n{step['text']}")
        else:
            for command in step["text"].splitlines():
                run = hdstats(folder, *shlex.split(command)[1:])
                assert run.returncode == 0, f"{command}\n{run.stdout}{run.stderr}"
    return folder


def test_the_new_unit_is_graded(folder):
    with (folder / "my-class/reports/quiz/grades.csv").open(encoding="utf-8-sig") as file:
        (row,) = csv.DictReader(file)
    assert [float(row[column]) for column in ("best_factor", "keep_largest", "total")] == [2, 3, 5]


def test_its_hand_out_runs_on_its_own_and_holds_no_key(folder):
    with ZipFile(folder / "quiz.zip") as archive:
        archive.extractall(folder)
    assert not list((folder / "hdstats/course_kit/exercises").rglob("private*"))
    run_all = (
        "from course_kit import cells, paths\n"
        "for cell in cells.read_cells(paths.student_notebook('quiz')):\n"
        "    if cell['cell_type'] == 'code': exec(cells.text(cell))\n"
        "print(explorers.risk().text)"
    )
    shown = subprocess.check_output([sys.executable, "-c", run_all], cwd=folder / "hdstats", encoding="utf-8")
    assert shown.count("Not attempted") == 2 and "The least risk is 0.80" in shown


def test_a_published_unit_is_copied_to_be_changed_and_never_overwritten(tmp_path):
    assert hdstats(tmp_path, "new", "04_lasso").returncode == 0
    public = tmp_path / "exercises/unit_04_lasso/public.py"
    public.write_bytes(public.read_bytes().replace(b'"Read the bridge"', b'"My title"'))
    assert "exists already" in hdstats(tmp_path, "new", "04_lasso").stderr
    assert hdstats(tmp_path, "build").returncode == 0
    assert "My title" in (tmp_path / "notebooks/04_lasso/04_lasso.ipynb").read_text(encoding="utf-8")

    public.write_bytes(public.read_bytes().replace(b'labels="abcdefgh"', b'labels="abcdefg"'))
    line = public.read_text(encoding="utf-8").partition('"same_fit"')[0].count("\n") + 1
    assert f"public.py:{line}: same_fit needs each of" in hdstats(tmp_path, "build").stderr
