"""Notice long stretches of course_lib in a student's code. This is for a look, and never changes a mark."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import course_lib
from course_kit import cells
from course_kit.grading.rebuild import Rebuilt

_TOKEN = re.compile(r'""".*?"""|#[^\n]*|(\w+|\S)', re.DOTALL)
# A cell is flagged when this many runs of tokens, and half of all its runs, are in one module.
_RUN_LENGTH, _LONG = 12, 60


def pasted(rebuilt: Rebuilt) -> list[tuple[str, str]]:
    """Where in the notebook, and from which module."""
    found = []
    for cell in rebuilt.notebook["cells"]:
        is_answer = cell["id"] in rebuilt.attempted
        if cell["cell_type"] == "code" and (
            is_answer or (cell["id"] in rebuilt.own and not cells.tags(cell))
        ):
            runs = set(_runs(cell["source"]))
            if len(runs) < _LONG:
                continue
            modules = Counter(_library()[run] for run in runs if run in _library())
            if modules.total() >= max(_LONG, len(runs) / 2):
                found.append(
                    (
                        cell["id"] if is_answer else "a cell of their own",
                        max(sorted(modules), key=modules.__getitem__),
                    )
                )
    return found


@cache
def _library() -> dict[int, str]:
    root = Path(course_lib.__path__[0])
    names = {
        path: ".".join(path.relative_to(root.parent).with_suffix("").parts)
        for path in sorted(root.rglob("*.py"))
    }
    return {run: name for path, name in names.items() for run in _runs(path.read_text(encoding="utf-8"))}


def _runs(source: str) -> Iterator[int]:
    """Comments, docstrings and layout are left out."""
    tokens = list(filter(None, _TOKEN.findall(source)))
    return map(hash, zip(*(tokens[shift:] for shift in range(_RUN_LENGTH)), strict=False))
