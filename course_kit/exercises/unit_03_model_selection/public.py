"""What every student's checker knows: inputs, hints, points, and how code and constructions are judged."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from course_kit.check import Choice, Construct, Formula, Function, Mistake, Order, Written, at_random
from course_kit.check.kinds import Case
from course_lib import model_selection as ms
from course_lib._inputs import Array

Models = list[list[int]]


def truths_and_models(rng: Generator) -> Iterator[Case]:
    X, f = np.array([[1.0, 0], [0, 2], [0, 0]]), np.array([3.0, 2, rng.integers(1, 5)])
    yield {"X": X, "f": f, "sigma": 2.0, "models": [[0], [1], [0, 1]]}
    for n, p, redundant in (8, 4, False), (10, 4, True), (3, 5, False):
        X = rng.integers(-4, 5, (n, p)) + 10 * np.eye(n, p)
        if redundant:
            # Orthogonal, of length 4, and with leading zeros: QR makes no round-off, so its Q has one value.
            pair = np.array([[0, 2, 2, 2, 1, 1, 1, 1, 0, 0], [0, 0, 1, -1, 2, -2, 1, -1, 2, 0]])
            a, b = pair * rng.choice([-1, 1], n)
            X[:, :3] = np.column_stack([a, a - b, b])
        f, sigma = rng.normal(1, 3, n).round(1), round(rng.uniform(1.2, 1.8), 1)
        yield {"X": X, "f": f, "sigma": sigma, "models": [[1], [0, 3], [0, 1, 2], list(range(p))]}


def risks(X: Array, f: Array, sigma: float, models: Models, bias_power: float = 1) -> Array:
    bias, variance = ms.risk_terms(X, f, sigma, models)
    return bias**bias_power + variance


def risks_by_qr(X: Array, f: Array, sigma: float, models: Models) -> Array:
    bases = [np.linalg.qr(X[:, m]).Q for m in models]
    bias = np.array([np.sum((f - Q @ Q.T @ f) ** 2) for Q in bases])
    return bias + ms.risk_terms(X, f, sigma, models)[1]


def third_column_wins(X: Array, beta: Array) -> str | None:
    if np.linalg.matrix_rank(X) < 3:
        return "The columns of `X` must be linearly independent."
    if beta[2] != 0 or not beta[:2].all():
        return "The truth must use the first two columns, and not the third."
    rivals = [list(model) for d in range(4) for model in combinations(range(3), d) if model != (2,)]
    third, *others = risks(X, X @ beta, 1, [[2], *rivals])
    if min(others) <= third + 1e-9:
        rival = rivals[np.argmin(others)]
        name = "the model {" + ", ".join(str(j + 1) for j in rival) + "}" if rival else "the empty model"
        return f"The third column alone has risk {third:.4g}, and does not beat {name}, at {min(others):.4g}."
    return None


def matrices(rng: Generator) -> Iterator[Case]:
    for A in np.diag([3.0, 4]), *(rng.normal(size=shape).round(1) for shape in [(3, 3), (2, 6), (7, 4)]):
        yield {"A": A, "sigma": round(rng.uniform(1.2, 3), 1), "alpha": round(rng.uniform(0.01, 0.2), 2)}


def shared_weights(d: Array) -> Array:
    return np.log(len(set(d)) * np.sum(d == d[:, None], axis=1))


def contests(rng: Generator) -> Iterator[Case]:
    """Some are won by so little that any slip elects another model. The wider ones tell the slips apart."""
    yield {"rss": np.array([90.0, 30, 45, 20]), "d": np.array([0, 1, 1, 4]), "sigma": 2.0, "K": 2.0}
    for spread in [0, 0, 0, 2, 5, 10, 20, 50] * 8:
        d = rng.permutation(np.repeat(rng.choice(16, 5, replace=False), [1, 1, 2, 3, 5]))
        sigma, K = round(rng.uniform(1.5, 2.5), 1), round(rng.uniform(1.2, 1.9), 1)
        behind = 0.05 + rng.exponential(spread, len(d))
        behind[rng.integers(len(d))] = 0
        rss = 1000 - sigma**2 * ms.penalty(d, shared_weights(d), K) + behind
        yield {"rss": rss.round(2), "d": d, "sigma": sigma, "K": K}


def choice(rss: Array, d: Array, sigma: float, K: float, weights: Array | None = None) -> int:
    return int(ms.select(rss, ms.penalty(d, shared_weights(d) if weights is None else weights, K), sigma))


def coordinates(rng: Generator) -> Iterator[Case]:
    yield {"z": np.array([1.0, -4, 3]), "pen": np.array([0.0, 6, 12, 18]), "sigma": 1.0}
    # No column pays for itself alone, but three do together.
    yield {"z": rng.permutation([5.0, -6, 0.5, 5.5]), "pen": np.array([0.0, 12, 15, 17, 19]), "sigma": 2.0}
    for p, strong, sigma in (6, 0, 1.5), (5, 5, 0.5), (12, 1, 0.4), (30, 4, 3.0), (60, 9, 2.5):
        z = np.append(rng.uniform(7, 9, strong), rng.uniform(0.1, 1.9, p - strong)) * rng.choice([-1, 1], p)
        pen = ms.penalty(np.arange(p + 1), ms.subset_weights(p)).round(1)
        yield {"z": rng.permutation(sigma * z).round(3), "pen": pen, "sigma": sigma}
    yield {"z": rng.permutation([0.8, -0.9, 0.3]), "pen": np.array([0.0, 2, 4, 6]), "sigma": 0.5}
    yield {"z": rng.permutation([1.4, -0.5]), "pen": np.array([0.0, 2, 4]), "sigma": 1.0}
    yield {"z": rng.permutation([7.0, -3.5, 1]), "pen": np.array([0.0, 2, 4, 6]), "sigma": 3.0}


def best_indices(z: Array, pen: Array, sigma: float) -> set[int]:
    return set(np.flatnonzero(ms.select_orthonormal(z, pen, sigma)).tolist())


def first_valley(z: Array, pen: Array, sigma: float) -> set[int]:
    order = np.argsort(-np.abs(z))
    return set(order[np.logical_and.accumulate(z[order] ** 2 > sigma**2 * np.diff(pen))].tolist())


def leading(z: Array, pen: Array, sigma: float, order: NDArray[np.intp]) -> set[int]:
    return set(order[: ms.select(ms.tail_energy(z[order]), pen, sigma)].tolist())


def staircases(rng: Generator) -> Iterator[Case]:
    """Models on a convex curve, which some price selects, with others above it, which none does."""
    yield {"rss": np.array([20.0, 10, 6]), "d": np.array([1, 2, 4]), "m": 1}
    for m in 2, 4, 6, 8:
        d = rng.integers(1, 4, 9).cumsum()
        rss = 900 / (d + 9)
        rss[1::2] = rss[:-1:2] - 0.1
        yield {"rss": rss.round(3), "d": d, "m": m}


def prices(rss: Array, d: Array, m: int, reach: int | None = None) -> tuple[float, float]:
    """The model m must beat every larger model and every smaller one, or only those within `reach`."""
    rivals = [k for k in range(len(d)) if 0 < abs(k - m) <= (reach or len(d))]
    ties = {k: (rss[m] - rss[k]) / (d[k] - d[m]) for k in rivals}
    return max((ties[k] for k in ties if k > m), default=0.0), min(ties[k] for k in ties if k < m)


EXERCISES = [
    Function(
        "model_risks",
        "The risk of each model",
        points=2,
        cases=truths_and_models,
        reference=risks,
        banned=(ms.risk_terms, ms.oracle),
        hints=(
            "`X[:, m]` holds the columns of the model `m`. Projecting `f` on them is a least-squares fit.",
            "`np.linalg.lstsq` copes with dependent columns, and `np.linalg.matrix_rank` gives the dimension.",
        ),
        mistakes=(
            Mistake(
                "You count the columns. A column in the span of the others adds no dimension.",
                lambda X, f, sigma, models: (
                    ms.risk_terms(X, f, sigma, models)[0] + sigma**2 * np.array([len(m) for m in models])
                ),
            ),
            Mistake(
                "With dependent columns, the Q of a QR factorisation spans more than the model does. "
                "Project by least squares instead.",
                risks_by_qr,
            ),
            Mistake(
                "`sigma` is a standard deviation: each dimension costs its square.",
                lambda X, f, sigma, models: risks(X, f, sigma**0.5, models),
            ),
            Mistake(
                "The bias enters through its squared length, not its length.",
                lambda X, f, sigma, models: risks(X, f, sigma, models, bias_power=0.5),
            ),
            Mistake(
                "The factor 2 belongs to Mallows' estimate of the risk, not to the risk itself.",
                lambda X, f, sigma, models: risks(X, f, 2**0.5 * sigma, models),
            ),
        ),
    ),
    Formula(
        "best_dimension",
        "Where the oracle stops",
        cases=at_random(A=(50.0, 900.0), s=(0.6, 3.0), sigma=(0.2, 2.5)),
        hints=(
            "Write the risk as a function of $d$, by Lemma 1. It is convex.",
            "At the minimum, the derivative of $Ad^{-2s}$ cancels that of the variance.",
        ),
    ),
    Construct(
        "wrong_model_wins",
        "An oracle with none of the true variables",
        points=2,
        parts={"X": "3 3", "beta": "3"},
        verify=third_column_wins,
        hints=(
            "The true model has no bias and a variance of 2. How much bias can a single column afford?",
            "Let the third column point almost along $X\\beta^*$, and make $\\beta^*$ too large to ignore.",
        ),
        near_misses=(
            ([[1, 0, 1], [0, 1, 1], [0, 0, 0]], [3, 3, 0]),
            (np.eye(3), [0, 0, 3]),
            (np.eye(3), [3, 3, 0]),
            ([[1, 0, 1], [0, 1, 1], [0, 0, 0.1]], [0.5, 0.5, 0]),
        ),
    ),
    Formula(
        "duel",
        "How noisy is a comparison?",
        points=2,
        cases=at_random(k=(2, 40), delta=(0.5, 30.0), sigma=(0.3, 3.0)),
        returns=("mean", "variance"),
        hints=(
            "Let $Q = P_{m'} - P_m$, a projection of rank $k$. The two RSS differ by $\\|Qy\\|^2$.",
            "Expand $\\|Qf^* + Q\\varepsilon\\|^2$. The two random terms are uncorrelated, and a $\\chi^2_k$ "
            "variable has variance $2k$.",
        ),
    ),
    Formula(
        "noise_risk",
        "The cost of believing noise",
        points=2,
        cases=at_random(p=(10, 5000), sigma=(0.3, 3.0), lam=(0.5, 9.0)),
        rtol=1e-5,
        hints=(
            "A column that is kept adds $z_j^2$ to the loss, and one that is left out adds nothing. "
            "So you need $\\mathbb E[Z^2\\,1_{Z^2 > \\lambda}]$ for a standard Gaussian $Z$.",
            "With $g$ the Gaussian density, $g'(u) = -ug(u)$. Integrate $u \\cdot ug(u)$ by parts, from "
            "$\\sqrt\\lambda$ to infinity.",
        ),
    ),
    Choice("lipschitz_facts", "What does the lemma cover?", points=2, labels="abcde", several=True),
    Formula(
        "deviation_level",
        "Beyond projections",
        points=2,
        cases=matrices,
        hints=(
            "You need two numbers: $\\mathbb E\\|A\\varepsilon\\|^2$, and the least $c$ such that "
            "$\\|Au\\| \\le c\\|u\\|$ for all $u$.",
            "The first is a trace and the second a singular value. Apply Lemma 3 to $\\|A\\varepsilon\\|/c$.",
        ),
    ),
    Function(
        "penalised_choice",
        "Select a model",
        points=2,
        cases=contests,
        reference=choice,
        banned=(ms.penalty, ms.select),
        hints=(
            "`len(set(d))` counts the dimensions that occur, and `np.sum(d == size)` the models of one of them.",
            "Check that your shares add up to 1. Then compute all the criteria as an array, and use `np.argmin`.",
        ),
        mistakes=(
            Mistake(
                "You give every model the same share. A model with many rivals of its dimension gets less.",
                lambda rss, d, sigma, K: choice(rss, d, sigma, K, np.log([len(d)])),
            ),
            Mistake(
                "Each of your dimensions has a total share of 1. Together they must have 1.",
                lambda rss, d, sigma, K: choice(rss, d, sigma, K, np.log(np.bincount(d)[d])),
            ),
            Mistake(
                "You give a share to every dimension from 0 to the largest. Count only those that occur.",
                lambda rss, d, sigma, K: choice(rss, d, sigma, K, np.log((max(d) + 1) * np.bincount(d)[d])),
            ),
            Mistake(
                "The penalty must be multiplied by σ², to be in the units of the RSS.",
                lambda rss, d, sigma, K: choice(rss, d, 1, K),
            ),
            Mistake(
                "You multiply the penalty by σ. The RSS is in the units of σ².",
                lambda rss, d, sigma, K: choice(rss, d, sigma**0.5, K),
            ),
            Mistake(
                "You square the two roots separately, and lose their cross term.",
                lambda rss, d, sigma, K: np.argmin(rss + sigma**2 * K * (d + 2 * shared_weights(d))),
            ),
            Mistake(
                "The factor 2 before the weight is missing.",
                lambda rss, d, sigma, K: choice(rss, d, sigma, K, shared_weights(d) / 2),
            ),
        ),
    ),
    Order("counting_proof", "Count the subsets", points=2, labels="abcdefg"),
    Formula(
        "geometric_weight",
        "A prior of your own",
        points=2,
        cases=at_random(p=(20, 3000), d=(0, 15)),
        hints=(
            "Group the subsets by size: the probabilities add up to $c\\sum_d \\binom pd p^{-d}$.",
            "The binomial theorem gives that sum in closed form.",
        ),
    ),
    Function(
        "best_by_sorting",
        "All the subsets in one sort",
        points=3,
        cases=coordinates,
        reference=best_indices,
        banned=(ms.select_orthonormal, ms.select_subset),
        hints=(
            "Subsets of one size pay the same penalty. Which of them has the least RSS?",
            "Sort the $z_j^2$ downwards. Their cumulative sums, with a 0 put in front, give the fall of the RSS "
            "for each size from 0 to $p$. Compare all these sizes.",
        ),
        mistakes=(
            Mistake(
                "You stop at the first column that does not pay for itself. Later ones may be cheaper, and "
                "repay the loss: compare all the sizes.",
                first_valley,
            ),
            Mistake(
                "You sort the signed values. A large negative coordinate lowers the RSS as much as a positive one.",
                lambda z, pen, sigma: leading(z, pen, sigma, np.argsort(-z)),
            ),
            Mistake(
                "You compare only the models made of the first d columns. Sort the columns first.",
                lambda z, pen, sigma: leading(z, pen, sigma, np.arange(len(z))),
            ),
            Mistake("The penalty must be multiplied by σ².", lambda z, pen, sigma: best_indices(z, pen, 1)),
            Mistake(
                "You multiply the penalty by σ. The RSS is in the units of σ².",
                lambda z, pen, sigma: best_indices(z, pen, sigma**0.5),
            ),
            Mistake(
                "You never return the empty model, which may be the best.",
                lambda z, pen, sigma: best_indices(z, pen, sigma) or {int(np.argmax(z**2))},
            ),
        ),
    ),
    Formula(
        "remainder",
        "Take the proof apart",
        points=3,
        cases=at_random(K=(2.1, 5.0), a=(1.05, 1.95), total=(0.3, 8.0)),
        hints=(
            "Step 3 needs $a(1 + \\alpha) = K$, so that the penalty cancels. This fixes $\\alpha$.",
            "Of the two terms of $\\mathbb E Z$, only one is a sum over the models.",
        ),
    ),
    Choice("theorem_facts", "What does the theorem promise?", points=2, labels="abcdef", several=True),
    Written("below_one", "The penalty cannot be much smaller", points=4),
    Function(
        "price_range",
        "The steps of the staircase",
        points=2,
        cases=staircases,
        reference=prices,
        returns=("low", "high"),
        hints=(
            "For each other model $k$, find the price at which it ties with $m$.",
            "A larger rival wins when the price is too low, and a smaller one when it is too high. "
            "The model $m$ must beat them all.",
        ),
        mistakes=(
            Mistake(
                "You compare m with its two neighbours only. Its closest rival may be further away.",
                lambda rss, d, m: prices(rss, d, m, reach=1),
            ),
            Mistake(
                "The two ends are swapped. It is the larger models that win at a low price.",
                lambda rss, d, m: prices(rss, d, m)[::-1],
            ),
            Mistake(
                "You divide by the difference of the positions. The price is paid per dimension.",
                lambda rss, d, m: prices(rss, np.arange(len(d), dtype=float), m),
            ),
        ),
    ),
    Choice("advice", "Advise a colleague", labels="abcd"),
]
