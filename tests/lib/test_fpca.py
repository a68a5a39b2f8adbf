"""Functional principal components, against R's prcomp and against their definitions."""

import json
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

from course_lib import datasets, fpca

REFERENCE = json.loads((Path(__file__).parents[1] / "reference" / "fpca_tecator.json").read_text())[
    "expected"
]


def sample(n, points):
    rng = np.random.default_rng(n + points)
    return 5 + rng.normal(size=(n, points)).cumsum(axis=1), rng.normal(3, 1, n)


def test_tecator_matches_r():
    table = datasets.load("tecator")
    curves, fat = table.filter(like="x_"), table["fat"]
    fit = fpca.regress(curves[:172], fat[:172])
    # R divides by n − 1, and sums over the 100 points where we average.
    assert_allclose(
        fit.components.eigenvalues[:10] * 100 * 172 / 171, REFERENCE["first_10_eigenvalues"], 1e-9
    )
    assert_allclose(172 * fit.contrasts[REFERENCE["components"]], REFERENCE["train_rss"], 1e-9)
    errors = [np.mean((fat[172:] - fit.predict(curves[172:], m)) ** 2) for m in REFERENCE["components"]]
    assert_allclose(errors, REFERENCE["test_mse"], 1e-9)


@pytest.mark.parametrize(("n", "points"), [(12, 5), (6, 20), (7, 7)])
def test_components_diagonalise_the_covariance_operator(n, points):
    curves, _ = sample(n, points)
    found, centred = fpca.principal_components(curves), curves - curves.mean(axis=0)
    assert len(found.eigenvalues) == min(n - 1, points)
    assert np.all(np.diff(found.eigenvalues) < 0)
    assert_allclose(found.functions @ found.functions.T / points, np.eye(len(found.functions)), atol=1e-12)
    for value, psi in zip(found.eigenvalues, found.functions, strict=True):
        assert_allclose(np.mean([np.mean(psi * x) * x for x in centred], axis=0), value * psi, atol=1e-12)
        assert psi.max() == np.abs(psi).max()


@pytest.mark.parametrize(("unit", "offset"), [(1, 0), (1e-9, 0), (1, 1e6)])
def test_rounding_is_not_taken_for_a_component(unit, offset):
    rng = np.random.default_rng(0)
    curves = offset + unit * rng.normal(size=(15, 3)) @ rng.normal(size=(3, 30))
    assert len(fpca.principal_components(curves).eigenvalues) == 3


@pytest.mark.parametrize(("n", "points"), [(12, 5), (6, 20)])
def test_regression_is_least_squares_on_each_model(n, points):
    curves, y = sample(n, points)
    before = curves.copy(), y.copy()
    fit = fpca.regress(curves, y)
    for m, contrast in enumerate(fit.contrasts):
        psi = fit.components.functions[:m]
        design = np.column_stack([np.ones(n), curves @ psi.T / points])
        solution = np.linalg.lstsq(design, y)[0]
        rss = np.sum((y - design @ solution) ** 2)
        assert_allclose(fit.slope(m), solution[1:] @ psi, atol=1e-9)
        assert_allclose(fit.predict(curves, m), design @ solution, atol=1e-9)
        assert contrast == pytest.approx(rss / n)
        if m < n - 1:
            assert fit.noise_variance(m) == pytest.approx(rss / (n - design.shape[1]))
    assert np.array_equal(curves, before[0])
    assert np.array_equal(y, before[1])


def test_dimension_minimises_the_penalised_contrast():
    curves, noise = sample(40, 15)
    y = curves[:, 3] - curves[:, 9] + noise
    fit = fpca.regress(curves, y)
    rss = {m: np.sum((y - fit.predict(curves, m)) ** 2) for m in range(1, 16)}
    chosen = [fit.dimension(kappa, 0.8) for kappa in (0, 1, 2, 8, 1e4)]
    assert chosen == [min(rss, key=lambda m: rss[m] + kappa * 0.8 * m) for kappa in (0, 1, 2, 8, 1e4)]
    assert chosen[0] > chosen[3] > chosen[4] == 1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda fit: fpca.regress([[1, np.nan], [0, 1]], [1, 2]), "curves holds NaN"),
        (lambda fit: fpca.regress([1, 2], [1, 2]), "curves must be a matrix"),
        (lambda fit: fpca.regress(np.empty((0, 3)), []), "curves is empty"),
        (lambda fit: fpca.regress([[0.1, 2]] * 3, [1, 2, 3]), "two different curves"),
        (lambda fit: fpca.regress(np.eye(3), [1, 2]), "y has 2 values"),
        (lambda fit: fit.slope(6), "m must be"),
        (lambda fit: fit.slope(-1), "m must be"),
        (lambda fit: fit.slope(1.5), "m must be"),
        (lambda fit: fit.predict(np.eye(3), 1), "20 columns"),
        (lambda fit: fit.noise_variance(5), "no residual"),
        (lambda fit: fit.dimension(-1, 1), "kappa"),
        (lambda fit: fit.dimension(1, -1), "sigma2"),
    ],
)
def test_bad_input_is_refused_by_name(call, message):
    with pytest.raises(ValueError, match=message):
        call(fpca.regress(*sample(6, 20)))


def test_reordered_columns_are_refused():
    table = datasets.load("tecator")
    curves = table.filter(like="x_")
    with pytest.raises(ValueError, match="same order"):
        fpca.regress(curves, table["fat"]).predict(curves.iloc[:, ::-1], 3)
