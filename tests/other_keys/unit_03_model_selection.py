"""Keys that were derived apart from the official answers."""

import numpy as np
from scipy.special import chdtrc

from course_lib import model_selection as ms


def risks(X, f, sigma, models, bias_power=1):
    bias, variance = ms.risk_terms(X, f, sigma, models)
    return bias**bias_power + variance


def level(A, sigma, alpha, lipschitz):
    return float(sigma * (np.linalg.norm(A) + lipschitz * np.sqrt(-2 * np.log(alpha))))


def shared_weights(d):
    return np.log(len(set(d)) * np.sum(d == d[:, None], axis=1))


def choice(rss, d, sigma, K, weights=None):
    return int(ms.select(rss, ms.penalty(d, shared_weights(d) if weights is None else weights, K), sigma))


def best_indices(z, pen, sigma):
    return set(np.flatnonzero(ms.select_orthonormal(z, pen, sigma)).tolist())


def prices(rss, d, m, reach=None):
    """The model m must beat every larger model and every smaller one, or only those within `reach`."""
    rivals = [k for k in range(len(d)) if 0 < abs(k - m) <= (reach or len(d))]
    ties = {k: (rss[m] - rss[k]) / (d[k] - d[m]) for k in rivals}
    return max((ties[k] for k in ties if k > m), default=0.0), min(ties[k] for k in ties if k < m)


KEYS = {
    "model_risks": risks,
    "noise_risk": lambda p, sigma, lam: p * sigma**2 * chdtrc(3, lam),
    "deviation_level": lambda A, sigma, alpha: level(A, sigma, alpha, np.linalg.norm(A, 2)),
    "penalised_choice": choice,
    "geometric_weight": lambda p, d: d * np.log(p) + p * np.log1p(1 / p),
    "best_by_sorting": best_indices,
    "price_range": prices,
}
