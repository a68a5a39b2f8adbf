"""What a verdict's output records, so that the home page can tell with no kernel whether it still holds."""

import time
from collections.abc import Iterable
from typing import Any
from zlib import crc32

from course_kit.check.history import defining_cell
from course_kit.check.kinds import Exercise
from course_kit.check.own_code import Namespace
from course_kit.check.verdict import Verdict


def receipts(rows: Iterable[tuple[Exercise, Verdict | None]], namespace: Namespace) -> dict[str, Any]:
    """Read by the extension's `verdicts.js`. No mark depends on them."""
    return {
        exercise.id: {
            "status": str(verdict.status),
            "score": verdict.score(exercise.points),
            "answer": crc32(defining_cell(exercise.id, namespace)[1].strip().encode(errors="replace")),
            "time": time.time(),
        }
        for exercise, verdict in rows
        if verdict
    }
