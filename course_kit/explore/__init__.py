"""Explorers and figures, one module for each topic. Importing any of them sets the course's plot style."""

from course_kit.explore.controls import buttons, slider
from course_kit.explore.explorer import Explorer
from course_kit.explore.style import BLUE, GREEN, GREY, INK, ORANGE, PURPLE, RED, figure, legend
from course_kit.explore.yours import Answer, Yours

__all__ = [
    "BLUE",
    "GREEN",
    "GREY",
    "INK",
    "ORANGE",
    "PURPLE",
    "RED",
    "Answer",
    "Explorer",
    "Yours",
    "buttons",
    "figure",
    "legend",
    "slider",
]
