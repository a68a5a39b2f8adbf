"""What every student's checker knows: inputs, hints, points, and how code and constructions are judged."""

import numpy as np
from numpy.typing import NDArray
from scipy.special import fdtr, fdtrc

from course_kit.check import Choice, Construct, Formula, Function, Mistake, Order, Written, at_random
from course_kit.exercises.unit_02_variable_selection import cases
from course_lib import selection
from course_lib._inputs import Array

READY_MADE = ("course_lib.selection", "sklearn", "statsmodels")
SEARCHES = (
    selection.best_subsets,
    selection.all_subsets,
    selection.stepwise,
    selection.forward,
    selection.backward,
    "sklearn.feature_selection",
)


def fit(X: Array, y: Array, intercept: bool = False) -> selection.LinearFit:
    return selection.least_squares(X, y, intercept=intercept)


def residual_by_normal_equations(X: Array, y: Array) -> Array:
    # What `solve` and `inv` do on our dependent columns, where elimination meets a pivot of exactly 0.
    if np.linalg.matrix_rank(X) < X.shape[1]:
        raise np.linalg.LinAlgError("Singular matrix")
    return y - X @ np.linalg.solve(X.T @ X, X.T @ y)


def residual_by_plain_qr(X: Array, y: Array) -> Array:
    Q = np.linalg.qr(X)[0]
    return y - Q @ (Q.T @ y)


def equal_effects(X: Array, y: Array, slip: str = "") -> tuple[float, float]:
    # In the columns X₀ + X₁, X₁, X₂, ..., the coefficient of X₁ is the difference of the two effects.
    first = X[:, 0] + {"dropped": 0, "opposite": -1}.get(slip, 1) * X[:, 1]
    n, p = X.shape
    test = selection.fisher_test(np.column_stack([first, X[:, 1:]]), y, [0, *range(2, p)], intercept=False)
    statistic = test.statistic / (1 + test.statistic / (n - p)) if slip == "small RSS" else test.statistic
    if slip == "lower tail":
        return statistic, fdtr(1, n - p, statistic)
    return statistic, fdtrc(n - p, 1, statistic) if slip == "swapped" else fdtrc(1, n - p, statistic)


def forward_order(X: Array, y: Array, lam: float, intercept: bool = True) -> NDArray[np.int_]:
    search = selection.forward(X, y, lambda rss, d: len(y) * np.log(rss) + lam * d, intercept=intercept)
    entered = [column for step in search.steps for column in step.columns]
    return np.array(list(dict.fromkeys(entered)), dtype=int)


def forward_order_against_intercept(X: Array, y: Array, lam: float) -> NDArray[np.int_]:
    order = forward_order(X, y, 0)
    scores = len(y) * np.log(first_columns_rss(X[:, order], y)) + lam * np.arange(len(order) + 1)
    return order[np.logical_and.accumulate(scores[1:] < scores[0])]


def first_columns_rss(X: Array, y: Array) -> list[float]:
    return [selection.least_squares(X, y, range(k)).rss for k in range(X.shape[1] + 1)]


def misleads_forward_search(X: Array, y: Array) -> str | None:
    rss = selection.all_subsets(X, y, intercept=False).rss
    if rss[0] == 0:
        return "`y` is zero: there is nothing to explain."
    alone, first_pair, with_third = rss[1:4] / rss[0], rss[4] / rss[0], rss[5:7] / rss[0]
    if first_pair > 1e-6:
        return f"The first two columns leave {first_pair:.2%} of $\\|y\\|^2$. They must fit `y` exactly."
    if alone[2] > alone[:2].min() - 1e-9:
        return "The third column is not strictly the best one alone, so the search need not start with it."
    if with_third.min() < 0.1 - 1e-9:
        return (
            f"The search does start with the third column, but its pair leaves only {with_third.min():.1%} "
            "of $\\|y\\|^2$. Tilt that column further out of the plane of the other two."
        )
    return None


EXERCISES = [
    Function(
        "residual",
        "What the columns cannot explain",
        cases=cases.designs_to_project_on,
        reference=lambda X, y: fit(X, y).residuals,
        banned=READY_MADE,
        hints=(
            "With dependent columns $X^\\top X$ has no inverse, but every minimiser $b$ gives the same $Xb$.",
            "`np.linalg.lstsq(X, y)[0]` is a minimiser, whatever the rank. Subtract its fit from `y`.",
        ),
        mistakes=(
            Mistake(
                "This is the fitted vector. The residual is what it leaves of `y`.",
                lambda X, y: fit(X, y).fitted,
            ),
            Mistake("The sign is reversed: observed minus fitted.", lambda X, y: -fit(X, y).residuals),
            Mistake(
                "You add an intercept. Project on the columns of `X` as they are.",
                lambda X, y: fit(X, y, True).residuals,
            ),
            Mistake(
                "You invert $X^\\top X$, which is singular when the columns are dependent.",
                residual_by_normal_equations,
            ),
            Mistake(
                "With dependent columns, the Q of `np.linalg.qr` spans more than they do: you project on too large a space.",
                residual_by_plain_qr,
            ),
        ),
    ),
    Formula(
        "twin_variances",
        "The price of looking alike",
        points=2,
        cases=at_random(sigma=(1.2, 4.0), rho=(-0.9, 0.95)),
        returns=("first", "total"),
        hints=(
            "Write $X^\\top X$, a $2 \\times 2$ matrix, and invert it by hand.",
            "The variance of $u^\\top\\hat\\beta$ is $u^\\top\\mathrm{Cov}(\\hat\\beta)\\,u$. Take "
            "$u = (1, 0)$, then $(1, 1)$.",
        ),
    ),
    Function(
        "noise_variance",
        "Estimate the noise",
        cases=cases.designs_of_any_rank,
        reference=lambda X, y: fit(X, y).sigma2,
        uses=("residual",),
        banned=READY_MADE,
        hints=(
            "Go through the proof of Proposition 3. Where does $p$ come from?",
            "The trace of $P$ is the dimension of the column space: see `np.linalg.matrix_rank`.",
        ),
        mistakes=(
            Mistake(
                "Dividing by n is biased: the fit has absorbed part of the noise.",
                lambda X, y: fit(X, y).rss / len(y),
            ),
            Mistake(
                "The divisor n − 1 suits a model of dimension 1 only.",
                lambda X, y: fit(X, y).rss / (len(y) - 1),
            ),
            Mistake(
                "You count columns. A column in the span of the others absorbs no further noise.",
                lambda X, y: fit(X, y).rss / (len(y) - X.shape[1]),
            ),
            Mistake("This estimates σ. Return the estimate of σ².", lambda X, y: fit(X, y).sigma2 ** 0.5),
        ),
    ),
    Formula(
        "trend_free_divisor",
        "The noise level, with no fit at all",
        cases=at_random(n=(5, 200)),
        hints=(
            "The sum is $\\|Ay\\|^2$ for a matrix $A$ that sends straight lines to zero. Write one of its rows.",
            "The trace of $AA^\\top$ is the sum of the squares of all the entries of $A$. How many rows are there?",
        ),
    ),
    Formula(
        "cochran_laws",
        "Split a Gaussian vector",
        points=2,
        cases=cases.mean_vectors,
        returns=("df_A", "shift_A", "df_B", "shift_B"),
        hints=(
            "Apply the theorem to $Z = y/\\sigma$, with $E$ the line of constant vectors.",
            "The projection of a vector on that line repeats its mean $n$ times. The non-centrality is the "
            "squared length of the projection of $\\mu/\\sigma$.",
        ),
    ),
    Formula(
        "best_divisor",
        "A third divisor",
        points=2,
        cases=at_random(n=(20, 200), p=(1, 15)),
        hints=(
            "Put $k = n - p$ and $a = 1/c$. You are minimising $\\mathbb E(aQ - 1)^2$, where $Q \\sim \\chi^2(k)$.",
            "This is a quadratic in $a$, least at $\\mathbb E Q/\\mathbb E Q^2$.",
        ),
    ),
    Function(
        "equal_effects",
        "Are two effects equal?",
        points=3,
        cases=cases.two_effects,
        reference=equal_effects,
        returns=("F", "p_value"),
        uses=("residual", "noise_variance"),
        banned=(selection.fisher_test, "statsmodels"),
        hints=(
            "If $\\beta_1 = \\beta_2 = b$, then $\\beta_1X_1 + \\beta_2X_2 = b\\,(X_1 + X_2)$. Which columns span $W$?",
            "Build that smaller design with `np.column_stack`, and get both RSS from `residual`. "
            "`stats.f.sf(x, a, b)` is the probability that $\\mathcal F(a, b)$ exceeds $x$.",
        ),
        mistakes=(
            Mistake(
                "You test whether the second coefficient is zero, not whether the two are equal.",
                lambda X, y: equal_effects(X, y, "dropped"),
            ),
            Mistake(
                "You test whether the two coefficients are opposite. Give both the same value in the model: "
                "which column does it multiply?",
                lambda X, y: equal_effects(X, y, "opposite"),
            ),
            Mistake(
                "Your denominator uses the RSS of the small model. It must use the large one.",
                lambda X, y: equal_effects(X, y, "small RSS"),
            ),
            Mistake(
                "`F` is right. The p-value is the probability of a *larger* value: `sf`, not `cdf`.",
                lambda X, y: equal_effects(X, y, "lower tail"),
            ),
            Mistake(
                "`F` is right, but the degrees of freedom are swapped: the numerator's come first.",
                lambda X, y: equal_effects(X, y, "swapped"),
            ),
        ),
    ),
    Order("full_variance_proof", "The law of G", points=2, labels="abcdefgh"),
    Choice("reading_tests", "What a test says", labels="abcde", several=True),
    Formula(
        "joint_r2",
        "R² does not add up",
        points=2,
        cases=cases.correlation_triples,
        hints=(
            "Centre the three vectors and give them length 1. Then inner products are correlations, and $R^2 = \\|Py\\|^2$.",
            "Make an orthonormal basis of the plane: $X_1$, then $X_2 - \\rho X_1$ divided by its length. "
            "Add the squares of the two coordinates of $y$.",
        ),
    ),
    Formula(
        "junk_r2",
        "R² for nothing",
        cases=at_random(n=(20, 200), d=(2, 15)),
        hints=(
            "Take an orthonormal basis of the vectors of mean zero, whose first members span the centred columns. "
            "The coordinates of $y$ in it are independent $\\mathcal N(0, \\sigma^2)$.",
            "By symmetry, each coordinate has the same expected share of TSS. How many are there, "
            "and how many count in $R^2$?",
        ),
    ),
    Function(
        "mallows_cp",
        "Mallows' criterion",
        cases=cases.fits_to_score,
        reference=selection.mallows_cp,
        banned=(selection.mallows_cp,),
        hints=(
            "By the two expectations above, how far does RSS fall from the risk on average? Correct it by that much.",
            "The unbiased estimate is $\\mathrm{RSS} + (2d - n)\\,\\sigma^2$. Express it in units of `sigma2`.",
        ),
        mistakes=(
            Mistake(
                "This is the estimate of the risk itself. Cp is in units of `sigma2`.",
                lambda rss, sigma2, n, d: rss + (2 * d - n) * sigma2,
            ),
            Mistake(
                "Each dimension counts twice: it lowers the RSS *and* raises the risk.",
                lambda rss, sigma2, n, d: rss / sigma2 - n + d,
            ),
            Mistake(
                "This ranks models rightly, but does not estimate the risk: the RSS also holds all the noise.",
                lambda rss, sigma2, n, d: rss / sigma2 + 2 * d,
            ),
            Mistake(
                "`d` already counts the intercept.", lambda rss, sigma2, n, d: rss / sigma2 - n + 2 * (d + 1)
            ),
            Mistake(
                "`sigma2` is already a variance: do not square it.",
                lambda rss, sigma2, n, d: rss / sigma2**2 - n + 2 * d,
            ),
            Mistake(
                "This ranks models rightly. But Cp is in units of `sigma2`, and takes the noise out of the RSS.",
                lambda rss, sigma2, n, d: rss + 2 * d * sigma2,
            ),
            Mistake(
                "This is a textbook variant, (RSS + 2dσ²)/n. Ours estimates the risk divided by σ².",
                lambda rss, sigma2, n, d: (rss + 2 * d * sigma2) / n,
            ),
        ),
    ),
    Formula(
        "worth_keeping",
        "When a wrong model wins",
        points=2,
        cases=at_random(sigma=(1.2, 4.0), rho=(-0.9, 0.95)),
        hints=(
            "Write the risk of each model as squared bias plus variance. The larger one has no bias.",
            "The smaller one misses the part of $\\beta^*_2X_2$ that is orthogonal to $X_1$. What is its squared length?",
        ),
    ),
    Written("dearer_is_smaller", "A larger penalty keeps fewer variables", points=4),
    Formula(
        "gcv_threshold",
        "A seventh criterion",
        points=2,
        cases=at_random(n=(15, 80), d0=(1, 10)),
        hints=(
            "Write the comparison as a condition on $\\mathrm{RSS}_0/\\mathrm{RSS}_1$, with $n - d_0 = \\nu + 1$.",
            "Then use $\\mathrm{RSS}_0/\\mathrm{RSS}_1 = 1 + F/\\nu$, and solve for $F$.",
        ),
    ),
    Function(
        "best_of_each_size",
        "Exhaustive search",
        points=2,
        cases=cases.tables_to_search,
        reference=lambda X, y: selection.best_subsets(X, y).rss,
        uses=("residual",),
        banned=SEARCHES,
        hints=(
            "`combinations(range(r), k)` lists the sets of `k` columns. For `k = 0` it gives one empty tuple.",
            "The design of a model `m` is `np.column_stack([np.ones(n), X[:, list(m)]])`. Keep the least RSS for each `k`.",
        ),
        mistakes=(
            Mistake(
                "Your models lack the intercept.",
                lambda X, y: selection.best_subsets(X, y, intercept=False).rss,
            ),
            Mistake(
                "You extend the best model of the size before. The best pair need not hold the best single column.",
                lambda X, y: [step.rss for step in selection.forward(X, y, "r2").steps],
            ),
            Mistake("You only try the first k columns. Try every set of k.", first_columns_rss),
            Mistake(
                "The size 0, the intercept alone, is missing.",
                lambda X, y: selection.best_subsets(X, y).rss[1:],
            ),
            Mistake(
                "The largest size is missing: `range` stops one short.",
                lambda X, y: selection.best_subsets(X, y).rss[:-1],
            ),
            Mistake(
                "Your code stops on every input: read the error, and try k = 0 alone. If you use "
                "`selection.least_squares`, it refuses a matrix with no column. Give it all of `X`, and the "
                "columns as its third argument.",
                lambda X, y: selection.least_squares(X[:, :0], y).rss,
            ),
        ),
    ),
    Function(
        "forward_search",
        "Forward search",
        points=3,
        cases=cases.forward_problems,
        reference=forward_order,
        uses=("residual",),
        banned=SEARCHES,
        hints=(
            "Write an inner function that gives the criterion of a list of columns. Then loop while some column is left.",
            "At each turn, score `chosen + [j]` for each `j` left. If the least score is not below that of `chosen`, stop.",
        ),
        mistakes=(
            Mistake(
                "The right columns, but sorted. Return them in their order of entry.",
                lambda X, y, lam: np.sort(forward_order(X, y, lam)),
            ),
            Mistake(
                "Your search never stops early. Compare the best move with staying put.",
                lambda X, y, lam: forward_order(X, y, 0),
            ),
            Mistake("Your models lack the intercept.", lambda X, y, lam: forward_order(X, y, lam, False)),
            Mistake(
                "Your criterion lacks the factor n before the logarithm.",
                lambda X, y, lam: forward_order(X, y, len(y) * lam),
            ),
            Mistake(
                "You compare each move with the intercept alone. Update the score to beat after each step.",
                forward_order_against_intercept,
            ),
            Mistake(
                "Your loop ends one turn early: the last column left never gets its chance.",
                lambda X, y, lam: forward_order(X, y, lam)[: X.shape[1] - 1],
            ),
        ),
    ),
    Construct(
        "greedy_trap",
        "Lead the search astray",
        points=2,
        parts={"X": "n 3", "y": "n"},
        verify=misleads_forward_search,
        near_misses=(
            (np.eye(3), [0, 0, 0]),
            (np.eye(3), [1, 1, 1]),
            (np.eye(3), [1, 1, 0]),
            ([[1, 0, 1], [0, 1, 1], [0, 0, 0.1]], [1, 1, 0]),
        ),
        hints=(
            "Three rows are enough. Take the first two basis vectors as the first columns, and their sum as $y$.",
            "The third column should point nearly along $y$, but stick out of the plane. Try $(1, 1, t)$.",
        ),
    ),
    Choice("car_report", "Report on the cars", labels="abcde", several=True),
]
