"""Every estimator against the values that independent software gave, in tests/reference."""

import json
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

from course_lib import datasets
from course_lib import penalized as pen


def reference(name):
    return json.loads((Path(__file__).parents[1] / "reference" / f"{name}.json").read_text())


def cases(name):
    return pytest.mark.parametrize("case", reference(name)["cases"], ids=lambda case: case["data"])


@cache
def data(file, response=None):
    """Centred columns of unit length, and the response as published."""
    t = datasets.load(file.partition(".")[0])
    if file == "birthwt.csv":
        a, w = ((v - v.mean()) / v.std(ddof=0) for v in (t.age, t.lwt))
        X = [a, a**2, a**3, w, w**2, w**3, t.race == 2, t.race == 3, t.smoke, t.ptl == 1, t.ptl >= 2]
        X, y = (
            np.column_stack([*X, t.ht, t.ui, t.ftv == 1, t.ftv >= 2]),
            t[response] if response else t.bwt / 1000,
        )
    elif file == "quine.csv":
        X = np.column_stack(
            [t.Eth == "N", t.Sex == "M", *(t.Age == f"F{k}" for k in (1, 2, 3)), t.Lrn == "SL"]
        )
        y = t.Days
    else:
        name = {"golub.csv.gz": "aml", "randhie.csv.gz": "mdvis"}.get(file, "y")
        X, y = t.drop(columns=name).to_numpy(), t[name]
    X = X - X.mean(axis=0)
    return X / np.linalg.norm(X, axis=0), y.to_numpy(float)


def centred(case):
    X, y = data(case["data"])
    return X, y - y.mean()


def assert_matches(objective, coef, case):
    expected = case["expected"]
    assert objective == pytest.approx(expected["objective"], rel=1e-10)
    assert np.flatnonzero(coef).tolist() == expected["nonzero_index"]
    assert_allclose(coef[coef != 0], expected["nonzero_value"], rtol=1e-5, atol=1e-6)


@cases("lasso")
def test_lasso(case):
    fit = pen.lasso(*centred(case), case["params"]["lam"])
    assert_matches(fit.objective, fit.coef, case)
    assert pen.lambda_max(*centred(case)) == pytest.approx(case["params"]["lam_max"], rel=1e-12)


@cases("weighted_lasso")
def test_weighted_lasso(case):
    lam, weights = case["params"]["lam"], np.array(case["params"]["weights"])
    for fit in pen.lasso(*centred(case), lam * weights), pen.lasso_path(*centred(case), [lam], weights)[0]:
        assert_matches(fit.objective, fit.coef, case)


@cases("elastic_net")
def test_elastic_net(case):
    fit = pen.elastic_net(*centred(case), case["params"]["lam"], case["params"]["lam2"])
    assert_matches(fit.objective, fit.coef, case)


@cases("ridge")
def test_ridge(case):
    fit = pen.ridge(*centred(case), case["params"]["lam"])
    assert fit.objective == pytest.approx(case["expected"]["objective"], rel=1e-12)
    assert_allclose(fit.coef[:10], case["expected"]["first_10_coef"], rtol=1e-9)


@cases("lasso_cv")
def test_cross_validation(case):
    result = pen.cross_validate(*centred(case), case["params"]["lam"])
    assert_allclose(result.errors, case["expected"]["mean_squared_error_over_all_rows"], rtol=1e-9)
    assert result.best_index == case["expected"]["best_index"]


def test_knots():
    import pandas as pd

    case = reference("lasso_knots_diabetes")
    X, y = centred(case)
    knots = pen.lasso_knots(pd.DataFrame(X, columns=case["columns"]), y)
    assert_allclose(knots.lams, case["expected"]["lam"], rtol=1e-9)
    assert_allclose(knots.coefs, case["expected"]["coef_at_knot"], atol=1e-7)
    assert list(knots.events) == [*case["expected"]["event_at_knot"], ""]


@cases("sqrt_lasso")
def test_sqrt_lasso(case):
    fit = pen.sqrt_lasso(*centred(case), case["params"]["lam"])
    assert_matches(fit.objective, fit.coef, case)
    assert pen.sqrt_lambda_max(*centred(case)) == pytest.approx(case["params"]["lam_max"], rel=1e-12)


@cases("group_lasso")
def test_group_lasso(case):
    lam, groups = case["params"]["lam"], case["params"]["groups"]
    problem, weights = (*centred(case), groups), np.sqrt(np.bincount(groups))
    for fit in pen.group_lasso(*problem, lam * weights), pen.group_lasso_path(*problem, [lam], weights)[0]:
        assert_matches(fit.objective, fit.coef, case)
    assert pen.group_lambda_max(*problem, weights) == pytest.approx(case["params"]["lam_max"], rel=1e-12)


def check_likelihood(case, estimator, lambda_max, response=None):
    X, y = data(case["data"], response)
    p, extra = X.shape[1], int(case["params"]["intercept"])
    X, weights = np.hstack([X, np.ones((len(y), extra))]), np.r_[np.ones(p), np.zeros(extra)]
    fit = estimator(X, y, case["params"]["lam"] * weights)
    assert_matches(fit.objective, fit.coef[:p], case)
    assert fit.coef[p:].sum() == pytest.approx(case["expected"].get("intercept", 0))
    assert lambda_max(X, y, weights) == pytest.approx(case["params"]["lam_max"], rel=1e-10)


@cases("logistic_lasso")
def test_logistic_lasso(case):
    check_likelihood(case, pen.logistic_lasso, pen.logistic_lambda_max, "low")


@cases("poisson_lasso")
def test_poisson_lasso(case):
    check_likelihood(case, pen.poisson_lasso, pen.poisson_lambda_max)


@cases("poisson_lasso")
def test_poisson_groups_of_one_column(case):
    check_likelihood(
        case,
        lambda X, y, lam: pen.poisson_group_lasso(X, y, range(len(lam)), lam),
        lambda X, y, weights: pen.poisson_group_lambda_max(X, y, range(len(weights)), weights),
    )
