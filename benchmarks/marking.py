"""From the key for the next unmarked answer to that answer on the screen, in Chromium.

python -m benchmarks.marking [SIZE]...   40 and 400 scripts by default

One script in ten has a 12-megapixel photo, and one in ten is a PDF of four pages. Nothing has been drawn or
checked when the page opens, so that work goes on while the answers are marked.
"""

import sys
import time
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from PIL import Image

from course_kit.check.bank import load_bank
from tests.grading.marker import Marker, Server, pdf, phone_photo, sheet
from tests.grading.submissions import PROOF, UNIT, Work, grade, laid_out, table
from tools.browser import chromium_page

# Resolves once the first picture, if there is one, has been decoded and a frame has been drawn.
_WATCH = """() => {
  const pane = document.getElementById("pane");
  window.timed = new Promise(resolve => {
    let pressed;
    addEventListener("keydown", event => (pressed = event.timeStamp), {once: true, capture: true});
    new MutationObserver(async (_, watcher) => {
      watcher.disconnect();
      const picture = pane.querySelector("img");
      await picture?.decode();
      requestAnimationFrame(() => setTimeout(() => resolve([performance.now() - pressed, Boolean(picture)])));
    }).observe(pane, {attributeFilter: ["data-shown"]});
  });
}"""


def measure(size: int) -> None:
    with TemporaryDirectory() as scratch:
        course = Path(scratch, "course")
        grade(_class(Path(scratch, "in"), size), course)
        with Server(course) as server, chromium_page() as page:
            start = time.perf_counter()
            marker = Marker(page, server.url)
            print(f"{size} scripts. The page opens in {time.perf_counter() - start:.1f} s.\n")
            print(
                f"| Time on each answer | Answers | Count | Median | 95th centile | Longest |\n{'| --- ' * 6}|"
            )
            count = size // 4
            for seconds in 1, 0:
                times = [_mark_one(marker, seconds) for _ in range(count)]
                for kind, has_a_picture in ("Typed", False), ("Photo or PDF", True):
                    found = [taken for taken, pictured in times if pictured == has_a_picture]
                    if found[1:]:
                        figures = median(found), quantiles(found, n=20, method="inclusive")[-1], max(found)
                        cells = " | ".join(f"{figure:.0f} ms" for figure in figures)
                        print(f"| {seconds} s | {kind} | {len(found)} | {cells} |", flush=True)
            start = time.perf_counter()
            marker.export()
            print(f"\nThe exports take {time.perf_counter() - start:.1f} s.\n")
        assert [row[PROOF] for row in table(course).values()].count("2") == 2 * count, "a mark was lost"


def _mark_one(marker: Marker, seconds: float) -> tuple[float, bool]:
    page = marker.page
    page.wait_for_timeout(1000 * seconds)
    page.keyboard.type("13")
    page.evaluate(_WATCH)
    page.keyboard.press("Enter")
    return page.evaluate("window.timed")


def _class(folder: Path, size: int) -> Path:
    model, grain = load_bank(UNIT).worked[PROOF], Image.effect_noise((3000, 4000), 20).convert("RGB")
    for number in range(size):
        name, work = f"s{number:03}", Work(answered=False)
        if number % 10 == 0:
            files = {f"{name}.pdf": pdf(*(sheet(f"{name}, page {page}", (1240, 1750)) for page in range(4)))}
        elif number % 10 == 1:
            photo = Image.blend(sheet(name, grain.size), grain, 0.3)
            files = {f"{name}.ipynb": work, f"{name}.jpg": phone_photo("JPEG", photo)}
        else:
            files = {f"{name}.ipynb": work.answer(**{PROOF: f"Attempt {number}. {model}"})}
        laid_out(folder, files)
    return folder


if __name__ == "__main__":
    for size in sys.argv[1:] or (40, 400):
        measure(int(size))
