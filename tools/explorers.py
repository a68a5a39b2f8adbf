"""Picture both ends of every control of a unit's explorers: one sheet for each explorer.

python -m tools.explorers UNIT FOLDER
"""

import ast
from collections.abc import Iterator
from contextlib import redirect_stdout
from io import BytesIO, StringIO
from pathlib import Path
from typing import Any

import matplotlib
import typer
from PIL import Image, ImageDraw

from course_kit import cells, paths
from course_kit.explore import Explorer


def explorers(unit: str) -> Iterator[tuple[str, Explorer]]:
    """Run the solution notebook without its checks. Give each explorer cell's last line and its value."""
    matplotlib.use("agg")
    namespace: dict[str, Any] = {"__name__": "__main__"}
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


def main(unit: str, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for number, (call, explorer) in enumerate(explorers(unit), 1):
        print(sheet_path := folder / f"{unit}-explorer-{number}.png", call)
        tiles = [_tile(explorer, "start")] + [_tile(explorer, position) for position in ends(explorer)]
        width, height = tiles[0].size
        sheet = Image.new("RGB", (2 * width, height * -(-len(tiles) // 2)), "white")
        for place, tile in enumerate(tiles):
            sheet.paste(tile, (place % 2 * width, place // 2 * height))
        sheet.save(sheet_path)


def _tile(explorer: Explorer, position: str) -> Image.Image:
    print(f"  {position}: {explorer.text}")
    tile = Image.open(BytesIO(explorer.picture.value)).reduce(2)
    ImageDraw.Draw(tile).text((4, tile.height - 16), position, fill="red", font_size=13)
    return tile


if __name__ == "__main__":
    typer.run(main)
