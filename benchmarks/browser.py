"""Key press to picture in JupyterLab and Chromium on a HiDPI screen: explorers beside bqplot.

The two take turns. A time is the median over the presses, and ends when the page has painted the picture's last
change. The bytes are the mean of all that the server sends for a press.
"""

from collections.abc import Iterator
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

import nbformat
from playwright.sync_api import Locator

from benchmarks.timing import Row, report
from tools.browser import Notebook, chromium_page, serving

_EXPLORERS = ["lasso.path(*diabetes)", "lasso.path(*ten_times_the_rows)", "lasso.balls()", "lasso.bounds()"]
_WAYS = "display", "in_bqplot"
_KEYS = ["ArrowRight"] * 10 + ["ArrowLeft"] * 10
_SETUP = f"""
import sys
sys.path.insert(0, {str(Path(__file__).parents[1])!r})
from benchmarks._bqplot import in_bqplot
from course_kit.explore import lasso
from course_lib import datasets
import numpy as np
diabetes, X = datasets.diabetes(), np.random.default_rng(0).normal(size=(4420, 11))
ten_times_the_rows = X[:, :10], X @ np.arange(11)
"""
_COUNT_BYTES = """
window.received = 0;
window.WebSocket = class extends WebSocket {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", ({data}) => window.received += data.byteLength ?? data.length);
  }
};"""
# A task that is posted from an animation frame runs once that frame is painted.
_WATCH = """cell => {
  const before = window.received;
  const isChange = ({type, target, attributeName, oldValue, addedNodes}) =>
    (target.closest("svg") || [...addedNodes].some(node => node.nodeName === "svg"))
    && (type === "childList" || target.getAttribute(attributeName) !== oldValue);
  window.shown = new Promise(resolve => {
    let pressed, painted, quiet;
    document.addEventListener("keydown", event => pressed = event.timeStamp, {once: true, capture: true});
    const after = new MessageChannel();
    after.port1.onmessage = () => {
      painted = performance.now();
      clearTimeout(quiet);
      quiet = setTimeout(() => {
        watcher.disconnect();
        resolve([(painted - pressed) / 1000, window.received - before]);
      }, 200);
    };
    const watcher = new MutationObserver(changes => {
      if (changes.some(isChange)) requestAnimationFrame(() => after.port2.postMessage(0));
    });
    watcher.observe(cell, {subtree: true, childList: true, attributeOldValue: true});
  });
}"""


def rows() -> Iterator[Row]:
    sources = [_SETUP, *(f"{way}({call})" for call in _EXPLORERS for way in _WAYS)]
    with TemporaryDirectory() as work:
        made = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source) for source in sources])
        made.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(made, Path(work, "race.ipynb"))
        with serving("lab", work) as server, chromium_page(height=1400, density=2) as page:
            page.add_init_script(_COUNT_BYTES)
            notebook = Notebook(page, server, "race.ipynb")
            notebook.menu("Run", "Run All Cells")
            notebook.cell(sources[-1]).locator(".bqplot .curve").first.wait_for(state="attached")
            for call in _EXPLORERS:
                cells = [notebook.cell(f"{way}({call})") for way in _WAYS]
                for cell in cells:
                    cell.scroll_into_view_if_needed()
                page.wait_for_timeout(1000)
                ours, theirs = zip(*([_press(cell, key) for cell in cells] for key in _KEYS), strict=True)
                (our_time, our_bytes), (their_time, their_bytes) = _summary(ours), _summary(theirs)
                work = f"{call}: key press to picture, {our_bytes}"
                yield Row(work, our_time, f"bqplot, {their_bytes}", their_time, target=1)


def _press(cell: Locator, key: str) -> tuple[float, int]:
    cell.locator(".noUi-handle").first.focus()
    cell.page.wait_for_timeout(150)
    cell.evaluate(_WATCH)
    cell.page.keyboard.press(key)
    return cell.page.evaluate("window.shown")


def _summary(presses: tuple[tuple[float, int], ...]) -> tuple[float, str]:
    seconds, sizes = zip(*presses, strict=True)
    return median(seconds), f"{mean(sizes) / 1000:.1f} kB"


if __name__ == "__main__":
    report(rows())
