"""Keys and rubrics. Worked solutions are in private.md."""

from collections.abc import Callable
from functools import partial

import numpy as np
from scipy.special import expit

from course_kit.check import ChoiceKey, FormulaKey, Mistake, OrderKey, Rubric
from course_kit.exercises.unit_exam_2023.estimators import Mask, rank
from course_lib._inputs import Array


def separated(n: int, a: float, lam: float) -> float:
    return np.log(max(n * a / lam - 1, 1)) / a


def certificate(
    X: Array,
    y: Array,
    lam: float,
    beta: Array,
    *,
    factor: float = 1,
    test: Callable[[Array, Array], Mask] = lambda w, b: np.abs(w - np.sign(b)) <= (b == 0) + 1e-6,
) -> tuple[Array, bool]:
    w = factor * (y - expit(X @ beta)) @ X / lam
    return w, bool(test(w, beta).all())


def hessian(X: Array, bends: Array) -> Array:
    return X.T * bends @ X


def from_the_edge(X: Array, y: Array, lam: float, w: Array) -> Array:
    edge = X * (np.abs(w) == 1)
    return np.linalg.pinv(edge.T @ edge) @ (edge.T @ y - lam * w / 2)


def constants(u: float, v: float, B: float) -> tuple[float, float, float]:
    return (1 + v) / (1 - u), B / (1 - u), 1 / (1 - u)


def luckiest(Psi: Array, eps: Array) -> tuple[float, Array]:
    c = np.linalg.lstsq(Psi, eps)[0]
    H = np.sqrt(np.mean((Psi @ c) ** 2))
    return H, c / H


def law(curves: Array, m: int, sigma: float) -> tuple[float, int]:
    return sigma**2 / len(curves), min(m, rank(curves))


KEYS = {
    "bend": FormulaKey(
        lambda eta, y: -expit(eta) * expit(-eta),
        (
            Mistake(
                "This is the second derivative of *minus* the term.", lambda eta, y: expit(eta) * expit(-eta)
            ),
            Mistake("This is the first derivative. Differentiate once more.", lambda eta, y: y - expit(eta)),
        ),
    ),
    "separated_fit": FormulaKey(
        separated,
        (
            Mistake(
                "Your formula holds for small λ only. What is the minimiser once it stops giving a positive number?",
                lambda n, a, lam: np.log(n * a / lam - 1) / a,
            ),
            Mistake(
                "You switch to 0 too late. Your formula assumes β > 0, and turns negative while it is still defined.",
                lambda n, a, lam: np.log(n * a / lam - 1) / a if lam < n * a else 0,
            ),
            Mistake(
                "This is the predictor $a\\hat\\beta$, not the coefficient.",
                lambda n, a, lam: a * separated(n, a, lam),
            ),
            Mistake(
                "The chain rule brings out a factor $a$ when you differentiate in β.",
                lambda n, a, lam: separated(n, 1, lam) / a,
            ),
        ),
    ),
    "why_this_penalty": ChoiceKey(
        "ad",
        {
            "a": "Independent rows let us solve $X\\beta = 2Y - 1$. Along the multiples of that β, the likelihood "
            "tends to 1, which it never reaches.",
            "b": "It has a minimiser, but a smooth penalty has no corner at 0. A coefficient vanishes only if its "
            "partial derivative of the likelihood is exactly zero.",
            "c": "A count does not grow with the size of a coefficient. If one column separates the classes and λ is "
            "small, that coefficient still runs off to infinity.",
            "d": "Once λ exceeds every partial derivative of the log-likelihood at 0 in size, no step from 0 pays its "
            "penalty. With no intercept, each predictor is then 0.",
            "e": "Multiplying a column by 1000 makes the same effect 1000 times cheaper. This is why columns are "
            "standardised first.",
        },
    ),
    "certificate": FormulaKey(
        certificate,
        (
            Mistake(
                "Your $w$ has the opposite sign. The criterion holds *minus* the log-likelihood.",
                partial(certificate, factor=-1),
            ),
            Mistake(
                "The 2 of the ordinary Lasso comes from a square, and there is none here.",
                partial(certificate, factor=2),
            ),
            Mistake(
                "Your $w$ is right, but a subgradient must do more than lie in $[-1, 1]$ where $\\beta_j \\ne 0$.",
                partial(certificate, test=lambda w, b: np.abs(w) <= 1 + 1e-6),
            ),
            Mistake(
                "Your $w$ is right, but where $\\beta_j \\ne 0$ you test only the size of $w_j$. Its sign matters too.",
                partial(certificate, test=lambda w, b: np.abs(np.abs(w) - (b != 0)) <= (b == 0) + 1e-6),
            ),
            Mistake(
                "Your $w$ is right, but you test nothing where $\\beta_j = 0$.",
                partial(certificate, test=lambda w, b: (np.abs(w - np.sign(b)) <= 1e-6) | (b == 0)),
            ),
            Mistake(
                "Your $w$ is right, but rounding breaks an exact equality. Use the tolerance.",
                partial(certificate, test=lambda w, b: np.where(b == 0, np.abs(w) <= 1, w == np.sign(b))),
            ),
        ),
    ),
    "hessian": FormulaKey(
        hessian,
        (
            Mistake(
                "This is the Hessian of *minus* the log-likelihood. `bends` is negative already.",
                lambda X, bends: -hessian(X, bends),
            ),
            Mistake(
                "You weight both copies of $X$, so that each patient's bend comes in twice.",
                lambda X, bends: hessian(X, bends**2),
            ),
        ),
    ),
    "mixing_gain": FormulaKey(
        lambda d, t: t * (1 - t) * d**2,
        (
            Mistake("This is the gain at the midpoint only.", lambda d, t: d**2 / 4),
            Mistake("There is no ½ before the squared error in $C$.", lambda d, t: t * (1 - t) * d**2 / 2),
            Mistake("`d` is a distance, and the criterion holds squares.", lambda d, t: t * (1 - t) * d),
        ),
    ),
    "always_shared": ChoiceKey(
        "ce",
        {
            "a": "With two equal columns, one minimiser can use the first alone, and another both.",
            "b": "The fits agree on the rows of $X$. A new row can tell apart two columns that were equal on those.",
            "c": "The same fit gives the same $w$. Opposite signs would need $w_j = 1$ and $w_j = -1$ at once.",
            "d": "The $\\ell^1$ norms agree. But $(2, 0)$ and $(1, 1)$ can both be minimisers.",
            "e": "They share $w$, so both are zero wherever $|w_j| < 1$. If one column at most were left, their common "
            "fit would settle its coefficient.",
        },
    ),
    "coefficient_range": FormulaKey(
        lambda w_j, R: (-R * (w_j == -1), R * (w_j == 1)),
        (
            Mistake(
                "On the edge, $w_j$ also rules out one of the two signs.",
                lambda w_j, R: (-R * (abs(w_j) == 1), R * (abs(w_j) == 1)),
            ),
            Mistake(
                "You use only the sign of $w_j$. What value does a non-zero coefficient force on it?",
                lambda w_j, R: (-R * (w_j < 0), R * (w_j > 0)),
            ),
        ),
    ),
    "from_the_edge": FormulaKey(
        from_the_edge,
        (
            Mistake(
                "This is least squares on $J$. Its residual would give $w_j = 0$ there.",
                lambda X, y, lam, w: from_the_edge(X, y, 0, w),
            ),
            Mistake(
                "You drop the 2 in the definition of $w$.",
                lambda X, y, lam, w: from_the_edge(X, y, 2 * lam, w),
            ),
            Mistake(
                "Your correction to least squares has the wrong sign: it swells the fit.",
                lambda X, y, lam, w: from_the_edge(X, y, -lam, w),
            ),
        ),
    ),
    "only_one": OrderKey(
        {"e": "", "g": "e", "b": "e", "a": "g", "d": "ab"},
        {
            "c": "$G$ is only a block of $X^\\top X$, which is never invertible when $p > n$.",
            "f": "3(a) gives one inclusion. A column can be on the edge with a zero coefficient.",
        },
    ),
    "contrast_gap": FormulaKey(
        lambda loss_f, loss_g, nu_f, nu_g: loss_f - loss_g - 2 * (nu_f - nu_g),
        (
            Mistake(
                "The noise enters with the other sign: following the noise makes a function look *better*.",
                lambda loss_f, loss_g, nu_f, nu_g: loss_f - loss_g + 2 * (nu_f - nu_g),
            ),
            Mistake(
                "Count the cross term of the square again.",
                lambda loss_f, loss_g, nu_f, nu_g: loss_f - loss_g - (nu_f - nu_g),
            ),
        ),
    ),
    "noise_constant": FormulaKey(
        lambda u, v: 1 / u + 1 / v,
        (
            Mistake("This is valid, but it is the smallest only when $u = v$.", lambda u, v: 2 / min(u, v)),
            Mistake("This is enough only if $a = b$. They vary separately.", lambda u, v: 4 / (u + v)),
            Mistake("You drop the 2 on the left.", lambda u, v: (1 / u + 1 / v) / 4),
        ),
    ),
    "oracle_constants": FormulaKey(
        constants,
        (
            Mistake(
                "You have not divided by the coefficient that $a^2$ gets on the left.",
                lambda u, v, B: constants(0, v, B),
            ),
            Mistake(
                "The term $ua^2$ changes sign when it moves to the left.",
                lambda u, v, B: constants(-u, v, B),
            ),
            Mistake(
                "`C1` misses one of its two sources: $b^2$ comes from question 1, and again from question 2.",
                lambda u, v, B: constants(u, 0, B),
            ),
            Mistake(
                "`C2` is twice what it should be. The bound of question 2 already holds the 2 of the noise term.",
                lambda u, v, B: constants(u, v, 2 * B),
            ),
            Mistake("The penalties must be divided too.", lambda *case: (*constants(*case)[:2], 1)),
        ),
    ),
    "best_alpha": FormulaKey(
        lambda: 0.25,
        (
            Mistake(
                "At this α nothing is left of $a^2$ on the left, and the constants are infinite.", lambda: 0.5
            ),
        ),
    ),
    "luckiest": FormulaKey(
        luckiest,
        (
            Mistake(
                "Your `H` is a Euclidean length. Both $\\nu_n$ and $\\|\\cdot\\|_n^2$ are means over the $n$ curves.",
                lambda Psi, eps: (luckiest(Psi, eps)[0] * np.sqrt(len(eps)), luckiest(Psi, eps)[1]),
            ),
            Mistake(
                "Your `c` has the right direction, but it must be scaled so that $\\|f\\|_n = 1$.",
                lambda Psi, eps: (luckiest(Psi, eps)[0], np.linalg.lstsq(Psi, eps)[0]),
            ),
            Mistake(
                "You give $\\Psi_mc$ the Euclidean length 1. It is its *mean* square that must be 1.",
                lambda Psi, eps: (luckiest(Psi, eps)[0], luckiest(Psi, eps)[1] / np.sqrt(len(eps))),
            ),
        ),
    ),
    "supremum_law": FormulaKey(
        law,
        (
            Mistake("Your scale forgets the noise level.", lambda curves, m, sigma: law(curves, m, 1)),
            Mistake(
                "Your scale is that of $nH_m^2$.",
                lambda curves, m, sigma: (sigma**2, law(curves, m, sigma)[1]),
            ),
            Mistake(
                "$S_m$ has dimension $m$, but the span of the columns of $\\Psi_m$ can be smaller.",
                lambda curves, m, sigma: (law(curves, m, sigma)[0], m),
            ),
            Mistake(
                "You allow for the centring, but the curves may be dependent in other ways too.",
                lambda curves, m, sigma: (law(curves, m, sigma)[0], min(m, len(curves) - 1)),
            ),
        ),
    ),
    "existence_proof": Rubric(
        (
            (
                1,
                "Notes that $-\\mathcal L \\ge 0$, so that the criterion tends to infinity with $\\|\\beta\\|_1$.",
            ),
            (
                1,
                "Deduces from this and continuity that a minimiser exists. Strict convexity does not give it.",
            ),
            (1, "Uses independent columns and 5(b) to show that $-\\mathcal L$ is strictly convex."),
            (1, "Adds the convex penalty, and rules out two minimisers, for instance by their midpoint."),
        )
    ),
    "same_fit_proof": Rubric(
        (
            (1, "Takes a mixture of the two minimisers, and bounds its penalty by convexity."),
            (1, "Uses the strict convexity of the squared error in the *fit*, not in β."),
            (1, "Compares with the minimum, and concludes that the fits are equal."),
        )
    ),
    "supremum_proof": Rubric(
        (
            (
                1,
                "Puts the difference in $S_{m \\vee \\hat m}$ by nesting, and normalises it to bound $\\nu_n$.",
            ),
            (1, "Splits the product into two squares, with the weights $\\alpha$ and $1/\\alpha$."),
            (1, "Passes through $\\beta^*$ with $(a + b)^2 \\le 2a^2 + 2b^2$, and concludes by question 1."),
        )
    ),
    "chi_square_proof": Rubric(
        (
            (
                1,
                "Replaces $\\varepsilon$ by $P_m\\varepsilon$ in the supremum, and bounds it by Cauchy-Schwarz.",
            ),
            (1, "Shows that the bound is reached, so that $nH_m^2 = \\|P_m\\varepsilon\\|^2$."),
            (1, "Applies Cochran's theorem to $\\varepsilon/\\sigma$, noting that $P_m$ is not random."),
            (1, "Gives the rank of $\\Psi_m$ as the degrees of freedom, and says when it equals $m$."),
        )
    ),
}
