"""`nbgrader export`, with the points that grading.toml makes count, so that it gives the marks of our own exports."""

import csv
from pathlib import Path

from nbgrader.api import Gradebook, MissingEntry
from nbgrader.plugins import CsvExportPlugin

from course_kit import cells, paths
from course_kit.grading.records.marks import after_penalty, weighted
from course_kit.grading.records.unit import load_unit


class WeightedExport(CsvExportPlugin):
    def export(self, gradebook: Gradebook) -> None:
        super().export(gradebook)
        course, path = Path(self.parent.coursedir.root), Path(self.to or "grades.csv")
        paths.use_course_folder(course)
        with path.open(newline="") as file:
            header, *lines = csv.reader(file)
        for unit in {line[0] for line in lines} & set(paths.units()):
            graded = load_unit(course, unit)
            own, points = graded.own_points, graded.settings.points
            for line in (line for line in lines if line[0] == unit):
                # The last four columns, since nbgrader does not quote a name that holds a comma.
                line[-4:] = map(str, map(float, _scores(gradebook, unit, line[3], own, points)))
        with path.open("w", newline="") as file:
            csv.writer(file, lineterminator="\n").writerows([header, *lines])


def _scores(
    gradebook: Gradebook, unit: str, student: str, own: dict[str, float], points: dict[str, float]
) -> tuple[float, float, float, float]:
    """Before the penalty, the penalty, after it, and the maximum."""
    try:
        notebook = gradebook.find_submission_notebook(unit, unit, student)
    except MissingEntry:
        return 0, 0, 0, sum(points.values())
    grades = {
        cells.exercise_of(grade.cell.name, is_answer=grade.cell.name in own): grade
        for grade in notebook.grades
    }
    # One that was not in the student's version has no score, and awaits none.
    counted = {
        id: grade.score
        for id, grade in grades.items()
        if id in points
        and (grade.needs_manual_grade or (grade.auto_score, grade.manual_score) != (None, None))
    }
    earned = round(sum(weighted(score, own[id], points[id]) for id, score in counted.items()), 2)
    penalty = notebook.late_submission_penalty or 0
    return earned, penalty, after_penalty(earned, penalty), round(sum(points[id] for id in counted), 2)
