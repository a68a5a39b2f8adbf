"""Keys and rubrics. Worked solutions are in private.md."""

import numpy as np

from course_kit.check import ChoiceKey, FormulaKey, Mistake, OrderKey, Rubric
from course_lib._inputs import Array


def inverse(X: Array, lam: float) -> Array:
    return np.asarray(np.linalg.inv(X.T @ X + lam * np.eye(X.shape[1])), dtype=float)


def size_needed(s: int, p: int, sigma: float, c: float, phi: float, target: float) -> float:
    return 9 * c**2 * sigma**2 * s * np.log(p) / (16 * phi * target)


KEYS = {
    "bridge_facts": ChoiceKey(
        "bce",
        {
            "a": "For γ > 1 the penalty is flat at 0, so the slightest pull of the data moves the estimate.",
            "b": "Counting non-zeros charges a fixed fee: once it is paid, nothing is gained by shrinking.",
            "c": "There are two local minima, and the lower one changes sides at some value of z.",
            "d": "Ridge keeps the fraction 1/(1 + λ) of z, so what it removes grows with z.",
            "e": "The penalty has the constant slope λ away from 0, so it always pulls equally hard.",
            "f": "Set γ = 0.5 and z = 2: the curve has two valleys, which no convex function has.",
        },
    ),
    "other_scalings": FormulaKey(
        lambda lam, n: (lam / n, lam / (2 * n)),
        (
            Mistake(
                "You converted the other way. Their first term is smaller than ours, so their penalty is too.",
                lambda lam, n: (lam * n, 2 * n * lam),
            ),
            Mistake("`mu` is right. For `alpha`, the ½ counts as well.", lambda lam, n: (lam / n, lam / n)),
            Mistake(
                "`mu` is right. In `alpha`, the 2 is on the wrong side of the fraction.",
                lambda lam, n: (lam / n, 2 * lam / n),
            ),
            Mistake(
                "In Python, `lam / 2 * n` multiplies by n. Put the divisor in brackets.",
                lambda lam, n: (lam / n, lam / 2 * n),
            ),
        ),
    ),
    "corner_radius": FormulaKey(
        lambda z1, z2: z1 - z2,
        (
            Mistake(
                "At this radius the ball reaches z itself. The solution left the corner long before.",
                lambda z1, z2: z1 + z2,
            ),
            Mistake(
                "At this radius the corner is right under z, and a point of the edge is already nearer.",
                lambda z1, z2: z1,
            ),
            Mistake(
                "This is a Euclidean length along the edge. R is where the corner sits on the first axis.",
                lambda z1, z2: (z1 - z2) / np.sqrt(2),
            ),
        ),
    ),
    "path_facts": ChoiceKey(
        "adf",
        {
            "a": "With a smaller λ the ball of Proposition 2 can only be larger, and its best fit no worse.",
            "b": "Follow s3 as λ falls: it enters, returns to zero, and comes back with the other sign.",
            "c": "Here bmi enters first, yet s1 ends with the largest coefficient. Entry looks at one column at a time.",
            "d": "Until then the residual is y, so the first $|c_j|$ to reach λ is the largest $|2X_j^\\top y|$.",
            "e": "Follow s3: it shrinks again once the other blood measurements take over its job.",
            "f": "Proposition 2 says so: single coefficients may shrink, but their total size cannot.",
        },
    ),
    "same_fit": OrderKey(
        steps={"d": "", "g": "d", "a": "d", "f": "ga", "b": "f", "h": "b"},
        false={
            "c": "The square is strictly convex in $Xb$, not in $b$: it is constant along the kernel of $X$.",
            "e": "The ℓ¹ norm is not strictly convex: try $b = (1, 0)$ and $b' = (0, 1)$.",
        },
    ),
    "safe_lambda": FormulaKey(
        lambda sigma, n, p, risk: 4 * sigma * np.sqrt(2 * n * np.log(p / risk)),
        (
            Mistake(
                "This is for columns of length 1. Longer columns pick up more noise.",
                lambda sigma, n, p, risk: 4 * sigma * np.sqrt(2 * np.log(p / risk)),
            ),
            Mistake(
                "The variance of $X_j^\\top\\varepsilon$ grows like n, so its standard deviation does not.",
                lambda sigma, n, p, risk: 4 * sigma * n * np.sqrt(2 * np.log(p / risk)),
            ),
            Mistake(
                "This is on the scale of a criterion divided by n. Ours has no 1/n.",
                lambda sigma, n, p, risk: 4 * sigma * np.sqrt(2 * np.log(p / risk) / n),
            ),
            Mistake(
                "You put the risk itself in place of x. It is $e^{-x}$ that equals the risk.",
                lambda sigma, n, p, risk: 4 * sigma * np.sqrt(2 * n * (np.log(p) + risk)),
            ),
            Mistake(
                "Your λ is valid but larger: the tail bound of Proposition 9 already covers both signs.",
                lambda sigma, n, p, risk: 4 * sigma * np.sqrt(2 * n * np.log(2 * p / risk)),
            ),
        ),
    ),
    "sharper_slow_bound": Rubric(
        (
            (
                1,
                "Starts from the basic inequality, and bounds its noise term by Hölder's inequality on the event.",
            ),
            (
                1,
                "Uses $\\|\\hat\\beta - b\\|_1 \\le \\|\\hat\\beta\\|_1 + \\|b\\|_1$ and collects terms to reach (a).",
            ),
            (1, "Takes $b = \\beta^*$, and drops one non-negative term at a time for both bounds of (b)."),
            (1, "For (c): deduces $\\hat\\beta = 0$ on the event, and bounds the probability by $e^{-x}$."),
        )
    ),
    "sample_size": FormulaKey(
        size_needed,
        (
            Mistake(
                "You used the constant 8 of Theorem 10. The question is about Theorem 11.",
                lambda *case: size_needed(*case) * 8 * 16 / 9,
            ),
            Mistake(
                "The bound holds λ², so c must be squared.",
                lambda s, p, sigma, c, phi, target: size_needed(s, p, sigma, c, phi, target) / c,
            ),
            Mistake(
                "The bound holds λ², so σ must be squared.",
                lambda s, p, sigma, c, phi, target: size_needed(s, p, sigma, c, phi, target) / sigma,
            ),
            Mistake(
                "You solved for n². The n in λ² cancels the n in κ(S), and only one is left.",
                lambda *case: np.sqrt(size_needed(*case)),
            ),
            Mistake(
                "Leave the result unrounded, as the statement asks.",
                lambda *case: np.ceil(size_needed(*case)),
            ),
        ),
    ),
    "gaussian_posterior": FormulaKey(
        lambda X, sigma, tau: (sigma**2 / tau**2, sigma**2 * inverse(X, sigma**2 / tau**2)),
        (
            Mistake(
                "`lam` is right, but the covariance lacks a factor. Read it off before multiplying by 2σ².",
                lambda X, sigma, tau: (sigma**2 / tau**2, inverse(X, sigma**2 / tau**2)),
            ),
            Mistake(
                "`lam` is right, but your matrix is the precision. The covariance is its inverse.",
                lambda X, sigma, tau: (sigma**2 / tau**2, X.T @ X / sigma**2 + np.eye(X.shape[1]) / tau**2),
            ),
            Mistake(
                "Your ratio is upside down: a wide prior should mean a light penalty.",
                lambda X, sigma, tau: (tau**2 / sigma**2, sigma**2 * inverse(X, tau**2 / sigma**2)),
            ),
        ),
    ),
    "laplace_lambda": FormulaKey(
        lambda sigma, tau: 2 * np.sqrt(2) * sigma**2 / tau,
        (
            Mistake(
                "You took a = τ. But τ² is the variance of the prior, and that is not a².",
                lambda sigma, tau: 2 * sigma**2 / tau,
            ),
            Mistake(
                "This is for a criterion with ½ before the square. Ours has none.",
                lambda sigma, tau: np.sqrt(2) * sigma**2 / tau,
            ),
            Mistake(
                "The likelihood holds the variance of the noise, not its standard deviation.",
                lambda sigma, tau: 2 * np.sqrt(2) * sigma / tau,
            ),
        ),
    ),
    "study_report": ChoiceKey(
        "be",
        {
            "a": "A wavelength gets zero as soon as a neighbour does its job, however well it predicts alone.",
            "b": "Those rows played no part in scaling, fitting or choosing λ.",
            "c": "Each fit has one solution here (Theorem 7). It is the data that change from one fit to the next.",
            "d": "The held-out octane numbers would then have helped to choose the columns, flattering the error.",
            "e": "Near-identical columns make κ tiny: the bounds on coefficients are lost, the slow bound is not.",
        },
    ),
}
