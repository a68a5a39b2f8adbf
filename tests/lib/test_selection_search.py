"""Exact and greedy searches against brute force, on awkward designs too."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from course_lib import datasets, selection
from course_lib.selection import _branch_and_bound

seeds = st.integers(0, 2**32 - 1)
KINDS = ["plain", "correlated", "duplicates", "relations", "wide", "noiseless", "integers"]


def problem(seed, kind="plain", p=8):
    rng = np.random.default_rng(seed)
    n = 6 if kind == "wide" else 25
    X = rng.integers(0, 2, (n, p)).astype(float) if kind == "integers" else rng.standard_normal((n, p))
    if kind == "correlated":
        X = X @ rng.standard_normal((p, p)) + 3 * X[:, :1]
    if kind == "duplicates":
        X[:, 0], X[:, 3], X[:, 5], X[:, 6] = 0, -2 * X[:, 1], 7, X[:, 1]
    if kind == "relations":
        X[:, 0], X[:, 4] = X[:, 1] + X[:, 2], 1 - X[:, 5] - X[:, 6] - X[:, 1]
    signal = X @ (rng.standard_normal(p) * (rng.random(p) < 0.6))
    return X, signal + (kind != "noiseless") * rng.standard_normal(n)


def rss_of(X, y, model, intercept=True):
    Z = np.column_stack([np.full(len(y), float(intercept)), X[:, list(model)]])
    return np.sum((y - Z @ np.linalg.lstsq(Z, y, rcond=1e-12)[0]) ** 2)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("seed", range(3))
def test_exact_searches_match_brute_force(seed, kind, intercept):
    X, y = problem(seed, kind)
    models = [list(combinations(range(8), k)) for k in range(9)]
    rss = [[rss_of(X, y, model, intercept) for model in size] for size in models]
    every = selection.all_subsets(X, y, intercept=intercept)
    assert list(every.columns) == [model for size in models for model in size]
    assert_allclose(every.rss, np.concatenate(rss), rtol=1e-9, atol=1e-15)
    best = selection.best_subsets(X, y, intercept=intercept)
    assert [len(set(model)) for model in best.columns] == list(range(9))
    assert_allclose(best.rss, [min(size) for size in rss], rtol=1e-9, atol=1e-15)
    assert_allclose(best.rss, [rss_of(X, y, m, intercept) for m in best.columns], rtol=1e-9, atol=1e-15)
    assert best.d.tolist() == [selection.least_squares(X, y, m, intercept=intercept).d for m in best.columns]


def least_by_size(every):
    sizes = np.array([len(model) for model in every.columns])
    return [every.rss[sizes == k].min() for k in range(sizes.max() + 1)]


@given(seeds, st.sampled_from(KINDS), st.integers(0, 13))
def test_pruning_loses_nothing(seed, kind, max_size):
    X, y = problem(seed, kind, p=13)
    expected = least_by_size(selection.all_subsets(X, y, max_size))
    assert_allclose(selection.best_subsets(X, y, max_size).rss, expected, rtol=1e-9, atol=1e-15)


def test_exact_on_nearly_collinear_columns():
    meat = datasets.load("tecator")
    t = np.linspace(0, 1, 60)
    for X, y in [(meat.iloc[:, 40:55], meat["fat"]), (t[:, None] ** np.arange(1, 12), np.abs(t - 0.3))]:
        assert np.linalg.cond(X) > 1e6
        assert_allclose(
            selection.best_subsets(X, y).rss, least_by_size(selection.all_subsets(X, y)), rtol=1e-7
        )


def test_faint_noise_still_ranks_the_models():
    X, _ = problem(0, p=12)
    y = X[:, :4].sum(axis=1) + 1e-8 * np.random.default_rng(1).standard_normal(25)
    assert_allclose(selection.best_subsets(X, y).rss, least_by_size(selection.all_subsets(X, y)), rtol=1e-5)


@pytest.mark.parametrize("y", [np.ones(40), np.arange(40.0), np.zeros(40)])
def test_orthonormal_design_keeps_the_largest_coordinates(y):
    rotation = np.linalg.qr(np.random.default_rng(0).standard_normal((40, 40)))[0]
    found = selection.best_subsets(rotation, rotation @ y, intercept=False)
    assert_allclose(found.rss, np.append(np.cumsum(y**2)[::-1], 0), atol=1e-9)


@given(seeds)
def test_rss_is_nested_and_ignores_order_and_units(seed):
    X, y = problem(seed, "correlated", p=16)
    rng = np.random.default_rng(seed)
    rows, order = rng.permutation(25), rng.permutation(16)
    other = ((X + 5) * 10.0 ** rng.integers(-20, 20, 16))[rows][:, order]
    found, again = selection.best_subsets(X, y), selection.best_subsets(other, 1e90 * y[rows])
    assert (np.diff(found.rss) <= 0).all()
    assert_allclose(again.rss / 1e180, found.rss, rtol=1e-8)
    assert (again.masks == found.masks[:, order]).all()
    assert sorted(order[list(selection.stepwise(other, y[rows]).columns)]) == list(
        selection.stepwise(X, y).columns
    )


def test_copies_do_not_count_towards_the_limit():
    X, y = problem(0, p=20)
    found = selection.best_subsets(np.column_stack([X, -X, np.zeros((25, 10)), 3 * X + 1]), y)
    assert len(found.rss) == 71
    assert_allclose(found.rss, selection.best_subsets(X, y).rss[np.minimum(np.arange(71), 20)])


def test_a_wide_table_is_searched_up_to_a_small_size():
    X = np.random.default_rng(0).standard_normal((20, 100))
    assert selection.best_subsets(X, X[:, 7] - X[:, 93] + X[:, 50], 3).columns[3] == (7, 50, 93)


@pytest.mark.parametrize("seed", range(10))
def test_nearly_equal_columns_add_no_dimension_beyond_n(seed):
    X, y = problem(seed, "wide", p=10)
    X[:, 2] = X[:, 3] + 1e-8 * np.random.default_rng([seed, 1]).standard_normal(6)
    assert selection.all_subsets(X, y).d.max() == selection.best_subsets(X, y).d.max() == 6


def test_a_result_does_not_follow_later_changes_to_the_data():
    X, y = problem(0)
    found, rss = selection.best_subsets(X, y), rss_of(X, y, range(8))
    X[:], y[:] = 0, 0
    assert found.best("r2").rss == pytest.approx(rss)


def test_nothing_to_select_from():
    found = selection.best_subsets(np.ones((3, 2)), [1, 2, 3])
    assert_allclose(found.rss, [2, 2, 2], rtol=1e-15)
    assert (found.d.tolist(), found.best("aic").names) == ([1, 1, 1], ())


def test_large_problems_are_refused(monkeypatch):
    X, y = datasets.gasoline()
    with pytest.raises(ValueError, match=r"401 distinct columns.*max_size to at most 2,"):
        selection.best_subsets(X, y)
    with pytest.raises(ValueError, match="linear relations"):
        selection.best_subsets(X.iloc[:20, :35], y[:20])
    with pytest.raises(ValueError, match="max_size"):
        selection.all_subsets(X.iloc[:, :22], y)
    monkeypatch.setattr(_branch_and_bound, "MAX_NODES", 10)
    with pytest.raises(ValueError, match="stopped after 10 steps"):
        selection.best_subsets(X.iloc[:, :20], y)


@given(seeds, st.sampled_from(KINDS[:4]), st.sampled_from(["forward", "backward", "both"]), st.booleans())
def test_each_step_takes_the_best_move_and_the_last_has_none(seed, kind, direction, intercept):
    X, y = problem(seed, kind)
    search = selection.stepwise(X, y, "aic", direction, intercept=intercept)

    def aic(model):
        return 25 * np.log(rss_of(X, y, model, intercept) / 25) + 2 * (len(model) + intercept)

    for step, following in zip(search.steps, [*search.steps[1:], search.steps[-1]], strict=True):
        model = set(step.columns)
        movable = {"forward": set(range(8)) - model, "backward": model, "both": range(8)}[direction]
        assert following.value == pytest.approx(min(map(aic, [model, *(model ^ {j} for j in movable)])))
    assert search.fit.rss == pytest.approx(search.steps[-1].rss)


@given(seeds, st.sampled_from([0.01, 0.05, 0.3]))
def test_a_search_by_tests_reports_fisher_p_values_and_stops_rightly(seed, alpha):
    X, y = problem(seed, "correlated")
    search = selection.stepwise(X, y, "fisher", alpha=alpha, start=[0, 1])
    for step in search.steps:
        for move in step.candidates:
            small, large = sorted([set(step.variables), set(step.variables) ^ {move.name[2:]}], key=len)
            assert move.value == pytest.approx(selection.fisher_test(X, y, small, large).p_value)
    assert all((move.value < alpha) == (move.name[0] == "-") for move in search.steps[-1].candidates)


@pytest.mark.parametrize("criterion", ["bic", "fisher"])
def test_stepwise_drops_a_proxy_that_forward_keeps(criterion):
    a, b, blur, noise = np.random.default_rng(0).standard_normal((4, 100))
    X, y = np.column_stack([a, b, a + b + 0.5 * blur]), a + b + 0.1 * noise
    assert selection.forward(X, y, criterion).columns == (0, 1, 2)
    assert selection.stepwise(X, y, criterion).moves[::3] == ["+ x2", "- x2"]


def test_updates_stay_accurate_on_spectra():
    meat = datasets.load("tecator")
    X, y = meat.filter(like="x_"), meat["fat"]
    search = selection.stepwise(X, y, start=X.columns)
    assert len(search.moves) > 30
    assert search.steps[-1].rss == pytest.approx(search.fit.rss, rel=1e-7)


@pytest.mark.parametrize("seed", range(5))
def test_updates_keep_redundant_columns_out_beside_nearly_equal_ones(seed):
    X, y = problem(seed, "relations", p=10)
    X[:, 8], X[:, 9] = X[:, 7] + 1e-6 * X[:, 8], X[:, 3]
    for step in selection.stepwise(X, y, start=range(10)).steps:
        fit = selection.least_squares(X, y, step.columns)
        assert (fit.d, fit.rss) == (1 + len(step.columns), pytest.approx(step.rss, rel=1e-7))
        for move in step.candidates:
            model = set(step.variables) ^ ({move.name[2:]} if move.name[0] in "+-" else set())
            refit = selection.least_squares(X, y, model)
            assert (refit.d, refit.rss) == (1 + len(model), pytest.approx(move.rss, rel=1e-7))


def test_a_long_constant_column_adds_no_dimension():
    x = np.random.default_rng(0).standard_normal(100_000)
    X = np.column_stack([x, np.full(len(x), 0.1)])
    assert selection.least_squares(X, x**2).d == 2


def test_searches_with_more_columns_than_rows():
    X, y = datasets.gasoline()
    assert len(selection.forward(X, y, max_size=5).columns) == 5
    assert 20 < selection.forward(X, y).fit.d < len(y)
    with pytest.raises(ValueError, match="start has dimension n = 60"):
        selection.backward(X, y)
    with pytest.raises(ValueError, match="sigma2 is needed"):
        selection.forward(X, y, "cp")
    assert selection.forward(X, y, "cp", sigma2=1e6).columns == ()


@pytest.mark.parametrize("criterion", ["aic", "bic", "fisher"])
def test_a_perfect_fit_takes_no_spare_column(criterion):
    X, _ = problem(0)
    y = X[:, 2] - X[:, 5]
    assert (
        selection.backward(X, y, criterion).columns == selection.stepwise(X, y, criterion).columns == (2, 5)
    )
    assert selection.best_subsets(X, y).best("aic").names == ("x2", "x5")


def test_the_trace_points_at_each_move():
    search = selection.backward(*datasets.cars())
    lines = [" ".join(line.split()) for line in search.trace(top=2).splitlines()]
    assert lines[:5] == [
        "Model: price, engine_cc, power_kw, weight_kg",
        "move RSS change RSS AIC",
        "-> - engine_cc 0.506525 17.8714 -9.07441",
        "(stay) 0 17.3648 -7.96572",
        "... and 3 more",
    ]
    assert lines[-2:] == ["Moves: - engine_cc", "Selected: price, power_kw, weight_kg"]
    assert selection.forward(*datasets.cars(), "adjusted_r2").steps[0].candidates[0].name == "+ power_kw"
