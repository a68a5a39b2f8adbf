"""Key press to picture in JupyterLab and Chromium on a HiDPI screen: explorers beside `interact`.

`interact` gets the same controls and the same finished figure, which it only updates and displays.
"""

from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import nbformat
from playwright.sync_api import Locator

from benchmarks.timing import Row, report
from tools.browser import Notebook, chromium_page, serving

_EXPLORERS = ["lasso.path(*datasets.diabetes())", "lasso.balls()", "lasso.bounds()"]
_PRESSES = 20
_SETUP = """
from IPython.display import display
from ipywidgets import interact
from course_kit.explore import lasso
from course_kit.explore.style import SCREEN_DPI
from course_lib import datasets

def through_interact(explorer):
    explorer.figure.set_dpi(SCREEN_DPI)  # The inline backend doubles it, to the explorer's own density.
    for control in explorer.controls.values():
        control._trait_notifiers["index"]["change"].pop()  # Stops the explorer's own redrawing.

    def redraw(**values):
        explorer.update(**values)
        display(explorer.figure)

    interact(redraw, **explorer.controls)
"""
# Resolves once a new picture in the cell has been decoded and a frame has been drawn.
_WATCH = """cell => {
  const before = cell.querySelector("img").src;
  window.shown = new Promise(resolve => {
    let pressed;
    document.addEventListener("keydown", () => pressed = performance.now(), {once: true, capture: true});
    const watcher = new MutationObserver(() => {
      const picture = cell.querySelector("img");
      if (!picture || picture.src === before) return;
      watcher.disconnect();
      picture.decode().then(() => requestAnimationFrame(() => resolve(performance.now() - pressed)));
    });
    watcher.observe(cell, {subtree: true, childList: true, attributes: true});
  });
}"""


def rows() -> Iterator[Row]:
    sources = [_SETUP, *(f"{way}({call})" for call in _EXPLORERS for way in ("display", "through_interact"))]
    with TemporaryDirectory() as work:
        made = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source) for source in sources])
        made.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(made, Path(work, "race.ipynb"))
        with serving("lab", work) as server, chromium_page(density=2) as page:
            notebook = Notebook(page, server, "race.ipynb")
            notebook.menu("Run", "Run All Cells")
            notebook.cell(sources[-1]).locator("img").wait_for()
            for call in _EXPLORERS:
                ours, theirs = (
                    _latency(notebook.cell(f"{way}({call})")) for way in ("display", "through_interact")
                )
                yield Row(
                    f"{call.partition('(')[0]}: key press to picture", ours, "interact", theirs, target=3
                )


def _latency(cell: Locator) -> float:
    cell.scroll_into_view_if_needed()
    handle, times = cell.locator(".noUi-handle").first, []
    for press in range(_PRESSES):
        cell.page.wait_for_timeout(300)
        cell.evaluate(_WATCH)
        handle.press("ArrowLeft" if press % 2 else "ArrowRight")
        times.append(cell.page.evaluate("window.shown") / 1000)
    return median(times)


if __name__ == "__main__":
    report(rows())
