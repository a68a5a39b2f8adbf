"""The results of the 2022 exam, its keys, and the numbers that its prose quotes."""

import tomllib
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from pytest import approx
from scipy import integrate, linalg, stats

from course_kit.check.bank import load_bank
from course_kit.check.verdict import Status
from course_kit.explore import exam_2022 as explore
from course_kit.explore.exam_2022 import filters, freedom, threshold
from course_kit.verify.bench import Bench
from course_lib import wavelets
from tests.units.prose import assert_points_are_as_announced, quoted, shown, stated

UNIT = "exam_2022"
BANK = load_bank(UNIT)
H = wavelets.scaling_filter("db2")


def key(name):
    return BANK.exercises[name].reference


def hat(X):
    return X @ np.linalg.pinv(X)


@pytest.mark.parametrize("name", ["haar", "db2", "db3"])
def test_the_integral_recovers_the_tabulated_filter(name):
    phi, h = wavelets.scaling_function(name, 8).values, wavelets.scaling_filter(name)
    taps = [key("filter_tap")(phi, 256, k) for k in range(-1, len(h) + 1)]
    assert taps == approx(np.pad(h, 1), abs=1e-3)


def test_question_1_against_quadrature():
    phi, dt = wavelets.scaling_function("db2", 9), 2.0**-10
    t = np.arange(-8, 24, dt) + dt / 2

    def atom(j, k):
        return wavelets.atom(phi, j, k, t)

    for j, k, ell in product((-1, 1), (-1, 1), range(-3, 7)):
        assert atom(j + 1, k) @ atom(j, ell) * dt == approx(key("overlap")(H, j, k, ell), abs=2e-3)
    assert [atom(2, 0) @ atom(0, ell) * dt for ell in range(10)] == approx(key("two_levels")(H), abs=2e-3)
    alpha = np.array([1.0, -2, 3, 1, 2])
    f, (first, values) = sum(a * atom(0, ell) for ell, a in enumerate(alpha)), key("coarser")(alpha, H)
    integrals = [f @ atom(1, k) * dt for k in range(first - 1, first + len(values) + 1)]
    assert integrals == approx(np.pad(values, 1), abs=5e-3)


def test_the_hand_made_mother_is_the_alternating_flip():
    h = BANK.official["FATHER"] / np.sqrt(2)
    assert wavelets.filter_defect(h) < 1e-12
    assert BANK.official["FATHER"] == approx(stated(UNIT, r"h_3) = (#,\ #,\ #,\ #)$"))
    assert np.sqrt(2) * wavelets.wavelet_filter(h)[1] == approx(stated(UNIT, r"$b = \pm(#,\ #,\ #,\ #)$"))
    assert BANK.official["is_a_mother"](np.array([-0.2, -0.4, 1.2, -0.6])) is None


@pytest.mark.parametrize("name", ["haar", "db2", "db3"])
def test_details_of_a_parabola(name):
    r, lam = wavelets.wavelet_filter(name)
    detail = wavelets.analysis_step(2 + 3 * np.arange(32.0) ** 2, name)[1][5]
    assert key("parabola_detail")(2, 3, 5, *(r**s @ lam for s in range(3))) == approx(detail, abs=1e-8)
    assert (abs(detail) < 1e-7) == (name == "db3")
    assert key("parabola_detail")(2, 3, 5, 1, 1, 1) == 2 + 3 * 11**2  # A single tap, at index 1.


@pytest.mark.parametrize("spike", [14, 15])
def test_equaliser_against_the_transform(spike):
    coarse, detail = wavelets.analysis_step(np.eye(32)[spike], "db2")
    rebuilt = wavelets.synthesis_step(coarse, 2.5 * detail, "db2")
    assert [key("equaliser")(H, spike, 2.5, k) for k in range(32)] == approx(rebuilt)


@pytest.mark.parametrize("d", range(-1, 4))
def test_delays(d):
    k, w = np.arange(-8, 8), np.linspace(-3, 3, 7)
    c = np.array([key("mirror_tap")(H, d, index) for index in k])
    wanted = np.exp(-1j * d * w) * np.conj(wavelets.transfer_function(H, w + np.pi))
    assert np.exp(-1j * np.outer(w, k)) @ c / np.sqrt(2) == approx(wanted)
    taps, first = filters.high_pass("full", d)
    assert c[first + 8 : first + 12] == approx(taps)
    x = np.random.default_rng(0).normal(size=16)
    rebuilt = filters.there_and_back(x, H, 0) + filters.there_and_back(x, taps, first)
    assert np.allclose(rebuilt, x) == (d % 2 == 1)


def test_multiplications():
    assert key("multiplications")(5, 4) == 4 * (32 + 16 + 8 + 4 + 2)


def test_cross_moment_and_ordered_pair_by_quadrature():
    moment = integrate.quad(lambda y: (y - 1) * (7 - y**3) * np.exp(-((y - 1) ** 2) / 8), -30, 30)[0]
    assert key("cross_moment")(1, 2, 7) == approx(moment / np.sqrt(8 * np.pi))
    grid = np.linspace(-7, 7, 401)
    z, weights = np.array(np.meshgrid(grid, grid)), stats.norm.pdf(grid) * (grid[1] - grid[0])
    y = 2 * z + np.array([0, 1.5])[:, None, None]
    fit = np.where(y[0] <= y[1], y, y.mean(axis=0))
    assert weights @ np.sum(fit * z / 2, axis=0) @ weights == approx(key("ordered_df")(1.5, 2), abs=1e-3)


def test_correction_exactly_on_errors_that_are_not_gaussian():
    S, root, (mu, *_) = np.random.default_rng(0).normal(size=(3, 4, 4))
    y = mu + np.array(list(product((-1, 1), repeat=4))) @ root.T
    risk, rss = (np.sum((y @ S.T - target) ** 2, axis=1).mean() for target in (mu, y))
    assert rss + key("correction")(S, root @ root.T) == approx(risk)


def test_shares_and_traces():
    X = np.random.default_rng(0).normal(size=(7, 3))
    assert key("repeated_share")(hat(X)[0, 0], 4) == approx(hat(np.vstack([X, X[[0, 0, 0]]]))[0, 0])
    *times, outer = stated(UNIT, "For $#, #, #, #, #$, the outer shares are both #.")
    assert np.diag(hat(np.vander(times, 2)))[[0, -1]] == approx(outer, abs=5e-6)
    for n, r in product((1, 5, 12), (0, 2, 20)):
        near = np.abs(np.subtract.outer(range(n), range(n))) <= r
        assert key("window_df")(n, r) == approx(np.trace(near / near.sum(axis=1, keepdims=True)))
    u = np.random.default_rng(1).normal(size=(7, 1))
    first, angle = hat(X), linalg.subspace_angles(X, u)[0]
    second = u @ np.linalg.lstsq(u, np.eye(7) - first)[0]
    assert key("two_stage_df")(3, angle) == approx(np.trace(first + second))


def test_selection_against_exhaustive_search():
    rng = np.random.default_rng(0)
    basis, y = np.linalg.qr(rng.normal(size=(8, 5))).Q, rng.normal(0, 3, 8)
    X, models = basis * rng.uniform(0.2, 4, 5), np.array(list(product((False, True), repeat=5)))
    crit = np.array([np.sum((y - hat(X * m) @ y) ** 2) + 2 * 1.5**2 * m.sum() for m in models])
    assert [key("criterion_change")(y @ basis, models[9], m, 2, 1.5) for m in models] == approx(
        crit - crit[9]
    )
    best = models[crit.argmin()]
    assert 0 < best.sum() < 5
    assert X @ key("selected_coefficients")(X, y, 2, 1.5) == approx(hat(X * best) @ y)


def test_the_worked_team():
    X = np.reshape(stated(UNIT, "Take the columns $(#, #)$ and $(#, #)$"), (2, 2)).T
    y = np.array([0, 2])
    assert [np.sum((y - hat(X[:, :1]) @ y) ** 2) + 1] == quoted(UNIT, "costs 1, for a criterion of #.")


def test_false_selections_by_simulation():
    rng = np.random.default_rng(0)
    z = rng.normal(size=(40_000, 9)) @ np.linalg.qr(rng.normal(size=(9, 6))).Q
    frequencies = np.bincount(np.sum(z**2 > 2, axis=1), minlength=7) / len(z)
    assert [key("size_law")(6, 2, k) for k in range(7)] == approx(frequencies, abs=0.01)
    assert key("limit_share")(2, 1.2) == approx(np.mean((1.2 * z) ** 2 > 2), abs=0.004)
    assert [2, key("limit_share")(2, 1), key("limit_share")(2, 1.2), 1.2] == quoted(
        UNIT, r"At $\lambda = #$ it is # for a ratio of 1, and # for a ratio of #."
    )


def test_limits_at_a_huge_p():
    log_p = 1e5

    def log_mean_size(lam):
        return log_p + np.log(2) + stats.norm.logsf(np.sqrt(lam))

    for K in 1, 2, 3.5:
        C, a, b = key("decay")(K)
        assert log_mean_size(K * log_p) == approx(np.log(C) + a * log_p + b * np.log(log_p), abs=1e-4)
    for c in -1, 2:
        size = np.exp(log_mean_size(2 * log_p - np.log(log_p) + c))
        assert key("chance_of_none")(c) == approx(np.exp(-size), rel=1e-3)


def test_best_jump_against_all_cuts():
    y = np.random.default_rng(0).normal(size=(20, 9))
    fits = np.array([y @ hat(np.column_stack([np.ones(9), np.arange(9) < cut])) for cut in range(1, 9)])
    assert freedom.best_jump(y) == approx(fits[np.sum((fits - y) ** 2, axis=2).argmin(axis=0), range(20)])


def test_numbers_quoted_on_the_round_trip_and_the_shares():
    assert [*shown(explore.round_trip().update("no conjugate", 1), "error # mV"), 1] == quoted(
        UNIT, "is wrong by # mV at $d = #$"
    )
    update = explore.shares().update
    middle, far, parabola = (shown(update(t, p), "red point #.")[0] for t, p in [(0.5, 2), (3, 2), (3, 3)])
    assert [middle, far, 3] == quoted(UNIT, "grows from # in the middle of the crowd to # at time #,")
    assert [parabola] == quoted(UNIT, "With a parabola it reaches #:")


def test_numbers_quoted_on_the_moving_jump():
    update = explore.moving_jump().update
    for phrase in (
        "A jump of # cannot be missed, the cut does not follow the noise, and choosing it costs nothing: df is #.",
        "At height # the cut hesitates among a few places. The points near the jump gain large shares, and df is #.",
    ):
        height, df = stated(UNIT, phrase)
        assert shown(update(height), "df #.") == [df]
    assert shown(update(*stated(UNIT, "by accident, near height #.")), "df #.") == [3]
    df, risk, naive = shown(update(0), "df #. Risk #. Mean of Cp if df is taken to be 2: #.")
    assert [df] == approx(stated(UNIT, "near an end, and df is about #."), abs=0.15)
    assert [naive, risk] == approx(stated(UNIT, "about $#$ at height 0, for a risk of about #."), abs=0.2)


def test_numbers_quoted_on_the_price():
    explorer = explore.critical_price()
    sizes = shown(explorer.update(2), "# at p = 100, # at p = 10⁶, # at p")
    assert sizes == approx([p * stats.chi2.sf(2 * np.log(p), 1) for p in (1e2, 1e6, 1e12)], abs=5e-4)
    assert sizes == quoted(UNIT, "# at $p = 100$, # at a million, and still # at $10^{12}$")
    (p,) = stated(UNIT, "overtakes it near $p = #$")
    assert np.interp(p, *explorer.figure.axes[0].lines[0].get_data()) > 2 * np.log(p)

    update = explore.heartbeat().update
    K, kept = stated(UNIT, "At $K = #$ the fit keeps # columns")
    assert shown(update(K), "# of 1024") == [kept]
    K, *said = stated(
        UNIT,
        "At $K = #$ it keeps #, looks clean, and has about half the risk of keeping everything: # against #.",
    )
    assert shown(update(K), "# of 1024 columns kept. Risk #, against #") == said
    best = min((*shown(update(K), "Risk #,"), K) for K in threshold.CONSTANTS)
    assert list(best) == stated(UNIT, "the least risk on the slider, #, is at $K = #$")


def test_points():
    assert_points_are_as_announced(BANK)


def test_a_slip_in_an_earlier_function_costs_marks_once():
    bench = Bench(UNIT)
    record = Path(__file__).parents[1] / "trial_answers" / "exam_2022.toml"
    answers = tomllib.loads(record.read_text(encoding="utf-8"))["answer"]
    slips = {answer["id"]: answer["code"] for answer in answers if "slip" in answer}
    callers = [
        (earlier, answer)
        for earlier, answer in product(("overlap", "coarser"), answers)
        if answer["id"] != earlier and f"{earlier}(" in answer["code"]
    ]
    assert {answer["id"] for _, answer in callers} == {"two_levels", "coarser", "equaliser"}
    for earlier, answer in callers:
        cells = bench.replacing(answer["id"], f"{slips[earlier]}\n{answer['code']}")
        verdict = bench.verdict(answer["id"], cells, "practice")
        assert verdict.status is Status.RIGHT
        assert "go back and mend" in verdict.message


@pytest.mark.parametrize(("order", "is_valid"), [("fchae", True), ("fchea", True), ("fceha", False)])
def test_orthonormal_shifts_give_equal_taps_with_or_without_the_sum_of_squares(order, is_valid):
    bench = Bench(UNIT)
    verdict = bench.verdict("identify", bench.replacing("identify", f"identify = {order!r}"))
    assert (verdict.status is Status.RIGHT) == is_valid
