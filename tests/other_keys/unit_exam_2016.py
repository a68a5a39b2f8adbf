"""Keys that were derived apart from the official answers."""

import numpy as np
from scipy.special import ndtr, stdtr

from course_lib import penalized


def law(X, y, beta, sigma):
    return y @ np.linalg.pinv(X).T, beta, sigma**2 * np.linalg.inv(X.T @ X)


def pieces(beta_hat, sigma2_hat):
    return np.sum(beta_hat**2 - sigma2_hat), beta_hat**2 - 2 * sigma2_hat


def single(beta_hat, sigma2_hat, *, signed=False):
    base, gains = pieces(beta_hat, sigma2_hat)
    j = int(np.argmax(beta_hat if signed else gains))
    return j, (base - gains[j]) / sigma2_hat


def first(k, ranking):
    return set(np.argsort(ranking)[:k].tolist())


def worth_its_price(beta_hat, sigma2_hat, price):
    """For orthonormal columns, those in the smallest minimiser of RSS(m)/σ̂² + price·|m|."""
    return beta_hat**2 > price * sigma2_hat


def kept_columns(beta_hat, sigma2_hat, price):
    return set(np.flatnonzero(worth_its_price(beta_hat, sigma2_hat, price)).tolist())


ROOT_2 = np.sqrt(2)


def scores(Phi, y, u):
    """Φᵀ(y − Φu)/n."""
    return Phi.T @ (y - Phi @ u) / len(y)


def terms(Phi, y, b, u):
    return np.array([np.mean((Phi @ u) ** 2), -2 * u @ scores(Phi, y, b)])


def zeros_of_bracket(b, s):
    return -np.inf if s == -1 else -b, np.inf if s == 1 else -b


def dictionary_lasso(Phi, y, r):
    """A minimiser of ‖y − Φu‖²/n + 2 Σ r_j |u_j|."""
    return penalized.lasso(Phi, y, 2 * len(y) * r).coef


def padded_lasso(Phi, y, r, inside):
    """The Lasso on the columns where `inside` is true, with zeros for the others."""
    mu_hat = np.zeros(len(r))
    mu_hat[inside] = dictionary_lasso(Phi[:, inside], y, r[inside])
    return mu_hat


def witness(Phi, y, r, inside, *, test=None):
    """`test(scores, weights)` replaces the right test of the outside columns by a mistaken one."""
    mu_hat = padded_lasso(Phi, y, r, inside)
    c, weights = scores(Phi, y, mu_hat)[~inside], r[~inside]
    return mu_hat, bool(np.all(test(c, weights) if test else np.abs(c) <= weights))


KEYS = {
    "ols_law": law,
    "best_single": single,
    "best_of_size": lambda beta_hat, k: first(k, -np.abs(beta_hat)),
    "kept_columns": kept_columns,
    "mean_size": lambda n, p: 2 * p * stdtr(n - p, -ROOT_2),
    "least_share": lambda: 2 * ndtr(-ROOT_2),
    "step_terms": lambda *case: tuple(terms(*case)),
    "slopes": lambda Phi, y, r, beta_hat: scores(Phi, y, beta_hat) / r,
    "free_steps": zeros_of_bracket,
    "witness": witness,
}
