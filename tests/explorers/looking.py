"""What Chromium makes of an explorer, live and recorded."""

from io import BytesIO

import numpy as np
from PIL import Image, ImageFilter

from tools.explorers import as_html

PAINTED = '#picture[aria-busy="false"]'


def wrong_pixels(page, explorer, still=None):
    """Where the notebook's picture differs from Matplotlib's own. A blur forgives a shift of a pixel or so."""
    page.set_content(f'<body style="margin:0">{as_html(explorer)}')
    theirs = Image.open(BytesIO(still or explorer.picture.still()))
    ours = Image.open(BytesIO(page.screenshot(type="jpeg", quality=95))).crop((0, 0, *theirs.size))
    one, other = (
        np.asarray(image.filter(ImageFilter.GaussianBlur(2.5)), dtype=int) for image in (ours, theirs)
    )
    return int((np.abs(one - other).max(axis=-1) > 64).sum())


def play(page, path):
    page.goto(path.as_uri())
    page.wait_for_selector(PAINTED)


def move_both(page, explorer, shares):
    """Put each of the player's controls at a share of its way, and the live one where it reads the same."""
    for row, control, share in zip(
        page.locator(".control").all(), explorer.controls.values(), shares, strict=True
    ):
        control.label = row.evaluate(
            """(row, share) => {
              const slider = row.querySelector("input"), buttons = row.querySelectorAll("button");
              if (!slider) {
                buttons[Math.round(share * (buttons.length - 1))].click();
                return row.querySelector('[aria-pressed="true"]').textContent;
              }
              slider.value = Math.round(share * slider.max);
              slider.dispatchEvent(new Event("input"));
              return row.querySelector("output").textContent;
            }""",
            share,
        )
    page.wait_for_selector(PAINTED)


def shows_the_live_picture(page, explorer):
    played, live = page.evaluate(
        """fragments => {
          const svg = document.querySelector("#picture > svg"), copy = svg.cloneNode();
          copy.innerHTML = fragments.map(fragment => `<g>${fragment}</g>`).join("");
          return [svg.innerHTML, copy.innerHTML];
        }""",
        [fragment for group in explorer.picture.groups.values() for fragment in group],
    )
    return played == live and page.locator("#text").text_content() == explorer.text


def smallest_and_cut_words(page):
    """The least height of the picture's type in pixels, and the words that reach outside their panel or the screen."""
    return page.evaluate(
        """() => {
          const words = [...document.querySelectorAll("#picture text")];
          const isCut = word => {
            const box = word.getBoundingClientRect(), panel = word.closest("#picture > svg")?.getBoundingClientRect();
            return panel && (box.left < Math.max(panel.left, 0) - 1 || box.right > Math.min(panel.right, innerWidth) + 1);
          };
          const size = word => word.getAttribute("font-size") * Math.hypot(word.getScreenCTM().a, word.getScreenCTM().b);
          return [Math.min(...words.map(size)), words.filter(isCut).map(word => word.textContent)];
        }"""
    )


def bytes_in(folder):
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
