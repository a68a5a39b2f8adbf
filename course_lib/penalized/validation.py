"""Choosing lam by V-fold cross-validation."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from course_lib._inputs import Array, regression
from course_lib.penalized import scaling
from course_lib.penalized._arguments import grid, label_indices, penalty_weights
from course_lib.penalized.glm import logistic_lambda_max, logistic_path
from course_lib.penalized.knots import lasso_path
from course_lib.penalized.linear import lambda_max
from course_lib.penalized.results import Indices


@dataclass(frozen=True, eq=False)
class CrossValidation:
    """For each of `lams`, the mean loss over all rows, each predicted without its own fold.

    With e_v the mean loss on the n_v rows of fold v, the standard error of that mean e is
    √(Σ n_v (e_v − e)² / (n (V − 1))).
    """

    lams: Array
    errors: Array
    standard_errors: Array

    @property
    def best_index(self) -> int:
        """Where the error is least. Among ties, at the largest lam."""
        return self._largest_lam_within(self.errors.min())

    @property
    def best_lam(self) -> float:
        return float(self.lams[self.best_index])

    @property
    def one_se_lam(self) -> float:
        """The largest lam whose error is within one standard error of the least."""
        best = self.best_index
        return float(self.lams[self._largest_lam_within(self.errors[best] + self.standard_errors[best])])

    def _largest_lam_within(self, error: float) -> int:
        return int(np.where(self.errors <= error, self.lams, -1).argmax())


def cross_validate(
    X: ArrayLike,
    y: ArrayLike,
    lams: ArrayLike | None = None,
    folds: ArrayLike = 10,
    *,
    standardize: bool = False,
) -> CrossValidation:
    """The Lasso's mean squared prediction error, with the same lam on every training set.

    `folds` is a number V, which puts row i in fold i % V, or one label per row. With `standardize`, each
    training set is centred and scaled on its own, so that the held-out rows take no part in the fit.
    """
    design, response = regression(X, y)
    if standardize:
        whole = scaling.standardize(design, response)
        values = grid(lams, lambda_max(whole.X, whole.y))
    else:
        values = grid(lams, lambda_max(design, response))

    def squared_errors(train: Indices, test: Indices) -> Array:
        X_train, y_train, X_test, y_test = design[train], response[train], design[test], response[test]
        if standardize:
            data = scaling.standardize(X_train, y_train)
            X_train, y_train, X_test, y_test = data.X, data.y, data.transform(X_test), y_test - data.y_mean
        return (y_test - lasso_path(X_train, y_train, values).coefs @ X_test.T) ** 2

    return _over_folds(squared_errors, values, folds, len(response))


def cross_validate_logistic(
    X: ArrayLike,
    y: ArrayLike,
    lams: ArrayLike | None = None,
    folds: ArrayLike = 10,
    *,
    weights: ArrayLike | None = None,
    standardize: bool = False,
) -> CrossValidation:
    """The logistic Lasso's misclassification rate, predicting class 1 where x·b > 0.

    `folds` is as in `cross_validate` and `weights` as in `logistic_path`. With `standardize`, each training
    set is centred and scaled on its own, and gains an unpenalised intercept.
    """
    design, response = regression(X, y)
    factors = penalty_weights(weights, design.shape[1])
    if standardize:
        factors = np.append(factors, 0)

    def design_as_seen_from(train: Indices) -> Array:
        if not standardize:
            return design
        scaled = scaling.standardize(design[train], response[train]).transform(design)
        return np.column_stack([scaled, np.ones(len(design))])

    values = grid(lams, logistic_lambda_max(design_as_seen_from(np.arange(len(design))), response, factors))

    def mistakes(train: Indices, test: Indices) -> Array:
        rows = design_as_seen_from(train)
        coefs = logistic_path(rows[train], response[train], values, factors).coefs
        return (coefs @ rows[test].T > 0) != response[test]

    return _over_folds(mistakes, values, folds, len(response))


def _over_folds(
    losses: Callable[[Indices, Indices], Array], lams: Array, folds: ArrayLike, n: int
) -> CrossValidation:
    """`losses(train, test)` has a row for each lam and a column for each held-out observation."""
    labels = _fold_labels(folds, n)
    sizes = np.bincount(labels)
    totals = np.array(
        [
            losses(np.flatnonzero(labels != v), np.flatnonzero(labels == v)).sum(axis=1)
            for v in range(len(sizes))
        ]
    )
    errors = totals.sum(axis=0) / n
    variances = sizes @ (totals / sizes[:, None] - errors) ** 2 / (n * (len(sizes) - 1))
    return CrossValidation(lams, errors, np.sqrt(variances))


def _fold_labels(folds: ArrayLike, n: int) -> Indices:
    given = np.asarray(folds)
    if given.ndim == 0:
        if given.dtype.kind not in "iu" or not 2 <= given <= n:
            raise ValueError(
                f"folds must be a whole number from 2 to the number of rows ({n}), got {folds!r}"
            )
        return np.arange(n) % int(given)
    labels = label_indices(given, n, "folds", "row")
    if not labels.any():
        raise ValueError("folds must hold at least two different labels")
    return labels
