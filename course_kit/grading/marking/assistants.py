"""The file that an assistant marks in, and the marks that come back from it."""

import json
import secrets
from collections import Counter
from typing import Any

from course_kit.errors import CourseError
from course_kit.grading.marking.desk import Desk, Fate
from course_kit.grading.marking.parts import Parts
from course_kit.grading.marking.scripts import Script
from course_kit.grading.marking.state import question_state, script_state
from course_kit.grading.marking.templates import marking_page
from course_kit.grading.records.edits import Edit, read_edit
from course_kit.grading.records.sitting import Sitting
from course_kit.hashing import digest

_MOST_BYTES = 300_000_000
_FATES = {
    Fate.SAVED: "merged",
    Fate.KNOWN: "already here",
    Fate.CONFLICT: "set aside, and listed under Doubts",
    Fate.HOMELESS: "for work that is no longer in this folder",
}


def course_id(sitting: Sitting) -> str:
    return digest(sitting.seed, "marking")


def assistants_file(desk: Desk, parts: Parts, questions: list[str], scripts: list[Script]) -> bytes:
    if not questions or not scripts:
        raise CourseError("Choose at least one question and one script.")
    unit, shown, size, states = desk.sitting.unit, {}, 0, []
    for script in scripts:
        reader = parts.reader(script, is_assistant=True)
        states.append(script_state(script, questions, reader.hide_names))
        for path in parts.paths(script, questions):
            kind, _, question = path.split("/")
            shown[path] = parts.part(kind, script, question, reader)
            size += len(shown[path])
        if size > _MOST_BYTES:
            raise CourseError(
                f"The file would be over {_MOST_BYTES // 10**6} MB, which is the limit. "
                f"Hand out at most {len(states) - 1} of these scripts at a time."
            )
    state = {
        "course": course_id(desk.sitting),
        "unit": unit.name,
        "questions": [question_state(unit, id, desk.schemes.get(id)) for id in questions],
        "scripts": states,
    }
    return marking_page({"id": secrets.token_hex(8), "state": state, "parts": shown})


def merge(desk: Desk, text: str) -> str:
    """Says what became of the marks. A file with any fault changes nothing."""
    marker, edits = _read(text, desk.sitting)
    fates = Counter(desk.save(edits).values())
    counts = [f"{fates[fate]} {wording}" for fate, wording in _FATES.items() if fates[fate]]
    return f"From {marker}: {'; '.join(counts) or 'no marks'}."


def _read(text: str, sitting: Sitting) -> tuple[str, list[Edit]]:
    try:
        sent: Any = json.loads(text)
        course, unit, marker, edits = (
            sent["course"],
            sent["unit"],
            sent["marker"].strip(),
            list(sent["edits"]),
        )
    except (ValueError, RecursionError, KeyError, TypeError, AttributeError):
        raise CourseError(
            "This is not a file of marks. An assistant makes one with “Save marks to send”."
        ) from None
    if course != course_id(sitting):
        raise CourseError("These marks are for another course folder.")
    if unit != sitting.unit.name:
        raise CourseError(f"These marks are for {unit}. Choose that unit, and merge them there.")
    if not marker:
        raise CourseError("These marks bear no marker's name.")
    marker = marker[:80].encode(errors="replace").decode()
    return marker, [read_edit(edit, marker) for edit in edits]
