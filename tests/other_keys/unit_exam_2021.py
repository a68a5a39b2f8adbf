"""Keys that were derived apart from the official answers."""

import numpy as np
from numpy.linalg import norm

from course_lib import penalized


def count_factor(X, lam):
    """By the operator norm."""
    return norm(X, 2) ** 2, (4 * norm(X, 2) / lam.min()) ** 2


KEYS = {
    "lasso_by_groups": lambda X, y, lam: penalized.lasso(X, y, lam).coef,
    "block_shrink": lambda z, groups, lam: penalized.group_lasso(np.eye(len(z)), z, groups, lam).coef,
    "count_factor": count_factor,
    "log_likelihood": lambda X, y, b: -penalized.poisson_objective(X, y, b, 0),
}
