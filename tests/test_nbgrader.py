"""Stock nbgrader, run from a root that has our config."""

import csv
import shutil
import subprocess
import sys

import nbformat
import pytest
from nbgrader.api import Gradebook

from course_kit import cells, paths
from course_kit.check.bank import load_bank
from course_kit.check.kinds import Written
from course_kit.grading.folder import sole_use
from tests.grading.submissions import HDSTATS

pytestmark = pytest.mark.slow

LASSO, PROOF = "04_lasso", "sharper_slow_bound"
PHOTO = {"p.png": {"image/png": "AAAA"}}


def nbgrader(root, *arguments):
    run = subprocess.run([sys.executable, "-m", "nbgrader", *arguments], cwd=root, capture_output=True)
    assert run.returncode == 0, run.stderr.decode()


def release(root, unit):
    shutil.copy(paths.PUBLISHED / "nbgrader_config.py", root)
    shutil.copytree(paths.PUBLISHED / "solutions" / unit, root / "solutions" / unit)
    nbgrader(root, "generate_assignment", unit)


def hand_in(root, unit, student, answers, demos=False, tags=(), edit=None):
    """The student notebook with these answers. nbval runs the demos, so most submissions go without."""
    notebook = nbformat.read(paths.student_notebook(unit), 4)
    notebook.cells = [cell for cell in notebook.cells if demos or cells.grade_id(cell)]
    for cell in notebook.cells:
        cell.source = answers.get(cells.grade_id(cell), cell.source)
        if cells.CHECK in cells.tags(cell):
            cell.metadata.tags += tags
    if edit:
        edit(notebook.cells, [cell.id for cell in notebook.cells].index(PROOF))
    (folder := root / "submitted" / student / unit).mkdir(parents=True)
    nbformat.write(notebook, folder / f"{unit}.ipynb")


def as_first_released(notebook, place):
    notebook[place].metadata.nbgrader.cell_type = "markdown"
    text = "<!-- answer: sharper_slow_bound -->\nBy Hölder's inequality. ![](attachment:p.png)"
    notebook[place] = nbformat.v4.new_markdown_cell(
        text, metadata=notebook[place].metadata, attachments=PHOTO
    )


def with_a_photo(notebook, place):
    notebook.insert(place + 1, nbformat.v4.new_markdown_cell("![](attachment:p.png)", attachments=PHOTO))


def points(unit):
    return {id: e.points for id, e in load_bank(unit).exercises.items() if not isinstance(e, Written)}


def marks(root, unit, student):
    with Gradebook(f"sqlite:///{root / 'gradebook.db'}") as book:
        return {id: book.find_grade(f"{id}_check", unit, unit, student).auto_score for id in points(unit)}


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root, official = tmp_path_factory.mktemp("root"), cells.official_answers(LASSO)
    release(root, LASSO)
    hand_in(root, LASSO, "solution", official | {PROOF: f"%%proof {PROOF}\nBy Hölder."}, demos=True)
    hand_in(root, LASSO, "untouched", {}, tags=["skip-execution"])
    wrong = {
        "ridge": "def ridge(X, y, lam): return np.zeros(X.shape[1])",
        "bridge_facts": "bridge_facts = 'bc'",
    }
    hand_in(root, LASSO, "half", dict(list(official.items())[::2]) | wrong, edit=as_first_released)
    noisy = "def lambda_max(X, y):\n    np.log(0); print(X)\n    return 2 * max(abs(y @ X))"
    hand_in(root, LASSO, "warning", official | {"lambda_max": noisy}, edit=with_a_photo)
    nbgrader(root, "autograde", LASSO)
    nbgrader(root, "generate_feedback", LASSO)
    return root


def test_the_release_is_the_student_notebook_and_nothing_else(root):
    (released,) = (root / "release" / LASSO).iterdir()
    texts = [
        list(map(cells.text, cells.read_cells(path))) for path in (released, paths.student_notebook(LASSO))
    ]
    assert texts[0] == texts[1]


@pytest.mark.parametrize("student", ["solution", "warning"])
def test_right_answers_earn_every_point(root, student):
    assert marks(root, LASSO, student) == points(LASSO)


def test_untouched_earns_nothing_even_with_its_checks_tagged_to_be_skipped(root):
    assert set(marks(root, LASSO, "untouched").values()) == {0}


def test_half_right_earns_exactly_its_share(root):
    share = {id: worth * (place % 2 == 0) for place, (id, worth) in enumerate(points(LASSO).items())}
    assert marks(root, LASSO, "half") == share | {"ridge": 0, "bridge_facts": 0.67}


@pytest.mark.parametrize("student", ["solution", "half", "warning", "untouched"])
def test_a_proof_awaits_its_marker_unless_it_is_untouched(root, student):
    with Gradebook(f"sqlite:///{root / 'gradebook.db'}") as book:
        mark = book.find_grade(PROOF, LASSO, LASSO, student)
        assert (mark.auto_score, mark.needs_manual_grade) == (
            (0, False) if student == "untouched" else (None, True)
        )
    graded = nbformat.read(root / "autograded" / student / LASSO / f"{LASSO}.ipynb", 4).cells
    (proof,) = (cell for cell in graded if cells.grade_id(cell) == PROOF)
    assert [output.output_type for output in proof.outputs] == ["display_data"]
    assert any(cell.get("attachments") == PHOTO for cell in graded) == (student in ("half", "warning"))


def test_a_released_exam_holds_no_worked_solution(tmp_path):
    release(tmp_path, exam := "exam_2016")
    released, student = tmp_path / "release" / exam / f"{exam}.ipynb", paths.student_notebook(exam)
    assert cells.fingerprint(cells.read_cells(released)) == cells.fingerprint(cells.read_cells(student))


def test_feedback_shows_verdicts_and_pictures_but_no_hidden_input(root):
    half, solution = (
        (root / "feedback" / s / LASSO / f"{LASSO}.html").read_text("utf-8") for s in ("half", "solution")
    )
    assert "Partly right" in half and "you gave" not in half
    assert "data:image/jpeg" in solution


@pytest.mark.parametrize("unit", [unit for unit in paths.units() if unit != LASSO])
def test_every_other_unit(tmp_path, unit):
    release(tmp_path, unit)
    hand_in(tmp_path, unit, "solution", cells.official_answers(unit))
    hand_in(tmp_path, unit, "untouched", {})
    nbgrader(tmp_path, "autograde", unit)
    assert marks(tmp_path, unit, "solution") == points(unit)
    assert set(marks(tmp_path, unit, "untouched").values()) == {0}


def test_through_the_exchange(tmp_path):
    course, student, exchange = (tmp_path / name for name in ("course", "student", "exchange"))
    for folder in course, student, exchange:
        folder.mkdir()
    settings = [f"--Exchange.root={exchange}", f"--Exchange.cache={tmp_path / 'cache'}"]
    release(course, LASSO)
    nbgrader(course, "release_assignment", LASSO, *settings)
    nbgrader(student, "fetch_assignment", LASSO, "--course=hdstats", *settings)
    fetched = student / LASSO / f"{LASSO}.ipynb"
    fetched.write_bytes(fetched.read_bytes().replace(b"bridge_facts = ...", b"bridge_facts = 'bce'"))
    nbgrader(student, "submit", LASSO, "--course=hdstats", *settings)
    nbgrader(course, "collect", LASSO, *settings)
    subprocess.run([HDSTATS, "grade", LASSO, "submitted", "--course", "my-class"], cwd=course, check=True)
    (row,) = csv.DictReader(
        (course / "my-class/reports" / LASSO / "grades.csv").read_text("utf-8-sig").splitlines()
    )
    assert (float(row["bridge_facts"]), float(row["ridge"])) == (1, 0)


@pytest.mark.parametrize("is_checkout", [True, False])
def test_a_release_holds_the_student_notebook_alone_whatever_lies_beside_the_source(tmp_path, is_checkout):
    if is_checkout:
        shutil.copy(paths.PUBLISHED / "nbgrader_config.py", tmp_path)
    else:
        with sole_use(tmp_path, print):
            pass
    beside = shutil.copytree(paths.PUBLISHED / "solutions" / LASSO, tmp_path / "solutions" / LASSO)
    for name in "marks.csv", "scheme.md", f"{LASSO}.py~", "draft.ipynb":
        (beside / name).write_text("private")
    nbgrader(tmp_path, "generate_assignment", LASSO)
    (released,) = (path for path in (tmp_path / "release").rglob("*") if path.is_file())
    texts = (
        list(map(cells.text, cells.read_cells(path))) for path in (released, paths.student_notebook(LASSO))
    )
    assert next(texts) == next(texts)
