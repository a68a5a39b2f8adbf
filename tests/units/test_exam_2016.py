"""The results of the 2016 exam, its keys, and the numbers that its prose quotes."""

import re
from itertools import product

import numpy as np
import pytest
from scipy import integrate, stats

from course_kit import paths
from course_kit.check.bank import load_bank
from course_kit.check.kinds import Choice, Written
from course_kit.explore.exam_2016 import mallows, support
from course_kit.verify.bench import Bench
from course_lib import selection
from tests.units.prose import assert_points_are_as_announced, demo, quoted, shown, stated

UNIT = "exam_2016"
BANK = load_bank(UNIT)


def key(name):
    return BANK.exercises[name].reference


def fit(X, y):
    return X @ np.linalg.lstsq(X, y)[0]


def rss(X, y):
    return np.sum((y - fit(X, y)) ** 2)


def all_models(X, y):
    """Every mask, its RSS by refitting, and σ̂²."""
    n, p = X.shape
    masks = np.array(list(product([False, True], repeat=p)))
    return masks, np.array([rss(X[:, m], y) for m in masks]), rss(X, y) / (n - p)


def crit(Phi, y, r, u):
    return np.mean((y - Phi @ u) ** 2) + 2 * r @ np.abs(u)


def scores(Phi, y, u):
    return (y - Phi @ u) @ Phi / len(y)


def wide_problem(seed):
    rng = np.random.default_rng(seed)
    Phi = rng.normal(size=(20, 25)) * rng.uniform(0.7, 1.4, 25)
    return rng, Phi, Phi[:, :2] @ [3, -2] + 0.3 * rng.normal(size=20), rng.uniform(0.5, 0.9, 25)


def test_the_opening_table_and_the_labels_of_the_paper():
    exercises = BANK.exercises.values()
    assert_points_are_as_announced(BANK)
    assert [e.points for e in exercises if isinstance(e, Written)] == [3, 4, 3, 4]
    assert 4 * sum(isinstance(e, Choice) for e in exercises) <= len(exercises) - 4
    labels = re.findall(r"\*\*(P\d [\d(a-c)]+)\.\*\*", paths.student_notebook(UNIT).read_text("utf-8"))
    assert len(set(labels)) == 19
    assert all(BANK.worked_solution(label) for label in labels)


def test_law_of_least_squares_by_simulation():
    rng = np.random.default_rng(0)
    X, beta = rng.normal(size=(7, 2)) + 1, np.array([1.0, -2])
    samples = X @ beta + 1.5 * rng.normal(size=(100_000, 7))
    estimates = samples @ np.linalg.pinv(X).T
    beta_hat, mean, covariance = key("ols_law")(X, samples[0], beta, 1.5)
    assert beta_hat == pytest.approx(estimates[0])
    assert mean == pytest.approx(estimates.mean(axis=0), abs=0.02)
    assert covariance == pytest.approx(np.cov(estimates.T), rel=0.04)


@pytest.mark.parametrize("seed", range(5))
def test_questions_2_to_5_against_refitting_every_model(seed):
    rng = np.random.default_rng(seed)
    X = np.linalg.qr(rng.normal(size=(11, 5))).Q
    y = X @ rng.normal(0, 3, 5) + 2 * rng.normal(size=11)
    masks, errors, sigma2 = all_models(X, y)
    beta_hat, sizes = np.linalg.lstsq(X, y)[0], masks.sum(axis=1)
    cp = errors / sigma2 - 11 + 2 * sizes

    for m, error in zip(masks[:-1], errors, strict=False):
        distance = np.linalg.norm(fit(X, y) - fit(X[:, m], y))
        assert key("between_fits")(error, errors[-1]) == pytest.approx(distance)
    assert [key("rss_without_refitting")(beta_hat, sigma2, 11, m) for m in masks] == pytest.approx(errors)
    base, gains = key("cp_in_pieces")(beta_hat, sigma2)
    assert base - masks @ gains == pytest.approx(sigma2 * cp)

    def winner(values):
        return set(np.flatnonzero(masks[np.argmin(values)]))

    j, value = key("best_single")(beta_hat, sigma2)
    assert ({j}, value) == (winner(np.where(sizes == 1, cp, np.inf)), pytest.approx(cp[sizes == 1].min()))
    for k in range(1, 6):
        assert key("best_of_size")(beta_hat, k) == winner(np.where(sizes == k, cp, np.inf))
    for price in 0.5, 2, 3:
        assert key("kept_columns")(beta_hat, sigma2, price) == winner(errors / sigma2 + price * sizes)


def test_questions_6_and_7_by_simulation():
    y = 2 * np.random.default_rng(0).normal(size=(200_000, 9))
    beta_hat, sigma2 = y[:, :5], np.mean(y[:, 5:] ** 2, axis=1, keepdims=True)
    difference = np.mean((beta_hat + 1.5) ** 2 - 3 * sigma2)
    assert key("mean_difference")(1.5, 2, 3) == pytest.approx(difference, abs=0.08)
    kept = BANK.official["kept_columns"](beta_hat, sigma2, 2)
    assert key("mean_size")(9, 5) == pytest.approx(len(kept) / len(y), abs=0.012)


def test_the_verdict_on_pure_noise():
    def share(n, p, sigma=1, price=2, known=False):
        y = sigma * np.random.default_rng(0).normal(size=(20_000, n))
        sigma2 = sigma**2 if known else np.mean(y[:, p:] ** 2, axis=1, keepdims=True)
        return np.mean(y[:, :p] ** 2 > price * sigma2)

    y = np.random.default_rng(1).normal(size=(100_000, 9))
    sigma2 = np.mean(y[:, 5:] ** 2, axis=1)
    kept = y[:, :5] ** 2 > 2 * sigma2[:, None]
    true_error = np.sum((kept * y[:, :5]) ** 2, axis=1)
    holds = {
        "a": share(200, 1) < 0.1,
        "b": (true_error >= 2 * sigma2 * kept.sum(axis=1)).all(),
        "c": share(9, 5, known=True) < 0.1,
        "d": kept[kept[:, 0], 1].mean() > kept[:, 1].mean() + 0.03,
        "e": share(9, 5, sigma=0.5) < share(9, 5),
        "f": all(share(2 * p, p, price=6) > 0.9 * stats.chi2.sf(6, 1) for p in (5, 50)),
    }
    assert {letter for letter in holds if holds[letter]} == set(BANK.keys["noise_verdict"].right)


def test_the_least_share_is_a_bound_that_is_approached():
    least = key("least_share")()
    assert least == pytest.approx(2 * integrate.quad(stats.norm.pdf, np.sqrt(2), np.inf)[0])
    shares = key("mean_size")(1 + np.array([1, 2, 10, 100, 10**7]), 1)
    assert (shares > least).all()
    assert shares[-1] == pytest.approx(least, abs=1e-7)
    assert [least] == quoted(UNIT, r"\mathbb P(Z > \sqrt2) \approx #.")
    assert [shares[2], 10] == quoted(UNIT, "the share is $#$ when $n - p = #$")
    assert least > stated(UNIT, "selects more than # of the columns")[0]


def test_a_higher_price_shrinks_the_size_on_any_design_but_not_the_set():
    nested, better_than_larger = [], []
    for seed in range(40):
        rng = np.random.default_rng(seed)
        X = rng.normal(size=(12, 4)) + 2 * rng.normal(size=(12, 1))
        masks, errors, sigma2 = all_models(X, X @ rng.normal(0, 0.5, 4) + rng.normal(size=12))
        sizes = masks.sum(axis=1)
        low, high = (np.argmin(errors / sigma2 + price * sizes) for price in (2, 3))
        assert sizes[high] <= sizes[low]
        nested.append((masks[high] <= masks[low]).all())
        better_than_larger.append((errors[sizes > sizes[low]] > errors[low]).any())
    assert not all(nested)
    assert any(better_than_larger)


def test_what_the_explorers_of_problem_1_show():
    for real in 0, 5:
        risk = 9 * np.maximum(real - np.arange(51), 0) + np.arange(51)
        for curve in mallows.claimed_and_true(real, chosen=False):
            assert curve == pytest.approx(risk, abs=1)
    claimed, true = mallows.claimed_and_true(0, chosen=True)
    (k,) = stated(UNIT, "With no real variable and $k = #$,")
    caption = mallows.selection_bias().update(k, 0)
    fixed, *chosen = shown(caption, "truth #. Chosen on the data: estimate #, truth #.")
    assert [*chosen, k, fixed] == quoted(
        UNIT,
        "about $#$, for a squared error that is really about #. # columns fixed in advance would have cost only #.",
    )
    assert claimed[[0, 50]] == pytest.approx(true[[0, 50]], abs=1)
    update = mallows.prices().update
    p, by_mallows, price, by_price, best, least = stated(
        UNIT,
        "At $p = #$, Mallows' price gives an error near #. The price # brings it to about #, "
        "and the best price, near #, to #.",
    )
    errors = [shown(update(a, p), "Mean error #;")[0] for a in (2, price)]
    assert errors == pytest.approx([by_mallows, by_price], rel=0.05)
    assert shown(update(2, p), "the least is #, at a = #.") == [least, best]
    ends = [shown(update(2, p), "at a = #.")[0] for p in stated(UNIT, "if $p$ goes from # to #,")]
    assert ends == quoted(UNIT, "it goes from about # to about #.")


def test_selected_noise_looks_significant():
    run = demo(UNIT, "junk =")
    y, junk, chosen = run.progression.to_numpy(), run.junk, run.chosen
    assert list(junk.shape) == quoted(UNIT, "diabetes in # patients. We offer it # orthonormal")
    assert set(chosen) == key("kept_columns")(junk.T @ y, rss(junk, y - y.mean()) / 341, 2)
    assert selection.fisher_test(junk, y, [], list(chosen)).p_value < 1e-3
    assert selection.fisher_test(junk, y, []).p_value > 0.1


@pytest.mark.parametrize("seed", range(5))
def test_the_growth_of_the_criterion(seed):
    rng, Phi, y, r = wide_problem(seed)
    b = key("dictionary_lasso")(Phi, y, r)
    s = key("slopes")(Phi, y, r, b)
    assert np.abs(s).max() <= 1 + 1e-8
    assert s[b != 0] == pytest.approx(np.sign(b[b != 0]))
    for u in rng.normal(size=(20, 25)) * rng.choice([0, 0.01, 5], (20, 25)):
        Q, L = key("step_terms")(Phi, y, b, u)
        forth, back = (crit(Phi, y, 0 * r, b + step) - crit(Phi, y, 0 * r, b) for step in (u, -u))
        assert pytest.approx([(forth + back) / 2, (forth - back) / 2, -2 * (r * s) @ u]) == [Q, L, L]
        assert crit(Phi, y, r, b + u) - crit(Phi, y, r, b) >= Q


@pytest.mark.parametrize(("b", "s"), [(2, 1), (-3, -1), (0, 0.5), (0, 0), (0, 1), (0, -1)])
def test_where_the_bracket_vanishes(b, s):
    t = np.arange(-40, 41) / 4
    bracket, (low, high) = np.abs(b + t) - abs(b) - t * s, key("free_steps")(b, s)
    assert bracket.min() == 0
    assert np.array_equal(bracket == 0, (low <= t) & (t <= high))


def test_the_witness_decides_whether_the_lasso_stays_inside():
    verdicts = []
    for seed in range(30):
        _, Phi, y, r = wide_problem(seed)
        mu_hat, is_minimiser = key("witness")(Phi, y, r, np.arange(25) < 2)
        beta_hat = key("dictionary_lasso")(Phi, y, r)
        assert is_minimiser == (not beta_hat[2:].any()) == np.allclose(Phi @ mu_hat, Phi @ beta_hat)
        verdicts.append(is_minimiser)
    assert set(verdicts) == {True, False}


def test_the_bound_on_a_shift_of_score_is_reached():
    rng, Phi, y, _ = wide_problem(0)
    shares = []
    for u in np.eye(25)[0], *rng.normal(size=(50, 25)):
        shift = (scores(Phi, y, u) - scores(Phi, y, 0 * u))[0]
        shares.append(abs(shift) / key("score_shift")(Phi[:, 0], np.sqrt(np.mean((Phi @ u) ** 2))))
    assert shares[0] == pytest.approx(1)
    assert max(shares[1:]) < 1


def impostor_design(a, rho):
    return np.sqrt(3) * np.linalg.cholesky([[1, rho, a], [rho, 1, a], [a, a, 1]]).T


@pytest.mark.parametrize(("a", "rho"), [(0.3, 0), (2 / 3, 0), (0.6, 0.5), (0.45, -0.3)])
def test_the_impostor_without_noise(a, rho):
    Phi, r = impostor_design(a, rho), np.full(3, 0.05)
    y = Phi @ [1, 1, 0]
    score = scores(Phi, y, key("witness")(Phi, y, r, np.arange(3) < 2)[0])[2]
    assert key("impostor_score")(a, rho, 0.05) == pytest.approx(score)
    assert (key("dictionary_lasso")(Phi, y, r)[2] == 0) == (2 * a < 1 + rho)


def test_the_impostor_explorer_agrees_with_the_solver():
    Phi, n = impostor_design(0.45, 0), 10
    r, noise = np.full(3, n ** (-1 / 3)), np.random.default_rng(0).normal(size=(3, 500))
    for ratio, draw in zip(support.impostor_ratios(0.45, n)[:40], noise.T, strict=False):
        y = Phi @ [1, 1, 0] + np.sqrt(3 / n) * draw
        mu_hat = key("witness")(Phi, y, r, np.arange(3) < 2)[0]
        assert scores(Phi, y, mu_hat)[2] / r[2] == pytest.approx(ratio)
        assert (key("dictionary_lasso")(Phi, y, r)[2] == 0) == (abs(ratio) < 1)
    shares = [np.mean(np.abs(support.impostor_ratios(a, 10**6)) < 1) for a in (0.3, 0.5, 0.7)]
    assert shares == pytest.approx([1, 0.5, 0], abs=0.05)


def test_the_irrepresentable_condition_makes_the_event_likely():
    rng, Phi, a, alpha = np.random.default_rng(0), impostor_design(0.3, 0), 0.3, 0.2
    r = np.full(3, 0.1 / (1 - 2 * a) * np.sqrt(2 * np.log(3 / alpha) / 3))
    failures = [
        key("dictionary_lasso")(Phi, Phi @ [1, 1, 0] + 0.1 * rng.normal(size=3), r)[2] != 0
        for _ in range(200)
    ]
    assert np.mean(failures) <= alpha


def test_what_the_dictionary_explorer_shows():
    _, Phi, truth, y = support.waves_and_boxes()
    waves, boxes = stated(UNIT, "has # cosine waves and # narrow boxes")
    wave, box = stated(UNIT, r"\|_n = #$, and a box only $#$")
    assert np.sqrt(np.mean(Phi**2, axis=0)) == pytest.approx([wave] * waves + [box] * boxes, abs=0.005)
    true = set(np.flatnonzero(truth))

    def selected(level, matched):
        return set(np.flatnonzero(key("dictionary_lasso")(Phi, y, support.weights(Phi, level, matched))))

    first, last = stated(
        UNIT, r"at $\tau = #$, no ring is left. That is the theorem. From there to $\tau = #$"
    )
    (too_high,) = stated(UNIT, r"At $\tau = #$ the event still holds")
    assert selected(first - 0.25, True) > true
    assert all(selected(level, True) == true for level in np.arange(first, last + 0.1, 0.25))
    assert selected(too_high, True) == {1, 4}
    update = support.dictionary().update
    assert ["T holds" in update(level, True) for level in (first - 0.25, first, too_high)] == [
        False,
        True,
        True,
    ]
    assert all(max(selected(level, False)) < support.WAVES for level in np.arange(1, 10.1, 0.25))


@pytest.mark.parametrize("name", ["higher_price", "same_values"])
def test_the_order_in_the_worked_solution_earns_full_marks(name):
    (letters,) = re.findall(r"order (?:is )?\*\*([a-z, ]+)\*\*", BANK.worked_solution(name))
    bench = Bench(UNIT)
    answer = f"{name} = {letters.replace(', ', '')!r}"
    assert bench.verdict(name, bench.replacing(name, answer)).credit == 1
