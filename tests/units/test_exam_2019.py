"""The results of the 2019 exam, its keys, and the numbers that its prose quotes."""

from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import integrate, stats

from course_kit.check.bank import load_bank
from course_kit.check.kinds import Choice
from course_kit.explore.exam_2019 import regression, thresholding
from course_kit.verify.bench import Bench
from course_lib import datasets, penalized, smoothers, wavelets
from tests.units.prose import assert_points_are_as_announced, demo, quoted, shown, stated

UNIT = "exam_2019"
BANK = load_bank(UNIT)
X = np.random.default_rng(0).normal(size=(5, 3)) + 1
BETA, SIGMA, LAM = np.array([2.0, -1, 0.5]), 1.5, 0.8
MU, U = np.linalg.eigh(X.T @ X)
TAIL = np.sqrt(2 / np.pi)


def key(name):
    return BANK.exercises[name].reference


def gaussian_grid(n):
    """Points and weights that integrate polynomials of degree 5 exactly against N(0, I)."""
    nodes, weights = np.polynomial.hermite_e.hermegauss(3)
    points = np.array(list(product(nodes, repeat=n)))
    return points, np.prod(list(product(weights / weights.sum(), repeat=n)), axis=1)


Z, WEIGHTS = gaussian_grid(5)
NOISE = SIGMA * Z
Y = X @ BETA + NOISE


def ridge_fits(lam, guess=(0, 0, 0)):
    """Ridge at each point of the grid, as least squares on an augmented design."""
    responses = np.hstack([Y, np.tile(np.sqrt(lam) * np.array(guess), (len(Y), 1))])
    return np.linalg.lstsq(np.vstack([X, np.sqrt(lam) * np.eye(3)]), responses.T)[0].T


def ridge_risk(lam):
    return WEIGHTS @ np.sum((ridge_fits(lam) - BETA) ** 2, axis=1)


def test_the_opening_table_counts_the_points():
    exercises = BANK.exercises.values()
    assert_points_are_as_announced(BANK)
    assert 4 * sum(isinstance(e, Choice) for e in exercises) <= len(exercises)


def test_noise_energy():
    energy = np.sum(NOISE**2, axis=1)
    assert_allclose(
        key("noise_energy")(5, SIGMA), (WEIGHTS @ energy, np.cov(energy, aweights=WEIGHTS, ddof=0))
    )


def test_both_estimates_are_unbiased_for_a_biased_nonlinear_fit():
    fitted = 0.3 * Y**2 - np.roll(Y, 1, axis=1) + 2
    covariances = WEIGHTS @ (fitted * NOISE)
    df, risk = covariances.sum() / SIGMA**2, WEIGHTS @ np.sum((fitted - X @ BETA) ** 2, axis=1)
    on_new_data = WEIGHTS @ np.sum((Y[:, None] - fitted) ** 2, axis=2) @ WEIGHTS
    estimates = [key("two_errors")(y, g, SIGMA, df) for y, g in zip(Y, fitted, strict=True)]
    assert_allclose(WEIGHTS @ estimates, (risk, on_new_data))

    spread = np.sqrt(WEIGHTS @ (fitted - WEIGHTS @ fitted) ** 2)
    crossed = key("cross_term")(SIGMA, WEIGHTS @ fitted - X @ BETA, spread, covariances / (SIGMA * spread))
    assert_allclose(crossed, WEIGHTS @ (NOISE * (Y - fitted)))


@pytest.mark.parametrize("design", [X, np.column_stack([X, X[:, 0] - X[:, 1]])])
def test_least_squares_covariances(design):
    covariances = WEIGHTS @ ((design @ np.linalg.lstsq(design, Y.T)[0]).T * NOISE)
    assert_allclose(key("fit_covariances")(X, SIGMA), covariances)
    assert_allclose(key("least_squares_df")(design), covariances.sum() / SIGMA**2)


def test_ridge_moments():
    fits = ridge_fits(LAM)
    mean, covariance = WEIGHTS @ fits, np.cov(fits.T, aweights=WEIGHTS, ddof=0)
    guess = np.array([1.0, 3, -2])
    assert_allclose(key("mean_matrix")(X, LAM) @ BETA, mean)
    assert_allclose(key("bias_towards")(X, BETA, guess, LAM), WEIGHTS @ ridge_fits(LAM, guess) - BETA)
    assert_allclose(key("ridge_covariance")(X, SIGMA, LAM), covariance)
    assert_allclose(U.T @ covariance @ U, np.diag(SIGMA**2 * MU / (MU + LAM) ** 2), atol=1e-12)
    assert_allclose(key("risk_from_moments")(mean, covariance, BETA), ridge_risk(LAM))
    assert_allclose(
        key("ridge_terms")(MU, BETA @ U, SIGMA, LAM), (np.sum((mean - BETA) ** 2), covariance.trace())
    )


def test_ridge_extremes():
    bias_map = key("mean_matrix")(X, LAM) - np.eye(3)
    assert_allclose(key("worst_bias")(MU, LAM, 3), (3 * np.linalg.norm(bias_map, 2)) ** 2)
    mus = np.arange(1, 300) / 100
    variances = np.diag(key("ridge_covariance")(np.diag(np.sqrt(mus)), SIGMA, LAM))
    assert_allclose(key("noisiest_direction")(SIGMA, LAM), (mus[variances.argmax()], variances.max()))
    slope = (ridge_risk(1e-7) - ridge_risk(0)) / 1e-7
    assert_allclose(key("initial_slope")(MU, BETA @ U, SIGMA), slope, rtol=1e-4)


def test_ridge_facts():
    assert np.linalg.norm(key("mean_matrix")(X, LAM), 2) < 1
    assert_allclose(key("mean_matrix")(np.array([[1.0, 0], [1, 1], [0, 1]]), 2)[:, 0], [7 / 15, 2 / 15])
    assert sum(smoothers.ridge_risk_terms(X, 1e5 * BETA, SIGMA, 1e-3)) > ridge_risk(0)
    assert not np.allclose(smoothers.ridge_hat(X, LAM), smoothers.ridge_hat(X * [2, 1, 1], LAM))
    assert (np.diff([ridge_risk(lam) for lam in np.linspace(0, SIGMA**2 / (BETA @ BETA), 9)]) < 0).all()
    slope = 2 * np.sum(MU * (LAM * (BETA @ U) ** 2 - SIGMA**2) / (MU + LAM) ** 3)
    assert_allclose(slope, (ridge_risk(LAM + 1e-5) - ridge_risk(LAM - 1e-5)) / 2e-5, rtol=1e-6)


def test_the_tail_constant_is_the_best():
    x = np.geomspace(0.01, 1000, 200)
    ratios = 2 * x * np.exp(stats.norm.logsf(x) + x**2 / 2)
    assert key("tail_constant")() - 1e-5 < ratios.max() <= key("tail_constant")()
    assert [key("tail_constant")()] == quoted(UNIT, r"\sqrt{2/\pi} \approx #$")
    for phrase in r"$C_A \approx #$", r"\sqrt{6/\sqrt\pi} \approx #.":
        assert [np.sqrt(6 / np.sqrt(np.pi))] == quoted(UNIT, phrase)
    # At large x, round-off in the exponent exceeds the gap to the lower bound.
    assert (ratios / TAIL >= 1 / (1 + x**-2))[x < 30].all()


def test_multiplied_risk():
    errors = 0.3 * (2 + SIGMA / 3 * Z[:, 0]) - 2
    assert_allclose(key("multiplied_risk")(2, 0.3, SIGMA, 9), WEIGHTS @ errors**2)


def test_three_parts_add_up_to_the_error_of_the_function():
    f, level = wavelets.donoho_johnstone("doppler", 32), np.repeat([-1, 0, 1, 2], [4, 4, 8, 16])
    beta = wavelets.dwt(f, "db2", 3)
    observed = beta + 0.2 * np.random.default_rng(0).normal(size=(20000, 32))
    kept = (level == -1) | ((level <= 1) & (np.abs(observed) > 0.4))
    errors = np.sum((wavelets.idwt(observed * kept, "db2", 3) - f) ** 2, axis=1)
    assert abs(errors.mean() - sum(key("three_parts")(beta, level, 1, 0.4, 0.2))) < 4 * stats.sem(errors)


@pytest.mark.parametrize(("a", "b"), [(0.5, 2), (0.2, 3.5)])
def test_accidents_need_just_that_much_noise(a, b):
    beta, x = np.meshgrid(*[np.arange(-400, 401) / 100] * 2)
    noise = np.abs(x - beta)
    least = noise[(abs(beta) <= a) & (abs(x) > 1)].min(), noise[(abs(beta) > b) & (abs(x) <= 1)].min()
    assert_allclose(np.subtract(least, key("accidents")(a, b)), 0.01)


@pytest.mark.parametrize(("n", "gamma"), list(product([8, 1024, 65536], [1.01, 2, 8])))
def test_every_step_of_questions_4_and_5(n, gamma):
    """In units of τ."""
    log_n, eta = np.log(n), np.sqrt(2 * gamma * np.log(n))
    beta = eta * (np.arange(501) / 100)
    A, B, C, D = thresholding.bound_terms(beta, eta)
    benchmark = np.minimum(log_n, beta**2)
    assert_allclose(A, 2 * integrate.quad(lambda t: t**2 * stats.norm.pdf(t), eta / 2, 40, epsabs=0)[0])
    assert (wavelets.hard_threshold_risk(beta, eta) <= A + B + C + D).all()
    missed = np.array([key("missed_bound")(size, 1, gamma, n, TAIL) for size in beta])
    assert_allclose(missed, beta**2 / n**gamma / np.sqrt(np.pi * gamma * log_n))
    assert (missed >= D).all()
    assert A[0] <= np.sqrt(6 / np.sqrt(np.pi)) * (gamma * log_n) ** -0.25 * n ** (-gamma / 8)
    assert_allclose(np.max(B[1:] / benchmark[1:]), key("bias_constant")(2, gamma))
    assert (benchmark >= C).all()
    assert (2 * n ** (-gamma / 8) >= A).all() and (beta**2 / n >= D).all()
    # The two false steps.
    assert A[0] > 2 * beta[0] ** 2 / n
    assert thresholding.bound_terms(np.array([10.0 * n**gamma]), eta)[3] > 3


def test_other_cuts():
    u, gamma, b = 0.7, 3.0, 1.5
    log_n = np.array([200, 201])
    x = u * np.sqrt(2 * gamma * log_n)
    orders = np.sqrt(3 * stats.chi2.sf(x**2, 1)), stats.chi2.sf(x**2, 3)
    assert_allclose(key("alarm_exponents")(u, gamma), -np.diff(np.log(orders)).ravel(), atol=0.005)
    square = u**2 * 2 * gamma * np.log(10**18)
    assert 0.99 < stats.chi2.sf(square, 1) / key("missed_bound")(1, u, gamma, 10**18, TAIL) < 1
    beta = np.linspace(0.01, b * np.sqrt(2 * gamma * 5), 100)
    assert_allclose(key("bias_constant")(b, gamma), np.max(beta**2 / np.minimum(5, beta**2)))


@pytest.mark.parametrize(("gamma", "a"), [(1.25, 0.5), (8, 0.5), (2, 0.1)])
def test_least_log_n_is_the_boundary(gamma, a):
    def holds(log_n):
        beta = a * np.sqrt(2 * gamma * log_n) * np.linspace(1.0001, 50, 100)
        return np.minimum(log_n, beta**2).min() >= 1

    least = key("least_log_n")(gamma, a)
    assert holds(1.001 * least) and not holds(0.99 * least)


@pytest.mark.parametrize("q", [1, 1.5])
def test_rate(q):
    squares = np.arange(1.0, 1e6) ** (-2 * q)
    low, high = (np.minimum(delta, squares).sum() for delta in (1e-7, 1e-6))
    assert np.log10(high / low) == pytest.approx(key("rate_exponent")(q), abs=0.01)


def test_numbers_quoted_on_the_search():
    largest_square = integrate.quad(lambda t: 1 - stats.chi2.cdf(t, 1) ** 50, 0, 60)[0]
    (announced,) = stated(UNIT, "One parameter, and # degrees of freedom")
    printed = shown(demo(UNIT, "def keep_largest").output, "keep_largest: df = #,")
    assert_allclose([largest_square, regression.keep_largest(0)[0][1], *printed], announced, atol=0.1)
    k, on_noise, signal, on_signal = stated(
        UNIT, "no signal, # parameters cost # degrees of freedom. With a signal of # they cost about #."
    )
    update, strong = regression.search_cost().update, regression.keep_largest(signal)[0]
    assert [round(shown(update(k, s), "df = #. Risk")[0]) for s in (0, signal)] == [on_noise, on_signal]
    (sixth,) = stated(UNIT, "costs nearly # on its own")
    assert sixth - 0.5 < strong[6] - strong[5] < sixth
    assert strong[3] > strong[5]
    for strength in np.arange(11) / 2:
        df, rss, risk = regression.keep_largest(strength)
        assert_allclose(rss - 50 + 2 * df, risk, atol=0.3)
        assert np.argmin(rss + 2 * regression.SIZES) > max(risk.argmin(), 5)


def test_numbers_quoted_on_ridge():
    update, (rho,) = regression.ridge_cloud().update, stated(UNIT, "At a correlation of #, least squares")
    equal, opposite, uncorrelated = (
        shown(update(regression.LAMS[0], *design), "Least squares: #. Best ridge: #,")
        for design in [(rho, 0), (rho, 1), (0, 0)]
    )
    assert equal == quoted(UNIT, "The risk falls from # to #.")
    assert opposite == [equal[0], *quoted(UNIT, "The best risk is then #.")]
    assert uncorrelated == stated(UNIT, "the gain is modest: from # to #.")


def test_ridge_on_the_diabetes_data_moves_the_variance_and_not_the_risk():
    table = np.loadtxt(demo(UNIT, "total chol.").output.splitlines()[1:])
    before, after = table[np.isin(table[:, 0], stated(UNIT, r"From $\lambda = #$ to #, the estimated risk"))]
    assert after[2] == pytest.approx(before[2], rel=0.05)
    assert round(before[3] / after[3]) == 10
    assert (np.abs(after[4:]) < np.abs(before[4:]) / 5).all()


def test_the_cholesterol_columns_make_the_quiet_direction():
    design = penalized.standardize(*datasets.diabetes()).X
    quietest = np.linalg.eigh(design.T @ design)[1][:, 0]
    assert np.corrcoef(design[:, 4], design[:, 5])[0, 1] > 0.89
    assert set(np.argsort(np.abs(quietest))[-2:]) == {4, 5} and quietest[4] * quietest[5] < 0


def test_numbers_quoted_on_thresholding():
    eta, bound, truth = stated(UNIT, r"With $\eta = #\tau$, it says # where the truth is #.")
    total, exact = shown(thresholding.four_terms().update(2.0, eta), "sum is #, and the exact risk #.")
    assert (round(total), exact) == (bound, pytest.approx(truth, abs=0.01))
    ratios = np.arange(301) / 100
    for eta in np.arange(4, 13) / 2:
        assert abs(ratios[wavelets.hard_threshold_risk(ratios * eta, eta).argmax()] - 1) < 0.2

    update = thresholding.levels().update
    plain, usual = ({J: shown(update(J, gamma), "Risk #,")[0] for J in range(3, 12)} for gamma in (0, 1))
    assert [min(plain.values())] == quoted(UNIT, "The best risk is #, and")
    J, risk = stated(UNIT, "and $J = #$ gives #.")
    assert_allclose([plain[9], plain[J]], [1, risk], atol=0.008)
    assert_allclose(
        [usual[8], usual[11]], 2 * stated(UNIT, r"At $\gamma = 1$ the risk falls to about #,"), atol=0.008
    )
    J, gamma, risk = stated(
        UNIT,
        r"At $J = #$ there are $n$ coefficients, and the theorem asks for $\gamma \ge #$. The risk is then #,",
    )
    assert shown(update(J, gamma), "needs γ ≥ #.") == [gamma]
    assert shown(update(J, gamma), "Risk #,") == pytest.approx([risk], abs=0.005)


@pytest.mark.parametrize(
    ("name", "slip", "answer"),
    [
        (
            "bias_towards",
            "mean_matrix = lambda X, lam: np.linalg.solve(X.T @ X + lam, X.T @ X)",
            "lambda X, beta, guess, lam: (mean_matrix(X, lam) - np.eye(len(beta))) @ (beta - guess)",
        ),
        (
            "least_squares_df",
            "linear_df = lambda S, shift, sigma: np.sum(S)",
            "lambda X: linear_df(X @ np.linalg.pinv(X), np.zeros(len(X)), 1)",
        ),
        (
            "initial_slope",
            "ridge_terms = lambda mu, theta, sigma, lam: (0, sigma**2 * np.sum(1 / (mu + lam)))",
            "lambda *model: (sum(ridge_terms(*model, 1e-8)) - sum(ridge_terms(*model, 0))) / 1e-8",
        ),
    ],
)
def test_an_earlier_slip_costs_marks_once(name, slip, answer):
    bench = Bench(UNIT)
    assert bench.verdict(name, bench.replacing(name, f"{slip}\n{name} = {answer}")).credit == 1
