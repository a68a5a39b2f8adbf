"""What every student's checker knows: inputs, hints, points, and how code and constructions are judged."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from course_kit.check import Choice, Construct, Formula, Function, Mistake, Order, Written, at_random
from course_kit.check.kinds import Case
from course_lib import density, penalized
from course_lib._inputs import Array

THREE_POINTS = np.array([[1.0, 1], [1, 2], [1, 4]])


def density_coefs(values: Array, gram: Array, lam: float) -> Array:
    return penalized.quadratic_lasso(gram, values.mean(axis=0), lam).coef


def histograms(rng: Generator) -> Iterator[Case]:
    yield {"widths": np.array([0.5, 2]), "truth": np.array([1, 0.25]), "candidate": np.array([2.0, 1])}
    for bins in 3, 4, 7:
        widths = rng.uniform(0.2, 2, bins).round(1)
        truth = rng.dirichlet(np.ones(bins)) / widths
        yield {"widths": widths, "truth": truth, "candidate": rng.normal(0.3, 0.4, bins).round(2)}


def samples_on_dictionaries(rng: Generator) -> Iterator[Case]:
    """Three unit boxes, then overlapping bumps, then waves with a negative mean."""
    yield {"values": np.eye(3)[[0, 0, 0, 1]], "gram": np.eye(3), "lam": 0.125}
    for p in 4, 7:
        bumps = density.bumps(np.linspace(-2, 2, p), rng.uniform(0.4, 0.6, p))
        yield {
            "values": bumps(rng.normal(size=12)),
            "gram": bumps.gram,
            "lam": round(rng.uniform(0.03, 0.1), 2),
        }
    waves = density.cosines(4)
    yield {"values": waves(rng.uniform(0.6, 1, 9)), "gram": waves.gram, "lam": 0.2}


def competitors(rng: Generator) -> Iterator[Case]:
    yield {"beta_hat": np.array([1.0, -2, 0]), "beta": np.array([3.0, 0, -1])}
    for p in 4, 5, 8:
        yield {name: rng.normal(0, 2, p).round(1) for name in ("beta_hat", "beta")}


def competitors_and_levels(rng: Generator) -> Iterator[Case]:
    for pair in competitors(rng):
        yield pair | {"lam": round(rng.uniform(0.1, 0.9), 2)}


def competitors_and_noise(rng: Generator) -> Iterator[Case]:
    for pair in competitors(rng):
        yield pair | {"nu": rng.normal(0, 0.3, len(pair["beta"])).round(2)}


def box_pairs(rng: Generator) -> Iterator[Case]:
    """Overlapping, equal, touching and far apart."""
    yield {"w": 4.0, "h": 1.0}
    for shift in 0.1, 0.4, 0.8, 0, 1, 1.3, 3:
        w = round(rng.uniform(0.2, 3), 1)
        yield {"w": w, "h": round(shift * w, 2)}


def tall_designs(rng: Generator) -> Iterator[Case]:
    yield {"X": np.array([[1.0, 0], [1, 0], [0, 2]])}
    for n, p in (4, 1), (5, 2), (9, 4):
        yield {"X": rng.normal(0.5, 1, (n, p))}


def combinations(rng: Generator) -> Iterator[Case]:
    for case in tall_designs(rng):
        beta_star, x = rng.choice([-3.0, -2, 1, 2, 4], (2, case["X"].shape[1]))
        yield case | {"beta_star": beta_star, "sigma": round(rng.uniform(1.2, 3), 1), "x": x}


def corrections(rng: Generator) -> Iterator[Case]:
    yield {"ols_covariance": np.array([[2.0]]), "D": np.array([[0.5, -0.5]]), "sigma": 2.0}
    for n, p in (4, 2), (6, 3), (9, 4):
        X, sigma = rng.normal(size=(n, p)), round(rng.uniform(0.3, 3), 1)
        C0 = np.linalg.pinv(X)
        D = rng.normal(size=(p, n)) @ (np.eye(n) - X @ C0)
        yield {"ols_covariance": sigma**2 * C0 @ C0.T, "D": D, "sigma": sigma}


def regressions(rng: Generator) -> Iterator[tuple[Array, Array, float, float]]:
    """X, y, λ₁ and λ₂: one to do by hand, then tall and wide ones, with zeros and both signs in the net."""
    yield np.eye(3), np.array([4.0, -7, 0.5]), 2.0, 2.0
    for n, p in (8, 4), (12, 6), (5, 9):
        X = rng.normal(size=(n, p)) + 0.5 * rng.normal(size=(n, 1))
        y = X[:, :2] @ [3, -3] + rng.normal(size=n)
        yield X, y, round(0.3 * penalized.lambda_max(X, y), 2), round(rng.uniform(0.2, 4), 2)


def nets_to_empty(rng: Generator) -> Iterator[Case]:
    for X, y, _, lam2 in regressions(rng):
        yield {"X": X, "y": y, "lam2": lam2}


def residuals(rng: Generator) -> Iterator[Case]:
    for X, y, lam1, lam2 in regressions(rng):
        residual = y - X @ penalized.elastic_net(X, y, lam1, lam2).coef
        yield {"X": X, "residual": residual, "lam1": lam1, "lam2": lam2}


def similar_columns(rng: Generator) -> Iterator[Case]:
    for (_, y, lam1, lam2), rho in zip(regressions(rng), (0.875, 0.99, 0.2, -0.4), strict=True):
        yield {"y": y, "rho": rho, "lam1": lam1, "lam2": lam2}


def designs_and_penalties(rng: Generator) -> Iterator[Case]:
    yield {"X": np.array([[1.0, 2]]), "lam1": 5.0, "lam2": 3.0}
    for X, _, lam1, lam2 in regressions(rng):
        yield {"X": X, "lam1": lam1, "lam2": lam2}


def single_coefficients(rng: Generator) -> Iterator[Case]:
    yield {"ols": 3.0, "lam1": 2.0, "lam2": 3.0}
    for share in -2.5, -0.8, -0.5, -0.2, 0, 0.3, 0.5, 0.7, 4:
        lam1 = round(rng.uniform(0.5, 5), 1)
        yield {"ols": round(share * lam1, 2), "lam1": lam1, "lam2": round(rng.uniform(0.2, 4), 1)}


def is_unbiased_rival(C: Array) -> str | None:
    for beta_star in (1, 0), (0, 1):
        mean = C @ THREE_POINTS @ beta_star
        if not np.allclose(mean, beta_star, rtol=0, atol=1e-6):
            return f"When β* = {beta_star}, your estimator has the mean ({mean[0]:.7g}, {mean[1]:.7g}): it is biased."
    if np.allclose(C, np.linalg.pinv(THREE_POINTS), rtol=0, atol=1e-5):
        return "This is least squares itself. Find another unbiased estimator."
    return None


def beats_the_mean(variances: Array, weights: Array) -> str | None:
    if variances.min() <= 0:
        return "Every variance must be positive."
    if abs(weights.sum() - 1) > 1e-9:
        return f"Your estimator is biased: its mean is {weights.sum():.10g} times the true one."
    if np.ptp(variances) == 0:
        return "With equal variances the Gauss-Markov theorem applies, and no weights can win."
    yours, ols = weights**2 @ variances, variances.sum() / 9
    if yours >= ols * (1 - 1e-8):
        return f"Your estimator has variance {yours:.4g}, which is not below the {ols:.4g} of least squares."
    return None


EXERCISES = [
    Formula(
        "mean_contrast",
        "Question 1. The contrast on average",
        cases=histograms,
        hints=(
            "The first term of $C$ is not random: it is the integral of a step function.",
            "$X_i$ falls in a bin with probability width × true height. Use this to find $\\mathbb E f_\\beta(X_i)$.",
        ),
    ),
    Function(
        "density_coefs",
        "The estimator",
        points=2,
        cases=samples_on_dictionaries,
        reference=density_coefs,
        rtol=1e-4,
        banned=(density_coefs, density.density_lasso),
        allowed=(penalized.quadratic_lasso,),
        hints=(
            "Put $f_\\beta = \\sum_j\\beta_j\\phi_j$ into $C$. One term is quadratic in $\\beta$, and the other linear.",
            "$\\|f_\\beta\\|^2 = \\beta^\\top G\\beta$. In $\\frac12C(\\beta)$, what multiplies $-\\beta_j$?",
        ),
        mistakes=(
            Mistake(
                "You sum the values over the sample. The contrast takes their mean.",
                lambda values, gram, lam: density_coefs(len(values) * values, gram, lam),
            ),
            Mistake(
                "Your linear term keeps the 2 of the contrast, but the criterion holds only half the contrast.",
                lambda values, gram, lam: density_coefs(2 * values, gram, lam),
            ),
            Mistake(
                "You minimise $C(\\beta) + \\lambda\\|\\beta\\|_1$. The criterion holds half the contrast.",
                lambda values, gram, lam: density_coefs(values, gram, lam / 2),
            ),
            Mistake(
                "Your penalty is twice too heavy. The solver has the same ½ as our criterion.",
                lambda values, gram, lam: density_coefs(values, gram, 2 * lam),
            ),
        ),
    ),
    Function(
        "noise_level",
        "Question 2. A penalty above the noise",
        points=2,
        cases=at_random(n=(20, 2000), p=(2, 500), L=(0.5, 4.0), delta=(0.01, 0.3)),
        reference=density.hoeffding_level,
        banned=(density.hoeffding_level,),
        hints=(
            "Fix $j$ and take $Z_i = \\phi_j(X_i)$. How long is its interval? Which $t$ matches $2|\\nu_j| > \\lambda$?",
            "Ω fails if one of $p$ events happens. Set $p$ times Hoeffding's bound equal to δ, and solve for λ.",
        ),
        mistakes=(
            Mistake(
                "Your level is half what it should be. The interval $[-L, L]$ has length $2L$, and Ω asks for "
                "$|\\nu_j| \\le \\lambda/2$: you have lost one of these two factors.",
                lambda n, p, L, delta: density.hoeffding_level(n, p, L / 2, delta),
            ),
            Mistake(
                "You have lost two factors 2: the interval $[-L, L]$ has length $2L$, and Ω bounds $2|\\nu_j|$.",
                lambda n, p, L, delta: density.hoeffding_level(n, p, L / 4, delta),
            ),
            Mistake(
                "This level controls one function. Ω asks for all $p$ at once.",
                lambda n, p, L, delta: density.hoeffding_level(n, 1, L, delta),
            ),
            Mistake(
                "You dropped the 2 before Hoeffding's exponential, which pays for the two tails.",
                lambda n, p, L, delta: density.hoeffding_level(n, p, L, 2 * delta),
            ),
        ),
    ),
    Formula(
        "contrast_allowance",
        "Question 3(a). What winning implies",
        cases=competitors_and_levels,
        hints=(
            "Write that the criterion at $\\hat\\beta$ is at most the criterion at $\\beta$.",
            "Move the contrasts to the left and the penalties to the right. Mind the ½.",
        ),
    ),
    Formula(
        "luck_term",
        "Question 3(b). From contrasts to losses",
        cases=competitors_and_noise,
        hints=(
            "Expand $\\|f_\\beta - f^*\\|^2 - C(\\beta)$ for one vector. The terms $\\|f_\\beta\\|^2$ cancel.",
            "Use $\\langle\\phi_j, f^*\\rangle = \\mathbb E\\,\\phi_j(X_1)$ to bring in $\\nu_j$. Then subtract the results "
            "for the two vectors.",
        ),
    ),
    Formula(
        "term_bounds",
        "Question 3(c). Luck against penalty",
        points=2,
        cases=at_random(kappa=(0.0, 4.0), m=(0.5, 3.0)),
        returns=("inside", "outside"),
        hints=(
            "The luck can reach its bound in both cases. Only the penalty term tells them apart.",
            "For the penalty, use the triangle inequality if $\\beta_j \\ne 0$. If $\\beta_j = 0$ you need no "
            "inequality: keep its sign.",
        ),
    ),
    Formula(
        "two_boxes",
        "Question 4(a). Functions and coefficients",
        points=2,
        cases=box_pairs,
        hints=(
            "$\\|f_u\\|^2 = u^\\top Gu$. Find the height of the boxes, then the $2 \\times 2$ matrix $G$.",
            "The eigenvectors of $G$ are $(1, 1)$ and $(1, -1)$. Treat $h > w$ separately.",
        ),
    ),
    Formula(
        "l1_constant",
        "Question 4(b). From one norm to the other",
        cases=at_random(k=(2, 40), r_p=(0.05, 0.95)),
        hints=(
            "Go by way of the Euclidean length of $u$, which 4(a) controls.",
            "Apply the Cauchy-Schwarz inequality to $\\sum_{j \\in S} 1 \\cdot |u_j|$.",
        ),
    ),
    Formula(
        "parabola_height",
        "Question 4(c). A parabola above a line",
        points=2,
        cases=at_random(lam=(0.05, 2.0), K=(1.0, 6.0), alpha=(0.05, 2.0)),
        hints=(
            "$H$ is the maximum of the left side less the squares. The two variables separate.",
            "Maximise $4\\lambda Kd - 2\\alpha d^2$ over $d$, and remember that there are two such terms.",
        ),
    ),
    Formula(
        "oracle_constants",
        "Question 4(d). The oracle inequality",
        points=2,
        cases=at_random(alpha=(0.02, 0.48)),
        returns=("A", "B"),
        hints=(
            "You have $\\hat d^{\\,2} \\le d^2 + H + 2\\alpha(\\hat d^{\\,2} + d^2)$. Gather $\\hat d^{\\,2}$ on the left.",
            "Divide the whole right side by the factor of $\\hat d^{\\,2}$, which is positive.",
        ),
    ),
    Choice("oracle_reading", "Question 4(d). Reading the theorem", points=2, labels="abcdef", several=True),
    Function(
        "ols_matrix",
        "Question 1(a). The weights of least squares",
        cases=tall_designs,
        reference=lambda X: np.linalg.pinv(X),
        banned=("numpy.linalg.pinv", "numpy.linalg.lstsq", "scipy.linalg.pinv", "scipy.linalg.lstsq"),
        hints=(
            "At the minimum, the residual $Y - X\\beta$ is orthogonal to every column.",
            "Solve $X^\\top X\\beta = X^\\top Y$ for $\\beta$, and keep all that stands before $Y$.",
        ),
        mistakes=(
            Mistake("This is right only when the columns are orthonormal.", lambda X: X.T),
            Mistake(
                "This matrix gives the fitted values $X\\hat\\beta$. We want the one that gives $\\hat\\beta$.",
                lambda X: X @ np.linalg.pinv(X),
            ),
            Mistake(
                "You fit each column on its own, which is right only when the columns are orthogonal.",
                lambda X: (X / np.sum(X**2, axis=0)).T,
            ),
        ),
    ),
    Formula(
        "combination_law",
        "Question 1(b). Its mean and variance",
        cases=combinations,
        returns=("mean", "variance"),
        uses=("ols_matrix",),
        hints=(
            "Put $Y = X\\beta^* + \\varepsilon$ into $x^\\top C_0Y$. Only one term is random.",
            "For a fixed vector $v$, the variance of $v^\\top\\varepsilon$ is $\\sigma^2\\|v\\|^2$.",
        ),
    ),
    Construct(
        "rival",
        "Question 2(a). An unbiased rival",
        parts={"C": "2 3"},
        verify=is_unbiased_rival,
        hints=(
            "The mean of $CY$ is what the estimator returns on data with no noise. It must then find the line exactly.",
            "Ignore one observation, and write the intercept and the slope of the line through the other two.",
        ),
        near_misses=(
            [[1, 0, 0], [0, 1, 0]],
            [[1, 0, 0], [-1, 1, 0]],
            np.linalg.pinv(THREE_POINTS).tolist(),
        ),
    ),
    Formula(
        "rival_covariance",
        "Question 2(b). What the correction costs",
        cases=corrections,
        hints=(
            "The covariance of $CY$ is $\\sigma^2CC^\\top$. Expand it with $C = C_0 + D$.",
            "Both estimators are unbiased: what is $DX$? Use it on the cross terms.",
        ),
    ),
    Construct(
        "beats_least_squares",
        "Question 2(c). Where Gauss-Markov stops",
        points=2,
        parts={"variances": "3", "weights": "3"},
        verify=beats_the_mean,
        hints=(
            "Here least squares is the plain mean. The variance of $\\sum_i c_iY_i$ is $\\sum_i c_i^2\\mathrm{Var}(Y_i)$.",
            "Make one measurement much worse than the others. How much would you listen to it?",
        ),
        near_misses=(
            ([0, 1, 1], [1, 0, 0]),
            ([1, 1, 10], [0.1, 0.1, 0]),
            ([1, 1, 1], [0.5, 0.5, 0]),
            ([1, 1, 7], [1, 0, 0]),
        ),
    ),
    Choice("net_family", "Question 3(a). The family", labels="abcdef", several=True),
    Order("one_minimiser", "Question 3(b). Exactly one minimiser", points=2, labels="abcdefghi"),
    Formula(
        "empty_net",
        "Question 3(c). Where the zeros come from",
        cases=nets_to_empty,
        hints=(
            "The criterion is convex, so 0 minimises it if no small step from 0 lowers it.",
            "Step by a small $t$ in coordinate $j$, in either direction. Keep the terms of order $|t|$, and drop "
            "those of order $t^2$.",
        ),
    ),
    Formula(
        "from_residual",
        "Question 3(d). The residual knows everything",
        points=2,
        cases=residuals,
        allowed=(penalized.soft_threshold,),
        rtol=1e-5,
        hints=(
            "Set the partial derivative to zero, and solve for $\\tilde\\beta_j$. What is the sign of "
            "$X_j^\\top(Y - X\\tilde\\beta)$?",
            "Your equation forces $|X_j^\\top(Y - X\\tilde\\beta)|$ above a threshold. At a zero coordinate, the "
            "argument of 3(c) keeps it at or below that threshold.",
        ),
    ),
    Formula(
        "grouping_bound",
        "Question 3(e). The grouping effect",
        cases=similar_columns,
        hints=(
            "The signs are equal, so the difference of the equations holds only $\\tilde\\beta_j - \\tilde\\beta_k$ and "
            "$(X_j - X_k)^\\top(Y - X\\tilde\\beta)$.",
            "Expand $\\|X_j - X_k\\|^2$. For the residual, $\\mathrm{crit}(\\tilde\\beta) \\le \\mathrm{crit}(0)$, and "
            "the penalties are not negative.",
        ),
    ),
    Formula(
        "rescaled_criterion",
        "Question 3(f). The criterion of the rescaled net",
        points=2,
        cases=designs_and_penalties,
        returns=("M", "mu"),
        hints=(
            "$\\hat\\beta$ minimises $\\beta \\mapsto \\mathrm{crit}(\\beta/(1 + \\lambda_2))$. Expand this.",
            "Drop the constant, and multiply by the number that makes the linear term $-2Y^\\top X\\beta$.",
        ),
    ),
    Formula(
        "invented_rows",
        "Question 3(g). A Lasso in disguise",
        points=2,
        cases=at_random(w1=(0.1, 0.9), w2=(0.1, 3.0)),
        returns=("a", "b", "c"),
        hints=(
            "Expand the square, one block of rows at a time. Its quadratic terms give $a$ and $b$.",
            "The linear terms must match too: $\\tilde Y^\\top\\tilde X = Y^\\top X$.",
        ),
    ),
    Formula(
        "orthonormal_net",
        "Question 3(h). Orthonormal columns",
        cases=single_coefficients,
        allowed=(penalized.soft_threshold,),
        returns=("beta_tilde", "beta_hat"),
        hints=(
            "Expand $\\mathrm{crit}$ with $X^\\top X = I_p$. It splits into one problem for each coordinate.",
            "Complete the square in one coordinate, and treat a positive, a negative and a zero minimiser in turn.",
        ),
    ),
    Written("good_event_proof", "Write it out: the good event", points=3),
    Written("support_proof", "Write it out: down to the support", points=4),
    Written("covariance_proof", "Write it out: the covariance of a rival", points=3),
    Written("grouping_proof", "Write it out: the grouping effect", points=4),
]
