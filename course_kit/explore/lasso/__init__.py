"""The explorers and figures of the Lasso chapter."""

from course_kit.explore.lasso.geometry import balls, bridge, subgradients
from course_kit.explore.lasso.solving import descent, path
from course_kit.explore.lasso.study import selection_frequencies, spectra, tuning
from course_kit.explore.lasso.theory import bounds, noise_level, posterior

__all__ = [
    "balls",
    "bounds",
    "bridge",
    "descent",
    "noise_level",
    "path",
    "posterior",
    "selection_frequencies",
    "spectra",
    "subgradients",
    "tuning",
]
