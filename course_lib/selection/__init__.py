"""Variable selection in the linear model: least squares, tests, criteria and searches.

Every model has an intercept unless `intercept=False` is passed, so X should hold no column of ones.
A model lists columns of X by name or by position. Its dimension `d` counts the intercept.

>>> from course_lib.datasets import cars
>>> best_subsets(*cars()).best("bic").names
('price', 'power_kw', 'weight_kg')
"""

from .criteria import CRITERIA, adjusted_r_squared, aic, bic, mallows_cp, r_squared, threshold_q
from .exhaustive import Subsets, all_subsets, best_subsets
from .greedy import backward, forward, stepwise
from .linear_model import FisherTest, LinearFit, fisher_test, least_squares, projector
from .trace import Search, Step

__all__ = [
    "CRITERIA",
    "FisherTest",
    "LinearFit",
    "Search",
    "Step",
    "Subsets",
    "adjusted_r_squared",
    "aic",
    "all_subsets",
    "backward",
    "best_subsets",
    "bic",
    "fisher_test",
    "forward",
    "least_squares",
    "mallows_cp",
    "projector",
    "r_squared",
    "stepwise",
    "threshold_q",
]
