"""The results of the 2017 exam, its keys, and the numbers that its prose quotes."""

import re
from itertools import product

import numpy as np
import pytest
from scipy import optimize

from course_kit import paths
from course_kit.check.bank import load_bank
from course_kit.check.kinds import Choice, Written
from course_kit.explore.exam_2017 import densities, regression
from course_lib import datasets, density, penalized
from tests.units.prose import assert_points_are_as_announced, demo, quoted, shown, stated

UNIT = "exam_2017"
BANK = load_bank(UNIT)


def key(name):
    return BANK.exercises[name].reference


def net(X, y, lam1, lam2):
    return penalized.elastic_net(X, y, lam1, lam2).coef


def wide_problem(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(8, 12)) + rng.normal(size=(8, 1))
    X /= np.linalg.norm(X, axis=0)
    return X, X[:, :3] @ [5, 4, -6] + 0.3 * rng.normal(size=8), 2.5, 0.3


def test_the_opening_table_and_the_labels_of_the_paper():
    exercises = BANK.exercises.values()
    assert_points_are_as_announced(BANK)
    assert [e.points for e in exercises if isinstance(e, Written)] == [3, 4, 3, 4]
    assert 4 * sum(isinstance(e, Choice) for e in exercises) <= len(exercises) - 4
    labels = re.findall(r"\*\*(P\d [\d(a-h)]+)\.\*\*", paths.student_notebook(UNIT).read_text("utf-8"))
    assert len(set(labels)) == 22
    assert all(BANK.worked_solution(label) for label in labels)


def test_mean_contrast_over_every_sample_of_two():
    widths, truth, candidate = np.array([0.5, 2, 1]), np.array([0.6, 0.25, 0.2]), np.array([1, -0.3, 0.7])
    chances = widths * truth
    mean = sum(
        chances[i] * chances[j] * (widths @ candidate**2 - candidate[i] - candidate[j])
        for i, j in product(range(3), repeat=2)
    )
    assert key("mean_contrast")(widths, truth, candidate) == pytest.approx(mean)


@pytest.mark.parametrize("seed", range(3))
def test_the_chain_of_inequalities_for_a_density_outside_the_span(seed):
    rng = np.random.default_rng(seed)
    bumps, sample = density.bumps(np.linspace(-2, 2, 6), [0.4] * 6), rng.normal(size=20_000)
    x, step = np.linspace(-9, 9, 1801, retstep=True)
    truth, values = np.exp(-(x**2) / 2) / np.sqrt(2 * np.pi), bumps(x)
    nu, r_p = bumps.means(sample) - step * truth @ values, np.linalg.eigvalsh(bumps.gram)[0]
    lam = 2 * np.abs(nu).max()
    assert lam < density.hoeffding_level(len(sample), 6, bumps.bound, 0.05)
    beta_hat = density.density_lasso(sample, bumps, lam).coef
    for keep in rng.random((8, 6)) < 0.7:
        beta = keep * (beta_hat + rng.normal(0, 0.01, 6))
        ours, theirs = (step * np.sum((values @ b - truth) ** 2) for b in (beta_hat, beta))
        contrasts = density.contrast(sample, bumps, beta_hat) - density.contrast(sample, bumps, beta)
        assert contrasts <= key("contrast_allowance")(beta_hat, beta, lam)
        assert ours - theirs == pytest.approx(contrasts + key("luck_term")(beta_hat, beta, nu))
        errors, K = np.abs(beta_hat - beta), key("l1_constant")(keep.sum(), r_p)
        assert ours + lam * errors.sum() <= theirs + 4 * lam * errors[keep].sum()
        assert errors[keep].sum() <= K * (np.sqrt(ours) + np.sqrt(theirs))
        assert ours <= 3 * theirs + 32 * (lam * K) ** 2


@pytest.mark.parametrize(("kappa", "m"), [(0, 2), (1, 2), (3.5, 0.7)])
def test_term_bounds_are_the_worst_cases(kappa, m):
    def worst(beta):
        return max(
            (key("luck_term")(hat, beta, nu) + key("contrast_allowance")(hat, beta, m / 2))
            / abs(hat - beta)[0]
            for hat in np.linspace(-3, 3, 13)[:, None]
            for nu in np.linspace(-kappa / 2, kappa / 2, 3)[:, None]
            if hat != beta
        )

    assert key("term_bounds")(kappa, m) == pytest.approx((worst(np.ones(1)), worst(np.zeros(1))))


@pytest.mark.parametrize("h", [0, 0.5, 2, 3])
def test_two_boxes_by_quadrature(h):
    x = np.arange(600) / 100 + 0.005
    boxes = np.array([x < 2, (x > h) & (x < h + 2)]) / np.sqrt(2)
    assert key("two_boxes")(2, h) == pytest.approx(np.linalg.eigvalsh(boxes @ boxes.T / 100)[0], abs=1e-12)


def test_the_constants_of_question_4_are_reached():
    k, r_p, lam, alpha = 5, 0.3, 0.7, 0.15
    gram = np.where(np.eye(k), 1, -(1 - r_p) / (k - 1))
    K = key("l1_constant")(k, r_p)
    assert np.linalg.eigvalsh(gram)[0] == pytest.approx(r_p)
    assert k == pytest.approx(K * np.sqrt(gram.sum()))
    assert np.linalg.eigvalsh(gram)[1] >= 1
    H = -optimize.minimize(lambda d: 2 * alpha * d @ d - 4 * lam * K * d.sum(), [1, 2]).fun
    assert key("parabola_height")(lam, K, alpha) == pytest.approx(H)
    A, B = key("oracle_constants")(alpha)
    for theirs in 0, 2:
        ours = A * theirs + B * H
        assert ours == pytest.approx(theirs + H + 2 * alpha * (ours + theirs))
    alphas = np.arange(1, 50) / 100
    A, B = key("oracle_constants")(alphas)
    charges = B * key("parabola_height")(1, 1, alphas)
    best = charges.argmin()
    assert (alphas[best], A[best], charges[best]) == pytest.approx((0.25, 3, 32))


def test_what_more_functions_and_more_confidence_cost():
    for p, delta in product([1, 2, 1000], [0.999, 0.05]):
        charge, more_functions, more_confidence = (
            density.hoeffding_level(50, size, 1, risk) ** 2
            for size, risk in [(p, delta), (p**2, delta), (p, delta / 100)]
        )
        assert more_functions <= 2 * charge
        assert more_confidence < stated(UNIT, "multiplied by less than #.")[0] * charge


def test_least_squares_and_a_rival_by_simulation():
    rng = np.random.default_rng(0)
    X, beta, x = np.array([[1.0, 1], [1, 2], [1, 4]]), np.array([1.0, -2]), np.array([1.0, 3])
    samples = X @ beta + 1.5 * rng.normal(size=(200_000, 3))
    ols, C = np.linalg.lstsq(X, samples.T)[0], np.array([[2, -1, 0], [-1, 1, 0]])
    assert key("combination_law")(X, beta, 1.5, x) == pytest.approx(
        ((x @ ols).mean(), (x @ ols).var()), rel=0.02
    )
    predicted = key("rival_covariance")(np.cov(ols), C - np.linalg.pinv(X), 1.5)
    np.testing.assert_allclose(predicted, np.cov(C @ samples.T), rtol=0.02)
    assert not np.any([2, -3, 1] @ X)


@pytest.mark.parametrize("seed", range(3))
def test_the_net_against_the_solver(seed):
    X, y, lam1, lam2 = wide_problem(seed)
    tilde, top = net(X, y, lam1, lam2), key("empty_net")(X, y, lam2)
    assert 0 < np.count_nonzero(tilde) < 12
    assert not net(X, y, 1.001 * top, lam2).any()
    assert net(X, y, 0.999 * top, lam2).any()
    np.testing.assert_allclose(key("from_residual")(X, y - X @ tilde, lam1, lam2), tilde, atol=1e-7)
    np.testing.assert_allclose(net(X, 2 * y, 2 * lam1, lam2), 2 * tilde, atol=1e-7)
    assert not np.allclose(net(X, 2 * y, 2 * lam1, 2 * lam2), 2 * tilde, atol=1e-3)
    for j, k in zip(*np.triu_indices(12, 1), strict=True):
        bound = key("grouping_bound")(y, X[:, j] @ X[:, k], lam1, lam2)
        assert bound == pytest.approx(np.linalg.norm(y) * np.linalg.norm(X[:, j] - X[:, k]) / lam2)
        assert abs(tilde[j] - tilde[k]) <= bound

    M, mu = key("rescaled_criterion")(X, lam1, lam2)
    np.testing.assert_allclose(
        penalized.quadratic_lasso(M, y @ X, mu / 2).coef, (1 + lam2) * tilde, atol=1e-6
    )
    a, b, c = key("invented_rows")(1 / (1 + lam2), lam2 / (1 + lam2))
    tall = np.vstack([a * X, b * np.eye(12)])
    stacked = penalized.lasso(tall, np.r_[c * y, np.zeros(12)], lam1).coef
    np.testing.assert_allclose(stacked, (1 + lam2) * tilde, atol=1e-6)
    assert np.linalg.eigvalsh(tall.T @ tall)[0] == pytest.approx(lam2 / (1 + lam2))


def test_orthonormal_net_and_the_missing_factor():
    for ols in -4, -0.7, 0.2, 3:
        tilde = net([[1]], [ols], 2, 3)[0]
        assert key("orthonormal_net")(ols, 2, 3) == pytest.approx((tilde, 4 * tilde))
    a, b, c = key("invented_rows")(1 / 4, 3 / 4)
    assert [penalized.lasso([[a], [b]], [3 * f, 0], 2).coef[0] for f in (c, 1)] == pytest.approx([2, 0.5])


def test_prose_on_the_known_density():
    ends = []
    for n in densities.SIZES:
        lams, coefs, needed = densities.wave_path(n)
        losses, bounds = np.sum((coefs - densities.TRUTH) ** 2, axis=1), densities.oracle_bound(lams)
        assert np.all(losses[lams >= needed] < bounds[lams >= needed] / 5)
        np.testing.assert_allclose(coefs[:, 0], 1 - lams)
        ends.append(n * np.array([losses[-1], bounds[-1]]))
    np.testing.assert_allclose(ends[-1], ends[-2], rtol=0.25)

    n, mass, share, times = stated(
        UNIT,
        r"At $n = #$ the exam's $\lambda$ loses one of the two waves, and keeps only # of the mass. "
        r"The best $\lambda$ is about # times as large, and its loss is nearly # times smaller.",
    )
    update = densities.known_density().update
    assert shown(update(1, n), "Functions used: #.") + shown(update(1, n), "mass: #.") == [2, mass]
    assert "Ω fails" in update(share, n)
    _, coefs, _ = densities.wave_path(n)
    losses = np.sum((coefs - densities.TRUTH) ** 2, axis=1)
    assert densities.SHARES[losses.argmin()] == share
    assert 0.9 * times < losses[-1] / losses.min() < times
    assert coefs[losses.argmin(), densities.TRUTH == 0].any()


def test_prose_on_the_geyser():
    sample, bumps = datasets.load("faithful")["eruptions"].to_numpy(), densities.geyser_dictionary()
    assert [len(sample)] == quoted(UNIT, "has timed # eruptions")
    best, times = stated(UNIT, r"it is least at $\lambda = #$, over # times below")
    assert demo(UNIT, "r_p =").lam > max(times * best, bumps.means(sample).max())
    (decimals,) = stated(UNIT, "is zero to # decimals")
    assert abs(np.linalg.eigvalsh(bumps.gram)[0]) < 0.5 * 10**-decimals
    assert densities.GEYSER_LEVELS[densities.held_out_contrasts(sample, bumps).argmin()] == best
    used, mass = shown(densities.geyser().update(best), "Bumps used: #. Total mass: #.")
    assert [used, len(bumps)] == quoted(UNIT, "There, # bumps out of # draw")
    assert [mass] == quoted(UNIT, "The mass is only #.")
    x = np.linspace(0, 7, 701)
    coef = density.density_lasso(sample, bumps, best).coef
    curve = bumps(x) @ coef
    values = bumps(x)
    early, widths = x[values.argmax(axis=0)] < 3, 1 / (np.sqrt(np.pi) * values.max(axis=0) ** 2)
    short, long = (np.average(widths[part], weights=coef[part]) for part in (early, ~early))
    assert short < 0.6 * long
    peak, hill = stated(UNIT, "just under # minutes, and long ones, in a broad hill around #.")
    assert peak - 0.2 < x[curve[:300].argmax()] < peak
    assert x[300 + curve[300:].argmax()] == pytest.approx(hill, abs=0.15)
    rough = bumps(x) @ density.density_lasso(sample, bumps, 0.001).coef
    assert rough.min() < -0.01
    assert np.trapezoid(rough, x) == pytest.approx(1, abs=0.02)


def test_prose_on_the_rivals():
    ends, halves, _ = regression.RIVALS.values()
    ols = regression.LEAST_SQUARES
    for C in ends, halves:
        np.testing.assert_allclose(C @ regression.DESIGN, np.eye(2), atol=1e-12)
        assert np.linalg.eigvalsh(C @ C.T - ols @ ols.T)[0] > -1e-12
    np.testing.assert_allclose(halves[0], ols[0])
    caption = regression.rivals().update("least squares, halved", 1)
    assert shown(caption, "# for the rival, # for") == quoted(UNIT, "mean squared error: # against #.")


def test_prose_on_groups():
    update, (rho,) = regression.grouping().update, stated(UNIT, r"At $\rho = #$ the Lasso still finds")
    by_lasso, samples, lam2, by_net = stated(
        UNIT, r"survives in # samples out of #. With $\lambda_2$ as small as #, the net keeps it in all #,"
    )
    assert shown(update(rho, lam2, False), "# for the Lasso, # for the net") == [by_lasso, by_net]
    group = regression.group_estimates(rho, 0)[:, :3]
    assert len(group) == samples == by_net
    assert 10 < group.sum(axis=1).mean() < 12
    assert group.sum(axis=1).std() < group[:, 0].std() / 2
    (lam2,) = stated(UNIT, r"Now take $\lambda_2 = #$.")
    means = [shown(update(rho, lam2, rescaled), "group: # and #.")[1] for rescaled in (False, True)]
    assert means == quoted(UNIT, "to # on average, but the rescaled net overshoots, to #.")
    run = demo(UNIT, "datasets.gasoline")
    X, y = np.asarray(run.X), np.asarray(run.y)
    assert [np.median(np.diag(X.T @ X, 1))] == quoted(UNIT, "typically have a correlation of #.")
    assert np.count_nonzero(net(X, y, 1, 1)) > len(X)
