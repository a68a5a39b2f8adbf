"""Keys that were derived apart from the official answers."""

import numpy as np

from course_lib import selection


def fit(X, y):
    return selection.least_squares(X, y, intercept=False)


def equal_effects(X, y):
    # In the columns X₀ + X₁, X₁, X₂, ..., the coefficient of X₁ is the difference of the two effects.
    design = np.column_stack([X[:, 0] + X[:, 1], X[:, 1:]])
    test = selection.fisher_test(design, y, [0, *range(2, X.shape[1])], intercept=False)
    return test.statistic, test.p_value


def forward_order(X, y, lam):
    search = selection.forward(X, y, lambda rss, d: len(y) * np.log(rss) + lam * d)
    entered = [column for step in search.steps for column in step.columns]
    return np.array(list(dict.fromkeys(entered)), dtype=int)


KEYS = {
    "residual": lambda X, y: fit(X, y).residuals,
    "noise_variance": lambda X, y: fit(X, y).sigma2,
    "equal_effects": equal_effects,
    "joint_r2": lambda r1, r2, rho: (r1**2 + r2**2 - 2 * rho * r1 * r2) / (1 - rho**2),
    "best_of_each_size": lambda X, y: selection.best_subsets(X, y).rss,
    "forward_search": forward_order,
}
