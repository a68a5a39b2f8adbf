"""Keys that were derived apart from the official answers."""

import numpy as np

from course_lib import penalized


def in_subdifferential(w, b):
    return bool(np.where(b == 0, np.abs(w) <= 1, w == np.sign(b)).all())


def lasso_coef(X, y, lam):
    return penalized.lasso(X, y, lam).coef


def inverse(X, lam):
    return np.asarray(np.linalg.inv(X.T @ X + lam * np.eye(X.shape[1])), dtype=float)


KEYS = {
    "standardize_columns": lambda X: penalized.standardize(X, X[:, 0]).X,
    "ridge": lambda X, y, lam: penalized.ridge(X, y, lam).coef,
    "is_subgradient": in_subdifferential,
    "one_column": lambda x, r, lam: np.sign(x @ r) * max(abs(x @ r) - lam / 2, 0) / (x @ x),
    "lasso_cd": lasso_coef,
    "cv_error": lambda X, y, lam, folds: penalized.cross_validate(X, y, [lam], folds).errors[0],
    "gaussian_posterior": lambda X, sigma, tau: (sigma**2 / tau**2, sigma**2 * inverse(X, sigma**2 / tau**2)),
}
