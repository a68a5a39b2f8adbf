"""Projections, tests and criteria have the properties that the course proves, and refuse bad input."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import stats

from course_lib import datasets, selection

seeds = st.integers(0, 2**32 - 1)


@given(seeds, st.integers(0, 6))
def test_projector_and_fit_agree_whatever_the_rank(seed, rank):
    rng = np.random.default_rng(seed)
    X, y = rng.standard_normal((9, rank)) @ rng.standard_normal((rank, 6)), rng.standard_normal(9)
    P, fit = selection.projector(X), selection.least_squares(X, y, intercept=False)
    assert_allclose(P, X @ np.linalg.pinv(X, rcond=1e-12), atol=1e-9)
    assert np.trace(P) == pytest.approx(fit.d) == rank
    assert_allclose([fit.fitted, X @ fit.coef, y - fit.residuals], [P @ y] * 3, atol=1e-9)
    assert fit.rss + fit.fitted @ fit.fitted == pytest.approx(y @ y)


@pytest.mark.parametrize(("variance", "df"), [("large", (2, 8)), ("full", (2, 4))])
def test_fisher_p_values_are_uniform_under_the_null(variance, df):
    rng = np.random.default_rng(0)
    X = rng.standard_normal((12, 7))
    responses = 3 + 2 * X[:, 0] + 5 * rng.standard_normal((1000, 12))
    tests = [selection.fisher_test(X, y, [0], [0, 1, 2], variance=variance) for y in responses]
    assert tests[0].df == df
    assert stats.kstest([test.p_value for test in tests], "uniform").pvalue > 0.01


def test_cp_times_the_variance_estimate_is_unbiased_for_the_risk():
    rng = np.random.default_rng(0)
    X = rng.standard_normal((15, 5))
    mean, P, full = X @ [1, 1, 0.5, 0, 0], selection.projector(X[:, :2]), selection.projector(X)
    Y = mean + 2 * rng.standard_normal((4000, 15))
    rss, variances = np.sum((Y - Y @ P) ** 2, axis=1), np.sum((Y - Y @ full) ** 2, axis=1) / 10
    estimates = [selection.mallows_cp(r, s, 15, 2) * s for r, s in zip(rss, variances, strict=True)]
    assert abs(np.mean(estimates) - np.sum((mean - P @ mean) ** 2) - 2 * 4) < 3 * stats.sem(estimates)


@given(st.integers(8, 500), st.integers(1, 6), st.floats(0.01, 100))
def test_each_criterion_is_indifferent_at_its_threshold(n, d, rss):
    freedom = n - d - 1
    criteria = {
        "r2": lambda r, k: selection.r_squared(r, 500),
        "adjusted_r2": lambda r, k: selection.adjusted_r_squared(r, 500, n, k),
        "cp": lambda r, k: selection.mallows_cp(r, rss / freedom, n, k),
        "aic": lambda r, k: selection.aic(r, n, k),
        "bic": lambda r, k: selection.bic(r, n, k),
    }
    for name, criterion in criteria.items():
        before = rss * (1 + selection.threshold_q(name, n, d) / freedom)
        assert criterion(before, d) == pytest.approx(criterion(rss, d + 1), abs=1e-9)
    assert stats.f.sf(selection.threshold_q("fisher", n, d, 0.1), 1, freedom) == pytest.approx(0.1)


@given(seeds)
def test_bic_never_picks_a_larger_model_than_aic(seed):
    rng = np.random.default_rng(seed)
    X = rng.standard_normal((20, 6))
    found = selection.best_subsets(X, 0.3 * X.sum(axis=1) + rng.standard_normal(20))
    assert found.best("bic").d <= found.best("aic").d


def test_inputs_are_left_unchanged():
    X, y = (np.array(part, dtype=float, order="F") for part in datasets.cars())
    before = X.copy(), y.copy()
    for routine in (
        selection.least_squares,
        selection.best_subsets,
        selection.all_subsets,
        selection.backward,
    ):
        routine(X, y)
    assert (before[0] == X).all() and (before[1] == y).all()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda X, y: selection.best_subsets(X, y * np.nan), "y holds NaN"),
        (lambda X, y: selection.best_subsets(X, y[1:]), "31 rows"),
        (lambda X, y: selection.best_subsets(X * 1e200, y), "too large"),
        (lambda X, y: selection.best_subsets(X, y, 1.5), "max_size"),
        (lambda X, y: selection.best_subsets(X, y).best("gcv"), "criterion"),
        (lambda X, y: selection.best_subsets(X, y).best(lambda rss, d: 0), "criterion must return"),
        (lambda X, y: selection.best_subsets(X, y).best("cp", -1), "sigma2"),
        (lambda X, y: selection.least_squares(X, y, ["colour"]), "model holds 'colour'"),
        (lambda X, y: selection.least_squares(X, y, "price"), "model must be a list"),
        (lambda X, y: selection.least_squares(X, y, [True, False, True, True]), "model holds True"),
        (lambda X, y: selection.least_squares(X, y, [0, "price"]), "twice"),
        (lambda X, y: selection.least_squares(X[:5], y[:5]).sigma2, "sigma2"),
        (lambda X, y: selection.least_squares(X.assign(one=1), y).table(), "dependent"),
        (lambda X, y: selection.least_squares(X, y).predict(X.iloc[:, ::-1]), "order"),
        (lambda X, y: selection.least_squares(X, y).predict(X.iloc[:, 1:]), "4 columns"),
        (lambda X, y: selection.fisher_test(X, y, [0], [1, 2]), "nested"),
        (lambda X, y: selection.fisher_test(X, y, [0], [0]), "nothing to test"),
        (lambda X, y: selection.fisher_test(X[:5], y[:5], [0]), "perfectly"),
        (lambda X, y: selection.stepwise(X, y, direction="sideways"), "direction"),
        (lambda X, y: selection.stepwise(X, y, "F"), "fisher"),
        (lambda X, y: selection.stepwise(X, y, "fisher", alpha=5), "alpha"),
        (lambda X, y: selection.mallows_cp(-1, 1, 31, 2), "rss"),
        (lambda X, y: selection.mallows_cp(1, 0, 31, 2), "sigma2"),
        (lambda X, y: selection.adjusted_r_squared(1, 2, 31, 31), "d must be less"),
        (lambda X, y: selection.threshold_q("aic", 31, 30), "d must be at most"),
    ],
)
def test_bad_input_is_refused_by_name(call, message):
    with pytest.raises(ValueError, match=message):
        call(*datasets.cars())
