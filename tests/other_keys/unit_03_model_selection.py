"""Keys that were derived apart from the official answers."""

import numpy as np
from scipy.special import chdtrc

from course_lib import model_selection as ms


def level_by_norms(A, sigma, alpha):
    return sigma * (np.linalg.norm(A) + np.linalg.norm(A, 2) * np.sqrt(-2 * np.log(alpha)))


def choice(rss, d, sigma, K):
    weights = np.log(len(set(d)) * np.bincount(d)[d])
    return int(ms.select(rss, ms.penalty(d, weights, K), sigma))


KEYS = {
    "model_risks": lambda *case: np.add(*ms.risk_terms(*case)),
    "noise_risk": lambda p, sigma, lam: p * sigma**2 * chdtrc(3, lam),
    "deviation_level": level_by_norms,
    "penalised_choice": choice,
    "best_by_sorting": lambda *case: np.flatnonzero(ms.select_orthonormal(*case)),
}
