"""The book, read in Chromium from files: one of two private units, and among the slow tests the whole course."""

import gzip
import re
import shutil
from base64 import b64decode
from urllib.parse import unquote, urldefrag, urlparse
from urllib.request import url2pathname

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from course_kit import cells, paths
from course_kit.book.folder import replace_book
from course_kit.book.formulas import pieces
from course_kit.book.site import build_site
from tests.grading.submissions import hdstats, laid_out
from tests.kit.test_handout import secret_texts

pytestmark = pytest.mark.slow

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
WAIT = 60_000
SETUP = """\
# %% tags=["setup"]
import numpy as np

from course_kit import checker
from course_kit.explore import Answer, Explorer, Yours, figure, slider

check = checker("{}")
"""
FILLER = "\n\n".join(f"Paragraph {k} says $x_{{{k}}} = \\frac{{1}}{{2}}$ and no more." for k in range(60))
LONG = " + ".join(rf"\|X_{k} \beta\|^2" for k in range(9))
QUIZ = rf'''
# %% [markdown]
r"""
## First

Here is a long one: $f(\beta) = {LONG}$, and one with no joint: $\sqrt{{{LONG}}}$.
$$g(\beta) = {LONG}$$

{FILLER}
"""

# %% [markdown] exercise="scaled" points=2
r"""
Scale it.

::: hint
A nudge about $x$.
:::
::: worked
The aardvark multiplies.
:::
"""

# %% tags=["answer"]
def scaled(x):
    ### BEGIN SOLUTION
    return 271828 * x
    ### END SOLUTION

# %% tags=["judge"]
Formula(cases=at_random(x=(0.1, 0.9)))

# %% tags=["demo"]
print(scaled(2) + 1)

# %% tags=["demo"]
check.solution("scaled")

# %% tags=["explorer"]
def line(slope):
    fig, ax = figure(size=(6, 3))
    (curve,) = ax.plot([0, 1], [0, 1])

    def update(k):
        curve.set_ydata([0, 1 / slope(k)])
        return f"The slope is {{slope(k)}}."

    return Explorer(fig, update, k=slider("k", [3, 4, 5], start=3))

line(lambda k: k)

# %% tags=["explorer"]
line(Yours(scaled, Answer("quiz", "scaled")))

# %% tags=["explorer"]
def half():
    fig, ax = figure(size=(6, 3))
    (curve,) = ax.plot([0, 1], [0, 1])

    def update(k):
        curve.set_ydata([0, 1 / k])
        return f"Scaled, it is {{Answer('quiz', 'scaled')(k)}}."

    return Explorer(fig, update, k=slider("k", [3, 4], start=3))

half()

# %% tags=["demo"]
fig, axes = figure(2)
for ax in axes:
    ax.plot([0, 1])
fig

# %% [markdown]
r"""
## Second

**E1 1.** Prove it.

::: hint E1 1
Start from the end.
:::
::: rubric E1 1
- 1: Names the bandicoot.
:::
::: worked E1 1
The capybara proves it.
:::

<details><summary>Aside</summary>

A folded word on Théorème zebras.
</details>

{FILLER}
"""

# %% tags=["demo"]
check.drill()
'''
OTHER = '''
# %% [markdown] exercise="why"
"""
Why?

::: rubric
- 1: Because of the dormouse.
:::
"""
'''
# The code, the worked texts, the rubrics, a cell's output, and an explorer's caption at two positions.
SECRETS = ["271828", "aardvark", "bandicoot", "capybara", "dormouse", "543657", "815484", "1359140"]


def run(*arguments):
    done = hdstats(*arguments)
    assert done.exit_code == 0, done.output
    return done.output


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    sources = {"quiz": QUIZ, "other": OTHER}
    files = {f"solutions/{unit}/{unit}.py": SETUP.format(unit) + text for unit, text in sources.items()}
    folder = tmp_path_factory.mktemp("course")
    laid_out(folder, files)
    run("build", "--course", folder)
    return folder


@pytest.fixture(scope="module")
def practice(course, tmp_path_factory):
    out = tmp_path_factory.mktemp("beside") / "le livre"
    assert "WITH solutions" in run("book", "quiz", "other", "--practice", "--course", course, "--out", out)
    assert list(out.parent.iterdir()) == [out]
    return out


@pytest.fixture(scope="module")
def book(course, practice, tmp_path_factory):
    """Built over the one with solutions."""
    out = shutil.copytree(practice, tmp_path_factory.mktemp("over") / "le livre")
    assert "without solutions" in run("book", "quiz", "--course", course, "--out", out)
    return out


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    out = tmp_path_factory.mktemp("whole")
    build_site(paths.units(), out)
    return out


@pytest.fixture
def phone(browser):
    page, faults = browser.new_page(**PHONE), []
    page.set_default_timeout(WAIT)
    page.on("pageerror", lambda error: faults.append(error.message))
    page.on("console", lambda line: line.type == "error" and faults.append(line.text))
    page.route("http*://**", lambda route: (faults.append(route.request.url), route.abort()))
    yield page
    page.close()
    assert faults == []


def visit(page, path):
    page.goto(path.as_uri())
    page.evaluate("window.MathJax?.startup?.promise")


def everything(book):
    """The text of every file, with the explorers' frames unpacked, but for the themes and course_lib."""
    texts = []
    for path in book.rglob("*"):
        if path.is_file() and not {"_static", "_images", "_modules"} & set(path.relative_to(book).parts):
            text = path.read_text("utf-8", errors="replace")
            if path.parent.suffix == ".frames":
                text = gzip.decompress(b64decode(text.split('"')[3])).decode()
            texts.append(BeautifulSoup(text, "html.parser").get_text() if path.suffix == ".html" else text)
    return "\n".join(texts)


def test_only_a_practice_book_holds_solutions_or_what_they_compute(book, practice):
    with_solutions, without = everything(practice), everything(book)
    assert [secret for secret in SECRETS if secret in with_solutions] == SECRETS
    assert [secret for secret in SECRETS if secret in without] == []
    assert not [path for path in book.rglob("*") if path.suffix in (".ipynb", ".py", ".pickle", ".doctree")]


def test_what_is_withheld_is_said_and_the_hints_and_drills_stay(book, practice):
    page = BeautifulSoup((book / "quiz/quiz.html").read_bytes(), "html.parser").article
    assert [remark.get_text() for remark in page.select(".in-notebook")] == [
        "This cell needs your answers: run it in the notebook.",
        "This explorer would give scaled away. It works in the notebook, with your own answer.",
        "Part of this explorer would give scaled away. It works in the notebook, with your own answer.",
    ]
    folds = [fold.get_text() for fold in page.select("details")]
    for text in "A nudge about", "Start from the end.", "Step 1 of":
        assert any(text in fold for fold in folds)
    assert "run this cell" not in everything(book / "quiz")
    assert "def scaled(x):" in page.get_text() and "%%proof" not in page.get_text()

    page = BeautifulSoup((practice / "quiz/quiz.html").read_bytes(), "html.parser").article
    assert not page.select(".in-notebook, details[open]")
    assert "capybara" in page.find("summary", string="Solution of E1 1").parent.get_text()


def test_a_notebook_that_holds_work_is_not_published(course, tmp_path):
    copy = shutil.copytree(course, tmp_path / "course")
    notebook = copy / "notebooks/quiz/quiz.ipynb"
    notebook.write_text(notebook.read_text("utf-8").replace("...  # your code here", "return x"), "utf-8")
    refusal = hdstats("book", "quiz", "--course", copy, "--out", tmp_path / "book")
    assert refusal.exit_code == 1 and "may hold answers" in refusal.output
    assert not (tmp_path / "book").exists()


def test_a_rebuild_leaves_nothing_of_the_earlier_book(book, practice):
    assert (practice / "other/other.html").exists() and (practice / "quiz/explorers/line-2.html").exists()
    assert not (book / "other").exists() and not list(book.rglob("line-2*"))
    shown = re.findall(r'src="../_images/(.*?)"', (book / "quiz/quiz.html").read_text("utf-8"))
    assert {path.name for path in (book / "_images").iterdir()} == set(shown)


def files_of(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def test_a_book_of_the_first_release_is_replaced_and_its_owner_s_files_stay(book, tmp_path):
    page = (
        "<head><title>{} &#8212; High-dimensional statistics</title>"
        '<link rel="stylesheet" type="text/css" href="_static/book.css?v=0afb78b0" /></head>'
    )
    pages = ["index.html", "gone.html", "04_lasso/04_lasso.html", "05_x/05_x.html"]
    generated = [".buildinfo", "searchindex.js", "_static/book.css", "_images/a.jpg", "_modules/a/b.html"]
    own = [".git/HEAD", "CNAME", "mine.html", "05_x/notes.txt", "kept/index.html"]
    laid_out(tmp_path, {name: page.format(name) for name in [*pages, "kept/index.html"]})
    laid_out(tmp_path, dict.fromkeys([*generated, *own[:-1]], "x"))
    others = replace_book(book, tmp_path)
    assert files_of(tmp_path) == files_of(book) | set(own)
    assert {path.name for path in others} == {"CNAME", "mine.html", "05_x", "kept"}
    assert not (tmp_path / "04_lasso").exists()


@pytest.mark.parametrize(
    "files",
    [
        {"notes.txt": "mine"},
        {
            "_static/book.css": "",
            "index.html": '<head><title>Mine</title><link href="_static/book.css"></head>',
        },
    ],
)
def test_a_folder_that_is_no_book_is_left_alone(tmp_path, files):
    laid_out(tmp_path, files)
    refusal = hdstats("book", "04_lasso", "--out", tmp_path)
    assert refusal.exit_code == 1 and "holds other files" in refusal.output
    assert files_of(tmp_path) == set(files)


@pytest.mark.parametrize(
    "tex",
    [
        r"\alpha + \beta = -\gamma - \delta",
        r"\|y - Xb\|^2 + \lambda (a + b) \le \frac{a + b}{c = d}",
        r"\left( a = b + c \right) \not= x^+ + e^-, \quad \begin{cases} a = 1 \\ b \end{cases}",
    ],
)
def test_a_formula_is_cut_only_between_whole_terms(tex):
    assert re.sub(" {}", "", "".join(pieces(tex))) == tex
    assert [piece.removesuffix(" {}").split()[-1] for piece in pieces(tex)[:-1]] == {
        r"\alpha": ["+", "=", "-"],
        r"\|y": ["+", r"\le"],
        r"\left(": [r"\quad"],
    }[tex.split()[0]]


def test_each_contents_button_opens_its_menu(book, phone):
    visit(phone, book / "quiz/quiz.html")
    phone.locator(".secondary-toggle").tap()
    phone.locator("dialog[open]").get_by_role("link", name="Second").tap()
    expect(phone.locator("dialog[open]")).to_have_count(0, timeout=WAIT)
    expect(phone.locator("#second h2")).to_be_in_viewport(timeout=WAIT)
    phone.locator(".primary-toggle").tap()
    phone.locator("dialog[open]").get_by_role("link", name="course_lib.penalized").tap()
    phone.wait_for_url("**/penalized.html")
    assert phone.locator(".search-button__button:visible").count() == 1


def test_on_a_laptop_the_contents_button_hides_the_menu_and_brings_it_back(book, browser):
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        visit(page := context.new_page(), book / "quiz/quiz.html")
        link = page.locator(".bd-sidebar-primary a", has_text="course_lib.curves")
        page.locator(".primary-toggle").click()
        expect(link).not_to_be_in_viewport(timeout=WAIT)
        page.locator(".primary-toggle").click()
        expect(link).to_be_in_viewport(timeout=WAIT)


def cut_off(page):
    """What sticks out of the screen or of a box that hides it, with every fold open."""
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    page.wait_for_function(
        "[...document.querySelectorAll('span.math')].every(x => x.scrollWidth <= x.clientWidth + 1 || x.matches('.scrolls'))"
    )
    return page.evaluate("""[...document.querySelectorAll('article :is(svg, img, h1, dt, code, pre, td, p)')]
        .filter(thing => {
            const right = thing.getBoundingClientRect().right;
            if (thing.parentElement.closest('svg')) return false;
            for (let box = thing.parentElement; box; box = box.parentElement) {
                const overflow = getComputedStyle(box).overflowX;
                if (overflow === 'auto') return box.getBoundingClientRect().right > 391;
                if (overflow !== 'visible' && right > box.getBoundingClientRect().right + 1) return true;
            }
            return right > 391;
        }).map(thing => thing.outerHTML.slice(0, 80))
        .concat(document.documentElement.scrollWidth > 390 ? ['the page'] : [])""")


def test_formulas_figures_and_the_library_fit_a_phone(book, phone):
    visit(phone, book / "quiz/quiz.html")
    assert cut_off(phone) == []
    sizes = "all => all.map(heading => parseFloat(getComputedStyle(heading).fontSize))"
    title, section, *_ = phone.locator("article :is(h1, h2)").evaluate_all(sizes)
    assert title > section
    # Only the formula under a root sign has to be scrolled.
    expect(phone.locator(":is(.math, mjx-container).scrolls")).to_have_count(1, timeout=WAIT)
    phone.locator(".drawing").scroll_into_view_if_needed()
    panels = phone.frame_locator(".drawing.live iframe").locator("#picture > svg")
    expect(panels).to_have_count(2, timeout=WAIT)
    first, second = (panel.bounding_box() for panel in panels.all())
    assert second["y"] >= first["y"] + first["height"] and 280 < first["width"] < 390
    for topic in "model_selection", "selection", "wavelets":
        visit(phone, book / f"{topic}.html")
        assert cut_off(phone) == [], topic
    assert ":math:" not in phone.locator("article").inner_text()


@pytest.mark.parametrize(
    ("query", "place"), [("theoreme zebra", "Théorème zebras"), ("lasso_path", "lasso_path(X, y")]
)
def test_a_search_result_leads_to_the_place(book, phone, query, place):
    visit(phone, book / "index.html")
    phone.locator(".search-button__button:visible").tap()
    phone.locator("dialog[open] input").fill(query)
    phone.keyboard.press("Enter")
    phone.locator("#search-results a").first.tap()
    phone.wait_for_url("**/*.html#*")
    phone.evaluate("window.MathJax?.startup?.promise")
    expect(phone.locator(":target")).to_contain_text(place, timeout=WAIT)
    expect(phone.locator(":target")).to_be_in_viewport(timeout=WAIT)


def test_an_explorer_loads_when_near_slides_by_touch_and_has_its_own_page(book, phone):
    asked = []
    phone.on("request", lambda request: asked.append(request.url))
    visit(phone, book / "quiz/quiz.html")
    assert asked and not [url for url in asked if "explorers/" in url]

    explorer = phone.locator("#explorer-line")
    explorer.scroll_into_view_if_needed()
    player = phone.frame_locator("#explorer-line.live iframe")
    slider = player.get_by_role("slider")
    expect(player.get_by_text("The slope is 3.")).to_be_visible(timeout=WAIT)
    slider.tap(position={"x": slider.bounding_box()["width"] - 4, "y": 15})
    expect(player.get_by_text("The slope is 5.")).to_be_visible(timeout=WAIT)
    assert not explorer.locator("img").is_visible()

    phone.emulate_media(media="print")
    assert explorer.locator("img").is_visible() and not explorer.locator("iframe").is_visible()
    phone.emulate_media(media="screen")
    explorer.get_by_role("link", name="whole screen").tap()
    phone.wait_for_url("**/quiz/explorers/line.html")
    expect(phone.get_by_text("The slope is 3.")).to_be_visible(timeout=WAIT)


def test_with_no_javascript_an_explorer_is_a_still_of_legible_size(book, browser):
    with browser.new_context(**PHONE, java_script_enabled=False) as context:
        page = context.new_page()
        page.goto((book / "quiz/quiz.html").as_uri())
        assert page.locator("#explorer-line img").bounding_box()["width"] >= 0.79 * 6 * 96
        assert page.get_by_text("The slope is 3.").is_visible()


def letters(text):
    return re.sub(r"\\+(?:text|display)style|\\n(?![a-z])|[\W_]", "", text)


def test_the_whole_book_holds_no_secret_of_any_unit(whole):
    secrets = {
        letters(paragraph)
        for unit in paths.units()
        for text in secret_texts(unit)
        for paragraph in text.split("\n\n")
    }
    asked = letters(
        "".join(
            cells.text(cell)
            for unit in paths.units()
            for cell in cells.read_cells(paths.student_notebook(unit))
        )
    )
    # A shorter text turns up by chance, and a solution may repeat its question.
    secrets = [text for text in secrets if len(text) > 60 and text not in asked]
    pages = [BeautifulSoup(path.read_bytes(), "html.parser").get_text() for path in whole.glob("*/*.html")]
    shown = letters("".join(pages) + (whole / "searchindex.js").read_text("utf-8"))
    assert len(secrets) > 1000 and [text for text in secrets if text in shown] == []


def test_no_link_is_dead(whole):
    pages = {path: BeautifulSoup(path.read_bytes(), "html.parser") for path in whole.rglob("*.html")}
    pages = {path: page for path, page in pages.items() if "_static" not in path.parts}
    anchors = {path: {"", *(tag["id"] for tag in page.select("[id]"))} for path, page in pages.items()}
    dead = []
    for path, page in pages.items():
        for link in (tag.get("href") or tag["src"] for tag in page.select("a[href], img[src], script[src]")):
            if not urlparse(link).scheme:
                address, anchor = urldefrag(link)
                target = (path.parent / url2pathname(urlparse(address).path)).resolve() if address else path
                if not target.exists() or unquote(anchor) not in anchors.get(target, {""}):
                    dead.append(f"{path.name}: {link}")
    assert dead == []


@pytest.mark.parametrize("unit", paths.units())
def test_each_unit_reads_offline_on_a_phone_and_its_explorers_move(whole, phone, unit):
    visit(phone, whole / unit / f"{unit}.html")
    assert phone.locator(".math").count() == phone.locator(".math:has(mjx-container)").count() > 0
    broken = phone.locator('[data-mjx-error], [data-mml-node="mtext"][fill="red"]')
    assert broken.evaluate_all("all => all.map(x => x.closest('mjx-container').textContent)") == []
    assert phone.locator("article :is(p, li, td)", has_text="$").all_text_contents() == []
    assert phone.locator("article details[open]").count() == 0
    assert cut_off(phone) == []

    tags = [tag for cell in cells.read_cells(paths.student_notebook(unit)) for tag in cells.tags(cell)]
    assert phone.locator('[id^="explorer-"]').count() == tags.count(cells.EXPLORER)
    for link in phone.locator("a.whole-screen").evaluate_all("all => all.map(link => link.href)"):
        phone.goto(link)
        picture = phone.locator('#picture[aria-busy="false"]')
        seen = {picture.inner_html()}
        for control in phone.locator("input, .control button:last-child").all():
            for key in ("Home", "End") if control.get_attribute("type") else ("Enter",):
                control.press(key)
                seen.add(picture.inner_html())
        assert len(seen) > 1, link
