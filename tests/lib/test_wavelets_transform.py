"""The fast transform, and the approximations built on it."""

import json
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
import pywt
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from course_lib import datasets
from course_lib import wavelets as wv

REFERENCE = json.loads((Path(__file__).parents[1] / "reference/wavelets.json").read_text())["dwt"]
NAMES = ["haar", "db2", "db3", "db4", "db10", "sym8", "coif2", "db38"]


@st.composite
def batches(draw):
    n = draw(st.sampled_from([1, 3, 5])) * 2 ** draw(st.integers(1, 10))
    batch = draw(st.sampled_from([(), (1,), (3,), (2, 2)]))
    return np.random.default_rng(draw(st.integers(0, 999))).normal(size=(*batch, n))


def step_as_pywavelets(x, name):
    shift = len(wv.scaling_filter(name)) // 2 - 1
    alpha, beta = wv.analysis_step(np.roll(x, shift, axis=-1), name)
    return alpha, -np.roll(beta, -shift, axis=-1)


@given(batches(), st.sampled_from(NAMES))
def test_a_step_is_the_sum_in_the_theorem(x, name):
    n, h = x.shape[-1], wv.scaling_filter(name)
    even = np.arange(0, n, 2)
    alpha, beta = wv.analysis_step(x, name)
    assert_allclose(alpha, sum(h[m] * x[..., (even + m) % n] for m in range(len(h))), atol=1e-12)
    lam = {m: (-1) ** (m + 1) * h[1 - m] for m in range(2 - len(h), 2)}
    assert_allclose(beta, sum(tap * x[..., (even + m) % n] for m, tap in lam.items()), atol=1e-12)
    assert_allclose(wv.synthesis_step(alpha, beta, name), x, atol=1e-10)


@given(batches(), st.sampled_from(NAMES))
def test_a_step_is_that_of_pywavelets_up_to_shift_and_sign(x, name):
    assert_allclose(step_as_pywavelets(x, name), pywt.dwt(x, name, "periodization"), atol=1e-12)


@pytest.mark.parametrize("case", REFERENCE["cases"], ids=lambda case: case["wavelet"])
def test_reference_transform_of_the_ecg(case):
    alpha = datasets.load("ecg")["mv"][:64]
    for expected in reversed(case["details_coarse_to_fine"]):
        alpha, beta = step_as_pywavelets(alpha, case["wavelet"])
        assert_allclose(beta, expected, atol=1e-12)
    assert_allclose(alpha, case["approximation"], atol=1e-12)


@given(batches(), st.sampled_from(NAMES), st.data())
def test_transform_repeats_the_step_keeps_energy_and_inverts(x, name, data):
    most = next(d for d in range(12) if x.shape[-1] % 2 ** (d + 1))
    depth = data.draw(st.none() | st.integers(0, most))
    x.flags.writeable = False
    coefs = wv.dwt(x, name, depth)
    alpha, (approximation, *details) = x, wv.split_levels(coefs, depth)
    assert len(details) == (most if depth is None else depth)
    for detail in reversed(details):
        alpha, beta = wv.analysis_step(alpha, name)
        assert_allclose(detail, beta, atol=1e-10)
    assert_allclose(approximation, alpha, atol=1e-10)
    assert_allclose((coefs**2).sum(axis=-1), (x**2).sum(axis=-1))
    coefs.flags.writeable = False
    assert_allclose(wv.idwt(coefs, name, depth), x, atol=1e-9)


def test_a_large_batch_in_column_order_matches_its_rows():
    x = np.random.default_rng(0).normal(size=(512, 150)).T
    for transform in (wv.dwt, wv.idwt):
        assert_allclose(transform(x, "db4"), [transform(list(row), "db4") for row in x], atol=1e-12)


@pytest.mark.parametrize("moments", [1, 2, 3, 4])
def test_details_vanish_on_polynomials_of_low_degree_only(moments):
    t = np.arange(64.0)
    inner = slice(moments, None)  # The first details straddle the two ends.
    assert_allclose(wv.analysis_step(t ** (moments - 1), f"db{moments}")[1][inner], 0, atol=1e-8)
    assert (np.abs(wv.analysis_step(t**moments, f"db{moments}")[1][inner]) > 0.5).all()


@pytest.mark.parametrize("j", range(7))
def test_haar_projection_keeps_the_coarse_coefficients(j):
    f = np.random.default_rng(j).normal(size=(2, 64))
    assert_allclose(wv.haar_projection(f, j), wv.linear_approximation(f, "haar", 64 >> j), atol=1e-12)


def test_shannon_projection_keeps_exactly_the_band():
    waves = np.cos(2 * np.pi * np.outer(np.arange(33), np.arange(64)) / 64 + 0.3)
    in_band = np.arange(33)[:, None] <= 8
    assert_allclose(wv.shannon_projection(waves, 2), waves * in_band, atol=1e-12)
    assert_allclose(wv.shannon_projection(waves, -1, dt=1 / 8), waves * in_band, atol=1e-12)
    assert_allclose(wv.shannon_projection(waves, -3), waves, atol=1e-12)


@given(batches(), st.integers(0, 6))
def test_shannon_spaces_are_nested_and_residuals_orthogonal(f, j):
    projection = wv.shannon_projection(f, j)
    assert_allclose(((f - projection) * projection).sum(axis=-1), 0, atol=1e-9)
    assert_allclose(wv.shannon_projection(projection, j + 1), wv.shannon_projection(f, j + 1), atol=1e-12)


@pytest.mark.parametrize("m", range(9))
def test_no_choice_of_coefficients_beats_the_largest(m):
    f = np.random.default_rng(m).normal(size=8)
    basis = wv.idwt(np.eye(8), "db2")
    errors = [((f - f @ basis[[*s]].T @ basis[[*s]]) ** 2).sum() for s in combinations(range(8), m)]
    linear, nonlinear = wv.approximation_errors(f, "db2")
    assert_allclose([linear[m], nonlinear[m]], [errors[0], min(errors)], atol=1e-12)
    assert_allclose(((f - wv.linear_approximation(f, "db2", m)) ** 2).sum(), errors[0], atol=1e-12)
    assert_allclose(((f - wv.nonlinear_approximation(f, "db2", m)) ** 2).sum(), min(errors), atol=1e-12)


def test_results_never_share_memory_with_the_input():
    x = np.ones(4)
    for result in (wv.dwt(x, "haar", 0), wv.idwt(x, "haar", 0), *wv.split_levels(x), wv.scaling_filter(x)):
        result[:] = 0
    assert_array_equal(x, 1)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: wv.dwt([1, np.nan], "haar"), "y holds NaN"),
        (lambda: wv.dwt([], "haar"), "y must be a non-empty"),
        (lambda: wv.dwt(3.0, "haar"), "y must be a non-empty"),
        (lambda: wv.dwt(np.ones(7), "haar"), "even length"),
        (lambda: wv.dwt(np.ones((8, 1)), "haar"), "last axis"),
        (lambda: wv.dwt(np.ones(12), "haar", 3), "depth.*from 0 to 2"),
        (lambda: wv.dwt(np.ones(8), "bior2.2"), "wavelet must be"),
        (lambda: wv.dwt(np.ones(8), [0.5, 0.5]), "not a conjugate mirror filter"),
        (lambda: wv.analysis_step([1, 2, 3], "haar"), "alpha must have an even length"),
        (lambda: wv.synthesis_step([1, 2], [1], "haar"), "beta has shape"),
        (lambda: wv.haar_projection(np.ones(8), 1.5), "j, for a signal"),
        (lambda: wv.nonlinear_approximation(np.ones(8), "haar", 9), "m must be"),
        (lambda: wv.linear_approximation(np.ones(1000), "haar", 9), "power of 2, got 1000: keep 512"),
        (lambda: wv.nonlinear_approximation(np.ones(1022), "haar", 9), "power of 2"),
        (lambda: wv.approximation_errors(np.ones(7), "haar"), "power of 2"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize(("n", "depth"), [(256, 3), (256, 4), (144, 4), (480, 5), (4096, 9), (4096, 12)])
def test_long_haar_transforms_are_those_of_pywavelets(n, depth, order):
    y = np.asarray(np.random.default_rng(n).normal(size=(11, n)), order=order)
    coarse, *details = pywt.wavedec(y, "haar", "periodization", depth)
    coefs = np.asarray(np.hstack([coarse, *(-level for level in details)]), order=order)
    assert_allclose(wv.dwt(y, "haar", depth), coefs, atol=1e-12)
    assert_allclose(wv.idwt(coefs, "haar", depth), y, atol=1e-12)
