"""Variable selection in the linear model: least squares, tests, criteria and searches.

Every model has an intercept unless `intercept=False` is passed, so X should hold no column of ones.
A model lists columns of X by name or by position. Its dimension `d` counts the intercept.

>>> from course_lib.datasets import cars
>>> best_subsets(*cars()).best("bic").names
('price', 'power_kw', 'weight_kg')
"""

# ruff: noqa: F401
from .criteria import CRITERIA, adjusted_r_squared, aic, bic, mallows_cp, r_squared, threshold_q
from .exhaustive import Subsets, all_subsets, best_subsets
from .greedy import backward, forward, stepwise
from .linear_model import FisherTest, LinearFit, fisher_test, least_squares, projector
from .trace import Search, Step

__all__ = [name for name, value in globals().items() if callable(value) or name.isupper()]
