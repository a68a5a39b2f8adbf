"""Keys and rubrics. Worked solutions are in private.md."""

import numpy as np

from course_kit.check import ChoiceKey, FormulaKey, Mistake, OrderKey, Rubric
from course_lib._inputs import Array
from course_lib.wavelets import transfer_function, wavelet_transfer_function

ROOT_2 = np.sqrt(2)
MIRROR = np.array([0, np.pi])


def prices(
    cost: Array, size: Array, m: int, *, floor: float = 0, reach: float = np.inf
) -> tuple[float, float]:
    extra = size - size[m]
    larger, smaller = (extra > 0) & (extra <= reach), (extra < 0) & (extra >= -reach)
    low, high = ((cost[m] - cost[rivals]) / extra[rivals] for rivals in (larger, smaller))
    return max(low.max() if larger.any() else 0, floor), high.min(initial=np.inf)


def full_risk(length1: float, length2: float, rho: float, sigma: float) -> float:
    return sigma**2 * (length1**-2 + length2**-2) / (1 - rho**2)


def short_fit(X: Array, beta: Array, sigma: float, *, leak: float = 1, lost: float = 1) -> tuple[float, ...]:
    squared_length, product = X[:, 0] @ X
    bias, variance = leak * beta[1] * product / squared_length, sigma**2 / squared_length
    return bias, variance, bias**2 + variance + lost * beta[1] ** 2


def break_even(length1: float, length2: float, rho: float, sigma: float) -> float:
    return sigma / (length2 * np.sqrt(1 - rho**2))


def box_stack(s: float, w: float) -> complex:
    return 1 - s + s * np.exp(1j * w)


def shift_product(w: Array, stack: Array, n: int, p: int) -> float:
    return np.mean(stack * np.exp(1j * (p - n) * w)).real


def cross_terms(h: Array, q: Array, w: float) -> Array:
    return np.asarray(transfer_function(h, w / 2 + MIRROR) * transfer_function(q, w / 2 + MIRROR).conj())


def own_shifts(r0: float, r1: float, n: int, p: int, *, factor: float = 1) -> float:
    return {0: r0**2 + r1**2 / 2, 1: factor * r0 * r1, 2: factor * r1**2 / 4}.get(abs(n - p), 0.0)


def haar_split(a: Array) -> Array:
    return np.array([a[1::2] + a[::2], a[1::2] - a[::2]]) / ROOT_2


def series(sequence: Array, w: float) -> complex:
    return sequence @ np.exp(-1j * w * np.arange(len(sequence)))


def two_sides(h: Array, a: Array, b: Array, c: Array, w: float) -> tuple[complex, complex]:
    right = series(b, w) * transfer_function(h, w / 2) + series(c, w) * wavelet_transfer_function(h, w / 2)
    return series(a, w / 2) / ROOT_2, complex(right)


def solve_split(A: Array, M: Array, w: float, *, sign: int = -1) -> Array:
    G = np.exp(-1j * w / 2) * M[::-1].conj() * [1, sign]
    return np.conj([M, G]) @ A / ROOT_2


KEYS = {
    "winning_prices": FormulaKey(
        prices,
        (
            Mistake(
                "Your lower end can be negative, when no larger model fits better. Prices start at 0.",
                lambda *case: prices(*case, floor=-np.inf),
            ),
            Mistake(
                "You look only at models with one variable more or fewer. A distant rival can be the first to overtake.",
                lambda *case: prices(*case, reach=1),
            ),
            Mistake(
                "The two ends are swapped. Do larger rivals threaten at low prices, or at high ones?",
                lambda *case: prices(*case)[::-1],
            ),
        ),
    ),
    "risk_from_moments": FormulaKey(
        lambda mean, covariance, beta: np.trace(covariance) + np.sum((mean - beta) ** 2),
        (
            Mistake(
                "You add every entry of the covariance matrix. Does a squared norm ever mix two coordinates?",
                lambda mean, covariance, beta: covariance.sum() + np.sum((mean - beta) ** 2),
            ),
            Mistake(
                "That is right only for an unbiased estimator.",
                lambda mean, covariance, beta: np.trace(covariance),
            ),
            Mistake(
                "The risk is a squared distance, so the bias must be squared too.",
                lambda mean, covariance, beta: np.trace(covariance) + np.linalg.norm(mean - beta),
            ),
        ),
    ),
    "ols_risk": FormulaKey(
        full_risk,
        (
            Mistake(
                "This is for orthogonal columns. The diagonal of an inverse is not the inverse of the diagonal.",
                lambda length1, length2, rho, sigma: full_risk(length1, length2, 0, sigma),
            ),
            Mistake(
                "The diagonal of XᵀX holds the squared lengths.",
                lambda length1, length2, rho, sigma: full_risk(length1**0.5, length2**0.5, rho, sigma),
            ),
            Mistake(
                "That is the risk of the fitted values. We measure the error on the coefficients.",
                lambda length1, length2, rho, sigma: 2 * sigma**2,
            ),
        ),
    ),
    "short_fit": FormulaKey(
        short_fit,
        (
            Mistake(
                "You take the wrong model to be true. The mean of Y still holds X₂, and X₁ picks up part of it.",
                lambda *case: short_fit(*case, leak=0),
            ),
            Mistake(
                "The bias has the wrong sign: it is the mean of the estimate less the truth.",
                lambda *case: short_fit(*case, leak=-1),
            ),
            Mistake(
                "Your variance is proportional to σ, which is a standard deviation.",
                lambda X, beta, sigma: short_fit(X, beta, sigma**0.5),
            ),
            Mistake(
                "Your risk counts only the first coordinate. Estimating the second by 0 is an error too.",
                lambda *case: short_fit(*case, lost=0),
            ),
        ),
    ),
    "break_even": FormulaKey(
        break_even,
        (
            Mistake(
                "That is the bound on the square of the coefficient.", lambda *case: break_even(*case) ** 2
            ),
            Mistake(
                "This is for orthogonal columns. The angle changes both risks.",
                lambda length1, length2, rho, sigma: sigma / length2,
            ),
            Mistake(
                "You leave out the bias of the first coordinate.",
                lambda length1, length2, rho, sigma: np.sqrt(
                    full_risk(length1, length2, rho, sigma) - (sigma / length1) ** 2
                ),
            ),
        ),
    ),
    "why_it_wins": ChoiceKey(
        "ce",
        {
            "a": "Both errors are free of β₁*: each estimator recovers that part of the signal exactly.",
            "b": "The first coordinate is then unbiased, but the second is estimated by 0.",
            "c": "The fitted values save σ² and lose the squared part of β₂*X₂ that is orthogonal to X₁. The "
            "break-even point is the same.",
            "d": "The coefficient and its break-even value are divided by the same number.",
            "e": "Repeating the rows lengthens the columns and keeps their angle, so the break-even value tends to 0.",
            "f": "Only the mean and the covariance of the noise enter the two risks. Gauss-Markov is silent on "
            "biased estimators, whatever the law.",
        },
    ),
    "box_stack": FormulaKey(
        box_stack,
        (
            Mistake(
                "You have the conjugate. To meet u, must v be moved to the left or to the right?",
                lambda s, w: box_stack(s, -w),
            ),
            Mistake(
                "The two overlaps are swapped. Try s = 0, where v is u.", lambda s, w: box_stack(1 - s, w)
            ),
            Mistake("That is the term k = 0 alone. Another shift of v also meets u.", lambda s, w: 1 - s),
        ),
    ),
    "shift_product": FormulaKey(
        shift_product,
        (
            Mistake(
                "You read the coefficient of the opposite shift. Check the substitution, and the sign in the exponential.",
                lambda w, stack, n, p: shift_product(w, stack, p, n),
            ),
            Mistake(
                "A Fourier coefficient is a mean over the period, and you have a sum.",
                lambda w, stack, n, p: len(w) * shift_product(w, stack, n, p),
            ),
        ),
    ),
    "leftover": FormulaKey(
        lambda M, w, d: (1 + (-1.0) ** d) * np.exp(1j * d * w) * M[0] * M[1],
        (
            Mistake(
                "In the second term, the exponential is also taken at w + π.",
                lambda M, w, d: 2 * np.exp(1j * d * w) * M[0] * M[1],
            ),
            Mistake(
                "The conjugate applies to the exponential as well.",
                lambda M, w, d: (1 + (-1.0) ** d) * np.exp(-1j * d * w) * M[0] * M[1],
            ),
            Mistake(
                "The terms cancel for the delay of the theorem, but not for every delay.", lambda M, w, d: 0.0
            ),
        ),
    ),
    "parity_sum": FormulaKey(
        lambda F0, F1, F2, w: 2 * F0 + 2 * F2 * np.cos(w),
        (
            Mistake(
                "The even terms alone make a whole stack, of sum 1 and not 1/2. So do the odd ones.",
                lambda F0, F1, F2, w: F0 + F2 * np.cos(w),
            ),
            Mistake(
                "That is the sum over even k only. The steps are of π, and F has period 2π.",
                lambda F0, F1, F2, w: F0 + F1 * np.cos(w / 2) + F2 * np.cos(w),
            ),
            Mistake("F is taken at w/2, not at w.", lambda F0, F1, F2, w: 2 * F0 + 2 * F2 * np.cos(2 * w)),
        ),
    ),
    "cross_stack": FormulaKey(
        lambda *case: cross_terms(*case).sum(),
        (
            Mistake("That is the sum over even k only.", lambda *case: cross_terms(*case)[0]),
            Mistake(
                "The conjugate is on the wrong factor: it belongs to the second function, v.",
                lambda h, q, w: cross_terms(q, h, w).sum(),
            ),
            Mistake(
                "The two filters act at half the frequency.", lambda h, q, w: cross_terms(h, q, 2 * w).sum()
            ),
        ),
    ),
    "whole_space": OrderKey(
        {"f": "", "c": "f", "h": "c", "b": "h", "e": "", "d": "be"},
        {
            "a": "A function of V₀ may need infinitely many shifts. The partial sums only tend to it.",
            "g": "The terms of the stack cancel one another, but they are not zero. For Haar, both transforms vanish "
            "only at isolated points.",
        },
    ),
    "wavelet_stack": FormulaKey(
        lambda power, E_half, E_mirror: (1 - power) * E_half + power * E_mirror,
        (
            Mistake(
                "That is the stack of φ. The modulus of ĝ is that of m₀ at the mirror frequency.",
                lambda power, E_half, E_mirror: power * E_half + (1 - power) * E_mirror,
            ),
            Mistake(
                "That needs the shifts of φ to be orthonormal. Here their stack is not 1.",
                lambda power, E_half, E_mirror: 1.0,
            ),
        ),
    ),
    "own_shifts": FormulaKey(
        own_shifts,
        (
            Mistake(
                "You read the coefficients of the cosines. Each cosine is shared between two opposite shifts.",
                lambda *case: own_shifts(*case, factor=2),
            ),
            Mistake(
                "That holds when the stack is 1. This one is not constant.",
                lambda r0, r1, n, p: float(n == p),
            ),
        ),
    ),
    "haar_split": FormulaKey(
        lambda a: tuple(haar_split(a)),
        (
            Mistake(
                "Your details have the wrong sign. This ψ is negative first.",
                lambda a: (haar_split(a)[0], -haar_split(a)[1]),
            ),
            Mistake("The bricks on the left have height √2, not 1.", lambda a: tuple(haar_split(a) / ROOT_2)),
        ),
    ),
    "two_sides": FormulaKey(
        two_sides,
        (
            Mistake(
                "On the left, the substitution also changes dt.",
                lambda *case: (2 * two_sides(*case)[0], two_sides(*case)[1]),
            ),
            Mistake(
                "On the left, the bricks are half a unit apart, and this shows in the exponential.",
                lambda h, a, b, c, w: (series(a, w) / ROOT_2, two_sides(h, a, b, c, w)[1]),
            ),
            Mistake(
                "On the right, the shifts are whole: only the two filters act at half the frequency.",
                lambda h, a, b, c, w: (
                    series(a, w / 2) / ROOT_2,
                    series(b, w / 2) * transfer_function(h, w / 2)
                    + series(c, w / 2) * wavelet_transfer_function(h, w / 2),
                ),
            ),
        ),
    ),
    "solve_split": FormulaKey(
        lambda *case: tuple(solve_split(*case)),
        (
            Mistake(
                "Both are too large by the same factor. Look again at the constant in `left`, in 3(b).",
                lambda *case: tuple(ROOT_2 * solve_split(*case)),
            ),
            Mistake(
                "In `c_hat`: at w/2 + π, the exponential in ĝ changes sign.",
                lambda *case: tuple(solve_split(*case, sign=1)),
            ),
            Mistake(
                "In `c_hat`: ĝ is taken at w/2, and so is its exponential.",
                lambda A, M, w: tuple(solve_split(A, M, 2 * w)),
            ),
            Mistake(
                "A coordinate in an orthonormal basis of ℂ² is a Hermitian product: you need conjugates.",
                lambda A, M, w: tuple(solve_split(A, M.conj(), -w)),
            ),
        ),
    ),
    "zoomed_energy": FormulaKey(
        lambda b, c, j: 2.0**j * (b @ b + c @ c),
        (
            Mistake(
                "These functions are stretched but not normalised: their norm is not 1.",
                lambda b, c, j: b @ b + c @ c,
            ),
            Mistake(
                "A large j makes the functions wider, and so gives them more energy.",
                lambda b, c, j: 2.0**-j * (b @ b + c @ c),
            ),
            Mistake(
                "That is the norm. Return its square.", lambda b, c, j: np.sqrt(2.0**j * (b @ b + c @ c))
            ),
        ),
    ),
    "missed_energy": FormulaKey(
        lambda L, J: (2.0 ** (L + 1) + 2.0**-J) / 9,
        (
            Mistake(
                "That is the fine part alone. The wavelets up to level J also miss the projection on V_J.",
                lambda L, J: 2.0 ** (L + 1) / 9,
            ),
            Mistake(
                "That is the coarse part alone. The function is not in V_L: its jump falls inside a cell.",
                lambda L, J: 2.0**-J / 9,
            ),
            Mistake(
                "The finest wavelets, of level L + 1, reach V_L: the cells have width 2^L.",
                lambda L, J: (2.0 ** (L + 2) + 2.0**-J) / 9,
            ),
        ),
    ),
    "price_proof": Rubric(
        (
            (
                1,
                "Uses the optimality of $\\hat m_1$ for $C_1$, and of $\\hat m_2$ for $C_2$, without assuming uniqueness.",
            ),
            (1, "Combines the two so that $C$ disappears."),
            (1, "Concludes, and uses that $\\alpha_2 - \\alpha_1$ is strictly positive."),
        )
    ),
    "win_proof": Rubric(
        (
            (
                1,
                "Forms the difference of the risks of questions 2 and 3, with all the terms in $\\beta_2^*$.",
            ),
            (1, "Shows that the variance saved is strictly positive, orthogonal columns included."),
            (1, "Gives a non-empty range of $\\beta_2^*$, explicitly or by continuity."),
        )
    ),
    "stack_proof": Rubric(
        (
            (1, "Writes each term through $|m_0(w/2 + (k + 1)\\pi)|^2$ and $|\\hat\\phi(w/2 + k\\pi)|^2$."),
            (1, "Splits by the parity of $k$, and takes $m_0$ out of each sum by its periodicity."),
            (1, "Uses the stack of $\\phi$ at both $w/2$ and $w/2 + \\pi$, then the identity for $|m_0|^2$."),
        )
    ),
    "split_proof": Rubric(
        (
            (1, "Substitutes, and collects the factors of $\\hat a(w/2)$ and $\\hat a(w/2 + \\pi)$."),
            (1, "Shows that the first is 1."),
            (1, "Shows that the second is 0, with the conjugates and the sign from $e^{i\\pi}$ right."),
            (
                1,
                "Checks that $\\hat b$ and $\\hat c$ have period $2\\pi$ and are square-integrable over a period.",
            ),
        )
    ),
}
