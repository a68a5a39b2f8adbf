"""Mark a proof in formgrader, in Chromium, with no network."""

from base64 import b64decode

import pytest

from course_kit.check.bank import load_bank
from course_kit.grading.sandbox import confine
from tests.grading.submissions import PROOF, UNIT, Work, grade, hdstats, laid_out, photo, table
from tools.browser import CHROMIUM, NO_CHROMIUM, chromium_page, serving

TEXT = "By Hölder, $\\|x\\|_1 \\le 1$.\n\n<img src=x onerror='window.ran = true'>\n\n![p](attachment:p.png)"


def test_formgrader_needs_a_graded_folder(tmp_path):
    assert "Run `hdstats grade`" in hdstats("formgrader", "--course", tmp_path).output


@pytest.mark.skipif(not CHROMIUM, reason=NO_CHROMIUM)
@pytest.mark.skipif(bool(confine.obstacle()), reason="this system cannot confine code")
def test_a_proof_is_marked_beside_its_model_and_the_mark_is_exported(tmp_path):
    work = Work().change(PROOF, source=TEXT, attachments={"p.png": {"image/png": photo()}})
    work.insert("study_report_check", "The rest is down here.", kind="markdown")
    files = {"<b>Zoé.ipynb": work, "<b>Zoé.png": b64decode(photo()), "<b>Zoé.odt": b"A text"}
    grade(laid_out(tmp_path / "in", files), course := tmp_path / "[M2] stats? 100%25")
    with serving("formgrader", "--course", course) as server, chromium_page() as page:
        page.route(lambda url: not url.startswith("http://127.0.0.1"), lambda route: route.abort())
        errors = []
        page.on("pageerror", errors.append)
        page.goto(server.url(""))
        for address in f"**/gradebook/{UNIT}", f"**/gradebook/{UNIT}/{UNIT}":
            page.locator("#main-table").get_by_role("link", name=UNIT).click()
            page.wait_for_url(address)
        with page.expect_response("**/api/grades*"), page.expect_response("**/api/comments*"):
            page.get_by_role("link", name="Submission #1").click()

        theirs, ours = page.locator(".student-proof"), page.locator(".model-proof")
        left, right = theirs.bounding_box(), ours.bounding_box()
        assert (
            left["x"] + left["width"] <= right["x"] and left["y"] == right["y"] < page.viewport_size["height"]
        )
        assert ours.locator("li").count() == len(load_bank(UNIT).keys[PROOF].criteria)
        assert "Hölder's inequality" in ours.inner_text()
        assert theirs.locator("math").count() == 1
        assert theirs.locator("img").evaluate_all("all => all.map(one => one.naturalWidth)") == [240, 240]
        assert "The rest is down here." in theirs.inner_text()
        assert theirs.locator("a[download$='.odt']").count() == 1
        assert "<img src=x" in theirs.inner_text() and not page.evaluate("window.ran")

        page.wait_for_function("window.formgrader?.grades?.loaded && formgrader.comments.loaded")
        for field, value in (f"input#{PROOF}", "2.5"), (f"#{PROOF}-comment", "Part (b) is missing."):
            with page.expect_response(lambda response: response.request.method == "PUT"):
                page.locator(field).fill(value)
                page.locator(field).blur()

    assert errors == []
    grade(None, course)
    row = table(course)["<b>Zoé"]
    assert (row["status"], row[PROOF], row["total"]) == ("graded", "2.5", "42.5")
    (feedback,) = course.glob("reports/*/feedback/*.html")
    assert "Part (b) is missing." in feedback.read_text(encoding="utf-8")
