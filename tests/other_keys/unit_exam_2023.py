"""Keys that were derived apart from the official answers."""

import numpy as np

from course_lib import fpca, penalized


def cv_choice(X, y, lams, folds):
    """By one path for each fold."""
    errors = []
    for fold in np.unique(folds):
        test = folds == fold
        coefs = penalized.logistic_path(X[~test], y[~test], lams).coefs
        errors.append(np.mean((y[test] - (coefs @ X[test].T > 0)) ** 2, axis=1))
    cv = np.mean(errors, axis=0)
    return cv, lams[cv == cv.min()].max()


def from_the_edge(X, y, lam, w):
    """By a pseudo-inverse, on all the columns."""
    edge = X * (np.abs(w) == 1)
    return np.linalg.pinv(edge.T @ edge) @ (edge.T @ y - lam * w / 2)


KEYS = {
    "log_likelihood": lambda X, y, beta: -penalized.logistic_objective(X, y, beta, 0),
    "cv_choice": cv_choice,
    "from_the_edge": from_the_edge,
    "slope_estimate": lambda curves, y, m: fpca.regress(curves, y).slope(m),
}
