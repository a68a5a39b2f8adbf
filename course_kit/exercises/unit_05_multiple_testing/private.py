"""Keys and rubrics. Worked solutions are in private.md."""

import numpy as np
from scipy.special import ndtr, stdtr

from course_kit.check import ChoiceKey, FormulaKey, Mistake, OrderKey, Rubric


def harmonic(count: int) -> float:
    return float(np.sum(1 / np.arange(1, count + 1)))


def power_in_the_limit(pi0: float, alpha: float) -> float:
    return alpha * (1 - pi0) / (1 - alpha * pi0)


KEYS = {
    "true_size": FormulaKey(
        lambda n, s: 2 * stdtr(n - 1, -s * np.sqrt((n - 1) / n)),
        (
            Mistake(
                "You treat $\\hat S$ as $|T|$. Its variance is divided by n, not by n − 1.",
                lambda n, s: 2 * stdtr(n - 1, -s),
            ),
            Mistake(
                "Your correction goes the wrong way. A smaller variance estimate makes $\\hat S$ larger than $|T|$.",
                lambda n, s: 2 * stdtr(n - 1, -s * np.sqrt(n / (n - 1))),
            ),
            Mistake(
                "This is one tail. The absolute value makes the test reject on both sides.",
                lambda n, s: stdtr(n - 1, -s * np.sqrt((n - 1) / n)),
            ),
            Mistake(
                "This is the Gaussian table, which ignores that the variance is estimated.",
                lambda n, s: 2 * ndtr(-s),
            ),
        ),
    ),
    "exact_cut_off": FormulaKey(
        lambda m, alpha: 1 - (1 - alpha) ** (1 / m),
        (
            Mistake(
                "This is Bonferroni's cut-off. The union bound counts overlaps twice, so it is not exact.",
                lambda m, alpha: alpha / m,
            ),
            Mistake(
                "This is the FWER of the cut-off α. Solve the other way: the FWER is given, the cut-off unknown.",
                lambda m, alpha: 1 - (1 - alpha) ** m,
            ),
            Mistake(
                "At this cut-off, α is the chance that all m tests reject. The FWER is about at least one.",
                lambda m, alpha: alpha ** (1 / m),
            ),
        ),
    ),
    "holm_proof": Rubric(
        (
            (
                1,
                "Considers the first true null in the sorted list, and shows that its rank is at most $m - m_0 + 1$.",
            ),
            (
                1,
                "Uses the stopping rule: any false positive forces that p-value to pass, so it is at most $\\alpha/m_0$.",
            ),
            (
                1,
                "Concludes by a union bound over the true nulls and validity, with no independence; treats $m_0 = 0$.",
            ),
            (
                1,
                "For (c): every p-value at most $\\alpha/m$ passes, as do all before it; gives a strict example.",
            ),
        )
    ),
    "rate_facts": ChoiceKey(
        "acd",
        {
            "a": "The FDP is 0 when FP = 0 and at most 1 otherwise. Take expectations.",
            "b": "The FDR is a mean. With all nulls true, the FDP is 1 whenever anything is rejected.",
            "c": "Every discovery is then false, so the FDP is the indicator of FP ≥ 1.",
            "d": "Each sure discovery adds 1 to the denominator of the FDP and nothing to its numerator.",
            "e": "A sub-list may keep the false discoveries and drop the true ones. Only the FWER is inherited.",
        },
    ),
    "limit_power": FormulaKey(
        power_in_the_limit,
        (
            Mistake(
                "This is the cut-off t. The power is the share of the effects whose p-value lies below it.",
                lambda pi0, alpha: power_in_the_limit(pi0, alpha) ** 2,
            ),
            Mistake(
                "You left the true nulls out of the rank. They too have p-values below t.",
                lambda pi0, alpha: alpha * (1 - pi0),
            ),
            Mistake(
                "This is the share of all the hypotheses that are rejected. The power counts among the effects only.",
                lambda pi0, alpha: power_in_the_limit(pi0, alpha) ** 2 / alpha,
            ),
            Mistake(
                "You swapped the two groups: `pi0` is the share of true nulls.",
                lambda pi0, alpha: power_in_the_limit(1 - pi0, alpha),
            ),
        ),
    ),
    "count_rejections": OrderKey(
        steps={"f": "", "c": "f", "a": "", "h": "a", "b": "ch", "e": "b"},
        false={
            "d": "Only rank $\\hat k$ is sure to pass its own threshold: try BH on (0.03, 0.04) at α = 0.05.",
            "g": "A shape may be flat, as Bonferroni's is. Only $t_k \\ge t_{\\hat k}$ is sure, and that is enough.",
        },
    ),
    "capped_slope": FormulaKey(
        lambda K, m: 1 / harmonic(K),
        (
            Mistake(
                "This is Benjamini-Yekutieli's slope. It is safe, but the cap leaves room for a larger one.",
                lambda K, m: 1 / harmonic(m),
            ),
            Mistake(
                "This is $D(\\beta)$ for c = 1. Now choose c to bring it to 1.", lambda K, m: harmonic(K)
            ),
            Mistake(
                "You stop the sum at j = m. It is infinite, and its tail counts.",
                lambda K, m: 1 / (harmonic(K) - K / (m + 1)),
            ),
        ),
    ),
    "conditional_max": FormulaKey(
        lambda m, u: 1 - 1 / m + u**m / (m * (m + 1)),
        (
            Mistake(
                "You condition on $\\hat p_1 = u$. The event is $\\hat p_1 \\le u$.",
                lambda m, u: 1 - (1 - u**m) / m,
            ),
            Mistake(
                "This is the mean of the maximum times the indicator of the event. Divide by the event's probability.",
                lambda m, u: u * (1 - 1 / m + u**m / (m * (m + 1))),
            ),
            Mistake(
                "This is the mean with no conditioning. The maximum includes $\\hat p_1$, so it depends on u.",
                lambda m, u: m / (m + 1),
            ),
        ),
    ),
    "gene_report": ChoiceKey(
        "bf",
        {
            "a": "The FDR is about the list as a whole. A gene near the cut-off is more doubtful than one at the top.",
            "b": "This is Theorem 8: a promise about the method, on average.",
            "c": "Not rejecting proves nothing. The histogram suggests hundreds of effects too weak to be singled out.",
            "d": "Choosing the genes by their p-values makes those p-values invalid: all are now at most 0.05.",
            "e": "BY allows any dependence, but its proof uses the validity of each null p-value just as BH's does.",
            "f": "Holm's rule controls the FWER under any dependence, so validity is all that it needs.",
        },
    ),
}
