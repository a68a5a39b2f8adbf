"""Explorers and figures, one module for each topic. Importing any of them sets the course's plot style."""

from course_kit.explore.controls import buttons, slider
from course_kit.explore.explorer import Explorer, Yours
from course_kit.explore.style import BLUE, GREEN, GREY, INK, ORANGE, PURPLE, RED, figure, legend

__all__ = [
    "BLUE",
    "GREEN",
    "GREY",
    "INK",
    "ORANGE",
    "PURPLE",
    "RED",
    "Explorer",
    "Yours",
    "buttons",
    "figure",
    "legend",
    "slider",
]
