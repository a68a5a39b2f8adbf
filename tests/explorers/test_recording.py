"""The player, opened from a file."""

import numpy as np
import pytest

from course_kit.errors import CourseError
from course_kit.explore import Explorer, buttons, figure, legend, recording, slider
from course_kit.explore.recording import write_player
from tests.explorers.looking import (
    PAINTED,
    bytes_in,
    move_both,
    play,
    shows_the_live_picture,
    smallest_and_cut_words,
)


def noise(stops=41):
    fig, (left, right) = figure(2, width_ratios=[2.5, 1], sharey=True)
    (line,) = left.plot([], [], label="noise")
    (dot,) = right.plot([], [], "o", label="its first value")
    left.set(xlim=(0, 1), ylim=(-4, 4), xlabel="t", title="A sample")
    right.set(xlim=(0, 2))
    legend(left, right)

    def update(sign, seed):
        values = sign * np.random.default_rng(seed).normal(size=1000)
        line.set_data(np.linspace(0, 1, 1000), values)
        dot.set_data([1], values[:1])
        return f"<i>{sign} and {seed}"

    signs = buttons("</script>", {"plus": 1, "minus": -1})
    return Explorer(fig, update, sign=signs, seed=slider("seed", np.arange(stops), start=3))


@pytest.fixture(scope="module")
def player(tmp_path_factory):
    folder = tmp_path_factory.mktemp("livre d'été")
    write_player(noise(), folder, "noise #1")
    return folder / "noise #1.html"


def test_a_recorded_state_is_the_live_one_and_is_loaded_when_needed(page, player):
    explorer, scripts = noise(), page.locator('script[src*=".frames/"]')
    play(page, player)
    assert shows_the_live_picture(page, explorer)
    assert scripts.count() == 2
    for shares in (1, 0), (0, 1), (1, 0.5):
        move_both(page, explorer, shares)
        assert shows_the_live_picture(page, explorer)
    assert scripts.count() > 2


def test_on_a_phone_it_is_legible_and_slides_by_touch(browser, player):
    with browser.new_context(viewport={"width": 390, "height": 800}, has_touch=True, is_mobile=True) as phone:
        play(page := phone.new_page(), player)
        size, cut = smallest_and_cut_words(page)
        assert size > 10 and cut == []
        assert page.locator("#picture text", has_text="−4").count() == 2
        box = page.locator("input").bounding_box()
        page.touchscreen.tap(box["x"] + box["width"] - 2, box["y"] + box["height"] / 2)
        page.get_by_text("minus").tap()
        page.get_by_text("<i>-1 and 40").wait_for()
        # The squeezed curve still runs from the first tick to the last.
        curve = page.locator("#picture svg svg path").first.evaluate(
            "path => [0, 1e9].map(at => path.getPointAtLength(at)).map(({x, y}) =>"
            " new DOMPoint(x, y).matrixTransform(path.getScreenCTM()).x)"
        )
        ticks = [page.locator("text", has_text=tick).first.bounding_box() for tick in ("0.0", "1.0")]
        assert curve == pytest.approx([tick["x"] + tick["width"] / 2 for tick in ticks], abs=2)


def test_alone_it_fills_the_screen(page, player):
    page.set_viewport_size({"width": 1920, "height": 1080})
    play(page, player)
    assert page.locator("#picture > svg > g").first.bounding_box()["width"] > 1800
    assert page.evaluate("document.documentElement.scrollHeight") == 1080


def test_the_arrows_slide_wherever_the_focus_is(page, player):
    play(page, player)
    page.keyboard.press("ArrowRight")
    page.get_by_text("<i>1 and 4").wait_for()
    page.get_by_text("minus").click()
    page.keyboard.press("ArrowLeft")
    page.get_by_text("<i>-1 and 3").wait_for()
    page.locator("input").press("ArrowLeft")
    assert page.locator("output").text_content() == "2"


def test_in_a_frame_it_reports_the_height_that_it_needs(page, player):
    (book := player.with_name("book.html")).write_text(
        '<script>onmessage = ({data}) => document.querySelector("iframe").height = data.explorerHeight</script>'
        f'<iframe loading="lazy" style="width:90%" src="{player.as_uri()}"></iframe>'
    )
    page.goto(book.as_uri())
    page.frame_locator("iframe").locator(PAINTED).wait_for()
    for width, least in (1000, 300), (390, 600):
        page.set_viewport_size({"width": width, "height": 1000})
        page.frames[1].wait_for_function(
            f"innerHeight > {least} && Math.abs(innerHeight - 1 - document.body.offsetHeight) < 1"
        )


@pytest.mark.parametrize(("limit", "most"), [("MOST_BYTES", 100_000), ("MOST_STATES", 30)])
def test_a_long_slider_loses_stops_but_keeps_its_ends_and_its_start(page, tmp_path, monkeypatch, limit, most):
    write_player(explorer := noise(), tmp_path, "noise")
    assert bytes_in(tmp_path) > 200_000
    monkeypatch.setattr(recording, limit, most)
    write_player(explorer, tmp_path, "noise")
    assert bytes_in(tmp_path) <= 100_000
    play(page, tmp_path / "noise.html")
    for share, seed in (None, 3), (0, 0), (1, 40):
        if share is not None:
            move_both(page, explorer, (0, share))
        assert explorer.values["seed"] == seed and shows_the_live_picture(page, explorer)


def test_what_cannot_be_made_to_fit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(recording, "MOST_BYTES", 1000)
    with pytest.raises(CourseError, match="too large"):
        write_player(noise(stops=6), tmp_path, "noise")
    assert bytes_in(tmp_path) == 0
