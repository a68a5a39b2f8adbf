"""Keys that were derived apart from the official answers."""

import numpy as np
from numpy.linalg import norm

from course_lib import penalized


def count_factor(X, lam):
    """By the operator norm."""
    return norm(X, 2) ** 2, (4 * norm(X, 2) / lam.min()) ** 2


def basic_bound(noise, beta_hat, beta, penalty_hat, penalty):
    """As the change in the prediction error less that in the criterion, for X = I and a truth of 0."""

    def error_less_criterion(b, its_penalty):
        return b @ b - norm(noise - b) ** 2 - its_penalty

    return error_less_criterion(beta_hat, penalty_hat) - error_less_criterion(beta, penalty)


KEYS = {
    "basic_bound": basic_bound,
    "lasso_by_groups": lambda X, y, lam: penalized.lasso(X, y, lam).coef,
    "block_shrink": lambda z, groups, lam: penalized.group_lasso(np.eye(len(z)), z, groups, lam).coef,
    "count_factor": count_factor,
    "log_likelihood": lambda X, y, b: -penalized.poisson_objective(X, y, b, 0),
}
