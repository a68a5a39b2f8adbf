"""Photograph a whole unit as JupyterLab shows it after Run All, with every fold open.

python -m tools.screenshots UNIT FOLDER [--student] [--dark] [--worked] [--cell TEXT]
"""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
import typer

from course_kit import paths
from course_kit.check.bank import load_bank
from course_kit.check.topics import find_topic
from tools.browser import Notebook, chromium_page, serving

_HEIGHT = 1900


def main(
    unit: str, folder: Path, student: bool = False, dark: bool = False, worked: bool = False, cell: str = ""
) -> None:
    """With --worked, photograph the unit's worked solutions and hints instead of its text.

    With --cell, photograph only the first code cell that holds this text, for a HiDPI screen.
    """
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as work:
        copy = Path(work, "unit.ipynb")
        shutil.copy(paths.student_notebook(unit) if student else str(paths.solution_notebook(unit)), copy)
        if worked:
            nbformat.write(_worked_solutions(unit), copy)
        with serving("lab", work) as server, chromium_page(1150, _HEIGHT, 2 if cell else 1) as page:
            notebook = Notebook(page, server, copy.name)
            if dark:
                notebook.menu("Settings", "Theme", "JupyterLab Dark")
            notebook.run_all()
            page.wait_for_timeout(3000)
            page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
            for text in notebook.errors.all_text_contents():
                print("Error on the page:", text[:300])
            if cell:
                notebook.cell(cell).screenshot(path=(picture := folder / f"{unit}-cell.png"))
                print(picture)
                return
            scroller = page.locator(".jp-Notebook .jp-WindowedPanel-outer")
            whole, visible = scroller.evaluate("view => [view.scrollHeight, view.clientHeight]")
            for number, top in enumerate(range(0, whole - visible, visible - 60), 1):
                scroller.evaluate("(view, top) => view.scrollTop = top", top)
                page.wait_for_timeout(300)
                scroller.screenshot(path=(picture := folder / f"{unit}-{number:02}.png"))
                print(picture)


def _worked_solutions(unit: str) -> nbformat.NotebookNode:
    bank = load_bank(unit)
    one_name_each = {text: name for name, text in reversed(list(bank.worked.items()))}
    lines = [f"from course_kit import checker\ncheck = checker({unit!r})"]
    for name in reversed(one_name_each.values()):
        hints = f"check.hint({name!r})\n" * len(find_topic(bank, name).hints)
        lines.append(f"{hints}check.solution({name!r})")
    notebook = nbformat.read(paths.student_notebook(unit), 4)
    notebook.cells = [nbformat.v4.new_code_cell(line) for line in [*lines, "check.progress()"]]
    return notebook


if __name__ == "__main__":
    typer.run(main)
