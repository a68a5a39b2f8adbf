"""What every student's checker knows: inputs, hints, points, and how code and constructions are judged."""

from functools import partial

import numpy as np
from scipy.special import expit

from course_kit.check import Choice, Construct, Formula, Function, Mistake, Order, Written, at_random
from course_kit.exercises.unit_exam_2023 import cases
from course_kit.exercises.unit_exam_2023.estimators import (
    EDGE,
    certified_unique,
    cv_choice,
    free_direction,
    log_likelihood,
    rank,
    slope_estimate,
    subgradient,
)
from course_lib import fpca, penalized
from course_lib._inputs import Array

OVERFLOW = "Your formula is right, but {} Use `np.logaddexp(0, t)`, which computes $\\log(1 + e^t)$ safely."


def through_probabilities(X: Array, y: Array, beta: Array) -> float:
    p = expit(X @ beta)
    return y @ np.log(p) + (1 - y) @ np.log(1 - p)


def is_flat(v: Array, expected: Array, X: Array) -> str | None:
    if abs(np.linalg.norm(v) - 1) > 1e-6:
        return f"Your vector has length {np.linalg.norm(v):.4g}. It must have length 1."
    if np.linalg.norm(X @ v) > 1e-6 * np.linalg.norm(X):
        return "The log-likelihood bends along your direction. Write $v^\\top Hv$ as a sum over the patients."
    return None


def two_logistic_minimisers(X: Array, y: Array, lam: float, b1: Array, b2: Array) -> str | None:
    if not np.isin(y, (0, 1)).all():
        return "Each entry of `y` must be 0 or 1."
    if lam <= 0:
        return "`lam` must be positive."
    if rank(X) < min(X.shape):
        return f"Your matrix has rank {rank(X)}. Full rank would be {min(X.shape)}."
    if rank(X) == X.shape[1]:
        return "Your columns are independent, so there is only one minimiser. Try another shape."
    if np.abs(b1 - b2).max() < 0.01:
        return "`b1` and `b2` must differ, by at least 0.01 in some coordinate."
    least = penalized.logistic_lasso(X, y, lam).objective
    for name, b in ("b1", b1), ("b2", b2):
        if (value := penalized.logistic_objective(X, y, b, lam)) > least * (1 + 1e-8):
            return f"`{name}` is not a minimiser: its criterion is {value - least:.2g} above the least."
    return None


def unique_but_not_certified(X: Array, y: Array, lam: float, beta_hat: Array) -> str | None:
    if lam <= 0:
        return "`lam` must be positive."
    if np.abs(beta_hat).max() < 0.01:
        return "`beta_hat` must not be zero: make a coefficient at least 0.01 in size."
    if penalized.kkt_violation(X, y, beta_hat, lam) > 1e-8 * lam:
        return "`beta_hat` does not meet the optimality conditions."
    w = subgradient(X, y, lam, beta_hat)
    J = np.abs(w) > EDGE
    if rank(X[:, J]) == J.sum():
        return f"The test succeeds here: the columns of J = {np.flatnonzero(J).tolist()} are independent."
    if (h := free_direction(X, w, beta_hat)) is not None:
        return f"There are other minimisers: take a small step along {(h.round(3) + 0).tolist()}."
    return None


LOGISTIC = [
    Function(
        "log_likelihood",
        "Question 1. The log-likelihood",
        points=2,
        cases=cases.with_huge_predictors,
        reference=log_likelihood,
        banned=(log_likelihood, penalized.logistic_objective, "sklearn"),
        hints=(
            "Patient $i$ contributes $\\log p_i$ if $Y_i = 1$, and $\\log(1 - p_i)$ otherwise. Write both through "
            "$\\eta_i$.",
            "The two logarithms have a term in common, which is `np.logaddexp(0, eta)`. Never compute $p_i$.",
        ),
        mistakes=(
            Mistake(
                "This is minus the log-likelihood, which is never positive.", lambda *c: -log_likelihood(*c)
            ),
            Mistake(
                "You average over the patients. Independent observations give a sum.",
                lambda X, y, beta: log_likelihood(X, y, beta) / len(y),
            ),
            Mistake(
                OVERFLOW.format("$e^{800}$ overflows."),
                lambda X, y, beta: y @ X @ beta - np.log(1 + np.exp(X @ beta)).sum(),
            ),
            Mistake(OVERFLOW.format("a probability is rounded to exactly 0 or 1."), through_probabilities),
            Mistake(
                "`np.logaddexp` takes the two exponents, and $1 = e^0$.",
                lambda X, y, beta: y @ X @ beta - np.logaddexp(1, X @ beta).sum(),
            ),
            Mistake(
                "You leave out the patients with $Y_i = 0$. They contribute too.",
                lambda X, y, beta: -y @ np.logaddexp(0, -X @ beta),
            ),
        ),
    ),
    Formula(
        "bend",
        "Question 2. One patient's term",
        cases=cases.single_terms,
        hints=(
            "Your term of question 1 has a part that is linear in $\\eta$. What do two derivatives do to it?",
            "Differentiate the other part once, and recognise a probability. Then use the quotient rule.",
        ),
    ),
    Formula(
        "separated_fit",
        "Question 3. When the data are too good",
        points=2,
        cases=cases.separated_classes,
        banned=(penalized.logistic_lasso, penalized.logistic_path),
        hints=(
            "Write the term of a patient with $Y_i = 1$, and of one with $Y_i = 0$. They are equal.",
            "A negative β never helps. Set the derivative to zero on $\\beta > 0$, and ask when that has a solution.",
        ),
    ),
    Choice("why_this_penalty", "Question 3. Why this penalty?", points=2, labels="abcde", several=True),
    Formula(
        "certificate",
        "Question 4. Optimality conditions",
        points=2,
        cases=cases.logistic_candidates,
        returns=("w", "is_minimiser"),
        banned=(penalized.logistic_lasso, penalized.logistic_path),
        hints=(
            "By the chain rule, $\\partial\\mathcal L/\\partial\\beta_j$ sums each patient's first derivative in "
            "$\\eta_i$, times $X_{ij}$.",
            "The subgradients of the absolute value are its slope away from 0, and all of $[-1, 1]$ at 0. "
            "Test each $w_j$.",
        ),
    ),
    Formula(
        "hessian",
        "Question 5(a). The Hessian",
        points=2,
        cases=cases.rows_and_bends,
        hints=(
            "Patient $i$ depends on β only through $\\eta_i$, and $\\partial\\eta_i/\\partial\\beta_j = X_{ij}$.",
            "Each of the two derivatives brings out one entry of row $i$. What is left is `bends[i]`. Sum over $i$.",
        ),
    ),
    Function(
        "flat_direction",
        "Question 5(b). Where the likelihood is flat",
        cases=cases.dependent_columns,
        reference=lambda X: np.linalg.svd(X).Vh[-1],
        verify=is_flat,
        hints=(
            "Write $v^\\top Hv$ as a sum over the patients. All the terms have one sign, so each must vanish.",
            "The last row of `np.linalg.svd(X).Vh` is the unit vector that `X` shrinks the most.",
        ),
        mistakes=(
            Mistake(
                "This direction bends the most. Singular values come from the largest to the smallest.",
                lambda X: np.linalg.svd(X).Vh[0],
            ),
            Mistake(
                "With `full_matrices=False`, the SVD of a wide matrix leaves out the directions that you need.",
                lambda X: np.linalg.svd(X, full_matrices=False).Vh[-1],
            ),
            Mistake(
                "You take a column of `Vh`. Its singular vectors are its rows.",
                lambda X: np.linalg.svd(X).Vh[:, -1],
            ),
        ),
    ),
    Construct(
        "full_rank_tie",
        "Question 5(c). Full rank is not enough",
        points=2,
        parts={"X": "n p", "y": "n", "lam": "", "b1": "p", "b2": "p"},
        verify=two_logistic_minimisers,
        hints=(
            "You need a flat direction along which the penalty is constant too. One patient is enough.",
            "With two equal entries in $X$, only the sum of two positive coefficients matters. Question 3 gives it.",
        ),
        near_misses=(
            ([[1, 1]], [-1], 0.1, [1, 0], [0, 1]),
            ([[1, 1]], [1], 0, [1, 0], [0, 1]),
            ([[1, 1], [1, 1]], [1, 1], 0.2, [1, 0], [0, 1]),
            ([[1]], [1], 0.1, [1], [2]),
            ([[1, 1]], [1], 1, [0, 0], [0, 0]),
            ([[1, 1]], [1], 0.1, [1, 0], [0, 1]),
        ),
    ),
    Function(
        "cv_choice",
        "Question 6. Cross-validation",
        points=3,
        cases=cases.folded_samples,
        reference=cv_choice,
        returns=("cv", "lam_hat"),
        banned=(cv_choice, penalized.cross_validate_logistic, "sklearn"),
        allowed=(penalized.logistic_lasso, penalized.logistic_path),
        hints=(
            "Fill a table with a row for each fold and a column for each λ. The mask `folds == k` marks the "
            "held-out rows.",
            "A probability exceeds ½ exactly when its predictor is positive. `lams[cv == cv.min()]` holds the ties.",
        ),
        mistakes=(
            Mistake(
                "You fit on all the patients, so each one helps to predict its own label.",
                partial(cv_choice, hold_out=False),
            ),
            Mistake(
                "You pool the errors of all the patients. The exam averages the folds' rates, whatever their sizes.",
                partial(cv_choice, pooled=True),
            ),
            Mistake(
                "You predict 1 at a probability of exactly ½. The rule asks for strictly more.",
                partial(cv_choice, predict=lambda eta: eta >= 0),
            ),
            Mistake(
                "You compare the predictor η with ½. It is the probability that must exceed ½.",
                partial(cv_choice, predict=lambda eta: eta > 0.5),
            ),
            Mistake(
                "You square the errors of the probabilities. Turn each into a class first.",
                partial(cv_choice, predict=expit),
            ),
            Mistake(
                "The curve is right, but `argmin` takes the first of several ties. Take the largest λ.",
                partial(cv_choice, tie_break=lambda tied: tied[0]),
            ),
            Mistake(
                "The curve is right, but you take the last of several ties. `lams` need not be sorted.",
                partial(cv_choice, tie_break=lambda tied: tied[-1]),
            ),
        ),
    ),
]

UNIQUENESS = [
    Formula(
        "mixing_gain",
        "Question 1. The gain from mixing",
        cases=at_random(d=(0.5, 6.0), t=(0.05, 0.95)),
        hints=(
            "The penalty of the mixture is at most the mixture of the penalties, and can equal it.",
            "For residuals $r$ and $r'$, expand $t\\|r\\|^2 + (1 - t)\\|r'\\|^2 - \\|tr + (1 - t)r'\\|^2$, and factorise.",
        ),
    ),
    Choice("always_shared", "Question 2. What minimisers share", points=2, labels="abcde", several=True),
    Formula(
        "coefficient_range",
        "Question 3(a). What w tells you",
        cases=cases.entries_of_w,
        returns=("low", "high"),
        hints=(
            "Read the conditions backwards. If the coefficient were positive, what would $w_j$ be? If negative?",
            "There are three cases. No coefficient is larger in size than the $\\ell^1$ norm, and zero is always allowed.",
        ),
    ),
    Formula(
        "from_the_edge",
        "Question 3(b). The minimiser from w",
        points=2,
        cases=cases.known_subgradients,
        atol=1e-8,
        banned=(
            penalized.lasso,
            penalized.lasso_path,
            penalized.lasso_knots,
            penalized.elastic_net,
            "sklearn",
        ),
        hints=(
            "By 3(a), $X\\hat\\beta = X(J)\\hat\\beta(J)$. Put this in the definition of $w$.",
            "Keep the rows $j \\in J$ of that equation. It is a square linear system, for `np.linalg.solve`.",
        ),
    ),
    Order("only_one", "Question 3(c). Only one minimiser", points=2, labels="abcdefg"),
    Function(
        "certified_unique",
        "Question 3(d). A test of uniqueness",
        points=2,
        cases=cases.problems_to_certify,
        reference=certified_unique,
        banned=(certified_unique,),
        allowed=(penalized.lasso,),
        hints=(
            "By question 2, any one minimiser gives the $w$ and the $J$ of them all.",
            "$G$ is invertible when `np.linalg.matrix_rank` of $X(J)$ equals its number of columns. Treat an "
            "empty $J$ first.",
        ),
        mistakes=(
            Mistake(
                "You test the support of one minimiser. A column of $J$ may be unused by it, and used by another.",
                partial(certified_unique, edge=lambda w, b: b != 0),
            ),
            Mistake(
                "You test all the columns, which always fails when $p > n$. Only some of them matter.",
                lambda X, y, lam: rank(X) == X.shape[1],
            ),
            Mistake(
                "You miss the columns with $w_j = -1$.", partial(certified_unique, edge=lambda w, b: w > EDGE)
            ),
            Mistake(
                "Your $J$ is always empty. Have you dropped the 2 in the definition of $w$?",
                lambda X, y, lam: True,
            ),
            Mistake(
                "You test $|w_j| = 1$ exactly, and rounding hides columns of $J$. Use the tolerance.",
                partial(certified_unique, edge=lambda w, b: np.abs(w) == 1),
            ),
        ),
    ),
    Construct(
        "inconclusive",
        "Question 3(d). When the test fails",
        points=2,
        parts={"X": "n 3", "y": "n", "lam": "", "beta_hat": "3"},
        verify=unique_but_not_certified,
        hints=(
            "Put all three columns in $J$, and use only the first. By 3(a), the others can move in one direction only.",
            "Make the last two columns equal, and not parallel to the first. To keep the fit, one would have to go "
            "down as the other goes up.",
        ),
        near_misses=(
            ([[1, 1, 1]], [3], 0, [3, 0, 0]),
            ([[1, 1, 1]], [3], 6, [0, 0, 0]),
            ([[1, 1, 1]], [3], 2, [1, 0, 0]),
            (np.eye(3), [3, 1, 1], 2, [2, 0, 0]),
            ([[1, 1, 1]], [3], 2, [2, 0, 0]),
            ([[1, 1, 1], [0, 1, -1]], [3, 0], 2, [2, 0, 0]),
        ),
    ),
]

CURVES = [
    Function(
        "slope_estimate",
        "Warm-up. Compute the estimator",
        points=2,
        cases=cases.functional_samples,
        reference=slope_estimate,
        banned=(slope_estimate, fpca.regress),
        allowed=(fpca.principal_components,),
        hints=(
            "Write $f = \\sum_{k \\le m} c_k\\hat\\psi_k$. Then $\\langle f, X_i\\rangle$ is linear in $c$: "
            "with which matrix?",
            "Regress `y` on that matrix with `np.linalg.lstsq`, then combine the eigenfunctions with the result.",
        ),
        mistakes=(
            Mistake(
                "Your scalar product is a sum over the grid. An integral over $[0, 1]$ is a mean.",
                lambda curves, y, m: slope_estimate(curves, y, m) / curves.shape[1],
            ),
            Mistake(
                "You use the $m$-th eigenfunction alone. $S_m$ is spanned by the first $m$.",
                lambda curves, y, m: slope_estimate(curves, y, m) - slope_estimate(curves, y, m - 1),
            ),
        ),
    ),
    Formula(
        "contrast_gap",
        "Question 1. What the contrast sees",
        cases=at_random(loss_f=(2.0, 5.0), loss_g=(2.0, 5.0), nu_f=(-1.0, 1.0), nu_g=(-1.0, 1.0)),
        hints=(
            "The residual of $f$ is $\\varepsilon_i - \\langle f - \\beta^*, X_i\\rangle$. Square it, and average.",
            "$\\nu_n$ is linear. Whatever does not depend on $f$ cancels in the difference.",
        ),
    ),
    Formula(
        "noise_constant",
        "Question 2. Splitting a product",
        points=2,
        cases=at_random(u=(0.1, 0.9), v=(0.2, 3.0)),
        hints=(
            "Move the terms in $a$ and $b$ to the left. For a given $H$, how large can the left side be?",
            "$2aH - ua^2$ is a parabola in $a$: find its top. Do the same for $b$.",
        ),
    ),
    Formula(
        "oracle_constants",
        "Question 3. The three constants",
        points=2,
        cases=at_random(u=(0.1, 0.9), v=(0.2, 3.0), B=(15.0, 30.0)),
        returns=("C1", "C2", "C3"),
        hints=(
            "Questions 1 and 2 give an inequality with $a^2$ on both sides, and $b^2$ twice on the right.",
            "Gather the terms in $a^2$ on the left, and divide everything by their coefficient.",
        ),
    ),
    Formula(
        "best_alpha",
        "Question 3. The exam's choice",
        atol=5e-4,
        hints=(
            "Maximise $1/C_2$ instead.",
            "It is a parabola in α, whose top lies halfway between its roots.",
        ),
    ),
    Formula(
        "luckiest",
        "Question 4(a). The luckiest function",
        points=2,
        cases=cases.scores_and_noise,
        returns=("H", "c"),
        hints=(
            "Write $\\|f\\|_n$ and $\\nu_n(f)$ through the vector $\\Psi_mc$ of $\\mathbb R^n$. Keep track of each $n$.",
            "Among the vectors of a subspace with a given length, the best aligned with ε points along its projection.",
        ),
    ),
    Formula(
        "supremum_law",
        "Question 4(b). Its law",
        points=2,
        cases=cases.curves_of_known_rank,
        returns=("scale", "df"),
        hints=(
            "By 4(a), $H_m^2$ is a multiple of the squared length of a projection of ε. Use Cochran's theorem.",
            "Show that column $k$ of $\\Psi_m$ has squared length $n\\hat\\lambda_k$. How many eigenvalues are not zero?",
        ),
    ),
]

EXERCISES = [
    *LOGISTIC,
    *UNIQUENESS,
    *CURVES,
    Written("existence_proof", "Exercise 1, question 5(c)", points=4),
    Written("same_fit_proof", "Exercise 2, question 1", points=3),
    Written("supremum_proof", "Exercise 3, question 2", points=3),
    Written("chi_square_proof", "Exercise 3, question 4(b)", points=4),
]
