"""Choosing lam by V-fold cross-validation."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from course_lib._inputs import Array, regression
from course_lib.penalized import scaling
from course_lib.penalized._arguments import grid, label_indices, weighted
from course_lib.penalized.glm import logistic_lambda_max, logistic_path
from course_lib.penalized.knots import lasso_path
from course_lib.penalized.linear import lambda_max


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
    X, y = regression(X, y)
    data = scaling.standardize(X, y)
    lams, losses = grid(lams, lambda_max(data.X, data.y) if standardize else lambda_max(X, y)), []
    for out in _folds(folds, len(y)):
        # Fit without the rows of this fold, at every lam, then measure the errors on those rows.
        X_train, y_train, X_test, y_test = X[~out], y[~out], X[out], y[out]
        if standardize:
            data = scaling.standardize(X_train, y_train)
            X_train, y_train, X_test, y_test = data.X, data.y, data.transform(X_test), y_test - data.y_mean
        losses.append((y_test - lasso_path(X_train, y_train, lams).coefs @ X_test.T) ** 2)
    return _summary(lams, losses)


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
    X, y, weights = weighted(X, y, weights)
    weights = np.append(weights, 0) if standardize else weights

    def scaled_by(rows: NDArray[np.bool_]) -> Array:
        return (
            np.c_[scaling.standardize(X[rows], y[rows]).transform(X), np.ones(len(y))] if standardize else X
        )

    lams, losses = grid(lams, logistic_lambda_max(scaled_by(np.full(len(y), True)), y, weights)), []
    for out in _folds(folds, len(y)):
        Z = scaled_by(~out)
        losses.append((logistic_path(Z[~out], y[~out], lams, weights).coefs @ Z[out].T > 0) != y[out])
    return _summary(lams, losses)


def _summary(lams: Array, losses: list[Array]) -> CrossValidation:
    """The losses of each fold have a row for each lam, and a column for each held-out observation."""
    errors, sizes = np.hstack(losses).mean(axis=1), np.array([fold.shape[1] for fold in losses])
    deviations = np.array([fold.mean(axis=1) for fold in losses]) - errors
    return CrossValidation(lams, errors, np.sqrt(sizes @ deviations**2 / (sizes.sum() * (len(sizes) - 1))))


def _folds(folds: ArrayLike, n: int) -> list[NDArray[np.bool_]]:
    """For each fold, which rows it holds."""
    given = np.asarray(folds)
    if given.ndim == 0 and (given.dtype.kind not in "iu" or not 2 <= given <= n):
        raise ValueError(f"folds must be a whole number from 2 to the number of rows ({n}), got {folds!r}")
    labels = label_indices(given, n, "folds", "row") if given.ndim else np.arange(n) % int(given)
    if not labels.any():
        raise ValueError("folds must hold at least two different labels")
    return [labels == v for v in range(labels.max() + 1)]
