"""Private units that the first release built are converted, and students and marks see no change."""

import shutil
import subprocess
import sys
import tarfile
from itertools import count
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.grading.submissions import HDSTATS, apart_from_proofs, contents, laid_out, table

pytestmark = pytest.mark.slow

# The points of each unit's automatic exercises, and a wrong answer with the diagnosis that its bank gave.
UNITS = {
    "loops": (12, "def power_3(x): return 3 * x", "A product."),
    "drawn": (3, "def clip_at(z, t): return np.minimum(z, t)", "One side."),
    "files": (4, "def secret_rate(n): return 7 / n**2", "Squared."),
    "clashes": (5, "def scale(x): return 3 * x", "Thrice."),
    "04_lasso": (40, "def soft_threshold(z, t): return z * (abs(z) > t)", "hard thresholding"),
}
RUN_ALL = """
import sys
from course_kit import cells, paths
unit, wrong = sys.argv[1:]
for cell in cells.read_cells(paths.student_notebook(unit)):
    if cell["cell_type"] == "code" and cells.PROOF not in cells.tags(cell) and (unit != "04_lasso" or cell["id"] == "setup"):
        exec(cells.text(cell))
exec(wrong)
print(check.verdict(wrong[4:].partition("(")[0]).message)
"""


def unpacked(folder):
    with tarfile.open(Path(__file__).parents[1] / "stored" / "format-1-units.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return folder / "course"


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def converted(tmp_path_factory):
    """The folder, and what it held. `bundle` is the first command that it meets."""
    course = unpacked(tmp_path_factory.mktemp("converted"))
    before = contents(course)
    run(HDSTATS, "bundle", *UNITS, "--course", course, "--out", course.parent / "out.zip")
    shutil.unpack_archive(course.parent / "out.zip", course.parent)
    return course, before


def test_the_student_notebooks_change_only_in_their_proofs_and_the_rest_is_backed_up(converted):
    course, before = converted
    assert "up to date" in run(HDSTATS, "build", "--check", "--course", course)
    for path, data in before.items():
        unit = path.parts[1].removeprefix("unit_")
        if path.parts[0] == "notebooks":
            assert apart_from_proofs((course / path).read_bytes()) == apart_from_proofs(data)
        elif path.suffix != ".ipynb":
            with ZipFile(course / "backups" / f"unit-{unit}-1.zip") as backup:
                assert backup.read(path.as_posix()) == data
    run(HDSTATS, "verify", "loops", "files", "clashes", "--seeds", "2", "--course", course)
    with pytest.raises(AssertionError, match=r"1 faults\s+drawn, clip_at: a result that is rounded"):
        run(HDSTATS, "verify", "drawn", "--seeds", "2", "--course", course)


@pytest.mark.parametrize("unit", UNITS)
def test_a_saved_notebook_keeps_its_marks_and_a_hand_out_its_diagnoses(converted, tmp_path, unit):
    (course, before), (points, wrong, diagnosis) = converted, UNITS[unit]
    saved = before[Path("solutions", unit, f"{unit}.ipynb")]
    run(HDSTATS, "grade", unit, laid_out(tmp_path, {"a.ipynb": saved}), "--course", course, "--unconfined")
    assert float(table(course, unit=unit)["a"]["total"]) == points
    assert diagnosis in run(sys.executable, "-c", RUN_ALL, unit, wrong, cwd=course.parent / "hdstats")


def test_the_hand_out_has_the_data_and_no_former_key(converted):
    folder = converted[0].parent / "hdstats/course_kit/exercises"
    everything = b"".join(data for path, data in contents(folder).items() if path.parts[0] != "unit_04_lasso")
    assert (folder / "unit_files/weights.csv").exists() and not list(folder.rglob("private*"))
    assert b"GRID = " in everything and b"np.minimum(np.maximum(z" not in everything


# Dies at its nth change to the course folder.
KILLED = """
import os, sys
from pathlib import Path
from course_kit import paths

course, left = Path(sys.argv[1]), int(sys.argv[2])

def count_down(event, arguments):
    global left
    if event in ("os.rename", "os.remove") and str(course) in str(arguments[0]) and not (left := left - 1):
        os._exit(9)

sys.dont_write_bytecode = True
paths.use_course_folder(course)
sys.addaudithook(count_down)
paths.source("drawn")
"""


def test_a_conversion_killed_at_any_step_ends_the_same(converted, tmp_path):
    def of_the_unit(course):
        folders = "solutions/drawn", "notebooks/drawn", "exercises/unit_drawn"
        return {
            path.relative_to(course): path.read_bytes()
            for folder in folders
            for path in (course / folder).glob("[!.]*.*")
        }

    for step in count(1):
        course = unpacked(tmp_path / str(step))
        if (
            subprocess.run([sys.executable, "-c", KILLED, course, str(step)], capture_output=True).returncode
            != 9
        ):
            break
        run(sys.executable, "-c", KILLED, course, "-1")
        assert of_the_unit(course) == of_the_unit(converted[0]), step
    assert step > 5
