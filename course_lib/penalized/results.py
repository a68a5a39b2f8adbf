"""What a penalised fit returns, and the rule that an uncertified fit is never returned."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike, NDArray

from course_lib._inputs import Array

if TYPE_CHECKING:
    import pandas as pd

Indices = NDArray[np.intp]
Names = tuple[str, ...] | None

MAX_GAP = 1e-9


class ConvergenceError(RuntimeError):
    """The solver cannot prove that its answer is a minimiser."""


def certify(gaps: ArrayLike) -> None:
    worst = np.max(gaps)
    if not worst <= MAX_GAP:
        raise ConvergenceError(
            f"no minimiser could be certified: the relative duality gap is {worst:.1e}, above {MAX_GAP:g}. "
            "Raise lam, or remove columns that are almost combinations of the others."
        )


@dataclass(frozen=True, eq=False)
class Fit:
    """A minimiser `coef`. Its `objective` exceeds the least possible by at most `gap` times itself."""

    coef: Array
    objective: float
    gap: float
    names: Names = field(default=None, repr=False)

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
