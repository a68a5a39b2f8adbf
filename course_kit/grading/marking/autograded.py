"""What formgrader and `nbgrader generate_feedback` read: the rebuilt notebook, with each verdict as its check's output."""

import mimetypes
import re
import shutil
from base64 import b64encode
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from course_kit import cells
from course_kit.check.cards import fenced
from course_kit.files import write, write_json
from course_kit.grading.intake.kinds import SECRET, TIMESTAMP
from course_kit.grading.intake.receipts import moment
from course_kit.grading.intake.work import Work
from course_kit.grading.judging.outcome import Outcome
from course_kit.grading.records.hand_ins import Shelf
from course_kit.hashing import digest
from course_kit.notebook.parse import Cell, Notebook

_TEXT = ".txt", ".tex", ".md", ".html"
_MOST_EMBEDDED, _MOST_TEXT = 40_000_000, 50_000


def location(course: Path, student: str, unit: str) -> Path:
    return course / "autograded" / student / unit / f"{unit}.ipynb"


def withdraw(path: Path) -> None:
    shutil.rmtree(path.parent, ignore_errors=True)
    with suppress(OSError):
        path.parent.parent.rmdir()


def write_autograded(
    path: Path, notebook: Notebook, outcomes: Mapping[str, Outcome], work: Work, shelf: Shelf, seed: str
) -> None:
    outputs = {f"{id}_check": _outputs(outcome) for id, outcome in outcomes.items()}
    shown = [
        {**cell, "outputs": outputs[cell["id"]]}
        if cells.CHECK in cells.tags(cell) and cell["id"] in outputs
        else cell
        for cell in notebook["cells"]
    ]
    # `nbgrader release_feedback` needs both. A student's own secret is what lets them fetch their feedback.
    secret = next(
        (one.secret for one in reversed(work.copies) if one.secret), digest(seed, str(path.parts[-3:]))
    )
    seen = datetime.fromisoformat(work.hand_in.seen).astimezone(UTC).strftime("%Y-%m-%d %H:%M:%S.%f UTC")
    write(path.with_name(SECRET), secret.encode())
    write(
        path.with_name(TIMESTAMP),
        max((t for one in work.copies for t in one.timestamps if moment(t)), default=seen).encode(),
    )
    write_json(path, {**notebook, "cells": [*shown, *_scans(work, shelf)]})


def _scans(work: Work, shelf: Shelf) -> Iterator[Cell]:
    """A cell at the end for each file that may hold a proof, which the marker is then shown with every proof."""
    room = _MOST_EMBEDDED
    scans = {name: (one, path) for one in work.parts for path, name in one.scans.items()}
    for place, (name, (one, path)) in enumerate(scans.items()):
        data, cell = shelf.read(one, name), {"cell_type": "markdown", "id": f"scan-{place}", "metadata": {}}
        # Within code, a name is only text, in stock formgrader too.
        title = f"Also handed in `{path.rpartition('/')[2].replace('`', '')}`"
        if name.endswith(_TEXT):
            yield {**cell, "source": f"{title}:\n\n{fenced(data[:_MOST_TEXT].decode(errors='replace'))}"}
        elif (room := room - len(data)) > 0:
            name = re.sub(r"[^\w.-]", "_", path.rpartition("/")[2], flags=re.ASCII)
            kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
            picture = f"\n\n![](attachment:{name})" if kind.startswith("image/") else ""
            yield {
                **cell,
                "source": f"{title}.{picture}",
                "attachments": {name: {kind: b64encode(data).decode()}},
            }
        else:
            yield {**cell, "source": f"{title}, which is too large to show. It is `{name}`, in `received/`."}
    if work.scan_key and not scans:
        note = "A scan came with this notebook. Grade the download again to see it here."
        yield {"cell_type": "markdown", "id": "scan-0", "metadata": {}, "source": note}


def _outputs(outcome: Outcome) -> list[dict[str, Any]]:
    blocks = f"**{outcome.status.capitalize()}.** {outcome.message}", outcome.cause and fenced(outcome.cause)
    verdict = {"text/markdown": "\n\n".join(filter(None, blocks)), "text/plain": outcome.status}
    score = {"text/plain": f"{outcome.score or 0:g}"}
    return [
        {"output_type": "display_data", "metadata": {}, "data": verdict},
        {"output_type": "execute_result", "metadata": {}, "execution_count": None, "data": score},
    ]
