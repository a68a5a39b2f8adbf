"""A unit in a course folder, once it is known whose each hand-in is and what running it gave."""

from dataclasses import dataclass

from course_kit.grading.intake.entries import Entries
from course_kit.grading.records.decisions import Decisions
from course_kit.grading.records.hand_ins import Shelf
from course_kit.grading.records.results import Results
from course_kit.grading.records.unit import Unit


@dataclass(frozen=True)
class Sitting:
    unit: Unit
    shelf: Shelf
    entries: Entries
    decisions: Decisions
    results: Results
    seed: str
