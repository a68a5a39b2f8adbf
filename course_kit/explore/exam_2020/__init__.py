"""The explorers of the 2020 exam."""

from course_kit.explore.exam_2020.shannon import rungs, sampling
from course_kit.explore.exam_2020.stein import estimated_error, shrinkage, sure

__all__ = ["estimated_error", "rungs", "sampling", "shrinkage", "sure"]
