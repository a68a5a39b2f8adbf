"""One rule says which files beside a source are private, for hand-outs and for confinement."""

import shutil
from zipfile import ZipFile

from course_kit import paths
from course_kit.grading.sandbox.readable import readable
from course_kit.handout.archive import write_handout

PUBLIC = {"helpers.py", "data/table.csv"}
PRIVATE = {"private.py", "Private_keys.py", "PRIVATE/key.csv", "#private.py#", "__pycache__/private.pyc"}


def test_hand_outs_and_confined_code_get_the_same_files(tmp_path, monkeypatch):
    bank = tmp_path / "exercises" / "unit_04_lasso"
    for name in PUBLIC | PRIVATE:
        (bank / name).parent.mkdir(parents=True, exist_ok=True)
        (bank / name).touch()
    for kind in "solutions", "notebooks":
        shutil.copytree(paths.PUBLISHED / kind / "04_lasso", tmp_path / kind / "04_lasso")
    monkeypatch.setenv(paths.COURSE_VARIABLE, str(tmp_path))
    write_handout(["04_lasso"], tmp_path / "out.zip", practice=False)
    with ZipFile(tmp_path / "out.zip") as archive:
        handed_out = {name.partition("unit_04_lasso/")[2] for name in archive.namelist()} - {
            "",
            paths.RECORD_FILE,
        }
    allowed = {path.relative_to(bank).as_posix() for path in readable("04_lasso", []) if bank in path.parents}
    assert handed_out == allowed == PUBLIC
