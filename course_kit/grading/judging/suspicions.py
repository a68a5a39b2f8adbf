"""Notice what merits a look in a student's code. None of it changes a mark."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

import course_lib
from course_kit.notebook.parse import MAX_CODE
from course_kit.notebook.rebuild import Rebuilt

_TOKEN = re.compile(r'""".*?"""|#[^\n]*|(\w+|\S)', re.DOTALL)
# A cell is flagged when this many runs of tokens, and half of all its runs, are in course_lib.
_RUN_LENGTH, _LONG = 12, 60
# With these, code can copy a routine from under its guard, or reach the guard itself.
_EVASIONS = {"getsource", "__code__", "_getframe", "meta_path"}

# Each piece of a student's code: where it is, and its text.
Sources = list[tuple[str, str]]


def their_code(rebuilt: Rebuilt, helpers: Mapping[str, bytes]) -> Sources:
    found = []
    for cell in rebuilt.python:
        if cell["id"] in rebuilt.attempted:
            found.append((cell["id"], cell["source"]))
        elif cell["id"] in rebuilt.own:
            found.append(("a cell of their own", cell["source"]))
    files = sorted(name for name in helpers if name.endswith(".py"))
    return found + [(name, helpers[name][:MAX_CODE].decode(errors="replace")) for name in files]


def pasted(sources: Sources) -> list[tuple[str, str]]:
    """Long stretches of course_lib: where they are, and from which module."""
    found = []
    for where, source in sources:
        if len(runs := set(_runs(source))) >= _LONG:
            modules = Counter(_library()[run] for run in runs if run in _library())
            if modules.total() >= max(_LONG, len(runs) / 2):
                found.append((where, max(sorted(modules), key=modules.__getitem__)))
    return found


def evasions(sources: Sources) -> list[str]:
    """The ban on ready-made routines is kept inside the student's process, where these can get round it."""
    suspect = (source for _, source in sources if any(word in source for word in _EVASIONS))
    return sorted({token for source in suspect for token in _TOKEN.findall(source)} & _EVASIONS)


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
