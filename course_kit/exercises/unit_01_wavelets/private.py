"""Keys and rubrics. Worked solutions are in private.md."""

import numpy as np

from course_kit.check import ChoiceKey, FormulaKey, Mistake, OrderKey, Rubric

ODD_C = np.sqrt(2) / np.pi**0.25


def jump(u: float, s: float, c: float) -> float:
    return c * u / np.sqrt(s) * np.exp(-((u / s) ** 2) / 2)


def density(x: float) -> float:
    return np.exp(-(x**2) / 2) / np.sqrt(2 * np.pi)


KEYS = {
    "jump_response": FormulaKey(
        jump,
        (
            Mistake(
                "The sign is wrong. The lower limit of the new variable is −u/s, and it is subtracted.",
                lambda u, s, c: -jump(u, s, c),
            ),
            Mistake("The change of variable also changes dt.", lambda u, s, c: jump(u, s, c) / s),
            Mistake("You left out the factor 1/√s of the atom.", lambda u, s, c: jump(u, s, c) * np.sqrt(s)),
        ),
    ),
    "odd_wavelet": FormulaKey(
        lambda: (ODD_C, 2 * np.sqrt(np.pi)),
        (
            Mistake(
                "`c` is right. The integral for `C_psi` runs over positive frequencies only.",
                lambda: (ODD_C, 4 * np.sqrt(np.pi)),
            ),
            Mistake(
                "`c` is right. With our convention, the transform of the Gaussian carries a factor √(2π).",
                lambda: (ODD_C, 1 / np.sqrt(np.pi)),
            ),
            Mistake("`c` is right, but it must also enter `C_psi`.", lambda: (ODD_C, np.pi)),
            Mistake(
                "`C_psi` is right, but you give the square of `c`.", lambda: (ODD_C**2, 2 * np.sqrt(np.pi))
            ),
        ),
    ),
    "atom_shape": FormulaKey(
        lambda j, k, A, M: (2.0**j * k, 2.0**j * (k + A), M * 2 ** (-j / 2)),
        (
            Mistake(
                "Your atoms get narrower as j grows. In this section a large j is coarse.",
                lambda j, k, A, M: (k / 2.0**j, (k + A) / 2.0**j, M * 2 ** (j / 2)),
            ),
            Mistake(
                "The shift is stretched too: wide atoms move in long strides.",
                lambda j, k, A, M: (k, k + 2.0**j * A, M * 2 ** (-j / 2)),
            ),
            Mistake(
                "The ends are right. Your height preserves the integral, but it is the L² norm that is kept.",
                lambda j, k, A, M: (2.0**j * k, 2.0**j * (k + A), M / 2.0**j),
            ),
        ),
    ),
    "ramp_error": FormulaKey(
        lambda j: 4.0**j / 12,
        (
            Mistake("This is the error on one step. Add up the steps.", lambda j: 8.0**j / 12),
            Mistake(
                "You use the value at an end of each step. The projection does better.", lambda j: 4.0**j / 3
            ),
            Mistake("This is the norm. Return its square.", lambda j: 2.0**j / np.sqrt(12)),
            Mistake("Here j is negative, and the steps have width 2^j.", lambda j: 4.0**-j / 12),
        ),
    ),
    "tent_energy": FormulaKey(
        lambda w: (2 + np.cos(w)) / 3,
        (
            Mistake(
                "The tent overlaps a neighbour on each side. You count one.", lambda w: (4 + np.cos(w)) / 6
            ),
            Mistake("The tent does not have norm 1.", lambda w: 1 + np.cos(w) / 3),
            Mistake("This is the term k = 0 of the series alone.", lambda w: np.sinc(w / 2 / np.pi) ** 4),
        ),
    ),
    "broken_ladders": ChoiceKey(
        "ace",
        {
            "a": "A step of $V_1$ jumps at odd integers, and the functions of $V_0$ can jump only at half-integers.",
            "b": "Narrow steps approximate anything. What fails is dilation: stretching by 2 does not give width 3.",
            "c": "For $w$ between $\\pi/2$ and $\\pi$, every term of $E(w)$ is zero, whichever $\\phi$ of $V_0$ you take.",
            "d": "Projections on these spaces are $f$ itself, so they do converge to $f$. It is axiom 3 that fails.",
            "e": "Moving the step on $[0, 1)$ one unit to the left takes it out of $V_0$.",
        },
    ),
    "shannon_filter": FormulaKey(
        lambda k: np.sinc(k / 2) / np.sqrt(2),
        (
            Mistake("The two-scale equation has a factor √2 before the sum.", lambda k: np.sinc(k / 2)),
            Mistake("The factor √2 is on the wrong side.", lambda k: np.sinc(k / 2) * np.sqrt(2)),
            Mistake(
                "`np.sinc` already multiplies its argument by π.",
                lambda k: np.sinc(np.pi * k / 2) / np.sqrt(2),
            ),
        ),
    ),
    "best_multiplier": FormulaKey(
        lambda beta, tau: (c := beta**2 / (beta**2 + tau**2), c * tau**2),
        (
            Mistake(
                "`c` is right, but your risk is the variance alone. Add the squared bias.",
                lambda beta, tau: (c := beta**2 / (beta**2 + tau**2), c**2 * tau**2),
            ),
            Mistake(
                "Your `c` is the share removed. A large coefficient should be kept almost whole.",
                lambda beta, tau: (c := tau**2 / (beta**2 + tau**2), c * beta**2),
            ),
            Mistake(
                "This oracle only keeps or drops. Values of c in between do better.",
                lambda beta, tau: (float(abs(beta) >= tau), min(beta**2, tau**2)),
            ),
        ),
    ),
    "price_of_a_jump": Rubric(
        (
            (
                1,
                "For (a): only an atom whose support holds $a$ inside can have a non-zero coefficient, and bounds it.",
            ),
            (
                1,
                "For (b): counts one variance for each level and the scaling coefficient, and sums the tail.",
            ),
            (1, "For (c): shows that $|\\beta_{jk}| = 2^{-j/2}/3$ at each level, and gives the exact risk."),
            (1, "For (c): bounds that risk below for every $\\ell$, and compares the two rates."),
        )
    ),
    "false_alarm_cost": FormulaKey(
        lambda x: 2 * (x + 1 / x) * density(x),
        (
            Mistake(
                "You count one tail. Noise can cross the threshold on either side.",
                lambda x: (x + 1 / x) * density(x),
            ),
            Mistake(
                "Your boundary term counts one tail, while Lemma 8 counts both.",
                lambda x: (x + 2 / x) * density(x),
            ),
            Mistake("This is the boundary term alone. An integral remains.", lambda x: 2 * x * density(x)),
            Mistake("This bounds the chance of a false alarm, not its cost.", lambda x: 2 * density(x) / x),
        ),
    ),
    "four_terms": OrderKey(
        steps={"a": "", "f": "", "e": "af", "b": "e", "c": "b"},
        false={
            "g": "The noise can hide a large coefficient: $X$ may be small although $\\beta$ is not.",
            "d": "$X = \\beta + e$, so whether $X$ is kept depends on $e$. Large noises are kept more often.",
        },
    ),
    "theorem_facts": ChoiceKey(
        "bd",
        {
            "a": "It allows only $n^{1/4}$ of them: five, when $n = 1024$.",
            "b": "Each term of the sum is at most $\\sigma^2\\log n/n$, and only $s$ of them are not zero.",
            "c": "The bound holds for every $f$. For a signal that is not sparse it is true, but large.",
            "d": "The threshold uses only $\\sigma$, $n$ and $\\gamma$. The estimator adapts to $f$ by itself.",
            "e": "That coefficient is sometimes kept, so its risk is positive. This is what the last term pays for.",
        },
    ),
}
