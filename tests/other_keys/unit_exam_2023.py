"""Keys that were derived apart from the official answers."""

import numpy as np
from scipy.special import expit

from course_lib import fpca, penalized


def log_likelihood(X, y, beta):
    return -penalized.logistic_objective(X, y, beta, 0)


def certificate(
    X,
    y,
    lam,
    beta,
    *,
    factor=1,
    test=lambda w, b: np.abs(w - np.sign(b)) <= (b == 0) + 1e-6,
):
    w = factor * (y - expit(X @ beta)) @ X / lam
    return w, bool(test(w, beta).all())


def hessian(X, bends):
    return X.T * bends @ X


def cv_choice(
    X,
    y,
    lams,
    folds,
    *,
    predict=lambda eta: eta > 0,
    hold_out=True,
    pooled=False,
    tie_break=np.max,
):
    errors, sizes = [], []
    for fold in np.unique(folds):
        test = folds == fold
        train = ~test if hold_out else slice(None)
        coefs = penalized.logistic_path(X[train], y[train], lams).coefs
        errors.append(np.mean((y[test] - predict(coefs @ X[test].T)) ** 2, axis=1))
        sizes.append(test.sum())
    cv = np.average(errors, axis=0, weights=sizes if pooled else None)
    return cv, tie_break(lams[cv == cv.min()])


def from_the_edge(X, y, lam, w):
    edge = X * (np.abs(w) == 1)
    return np.linalg.pinv(edge.T @ edge) @ (edge.T @ y - lam * w / 2)


EDGE = 1 - 1e-6


def subgradient(X, y, lam, beta):
    return 2 * (y - X @ beta) @ X / lam


def rank(X):
    return int(np.linalg.matrix_rank(X)) if X.size else 0


def certified_unique(X, y, lam, *, edge=lambda w, b: np.abs(w) > EDGE):
    beta_hat = penalized.lasso(X, y, lam).coef
    J = edge(subgradient(X, y, lam, beta_hat), beta_hat)
    return rank(X[:, J]) == int(J.sum())


def slope_estimate(curves, y, m):
    return fpca.regress(curves, y).slope(m)


def law(curves, m, sigma):
    return sigma**2 / len(curves), min(m, rank(curves))


KEYS = {
    "log_likelihood": log_likelihood,
    "bend": lambda eta, y: -expit(eta) * expit(-eta),
    "certificate": certificate,
    "hessian": hessian,
    "cv_choice": cv_choice,
    "coefficient_range": lambda w_j, R: (-R * (w_j == -1), R * (w_j == 1)),
    "from_the_edge": from_the_edge,
    "certified_unique": certified_unique,
    "slope_estimate": slope_estimate,
    "best_alpha": lambda: 0.25,
    "supremum_law": law,
}
