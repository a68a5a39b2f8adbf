"""Filters, the functions that they define, and the continuous transform."""

import json
from pathlib import Path

import numpy as np
import pytest
import pywt
from numpy.testing import assert_allclose
from scipy.integrate import quad

from course_lib import wavelets as wv

FILTERS = json.loads((Path(__file__).parents[1] / "reference/wavelets.json").read_text())["scaling_filters"]
NAMES = ["haar", "db2", "db4", "sym8", "coif2"]
W = np.linspace(-9, 9, 37)


@pytest.mark.parametrize("name", FILTERS)
def test_reference_filters(name):
    assert_allclose(wv.scaling_filter(name), FILTERS[name], atol=1e-14)


@pytest.mark.parametrize("family", ["haar", "db", "sym", "coif"])
def test_every_orthogonal_filter_of_pywavelets_is_known_by_its_name(family):
    for name in pywt.wavelist(family):
        assert wv.scaling_filter(name).tolist() == pywt.Wavelet(name).rec_lo


@pytest.mark.parametrize("name", NAMES)
def test_transfer_functions(name):
    assert_allclose(wv.transfer_function(name, 0), 1)
    assert_allclose(
        abs(wv.transfer_function(name, W)) ** 2 + abs(wv.transfer_function(name, W + np.pi)) ** 2, 1
    )
    k, lam = wv.wavelet_filter(name)
    assert_allclose(lam, -np.array(pywt.Wavelet(name).rec_hi))
    series = np.exp(-1j * np.outer(W, k)) @ lam / np.sqrt(2)
    assert_allclose(wv.wavelet_transfer_function(name, W), series, atol=1e-12)


def test_filter_defect_sees_each_condition():
    assert wv.filter_defect("db4") < 1e-12
    assert wv.filter_defect(-wv.scaling_filter("db4")) == pytest.approx(2 * np.sqrt(2))
    assert wv.filter_defect(np.array([1, 1, 0, 0, 0, 0]) / np.sqrt(2)) < 1e-12
    assert wv.filter_defect(np.array([1, 0, 1, 0]) / np.sqrt(2)) == pytest.approx(0.5)


@pytest.mark.parametrize("width", [1, 3])
def test_infinite_product_of_a_stretched_haar_filter_is_a_box(width):
    h = np.zeros(width + 1)
    h[[0, -1]] = 2**-0.5
    assert wv.filter_defect(h) < 1e-12
    assert_allclose(
        wv.scaling_fourier(h, W), np.exp(-0.5j * width * W) * np.sinc(width * W / 2 / np.pi), atol=1e-12
    )


@pytest.mark.parametrize("name", NAMES)
def test_cascade_agrees_with_the_infinite_product(name):
    for build, fourier in [
        (wv.scaling_function, wv.scaling_fourier),
        (wv.mother_wavelet, wv.wavelet_fourier),
    ]:
        f = build(name, 12)
        # The iterate has 1 in place of phi-hat(w dt), whose phase is at most w L dt.
        bound = np.abs(W).max() * len(wv.scaling_filter(name)) * f.dt
        assert_allclose(np.exp(-1j * np.outer(W, f.t)) @ f.values * f.dt, fourier(name, W), atol=bound)


@pytest.mark.parametrize("name", NAMES)
def test_cascade_agrees_with_pywavelets(name):
    phi, psi, _ = pywt.Wavelet(name).wavefun(6)
    for ours, theirs in [(wv.scaling_function(name, 6), phi), (wv.mother_wavelet(name, 6), -psi)]:
        assert_allclose(ours.values, theirs[1 : len(ours.t) + 1], atol=1e-12)


@pytest.mark.parametrize("name", NAMES)
def test_shifts_and_dilations_are_orthonormal(name):
    t, k = np.arange(-24, 32, 2.0**-6), np.arange(-2, 3)[:, None]
    atoms = np.vstack(
        [
            wv.atom(wv.scaling_function(name, 6), 0, k, t),
            wv.atom(wv.mother_wavelet(name, 6), 0, k, t),
            wv.atom(wv.mother_wavelet(name, 5), -1, k, t),
        ]
    )
    assert_allclose(atoms @ atoms.T * 2.0**-6, np.eye(15), atol=1e-10)


def test_mexican_hat():
    assert quad(lambda t: wv.mexican_hat(t) ** 2, -12, 12)[0] == pytest.approx(1)
    for xi in (0.0, 0.7, 3.0):
        integral = quad(wv.mexican_hat, -12, 12, weight="cos", wvar=xi)[0]
        assert wv.mexican_hat_fourier(xi) == pytest.approx(integral, abs=1e-9)
    psi, t = pywt.ContinuousWavelet("mexh").wavefun(6)
    assert_allclose(wv.mexican_hat(t), psi, atol=1e-12)
    assert wv.admissibility_constant(lambda w: w**2 * np.exp(-(w**2) / 2)) == pytest.approx(0.5)


def odd_wavelet_fourier(xi):
    """The Fourier transform of t exp(-t^2 / 2), which shows a missing conjugate as the hat cannot."""
    return -1j * np.sqrt(2 * np.pi) * xi * np.exp(-(xi**2) / 2)


@pytest.mark.parametrize(
    ("psi", "psi_hat"),
    [(wv.mexican_hat, wv.mexican_hat_fourier), (lambda t: t * np.exp(-(t**2) / 2), odd_wavelet_fourier)],
)
def test_continuous_transform_is_the_integral_and_inverts(psi, psi_hat):
    t, dt = np.linspace(-30, 30, 1201, retstep=True)
    f = np.sin(3 * t + 1) * np.exp(-(t**2) / 4)
    direct = [[f @ psi((t - u) / s) * dt / np.sqrt(s) for u in t[500:700:20]] for s in (0.3, 2.0)]
    assert_allclose(wv.cwt(f, [0.3, 2.0], dt, psi_hat)[:, 500:700:20], direct, atol=1e-10)
    scales, both = np.geomspace(1e-4, 100, 80), np.stack([f, f[::-1]])
    rebuilt = wv.inverse_cwt(wv.cwt(both, scales, dt, psi_hat), scales, dt, psi_hat)
    assert_allclose(rebuilt, both - f.mean(), atol=1e-6)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: wv.scaling_filter([1, 2, 3]), "even number of taps"),
        (lambda: wv.scaling_fourier([1, 1], W), "sum to sqrt"),
        (lambda: wv.scaling_function("db2", 40), "iterations must be"),
        (lambda: wv.admissibility_constant(lambda w: np.exp(-(w**2))), "not admissible"),
        (lambda: wv.cwt(W, [0, 1]), "scales must be positive"),
        (lambda: wv.cwt(W, [1], dt=0), "dt must be positive"),
        (lambda: wv.inverse_cwt(np.ones((2, 8)), [2, 1]), "increasing"),
        (lambda: wv.inverse_cwt(np.ones((3, 8)), [1, 2]), "one row for each"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
