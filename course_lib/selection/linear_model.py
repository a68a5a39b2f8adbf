"""Least squares as a projection, and Fisher's test between nested models."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

import numpy as np
import scipy
from numpy.typing import ArrayLike

from course_lib._inputs import Array, column_names, finite, level, one_of

from ._design import Columns, Design, Model, pivoted_qr, squared_norms

if TYPE_CHECKING:
    import pandas as pd


def projector(X: ArrayLike) -> Array:
    """The matrix of the orthogonal projection on the span of the columns of X. No intercept is added.

    It equals X (XᵀX)⁻¹ Xᵀ when the columns are independent, and exists when they are not.

    >>> projector([[1, 2], [1, 2]]).round(12).tolist()
    [[0.5, 0.5], [0.5, 0.5]]
    """
    matrix = finite(X, "X", 2)
    lengths = np.hypot.reduce(matrix, axis=0, initial=0)
    Q = pivoted_qr(matrix / np.where(lengths > 0, lengths, 1))[0]  # An orthonormal basis of the span.
    return Q @ Q.T


@dataclass(frozen=True, eq=False)
class LinearFit:
    """A least-squares fit. `coef` follows `names`, and `d` is the dimension, intercept included."""

    names: tuple[str, ...]
    coef: Array
    intercept: float
    rss: float
    d: int
    fitted: Array = field(repr=False)
    residuals: Array = field(repr=False)
    _design: Design = field(repr=False)
    _columns: Columns = field(repr=False)

    @property
    def sigma2(self) -> float:
        """RSS / (n − d), an unbiased estimate of σ² if the model contains the mean of y."""
        if self.d >= self._design.n:
            raise ValueError(f"sigma2 cannot be estimated: the model has dimension n = {self._design.n}")
        return self.rss / (self._design.n - self.d)

    def predict(self, X: ArrayLike) -> Array:
        """Predictions for new rows, which have all the columns of the X that was fitted, in its order."""
        rows, design = finite(X, "X", 2), self._design
        if rows.shape[1] != design.p:
            raise ValueError(f"X must have the {design.p} columns that were fitted, got {rows.shape[1]}")
        names = column_names(X)
        if names and names != design.names and set(names) == set(design.names):
            raise ValueError("X has its columns in another order than when it was fitted")
        return self.intercept + rows[:, self._columns] @ self.coef

    def table(self, alpha: float = 0.05) -> pd.DataFrame:
        """Standard errors from σ̂² (XᵀX)⁻¹, Student tests and intervals of level 1 − `alpha`.

        They are valid for Gaussian noise and for a model chosen *before* seeing y.
        """
        import pandas as pd

        design, columns = self._design, list(self._columns)
        if self.d < len(columns) + design.intercept:
            raise ValueError("the model has linearly dependent columns: coefficients are not identified")
        root = np.linalg.inv(np.linalg.qr(design.X[:, columns], mode="r")) / design.scales[columns, None]
        names, coef, variances = list(self.names), self.coef, squared_norms(root)
        if design.intercept:
            names, coef = ["intercept", *names], np.append(self.intercept, coef)
            variances = np.append(1 / design.n + squared_norms(design.means[columns] @ root), variances)
        error, nu = np.sqrt(self.sigma2 * variances), design.n - self.d
        t, margin = coef / error, scipy.special.stdtrit(nu, 1 - level(alpha) / 2) * error
        p_value = 2 * scipy.special.stdtr(nu, -np.abs(t))
        tests = pd.DataFrame({"coef": coef, "std_error": error, "t": t, "p_value": p_value}, index=names)
        return tests.assign(lower=coef - margin, upper=coef + margin)


def least_squares(
    X: ArrayLike, y: ArrayLike, model: Model | None = None, *, intercept: bool = True
) -> LinearFit:
    """Minimise ‖y − a − X_m b‖² over b and the intercept a.

    `model` lists the columns m by name or by position, and defaults to all of them. If they are
    linearly dependent, the fitted values are still unique, and redundant columns get coefficient 0.

    >>> fit = least_squares([[0], [1], [2]], [1, 3, 5])
    >>> round(fit.intercept, 12), fit.coef.round(12).tolist(), fit.d
    (1.0, [2.0], 2)
    """
    design = Design(X, y, intercept)  # Columns are centred, for the intercept, and scaled to length 1.
    columns = design.columns(model, "model")
    # Gram-Schmidt writes X_m = QR, once `order` has put independent columns first. The columns of Q are an
    # orthonormal basis of the model, so ŷ = Py = QQᵀy, and Rb = Qᵀy.
    Q, R, order = pivoted_qr(design.X[:, columns])
    rank, coordinates = Q.shape[1], Q.T @ design.y
    fitted = Q @ coordinates
    coef = np.zeros(len(columns))
    coef[order[:rank]] = np.linalg.solve(R[:, :rank], coordinates)
    coef /= design.scales[list(columns)]
    residuals = design.y - fitted
    return LinearFit(
        names=tuple(design.names[j] for j in columns),
        coef=coef,
        intercept=float(design.y_mean - design.means[list(columns)] @ coef),
        rss=float(residuals @ residuals),
        d=rank + design.intercept,
        fitted=design.y_mean + fitted,
        residuals=residuals,
        _design=design,
        _columns=columns,
    )


@dataclass(frozen=True)
class FisherTest:
    """The statistic F, its two degrees of freedom, and the probability of a larger F under H₀."""

    statistic: float
    df: tuple[int, int]
    p_value: float


def fisher_test(
    X: ArrayLike,
    y: ArrayLike,
    small: Model,
    large: Model | None = None,
    *,
    variance: Literal["large", "full"] = "large",
    intercept: bool = True,
) -> FisherTest:
    """Test H₀: the mean of y lies in the model `small`, within the model `large` (default: all columns).

    F = (RSS₀ − RSS₁) / (d₁ − d₀) / σ̂², where σ̂² = RSS / (n − d) is taken from the model `large`, or
    from all the columns of X if `variance` is "full", which gives the statistic G. Under H₀, with
    Gaussian noise, the law is F(d₁ − d₀, n − d). Dimensions are ranks, so redundant columns do not count.
    """
    one_of(variance, "variance", ["large", "full"])
    design = Design(X, y, intercept)
    inner, outer = design.columns(small, "small"), design.columns(large, "large")
    if not set(inner) <= set(outer):
        raise ValueError("small must be a subset of large: the test compares nested models")
    P0_y, d0 = design.projection(inner)
    P1_y, d1 = design.projection(outer)
    if d1 <= d0:
        raise ValueError("large spans the same space as small: there is nothing to test")
    fall = squared_norms(P1_y - P0_y)  # RSS₀ − RSS₁, by Pythagoras.
    P_y, d = design.projection(range(design.p)) if variance == "full" else (P1_y, d1)
    rss, nu = squared_norms(design.y - P_y), design.n - d
    if nu < 1 or rss <= design.perfect_rss:
        raise ValueError(f"the {variance} model fits y perfectly: the variance cannot be estimated")
    F = float((fall / (d1 - d0)) / (rss / nu))
    return FisherTest(F, (d1 - d0, nu), float(scipy.special.fdtrc(d1 - d0, nu, F)))
