"""The explorers of the 2019 exam."""

from course_kit.explore.exam_2019.regression import ridge_cloud, search_cost
from course_kit.explore.exam_2019.thresholding import four_terms, levels

__all__ = ["four_terms", "levels", "ridge_cloud", "search_cost"]
