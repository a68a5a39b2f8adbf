"""The notebook that formgrader opens: the rebuilt one, with each verdict as its check's output."""

from hashlib import sha256
from pathlib import Path
from typing import Any

from course_kit import cells
from course_kit.check.cards import fenced
from course_kit.grading.records.store import Outcome, Result, read_json, write_json
from course_kit.notebook.rebuild import Rebuilt

_KEY = "hdstats_answers"


def location(course: Path, student_id: str, unit: str) -> Path:
    return course / "autograded" / student_id / unit / f"{unit}.ipynb"


def changed_answers(path: Path, rebuilt: Rebuilt, result: Result) -> set[str]:
    """The exercises whose answer differs from the one that formgrader has shown so far."""
    shown = (read_json(path) or {}).get("metadata", {}).get(_KEY, {})
    return {id for id, digest in _digests(rebuilt, result).items() if shown.get(id, digest) != digest}


def write_autograded(path: Path, rebuilt: Rebuilt, result: Result) -> None:
    outputs = {f"{id}_check": _outputs(outcome) for id, outcome in result.outcomes.items()}
    shown = [
        {**cell, "outputs": outputs[cell["id"]]}
        if cells.CHECK in cells.tags(cell) and cell["id"] in outputs
        else cell
        for cell in rebuilt.notebook["cells"]
    ]
    metadata = {**rebuilt.notebook["metadata"], _KEY: _digests(rebuilt, result)}
    write_json(path, {**rebuilt.notebook, "cells": shown, "metadata": metadata})


def _digests(rebuilt: Rebuilt, result: Result) -> dict[str, str]:
    contents = {
        id: [(c["source"], c.get("attachments")) for c in rebuilt.answer_cells(id)] for id in result.outcomes
    }
    return {id: sha256(repr(content).encode()).hexdigest()[:12] for id, content in contents.items()}


def _outputs(outcome: Outcome) -> list[dict[str, Any]]:
    blocks = f"**{outcome.status.capitalize()}.** {outcome.message}", outcome.cause and fenced(outcome.cause)
    verdict = {"text/markdown": "\n\n".join(filter(None, blocks)), "text/plain": outcome.status}
    score = {"text/plain": f"{outcome.score or 0:g}"}
    return [
        {"output_type": "display_data", "metadata": {}, "data": verdict},
        {"output_type": "execute_result", "metadata": {}, "execution_count": None, "data": score},
    ]
