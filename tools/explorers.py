"""Picture both ends of every control of a unit's explorers: one sheet for each explorer.

python -m tools.explorers UNIT FOLDER
"""

import ast
from collections.abc import Iterator
from contextlib import redirect_stdout
from html import escape
from io import StringIO
from itertools import chain
from pathlib import Path
from typing import Any

import matplotlib
import typer

from course_kit import cells, paths
from course_kit.explore import Explorer
from course_kit.explore.style import SCREEN_DPI
from tools.browser import chromium_page


def explorers(unit: str, namespace: dict[str, Any] | None = None) -> Iterator[tuple[str, Explorer]]:
    """Run the solution notebook without its checks. Give each explorer cell's last line and its value."""
    matplotlib.use("agg")
    namespace = namespace or {"__name__": "__main__"}
    for cell in cells.read_cells(Path(str(paths.solution_notebook(unit)))):
        if cell["cell_type"] == "code" and {cells.CHECK, cells.PROOF}.isdisjoint(cells.tags(cell)):
            code = ast.parse(cells.text(cell))
            last = ast.unparse(code.body.pop()) if cells.EXPLORER in cells.tags(cell) else None
            with redirect_stdout(StringIO()):
                exec(compile(code, unit, "exec"), namespace)
            if last:
                yield last, eval(last, namespace)


def ends(explorer: Explorer) -> Iterator[str]:
    """Put each control in turn at each of its ends (or on each button), and name the position."""
    for name, control in explorer.controls.items():
        start, count = control.index, len(control.options)
        for index in range(count) if count <= 4 else (0, count - 1):
            control.index = index
            yield f"{name} = {control.label}"
        control.index = start


def as_html(explorer: Explorer) -> str:
    """Its picture and text, as the notebook shows them."""
    layers = "".join(
        f'<div style="grid-area:1/1">{layer.value}</div>' for layer in (explorer.back, explorer.front)
    )
    return f'<div style="display:grid;width:{explorer.figure.get_figwidth() * SCREEN_DPI}px">{layers}</div>'


def main(unit: str, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    made = list(explorers(unit))
    with chromium_page(1900, 100) as page:
        for number, (call, explorer) in enumerate(made, 1):
            print(sheet := folder / f"{unit}-explorer-{number}.png", call)
            tiles = [
                f"<div><b>{escape(position)}</b>{as_html(explorer)}</div>"
                for position in chain(["start"], ends(explorer))
            ]
            page.set_content(f'<body style="display:flex;flex-wrap:wrap;gap:12px">{"".join(tiles)}')
            page.screenshot(path=sheet, full_page=True)


if __name__ == "__main__":
    typer.run(main)
