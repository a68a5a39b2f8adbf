"""Drills for chapter 5."""

from collections.abc import Mapping

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from course_kit.drills.drawing import one_of, where
from course_kit.drills.problem import Drill, Problem, is_clean
from course_kit.drills.writing import label_set, num, table, total, vector

Array = NDArray[np.floating]

_UNCORRECTED = r"These are all the p-values up to $\alpha$, with no correction for their number."
_STOPS_EARLY = (
    "This stops at the first failure, as Holm's rule does. A step-up rule looks for the *last* success."
)
_ONLY_SUCCESSES = (
    "These pass their own thresholds. A p-value that fails is rejected too, if a larger one passes."
)


def _p_values_near(rng: Generator, thresholds: Array) -> Array:
    """Distinct thousandths, shuffled, of which none equals a threshold."""
    while True:
        p = np.ceil(1000 * thresholds * rng.uniform(0.3, 1.9, len(thresholds))) / 1000
        if len(set(p)) == len(p) and not np.isclose(p[:, None], thresholds).any():
            return rng.permutation(p)


def _bh_thresholds(m: int, alpha: float) -> Array:
    return alpha * np.arange(1, m + 1) / m


def _holm_thresholds(m: int, alpha: float) -> Array:
    return alpha / np.arange(m, 0, -1)


def _ranks(p: Array) -> NDArray[np.int64]:
    """Counted from 0."""
    return p.argsort().argsort()


def _successes(p: Array, thresholds: Array) -> frozenset[int]:
    return where(p <= thresholds[_ranks(p)] + 1e-12)


def _to_last_success(p: Array, thresholds: Array) -> frozenset[int]:
    return where(p <= max((p[label - 1] for label in _successes(p, thresholds)), default=0))


def _to_first_failure(p: Array, thresholds: Array) -> frozenset[int]:
    passed = _successes(p, thresholds)
    return where(p < min((value for label, value in enumerate(p, 1) if label not in passed), default=1))


def _listed(p: Array) -> str:
    return f"Here are {len(p)} p-values." + table({"Hypothesis $i$": range(1, len(p) + 1), r"$\hat p_i$": p})


def _rejections(
    rule: str,
    p: Array,
    alpha: float,
    rejected: frozenset[int],
    steps: list[str],
    slips: Mapping[str, frozenset[int]],
) -> Problem | None:
    if not rejected:
        return None
    return Problem(
        numbers={"p": p, "alpha": alpha},
        statement=rf"{_listed(p)}Which hypotheses does {rule} reject, at the level $\alpha = {alpha}$?",
        answer=rejected,
        labels=len(p),
        steps=[*steps, f"In the original numbering, the rejected hypotheses are ${label_set(rejected)}$."],
        slips=slips,
    )


def _comparison(p: Array, thresholds: Array) -> str:
    rows = {
        "Rank $k$": range(1, len(p) + 1),
        "Hypothesis": p.argsort() + 1,
        r"$\hat p_{(k)}$": np.sort(p),
        "Threshold": thresholds,
        "Passes": ["yes" if passes else "no" for passes in np.sort(p) <= thresholds],
    }
    return "Sort the p-values, and compare each with the threshold of its rank." + table(rows)


def _last_success(count: int) -> str:
    return f"The last success is at rank {count}. Every p-value up to that rank is rejected, even one that fails."


def bonferroni(rng: Generator) -> Problem | None:
    m, cut_off = int(one_of(rng, 5, 6, 8)), one_of(rng, 0.005, 0.01, 0.02, 0.025)
    alpha = round(m * cut_off, 3)
    p = _p_values_near(rng, cut_off * np.r_[0.5, 1, 1, np.linspace(1.5, m, m - 3)])
    steps = [
        "By the union bound, the FWER is at most the number of true nulls times the cut-off. That number is "
        f"unknown, but at most $m = {m}$.",
        rf"So every p-value is compared with $\alpha/m = {alpha}/{m} = {cut_off}$.",
    ]
    slips = {
        _UNCORRECTED: where(p <= alpha),
        "This is the list of Holm's rule. Bonferroni's cut-off is the same at every rank.": (
            _to_first_failure(p, _holm_thresholds(m, alpha))
        ),
        "These are the hypotheses that are kept. It is a small p-value that rejects.": where(p > cut_off),
    }
    return _rejections("Bonferroni's rule", p, alpha, where(p <= cut_off), steps, slips)


def holm(rng: Generator) -> Problem | None:
    m, alpha = 6, one_of(rng, 0.06, 0.12, 0.18)
    thresholds = _holm_thresholds(m, alpha)
    p = _p_values_near(rng, thresholds)
    rejected = _to_first_failure(p, thresholds)
    steps = [
        rf"Holm's threshold at rank $k$ is $\alpha/(m - k + 1)$. It rises from ${alpha}/{m}$ to ${alpha}$.",
        _comparison(p, thresholds),
        f"The first failure is at rank {len(rejected) + 1}. The rule stops just before it, whatever comes after.",
    ]
    slips = {
        r"This is Bonferroni's list. Holm's threshold rises after each rejection.": where(p <= thresholds[0]),
        "These all pass their own thresholds, but Holm's rule stops at the first failure.": _successes(
            p, thresholds
        ),
        "This goes on to the last success, as a step-up rule does. Holm's rule stops at the first failure.": (
            _to_last_success(p, thresholds)
        ),
    }
    return _rejections("Holm's rule", p, alpha, rejected, steps, slips)


def error_rates(rng: Generator) -> Problem | None:
    found = rng.permutation(np.r_[0, rng.choice([1, 2, 4, 5, 8, 10], 4)])
    false = rng.binomial(found, 0.25)
    shares = false / np.maximum(found, 1)
    fwer, fdr = float(np.mean(false > 0)), shares.mean()
    return Problem(
        numbers={"false": false, "true": found - false},
        statement="A rule is run on five simulated experiments, where we know the truth."
        + table({"Experiment": range(1, 6), "False positives": false, "True positives": found - false})
        + "Estimate its FWER, then its FDR, by averaging over the experiments.",
        answer=(fwer, fdr),
        steps=[
            f"The FWER is the chance of at least one false positive. That happens in {np.sum(false > 0)} of the 5 "
            f"experiments, which gives {num(fwer)}.",
            r"The FDP of one experiment is $\mathrm{FP}/(\mathrm{FP} + \mathrm{TP})$, with $0/0 = 0$. Here the FDPs "
            f"are ${vector(shares)}$.",
            f"The FDR is their mean. They add up to ${total(shares)}$, and dividing by 5 gives {num(fdr)}.",
        ],
        slips={
            "This FDR pools all the discoveries. It is a mean of ratios, not a ratio of sums.": (
                (fwer, false.sum() / found.sum())
            ),
            "This FDR leaves out the experiment with no discovery. It counts, with an FDP of 0.": (
                (fwer, shares.sum() / 4)
            ),
            "The first number is the mean count of false positives. The FWER only asks whether there is one.": (
                (false.mean(), fdr)
            ),
        },
    )


def bh(rng: Generator) -> Problem | None:
    m, alpha = 8, one_of(rng, 0.04, 0.08, 0.12, 0.2)
    thresholds = _bh_thresholds(m, alpha)
    p = _p_values_near(rng, thresholds)
    rejected = _to_last_success(p, thresholds)
    steps = [
        rf"BH's threshold at rank $k$ is $\alpha k/m = {num(thresholds[0])}\,k$.",
        _comparison(p, thresholds),
        _last_success(len(rejected)),
    ]
    slips = {
        _UNCORRECTED: where(p <= alpha),
        _STOPS_EARLY: _to_first_failure(p, thresholds),
        _ONLY_SUCCESSES: _successes(p, thresholds),
        "These are the ranks of the rejected p-values. Go back to the numbers of their hypotheses.": (
            where(np.arange(m) < len(rejected))
        ),
    }
    return _rejections("BH", p, alpha, rejected, steps, slips)


def by(rng: Generator) -> Problem | None:
    m, alpha, harmonic = 4, one_of(rng, 0.05, 0.1, 0.2), 25 / 12
    thresholds = _bh_thresholds(m, alpha / harmonic)
    p = _p_values_near(rng, thresholds)
    rejected = _to_last_success(p, thresholds)
    steps = [
        r"BY is BH at the level $\alpha/H_m$. Here $H_4 = 1 + \frac12 + \frac13 + \frac14 = \frac{25}{12}$, so the "
        rf"threshold at rank $k$ is $\alpha k/(4H_4) = {num(thresholds[0])}\,k$.",
        _comparison(p, thresholds),
        _last_success(len(rejected)),
    ]
    slips = {
        "This is the list of BH. To be safe under any dependence, BY divides the thresholds by $H_m$.": (
            _to_last_success(p, _bh_thresholds(m, alpha))
        ),
        _STOPS_EARLY: _to_first_failure(p, thresholds),
        _ONLY_SUCCESSES: _successes(p, thresholds),
    }
    return _rejections("the rule of Benjamini and Yekutieli", p, alpha, rejected, steps, slips)


def adjusted_p_values(rng: Generator) -> Problem | None:
    m, p = 5, (rng.permutation(30)[:5] + 1) * one_of(rng, 0.002, 0.01)
    ranks, levels = _ranks(p), m * np.sort(p) / np.arange(1, m + 1)
    if not is_clean(levels).all():
        return None
    lowest = np.array([levels[k:].min() for k in range(m)])
    return Problem(
        numbers={"p": p},
        statement=f"{_listed(p)}Give their adjusted p-values for BH, in the same order.",
        answer=lowest[ranks],
        steps=[
            r"The p-value of rank $k$ passes its own threshold once $\alpha \ge m\hat p_{(k)}/k$."
            + table(
                {"Rank $k$": range(1, m + 1), r"$\hat p_{(k)}$": np.sort(p), r"$m\hat p_{(k)}/k$": levels}
            ),
            "It is also rejected as soon as a larger one passes. So take the least of these levels from its rank "
            f"onwards: ${vector(lowest)}$.",
            f"Back in the order of the hypotheses, that is ${vector(lowest[ranks])}$.",
        ],
        slips={
            "These are the levels at which each passes its own threshold. It is rejected sooner if a larger one "
            "passes first.": levels[ranks],
            "These are sorted. Put them back in the order of the hypotheses.": lowest,
            "These are Bonferroni's. BH also divides by the rank.": np.minimum(m * p, 1),
            "This takes a running maximum from the smallest p-value, as for a rule that stops at the first failure.": (
                np.maximum.accumulate(levels)[ranks]
            ),
        },
    )


DRILLS = (
    Drill("Bonferroni's rule", bonferroni),
    Drill("Holm's rule", holm),
    Drill("FWER and FDR", error_rates),
    Drill("Which does BH reject?", bh),
    Drill("BY, for any dependence", by),
    Drill("Adjusted p-values", adjusted_p_values),
)
