"""Drills in Chromium."""

import nbformat
import pytest
from playwright.sync_api import expect

from tools.browser import (
    BROKEN_FORMULA,
    CHROMIUM,
    NO_CHROMIUM,
    PATIENCE_SECONDS,
    Notebook,
    chromium_page,
    serving,
)

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not CHROMIUM, reason=NO_CHROMIUM)]
expect.set_options(timeout=1000 * PATIENCE_SECONDS)

DRILL = 'from course_kit import checker\n\ncheck = checker("05_multiple_testing")\npanel = check.drill("bh")'
# As on a crowded hub, the kernel is slower than the student types.
SLOW_KERNEL = '\nimport time\npanel.box.observe(lambda change: time.sleep(0.3), "value")\npanel'
EVERY_TEXT = """\
import numpy as np
from course_kit.check.cards import Card
from course_kit.drills.catalogue import DRILLS

problems = [drill.draw(np.random.default_rng(0)) for drill in DRILLS.values()]
texts = [text for one in problems for text in (one.statement, *one.steps, *one.slips)]
Card("All", "\\n\\n".join([*texts, "Sentinel $x$."]))"""


def test_a_student_drills_and_every_formula_renders(tmp_path):
    cells = [nbformat.v4.new_code_cell(source) for source in (DRILL + SLOW_KERNEL, EVERY_TEXT)]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), tmp_path / "drills.ipynb")
    with serving("lab", tmp_path) as server, chromium_page() as page:
        notebook = Notebook(page, server, "drills.ipynb")
        notebook.run(panel := notebook.cell("check.drill"))
        box, cards = panel.get_by_placeholder("Your answer"), panel.locator(".hdstats-card")
        box.press_sequentially("none")
        box.press("Enter")
        expect(cards.nth(1)).to_contain_text("Wrong")
        for count in 1, 2:
            panel.get_by_text("Show a step").click()
            expect(cards.nth(2)).to_contain_text(f"step {count} of 4")
        expect(cards.nth(2).locator("table mjx-container").first).to_be_visible()
        panel.get_by_text("Another", exact=True).click()
        expect(cards).to_have_count(1)
        expect(box).to_have_value("")
        # Half an answer is not judged on a click elsewhere. Enter judges it later, though it has not changed.
        box.fill("what?")
        box.blur()
        panel.get_by_text("Show a step").click()
        expect(cards.nth(1)).to_contain_text("step 1 of 4")
        box.press("Enter")
        expect(cards.nth(1)).to_contain_text("Not read")
        panel.locator("select").select_option(label="Mixed revision")
        expect(cards.first).to_contain_text("1 of 6")

        notebook.run(everything := notebook.cell("Sentinel"))
        card = everything.locator(".hdstats-card")
        card.locator("p", has_text="Sentinel").locator("mjx-container").wait_for(state="attached")
        assert page.locator(BROKEN_FORMULA).count() == 0
        assert [line for line in card.inner_text().splitlines() if "$" in line or line.startswith("| ")] == []
