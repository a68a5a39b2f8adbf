"""What a penalised fit returns, and the rule that an uncertified fit is never returned."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from course_lib._inputs import Array

if TYPE_CHECKING:
    import pandas as pd

Indices = NDArray[np.intp]
Names = tuple[str, ...] | None

MAX_GAP = 1e-9


class ConvergenceError(RuntimeError):
    """The solver cannot prove that its answer is a minimiser."""


def certify(
    gap: Array | float, objective: Array | float, rounding: Array | float, limit: float = MAX_GAP
) -> Array:
    """The gap over the objective. It may exceed `limit` only by the `rounding` error of the objective itself.

    That error matters when nearly collinear columns take huge coefficients, at a penalty near zero.
    """
    scale = objective + 1e-300
    relative = np.abs(gap) / scale
    if not (relative <= limit + rounding / scale).all():
        raise ConvergenceError(
            f"no minimiser could be certified: the relative duality gap is {relative.max():.1e}, above {limit:g}. "
            "Remove columns that are almost combinations of the others."
        )
    return relative


@dataclass(frozen=True, eq=False)
class Fit:
    """A minimiser `coef`. Its `objective` exceeds the least possible by at most `gap` times itself.

    The objective of a perfect fit is only rounding, so there the gap is relative to 10⁻¹⁶‖y‖².
    `residual` is y less the fitted means, without the rounding errors of that subtraction. A path keeps none.
    """

    coef: Array
    objective: float
    gap: float
    names: Names = field(default=None, repr=False)
    residual: Array = field(default_factory=lambda: np.zeros(0), repr=False)

    @property
    def support(self) -> Indices:
        """The indices of the non-zero coefficients."""
        return np.flatnonzero(self.coef)

    def named(self) -> pd.Series:
        """The non-zero coefficients, labelled by column name, or by index if the columns have no names."""
        import pandas as pd

        labels = self.support if self.names is None else [self.names[j] for j in self.support]
        return pd.Series(self.coef[self.support], index=labels, name="coef")


@dataclass(frozen=True, eq=False)
class Path:
    """Row k of `coefs` is the minimiser at `lams[k]`, and `path[k]` is that `Fit`."""

    lams: Array
    coefs: Array
    objectives: Array
    gaps: Array
    names: Names = field(default=None, repr=False)

    def __getitem__(self, k: int) -> Fit:
        return Fit(self.coefs[k], float(self.objectives[k]), float(self.gaps[k]), self.names)

    @classmethod
    def zeros(cls, lams: Array, p: int, names: Names) -> Path:
        return cls(lams, np.zeros((len(lams), p)), np.zeros(len(lams)), np.zeros(len(lams)), names)

    def store(self, k: int | np.intp, fit: Fit) -> None:
        self.coefs[k], self.objectives[k], self.gaps[k] = fit.coef, fit.objective, fit.gap
