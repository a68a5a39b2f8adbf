"""Keys and rubrics. Worked solutions are in private.md."""

import numpy as np

from course_kit.check import ChoiceKey, FormulaKey, Mistake, OrderKey, Rubric
from course_lib._inputs import Array


def log_ratio(X: Array, totals: Array, b: Array, c: Array) -> float:
    return float(totals @ (b - c) - np.exp(X @ b).sum() + np.exp(X @ c).sum())


def midpoint_gain(means_b: Array, means_c: Array) -> float:
    return float(np.sum((np.sqrt(means_b) - np.sqrt(means_c)) ** 2) / 2)


def one_rate(y: Array, gamma: float) -> float:
    return float(np.clip(1, y.mean() - gamma / len(y), y.mean() + gamma / len(y)))


def staircase(L: float, alpha: float, p: int) -> float:
    return float(L / ((2 * alpha + 1) * p ** (2 * alpha)))


def aligned(*squares: float) -> float:
    return float(np.sqrt(squares).sum() ** 2)


def best_grid(c1: float, c2: float, r: float, budget: int) -> float:
    return float((r * c2 * budget / c1) ** (1 / (r + 1)))


def distances(mu_hat: Array, f: Array, g: Array) -> float:
    return float(np.sum((mu_hat - f) ** 2 - (mu_hat - g) ** 2))


def constants(eta: float, left: float) -> tuple[float, float, float]:
    return 6 / left, (4 + 4 * eta) / left, 2 / eta / left


def bridge(n: int, p: int, M: float) -> float:
    return 2 * M * (p**2 - 1) / (3 * p * n)


KEYS = {
    "log_ratio": FormulaKey(
        log_ratio,
        (
            Mistake(
                "The sign is reversed. A larger likelihood at b should give a positive result.",
                lambda X, totals, b, c: log_ratio(X, totals, c, b),
            ),
            Mistake(
                "The means are not linear in β. Compute those of b and those of c, then subtract.",
                lambda X, totals, b, c: totals @ (b - c) - np.exp(X @ (b - c)).sum(),
            ),
            Mistake(
                "You have dropped the factor exp(−mean) of each probability. It depends on β.",
                lambda X, totals, b, c: totals @ (b - c),
            ),
        ),
    ),
    "midpoint_gain": FormulaKey(
        midpoint_gain,
        (
            Mistake(
                "That is the gain of −L. The log-likelihood subtracts the means.",
                lambda means_b, means_c: -midpoint_gain(means_b, means_c),
            ),
            Mistake(
                "The means at the midpoint are not the averages of the means: their logarithms are averaged.",
                lambda means_b, means_c: 0.0,
            ),
            Mistake(
                "Twice too large. Expand your formula, and look for a lost factor ½.",
                lambda means_b, means_c: 2 * midpoint_gain(means_b, means_c),
            ),
        ),
    ),
    "penalty_facts": ChoiceKey(
        "adf",
        {
            "a": "Some $v \\ne 0$ has $Xv = 0$. Adding it to a maximiser, if there is one, gives another.",
            "b": "That column then needs a coefficient ten times smaller, and so pays a tenth of the penalty. "
            "This is why we standardise.",
            "c": "A huge penalty gives $\\hat\\beta = 0$, and the model has no free intercept. What is $e^0$?",
            "d": "Compare each minimiser with the other, in its own criterion. The larger $\\gamma$ has the smaller "
            "norm, and pays for it in likelihood.",
            "e": "A square has slope 0 at 0, so any non-zero derivative of $\\mathcal L$ moves the coefficient. Zeros "
            "come from the corner of the absolute value.",
            "f": "$C_\\gamma$ is convex. If a point were better, so would be all those on the way to it, however close.",
        },
    ),
    "one_rate": FormulaKey(
        one_rate,
        (
            Mistake(
                "You have assumed that the coefficient is positive. It can also be zero, or negative.",
                lambda y, gamma: y.mean() - gamma / len(y),
            ),
            Mistake(
                "You shrink the mean towards 0. The penalty shrinks the coefficient, which is its logarithm.",
                lambda y, gamma: max(y.mean() - gamma / len(y), 0),
            ),
            Mistake(
                "Right when the counts are large. But the coefficient can be negative too.",
                lambda y, gamma: max(y.mean() - gamma / len(y), 1),
            ),
            Mistake(
                "The log-likelihood is a sum over the n counts, not an average: n must appear.",
                lambda y, gamma: one_rate(y, gamma * len(y)),
            ),
            Mistake(
                "That is the coefficient. Return the fitted mean, its exponential.",
                lambda y, gamma: np.log(one_rate(y, gamma)),
            ),
        ),
    ),
    "entry_level": FormulaKey(
        lambda X, y: np.abs(X.T @ (y - y.mean())).max(),
        (
            Mistake(
                "That is the level with no intercept. A free intercept does not stay at zero.",
                lambda X, y: np.abs(X.T @ (y - 1)).max(),
            ),
            Mistake(
                "The scores use the residuals, not the counts. The columns need not be centred.",
                lambda X, y: np.abs(X.T @ y).max(),
            ),
            Mistake(
                "A column also enters when its score is large and negative.",
                lambda X, y: np.max(X.T @ (y - y.mean())),
            ),
            Mistake(
                "The factor 2 belongs to the squared loss. Here there is none.",
                lambda X, y: 2 * np.abs(X.T @ (y - y.mean())).max(),
            ),
        ),
    ),
    "bend_range": FormulaKey(
        lambda means, d: (-means.max() * d**2, -means.min() * d**2),
        (
            Mistake(
                "That is the range for −L. The log-likelihood bends downwards.",
                lambda means, d: (means.min() * d**2, means.max() * d**2),
            ),
            Mistake(
                "Your ends are swapped: a minus sign reverses the order.",
                lambda means, d: (-means.min() * d**2, -means.max() * d**2),
            ),
            Mistake(
                "The form is quadratic: doubling v multiplies it by four.",
                lambda means, d: (-means.max() * d, -means.min() * d),
            ),
            Mistake(
                "Your upper end is a bound, but it is not reached: every mean is positive, and so is d.",
                lambda means, d: (-means.max() * d**2, 0.0),
            ),
        ),
    ),
    "exactly_one": OrderKey(
        {"c": "", "h": "c", "f": "h", "i": "", "b": "i", "d": "fb"},
        {
            "a": "Along a ray from the origin the $\\ell_1$ norm is linear. It is convex, but not strictly.",
            "e": "Not with zero counts: your `endless_climb` has independent columns, and $-\\mathcal L$ falls for ever.",
            "g": "The exponential is strictly convex and bounded below, and has no minimum.",
        },
    ),
    "average_risk": FormulaKey(
        lambda n, var_0, var_1, cov: (var_0 + cov + var_1 / 3) / n,
        (
            Mistake(
                "The intercept and the slope are correlated: the variance of their combination has a cross term.",
                lambda n, var_0, var_1, cov: (var_0 + var_1 / 3) / n,
            ),
            Mistake(
                "The cross term of a variance comes twice.",
                lambda n, var_0, var_1, cov: (var_0 + cov / 2 + var_1 / 3) / n,
            ),
            Mistake(
                "The cross term of the variance holds a factor t. Integrate that too.",
                lambda n, var_0, var_1, cov: (var_0 + 2 * cov + var_1 / 3) / n,
            ),
            Mistake(
                "That is the risk of a single curve. We average n of them.",
                lambda n, var_0, var_1, cov: var_0 + cov + var_1 / 3,
            ),
        ),
    ),
    "worst_staircase": FormulaKey(
        lambda L, alpha, p, n: (staircase(L, alpha, p), staircase(L, alpha, p) / n),
        (
            Mistake(
                "That is the share of one cell. There are p of them.",
                lambda L, alpha, p, n: (staircase(L, alpha, p) / p, staircase(L, alpha, p) / (p * n)),
            ),
            Mistake(
                "True bounds, but not reached: most points of a cell are closer to its end than 1/p. Integrate.",
                lambda L, alpha, p, n: (L / p ** (2 * alpha), L / p ** (2 * alpha) / n),
            ),
            Mistake(
                "`centred` can be improved. With mean zero, the cross terms between two curves vanish.",
                lambda L, alpha, p, n: (staircase(L, alpha, p),) * 2,
            ),
            Mistake(
                "`general` is too small. If all the curves are the same, averaging gains nothing.",
                lambda L, alpha, p, n: (staircase(L, alpha, p) / n,) * 2,
            ),
        ),
    ),
    "noise_energy": FormulaKey(
        lambda t, sigmas, n: np.diff(t) @ sigmas**2 / n,
        (
            Mistake(
                "Right for a regular grid. Here a wide cell counts for more than a narrow one.",
                lambda t, sigmas, n: np.mean(sigmas**2) / n,
            ),
            Mistake(
                "The norm is an integral, not a sum over the grid: each cell has a width.",
                lambda t, sigmas, n: np.sum(sigmas**2) / n,
            ),
            Mistake(
                "`sigmas` holds standard deviations, not variances.",
                lambda t, sigmas, n: np.diff(t) @ sigmas / n,
            ),
        ),
    ),
    "sum_of_three": FormulaKey(
        lambda a, b, c: (aligned(a, b, c), aligned(a, b) + c),
        (
            Mistake(
                "`general` is a true bound, but it is reached only when a = b = c.",
                lambda a, b, c: (3 * (a + b + c), aligned(a, b) + c),
            ),
            Mistake(
                "Both are true bounds, but they are not reached when the sizes differ. Bound each cross term.",
                lambda a, b, c: (3 * (a + b + c), 2 * (a + b) + c),
            ),
            Mistake(
                "Only W is independent of the others. U and V may still point the same way.",
                lambda a, b, c: (aligned(a, b, c), a + b + c),
            ),
        ),
    ),
    "best_grid": FormulaKey(
        best_grid,
        (
            Mistake(
                "That makes the two terms equal, which has the right order. The least sum is where their slopes cancel.",
                lambda c1, c2, r, budget: best_grid(c1, c2 / r, r, budget),
            ),
            Mistake(
                "That is the best number of curves. Return the number of readings of each.",
                lambda c1, c2, r, budget: budget / best_grid(c1, c2, r, budget),
            ),
        ),
    ),
    "contrast_change": FormulaKey(
        lambda mu_hat, noise_mean, f, g: distances(mu_hat + noise_mean, f, g),
        (
            Mistake(
                "The noise does not cancel: its cross term involves the candidate.",
                lambda mu_hat, noise_mean, f, g: distances(mu_hat, f, g),
            ),
            Mistake(
                "The noise term has the wrong sign. Moving f towards the noise lowers its contrast.",
                lambda mu_hat, noise_mean, f, g: distances(mu_hat - noise_mean, f, g),
            ),
            Mistake(
                "The contrast averages over the curves, but it sums over the grid.",
                lambda mu_hat, noise_mean, f, g: distances(mu_hat + noise_mean, f, g) / len(f),
            ),
        ),
    ),
    "basic_identity": FormulaKey(
        lambda: (2, -1),
        (
            Mistake("That gives a true inequality. How much better than g is the minimiser?", lambda: (2, 0)),
            Mistake("Check the sign of a: following the noise takes the fit away from μ̂.", lambda: (-2, -1)),
            Mistake("Check the sign of b: the minimiser's contrast is the smaller one.", lambda: (2, 1)),
        ),
    ),
    "noise_toll": FormulaKey(
        lambda eta, sigma, n, p, D: (sigma**2 * p / (n * eta), sigma**2 * D / (n * eta)),
        (
            Mistake(
                "`in_model` can be improved: such an h cannot follow the noise in every direction.",
                lambda eta, sigma, n, p, D: (sigma**2 * p / (n * eta),) * 2,
            ),
            Mistake(
                "Each entry of the averaged noise is a mean of n errors. What is its variance?",
                lambda eta, sigma, n, p, D: (sigma**2 * p / eta, sigma**2 * D / eta),
            ),
            Mistake(
                "The grid norm is a sum over the p points, not an average.",
                lambda eta, sigma, n, p, D: (sigma**2 / (n * eta), sigma**2 * D / (n * p * eta)),
            ),
        ),
    ),
    "risk_constants": FormulaKey(
        lambda eta: constants(eta, 1 - 4 * eta),
        (
            Mistake(
                "The multiple of R on the right has gone missing. Move it to the left, and divide.",
                lambda eta: constants(eta, 1),
            ),
            Mistake(
                "`c_A` is too small. A comes in twice: in the first step, and again in the third.",
                lambda eta: (4 / (1 - 4 * eta), *constants(eta, 1 - 4 * eta)[1:]),
            ),
            Mistake(
                "`c_B` is too small. Each of the two distances in the third step brings in B.",
                lambda eta: np.array([6, 4, 2 / eta]) / (1 - 4 * eta),
            ),
            Mistake(
                "`c_N` is too small. The factor 2 of the first step multiplies the noise term too.",
                lambda eta: np.array([6, 4 + 4 * eta, 1 / eta]) / (1 - 4 * eta),
            ),
            Mistake(
                "The R on the right has been doubled twice: in the first step, and again in the third.",
                lambda eta: constants(eta, 1 - 2 * eta),
            ),
        ),
    ),
    "grid_variance": FormulaKey(
        lambda n, p, M: (p * M / n, bridge(n, p, M)),
        (
            Mistake(
                "The grid norm is a sum over the p points, not an average.",
                lambda n, p, M: (M / n, bridge(n, p, M) / p),
            ),
            Mistake(
                "Your `bridge` uses the integral of the variance. The grid norm needs its sum over the t_j.",
                lambda n, p, M: (p * M / n, 2 * p * M / (3 * n)),
            ),
            Mistake(
                "These are the values for one curve. We average n of them.",
                lambda n, p, M: (p * M, bridge(1, p, M)),
            ),
        ),
    ),
    "riemann_gap": FormulaKey(
        lambda L, alpha, p: L / (2 * p) if alpha == 0.5 else 0.0,
        (
            Mistake(
                "A true bound, but never reached. Integrate over each cell, and treat α > 1/2 apart.",
                lambda L, alpha, p: L / p ** (2 * alpha),
            ),
            Mistake(
                "For α = 1/2, that bound is not reached: most points of a cell are closer to its end than 1/p.",
                lambda L, alpha, p: L / p if alpha == 0.5 else 0.0,
            ),
            Mistake(
                "Right for α = 1/2. For a larger α, ask which functions satisfy the hypothesis at all.",
                staircase,
            ),
        ),
    ),
    "integral_bound": FormulaKey(
        lambda C, A, N, p, bias2, delta: C * ((A + N) / p + bias2 + delta) + delta,
        (
            Mistake(
                "You cross from the grid to the integral only for the bias. The risk must cross too.",
                lambda C, A, N, p, bias2, delta: C * ((A + N) / p + bias2 + delta),
            ),
            Mistake(
                "The bias in 2(d) is measured on the grid, and `bias2` is an integral. It must cross too.",
                lambda C, A, N, p, bias2, delta: C * ((A + N) / p + bias2) + delta,
            ),
            Mistake(
                "The gap of the bias arises inside the bracket, so C multiplies it.",
                lambda C, A, N, p, bias2, delta: C * ((A + N) / p + bias2) + 2 * delta,
            ),
            Mistake(
                "Your A and N are still on the scale of the grid norm, which is p times too large.",
                lambda C, A, N, p, bias2, delta: C * (A + N + bias2 + delta) + delta,
            ),
        ),
    ),
    "which_estimator": ChoiceKey(
        "bce",
        {
            "a": "The bound falls, but the risk need not. A new reading may land on a narrow spike, and lift a whole step.",
            "b": "The estimator lies in the model, and $\\Pi_D\\mu$ is the point of the model nearest to $\\mu$.",
            "c": "Least squares is then unbiased, and the variance of each coefficient falls like $1/n$.",
            "d": "It tends to the staircase of $\\mu$. More curves say nothing of what happens between the readings.",
            "e": "The bias in its bound is then at most $1/n$, and $p^{-2\\alpha} \\le 1/n$ too.",
            "f": "The fit tends to the function of the model nearest to $\\mu$ *on the grid*. That need not be "
            "$\\Pi_D\\mu$: a fast wave can pass for a slow one.",
        },
    ),
    "optimality_proof": Rubric(
        (
            (1, "Computes the gradient of $\\mathcal L$, and writes it as $X^\\top(Y - \\lambda(\\beta))$."),
            (
                1,
                "Uses convexity to say that the minimisers are exactly the points where $0$ is a subgradient.",
            ),
            (
                1,
                "Writes the subdifferential of $C_\\gamma$ as a gradient plus $\\gamma$ times that of the norm.",
            ),
            (
                1,
                "Identifies the subgradients of the norm with the $w$ of the statement, and concludes both ways.",
            ),
        )
    ),
    "uniqueness_proof": Rubric(
        (
            (1, "Shows that $C_\\gamma$ tends to infinity, from $\\mathcal L \\le 0$ and $\\gamma > 0$."),
            (
                1,
                "Deduces from continuity that a minimiser exists. Strict convexity alone does not earn this.",
            ),
            (1, "Uses independent columns and 5(b) to show that $C_\\gamma$ is strictly convex."),
            (1, "Rules out two minimisers, for instance by their midpoint."),
        )
    ),
    "staircase_proof": Rubric(
        (
            (1, "Splits the integral into cells, and exchanges it with the expectation."),
            (1, "Bounds the square of an average by the average of the squares, without assuming mean zero."),
            (1, "Applies the hypothesis, integrates over one cell, and adds the $p$ cells."),
        )
    ),
    "risk_proof": Rubric(
        (
            (1, "Passes through $\\hat\\mu$, then applies 2(b) and 2(c)."),
            (1, "Passes through $\\mu$ in the two distances to $\\Pi_D\\mu$."),
            (1, "Chooses $\\eta$ small enough, and moves the risk to the left."),
            (1, "Reaches a constant that depends on none of $n$, $p$, $D$, $\\sigma$ and the law of $X$."),
        )
    ),
}
