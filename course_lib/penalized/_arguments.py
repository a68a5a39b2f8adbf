"""Checks on the arguments that the penalised estimators share."""

import numpy as np
from numpy.typing import ArrayLike

from course_lib._inputs import Array, finite, non_negative, regression
from course_lib.penalized.results import Indices


def penalties(lam: ArrayLike, count: int, name: str = "lam", unit: str = "column") -> Array:
    """One penalty for each of `count` columns or groups."""
    values = non_negative(lam, name)
    if values.shape not in ((), (count,)):
        raise ValueError(f"{name} must be one number, or one per {unit} ({count}); got shape {values.shape}")
    return np.full(count, values)


def weighted(X: ArrayLike, y: ArrayLike, weights: ArrayLike | None) -> tuple[Array, Array, Array]:
    X, y = regression(X, y)
    return X, y, penalties(1.0 if weights is None else weights, X.shape[1], "weights")


def first_guess(start: ArrayLike | None, count: int) -> Array:
    return np.zeros(count) if start is None else coefficients(start, count, "start")


def coefficients(coef: ArrayLike, count: int, name: str = "coef") -> Array:
    values = finite(coef, name, 1)
    if len(values) != count:
        raise ValueError(f"{name} must have one value per column ({count}), got {len(values)}")
    return values


def candidate(X: ArrayLike, y: ArrayLike, b: ArrayLike, lam: ArrayLike) -> tuple[Array, Array, Array, Array]:
    X, y = regression(X, y)
    return X, y, coefficients(b, X.shape[1]), penalties(lam, X.shape[1])


def least_lam(sizes: Array, weights: Array) -> float:
    """The least lam with sizes_j ≤ lam·weights_j wherever the weight is not zero."""
    return float(np.max(sizes / np.where(weights > 0, weights, np.inf)))


def grid(lams: ArrayLike | None, lam_max: float) -> Array:
    """A copy of `lams`, or by default 100 values from `lam_max` down to `lam_max` / 100."""
    if lams is None:
        return lam_max * np.logspace(0, -2, 100)
    values = non_negative(lams, "lams", 1)
    if not len(values):
        raise ValueError("lams is empty")
    return values.copy()


def label_indices(labels: ArrayLike, count: int, name: str, unit: str) -> Indices:
    """The rank of each label among the sorted, distinct labels."""
    given = np.asarray(labels)
    if given.shape != (count,):
        raise ValueError(f"{name} must have one label per {unit} ({count}), got shape {given.shape}")
    try:
        if np.any(given != given):
            raise TypeError("found NaN")
        return np.unique(given, return_inverse=True)[1]
    except TypeError:
        raise ValueError(f"{name} must hold labels of one kind, with none missing") from None


class Groups:
    """The group of each column, as its rank among the sorted labels, and the weight of each group."""

    def __init__(self, groups: ArrayLike, p: int, weights: ArrayLike | None, name: str) -> None:
        self.labels = label_indices(groups, p, "groups", "column")
        self.weights = penalties(1.0 if weights is None else weights, self.labels.max() + 1, name, "group")

    def norms(self, b: Array) -> Array:
        """‖b_(j)‖ for each group j."""
        return np.sqrt(np.bincount(self.labels, b * b))
