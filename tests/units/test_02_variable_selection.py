"""The theorems of the chapter on variable selection, its keys, and the numbers that its prose quotes."""

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy import optimize, stats

from course_kit import paths
from course_kit.check.bank import load_bank
from course_kit.explore import selection as explore
from course_kit.explore.selection.criteria import cosine_samples
from course_lib import datasets, selection
from tests.units.prose import demo, quoted, shown, stated

UNIT = "02_variable_selection"
BANK = load_bank(UNIT)
CARS, CONSUMPTION = datasets.cars()
FERRARI = "Ferrari 456 GT"


def key(id, *arguments):
    return BANK.exercises[id].reference(*arguments)


def twins(rho):
    return np.vstack([np.linalg.cholesky([[1, rho], [rho, 1]]).T, np.zeros((3, 2))])


def near_its_mean(draws, expected):
    return abs(np.mean(draws) - expected) < 4 * stats.sem(draws)


@pytest.mark.parametrize("rho", [-0.7, 0, 0.9])
def test_keys_on_two_columns(rho):
    X, sigma = twins(rho), 1.7
    weights = sigma * np.linalg.pinv(X)
    assert_allclose(key("twin_variances", sigma, rho), [np.sum(weights[0] ** 2), np.sum(weights.sum(0) ** 2)])
    mean = X @ [3, key("worth_keeping", sigma, rho)]
    projectors = selection.projector(X[:, :1]), selection.projector(X)
    risks = [np.sum((P @ mean - mean) ** 2) + sigma**2 * np.sum(P**2) for P in projectors]
    assert risks[0] == pytest.approx(risks[1])


def test_trend_free_divisor_and_lemma_2():
    y = 2 + 3 * np.arange(9) + 1.5 * np.random.default_rng(0).choice([-1, 1], (20_000, 9))
    assert near_its_mean(np.sum(np.diff(y, 2) ** 2, axis=1) / key("trend_free_divisor", 9), 1.5**2)


def test_cochran_laws():
    mu, sigma = np.array([1.0, 2, 6, -1]), 2
    y = mu + sigma * np.random.default_rng(0).normal(size=(5000, 4))
    A, B = 4 * y.mean(1) ** 2 / sigma**2, 4 * y.var(1) / sigma**2
    laws = key("cochran_laws", mu, sigma)
    assert min(stats.kstest(A, "ncx2", laws[:2]).pvalue, stats.kstest(B, "ncx2", laws[2:]).pvalue) > 0.01
    assert stats.spearmanr(A, B).pvalue > 0.01


def test_best_divisor():
    law = stats.chi2(12 - 5)
    best = optimize.minimize_scalar(lambda c: law.var() / c**2 + (law.mean() / c - 1) ** 2, bounds=(1, 30))
    assert best.x == pytest.approx(key("best_divisor", 12, 5), abs=1e-4)


def test_proposition_6_against_numerical_maximisation():
    X, y = BANK.official["regression"](np.random.default_rng(0), 15, 2)
    found = optimize.minimize(lambda t: -stats.norm.logpdf(y, X @ t[:2], np.exp(t[2] / 2)).sum(), np.zeros(3))
    fit = selection.least_squares(X, y, intercept=False)
    assert_allclose(found.x, [*fit.coef, np.log(fit.rss / 15)], atol=1e-4)
    assert found.fun == pytest.approx(7.5 * np.log(fit.rss / 15) + 7.5 * (1 + np.log(2 * np.pi)))


def test_equal_effects_against_statsmodels():
    for X, y in (case.values() for case in BANK.official["two_effects"](np.random.default_rng(0))):
        test = sm.OLS(y, X).fit().f_test([1, -1] + [0] * (X.shape[1] - 2))
        assert_allclose(BANK.official["equal_effects"](X, y), [test.fvalue, test.pvalue])


def test_joint_r2():
    X = CARS[["price", "weight_kg"]]
    expected = sm.OLS(CONSUMPTION, sm.add_constant(X)).fit().rsquared
    assert key("joint_r2", *X.corrwith(CONSUMPTION), X.corr().iloc[0, 1]) == pytest.approx(expected)


def test_junk_r2():
    rng = np.random.default_rng(0)
    P, y = (
        selection.projector(np.column_stack([np.ones(8), rng.normal(size=(8, 2))])),
        rng.normal(5, 2, (20_000, 8)),
    )
    rss, tss = np.sum((y - y @ P) ** 2, axis=1), 8 * y.var(axis=1)
    assert near_its_mean(1 - rss / tss, key("junk_r2", 8, 3))
    assert near_its_mean(selection.adjusted_r_squared(rss / tss, 1, 8, 3), 0)


def test_gcv_threshold():
    n, d0 = 20, 4
    rss0 = 1 + key("gcv_threshold", n, d0) / (n - d0 - 1)
    assert rss0 / (n - d0) ** 2 == pytest.approx(1 / (n - d0 - 1) ** 2)


def test_reading_tests():
    def F(X, y):
        return selection.fisher_test(X, y, ["power_kw"]).statistic

    assert F(CARS * [0.15, 1, 1, 1], CONSUMPTION * 0.004) == pytest.approx(F(CARS, CONSUMPTION))
    a, blur, noise = np.random.default_rng(0).normal(size=(3, 30))
    X, y = np.column_stack([a, a + 1e-3 * blur]), 3 * a + noise
    assert selection.least_squares(X, y).table()["p_value"].iloc[1:].min() > 0.1
    assert selection.fisher_test(X, y, []).p_value < 1e-10


def test_numbers_about_the_cars():
    assert [CARS["price"].corr(CARS["power_kw"])] == quoted(UNIT, "a correlation of # with power")
    assert [CARS["engine_cc"].corr(CONSUMPTION)] == quoted(UNIT, "correlation with consumption is #,")
    found = selection.best_subsets(CARS, CONSUMPTION)
    runners_up = [
        np.argsort(sign * found.scores(name))[1]
        for name, sign in [("adjusted_r2", -1), ("cp", 1), ("bic", 1)]
    ]
    assert runners_up == [4, 4, 2]
    fit = selection.least_squares(CARS, CONSUMPTION, ["power_kw", "weight_kg"])
    assert fit.residuals[CARS.index.get_loc(FERRARI)] > 1
    assert CARS["price"][FERRARI] > 1.5 * CARS["price"].drop(FERRARI).max()
    assert [found.best("bic").table()["p_value"]["price"]] == quoted(UNIT, "in the chosen model, #,")
    assert list(found.rss[2:4]) == quoted(UNIT, "that last fall, from # to #,")
    others = selection.best_subsets(CARS.drop(FERRARI), CONSUMPTION.drop(FERRARI))
    assert list(others.rss[2:4]) == quoted(UNIT, "lowers the RSS only from # to #,")
    assert {others.best(name).names for name in ("adjusted_r2", "cp", "aic", "bic")} == {
        ("power_kw", "weight_kg")
    }


def test_what_the_demos_on_the_cars_print():
    before, after = shown(demo(UNIT, "cars, consumption =", "beside {").output, "nothing : from # to #")
    assert [1 - after / before] == quoted(UNIT, "price removes # of the error")
    tests = demo(UNIT, "cars, consumption =", "questions =").output
    F, p_value = shown(tests, "weight F = #, degrees of freedom (1, 27), p-value #")
    assert quoted(UNIT, "is nearly # times what noise gives") == [F]
    assert p_value < stated(UNIT, "Noise does that in under # of samples")[0] < 0.05
    assert shown(tests, "(1, 26), p-value #") == quoted(UNIT, "Its p-value is #,")
    (unmoved,) = shown(demo(UNIT, "cars, consumption =", "outcomes =").output, "any of # cars")
    assert [len(CARS) - unmoved, len(CARS)] == quoted(UNIT, "# of the # cars can each change")
    found = selection.best_subsets(CARS, CONSUMPTION)
    cp, sigma2 = found.scores("cp")[3], selection.least_squares(CARS, CONSUMPTION).sigma2
    assert [found.rss[3], sigma2, len(CARS), 2 * 4, cp] == quoted(UNIT, "weight give $#/# - # + # = #$")
    assert [cp, 4] == quoted(UNIT, "has $C_p = #$ for $d = #$")


def test_what_a_search_among_noise_shows():
    run = demo(UNIT, "convincing")
    assert np.mean(run.convincing) > 0.95
    assert [run.X.shape[1]] == quoted(UNIT, "offer # candidates that are pure noise")
    assert [1 / stats.chi2.sf(2, 1)] == quoted(UNIT, "about one chance in # of passing")


def test_numbers_about_the_cosines():
    X, truth, samples = cosine_samples()
    assert truth.all()
    projectors = [selection.projector(X[:, :d]) for d in range(1, 26)]
    risk = np.array([np.sum((X @ truth - P @ X @ truth) ** 2) + np.trace(P) for P in projectors])
    update = explore.mallows().update
    assert [shown(update(d, 1), "true risk #,")[0] for d in range(1, 26)] == pytest.approx(risk, abs=0.05)
    assert [risk.argmin() + 1, np.diff(risk[4:]).mean(), risk[-1] / risk.min()] == quoted(
        UNIT, "least at $d = #$, and then climbs by about # for each cosine: the true model has # times"
    )
    assert list(X.shape) == quoted(
        UNIT, r"at # points with $\sigma = 1$, and fitted by the first $d$ of # cos"
    )
    rss = np.array([np.sum((samples - samples @ P) ** 2, axis=1) for P in projectors])
    estimates = rss + np.outer(2 * np.arange(1, 26) - 50, rss[-1] / 25)
    chosen = estimates.argmin(axis=0) + 1
    (usual,) = stated(UNIT, "is often at # and never before it")
    assert chosen.min() == usual and np.mean(chosen == usual) >= 0.5 and chosen.max() > 12
    assert estimates.min() < 0


def test_numbers_about_the_thresholds():
    limits = [selection.threshold_q(name, 10**8, 3) for name in ("adjusted_r2", "aic", "fisher", "bic")]
    assert_allclose(limits, [1, 2, *stated(UNIT, r"F(1, \nu)$ | $#$"), np.log(10**8)], atol=0.005)
    assert list(stats.chi2.sf([2, 1], 1)) == quoted(UNIT, "variable # of the time, and adjusted $R^2$ #.")
    n, d = stated(UNIT, "For the cars, with $n = #$ and $d_0 = #$")
    assert [selection.threshold_q(name, n, d) for name in ("bic", "fisher")] == quoted(
        UNIT, "its $q$ is # and the test's is #."
    )
    adjusted, cp, aic = shown(explore.thresholds().update(10_000, 3), "R² #, Cp #, AIC #,")
    for rate in cp, aic:
        assert [rate, adjusted] == quoted(UNIT, "variable # of the time, and adjusted $R^2$ #.")
    (turn,) = stated(UNIT, "needs $n$ above about #.")
    for n, stricter in (turn - 10, "fisher"), (turn + 10, "bic"):
        for d in 1, 2, 3:
            assert max(("bic", "fisher"), key=lambda name: selection.threshold_q(name, n, d)) == stricter


def test_claims_about_the_diabetes_searches():
    X, y = datasets.diabetes()
    every = selection.all_subsets(X, y)
    by_aic, by_bic = every.best("aic").names, every.best("bic").names
    assert (set(by_aic) - set(by_bic), set(by_bic) - set(by_aic)) == ({"s1", "s2"}, {"s3"})
    assert [len(set(by_aic) ^ set(by_bic))] == quoted(UNIT, "It is # moves away")
    assert [X.shape[1], len(X)] == quoted(UNIT, "Here are # measurements on # patients")
    for criterion in "aic", "bic":
        assert (
            selection.forward(X, y, criterion).variables
            == selection.backward(X, y, criterion).variables
            == by_aic
        )
        assert np.sum(every.scores(criterion) < every.scores(criterion).min() + 2) >= 4
    assert selection.stepwise(X, y, "bic", start=by_aic).moves == []
    assert selection.stepwise(X, y, "bic", start=["age", "s3", "s4", "s6"]).variables == by_bic


def test_the_worked_trap():
    X, y = [[1, 0, 1], [0, 1, 1], [0, 0, 1]], [1, 1, 0]
    search = selection.forward(X, y, "r2", intercept=False)
    assert search.moves[0] == "+ x2"
    assert_allclose([step.rss for step in search.steps], [2, 2 / 3, 1 / 2])


def test_the_text_around_mallows_cp_does_not_give_its_formula():
    text = paths.source(UNIT).read_text(encoding="utf-8")
    after_the_check = text[
        text.index("# %%", text.index("reference=selection.mallows_cp")) : text.index("## 6. ")
    ]
    assert "2d" not in after_the_check + "".join(BANK.exercises["mallows_cp"].hints)
