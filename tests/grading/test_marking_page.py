"""What the marking page shows, in Chromium, and who may see it."""

import io
import socket
from base64 import b64decode, b64encode
from urllib.error import HTTPError

import psutil
import pytest
from PIL import Image

from course_kit.check.bank import load_bank
from tests.grading.marker import Server, marking, pdf, phone_photo, sheet
from tests.grading.submissions import Work, hdstats, photo
from tests.grading.systems import Lecturer

EXAM, RSS = "exam_2016", "rss_proof"
RUN = "alert(1)"
SVG = f'<svg xmlns="http://www.w3.org/2000/svg" width="70" height="9" onload="{RUN}"><script>{RUN}</script></svg>'
HTML = (
    f"<script>{RUN}</script><img src=x onerror='{RUN}'><a href='javascript:{RUN}'>a</a> [b](javascript:{RUN}) "
    f"<iframe srcdoc='<script>{RUN}</script>'></iframe><p id=comment onmouseover='{RUN}'>c</p> "
    rf"![d](https://example.org/d.png) $\href{{javascript:{RUN}}}{{e}}$ </script><!--"
)
TYPESET = r"a<br>b<sup>2</sup> $$x \le 3 \tag{1}$$ $\cancel{n}$ $\lVert \frac{\hat\beta}{2} \rVert_2^2$"


def proof(text, **fields):
    return Work(EXAM, answered=False).change(RSS, source=text, **fields)


FILES = {
    "checked.ipynb": proof(r"First $\hat\beta_j = X_j^\top Y$." + "\n\n" + r"Then $\|Y\|^2 = 2\|Y\|^2$."),
    "typeset.ipynb": proof(TYPESET),
    "chained.ipynb": proof("So $" + " = ".join(["(X^\\top X)^{-1}X^\\top Y"] * 20) + "$."),
    "tagged.ipynb": proof(f'<img width=99 src="data:image/png;base64,{photo()}">'),
    "attached.ipynb": proof("![](attachment:a%20b.png)", attachments={"a b.png": {"image/png": photo()}}),
    "heic.ipynb": Work(EXAM, answered=False),
    "heic.HEIC": phone_photo("HEIF"),
    "jpeg/page 10.jpg": phone_photo("JPEG", sheet(size=(300, 800))),
    "jpeg/page 9.jpg": phone_photo("JPEG"),
    "paged.pdf": pdf(sheet(), sheet()),
    "broken.pdf": b"%PDF-1.7",
    "hostile.ipynb": proof(HTML, attachments={"a.svg": {"image/svg+xml": b64encode(SVG.encode()).decode()}}),
    "hostile.html": HTML.encode(),
    "hostile.svg": SVG.encode(),
    "<img src=x onerror=alert(1)>.ipynb": proof("Named oddly."),
}


@pytest.fixture(scope="module")
def server(tmp_path_factory, warm):
    lecturer = Lecturer(tmp_path_factory.mktemp("home"), "[M2] stats? 100%25")
    lecturer.grade(FILES, unit=EXAM)
    with Server(lecturer.course, port=None) as started:
        yield started


@pytest.fixture
def marker(browser, server):
    with marking(browser, server.url) as opened:
        yield opened


def pictures(marker):
    sources = marker["pane"].locator("img").evaluate_all("all => all.map(one => one.src)")
    return [Image.open(io.BytesIO(b64decode(source.partition(",")[2]))).convert("RGB") for source in sources]


def is_upright(picture):
    red, green, _ = picture.getpixel((5, 5))
    return picture.height > picture.width and red > 200 and green < 60


def test_it_needs_a_graded_folder(tmp_path):
    assert (
        f"/hdstats grade UNIT DOWNLOAD --course {tmp_path}`"
        in hdstats("formgrader", "--course", tmp_path).output
    )


def test_it_opens_on_one_question_without_names_and_offers_only_what_was_graded(marker):
    assert marker["unit"].locator("option").all_inner_texts() == [EXAM]
    assert marker["question"].input_value() == RSS
    assert marker["progress"].inner_text() == "11 of 11 to mark"
    assert "typeset" not in marker["script"].inner_html()
    theirs, ours = marker["pane"].bounding_box(), marker["criteria"].bounding_box()
    assert theirs["x"] + theirs["width"] <= ours["x"]
    assert marker["criteria"].locator("button").count() == len(load_bank(EXAM).keys[RSS].criteria)
    assert (
        "P1 2(b)" in marker["statement"].inner_text() and "orthonormal basis" in marker["model"].inner_text()
    )
    for tab in "doubts", "assistants", "marking":
        marker.tab(tab)
        marker[tab].locator("p, button").first.wait_for()
    assert marker.page.locator("a[href^='/'], #notice:visible").count() == 0


def test_a_false_line_comes_first_and_no_line_is_a_mark(marker):
    marker.go_to("checked")
    false, holds = (marker["relations"].locator(f".relation.{verdict}") for verdict in ("false", "holds"))
    false.wait_for()
    assert "2" in false.locator("math").text_content() and "⊤" in holds.locator("math").text_content()
    assert false.is_visible() and not holds.is_visible()
    assert "right" not in holds.text_content().lower()
    assert marker["score"].input_value() == "" and marker["source"].inner_text() == "Not marked yet"


def test_tags_and_latex_look_as_they_did_in_the_notebook(marker):
    marker.go_to("typeset")
    answer = marker["answer"]
    assert answer.locator("br").count() == answer.locator("sup").count() == 1
    three, tag = (answer.locator(name).first.bounding_box() for name in ("mn", "mtext"))
    assert tag["x"] - three["x"] - three["width"] > 20
    assert "gradient" in answer.locator("menclose").evaluate("one => getComputedStyle(one).backgroundImage")
    left, right = (bar.bounding_box()["height"] for bar in answer.get_by_text("‖").all())
    assert left == pytest.approx(right, abs=0.5)


@pytest.mark.parametrize("name", ["tagged", "attached"])
def test_a_photo_in_the_notebook_is_shown_once(marker, name):
    marker.go_to(name)
    assert [picture.size for picture in pictures(marker)] == [(240, 80)]


@pytest.mark.parametrize(("name", "widths"), [("heic", [600]), ("jpeg", [600, 300]), ("paged", [1400, 1400])])
def test_photos_and_pages_are_shown_in_place_upright_and_in_order(marker, name, widths):
    marker.go_to(name)
    assert [picture.width for picture in pictures(marker)] == pytest.approx(widths, abs=1)
    assert all(map(is_upright, pictures(marker)))
    assert "No answer" not in marker["pane"].inner_text()


def test_a_photo_can_be_turned_and_a_file_that_cannot_be_drawn_is_offered(marker):
    marker.go_to("heic")
    # With names and without, the page keeps two copies of the script. Each follows a turn of the other.
    for shows_names, size in (False, (800, 600)), (True, (600, 800)):
        marker["pane"].locator("img").first.evaluate("picture => picture.decode()")
        marker.press("r")
        assert pictures(marker)[0].size == size
        marker["names"].set_checked(shows_names)
        marker.wait()
        assert pictures(marker)[0].size == size
    marker.go_to("broken")
    with marker.page.expect_download() as download:
        marker["pane"].get_by_role("link").click()
    assert download.value.path().read_bytes() == FILES["broken.pdf"]


def test_nothing_that_a_student_sent_runs_or_is_fetched(browser, server, tmp_path):
    def inspect(marker):
        for _ in range(marker["script"].locator("option").count()):
            assert marker["pane"].locator("script, iframe, svg, [href^=javascript], p[id]").count() == 0
            assert marker["pane"].locator("[onerror], [onmouseover], [onload]").count() == 0
            yield marker["pane"].inner_text()
            marker.press("ArrowRight")

    # The browser's own guard is off, so that what is tested is the HTML.
    with marking(browser, server.url, bypass_csp=True) as marker:
        marker["names"].check()
        marker.wait()
        assert sum(text.count(f"<script>{RUN}") for text in inspect(marker)) >= 2
        marker.go_to("hostile")
        assert marker["pane"].locator("img").count() == 2
        packet = marker.hand_out(tmp_path / "packet.html")
        marker.tab("doubts")
        marker["doubts"].get_by_text("Has no notebook").first.wait_for()
    with marking(browser, packet.as_uri(), bypass_csp=True) as assistant:
        assert sum(text.count(f"<script>{RUN}") for text in inspect(assistant)) >= 2


def test_the_page_lets_no_script_run_but_its_own(marker):
    refused = marker.page.evaluate(
        """() => new Promise(done => {
            addEventListener("securitypolicyviolation", event => done(event.effectiveDirective));
            document.getElementById("answer").innerHTML = "<img src='data:,' onerror='alert(1)'>";
        })"""
    )
    assert refused.startswith("script-src")


def test_the_server_is_on_loopback_behind_its_token(server):
    listening = [
        one.laddr for one in psutil.Process(server.process.pid).net_connections() if one.status == "LISTEN"
    ]
    assert [tuple(address) for address in listening] == [("127.0.0.1", server.port)]
    for path, data, token in (
        ("", None, None),
        ("?token=%C3%A9", None, None),
        ("units", b"{}", "x"),
        (f"units?token={server.token}", b"{}", None),
    ):
        with pytest.raises(HTTPError, match="403"):
            server.open(path, data, token)
    assert server.ask("units") == {"units": [EXAM]}
    assert (server.course / ".marking.token").stat().st_mode & 0o077 == 0


def test_a_port_in_use_is_named(server):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        said = hdstats("formgrader", "--course", server.course, "--port", taken.getsockname()[1]).output
    assert "choose another with --port" in said


def test_a_long_chain_is_read_to_its_end_without_scrolling_sideways(marker):
    marker.go_to("chained")
    chain, pane = marker["answer"].locator("math").bounding_box(), marker["pane"].bounding_box()
    assert chain["width"] <= pane["width"] and chain["height"] > 40


def test_the_pages_fit_a_phone(browser, server):
    overflow = """() => Math.max(...[document.documentElement, ...document.querySelectorAll("main")]
        .map(one => one.scrollWidth - one.clientWidth))"""
    with marking(browser, server.url, viewport={"width": 360, "height": 700}) as marker:
        marker.go_to("heic")
        for tab in "doubts", "assistants", "marking":
            marker.tab(tab)
            marker[tab].locator("p, button").first.wait_for()
            assert marker.page.evaluate(overflow) == 0, tab
        for name in "class.html", "feedback/typeset.html":
            marker.page.goto((server.course / "reports" / EXAM / name).as_uri())
            assert marker.page.evaluate(overflow) == 0, name
