"""The propositions of the introduction, its keys, and the numbers that its prose quotes."""

from itertools import combinations

import numpy as np
import pytest
import sympy

from course_kit.check.bank import load_bank
from course_kit.explore import introduction
from course_kit.verify.bench import Bench
from course_lib import datasets, model_selection
from tests.units.prose import demo, quoted, shown, stated

UNIT = "00_introduction"
BANK = load_bank(UNIT)
nearest_sparse = BANK.official["nearest_sparse"]


@pytest.mark.parametrize(
    ("id", "code", "words"),
    [
        ("support", "lambda beta: np.flatnonzero(beta > 0)", "negative coefficients"),
        (
            "truncation_errors",
            "lambda theta: model_selection.tail_energy(theta)",
            "calls a ready-made routine",
        ),
    ],
)
def test_the_wrong_answers_that_the_tour_suggests_are_explained(id, code, words):
    bench = Bench(UNIT)
    verdict = bench.verdict(id, bench.replacing(id, f"{id} = {code}"))
    assert verdict.credit == 0
    assert words in verdict.message


def test_noise_errors_are_traces():
    rng, n, r, sigma = np.random.default_rng(0), 9, 4, 1.7
    X = rng.normal(size=(n, r)) @ rng.normal(size=(r, 12))
    P = X @ np.linalg.pinv(X, 1e-10)
    old, new = np.eye(n) - P, np.hstack([np.eye(n), -P])
    assert BANK.exercises["noise_errors"].reference(n, r, sigma) == pytest.approx(
        [sigma**2 * np.sum(A**2) for A in (old, new)]
    )


def test_kernel_of_a_centred_design():
    X = np.random.default_rng(0).normal(size=(71, 4088))
    assert BANK.exercises["blind_directions"].reference() == 4088 - np.linalg.matrix_rank(X - X.mean(axis=0))


def test_limits_behind_the_choices():
    n, log = sympy.Symbol("n", positive=True), sympy.log
    q = sympy.sqrt(n)
    sizes = 1000 * n, q * (q - 1) / 2, n * log(n), q * (q - 1) * (q - 2) / 6, log(n) ** 10, 2 ** log(n)
    limits = [sympy.limit(p / n, n, sympy.oo) for p in sizes]
    assert limits == [1000, sympy.S.Half, sympy.oo, sympy.oo, 0, 0]
    high = [letter for letter, limit in zip("abcdef", limits, strict=True) if limit == sympy.oo]
    assert high == list(BANK.keys["regime"].right)
    ratios = (3 * n**2 + n) / n**2, log(n**5) / log(n), sympy.sqrt(n) / n, sympy.exp(n + 1) / sympy.exp(n)
    assert [sympy.limit(ratio, n, sympy.oo) for ratio in ratios] == [3, 5, 0, sympy.E]


def test_risk_of_truncation_is_bias_plus_variance():
    n, m, sigma = 16, 5, 0.7
    basis = introduction.cosines((np.arange(n) + 0.5) / n, n)
    np.testing.assert_allclose(basis.T @ basis / n, np.eye(n), atol=1e-12)
    theta = np.random.default_rng(0).normal(size=n)
    smoother, f = basis[:, :m] @ basis[:, :m].T / n, basis @ theta
    risk = np.mean((smoother @ f - f) ** 2) + sigma**2 * np.sum(smoother**2) / n
    assert risk == pytest.approx(model_selection.tail_energy(theta)[m] + m * sigma**2 / n)


@pytest.mark.parametrize("m", range(7))
def test_largest_terms_are_nearest(m):
    z = np.random.default_rng(m).normal(size=6)
    least = min(np.sum(np.delete(z, list(kept)) ** 2) for kept in combinations(range(6), m))
    assert np.count_nonzero(nearest_sparse(z, m)) == m
    assert np.sum((z - nearest_sparse(z, m)) ** 2) == pytest.approx(least)


@pytest.mark.parametrize(("n", "identified"), [(4, True), (3, False)])
def test_two_s_rows_identify_an_s_sparse_vector(n, identified):
    X = np.random.default_rng(0).normal(size=(n, 8))
    assert all(np.linalg.matrix_rank(X[:, four]) == 4 for four in combinations(range(8), 4)) == identified


def test_what_the_text_says_of_fitting_noise():
    old, new, fits = introduction.noise_fits(40, 60)
    on_old, on_new = (np.mean((y - fits) ** 2, axis=1) for y in (old, new))
    assert (np.diff(on_old[:41]) < 0).all()
    (exact,) = stated(UNIT, "is exactly zero from $p = #$ on")
    assert on_old[exact:].max() < 1e-20 < on_old[exact - 1]
    assert on_new[40] > 1.5 * on_new[0]
    assert on_new[40] > 0.95 * on_new.max()


def test_what_the_text_says_of_the_two_signals():
    first, largest = {}, {}
    for name, (theta, z) in introduction.noisy_signals().items():
        first[name] = np.array([np.sum((z * (np.arange(128) < m) - theta) ** 2) for m in range(129)])
        largest[name] = np.array([np.sum((nearest_sparse(z, m) - theta) ** 2) for m in range(129)])
    in_order, searching = first["chord"].argmin(), largest["chord"].argmin()
    assert [in_order, in_order - searching, searching] == quoted(
        UNIT,
        "takes # terms to reach the highest note, and lets in the noise of # useless ones. The # largest",
    )
    assert largest["chord"].min() < first["chord"].min() / 5
    assert [first["hills"].argmin()] == quoted(UNIT, "keeping the first # terms wins")
    assert [first["hills"].min(), largest["hills"].min()] == quoted(UNIT, "an error of # against # at best")
    update = introduction.few_terms().update
    assert [shown(update("hills", rule, 10), ", with #.")[0] for rule in ("first", "largest")] == quoted(
        UNIT, "an error of # against # at best"
    )
    assert (largest["hills"][15:120] > first["hills"][15:120]).all()


def test_what_the_text_says_of_the_genes():
    genes, aml = (table.to_numpy(dtype=float) for table in datasets.golub())
    (shuffles,) = stated(UNIT, "any of the # shuffles")
    labels, correlations = introduction.label_correlations(genes, aml, shuffles)
    assert correlations[3, 7] == pytest.approx(np.corrcoef(labels[3], genes[:, 7])[0, 1])
    best = np.abs(correlations).max(axis=1)
    assert [best[0]] == quoted(UNIT, "The true labels give #,")
    assert shown(introduction.best_gene(genes, aml).update(0), "correlation #.") == quoted(
        UNIT, "labels give #,"
    )
    assert [len(genes)] == quoted(UNIT, "It has # patients")
    assert demo(UNIT, "datasets.golub").output.count("largest residual 0.000000") == 3
    assert [genes.shape[1], np.median(best[1:])] == quoted(UNIT, "the best of # reaches about # in size")
    assert best[1:].max() < best[0]
    assert correlations[0].std() > 1.5 * correlations[1:].std(axis=1).max()
