"""Keys that were derived apart from the official answers."""

import numpy as np
from numpy.linalg import inv

from course_lib import model_selection, selection, smoothers, wavelets


def two_errors(y, fitted, sigma, df):
    """Unbiased estimates of the mean squared distance from the fit to the truth, and to new data."""
    risk = float(model_selection.estimated_risk(np.sum((y - fitted) ** 2), df, len(y), sigma))
    return risk, risk + len(y) * sigma**2


def covariances(X, sigma):
    return sigma**2 * np.diag(selection.projector(X))


def mean_matrix(X, lam):
    """The matrix that takes the true coefficients to the mean of ridge."""
    gram = X.T @ X
    return np.asarray(np.linalg.solve(gram + lam * np.eye(len(gram)), gram), dtype=np.float64)


def bias(X, beta, guess, lam):
    return smoothers.ridge_bias(X, beta - guess, lam)


def resolvent(X, lam):
    return np.asarray(inv(X.T @ X + lam * np.eye(X.shape[1])), dtype=np.float64)


def covariance(X, sigma, lam):
    noise_map = resolvent(X, lam) @ X.T
    return sigma**2 * noise_map @ noise_map.T


def ridge_terms(mu, theta, sigma, lam):
    """Ridge's squared bias and variance, in the basis where XᵀX is diagonal."""
    return smoothers.ridge_risk_terms(np.diag(np.sqrt(mu)), theta, sigma, lam)


def missed(beta, v, gamma, n, c):
    level = v * wavelets.universal_threshold(n, gamma=gamma)
    return float(beta**2 * c / level * np.exp(-(level**2) / 2))


KEYS = {
    "two_errors": two_errors,
    "fit_covariances": covariances,
    "linear_df": lambda S, shift, sigma: smoothers.degrees_of_freedom(S),
    "mean_matrix": mean_matrix,
    "bias_towards": bias,
    "ridge_covariance": covariance,
    "ridge_terms": ridge_terms,
    "initial_slope": lambda mu, theta, sigma: -2 * sigma**2 * np.sum(mu**-2.0),
    "missed_bound": missed,
}
