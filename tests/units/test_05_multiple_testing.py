"""The theorems of the multiple-testing chapter, its keys, and the numbers that its prose quotes."""

import sys
from itertools import product

import numpy as np
import pytest
from scipy import integrate, optimize, stats

from course_kit.check.bank import load_bank
from course_kit.explore import Answer
from course_kit.explore import multitest as explore
from course_kit.explore.multitest.dependence import conspiring_p_values
from course_lib import datasets
from course_lib import multitest as mt
from tests.units.prose import quoted, shown, stated

UNIT = "05_multiple_testing"
BANK = load_bank(UNIT)


def key(id, *arguments):
    return BANK.exercises[id].reference(*arguments)


def harmonic(m):
    return sum(1 / k for k in range(1, m + 1))


def fdp(p, alpha, null):
    return mt.false_discovery_proportion(mt.benjamini_hochberg(p, alpha), null)


def worst_mean(loss, grid, outcomes, nulls):
    """The largest mean of `loss` over all laws on `outcomes` whose first `nulls` columns are valid."""
    events = [outcomes[:, i] <= u for i in range(nulls) for u in grid]
    return -optimize.linprog(-1.0 * loss, events, list(grid) * nulls, [np.ones(len(loss))], [1]).fun


def test_true_size():
    z = np.random.default_rng(0).normal(size=(200_000, 5))
    statistic = np.abs(z.mean(axis=1)) / np.sqrt(z.var(axis=1) / 5)
    for s, phrase in (1.96, "a 5% test into a # test"), (stats.t.isf(0.025, 4), "gives a size of #."):
        assert key("true_size", 5, s) == pytest.approx(np.mean(statistic >= s), abs=0.003)
        assert [key("true_size", 5, s)] == quoted(UNIT, phrase)


@pytest.mark.parametrize("theta", [0.05, 0.2, 0.3])
def test_coin_p_values_are_valid_over_the_whole_null(theta):
    p, chances = BANK.exercises["coin_p_values"].reference(9, 0.3), stats.binom.pmf(np.arange(10), 9, theta)
    sizes = np.array([chances[p <= u].sum() for u in p])
    assert (sizes <= p + 1e-12).all()
    assert np.allclose(sizes, p) == (theta == 0.3)


def test_exact_cut_off():
    assert stats.binom.sf(0, 7, key("exact_cut_off", 7, 0.2)) == pytest.approx(0.2)
    assert 1 < key("exact_cut_off", 6033, 0.05) * 6033 / 0.05 < 1.03
    assert [6033 * key("exact_cut_off", 6033, 0.05)] == quoted(UNIT, "which is $#$ for")


@pytest.mark.parametrize("nulls", [1, 2, 3])
def test_holm_holds_under_the_worst_dependence(nulls):
    grid = [0, 0.1, 0.15, 0.3, 1]
    outcomes = np.array(list(product(grid, repeat=3)))
    assert worst_mean(mt.holm(outcomes, 0.3)[:, :nulls].any(axis=1), grid, outcomes, nulls) == pytest.approx(
        0.3
    )


@pytest.mark.parametrize("nulls", [1, 2, 3])
@pytest.mark.parametrize("beta", [[1, 2, 3], [1, 1, 1], [0.2, 0.5, 2], [6 / 11, 12 / 11, 18 / 11]])
def test_theorem_5_is_the_worst_case(beta, nulls):
    grid = [0, *(0.1 * np.array(beta)), 1]
    outcomes = np.array(list(product(grid, repeat=3)))
    loss = mt.false_discovery_proportion(mt.step_up(outcomes, 0.3, beta), np.arange(3) < nulls)
    assert worst_mean(loss, grid, outcomes, nulls) == pytest.approx(0.1 * nulls * mt.dependence_factor(beta))


def test_the_worked_law_attains_the_bound():
    outcomes = np.array([[0.1, 1, 1], [1, 0.1, 1], [0.2, 0.2, 1], [0.3, 0.3, 0]])
    assert 0.1 * fdp(outcomes, 0.3, [True, True, False]).sum() == pytest.approx(0.2 * harmonic(3))
    assert 0.2 * harmonic(3) == pytest.approx(11 / 30)


def test_the_conspiracy_is_uniform_and_attains_the_bound():
    p = conspiring_p_values(np.random.default_rng(0), 40_000, 6, 0.2)
    assert min(stats.kstest(column, "uniform").pvalue for column in p.T) > 1e-3
    assert fdp(p, 0.2, np.ones(6, bool)).mean() == pytest.approx(0.2 * harmonic(6), abs=0.01)
    (simulated,) = shown(explore.conspiracy().update(True, 40, 0.2), "FDR of BH #,")
    assert [40, 0.2, 0.2 * harmonic(40), simulated] == quoted(
        UNIT, r"At $m = #$ and $\alpha = #$ that is #, and the 4000 experiments of the picture give #."
    )
    assert [harmonic(6033)] == quoted(UNIT, r"divides $\alpha$ by #,")
    assert [harmonic(6033) - np.log(6033)] == quoted(UNIT, r"\log m + #.")


def test_theorem_8_is_an_equality_for_independent_nulls():
    # Each cell of the grid stands for a slot between two thresholds, so this mean is exact.
    slots, widths = [0.1, 0.2, 0.3, 1], [0.1, 0.1, 0.1, 0.7]
    outcomes = np.array(list(product(slots, repeat=3)))
    weights = np.prod(list(product(widths, widths, [0.5, 0.1, 0.3, 0.1])), axis=1)
    assert weights @ fdp(outcomes, 0.3, [True, True, False]) == pytest.approx(0.2)


@pytest.mark.parametrize(("K", "m"), [(1, 5), (3, 9), (6, 6)])
def test_capped_slope(K, m):
    j = np.arange(1, 10**5)
    assert np.sum(key("capped_slope", K, m) * np.minimum(j, K) / j / (j + 1)) == pytest.approx(1, abs=1e-4)


def test_limit_power():
    null = np.arange(10**6) < 600_000
    p = np.random.default_rng(0).random(10**6) ** np.where(null, 1, 2)
    assert mt.benjamini_hochberg(p, 0.3)[~null].mean() == pytest.approx(
        key("limit_power", 0.6, 0.3), rel=0.03
    )


def test_conditional_max():
    def given_first(x):
        return integrate.quad(lambda y: max(x, y) * 3 * y**2, 0, 1, points=[x])[0]

    assert key("conditional_max", 4, 0.7) == pytest.approx(integrate.quad(given_first, 0, 0.7)[0] / 0.7)


def test_what_the_cut_off_and_the_staircase_show():
    cut_off, staircase = explore.cut_off().update, explore.staircase().update
    assert "FDR 6.4%, power 66.4%" in cut_off(5 * 10.0**-3, 3.0)
    assert "FWER 4.4%" in cut_off(5 * 10.0**-5, 3.0)
    assert "power 18.7%" in cut_off(5 * 10.0**-5, 3.0)
    assert [0.005, *shown(cut_off(5 * 10.0**-3, 3.0), "FDR #,")] == quoted(
        UNIT, "the cut-off # gives an FDR near #"
    )
    caption = "# rejected, # of them above the line. False positives: #. Bonferroni rejects #."
    rejected, above, false, by_bonferroni = shown(staircase(0.1, 0.7, 2), caption)
    assert (above, false) == (1, 0)
    assert [rejected, by_bonferroni] == quoted(
        UNIT, "BH rejects # hypotheses, one of them above the line, and Bonferroni only #."
    )
    rejected, *_, by_bonferroni = shown(staircase(0.1, 0.5, 2), caption)
    assert [0.5, rejected, by_bonferroni] == quoted(UNIT, "nulls of #, BH rejects # and Bonferroni still #.")


@pytest.mark.parametrize(
    ("theirs", "words"),
    [
        ({}, ["your true_size. Write it", "your coin_p_values. Write it"]),
        ({"true_size": lambda n, s: float(key("true_size", n, s))}, ["15.4%", "your coin_p_values"]),
        ({"coin_p_values": lambda n, theta0: [0] * (n + 1)}, ["your true_size", "Strictly more: 0.0%"]),
        ({"coin_p_values": lambda n, theta0: "half"}, ["wrong form"]),
    ],
)
def test_validity_draws_what_it_can_with_the_answers_of_a_student(monkeypatch, theirs, words):
    monkeypatch.setattr(Answer, "_official", None)
    for id, function in theirs.items():
        monkeypatch.setattr(sys.modules["__main__"], id, function, raising=False)
    text = explore.validity().text
    assert [word for word in words if word not in text] == []


def test_what_correlation_shows():
    update = explore.correlation().update
    assert update(0, 0.1, 0.8, 3).endswith("above ½ in 0.0%.")
    correlated = update(0.8, 0.1, 0.8, 3)
    assert correlated.startswith("BH: FDR 5.9%")
    assert correlated.endswith("FDP = 0 in 82% of experiments, and above ½ in 6.2%.")
    assert shown(correlated, "above ½ in #.") == quoted(UNIT, "in about # of all experiments")


def test_the_real_studies():
    singh, golub = (mt.two_sample_t(*study()).p for study in (datasets.singh, datasets.golub))
    counts = [
        [rule(p, 0.05).sum() for rule in (mt.holm, mt.benjamini_yekutieli, mt.benjamini_hochberg)]
        for p in (singh, golub, datasets.load("hedenfalk_pvalues")["p"])
    ]
    assert counts == [quoted(UNIT, f"| {name} | # | # | # |") for name in ("prostate", "leukaemia", "breast")]
    assert [counts[0][2], np.sum(singh <= 0.05)] == quoted(UNIT, "we name # prostate genes, and not #.")
    assert [mt.bonferroni(singh, 0.05).sum(), len(singh)] == quoted(UNIT, "keep just # genes of the #.")
    assert [2 * np.mean(singh > 0.5)] == quoted(UNIT, "This gives # for the prostate study")
    assert mt.benjamini_hochberg(singh[singh <= 0.05], 0.05).all()
    (added,) = stated(UNIT, "BH adds nearly #.")
    assert 0.95 * added < counts[1][2] - counts[1][0] < added


def test_the_clinical_trial():
    p = datasets.load("bh1995_pvalues")["p"]
    raw, alpha, by_others, by_bh = stated(
        UNIT, "# raw p-values are under #. Bonferroni, Holm and BY keep #, and BH keeps #."
    )
    rules = mt.bonferroni, mt.holm, mt.benjamini_yekutieli, mt.benjamini_hochberg
    assert [np.sum(p < alpha), *(rule(p, alpha).sum() for rule in rules)] == [raw, *3 * [by_others], by_bh]
    alpha, kept = stated(UNIT, r"$\alpha = #$ can see at once that BH would keep all #.")
    assert mt.benjamini_hochberg(p, alpha).sum() == kept


def test_what_the_shuffles_show():
    genes, cancer = datasets.singh()
    p = mt.two_sample_t(genes, np.random.default_rng(0).permutation(cancer)).p
    assert [np.sum(p <= 0.05)] == quoted(UNIT, "Meaningless labels give #")

    rng, (table, labels) = np.random.default_rng(0), (part.to_numpy() for part in datasets.golub())
    p = np.array([mt.two_sample_t(table, rng.permutation(labels), welch=True).p for _ in range(400)])
    assert [mt.benjamini_hochberg(p, 0.05).any(axis=1).mean()] == quoted(UNIT, "it is fooled # of the time")


def test_replacing_a_p_value_by_zero_tells_whether_it_is_rejected():
    for p in product([0.05, 0.12, 0.2, 0.29, 0.8], repeat=4):
        rejected, k = mt.benjamini_hochberg(p, 0.3), mt.benjamini_hochberg([0, *p[1:]], 0.3).sum()
        assert rejected[0] == (p[0] <= 0.3 * k / 4)
        assert not rejected[0] or rejected.sum() == k
