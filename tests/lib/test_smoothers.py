"""Degrees of freedom and ridge's risk, against the definitions and the fitted estimator."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from course_lib import penalized, smoothers

RNG = np.random.default_rng(0)
TALL = RNG.normal(size=(9, 4))
DESIGNS = {
    "tall": TALL,
    "wide": RNG.normal(size=(4, 7)),
    "duplicated and zero columns": np.column_stack([TALL, TALL[:, 0], np.zeros(9)]),
    "all zero": np.zeros((3, 2)),
}


@pytest.mark.parametrize("lam", [0, 0.3, 50])
@pytest.mark.parametrize("X", DESIGNS.values(), ids=DESIGNS)
def test_ridge_formulas_match_the_fitted_estimator(X, lam):
    n, p = X.shape
    beta, sigma = np.arange(p) - 1.5, 1.7
    # Ridge is linear, so its fits to the n unit vectors give its matrix.
    A = np.column_stack([penalized.ridge(X, unit, lam).coef for unit in np.eye(n)])
    bias = A @ X @ beta - beta
    assert_allclose(smoothers.ridge_hat(X, lam), X @ A, atol=1e-10)
    assert_allclose(smoothers.ridge_degrees_of_freedom(X, lam), np.trace(X @ A), atol=1e-10)
    assert_allclose(smoothers.ridge_bias(X, beta, lam), bias, atol=1e-10)
    for prediction, seen in (False, np.eye(p)), (True, X):
        expected = np.sum((seen @ bias) ** 2), sigma**2 * np.sum((seen @ A) ** 2)
        terms = smoothers.ridge_risk_terms(X, beta, sigma, lam, prediction=prediction)
        assert_allclose(terms, expected, atol=1e-10)


def test_a_grid_of_penalties_gives_one_result_for_each():
    lams, beta = [0, 1, 2, 10], np.ones(4)
    singly = [smoothers.ridge_risk_terms(TALL, beta, 2, lam) for lam in lams]
    assert_allclose(np.transpose(smoothers.ridge_risk_terms(TALL, beta, 2, lams)), singly)
    traces = [smoothers.degrees_of_freedom(smoothers.ridge_hat(TALL, lam)) for lam in lams]
    assert_allclose(smoothers.ridge_degrees_of_freedom(TALL, lams), traces)


def test_simulation_finds_the_trace_however_strong_the_signal():
    S = np.random.default_rng(1).normal(size=(5, 5))
    value, error = smoothers.simulated_degrees_of_freedom(lambda y: S @ y, np.full(5, 1e6), 3, draws=4000)
    assert abs(value - smoothers.degrees_of_freedom(S)) < 4 * error
    assert error == pytest.approx(np.sqrt(np.sum((S + S.T) ** 2) / 2 / 4000), rel=0.1)


def test_simulation_counts_the_cost_of_selection():
    value, error = smoothers.simulated_degrees_of_freedom(lambda y: y * (np.abs(y) > 3), np.zeros(40), 2)
    assert abs(value - 40 * stats.chi2.sf(1.5**2, 3)) < 4 * error < 2


def test_a_fit_may_write_into_its_argument():
    mean = np.ones(3)
    in_place = smoothers.simulated_degrees_of_freedom(lambda y: np.multiply(y, 2, out=y), mean, 1, draws=20)
    assert in_place == smoothers.simulated_degrees_of_freedom(lambda y: 2 * y, np.ones(3), 1, draws=20)
    assert mean.tolist() == [1, 1, 1]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: smoothers.degrees_of_freedom(TALL), "S must be square"),
        (lambda: smoothers.ridge_hat(TALL, -1), "lam must be at least 0"),
        (lambda: smoothers.ridge_hat([[np.nan]], 1), "X holds NaN"),
        (lambda: smoothers.ridge_hat(np.zeros((3, 0)), 1), "X is empty"),
        (lambda: smoothers.ridge_bias(TALL, [1, 2], 1), "beta has 2 values"),
        (lambda: smoothers.ridge_risk_terms(TALL, np.ones(4), 0, 1), "sigma must be positive"),
        (lambda: smoothers.simulated_degrees_of_freedom(np.sort, [0, 1], 1, draws=1), "draws must be"),
        (lambda: smoothers.simulated_degrees_of_freedom(np.diff, [0, 1], 1), "fit must return 2"),
    ],
)
def test_bad_input_is_refused_by_name(call, message):
    with pytest.raises(ValueError, match=message):
        call()
