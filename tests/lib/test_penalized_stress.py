"""Small penalties on nearly collinear columns: each solver answers, and does no worse than scikit-learn."""

from functools import cache

import numpy as np
import pytest
from numpy.linalg import norm
from numpy.testing import assert_allclose
from sklearn import linear_model as sk

from course_lib import datasets
from course_lib import penalized as pen
from tests.lib.test_penalized_lasso import awkward

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
KINDS = ["spectra", "another unit", "twins", "powers", "nearly low rank", "exact fit"]
designs = pytest.mark.parametrize(("kind", "seed"), [(kind, seed) for kind in KINDS for seed in range(4)])
SHARES = [1e-3, 1e-6, 1e-9, 1e-12, 0]


@cache
def gasoline():
    return tuple(part.to_numpy() for part in datasets.gasoline())


def in_another_unit(column, decimals):
    """The diabetes data, with one column given again in another unit, and rounded."""
    X, y = datasets.diabetes()
    data = pen.standardize(X.assign(again=(X.iloc[:, column] / 2.54).round(decimals)), y)
    return data.X, data.y


def hard(kind, seed):
    rng = np.random.default_rng(seed)
    n, p = [(30, 8), (12, 40), (20, 20), (15, 600)][seed % 4]
    if kind == "spectra":
        rows = rng.choice(60, 30, replace=seed % 2 == 1)
        return gasoline()[0][rows, :: 2 + 5 * seed], gasoline()[1][rows]
    if kind == "another unit":
        return in_another_unit(rng.integers(2, 10), 3 + 3 * seed)
    if kind == "twins":
        return awkward("collinear", n, p, seed)
    if kind == "powers":
        x = rng.uniform(size=n)
        return x[:, None] ** np.arange(min(p, 12)), np.sin(6 * x) + rng.normal(0, 0.1, n)
    X, blur = rng.normal(size=(n, p)), 10.0 ** -rng.integers(4, 13)
    if kind == "nearly low rank":
        X = X[:, :3] @ rng.normal(size=(3, p)) + blur * X
        return X, X[:, 0] + rng.normal(size=n)
    X[:, -1] = X[:, 0] + X[:, 1] + blur * X[:, -1]
    return X, X[:, :3] @ [1, 2, 3]


def rivals(X, y, lam):
    """scikit-learn's coordinate descent, which is slow to converge here, and a truncated least squares."""
    descent = sk.Lasso(max(lam, 1e-300) / (2 * len(y)), fit_intercept=False, max_iter=300).fit(X, y)
    return descent.coef_, np.linalg.lstsq(X, y, rcond=1e-9)[0]


def assert_no_worse(criterion, coef, others, floor):
    assert criterion(coef) <= min(map(criterion, others)) * (1 + 1e-6) + floor


@designs
@pytest.mark.parametrize("share", SHARES)
def test_least_squares_with_each_penalty(kind, seed, share):
    X, y = hard(kind, seed)
    lam, floor = share * pen.lambda_max(X, y), 1e-10 * (y @ y)
    others, path = rivals(X, y, lam), pen.lasso_path(X, y, [1e3 * lam, lam])
    for coef in pen.lasso(X, y, lam).coef, path.coefs[1]:
        assert_no_worse(lambda b: pen.lasso_objective(X, y, b, lam), coef, others, floor)
    coef = pen.elastic_net(X, y, lam, lam / 100).coef
    assert_no_worse(lambda b: pen.elastic_net_objective(X, y, b, lam, lam / 100), coef, others, floor)
    coef = pen.ridge(X, y, lam).coef
    assert_no_worse(lambda b: pen.elastic_net_objective(X, y, b, 0, lam), coef, others, floor)
    lam /= 2 * norm(y)
    coef = pen.sqrt_lasso(X, y, lam).coef
    assert_no_worse(lambda b: pen.sqrt_lasso_objective(X, y, b, lam), coef, others, 1e-3 * floor**0.5)


@designs
@pytest.mark.parametrize("share", [1e-4, 1e-8])
def test_groups_and_gram_matrices(kind, seed, share):
    X, y = hard(kind, seed)
    lam, groups = share * pen.lambda_max(X, y), np.arange(X.shape[1]) // 3
    others = (*rivals(X, y, lam), pen.lasso(X, y, lam).coef)
    coef = pen.group_lasso(X, y, groups, lam).coef
    assert_no_worse(lambda b: pen.group_lasso_objective(X, y, groups, b, lam), coef, others, 0)
    coef = pen.quadratic_lasso(X.T @ X, y @ X, lam / 2).coef
    assert pen.kkt_violation(X, y, coef, lam) <= 1e-7 * pen.lambda_max(X, y)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("share", [1e-8, 1e-10])
def test_groups_near_an_exact_fit_settle_well_below_the_limit(seed, share):
    X, y = hard("exact fit", seed)
    assert pen.group_lasso(X, y, np.arange(X.shape[1]) // 3, share * pen.lambda_max(X, y)).gap < 2e-10


@designs
@pytest.mark.parametrize("share", [1e-4, 1e-9])
def test_likelihoods(kind, seed, share):
    X, signal = hard(kind, seed)
    y = 1.0 * (signal > np.median(signal))
    lams = pen.logistic_lambda_max(X, y) * np.geomspace(1, share, 8)
    theirs = sk.LogisticRegression(C=1 / lams[-1], fit_intercept=False).fit(X, y).coef_[0]
    for coef in pen.logistic_lasso(X, y, lams[-1]).coef, pen.logistic_path(X, y, lams).coefs[-1]:
        assert_no_worse(lambda b: pen.logistic_objective(X, y, b, lams[-1]), coef, [theirs], 0)
    y = np.random.default_rng(seed).poisson(np.exp((signal - signal.mean()) / signal.std()))
    lam = share * pen.poisson_lambda_max(X, y)
    theirs = sk.PoissonRegressor(alpha=lam / len(y), fit_intercept=False).fit(X, y).coef_
    assert_no_worse(
        lambda b: pen.poisson_objective(X, y, b, lam), pen.poisson_lasso(X, y, lam).coef, [theirs], 0
    )


@pytest.mark.parametrize("seed", [37, 45])
def test_a_gram_matrix_of_twins_with_no_penalty(seed):
    X, y = hard("twins", seed)
    coef = pen.quadratic_lasso(X.T @ X, y @ X, 0).coef
    assert pen.kkt_violation(X, y, coef, 0) <= 1e-7 * pen.lambda_max(X, y)


def assert_is_the_path(X, y):
    knots = pen.lasso_knots(X, y)
    assert knots.lams[0] == pytest.approx(pen.lambda_max(X, y))
    assert np.all(np.diff(knots.lams) < 0) and knots.lams[-1] == 0
    middles = zip(
        (knots.lams[1:] + knots.lams[:-1]) / 2, (knots.coefs[1:] + knots.coefs[:-1]) / 2, strict=True
    )
    for lam, b in middles:
        # Theorem 4, to within the rounding errors of Xb.
        assert pen.kkt_violation(X, y, b, lam) <= 1e-9 * lam + 1e-13 * norm(X) * (norm(X) * norm(b) + norm(y))
    assert_no_worse(lambda b: norm(y - X @ b), knots.coefs[-1], rivals(X, y, 0), 1e-5 * norm(y))
    return knots


@designs
def test_knots(kind, seed):
    assert_is_the_path(*hard(kind, seed))


def test_knots_of_the_spectra_as_shipped():
    X, y = gasoline()
    knots = assert_is_the_path(X, y)
    assert_allclose(X @ knots.coefs[-1], y, rtol=1e-10)
    alphas = sk.lars_path(X, y, method="lasso", max_iter=8)[0]
    assert_allclose(knots.lams[: len(alphas)], 2 * len(y) * alphas, rtol=1e-7)


@pytest.mark.parametrize("decimals", [1, 2, 4, 6, 8, 10, 13, 20])
@pytest.mark.parametrize("column", [0, 2, 8])
def test_knots_with_a_column_again_in_another_unit(column, decimals):
    assert_is_the_path(*in_another_unit(column, decimals))


@pytest.mark.parametrize("solver", [pen.lasso, pen.logistic_lasso, pen.poisson_lasso])
def test_the_first_guess_does_not_change_the_answer(solver):
    X, signal = awkward("plain", 30, 8)
    start = np.linspace(-1, 1, 8)
    assert_allclose(solver(X, signal > 0, 2, start=start).coef, solver(X, signal > 0, 2).coef, atol=1e-8)
    assert_allclose(start, np.linspace(-1, 1, 8))
