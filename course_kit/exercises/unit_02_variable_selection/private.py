"""Keys and rubrics. Worked solutions are in private.md."""

import numpy as np

from course_kit.check import ChoiceKey, FormulaKey, Mistake, OrderKey, Rubric
from course_lib._inputs import Array


def laws(mu: Array, sigma: float) -> tuple[float, float, float, float]:
    return 1, len(mu) * mu.mean() ** 2 / sigma**2, len(mu) - 1, len(mu) * mu.var() / sigma**2


KEYS = {
    "twin_variances": FormulaKey(
        lambda sigma, rho: (sigma**2 / (1 - rho**2), 2 * sigma**2 / (1 + rho)),
        (
            Mistake(
                "`first` is right. In `total`, the two estimates are correlated: add twice their covariance.",
                lambda sigma, rho: (sigma**2 / (1 - rho**2), 2 * sigma**2 / (1 - rho**2)),
            ),
            Mistake(
                "`first` is right. Check the sign of the off-diagonal entries of the inverse.",
                lambda sigma, rho: (sigma**2 / (1 - rho**2), 2 * sigma**2 / (1 - rho)),
            ),
            Mistake(
                "You use $X^\\top X$ where its inverse is needed.",
                lambda sigma, rho: (sigma**2, 2 * sigma**2 * (1 + rho)),
            ),
            Mistake(
                "`sigma` is a standard deviation. Variances hold its square.",
                lambda sigma, rho: (sigma / (1 - rho**2), 2 * sigma / (1 + rho)),
            ),
        ),
    ),
    "trend_free_divisor": FormulaKey(
        lambda n: 6 * (n - 2),
        (
            Mistake("This counts the terms, but each has a variance larger than σ².", lambda n: n - 2),
            Mistake(
                "The weights enter a variance by their squares, not their absolute values.",
                lambda n: 4 * (n - 2),
            ),
            Mistake("The sum has fewer than n terms.", lambda n: 6 * n),
            Mistake("Count the terms again: both ends are missing.", lambda n: 6 * (n - 1)),
        ),
    ),
    "cochran_laws": FormulaKey(
        laws,
        (
            Mistake(
                "The theorem is for variance 1. Apply it to y/σ, whose mean is not μ.",
                lambda mu, sigma: laws(mu, 1),
            ),
            Mistake(
                "A non-centrality is a squared length, so σ enters by its square.",
                lambda mu, sigma: laws(mu, sigma**0.5),
            ),
            Mistake(
                "In `shift_A`: the projection on the constants is a vector with n equal entries, not one number.",
                lambda mu, sigma: (1, mu.mean() ** 2 / sigma**2, *laws(mu, sigma)[2:]),
            ),
            Mistake(
                "B has n terms, but they are tied by one relation. The two dimensions must add up to n.",
                lambda mu, sigma: np.add(laws(mu, sigma), [0, 0, 1, 0]),
            ),
        ),
    ),
    "best_divisor": FormulaKey(
        lambda n, p: n - p + 2,
        (
            Mistake(
                "This removes the bias. Accepting a little of it saves more in variance.", lambda n, p: n - p
            ),
            Mistake("This maximises the likelihood, which is another question.", lambda n, p: n),
            Mistake("The variance of χ²(k) is 2k, not k.", lambda n, p: n - p + 1),
            Mistake("This is 1/c. Return the divisor.", lambda n, p: 1 / (n - p + 2)),
        ),
    ),
    "full_variance_proof": OrderKey(
        steps={"e": "", "f": "e", "b": "e", "c": "fb", "a": "fb", "d": "ca"},
        false={
            "h": "The residual of the full model is a part of that of $m_1$, so the two sums share terms.",
            "g": "Both RSS contain the residual of $m_1$. It is the *difference* that is independent of it.",
        },
    ),
    "reading_tests": ChoiceKey(
        "cd",
        {
            "a": "Not rejecting is not proving. A real effect can hide in a large standard error, "
            "as it does when columns look alike.",
            "b": "Each test assumes that the other column stays. Twins can each be dispensable while one of them is needed.",
            "c": "Rescaling a column leaves both spaces as they were, and F depends only on the spaces.",
            "d": "Numerator and denominator are both multiplied by the square of the constant.",
            "e": "Neither space contains the other, so the difference of the RSS is not a squared "
            "projection. It can even be negative.",
        },
    ),
    "joint_r2": FormulaKey(
        lambda r1, r2, rho: (r1**2 + r2**2 - 2 * rho * r1 * r2) / (1 - rho**2),
        (
            Mistake(
                "Squared correlations add up only when the columns are uncorrelated.",
                lambda r1, r2, rho: r1**2 + r2**2,
            ),
            Mistake(
                "Check the sign of the cross term: what the columns share must not count twice.",
                lambda r1, r2, rho: (r1**2 + r2**2 + 2 * rho * r1 * r2) / (1 - rho**2),
            ),
            Mistake(
                "The part of the second column that is orthogonal to the first does not have length 1.",
                lambda r1, r2, rho: r1**2 + (r2 - rho * r1) ** 2,
            ),
            Mistake(
                "The determinant is missing from your inverse.",
                lambda r1, r2, rho: r1**2 + r2**2 - 2 * rho * r1 * r2,
            ),
        ),
    ),
    "junk_r2": FormulaKey(
        lambda n, d: (d - 1) / (n - 1),
        (
            Mistake(
                "Centring removes one dimension, from the model and from the whole space.", lambda n, d: d / n
            ),
            Mistake("`d` counts the intercept, which explains none of TSS.", lambda n, d: d / (n - 1)),
            Mistake(
                "The centred response lives in a space of fewer than n dimensions.", lambda n, d: (d - 1) / n
            ),
            Mistake("This is the expected share that is left unexplained.", lambda n, d: (n - d) / (n - 1)),
        ),
    ),
    "worth_keeping": FormulaKey(
        lambda sigma, rho: sigma / np.sqrt(1 - rho**2),
        (
            Mistake(
                "This is for orthogonal columns. Otherwise the first column picks up part of the effect.",
                lambda sigma, rho: sigma,
            ),
            Mistake(
                "This is the bound on the *square* of the coefficient.",
                lambda sigma, rho: sigma**2 / (1 - rho**2),
            ),
            Mistake(
                "The 2 belongs to the estimate of the risk. In the risk itself, a dimension costs σ² once.",
                lambda sigma, rho: sigma * np.sqrt(2 / (1 - rho**2)),
            ),
            Mistake(
                "The more alike the columns, the less is lost by dropping one: the bound should grow with |ρ|.",
                lambda sigma, rho: sigma * np.sqrt(1 - rho**2),
            ),
        ),
    ),
    "dearer_is_smaller": Rubric(
        (
            (
                1,
                "For (a): replaces the minimiser by a model of the same dimension, and uses that "
                "$g$ is strictly increasing.",
            ),
            (
                1,
                "For (b): writes that each minimiser does at least as well as the other on its own criterion.",
            ),
            (1, "Adds the two inequalities, reaches $(\\lambda' - \\lambda)(d' - d) \\le 0$, and concludes."),
            (
                1,
                "For (c): applies (b) with $\\log n > 2$ for $n \\ge 8$, and notes that only dimensions are compared.",
            ),
        )
    ),
    "gcv_threshold": FormulaKey(
        lambda n, d0: 2 + 1 / (n - d0 - 1),
        (
            Mistake("This is the limit for large n. Keep the exact value.", lambda n, d0: 2),
            Mistake(
                "ν counts the residual dimensions of the *larger* model.", lambda n, d0: 2 + 1 / (n - d0)
            ),
            Mistake(
                "This is the threshold for the ratio of the two RSS. Turn it into one for F.",
                lambda n, d0: ((n - d0) / (n - d0 - 1)) ** 2,
            ),
            Mistake("You lost the square in the divisor, which gives adjusted R².", lambda n, d0: 1),
        ),
    ),
    "car_report": ChoiceKey(
        "ae",
        {
            "a": "Its p-value is 0.39, and the sentence claims no more than a failure to detect.",
            "b": "The criteria are all functions of the same RSS, so one odd car can sway them together. It did.",
            "c": "Its p-value comes from a test designed for a model fixed in advance, and is in no "
            "case the probability of a hypothesis.",
            "d": "A regression on observed cars describes an association. A new price tag changes nothing under the bonnet.",
            "e": "The evidence for price comes from the dearest car alone, so that is where data are lacking.",
        },
    ),
}
