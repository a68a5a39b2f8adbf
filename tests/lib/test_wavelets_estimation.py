"""Thresholds, their risks, and the test signals."""

import json
from pathlib import Path

import numpy as np
import pytest
import pywt
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.integrate import quad
from scipy.stats import norm

from course_lib import wavelets as wv

SURE = json.loads((Path(__file__).parents[1] / "reference/wavelets.json").read_text())["sure"]


def noisy(name, copies, sigma=1.0):
    f = wv.donoho_johnstone(name, 1024, sd=7)
    return f, f + sigma * np.random.default_rng(0).normal(size=(copies, 1024))


def test_hard_threshold_matches_pywavelets_except_at_the_threshold():
    x = np.random.default_rng(0).normal(size=(3, 50))
    assert_array_equal(wv.hard_threshold(x, 0.8), pywt.threshold(x, 0.8, "hard"))
    assert_array_equal(wv.hard_threshold([-1, 1, 2], [1, 1, 1.5]), [0, 0, 2])


def test_noise_estimate_is_the_scaled_median_and_ignores_the_signal():
    _, y = noisy("heavisine", 200, sigma=2.0)
    finest = pywt.dwt(y, "haar", "periodization")[1]
    assert_allclose(wv.estimate_noise(y, "haar"), np.median(np.abs(finest), axis=1) / norm.ppf(0.75))
    assert wv.estimate_noise([0, 1, 0, 9, 0, 2], "haar") == pytest.approx(np.sqrt(2) / norm.ppf(0.75))
    assert wv.estimate_noise(y, "sym8").mean() == pytest.approx(2, rel=0.02)


def test_sure_threshold_matches_the_reference_at_any_noise_level():
    assert wv.sure_threshold(SURE["z"]) == pytest.approx(SURE["threshold"])
    assert_allclose(
        wv.sure_threshold(np.outer([1, 3], SURE["z"]), [1, 3]), np.array([1, 3]) * SURE["threshold"]
    )


@given(st.lists(st.integers(-12, 12), min_size=1, max_size=20), st.sampled_from([0.5, 1.0, 2.0]))
def test_sure_threshold_beats_a_fine_grid_even_with_ties(quarters, sigma):
    x, grid = np.array(quarters) / 4, np.arange(0, 4, 1 / 16)
    direct = [
        (sigma**2 * (1 - 2 * (np.abs(x) <= eta)) + np.minimum(np.abs(x), eta) ** 2).sum() for eta in grid
    ]
    assert_allclose(wv.sure(x, grid, sigma), direct, atol=1e-12)
    assert wv.sure(x, wv.sure_threshold(x, sigma), sigma) == pytest.approx(min(direct))


def test_sure_is_unbiased_for_the_risk_of_soft_thresholding():
    beta = np.repeat([0.0, 1.0, -5.0], 100_000)
    x = beta + 2 * np.random.default_rng(0).normal(size=len(beta))
    assert wv.sure(x, 2.5, 2.0) == pytest.approx(wv.soft_threshold_risk(beta, 2.5, 2.0).sum(), rel=0.02)


@pytest.mark.parametrize(
    ("mode", "risk"), [("hard", wv.hard_threshold_risk), ("soft", wv.soft_threshold_risk)]
)
@pytest.mark.parametrize(("beta", "eta"), [(0, 1), (-1.3, 0.7), (2, 2), (0.4, 0), (6, 1)])
def test_exact_risks_match_quadrature(mode, risk, beta, eta):
    def integrand(x):
        return (pywt.threshold(np.array([x]), eta, mode)[0] - beta) ** 2 * norm.pdf(x, beta, 0.6)

    assert risk(beta, eta, 0.6) == pytest.approx(quad(integrand, -12, 12, points=[-eta, eta])[0])


@given(st.integers(8, 10**6), st.floats(1, 10), st.floats(0.1, 10))
def test_the_bound_lies_above_the_exact_risk(n, gamma, sigma):
    noise = sigma / np.sqrt(n)
    beta = noise * np.linspace(0, 40, 401)
    risk = wv.hard_threshold_risk(beta, wv.universal_threshold(n, noise, gamma), noise)
    assert (risk <= wv.hard_threshold_bound(beta, n, sigma, gamma)).all()


def test_each_term_of_the_bound():
    n, log_n = 8, np.log(8)
    at_zero = (6 / np.pi**0.5) ** 0.5 * 9 / n * (2 * log_n) ** -0.25 * n**-0.25
    at_ten = at_zero + 17 * 9 * log_n / n + 100 / n**2 / (2 * np.pi * log_n) ** 0.5
    assert_allclose(wv.hard_threshold_bound([0, 10], n, sigma=3, gamma=2), [at_zero, at_ten])


def test_tail_bound_is_sharp_far_out():
    x = np.linspace(0.1, 20, 50)
    ratio = wv.gaussian_tail_bound(x) / (2 * norm.sf(x))
    assert ((ratio > 1) & (ratio < 1 + 1 / x**2)).all()


def test_denoise_matches_pywavelets_with_haar():
    _, y = noisy("blocks", 3)
    for row, estimate in zip(y, wv.denoise(y, "haar", depth=6), strict=True):
        coarse, *details = pywt.wavedec(row, "haar", level=6)
        eta = np.median(np.abs(details[-1])) / norm.ppf(0.75) * np.sqrt(2 * np.log(1024))
        expected = pywt.waverec([coarse, *(pywt.threshold(d, eta, "hard") for d in details)], "haar")
        assert_allclose(estimate, expected, atol=1e-10)


LENGTHS = [333, 768, 1000, 1022, 1023, 1025, 1500]


def denoised_by_pywavelets(y, name):
    coarse, *details = pywt.wavedec(y, name, "periodization", level=y.shape[-1].bit_length() - 1)
    eta = np.median(np.abs(details[-1]), axis=-1, keepdims=True) / norm.ppf(0.75)
    kept = [pywt.threshold(d, eta * np.sqrt(2 * np.log(y.shape[-1])), "hard") for d in details]
    return pywt.waverec([coarse, *kept], name, "periodization")[..., : y.shape[-1]]


@pytest.mark.parametrize("name", ["haar", "db4", "sym8"])
@pytest.mark.parametrize("n", LENGTHS)
def test_pure_noise_is_removed_at_any_length(n, name):
    y = np.random.default_rng(n).normal(size=(40, n))
    assert wv.estimate_noise(y, name).mean() == pytest.approx(1, abs=0.05)
    for estimate, most in (wv.denoise(y, name), 15 / n), (wv.sure_denoise(y, name), 60 / n):
        assert estimate.shape == y.shape
        assert np.mean(estimate**2) < most


@pytest.mark.filterwarnings("ignore:Level value")
@pytest.mark.parametrize("signal", wv.SIGNALS)
@pytest.mark.parametrize("n", LENGTHS)
def test_any_length_is_denoised_about_as_well_as_by_pywavelets(n, signal):
    f = wv.donoho_johnstone(signal, n, sd=7)
    y = f + np.random.default_rng(n).normal(size=(40, n))
    theirs = np.mean((denoised_by_pywavelets(y, "sym8") - f) ** 2)
    assert np.mean((wv.denoise(y, "sym8") - f) ** 2) < 1.3 * theirs


@given(st.integers(2, 70), st.sampled_from(["haar", "db3"]), st.data())
def test_at_any_length_and_depth_no_threshold_changes_nothing_and_a_constant_passes(n, name, data):
    depth, y = data.draw(st.none() | st.integers(0, (n - 1).bit_length())), np.sin(np.arange(n) ** 2)
    assert_allclose(wv.denoise(y, name, 0, depth=depth), y, atol=1e-12)
    assert_allclose(wv.sure_denoise(y, name, 0, depth), y, atol=1e-12)
    assert_allclose(wv.denoise(y + 9, name, 1, depth=depth), wv.denoise(y, name, 1, depth=depth) + 9)


@pytest.mark.parametrize("name", wv.SIGNALS)
def test_simulated_error_is_the_exact_risk(name):
    f, y = noisy(name, 300)
    errors = ((wv.denoise(y, "db4", 3.0) - f) ** 2).sum(axis=1)
    exact = 1 + wv.hard_threshold_risk(wv.dwt(f, "db4")[1:], 3.0).sum()
    assert abs(errors.mean() - exact) < 4 * errors.std() / np.sqrt(len(errors))


@pytest.mark.parametrize("name", wv.SIGNALS)
def test_sure_beats_the_universal_threshold_for_the_soft_rule(name):
    f, y = noisy(name, 20)
    estimates = wv.sure_denoise(y, "sym8")
    universal = wv.soft_threshold_risk(wv.dwt(f, "sym8")[1:], wv.universal_threshold(1024)).sum()
    assert ((estimates - f) ** 2).sum(axis=1).mean() < 0.6 * universal
    assert_allclose(wv.sure_denoise(y[3], "sym8"), estimates[3], atol=1e-10)


def test_a_signal_without_noise_comes_back_unchanged():
    f = np.repeat([1.0, 4.0, -2.0, 0.0], 16)
    assert_allclose(wv.denoise(f, "haar"), f, atol=1e-12)
    assert_allclose(wv.sure_denoise(f, "haar"), f, atol=1e-12)


@pytest.mark.parametrize("name", wv.SIGNALS)
def test_signals_match_pywavelets(name):
    assert_allclose(wv.donoho_johnstone(name, 2048), pywt.data.demo_signal(name, 2048), atol=1e-12)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: wv.hard_threshold([1, 2], -1), "eta must be at least 0"),
        (lambda: wv.hard_threshold([1, 2], [1, 2, 3]), "eta has shape"),
        (lambda: wv.hard_threshold([np.nan], 1), "x holds NaN"),
        (lambda: wv.estimate_noise([[1], [2], [3]], "haar"), "last axis"),
        (lambda: wv.denoise(np.ones((8, 1)), "haar", 1), "last axis"),
        (lambda: wv.denoise(np.ones(100), "haar", depth=8), "length 100, must be .* from 0 to 7"),
        (lambda: wv.denoise(np.ones(8), "haar", np.ones(8)), "eta must be one number"),
        (lambda: wv.sure_threshold([1, 2], [1, 1]), "sigma must be one number"),
        (lambda: wv.hard_threshold_bound(0, 4, 1, 1), "at least 2"),
        (lambda: wv.gaussian_tail_bound(0), "x must be positive"),
        (lambda: wv.donoho_johnstone("chirp"), "name must be one of"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
