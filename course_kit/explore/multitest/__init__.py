"""The explorers and figures of the multiple-testing chapter."""

from course_kit.explore.multitest.dependence import conspiracy, correlation
from course_kit.explore.multitest.rules import cut_off, staircase, validity
from course_kit.explore.multitest.study import discoveries, histograms

__all__ = ["conspiracy", "correlation", "cut_off", "discoveries", "histograms", "staircase", "validity"]
