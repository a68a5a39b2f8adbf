"""The explorers of the 2023 exam."""

from course_kit.explore.exam_2023.logistic import leukaemia, separation
from course_kit.explore.exam_2023.slopes import dimension, fat_content, spectra
from course_kit.explore.exam_2023.uniqueness import edge_report, third_column

__all__ = ["dimension", "edge_report", "fat_content", "leukaemia", "separation", "spectra", "third_column"]
