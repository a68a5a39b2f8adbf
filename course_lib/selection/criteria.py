"""Criteria that compare models through their RSS and their dimension.

Throughout, `d` is the dimension of the model **with the intercept counted**, and `tss` is the total sum
of squares ‖y − ȳ‖² (‖y‖² if models have no intercept). `rss` and `d` may be arrays.
"""

from collections.abc import Callable

import numpy as np
import scipy
from numpy.typing import ArrayLike, NDArray

from course_lib._inputs import Array, level, non_negative, one_of, positive

from ._design import Design

# One of CRITERIA, or any function of the arrays (rss, d) that is to be minimised.
Criterion = str | Callable[[Array, NDArray[np.intp]], ArrayLike]
CRITERIA = {"r2": "R²", "adjusted_r2": "adjusted R²", "cp": "Cp", "aic": "AIC", "bic": "BIC"}


def r_squared(rss: ArrayLike, tss: float) -> Array:
    """R² = 1 − RSS / TSS. It never falls when a column is added."""
    return 1 - non_negative(rss, "rss") / positive(tss, "tss")


def adjusted_r_squared(rss: ArrayLike, tss: float, n: int, d: ArrayLike, *, intercept: bool = True) -> Array:
    """1 − (RSS / (n − d)) / (TSS / (n − 1)), to be maximised. With no intercept, n replaces n − 1."""
    nu = positive(n, "n") - non_negative(d, "d")
    if (nu <= 0).any():
        raise ValueError(f"d must be less than n = {n}")
    return 1 - non_negative(rss, "rss") / nu * (n - intercept) / positive(tss, "tss")


def mallows_cp(rss: ArrayLike, sigma2: float, n: int, d: ArrayLike) -> Array:
    """Cp = RSS / σ² − n + 2d, to be minimised. `sigma2` is σ², or its estimate in the *full* model.

    >>> float(mallows_cp(rss=30.0, sigma2=2.0, n=20, d=4))
    3.0
    """
    return non_negative(rss, "rss") / positive(sigma2, "sigma2") - positive(n, "n") + 2 * non_negative(d, "d")


def aic(rss: ArrayLike, n: int, d: ArrayLike) -> Array:
    """AIC = n log(RSS / n) + 2d, to be minimised; −∞ for a perfect fit.

    This is the scale of R's `step`. Other scales, such as (n/2) log RSS + d, choose the same model.

    >>> round(float(aic(rss=17.8714, n=31, d=4)), 3)
    -9.074
    """
    return _n_log_rss_over_n(rss, n) + 2 * non_negative(d, "d")


def bic(rss: ArrayLike, n: int, d: ArrayLike) -> Array:
    """BIC = n log(RSS / n) + d log n, to be minimised; −∞ for a perfect fit."""
    return _n_log_rss_over_n(rss, n) + np.log(n) * non_negative(d, "d")


def _n_log_rss_over_n(rss: ArrayLike, n: int) -> Array:
    with np.errstate(divide="ignore"):
        return positive(n, "n") * np.log(non_negative(rss, "rss") / n)


def threshold_q(criterion: str, n: int, d: int, alpha: float = 0.05) -> float:
    """The q such that `criterion` adds a column to a model of dimension `d` exactly when F > q.

    With ν = n − d − 1, the statistic is F = ν (RSS₀ − RSS₁) / RSS₁, and q is

    ============= ==========================================================
    "r2"          0
    "adjusted_r2" 1
    "cp"          2, if σ² is estimated in the larger of the two models
    "aic"         ν (exp(2 / n) − 1)
    "bic"         ν (n^(1 / n) − 1)
    "fisher"      the quantile of order 1 − `alpha` of the law F(1, ν)
    ============= ==========================================================

    >>> [round(threshold_q(name, n=31, d=3), 2) for name in ("aic", "bic", "fisher")]
    [1.8, 3.16, 4.21]
    """
    nu = positive(n, "n") - float(non_negative(d, "d", 0)) - 1
    if nu < 1:
        raise ValueError(f"d must be at most n - 2 = {n - 2}, got {d}")
    thresholds = {
        "r2": 0,
        "adjusted_r2": 1,
        "cp": 2,
        "aic": nu * np.expm1(2 / n),
        "bic": nu * np.expm1(np.log(n) / n),
        "fisher": scipy.special.fdtri(1, nu, 1 - level(alpha)),
    }
    one_of(criterion, "criterion", thresholds)
    return float(thresholds[criterion])


def scores(
    criterion: Criterion, design: Design, rss: Array, d: NDArray[np.intp], sigma2: float | None
) -> Array:
    """The criterion of several models of one data set."""
    n, tss = design.n, design.tss
    rss = np.maximum(rss, design.perfect_rss)  # So that rounding does not choose among perfect fits.
    if callable(criterion):
        values = np.asarray(criterion(rss, d), dtype=np.float64)
        if values.shape != rss.shape or np.isnan(values).any():
            raise ValueError("criterion must return one number, not NaN, for each entry of (rss, d)")
        return values
    one_of(criterion, "criterion, unless it is a function,", CRITERIA)
    formulas = {
        "r2": lambda: r_squared(rss, tss),
        "adjusted_r2": lambda: adjusted_r_squared(rss, tss, n, d, intercept=design.intercept),
        "cp": lambda: mallows_cp(rss, design.full_variance if sigma2 is None else sigma2, n, d),
        "aic": lambda: aic(rss, n, d),
        "bic": lambda: bic(rss, n, d),
    }
    return formulas[criterion]()


def preferred(criterion: Criterion, values: Array) -> int:
    """The position of the best score; the first in a tie."""
    return int(np.argmax(values) if criterion in ("r2", "adjusted_r2") else np.argmin(values))
