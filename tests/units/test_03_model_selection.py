"""The theorems of the model selection chapter, its keys, and the numbers that its prose quotes."""

from itertools import combinations, product
from math import comb, log

import numpy as np
import pytest
from scipy import integrate, optimize, stats

from course_kit.check.bank import load_bank
from course_kit.explore import model_selection as explore
from course_kit.explore.model_selection import penalties
from course_lib import datasets
from course_lib import model_selection as ms
from tests.units.prose import demo, quoted, shown, stated

UNIT = "03_model_selection"
BANK = load_bank(UNIT)


def constants(K):
    c = (K + 1) / 2 + 2 * K * (K + 1) / (K - 1)
    return c, (K + 1) / (K - 1) * max(4 * K, c)


def test_best_dimension():
    found = optimize.minimize_scalar(lambda d: 300 / d**2.6 + 0.7**2 * d, bounds=(1, 100))
    assert BANK.exercises["best_dimension"].reference(300, 1.3, 0.7) == pytest.approx(found.x, rel=1e-4)


def test_the_worked_stand_in():
    X = np.array([[1, 0, 1], [0, 1, 1], [0, 0, 0.1]])
    (bias,), (variance,) = ms.risk_terms(X, X @ [3, 3, 0], 1, [[2]])
    assert [bias, bias + variance] == quoted(UNIT, r"\approx #$, hence risk $#$")


def test_duel_against_the_noncentral_chi_square():
    k, delta, sigma = 7, 5.0, 1.4
    law = stats.ncx2(k, delta / sigma**2, loc=-2 * k * sigma**2, scale=sigma**2)
    assert BANK.exercises["duel"].reference(k, delta, sigma) == pytest.approx((law.mean(), law.var()))
    assert [1e5 * stats.chi2.sf(100, 50), 1e5] == quoted(UNIT, r"\chi^2_{50} > 100)$, about # in #.")


def test_noise_risk_and_the_numbers_of_the_curse():
    tail = integrate.quad(lambda z: z**2 * stats.norm.pdf(z, scale=1.5), 1.5 * 3**0.5, np.inf)[0]
    assert BANK.exercises["noise_risk"].reference(40, 1.5, 3) == pytest.approx(80 * tail)
    share, energy = float(ms.noise_selections(1, 2)), BANK.exercises["noise_risk"].reference(1, 1, 2)
    assert [energy, share, energy] == quoted(
        UNIT, r"it is $#\,p\sigma^2$. Mallows' rule keeps # of the columns, but they hold # of the noise"
    )
    assert [share] == quoted(UNIT, r"\chi^2_1 > 2) = #$")
    few, expected = stated(UNIT, "Among # impostors, we should expect about # to get in")
    many, roughly = stated(UNIT, "to get in. Among #, about #.")
    assert (round(few * share), round(many * share, -3)) == (expected, roughly)
    size, least_loss = stated(UNIT, "takes about # columns, and its loss is above # on average")
    assert round(5 + ms.noise_selections(195, 2)) == size
    size_again, digits = stated(
        UNIT, "At dimension # the nested collection has one contestant, and the other has more than $10^{#}$"
    )
    assert size_again == size and comb(200, size) > 10**digits
    update, caption = explore.winners_curse().update, "# columns, with estimated risk # and actual loss #."
    nested, free = (
        np.array([shown(update(kind, s), caption) for s in range(1, 21)]) for kind in (True, False)
    )
    assert [np.median(nested[:, 0])] == stated(UNIT, "is usually # columns or a few more")
    assert free[:, 0].mean() == pytest.approx(size, abs=1.5)
    assert free[:, 1].max() < 0
    assert free[:, 2].mean() > least_loss


def test_concentration_against_exact_tails():
    d, t = 2 ** np.arange(11)[:, None], np.linspace(0, 8, 81)
    assert (stats.chi.sf(np.sqrt(d) + t, d) <= np.exp(-(t**2) / 2)).all()
    assert stats.chi.std([1, 1024]).round(2).tolist() == stated(UNIT, "deviation stays between # and #.")
    update = explore.concentration().update
    captions = [update(d, 9) for d in (1024, 32, 1)]
    assert [shown(captions[k], "deviation #.")[0] for k in (2, 0)] == stated(UNIT, "stays between # and #.")
    low, high = quoted(UNIT, "a billion is only # or # units ahead")
    assert [shown(caption, "√d by # on")[0] for caption in captions] == [low, high, high]


def test_lipschitz_facts_on_random_steps():
    rng = np.random.default_rng(0)
    u, points = rng.normal(3, 1, (500, 6)), rng.normal(size=(4, 1, 6))
    v = u + rng.normal(size=u.shape)
    functions = {
        "a": lambda x: x.max(axis=1),
        "b": lambda x: np.sum(x**2, axis=1),
        "c": lambda x: x.sum(axis=1),
        "d": lambda x: np.linalg.norm(x - points, axis=-1).min(axis=0),
        "e": lambda x: np.max([np.linalg.norm(x[:, m], axis=1) for m in combinations(range(6), 2)], axis=0),
    }
    right = [key for key, F in functions.items() if (abs(F(u) - F(v)) <= np.linalg.norm(u - v, axis=1)).all()]
    assert "".join(right) == BANK.keys["lipschitz_facts"].right


def test_deviation_level_holds_and_extends_the_bound_for_projections():
    level, rng = BANK.exercises["deviation_level"].reference, np.random.default_rng(0)
    assert level(np.diag([5.0, 5, 5, 0]), 2, np.exp(-2)) == pytest.approx(10 * (3**0.5 + 2))
    A = rng.normal(size=(3, 5))
    assert np.mean(np.linalg.norm(rng.normal(0, 2, (5000, 5)) @ A.T, axis=1) > level(A, 2, 0.1)) < 0.1


@pytest.mark.parametrize("p", [1, 2, 10, 500])
def test_lemma_4_and_the_bounds_on_the_weights(p):
    d = np.arange(1, p + 1)
    counts = np.array([log(comb(p, k)) for k in range(1, p + 1)])
    assert (d * np.log(p / d) <= counts + 1e-12).all()
    assert (counts <= d * (1 + np.log(p / d))).all()
    assert ms.subset_weights(p)[0] <= 0.5
    assert (ms.subset_weights(p)[1:] <= 2 * d + d * np.log(p / d) + 0.5).all()
    assert (ms.nested_weights(p) <= 2 * np.log(d) + 0.5).all()
    assert (2 * np.log(d) + 0.5 <= d).all()


def test_geometric_weights_make_a_prior():
    weights = np.array([BANK.exercises["geometric_weight"].reference(9, d) for d in range(10)])
    assert np.exp(-weights) @ [comb(9, d) for d in range(10)] == pytest.approx(1)
    assert np.diff(weights) == pytest.approx(log(9))


def test_remainder_is_the_least_constant_of_step_3():
    K, a, total = 3.0, 1.4, 2.5
    u = np.linspace(0, 10, 100_001)
    step_3 = 2 * np.max(a * (u + 1) ** 2 - K * u**2)
    assert BANK.exercises["remainder"].reference(K, a, total) == pytest.approx(a + step_3 * total)
    assert BANK.exercises["remainder"].reference(K, (K + 1) / 2, 1) == pytest.approx(constants(K)[0])
    exact, K, almost, near_one = stated(UNIT, "$C_K = #$ for $K = #$, and almost # for $K = #$")
    assert constants(K)[1] == exact and 0.99 * almost < constants(near_one)[1] < almost


@pytest.mark.parametrize("height", [0.3, 1, 4])
def test_the_steps_of_the_proof_in_each_sample_of_a_correlated_design_with_no_true_model(height):
    rng, K, a = np.random.default_rng(0), 2, 1.5
    X, f = rng.normal(size=(12, 5)) + 2 * rng.normal(size=(12, 1)), height * rng.normal(size=12)
    models = [list(m) for d in range(6) for m in combinations(range(5), d)]
    d, noise = np.array([len(m) for m in models]), rng.normal(size=(500, 12))
    pen = ms.penalty(d, ms.subset_weights(5)[d], K)

    def project(rows, columns):
        return rows @ columns @ np.linalg.pinv(columns)

    errors = np.stack([project(f + noise, X[:, m]) - f for m in models], axis=1)
    winner = np.arange(500), ms.select(np.sum((noise[:, None] - errors) ** 2, axis=-1), pen, 1)
    losses, luck = np.sum(errors**2, axis=-1), 2 * np.sum(noise[:, None] * errors, axis=-1)
    rivals = (losses - luck + pen).min(axis=1)
    assert (losses[winner] <= rivals + (luck - pen)[winner] + 1e-9).all()
    seen = np.stack([np.sum(project(noise, np.c_[X[:, m], f]) ** 2, axis=1) for m in models], axis=1)
    assert (luck <= 2 * np.sqrt(seen * losses) + 1e-9).all()
    assert (luck <= a * seen + losses / a + 1e-9).all()
    along = (noise @ f) ** 2 / (f @ f)
    rests = [X[:, m] - np.outer(f, f @ X[:, m]) / (f @ f) for m in models]
    within = np.stack([np.sum(project(noise, rest) ** 2, axis=1) for rest in rests], axis=1)
    np.testing.assert_allclose(seen, along[:, None] + within)


def test_each_model_adds_at_most_its_share_to_the_remainder():
    K, a = 2, 1.5
    for d, weight in product([1, 10, 300], [0.0, 3, 20]):
        bar = ms.penalty(d, weight, K) / a
        excess = a * (d * stats.chi2.sf(bar, d + 2) - bar * stats.chi2.sf(bar, d))
        assert 0 < excess <= (constants(K)[0] - a) * np.exp(-weight)


def test_the_penalty_meets_the_bound_of_theorem_5_where_mallows_breaks_it():
    p, K, rng = 5000, 2, np.random.default_rng(0)
    theta, sizes, weights = 6.0 * (np.arange(p) < 1), np.arange(p + 1), ms.subset_weights(p)
    z = theta + rng.normal(size=(20, p))
    ours, mallows = (
        np.sum((z * ms.select_orthonormal(z, pen, 1) - theta) ** 2, axis=1).mean()
        for pen in (ms.penalty(sizes, weights, K), 2 * sizes)
    )
    assert ours <= constants(K)[1] * (1 + weights[1] + 1) < mallows


def test_the_weight_of_the_oracle_is_covered_when_columns_outnumber_rows():
    rng, p = np.random.default_rng(0), 6
    X, f = rng.normal(size=(3, p)), rng.normal(0, 2000, 3)
    models = [list(m) for d in range(p + 1) for m in combinations(range(p), d)]
    risks = np.add(*ms.risk_terms(X, f, 1, models))
    oracles = [m for m, risk in zip(models, risks, strict=True) if risk < risks.min() + 1e-9]
    assert min(map(len, oracles)) == 3 < max(map(len, oracles))
    assert ms.subset_weights(p)[3] <= (2 + log(p)) * risks.min() + 0.5


def test_the_shortcut_for_the_largest_noises_matches_a_full_simulation():
    z = np.random.default_rng(5).normal(size=(2000, 256))
    largest = -np.sort(-np.abs(z))[:, :40]
    assert penalties.largest_noises(256).mean(axis=0) == pytest.approx(largest.mean(axis=0), rel=0.02)
    theta = 4.0 * (np.arange(256) < 8)
    kept = ms.select_orthonormal(z + theta, ms.penalty(np.arange(257), ms.subset_weights(256)), 1)
    ratio = np.sum(((z + theta) * kept - theta) ** 2, axis=1).mean() / 9
    assert penalties.risk_ratios(256)[1][penalties.HEIGHTS == 4] == pytest.approx(ratio, rel=0.06)


def test_the_price_grows_like_log_p():
    ratios = np.array([penalties.risk_ratios(p) for p in (64, 4096, 262_144)])
    worst = ratios.max(axis=-1)
    assert (worst[:, 0] < stated(UNIT, "nested rule stays below # for every")).all()
    assert np.diff(worst[:, 1]) == pytest.approx(6.75, abs=0.3)
    _, ours, mallows = penalties.risk_ratios(*stated(UNIT, "Still, at $p = #$ it *beats*"))
    assert (mallows < ours).any()
    p, d, times = stated(UNIT, "At $p = #$ and $d = #$, it is almost # times the gain")
    gain, pen = shown(caption := explore.cover().update(p), "All subsets: gain #, penalty #.")
    assert shown(caption, "At d = #,") == [d]
    assert 0.9 * times < pen / gain < times
    assert [log(20_000), 20_000] == quoted(
        UNIT, r"near $\log p = #$, the information that it takes to *name* one gene among #."
    )


def test_the_oracle_of_the_first_explorer():
    update = explore.tradeoff().update
    sigma, best, least = stated(UNIT, r"At $\sigma = #$ the oracle has $d = #$, and a risk of #.")
    largest, risk = stated(UNIT, "The only true model, $d = #$, has a risk of #.")
    assert shown(update(largest, sigma), "Risk #. The oracle has d = # and risk #.") == [risk, best, least]
    assert shown(update(1, 2), "d = #") < [best] < shown(update(1, 0.25), "d = #")


def test_the_collapse_and_its_lower_bound():
    update, (cliff, p) = explore.collapse().update, stated(UNIT, "it is near # for $p = #$")
    assert shown(update(cliff, p), "Selected: # of") == [1]
    assert shown(update(round(cliff - 0.025, 3), p), "Selected: # of")[0] > 0.99 * p
    z = np.random.default_rng(0).normal(size=(20, 5000))
    pen = ms.penalty(np.arange(1, 5001), ms.nested_weights(5000), K=0.6)
    losses = np.cumsum(z**2, axis=1)
    loss = losses[np.arange(20), ms.select(ms.tail_energy(z)[:, 1:], pen, 1)]
    assert (loss >= losses[:, -1] - pen[-1]).all()
    assert loss.mean() >= 0.4 * 5000 / 2


def test_price_ranges_end_where_the_choice_changes():
    for case in BANK.official["staircases"](np.random.default_rng(0)):
        rss, d, m = case.values()
        for end, shift in product(BANK.official["price_range"](rss, d, m), (-1e-6, 1e-6)):
            low, high = BANK.official["price_range"](rss, d, m)
            if (price := end + shift) > 0:
                assert (np.argmin(rss + price * d) == m) == (low < price < high)


def test_the_cliffs_of_the_rain():
    table = datasets.load("canadian_precipitation").set_index("station").loc[:, "jan01":]
    basis = explore.seasonal_basis(182)
    assert basis.T @ basis == pytest.approx(np.eye(365), abs=1e-9)

    def size(station, price):
        z = table.loc[station].to_numpy(float) @ basis[:, :181]
        return 1 + ms.select(ms.tail_energy(z)[1:], price * np.arange(1, 182), 1)

    cliffs = {
        "Winnipeg": stated(UNIT, "It stands near #, and twice that price leaves # columns"),
        "Vancouver": stated(UNIT, "Vancouver's main cliff is near #,"),
        "Pr. Rupert": stated(UNIT, "cliff is near #, but twice that price still leaves # columns"),
    }
    update, prices = explore.rainfall().update, np.geomspace(0.1, 40, 53)
    for station, (cliff, *left) in cliffs.items():
        assert size(station, 0.85 * cliff) - size(station, 1.15 * cliff) > 100
        nearest_stop = prices[np.abs(np.log(prices / (2 * cliff))).argmin()]
        for columns in left:
            assert size(station, 2 * cliff) == columns
            assert shown(update(station, nearest_stop), "Selected: # of") == [columns]
    squares = (table.loc["Pr. Rupert"].to_numpy(float) @ basis) ** 2
    times, slow, fast = stated(UNIT, "about # times larger at # to # cycles a year")
    assert round(squares[2 * slow - 1 : 2 * fast + 1].mean() / squares[181:].mean()) == times
    output = demo(UNIT, "estimated σ²").output
    assert shown(output, "σ² = #") == pytest.approx(cliffs["Winnipeg"][:1], rel=0.15)
    nested, free, *ours = shown(
        output,
        "Mallows: # columns among nested models, # among all subsets our penalty: # columns among nested models, # among",
    )
    few = stated(UNIT, "choices say that # or # columns describe")
    assert {nested, *ours} == set(few) and free > 5 * max(few)


def test_what_the_impostors_show():
    run = demo(UNIT, "def with_impostors", "def penalised_fit", "def scores")
    assert ["FAKE" in line for line in run.output.splitlines()[:10]] == 5 * [True] + 5 * [False]
    few, columns, many = stated(
        UNIT, "With # patients it also predicts best, from only # columns or so. With #,"
    )
    (_, mallows, ours), (everything, later_mallows, later_ours) = (
        [shown(run.output, f"{n} {rule} # # #") for rule in run.rules] for n in (few, many)
    )
    assert [mallows[1], later_mallows[1]] == 2 * quoted(UNIT, "lets in about # impostors at both")
    assert round(ours[0]) == columns and max(ours[1], later_ours[1]) < 0.1
    assert ours[2] < mallows[2] and later_mallows[2] < everything[2] <= later_ours[2]
