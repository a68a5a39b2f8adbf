"""The theorems of the wavelet chapter, its keys, and the numbers that its prose quotes."""

from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import integrate, optimize, stats

from course_kit.check.bank import load_bank
from course_kit.explore import wavelets as explore
from course_kit.explore.wavelets.bases import four_taps
from course_lib import datasets, wavelets
from tests.units.prose import demo, quoted, shown

UNIT = "01_wavelets"
BANK = load_bank(UNIT)
DOPPLER = wavelets.donoho_johnstone("doppler", 1024, sd=7)


def integral(function, low, high):
    return integrate.quad(function, low, high)[0]


@pytest.mark.parametrize(("u", "s"), [(0.7, 2.0), (-1.0, 0.6)])
def test_jump_response(u, s):
    response = integral(lambda t: wavelets.mexican_hat((t - u) / s) / np.sqrt(s), 0, 40)
    assert BANK.exercises["jump_response"].reference(u, s, wavelets.mexican_hat(0)) == pytest.approx(response)


def test_odd_wavelet():
    c, constant = BANK.exercises["odd_wavelet"].reference()
    t, dt = np.linspace(-10, 10, 401, retstep=True)
    psi = c * t * np.exp(-(t**2) / 2)
    assert psi @ psi * dt == pytest.approx(1)
    assert integral(lambda w: abs(psi @ np.exp(-1j * w * t) * dt) ** 2 / w, 0, 10) == pytest.approx(constant)


@pytest.mark.parametrize("j", [-2, 3])
def test_atom_shape(j):
    t = np.arange(-40, 40, 1 / 256)
    values = wavelets.atom(lambda x: 1.5 * ((x >= 0) & (x <= 5)), j, -2, t)
    assert_allclose(
        BANK.exercises["atom_shape"].reference(j, -2, 5, 1.5), [*t[values > 0][[0, -1]], values.max()]
    )


@pytest.mark.parametrize("j", [0, -3])
def test_ramp_error(j):
    ramp = (np.arange(2**14) + 0.5) / 2**14
    error = np.mean((ramp - wavelets.haar_projection(ramp, 14 + j)) ** 2)
    assert BANK.exercises["ramp_error"].reference(j) == pytest.approx(error)


@pytest.mark.parametrize("w", [0.3, -2.5])
def test_tent_energy_is_the_series(w):
    series = np.sum(np.sinc(w / (2 * np.pi) + np.arange(-300, 301)) ** 4)
    assert BANK.exercises["tent_energy"].reference(w) == pytest.approx(series)


@pytest.mark.parametrize("k", [-3, 1, 2])
def test_shannon_filter_is_the_inner_product(k):
    t = np.arange(-40_000, 40_000) / 2
    inner = np.sinc(t / 2) @ np.sinc(t - k) / 2 / np.sqrt(2)
    assert BANK.exercises["shannon_filter"].reference(k) == pytest.approx(inner, abs=1e-4)


def test_the_circle_of_filters_and_its_landmarks():
    assert max(wavelets.filter_defect(four_taps(angle)) for angle in range(360)) < 1e-12
    assert_allclose(four_taps(60), wavelets.scaling_filter("db2"))
    assert_allclose(
        np.sqrt(2) * np.array([four_taps(90), four_taps(180)]), [[1, 1, 0, 0], [1, 0, 0, 1]], atol=1e-12
    )


def test_the_cascade_stays_in_its_frame():
    explorer = explore.cascade()
    for angle in range(0, 181, 10):
        explorer.update(angle, 6)
        for ax in explorer.figure.axes:
            (low, high), drawn = ax.get_ylim(), ax.lines[0].get_ydata()
            assert low < drawn.min() and drawn.max() < high


def test_impostors_are_the_filters_whose_shifts_are_not_orthonormal():
    # Cohen's criterion: E fails to be 1 only by vanishing on a cycle of w -> 2w. Six taps allow two such cycles.
    rng, w = np.random.default_rng(0), 2 * np.pi * np.add.outer([1 / 3, 1 / 5], np.arange(-50, 51))
    stretched = np.array([1, 0, 0, 0, 0, 1]) / np.sqrt(2)
    for h in (
        stretched,
        wavelets.scaling_filter("db3"),
        *(BANK.official["mirror_filter"](rng, 6) for _ in range(3)),
    ):
        energy = np.sum(np.abs(wavelets.scaling_fourier(h, w)) ** 2, axis=1)
        assert (BANK.official["is_impostor"](h) is None) == (energy.min() < 1e-12)


def test_bad_filters_fail_by_the_stated_margin():
    w = np.linspace(0, np.pi, 20)
    for seed in range(100):
        for case in BANK.official["filter_candidates"](np.random.default_rng(seed)):
            m0, mirrored = (wavelets.transfer_function(case["h"], w + shift) for shift in (0, np.pi))
            defect = max(abs(m0[0] - 1), abs(abs(m0) ** 2 + abs(mirrored) ** 2 - 1).max())
            assert defect < 1e-12 or defect > 1e-3


def test_transformed_samples_approach_the_integrals():
    psi, j = wavelets.mother_wavelet("db2", iterations=14), 2
    exact = [
        2 ** (-j / 2) * np.sin(2 * np.pi * (psi.t + k) / 2**j) @ psi.values * psi.dt for k in range(2**j)
    ]
    for n in 64, 256, 1024:
        details = wavelets.dwt(np.sin(2 * np.pi * np.arange(n) / n) / np.sqrt(n), "db2")[2**j : 2 ** (j + 1)]
        assert abs(details - exact).max() < 1 / n


def test_best_multiplier():
    best = optimize.minimize_scalar(lambda c: stats.norm(-1.3, 0.8).expect(lambda x: (c * x + 1.3) ** 2))
    assert_allclose(BANK.exercises["best_multiplier"].reference(-1.3, 0.8), [best.x, best.fun], rtol=1e-5)


def haar_details_of_a_step(a, j):
    x = np.clip(2**j * a - np.arange(2**j), 0, 1)
    return 2 ** (-j / 2) * (np.maximum(x - 0.5, 0) - np.minimum(x, 0.5))


@pytest.mark.parametrize("a", [1 / 3, 0.5, 0.71])
def test_price_of_a_jump(a):
    n, sigma, levels = 256, 0.7, [haar_details_of_a_step(a, j) for j in range(17)]
    cell_means = np.clip(n * a - np.arange(n), 0, 1)
    assert_allclose(wavelets.dwt(cell_means, "haar")[1:] / np.sqrt(n), np.concatenate(levels[:8]), atol=1e-12)
    assert all(np.count_nonzero(b) <= 1 and abs(b).max() <= 2 ** (-j / 2) / 2 for j, b in enumerate(levels))
    energy = np.array([b @ b for b in levels])
    oracle = sigma**2 / n + np.minimum(energy[:8], sigma**2 / n).sum() + energy[8:].sum()
    assert oracle <= (9 * sigma**2 + 0.5) / n
    if a == 1 / 3:
        assert_allclose(energy, 2.0 ** -np.arange(17) / 9)
        linear = min(2**cut * sigma**2 / n + energy[cut:].sum() for cut in range(10))
        assert 1 <= linear / (2 * np.sqrt(2) / 3 * sigma / np.sqrt(n)) < 1.07


@pytest.mark.parametrize("x", [0.5, 1.5, 4.0])
def test_false_alarm_cost(x):
    exact = 2 * integral(lambda z: z**2 * stats.norm.pdf(z), x, 12)
    slack = wavelets.gaussian_tail_bound(x) - 2 * stats.norm.sf(x)
    assert BANK.exercises["false_alarm_cost"].reference(x) == pytest.approx(exact + slack)


def test_four_terms_bound_the_error_at_every_point():
    beta, e = np.meshgrid(*[np.arange(-40, 41) / 8] * 2)
    error = (wavelets.hard_threshold(beta + e, 1) - beta) ** 2
    noise_terms = e**2 * (abs(e) > 0.5) + e**2 * (abs(beta) > 0.5)
    assert (error <= noise_terms + beta**2 * (abs(beta) <= 2) + beta**2 * (abs(e) > 1)).all()


def test_theorem_9_when_every_coefficient_is_the_worst():
    for n, gamma in product([8, 100, 4096], [1.01, 4, 8, 12]):
        tau, count = 2 / np.sqrt(n), int(n ** (gamma / 8))
        beta = tau * np.linspace(0, 60, 601)
        risk = wavelets.hard_threshold_risk(beta, tau * np.sqrt(2 * gamma * np.log(n)), tau)
        main = (8 * gamma + 1) * np.minimum(beta**2, tau**2 * np.log(n))
        assert (count * risk <= count * main + (count * beta**2 + 2 * 4) / n).all()


def test_numbers_on_approximation():
    errors = [curve[64] / 1024 for curve in wavelets.approximation_errors(DOPPLER, "sym8")]
    assert errors == quoted(UNIT, "the error falls from # to #,")
    assert errors == pytest.approx(shown(explore.budget().text, "# with the first m, # with"), abs=5e-4)
    blocks = wavelets.donoho_johnstone("blocks")
    haar, *others = (wavelets.approximation_errors(blocks, name)[1][64] for name in ("haar", "db2", "sym8"))
    assert 10 * haar < min(others)


def test_numbers_on_thresholds():
    for phrase in r"At $\eta = #$ an empty coefficient still costs #,", r"at $\eta = #$ it costs #.":
        eta, cost = quoted(UNIT, phrase)
        assert wavelets.hard_threshold_risk(0, eta.expected) == cost
    assert [wavelets.universal_threshold(1024)] == quoted(UNIT, "the universal threshold is #.")
    beta, etas = (
        wavelets.dwt(DOPPLER, "sym8")[1:],
        np.append(np.arange(61) / 10, wavelets.universal_threshold(1024)),
    )
    hard, soft = (
        (1 + risk(beta, etas[:, None]).sum(axis=1)) / 1024
        for risk in (wavelets.hard_threshold_risk, wavelets.soft_threshold_risk)
    )
    oracle = (1 + wavelets.oracle_risk(beta).sum()) / 1024
    best = quoted(UNIT, r"least near $\eta = #$, at # against the oracle's #.")
    assert [etas[hard.argmin()], hard.min(), oracle] == best
    assert [etas[soft.argmin()], soft[-1]] == quoted(UNIT, "near #: at the universal one, its risk is #.")

    update, caption = explore.thresholds().update, "Risk # (mean of # draws), against #"
    assert shown(update(3.1, "doppler"), caption)[::2] == best[1:]
    mean, draws, _ = shown(update(3.7, "doppler"), caption)
    assert [3.7, draws, mean, hard[37]] == quoted(
        UNIT, r"at $\eta = #$ the mean of the # draws is #, for an exact risk of #."
    )


def test_the_wiggle_is_one_stray_coefficient():
    noise = np.random.default_rng(0).normal(size=1024)
    kept = wavelets.dwt(wavelets.denoise(DOPPLER + noise, "sym8"), "sym8")
    strays = np.where((abs(kept) > 1) & (abs(wavelets.dwt(DOPPLER, "sym8")) < 0.1), kept, 0)
    assert np.count_nonzero(strays) == 1
    assert [abs(wavelets.idwt(strays, "sym8")).argmax() / 1024] == quoted(UNIT, "wiggle near $t = #$")


def test_what_the_last_two_demos_show():
    run = demo(UNIT, "def error(", "standard_t", "degraded =")
    gaussian, student = map(run.error, run.typical.values())
    assert [student / gaussian - 1] == quoted(UNIT, "the error is up by #.")
    errors = {name: run.error(estimate, run.ecg) for name, estimate in run.candidates.items()}
    ranking = ["soft, SURE", "best moving average", "hard, universal", "no treatment", "soft, universal"]
    assert sorted(errors, key=errors.get) == ranking
    _, lost = shown(run.output, "average error # mV, peaks lowered by # mV")
    assert [lost] == quoted(UNIT, "it takes # mV off the peaks")


def test_numbers_on_the_heartbeat():
    ecg = datasets.load("ecg")["mv"][:2048]
    sigma = wavelets.estimate_noise(ecg, "sym8")
    sizes = abs(wavelets.dwt(ecg, "sym8")[1:]) / sigma
    (floor,) = quoted(UNIT, "drops over # of the coefficients")
    assert 0 < np.mean(sizes <= wavelets.universal_threshold(2048)) - floor.expected < 0.05
    assert [1 + np.count_nonzero(sizes > 64)] == quoted(UNIT, "# coefficients still draw")
    assert np.count_nonzero(np.diff(wavelets.denoise(ecg, "sym8", 64 * sigma) > 0.55)) == 2 * 10


@pytest.mark.parametrize("values", [np.ones(15), np.ones(2**16 + 1), np.ones((32, 2)), [np.nan] * 32])
def test_the_recording_explorer_refuses_what_it_cannot_use(values):
    with pytest.raises(ValueError, match="values"):
        explore.recording(values)


def test_the_recording_explorer_says_what_it_leaves_out():
    assert explore.recording(np.zeros(100)).text.startswith("64 of 100 samples used")
