"""What every student's checker knows: inputs, hints, points, and how code and constructions are judged."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.random import Generator
from scipy.special import bdtrc

from course_kit.check import Choice, Construct, Formula, Function, Mistake, Order, Written, at_random
from course_kit.check.kinds import Case
from course_kit.exercises.unit_05_multiple_testing.laws import breaks_positive_dependence, defeats_bh
from course_lib import multitest
from course_lib._inputs import Array
from course_lib.multitest import Mask

READY_MADE = ("course_lib.multitest", "statsmodels", "scipy.stats.false_discovery_control")
SORTED = "Your result is in the order of the sorted p-values. Put it back in the order of `p`."
STRICT = "A p-value exactly on its threshold passes: compare with ≤."


def coins(rng: Generator) -> Iterator[Case]:
    yield {"n": 2, "theta0": 0.25}
    for n in 1, 5, 12, 30:
        yield {"n": n, "theta0": round(rng.uniform(0.1, 0.9), 2)}


def at_least(n: int, theta0: float) -> Array:
    return bdtrc(np.arange(-1, n), n, theta0)


def experiments(rng: Generator) -> Iterator[Case]:
    """A p-value meets its threshold only at a power of 2, so rounding never decides."""
    for p, alpha in [
        ([0.04, 0.03], 0.05),
        ([0.04, 0.01], 0.05),
        ([0.6, 0.001, 0.02], 0.07),
        ([0.9, 0.4, 0.5], 0.1),
        ([0.03], 0.05),
        ([0.07], 0.05),
        ([0.04, 0.001, 0.03], 0.05),
        ([0.8, 0.125, 0.0625, 0.9], 0.25),
        ([0.125, 0.25], 0.25),
        ([0.07, 0.5, 0.07, 0.07], 0.1),
        ([0.01, 1.0, 0.0, 0.01, 0.09], 0.1),
        ([0.11, 0.7, 0.03, 0.06], 0.1),
        ([0.06, 0.9, 0.03, 0.04], 0.1),
    ]:
        yield {"p": np.array(p), "alpha": alpha}
    for m in 7, 10, 20, 50:
        yield {
            "p": ((0.99 * rng.random(m) ** 4).round(4) + 3e-5).round(5),
            "alpha": float(rng.choice([0.1, 0.2])),
        }


def shaped_experiments(rng: Generator) -> Iterator[Case]:
    yield {"p": np.array([0.2, 0.15]), "alpha": 0.25, "beta": np.array([1.0, 2])}
    yield {"p": np.array([0.5, 0.25, 0.01, 0.25]), "alpha": 0.5, "beta": np.array([0.0, 0, 2, 2])}
    yield {"p": np.array([0.3, 0.05, 0.2]), "alpha": 0.25, "beta": np.ones(3)}
    yield {"p": np.array([0.15, 0.01, 0.04]), "alpha": 0.25, "beta": np.ones(3)}
    for case in experiments(rng):
        m = len(case["p"])
        yield case | {"beta": ranks(case["p"]) if m < 7 else np.cumsum(rng.integers(0, 4, m)) / 2}


def p_value_lists(rng: Generator) -> Iterator[Case]:
    return ({"p": case["p"]} for case in experiments(rng))


def ranks(p: Array) -> Array:
    return np.arange(1.0, len(p) + 1)


def unsorted(p: Array, values: Any) -> Any:
    return values[np.argsort(np.argsort(p, kind="stable"))]


def each_alone(p: Array, thresholds: Array) -> Mask:
    return unsorted(p, np.sort(p) <= thresholds)


def until_failure(p: Array, thresholds: Array) -> Mask:
    return unsorted(p, np.logical_and.accumulate(np.sort(p) <= thresholds))


def last_success(p: Array, thresholds: Array) -> Mask:
    return p <= np.sort(p)[np.sort(p) <= thresholds].max(initial=-1)


def by_counting(p: Array, thresholds: Array) -> Mask:
    return p <= np.r_[-1, thresholds][np.sum(np.sort(p) <= thresholds)]


def line(p: Array, alpha: float, beta: Array | None = None) -> Array:
    return alpha * (ranks(p) if beta is None else beta) / len(p)


def holm_thresholds(p: Array, alpha: float) -> Array:
    return alpha / ranks(p)[::-1]


# Each takes (p, alpha) for Benjamini-Hochberg, and (p, alpha, beta) for a general shape.
STEP_UP_MISTAKES = (
    Mistake(
        "You stop at the first p-value above its threshold. A step-up rule looks for the last one that passes.",
        lambda p, *rest: until_failure(p, line(p, *rest)),
    ),
    Mistake(
        "You compare each p-value with its own threshold. All those up to the last success are rejected, "
        "even the ones that fail.",
        lambda p, *rest: each_alone(p, line(p, *rest)),
    ),
    Mistake(
        "You count the ranks that pass. Some may fail on the way: take the largest one that passes.",
        lambda p, *rest: by_counting(p, line(p, *rest)),
    ),
    Mistake(
        "You reject as many as there are ranks that pass. Those that fail before the last success go too.",
        lambda p, *rest: np.argsort(np.argsort(p)) < each_alone(p, line(p, *rest)).sum(),
    ),
    Mistake(SORTED, lambda p, *rest: last_success(p, line(p, *rest))[np.argsort(p)]),
    Mistake(STRICT, lambda p, *rest: last_success(p, line(p, *rest) - 1e-12)),
    Mistake(
        "You compare the thresholds with `p` as it comes. Sort the p-values first.",
        lambda p, *rest: p <= line(p, *rest),
    ),
    Mistake(
        "You leave out the last p-value that passes: it is rejected too.",
        lambda p, *rest: p < p[last_success(p, line(p, *rest))].max(initial=-1),
    ),
    Mistake(
        "When no p-value passes there is no largest rank to take. In that case, reject nothing.",
        lambda p, *rest: p <= p[last_success(p, line(p, *rest))].max(),
    ),
)


def repeated_experiments(rng: Generator) -> Iterator[Case]:
    yield {"rejected": np.array([[1, 0, 0], [1, 1, 1]], bool), "null": np.array([True, False, False])}
    yield {
        "rejected": np.array([[0, 0, 0], [1, 1, 0], [0, 1, 1]], bool),
        "null": np.array([True, True, False]),
    }
    yield {"rejected": np.zeros((2, 3), bool), "null": np.array([True, False, True])}
    for runs, m in (1, 6), (8, 8), (30, 5):
        yield {"rejected": rng.random((runs, m)) < 0.35, "null": rng.permutation(m) > 1}


def rates(rejected: Mask, null: Mask) -> tuple[float, float]:
    fdp = multitest.false_discovery_proportion(rejected, null)
    return float(np.mean(fdp > 0)), float(np.mean(fdp))


def fdr_if_any_discovery(rejected: Mask, null: Mask, otherwise: float) -> float:
    found = rejected.any(axis=1)
    return rates(rejected[found], null)[1] if found.any() else otherwise


def mistaken_rate(message: str, place: int, rate: Callable[[Mask, Mask], float]) -> Mistake:
    """The pair (fwer, fdr) with `rate` at that place, and the other one right."""
    return Mistake(
        message,
        lambda *case: tuple(rate(*case) if i == place else right for i, right in enumerate(rates(*case))),
    )


def shapes(rng: Generator) -> Iterator[Case]:
    yield {"beta": np.array([1.0, 3])}
    for m in 1, 3, 8, 40:
        yield {"beta": np.cumsum(rng.uniform(0.1, 1, m)).round(2)}


def first_terms(beta: Array, count: int) -> float:
    return float(np.sum((beta / (ranks(beta) * (ranks(beta) + 1)))[:count]))


def capped_shapes(rng: Generator) -> Iterator[Case]:
    for K, m in (2, 3), (1, 5), (4, 4), *rng.integers([3, 40], [30, 300], (4, 2)).tolist():
        yield {"K": K, "m": m}


def scaled(p: Array) -> Array:
    return len(p) * np.sort(p) / ranks(p)


EXERCISES = [
    Formula(
        "true_size",
        "The true size of a test",
        points=2,
        cases=at_random(n=(3, 25), s=(0.8, 3.0)),
        hints=(
            "The two statistics differ only by the divisor of the variance. Write $\\hat S$ as a multiple of $|T|$.",
            "Turn $\\hat S \\ge s$ into a condition on $|T|$, and remember that $T$ has two tails.",
        ),
    ),
    Function(
        "coin_p_values",
        "A composite null hypothesis",
        points=2,
        cases=coins,
        reference=at_least,
        hints=(
            "Which coin of the null hypothesis makes many heads most likely? The supremum is reached there.",
            "List the binomial probabilities of 0, …, n heads for that coin. Entry s adds up those from s on.",
        ),
        mistakes=(
            Mistake(
                "This is the chance of strictly more than s heads, which is not a valid p-value. SciPy's `sf(s)` "
                "leaves out s itself.",
                lambda n, theta0: bdtrc(np.arange(n + 1), n, theta0),
            ),
            Mistake(
                "This is the chance of exactly s heads. A p-value also counts every more extreme result.",
                lambda n, theta0: -np.diff(at_least(n, theta0), append=0),
            ),
            Mistake(
                "This is the lower tail. Here it is many heads that speak against the null hypothesis.",
                lambda n, theta0: 1 - bdtrc(np.arange(n + 1), n, theta0),
            ),
        ),
    ),
    Formula(
        "exact_cut_off",
        "How wasteful is Bonferroni?",
        cases=at_random(m=(2, 60), alpha=(0.02, 0.4)),
        hints=(
            "Start with the opposite event: no p-value is at most $t$.",
            "By independence its probability is a product of $m$ equal factors. It must equal $1 - \\alpha$.",
        ),
    ),
    Function(
        "holm",
        "Holm's rule",
        points=2,
        cases=experiments,
        reference=multitest.holm,
        banned=READY_MADE,
        allowed=(multitest.bonferroni,),
        hints=(
            "`np.argsort(p)` lists the positions of the p-values, from the smallest to the largest.",
            "Start from a mask of False, and walk along those positions. The divisor is the number of "
            "hypotheses not yet rejected. Leave the loop at the first failure.",
        ),
        mistakes=(
            Mistake(
                "This is Bonferroni: your threshold stays at α/m after a rejection.", multitest.bonferroni
            ),
            Mistake(
                "You carry on after a failure. Holm's rule stops there, even if a later p-value would pass.",
                lambda p, alpha: each_alone(p, holm_thresholds(p, alpha)),
            ),
            Mistake(
                "You reject up to the last success. That is Hochberg's rule, which is not safe under every "
                "dependence. Stop at the first failure.",
                lambda p, alpha: last_success(p, holm_thresholds(p, alpha)),
            ),
            Mistake(
                "Your divisors start at m + 1. The rank k counts from 1, and Python counts from 0.",
                lambda p, alpha: until_failure(p, alpha / (ranks(p)[::-1] + 1)),
            ),
            Mistake(SORTED, lambda p, alpha: multitest.holm(np.sort(p), alpha)),
            Mistake(STRICT, lambda p, alpha: until_failure(p, holm_thresholds(p, alpha) - 1e-12)),
        ),
    ),
    Written("holm_proof", "Holm's rule controls the FWER", points=4),
    Function(
        "error_rates",
        "Measure the two error rates",
        points=2,
        cases=repeated_experiments,
        reference=rates,
        returns=("fwer", "fdr"),
        banned=READY_MADE,
        hints=(
            "`rejected & null` marks the false positives. Count them in each row, with `axis=1`.",
            "Form one proportion for each row, and only then average. Dividing by `np.maximum(count, 1)` "
            "takes care of 0/0.",
        ),
        mistakes=(
            mistaken_rate(
                "Your `fwer` is the mean number of false positives. A row counts once, however many it has.",
                0,
                lambda rejected, null: (rejected & null).sum() / len(rejected),
            ),
            mistaken_rate(
                "Your `fwer` counts the rows with any discovery. Only a false one is an error.",
                0,
                lambda rejected, null: rejected.any(axis=1).sum() / len(rejected),
            ),
            mistaken_rate(
                "You pool all the experiments, which gives a ratio of means. The FDR is the mean of the ratios.",
                1,
                lambda rejected, null: (rejected & null).sum() / max(rejected.sum(), 1),
            ),
            mistaken_rate(
                "You skip the experiments with no discovery. They count too, with a proportion of 0.",
                1,
                lambda rejected, null: fdr_if_any_discovery(rejected, null, otherwise=0),
            ),
            mistaken_rate(
                "You drop the rows that give 0/0, as `np.nanmean` does. They count too, with a proportion of 0.",
                1,
                lambda rejected, null: fdr_if_any_discovery(rejected, null, otherwise=np.nan),
            ),
            mistaken_rate(
                "You divide by the number of true nulls. The FDP is a share of the discoveries.",
                1,
                lambda rejected, null: rejected[:, null].mean(),
            ),
        ),
    ),
    Choice("rate_facts", "FWER against FDR", points=2, labels="abcde", several=True),
    Function(
        "benjamini_hochberg",
        "The Benjamini-Hochberg rule",
        points=3,
        cases=experiments,
        reference=multitest.benjamini_hochberg,
        banned=READY_MADE,
        hints=(
            "Compare `np.sort(p)` with the m thresholds, and keep the sorted p-values that pass. There may be none.",
            "The largest of those is the cut-off. Compare the original `p` with it: there is nothing to unsort.",
        ),
        mistakes=(
            *STEP_UP_MISTAKES,
            Mistake(
                "Your ranks start at 0, so your first threshold is 0. They run from 1 to m.",
                lambda p, alpha: last_success(p, line(p, alpha, ranks(p) - 1)),
            ),
        ),
    ),
    Formula(
        "limit_power",
        "Power with very many tests",
        points=2,
        cases=at_random(pi0=(0.3, 0.95), alpha=(0.02, 0.3)),
        hints=(
            "Which share $F(t)$ of all the p-values lies below $t$? Add the nulls' part and the effects' part.",
            "A p-value $t$ has rank about $mF(t)$, so it meets the line when $t = \\alpha F(t)$. Solve for "
            "$\\sqrt t > 0$, and ask which share of the effects lies below that $t$.",
        ),
    ),
    Function(
        "step_up",
        "Any shape",
        cases=shaped_experiments,
        reference=multitest.step_up,
        uses=("benjamini_hochberg",),
        banned=READY_MADE,
        hints=(
            "Start from your `benjamini_hochberg`. Only the thresholds change.",
            "The vector `beta` takes the place of the ranks 1, …, m.",
        ),
        mistakes=(
            *STEP_UP_MISTAKES,
            Mistake(
                "You ignore `beta`: these are the thresholds of Benjamini-Hochberg.",
                lambda p, alpha, beta: multitest.benjamini_hochberg(p, alpha),
            ),
            Mistake(
                "You find the right rank, but your final cut-off is still that of BH. It needs `beta` too.",
                lambda p, alpha, beta: (
                    p <= np.r_[-1, line(p, alpha)][multitest.step_up(p, alpha, beta).sum()]
                ),
            ),
        ),
    ),
    Order("count_rejections", "How many are rejected?", points=2, labels="abcdefgh"),
    Function(
        "dependence_factor",
        "The price of a shape",
        points=2,
        cases=shapes,
        reference=multitest.dependence_factor,
        rtol=1e-9,
        banned=READY_MADE,
        hints=(
            "From $j = m$ on, the numerator no longer changes.",
            "Write $\\frac1{j(j+1)} = \\frac1j - \\frac1{j+1}$, and sum this from $j = m$ to infinity.",
        ),
        mistakes=(
            Mistake(
                "You stop at j = m. The sum goes on for ever, with β(m) in each later numerator.",
                lambda beta: first_terms(beta, len(beta)),
            ),
            Mistake(
                "You count the term j = m twice: once alone, and once in the tail.",
                lambda beta: first_terms(beta, len(beta)) + beta[-1] / len(beta),
            ),
            Mistake(
                "The term j = m is missing: your first part ends before it, and your tail starts after it.",
                lambda beta: first_terms(beta, len(beta) - 1) + beta[-1] / (len(beta) + 1),
            ),
        ),
    ),
    Formula(
        "capped_slope",
        "Design your own rule",
        points=2,
        cases=capped_shapes,
        uses=("dependence_factor",),
        allowed=(multitest.dependence_factor,),
        hints=(
            "$D(\\beta)$ is proportional to $c$, and you want it to equal 1.",
            "The numerator stops growing at $j = K$. Split the sum there, as we did at $m$ for $\\beta(k) = k$.",
        ),
    ),
    Construct(
        "fool_bh",
        "Push BH over its level",
        points=3,
        parts={"outcomes": "r 3", "weights": "r"},
        verify=defeats_bh,
        hints=(
            "The thresholds are 0.1, 0.2 and 0.3. Each null p-value may take each of these values with "
            "probability 0.1. Spend each of those chances on an outcome where it is only just rejected.",
            "Use 0.1 for one null at a time, and 0.2 for both together: that brings the FDR to 0.3. The value 0.3 "
            "is rejected only if all three are, so the third p-value must help. Give the remaining chance to (1, 1, 1).",
        ),
        near_misses=(
            ([[1, 1, 1]], [0.5]),
            ([[2, 1, 1]], [1]),
            ([[0.1, 1, 1], [1, 1, 1]], [0.4, 0.6]),
            ([[0.1, 1, 1], [1, 0.1, 1], [0.2, 0.2, 1], [1, 1, 1]], [0.1, 0.1, 0.1, 0.7]),
            ([[0.2, 1, 0], [1, 0.2, 0], [1, 1, 1]], [0.2, 0.2, 0.6]),
        ),
    ),
    Formula(
        "conditional_max",
        "Lemma 7 at work",
        points=2,
        cases=at_random(m=(2, 5), u=(0.4, 1.0)),
        rtol=1e-5,
        hints=(
            "Given $\\hat p_1 \\le u$, the first p-value is uniform on $[0, u]$, and the others are as before.",
            "The mean of a variable $M$ in $[0, 1]$ is $1 - \\int_0^1 \\mathbb P(M \\le x)\\,dx$. For a maximum that "
            "probability is a product. Split the integral at $x = u$.",
        ),
    ),
    Construct(
        "not_positive",
        "A law without positive dependence",
        points=2,
        parts={"outcomes": "r 2", "weights": "r", "g": "r", "u": "", "v": ""},
        verify=breaks_positive_dependence,
        hints=(
            "Make the second p-value large when the first is small, and the other way round.",
            "Two equally likely outcomes are enough, with a $g$ that looks only at the second p-value. To be valid, "
            "a p-value cannot take a value below ½ with probability ½.",
        ),
        near_misses=(
            ([[0.1, 0.9], [0.9, 0.1]], [0.5, 0.5], [1, 0], 0.5, 1),
            ([[0.5, 0.5], [1, 1]], [0.5, 0.5], [1, 0], 0.5, 1),
            ([[0.5, 0.5], [1, 1]], [0.5, 0.5], [-1, 0], 0.5, 1),
            ([[0.5, 0.5], [1, 1]], [0.5, 0.5], [0, 1], 1, 0.5),
            ([[0.5, 0.5], [1, 1]], [0.5, 0.5], [0, 1], 0.2, 1),
            ([[0.5, 0.5], [1, 1]], [0.5, 0.5], [0, 1], 0.5, 1),
        ),
    ),
    Function(
        "bh_adjusted",
        "Adjusted p-values",
        points=3,
        cases=p_value_lists,
        reference=multitest.adjusted,
        uses=("benjamini_hochberg", "step_up"),
        banned=READY_MADE,
        allowed=(multitest.benjamini_hochberg,),
        hints=(
            "From which α on does the j-th smallest p-value pass its own threshold? When it does, who is rejected with it?",
            "Rank k is rejected as soon as any rank j ≥ k passes. `np.minimum.accumulate` gives running minima; "
            "run it from the largest p-value down, then undo the sort.",
        ),
        mistakes=(
            Mistake(
                "This is the level at which each p-value passes its own threshold. A larger p-value may pass "
                "sooner, and take this one with it.",
                lambda p: unsorted(p, scaled(p)),
            ),
            Mistake(
                "This is the level at which each p-value passes its own threshold, capped at 1. Take into "
                "account that a larger one may pass sooner.",
                lambda p: unsorted(p, np.minimum(scaled(p), 1)),
            ),
            Mistake(
                "Your running minimum goes the wrong way. A p-value is helped by the larger ones, not the smaller.",
                lambda p: unsorted(p, np.minimum.accumulate(scaled(p))),
            ),
            Mistake(
                "A running maximum describes a rule that stops at its first failure. BH looks for its last success.",
                lambda p: unsorted(p, np.maximum.accumulate(scaled(p))),
            ),
            Mistake(
                "A running maximum, capped at 1, is the recipe for Holm's rule. BH looks for its last success.",
                lambda p: unsorted(p, np.minimum(np.maximum.accumulate(scaled(p)), 1)),
            ),
            Mistake(SORTED, lambda p: multitest.adjusted(np.sort(p))),
            Mistake(
                "Indexing by `order` a second time does not undo the sort. Assign instead: `result[order] = ...`.",
                lambda p: multitest.adjusted(np.sort(p))[np.argsort(p)],
            ),
        ),
    ),
    Choice("gene_report", "What may the report say?", points=2, labels="abcdef", several=True),
]
