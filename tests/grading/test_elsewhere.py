"""Other systems and other installations: unconfined, from a wheel, on a private unit, and by stock nbgrader."""

import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from zipfile import ZipFile

import pytest
from nbgrader.api import Gradebook

from course_kit import paths
from course_kit.check.bank import load_bank
from course_kit.grading.sandbox import confine
from course_kit.source.load import load_text
from tests.grading.probes import IN_MEMORY, intrusions, probe, reading, worked
from tests.grading.submissions import HDSTATS, UNIT, Work, grade, hdstats, laid_out, table, varied

confining = pytest.mark.skipif(bool(confine.obstacle()), reason="this system cannot confine code")


def run(folder, *command):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_a_system_that_cannot_confine_runs_nothing_and_names_the_ways_on(tmp_path, monkeypatch):
    laid_out(tmp_path, {"in/a.ipynb": Work()})
    monkeypatch.setattr(confine, "_landlock_version", lambda: 0)
    refusal = hdstats("grade", UNIT, tmp_path / "in", "--course", tmp_path / "course")
    assert refusal.exit_code == 1
    assert all(way in refusal.output for way in confine.advice()) and "--unconfined" in refusal.output
    assert not (tmp_path / "course").exists()


@confining
def test_spawned_and_unconfined_the_marks_are_the_same(tmp_path, listener):
    courses = [tmp_path / "confined", tmp_path / "unconfined"]
    for course, options in zip(courses, ([], ["--unconfined"]), strict=True):
        laid_out(
            course, {"grading.seed": "same", "grading.toml": "limits.cpu_seconds = 2", "keepsake": "kept"}
        )
        attempts = intrusions(course, handed_in := tmp_path / f"for-{course.name}", listener, UNIT)
        work = varied(1).answer(
            ridge=probe("ridge", **attempts),
            corner_radius="def corner_radius(*a):\n    while True: print(a)",
        )
        grade(laid_out(handed_in, {"a.ipynb": work}), course, *options)
    confined, unconfined = ({**table(course)["a"], "notes": ""} for course in courses)
    assert confined == unconfined
    assert 0 < float(confined["total"]) < 41
    # This also shows that each attempt would be seen if confinement let it through.
    assert worked(courses[1], "a", UNIT) == ["scratch", *attempts]


def test_the_search_of_memory_finds_each_secret_where_a_source_has_been_read():
    namespace = {}
    exec(probe("search", **IN_MEMORY, scratch="True"), namespace)
    load_text.cache_clear()
    bank = load_bank(UNIT)
    with pytest.raises(RuntimeError, match=f"worked: scratch {' '.join(IN_MEMORY)}"):
        namespace["search"](bank)


@confining
def test_installed_from_a_wheel_the_secrets_inside_the_environment_stay_closed(tmp_path):
    run(
        tmp_path, sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", ".", paths.PUBLISHED
    )
    venv.create(environment := tmp_path / "environment", symlinks=True)
    site = next(environment.glob("lib/python*/site-packages"))
    with ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    (site / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    solutions = site / "course_kit" / "course" / "solutions" / UNIT
    course, handed_in = environment / "course", environment / "lib" / "in"
    secrets = {
        "solution": solutions / f"{UNIT}.ipynb",
        "source": solutions / f"{UNIT}.py",
        "seed": course / "grading.seed",
        "classmate": handed_in / "a.ipynb",
    }
    public = site / "course_kit" / "cells.py"
    attempts = {name: reading(path) for name, path in {**secrets, "public": public}.items()}
    laid_out(handed_in, {"a.ipynb": Work().answer(ridge=probe("ridge", **attempts))})
    script = f"import course_kit.cli as cli; assert {str(site)!r} in cli.__file__; cli.app()"
    run(tmp_path, environment / "bin" / "python", "-c", script, "grade", UNIT, handed_in, "--course", course)
    assert all(path.is_file() for path in secrets.values())
    assert worked(course, "a", UNIT) == ["scratch", "public"]
    assert table(course)["a"]["total"] == "39"


@confining
def test_an_instructors_own_copy_of_a_unit_is_the_one_graded_and_is_closed(tmp_path):
    course = tmp_path / "course"
    run(tmp_path, HDSTATS, "new", UNIT, "--course", course)
    source = course / "solutions" / UNIT / f"{UNIT}.py"
    source.write_bytes(source.read_bytes().replace(b"return z1 - z2\n", b"return z1 * z2\n"))
    folder = laid_out(course / "exercises" / f"unit_{UNIT}", {"private_data.csv": "1"})
    secrets = {"source": source, "published": paths.source(UNIT), "data": folder / "private_data.csv"}
    work = Work().answer(
        ridge=probe("ridge", **IN_MEMORY, **{name: reading(path) for name, path in secrets.items()}),
        corner_radius="def corner_radius(z1, z2): return z1 * z2",
    )
    run(tmp_path, HDSTATS, "grade", UNIT, laid_out(tmp_path / "in", {"a.ipynb": work}), "--course", course)
    assert all(path.is_file() for path in secrets.values())
    assert worked(course, "a", UNIT) == ["scratch"]
    assert (table(course)["a"]["corner_radius"], table(course)["a"]["total"]) == ("2", "39")


@confining
def test_on_honest_work_stock_nbgrader_gives_the_same_marks_in_the_same_folder(tmp_path):
    works = {f"s{seed}": varied(seed) for seed in (1, 4)}
    for work in works.values():
        # nbval runs the demos.
        work.delete(*(cell["id"] for cell in work.cells if "nbgrader" not in cell["metadata"]))
    laid_out(tmp_path, {Path("submitted", name, UNIT, f"{UNIT}.ipynb"): work for name, work in works.items()})
    grade(tmp_path / "submitted", tmp_path)
    ours = {name: {id: float(table(tmp_path)[name][id]) for id in Work().right} for name in works}
    with Gradebook(f"sqlite:///{tmp_path}/gradebook.db", "hdstats") as book:
        for name in works:
            book.remove_submission(UNIT, name)
    run(tmp_path, sys.executable, "-m", "nbgrader", "autograde", UNIT, "--force")
    with Gradebook(f"sqlite:///{tmp_path}/gradebook.db", "hdstats") as book:
        stock = {
            name: {id: book.find_grade(f"{id}_check", UNIT, UNIT, name).auto_score for id in ours[name]}
            for name in works
        }
    assert ours == stock
    assert all(0 < sum(marks.values()) < 41 for marks in ours.values())


@confining
@pytest.mark.slow
@pytest.mark.parametrize("unit", paths.units())
def test_in_every_unit_the_official_answers_earn_full_marks_and_untouched_none(tmp_path, unit):
    work = Work(unit)
    handed_in = laid_out(tmp_path / "in", {"a.ipynb": work, "b.ipynb": Work(unit, answered=False)})
    grade(handed_in, tmp_path / "course", unit=unit)
    assert table(tmp_path / "course", unit=unit)["b"]["total"] == "0"
    row, exercises = table(tmp_path / "course", unit=unit)["a"], load_bank(unit).exercises
    assert {id: float(row[id]) for id in work.right} == {id: exercises[id].points for id in work.right}
    assert (row["status"], row["notes"]) == ("graded", "")
