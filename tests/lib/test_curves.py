"""The step and projection estimators of a mean curve."""

import numpy as np
import pandas as pd
import pytest

from course_lib import curves

MIDPOINTS = (np.arange(1200) + 0.5) / 1200


def monomials(t, D):
    return t[..., None] ** np.arange(D)


def test_each_grid_point_opens_the_next_step():
    for p in range(1, 120):
        heights, edges = np.arange(p), np.arange(p + 1) / p
        assert curves.step_function(heights, edges).tolist() == [*heights, p - 1]
        assert curves.step_function(heights, np.nextafter(edges[1:], 0)).tolist() == heights.tolist()


@pytest.mark.parametrize("p", [1, 4, 10])
def test_the_step_estimator_of_a_line_has_the_known_bias(p):
    error = curves.step_mean([curves.grid(p)], MIDPOINTS) - MIDPOINTS
    assert error.min() > 0
    assert np.mean(error**2) == pytest.approx(1 / (3 * p**2), rel=1e-4)


def test_noise_costs_the_steps_p_over_D_times_what_it_costs_the_projection():
    """Both are linear, so the variance is the sum of their squared responses to each single observation."""
    n, p, D = 3, 12, 5
    impulses = np.eye(n * p).reshape(-1, n, p)
    assert sum(np.mean(curves.step_mean(Y, MIDPOINTS) ** 2) for Y in impulses) == pytest.approx(1 / n)
    projected = sum(np.mean(curves.projection_mean(Y, MIDPOINTS, D) ** 2) for Y in impulses)
    assert projected == pytest.approx(D / (n * p))


@pytest.mark.parametrize(("t", "D"), [(MIDPOINTS, 30), (curves.grid(8), 7), (curves.grid(9), 8)])
def test_the_fourier_basis_is_orthonormal(t, D):
    values = curves.fourier_basis(t, D)
    np.testing.assert_allclose(values.T @ values / len(t), np.eye(D), atol=1e-12)


def test_the_fourier_basis_has_each_cosine_before_its_sine():
    np.testing.assert_allclose(curves.fourier_basis(1 / 12, 5) ** 2, [1, 1.5, 0.5, 0.5, 1.5])


@pytest.mark.parametrize("basis", [curves.fourier_basis, monomials])
def test_the_projection_is_least_squares_on_all_the_observations(basis):
    Y = np.random.default_rng(0).normal(size=(6, 11))
    stacked = np.tile(basis(np.arange(1, 12) / 11, 4), (6, 1))
    expected = np.linalg.solve(stacked.T @ stacked, stacked.T @ Y.ravel())
    np.testing.assert_allclose(curves.projection_coefficients(Y, 4, basis), expected)


@pytest.mark.parametrize("p", [6, 7])
def test_with_as_many_functions_as_points_the_projection_interpolates(p):
    Y = np.random.default_rng(p).normal(size=(3, p))
    np.testing.assert_allclose(curves.projection_mean(Y, curves.grid(p), p), Y.mean(axis=0))


def test_tables_are_accepted_and_the_result_has_the_shape_of_t():
    table = pd.DataFrame([[1.0, 4], [3, 8]], columns=["june", "december"])
    assert curves.step_mean(table, 0.7) == 6
    np.testing.assert_allclose(curves.projection_mean(table, [[0, 0.2, 1]], 1), [[4, 4, 4]])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: curves.grid(2.5), "p must be a whole number of at least 1"),
        (lambda: curves.step_function([], 0.5), "heights is empty"),
        (lambda: curves.step_mean([1, 2], 0.5), "Y must be a matrix"),
        (lambda: curves.step_mean([[np.nan]], 0.5), "Y holds NaN"),
        (lambda: curves.step_mean(np.empty((0, 3)), 0.5), "Y is empty"),
        (lambda: curves.step_mean([[1]], 1.01), "t must lie in"),
        (lambda: curves.projection_mean([[1]], -0.01, 1), "t must lie in"),
        (lambda: curves.projection_mean([[1, 2]], 0.5, 0), "D must be a whole number of at least 1"),
        (lambda: curves.projection_mean([[1, 2]], 0.5, 3), "D must be at most"),
        (lambda: curves.projection_coefficients([[1, 2]], 2, lambda t, D: np.ones((2, D))), "dependent"),
        (lambda: curves.projection_coefficients([[1, 2]], 1, lambda t, D: t), "must have shape"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
