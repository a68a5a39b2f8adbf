"""Each drill's answer, from `course_lib` and the numbers that the statement gives. The drills do not use it."""

import numpy as np

from course_lib import model_selection, multitest, penalized, selection, wavelets


def labels(mask):
    return frozenset((np.flatnonzero(mask) + 1).tolist())


def haar_levels(samples):
    return wavelets.dwt(samples, "haar", depth=2)[:4]


def haar_rebuild(alpha, beta, fine):
    return wavelets.idwt(np.r_[alpha, beta, np.sqrt(2) * fine], "haar")


def best_terms(coefs, m):
    signal = wavelets.idwt(coefs, "haar")
    ways = wavelets.linear_approximation, wavelets.nonlinear_approximation
    return [np.sum((signal - way(signal, "haar", m)) ** 2) for way in ways]


def oracle_risk(beta, sigma, n):
    return wavelets.oracle_risk(beta, sigma / np.sqrt(n)).sum()


def hard_and_soft(x, eta):
    return np.r_[wavelets.hard_threshold(x, eta), penalized.soft_threshold(x, eta)]


def sure(x, eta, sigma):
    return wavelets.sure(x, eta, sigma)


def fit_a_line(x, y):
    fit = selection.least_squares(x[:, None], y)
    return fit.intercept, fit.coef[0], fit.sigma2


def nested_data(n, rss):
    """A design and a response whose first k columns, with an intercept, leave rss[k]."""
    basis = np.linalg.qr(np.c_[np.ones(n), np.eye(n, len(rss))])[0][:, 1:]
    return basis[:, :-1], basis @ np.sqrt(-np.diff(rss, append=0))


def fisher(n, small, large, rss_small, rss_large):
    X, y = nested_data(n, [*[rss_small] * large, rss_large])
    test = selection.fisher_test(X, y, list(range(small)))
    return test.statistic, *test.df


def adjusted_r2(n, variables, rss, tss):
    X, y = nested_data(n, [*[tss] * variables, rss])
    fit = selection.least_squares(X, y)
    return selection.r_squared(fit.rss, tss), selection.adjusted_r_squared(fit.rss, tss, n, fit.d)


def cp_choice(n, rss):
    full = selection.least_squares(*nested_data(n, rss))
    cp = selection.mallows_cp(rss, full.sigma2, n, full.d - np.arange(5)[::-1])
    return cp.argmin(), cp.min()


def aic_and_bic(n, fit):
    rss = n * np.exp(fit / n)
    return [criterion(rss, n, np.arange(1, 7)).argmin() for criterion in (selection.aic, selection.bic)]


def forward_path(variance, rss, X, y):
    assert np.abs(selection.all_subsets(X, y).rss - rss).max() <= 0.5 + 1e-6
    return frozenset(int(column) + 1 for column in selection.forward(X, y, "cp", sigma2=variance).columns)


def nested_oracle(beta, sigma):
    arguments = np.eye(5), beta, sigma, [list(range(size)) for size in range(1, 6)]
    best = model_selection.oracle(*arguments)
    return best + 1, sum(model_selection.risk_terms(*arguments))[best]


def estimated_risks(n, sigma, d, rss):
    return model_selection.estimated_risk(rss, d, n, sigma)


def price_per_column(z, sigma, lam):
    return labels(model_selection.select_orthonormal(z, lam * np.arange(8), sigma))


def share_of_a_model(p, largest, d):
    # The weight is the one that makes the shares add up to 1.
    counts = np.exp(model_selection.log_binomial(p, np.arange(largest + 1)))
    return counts[d] * len(counts)


def penalised_winner(d, weight, rss, K, sigma):
    pen = model_selection.penalty(d, weight, K)
    best = model_selection.select(rss, pen, sigma)
    return best + 1, (rss + sigma**2 * pen)[best]


def best_subset(z, pen, sigma):
    return labels(model_selection.select_orthonormal(z, pen, sigma))


def ridge_by_hand(X, y, lam):
    return penalized.ridge(X, y, lam).coef


def is_it_a_solution(X, y, b, lam):
    # A coordinate meets its condition when it solves the Lasso in which the others are held still.
    alone = [penalized.kkt_violation(X[:, [j]], y - X @ b + X[:, j] * b[j], b[[j]], lam) for j in range(4)]
    is_least = penalized.lasso_objective(X, y, b, lam) < penalized.lasso(X, y, lam).objective + 1e-6
    assert is_least == (max(alone) == 0)
    return labels(alone)


def orthonormal_lasso(z, lam):
    return penalized.lasso(np.eye(5), z, lam).coef


def two_columns(rho, z):
    X = np.linalg.cholesky([[1, rho], [rho, 1]]).T
    return X, np.linalg.solve(X.T, z)


def one_sweep(rho, z, lam, start):
    (X, y), b = two_columns(rho, z), start.astype(float)
    for j in 0, 1:
        b[j] = penalized.lasso(X[:, [j]], y - X[:, 1 - j] * b[1 - j], lam).coef[0]
    return b


def knots(signs, y):
    assert np.array_equal(signs.T @ signs, 4 * np.eye(3))
    return penalized.lasso_knots(signs / 2, y).lams[:-1]


def second_knot(rho, z):
    path = penalized.lasso_knots(*two_columns(rho, z))
    assert path.events[:2] == ("+0", "+1")
    return path.lams[:2]


def bonferroni(p, alpha):
    return labels(multitest.bonferroni(p, alpha))


def holm(p, alpha):
    return labels(multitest.holm(p, alpha))


def error_rates(false, true):
    rejected = np.c_[np.arange(10) < false[:, None], np.arange(10) < true[:, None]]
    shares = multitest.false_discovery_proportion(rejected, np.arange(20) < 10)
    return np.mean(shares > 0), shares.mean()


def bh(p, alpha):
    return labels(multitest.benjamini_hochberg(p, alpha))


def by(p, alpha):
    return labels(multitest.benjamini_yekutieli(p, alpha))


def adjusted_p_values(p):
    return multitest.adjusted(p, "BH")
