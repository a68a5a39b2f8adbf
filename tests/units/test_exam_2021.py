"""The results of the 2021 exam, its keys, and the numbers that its prose quotes."""

import re
from itertools import combinations

import numpy as np
import pytest
from numpy.linalg import norm
from scipy import optimize, stats

from course_kit import paths
from course_kit.check.bank import load_bank
from course_kit.check.kinds import Choice
from course_kit.check.verdict import Status
from course_kit.explore.exam_2021 import groups as grouped
from course_kit.explore.exam_2021 import staircases, units
from course_kit.verify.bench import Bench
from course_lib import curves, penalized
from tests.units.prose import assert_points_are_as_announced, demo, quoted, shown, stated

UNIT = "exam_2021"
BANK = load_bank(UNIT)
block_norms = BANK.official["block_norms"]
GROUPS = np.array([0, 1, 0, 2, 1, 0, 3, 3])
LAM = np.array([3.0, 1, 2, 5])
MIDPOINTS = (np.arange(6000) + 0.5) / 6000


def key(name):
    return BANK.exercises[name].reference


def verdict_on_same_fit(order):
    bench = Bench(UNIT)
    return bench.verdict("same_fit", bench.replacing("same_fit", f"same_fit = {order!r}")).status


def squared(x):
    return np.sum(x**2)


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def test_the_points_and_the_labels():
    exercises = list(BANK.exercises.values())
    source = paths.student_notebook(UNIT).read_text(encoding="utf-8")
    assert_points_are_as_announced(BANK)
    assert 4 * sum(isinstance(e, Choice) for e in exercises) <= len(exercises)
    assert len(set(re.findall(r"\*\*([PE]\d \d(?:\(\w\))?)\.\*\*", source))) == 29


def test_the_gap_below_the_chord(rng):
    X, y, (u, v) = rng.normal(size=(5, 8)), rng.normal(size=5), rng.normal(size=(2, 8))
    at_u, at_v, between = (squared(y - X @ b) for b in (u, v, 0.3 * u + 0.7 * v))
    assert key("chord_gap")(norm(X @ (u - v)), 0.3) == pytest.approx(0.3 * at_u + 0.7 * at_v - between)


@pytest.mark.parametrize("order", ["fdabgc", "fdagbc", "afdgcb"])
def test_equal_fits_follow_from_the_two_bounds_at_the_midpoint(order):
    assert verdict_on_same_fit(order) is Status.RIGHT


@pytest.mark.parametrize("order", ["fdgabc", "fagdbc", "fdabcg"])
def test_a_claim_about_two_minimisers_cannot_precede_its_reasons(order):
    assert verdict_on_same_fit(order) is not Status.RIGHT


def test_the_basic_inequality_loses_nothing(rng):
    X, noise, (truth, u, v) = rng.normal(size=(5, 8)), rng.normal(size=5), rng.normal(size=(3, 8))
    penalties = [LAM @ block_norms(b, GROUPS) for b in (u, v)]
    at_u, at_v = (penalized.group_lasso_objective(X, X @ truth + noise, GROUPS, b, LAM) for b in (u, v))
    bound = squared(X @ (v - truth)) + key("basic_bound")(X.T @ noise, u, v, *penalties)
    assert bound - squared(X @ (u - truth)) == pytest.approx(at_v - at_u)


@pytest.mark.parametrize("slack", [0, 7])
def test_the_worst_error_by_a_search_in_the_plane(rng, slack):
    X, truth, noise = rng.normal(size=(6, 2)), rng.normal(size=2), rng.normal(size=6)
    axis = np.linspace(-4, 4, 601)
    moves = np.stack(np.meshgrid(axis, axis), axis=-1).reshape(-1, 2) @ X.T
    allowed = norm(noise - moves, axis=1) ** 2 <= squared(noise) + slack
    worst = norm(moves[allowed], axis=1).max() ** 2
    assert key("worst_error")(X, X @ truth + noise, truth, slack) == pytest.approx(worst, rel=0.01)


def test_block_shrinking_is_the_group_lasso_of_the_identity(rng):
    z = rng.normal(size=8)
    b = key("block_shrink")(z, GROUPS, LAM)
    assert 0 < np.count_nonzero(b) < 8
    assert b == pytest.approx(penalized.group_lasso(np.eye(8), z, GROUPS, LAM).coef)
    assert penalized.group_lasso(np.eye(2), [3, 0], [0, 0], 2).coef == pytest.approx([2, 0])


def test_the_best_product_is_half_the_penalty_that_kills_every_group(rng):
    a = rng.normal(size=8)
    best = key("best_product")(a, GROUPS, LAM)
    assert not penalized.group_lasso(np.eye(8), a, GROUPS, 2.001 * best * LAM).coef.any()
    b = penalized.group_lasso(np.eye(8), a, GROUPS, 1.999 * best * LAM).coef
    assert a @ b / (LAM @ block_norms(b, GROUPS)) == pytest.approx(best)


@pytest.mark.parametrize(("first", "second"), [(5, 2), (2, 7), (0, 3)])
def test_the_triangles_of_2c_and_4a(first, second):
    third = np.abs(first + second * np.exp(1j * np.linspace(0, np.pi, 101)))
    assert key("largest_bracket")(first, second) == pytest.approx(max(second + first - third))
    assert key("active_range")(2 * first, second) == pytest.approx((third.min(), third.max()))


def test_the_bounds_of_2d_and_3a_are_maxima():
    angles, active = np.linspace(0, np.pi / 2, 2001), np.array([True, False, False, True])
    best = max(LAM[0] * np.cos(angles) + LAM[3] * np.sin(angles))
    assert key("slow_bound")(LAM, active, 7) == pytest.approx(2 * 7 * best)
    assert key("fit_to_blocks")(LAM, active, 9, 6) == pytest.approx(2 * best)


def test_the_oracle_constants_solve_the_two_steps():
    alpha, competitor, R = 0.15, 2.0, 3.0
    largest = optimize.brentq(
        lambda x: competitor + alpha * (2 * x + 2 * competitor) + R**2 / alpha - x, 0, 1e4
    )
    assert np.dot(key("oracle_constants")(alpha), [competitor, R**2]) == pytest.approx(largest)
    assert key("oracle_constants")(0.25) == (3, 8)


@pytest.mark.parametrize("total", [0.01, 0.3, 0.4, 1, 2.5])
def test_the_most_groups_by_enumeration(total):
    sizes = [k for k in range(5) for chosen in combinations(LAM, k) if squared(np.array(chosen) / 4) <= total]
    assert key("most_groups")(LAM, total) == max(sizes)


def test_every_inequality_of_problem_1_on_the_event(rng):
    for _ in range(15):
        X, noise, truth = rng.normal(size=(20, 8)), rng.normal(size=20), rng.normal(0, 6, 8) * (GROUPS < 2)
        lam = 4 * block_norms(X.T @ noise, GROUPS)
        fit = penalized.group_lasso(X, X @ truth + noise, GROUPS, lam).coef
        error, (kappa, *_, Phi) = squared(X @ (fit - truth)), np.linalg.eigvalsh(X.T @ X)
        for rival in truth, truth * (GROUPS == 0), fit, fit + rng.normal(0, 0.1, 8):
            sizes, distances = block_norms(rival, GROUPS), block_norms(fit - rival, GROUPS)
            its_error = squared(X @ (rival - truth))
            assert error + lam @ distances / 2 <= its_error + 2 * lam @ np.minimum(sizes, distances)
            assert error <= 3 * its_error + 8 * squared(lam[sizes > 0]) / kappa
        assert error <= key("slow_bound")(lam, np.arange(4) < 2, norm(truth))
        active, leans = block_norms(fit, GROUPS) > 0, block_norms(X.T @ X @ (truth - fit), GROUPS)
        assert np.all(leans[active] >= lam[active] / 4 - 1e-8)
        assert key("count_factor")(X, lam) == pytest.approx((Phi, Phi / min(lam / 4) ** 2))
        assert (
            0
            < active.sum()
            <= key("most_groups")(lam, squared(leans))
            <= key("count_factor")(X, lam)[1] * error
        )


def test_the_weights_have_the_stated_failure_rates(rng):
    crude, sharp = key("group_weights")(np.full(3, 9.0), np.array([2, 1, 3]), 6, 2, 2)
    noise = 2 * rng.normal(size=(50_000, 6))
    assert np.mean(3 * norm(noise[:, :2], axis=1) > sharp[0] / 4) == pytest.approx(1 / 9, abs=0.007)
    assert np.mean(3 * norm(noise, axis=1) > crude[0] / 4) == pytest.approx(1 / 9, abs=0.007)
    assert [lam / 4 for lam in grouped.theory_weights(20)[::-1]] == quoted(UNIT, "square roots are # and #.")


def test_the_poisson_likelihood_its_curvature_and_its_steps(rng):
    X, y, (b, u) = rng.normal(size=(30, 8)), rng.poisson(2, 30), rng.normal(0, 0.3, (2, 8))
    losses = [-stats.poisson.logpmf(y, np.exp(X @ (b + t * u))).sum() for t in (-1e-3, 0, 1e-3)]
    assert key("log_likelihood")(X, y, b) == pytest.approx(-losses[1])
    assert key("curvature")(X, y, b, u) == pytest.approx(np.diff(losses, 2)[0] / 1e-6, rel=1e-5)
    for _ in range(2000):
        b = key("poisson_step")(X, y, GROUPS, 3 * LAM, b, 0.005)
    assert b.any()
    assert b == pytest.approx(penalized.poisson_group_lasso(X, y, GROUPS, 3 * LAM).coef, abs=1e-6)


def test_which_criteria_are_invariant():
    b = np.arange(-200, 1201) / 1000

    def minimisers(s):
        residuals, size = s * (np.array([[0], [0], [1]]) - b), s * b
        rss = np.sum(residuals**2, axis=0)
        criteria = [rss + (b != 0), rss, rss + size**2, np.sqrt(rss) + size**2, np.log1p(rss)]
        return b[np.argmin([*criteria, np.log1p(residuals**2).sum(axis=0)], axis=1)]

    same = minimisers(0.1) == minimisers(30)
    assert "".join(np.array(list("abcdef"))[same]) == BANK.keys["invariant_criteria"].right
    assert [minimisers(0.1)[-1], minimisers(30)[-1]] == pytest.approx([1 / 3, 0], abs=0.01)


@pytest.mark.parametrize("z", [5, -7, 0.5])
def test_the_square_root_lasso_of_one_column(z):
    assert key("sqrt_one_column")(z, 2, 0.7) == pytest.approx(
        penalized.sqrt_lasso([[1], [0]], [z, 2], 0.7).coef[0]
    )


def test_the_power_of_the_noise_restores_invariance():
    b, k = np.linspace(0, 2, 2001), key("noise_power")(3.5, 1.5)
    first, second = (np.argmin((s * (2 - b)) ** 3.5 + s**k * (s * b) ** 1.5) for s in (1, 20))
    assert 0 < first == second < 2000


def test_the_risk_of_averaging_lamps(rng):
    t = MIDPOINTS[30::60]
    averages = 3 * np.mean(rng.uniform(size=(4, 8000, 1)) <= t, axis=0)
    assert np.mean((averages - 3 * t) ** 2) == pytest.approx(key("switch_risk")(3, 4), rel=0.04)


def test_the_variance_of_the_histogram(rng):
    root, n = rng.normal(size=(3, 3)), 4
    own = rng.normal(size=(40_000, n, 3)) @ root + 2 * rng.normal(size=(40_000, n, 3))
    v = key("step_variance")(root.T @ root, 2)
    assert np.mean(own**2) == pytest.approx(v, rel=0.02)
    averages = (own + rng.normal(size=(40_000, 1, 1))).mean(axis=1)
    assert np.mean(averages**2) == pytest.approx(key("variance_of_average")(v + 1, 1, n), rel=0.02)
    assert key("expected_step")(MIDPOINTS, 5) == pytest.approx(
        curves.step_mean([curves.grid(5) ** 2], MIDPOINTS)
    )


@pytest.mark.parametrize("alpha", [0.3, 0.7, 1])
def test_a_holder_zigzag_has_the_worst_bias(alpha):
    def zigzag(t):
        cell = np.ceil(5 * t)
        drop = 2 * ((cell - 5 * t) / 5) ** alpha
        return np.where(cell % 2, -drop, drop - 2 / 5**alpha)

    t = np.arange(321) / 320
    assert np.all(np.abs(zigzag(t) - zigzag(t)[:, None]) <= 2 * np.abs(t - t[:, None]) ** alpha + 1e-9)
    bias = np.mean((curves.step_function(zigzag(curves.grid(5)), MIDPOINTS) - zigzag(MIDPOINTS)) ** 2)
    assert bias == pytest.approx(key("worst_bias")(2, alpha, 5), rel=1e-4)


@pytest.mark.parametrize("size", [1, 4])
def test_the_simulated_error_is_that_of_the_solver(size):
    truth, groups = np.repeat([2.0, 0], 4), np.arange(8) // size
    samples = truth + np.random.default_rng(0).normal(size=(6, 8))
    errors = [squared(penalized.group_lasso(np.eye(8), z, groups, 3).coef - truth) for z in samples]
    assert grouped.mean_error(truth, size, 3, samples=6) == pytest.approx(np.mean(errors))


def test_what_the_group_simulations_show():
    (lasso,) = quoted(UNIT, "The Lasso's best error is about # in both")
    for together, phrase in (True, "the group Lasso reaches #:"), (False, "does no better than #,"):
        assert list(grouped.error_curves(together).min(axis=1)) == [lasso, *quoted(UNIT, phrase)]
    sizes = stated(UNIT, "From # groups to #, the sharp")
    assert [5 * M for M in sizes] == stated(UNIT, "Least squares goes from # to #.")
    update = grouped.guarantee().update
    crude, sharp = zip(*map(grouped.theory_weights, sizes), strict=True)
    assert list(crude) == quoted(UNIT, "The crude weight runs from # to #,")
    assert list(sharp) == quoted(UNIT, "the sharp weight creeps from # to #,")
    for M, error in zip(sizes, stated(UNIT, "its error from about # to about #."), strict=True):
        assert shown(update(M), "error #. Best") == pytest.approx([error], abs=5)
        best = min(grouped.WEIGHTS[:35], key=lambda lam: grouped.error_among(M, lam))
        assert stats.chi2.cdf((best / 4) ** 2, 5) ** M < 1e-6
    (M,) = stated(UNIT, "By $M = #$ it erases")
    assert grouped.error_among(M, grouped.theory_weights(M)[0]) == pytest.approx(15 * 20**2)


def test_what_the_birth_weights_show():
    X, y, groups, names = grouped.birth_design()
    lams = np.arange(28, 0, -1) / 5
    path = penalized.group_lasso_path(X, y, groups, lams, np.sqrt(np.bincount(groups))).coefs
    entries = lams[np.argmax([block_norms(b, groups) > 0 for b in path], axis=0)]
    order = [names[j] for j in np.argsort(-entries)]
    assert (order[0], order[1], order[-1]) == ("irritable uterus", "smoking", "visits")
    count, factors, high, low = stated(UNIT, "# of the # enter between # and #.")
    assert (np.sum((entries >= low) & (entries <= high)), len(entries)) == (count, factors)
    assert [len(X)] == quoted(UNIT, "# births at")
    assert [len(names), X.shape[1]] == quoted(UNIT, "# factors fill # columns")
    lam, by_lasso, by_groups, needed = stated(
        UNIT,
        r"At $\lambda = #$ the Lasso looks sparser, with # columns against #. But both need the same # factors",
    )
    caption = grouped.birth_weights().update(lam)
    assert shown(caption, "Group Lasso: columns #,") + shown(caption, ". Lasso: columns #,") == [
        by_groups,
        by_lasso,
    ]
    single, together = penalized.lasso(X, y, lam).support, np.flatnonzero(path[lams == lam][0])
    assert set(groups[single]) == set(groups[together]) == set(range(needed))
    assert [1 - np.linalg.lstsq(X, y)[1][0] / squared(y)] == quoted(UNIT, "explain only # of the variance")


def test_the_order_in_which_the_school_factors_enter():
    run = demo(UNIT, '"quine"')
    for weight, used in (400, {"Eth"}), (200, {"Eth", "Age"}), (20, {"Eth", "Age", "Sex", "Lrn"}):
        assert set(np.array(run.factors)[run.fits[f"λ = {weight}"] != 0]) == used | {"intercept"}
    assert [len(run.school)] == quoted(UNIT, "the days that # children")
    assert [int(run.dispersion)] == stated(UNIT, "are over # times as variable")


def test_what_a_change_of_units_shows():
    X, truth, y = units.sample()
    small, everything, large = stated(UNIT, "nothing at $s = #$, and all # columns at $s = #$")
    update, (true,) = units.change_of_units().update, stated(UNIT, "keep the # true columns throughout")
    for s, selected in (small, 0), (large, everything):
        assert shown(update(s), "right: #, #, #.") == [selected, true, true]
    assert [truth.astype(bool).sum(), *X.shape[::-1]] == stated(UNIT, "# of # columns matter, and $n = #$")
    for fit in (
        lambda y: key("plug_in_lasso")(X, y, 2 * units.LEVEL),
        lambda y: penalized.sqrt_lasso(X, y, units.LEVEL / np.sqrt(80)).coef,
    ):
        assert np.array_equal(fit(y) != 0, truth != 0)
        assert fit(30 * y) == pytest.approx(30 * fit(y))


def test_what_more_noise_does_to_the_two_lassos():
    output = demo(UNIT, "wide =").output
    assert shown(output, "σ=1 4 true, # false") == quoted(UNIT, "already lets in # false columns")
    assert all(line.endswith("4 true,  0 false ") for line in output.splitlines()[1:])


def test_what_the_staircases_show():
    n, floor, enough, more, times, too_few = stated(
        UNIT,
        "With # curves the floor is near #, and little is gained past $p = #$. "
        "With # it is # times lower, and even $p = #$ is not enough",
    )
    few, many = (dict(zip(staircases.GRIDS, staircases.risks(count), strict=True)) for count in (n, more))
    assert few[192] == pytest.approx(floor, abs=0.005)
    assert few[enough] < 1.2 * few[192]
    assert many[192] == pytest.approx(few[192] / times, rel=0.2)
    assert many[too_few] > 1.5 * many[192]


def test_a_weekly_reading_costs_less_than_the_choice_of_stations():
    run = demo(UNIT, "noons =")
    assert [len(run.daily)] == quoted(UNIT, "temperatures of # Canadian stations")
    (variance,), (monthly,), (weekly,) = (
        shown(run.output, phrase) for phrase in ("stations: #", "12 days: #", "52 days: #")
    )
    assert weekly < variance < monthly / 5
