"""Judge the finite joint laws of p-values that students build. Row r of `outcomes` has chance `weights[r]`."""

import numpy as np

from course_lib import multitest
from course_lib._inputs import Array

_SLACK = 1e-9


def invalid(outcomes: Array, weights: Array, nulls: int) -> str | None:
    """Why this is not a law under which the first `nulls` columns are valid p-values, if it is not."""
    if weights.min() < -_SLACK or abs(weights.sum() - 1) > _SLACK:
        return "`weights` are probabilities: none may be negative, and they must add up to 1."
    if outcomes.min() < 0 or outcomes.max() > 1:
        return "Every entry of `outcomes` is a p-value, so it lies between 0 and 1."
    for i, column in enumerate(outcomes.T[:nulls], start=1):
        for u in np.unique(column):
            if (chance := weights[column <= u].sum()) > u + _SLACK:
                return f"$\\hat p_{i}$ is not valid: it is at most {u:g} with probability {chance:.4g}."
    return None


def defeats_bh(outcomes: Array, weights: Array) -> str | None:
    if fault := invalid(outcomes, weights, nulls=2):
        return fault
    found = multitest.benjamini_hochberg(outcomes, 0.3)
    fdr = weights @ multitest.false_discovery_proportion(found, [True, True, False])
    if fdr > 0.3 + 1e-6:
        return None
    if weights @ found[:, :2].any(axis=1) > 0.3 + 1e-6:
        return f"The FWER exceeds 0.3, but the FDR is {fdr:.4g}: rejecting the third hypothesis dilutes the errors."
    return f"Your law is valid, but the FDR of BH is {fdr:.4g}, which does not exceed 0.3."


def breaks_positive_dependence(outcomes: Array, weights: Array, g: Array, u: float, v: float) -> str | None:
    if fault := invalid(outcomes, weights, nulls=2):
        return fault
    if g.min() < 0:
        return "The definition takes a non-negative $g$. Add a constant to yours."
    if ((outcomes[:, None] <= outcomes).all(axis=2) & (g[:, None] > g)).any():
        return "$g$ is not non-decreasing: one outcome is at most another in both coordinates, yet has a larger $g$."
    if not u < v <= 1:
        return "Take $u < v \\le 1$."
    early, late = (weights * (outcomes[:, 0] <= level) for level in (u, v))
    if early.sum() <= 0:
        return "The event $\\hat p_1 \\le u$ has probability 0, so we cannot condition on it."
    first, second = early @ g / early.sum(), late @ g / late.sum()
    if first <= second + _SLACK * g.max():
        return f"The conditional mean is {first:.4g} at $u$ and {second:.4g} at $v$: it does not decrease."
    return None
