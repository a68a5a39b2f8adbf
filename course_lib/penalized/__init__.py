"""The Lasso and its relatives. Every fit carries a duality gap, and raises unless that gap is negligible."""

from course_lib.penalized.knots import Knots, lasso_knots
from course_lib.penalized.linear import (
    elastic_net,
    elastic_net_objective,
    lambda_max,
    lasso,
    lasso_path,
    ridge,
)
from course_lib.penalized.optimality import duality_gap, kkt_violation, lasso_objective, soft_threshold
from course_lib.penalized.results import ConvergenceError, Fit, Path
from course_lib.penalized.scaling import Standardized, convert_lambda, standardize
from course_lib.penalized.validation import CrossValidation, cross_validate

__all__ = [
    "ConvergenceError",
    "CrossValidation",
    "Fit",
    "Knots",
    "Path",
    "Standardized",
    "convert_lambda",
    "cross_validate",
    "duality_gap",
    "elastic_net",
    "elastic_net_objective",
    "kkt_violation",
    "lambda_max",
    "lasso",
    "lasso_knots",
    "lasso_objective",
    "lasso_path",
    "ridge",
    "soft_threshold",
    "standardize",
]
