"""A student notebook as one hand-out has it: with the points that count, and no promise of what it lacks."""

import json
from collections.abc import Collection, Mapping
from typing import Any

from course_kit import cells
from course_kit.check.cards import points_text
from course_kit.notebook import wording
from course_kit.notebook.parse import as_saved


def edition(
    student: bytes, points: Mapping[str, float], units: Collection[str], with_solutions: bool
) -> bytes:
    notebook = json.loads(student)
    own, shown = cells.points(notebook["cells"]), []
    for place, cell in enumerate(notebook["cells"]):
        text = before = cells.text(cell)
        if cell["cell_type"] == "markdown" and not cells.grade_id(cell):
            text = wording.without_dead_links(
                text if with_solutions else wording.without_promises(text), units
            )
            if points != own:
                next_exercise = next(iter(cells.points(notebook["cells"][place:])), "")
                text = _with_points(text, points.get(next_exercise, 0), sum(points.values()))
        if (facts := cell["metadata"].get("nbgrader", {})).get("grade"):
            facts["points"] = points.get(cells.exercise_of(facts["grade_id"], is_answer=facts["solution"]), 0)
        if text == before:
            shown.append(cell)
        elif text.strip():
            shown.append({**cell, "source": text})
    cells.name_by_content(shown)
    return _stamped({**notebook, "cells": shown})


def _with_points(markdown: str, worth: float, total: float) -> str:
    label = points_text(worth) if worth else "for practice, not marked"
    markdown = wording.HEADING.sub(rf"\1 ({label})", markdown)
    return wording.TOTAL.sub(f"This notebook has {points_text(round(total, 2))}.", markdown)


def _stamped(notebook: dict[str, Any]) -> bytes:
    """The version stays that of the unit, which grading knows. `hdstats update` sees a new edition as well."""
    notebook["metadata"][cells.STAMP]["edition"] = cells.fingerprint(notebook["cells"])
    return as_saved(notebook)
