"""`hdstats lab` in Chromium, as a student uses it."""

import nbformat
import pytest
from playwright.sync_api import expect

from course_kit import cells, paths
from tests.grading.test_markup import texts_of
from tools.browser import (
    BROKEN_FORMULA,
    CHROMIUM,
    NO_CHROMIUM,
    PATIENCE_SECONDS,
    Notebook,
    chromium_page,
    serving,
)

pytestmark = pytest.mark.skipif(not CHROMIUM, reason=NO_CHROMIUM)
expect.set_options(timeout=1000 * PATIENCE_SECONDS)


def test_a_student_works_through_the_lasso(tmp_path):
    with serving("lab", tmp_path / "cours d'été") as server, chromium_page() as page:
        notebook = Notebook(page, server, "04_lasso/04_lasso.ipynb")
        assert page.locator(".lm-MenuBar").get_by_text("Nbgrader").count() == 0
        notebook.run_all()
        assert notebook.errors.all_text_contents() == []
        untouched = page.locator(".hdstats-card", has_text="Put your answer in place of")
        expect(untouched).to_have_count(len(cells.answers(paths.student_notebook("04_lasso"))))

        answer, check = notebook.cell("def soft_threshold"), notebook.cell('check("soft_threshold")')
        notebook.run(answer, "def soft_threshold(z, t): return z * (abs(z) > t)")
        notebook.run(check)
        expect(check.locator(".hdstats-card")).to_contain_text("This is hard thresholding")
        for title in "Hint 1 of", "Hint 2 of", "Worked solution, step 1":
            assert check.locator("details:not([open]) > summary:visible").count() == 1
            check.get_by_text(title).click()
        expect(check.locator("details[open] details[open] details[open] mjx-container").first).to_be_visible()
        notebook.run(answer, "def soft_threshold(z, t): return z - np.clip(z, -t, t)")
        notebook.run(check)
        expect(check.locator(".hdstats-card")).to_contain_text("Right · 1 / 1 point")

        proof = notebook.cell("%%proof")
        expect(proof.locator(".hdstats-card")).to_contain_text("Not attempted")
        notebook.run(proof, "%%proof sharper_slow_bound\n" + "A long line of prose. " * 20)
        expect(proof.locator(".jp-OutputArea")).to_contain_text("A long line of prose.")
        assert proof.locator(".cm-scroller").evaluate("view => view.scrollWidth <= view.clientWidth")

        explorer = notebook.cell("explore.path(")
        picture = explorer.locator(".widget-gridbox")
        expect(picture).to_contain_text("variables in the model")
        text, before = picture.text_content(), picture.screenshot()
        explorer.locator(".noUi-handle").press("ArrowLeft")
        expect(picture).not_to_have_text(text)
        assert picture.screenshot() != before

        answer, explorer = notebook.cell("def one_column"), notebook.cell("explore.descent(")
        for body, words in ("1 / 0", "which fails (ZeroDivisionError"), ("1.25", "Now at (1.250, 1.250)"):
            prompt = answer.locator(".jp-InputPrompt")
            count = prompt.text_content()
            notebook.run(answer, f"def one_column(x, r, lam): return {body}")
            expect(prompt).not_to_have_text(count)
            expect(prompt).not_to_contain_text("*")
            explorer.locator(".noUi-handle").first.press("ArrowRight")
            expect(explorer).to_contain_text(words)
            expect(explorer.locator("svg text", has_text="One coordinate at a time")).to_be_visible()


def test_a_proof_comes_back_typeset_and_marked_and_its_text_stays_text(tmp_path):
    with serving("lab", tmp_path) as server, chromium_page() as page:
        notebook = Notebook(page, server, "00_introduction/00_introduction.ipynb")
        notebook.run(notebook.cell("checker("))
        proof = notebook.cell("%%proof E1 1")
        card = proof.locator(".hdstats-proof")
        markup = r"<img src=x onerror=alert(1)> [a](javascript:alert(1)) $\href{javascript:alert(1)}{b}$"
        notebook.run(
            proof,
            f"%%proof E1 1\nWe have $\\|2y\\|^2 = 2\\|y\\|^2$.\n\ny - Xb = eps + X(beta* - b)\n\n{markup}",
        )
        expect(card).to_contain_text("the right side is half the left")
        expect(card.locator("mjx-container mjx-mover").first).to_be_visible()
        expect(card).to_contain_text("no counter-example found (1)")
        assert card.locator("img, a").count() == 0 and notebook.errors.count() == 0


@pytest.mark.slow
def test_every_formula_renders_in_jupyterlab(tmp_path):
    """Those of the notebooks, and those of the hints, verdicts and solutions that appear on request."""
    for unit in paths.units():
        notebook = nbformat.read(paths.student_notebook(unit), 4)
        texts = [cell.source for cell in notebook.cells if cell.cell_type == "markdown"]
        texts += dict.fromkeys(text for text in texts_of(unit) if "$" in text)
        notebook.cells = [nbformat.v4.new_markdown_cell("\n\n".join([*texts, "Sentinel $x$."]))]
        nbformat.write(notebook, tmp_path / f"{unit}.ipynb")
    with serving("lab", tmp_path) as server, chromium_page() as page:
        for unit in paths.units():
            page.goto(server.url(f"lab/tree/{unit}.ipynb") + "&reset")
            shown = page.locator(".jp-MarkdownOutput:visible")
            shown.locator("p", has_text="Sentinel").locator("mjx-container").wait_for(state="attached")
            assert page.locator(BROKEN_FORMULA).count() == 0, unit
            prose = shown.evaluate(
                "cell => (cell.querySelectorAll('pre, code').forEach(x => x.remove()), cell.innerText)"
            )
            assert [line for line in prose.splitlines() if "$" in line] == [], unit
