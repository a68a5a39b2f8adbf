"""The browser edition as a student uses it, with no network."""

import csv
import json
import re
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from course_kit.site.pyodide import MAKERS_URL
from tests.site.building import IN_CHROMIUM, build, hdstats
from tools.browser import PATIENCE_SECONDS, chromium
from tools.hosting import PYODIDE, SiteNotebook, hosting, run_in_a_kernel

pytestmark = IN_CHROMIUM
expect.set_options(timeout=1000 * PATIENCE_SECONDS)

LASSO = "04_lasso/04_lasso.ipynb"
RIGHT = "def soft_threshold(z, t): return z - np.clip(z, -t, t)  # ß 😀"
HARD = "def soft_threshold(z, t): return z * (abs(z) > t)"


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    """A host's folder and its address. The Lasso's site is in `week/`."""
    root = tmp_path_factory.mktemp("host")
    build(root / "week", "04_lasso", "--pyodide", PYODIDE)
    with hosting(root) as address:
        yield root, address


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@contextmanager
def visitor(browser, address):
    """A page in a new profile, and the addresses elsewhere that it has asked for, none of which it reaches."""
    elsewhere = []

    def stand_in(route):
        elsewhere.append(url := route.request.url)
        if url.startswith(MAKERS_URL):
            file = PYODIDE / url.removeprefix(MAKERS_URL)
            route.fulfill(path=file, headers={"Access-Control-Allow-Origin": "*"})
        else:
            route.abort()

    with browser.new_context(viewport={"width": 1280, "height": 1000}) as context:
        context.set_default_timeout(1000 * PATIENCE_SECONDS)
        context.route(lambda url: url.startswith("http") and not url.startswith(address), stand_in)
        yield context.new_page(), elsewhere


def opened(page, site, path=LASSO):
    page.goto(f"{site}lab/index.html?path={path}")
    return SiteNotebook(page, path)


def type_in(notebook, old, new):
    notebook.edit(notebook.cell(old), new)


def stored(page, path):
    get = "path => jupyterapp.serviceManager.contents.get(path, {content: true}).then(file => file.content)"
    return json.dumps(page.evaluate(get, path), ensure_ascii=False)


def wait_until_stored(page, path, text):
    for _ in range(4 * PATIENCE_SECONDS):
        if text in stored(page, path):
            return
        page.wait_for_timeout(250)
    raise AssertionError(f"{text!r} was not saved")


def download(page, folder):
    with page.expect_download() as coming:
        page.get_by_role("button", name="Download to hand in").click()
    coming.value.save_as(path := folder / coming.value.suggested_filename)
    return path


def bring_back(page, path):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Bring back a saved file").click()
    chooser.value.set_files(path)


def dismiss(page, text):
    expect(page.locator(".jp-Dialog")).to_contain_text(text)
    page.locator(".jp-Dialog").get_by_role("button", name="Ok").click()
    expect(page.locator(".jp-Dialog")).to_have_count(0)


def test_a_student_goes_from_the_link_to_a_mark(host, browser, tmp_path):
    _, address = host
    with visitor(browser, address) as (page, elsewhere):
        page.goto(f"{address}week/")
        expect(page.locator("#hdstats-site")).to_contain_text("saved in this browser only")
        page.locator(".hdstats-next").click()
        notebook = SiteNotebook(page, LASSO)
        notebook.run(notebook.cell("checker("))
        for answer, verdict in (HARD, "This is hard thresholding"), (RIGHT, "Right · 1 / 1 point"):
            notebook.run(notebook.cell("def soft_threshold"), answer)
            notebook.run(check := notebook.cell('check("soft_threshold")'))
            expect(check.locator(".hdstats-card")).to_contain_text(verdict)

        notebook.run(explorer := notebook.cell("explore.path("))
        picture = explorer.locator(".widget-gridbox")
        expect(picture).to_contain_text("variables in the model")
        text = picture.text_content()
        explorer.locator(".noUi-handle").click()
        page.keyboard.press("ArrowLeft")
        expect(picture).not_to_have_text(text)
        text = picture.text_content()
        explorer.locator(".noUi-base").click(position={"x": 5, "y": 2})
        expect(picture).not_to_have_text(text)

        proof = notebook.cell("%%proof sharper_slow_bound")
        notebook.run(proof, "%%proof sharper_slow_bound\nWe have $\\|2y\\|^2 = 2\\|y\\|^2$.")
        expect(proof.locator(".hdstats-proof")).to_contain_text("the right side is half the left")

        notebook.run(drill := notebook.cell("check.drill("), "check.drill('holm')")
        drill.get_by_placeholder("Your answer").fill("none")
        drill.get_by_role("button", name="Check").click()
        expect(drill.locator(".hdstats-card").nth(1)).to_contain_text("Wrong")
        assert notebook.errors.all_text_contents() == []
        wait_until_stored(page, LASSO, "check.drill('holm')")

        page.goto(f"{address}week/")
        expect(page.locator(".hdstats-next")).to_contain_text("Go on")
        assert "holm missed" in stored(page, ".jupyter/hdstats/drills.txt")
        hand_in = download(page, tmp_path)
        assert elsewhere == []

    assert hand_in.name == "04_lasso.ipynb"
    (tmp_path / "in").mkdir()
    hand_in.rename(tmp_path / "in" / "Ann Lee.ipynb")
    result = hdstats("grade", "04_lasso", tmp_path / "in", "--course", tmp_path / "class", "--unconfined")
    assert result.exit_code == 0, result.output
    with open(tmp_path / "class/reports/04_lasso/grades.csv", encoding="utf-8-sig") as file:
        (row,) = csv.DictReader(file)
    assert float(row["soft_threshold"]) == 1 and float(row["safe_lambda"]) == 0


def test_an_endless_loop_stops_and_nothing_is_lost(host, browser):
    _, address = host
    with visitor(browser, address) as (page, _):
        notebook = opened(page, f"{address}week/")
        stop = page.locator('.jp-NotebookPanel-toolbar [data-command="notebook:interrupt-kernel"]')
        cell = notebook.cell("def soft_threshold")
        output = cell.locator(".jp-OutputArea")

        notebook.run(cell, "kept = 41\nwhile True: print('again')")
        expect(output).to_contain_text("The rest of this output is left out")
        stop.click()
        expect(output).to_contain_text("KeyboardInterrupt")
        notebook.run(cell, "kept + 1")
        expect(output).to_contain_text("42")

        # This one swallows the interruption. A loop that opens a `try` can be interrupted just outside it.
        spin = "def spin():\n    print('begun')\n    while True: abs(1)"
        stubborn = f"{spin}\nwhile True:\n    try: spin()\n    except: pass"
        notebook.run(cell, stubborn)
        expect(output).to_contain_text("begun")
        stop.click()
        page.get_by_role("button", name="Restart Python").click()
        expect(cell).to_contain_text("except: pass")
        page.wait_for_function("jupyterapp.shell.currentWidget.sessionContext.kernelDisplayStatus === 'idle'")
        notebook.run(cell, "print('kept' in dir(), 6 * 7)")
        expect(output).to_contain_text("False 42")


@pytest.mark.slow
def test_a_student_who_comes_back_runs_any_cell_first_and_hands_in_the_latest(host, browser):
    root, address = host
    build(root / "two", "00_introduction", "04_lasso", "--pyodide", PYODIDE)
    site, introduction = f"{address}two/", "00_introduction/00_introduction.ipynb"
    with visitor(browser, address) as (page, _):
        notebook = opened(page, site, introduction)
        type_in(notebook, "def support", "def support(beta): return np.flatnonzero(beta)")
        type_in(notebook, "def noise_errors", "def noise_errors(n, r, sigma): return (n - r")
        wait_until_stored(page, introduction, "return (n - r")

        notebook = opened(page, site, introduction)
        notebook.run(progress := notebook.cell("check.progress()"))
        expect(progress).to_contain_text("1 of the 14 points")
        type_in(notebook, "blind_directions =", "blind_directions = 1")
        notebook.menu("Run", "Run All Cells")
        wait_until_stored(page, introduction, "1 of the 13 points")

        type_in(opened(page, site), "def soft_threshold", RIGHT)
        wait_until_stored(page, LASSO, RIGHT)
        page.goto(site)
        expect(page.locator('[data-unit="00_introduction"]')).to_contain_text("2 of 9 exercises done")
        expect(page.locator(".jp-DirListing-item")).to_have_count(2)
        assert " ago" not in page.locator(".jp-DirListing-content").inner_text()
        page.get_by_role("button", name="Download to hand in").click()
        expect(page.locator(".jp-Dialog select")).to_have_value(LASSO)


def test_a_saved_file_comes_back_and_the_present_one_is_kept(host, browser, tmp_path):
    _, address = host
    with visitor(browser, address) as (page, _):
        notebook = opened(page, f"{address}week/")
        type_in(notebook, "def soft_threshold", RIGHT)
        saved = download(page, tmp_path).rename(tmp_path / "04_lasso (3).ipynb")
        type_in(notebook, "def soft_threshold", HARD)

        whole = saved.read_text(encoding="utf-8")
        for text, why in (
            (whole[:5000], "is not a notebook, or is damaged"),
            ('{"cells": []}', "is not a notebook of this course"),
            (whole.replace('"unit": ', '"exam": true, "unit": '), "as an exam, which this site lacks"),
        ):
            (tmp_path / "bad.ipynb").write_text(text, encoding="utf-8")
            bring_back(page, tmp_path / "bad.ipynb")
            dismiss(page, why)

        bring_back(page, saved)
        dismiss(page, "kept as 04_lasso/04_lasso.backup-1.ipynb")
        expect(SiteNotebook(page, LASSO).cell("def soft_threshold")).to_contain_text("np.clip")
        assert RIGHT in stored(page, LASSO) and HARD in stored(page, "04_lasso/04_lasso.backup-1.ipynb")


@pytest.mark.slow
def test_work_outlives_each_new_site_and_is_never_mixed(host, browser):
    root, address = host
    folder, site = shutil.copytree(root / "week", root / "term"), f"{address}term/"
    with visitor(browser, address) as (page, _):
        type_in(opened(page, site), "def soft_threshold", RIGHT)
        wait_until_stored(page, LASSO, RIGHT)
        opened(page, f"{address}week/")
        assert RIGHT not in stored(page, LASSO)

        build(folder, "04_lasso", "--exam", "--pyodide", PYODIDE)
        exam = "04_lasso-exam/04_lasso-exam.ipynb"
        notebook = opened(page, site, exam)
        assert RIGHT not in stored(page, exam) and '"04_lasso"' in stored(page, "")
        notebook.run(notebook.cell("checker("))
        notebook.run(notebook.cell("def soft_threshold"), HARD)
        notebook.run(check := notebook.cell('check("soft_threshold")'))
        expect(check.locator(".hdstats-card")).to_contain_text("ell formed")
        wait_until_stored(page, exam, HARD)

        # With this unit on the site, the Lasso's text gains a link to it.
        link = "../02_variable_selection/"
        build(folder, "02_variable_selection", "04_lasso", "--pyodide", PYODIDE)
        page.goto(site)
        expect(page.locator(".hdstats-corrected")).to_contain_text("04_lasso has been corrected")
        assert RIGHT in stored(page, LASSO) and link not in stored(page, LASSO)
        page.get_by_role("button", name="Update, keeping my answers").click()
        dismiss(page, "04_lasso is up to date")
        expect(page.locator(".hdstats-corrected")).to_have_count(0)
        assert RIGHT in stored(page, LASSO) and link in stored(page, LASSO)
        assert link not in stored(page, "04_lasso/04_lasso.backup-1.ipynb") and HARD in stored(page, exam)


def test_by_default_python_comes_from_its_makers_and_only_what_is_needed(host, browser):
    root, address = host
    build(root / "exam", "exam_2017", "--exam")
    with visitor(browser, address) as (page, elsewhere):
        path = "exam_2017-exam/exam_2017-exam.ipynb"
        notebook = opened(page, f"{address}exam/", path)
        notebook.run(notebook.cell("checker("))
        proof = notebook.cell("%%proof")
        label = proof.locator(".cm-line").first.text_content()
        notebook.run(proof, f"{label}\nPlainly $x^2 \\ge 0$.")
        expect(proof.locator(".jp-OutputArea mjx-container").first).to_be_visible()
        assert f"{MAKERS_URL}pyodide.asm.wasm" in elsewhere
        assert all(url.startswith(MAKERS_URL) for url in elsewhere)
        assert [url for url in elsewhere if "scipy" in url or "pandas" in url or "matplotlib-3" in url] == []


def test_a_check_needs_neither_matplotlib_nor_scipy_and_both_come_when_used(host, browser):
    root, address = host
    build(root / "makers", "04_lasso")
    with visitor(browser, address) as (page, _):
        page.context.route(
            heavy := re.compile(r"/(matplotlib-3|scipy|openblas)"), lambda route: route.abort()
        )
        notebook = opened(page, f"{address}makers/")
        notebook.run(notebook.cell("def soft_threshold"), RIGHT)
        notebook.run(check := notebook.cell('check("soft_threshold")'))
        expect(check.locator(".hdstats-card")).to_contain_text("Right")
        assert notebook.errors.all_text_contents() == []

        # The course's style holds though only pyplot is named.
        both = "print(plt.rcParams['font.size'], penalized.lasso_path([[1]], [3], [2]).coefs, type(explore))"
        notebook.run(cell := notebook.cell("def soft_threshold"), both)
        expect(cell).to_contain_text("matplotlib could not be fetched")
        page.context.unroute(heavy)
        notebook.run(cell)
        expect(cell).to_contain_text("9.5 [[2.]] <class 'module'>")


def test_a_banned_routine_is_noticed_though_the_answer_is_first_to_fetch_it(host, browser):
    _, address = host
    with visitor(browser, address) as (page, _):
        page.goto(f"{address}week/lab/index.html")
        outputs = run_in_a_kernel(
            page,
            "from course_kit import checker\ncheck = checker('04_lasso')",
            "def standardize_columns(X):\n    from scipy.stats import zscore\n    return zscore(X)",
            "print(check.verdict('standardize_columns').message)",
        )
    assert "ready-made routine" in "".join(output["text"] for output in outputs if output["kind"] == "stdout")


@pytest.mark.slow
def test_a_practice_site_has_its_solutions_and_reads_the_students_own_files(host, browser, tmp_path):
    root, address = host
    build(root / "practice", "04_lasso", "--practice", "--pyodide", PYODIDE)
    (tmp_path / "mine.csv").write_text("y;a;b\n1,5;2;3\n2,5;4;1\n0;1;7\n")
    with visitor(browser, address) as (page, _):
        page.goto(f"{address}practice/")
        page.locator(".jp-FileBrowser-toolbar").wait_for()
        with page.expect_file_chooser() as chooser:
            page.locator('.jp-FileBrowser-toolbar [data-jp-item-name="uploader"]').click()
        chooser.value.set_files(tmp_path / "mine.csv")
        page.locator(".jp-DirListing-item", has_text="mine.csv").wait_for()
        outputs = run_in_a_kernel(
            page,
            "from course_kit import checker\nchecker('04_lasso').solution('soft_threshold')",
            "from course_lib import tables\nprint(tables.read_regression('mine.csv', 'y'))",
            # A package that the course has no use for, and whose compiled code needs SciPy's.
            "from sklearn.linear_model import Lasso\nprint(Lasso(0.5).fit([[-1], [1]], [-2, 2]).coef_)",
        )
    assert [output for output in outputs if output["kind"] == "error"] == []
    shown = "".join(output["text"] for output in outputs)
    assert "Worked solution" in shown and "2.5" in shown and "[1.5]" in shown
