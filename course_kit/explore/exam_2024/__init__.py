"""The explorers of the 2024 exam."""

from course_kit.explore.exam_2024.counts import absences, newton, school_data
from course_kit.explore.exam_2024.mean_curves import rainfall, two_estimators, weather_curves

__all__ = ["absences", "newton", "rainfall", "school_data", "two_estimators", "weather_curves"]
