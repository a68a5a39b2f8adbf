"""Agreement with R (stored results), with statsmodels, and with the printed 31-car example."""

import json
from pathlib import Path

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

from course_lib import datasets, selection


@pytest.fixture(params=["cars", "diabetes"])
def case(request):
    path = Path(__file__).parents[1] / "reference" / f"selection_{request.param}.json"
    return *getattr(datasets, request.param)(), json.loads(path.read_text())["expected"]


def test_least_squares_matches_lm(case):
    X, y, expected = case
    fit, ols = selection.least_squares(X, y), expected["ols"]
    for column in ("coef", "std_error", "t", "p_value"):
        assert_allclose(fit.table()[column], ols[column], rtol=1e-9)
    assert_allclose([fit.rss, fit.sigma2**0.5], [ols["rss"], ols["sigma"]], rtol=1e-12)
    assert_allclose(selection.r_squared(fit.rss, ols["tss"]), ols["r2"])
    assert_allclose(selection.adjusted_r_squared(fit.rss, ols["tss"], len(y), fit.d), ols["adj_r2"])
    assert_allclose(selection.fisher_test(X, y, []).statistic, ols["global_f"])


def test_fisher_test_matches_anova(case):
    X, y, expected = case
    anova = expected["nested_f_test"]
    test = selection.fisher_test(X, y, anova["small_model"])
    assert list(test.df) == anova["df"]
    assert_allclose([test.statistic, test.p_value], [anova["f"], anova["p_value"]], rtol=1e-10)


def test_best_subsets_match_regsubsets(case):
    X, y, expected = case
    found, leaps = selection.best_subsets(X, y), expected["regsubsets"]["exhaustive"]
    assert [list(model) for model in found.variables[1:]] == leaps["variables"]
    table = found.table()
    table["bic_leaps"] = table["bic"] - len(y) * np.log(found.rss[0] / len(y))
    table["adj_r2"] = table["adjusted_r2"]
    for column in ("rss", "r2", "adj_r2", "cp", "bic_leaps"):
        assert_allclose(table[column].iloc[1:], leaps[column], rtol=1e-10)


def test_whole_greedy_paths_match_regsubsets(case):
    X, y, expected = case
    paths = {
        "forward": selection.forward(X, y, "r2").steps[1:],
        "backward": selection.backward(X, y, lambda rss, d: d + rss / 1e9).steps[-2::-1],
    }
    for direction, steps in paths.items():
        assert [list(step.variables) for step in steps] == expected["regsubsets"][direction]["variables"]
        assert_allclose([step.rss for step in steps], expected["regsubsets"][direction]["rss"], rtol=1e-10)


@pytest.mark.parametrize("criterion", ["aic", "bic"])
@pytest.mark.parametrize("direction", ["forward", "backward", "both"])
def test_searches_match_step(case, criterion, direction):
    X, y, expected = case
    search, step = selection.stepwise(X, y, criterion, direction), expected[f"step_{criterion}"][direction]
    assert search.moves == step["moves"]
    assert_allclose([s.value for s in search.steps], step["criterion"], rtol=1e-10)
    assert_allclose([s.rss for s in search.steps], step["rss"], rtol=1e-10)
    coef = {"(Intercept)": search.fit.intercept, **dict(zip(search.fit.names, search.fit.coef, strict=True))}
    assert coef == pytest.approx(step["final_coef"], rel=1e-9)


@pytest.mark.parametrize("intercept", [True, False])
def test_agreement_with_statsmodels(intercept):
    X, y = datasets.diabetes()
    small, n = ["bmi", "s5"], len(y)
    full, part = (sm.OLS(y, sm.add_constant(Z) if intercept else Z).fit() for Z in (X, X[small]))
    fit = selection.least_squares(X, y, intercept=intercept)
    assert_allclose(fit.table(alpha=0.1)[["lower", "upper"]], full.conf_int(0.1), rtol=1e-8)
    assert_allclose(fit.fitted, full.fittedvalues)
    assert_allclose(selection.least_squares(X, y, small, intercept=intercept).predict(X), part.fittedvalues)
    test = selection.fisher_test(X, y, small, intercept=intercept)
    assert_allclose([test.statistic, test.p_value, test.df[0]], full.compare_f_test(part))
    row = selection.all_subsets(X, y, 2, intercept=intercept).table().loc["bmi, s5"]
    shift = n * (1 + np.log(2 * np.pi))
    assert_allclose(row[["r2", "adjusted_r2"]], [part.rsquared, part.rsquared_adj])
    assert_allclose(row[["aic", "bic"]] + shift, [part.aic, part.bic])


# The tables of R's step in section 2.6.2 of Rivoirard's notes: move, sum of squares, RSS and AIC.
FIRST = """+ power_kw 346.79 35.35 8.071; + engine_cc 338.37 43.77 14.692; + price 303.45 78.69 32.878;
    + weight_kg 285.17 96.96 39.351; (stay) 0 382.14 79.866"""
PRINTED = {
    "both": [
        FIRST,
        """+ weight_kg 14.27 21.08 -5.961; + engine_cc 3.01 32.34 7.310; (stay) 0 35.35 8.071;
        + price 0.00 35.35 10.070; - power_kw 346.79 382.14 79.866""",
        """+ price 3.205 17.871 -9.074; (stay) 0 21.077 -5.961; + engine_cc 0.058 21.019 -4.046;
        - weight_kg 14.273 35.350 8.071; - power_kw 75.888 96.964 39.351""",
        """(stay) 0 17.871 -9.0744; + engine_cc 0.5065 17.365 -7.9657; - price 3.2053 21.077 -5.9605;
        - power_kw 3.9434 21.815 -4.8934; - weight_kg 17.4783 35.350 10.0704""",
    ],
    "forward": [
        FIRST,
        """+ weight_kg 14.2733 21.077 -5.9605; + engine_cc 3.0114 32.339 7.3104; (stay) 0 35.350 8.0706;
        + price 0.0002 35.350 10.0704""",
        "+ price 3.2053 17.871 -9.0744; (stay) 0 21.077 -5.9605; + engine_cc 0.0580 21.019 -4.0460",
        "(stay) 0 17.871 -9.0744; + engine_cc 0.50652 17.365 -7.9657",
    ],
    "backward": [
        """- engine_cc 0.5065 17.871 -9.0744; (stay) 0 17.365 -7.9657; - price 3.6537 21.019 -4.0460;
        - power_kw 4.1792 21.544 -3.2805; - weight_kg 14.9706 32.335 9.3075""",
        """(stay) 0 17.871 -9.0744; - price 3.2053 21.077 -5.9605; - power_kw 3.9434 21.815 -4.8934;
        - weight_kg 17.4783 35.350 10.0704""",
    ],
}


@pytest.mark.parametrize("direction", PRINTED)
def test_every_printed_digit_of_the_car_searches(direction):
    search = selection.stepwise(*datasets.cars(), "aic", direction)
    for step, table in zip(search.steps, PRINTED[direction], strict=True):
        for move, row in zip(step.candidates, table.split(";"), strict=True):
            name, *printed = row.strip().rsplit(maxsplit=3)
            digits = [len(number.partition(".")[2]) for number in printed]
            assert move.name == name
            assert [f"{value:.{k}f}" for value, k in zip(move[1:], digits, strict=True)] == printed
    coef = [search.fit.intercept, *search.fit.coef]
    assert [f"{value:.3e}" for value in coef] == ["2.499e+00", "1.852e-05", "2.013e-02", "3.735e-03"]


def test_every_criterion_but_r2_picks_the_same_cars():
    X, y = datasets.cars()
    found, chosen = selection.best_subsets(X, y), ("price", "power_kw", "weight_kg")
    assert found.masks.astype(int).tolist() == [[0] * 4, [0, 0, 1, 0], [0, 0, 1, 1], [1, 0, 1, 1], [1] * 4]
    assert found.best("r2").names == tuple(X.columns)
    assert {found.best(name).names for name in ("adjusted_r2", "cp", "aic", "bic")} == {chosen}
    assert found.scores("cp")[1:].round(3).tolist() == [25.929, 6.558, 3.758, 5.0]
    assert found.scores("cp")[0].round(2) == 543.17
    assert (
        selection.forward(X, y, "fisher").variables == selection.backward(X, y, "fisher").variables == chosen
    )
