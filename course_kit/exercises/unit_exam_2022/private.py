"""Keys and rubrics. Worked solutions are in private.md."""

import numpy as np
from numpy.typing import NDArray
from scipy.special import chdtrc, comb, ndtr

from course_kit.check import ChoiceKey, FormulaKey, Mistake, OrderKey, Rubric
from course_kit.exercises.unit_exam_2022.public import tap
from course_lib._inputs import Array

ROOT_2 = np.sqrt(2)


def filter_tap(phi: Array, m: int, k: int) -> float:
    return sum(value * tap(phi, (i + k * m) // 2) for i, value in enumerate(phi)) / (m * ROOT_2)


def two_levels(h: Array) -> Array:
    return np.convolve(np.kron(h, [1, 0])[:-1], h)


def parabola_detail(a: float, b: float, k: float, M0: float, M1: float, M2: float) -> float:
    return (a + 4 * b * k**2) * M0 + 4 * b * k * M1 + b * M2


def equaliser(h: Array, spike: int, gain: float, k: int) -> float:
    smooth = sum(h[r] * tap(h, r + k - spike) for r in range(spike % 2, len(h), 2))
    return smooth + gain * ((k == spike) - smooth)


def window_df(n: int, r: int) -> float:
    i = np.arange(n)
    return np.sum(1 / (np.minimum(i, r) + 1 + np.minimum(n - 1 - i, r)))


def change(z: Array, old: NDArray[np.bool_], new: NDArray[np.bool_], lam: float, sigma: float) -> float:
    terms = lam * sigma**2 - z**2
    return terms[new].sum() - terms[old].sum()


def binomial(p: int, q: float, k: int) -> float:
    return comb(p, k) * q**k * (1 - q) ** (p - k)


def decay(K: float) -> tuple[float, float, float]:
    return np.sqrt(2 / (np.pi * K)), 1 - K / 2, -0.5


def limit_size(c: float) -> float:
    return np.exp(-c / 2) / np.sqrt(np.pi)


KEYS = {
    "filter_tap": FormulaKey(
        filter_tap,
        (
            Mistake(
                "This is the whole coordinate of $\\phi(x/2)$. The equation has a factor before its sum.",
                lambda *case: ROOT_2 * filter_tap(*case),
            ),
            Mistake("The factor $\\sqrt2$ is on the wrong side.", lambda *case: 2 * filter_tap(*case)),
            Mistake(
                "You add up the cells but forget their width.", lambda phi, m, k: m * filter_tap(phi, m, k)
            ),
            Mistake(
                "$\\phi(x - k)$ is $\\phi$ moved to the right when $k > 0$.",
                lambda phi, m, k: filter_tap(phi, m, -k),
            ),
        ),
    ),
    "two_levels": FormulaKey(
        two_levels,
        (
            Mistake(
                "You move the copies one place at a time. How far apart are $\\phi_{1,0}$ and $\\phi_{1,1}$?",
                lambda h: np.pad(np.convolve(h, h), (0, len(h) - 1)),
            ),
            Mistake(
                "The functions $\\phi_{j,k}$ all have norm 1: the factors $\\sqrt2$ are already inside them.",
                lambda h: 2 * two_levels(h),
            ),
        ),
    ),
    "parabola_detail": FormulaKey(
        parabola_detail,
        (
            Mistake(
                "The window moves by more than one place when $k$ grows by one.",
                lambda a, b, k, *moments: parabola_detail(a, b, k / 2, *moments),
            ),
            Mistake(
                "You read the filter backwards, or move it the wrong way: look at the sign of $M_1$.",
                lambda a, b, k, *moments: parabola_detail(a, b, -k, *moments),
            ),
        ),
    ),
    "equaliser": FormulaKey(
        equaliser,
        (
            Mistake(
                "This is the part that comes back through $h$. The details bring a part too.",
                lambda h, spike, gain, k: equaliser(h, spike, 0, k),
            ),
            Mistake(
                "The two parts add up to the spike, which is 1 at a single index and 0 elsewhere.",
                lambda h, spike, gain, k: equaliser(h, spike, gain, k) + gain * (k != spike),
            ),
            Mistake("The gain applies to the details only.", lambda h, spike, gain, k: gain * (k == spike)),
        ),
    ),
    "mirror_tap": FormulaKey(
        lambda h, d, k: (-1.0) ** (d - k) * tap(h, d - k),
        (
            Mistake(
                "This sign is right for odd delays only. It comes from the index of the tap of $h$.",
                lambda h, d, k: (-1.0) ** (k + 1) * tap(h, d - k),
            ),
            Mistake(
                "The sign comes from the index of the tap of $h$, not from $k$ alone.",
                lambda h, d, k: (-1.0) ** k * tap(h, d - k),
            ),
            Mistake(
                "You forget the conjugate, which changes the sign of each exponent.",
                lambda h, d, k: (-1.0) ** (k - d) * tap(h, k - d),
            ),
            Mistake("You forget the shift by π.", lambda h, d, k: tap(h, d - k)),
        ),
    ),
    "identify": OrderKey(
        steps={"f": "", "c": "f", "h": "c", "a": "h", "e": "a"},
        false={
            "b": "The change of variable $x = 2u$ brings out a factor 2, which is missing here.",
            "d": "Shannon's $\\hat\\phi$ vanishes outside $[-\\pi, \\pi]$. No hypothesis rules that out.",
            "g": "Stretching a function squeezes its transform: the argument is $2w$, not $w/2$.",
        },
    ),
    "multiplications": FormulaKey(
        lambda J, L: 2 * L * (2**J - 1),
        (
            Mistake("You count one of the two filters only.", lambda J, L: L * (2**J - 1)),
            Mistake(
                "The steps do not all cost the same: each has half as many numbers as the last.",
                lambda J, L: L * J * 2**J,
            ),
            Mistake(
                "This is the sum of the infinite series. There are only J steps.", lambda J, L: 2 * L * 2**J
            ),
        ),
    ),
    "cross_moment": FormulaKey(
        lambda mu, sigma, c: -3 * sigma**2 * (mu**2 + sigma**2),
        (
            Mistake(
                "This is the covariance of $Y$ and its cube. The cube is subtracted.",
                lambda mu, sigma, c: 3 * sigma**2 * (mu**2 + sigma**2),
            ),
            Mistake(
                "You keep only the part of the cube that is linear in the noise.",
                lambda mu, sigma, c: -3 * sigma**2 * mu**2,
            ),
        ),
    ),
    "correction": FormulaKey(
        lambda S, Sigma: 2 * np.trace(S @ Sigma) - np.trace(Sigma),
        (
            Mistake(
                "You use only the variances. A fitted value also follows the noise of its neighbours.",
                lambda S, Sigma: (2 * np.diag(S) - 1) @ np.diag(Sigma),
            ),
            Mistake(
                "The cross term of a square comes twice.",
                lambda S, Sigma: np.trace(S @ Sigma) - np.trace(Sigma),
            ),
            Mistake(
                "This estimates the error on a new noisy response. The risk is measured from its mean.",
                lambda S, Sigma: 2 * np.trace(S @ Sigma),
            ),
            Mistake(
                "This is what must be subtracted, not added.",
                lambda S, Sigma: np.trace(Sigma) - 2 * np.trace(S @ Sigma),
            ),
        ),
    ),
    "ordered_df": FormulaKey(
        lambda gap, sigma: 1 + ndtr(gap / (sigma * ROOT_2)),
        (
            Mistake(
                "The difference of two observations is noisier than one of them.",
                lambda gap, sigma: 1 + ndtr(gap / sigma),
            ),
            Mistake(
                "The average of the two is fitted in every case, and it counts too.",
                lambda gap, sigma: ndtr(gap / (sigma * ROOT_2)),
            ),
            Mistake(
                "With a large positive gap the order holds by itself, and the fit is free.",
                lambda gap, sigma: 1 + ndtr(-gap / (sigma * ROOT_2)),
            ),
        ),
    ),
    "repeated_share": FormulaKey(
        lambda share, r: share / (1 + (r - 1) * share),
        (
            Mistake(
                "The copies do not just split the old share. Together they pull harder than one did.",
                lambda share, r: share / r,
            ),
            Mistake(
                "There are r copies in all, the original included.", lambda share, r: share / (1 + r * share)
            ),
            Mistake(
                "This is the share of all the copies together.",
                lambda share, r: r * share / (1 + (r - 1) * share),
            ),
        ),
    ),
    "window_df": FormulaKey(
        window_df,
        (
            Mistake(
                "Near the ends a window is cut short, so each point in it weighs more.",
                lambda n, r: n / (2 * r + 1),
            ),
            Mistake(
                "The window reaches r places on each side, both ends included.",
                lambda n, r: window_df(n, max(r - 1, 0)),
            ),
        ),
    ),
    "two_stage_df": FormulaKey(
        lambda p, angle: p + np.sin(angle) ** 2,
        (
            Mistake(
                "This is right for a joint fit. The second stage sees only what the first has left.",
                lambda p, angle: p + 1,
            ),
            Mistake(
                "A column that lies in the span already should add nothing. Try an angle of 0.",
                lambda p, angle: p + np.cos(angle) ** 2,
            ),
            Mistake(
                "The second stage adds a squared length, not a length.", lambda p, angle: p + np.sin(angle)
            ),
            Mistake(
                "This is the second stage alone. The first counts too.", lambda p, angle: np.sin(angle) ** 2
            ),
        ),
    ),
    "cp_facts": ChoiceKey(
        "ace",
        {
            "a": "The proof uses only the means and variances of the errors, and finite second moments.",
            "b": "Only its mean is a risk. For the fit $g = 0$ it is $\\|Y\\|^2 - n\\sigma^2$, which can be negative.",
            "c": "The residuals vanish and df is n, so $C_p = n\\sigma^2$ in every sample. That is the risk.",
            "d": "Each $C_p$ is fair for its own fit. The winner is another function of Y, with its own df.",
            "e": "A fit may move against the data: $g(Y) = -Y$ has df equal to $-n$.",
        },
    ),
    "criterion_change": FormulaKey(
        change,
        (
            Mistake("This is the old value less the new one.", lambda *case: -change(*case)),
            Mistake("You forget the penalty.", lambda z, old, new, lam, sigma: change(z, old, new, 0, sigma)),
            Mistake(
                "The price holds the variance, not σ.",
                lambda z, old, new, lam, sigma: change(z, old, new, lam / sigma, sigma),
            ),
        ),
    ),
    "size_law": FormulaKey(
        lambda p, lam, k: binomial(p, chdtrc(1, lam), k),
        (
            Mistake(
                "You count one tail. A very negative coordinate is kept too.",
                lambda p, lam, k: binomial(p, chdtrc(1, lam) / 2, k),
            ),
            Mistake(
                "λ is the cut-off for the square of a Gaussian.",
                lambda p, lam, k: binomial(p, chdtrc(1, lam**2), k),
            ),
            Mistake(
                "This is the chance of one given model of size k.",
                lambda p, lam, k: binomial(p, chdtrc(1, lam), k) / comb(p, k),
            ),
            Mistake(
                "You count the columns that are left out.",
                lambda p, lam, k: binomial(p, chdtrc(1, lam), p - k),
            ),
        ),
    ),
    "limit_share": FormulaKey(
        lambda lam, ratio: chdtrc(1, lam / ratio**2),
        (
            Mistake(
                "`ratio` compares standard deviations, and the rule looks at squares.",
                lambda lam, ratio: chdtrc(1, lam / ratio),
            ),
            Mistake(
                "More noise than expected should give more false selections, not fewer.",
                lambda lam, ratio: chdtrc(1, lam * ratio**2),
            ),
            Mistake("This is the share left out.", lambda lam, ratio: 1 - chdtrc(1, lam / ratio**2)),
        ),
    ),
    "decay": FormulaKey(
        decay,
        (
            Mistake(
                "Your C has lost K, which is under the square root too.",
                lambda K: (decay(1)[0], *decay(K)[1:]),
            ),
            Mistake(
                "This is the chance of one column. There are p of them.",
                lambda K: (decay(K)[0], -K / 2, -0.5),
            ),
            Mistake("The logarithm is in the denominator.", lambda K: (*decay(K)[:2], 0.5)),
        ),
    ),
    "chance_of_none": FormulaKey(
        lambda c: np.exp(-limit_size(c)),
        (
            Mistake(
                "This is the limit of the mean size. Turn it into the chance of a size of zero.", limit_size
            ),
            Mistake("This is the chance of at least one false column.", lambda c: 1 - np.exp(-limit_size(c))),
            Mistake(
                "Under the square root, λ keeps its leading constant.",
                lambda c: np.exp(-ROOT_2 * limit_size(c)),
            ),
        ),
    ),
    "overlap_proof": Rubric(
        (
            (1, "Writes the inner product as an integral, with both normalising factors."),
            (1, "Changes the variable, so that the level disappears and $1/\\sqrt2$ is left."),
            (1, "Moves the shift onto the fine function, and recognises $h_{\\ell - 2k}$."),
        )
    ),
    "synthesis_proof": Rubric(
        (
            (
                1,
                "Notes that the $\\phi_{j+1,\\ell}$ and $\\psi_{j+1,\\ell}$ together form an orthonormal basis of $V_j$.",
            ),
            (1, "Expands $\\phi_{j,k}$ on that basis."),
            (
                1,
                "Identifies the coordinates as $h_{k-2\\ell}$ and $\\lambda_{k-2\\ell}$, in that order of indices.",
            ),
            (
                1,
                "Takes the inner product with $f$, which is continuous on $L^2$ and so passes through the sums.",
            ),
        )
    ),
    "leverage_proof": Rubric(
        (
            (1, "Writes $g_i(Y)$ as a linear form in $Y$, with weights that are not random."),
            (1, "Uses $\\mathrm{cov}(Y_k, Y_i) = \\sigma^2 1_{k = i}$ to keep a single term."),
            (1, "Identifies it as $\\sigma^2x_i^\\top(X^\\top X)^{-1}x_i$, divides by $\\sigma^2$ and sums."),
        )
    ),
    "critical_proof": Rubric(
        (
            (1, "Gives the mean size $p\\,(1 - F(K\\log p))$."),
            (1, "Derives the equivalent $\\sqrt{2/(\\pi K\\log p)}\\,p^{1 - K/2}$."),
            (1, "Shows that it tends to infinity when $K < 2$."),
            (1, "Shows that it tends to 0 when $K \\ge 2$, using the logarithm for $K = 2$, and concludes."),
        )
    ),
}
