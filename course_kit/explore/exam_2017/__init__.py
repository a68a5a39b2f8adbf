"""The explorers of the 2017 exam."""

from course_kit.explore.exam_2017.densities import geyser, geyser_dictionary, known_density
from course_kit.explore.exam_2017.regression import grouping, rivals, spectrum_selection

__all__ = ["geyser", "geyser_dictionary", "grouping", "known_density", "rivals", "spectrum_selection"]
