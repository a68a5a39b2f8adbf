"""Keys that were derived apart from the official answers."""

import numpy as np
from scipy.optimize import linprog

from course_lib import penalized


def steepest_tangent(b, h):
    """Lemma 3 as a linear programme. It is put at the signs of b, where the subgradients are the same."""
    return -linprog(-h, A_eq=[np.sign(b)], b_eq=[np.count_nonzero(b)], bounds=(-1, 1)).fun


KEYS = {
    "standardize_columns": lambda X: penalized.standardize(X, X[:, 0]).X,
    "ridge": lambda X, y, lam: penalized.ridge(X, y, lam).coef,
    "steepest_tangent": steepest_tangent,
}
