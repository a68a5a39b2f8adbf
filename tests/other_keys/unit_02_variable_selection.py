"""Keys that were derived apart from the official answers."""

import numpy as np
from scipy.special import fdtr, fdtrc

from course_lib import selection


def fit(X, y, intercept=False):
    return selection.least_squares(X, y, intercept=intercept)


def laws(mu, sigma):
    return 1, len(mu) * mu.mean() ** 2 / sigma**2, len(mu) - 1, len(mu) * mu.var() / sigma**2


def equal_effects(X, y, slip=""):
    # In the columns X₀ + X₁, X₁, X₂, ..., the coefficient of X₁ is the difference of the two effects.
    first = X[:, 0] + {"dropped": 0, "opposite": -1}.get(slip, 1) * X[:, 1]
    n, p = X.shape
    test = selection.fisher_test(np.column_stack([first, X[:, 1:]]), y, [0, *range(2, p)], intercept=False)
    statistic = test.statistic / (1 + test.statistic / (n - p)) if slip == "small RSS" else test.statistic
    if slip == "lower tail":
        return statistic, fdtr(1, n - p, statistic)
    return statistic, fdtrc(n - p, 1, statistic) if slip == "swapped" else fdtrc(1, n - p, statistic)


def forward_order(X, y, lam, intercept=True):
    search = selection.forward(X, y, lambda rss, d: len(y) * np.log(rss) + lam * d, intercept=intercept)
    entered = [column for step in search.steps for column in step.columns]
    return np.array(list(dict.fromkeys(entered)), dtype=int)


KEYS = {
    "residual": lambda X, y: fit(X, y).residuals,
    "noise_variance": lambda X, y: fit(X, y).sigma2,
    "cochran_laws": laws,
    "equal_effects": equal_effects,
    "joint_r2": lambda r1, r2, rho: (r1**2 + r2**2 - 2 * rho * r1 * r2) / (1 - rho**2),
    "best_of_each_size": lambda X, y: selection.best_subsets(X, y).rss,
    "forward_search": forward_order,
}
