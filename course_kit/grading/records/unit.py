"""A unit as it is graded in one course folder."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from course_kit import cells, paths, shell
from course_kit.check.bank import Bank, load_bank
from course_kit.check.kinds import Written
from course_kit.errors import CourseError
from course_kit.grading.records import editions
from course_kit.grading.records.settings import Settings, read_settings
from course_kit.issued import earlier_versions
from course_kit.notebook.parse import Notebook, parse


@dataclass(frozen=True)
class Unit:
    name: str
    master: Notebook
    bank: Bank
    settings: Settings

    @cached_property
    def own_points(self) -> dict[str, float]:
        """Those of the notebook, in which the gradebook counts."""
        return cells.points(self.master["cells"])

    @cached_property
    def versions(self) -> dict[str, list[str]]:
        """None for an exam, whose total no claim to an earlier version may change."""
        return {} if self.bank.is_exam else earlier_versions(self.name)

    @cached_property
    def proofs(self) -> set[str]:
        return {id for id, exercise in self.bank.exercises.items() if isinstance(exercise, Written)}


def load_unit(course: Path, name: str, is_exam: bool | None = None) -> Unit:
    """By default, in the edition that the course folder has set."""
    bank, master = load_bank(name), parse(paths.student_notebook(name).read_bytes())
    if bank.points != cells.points(master["cells"]):
        build = shell.hdstats("build", course=paths.source(name).parents[2])
        raise CourseError(f"The notebook of {name} is older than its exercises. Run `{build}` first.")
    if editions.is_sat(course, name) if is_exam is None else is_exam:
        from course_kit.exam.edition import exam_edition  # It imports nbgrader, which is slow.

        exam = exam_edition(name)
        bank, master = exam.bank, parse(exam.notebook)
    return Unit(name, master, bank, read_settings(course, name, cells.points(master["cells"])))
