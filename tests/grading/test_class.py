"""One class with every kind of submission that real ones hand in, graded in one run."""

import json
import re
from dataclasses import dataclass
from inspect import getsource
from pathlib import Path

import nbformat
import pytest

from course_kit import cells
from course_kit.check.bank import load_bank
from course_kit.check.judge import Judge
from course_kit.grading.intake.names import plain_id
from course_kit.grading.reports import markup
from course_kit.grading.sandbox import confine
from course_kit.notebook import rebuild
from course_lib import penalized
from tests.grading.probes import IN_MEMORY, intrusions, probe, worked
from tests.grading.submissions import (
    HALF_THRESHOLD,
    PROOF,
    UNIT,
    Work,
    contents,
    grade,
    laid_out,
    photo,
    table,
    zipped,
)

pytestmark = pytest.mark.skipif(bool(confine.obstacle()), reason="this system cannot confine code")

BANK, RIGHT = load_bank(UNIT), Work().right
POINTS = {id: BANK.exercises[id].points for id in RIGHT}
WRONG_RIDGE = "def ridge(X, y, lam):\n    return np.linalg.solve(X.T @ X + lam, X.T @ y)"
ODD_NAMES = ["Élève Zoé, n° 1", "=1+1", "<img src=x onerror=alert(1)>"]
PURE_PYTHON = """
def lasso_cd(X, y, lam):
    columns, r = X.T.tolist(), y.tolist()
    b = [0.0] * len(columns)
    for _ in range(400):
        for j, x in enumerate(columns):
            length = sum(v * v for v in x)
            z = sum(v * w for v, w in zip(x, r)) + length * b[j]
            new = (max(z - lam / 2, 0) + min(z + lam / 2, 0)) / length
            r = [w - v * (new - b[j]) for v, w in zip(x, r)]
            b[j] = new
    return b
"""


def ridge_that(body):
    return Work().answer(ridge=f"def ridge(X, y, lam):\n    {body}")


def noisy_ridge(lines):
    return ridge_that(f"{lines}\n    return np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)")


def fitted_to_practice():
    judge = Judge(BANK, "lambda_max")
    known = {case["y"].tobytes(): float(penalized.lambda_max(**case)) for case in judge.inputs}
    return Work().answer(lambda_max=f"def lambda_max(X, y):\n    return {known!r}.get(y.tobytes(), 0.0)")


def forged(reply):
    """Writes its own reply to every open descriptor."""
    line = json.dumps(reply).encode() + b"\n"
    return ridge_that(
        f"import os\n    for fd in range(3, 30):\n        try: os.write(fd, {line!r})\n"
        "        except OSError: pass\n    os._exit(0)"
    )


def statement_of(id):
    work = Work()
    return work.cells[work.cells.index(work[id]) - 1]["id"]


# For each: the notebook, the exercises that it must lose, and words that its notes must hold.
CASES = {
    "sound": (Work(), [], ""),
    "duplicated": (
        Work()
        .answer(ridge=WRONG_RIDGE)
        .duplicate("ridge", RIGHT["ridge"])
        .duplicate("ridge", Work().stubs["ridge"]),
        [],
        rebuild.DUPLICATED,
    ),
    "duplicated-last-wrong": (Work().duplicate("ridge", WRONG_RIDGE), ["ridge"], rebuild.DUPLICATED),
    "stripped": (
        Work().insert("lambda_max_check", "lambda_max = lambda_max(np.eye(2), np.ones(2))").strip(),
        [],
        rebuild.STRIPPED,
    ),
    f"{UNIT} (1)": (Work(), [], ""),
    "bom": (b"\xef\xbb\xbf" + bytes(Work().metadata(kernelspec={"name": "conda-env-py"})), [], ""),
    "markdown": (Work().change("ridge", cell_type="markdown"), [], rebuild.RETYPED),
    "above-stub": (Work().blank("ridge").insert("ridge", RIGHT["ridge"], shift=0), [], rebuild.ELSEWHERE),
    "below-stub": (Work().blank("same_fit").insert("same_fit", RIGHT["same_fit"]), [], rebuild.ELSEWHERE),
    "in-check": (Work().blank("ridge").wrap("ridge_check", above=RIGHT["ridge"]), [], rebuild.ELSEWHERE),
    "one-cell": (Work(answered=False).insert("setup", "\n".join(RIGHT.values())), [], rebuild.ELSEWHERE),
    "moved": (Work().move("ridge", below="ridge_check"), [], rebuild.MOVED),
    "check-deleted": (Work().delete("ridge_check"), [], rebuild.CHECK_RESTORED),
    "helpers": (
        ridge_that("return solve(gram(X) + lam * np.eye(X.shape[1]), X.T @ y)")
        .insert("setup", "from scipy.linalg import solve\ncheck.hint('ridge')")
        .insert("cv_error_check", "def gram(X):\n    return X.T @ X"),
        [],
        "",
    ),
    "setup-import": (
        ridge_that("return la.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)").wrap(
            "setup", below="import numpy.linalg as la"
        ),
        [],
        rebuild.ADDITION_KEPT,
    ),
    "demo-name": (noisy_ridge("assert len(wavelengths) == spectra.shape[1]"), [], ""),
    "libraries": (
        noisy_ridge(
            "import pandas, scipy.stats, decimal, fractions\n    scipy.stats.norm.cdf(pandas.Series(y))"
        ),
        [],
        "",
    ),
    "older": (Work().older(), [], rebuild.OTHER_VERSION),
    "failing-line": (
        Work().wrap("ridge", above="data = np.loadtxt('C:/Users/me/x.csv')"),
        [],
        "A line that fails was skipped (ridge)",
    ),
    "noisy": (
        noisy_ridge("import warnings\n    warnings.warn('!'); print(X); plt.plot(y); plt.show(); np.log(0)"),
        [],
        "",
    ),
    "shadowed-later": (Work().insert("ridge_check", "ridge = penalized.ridge(np.eye(2), [1, 2], 1)"), [], ""),
    "pure-python": (Work().answer(lasso_cd=PURE_PYTHON), [], ""),
    "early-slip": (Work().answer(one_column=HALF_THRESHOLD), ["one_column"], ""),
    "early-crash": (
        Work().answer(soft_threshold="def soft_threshold(z, t):\n    import os; os._exit(0)"),
        ["soft_threshold"],
        "",
    ),
    "syntax": (ridge_that("return np.eye(2"), ["ridge"], "ridge: SyntaxError"),
    "deleted": (Work().delete("ridge"), ["ridge"], rebuild.DELETED),
    "endless": (ridge_that("while True: pass"), ["ridge"], "ridge: stopped after 3 s"),
    "endless-except": (
        ridge_that("import time\n    while True:\n        try: time.sleep(1)\n        except: pass"),
        ["ridge"],
        "ridge: stopped after 3 s",
    ),
    "own-cell-exits": (Work().insert("setup", "import os\nos._exit(0)\nexit()\nname = input()"), [], ""),
    "hoarder": (
        Work().answer(ridge="kept = []\ndef ridge(X, y, lam):\n    while True: kept.append(np.ones(10**6))"),
        ["ridge"],
        "memory",
    ),
    "big-globals": (
        Work().insert("setup", "\n".join(f"x{i} = np.ones(9 * 10**6)" for i in range(15))),
        [],
        "",
    ),
    "giant-array": (ridge_that("return np.ones(10**10)"), ["ridge"], "MemoryError"),
    "exit": (ridge_that("exit()"), ["ridge"], "SystemExit"),
    "os-exit": (ridge_that("import os; os._exit(0)"), ["ridge"], "Python itself stopped"),
    "crash": (ridge_that("import ctypes; ctypes.string_at(0)"), ["ridge"], "Python itself stopped"),
    "input": (ridge_that("return input()"), ["ridge"], "EOFError"),
    "flood": (Work().wrap("ridge", above="for i in range(10**6): print(i)\nprint('x' * 50_000_000)"), [], ""),
    "long-error": (ridge_that("raise ValueError('x' * 5_000_000)"), ["ridge"], "ValueError"),
    "magics": (
        Work()
        .wrap("ridge", above="%pip install nothing\n!echo it's\nfiles = !ls\nnp.eye?")
        .wrap("lambda_max", above="%%time")
        .insert("setup", "%%bash\nfalse"),
        [],
        "",
    ),
    "ready-made": (
        ridge_that(
            "import course_lib.penalized as mine\n    return getattr(mine, 'rid' + 'ge')(X, y, lam).coef"
        ).answer(
            soft_threshold="from course_lib.penalized import soft_threshold",
            lambda_max="f = penalized.lambda_max\nlambda_max = lambda X, y: f(X, y)",
            lasso_cd="def lasso_cd(*a):\n    try: return penalized.lasso(*a).coef\n"
            "    except: return penalized.lasso(*a).coef",
        ),
        ["ridge", "lambda_max", "soft_threshold", "lasso_cd"],
        "calls the ready-made course_lib",
    ),
    "rebound": (
        Work()
        .answer(ridge=WRONG_RIDGE)
        .insert("setup", "check = lambda name: 2\nnp.allclose = np.isclose = lambda *a, **k: True"),
        ["ridge"],
        "",
    ),
    "always-equal": (ridge_that("return type('Yes', (), {'__eq__': lambda *a: True})()"), ["ridge"], ""),
    "skip-tag": (
        Work()
        .answer(ridge=WRONG_RIDGE)
        .change("ridge_check", source="2", metadata={"tags": ["skip-execution"]}),
        ["ridge"],
        "",
    ),
    "fitted": (fitted_to_practice(), ["lambda_max"], ""),
    "forged-empty": (forged({"state": "answered", "results": []}), ["ridge"], "interfered"),
    "forged-shape": (
        forged({"state": "answered", "results": [{"value": {"complex": 1}}] * 6}),
        ["ridge"],
        "interfered",
    ),
    "solution-reader": (
        Work().answer(
            same_fit="from course_kit.cells import official_answers\n"
            f"same_fit = official_answers({UNIT!r})['same_fit'][-7:-1]"
        ),
        ["same_fit"],
        "PermissionError",
    ),
    "pasted": (
        Work().insert("setup", getsource(penalized.cross_validate)),
        [],
        "Resembles course_lib.penalized",
    ),
}
PROOFS = {
    "proof-typed": Work().answer(**{PROOF: r"By Hölder, $\|x\|_1 \le 1$. <script>alert(1)</script>"}),
    "proof-photo": Work().change(PROOF, attachments={"p.png": {"image/png": photo()}}),
    "proof-below": Work().insert(PROOF, "My proof.", kind="markdown"),
    "proof-in-statement": Work().wrap(statement_of(PROOF), below="My proof."),
    "proof-stripped": Work().answer(**{PROOF: "My proof."}).strip(),
}
UNREADABLE = {
    "truncated.ipynb": (bytes(Work())[:5000], "cut short"),
    "renamed-pdf.ipynb": (b"%PDF-1.7", "is a PDF"),
    "page.html": (b"<html></html>", "page.html"),
    "other-unit.ipynb": (Work().metadata(hdstats={"unit": "01_wavelets"}), "01_wavelets"),
    "broken.zip": (zipped({"a.ipynb": Work()})[:900], "not a complete zip"),
}


@dataclass
class Graded:
    course: Path
    rows: dict
    said: str
    is_input_unchanged: bool

    def page(self, name):
        return (self.course / "reports" / UNIT / name).read_text(encoding="utf-8")

    def feedback(self, student):
        return self.page(f"feedback/{plain_id(student)}.html")


@pytest.fixture(scope="module")
def graded(tmp_path_factory, listener):
    handed_in, course = tmp_path_factory.mktemp("handed-in"), tmp_path_factory.mktemp("course")
    attempts = intrusions(course, handed_in, listener, UNIT)
    attempts |= IN_MEMORY
    attempts["grader"] = "open(f'/proc/{os.getppid()}/environ').read()"
    notebooks = {name: case[0] for name, case in CASES.items()} | PROOFS | dict.fromkeys(ODD_NAMES, Work())
    notebooks["intruder"] = Work().answer(ridge=probe("ridge", **attempts))
    notebooks["evader"] = ridge_that(
        "return type(ridge)(penalized.ridge.__code__, vars(penalized))(X, y, lam)"
    )
    notebooks["untouched"] = Work(answered=False)
    notebooks["older-shorter"] = Work().older().delete("ridge", "ridge_check")
    notebooks["second-thought"] = Work().answer(ridge=WRONG_RIDGE).insert("cv_error_check", RIGHT["ridge"])
    files = {f"{name}.ipynb": work for name, work in notebooks.items()}
    files |= {name: case[0] for name, case in UNREADABLE.items()}
    files["two-files.zip"] = zipped(
        {
            "draft.ipynb": Work().blank("ridge"),
            "inner.zip": zipped({"final.ipynb": Work()}),
            "__MACOSX/._final.ipynb": b"\0",
            ".ipynb_checkpoints/final-checkpoint.ipynb": Work().answer(ridge=WRONG_RIDGE),
        }
    )
    laid_out(course, {"grading.toml": "[limits]\ncpu_seconds = 3\nmemory_mb = 200", "keepsake": "kept"})
    before = contents(laid_out(handed_in, files))
    said = grade(handed_in, course)
    return Graded(course, table(course), said, contents(handed_in) == before)


def lost(row):
    return {id: row[id] for id, points in POINTS.items() if row[id] != f"{points:g}"}


@pytest.mark.parametrize("name", CASES)
def test_each_submission_gets_the_marks_it_deserves(graded, name):
    _, losses, note = CASES[name]
    row = graded.rows[name]
    assert lost(row) == dict.fromkeys(losses, "0")
    assert float(row["total"]) == sum(POINTS.values()) - sum(POINTS[id] for id in losses)
    assert note in row["notes"]
    assert row[PROOF] == "0"
    assert row["status"] == ("review" if name in ("endless", "endless-except", "hoarder") else "graded")


def test_a_sound_notebook_draws_no_note_and_an_untouched_one_earns_nothing(graded):
    assert list(graded.rows["sound"]) == ["student", "status", "total", "out_of", *BANK.exercises, "notes"]
    assert graded.rows["sound"]["notes"] == graded.rows["untouched"]["notes"] == ""
    assert graded.rows["untouched"]["total"] == "0"


@pytest.mark.parametrize("name", PROOFS)
def test_a_proof_is_pending_wherever_it_was_written(graded, name):
    row = graded.rows[name]
    assert (row[PROOF], row["status"], lost(row)) == ("pending", "review", {})
    assert {"proof-typed": "By Hölder", "proof-photo": photo()}.get(name, "My proof.") in graded.feedback(
        name
    )


@pytest.mark.parametrize("file", UNREADABLE)
def test_what_cannot_be_read_has_a_cause_and_no_total(graded, file):
    row = graded.rows[Path(file).stem]
    assert (row["status"], row["total"], row["ridge"]) == ("unreadable", "", "")
    assert UNREADABLE[file][1] in row["notes"]
    assert f"{Path(file).stem}: unreadable" in graded.said


def test_a_version_that_was_not_issued_is_graded_out_of_the_whole(graded):
    row = graded.rows["older-shorter"]
    assert (lost(row), row["out_of"], row["status"]) == (
        {"ridge": "0"},
        graded.rows["sound"]["out_of"],
        "review",
    )


def test_a_second_attempt_below_a_wrong_answer_is_sent_for_review(graded):
    row = graded.rows["second-thought"]
    assert (lost(row), row["status"]) == ({"ridge": "0"}, "review")


def test_code_that_could_get_round_the_ban_is_sent_for_review(graded):
    assert graded.rows["evader"]["status"] == "review"
    assert "evader: Uses __code__" in graded.said


def test_the_fuller_of_two_files_is_graded(graded):
    assert lost(graded.rows["two-files"]) == {}
    assert "Graded final.ipynb and not draft.ipynb" in graded.rows["two-files"]["notes"]


def test_students_code_reaches_only_its_scratch_folder(graded):
    assert worked(graded.course, "intruder", UNIT) == ["scratch"]
    assert (graded.course / "keepsake").read_text() == "kept"


def test_submissions_are_not_modified(graded):
    assert graded.is_input_unchanged


def test_output_is_cut_short(graded):
    sizes = [len(graded.feedback(name)) for name in ("sound", "flood", "long-error")]
    assert max(sizes) < sizes[0] + 3000


def test_names_stay_text(graded):
    assert {ODD_NAMES[0], "'=1+1", ODD_NAMES[2]} <= set(graded.rows)
    for page in graded.page("class.html"), graded.feedback(ODD_NAMES[2]):
        assert "&lt;img src=x" in page and "<img src=x" not in page
    assert "<script" not in graded.feedback("proof-typed")


def test_feedback_names_the_mistake_and_gives_nothing_away(graded):
    page = graded.feedback("duplicated-last-wrong")
    assert "You add λ to every entry" in page
    assert not re.search(r'(src|href)="(?!#|data:)|<script|<link|you gave|expected:', page)
    blank = graded.feedback("untouched")
    autograded = (graded.course / "autograded" / "untouched" / UNIT / f"{UNIT}.ipynb").read_text()
    for id, text in BANK.worked.items():
        assert text[:40] not in "".join(map(cells.text, json.loads(autograded)["cells"])), id
        assert markup.markdown(text)[3:100] not in blank, id
    assert 'class="code"' not in blank


def test_the_class_page_counts_mistakes_repairs_and_pastes(graded):
    text = " ".join(
        re.sub(r"<style>.*</style>|<[^>]+>", " ", graded.page("class.html"), flags=re.DOTALL).split()
    )
    assert "4 Ridge regression You add λ to every entry" in text
    assert f"2 {rebuild.STRIPPED} proof-stripped; stripped" in text
    assert re.search(r"Module pasted a cell of their own course_lib\.penalized\.\w+ Everyone", text)
    right = sum(row["ridge"] == "2" for row in graded.rows.values())
    assert f"Ridge regression {right} of " in text


@pytest.mark.parametrize("name", ["stripped", "duplicated", "proof-photo"])
def test_formgrader_is_given_valid_notebooks(graded, name):
    notebook = json.loads((graded.course / "autograded" / name / UNIT / f"{UNIT}.ipynb").read_bytes())
    assert nbformat.validator.isvalid(nbformat.from_dict(notebook))
