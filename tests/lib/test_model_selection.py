"""Model selection against brute force, exact counts and simulation."""

from itertools import combinations
from math import comb, log

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from course_lib import model_selection as ms


def subsets(p):
    return [list(model) for d in range(p + 1) for model in combinations(range(p), d)]


def projected(X, y, model):
    return X[:, model] @ np.linalg.pinv(X[:, model]) @ y


def rss(X, y, model):
    return np.sum((y - projected(X, y, model)) ** 2, axis=0)


def problem(seed, n=20, p=6):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, p)) + rng.normal(size=(n, 1))
    f = X @ (rng.normal(0, 3, p) / np.arange(1, p + 1))
    return X, f, f + 1.5 * rng.normal(size=n)


def test_risk_and_its_estimate_match_a_simulation_with_a_redundant_column():
    X, f, _ = problem(0)
    X[:, 2] = X[:, 0] - X[:, 1]
    Y = f[:, None] + 1.5 * np.random.default_rng(1).normal(size=(20, 20_000))
    models = [[], [3], [0, 1, 2]]
    for model, risk, d in zip(models, np.add(*ms.risk_terms(X, f, 1.5, models)), [0, 1, 2], strict=True):
        losses = np.sum((projected(X, Y, model) - f[:, None]) ** 2, axis=0)
        for draws in losses, ms.estimated_risk(rss(X, Y, model), d, 20, 1.5):
            assert draws.mean() == pytest.approx(risk, abs=4 * draws.std() / np.sqrt(20_000) + 1e-8)


def test_the_orthonormal_oracle_keeps_the_coefficients_above_the_noise():
    models = subsets(4)
    assert models[ms.oracle(np.eye(4), [0.5, -3, 1.9, 2.1], 2, models)] == [1, 3]


@given(st.integers(1, 300))
def test_priors_sum_to_one_and_counts_are_exact(p):
    counts = np.array([log(comb(p, d)) for d in range(p + 1)])
    assert ms.log_binomial(p, np.arange(p + 1)) == pytest.approx(counts, abs=1e-9)
    assert np.exp(counts - ms.subset_weights(p)).sum() == pytest.approx(1)
    assert np.exp(-ms.nested_weights(p)).sum() == pytest.approx(1)
    assert np.diff(ms.subset_weights(p) - counts) == pytest.approx(1)


@pytest.mark.parametrize("seed", range(8))
def test_selectors_agree_with_brute_force(seed):
    X, _, y = problem(seed)
    K, constant = 1.1 + seed / 4, (np.e - 1) / (np.e - np.exp(-6))

    def criterion(model, prior):
        return rss(X, y, model) + 1.5**2 * K * (len(model) ** 0.5 + (-2 * log(prior)) ** 0.5) ** 2

    best = min(subsets(6), key=lambda m: criterion(m, constant * np.exp(-len(m)) / comb(6, len(m))))
    assert ms.select_subset(X, y, 1.5, K).fitted == pytest.approx(projected(X, y, best))
    total = sum(J**-2 for J in range(1, 7))
    best = min((list(range(J)) for J in range(1, 7)), key=lambda m: criterion(m, len(m) ** -2 / total))
    assert ms.select_nested(X, y, 1.5, K).fitted == pytest.approx(projected(X, y, best))


@given(st.integers(0, 10_000))
def test_sorting_finds_the_best_subset_of_each_row_for_any_penalty(seed):
    rng = np.random.default_rng(seed)
    z, pen = rng.normal(0, 3, (2, 5)), rng.uniform(0, 6, 6).cumsum()
    for row, kept in zip(z, ms.select_orthonormal(z, pen, 1.3), strict=True):
        best = min(subsets(5), key=lambda m: 1.3**2 * pen[len(m)] - np.sum(row[m] ** 2))
        assert np.flatnonzero(kept).tolist() == best


def test_mean_size_under_pure_noise():
    z = np.random.default_rng(0).normal(size=(2000, 50))
    sizes = ms.select_orthonormal(z, 3 * np.arange(51), 1).sum(axis=1)
    assert sizes.mean() == pytest.approx(ms.noise_selections(50, 3), abs=0.15)


def test_names_are_kept_and_wide_tables_work_with_a_size_limit():
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.normal(size=(30, 80))).add_prefix("g")
    y = 5 * X["g0"] - 4 * X["g1"] + rng.normal(size=30)
    assert ms.select_subset(X, y, 1, max_size=3).names == ("g0", "g1")
    assert ms.select_nested(X.iloc[:, :20], y, 1).names == ("g0", "g1")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ms.penalty(1, -0.5), "weight must"),
        (lambda: ms.penalty(1, 1, K=0), "K must"),
        (lambda: ms.select([1, 2], [1], 1), "rss and pen"),
        (lambda: ms.select([1, np.nan], [1, 2], 1), "rss holds NaN"),
        (lambda: ms.select([1, 2], [1, 2], 0), "sigma must"),
        (lambda: ms.select_orthonormal([1, 2], [1, 2], 1), "pen needs"),
        (lambda: ms.tail_energy(1), "z must"),
        (lambda: ms.log_binomial(3, 4), "d must"),
        (lambda: ms.subset_weights(2.5), "p must"),
        (lambda: ms.oracle(np.eye(2), [1, 2], 1, []), "models is empty"),
        (lambda: ms.oracle(np.eye(2), [1, 2, 3], 1, [[0]]), "f has 3"),
        (lambda: ms.select_nested(np.ones((3, 2)), [1, 2, 3], 1), "independent"),
        (lambda: ms.select_nested(np.eye(2, 3), [1, 2], 1), "independent"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("d", range(6))
def test_equal_coordinates_are_kept_in_their_order(d):
    pen = np.where(np.arange(6) == d, 0, 1000)
    ranks = np.array([[1, 0, 2, 4, 3], [0, 1, 2, 3, 4]])
    np.testing.assert_array_equal(ms.select_orthonormal([[2, 3, -2, 0, 2], [0] * 5], pen, 1), ranks < d)
