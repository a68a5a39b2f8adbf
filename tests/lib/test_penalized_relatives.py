"""The group, square-root, quadratic, logistic and Poisson forms, against conditions written out afresh."""

import numpy as np
import pytest
from numpy.linalg import norm
from numpy.testing import assert_allclose
from scipy.optimize import linprog
from scipy.special import expit
from scipy.stats import poisson

from course_lib import datasets
from course_lib import penalized as pen
from tests.lib.test_penalized_lasso import KINDS, awkward

designs = pytest.mark.parametrize(("kind", "shape"), [(k, s) for k in KINDS for s in [(40, 9), (15, 600)]])


def assert_stationary(scores, coef, groups, lam, tolerance=1e-6):
    """The score of each group is lam_j·b/‖b‖, or no longer than lam_j if b = 0."""
    for label, bound in zip(np.unique(groups), lam, strict=True):
        c, b = scores[groups == label], coef[groups == label]
        breach = norm(c - bound * b / norm(b)) if b.any() else norm(c) - bound
        assert breach <= tolerance * max(lam)


def with_intercept(X):
    return np.column_stack([X, np.ones(len(X))]), np.r_[np.ones(X.shape[1]), 0]


def scattered(p):
    """Groups of unequal sizes, the first of which is the last column alone and unpenalised."""
    groups = np.r_[np.random.default_rng(1).integers(1, p // 3 + 1, p - 1), 0]
    return groups, np.sqrt(np.unique(groups, return_counts=True)[1]) * (np.unique(groups) > 0)


@designs
def test_group_path(kind, shape):
    X, y = awkward(kind, *shape)
    X = with_intercept(X)[0]
    groups, weights = scattered(X.shape[1])
    top = pen.group_lambda_max(X, y, groups, weights)
    path = pen.group_lasso_path(X, y, groups, top * np.array([1e-3, 1.001, 0.999, 0.95, 0.9, 0.85]), weights)
    assert not path.coefs[1, :-1].any() and path.coefs[2, :-1].any()
    for k, lam in enumerate(path.lams):
        fit = path[k]
        assert_stationary(2 * X.T @ (y - X @ fit.coef), fit.coef, groups, lam * weights)
        assert fit.objective == pytest.approx(
            pen.group_lasso_objective(X, y, groups, fit.coef, lam * weights)
        )


@designs
def test_groups_of_one_column_give_the_lasso(kind, shape):
    X, y = awkward(kind, *shape)
    for lam in 0, pen.lambda_max(X, y) / 50:
        if lam or kind != "collinear":
            fit = pen.group_lasso(X, y, range(shape[1]), lam)
            assert fit.objective == pytest.approx(pen.lasso(X, y, lam).objective, rel=1e-9, abs=1e-12)


@designs
def test_logistic_lasso_on_separable_classes(kind, shape):
    X, weights = with_intercept(awkward(kind, *shape)[0])
    y = X[:, 1] > np.median(X[:, 1]) - 1e-9 if kind != "ties" else X[:, 1] > 0
    path = pen.logistic_path(
        X, y, pen.logistic_lambda_max(X, y, weights) * np.geomspace(1, 1e-5, 60), weights
    )
    for k in 10, 59:
        lam = path.lams[k] * weights
        fit = pen.logistic_lasso(X, y, lam)
        assert_stationary(X.T @ (y - expit(X @ fit.coef)), fit.coef, np.arange(len(lam)), lam)
        assert pen.logistic_objective(X, y, path.coefs[k], lam) == pytest.approx(fit.objective, rel=1e-9)


@designs
@pytest.mark.parametrize("level", [1, 1e6])
def test_poisson_lasso_and_groups(kind, shape, level):
    X, signal = awkward(kind, *shape)
    X, weights = with_intercept(X)
    y = np.random.default_rng(2).poisson(level * np.exp(signal / 3))
    lam = weights * pen.poisson_lambda_max(X, y, weights) / 20
    fit = pen.poisson_lasso(X, y, lam)
    means = np.exp(X @ fit.coef)
    assert_stationary(X.T @ (y - means), fit.coef, np.arange(len(lam)), lam)
    assert fit.objective == pytest.approx(lam @ abs(fit.coef) - poisson.logpmf(y, means).sum(), rel=1e-9)
    assert pen.poisson_path(X, y, [lam[0]], weights).objectives[0] == pytest.approx(fit.objective, rel=1e-9)

    groups, weights = scattered(X.shape[1])
    lam = weights * pen.poisson_group_lambda_max(X, y, groups, weights) / 20
    fit = pen.poisson_group_lasso(X, y, groups, lam)
    assert_stationary(X.T @ (y - np.exp(X @ fit.coef)), fit.coef, groups, lam)
    assert fit.objective == pytest.approx(pen.poisson_group_objective(X, y, groups, fit.coef, lam))


def test_no_penalty_gives_maximum_likelihood():
    import statsmodels.api as sm

    X, signal = awkward("plain", 80, 4)
    binary, counts = 1.0 * (signal > 0), np.round(np.exp(signal / 2))
    assert_allclose(pen.logistic_lasso(X, binary, 0).coef, sm.Logit(binary, X).fit(disp=0).params, rtol=1e-8)
    assert_allclose(pen.poisson_lasso(X, counts, 0).coef, sm.Poisson(counts, X).fit(disp=0).params, rtol=1e-8)


@pytest.mark.parametrize(
    "call",
    [
        lambda: pen.logistic_lasso([[1], [-2]], [1, 0], 0),
        lambda: pen.poisson_lasso([[1], [1]], [0, 0], 0),
        lambda: pen.quadratic_lasso([[1, 1], [1, 1]], [1, -1], 0.5),
    ],
)
def test_a_problem_with_no_minimiser_raises(call):
    with pytest.raises(pen.ConvergenceError, match="no minimiser"):
        call()


def test_logistic_cross_validation_counts_mistakes():
    X, y = (part.to_numpy(float) for part in datasets.golub())
    X, folds, lams = X[:, :50], np.arange(38) % 4, [0.5, 3, 100]
    mistakes = np.zeros(3)
    for out in (folds == v for v in range(4)):
        Z, weights = with_intercept((X - X[~out].mean(axis=0)) / X[~out].std(axis=0))
        for k, lam in enumerate(lams):
            coef = pen.logistic_lasso(Z[~out], y[~out], lam * weights).coef
            mistakes[k] += np.sum((expit(Z[out] @ coef) > 0.5) != y[out])
    assert mistakes[2] == 11 > mistakes[0]
    assert_allclose(pen.cross_validate_logistic(X, y, lams, 4, standardize=True).errors, mistakes / 38)
    assert pen.cross_validate_logistic(X, 1 - y, [1e3], 4).errors[0] == 27 / 38


@designs
def test_sqrt_lasso_is_a_lasso_and_scales_with_y(kind, shape):
    X, y = awkward(kind, *shape)
    lam = 0.8 * pen.sqrt_lambda_max(X, y)
    fit = pen.sqrt_lasso(X, y, lam)
    assert pen.duality_gap(X, y, fit.coef, 2 * lam * norm(y - X @ fit.coef)) < 1e-8
    assert pen.sqrt_lasso_objective(X, 1e6 * y, 1e6 * fit.coef, lam) == pytest.approx(
        pen.sqrt_lasso(X, 1e6 * y, lam).objective, rel=1e-9
    )


@pytest.mark.parametrize("kind", ["plain", "duplicated", "zero", "ties"])
@pytest.mark.parametrize("lam", [0.1, 1e-4])
def test_sqrt_lasso_that_interpolates_is_basis_pursuit(kind, lam):
    X, y = awkward(kind, 15, 60)
    X, weights = with_intercept(X)
    least = linprog(np.r_[weights, weights], A_eq=np.hstack([X, -X]), b_eq=y).fun
    assert pen.sqrt_lasso(X, y, lam * weights).objective == pytest.approx(lam * least, rel=1e-8)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("shape", [(40, 9), (10, 30)])
def test_quadratic_lasso_is_half_the_lasso(kind, shape):
    X, y = awkward(kind, *shape)
    lam = pen.quadratic_lambda_max(X.T @ y) / 30
    fit = pen.quadratic_lasso(X.T @ X, X.T @ y, lam)
    assert 2 * fit.objective + y @ y == pytest.approx(pen.lasso(X, y, 2 * lam).objective, rel=1e-9)
    b = np.arange(X.shape[1]) - 2.0
    half = pen.quadratic_objective(X.T @ X, X.T @ y, b, lam)
    assert 2 * half + y @ y == pytest.approx(pen.lasso_objective(X, y, b, 2 * lam), rel=1e-9)


def test_density_on_a_dictionary_of_overlapping_bumps():
    sample, centres = datasets.load("faithful")["eruptions"].to_numpy(), np.linspace(1, 6, 120)
    gram = np.exp(-(np.subtract.outer(centres, centres) ** 2) / (4 * 0.3**2)) * 0.3 * np.sqrt(np.pi)
    b = np.exp(-(np.subtract.outer(centres, sample) ** 2) / (2 * 0.3**2)).mean(axis=1)
    coef = pen.quadratic_lasso(gram, b, 1e-3).coef
    assert_stationary(b - gram @ coef, coef, np.arange(120), np.full(120, 1e-3))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda X: pen.logistic_lasso(X, [1, -1], 1), "y must hold only 0 and 1"),
        (lambda X: pen.poisson_lasso(X, [1, 0.5], 1), "y must hold counts"),
        (lambda X: pen.group_lasso(X, [1, 2], [0], 1), "groups must have one label per column"),
        (lambda X: pen.group_lasso(X, [1, 2], [0, np.nan], 1), "groups must hold labels"),
        (
            lambda X: pen.group_lasso(X, [1, 2], [0, 0], [1, 1]),
            r"lam must be one number, or one per group \(1\)",
        ),
        (lambda X: pen.quadratic_lasso(-X, [1, 2], 1), "positive semi-definite"),
        (lambda X: pen.quadratic_lasso([[1, 1], [0, 1]], [1, 2], 1), "symmetric"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call(np.eye(2))


@designs
@pytest.mark.parametrize("strength", [0.3, 1, 100])
def test_elastic_net_with_a_strong_ridge_is_stationary(kind, shape, strength):
    X, y = awkward(kind, *shape)
    lam1, lam2 = pen.lambda_max(X, y) / 10 * (np.arange(shape[1]) > 0), strength * norm(X) ** 2 / shape[1]
    fit = pen.elastic_net(X, y, lam1, lam2)
    stacked = np.vstack([X, np.sqrt(lam2) * np.eye(shape[1])]), np.r_[y, np.zeros(shape[1])]
    assert pen.kkt_violation(*stacked, fit.coef, lam1) <= 1e-8 * lam1.max()
    assert fit.objective == pytest.approx(pen.lasso_objective(*stacked, fit.coef, lam1))
