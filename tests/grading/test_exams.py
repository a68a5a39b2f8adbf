"""An exam is handed out, sat, marked on the page and exported, and is never taken for practice."""

import json
import pickle
import re
from functools import cache
from itertools import pairwise

import pytest

from course_kit import cells, paths
from course_kit.check.bank import load_bank
from course_kit.check.keys import OWN_SCALE
from course_kit.exam.edition import exam_edition
from course_kit.notebook import proof_cell
from tests.grading.marker import Server, marking, pdf, sheet
from tests.grading.submissions import UNIT, Work, hdstats, laid_out
from tests.grading.systems import participant, upload, worksheet
from tests.kit.test_handout import checked, command, python, secret_texts, unzip
from tests.kit.test_papers import NOTEBOOK_TALK, QUESTIONS

EXAM, TOTAL = "exam_2017", "44"
ONE, TWO, THREE = (
    upload(f"Test {name}", n, f"{EXAM}.ipynb") for n, name in enumerate(["One", "Two", "Three"], 1)
)
FALSE_LINE = r"So $CX = 2I_p$."


@cache
def notebook():
    return exam_edition(EXAM).notebook


def sat(text="A proof."):
    work = Work(EXAM, answered=False, saved=notebook())
    return work.answer(P2_2_a=f"%%proof P2 2(a)\n{text}")


def practice(mark=""):
    return Work(EXAM).metadata(saved=mark)


def scans(*names):
    return {name.replace(".ipynb", ".pdf"): pdf(sheet(name)) for name in names}


def out_of(lecturer):
    return [row["out_of"] for row in lecturer.rows(EXAM).values()]


def files_of(handout):
    return {
        path.relative_to(handout).as_posix(): path.read_bytes()
        for path in handout.rglob("*")
        if path.is_file()
    }


@pytest.mark.parametrize("unit", QUESTIONS)
def test_the_hand_out_is_the_paper_alone_with_a_cell_under_every_question(unit, tmp_path):
    files, bank = files_of(unzip(tmp_path, unit, "--exam")), load_bank(unit)
    cover, set_up, *paper, _ = json.loads(files[f"notebooks/{unit}/{unit}.ipynb"])["cells"]
    answers = [(above, cell) for above, cell in pairwise(paper) if cell["cell_type"] == "code"]
    assert len(answers) == QUESTIONS[unit] and "explore" not in cells.text(set_up)
    for above, cell in answers:
        label = proof_cell.label(cells.text(cell))
        assert cells.text(above).startswith(f"#### ✎ {label} ({bank.rubrics[label].points:g} point")
        assert not proof_cell.text(cells.text(cell))
    assert re.match(r"### (Problem|Exercise) 1", cells.text(paper[0])) and "Duration" in cells.text(cover)
    texts = [cells.text(cell).replace("✎", "") for cell in paper if cell["cell_type"] == "markdown"]
    assert not re.search(NOTEBOOK_TALK, "\n".join(texts))

    assert not [name for name in files if re.search("course_lib|explore/|solutions|proofs/settings", name)]
    (record,) = [pickle.loads(data) for name, data in files.items() if name.endswith(".pickle")]
    assert not (
        record.keys or record.worked or record.rubrics or any(q.setting for q in record.questions.values())
    )
    everything = b"".join(files.values())
    assert not [text for text in secret_texts(unit) if len(text) > 40 and text.encode() in everything]


def test_nothing_in_the_hand_out_names_the_procedure_that_2017_asks_for(tmp_path):
    files = files_of(unzip(tmp_path, EXAM, "--exam"))
    assert [name for name, data in files.items() if re.search(rb"(?i)elastic", data)] == []


RUN = """
import nbclient, nbformat
notebook = nbformat.read({path!r}, 4)
next(cell for cell in notebook.cells if cell.id == "P2_2_a").source = {answer!r}
for name in "hint", "solution", "notation":
    notebook.cells.append(nbformat.v4.new_code_cell(f"check.{{name}}('P2 2(a)')"))
nbclient.execute(notebook)
print([output.get("data", output) for cell in notebook.cells for output in cell.get("outputs", [])])
"""


def test_in_a_kernel_a_false_line_is_only_typeset(tmp_path):
    handout = unzip(tmp_path, EXAM, "--exam")
    answer = f"%%proof P2 2(a)\n{FALSE_LINE}"
    shown = python(handout, RUN.format(path=f"notebooks/{EXAM}/{EXAM}.ipynb", answer=answer))
    assert r"\\(CX = 2I_p\\)" in shown and shown.count("**Not in an exam**") == 3
    assert not re.search("false|overset|counter|Traceback", shown)


@pytest.mark.parametrize("unit", [unit for unit in paths.units() if unit not in QUESTIONS])
def test_a_unit_with_no_paper_is_whole_and_says_only_well_formed(unit, tmp_path):
    handout, bank = unzip(tmp_path, unit, "--exam"), load_bank(unit)
    handed_out = cells.read_cells(handout / f"notebooks/{unit}/{unit}.ipynb")
    assert cells.points(handed_out) == cells.points(cells.read_cells(paths.student_notebook(unit)))
    assert not re.search(r"check\.(hint|solution)", "".join(map(cells.text, handed_out)))
    (record,) = [path.read_bytes() for path in handout.rglob("*.pickle")]
    assert b"Recorded" not in record
    assert not [hint for one in bank.exercises.values() for hint in one.hints if hint.encode() in record]

    right = cells.official_answers(unit)
    (set_up,) = [cells.text(cell) for cell in handed_out if cells.SETUP in cells.tags(cell)]
    code = "\n".join(
        [set_up, *right.values(), f"print(*(check.verdict(id).status for id in {list(right)}), sep=',')"]
    )
    assert python(handout, code).strip().split(",") == ["well formed"] * len(right)


def test_a_wrong_function_is_well_formed_and_one_that_fails_is_shown_no_result(tmp_path):
    handout = unzip(tmp_path, UNIT, "--exam")
    told = "verdict = check.verdict('ridge'); print(verdict.status, verdict.cause, verdict.evidence)"
    assert checked(handout, UNIT, f"def ridge(X, y, lam): return X.T @ y\n{told}").strip() == "well formed"
    failed = checked(handout, UNIT, f"def ridge(X, y, lam): return 1 / 0\n{told}")
    assert "ZeroDivisionError" in failed and not re.search("(?i)expected|Traceback", failed)


def test_lab_and_update_keep_an_exam_apart_from_the_same_unit_for_practice(tmp_path):
    mine = laid_out(tmp_path / "mine", {f"{EXAM}/{EXAM}.ipynb": practice()})
    handout = unzip(tmp_path, EXAM, "--exam")
    lab = "import course_kit.lab.server as j; j.open_lab = print; from course_kit.cli import app; app()"
    told = python(handout, lab, "lab", mine)
    assert f"The exam is {EXAM}-exam" in told and "Out of date" not in told
    exam = mine / f"{EXAM}-exam/{EXAM}.ipynb"
    exam.write_bytes(bytes(sat("My proof.").answer(P1_1="%%proof P1 1\nMy first.").older()))
    assert f"Updated {EXAM}" in command(handout, "update", mine)
    answers = {cell["id"]: proof_cell.text(cells.text(cell)) for cell in cells.read_cells(exam)}
    assert (answers["P1_1"], answers["P2_2_a"]) == ("My first.", "My proof.")
    assert len(answers) == len(sat().cells) and "up to date" in command(handout, "update", mine)
    assert (mine / EXAM / f"{EXAM}.ipynb").read_bytes() == bytes(practice())


def test_an_exam_cannot_come_with_its_solutions(tmp_path):
    run = hdstats("bundle", EXAM, "--exam", "--practice", "--out", tmp_path / "x.zip")
    assert run.exit_code == 1 and not (tmp_path / "x.zip").exists()


def test_a_sat_exam_is_marked_on_the_page_and_exported(lecturer, browser):
    handed_out = (unzip(lecturer.home, EXAM, "--exam") / f"notebooks/{EXAM}/{EXAM}.ipynb").read_bytes()
    typed = Work(EXAM, False, handed_out).answer(P2_2_a=f"%%proof P2 2(a)\n{FALSE_LINE}")
    other = Work(EXAM, False, handed_out).answer(
        P2_2_a="%%proof P2 2(a)\nBy bias.", P2_3_e="%%proof P2 3(e)\nShort."
    )
    roster = worksheet(participant(1, "Test One"), participant(2, "Test Two"), maximum="44.00")
    assert "3 answers to mark" in lecturer.grade({ONE: typed, TWO: other}, roster, unit=EXAM)
    with Server(lecturer.course) as server, marking(browser, server.url) as marker:
        assert marker["question"].locator("option").count() == QUESTIONS[EXAM]
        marker.go_to("Test One", "P2_2_a")
        assert marker["scale"].inner_text() == OWN_SCALE and "Prove that" in marker["statement"].inner_text()
        assert "guided" not in marker["reference"].inner_text()
        marker["relations"].get_by_text("false").first.wait_for()
        marker.press("1")
        marker.go_to("Test Two", "P2_2_a")
        marker.press("a")
        marker.go_to("Test Two", "P2_3_e")
        marker.press("f")
        marker.saved()
        assert "2 of 2 students are final" in marker.export()
    assert lecturer.moodle(EXAM) == {1: "0.5", 2: "5"} and out_of(lecturer) == [TOTAL, TOTAL]
    assert lecturer.exported() == {(EXAM, "test-one-1"): 0.5, (EXAM, "test-two-2"): 5}
    feedback = lecturer.page("feedback/test-one-1.html", EXAM)
    assert "0.5 / 44" in feedback and OWN_SCALE in feedback
    assert "out of 44" in lecturer.term()


def test_no_edit_changes_what_a_student_is_graded_out_of(lecturer):
    lecturer.grade({ONE: sat()}, unit=EXAM)
    earlier = next(iter(json.loads((paths.PUBLISHED / "solutions/issued.json").read_text())[EXAM]))
    questions = list(exam_edition(EXAM).bank.exercises)
    cut = sat().delete(*questions[:9]).metadata(hdstats={"unit": EXAM, "version": earlier})
    reweighed = sat()
    reweighed["P1_1"]["metadata"]["nbgrader"]["points"] = 0
    works = cut, reweighed, sat().strip(), practice(), practice().metadata(hdstats={"exam": True})
    lecturer.grade(
        {upload(f"Test Number{n}", n, "a.ipynb"): work for n, work in enumerate(works, 2)}, unit=EXAM
    )
    assert out_of(lecturer) == [TOTAL] * 6
    notes = {name[-1]: row["notes"] for name, row in lecturer.rows(EXAM).items()}
    assert [name for name, note in notes.items() if "the notebook for practice" in note] == ["5"]
    assert "not known to have been issued" in notes["2"] and "To mark: P2_2_a;" in notes["4"]


def test_an_exam_among_notebooks_for_practice_is_a_doubt(lecturer):
    lecturer.grade({ONE: practice()}, unit=EXAM)
    assert "Test Two: Handed in the exam" in lecturer.grade({TWO: sat()}, unit=EXAM)
    assert out_of(lecturer) == ["50", "50"] and lecturer.marks(EXAM)["Test Two"][0] == "review"


def test_a_mixed_first_download_waits_for_the_instructors_word(lecturer):
    mixed = {ONE: sat(), TWO: practice(), THREE: practice("other")}
    assert "exam = true or exam = false" in lecturer.refused(mixed, unit=EXAM)
    assert not list(lecturer.course.glob("received/*/*/*"))
    lecturer.configure(f"[{EXAM}]\nexam = true")
    assert "2 to look at" in lecturer.grade(mixed, unit=EXAM) and out_of(lecturer) == [TOTAL] * 3
    lecturer.configure(f"[{EXAM}]\nexam = false")
    assert "says otherwise" in lecturer.refused(unit=EXAM)


def test_the_first_to_hand_in_cannot_turn_an_exam_into_practice(lecturer):
    lecturer.configure("")
    unzip(lecturer.home, EXAM, "--exam", "--course", lecturer.course)
    assert "not clear whether" in lecturer.refused({ONE: practice()}, unit=EXAM)
    assert "2 submissions of the exam" in lecturer.grade({TWO: sat(), THREE: sat("Another.")}, unit=EXAM)


def test_earlier_practice_is_never_mixed_with_the_exam_and_a_copy_counts_both(lecturer):
    lecturer.grade({ONE: practice(), TWO: practice("other")}, unit=EXAM)
    before, course = lecturer.rows(EXAM), ["--course", lecturer.course]
    for download in {ONE: sat(), TWO: sat("Another.")}, scans(ONE, TWO):
        assert "already holds work" in lecturer.refused(download, unit=EXAM)
    run = hdstats("bundle", EXAM, "--exam", *course, "--out", lecturer.home / "x.zip")
    assert "already holds work" in run.output and not (lecturer.home / "x.zip").exists()
    lecturer.grade(unit=EXAM)
    assert lecturer.rows(EXAM) == before

    source = paths.source(EXAM).read_text(encoding="utf-8").replace(f'checker("{EXAM}")', 'checker("final")')
    laid_out(lecturer.course, {"solutions/final/final.py": source})
    assert hdstats("build", "final", *course).exit_code == 0
    blank = (unzip(lecturer.home, "final", "--exam", *course) / "notebooks/final/final.ipynb").read_bytes()
    lecturer.grade({upload("Test One", 1, "final.ipynb"): blank}, unit="final")
    assert "out of 94" in lecturer.term()


def test_scripts_on_paper_are_marked_on_the_papers_questions(lecturer):
    assert "not clear whether" in lecturer.refused(scans(ONE), unit=EXAM)
    assert "44 answers to mark" in lecturer.grade(scans(ONE, TWO), unit=EXAM)
    assert out_of(lecturer) == [TOTAL, TOTAL]


def test_settings_for_the_practice_exercises_never_weigh_the_exam(lecturer):
    lecturer.configure(f'[{EXAM}]\nonly = ["good_event_proof"]')
    assert "good_event_proof" in lecturer.refused({ONE: sat()}, unit=EXAM)
    assert not list(lecturer.course.glob("received/*/*/*"))


def test_a_unit_with_no_paper_is_graded_on_its_exercises(lecturer):
    handout = unzip(lecturer.home, UNIT, "--exam")
    work = Work(saved=(handout / f"notebooks/{UNIT}/{UNIT}.ipynb").read_bytes())
    assert "of the exam" in lecturer.grade({upload("Test One", 1): work})
    assert lecturer.marks() == {"Test One": ("graded", "41")}
