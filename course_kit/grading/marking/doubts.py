"""The list of doubts on the marking page: each with its evidence, and the ways to clear it."""

from dataclasses import dataclass

from course_kit.grading.marking.desk import Desk
from course_kit.grading.marking.templates import render
from course_kit.grading.records.decisions import acceptable
from course_kit.grading.records.marks import Row, conflict_doubt, doubts_about
from course_kit.grading.records.sitting import Sitting
from course_kit.notebook.parse import stamp


@dataclass(frozen=True)
class Doubt:
    cause: str
    # Empty unless it is about one answer.
    question: str
    can_be_accepted: bool


def doubts_list(desk: Desk) -> str:
    sitting = desk.sitting
    return render(
        "doubts.html",
        cases=[
            (row, _doubts(row, sitting), _unknown_version(row, sitting)) for row in desk.rows if row.doubts
        ],
        scripts={student: script for script in desk.scripts for student in script.authors},
        people=sitting.entries.people.by_id.values(),
        handle=sitting.entries.enrolment.handle,
        unit=sitting.unit,
    )


def _doubts(row: Row, sitting: Sitting) -> list[Doubt]:
    own_points, can_pass = sitting.unit.own_points, acceptable(row, sitting.unit)
    questions = {
        cause: id for id, mark in row.marks.items() for cause in doubts_about({id: mark}, own_points)
    }
    conflicts = {conflict_doubt(edit): edit.question for edit in row.conflicts}
    return [
        Doubt(cause, (questions | conflicts).get(cause, ""), cause in can_pass and cause not in conflicts)
        for cause in row.doubts
    ]


def _unknown_version(row: Row, sitting: Sitting) -> str:
    if not row.entry.work or not row.entry.work.hand_in.notebook:
        return ""
    unit, reading = sitting.unit, sitting.results.reading(row.entry.work.hand_in)
    known = stamp(unit.master)["version"], *unit.versions, *unit.settings.issued
    return reading.version if reading.absent and reading.version not in known else ""
