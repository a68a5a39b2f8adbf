"""What every student's checker knows: inputs, hints, points, and how code and constructions are judged."""

from collections.abc import Callable, Iterator
from itertools import combinations

import numpy as np
from numpy.random import Generator

from course_kit.check import Choice, Construct, Formula, Function, Mistake, Order, Written, at_random
from course_kit.check.kinds import Case
from course_kit.exercises.unit_exam_2016.estimators import (
    Mask,
    dictionary_lasso,
    kept_columns,
    padded_lasso,
    scores,
)
from course_lib import penalized
from course_lib._inputs import Array


def full_rank_models(rng: Generator) -> Iterator[Case]:
    X = np.array([[1.0, 0], [0, 2], [0, 0]])
    yield {"X": X, "y": np.array([3.0, 4, 1]), "beta": np.array([2.0, 1]), "sigma": 3.0}
    for n, p in (6, 2), (9, 3), (12, 5):
        X, beta, sigma = rng.normal(size=(n, p)), rng.normal(0, 3, p), rng.uniform(0.3, 3)
        yield {"X": X, "y": X @ beta + sigma * rng.normal(size=n), "beta": beta, "sigma": sigma}


def orthonormal_fits(rng: Generator) -> Iterator[Case]:
    yield {"beta_hat": np.array([1.0, -3, 2.5]), "sigma2_hat": 2.0}
    for p in 4, 5, 8, 10:
        yield {"beta_hat": rng.normal(0, 3, p), "sigma2_hat": round(rng.uniform(0.3, 5), 2)}


def fits_and_models(rng: Generator) -> Iterator[Case]:
    """Two proper submodels, then the empty model, the full one and a last proper one."""
    for fit, size in zip(orthonormal_fits(rng), (1, 3, 0, 8, 4), strict=True):
        p = len(fit["beta_hat"])
        yield fit | {"n": p + int(rng.integers(2, 30)), "inside": rng.permutation(p) < size}


def fits_and_sizes(rng: Generator) -> Iterator[Case]:
    for fit, k in zip(orthonormal_fits(rng), (1, 2, 5, 3, 6), strict=True):
        yield {"beta_hat": fit["beta_hat"], "k": k}
    yield {"beta_hat": np.array([0.5, -2, 0.1, 4, -3]), "k": 2}


def fits_and_prices(rng: Generator) -> Iterator[Case]:
    """The last two hold ties, and no column worth keeping."""
    for fit, price in zip(orthonormal_fits(rng), (2.0, 2.0, 3.0, 0.5, 5.0), strict=True):
        yield fit | {"price": price}
    yield {"beta_hat": np.array([2.7, -2.9, 3.5, -3.9, 4.1, 0]), "sigma2_hat": 4.0, "price": 2.0}
    yield {"beta_hat": np.array([4.0, -4, 4.5, -3.5]), "sigma2_hat": 4.0, "price": 4.0}
    yield {"beta_hat": np.array([0.5, -1, 0.2, 0.1]), "sigma2_hat": 3.0, "price": 2.0}


def shapes(rng: Generator) -> Iterator[Case]:
    for spare in 1, 2, 5, 12, 60:
        p = int(rng.integers(3, 80))
        yield {"n": p + spare, "p": p}


def first(k: int, ranking: Array) -> set[int]:
    return set(np.argsort(ranking)[:k].tolist())


def pair_drops_the_single(X: Array, y: Array) -> str | None:
    if np.linalg.matrix_rank(X) < 3:
        return "The three columns of `X` must be linearly independent."
    winners = []
    for size, name in (1, "single column"), (2, "pair"):
        (least, best), (second, _), _ = sorted(
            (np.sum((y - X[:, m] @ np.linalg.lstsq(X[:, m], y)[0]) ** 2), m)
            for m in combinations(range(3), size)
        )
        if second - least <= 1e-9 * (y @ y):
            return f"There is a tie for the best {name}. Make one of them strictly best."
        winners.append(best)
    (single,), pair = winners
    if single in pair:
        return f"Counting from 0, your best column is {single}, and it belongs to your best pair, {pair}."
    return None


def dictionaries(rng: Generator) -> Iterator[Case]:
    """One problem to do by hand, then tall and wide ones, with unequal columns and weights."""
    yield {"Phi": 2 * np.eye(4)[:, :3], "y": np.array([6.0, -5, 1, 2]), "r": np.array([1, 0.5, 2])}
    for n, p in (8, 3), (15, 5), (10, 14):
        Phi = (rng.normal(size=(n, p)) + 0.3 * rng.normal(size=(n, 1))) * rng.uniform(0.7, 1.5, p)
        y = Phi[:, :2] @ [3, -2] + 0.5 * rng.normal(size=n)
        yield {"Phi": Phi, "y": y, "r": rng.uniform(0.2, 0.6, p).round(2)}


def steps(rng: Generator) -> Iterator[Case]:
    for case in dictionaries(rng):
        p = len(case["r"])
        b, u = rng.integers(-2, 3, p) * 1.0, rng.choice([-2.0, -1, 1, 2], p)
        yield {"Phi": case["Phi"], "y": case["y"], "b": b, "u": u}


def solved_dictionaries(rng: Generator) -> Iterator[Case]:
    for case in dictionaries(rng):
        yield case | {"beta_hat": dictionary_lasso(**case)}


def brackets(rng: Generator) -> Iterator[Case]:
    size = float(rng.integers(2, 9))
    for b, s in (size, 1), (-size, -1), (0, 0.5), (0, 0), (0, -0.75), (0, 1), (0, -1), (0.25, 1), (-0.5, -1):
        yield {"b": float(b), "s": float(s)}


def guessed_supports(rng: Generator) -> Iterator[Case]:
    """Outside the guess, all scores are within their weights, or one is not, with either sign."""
    by_hand, *others = dictionaries(rng)
    for inside in [True, True, False], [True, False, False]:
        yield by_hand | {"inside": np.array(inside)}
    # A score exactly on its weight, in numbers that round-off leaves alone.
    yield by_hand | {"r": np.array([1, 0.5, 0.5]), "inside": np.array([True, True, False])}
    for Phi, y, r in (case.values() for case in others):
        order = rng.permutation(len(r))
        Phi, r, guess = Phi[:, order], r[order], order < 2
        sizes = np.abs(scores(Phi, y, padded_lasso(Phi, y, r, guess)))
        for sign, room in (1, 1.1), (1, 0.9), (-1, 0.9):
            weights = np.where(guess, r, sizes * np.where(order == 2, room, 1.3))
            yield {"Phi": Phi, "y": sign * y, "r": weights, "inside": guess}


def witness(
    Phi: Array, y: Array, r: Array, inside: Mask, *, test: Callable[[Array, Array], Mask] | None = None
) -> tuple[Array, bool]:
    """`test(scores, weights)` replaces the right test of the outside columns by a mistaken one."""
    mu_hat = padded_lasso(Phi, y, r, inside)
    c, weights = scores(Phi, y, mu_hat)[~inside], r[~inside]
    return mu_hat, bool(np.all(test(c, weights) if test else np.abs(c) <= weights))


def witness_testing_every_column(Phi: Array, y: Array, r: Array, inside: Mask) -> tuple[Array, bool]:
    mu_hat = padded_lasso(Phi, y, r, inside)
    return mu_hat, bool(np.all(np.abs(scores(Phi, y, mu_hat)) <= r))


def functions_and_distances(rng: Generator) -> Iterator[Case]:
    yield {"phi": np.array([4.0, 0, 0, 0]), "d": 3.0}
    for n in 5, 9, 30:
        yield {"phi": rng.normal(1, 2, n).round(1), "d": round(rng.uniform(0.1, 2), 2)}


def selects_on_the_edge(Phi: Array, y: Array, r: Array, beta_hat: Array) -> str | None:
    if r.min() <= 0:
        return "Both weights must be positive."
    if abs(beta_hat[1]) < 1e-3:
        return "Your `beta_hat` must use the second function: make that coefficient at least 0.001 in size."
    ratio = abs(scores(Phi, y, padded_lasso(Phi, y, r, np.array([True, False])))[1]) / r[1]
    if ratio > 1 + 1e-8:
        return f"At the padded solution the second score is {ratio:.4g} times its weight, so even ≤ fails."
    if ratio < 1 - 1e-8:
        return "Your second score is strictly within its weight. Then the theorem applies, and forbids an example."
    lam = 2 * len(y) * r
    if penalized.kkt_violation(Phi, y, beta_hat, lam) > 1e-8 * lam.max():
        return (
            "The second score is on the edge, as it must be. But `beta_hat` does not minimise the criterion."
        )
    return None


EXERCISES = [
    Formula(
        "ols_law",
        "Question 1. Least squares and its law",
        cases=full_rank_models,
        returns=("beta_hat", "mean", "covariance"),
        hints=(
            "The residual is orthogonal to every column. Write this as a linear system, and solve it.",
            "Your estimator is $AY$ for a fixed matrix $A$, so its mean is $A\\,\\mathbb E[Y]$ and its "
            "covariance is $A\\,\\mathrm{Cov}(Y)A^\\top$.",
        ),
    ),
    Formula(
        "between_fits",
        "Question 2(a). The distance between two fits",
        cases=at_random(rss_m=(10.0, 40.0), rss_full=(1.0, 9.0)),
        hints=(
            "Draw the triangle $Y$, $P_XY$, $P_mY$. Which of its corners lie in the span of the columns?",
            "$Y - P_XY$ is orthogonal to all of that span. So one angle is right: which side is opposite it?",
        ),
    ),
    Formula(
        "rss_without_refitting",
        "Question 2(b). Every RSS from one fit",
        points=2,
        cases=fits_and_models,
        hints=(
            "With orthonormal columns, $P_mY = \\sum_{j \\in m} (X_j^\\top Y)X_j$. What is $P_XY - P_mY$?",
            "Put its squared length into your relation of 2(a). The definition of $\\hat\\sigma^2$ gives the rest.",
        ),
    ),
    Formula(
        "cp_in_pieces",
        "Question 2(c). One column at a time",
        points=2,
        cases=orthonormal_fits,
        returns=("base", "gains"),
        hints=(
            "Multiply the definition of $C_p$ by $\\hat\\sigma^2$, and use 2(b). The terms in $n$ cancel.",
            "`base` is the value at the empty model. When $j$ joins $m$, both the RSS and $|m|$ change.",
        ),
    ),
    Formula(
        "best_single",
        "Question 3. The best single column",
        cases=orthonormal_fits,
        returns=("j", "cp"),
        hints=(
            "In 2(c), `base` is the same for all models. What is left to compare when $m = \\{j\\}$?",
            "Take the largest gain. Remember that 2(c) gives $\\hat\\sigma^2 C_p$, and you are asked for $C_p$.",
        ),
    ),
    Function(
        "best_of_size",
        "Question 4. The best k columns",
        cases=fits_and_sizes,
        reference=lambda beta_hat, k: first(k, -np.abs(beta_hat)),
        hints=(
            "You must pick $k$ of the gains of 2(c), so as to make their sum as large as possible.",
            "`np.argsort` lists indices from the smallest value to the largest. Sort by what the gain depends on.",
        ),
        mistakes=(
            Mistake(
                "You rank by signed value. A large negative coefficient lowers the RSS just as much.",
                lambda beta_hat, k: first(k, -beta_hat),
            ),
            Mistake(
                "These are the k least useful columns: `np.argsort` puts the smallest values first.",
                lambda beta_hat, k: first(k, np.abs(beta_hat)),
            ),
        ),
    ),
    Construct(
        "not_nested",
        "Question 4, without orthogonality",
        points=2,
        parts={"X": "4 3", "y": "4"},
        verify=pair_drops_the_single,
        hints=(
            "Let two columns explain `y` perfectly together, although each explains only half of it.",
            "Take two axes, and their sum as `y`. The third column should point nearly along `y`, but out of "
            "the plane of the other two.",
        ),
        near_misses=(
            ([[1, 0, 1], [0, 1, 1], [0, 0, 0], [0, 0, 0]], [1, 1, 0, 0]),
            (np.eye(4, 3), [1, 1, 0, 0]),
            (np.eye(4, 3), [2, 1, 1, 0]),
            (np.eye(4, 3), [3, 2, 1, 0]),
        ),
    ),
    Function(
        "kept_columns",
        "Question 5. The selected model",
        points=2,
        cases=fits_and_prices,
        reference=kept_columns,
        banned=(kept_columns,),
        hints=(
            "Redo 2(c) with $a$ in place of 2. Does the gain of column $j$ depend on which others are in?",
            "It does not, so take every column whose gain is positive. `np.flatnonzero` turns a test into indices.",
        ),
        mistakes=(
            Mistake(
                "Your rule is right for Mallows' price of 2, but it ignores `price`.",
                lambda beta_hat, sigma2_hat, price: kept_columns(beta_hat, sigma2_hat, 2),
            ),
            Mistake(
                "You compare $|\\hat\\beta_j|/\\hat\\sigma$ with the price. The price is paid in *squared* error.",
                lambda beta_hat, sigma2_hat, price: kept_columns(beta_hat, sigma2_hat, price**2),
            ),
            Mistake(
                "`sigma2_hat` is already a variance: you treat it as a standard deviation.",
                lambda beta_hat, sigma2_hat, price: kept_columns(beta_hat, sigma2_hat**2, price),
            ),
            Mistake(
                "You drop every negative coefficient. Only its size matters.",
                lambda beta_hat, sigma2_hat, price: kept_columns(beta_hat.clip(0), sigma2_hat, price),
            ),
            Mistake(
                "You keep a column whose gain is exactly zero. In a tie, the smallest model is asked for.",
                lambda beta_hat, sigma2_hat, price: kept_columns(beta_hat, sigma2_hat, price - 1e-9),
            ),
        ),
    ),
    Formula(
        "mean_difference",
        "Question 6. The mean of a square",
        cases=at_random(beta_j=(-4.0, 4.0), sigma=(0.3, 3.0), a=(0.0, 4.0)),
        hints=(
            "For any random variable, $\\mathbb E[U^2] = \\mathrm{Var}(U) + \\mathbb E[U]^2$. Use question 1.",
            "$(n - p)\\hat\\sigma^2/\\sigma^2$ has the law $\\chi^2(n - p)$, whose mean is $n - p$.",
        ),
    ),
    Formula(
        "mean_size",
        "Question 7(a). How many columns of noise?",
        points=2,
        cases=shapes,
        hints=(
            "$|\\hat m|$ is a sum of $p$ indicators. Its mean is the sum of their probabilities, independent or not.",
            "Write your rule of question 5 in terms of $\\hat\\beta_j/\\hat\\sigma$. By Cochran's theorem this is a "
            "standard Gaussian over the root of an independent $\\chi^2(\\nu)/\\nu$. What is $\\nu$?",
        ),
    ),
    Formula(
        "least_share",
        "Question 7(b). A share that never goes away",
        atol=5e-4,
        hints=(
            "Divide your formula of 7(a) by $p$. How does it still depend on $n$ and $p$?",
            "The stated fact bounds it below by a Gaussian probability, which it approaches as $n - p$ grows.",
        ),
    ),
    Choice("noise_verdict", "Question 7(c). The verdict", points=2, labels="abcdef", several=True),
    Order("higher_price", "Question 8. A higher price", points=2, labels="abcdefg"),
    Function(
        "dictionary_lasso",
        "Warm-up. Compute the estimator",
        cases=dictionaries,
        reference=dictionary_lasso,
        rtol=1e-4,
        banned=(dictionary_lasso,),
        allowed=(penalized.lasso,),
        hints=(
            "Multiplying a criterion by a positive constant does not move its minimisers.",
            "Choose the constant that turns the first term into $\\|Y - \\Phi u\\|^2$, and read off each $\\lambda_j$.",
        ),
        mistakes=(
            Mistake(
                "You pass the weights as they are. The solver's criterion has no 1/n and no 2.",
                lambda Phi, y, r: penalized.lasso(Phi, y, r).coef,
            ),
            Mistake(
                "You kept the 2 but forgot the 1/n before the sum of squares.",
                lambda Phi, y, r: dictionary_lasso(Phi, y, r / len(y)),
            ),
            Mistake(
                "You dealt with the 1/n but forgot the 2 before the penalty.",
                lambda Phi, y, r: dictionary_lasso(Phi, y, r / 2),
            ),
            Mistake(
                "You scale by the number of functions. The criterion averages over the n observations.",
                lambda Phi, y, r: dictionary_lasso(Phi, y, r * len(r) / len(y)),
            ),
        ),
    ),
    Formula(
        "step_terms",
        "Question 1. The cost of a step",
        points=2,
        cases=steps,
        returns=("Q", "L"),
        hints=(
            "The residual at $b + u$ is the residual at $b$, less $\\Phi u$.",
            "Expand $\\frac1n\\|e - \\Phi u\\|^2$ with $e = Y - \\Phi b$, and sort the terms by their degree in $u$.",
        ),
    ),
    Formula(
        "slopes",
        "Question 2. The linear term at a minimiser",
        cases=solved_dictionaries,
        uses=("dictionary_lasso",),
        hints=(
            "Take $u = e_j$, a basis vector, in your $L(u)$. Which quantity of the problem do you recognise?",
            "$L(e_j)$ is a multiple of the score $c_j(\\hat\\beta)$. Set it equal to $-2r_js_j$.",
        ),
    ),
    Formula(
        "free_steps",
        "Question 3. When is the inequality tight?",
        points=2,
        cases=brackets,
        returns=("low", "high"),
        hints=(
            "$B(t)$ is the height of the graph of $|\\cdot|$, at $b + t$, above its tangent of slope $s$ at $b$. Draw it.",
            "For $b \\ne 0$ the tangent runs along one branch of the V. For $b = 0$, treat $|s| < 1$, $s = 1$ and "
            "$s = -1$ separately.",
        ),
    ),
    Function(
        "witness",
        "Question 4. Guess, then verify",
        points=2,
        cases=guessed_supports,
        reference=witness,
        returns=("mu_hat", "is_minimiser"),
        rtol=1e-4,
        uses=("dictionary_lasso",),
        banned=(padded_lasso, witness, witness_testing_every_column),
        allowed=(penalized.lasso,),
        hints=(
            "Start from `np.zeros(p)`, and fill `mu_hat[inside]` from the columns `Phi[:, inside]` and their weights.",
            "Padding leaves the residual as it is, so the conditions of the columns inside hold already. Test only "
            "the others, `~inside`: an equality tested on rounded numbers would fail.",
        ),
        mistakes=(
            Mistake(
                "A score can also leave its band downwards. Compare its absolute value with the weight.",
                lambda *case: witness(*case, test=lambda c, r: c <= r),
            ),
            Mistake(
                "You turn down a score that is exactly on its weight. The optimality conditions allow it.",
                lambda *case: witness(*case, test=lambda c, r: np.abs(c) < r),
            ),
            Mistake(
                "Your scores are n times too large: they are means over the observations, not sums.",
                lambda Phi, y, r, inside: witness(
                    Phi, y, r, inside, test=lambda c, r: len(y) * np.abs(c) <= r
                ),
            ),
            Mistake(
                "You also test the columns inside. A score that equals its weight can be rounded to just above it.",
                witness_testing_every_column,
            ),
            Mistake(
                "You solve the full problem. `mu_hat` may use only the columns inside the guess.",
                lambda Phi, y, r, inside: (dictionary_lasso(Phi, y, r), True),
            ),
        ),
    ),
    Order("same_values", "Question 5. The same fitted values", points=2, labels="abcdefgh"),
    Formula(
        "score_shift",
        "Question 6. From fits to scores",
        points=2,
        cases=functions_and_distances,
        hints=(
            "Subtract the two scores. The $Y_i$ cancel, and an inner product $\\langle\\cdot, \\cdot\\rangle_n$ is left.",
            "Bound it by the Cauchy-Schwarz inequality. Can $f_u - f_v$ be a multiple of $\\phi_j$?",
        ),
    ),
    Construct(
        "on_the_edge",
        "Question 7. Why the inequality is strict",
        points=2,
        parts={"Phi": "n 2", "y": "n", "r": "2", "beta_hat": "2"},
        verify=selects_on_the_edge,
        hints=(
            "By question 5, your `beta_hat` has the fit of a vector that uses only the first function. What does "
            "that force on the second column?",
            "Take two equal columns with equal weights; one row is enough. Solve with the first alone, then hand "
            "its coefficient to the second.",
        ),
        near_misses=(
            ([[1, 1]], [3], [0, 0], [0, 3]),
            ([[1, 1]], [3], [1, 1], [2, 0]),
            ([[1, 1]], [3], [2, 1], [0, 2]),
            ([[1, 1]], [3], [1, 2], [0, 1]),
            ([[1, 1]], [3], [1, 1], [0, 3]),
        ),
    ),
    Formula(
        "impostor_score",
        "Beyond the paper. An impostor",
        points=2,
        cases=at_random(a=(0.1, 0.55), rho=(-0.3, 0.8), r=(0.02, 0.3)),
        hints=(
            "With no noise, $c_j(\\hat\\mu) = \\langle\\phi_j, f - f_{\\hat\\mu}\\rangle_n$. By symmetry, both true "
            "coefficients are shrunk by the same amount $\\delta$.",
            "Find $\\delta$ from the optimality condition of $\\phi_1$. Then compute the score of $\\phi_3$.",
        ),
    ),
    Written("rss_proof", "Write it out: the RSS of a model", points=3),
    Written("mean_size_proof", "Write it out: the mean size", points=4),
    Written("growth_proof", "Write it out: the growth inequality", points=3),
    Written("witness_proof", "Write it out: the padded solution", points=4),
]
