"""The explorers of the 2018 exam."""

from course_kit.explore.exam_2018.mother import all_scales, peeling, recipe
from course_kit.explore.exam_2018.small_models import staircase, wrong_model

__all__ = ["all_scales", "peeling", "recipe", "staircase", "wrong_model"]
