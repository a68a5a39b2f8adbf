"""The results of the 2024 exam, its keys, and the numbers that its prose quotes."""

import re

import numpy as np
import pytest
from scipy import integrate, optimize, stats

from course_kit import paths
from course_kit.check.bank import load_bank
from course_kit.explore.exam_2024 import counts, mean_curves
from course_lib import curves, penalized
from tests.units.prose import assert_points_are_as_announced, demo, quoted, shown, stated

UNIT = "exam_2024"
BANK = load_bank(UNIT)


def key(name):
    return BANK.exercises[name].reference


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture
def poisson(rng):
    """A design, counts, two points, and the log-likelihood from SciPy's probabilities."""
    X, y = rng.normal(size=(9, 3)), rng.poisson(4, 9).astype(float)
    return X, y, *rng.normal(0, 0.4, (2, 3)), lambda b: stats.poisson.logpmf(y, np.exp(X @ b)).sum()


def test_the_points_announced_and_a_solution_for_each_label():
    assert_points_are_as_announced(BANK)
    labels = re.findall(r"\*\*(E\d [\d(a-g)]+)\.\*\*", paths.student_notebook(UNIT).read_text("utf-8"))
    assert len(set(labels)) == 18
    assert all(BANK.worked_solution(label) for label in labels)


def test_likelihood_ratio_and_midpoint_gain(poisson):
    X, y, b, c, L = poisson
    assert key("log_ratio")(X, X.T @ y, b, c) == pytest.approx(L(b) - L(c))
    gain = L((b + c) / 2) - (L(b) + L(c)) / 2
    assert key("midpoint_gain")(np.exp(X @ b), np.exp(X @ c)) == pytest.approx(gain)


def test_what_the_penalty_does(poisson):
    X, y, _, _, L = poisson
    coefs = penalized.poisson_path(X, y, [1000, 8, 4, 2, 1]).coefs
    assert not coefs[0].any()
    assert np.all(np.diff([L(b) for b in coefs]) >= 0)
    scaled = X * [10, 1, 1]
    assert not np.allclose(scaled @ penalized.poisson_lasso(scaled, y, 2).coef, X @ coefs[3])


@pytest.mark.parametrize("y", [[3, 7], [0, 0, 1, 0], [0, 0, 0], [1, 2]])
@pytest.mark.parametrize("gamma", [0.5, 2, 9])
def test_one_rate_against_a_search(y, gamma):
    def criterion(b):
        return -stats.poisson.logpmf(y, np.exp(b)).sum() + gamma * abs(b)

    best = optimize.minimize_scalar(criterion, bounds=(-5, 5), options={"xatol": 1e-8}).x
    assert key("one_rate")(np.array(y), gamma) == pytest.approx(np.exp(best), rel=1e-5)


def test_entry_level_is_where_the_first_column_enters(poisson):
    X, y, *_ = poisson
    design, level = np.c_[np.ones(len(y)), X], key("entry_level")(X, y)
    above, below = (
        penalized.poisson_lasso(design, y, [0] + 3 * [r * level]).coef[1:] for r in (1.001, 0.999)
    )
    assert not above.any() and below.any()


def test_hessian_covariance_and_their_range(poisson, rng):
    X, _, b, v, L = poisson
    H, V = key("information")(X, b)
    assert v @ H @ v == pytest.approx((L(b + 1e-4 * v) - 2 * L(b) + L(b - 1e-4 * v)) / 1e-8, rel=1e-4)
    assert np.cov((rng.poisson(np.exp(X @ b), (50000, 9)) @ X).T) == pytest.approx(V, abs=0.03 * V.max())
    eigenvalues = np.linalg.eigvalsh(key("information")(np.eye(3), b)[0])
    assert key("bend_range")(np.exp(b), 2) == pytest.approx(4 * eigenvalues[[0, -1]])


def test_no_maximiser_and_many_minimisers():
    X = np.array([[1, 0], [1, 0], [1, 1]])
    climb = [stats.poisson.logpmf([2, 3, 0], np.exp(X @ [0, -r])).sum() for r in range(20)]
    assert np.all(np.diff(climb) > 0)
    least = penalized.poisson_lasso([[1, 1]], [3], 1).objective
    for b in np.log(2) * np.array([[1, 0], [0.3, 0.7]]):
        assert penalized.poisson_objective([[1, 1]], [3], b, 1) == pytest.approx(least)


def test_newton_step_minimises_its_model_and_converges(poisson):
    X, y, b, *_ = poisson
    u = key("newton_step")(X, y, b, 2)
    slope = X.T @ (y - np.exp(X @ b)) + key("information")(X, b)[0] @ (u - b)
    assert slope[u != 0] == pytest.approx(2 * np.sign(u[u != 0])) and np.abs(slope).max() < 2 + 1e-9
    for _ in range(25):
        u = key("newton_step")(X, y, u, 2)
    assert u == pytest.approx(penalized.poisson_lasso(X, y, 2).coef, abs=1e-5)


def test_what_the_newton_explorer_shows():
    def iterates(start):
        points = [np.array([start])]
        for _ in range(12):
            points.append(key("newton_step")(np.ones((1, 1)), np.array([5.0]), points[-1], 1))
        return np.concatenate(points)

    assert [-1, *shown(counts.newton().update(-1.0, 0), "next point is #.")] == quoted(
        UNIT, "from $#$ the first step shoots to $#$"
    )
    within, near, slow, far, quick = stated(
        UNIT, "To come within $#$, the start $#$ needs # steps and the start $#$ only #."
    )
    steps = [np.argmax(np.abs(iterates(float(start)) - np.log(4)) < within) for start in (near, far)]
    assert steps == [slow, quick]


def test_what_the_school_shows():
    run = demo(UNIT, "dispersion =")
    assert run.design.shape == (*stated(UNIT, "each of # children"), 1 + stated(UNIT, "All # columns are")[0])
    spread, (gamma,) = np.sqrt(run.days.sum()), stated(UNIT, r"which gives $\gamma = #$")
    assert [spread] == quoted(UNIT, r"\sqrt{n\bar Y} \approx #$")
    assert round(spread * np.sqrt(2 * np.log(200))) == gamma
    assert [gamma] == stated(UNIT, r"At $\gamma = #$ the junk is gone")
    update = counts.absences().update
    assert shown(update(True, gamma), "selected: #. Real ones: Eth=N, Age=F1.") == [0]
    junk, left, larger = stated(UNIT, r"lets in **# junk columns**. # is still there at $\gamma = #$")
    assert [shown(update(False, level), "selected: #.")[0] for level in (gamma, larger)] == [junk, left]
    for phrase in "The variance is # times", r"$\sqrt{#}$ times noisier":
        assert [run.dispersion] == quoted(UNIT, phrase)
    assert [run.kept[7:].sum(), run.kept[1:7].sum()] == quoted(
        UNIT, "all the junk but # column. It also leaves only # real column"
    )


def test_the_advised_penalty_works_for_two_poisson_samples_in_three(rng):
    X = counts.school_data()[0]
    samples = rng.poisson(np.exp(counts.INTERCEPT + X[:, 1:7] @ counts.EFFECTS), (200, len(X)))
    kept = np.array([penalized.poisson_lasso(X, y, [0] + 206 * [160]).coef != 0 for y in samples])
    works, among = stated(UNIT, "for about # samples in #.")
    assert np.mean(kept[:, 1] & kept[:, 3] & ~kept[:, 7:].any(axis=1)) == pytest.approx(
        works / among, abs=0.05
    )


def test_risk_of_averaged_lines():
    covariance = np.array([[2, -0.7], [-0.7, 3]]) / 5
    risk = integrate.quad(lambda t: [1, t] @ covariance @ [1, t], 0, 1)[0]
    assert key("average_risk")(5, 2, 3, -0.7) == pytest.approx(risk)


@pytest.mark.parametrize("alpha", [0.3, 0.5, 1])
def test_the_zigzag_is_admissible_and_reaches_the_bound(alpha):
    L, p, t = 2, 4, (np.arange(600) + 0.5) / 600
    j = np.ceil(t * p)
    increments = (-1) ** j * np.sqrt(L) * (j / p - t) ** alpha
    X = increments + np.sqrt(L) * p**-alpha * (j % 2)
    assert np.all(np.subtract.outer(X, X) ** 2 <= L * np.abs(np.subtract.outer(t, t)) ** (2 * alpha) + 1e-12)
    two_random_signs = np.mean([((a + b) / 2 * increments) ** 2 for a in (-1, 1) for b in (-1, 1)])
    expected = np.mean(increments**2), two_random_signs
    assert key("worst_staircase")(L, alpha, p, 2) == pytest.approx(expected, rel=1e-3)


def test_noise_energy_by_simulation(rng):
    t, sigmas = np.array([0, 0.25, 1]), np.array([2.0, 4])
    heights = rng.normal(0, sigmas, (40000, 3, 2)).mean(axis=1)
    assert key("noise_energy")(t, sigmas, 3) == pytest.approx(
        np.mean(heights[:, [0, 1, 1, 1]] ** 2), rel=0.03
    )


def test_sum_of_three_and_the_best_grid(rng):
    directions = rng.normal(size=(3, 20000, 2))
    U, V, W = (
        directions / np.linalg.norm(directions, axis=2, keepdims=True) * np.reshape([1, 2, 3], (3, 1, 1))
    )
    general = np.sum((U + V + W) ** 2, axis=1)
    random_sign = (general + np.sum((U + V - W) ** 2, axis=1)) / 2
    assert key("sum_of_three")(1, 4, 9) == pytest.approx((general.max(), random_sign.max()), rel=1e-3)
    best = optimize.minimize_scalar(lambda p: 0.9 / (500 / p) + 3 / p**0.8, bounds=(1, 500)).x
    assert key("best_grid")(0.9, 3, 0.8, 500) == pytest.approx(best, rel=1e-5)


def test_the_contrast_and_the_basic_identity(rng):
    X, noise = rng.normal(size=(2, 4, 7))
    Phi, Y, mu_hat, noise_mean = rng.normal(size=(7, 3)), X + noise, X.mean(axis=0), noise.mean(axis=0)
    m = key("fit_mean")(Y, Phi)
    assert m == pytest.approx(np.linalg.lstsq(np.tile(Phi, (4, 1)), Y.ravel())[0])
    f, g = Phi @ m, Phi @ rng.normal(size=3)
    change = np.sum((Y - f) ** 2 - (Y - g) ** 2) / 4
    assert key("contrast_change")(mu_hat, noise_mean, f, g) == pytest.approx(change)
    five_terms = (X - mu_hat) ** 2 + (mu_hat - g) ** 2 + noise**2 + 2 * noise * (X - g)
    assert five_terms.sum() == pytest.approx(np.sum((Y - g) ** 2))
    a, b = key("basic_identity")()
    right = np.sum((mu_hat - g) ** 2) + a * (f - g) @ noise_mean + b * np.sum((f - g) ** 2)
    assert np.sum((mu_hat - f) ** 2) == pytest.approx(right)


def test_noise_toll_is_reached(rng):
    noise, Phi = rng.normal(0, 2, (20000, 5, 6)).mean(axis=1), rng.normal(size=(6, 2))
    best = [h / 0.3 for h in (noise, noise @ Phi @ np.linalg.pinv(Phi))]
    tolls = [np.sum(2 * h * noise - 0.3 * h**2, axis=1).mean() for h in best]
    assert key("noise_toll")(0.3, 2, 5, 6, 2) == pytest.approx(tolls, rel=0.03)


def test_risk_constants_solve_the_three_steps():
    A, B, N, eta = 0.7, 1.3, 2.1, 0.11
    R = np.dot(key("risk_constants")(eta), [A, B, N])
    assert 2 * A + 2 * ((2 * A + 2 * B) + eta * (2 * R + 2 * B) + N / eta) == pytest.approx(R)
    assert key("risk_constants")(1 / 8) == pytest.approx(stated(UNIT, r"$R \le #A + #B + #N$"))


def test_grid_variance_and_riemann_gap():
    t = curves.grid(7)
    kernel = 4 * 1.5 * (np.minimum.outer(t, t) - np.outer(t, t))
    assert key("grid_variance")(3, 7, 1.5) == pytest.approx((np.full(7, 1.5 / 3).sum(), np.trace(kernel) / 3))
    assert key("riemann_gap")(3, 0.5, 7) == pytest.approx(np.mean(3 * t) - 3 / 2)


@pytest.mark.parametrize("alpha", [0.2, 0.35, 0.5])
def test_the_riemann_bound_holds_and_is_reached_on_one_cell(alpha):
    def gap(p):
        """That of f² = 3 (1 - t)^(2α), which meets the hypothesis with L = 3."""
        return 3 / (2 * alpha + 1) - np.mean(3 * (1 - curves.grid(p)) ** (2 * alpha))

    assert gap(1) == pytest.approx(key("riemann_bound")(3, alpha, 1))
    assert all(0 < gap(p) <= key("riemann_bound")(3, alpha, p) + 1e-12 for p in (2, 7, 30))


@pytest.mark.parametrize("p", [3, 20])
def test_a_line_has_a_gap_of_lower_order_than_its_staircase_error(p):
    t, fine = curves.grid(p), (np.arange(6000) + 0.5) / 6000
    assert np.mean(t**2) - np.mean(fine**2) == pytest.approx(1 / (2 * p) + 1 / (6 * p**2), rel=1e-5)
    assert np.mean((curves.step_mean([t], fine) - fine) ** 2) == pytest.approx(1 / (3 * p**2), rel=1e-4)


def test_integral_bound_holds_with_constant_one():
    p, D, slope, fine = 16, 5, 4.0, mean_curves.FINE
    t, basis = curves.grid(p), curves.fourier_basis(fine, D)
    coefficients = basis.T @ mean_curves.true_mean(fine, slope) / len(fine)
    bias2, on_grid = (
        np.mean((curves.fourier_basis(s, D) @ coefficients - mean_curves.true_mean(s, slope)) ** 2)
        for s in (fine, t)
    )
    risk = mean_curves.risks(p, slope)[1][D // 2]
    fitted = curves.projection_mean([mean_curves.true_mean(t, slope)], t, D)
    grid_risk = np.mean((fitted - mean_curves.true_mean(t, slope)) ** 2) + (0.08 + D / p) / 20
    delta = max(abs(bias2 - on_grid), abs(risk - grid_risk))
    assert grid_risk <= on_grid + (0.08 + 1) / 20
    assert risk <= key("integral_bound")(1, 0.08 * p / 20, p / 20, p, bias2, delta)


def test_a_finer_grid_can_hurt_and_a_wave_can_pass_for_a_constant():
    fine = mean_curves.FINE

    def spike(t):
        return np.maximum(1 - 200 * np.abs(t - 0.5), 0)

    errors = [np.mean((curves.step_mean([spike(curves.grid(p))], fine) - spike(fine)) ** 2) for p in (1, 2)]
    assert errors == pytest.approx([0, 0.5], abs=0.01)
    fit = curves.projection_mean([np.cos(10 * np.pi * curves.grid(5))], fine, 1)
    assert np.mean((fit - np.cos(10 * np.pi * fine)) ** 2) == pytest.approx(3 / 2)


def test_what_the_two_estimators_show():
    update = mean_curves.two_estimators().update
    coarse = stated(UNIT, "At $p = #$ the best dimension is #, with a risk of # against # for the steps")
    fine, steps = stated(
        UNIT, "At $p = #$ the staircase has more steps, each as noisy as before, and its risk is still #."
    )
    least, best = stated(UNIT, "and falls to #, at $D = #$")
    for p, D, by_waves, by_steps in coarse, (fine, best, least, steps):
        assert shown(update(0.0, p, D), "steps #, of the projection #.") == [by_steps, by_waves]
        assert mean_curves.DIMENSIONS[mean_curves.risks(p, 0.0)[1].argmin()] == D
    for p in 16, 32, 64, 128, 256:
        steps, waves = mean_curves.risks(p, 4.0)
        assert steps < waves.min()


def test_what_the_weather_shows():
    Y, t, _ = mean_curves.weather_curves("precipitation")
    assert [len(Y)] == quoted(UNIT, "return to the # Canadian stations")
    assert [Y.shape[1], len(t)] == quoted(
        UNIT, "so that $p = #$, and try to predict the stations' average on the # hidden"
    )
    enough, least, steps, until = stated(
        UNIT,
        "# functions are enough: the error falls to #, against # for the steps, and stays there until $D = #$",
    )
    update = mean_curves.rainfall().update
    first, last, through_all = (
        shown(update(D), "steps #, of the projection #.")
        for D in (enough, until, *stated(UNIT, "At $D = #$ they pass through"))
    )
    assert (first, through_all) == ([steps, least], [steps, steps])
    assert last[1] == pytest.approx(least, abs=0.0015)
    output = demo(UNIT, "sampling =").output
    steps, waves, sampling = shown(output, "temperature: steps #, projection #, sampling #")
    assert stated(UNIT, "by a factor of more than #.")[0] * waves < steps < sampling
