"""A student restarts, reloads, closes the tab and comes back, in Chromium."""

import json
import os

import nbformat
import pytest
from playwright.sync_api import expect

from course_kit import cells, paths
from course_kit.notebook.parse import parse
from course_kit.notebook.rebuild import rebuild
from tests.lab.notebooks import (
    HALF,
    INTRODUCTION,
    answered,
    excerpt,
    place_of,
    stored,
    until,
    without_text,
    write,
)
from tools.browser import Notebook

pytestmark = pytest.mark.slow

SET_UP = f'from course_kit import checker\n\ncheck = checker("{INTRODUCTION}")'
PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="
DROP = """(target, [data, type]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))], "ma photo (1).png", {type}));
    const events = ["dragover", "drop"].map((name) => new DragEvent(name, {dataTransfer, bubbles: true, cancelable: true}));
    return events.map((event) => target.dispatchEvent(event));
}"""


@pytest.fixture
def path(folder, request):
    return folder / f"{request.function.__name__}.ipynb"


@pytest.fixture
def opened(page, server, path):
    # JupyterLab's own saving, every two minutes, never comes.
    page.add_init_script(
        "{const wait = setTimeout; setTimeout = (act, ms, ...rest) => ms === 120000 ? 0 : wait(act, ms, ...rest)}"
    )

    def open(notebook):
        return Notebook(page, server, write(notebook, path).name)

    return open


def of_code(*sources):
    made = [nbformat.v4.new_code_cell(source) for source in sources]
    return nbformat.v4.new_notebook(
        cells=made, metadata={"kernelspec": answered(INTRODUCTION).metadata.kernelspec}
    )


def restart(notebook):
    notebook.menu("Kernel", "Restart Kernel…")
    with notebook.page.expect_response(lambda response: "/restart" in response.url):
        notebook.page.locator(".jp-Dialog .jp-mod-accept").click()
    notebook.page.get_by_text("(ipykernel) | Idle").wait_for()


def saved_text(path):
    return json.dumps(json.loads(path.read_bytes()), ensure_ascii=False)


def test_progress_checks_and_proofs_need_nothing_run_before_them(opened, page):
    notebook = opened(
        without_text(answered(INTRODUCTION, HALF, too_few_rows="%%proof too_few_rows\nBy rank, if it is so."))
    )
    progress = notebook.cell("check.progress()")
    notebook.run(progress)
    expect(progress).to_contain_text("7 of the 14 points")
    expect(progress).to_contain_text("written, for your instructor")
    restart(notebook)
    notebook.run(proof := notebook.cell("%%proof too_few_rows"))
    expect(proof.locator(".jp-OutputArea")).to_contain_text("By rank")
    # As Python, "if" and "is" would be keywords.
    expect(proof.locator(".cm-line").last.locator("span")).to_have_count(0)
    notebook.run(check := notebook.cell('check("two_stories")'))
    expect(check).to_contain_text("Right · 2 / 2")
    notebook.run(progress)
    expect(progress.locator(".jp-InputPrompt")).to_have_text("[3]:")
    expect(progress).to_contain_text("7 of the 14 points")
    assert notebook.errors.count() == 0


def test_a_half_typed_answer_costs_only_its_own_exercise(opened):
    typed = {"support": "def support(beta):\n    return np.flatnonzero(", "regime": "regime = abc"}
    notebook = opened(without_text(answered(INTRODUCTION, HALF, **typed)))
    notebook.menu("Run", "Run All Cells")
    expect(notebook.cell("check.progress()")).to_contain_text("6 of the 14 points")
    expect(notebook.cell('check("support")')).to_contain_text("Your answer cell failed")
    expect(notebook.cell('check("nearest_sparse")')).to_contain_text("Right")
    expect(notebook.cell("check.progress()")).to_contain_text("not written")


@pytest.mark.parametrize(
    "sources",
    [
        (SET_UP, "raise KeyboardInterrupt"),
        (SET_UP, "def support(beta): raise KeyboardInterrupt\ncheck('support')"),
        ("1 / 0",),
    ],
    ids=["stop", "stop in a check", "not of the course"],
)
def test_run_all_still_ends(opened, sources):
    notebook = opened(of_code(*sources, "went_on = True", "print('went on:', 'went_on' in dir())"))
    notebook.menu("Run", "Run All Cells")
    notebook.errors.first.wait_for()
    expect(notebook.page.locator(".jp-InputPrompt", has_text="*")).to_have_count(0)
    notebook.run(last := notebook.cell("print("))
    expect(last.locator(".jp-OutputArea")).to_contain_text("went on: False")
    expect(notebook.cell("went_on = True").locator(".jp-InputPrompt")).to_have_text("[ ]:")


def test_an_explorer_slides_outlives_a_reload_and_leaves_its_still(opened, page, server, path):
    notebook = opened(excerpt(answered(INTRODUCTION), "# 0. Intro", "explore.fitting_noise("))
    notebook.run(explorer := notebook.cell("explore.fitting_noise("))
    readout, bar = explorer.locator(".widget-readout").first, explorer.locator(".noUi-base").first
    start = readout.inner_text()
    bar.click(position={"x": bar.bounding_box()["width"] - 12, "y": 2})
    expect(readout).not_to_have_text(start)
    for is_after_the_picture in False, False, True:
        if is_after_the_picture:
            explorer.locator(".jp-OutputArea-output").click()
        before = readout.inner_text()
        page.keyboard.press("ArrowLeft")
        expect(readout).not_to_have_text(before)
    expect(page.locator(".jp-collapseHeadingButton.jp-mod-collapsed")).to_have_count(0)

    until(page, lambda: "widget-view" in saved_text(path))
    live = path.read_bytes()
    page.reload()
    expect(explorer.locator(".noUi-handle").first).to_be_visible()
    restart(notebook)
    expect(explorer).to_contain_text("This is a still. Run this cell")

    page.goto("about:blank")
    path.with_name("reopened.ipynb").write_bytes(live)
    notebook = Notebook(page, server, "reopened.ipynb")
    expect(explorer).to_contain_text("This is a still. Run this cell")
    expect(explorer.locator(".jp-OutputArea :is(img, svg)").first).to_be_visible()
    expect(page.get_by_text("model not found")).to_have_count(0)
    notebook.run(explorer)
    expect(explorer.locator(".noUi-handle").first).to_be_visible()


def test_on_a_phone_an_explorer_is_legible_and_slides_by_touch(opened, page):
    page.set_viewport_size({"width": 390, "height": 800})
    notebook = opened(excerpt(answered(INTRODUCTION), "explore.fitting_noise("))
    # The key that closes the list of files has opened it, since a narrow page starts without.
    page.keyboard.press("Control+b")
    notebook.run(explorer := notebook.cell("explore.fitting_noise("))
    bar, picture = explorer.locator(".noUi-base"), explorer.locator(".widget-gridbox")
    label, caption = picture.locator("text", has_text="observation"), picture.get_by_text("Error on the same")
    expect(label).to_be_visible()
    before = caption.text_content()
    bar.tap(position={"x": bar.bounding_box()["width"] - 12, "y": 2})
    expect(caption).not_to_have_text(before)
    assert label.bounding_box()["height"] >= 10
    assert picture.evaluate("box => (box.scrollLeft = 1e4) && box.scrollLeft") > 0
    assert picture.evaluate("box => box.querySelector('i').parentNode.offsetWidth <= box.clientWidth")
    assert page.locator("#jp-top-panel").evaluate("bar => bar.scrollWidth <= bar.clientWidth")


def test_the_ladder_is_drawn_with_the_projection_that_is_pressed(opened):
    projections = ["haar_projection", "shannon_projection"]
    notebook = opened(excerpt(answered("01_wavelets", projections), *projections))
    notebook.run(ladder := notebook.cell("explore.ladder("))
    expect(ladder).to_contain_text("Drawn with your haar_projection.")
    ladder.get_by_role("button", name="Shannon").click()
    expect(ladder).to_contain_text("Drawn with your shannon_projection.")


def test_an_own_table_gets_one_sentence_and_then_its_columns_names(opened, folder):
    rows = [f"{k % 7};{k * k % 11};{k % 7 + k % 3}" for k in range(30)]
    (folder / "mine.csv").write_text("\n".join(["âge;poids;prix", *rows]), encoding="cp1252")
    notebook = opened(short := excerpt(answered("04_lasso"), "file_name = None"))
    source = short.cells[-1].source.replace("None", '"mine.csv"', 1)
    notebook.run(cell := notebook.cell("file_name ="), source)
    expect(notebook.errors).to_contain_text("choose from 'âge', 'poids', 'prix'")
    assert len(notebook.errors.inner_text().strip().splitlines()) == 1
    notebook.run(cell, source.replace('"y"', '"prix"'))
    expect(cell.locator("svg text", has_text="poids")).to_be_visible()


def test_a_drill_says_how_to_bring_it_back(opened):
    notebook = opened(of_code(SET_UP, "check.drill('bh')"))
    notebook.run(drill := notebook.cell("check.drill"))
    expect(drill.get_by_placeholder("Your answer")).to_be_visible()
    restart(notebook)
    expect(drill.locator(".jp-OutputArea")).to_have_text("Run this cell to bring it back.")
    notebook.run(drill)
    expect(drill.get_by_placeholder("Your answer")).to_be_visible()


def test_a_verdict_and_typing_are_saved_unasked_and_the_home_page_follows(opened, page, path):
    id, right = next(iter(cells.official_answers("05_multiple_testing").items()))
    notebook = opened(short := excerpt(answered("05_multiple_testing"), id))
    place = place_of(short, id)
    notebook.run(notebook.cells.nth(place), right)
    notebook.run(notebook.cells.nth(place + 1))
    until(page, lambda: "✓ Right" in saved_text(path))
    row = page.locator('[data-unit="05_multiple_testing"] .hdstats-task').first
    page.get_by_role("tab", name="Course home").click()
    expect(row).to_have_attribute("data-status", "right")

    page.get_by_role("tab", name=path.name).click()
    notebook.cells.nth(place).locator(".cm-content").click()
    page.keyboard.press("Control+End")
    page.keyboard.insert_text(" + 1  # é")
    page.get_by_role("tab", name="Course home").click()
    expect(row).to_have_attribute("data-status", "not checked yet")

    page.get_by_role("tab", name=path.name).click()
    for sign in "abc":
        notebook.run(notebook.cells.nth(place), f"typed = '{sign}'")
        page.keyboard.press("Control+s")
    until(page, lambda: "typed = 'c'" in saved_text(path))
    assert page.locator(".jp-Dialog").count() == 0 and not [*path.parent.glob(f"{path.stem}.backup-*")]


def test_a_tab_that_is_closed_on_a_verdict_loses_nothing(opened, page, server, path):
    id, right = next(iter(cells.official_answers("03_model_selection").items()))
    notebook = opened(short := excerpt(answered("03_model_selection"), id))
    place = place_of(short, id)
    notebook.run(notebook.cells.nth(place), right)
    # Only the save that follows a run is left: the one that follows a change never comes.
    page.evaluate(
        "{const wait = setTimeout; setTimeout = (act, ms, ...rest) => ms === 2000 ? 0 : wait(act, ms, ...rest)}"
    )
    notebook.run(notebook.cells.nth(place + 1))
    until(page, lambda: "✓ Right" in saved_text(path))
    later = page.context.new_page()
    page.close()
    later.goto(server.url("lab") + "&reset")
    row = later.locator('[data-unit="03_model_selection"] .hdstats-task').first
    expect(row).to_have_attribute("data-status", "right")


def test_a_file_that_was_updated_is_never_saved_over(opened, page, path):
    notebook = opened(of_code(SET_UP, "mine = 1"))
    notebook.run(notebook.cell("mine ="), "mine = 2\nprint('mine is', mine)")
    expect(notebook.cell("mine =").locator(".jp-InputPrompt")).to_have_text("[1]:")
    until(page, lambda: "mine is 2" in saved_text(path))
    expect(page.locator(".lm-TabBar-tab.jp-mod-dirty")).to_have_count(0)
    os.replace(write(of_code(SET_UP, "mine = 2", "corrected = 1"), path.with_suffix(".new")), path)
    notebook.cell("mine =").locator(".cm-content").click()
    page.keyboard.insert_text("# typed late")
    expect(page.get_by_text("Your last edits are in")).to_be_visible()
    expect(notebook.cell("corrected = 1")).to_be_visible()
    # The student has their place, and has not noticed yet. As commands, these keys would cut and delete cells.
    expect(page.locator(".jp-Cell.jp-mod-active")).to_contain_text("mine = 2")
    page.keyboard.type("xdd")
    assert notebook.cells.count() == 3 and "xdd" not in "".join(notebook.cells.all_text_contents())
    (backup,) = path.parent.glob(f"{path.stem}.backup-*.ipynb")
    assert "typed late" in saved_text(backup) and "corrected = 1" in saved_text(path)

    expect(page.locator(".lm-TabBar-tab.jp-mod-dirty")).to_have_count(0)
    os.replace(write(of_code(SET_UP, "corrected = 2"), path.with_suffix(".new")), path)
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(notebook.cell("corrected = 2")).to_be_visible()
    assert page.locator(".jp-Dialog").count() == 0 and len([*path.parent.glob(f"{path.stem}.backup-*")]) == 1


def test_a_dropped_photo_counts_as_the_proof(opened, page, path):
    notebook = opened(excerpt(answered(INTRODUCTION), "%%proof too_few_rows"))
    proof = notebook.cell("%%proof too_few_rows").locator(".cm-content")
    # False means that the browser was kept from opening the file.
    assert proof.evaluate(DROP, [PIXEL, "application/pdf"]) == [False, False]
    expect(page.get_by_text("Only pictures go into a notebook")).to_be_visible()
    assert proof.evaluate(DROP, [PIXEL, "image/png"]) == [False, False]
    expect(page.get_by_alt_text("Photo")).to_have_attribute("src", f"data:image/png;base64,{PIXEL}")
    until(page, lambda: PIXEL in saved_text(path))
    master = parse(paths.student_notebook(INTRODUCTION).read_bytes())
    assert rebuild(parse(path.read_bytes()), master).attempted == {"too_few_rows"}


def test_an_edit_undoes_a_verdict_of_the_first_release(opened, page):
    notebook = opened(excerpt(stored("format-1", "04_lasso"), "standardize_columns", "soft_threshold"))
    notebook.cell("def standardize_columns").locator(".cm-content").click()
    page.keyboard.press("Control+End")
    page.keyboard.insert_text(" + 1")
    page.get_by_role("tab", name="Course home").click()
    expect(page.locator('[data-unit="04_lasso"] summary')).to_contain_text("1 of 3 exercises done")


def test_a_table_from_excel_is_uploaded_with_no_alarm(page, server, folder):
    table = "année;prix\n2020;3,5 €\n".encode("cp1252")
    page.goto(server.url("lab") + "&reset")
    page.locator(".hdstats-next").wait_for()
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Upload Files").click()
    chooser.value.set_files({"name": "prix.csv", "mimeType": "text/csv", "buffer": table})
    expect(page.get_by_text("Uploaded prix.csv")).to_be_visible()
    assert (folder / "prix.csv").read_bytes() == table and page.locator(".jp-Dialog").count() == 0
