"""The results of the 2020 exam, its keys, and the numbers that its prose quotes."""

import re

import numpy as np
import pytest
from scipy import integrate, optimize, stats

from course_kit import paths
from course_kit.check.bank import load_bank
from course_kit.explore.exam_2020 import shannon, stein
from course_lib import penalized, wavelets
from tests.units.prose import assert_points_are_as_announced, demo, quoted, shown, stated

UNIT = "exam_2020"
BANK = load_bank(UNIT)
NODES, WEIGHTS = np.polynomial.hermite_e.hermegauss(40)
WEIGHTS = WEIGHTS / WEIGHTS.sum()


def key(name):
    return BANK.exercises[name].reference


def integral(f, low, high, **options):
    return integrate.quad(f, low, high, limit=200, **options)[0]


def density(x, mean=0, sigma=1):
    return np.exp(-(((x - mean) / sigma) ** 2) / 2) / (sigma * np.sqrt(2 * np.pi))


def gaussian_mean(f, mean, sigma, corners=None):
    return integral(
        lambda x: f(x) * density(x, mean, sigma), mean - 9 * sigma, mean + 9 * sigma, points=corners
    )


def slopes_of(F, x, step=1e-5):
    return np.diag([F(x + e) - F(x - e) for e in step * np.eye(len(x))]) / (2 * step)


def inverse_transform(transform, t, edge, **options):
    return integral(lambda xi: (transform(xi) * np.exp(1j * t * xi)).real, -edge, edge, **options) / (
        2 * np.pi
    )


def bias_of_c(rule, slope, beta, sigma, corners):
    """The risk less the mean of C, for one coordinate."""

    def gap(x):
        c = key("risk_estimate")(np.array([x]), rule(x), slope(x), sigma)
        return (rule(x) - beta) ** 2 - c

    return gaussian_mean(gap, beta, sigma, corners)


def test_the_stated_points():
    assert_points_are_as_announced(BANK)


def test_each_question_of_the_paper_has_a_solution():
    labels = re.findall(r"\*\*(E\d [\d(a-c)]+)\.\*\*", paths.student_notebook(UNIT).read_text("utf-8"))
    assert len(set(labels)) == len(labels) == 20
    assert all(BANK.worked_solution(label) for label in labels)


def test_the_criterion_separates_and_the_rule_minimises_it():
    x, beta, lam = np.array([3.0, -0.4, -2]), np.array([1.0, 0, -5]), 0.7
    criterion, lasso = key("lasso_criterion"), penalized.lasso(np.eye(3), x, 2 * lam)
    assert criterion(x, lasso.coef, lam) == pytest.approx(lasso.objective)
    assert key("two_prices")(x, lam, lam) == pytest.approx(lasso.coef)
    change = criterion(x, beta + np.array([0, -2, 0]), lam) - criterion(x, beta, lam)
    assert key("one_move")(-2, x[1], lam) == pytest.approx(change)
    x, t = np.linspace(-4, 4, 17), np.linspace(-5, 5, 1001)[:, None]
    best = np.argmin((x - t) ** 2 + 2 * 2 * t.clip(0) + 2 * 0.5 * (-t).clip(0), axis=0)
    assert key("two_prices")(x, 2, 0.5) == pytest.approx(t[best, 0])


@pytest.mark.parametrize("x", [-1.3, 0.0, 0.8])
def test_the_slope_and_the_tail_weights(x):
    slope = slopes_of(lambda x: stats.norm.logpdf(x, 0.5, 1.7), np.array([x]))[0]
    assert key("relative_slope")(x, 0.5, 1.7) == pytest.approx(slope)
    tails = integral(lambda t: t * density(t, 0, 1.7), x, np.inf), integral(lambda t: t / 6, x, 3)
    assert key("tail_weights")(x, 1.7, 3) == pytest.approx(tails)


@pytest.mark.parametrize("a", [-2.5, 0.4])
def test_the_smooth_step(a):
    assert key("smooth_step")(a) == pytest.approx(gaussian_mean(lambda z: z * stats.norm.cdf(a * z), 0, 1))


def test_the_steps_of_the_lemma_for_the_exponential():
    half = integral(lambda x: np.exp(x) * density(x), 0, 12)
    assert half == pytest.approx(integral(lambda t: t * density(t) * (np.exp(t) - 1), 0, 12))
    assert half != pytest.approx(integral(lambda t: t * density(t) * np.exp(t), 0, 12))
    assert WEIGHTS @ np.exp(NODES) == pytest.approx(WEIGHTS @ (NODES * np.exp(NODES)))


def test_question_3_and_the_unbiased_estimate_in_two_dimensions():
    beta, sigma, z = np.array([0.7, -1.2]), 0.6, np.array([0.3, 2])
    slopes = slopes_of(lambda u: (beta + sigma * u) / np.sum((beta + sigma * u) ** 2), z)
    assert key("noise_slopes")(beta, sigma, z) == pytest.approx(slopes)
    frozen = WEIGHTS @ (NODES * np.sin(1.4 * (beta[0] + sigma * NODES)))
    assert key("others_frozen")(1.4, beta[0], sigma) == pytest.approx(frozen)

    xs = beta + sigma * np.stack(np.meshgrid(NODES, NODES), axis=-1).reshape(-1, 2)
    weights, squares = np.outer(WEIGHTS, WEIGHTS).ravel(), np.sum(xs**2, axis=1, keepdims=True)
    fits = xs * squares
    assert key("noise_followed")(beta, sigma) == pytest.approx(weights @ ((xs - beta) * fits))
    cs = [key("risk_estimate")(*row, sigma) for row in zip(xs, fits, squares + 2 * xs**2, strict=True)]
    assert weights @ cs == pytest.approx(weights @ np.sum((fits - beta) ** 2, axis=1))


@pytest.mark.parametrize("sigma", [0.6, 3.0])
def test_tuned_pull_and_factor(sigma):
    x = np.array([1.0, -2, 0.5, 3, 1])

    def least(family, high):
        def c(value):
            return key("risk_estimate")(x, family(value, x), slopes_of(lambda x: family(value, x), x), sigma)

        return optimize.minimize_scalar(c, bounds=(0, high))

    pull = least(lambda c, x: (1 - c / (x @ x)) * x, 100)
    assert key("best_pull")(5, sigma) == pytest.approx(
        (pull.x, (5 * sigma**2 - pull.fun) * (x @ x)), rel=1e-3
    )
    assert key("tuned_factor")(x, sigma) == pytest.approx(least(lambda w, x: w * x, 1).x, abs=1e-4)


@pytest.mark.parametrize(("beta", "lam", "sigma"), [(0, 1, 1), (1.3, 2, 0.8), (-2, 0.7, 1.9)])
def test_corners_are_harmless_and_jumps_are_not(beta, lam, sigma):
    def bias(rule, slope):
        return bias_of_c(rule, slope, beta, sigma, [-lam, lam])

    garrote = bias(lambda x: x - lam**2 / x if abs(x) > lam else 0, lambda x: key("garrote_slope")(x, lam))
    assert garrote == pytest.approx(0, abs=1e-8)
    hard = bias(lambda x: x * (abs(x) > lam), lambda x: abs(x) > lam)
    assert sigma**2 * key("jump_bias")(beta / sigma, lam / sigma) == pytest.approx(hard)
    corners = [-0.5, lam]
    risk = gaussian_mean(lambda x: (key("two_prices")(x, lam, 0.5) - beta) ** 2, beta, sigma, corners)
    mean = gaussian_mean(
        lambda x: key("two_price_sure")(np.array([x]), lam, 0.5, sigma), beta, sigma, corners
    )
    assert mean == pytest.approx(risk)


def test_what_sure_promises():
    assert [key("jump_bias")(0, 1)] == quoted(UNIT, r"the bias is $#\sigma^2$")
    x = np.random.default_rng(0).normal(size=(4000, 1))
    assert key("two_price_sure")(x[:, 0], 1, 1, 2) == pytest.approx(wavelets.sure(x[:, 0], 1, 2))
    assert wavelets.sure(np.zeros(3), 1.0) == -3
    chosen = wavelets.sure_threshold(x)[:, None]
    least = np.minimum(x**2, chosen**2) + 2 * (np.abs(x) > chosen) - 1
    assert least.mean() < 0 < np.mean(penalized.soft_threshold(x, chosen) ** 2)
    thresholds = [wavelets.sure_threshold(2 * x.reshape(-1, 20), sigma) for sigma in (0.5, 1, 1.5, 2, 3)]
    assert np.diff(thresholds, axis=0).min() >= 0
    uniform = integral(lambda u: u * key("two_prices")(u, 0.5, 0.5) / 2, -1, 1, points=[-0.5, 0.5])
    covariance, slope = stated(UNIT, "these are $#a^2/48$ and $#a^2/48$")
    assert [uniform, 1 / 3 * 1 / 2] == pytest.approx([covariance / 48, slope / 48])


def test_what_the_shrinkage_explorer_shows():
    risks = np.array([stein.pulled_risks(10, distance) for distance in (0.0, 3.0, 6.0, 12.0)])
    assert set(risks.argmin(axis=1)) == {8}
    at_zero = shown(stein.shrinkage().update(8), "# when the truth is 0")
    assert at_zero == pytest.approx(stated(UNIT, "the risk is # of that of $X$"), abs=0.01)
    assert risks[:, 1:16].max() < 1 < risks[:, 17:].min()


def test_what_the_sure_explorer_shows():
    soft, hard = (
        np.array([stein.curves(rule, *stein.sparse_sample(50, seed)) for seed in range(1, 11)])
        for rule in stein.RULES
    )
    chosen = soft[:, 0].argmin(axis=1)
    update = stein.estimated_error().update
    real, sample, *errors = stated(UNIT, "With # non-zero means, sample # announces # for a true #.")
    assert shown(update("soft", real, sample), "announces #; the truth is #.") == errors
    assert soft[0, 1, chosen[0]] - soft[0, 1].min() < 0.005
    assert np.all(np.diff([stein.mean_curves("soft", real)[0].argmin() for real in (10, 50, 100)]) < 0)
    assert (
        np.max(soft[np.arange(10), 1, chosen] - soft[:, 1].min(axis=1))
        < stated(UNIT, "loses less than # to")[0]
    )
    choice, best = stated(
        UNIT, r"about $\lambda = #$ in every sample, far below the best value, which is near #"
    )
    assert stein.THRESHOLDS[hard[:, 0].argmin(axis=1)] == pytest.approx(choice)
    claimed, true = stein.mean_curves("hard", 50)
    assert stein.THRESHOLDS[true.argmin()] == pytest.approx(best)
    jumps = [0.9 * key("jump_bias")(0, lam) + 0.1 * key("jump_bias")(3, lam) for lam in stein.THRESHOLDS]
    assert true - claimed == pytest.approx(jumps, abs=0.03)
    assert np.subtract(*stein.mean_curves("soft", 50)) == pytest.approx(0, abs=0.03)


def test_the_halves_of_the_gene_study_differ_less_than_the_model_says():
    run = demo(UNIT, "def gene_scores")
    first, second = run.first, run.second
    assert list(run.genes.shape[::-1]) == quoted(UNIT, "measured # genes in # men")
    raw, _, tuned, nothing = np.loadtxt(run.output.splitlines()[1:])[:, 2:]
    assert [int(min(raw / tuned))] == stated(UNIT, "of the raw scores by # or more")
    assert (tuned < nothing).all() and (nothing < 1.3 * tuned).all()
    (errors,) = stated(UNIT, "misses that by # standard errors")
    # Under the model, each squared difference has mean 2 and variance 8.
    assert (np.mean((first - second) ** 2) - 2) / np.sqrt(8 / 6033) == pytest.approx(-errors, abs=0.25)


@pytest.mark.parametrize("t", [0, 0.7, -2.2])
def test_inverse_transforms(t):
    band = inverse_transform(lambda xi: abs(xi) >= 1, t, 2.5, points=[-1, 1])
    assert key("from_band")(t, 1, 2.5) == pytest.approx(band)
    for j in -1, 0, 2:
        nearest = inverse_transform(lambda xi: np.exp(-abs(xi)), t, np.pi / 2**j, points=[0])
        assert key("nearest_value")(j, t) == pytest.approx(nearest)
        edges = np.array([-np.pi, np.pi]) / 2**j
        atom = inverse_transform(lambda xi, j=j: key("atom_transform")(xi, j, 3), t, 8, points=edges)
        assert atom == pytest.approx(2 ** (-j / 2) * np.sinc(t / 2**j - 3), abs=1e-8)


def test_the_series_rebuilds_the_spectrum_and_the_samples_the_function():
    k = np.arange(-5000, 5001)
    a = np.array([key("series_coefficient")(index) for index in k.tolist()])
    assert a @ np.exp(-1j * k * 0.9) == pytest.approx(0.9j, abs=1e-3)
    assert a @ a == pytest.approx(np.pi**2 / 3, abs=1e-3)
    t = np.array([0.3, -1.7])
    for j in -1, 0, 1:
        # The square of φ(t/4) lies in V₁.
        rebuilt = key("rebuild")(np.sinc(2.0**j * k / 4) ** 2, j, t + 5000 * 2.0**j)
        assert rebuilt == pytest.approx(np.sinc(t / 4) ** 2)


def test_norms_measured_in_time():
    t = np.arange(-4000, 4000, 0.125)
    bump = 1 / (np.pi * (1 + t**2))
    for j in 0, 2:
        error = np.sum((bump - key("nearest_value")(j, t)) ** 2) / 8
        assert key("fine_error")(j, 1) == pytest.approx(error, rel=1e-3)
        assert key("fine_error")(j + 1, 2) == pytest.approx(error / 2, rel=1e-3)
    c, r = key("coarse_decay")(-3)
    coarse = -3 * key("nearest_value")(12, 1024 * t)
    assert np.sqrt(128 * coarse @ coarse) == pytest.approx(c * r**12, rel=2e-3)
    for h in 0.4, 1, -2.5:
        assert key("overlap")(h) == pytest.approx(np.sinc(t) @ np.sinc(t - h) / 8, abs=1e-4)


def test_life_in_a_band():
    t, samples = np.arange(-1024, 1024, 0.125), np.array([1.0, -2, 0.5])

    def share_outside(values):
        return np.sum((values - wavelets.shannon_projection(values, 0, 0.125)) ** 2) / np.sum(values**2)

    f = key("rebuild")(samples, 0, t)
    assert share_outside(key("rebuild")(samples, 0, t - 1 / 3)) < 1e-3
    assert min(share_outside(np.sinc(t) ** 2), share_outside(np.abs(np.sinc(t)))) > 0.02
    assert np.linalg.norm(np.gradient(f, t)) < np.pi * np.linalg.norm(f)
    assert f @ f / 8 == pytest.approx(samples @ samples, rel=1e-3)


def test_what_the_shannon_explorers_show():
    def rebuilt(share, j):
        grid = np.arange(0, 64.1, 2.0**j)
        return key("rebuild")(shannon.packet(grid, share * np.pi), j, shannon.WINDOW)

    (safe,) = stated(UNIT, r"Up to $\omega = #\pi$ the two curves")
    fast, slow = stated(UNIT, r"At $#\pi$ it is the very curve that you saw at $#\pi$")
    for share, j, seen in (safe, 0, safe), (fast, 0, slow), (fast, -1, fast):
        assert rebuilt(share, j) == pytest.approx(shannon.packet(shannon.WINDOW, seen * np.pi), abs=1e-4)

    def missed(shape, j):
        return 1 - shannon.projection(shape, j)[1]

    box, tent = stated(UNIT, "divides it by about # for the box and by about # for the tent")
    assert missed("box", -3) / missed("box", -4) == pytest.approx(box, abs=0.05)
    assert missed("tent", -3) / missed("tent", -4) == pytest.approx(tent, abs=0.2)
    assert abs(missed("bell", *stated(UNIT, "below a millionth at $j = #$"))) < 1e-6
    assert shown(shannon.rungs().update("box", -4), "projection: #.") == quoted(
        UNIT, "a peak of about # beside"
    )


def test_what_sure_makes_of_the_heartbeat():
    _, distance, sure, true = np.loadtxt(demo(UNIT, "nudge =").output.splitlines()[1:]).T
    assert [distance.argmin()] == stated(UNIT, "would choose $j = #$")
    best, kept, left = stated(
        UNIT, "both are least at $j = #$. # of the frequencies leaves about # of the error"
    )
    assert sure.argmin() == true.argmin() == best and kept == 2**-best
    assert true[best] / true[0] == pytest.approx(left, rel=0.1)
    assert sure == pytest.approx(true, rel=0.06)
