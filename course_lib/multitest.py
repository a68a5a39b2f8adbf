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

from course_lib._inputs import Array, column_names, finite, non_negative, positive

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

    t = (mean₁ − mean₀) / √(v₁/n₁ + v₀/n₀). By default v₀ and v₁ are both the pooled variance, and the
    p-value is exact for Gaussian groups of equal variance. With `welch`, each group has its own variance,
    and the p-value is an approximation.
    """
    table, labels = finite(X, "X", 2), finite(group, "group", 1)
    if len(labels) != len(table):
        raise ValueError(f"X has {len(table)} rows but group has {len(labels)} values")
    zeros, ones = table[labels == 0], table[labels == 1]
    n0, n1 = len(zeros), len(ones)
    if n0 + n1 < len(table) or min(n0, n1) < 2:
        raise ValueError("group must hold only 0 and 1, and each at least twice")
    (mean0, v0), (mean1, v1) = _mean_and_variance(zeros), _mean_and_variance(ones)
    names = column_names(X)
    # Rounding can leave a constant column with a tiny variance.
    if (flat := v0 + v1 <= 1e-24 * (mean0**2 + mean1**2)).any():
        column = names[flat.argmax()] if names else flat.argmax()
        raise ValueError(f"column {column} of X is constant within both groups, so it cannot be tested")

    degrees: Array | int
    if welch:
        variance = v0 / n0 + v1 / n1
        degrees = variance**2 / ((v0 / n0) ** 2 / (n0 - 1) + (v1 / n1) ** 2 / (n1 - 1))
    else:
        degrees = n0 + n1 - 2
        variance = ((n0 - 1) * v0 + (n1 - 1) * v1) / degrees * (1 / n0 + 1 / n1)
    t = (mean1 - mean0) / np.sqrt(variance)
    return TTests(t, 2 * scipy.special.stdtr(degrees, -np.abs(t)), names)


def bonferroni(p: ArrayLike, alpha: float) -> Mask:
    """Reject where p ≤ α/m. Under any dependence, FWER ≤ α m₀/m."""
    values = _p_values(p)
    return values <= _level(alpha) / values.shape[-1]


def holm(p: ArrayLike, alpha: float) -> Mask:
    """Reject p_(1), p_(2), … until one exceeds α/(m − k + 1). Under any dependence, FWER ≤ α.

    >>> holm([0.04, 0.01, 0.03], 0.05).tolist()
    [False, True, False]
    """
    values, level = _p_values(p), _level(alpha)
    ordered = _sorted_below(values, level)
    passed = ordered <= level / (values.shape[-1] - _ranks(ordered) + 1)
    return _up_to_last(values, ordered, np.logical_and.accumulate(passed, axis=-1))


def step_up(p: ArrayLike, alpha: float, beta: ArrayLike) -> Mask:
    """Reject the k smallest p-values, for the largest k with p_(k) ≤ α β(k)/m; none if there is no such k.

    `beta` lists β(1) ≤ … ≤ β(m). Under any dependence, FDR ≤ α m₀/m × `dependence_factor(beta)`.
    """
    values, shape = _p_values(p), _shape(beta)
    if len(shape) != values.shape[-1]:
        raise ValueError(f"p has {values.shape[-1]} p-values but beta has {len(shape)} values")
    return _step_up(values, _level(alpha) / len(shape) * shape)


def benjamini_hochberg(p: ArrayLike, alpha: float) -> Mask:
    """The step-up rule with β(k) = k. Under independence or positive dependence, FDR ≤ α m₀/m.

    A p-value above its own threshold is still rejected if a larger one passes:

    >>> benjamini_hochberg([0.04, 0.03], 0.05).tolist()
    [True, True]
    """
    values = _p_values(p)
    return _step_up(values, _level(alpha) / values.shape[-1] * _ranks(values))


def benjamini_yekutieli(p: ArrayLike, alpha: float) -> Mask:
    """The step-up rule with β(k) = k/H_m, where H_m = 1 + 1/2 + … + 1/m. Under any dependence, FDR ≤ α m₀/m."""
    values = _p_values(p)
    k = _ranks(values)
    return _step_up(values, _level(alpha) / (len(k) * np.sum(1 / k)) * k)


def dependence_factor(beta: ArrayLike) -> float:
    """The sum over all j ≥ 1 of β(min(j, m)) / (j(j + 1)). The terms from j = m on add up to β(m)/m.

    >>> dependence_factor([1, 2])
    1.5
    """
    shape = _shape(beta)
    j = _ranks(shape)[:-1]
    return float(np.sum(shape[:-1] / (j * (j + 1))) + shape[-1] / len(shape))


def adjusted(p: ArrayLike, method: Literal["bonferroni", "holm", "BH", "BY"] = "BH") -> Array:
    """For each hypothesis, the least α at which `method` rejects it, capped at 1. As R's `p.adjust`.

    The k-th smallest is m p_(k) for Bonferroni, the maximum over j ≤ k of (m − j + 1) p_(j) for Holm,
    the minimum over j ≥ k of m p_(j)/j for BH, and H_m times that for BY.

    >>> adjusted([0.5, 0.125, 0.1875, 1.0]).tolist()
    [0.6666666666666666, 0.375, 0.375, 1.0]
    """
    if method not in ("bonferroni", "holm", "BH", "BY"):
        raise ValueError(f"method must be 'bonferroni', 'holm', 'BH' or 'BY'; got {method!r}")
    values = _p_values(p)
    if method == "bonferroni":
        return np.minimum(values.shape[-1] * values, 1)
    order, k = np.argsort(values), _ranks(values)
    levels = np.take_along_axis(values, order, axis=-1)
    if method == "holm":
        levels = np.maximum.accumulate(levels * k[::-1], axis=-1)
    else:
        levels *= len(k) / k * (np.sum(1 / k) if method == "BY" else 1)
        levels = np.minimum.accumulate(levels[..., ::-1], axis=-1)[..., ::-1]
    result = np.empty_like(values)
    np.put_along_axis(result, order, np.minimum(levels, 1), axis=-1)
    return result


def false_discovery_proportion(rejected: ArrayLike, null: ArrayLike) -> Array:
    """FP / (FP + TP) for each experiment, with 0/0 = 0. The vector `null` is True at the true nulls."""
    found, truth = _mask(rejected, "rejected"), _mask(null, "null")
    if found.shape[-1:] != truth.shape:
        raise ValueError(f"null must have shape {found.shape[-1:]} to match rejected, got {truth.shape}")
    return (found & truth).sum(axis=-1) / np.maximum(found.sum(axis=-1), 1)


def _step_up(values: Array, thresholds: Array) -> Mask:
    ordered = _sorted_below(values, thresholds[-1])
    return _up_to_last(values, ordered, ordered <= thresholds[: ordered.shape[-1]])


def _up_to_last(values: Array, ordered: Array, passed: Mask) -> Mask:
    return values <= ordered.max(axis=-1, where=passed, initial=-1, keepdims=True)


def _sorted_below(values: Array, ceiling: float) -> Array:
    """Each row's values up to `ceiling`, sorted and padded with infinity. Sorting the rest would be wasted."""
    small = values <= ceiling
    counts = np.count_nonzero(small, axis=-1, keepdims=True)
    filled = np.arange(counts.max()) < counts
    ordered = np.full(filled.shape, np.inf)
    ordered[filled] = np.extract(small, values)
    ordered.sort()
    return ordered


def _ranks(values: Array) -> Array:
    return np.arange(1.0, values.shape[-1] + 1)


def _mean_and_variance(rows: Array) -> tuple[Array, Array]:
    mean = rows.mean(axis=0)
    centred = rows - mean
    return mean, np.einsum("ij,ij->j", centred, centred) / (len(rows) - 1)


def _p_values(p: ArrayLike) -> Array:
    values = finite(p, "p")
    if values.ndim == 0 or values.size == 0:
        raise ValueError(f"p must be a vector of p-values, or a batch of them; got shape {values.shape}")
    if values.shape[-1] == 1 < values.size:
        # Read row by row, a column of p-values would go uncorrected.
        raise ValueError(
            "p has a single column, but each row is one experiment: pass a vector, as in table['p']"
        )
    if values.min() < 0 or values.max() > 1:
        raise ValueError(f"p must lie between 0 and 1, got values from {values.min():g} to {values.max():g}")
    return values


def _level(alpha: float) -> float:
    level = positive(alpha, "alpha")
    if level >= 1:
        raise ValueError(f"alpha must be below 1 (0.05 for 5%), got {level:g}")
    return level * _ROUNDING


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
