"""The explorers and figures of the chapter on variable selection."""

from course_kit.explore.selection.criteria import mallows, thresholds
from course_kit.explore.selection.geometry import projection
from course_kit.explore.selection.inference import cochran, collinearity, fisher
from course_kit.explore.selection.search import scatter_panels, search_paths, subset_plots

__all__ = [
    "cochran",
    "collinearity",
    "fisher",
    "mallows",
    "projection",
    "scatter_panels",
    "search_paths",
    "subset_plots",
    "thresholds",
]
