"""The results of the 2018 exam, its keys, and the numbers that its prose quotes."""

import re

import numpy as np
import pytest
import sympy as sp
from numpy.testing import assert_allclose

from course_kit import paths
from course_kit.check.bank import load_bank
from course_kit.check.kinds import Written
from course_kit.explore.exam_2018 import mother, small_models
from course_lib import datasets, selection, wavelets
from tests.units.prose import assert_points_are_as_announced, quoted, shown, stated

UNIT = "exam_2018"
BANK = load_bank(UNIT)
ALIASES = 2 * np.pi * np.arange(-400, 401)
# Midpoints of the steps of the cascade's functions, so that sums are exact integrals.
DT = 2.0**-6
T = np.arange(-24, 40, DT) + DT / 2


def key(name):
    return BANK.exercises[name].reference


def cases(name):
    return [tuple(case.values()) for case in BANK.official[name](np.random.default_rng(0))]


def combination(function, j, coefficients, first=0):
    return coefficients @ wavelets.atom(function, j, first + np.arange(len(coefficients))[:, None], T)


def test_the_opening_table_and_the_labels_of_the_paper():
    exercises = BANK.exercises.values()
    assert_points_are_as_announced(BANK)
    assert [e.points for e in exercises if isinstance(e, Written)] == [3, 3, 3, 4]
    text = paths.student_notebook(UNIT).read_text("utf-8")
    labels = re.findall(r"\*\*([EP]\d [\d(a-f)]+)\.\*\*", text)
    assert len(set(labels)) == 22
    assert all(BANK.worked_solution(label) for label in labels)


def test_winning_prices_match_a_search_and_sizes_fall():
    grid = np.arange(0, 45, 0.01) + np.pi / 1000
    for cost, size, m in cases("collections"):
        winners = np.argmin(cost + np.outer(grid, size), axis=1)
        low, high = key("winning_prices")(cost, size, m)
        assert np.array_equal(winners == m, (low <= grid) & (grid <= high))
        assert (np.diff(size[winners]) <= 0).all()


def test_risks_match_an_exact_mean_over_the_noise():
    for X, beta, sigma in cases("regressions"):
        noise = sigma * np.sqrt(len(X)) * np.vstack([np.eye(len(X)), -np.eye(len(X))])
        full, short = small_models.fits(X, beta, noise)
        lengths = np.linalg.norm(X, axis=0)
        design = (*lengths, X[:, 0] @ X[:, 1] / lengths.prod(), sigma)
        risk = small_models.mean_error(short, beta)
        assert_allclose(key("ols_risk")(*design), small_models.mean_error(full, beta))
        assert_allclose(
            key("short_fit")(X, beta, sigma), [short[:, 0].mean() - beta[0], short[:, 0].var(), risk]
        )
        assert_allclose(
            key("risk_from_moments")(full.mean(0) + 1, np.cov(full.T, ddof=0), beta),
            small_models.mean_error(full + 1, beta),
        )
        assert_allclose(key("break_even")(*design), full[:, 1].std())
        for factor in 0.99, 1.01:
            edge = np.array([beta[0], factor * key("break_even")(*design)])
            full, short = small_models.fits(X, edge, noise)
            for view in np.eye(2), X:
                errors = [small_models.mean_error(fit @ view.T, view @ edge) for fit in (short, full)]
                assert (errors[0] < errors[1]) == (factor < 1)


def test_the_difference_of_the_risks_factorises():
    g11, g12, g22, b = sp.symbols("g11 g12 g22 b")
    V, c = sp.Matrix([[g11, g12], [g12, g22]]).inv(), g12 / g11
    assert sp.cancel(1 / g11 + (1 + c**2) * b**2 - V.trace() - (1 + c**2) * (b**2 - V[1, 1])) == 0


def test_the_stack_of_two_boxes():
    s, w = 0.3, 1.1
    box = wavelets.scaling_fourier("haar", w + ALIASES)
    stack = np.sum(box * np.conj(box * np.exp(-1j * s * (w + ALIASES))))
    assert_allclose(key("box_stack")(s, w), stack, atol=1e-3)
    grid = 2 * np.pi * np.arange(16) / 16
    overlaps = [key("shift_product")(grid, key("box_stack")(s, grid), 2, p) for p in (1, 2, 3)]
    assert_allclose(overlaps, [s, 1 - s, 0], atol=1e-12)


def test_stacks_match_their_infinite_sums():
    h, q, w = wavelets.scaling_filter("db4"), np.array([1.0, -2, 4, 3]), 1.3
    x = (w + ALIASES) / 2
    half, phi, psi = (
        wavelets.scaling_fourier(h, x),
        wavelets.scaling_fourier(h, 2 * x),
        wavelets.wavelet_fourier(h, 2 * x),
    )
    F = 1 + 2 * np.cos(x) + 3 * np.cos(2 * x)
    assert_allclose(key("parity_sum")(1, 2, 3, w), F @ np.abs(half) ** 2, atol=1e-6)
    assert_allclose(
        key("cross_stack")(h, q, w), np.vdot(wavelets.transfer_function(q, x) * half, phi), atol=1e-6
    )
    assert_allclose([np.vdot(psi, phi), np.vdot(psi, psi)], [0, 1], atol=1e-6)


def test_the_wavelets_stack_when_the_shifts_of_phi_overlap():
    h, w = np.array([1, 0, 0, 1]) / np.sqrt(2), 1.3
    E = [np.sum(np.abs(wavelets.scaling_fourier(h, x + ALIASES)) ** 2) for x in (w / 2, w / 2 + np.pi)]
    found = key("wavelet_stack")(abs(wavelets.transfer_function(h, w / 2)) ** 2, *E)
    assert_allclose(found, np.sum(np.abs(wavelets.wavelet_fourier(h, w + ALIASES)) ** 2), atol=1e-3)
    assert found < 0.9


@pytest.mark.parametrize("d", range(-2, 4))
def test_leftover_matches_its_definition(d):
    pair = np.array([0.7, 0.7 + np.pi])
    M, G = (
        wavelets.transfer_function("db2", pair),
        np.exp(-1j * d * pair) * wavelets.transfer_function("db2", pair + np.pi).conj(),
    )
    assert_allclose(key("leftover")(M, 0.7, d), np.vdot(G, M), atol=1e-12)


def test_own_shifts_are_an_autocorrelation():
    taps = np.array([-1.5, 5, -1.5, 0])
    assert_allclose(
        [key("own_shifts")(5, -3, 1, 1 + lag) for lag in range(-3, 4)], np.correlate(taps, taps, "full")
    )


def test_haar_split_solves_the_equation_in_time():
    a, phi, psi = (
        np.array([1.0, 3, -2, 7]),
        wavelets.scaling_function("haar", 1),
        wavelets.mother_wavelet("haar", 1),
    )
    b, c = key("haar_split")(a)
    assert_allclose(combination(phi, -1, a), combination(phi, 0, b) + combination(psi, 0, c), atol=1e-12)


@pytest.mark.parametrize("name", ["haar", "db2", "db3"])
def test_the_splitting_equation_in_time_and_in_frequency(name):
    h, w = wavelets.scaling_filter(name), 1.3
    brick, phi, psi = (
        wavelets.scaling_function(h, 5),
        wavelets.scaling_function(h, 6),
        wavelets.mother_wavelet(h, 6),
    )
    b, c = np.array([1.0, -2, 4, 2, 1]), np.array([0.0, 0, 3, 1, -1])
    details = combination(psi, 0, c)
    assert_allclose(combination(brick, -1, key("fine_coefficients")(h, c), 2 - len(h)), details, atol=1e-10)

    f = combination(phi, 0, b) + details
    a = wavelets.atom(brick, -1, np.arange(20)[:, None], T) @ f * DT
    left, right = key("two_sides")(h, a, b, c, w)
    assert_allclose(left, right)
    assert_allclose(left * (brick(T) @ np.exp(-1j * w * T / 2)), f @ np.exp(-1j * w * T), rtol=1e-3)

    def hat(sequence, x):
        return np.polyval(sequence[::-1], np.exp(-1j * x))

    pair = np.array([w / 2, w / 2 + np.pi])
    assert_allclose(
        key("solve_split")(hat(a, pair), wavelets.transfer_function(h, pair), w), [hat(b, w), hat(c, w)]
    )
    stretched = 2 * (combination(phi, 2, b) + combination(psi, 2, c))
    assert_allclose(key("zoomed_energy")(b, c, 2), stretched @ stretched * DT)


def test_layers_are_orthogonal_and_add_up():
    for a, h, J in cases("signals"):
        rows = key("layers")(a, h, J)
        assert_allclose(rows.sum(axis=0), a, atol=1e-9)
        assert_allclose(rows @ rows.T, np.diag(rows @ a), atol=1e-9)
    assert_allclose(
        key("layers")(np.array([1.0, 3, 2, 10]), "haar", 2), [[-1, 1, -4, 4], [-2, -2, 2, 2], [4] * 4]
    )


@pytest.mark.parametrize(("L", "J"), [(0, 1), (-1, 0), (-2, 2), (-3, 1)])
def test_missed_energy_against_the_series_itself(L, J):
    box, drawn = mother.haar_sum(L, J)
    width, psi = 2.0**L / 3, wavelets.mother_wavelet("haar", 1)
    t = width * (np.arange(len(box)) + 0.5)
    atoms = np.vstack(
        [wavelets.atom(psi, j, np.arange(2 ** (J - j))[:, None], t) for j in range(L + 1, J + 1)]
    )
    assert np.array_equal(box, t < 1 / 3)
    assert_allclose(atoms.T @ (atoms @ box) * width, drawn, atol=1e-12)
    assert_allclose(key("missed_energy")(L, J), np.sum((box - drawn) ** 2) * width)


def test_prose_on_the_diabetes_staircase():
    cost, update = small_models.diabetes_costs(), small_models.staircase().update
    by_mallows, low, high, before, after = stated(
        UNIT, "selects # variables. Between the prices # and #, the size drops from # straight to #:"
    )
    assert [shown(update(price), "size #.")[0] for price in (2, low, high)] == [by_mallows, before, after]
    assert cost[4] > (cost[3] + cost[5]) / 2
    best = selection.best_subsets(*datasets.diabetes())
    assert "s1" in set(best.variables[4]) - set(best.variables[5])


def test_prose_on_the_wrong_model():
    (rho,) = stated(UNIT, r"At $\rho = #$ the blue cloud")
    beta2, wrong, true = stated(UNIT, r"At $\beta_2^* = #$ its risk is #, against #.")
    assert shown(small_models.wrong_model().update(beta2, rho), "model #, of the wrong one #,") == [
        true,
        wrong,
    ]
    assert [key("break_even")(1, 1, cosine, 1) for cosine in (rho, 0)] == quoted(
        UNIT, "cross near #; for orthogonal columns, they cross at #."
    )
    for rho, crossing in (0, 4), (0.9, 9):
        assert (small_models.risks(rho).argmin(axis=1) != 2).all()
        assert small_models.risks(rho)[crossing].argmax() == 2


def test_prose_on_the_cars():
    cars, consumption = datasets.cars()
    assert [cars["power_kw"].corr(cars["engine_cc"])] == quoted(UNIT, "correlation with power is #,")

    def left_out(*extra):
        X, y = np.column_stack([np.ones(31), cars[["power_kw", *extra]]]), consumption.to_numpy()
        return (
            np.array(
                [y[i] - X[i] @ np.linalg.lstsq(np.delete(X, i, 0), np.delete(y, i))[0] for i in range(31)]
            )
            ** 2
        )

    assert (
        left_out("weight_kg").mean()
        < left_out().mean()
        < left_out("price").mean()
        < left_out("engine_cc").mean()
    )
    assert cars.index[left_out("weight_kg").argmax()].startswith("Ferrari")


@pytest.mark.parametrize("name", mother.NAMES.values())
def test_prose_on_the_recipe(name):
    h, taps = wavelets.scaling_filter(name), wavelets.wavelet_filter(name)[1]
    phi = wavelets.scaling_function(h, mother.ITERATIONS)(mother.TIMES)
    for delay in range(4):
        for mirrored, q in (True, taps), (False, h[::-1]):
            v = mother.bricks(h, q, 1 - len(h) + delay).sum(axis=0)
            share = np.sum(mother.shift_products(phi, v) ** 2)
            assert_allclose(mother.shift_products(v, v), mother.SHIFTS == 0, atol=1e-10)
            assert_allclose(v.sum() / mother.PER_UNIT, not mirrored, atol=1e-10)
            assert (share < 1e-12) == (mirrored and delay % 2 == 1)
            if name == "db2" and mirrored and delay % 2 == 0:
                assert [share] == quoted(UNIT, "for db2, # of its energy")


def test_prose_on_the_heartbeats():
    a = mother.heartbeats()
    shares = {
        name: 100 * np.sum(key("layers")(a, name, 4) ** 2, axis=1) / (a @ a) for name in ("haar", "db2")
    }
    assert [shares[name][0] / 100 for name in ("db2", "haar")] == quoted(
        UNIT, "holds # of the energy; with Haar, #."
    )
    assert [3, len(a) / 2**3, 1 - shares["db2"][:3].sum() / 100] == quoted(
        UNIT, "up to $J = #$, where the blue curve needs only # numbers and, with db2, keeps # of the energy"
    )
    assert [shares["db2"][3] / 100] == quoted(UNIT, "$W_4$ alone takes #.")
    caption = mother.peeling().update("db2", 4)
    assert shown(caption, "part: # + # + # + # + # =") == pytest.approx(shares["db2"], abs=0.05)


def test_prose_on_the_negative_cost_of_aic():
    cars, consumption = datasets.cars()
    n = len(cars)
    X = np.column_stack([np.ones(n), cars[["price", "power_kw", "weight_kg"]]])
    (rss,) = np.linalg.lstsq(X, consumption)[1]
    text = paths.source(UNIT).read_text("utf-8")
    assert stated(UNIT, "is about $#$ for the model") == [round(n * np.log(rss / n))] < [0]
    assert r"**cost** $C(m) \ge 0$" not in text


def test_prose_on_the_big_win():
    wrong, true, delta = stated(
        UNIT,
        r"10^2 = #$, whatever $\delta$. The true one has risk $1 + 2/\delta^2$, which is $#$ for $\delta = #$",
    )
    X = np.array([[1, 1], [0, delta], [0, 0]])
    assert_allclose(
        [key("short_fit")(X, np.array([1, 10]), 1)[2], np.sum(np.linalg.pinv(X) ** 2)], [wrong, true]
    )
