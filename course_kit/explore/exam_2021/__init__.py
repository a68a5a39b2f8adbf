"""The explorers of the 2021 exam."""

from course_kit.explore.exam_2021.groups import birth_weights, guarantee, together_or_apart
from course_kit.explore.exam_2021.staircases import mean_curve
from course_kit.explore.exam_2021.units import change_of_units

__all__ = ["birth_weights", "change_of_units", "guarantee", "mean_curve", "together_or_apart"]
