"""Multiple testing against R, statsmodels and SciPy, and the properties that define each rule."""

import json
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from statsmodels.stats.multitest import multipletests

from course_lib import datasets
from course_lib import multitest as mt

CASES = json.loads((Path(__file__).parents[1] / "reference/multiple_testing.json").read_text())["cases"]
RULES = {
    "bonferroni": mt.bonferroni,
    "holm": mt.holm,
    "BH": mt.benjamini_hochberg,
    "BY": mt.benjamini_yekutieli,
}
STATSMODELS = {"bonferroni": "bonferroni", "holm": "holm", "BH": "fdr_bh", "BY": "fdr_by"}

# Thousandths give ties, zeros, ones and p-values exactly on a threshold.
thousandths = st.lists(st.integers(0, 60) | st.integers(0, 1000), min_size=1, max_size=12)
percent = st.sampled_from([1, 5, 10, 30])


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["data"])
def test_agrees_with_r(case):
    table, expected = datasets.load(case["data"].partition(".")[0]), case["expected"]
    if "first_5_t" in expected:
        tests = mt.two_sample_t(table.iloc[:, 1:], table.iloc[:, 0], welch="Welch" in case["preprocessing"])
        np.testing.assert_allclose(tests.t[:5], expected["first_5_t"], rtol=1e-10)
        np.testing.assert_allclose(tests.p[:5], expected["first_5_p"], rtol=1e-10)
        assert tests.names == tuple(table.columns[1:])
        p = tests.p
    else:
        p = table["p"]
    for name, rule in RULES.items():
        for alpha, counts in expected["rejected"].items():
            on_boundary = expected.get("count_depends_on_rounding", {}).get(f"{name} at {alpha}")
            assert rule(p, float(alpha)).sum() == (max(on_boundary) if on_boundary else counts[name])
        if "adjusted" in expected:
            np.testing.assert_allclose(mt.adjusted(p, name), expected["adjusted"][name], rtol=1e-10)
        else:
            smallest = np.sort(mt.adjusted(p, name))[:10]
            np.testing.assert_allclose(smallest, expected["smallest_10_adjusted"][name], rtol=1e-9)


@pytest.mark.parametrize("name", RULES)
def test_a_batch_agrees_with_statsmodels_row_by_row(name):
    p = np.random.default_rng(0).random((2, 2, 60)) ** np.array([[1, 3], [6, 40]])[..., None]
    before = p.copy()
    masks, levels = RULES[name](p, 0.1), mt.adjusted(p, name)
    for row in np.ndindex(2, 2):
        mask, level = multipletests(p[row], 0.1, STATSMODELS[name])[:2]
        np.testing.assert_array_equal(masks[row], mask)
        np.testing.assert_allclose(levels[row], level, rtol=1e-12)
    np.testing.assert_array_equal(p, before)


@pytest.mark.parametrize("welch", [False, True])
def test_t_tests_agree_with_scipy(welch):
    X, group = np.random.default_rng(1).normal(1e4, 1, (9, 30)), np.arange(9) % 3 == 0
    ours, theirs = (
        mt.two_sample_t(X, group, welch=welch),
        stats.ttest_ind(X[group], X[~group], equal_var=not welch),
    )
    np.testing.assert_allclose([ours.t, ours.p], [theirs.statistic, theirs.pvalue], rtol=1e-7)


@given(thousandths, percent)
def test_rules_follow_their_definitions_in_exact_arithmetic(counts, level):
    exact, alpha, m = [Fraction(c, 1000) for c in counts], Fraction(level, 100), len(counts)
    ordered, harmonic = sorted(exact), sum(Fraction(1, k) for k in range(1, m + 1))
    sizes = {
        "bonferroni": sum(x <= alpha / m for x in exact),
        "holm": next((k for k in range(m) if ordered[k] > alpha / (m - k)), m),
        "BH": max((k + 1 for k in range(m) if ordered[k] <= alpha * (k + 1) / m), default=0),
        "BY": max((k + 1 for k in range(m) if ordered[k] <= alpha * (k + 1) / m / harmonic), default=0),
    }
    for name, rule in RULES.items():
        assert rule(np.divide(counts, 1000), level / 100).tolist() == [
            x in ordered[: sizes[name]] for x in exact
        ]


@given(thousandths, percent, st.randoms(use_true_random=False))
def test_order_is_irrelevant_and_adjusted_p_values_give_the_rule(counts, level, random):
    p, alpha = np.divide(counts, 1000), level / 100
    order = random.sample(range(len(p)), len(p))
    for name, rule in RULES.items():
        np.testing.assert_array_equal(rule(p[order], alpha), rule(p, alpha)[order])
        np.testing.assert_array_equal(mt.adjusted(p[order], name), mt.adjusted(p, name)[order])
        np.testing.assert_array_equal(mt.adjusted(p, name) <= alpha + 1e-12, rule(p, alpha))


@given(thousandths, percent)
def test_rules_are_nested_and_are_special_step_up_rules(counts, level):
    p, alpha, k = np.divide(counts, 1000), level / 100, np.arange(1, len(counts) + 1)
    bonferroni, holm, bh, by = (rule(p, alpha) for rule in RULES.values())
    assert (bonferroni <= holm).all() and (holm <= bh).all() and (by <= bh).all()
    for beta, mask in (k**0, bonferroni), (k, bh), (k / np.sum(1 / k), by):
        np.testing.assert_array_equal(mt.step_up(p, alpha, beta), mask)


def test_p_values_on_the_line_are_rejected_whatever_the_rounding():
    for m in range(1, 200):
        assert mt.benjamini_hochberg(np.full(m, 0.05), 0.05).all()
        assert not mt.benjamini_hochberg(np.full(m, 0.05 + 1e-12), 0.05).any()


def test_dependence_factor_is_the_infinite_sum():
    beta, j = np.array([0, 0.5, 0.5, 3]), np.arange(1, 10**6)
    assert mt.dependence_factor(beta) == pytest.approx(
        np.sum(beta[np.minimum(j, 4) - 1] / j / (j + 1)), abs=1e-5
    )


def test_bh_has_fdr_alpha_m0_over_m_under_independence():
    null = np.arange(20) < 15
    p = np.random.default_rng(2).random((40_000, 20)) ** np.where(null, 1, 8)
    fdp = mt.false_discovery_proportion(mt.benjamini_hochberg(p, 0.1), null)
    assert fdp.mean() == pytest.approx(0.075, abs=4 * fdp.std() / 200)


def test_no_discovery_means_no_false_one():
    assert mt.false_discovery_proportion([[False, False], [True, True]], [True, False]).tolist() == [0, 0.5]


@pytest.mark.parametrize("rule", RULES.values())
@pytest.mark.parametrize(
    "p", [[0.1, np.nan], [-0.1], [1.1], [], 0.1, ["a"], pd.DataFrame({"p": [0.01, 0.04]})]
)
def test_bad_p_values_are_refused(rule, p):
    with pytest.raises(ValueError, match=r"^p "):
        rule(p, 0.05)


@pytest.mark.parametrize(
    ("call", "named"),
    [
        (lambda: mt.holm([0.1], 5), "alpha"),
        (lambda: mt.bonferroni([0.1], 0), "alpha"),
        (lambda: mt.benjamini_hochberg([0.1], np.nan), "alpha"),
        (lambda: mt.step_up([0.1, 0.2], 0.1, [2, 1]), "beta"),
        (lambda: mt.step_up([0.1, 0.2], 0.1, [1]), "beta"),
        (lambda: mt.dependence_factor([-1, 1]), "beta"),
        (lambda: mt.adjusted([0.1], "fdr"), "method"),
        (lambda: mt.false_discovery_proportion([0, 1], [True, False]), "rejected"),
        (lambda: mt.false_discovery_proportion([True, True], [True]), "null"),
        (lambda: mt.two_sample_t(np.eye(4), [1, 1, 2, 2]), "group"),
        (lambda: mt.two_sample_t(np.eye(4), [0, 1, 1, 1]), "group"),
        (lambda: mt.two_sample_t(np.eye(4), [0, 1]), "group"),
        (lambda: mt.two_sample_t(pd.DataFrame({"flat": [0.1] * 6}), [0, 1] * 3), "flat"),
    ],
)
def test_other_bad_arguments_are_named(call, named):
    with pytest.raises(ValueError, match=named):
        call()
