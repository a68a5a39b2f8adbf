from functools import cache

import numpy as np
import pytest
from IPython.core.formatters import DisplayFormatter
from ipywidgets import Widget

from course_kit.drills.panel import drill_panel
from course_kit.explore import Answer, Explorer, Yours, buttons, figure, lasso, slider, wavelets
from course_lib import datasets
from tests.explorers.looking import wrong_pixels
from tools.explorers import as_html

WIDGET = "application/vnd.jupyter.widget-view+json"


def wave(function=None, rescale=False, height=1, ours=np.sin):
    yours = Yours(function, ours)
    fig, ax = figure(size=(3, 2))
    (line,), (late,) = ax.plot([], []), ax.plot([0, 6], [0, 0])
    ax.set(xlim=(0, 6), ylim=(-3, 3))
    xs = np.linspace(0, 6, 50)

    @cache
    def shape():
        return yours(xs)

    def update(height, colour):
        line.set(data=(xs, height * shape()), color=colour)
        if height == 3:
            late.set_ydata([2, 2])
        if rescale:
            ax.set_xlim(0, 6 + height)
        return f"height < {height}"

    controls = {
        "height": slider("h", [1, 2, 3], start=height),
        "colour": buttons("c", {"red": "r", "blue": "b"}),
    }
    return Explorer(fig, update, yours, **controls)


def moved(explorer, index=1):
    explorer.controls["height"].index = index
    return explorer


def drawing(explorer):
    return list(explorer.picture.groups.values())


@pytest.mark.parametrize("rescale", [False, True])
def test_a_partial_redraw_equals_a_whole_one(page, rescale):
    explorer = wave(rescale=rescale)
    start = explorer.picture.still()
    moved(moved(explorer, 1), 2)
    assert wrong_pixels(page, explorer) < 20
    assert wrong_pixels(page, explorer, start) > 1000


X = np.linspace(0.1, 1, 12)
GRID = np.outer(X, X[::-1])
KINDS = {
    "broken dashes": lambda ax, h: ax.plot(X, np.where(np.arange(12) == 5, np.nan, h * X), "--", linewidth=4),
    "far away": lambda ax, h: ax.plot([0.5, 0.6, 0.7], [h / 2, 1e30, np.inf], "*-", markersize=14),
    "scatter": lambda ax, h: [ax.scatter(X, h * X, s=300 * X, c=X)],
    "cloud": lambda ax, h: ax.plot(*(h * np.random.default_rng(0).random((2, 20_000)) ** 2), "."),
    "hatched bars": lambda ax, h: ax.bar(X[::4], h * X[::4], 0.2, hatch="//"),
    "band": lambda ax, h: [ax.fill_between(X, h * X / 2, h * X, alpha=0.7)],
    "contours": lambda ax, h: [ax.contour(X, X, GRID**h, linewidths=3)],
    "image": lambda ax, h: [ax.imshow(GRID, extent=(0, h, 0, 1), aspect="auto")],
    "mesh": lambda ax, h: [ax.pcolormesh(X, h * X, GRID)],
    "arrow": lambda ax, h: [
        ax.annotate(r"$\hat\beta_j$", (h, 0.9), (0.1, 0.1), size=20, arrowprops={"width": 3})
    ],
    "words": lambda ax, h: [ax.text(h / 2, 0.2, "<b>&\ntwo", rotation=30, size=14, bbox={"color": "orange"})],
    "legend": lambda ax, h: [*ax.plot(X, h * X, label=f"h = {h}", linewidth=4), ax.legend()],
}


@pytest.mark.parametrize("kind", KINDS)
def test_whatever_an_author_adds_and_removes_is_drawn_as_matplotlib_draws_it(page, kind):
    fig, ax = figure(size=(3, 2))
    ax.set(xlim=(0, 1), ylim=(0, 1))
    drawn = []

    def update(height):
        while drawn:
            drawn.pop().remove()
        drawn.extend(KINDS[kind](ax, height))

    explorer = Explorer(fig, update, height=slider("h", [0.4, 1], start=0.4))
    start = explorer.picture.still()
    assert wrong_pixels(page, moved(explorer)) < 20
    assert wrong_pixels(page, explorer, start) > 200
    assert len(explorer.front.value) < 100_000


def test_markers_show_though_their_like_are_in_a_hidden_tab(page):
    hidden, shown = as_html(lasso.subgradients()), as_html(lasso.subgradients())
    page.set_content(shown)
    alone = page.screenshot()
    page.set_content(f"<div hidden>{hidden}</div>{shown}")
    assert page.screenshot() == alone


def test_a_move_sends_only_the_front_of_the_picture():
    explorer = lasso.path(*datasets.diabetes())
    back, front = explorer.back.value, explorer.front.value
    explorer.controls["lam"].index -= 1
    assert explorer.back.value == back and explorer.front.value != front
    assert len(explorer.front.value) < 10_000


def test_the_text_stays_text():
    assert "height &lt; 2" in moved(wave()).front.value


@pytest.mark.parametrize("version", [7, 8])
def test_an_output_holds_the_widget_and_something_for_readers_with_no_kernel(monkeypatch, version):
    if version == 7:
        monkeypatch.delattr(Widget, "_repr_mimebundle_", raising=False)
        monkeypatch.setattr(Widget, "_ipython_display_", lambda widget: None, raising=False)
    explorer, formatter = wave(), DisplayFormatter()
    data, _ = formatter.format(explorer)
    assert data[WIDGET]["model_id"] == explorer.model_id and "image/jpeg" in data
    assert {WIDGET, "text/plain"} <= set(formatter.format(drill_panel("04_lasso", None))[0])


def test_the_students_function_is_used_once_written(notebook):
    exec("def shape(x): ...", notebook)
    explorer = wave(notebook["shape"])
    assert drawing(explorer) == drawing(wave()) and "Write yours" in explorer.front.value
    exec("def shape(x): return x / 4", notebook)
    assert drawing(moved(explorer)) == drawing(moved(wave(ours=lambda x: x / 4)))
    assert "Drawn with your shape." in explorer.front.value


@pytest.mark.parametrize(
    "mend", ["def shape(x): return x / 4", "shape = lambda x: x / 4", "def part(): return 4"]
)
@pytest.mark.parametrize("slip", ["9", "1 / 0", "'text'"])
def test_a_move_draws_with_the_mended_function(notebook, slip, mend):
    exec(f"def part(): return {slip}\ndef shape(x): return x / part()", notebook)
    explorer = wave(notebook["shape"])
    exec(mend, notebook)
    assert drawing(moved(explorer)) == drawing(moved(wave(ours=lambda x: x / 4)))
    assert explorer.note == "Drawn with your shape."


def test_an_explorer_made_in_a_loop_keeps_its_function(notebook):
    explorers = [wave(notebook["shape"]) for notebook["shape"] in (np.sin, np.cos)]
    assert drawing(moved(explorers[0])) == drawing(moved(wave()))


def test_each_ladder_is_drawn_with_its_own_projection(notebook):
    exec("def haar_projection(f, j): return f\ndef shannon_projection(f, j): ...", notebook)
    ladder = wavelets.ladder(notebook["haar_projection"])
    assert ladder.note == "Drawn with your haar_projection." and "misses 0.00%" in ladder.text
    ladder.controls["project"].label = "Shannon"
    assert ladder.note.startswith("Drawn with our shannon_projection.")
    exec("def shannon_projection(f, j): return f / 2", notebook)
    ladder.controls["j"].index += 1
    assert ladder.note == "Drawn with your shannon_projection." and "misses 25.00%" in ladder.text


@pytest.mark.parametrize(
    ("result", "message"),
    [
        ("1 / 0", "your shape, which fails (ZeroDivisionError: division by zero)"),
        ("__import__('sys').exit()", "your shape, which fails (SystemExit"),
        ("x[:3]", "cannot be drawn (ValueError"),
        ("'text'", "cannot be drawn (ConversionError"),
        ("{}", "cannot be drawn (TypeError"),
    ],
)
@pytest.mark.parametrize("at_first", [True, False])
def test_a_broken_function_gets_a_picture_with_no_curve_and_a_message(
    page, notebook, result, message, at_first
):
    exec(f"def shape(x): return {result if at_first else 'x'}", notebook)
    explorer = wave(notebook["shape"])
    if not at_first:
        exec(f"def shape(x): return {result}", notebook)
        moved(moved(explorer), 0)
    assert message in explorer.front.value
    assert wrong_pixels(page, explorer) < 20
    assert wrong_pixels(page, explorer, wave(ours=lambda x: x * np.nan).picture.still()) < 20


def test_a_slip_of_the_authors_is_not_blamed_on_the_student():
    with pytest.raises(ZeroDivisionError):
        wave(ours=lambda x: 1 / 0)


def test_in_a_hand_out_the_students_latest_function_stands_in_for_ours(notebook, monkeypatch):
    monkeypatch.setattr(Answer, "_official", None)
    explorer = wave(ours=Answer("04_lasso", "ridge"))
    assert "drawn with your ridge. Write it" in explorer.text
    exec("def ridge(x): return {}", notebook)
    assert moved(explorer, 1).text.startswith("Your function's result cannot be drawn (TypeError")
    assert moved(explorer, 0).text.startswith("Your function's result cannot be drawn (TypeError")
    exec("def ridge(x): return x / 4", notebook)
    assert drawing(moved(explorer)) == drawing(moved(wave(ours=lambda x: x / 4)))
