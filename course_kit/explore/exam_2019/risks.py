"""The means and risks that students are asked to compute, shared by the checks and the explorers."""

import numpy as np

from course_lib import model_selection, smoothers, wavelets
from course_lib._inputs import Array


def two_errors(y: Array, fitted: Array, sigma: float, df: float) -> tuple[float, float]:
    """Unbiased estimates of the mean squared distance from the fit to the truth, and to new data."""
    risk = float(model_selection.estimated_risk(np.sum((y - fitted) ** 2), df, len(y), sigma))
    return risk, risk + len(y) * sigma**2


def mean_matrix(X: Array, lam: float) -> Array:
    """The matrix that takes the true coefficients to the mean of ridge."""
    gram = X.T @ X
    return np.asarray(np.linalg.solve(gram + lam * np.eye(len(gram)), gram), dtype=np.float64)


def ridge_terms(mu: Array, theta: Array, sigma: float, lam: float) -> tuple[Array, Array]:
    """Ridge's squared bias and variance, in the basis where XᵀX is diagonal."""
    return smoothers.ridge_risk_terms(np.diag(np.sqrt(mu)), theta, sigma, lam)


def three_parts(beta: Array, level: Array, J: int, eta: float, tau: float) -> tuple[float, float, float]:
    """The risk that comes from the approximation, from the details up to level J, and from the finer ones."""
    details = wavelets.hard_threshold_risk(beta[(level >= 0) & (level <= J)], eta, tau)
    return tau**2 * np.sum(level == -1), details.sum(), np.sum(beta[level > J] ** 2)
