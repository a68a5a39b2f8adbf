"""The results of the 2023 exam, its keys, and the numbers that its prose quotes."""

from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import optimize, stats

from course_kit.check.bank import load_bank
from course_kit.explore.exam_2023 import logistic, slopes, uniqueness
from course_lib import datasets, fpca, penalized
from tests.units.prose import assert_points_are_as_announced, demo, quoted, shown, stated

UNIT = "exam_2023"
BANK = load_bank(UNIT)


def key(name):
    return BANK.exercises[name].reference


def inputs(name):
    return list(BANK.exercises[name].cases(np.random.default_rng(0)))


def exam_constants(alpha):
    return key("oracle_constants")(2 * alpha, 2 * alpha, key("noise_constant")(2 * alpha, 2 * alpha))


def bernoulli(X, y, beta):
    return stats.bernoulli.logpmf(y, stats.logistic.cdf(X @ beta)).sum()


def differences(f, at, h=1e-4):
    return np.array([(f(at + step) - f(at - step)) / (2 * h) for step in h * np.eye(len(at))])


def ranges_of_minimisers(X, y, lam):
    """The least and greatest value of each coefficient, by linear programming."""
    b, p = penalized.lasso(X, y, lam).coef, X.shape[1]
    same = {
        "A_eq": np.vstack([np.hstack([X, -X]), np.ones(2 * p)]),
        "b_eq": np.append(X @ b, np.abs(b).sum()),
    }
    costs = np.hstack([np.eye(p), -np.eye(p)])
    return np.array([[sign * optimize.linprog(sign * c, **same).fun for c in costs] for sign in (1, -1)])


def test_points_are_as_announced():
    assert_points_are_as_announced(BANK)


def test_likelihood_and_its_derivatives():
    for X, y, beta in (case.values() for case in BANK.official["logistic_points"](np.random.default_rng(0))):

        def gradient(b, X=X, y=y):
            return 0.7 * key("certificate")(X, y, 0.7, b)[0]

        assert key("log_likelihood")(X, y, beta) == pytest.approx(bernoulli(X, y, beta))
        assert_allclose(gradient(beta), differences(lambda b, X=X, y=y: bernoulli(X, y, b), beta), atol=1e-6)
        assert_allclose(key("hessian")(X, key("bend")(X @ beta, y)), differences(gradient, beta), atol=1e-6)
    for eta, y in (case.values() for case in inputs("bend")):
        terms = [bernoulli(np.eye(1), [y], [eta + h]) for h in (-1e-3, 0, 1e-3)]
        assert key("bend")(eta, y) == pytest.approx(np.diff(terms, 2)[0] / 1e-6, rel=1e-5)


def test_separated_fit_and_certificate_agree_with_the_solver():
    for n, a, lam in (case.values() for case in inputs("separated_fit")):
        y = np.arange(n) % 2
        found = penalized.logistic_lasso(a * (2 * y[:, None] - 1), y, lam).coef[0]
        assert key("separated_fit")(n, a, lam) == pytest.approx(found, abs=1e-6)
    for X, y, lam, beta in (case.values() for case in inputs("certificate")):
        excess = penalized.logistic_objective(X, y, beta, lam) - penalized.logistic_lasso(X, y, lam).objective
        assert key("certificate")(X, y, lam, beta)[1] == (excess < 1e-9)


def test_claims_about_the_penalty():
    X, y = BANK.official["labelled"](np.random.default_rng(0), 6, 9)
    separating = np.linalg.lstsq(X, 2 * y - 1)[0]
    assert bernoulli(X, y, 10 * separating) == pytest.approx(-6 * np.log1p(np.exp(-10)))
    assert not penalized.logistic_lasso(X, y, 1.001 * np.abs((y - 0.5) @ X).max()).coef.any()
    fits = [Z @ penalized.logistic_lasso(Z, y, 0.5).coef for Z in (X, X * [1000, *[1] * 8])]
    assert not np.allclose(*fits, atol=0.01)


def test_cross_validation_by_hand():
    # The fold (1, −1) is predicted without error. In the other, one patient in four is on the wrong side.
    cv, lam_hat = key("cv_choice")(**inputs("cv_choice")[0])
    assert cv.tolist() == [(0 + 1 / 4) / 2, (0 + 1 / 4) / 2, (1 / 2 + 1 / 4) / 2]
    assert lam_hat == 0.25


def test_mixing_gain_is_valid_and_sharp():
    rng, slack = np.random.default_rng(0), []
    for _ in range(60):
        X, y, (b, c), t = rng.normal(size=(4, 2)), rng.normal(size=4), rng.normal(size=(2, 2)), rng.random()
        values = [penalized.lasso_objective(X, y, u, 1.5) for u in (b, c, t * b + (1 - t) * c)]
        slack.append(np.dot([t, 1 - t, -1], values) - key("mixing_gain")(np.linalg.norm(X @ (b - c)), t))
    assert min(slack) == pytest.approx(0, abs=1e-12)


@pytest.mark.parametrize("sign", [1, -1])
def test_coefficient_ranges_are_reached(sign):
    found = ranges_of_minimisers(np.array([[1, 1, 0.5]]), np.array([3.0 * sign]), 2)
    assert_allclose(found.T, [key("coefficient_range")(w * sign, 2) for w in (1, 1, 0.5)], atol=1e-8)


def test_the_edge_gives_back_the_minimiser():
    for X, y, lam, w in (case.values() for case in inputs("from_the_edge")):
        assert penalized.kkt_violation(X, y, key("from_the_edge")(X, y, lam, w).round(11), lam) < 1e-8


def test_uniqueness_against_linear_programming():
    rng, seen = np.random.default_rng(1), set()
    for _ in range(45):
        X, y = (
            np.vstack([rng.choice([-1.0, 1], 3), rng.integers(-1, 2, 3)]),
            np.array([3.0, rng.choice([0, 0, 3])]),
        )
        b = penalized.lasso(X, y, 2).coef
        unique = np.allclose(*ranges_of_minimisers(X, y, 2), atol=1e-6)
        signs, w = BANK.official["edge_signs"](X, y - X @ b, 2), (y - X @ b) @ X
        assert_allclose(signs, np.where(np.isclose(np.abs(w), 1), w, 0))
        assert (BANK.official["free_direction"](X, signs, b) is None) == unique
        assert unique or np.count_nonzero(signs) >= 2
        seen.add((key("certified_unique")(X, y, 2), unique))
    assert seen == {(True, True), (False, True), (False, False)}


def test_noise_constant_and_best_alpha():
    a, b = np.meshgrid(*[np.linspace(0, 5, 501)] * 2)
    assert key("noise_constant")(0.25, 2) == pytest.approx(np.max(2 * (a + b) - 0.25 * a**2 - 2 * b**2))
    alphas = np.arange(1, 500) / 1000
    assert alphas[exam_constants(alphas)[1].argmin()] == key("best_alpha")()
    assert exam_constants(0.25) == (3, 8, 2)


def test_the_three_constants_solve_the_inequality():
    b2, H2, penalties = terms = 2, 3, 5
    for u, v, B in (case.values() for case in inputs("oracle_constants")):
        assert key("noise_constant")(u, v) <= B
        a2 = np.dot(key("oracle_constants")(u, v, B), terms)
        assert a2 == pytest.approx(b2 + u * a2 + v * b2 + B * H2 + penalties)


def test_the_inequalities_of_exercise_3():
    rng = np.random.default_rng(0)
    curves = BANK.official["centred_curves"](rng, 12, 8)
    signal, Psi = curves @ rng.normal(size=8) / 8, fpca.principal_components(curves).scores(curves)
    for eps in rng.normal(size=(20, 12)):
        y = signal + eps - eps.mean()
        fit = fpca.regress(curves, y)
        m_hat = fit.dimension(1, 1)
        ours = fit.predict(curves, m_hat)
        for m, alpha in product((1, 3, 8), (0.1, 0.25, 0.4)):
            theirs = Psi[:, :m] @ np.linalg.lstsq(Psi[:, :m], signal)[0]
            a2, b2 = np.mean((ours - signal) ** 2), np.mean((theirs - signal) ** 2)
            gap = key("contrast_gap")(a2, b2, np.mean(eps * ours), np.mean(eps * theirs))
            assert gap == pytest.approx(np.mean((y - ours) ** 2 - (y - theirs) ** 2))
            assert gap <= (m - m_hat) / 12 + 1e-12
            H, _ = key("luckiest")(Psi[:, : max(m, m_hat)], eps)
            assert a2 <= np.dot(exam_constants(alpha), [b2, H**2, (m - m_hat) / 12])


def test_the_luckiest_function_beats_the_others():
    for Psi, eps in (case.values() for case in inputs("luckiest")):
        H, c = key("luckiest")(Psi, eps)
        assert [np.mean((Psi @ c) ** 2), np.mean(eps * (Psi @ c))] == pytest.approx([1, H])
        others = (c + 0.2 * np.random.default_rng(0).normal(size=(500, len(c)))) @ Psi.T
        assert np.max(np.mean(others * eps, axis=1) / np.sqrt(np.mean(others**2, axis=1))) <= H + 1e-12


def test_the_law_of_the_supremum():
    for curves, m, sigma in (case.values() for case in inputs("supremum_law")):
        Psi = curves @ np.linalg.eigh(curves.T @ curves).eigenvectors[:, ::-1][:, :m]
        eps = sigma * np.random.default_rng(0).normal(size=(len(curves), 3000))
        squares = np.mean((Psi @ np.linalg.lstsq(Psi, eps, rcond=1e-9)[0]) ** 2, axis=0)
        scale, df = key("supremum_law")(curves, m, sigma)
        assert stats.kstest(squares / scale, "chi2", [df]).pvalue > 1e-3


def test_the_remainder_of_the_oracle_inequality():
    k, c = np.arange(1, 200), np.array([[1.05], [1.5], [3]])
    exact = k * stats.chi2.sf(c * k, k + 2) - c * k * stats.chi2.sf(c * k, k)
    assert np.all(exact <= (c * np.exp(1 - c)) ** (k / 2) / ((1 - 1 / c) / 2))


def test_numbers_quoted_for_exercise_1():
    update = logistic.separation().update
    *estimates, high, middle, low = stated(UNIT, r"about #, # and # at $\lambda = #$, $#$ and $#$")
    assert [round(shown(update(False, lam), "is #.")[0]) for lam in (high, middle, low)] == estimates
    assert shown(update(True, low), "is #.") == quoted(UNIT, "the estimate settles near #.")
    X, y = logistic.patients_and_labels(False)
    assert [len(y), np.sum(y == 0), y.sum(), X.shape[1], y.sum()] == quoted(
        UNIT,
        "in # patients: # with the leukaemia called ALL (label 0), and # with AML (label 1). "
        "We use # genes. Calling everyone ALL makes # errors",
    )
    assert [len(logistic.LAMS)] == quoted(UNIT, "the best of # tries")
    for shuffled in False, True:
        etas, _ = logistic.fits_on_everyone(shuffled)
        right = np.all((etas > 0) == logistic.patients_and_labels(shuffled)[1], axis=1)
        assert right[-1]
        if not shuffled:
            first = right.argmax()
            assert [logistic.fits_on_everyone(False)[1][first], logistic.LAMS[first]] == quoted(
                UNIT, r"# genes make no training error, at $\lambda = #$"
            )
    update = logistic.leukaemia().update
    lams, scores = np.transpose(
        [shown(update(False, logistic.LAMS[0], split), "chooses λ = #, with #.") for split in range(1, 6)]
    )
    assert [min(scores), max(scores)] == stated(UNIT, "its best score is # to # errors")
    assert [min(lams), max(lams)] == stated(UNIT, r"The chosen $\lambda$ ranges from # to #.")
    noise = [logistic.validation(True, split) for split in range(1, 6)]
    assert {
        (round(38 * cv.errors.min()), logistic.fits_on_everyone(True)[1][cv.best_index]) for cv in noise
    } == {(*stated(UNIT, "never does better than #,"), 0)}


def test_numbers_quoted_for_exercise_2():
    for s, lam in product((0.4, 0.5, 0.51, 0.8), (0.75, 3.75, 4.25)):
        X, ends = uniqueness.extreme_minimisers(s, lam)
        assert_allclose(np.sort(ends, axis=0), ranges_of_minimisers(X, uniqueness.Y, lam), atol=1e-6)
    *sides, lam = stated(UNIT, r"compare $s = #$ with $s = #$, at $\lambda = #$")
    before, after = (uniqueness.extreme_minimisers(s, lam)[1][0, 2] for s in sides)
    start, beyond = stated(UNIT, "leaps from # to more than #.")
    assert before == start < beyond < after
    update, (s, lam) = uniqueness.third_column().update, stated(UNIT, r"At $s = #$, and $\lambda$ below #,")
    assert "segment" in update(s, lam - 0.25) and "One minimiser" in update(s, lam + 0.25)
    run = demo(UNIT, "with_copy")
    *reports, with_copy = run.output.splitlines()
    assert len(reports) == 3 and "inconclusive" in with_copy
    for report in reports:
        assert "unique" in report
        assert 1 - shown(report, "outside J: #")[0] < stated(UNIT, "always within # of the edge")[0]
    assert 401 - np.linalg.matrix_rank(run.data.X) > stated(UNIT, "more than # dimensions")[0]


def test_numbers_quoted_for_the_simulated_curves():
    kappas, (chosen, risks) = slopes.KAPPAS, slopes.choices(False)
    assert set(chosen[:, 0]) == set(stated(UNIT, "With no penalty all # components are kept"))
    low, high, factor = stated(UNIT, r"every $\kappa$ from # to # comes within a factor of # of")
    assert (
        risks[(kappas >= low) & (kappas <= high)].max()
        < factor * slopes.simulation(False)[2].mean(axis=0).min()
    )
    assert [slopes.simulation(True)[2].mean(axis=0).argmin() + 1] == quoted(UNIT, "takes about # components")
    assert set(slopes.choices(True)[0][:, kappas >= stated(UNIT, r"By $\kappa = #$ the price")].flat) == {1}


def test_numbers_quoted_for_tecator():
    curves, fit, errors = slopes.tecator()
    table = datasets.load("tecator")
    assert [len(table), curves.shape[1]] == quoted(UNIT, "hold # spectra at # wavelengths")
    assert [table.duplicated().sum(), len(curves), len(table.drop_duplicates()) - len(curves)] == quoted(
        UNIT,
        "We drop # rows that repeat earlier ones. Of the rest, the first # are for fitting, and the last # for",
    )
    shares = fit.components.eigenvalues / fit.components.eigenvalues.sum()
    assert [shares[0]] == quoted(UNIT, "nearly constant, with # of the variance")
    assert shares[2:4].sum() < stated(UNIT, "which hold under # of the variance")[0]
    assert shown(demo(UNIT, "meat =").output, "m = 5: test error #") == quoted(
        UNIT, "the # of five components"
    )

    update = slopes.fat_content().update

    def selected(kappa):
        return shown(update(50, kappa), "dimension #, with a test error of #.")

    assert [shown(update(m, 2), "σ² = #.")[0] for m in (30, 100)] == quoted(
        UNIT, "falls from # to # as the large"
    )
    assert [50, *selected(2), errors[5]] == quoted(
        UNIT, "from # components, it selects #, for a test error of #: worse than the # of five"
    )
    low, high, first, others, bound = stated(
        UNIT, r"With $\kappa$ from # to # it selects # or #, and the error is below #."
    )
    dimensions, test_errors = np.transpose(
        [selected(kappa) for kappa in slopes.KAPPAS if low <= kappa <= high]
    )
    assert list(dimensions) == [first, others, others, others] and max(test_errors) < bound
    kappa, m, peak = stated(
        UNIT, r"Push $\kappa$ to # for a slope that can be read: # components, and one clear peak near # nm"
    )
    assert selected(kappa)[0] == m
    assert slopes.WAVELENGTHS[fit.slope(m).argmax()] == pytest.approx(peak, abs=2)
    assert [shown(update(50, 2), "height is #.")[0] / 1e6, 2] == quoted(
        UNIT, r"# million high at $\kappa = #$"
    )
