"""Keys and rubrics. Worked solutions are in private.md."""

import numpy as np
from scipy.special import chdtrc

from course_kit.check import ChoiceKey, FormulaKey, Mistake, OrderKey, Rubric
from course_lib._inputs import Array


def level(A: Array, sigma: float, alpha: float, lipschitz: float | np.floating) -> float:
    return float(sigma * (np.linalg.norm(A) + lipschitz * np.sqrt(-2 * np.log(alpha))))


KEYS = {
    "best_dimension": FormulaKey(
        lambda A, s, sigma: (2 * s * A / sigma**2) ** (1 / (2 * s + 1)),
        (
            Mistake(
                "Here the squared bias equals the variance. That gives the right order, but at the minimum "
                "it is their slopes that cancel.",
                lambda A, s, sigma: (A / sigma**2) ** (1 / (2 * s + 1)),
            ),
            Mistake(
                "Each dimension costs σ², not σ.",
                lambda A, s, sigma: (2 * s * A / sigma) ** (1 / (2 * s + 1)),
            ),
            Mistake(
                "Check the exponent: differentiating lowers a power by one, also when it is negative.",
                lambda A, s, sigma: (2 * s * A / sigma**2) ** (1 / (2 * s - 1)),
            ),
        ),
    ),
    "duel": FormulaKey(
        lambda k, delta, sigma: (delta - k * sigma**2, 2 * k * sigma**4 + 4 * sigma**2 * delta),
        (
            Mistake(
                "The mean is right. The variance lacks the cross term between the signal and the noise.",
                lambda k, delta, sigma: (delta - k * sigma**2, 2 * k * sigma**4),
            ),
            Mistake(
                "The mean is right. The cross term has a factor 2, which is squared in its variance.",
                lambda k, delta, sigma: (delta - k * sigma**2, 2 * k * sigma**4 + 2 * sigma**2 * delta),
            ),
            Mistake(
                "Your mean has the wrong sign: subtract the larger model from the smaller.",
                lambda k, delta, sigma: (k * sigma**2 - delta, 2 * k * sigma**4 + 4 * sigma**2 * delta),
            ),
            Mistake(
                "Your mean forgets that the extra dimensions also fit noise. Use Proposition 2.",
                lambda k, delta, sigma: (delta - 2 * k * sigma**2, 2 * k * sigma**4 + 4 * sigma**2 * delta),
            ),
        ),
    ),
    "noise_risk": FormulaKey(
        lambda p, sigma, lam: p * sigma**2 * chdtrc(3, lam),
        (
            Mistake(
                "You charge σ² for each column kept, as in Lemma 1. But these were kept because their noise is large.",
                lambda p, sigma, lam: p * sigma**2 * chdtrc(1, lam),
            ),
            Mistake(
                "You count one tail only. Large negative coordinates are kept too.",
                lambda p, sigma, lam: p * sigma**2 * chdtrc(3, lam) / 2,
            ),
            Mistake(
                "λ is a threshold on the square of z/σ. On z/σ itself, take its root.",
                lambda p, sigma, lam: p * sigma**2 * chdtrc(3, lam**2),
            ),
            Mistake("This is right for σ = 1 only.", lambda p, sigma, lam: p * chdtrc(3, lam)),
        ),
    ),
    "lipschitz_facts": ChoiceKey(
        "ade",
        {
            "a": "No coordinate moves by more than $\\|u - v\\|$, so neither does the largest.",
            "b": "The square grows ever faster. That is why we work with the length and not with its square.",
            "c": "Moving each of the n coordinates by $1/\\sqrt n$ is a step of length 1, and moves the sum by $\\sqrt n$.",
            "d": "By the triangle inequality, a step changes the distance to a set by at most its own length.",
            "e": "A maximum of 1-Lipschitz functions is 1-Lipschitz. Many models raise its mean, not this constant.",
        },
    ),
    "deviation_level": FormulaKey(
        lambda A, sigma, alpha: level(A, sigma, alpha, np.linalg.norm(A, 2)),
        (
            Mistake(
                "You took the Lipschitz constant to be 1. This matrix is not a projection.",
                lambda A, sigma, alpha: level(A, sigma, alpha, 1),
            ),
            Mistake(
                "Your Lipschitz constant is valid but not the least. For a matrix, `np.linalg.norm(A)` is the "
                "root of the sum of all the squares.",
                lambda A, sigma, alpha: level(A, sigma, alpha, np.linalg.norm(A)),
            ),
            Mistake(
                "Your Lipschitz constant is squared: an eigenvalue of $A^\\top A$ needs a root.",
                lambda A, sigma, alpha: level(A, sigma, alpha, np.linalg.norm(A, 2) ** 2),
            ),
            Mistake(
                "Only the upper tail matters here, so α is not to be halved.",
                lambda A, sigma, alpha: level(A, sigma, alpha / 2, np.linalg.norm(A, 2)),
            ),
        ),
    ),
    "counting_proof": OrderKey(
        steps={"f": "", "c": "", "d": "fc", "b": "d", "g": "b"},
        false={
            "a": "It is the other way round: each of these factors is at least $p/d$. Try $p = 4$ and $d = 2$.",
            "e": "The expansion has more terms than these two, all positive, so the inequality goes the other way.",
        },
    ),
    "geometric_weight": FormulaKey(
        lambda p, d: d * np.log(p) + p * np.log1p(1 / p),
        (
            Mistake(
                "You left out c, so your probabilities add up to more than 1.", lambda p, d: d * np.log(p)
            ),
            Mistake(
                "You added one term for each size. There are many subsets of each size.",
                lambda p, d: d * np.log(p) - np.log1p(-1 / p),
            ),
            Mistake(
                "This is the logarithm of the probability. The weight is its opposite.",
                lambda p, d: -d * np.log(p) - p * np.log1p(1 / p),
            ),
            Mistake(
                "Check the sign of your constant term: c is the inverse of the sum over the subsets.",
                lambda p, d: d * np.log(p) - p * np.log1p(1 / p),
            ),
            Mistake(
                "You replaced the constant by its limit for large p. Give it exactly.",
                lambda p, d: d * np.log(p) + 1,
            ),
        ),
    ),
    "remainder": FormulaKey(
        lambda K, a, total: a + 2 * a * K / (K - a) * total,
        (
            Mistake(
                "You forgot the noise along $f^*$, which all the models share.",
                lambda K, a, total: 2 * a * K / (K - a) * total,
            ),
            Mistake(
                "The noise along $f^*$ is counted once, not once for each model.",
                lambda K, a, total: (a + 2 * a * K / (K - a)) * total,
            ),
            Mistake(
                "Step 3 bounds $aU_m$, so its remainder carries the factor a too.",
                lambda K, a, total: a + 2 * K / (K - a) * total,
            ),
            Mistake(
                "You lost the 2 under the last root of step 2.",
                lambda K, a, total: a + a * K / (K - a) * total,
            ),
            Mistake(
                "You kept the α of our proof. With another a, the penalty cancels for another α.",
                lambda K, a, total: a + 4 * a * K / (K - 1) * total,
            ),
        ),
    ),
    "theorem_facts": ChoiceKey(
        "bcf",
        {
            "a": "It bounds the error on $f^*$ only. Even the oracle may use none of the true variables.",
            "b": "The proof never assumes that a model is right: a wrong one simply has a bias in $r_m$.",
            "c": "Only the subspaces appear in the proof, never the columns that span them.",
            "d": "Step 4 adds up over models with fixed weights. A prior put on the best fit would make it free.",
            "e": "The oracle risk is then 0, but noise sometimes gets a column selected. Hence the last σ².",
            "f": "Every weight is then log M, so the minimum is reached at the oracle.",
        },
    ),
    "below_one": Rubric(
        (
            (1, "Shows that the criterion is $\\|y\\|^2 - \\|\\hat f_J\\|^2 + \\sigma^2\\mathrm{pen}(J)$."),
            (
                1,
                "Compares the selected model with the largest, and drops a non-negative penalty to reach (a).",
            ),
            (
                1,
                "Takes expectations, and shows that $\\mathrm{pen}(p)/p \\to K$ because $L_p$ is of order $\\log p$.",
            ),
            (1, "For (c): bounds the minimum of Theorem 5 by a constant, at $J = 1$, and concludes."),
        )
    ),
    "advice": ChoiceKey(
        "c",
        {
            "a": "Unbiased for each fixed model, yes. The least of very many estimates is far too low.",
            "b": "The order was read from y, so these models are not fixed in advance: the search was far wider.",
            "c": "The weights must pay for every model that the data could have led her to.",
            "d": "Stepwise search visits few models, but y chooses which. It finds the same lucky columns.",
        },
    ),
}
