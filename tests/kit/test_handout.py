from zipfile import ZipFile

import pytest

from course_kit import paths
from course_kit.check.bank import load_bank
from course_kit.errors import CourseError
from course_kit.handout import write_handout


def contents(path, units, practice):
    write_handout(units, path, practice)
    with ZipFile(path) as archive:
        return {name.removeprefix("hdstats/"): archive.read(name) for name in archive.namelist()}


def test_by_default_nothing_private_is_handed_out(tmp_path):
    files = contents(tmp_path / "all.zip", paths.units(), practice=False)
    assert [name for name in files if name.endswith((".ipynb", ".pyc"))] == [
        f"notebooks/{unit}/{unit}.ipynb" for unit in paths.units()
    ]
    assert not [name for name in files if "/exercises/" in name and "private" in name]
    everything = b"".join(files.values())
    for unit in paths.units():
        assert not [text for text in load_bank(unit).worked.values() if text.encode() in everything]


def test_practice_keeps_the_solutions_of_the_named_units_only(tmp_path):
    files = contents(tmp_path / "practice.zip", ["04_lasso"], practice=True)
    secrets = {name for name in files if "/exercises/" in name and "private" in name}
    assert secrets == {f"course_kit/exercises/unit_04_lasso/private.{kind}" for kind in ("py", "md")}
    assert "solutions/04_lasso/04_lasso.ipynb" in files


def test_a_hand_out_replaces_only_another_hand_out(tmp_path):
    target = tmp_path / "class.zip"
    for _ in range(2):
        write_handout(["04_lasso"], target, practice=False)
    with ZipFile(target, "w") as archive:
        archive.writestr("submission.ipynb", "{}")
    with pytest.raises(CourseError, match="not a hand-out"):
        write_handout(["04_lasso"], target, practice=False)
    assert ZipFile(target).namelist() == ["submission.ipynb"]


def test_an_unknown_unit_is_named(tmp_path):
    with pytest.raises(CourseError, match=r"no unit 'lasso'.*04_lasso"):
        write_handout(["lasso"], tmp_path / "x.zip", practice=False)


def test_a_student_notebook_with_answers_in_it_is_not_handed_out(tmp_path, monkeypatch):
    answered = tmp_path / "notebooks/04_lasso/04_lasso.ipynb"
    answered.parent.mkdir(parents=True)
    answered.write_bytes(paths.student_notebook("04_lasso").read_bytes().replace(b"= ...", b"= 1"))
    monkeypatch.setenv(paths.COURSE_VARIABLE, str(tmp_path))
    with pytest.raises(CourseError, match="may hold answers"):
        write_handout(["04_lasso"], tmp_path / "x.zip", practice=False)
