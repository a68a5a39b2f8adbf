"""Putting columns on one scale, and putting lam on the scale of other software."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from course_lib._inputs import Array, column_names, finite, non_negative, one_of, positive, regression
from course_lib.penalized._algebra import ROUNDING, lengths
from course_lib.penalized._arguments import coefficients
from course_lib.penalized.results import Names


@dataclass(frozen=True, eq=False)
class Standardized:
    """Centred data with ‖X_j‖² = n, and the way back. A constant column is zero, with an infinite scale."""

    X: Array
    y: Array
    means: Array
    scales: Array
    y_mean: float
    names: Names = field(default=None, repr=False)

    def original(self, coef: ArrayLike) -> tuple[float, Array]:
        """The intercept and the coefficients in the data's own units."""
        slopes = coefficients(coef, len(self.scales)) / self.scales
        return float(self.y_mean - self.means @ slopes), slopes

    def transform(self, X_new: ArrayLike) -> Array:
        """New rows, centred and scaled as the old ones were. Named columns are matched by name."""
        rows, names = finite(X_new, "X_new"), column_names(X_new)
        if names and self.names and names != self.names:
            position = {name: j for j, name in enumerate(names)}
            if missing := [name for name in self.names if name not in position]:
                raise ValueError(f"X_new has no column {missing[0]!r}")
            rows = rows[:, [position[name] for name in self.names]]
        if rows.shape[-1:] != self.means.shape:
            raise ValueError(f"X_new must have {len(self.means)} columns, got shape {rows.shape}")
        return (rows - self.means) / self.scales

    def predict(self, X_new: ArrayLike, coef: ArrayLike) -> Array:
        """Predictions for rows in the original units, from coefficients fitted on the standardised data."""
        return self.y_mean + self.transform(X_new) @ coefficients(coef, len(self.scales))


def standardize(X: ArrayLike, y: ArrayLike) -> Standardized:
    """Centre y and each column of X, then divide each column by its standard deviation (divisor n).

    >>> standardize([[1, 7], [3, 7]], [0, 4]).X
    array([[-1.,  0.],
           [ 1.,  0.]])
    """
    design, response = regression(X, y)
    means, y_mean = design.mean(axis=0), float(response.mean())
    centred = design - means
    centred -= centred.mean(axis=0)  # This removes the rounding errors of the means.
    scales = lengths(centred) / np.sqrt(len(design))
    scales[scales <= ROUNDING / 10 * np.abs(means)] = np.inf  # So a constant column becomes 0.
    return Standardized(centred / scales, response - y_mean, means, scales, y_mean, column_names(X))


def convert_lambda(lam: ArrayLike, n: int, source: str = "course", *, target: str) -> Array:
    """The penalty that gives the same Lasso under another convention, with n observations.

    "course"              ‖y − Xb‖²        + lam‖b‖₁
    "mean"                ‖y − Xb‖² / n    + lam‖b‖₁
    "glmnet", "sklearn"   ‖y − Xb‖² / (2n) + lam‖b‖₁   (their `lambda` and `alpha`)

    >>> float(convert_lambda(10, n=50, target="sklearn"))
    0.1
    """
    rows = positive(n, "n")
    divisors = {"course": 1, "mean": rows, "glmnet": 2 * rows, "sklearn": 2 * rows}
    one_of(source, "source", divisors)
    one_of(target, "target", divisors)
    return non_negative(lam, "lam") * divisors[source] / divisors[target]
