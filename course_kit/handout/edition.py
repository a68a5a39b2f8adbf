"""A student notebook as one hand-out has it: with the points that count, and no promise of what it lacks."""

import json
import re
from collections.abc import Collection, Mapping
from typing import Any

from course_kit import cells
from course_kit.check.cards import points_text

_PROMISE = re.compile(r"check\.solution|[Ww]orked\s+solution")
# Where a sentence offers both the hints and the solutions, the hints stay.
_BESIDE_HINTS = re.compile(r'\s+and\s+`check\.solution\("name"\)`\s+the\s+worked\s+solution')
_SENTENCE = re.compile(r"(?:`[^`]*`|\$\$.*?\$\$|\$[^$]*\$|.)+?(?:[.!?][)*]*(?:\s+|\Z)|\n\n+|\Z)", re.DOTALL)
_HEADING = re.compile(r"\A(#### ✎ .*) \([\d.]+ points?\)")
_TOTAL = re.compile(r"This notebook has [\d.]+ points[^.]*\.")


def edition(
    student: bytes, points: Mapping[str, float], units: Collection[str], with_solutions: bool
) -> bytes:
    notebook = json.loads(student)
    own, shown = cells.points(notebook["cells"]), []
    ids = iter(own)
    for cell in notebook["cells"]:
        text = before = cells.text(cell)
        if cell["cell_type"] == "markdown" and not cells.grade_id(cell):
            text = without_dead_links(text if with_solutions else _without_promises(text), units)
            if heading := _HEADING.match(text):
                worth = points.get(next(ids))
                text = f"{heading[1]} ({points_text(worth) if worth else 'for practice, not marked'}){text[heading.end() :]}"
            if points != own:
                text = _TOTAL.sub(f"This notebook has {points_text(round(sum(points.values()), 2))}.", text)
        if (facts := cell["metadata"].get("nbgrader", {})).get("grade"):
            facts["points"] = points.get(cells.exercise_of(facts["grade_id"], cell["cell_type"]), 0)
        if text == before:
            shown.append(cell)
        elif text.strip():
            shown.append({**cell, "source": text})
    cells.name_by_content(shown)
    return _stamped({**notebook, "cells": shown})


def without_dead_links(markdown: str, units: Collection[str]) -> str:
    link = r"\[([^\]]*)\]\(\.\./(\w+)/\w+\.ipynb(?:#[^)]*)?\)"
    return re.sub(link, lambda found: found[0] if found[2] in units else found[1], markdown)


def _without_promises(markdown: str) -> str:
    """Each sentence, or row of a table, that speaks of the worked solutions is left out."""
    if not _PROMISE.search(markdown):
        return markdown
    lines = _BESIDE_HINTS.sub("", markdown).split("\n")
    text = "\n".join(line for line in lines if not (line.startswith("|") and _PROMISE.search(line)))

    def kept(sentence: re.Match[str]) -> str:
        if not _PROMISE.search(sentence[0]):
            return sentence[0]
        # It may have ended a paragraph or a fold.
        return "".join(re.findall(r"\n</details>|\n\n+\Z|\n\Z", sentence[0]))

    return re.sub(r" +\n", "\n", _SENTENCE.sub(kept, text)).rstrip()


def _stamped(notebook: dict[str, Any]) -> bytes:
    """The version stays that of the unit, which grading knows. `hdstats update` sees a new edition as well."""
    notebook["metadata"][cells.STAMP]["edition"] = cells.fingerprint(notebook["cells"])
    return f"{json.dumps(notebook, indent=1, ensure_ascii=False)}\n".encode()
