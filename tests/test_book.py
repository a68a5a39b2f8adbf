"""The book, built whole and read in Chromium from files."""

from urllib.parse import unquote, urldefrag, urlparse
from urllib.request import url2pathname

import pytest
from bs4 import BeautifulSoup

from course_kit import cells, paths
from course_kit.book.chapter import chapter
from course_kit.book.site import build_site
from course_kit.errors import CourseError
from tools.browser import CHROMIUM, NO_CHROMIUM, chromium_page

needs_chromium = pytest.mark.skipif(not CHROMIUM, reason=NO_CHROMIUM)


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    out = tmp_path_factory.mktemp("beside") / "le livre"
    build_site(paths.units(), out)
    assert list(out.parent.iterdir()) == [out]
    return out


def test_a_folder_with_other_files_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(CourseError, match="holds other files"):
        build_site(["04_lasso"], tmp_path)


def test_each_question_is_followed_by_its_folded_solution_and_no_cell():
    shown = [cell.source for cell in chapter("exam_2016", []).cells]
    assert not any("%%proof" in text for text in shown)
    for label in "P1 2(a)", "P1 2(b)", "P2 7":
        place = next(place for place, text in enumerate(shown) if f"**{label}.**" in text)
        assert shown[place + 1].startswith("<details") and "Solution" in shown[place + 1]


@pytest.mark.slow
def test_no_link_is_dead(book):
    pages = {path: BeautifulSoup(path.read_bytes(), "html.parser") for path in book.rglob("*.html")}
    pages = {path: page for path, page in pages.items() if "_static" not in path.parts}
    anchors = {path: {"", *(tag["id"] for tag in page.select("[id]"))} for path, page in pages.items()}
    dead = []
    for path, page in pages.items():
        for link in (tag.get("href") or tag["src"] for tag in page.select("a[href], img[src]")):
            if not urlparse(link).scheme:
                address, anchor = urldefrag(link)
                target = (path.parent / url2pathname(address)).resolve() if address else path
                if not target.exists() or unquote(anchor) not in anchors.get(target, {""}):
                    dead.append(f"{path.name}: {link}")
    assert dead == []


@pytest.mark.slow
@needs_chromium
def test_each_unit_reads_offline_with_its_formulas_stills_and_folded_solutions(book):
    with chromium_page() as page:
        outside = []
        page.route("http*://**", lambda route: (outside.append(route.request.url), route.abort()))
        for unit in paths.units():
            page.goto((book / unit / f"{unit}.html").as_uri())
            page.evaluate("MathJax.startup.promise")
            assert page.locator(".math").count() == page.locator(".math:has(mjx-container)").count() > 0
            broken = page.locator('[data-mjx-error], [data-mml-node="mtext"][fill="red"]')
            assert broken.evaluate_all("all => all.map(x => x.closest('mjx-container').textContent)") == [], (
                unit
            )
            assert page.locator("article :is(p, li, td)", has_text="$").all_text_contents() == [], unit

            tags = [
                tag for cell in cells.read_cells(paths.student_notebook(unit)) for tag in cells.tags(cell)
            ]
            assert page.locator(".tag_explorer img").count() == tags.count(cells.EXPLORER), unit
            assert page.locator("summary", has_text="Solution").count() >= tags.count(cells.ANSWER), unit
            assert page.locator("article details[open]").count() == 0

        page.goto((book / "search.html").as_uri() + "?q=subgradient")
        page.locator("#search-results a", has_text="The Lasso").first.wait_for()
        page.goto((book / "penalized.html").as_uri())
        assert page.locator('[id="course_lib.penalized.lasso_path"]').count() == 1
        assert outside == []
