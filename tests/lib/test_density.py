"""The Lasso for densities, against quadrature, closed forms and an independent solver."""

import numpy as np
import pytest
from scipy import optimize

from course_lib import datasets, density

BUMPS = density.bumps([1.8, 2, 3, 4, 4.4], [0.1, 0.4, 1, 0.5, 0.3])
SAMPLE = datasets.load("faithful")["eruptions"]
STEP = 1e-3
GRID = np.arange(-5, 11, STEP) + STEP / 2


@pytest.mark.parametrize("dictionary", [BUMPS, density.cosines(1), density.cosines(6)])
def test_gram_and_bound_by_quadrature(dictionary):
    values = dictionary(GRID)
    np.testing.assert_allclose(STEP * values.T @ values, dictionary.gram, atol=1e-9)
    np.testing.assert_allclose(dictionary.gram.diagonal(), 1)
    assert np.abs(values).max() == pytest.approx(dictionary.bound, rel=1e-4)


def test_contrast_is_its_definition():
    coef = np.array([0.2, -0.1, 0, 0.3, 0.4])
    expected = STEP * np.sum((BUMPS(GRID) @ coef) ** 2) - 2 * np.mean(BUMPS(SAMPLE) @ coef)
    assert density.contrast(SAMPLE, BUMPS, coef) == pytest.approx(expected)


@pytest.mark.parametrize("lam", [0, 0.02, 0.3, np.array([0.3, 0, 0.01, 0.1, 0.02])])
def test_objective_matches_a_general_solver(lam):
    def criterion(parts):
        return density.contrast(SAMPLE, BUMPS, parts[:5] - parts[5:]) / 2 + np.sum(
            lam * (parts[:5] + parts[5:])
        )

    peer = optimize.minimize(criterion, np.zeros(10), bounds=[(0, None)] * 10, tol=1e-14)
    fit = density.density_lasso(SAMPLE, BUMPS, lam)
    assert fit.objective == pytest.approx(peer.fun, rel=1e-8)
    np.testing.assert_allclose(fit.coef, peer.x[:5] - peer.x[5:], atol=1e-4)


def test_orthonormal_functions_are_thresholded_at_lambda():
    sample = np.random.default_rng(0).beta(5, 2, 200)
    means = np.array([1, *(np.sqrt(2) * np.cos(j * np.pi * sample).mean() for j in range(1, 8))])
    coef = density.density_lasso(sample, density.cosines(8), 0.1).coef
    np.testing.assert_allclose(coef, means - np.clip(means, -0.1, 0.1), atol=1e-8)


def test_duplicated_and_unvisited_bumps_change_nothing():
    plain = density.density_lasso(SAMPLE, density.bumps([2, 4], [0.3, 0.5]), 0.05)
    padded = density.density_lasso(SAMPLE, density.bumps([2, 4, 4, 90], [0.3, 0.5, 0.5, 1]), 0.05)
    assert padded.objective == pytest.approx(plain.objective, rel=1e-8)
    assert padded.coef[3] == 0


def test_level_spends_exactly_delta_in_hoeffdings_bound():
    n, p, bound = 50, 7, 1.5
    t = n * density.hoeffding_level(n, p, bound, 0.05) / 2
    assert p * 2 * np.exp(-2 * t**2 / (n * (2 * bound) ** 2)) == pytest.approx(0.05)


def test_a_dictionary_does_not_follow_later_changes_to_its_arguments():
    centres = np.array([0.0, 1])
    dictionary = density.bumps(centres, [1, 1])
    before = dictionary([0.3])
    centres += 5
    np.testing.assert_array_equal(dictionary([0.3]), before)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: density.density_lasso([], BUMPS, 1), "sample is empty"),
        (lambda: density.density_lasso([np.nan], BUMPS, 1), "sample holds NaN"),
        (lambda: density.density_lasso([[1, 2]], BUMPS, 1), "sample must be a vector"),
        (lambda: density.density_lasso([1], BUMPS, -1), "lam must be at least 0"),
        (lambda: density.contrast([1], BUMPS, [1, 2]), "coef"),
        (lambda: density.bumps([1, 2], [1]), "centres and widths"),
        (lambda: density.bumps([1], [0]), "widths must be positive"),
        (lambda: density.cosines(2.5), "p must be a whole number"),
        (lambda: density.hoeffding_level(0, 2, 1, 0.1), "n must be positive"),
        (lambda: density.hoeffding_level(9, 2, 1, 1), "delta must be below 1"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_means_of_a_large_sample():
    x = np.random.default_rng(0).random(2500)
    np.testing.assert_allclose(density.cosines(2).means(x), [1, np.sqrt(2) * np.cos(np.pi * x).mean()])
