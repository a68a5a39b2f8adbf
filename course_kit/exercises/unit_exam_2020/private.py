"""Keys and rubrics. Worked solutions are in private.md."""

import numpy as np

from course_kit.check import ChoiceKey, FormulaKey, Mistake, OrderKey, Rubric
from course_lib._inputs import Array


def bell(x: float, sigma: float) -> float:
    return np.exp(-((x / sigma) ** 2) / 2) / (sigma * np.sqrt(2 * np.pi))


def weights(x: float, sigma: float, a: float) -> Array:
    return np.array([sigma**2 * bell(x, sigma), (a**2 - x**2) / (4 * a)])


def slopes(beta: Array, sigma: float, z: Array) -> Array:
    x = beta + sigma * z
    return sigma * (x @ x - 2 * x**2) / (x @ x) ** 2


def frozen(x2: float, beta1: float, sigma: float) -> float:
    return sigma * x2 * np.cos(beta1 * x2) * np.exp(-((sigma * x2) ** 2) / 2)


def followed(beta: Array, sigma: float) -> Array:
    return sigma**2 * (beta @ beta + 2 * beta**2 + (len(beta) + 2) * sigma**2)


def pull(n: int, sigma: float) -> tuple[float, float]:
    return (n - 2) * sigma**2, (n - 2) ** 2 * sigma**4


def factor(x: Array, sigma: float) -> float:
    return max(1 - sigma**2 / np.mean(x**2), 0.0)


def jumps(beta: float, lam: float) -> float:
    return 2 * lam * (bell(lam - beta, 1) + bell(lam + beta, 1))


def band(t: float, low: float, high: float) -> float:
    return (high * np.sinc(high * t / np.pi) - low * np.sinc(low * t / np.pi)) / np.pi


def coefficient(k: int) -> float:
    return (-1.0) ** k / k if k else 0.0


def nearest(j: int, t: float) -> float:
    rate = 1 - 1j * t
    return ((1 - np.exp(-rate * np.pi / 2.0**j)) / rate).real / np.pi


def missed(j: int, s: float) -> float:
    return np.exp(-2 * np.pi * s / 2.0**j) / (2 * np.pi * s)


def atom(xi: float, j: int, k: float) -> complex:
    return 2 ** (j / 2) * np.exp(-1j * 2.0**j * k * xi) * (abs(2.0**j * xi) < np.pi)


KEYS = {
    "one_move": FormulaKey(
        lambda t, x_i, lam: t**2 - 2 * t * x_i + 2 * lam * abs(t),
        (
            Mistake(
                "This is the new value of the terms of index i. The change must be zero when t = 0.",
                lambda t, x_i, lam: (x_i - t) ** 2 + 2 * lam * abs(t),
            ),
            Mistake(
                "This is chapter 4's scale. Here the penalty is multiplied by 2λ.",
                lambda t, x_i, lam: t**2 - 2 * t * x_i + lam * abs(t),
            ),
            Mistake("Right for positive t only.", lambda t, x_i, lam: t**2 - 2 * t * x_i + 2 * lam * t),
        ),
    ),
    "relative_slope": FormulaKey(
        lambda x, mean, sigma: (mean - x) / sigma**2,
        (
            Mistake(
                "Check the sign: to the right of its mean, the density falls.",
                lambda x, mean, sigma: (x - mean) / sigma**2,
            ),
            Mistake(
                "Standardising x is not enough: the chain rule brings out one more factor.",
                lambda x, mean, sigma: (mean - x) / sigma,
            ),
            Mistake(
                "This is $p'(x)$. Divide it by $p(x)$.",
                lambda x, mean, sigma: (mean - x) / sigma**2 * bell(x - mean, sigma),
            ),
        ),
    ),
    "tail_weights": FormulaKey(
        lambda *case: tuple(weights(*case)),
        (
            Mistake(
                "Your Gaussian weight is right for σ = 1 only. Look at the constant in 2(a).",
                lambda x, sigma, a: tuple(weights(x, sigma, a) / [sigma**2, 1]),
            ),
            Mistake(
                "Your Gaussian weight is negative. Which end of the integral is x?",
                lambda *case: tuple(weights(*case) * [-1, 1]),
            ),
            Mistake(
                "Your uniform weight is twice too large. The interval has length 2a, and t integrates to t²/2.",
                lambda *case: tuple(weights(*case) * [1, 2]),
            ),
        ),
    ),
    "swap_integrals": OrderKey(
        steps={"f": "", "c": "f", "h": "c", "a": "h", "e": "a"},
        false={
            "b": "This fails when $g$ is the constant 1: then $A = 0$, but $Z1_{Z > 0}$ has a positive mean.",
            "d": "The region is $0 < x < t$. For a fixed $t$, the variable $x$ lies below $t$, not above it.",
            "g": "$g(x) = x^3$ meets the hypothesis, and its derivative is not bounded.",
        },
    ),
    "smooth_step": FormulaKey(
        lambda a: a / np.sqrt(2 * np.pi * (1 + a**2)),
        (
            Mistake(
                "The chain rule gives $g'$ one more factor. At $a = 0$ the answer must be zero.",
                lambda a: 1 / np.sqrt(2 * np.pi * (1 + a**2)),
            ),
            Mistake("This is $g'$ at the mean of Z. You need the mean of $g'(Z)$.", lambda a: a * bell(0, 1)),
        ),
    ),
    "noise_slopes": FormulaKey(
        slopes,
        (
            Mistake(
                "These are the slopes of F. A step in u moves x by a different amount.",
                lambda beta, sigma, z: slopes(beta, sigma, z) / sigma,
            ),
            Mistake(
                "Your factor is upside down. With more noise, a step in u moves x further.",
                lambda beta, sigma, z: slopes(beta, sigma, z) / sigma**2,
            ),
            Mistake(
                "You treat $\\|x\\|^2$ as a constant, but it depends on $x_i$.",
                lambda beta, sigma, z: np.full(len(z), sigma / np.sum((beta + sigma * z) ** 2)),
            ),
            Mistake(
                "You evaluate the slopes of F at z. Its argument is the observation.",
                lambda beta, sigma, z: sigma * slopes(0 * beta, 1, z),
            ),
        ),
    ),
    "others_frozen": FormulaKey(
        frozen,
        (
            Mistake(
                "You differentiate in $x_1$. The lemma needs the derivative in $z_1$: see 3(a).",
                lambda x2, beta1, sigma: frozen(x2, beta1, sigma) / sigma,
            ),
            Mistake(
                "You replace $X_1$ by its mean. Only $X_2$ is frozen: the cosine is still random.",
                lambda x2, beta1, sigma: sigma * x2 * np.cos(beta1 * x2),
            ),
            Mistake(
                "You use the variance of $X_1$. The angle is $X_1$ times a constant.",
                lambda x2, beta1, sigma: sigma * x2 * np.cos(beta1 * x2) * np.exp(-(sigma**2) / 2),
            ),
        ),
    ),
    "noise_followed": FormulaKey(
        followed,
        (
            Mistake(
                "This is the mean slope. The covariance also grows with the noise.",
                lambda beta, sigma: followed(beta, sigma) / sigma**2,
            ),
            Mistake(
                "This is $\\mathbb E[Z_iF_i(X)]$. The noise in $X_i$ is not $Z_i$ itself.",
                lambda beta, sigma: followed(beta, sigma) / sigma,
            ),
            Mistake(
                "You take the slope at the mean. The mean of a square exceeds the square of the mean.",
                lambda beta, sigma: sigma**2 * (beta @ beta + 2 * beta**2),
            ),
            Mistake(
                "You treat $\\|x\\|^2$ as a constant, but it depends on $x_i$.",
                lambda beta, sigma: np.full(len(beta), sigma**2 * (beta @ beta + len(beta) * sigma**2)),
            ),
        ),
    ),
    "best_pull": FormulaKey(
        pull,
        (
            Mistake(
                "Your slopes treat $\\|x\\|^2$ as a constant. It moves with $x_i$, as in 3(a).",
                lambda n, sigma: pull(n + 2, sigma),
            ),
            Mistake("This is for σ = 1. Keep σ in your estimate of question 4.", lambda n, sigma: pull(n, 1)),
            Mistake(
                "`c` is right. Check the units of the saving: divided by $\\|X\\|^2$, it must be a variance.",
                lambda n, sigma: (pull(n, sigma)[0], pull(n, sigma)[1] / sigma**2),
            ),
            Mistake(
                "`c` is right. The saving is subtracted, so a gain makes it positive.",
                lambda n, sigma: (pull(n, sigma)[0], -pull(n, sigma)[1]),
            ),
        ),
    ),
    "tuned_factor": FormulaKey(
        factor,
        (
            Mistake(
                "Right for large data. For small ones your w is negative, which is outside the range.",
                lambda x, sigma: 1 - sigma**2 / np.mean(x**2),
            ),
            Mistake(
                "You count one slope. There is one for each coordinate.",
                lambda x, sigma: factor(x, sigma / np.sqrt(len(x))),
            ),
            Mistake(
                "You minimise the residual alone, which always prefers to copy the data.",
                lambda x, sigma: 1.0,
            ),
        ),
    ),
    "garrote_slope": FormulaKey(
        lambda x, lam: 1 + (lam / x) ** 2 if abs(x) > lam else 0.0,
        (
            Mistake(
                "This is the soft rule's slope. The garrote climbs back towards the diagonal.",
                lambda x, lam: float(abs(x) > lam),
            ),
            Mistake(
                "Check the sign in the derivative of $-1/x$.",
                lambda x, lam: 1 - (lam / x) ** 2 if abs(x) > lam else 0.0,
            ),
        ),
    ),
    "jump_bias": FormulaKey(
        jumps,
        (
            Mistake(
                "This is the part of the covariance that is missed. How often does it count in the risk?",
                lambda *case: jumps(*case) / 2,
            ),
            Mistake(
                "You count the jump at λ. There is another at −λ.",
                lambda beta, lam: 2 * lam * bell(lam - beta, 1),
            ),
            Mistake(
                "Both jumps go upwards as x grows, so their effects add.",
                lambda beta, lam: 2 * lam * (bell(lam - beta, 1) - bell(lam + beta, 1)),
            ),
            Mistake(
                "Your steps have height 1. How far does the hard rule jump?",
                lambda beta, lam: jumps(beta, lam) / lam,
            ),
            Mistake(
                "Check the sign: you are asked for the risk less the mean of C.", lambda *case: -jumps(*case)
            ),
        ),
    ),
    "sure_promises": ChoiceKey(
        "acd",
        {
            "a": "If every observation is close to 0, the residual is tiny, no slope counts, and the constant wins.",
            "b": "A tuned threshold moves with the data, which the slopes ignore. The minimum is optimistic.",
            "c": "Each term involves one $X_i$, so only its own law matters. Question 3(b) is not needed.",
            "d": "A larger σ raises the price of each survivor, so the winner has no more of them than before.",
            "e": "The lemma needs the tail weight to be a multiple of the density. For the uniform law it is not.",
            "f": "For a fixed λ the error of C is a sum of n independent terms. Its spread grows like √n.",
        },
    ),
    "from_band": FormulaKey(
        band,
        (
            Mistake("The inversion formula has a constant in front.", lambda *case: 2 * np.pi * band(*case)),
            Mistake("You count the positive frequencies only.", lambda *case: band(*case) / 2),
            Mistake(
                "`np.sinc` multiplies its argument by π. Allow for that, or write the sine yourself.",
                lambda t, low, high: band(np.pi * t, low, high),
            ),
            Mistake(
                "At $t = 0$ you return 1. That suits φ, but in general the value depends on the band.",
                lambda t, low, high: band(t, low, high) if t else 1.0,
            ),
        ),
    ),
    "series_coefficient": FormulaKey(
        coefficient,
        (
            Mistake(
                "This is $a_{-k}$. The series is in $e^{-ik\\xi}$, so which exponential picks out $a_k$?",
                lambda k: coefficient(-k),
            ),
            Mistake("Divide by the length of the period.", lambda k: 2 * np.pi * coefficient(k)),
        ),
    ),
    "nearest_value": FormulaKey(
        nearest,
        (
            Mistake(
                "This is $f(t)$ itself. Which frequencies does the projection keep?",
                lambda j, t: 1 / (np.pi * (1 + t**2)),
            ),
            Mistake(
                "Your term in the sine has the wrong sign. Differentiate your antiderivative to check it.",
                lambda j, t: (
                    nearest(j, t)
                    - 2 * t * np.exp(-(edge := np.pi / 2.0**j)) * np.sin(edge * t) / (np.pi * (1 + t**2))
                ),
            ),
            Mistake("Your band grows with j. A large j is coarse.", lambda j, t: nearest(-j, t)),
            Mistake("You count the positive frequencies only.", lambda j, t: nearest(j, t) / 2),
            Mistake("The inversion formula has a constant in front.", lambda j, t: 2 * np.pi * nearest(j, t)),
        ),
    ),
    "fine_error": FormulaKey(
        missed,
        (
            Mistake("Plancherel's identity has a constant here.", lambda j, s: 2 * np.pi * missed(j, s)),
            Mistake("You count one tail of the spectrum.", lambda j, s: missed(j, s) / 2),
            Mistake("Square the transform before you integrate it.", lambda j, s: missed(j, s / 2)),
            Mistake("This is the norm. Its square is asked for.", lambda j, s: np.sqrt(missed(j, s))),
        ),
    ),
    "coarse_decay": FormulaKey(
        lambda mass: (abs(mass), 2**-0.5),
        (
            Mistake("These describe the square of the norm.", lambda mass: (mass**2, 0.5)),
            Mistake("A norm is not negative, though the mass may be.", lambda mass: (mass, 2**-0.5)),
            Mistake("`c` is right, but your `r` is that of the squared norm.", lambda mass: (abs(mass), 0.5)),
            Mistake(
                "`r` is right. For `c`, mind the constant in Plancherel's identity.",
                lambda mass: (abs(mass) * np.sqrt(2 * np.pi), 2**-0.5),
            ),
        ),
    ),
    "atom_transform": FormulaKey(
        atom,
        (
            Mistake("Your phase turns the wrong way.", lambda xi, j, k: atom(xi, j, -k)),
            Mistake(
                "Your phase is for a shift of k. Where is this function centred?",
                lambda xi, j, k: atom(xi, j, k / 2.0**j),
            ),
            Mistake(
                "The change of variable also brings a factor, from dt.",
                lambda xi, j, k: atom(xi, j, k) / 2.0**j,
            ),
        ),
    ),
    "overlap": FormulaKey(
        lambda h: np.sinc(h),
        (
            Mistake("Plancherel's identity has a constant here.", lambda h: 2 * np.pi * np.sinc(h)),
            Mistake("This is right for whole shifts only.", lambda h: 0.0),
        ),
    ),
    "band_facts": ChoiceKey(
        "bcf",
        {
            "a": "$\\phi^2$ has a triangle on $[-2\\pi, 2\\pi]$ as its transform. A product can double the band.",
            "b": "Any shift only multiplies the transform by a phase. Haar's spaces allow far fewer shifts.",
            "c": "The transform of $f'$ is $i\\xi\\hat f(\\xi)$, and $|\\xi| \\le \\pi$ on the band.",
            "d": "They are orthonormal, but they are not in $V_1$: their spectrum fills the band of $V_0$.",
            "e": "$|\\phi|$ has corners, and by the inversion formula every function of $V_0$ is smooth.",
            "f": "Both sides are $\\sum_k |a_k|^2$: the basis is orthonormal, and the coefficients are the samples.",
        },
    ),
    "stein_proof": Rubric(
        (
            (1, "Justifies Fubini's theorem on both half-lines from $\\mathbb E|g'(Z_1)| < \\infty$."),
            (1, "Exchanges the integrals, with the right inner limits on each half-line."),
            (
                1,
                "Integrates $g'$, and joins the halves into $\\mathbb E[Z_1(g(Z_1) - g(0))]$ with the right signs.",
            ),
            (1, "Removes $g(0)$ because $Z_1$ has mean zero."),
        )
    ),
    "sure_proof": Rubric(
        (
            (
                1,
                "Expands $\\|X - F(X)\\|^2$ around $\\beta^*$, and finds the mean $n\\sigma^2$ of the squared noise.",
            ),
            (1, "Drops $\\beta^*$ from the cross term because the noise is centred."),
            (1, "Applies 3(c) to each coordinate, and concludes."),
        )
    ),
    "projection_proof": Rubric(
        (
            (1, "Shows that $f_j$ is square-integrable and belongs to $V_j$."),
            (1, "Moves the inner product with an element of $V_j$, or the distance to it, to frequency."),
            (1, "Uses the disjoint supports, and concludes by a characterisation of the projection."),
        )
    ),
    "ladder_proof": Rubric(
        (
            (1, "Notes that the spaces are nested, and gets conditions 1 and 2 from question 3."),
            (1, "Computes the transform of $f(\\cdot/2)$, and gets both directions of condition 3."),
            (1, "Computes the transform of a shift, and gets condition 4."),
            (1, "Shows that the $\\phi_k$ lie in $V_0$ and are orthonormal."),
            (1, "Shows from 2(b) that they span $V_0$."),
        )
    ),
}
