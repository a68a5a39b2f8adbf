"""`hdstats lab` in Chromium, as a student uses it."""

import pytest
from playwright.sync_api import expect

from course_kit import cells, paths
from tools.browser import CHROMIUM, NO_CHROMIUM, PATIENCE_SECONDS, Notebook, chromium_page, serving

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
        notebook.run(answer, "def soft_threshold(z, t): return z - np.clip(z, -t, t)")
        notebook.run(check)
        expect(check.locator(".hdstats-card")).to_contain_text("Right · 1 / 1 point")

        explorer = notebook.cell("explore.path(")
        picture = explorer.locator("img.widget-image")
        source, before = picture.get_attribute("src"), picture.screenshot()
        explorer.locator(".noUi-handle").press("ArrowLeft")
        expect(picture).not_to_have_attribute("src", source)
        assert picture.screenshot() != before
