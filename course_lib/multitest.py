"""Many tests at once: p-values, rules that control the FWER or the FDR, and adjusted p-values.

A rule takes m p-values along the last axis of `p`, so a matrix is a batch with one experiment in each row.
It returns a Boolean mask in the order of `p`, True where the null hypothesis is rejected.
Below, p_(1) ≤ … ≤ p_(m) are the sorted p-values, and m₀ is the number of true null hypotheses.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import scipy
from numpy.typing import ArrayLike, NDArray

from course_lib._inputs import Array, column_names, level, non_negative, one_of, regression, vectors

Mask = NDArray[np.bool_]

# A p-value equal to its threshold is rejected, whichever way the threshold was rounded.
_ROUNDING = 1 + 1e-14


@dataclass(frozen=True)
class TTests:
    """A statistic and a two-sided p-value for each column, with the columns' names if they had any."""

    t: Array
    p: Array
    names: tuple[str, ...] | None


def two_sample_t(X: ArrayLike, group: ArrayLike, *, welch: bool = False) -> TTests:
    """For each column, test that its mean is the same in the rows where `group` is 1 as where it is 0.

    t is mean₁ − mean₀ over its standard error. By default the groups' variances v₀ and v₁ are pooled, and
    the p-value is exact for Gaussian groups of equal variance. With `welch` they are not, and the p-value is
    an approximation.
    """
    table, labels = regression(X, group, y_name="group")
    zeros, ones = table[labels == 0], table[labels == 1]
    n0, n1 = len(zeros), len(ones)
    if n0 + n1 < len(table) or min(n0, n1) < 2:
        raise ValueError("group must hold only 0 and 1, and each at least twice")
    mean0, mean1 = zeros.mean(axis=0), ones.mean(axis=0)
    v0, v1 = zeros.var(axis=0, ddof=1), ones.var(axis=0, ddof=1)
    names = column_names(X)
    # Rounding can leave a constant column with a tiny variance.
    if (flat := v0 + v1 <= 1e-24 * (mean0**2 + mean1**2)).any():
        column = names[flat.argmax()] if names else flat.argmax()
        raise ValueError(f"column {column} of X is constant within both groups, so it cannot be tested")

    degrees: Array | int
    if welch:
        variance = v0 / n0 + v1 / n1
        # Those of the scaled χ² law that has the mean and the variance of this estimate.
        degrees = variance**2 / ((v0 / n0) ** 2 / (n0 - 1) + (v1 / n1) ** 2 / (n1 - 1))
    else:
        degrees = n0 + n1 - 2
        variance = ((n0 - 1) * v0 + (n1 - 1) * v1) / degrees * (1 / n0 + 1 / n1)
    t = (mean1 - mean0) / np.sqrt(variance)
    return TTests(t, 2 * scipy.special.stdtr(degrees, -np.abs(t)), names)


def bonferroni(p: ArrayLike, alpha: float) -> Mask:
    """Reject where p ≤ α/m. Under any dependence, FWER ≤ α m₀/m."""
    p, alpha = _p_values(p), level(alpha) * _ROUNDING
    m = p.shape[-1]
    return p <= alpha / m


def holm(p: ArrayLike, alpha: float) -> Mask:
    """Reject p_(1), p_(2), … until one exceeds α/(m − k + 1). Under any dependence, FWER ≤ α.

    >>> holm([0.04, 0.01, 0.03], 0.05).tolist()
    [False, True, False]
    """
    p, alpha = _p_values(p), level(alpha) * _ROUNDING
    m = p.shape[-1]
    k = np.arange(1, m + 1)
    passes = np.sort(p) <= alpha / (m - k + 1)
    before_first_failure = np.logical_and.accumulate(passes, axis=-1)
    k_hat = before_first_failure.sum(axis=-1, keepdims=True)
    # The first k̂ pass this threshold, and the next failed a higher one: exactly k̂ are rejected, even if 0.
    return p <= alpha / (m - k_hat + 1)


def step_up(p: ArrayLike, alpha: float, beta: ArrayLike) -> Mask:
    """Reject the k smallest p-values, for the largest k with p_(k) ≤ α β(k)/m; none if there is no such k.

    `beta` lists β(1) ≤ … ≤ β(m). Under any dependence, FDR ≤ α m₀/m × `dependence_factor(beta)`.
    """
    p, alpha, beta = _p_values(p), level(alpha) * _ROUNDING, _shape(beta)
    m = p.shape[-1]
    if len(beta) != m:
        raise ValueError(f"p has {m} p-values but beta has {len(beta)} values")
    t = alpha * beta / m
    passes = np.sort(p) <= t
    # The thresholds never fall, so the largest that is passed is that of k̂. With none, −1 rejects nothing.
    return p <= np.where(passes, t, -1).max(axis=-1, keepdims=True)


def benjamini_hochberg(p: ArrayLike, alpha: float) -> Mask:
    """Find the largest k with p_(k) ≤ αk/m, and reject the k smallest p-values.

    This is `step_up` with β(k) = k. Under WPRD, which independence implies, FDR ≤ α m₀/m.
    A p-value above its own threshold is still rejected if a larger one passes:

    >>> benjamini_hochberg([0.04, 0.03], 0.05).tolist()
    [True, True]
    """
    p, alpha = _p_values(p), level(alpha) * _ROUNDING
    m = p.shape[-1]
    k = np.arange(1, m + 1)
    under_the_line = np.sort(p) <= alpha * k / m
    k_hat = np.where(under_the_line, k, 0).max(axis=-1, keepdims=True)
    return p <= alpha * k_hat / m


def benjamini_yekutieli(p: ArrayLike, alpha: float) -> Mask:
    """The step-up rule with β(k) = k/H_m, where H_m = 1 + 1/2 + … + 1/m. Under any dependence, FDR ≤ α m₀/m."""
    m = _p_values(p).shape[-1]
    H_m = float(np.sum(1 / np.arange(1, m + 1)))
    return benjamini_hochberg(p, level(alpha) / H_m)


def dependence_factor(beta: ArrayLike) -> float:
    """The sum over all j ≥ 1 of β(min(j, m)) / (j(j + 1)). The terms from j = m on add up to β(m)/m.

    >>> dependence_factor([1, 2])
    1.5
    """
    beta = _shape(beta)
    m = len(beta)
    j = np.arange(1, m)
    return float(np.sum(beta[:-1] / (j * (j + 1))) + beta[-1] / m)


def adjusted(p: ArrayLike, method: Literal["bonferroni", "holm", "BH", "BY"] = "BH") -> Array:
    """For each hypothesis, the least α at which `method` rejects it, capped at 1. As R's `p.adjust`.

    The k-th smallest is m p_(k) for Bonferroni, the maximum over j ≤ k of (m − j + 1) p_(j) for Holm,
    the minimum over j ≥ k of m p_(j)/j for BH, and H_m times that for BY.

    >>> adjusted([0.5, 0.125, 0.1875, 1.0]).tolist()
    [0.6666666666666666, 0.375, 0.375, 1.0]
    """
    one_of(method, "method", ["bonferroni", "holm", "BH", "BY"])
    p = _p_values(p)
    m, order = p.shape[-1], np.argsort(p)
    k, ordered = np.arange(1, m + 1), np.take_along_axis(p, order, axis=-1)
    if method == "bonferroni":
        levels = m * ordered
    elif method == "holm":
        # Rank k is rejected once every rank up to k passes.
        levels = np.maximum.accumulate((m - k + 1) * ordered, axis=-1)
    else:
        # Rank k is rejected once any rank from k on passes.
        passes_at = m / k * ordered * (np.sum(1 / k) if method == "BY" else 1)
        levels = np.minimum.accumulate(passes_at[..., ::-1], axis=-1)[..., ::-1]
    in_order_of_p = np.empty_like(p)
    np.put_along_axis(in_order_of_p, order, np.minimum(levels, 1), axis=-1)
    return in_order_of_p


def false_discovery_proportion(rejected: ArrayLike, null: ArrayLike) -> Array:
    """FP / (FP + TP) for each experiment, with 0/0 = 0. The vector `null` is True at the true nulls."""
    found, truth = _mask(rejected, "rejected"), _mask(null, "null")
    if found.shape[-1:] != truth.shape:
        raise ValueError(f"null must have shape {found.shape[-1:]} to match rejected, got {truth.shape}")
    return (found & truth).sum(axis=-1) / np.maximum(found.sum(axis=-1), 1)


def _p_values(p: ArrayLike) -> Array:
    values = vectors(p, "p")
    if values.shape[-1] == 1 < values.size:
        # Read row by row, a column of p-values would go uncorrected.
        raise ValueError("p has one column, but each row is an experiment: pass a vector, as in table['p']")
    if values.min() < 0 or values.max() > 1:
        raise ValueError(f"p must lie between 0 and 1, got values from {values.min():g} to {values.max():g}")
    return values


def _shape(beta: ArrayLike) -> Array:
    shape = non_negative(beta, "beta", 1)
    if shape.size == 0 or (shape[1:] < shape[:-1]).any():
        raise ValueError("beta must be non-empty and non-decreasing")
    return shape


def _mask(values: ArrayLike, name: str) -> Mask:
    mask = np.asarray(values)
    if mask.dtype != bool or mask.ndim == 0:
        raise ValueError(f"{name} must be an array of True and False, one for each hypothesis")
    return mask
