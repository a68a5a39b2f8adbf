"""Keys that were derived apart from the official answers."""

import numpy as np

from course_lib import model_selection, selection, smoothers, wavelets


def two_errors(y, fitted, sigma, df):
    """Unbiased estimates of the mean squared distance from the fit to the truth, and to new data."""
    risk = float(model_selection.estimated_risk(np.sum((y - fitted) ** 2), df, len(y), sigma))
    return risk, risk + len(y) * sigma**2


def covariances(X, sigma):
    return sigma**2 * np.diag(selection.projector(X))


def bias(X, beta, guess, lam):
    return smoothers.ridge_bias(X, beta - guess, lam)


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
    "bias_towards": bias,
    "ridge_terms": ridge_terms,
    "missed_bound": missed,
}
