"""The home page in Chromium, over a folder of notebooks in every state."""

import json
import pickle
import re

import nbformat
import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from playwright.sync_api import expect

from course_kit import cells, paths
from course_kit.check.bank import load_bank
from course_kit.drills.catalogue import DRILLS
from course_kit.exam.edition import exam_edition
from course_kit.handout.edition import edition
from course_kit.handout.record import record
from course_kit.notebook import proof_cell
from course_kit.workspace import copy_missing
from tests.lab.notebooks import HALF, INTRODUCTION, answered, place_of, stored
from tools.browser import serving

pytestmark = pytest.mark.slow

MARKUP = "<img src=x onerror=alert(1)>"


def checked(notebook, bank=None):
    """With the outputs of its checks."""
    shell = InteractiveShell.instance()
    try:
        for cell in notebook.cells:
            if cells.grade_id(cell) and not proof_cell.is_proof(cell):
                with capture_output() as shown:
                    shell.run_cell(cell.source, store_history=True)
                cell.outputs = [
                    nbformat.v4.new_output("display_data", one.data, metadata=one.metadata)
                    for one in shown.outputs
                ]
                if bank:
                    shell.user_ns["check"]._bank = bank
    finally:
        InteractiveShell.clear_instance()
    return notebook


@pytest.fixture
def home(page, server, folder):
    """Shows the page over the given files and blank copies of the rest, and gives each unit's card."""
    for path in folder.rglob("*.ipynb"):
        path.unlink()
    copy_missing(folder)

    def show(files):
        for name, content in files.items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_text(content if isinstance(content, str) else json.dumps(content))
        page.goto(server.url("lab"))
        expect(page.locator(".hdstats-next")).to_be_visible()
        return lambda unit: page.locator(f'[data-unit="{unit}"]')

    return show


def statuses(card):
    return card.locator(".hdstats-task i").all_text_contents()


def test_a_new_student_sees_every_unit_and_the_plan_agrees(home, page):
    card = home({})
    expect(page.locator(".hdstats-next")).to_have_text("Begin 0. Introduction")
    titles = dict(zip(page.locator(".hdstats-unit h2").all_text_contents(), paths.units(), strict=True))
    hours, needs = {}, {}
    for unit in paths.units():
        built = cells.read_cells(paths.student_notebook(unit))
        tasks = sum(cells.CHECK in cells.tags(cell) or proof_cell.is_proof(cell) for cell in built)
        assert statuses(card(unit)) == ["not attempted"] * tasks
        facts = card(unit).locator(".hdstats-facts").inner_text()
        hours[unit] = float(re.match(r"About ([\d.]+) hours", facts)[1])
        needs[unit] = [titles[title] for title in facts.partition("Needs ")[2].split("; ") if title]
    assert (hours[INTRODUCTION], hours["01_wavelets"], hours["exam_2021"]) == (1.5, 8, 5)
    # Its opening also links to the chapter that it leads to.
    assert needs["exam_2016"] == ["02_variable_selection", "04_lasso"]

    guide = (paths.PUBLISHED / "docs/instructors.md").read_text(encoding="utf-8")
    weeks = [row.split("|") for row in re.findall(r"^\| \d+ \|.*", guide, re.MULTILINE)]
    spent = dict.fromkeys(hours, 0)
    for week in weeks:
        for unit, time in re.findall(r"`(\w+)`(?:[^`]*\(([\d.]+) h\))?", week[2]):
            assert all(spent[needed] == hours[needed] for needed in needs[unit])
            spent[unit] += float(time or 0)
        assert set(re.findall(r"`(\w+)`", week[4])) <= DRILLS.keys()
    assert len(weeks) == 12 and all(spent[unit] == hours[unit] for unit in hours if spent[unit] or unit < "1")


def test_what_is_done_is_read_from_the_files_and_a_finger_goes_on(home, page, server):
    timed = f"%%time\n{cells.official_answers(INTRODUCTION)['support']}"
    notebook = checked(
        answered(INTRODUCTION, [*HALF, "blind_directions"], support=timed, regime='regime = "zz"  # à voir')
    )
    notebook.cells[place_of(notebook, "blind_directions")].source += " + 1"
    notebook.cells.insert(
        place_of(notebook, "too_few_rows") + 1, nbformat.v4.new_markdown_cell("By rank.", id="mine")
    )
    lasso, exam = stored("format-1", "04_lasso"), stored("format-1-exams", "exam_2016")
    # As a student has it: only the cells in view are drawn.
    assert page.request.put(
        server.url("lab/api/settings/@jupyterlab/notebook-extension:tracker"), data={"raw": "{}"}
    ).ok
    page.set_viewport_size({"width": 768, "height": 1024})
    card = home(
        {
            "old/04_lasso.backup-1.ipynb": lasso,
            "old/my lasso.ipynb": lasso,
            "exam_2016/exam_2016.ipynb": exam,
            f"{INTRODUCTION}/{INTRODUCTION}.ipynb": notebook,
        }
    )
    expect(card(INTRODUCTION)).to_contain_text(
        "4 of 9 exercises done · 7 of 14 points · 1 of 2 proofs written"
    )
    assert {"wrong", "not checked yet"} < set(statuses(card(INTRODUCTION)))
    # The table saved in that notebook says "36 of the 40 points".
    expect(card("04_lasso")).to_contain_text(
        "20 of 22 exercises done · 36 of 40 points · 1 of 1 proof written"
    )
    expect(card("04_lasso")).to_contain_text(
        "This is old/my lasso.ipynb. You also have 04_lasso/04_lasso.ipynb"
    )
    expect(card("04_lasso")).not_to_contain_text("backup")
    expect(card("exam_2016")).to_contain_text(
        "0 of 22 exercises done · 0 of 36 points · 0 of 4 proofs written"
    )
    expect(page.locator(".hdstats-next")).to_contain_text("Go on with 0. Introduction")
    assert page.request.get(server.url("api/kernels")).json() == []

    assert page.locator("#hdstats-home").evaluate("home => home.scrollWidth <= home.clientWidth")
    card(INTRODUCTION).locator("summary").tap()
    row = card(INTRODUCTION).get_by_role("button", name="The best m terms")
    assert row.bounding_box()["height"] >= 44
    row.tap()
    expect(page.locator(".jp-Cell.jp-mod-active", has_text="def nearest_sparse")).to_be_in_viewport()


def test_hand_outs_exams_and_damaged_notebooks(home, page):
    student = paths.student_notebook("03_model_selection").read_bytes()
    handed_out = json.loads(edition(student, {}, ["03_model_selection"], with_solutions=False))
    recorded = checked(
        answered(INTRODUCTION, ["support", "regime"]), pickle.loads(record(load_bank(INTRODUCTION)))
    )
    exam = nbformat.reads(exam_edition("exam_2017").notebook, 4)
    next(filter(proof_cell.is_proof, exam.cells)).source += "\nBy convexity."
    stripped = stored("format-1", "04_lasso")
    stripped.metadata = {}
    for cell in stripped.cells:
        cell.metadata = {}
    stripped.cells = [cell for cell in stripped.cells if cell.id != "cv_error_check"]
    stripped.cells[0].source = f"# {MARKUP}"
    card = home(
        {
            "03_model_selection/03_model_selection.ipynb": handed_out,
            "01_wavelets/01_wavelets.ipynb": '{"cells": [{"cell_',
            "05_multiple_testing/05_multiple_testing.ipynb": "",
            "04_lasso/04_lasso.ipynb": stripped,
            f"{INTRODUCTION}/{INTRODUCTION}.ipynb": recorded,
            "notes.ipynb": nbformat.v4.new_notebook(),
            "exam_2017-exam/exam_2017.ipynb": exam,
        }
    )
    expect(card("03_model_selection")).to_contain_text("Needs chapter 2")
    expect(card("03_model_selection").locator("summary")).not_to_contain_text("point")
    expect(card(INTRODUCTION)).to_contain_text(
        "2 of 9 exercises done · 1 of 13 points · 1 point to be marked"
    )
    for unit in "01_wavelets", "05_multiple_testing":
        expect(card(unit)).to_contain_text(f"{unit}.ipynb cannot be read")
    expect(card("04_lasso")).to_contain_text("36 of 40 points · 1 of 1 proof written")
    assert statuses(card("04_lasso")).count("cell missing") == 1
    expect(card("04_lasso").locator("h2")).to_have_text(MARKUP)
    sat, practice = card("exam_2017").all()
    expect(sat).to_contain_text(re.compile("Exam: marked after you hand in.*1 of 22 proofs written"))
    expect(practice).to_contain_text("0 of 22 proofs written")
    expect(page.locator(".hdstats-next")).to_contain_text("Go on with")
    assert page.locator(".hdstats-unit").count() == len(paths.units()) + 1


def test_on_a_hub_it_waits_in_the_launcher(page, tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTERHUB_USER", "ann")
    with serving("lab", tmp_path) as hub:
        page.goto(hub.url("lab"))
        entry = page.locator(".jp-LauncherCard", has_text="Course home")
        expect(entry).to_be_visible()
        assert page.locator("#hdstats-home").count() == 0
        entry.click()
        expect(page.locator(".hdstats-next")).to_have_text("Begin 0. Introduction")
