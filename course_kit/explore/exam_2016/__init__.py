"""The explorers of the 2016 exam."""

from course_kit.explore.exam_2016.mallows import prices, selection_bias
from course_kit.explore.exam_2016.support import dictionary, impostor

__all__ = ["dictionary", "impostor", "prices", "selection_bias"]
