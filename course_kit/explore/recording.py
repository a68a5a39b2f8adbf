"""An explorer as a page that needs no kernel: every position is drawn, and each distinct fragment is kept once."""

import gzip
import json
import shutil
from base64 import b64encode
from dataclasses import asdict
from html import escape
from itertools import product
from math import prod
from pathlib import Path
from string import Template
from typing import Any
from urllib.parse import quote

from ipywidgets import SelectionSlider

from course_kit.errors import CourseError
from course_kit.explore.explorer import Explorer
from course_kit.explore.panels import panels
from course_kit.explore.svg import UNITS_PER_PIXEL

MOST_BYTES = 3_000_000
MOST_STATES = 5000
_CHARACTERS_PER_SCRIPT = 200_000
_PLAYER = Path(__file__).with_name("player")
_SHARED = "player.js", "player.css"

# For each control, the places in its options that are recorded.
Grid = list[list[int]]
# The text, then the fragments of each group of the picture.
Frame = list[list[str]]


def write_player(explorer: Explorer, folder: Path, name: str) -> None:
    """Write `folder/NAME.html`, its frames in `folder/NAME.frames/`, and the player that all pages share.

    Sliders lose stops until there are at most `MOST_STATES` positions, and `MOST_BYTES` in all.
    """
    grid = [list(range(len(control.options))) for control in explorer.controls.values()]
    while prod(map(len, grid)) > MOST_STATES:
        grid = _coarser(explorer, grid, name)
    frames = _record(explorer, grid)
    room = MOST_BYTES - sum((_PLAYER / shared).stat().st_size for shared in _SHARED)
    while sum(map(len, (files := _files(explorer, grid, frames, name)).values())) > room:
        grid = _coarser(explorer, grid, name)

    scripts = folder / f"{name}.frames"
    if scripts.exists():
        shutil.rmtree(scripts)
    scripts.mkdir(parents=True)
    for path, content in files.items():
        (folder / path).write_bytes(content)
    for shared in _SHARED:
        shutil.copyfile(_PLAYER / shared, folder / shared)


def _coarser(explorer: Explorer, grid: Grid, name: str) -> Grid:
    """The longest slider keeps its ends, and every other stop from the one on which it stands."""
    controls = list(explorer.controls.values())
    sliders = [at for at, control in enumerate(controls) if isinstance(control, SelectionSlider)]
    longest = max(sliders, key=lambda at: len(grid[at]), default=None)
    if longest is None or len(stops := grid[longest]) <= 4:
        raise CourseError(
            f"The explorer {name} is too large to record. Give it fewer controls, or less to draw."
        )
    kept = sorted({stops[0], *stops[stops.index(controls[longest].index) % 2 :: 2], stops[-1]})
    return [*grid[:longest], kept, *grid[longest + 1 :]]


def _record(explorer: Explorer, grid: Grid) -> dict[tuple[int, ...], Frame]:
    options = {name: [value for _, value in control.options] for name, control in explorer.controls.items()}
    frames = {}
    for state in product(*grid):
        explorer.draw({name: options[name][index] for name, index in zip(options, state, strict=True)})
        frames[state] = [[explorer.text], *explorer.picture.groups.values()]
    explorer.refresh()
    return frames


def _files(
    explorer: Explorer, grid: Grid, frames: dict[tuple[int, ...], Frame], name: str
) -> dict[str, bytes]:
    controls = list(explorer.controls.values())
    start = tuple(control.index for control in controls)
    numbers: dict[str, int] = {}
    # The first script holds the opening picture, and the next ones those that are fewest steps away.
    for state in sorted(
        product(*grid), key=lambda state: sum(abs(a - b) for a, b in zip(state, start, strict=True))
    ):
        for group in frames[state]:
            for fragment in group:
                numbers.setdefault(fragment, len(numbers))
    states = [
        [[numbers[fragment] for fragment in group] for group in frames[state]] for state in product(*grid)
    ]
    scripts = _in_scripts(list(numbers))

    renderer = explorer.picture.renderer
    plan = {
        "folder": quote(f"{name}.frames"),
        "controls": [
            {
                "label": control.description,
                "slides": isinstance(control, SelectionSlider),
                "stops": [control.options[index][0] for index in stops],
                "start": stops.index(control.index),
            }
            for control, stops in zip(controls, grid, strict=True)
        ],
        "firsts": list(scripts),
        "box": [0, 0, renderer.width, renderer.height],
        "unitsPerPixel": UNITS_PER_PIXEL,
        "attributes": renderer.root_attributes,
        "panels": [asdict(panel) for panel in panels(explorer.picture)],
    }
    page = Template((_PLAYER / "page.html").read_text("utf-8")).substitute(
        title=escape(name), plan=json.dumps(plan).replace("<", "\\u003c")
    )
    contents: dict[Any, Any] = {"states": states, **scripts}
    return {f"{name}.html": page.encode()} | {
        f"{name}.frames/{key}.js": _script(key, content) for key, content in contents.items()
    }


def _in_scripts(fragments: list[str]) -> dict[int, list[str]]:
    """Runs of fragments, by the number of their first."""
    scripts: dict[int, list[str]] = {}
    first, size = 0, 0
    for number, fragment in enumerate(fragments):
        if size > _CHARACTERS_PER_SCRIPT:
            first, size = number, 0
        scripts.setdefault(first, []).append(fragment)
        size += len(fragment)
    return scripts


def _script(key: object, content: object) -> bytes:
    """A page that is opened from a file may load scripts, but not data."""
    packed = gzip.compress(json.dumps(content, separators=(",", ":")).encode(), 6, mtime=0)
    return f'recorded("{key}", "{b64encode(packed).decode()}");\n'.encode()
