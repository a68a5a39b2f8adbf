"""The references of the function exercises, which the explorers draw until the student's are written."""

import numpy as np

from course_lib import penalized
from course_lib._inputs import Array


def information(X: Array, b: Array) -> tuple[Array, Array]:
    """The Hessian of the log-likelihood at b, and the covariance of the scores when b is the truth."""
    covariance = (X.T * np.exp(X @ b)) @ X
    return -covariance, covariance


def newton_step(X: Array, y: Array, b: Array, gamma: float) -> Array:
    """The minimiser of the Poisson Lasso's criterion, with the log-likelihood expanded to order 2 at b."""
    means = np.exp(X @ b)
    roots = np.sqrt(means)
    return penalized.lasso(roots[:, None] * X, roots * (X @ b) + (y - means) / roots, 2 * gamma).coef


def fit_mean(Y: Array, Phi: Array) -> Array:
    return np.linalg.lstsq(Phi, Y.mean(axis=0))[0]
