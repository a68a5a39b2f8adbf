"""The Lasso against its optimality conditions, closed forms and scikit-learn, on awkward designs too."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from course_lib import datasets
from course_lib import penalized as pen
from course_lib.penalized._active_set import ActiveSet

KINDS = ["plain", "duplicated", "zero", "unscaled", "collinear", "ties", "low rank"]


def awkward(kind, n, p, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, p))
    half = p // 2
    if kind == "duplicated":
        X[:, half : 2 * half] = X[:, :half] * rng.choice([-1, 1], half)
    elif kind == "zero":
        X[:, ::3] = 0
    elif kind == "collinear":
        X[:, half : 2 * half] = X[:, :half] + 10.0 ** rng.integers(-12, -3, half) * X[:, half : 2 * half]
    elif kind == "low rank":
        X = X[:, :3] @ rng.normal(size=(min(p, 3), p))
    elif kind == "ties":
        return rng.integers(-1, 2, (n, p)).astype(float), rng.integers(-2, 3, n).astype(float)
    y = X[:, :3].sum(axis=1) + rng.normal(size=n)
    return (X * 10.0 ** rng.integers(-4, 5, p) if kind == "unscaled" else X), y


def textbook_gap(X, y, coef, lam):
    residual = y - X @ coef
    dual = residual * min(1, lam / np.abs(2 * X.T @ residual).max())
    return 1 - (2 * y @ dual - dual @ dual) / (residual @ residual + lam * np.abs(coef).sum())


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("shape", [(30, 8), (12, 40), (25, 900)])
def test_path_and_single_fits_are_minimisers(kind, shape):
    X, y = awkward(kind, *shape)
    lams = pen.lambda_max(X, y) * np.array([0.01, 2, 0.5, 1e-4, 0.5, 0.1])
    path = pen.lasso_path(X, y, lams)
    for lam, coef, objective in zip(lams, path.coefs, path.objectives, strict=True):
        assert textbook_gap(X, y, coef, lam) < 1e-9
        assert pen.lasso(X, y, lam).objective == pytest.approx(objective, rel=1e-10)
        assert pen.lasso_objective(X, y, coef, lam) == pytest.approx(objective, rel=1e-12)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("shape", [(30, 8), (25, 900), (400, 30)])
def test_a_fine_grid_is_certified_throughout(kind, shape):
    X, y = awkward(kind, *shape)
    path = pen.lasso_path(X, y)
    assert max(textbook_gap(X, y, coef, lam) for coef, lam in zip(path.coefs, path.lams, strict=True)) < 1e-9


@given(st.sampled_from(KINDS), st.integers(1, 12), st.integers(1, 20), st.integers(0, 999))
def test_unpenalised_columns_meet_the_kkt_conditions(kind, n, p, seed):
    X, y = awkward(kind, n, p, seed)
    lam = np.random.default_rng(seed).uniform(0.1, 3, p)
    lam[: min(2, p // 2)] = 0
    fit = pen.lasso(X, y, lam)
    assert pen.kkt_violation(X, y, fit.coef, lam) <= 1e-8 * (1 + pen.lambda_max(X, y))


@pytest.mark.parametrize("lam", [1e-8, 1e-12])
def test_a_tiny_penalty_gives_the_interpolator_of_least_l1_norm(lam):
    from scipy.optimize import linprog

    X, y = awkward("plain", 20, 600)
    least = linprog(np.ones(1200), A_eq=np.hstack([X, -X]), b_eq=y).fun
    assert pen.lasso(X, y, lam).objective == pytest.approx(lam * least, rel=1e-8)


@pytest.mark.parametrize("shape", [(30, 8), (12, 600)])
def test_no_penalty_gives_least_squares(shape):
    X, y = awkward("duplicated", *shape)
    fitted = X @ np.linalg.lstsq(X, y)[0]
    assert_allclose(X @ pen.lasso(X, y, 0).coef, fitted, atol=1e-9)
    assert_allclose(X @ pen.lasso_path(X, y, [1, 0]).coefs[1], fitted, atol=1e-9)
    assert_allclose(pen.ridge(X, y, 0).coef, np.linalg.pinv(X) @ y, atol=1e-9)


def test_orthonormal_design_thresholds_at_half_lam():
    X, y = awkward("plain", 20, 6)
    Q = np.linalg.qr(X)[0]
    assert_allclose(pen.lasso(Q, y, 1.5).coef, pen.soft_threshold(Q.T @ y, 0.75), atol=1e-10)


def test_lambda_max_is_where_the_first_column_enters():
    X, y = awkward("plain", 20, 50)
    top = pen.lambda_max(X, y)
    assert [len(pen.lasso(X, y, lam).support) for lam in (top, top * (1 - 1e-8))] == [0, 1]
    assert_allclose(pen.lasso_path(X, y).lams, np.geomspace(top, top / 100, 100))


def test_certificates_measure_a_wrong_answer():
    X, y = np.eye(2), [3, -2]
    assert pen.kkt_violation(X, y, [1, 0], 1) == 3
    assert pen.kkt_violation(X, y, [-1, -1.5], 1) == 9
    X, y = awkward("plain", 20, 5)
    assert pen.duality_gap(X, y, np.ones(5), 2) == pytest.approx(textbook_gap(X, y, np.ones(5), 2))
    lam = [0, 2, 2, 0, 2]
    best = pen.lasso(X, y, lam)
    excess = 1 - best.objective / pen.lasso_objective(X, y, best.coef + 0.1, lam)
    assert (
        pen.duality_gap(X, y, best.coef, lam) < 1e-9 < excess <= pen.duality_gap(X, y, best.coef + 0.1, lam)
    )


def test_an_unconverged_answer_is_never_returned(monkeypatch):
    monkeypatch.setattr(ActiveSet, "is_done", lambda self, failures: True)
    with pytest.raises(pen.ConvergenceError, match="duality gap"):
        pen.lasso(*awkward("plain", 20, 5), 1)


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "collinear"])
@pytest.mark.parametrize("shape", [(30, 8), (6, 40), (400, 30)])
def test_the_path_is_linear_between_knots(kind, shape):
    X, y = awkward(kind, *shape)
    knots = pen.lasso_knots(X, y)
    assert np.all(np.diff(knots.lams) < 0) and knots.lams[-1] == 0
    lams, coefs = (knots.lams[1:] + knots.lams[:-1]) / 2, (knots.coefs[1:] + knots.coefs[:-1]) / 2
    between = [pen.lasso_objective(X, y, coef, lam) for coef, lam in zip(coefs, lams, strict=True)]
    assert_allclose(between, pen.lasso_path(X, y, lams).objectives, rtol=1e-9)


def test_tied_columns_share_a_knot():
    knots = pen.lasso_knots(np.eye(3), [2, -2, 1])
    assert (knots.lams.tolist(), knots.events) == ([4, 2, 0], ("+0 +1", "+2", ""))


def test_knots_of_spectra_end_at_interpolation():
    data = pen.standardize(*datasets.gasoline())
    assert_allclose(data.X @ pen.lasso_knots(data.X, data.y).coefs[-1], data.y, atol=1e-8)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("shape", [(30, 8), (12, 500)])
def test_ridge_and_elastic_net_are_augmented_problems(kind, shape):
    X, y = awkward(kind, *shape)
    tall, padded = np.vstack([X, 0.5 * np.eye(shape[1])]), np.r_[y, np.zeros(shape[1])]
    assert_allclose(pen.ridge(X, y, 0.25).coef, np.linalg.lstsq(tall, padded)[0], atol=1e-8)
    fit = pen.elastic_net(X, y, 1, 0.25)
    assert fit.objective == pytest.approx(pen.lasso(tall, padded, 1).objective, rel=1e-9)
    assert fit.objective == pytest.approx(pen.elastic_net_objective(X, y, fit.coef, 1, 0.25))


def test_converted_penalties_agree_with_scikit_learn():
    from sklearn.linear_model import Lasso

    X, y = datasets.diabetes()
    data = pen.standardize(X, y)
    alpha = pen.convert_lambda(900, len(y), target="sklearn")
    theirs = Lasso(alpha, tol=1e-13).fit(data.X, y)
    coef = pen.lasso(data.X, data.y, 900).coef
    intercept, slopes = data.original(coef)
    assert_allclose(intercept + X @ slopes, theirs.predict(data.X))
    assert_allclose(data.predict(X[X.columns[::-1]], coef), theirs.predict(data.X))
    assert pen.convert_lambda(alpha, len(y), "glmnet", target="mean") == pytest.approx(900 / len(y))


def test_constant_columns_become_zero():
    data = pen.standardize([[0.1, 1, 0], [0.1, 2, 0], [0.1, 6, 0]], [1, 2, 3])
    assert_allclose((data.X**2).sum(axis=0), [0, 3, 0])
    assert_array_equal(data.original([5, 0, 5])[1], 0)


def test_cross_validation_standardises_inside_each_fold():
    from sklearn.linear_model import Lasso
    from sklearn.model_selection import PredefinedSplit, cross_val_score
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    X, y = awkward("unscaled", 40, 6)
    folds = np.arange(40) // 10
    ours = pen.cross_validate(X, y + 5, [3, 20], np.array(list("abcd"))[folds], standardize=True)
    for k, lam in enumerate(ours.lams):
        model = make_pipeline(StandardScaler(), Lasso(lam / 60, tol=1e-13))
        errors = -cross_val_score(
            model, X, y + 5, cv=PredefinedSplit(folds), scoring="neg_mean_squared_error"
        )
        assert_allclose([ours.errors[k], ours.standard_errors[k]], [errors.mean(), errors.std(ddof=1) / 2])


def test_choices_of_lam_ignore_the_order_of_the_grid():
    result = pen.CrossValidation(np.array([1, 8, 2, 4.0]), np.array([1, 2, 1, 1.2]), np.full(4, 0.3))
    assert (result.best_index, result.best_lam, result.one_se_lam) == (2, 2, 4)


def test_names_are_kept_and_inputs_left_alone():
    X, y = pd.DataFrame({"a": [1.0, 0], "b": [0.0, 1]}), np.array([0.5, 3])
    assert pen.lasso(X, y, 2).named().to_dict() == pytest.approx({"b": 2})
    assert pen.lasso_path(X, y).names == ("a", "b")
    assert y.tolist() == [0.5, 3] and X.to_numpy().tolist() == [[1, 0], [0, 1]]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda X, y: pen.lasso(X, y, -1), "lam must be at least 0"),
        (lambda X, y: pen.lasso(X, y, [1, 2]), "lam must be one number, or one per column"),
        (lambda X, y: pen.lasso(X * np.nan, y, 1), "X holds NaN"),
        (lambda X, y: pen.lasso_path(X, y[1:]), "y has 5 values"),
        (lambda X, y: pen.lasso_path(X, y, []), "lams is empty"),
        (lambda X, y: pen.elastic_net(X, y, 1, -1), "lam2 must"),
        (lambda X, y: pen.kkt_violation(X, y, [1], 1), "coef must"),
        (lambda X, y: pen.cross_validate(X, y, folds=7), "folds must be a whole number"),
        (lambda X, y: pen.cross_validate(X, y, folds=[1] * 6), "two different labels"),
        (lambda X, y: pen.convert_lambda(1, 6, target="R"), "target must be one of"),
        (lambda X, y: pen.standardize(X, y).predict(X[:, 1:], [1, 1, 1]), "X_new must have 3 columns"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call(*awkward("plain", 6, 3))
