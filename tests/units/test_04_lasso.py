"""The theorems of the Lasso chapter, its keys, and the numbers that its prose quotes."""

import numpy as np
import pytest
from scipy import integrate, optimize, stats

from course_kit.check.bank import load_bank
from course_kit.explore import lasso as explore
from course_kit.explore.lasso.theory import spikes_and_signs
from course_kit.verify.bench import Bench
from course_lib import datasets, penalized
from tests.units.prose import demo, quoted, shown, stated

UNIT = "04_lasso"
BANK = load_bank(UNIT)


def on_the_event(seed, X):
    """A sparse truth, the least λ for which the event holds, the Lasso there, and a sparse competitor."""
    rng = np.random.default_rng(seed)
    truth, rival = np.zeros((2, X.shape[1]))
    truth[:3] = rng.normal(0, 10, 3)
    rival[:2] = truth[:2] + rng.normal(size=2)
    noise = rng.normal(size=len(X))
    lam = 4 * np.abs(X.T @ noise).max()
    return truth, rival, lam, penalized.lasso(X, X @ truth + noise, lam).coef


def squared(vector):
    return vector @ vector


@pytest.mark.parametrize("seed", range(20))
def test_slow_bounds_and_theorem_10(seed):
    X = np.random.default_rng(100 + seed).normal(size=(30, 8))
    truth, rival, lam, fit = on_the_event(seed, X)
    error, kappa = squared(X @ (fit - truth)), np.linalg.eigvalsh(X.T @ X)[0]
    for b in truth, rival:
        approximation = squared(X @ (b - truth))
        assert error + lam / 2 * np.abs(fit).sum() <= approximation + 1.5 * lam * np.abs(b).sum()
        assert error <= 3 * approximation + 8 * lam**2 * np.count_nonzero(b) / kappa
    assert np.abs(fit - truth).sum() <= 4 * lam * 3 / kappa


@pytest.mark.parametrize("seed", range(10))
def test_theorem_11_with_more_columns_than_rows(seed):
    X = spikes_and_signs(256)
    truth, rival, lam, fit = on_the_event(seed, X)
    for b, s in (truth, 3), (rival, 2):
        bound = squared(X @ (b - truth)) + 9 * lam**2 * s / (16 * (1 - 3 * s / 16) ** 2)
        assert squared(X @ (fit - truth)) <= bound
    assert np.abs(fit - truth).sum() <= lam * 3 / (1 - 9 / 16) ** 2


def test_safe_lambda_covers_the_noise_with_little_to_spare():
    sigma, n, p, risk = 2.0, 50, 300, 0.05
    level = BANK.exercises["safe_lambda"].reference(sigma, n, p, risk) / 4
    assert risk / 10 < p * 2 * stats.norm.sf(level, scale=sigma * np.sqrt(n)) < risk


def test_one_column_agrees_with_the_general_solver():
    exercise = BANK.exercises["one_column"]
    for x, r, lam in (case.values() for case in exercise.cases(np.random.default_rng(0))):
        assert exercise.reference(x, r, lam) == pytest.approx(penalized.lasso(x[:, None], r, lam).coef[0])


def test_the_steepest_tangent_is_the_rate_at_which_the_norm_changes():
    exercise, step = BANK.exercises["steepest_tangent"], 1e-9
    for b, h in (case.values() for case in exercise.cases(np.random.default_rng(0))):
        rate = np.sum(np.abs(b + step * h) - np.abs(b)) / step
        assert exercise.reference(b, h) == pytest.approx(rate, abs=1e-4)


def test_corner_radius_is_where_the_second_coefficient_appears():
    knots = penalized.lasso_knots(np.eye(2), [4.5, 1.2])
    assert np.abs(knots.coefs[1]).sum() == pytest.approx(BANK.exercises["corner_radius"].reference(4.5, 1.2))


def test_laplace_posterior_mode_is_the_lasso():
    sigma, tau, z = 1.5, 2.0, 4.0
    prior = stats.laplace(scale=tau / np.sqrt(2))
    assert prior.var() == pytest.approx(tau**2)
    mode = optimize.minimize_scalar(lambda b: -prior.logpdf(b) - stats.norm.logpdf(z, b, sigma)).x
    lam = BANK.exercises["laplace_lambda"].reference(sigma, tau)
    assert penalized.lasso([[1.0]], [z], lam).coef[0] == pytest.approx(mode, abs=1e-6)


def test_gaussian_posterior_by_quadrature():
    x, y, sigma, tau = np.array([1.0, 2.0]), np.array([0.5, 3.0]), 1.5, 0.7

    def moment(k):
        return integrate.quad(
            lambda b: b**k * stats.norm.pdf(b, 0, tau) * stats.norm.pdf(y, x * b, sigma).prod(), -9, 9
        )[0]

    mean = moment(1) / moment(0)
    lam, covariance = BANK.exercises["gaussian_posterior"].reference(x[:, None], sigma, tau)
    assert penalized.ridge(x[:, None], y, lam).coef[0] == pytest.approx(mean)
    assert covariance[0, 0] == pytest.approx(moment(2) / moment(0) - mean**2)


def test_sample_size_meets_the_target():
    s, p, sigma, c, phi, target = 5, 1000, 2.0, 6.0, 0.5, 0.3
    n = BANK.exercises["sample_size"].reference(s, p, sigma, c, phi, target)
    lam = c * sigma * np.sqrt(n * np.log(p))
    assert 9 * lam**2 * s / (16 * n * phi) / n == pytest.approx(target)


def test_what_the_text_says_of_the_diabetes_path():
    data = penalized.standardize(*datasets.diabetes())
    knots = penalized.lasso_knots(data.X, data.y)
    r_squared = [1 - squared(data.y - data.X @ coef) / squared(data.y) for coef in knots.coefs]
    assert [r_squared[4], r_squared[-1]] == quoted(UNIT, "raise $R^2$ from # to #.")
    assert data.names[np.abs(knots.coefs[1]).argmax()] == "bmi"
    assert data.names[np.abs(knots.coefs[-1]).argmax()] == "s1"
    s3 = knots.coefs[:, data.names.index("s3")]
    assert s3.min() < 0 < s3[-1]
    run = demo(UNIT, "lam=8000")
    assert [len(run.fit.coef), len(run.fit.support)] == quoted(
        UNIT, "keeps all # variables; the Lasso keeps #."
    )


def test_what_the_text_says_of_the_simulations():
    safe = {p: 4 * np.sqrt(2 * np.log(p / 0.05)) for p in (16, 512, 4096)}
    assert [safe[4096] / safe[16]] == quoted(UNIT, "by a factor of only #.")
    assert [safe[512]] == quoted(UNIT, "the safe value of #.")
    update = explore.noise_level().update
    (narrow,), (wide,) = (
        shown(update(p, 0), "λ = # is enough") for p in stated(UNIT, "goes from # to #, by what")
    )
    assert [wide / narrow] == quoted(UNIT, "by a factor of only #.")
    update, lams = explore.bounds().update, np.geomspace(2.5, 60, 36)
    errors = np.array([shown(update(lam, 2, 15), "Mean error #.")[0] for lam in lams])
    assert [lams[errors == errors.min()].mean()] == quoted(UNIT, r"is smallest near $\lambda = #$")


def test_what_the_text_says_of_the_gasolines():
    run = demo(UNIT, "datasets.gasoline", "locked =", "rivals =")
    X, y, locked, train, top, cv = (
        run.spectra.to_numpy(),
        run.octane.to_numpy(),
        run.locked,
        run.train,
        run.top,
        run.cv,
    )
    assert list(X.shape) == quoted(UNIT, "the spectra of # gasolines, at # wavelengths")
    assert [np.sum(~locked)] == quoted(UNIT, "is done on the other #.")
    fit = penalized.lasso(train.X, train.y, cv.one_se_lam)
    mean, least_norm, lasso = (
        np.sqrt(np.mean((y[locked] - train.predict(X[locked], coef)) ** 2)) for coef in run.rivals.values()
    )
    caption = explore.tuning(run.X_train, run.y_train).update(cv.one_se_lam)
    assert shown(caption, "with # of # columns") == [len(fit.support), X.shape[1]]
    assert [len(fit.support), X.shape[1]] == quoted(UNIT, "with # sensors instead of #.")
    assert [cv.one_se_lam, len(fit.support)] == quoted(UNIT, r"about $\lambda = #$, where # wavelengths")
    newcomers = np.setdiff1d(penalized.lasso(train.X, train.y, top / 1000).support, fit.support)
    assert np.mean(900 + 2 * newcomers > stated(UNIT, "most of them beyond # nm")) > 0.5
    count, error, times = stated(
        UNIT, "# wavelengths predict the engine's verdict to about # of a point, # times"
    )
    assert count == len(fit.support)
    assert least_norm <= lasso == pytest.approx(error, abs=0.02)
    assert times < mean / lasso < times + 1
    assert [np.median(np.diag(np.corrcoef(X.T), 1))] == quoted(UNIT, "have a correlation of #.")

    rng, kept = np.random.default_rng(0), np.zeros(401)
    for rows in (rng.choice(60, size=40, replace=False) for _ in range(100)):
        sample = penalized.standardize(X[rows], y[rows])
        coef = penalized.lasso(sample.X, sample.y, cv.one_se_lam).coef
        on_the_edge = np.abs(2 * (sample.y - sample.X @ coef) @ sample.X) > cv.one_se_lam * (1 - 1e-6)
        assert np.linalg.matrix_rank(sample.X[:, on_the_edge]) == on_the_edge.sum()
        kept += coef != 0
    assert kept.max() < 100


@pytest.mark.parametrize(("sweeps", "passes"), [(20, False), (40, True)])
def test_the_verdict_on_a_fixed_number_of_sweeps_does_not_depend_on_the_seed(sweeps, passes):
    bench = Bench(UNIT)
    solver = bench.replacing("lasso_cd", bench.answers["lasso_cd"].replace("range(1000)", f"range({sweeps})"))
    assert {bench.verdict("lasso_cd", solver, str(seed)).credit for seed in range(8)} == {passes}
