"""The Lasso and its relatives. Every fit carries a `gap`, and a solver raises unless that gap is negligible."""

# ruff: noqa: F401
from course_lib.penalized.glm import (
    logistic_lambda_max,
    logistic_lasso,
    logistic_objective,
    logistic_path,
    poisson_group_lambda_max,
    poisson_group_lasso,
    poisson_group_objective,
    poisson_lambda_max,
    poisson_lasso,
    poisson_objective,
    poisson_path,
)
from course_lib.penalized.group import group_lambda_max, group_lasso, group_lasso_objective, group_lasso_path
from course_lib.penalized.knots import Knots, lasso_knots, lasso_path
from course_lib.penalized.linear import elastic_net, elastic_net_objective, lambda_max, lasso, ridge
from course_lib.penalized.optimality import duality_gap, kkt_violation, lasso_objective, soft_threshold
from course_lib.penalized.quadratic import quadratic_lambda_max, quadratic_lasso, quadratic_objective
from course_lib.penalized.results import ConvergenceError, Fit, Path
from course_lib.penalized.scaling import Standardized, convert_lambda, standardize
from course_lib.penalized.square_root import sqrt_lambda_max, sqrt_lasso, sqrt_lasso_objective
from course_lib.penalized.validation import CrossValidation, cross_validate, cross_validate_logistic

__all__ = [name for name, value in globals().items() if callable(value)]
