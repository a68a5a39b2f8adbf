"""Exact search: the best model of each size, or the list of all models."""

from __future__ import annotations

from copy import deepcopy
from dataclasses import dataclass
from itertools import accumulate, chain, combinations
from math import comb
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike, NDArray

from course_lib._inputs import Array

from ._branch_and_bound import branch_and_bound
from ._design import DEPENDENT, Columns, Design, pivoted_qr, squared_norms
from .criteria import CRITERIA, Criterion, preferred, scores
from .linear_model import LinearFit, least_squares

if TYPE_CHECKING:
    import pandas as pd

MAX_COLUMNS = 40  # Distinct columns that branch and bound accepts.
MAX_MODELS = 2**21  # Models that may be fitted one by one.
_MAX_BASES = 2_000
_NUMBERS = 100_000  # Held at a time while models are fitted one by one.


@dataclass(frozen=True, eq=False, repr=False)
class Subsets:
    """Models by increasing size: the positions of their `columns`, their `rss` and their dimension `d`.

    `d` is the rank of the columns, plus one for an intercept.
    """

    columns: tuple[Columns, ...]
    rss: Array
    d: NDArray[np.intp]
    _design: Design
    _data: tuple[ArrayLike, ArrayLike]

    @property
    def names(self) -> tuple[str, ...]:
        """The names of all the columns of X."""
        return self._design.names

    @property
    def variables(self) -> list[tuple[str, ...]]:
        """The names of each model's columns."""
        return [tuple(self.names[j] for j in model) for model in self.columns]

    @property
    def masks(self) -> NDArray[np.bool_]:
        """One row per model, true at its columns."""
        return np.array([[j in model for j in range(self._design.p)] for model in self.columns])

    def scores(self, criterion: Criterion, sigma2: float | None = None) -> Array:
        """Each model's "r2", "adjusted_r2", "cp", "aic" or "bic", or a function of the arrays (rss, d).

        Cp uses `sigma2`, which defaults to the estimate from all the columns of X.
        """
        return scores(criterion, self._design, self.rss, self.d, sigma2)

    def best(self, criterion: Criterion, sigma2: float | None = None) -> LinearFit:
        """The fit of the model that the criterion prefers; the smallest one in case of a tie."""
        model = self.columns[preferred(criterion, self.scores(criterion, sigma2))]
        return least_squares(*self._data, model, intercept=self._design.intercept)

    def table(self, sigma2: float | None = None) -> pd.DataFrame:
        """One row per model, with its RSS and the five criteria."""
        import pandas as pd

        criteria = {name: self.scores(name, sigma2) for name in CRITERIA}
        labels = pd.Index([", ".join(model) or "(none)" for model in self.variables], name="variables")
        return pd.DataFrame({"d": self.d, "rss": self.rss, **criteria}, index=labels)

    def __repr__(self) -> str:
        return f"Subsets({len(self.rss)} models of 0 to {len(self.columns[-1])} columns; see .table())"


def all_subsets(
    X: ArrayLike, y: ArrayLike, max_size: int | None = None, *, intercept: bool = True
) -> Subsets:
    """Every model of at most `max_size` columns, by size and then in lexicographic order.

    More than `MAX_MODELS` models are refused.

    >>> all_subsets([[1, 0], [0, 1], [0, 0]], [3, 2, 1], intercept=False).rss.round(12).tolist()
    [14.0, 5.0, 10.0, 1.0]
    """
    design = Design(X, y, intercept)
    size = design.checked_size(max_size)
    if size > _listable_size(design.p):
        raise ValueError(
            f"X has {design.p} columns, which make more than {MAX_MODELS:,} models: "
            f"set max_size to at most {_listable_size(design.p)}, or use best_subsets"
        )
    matrix, response = design.compressed()  # Fewer rows, and the same RSS for every model.
    # For each k, list the models of k columns and fit them.
    models, rss, ranks = zip(*(_fit_every_model(matrix, response, k) for k in range(size + 1)), strict=True)
    rss[0][0] = design.tss  # To the last bit, so that R² is 0 and not -1e-16.
    columns = tuple(tuple(model) for of_one_size in models for model in of_one_size.tolist())
    d = np.concatenate(ranks) + design.intercept
    return Subsets(columns, np.concatenate(rss), d, design, deepcopy((X, y)))


def best_subsets(
    X: ArrayLike, y: ArrayLike, max_size: int | None = None, *, intercept: bool = True
) -> Subsets:
    """For k = 0, ..., `max_size` (default p), the k columns with the least RSS, besides an intercept.

    The search, by branch and bound, is exact: dropping columns can only raise the RSS, so one poor model rules
    out all its subsets unseen. Among models of one size every criterion prefers the least RSS, so these few
    models hold the winner of each. Past the rank of X the RSS stays flat and redundant columns fill the models.

    Zero and duplicated columns apart, X may have up to `MAX_COLUMNS` columns with few linear relations
    between them. Any other X, with p > n for instance, needs a `max_size` that leaves at most
    `MAX_MODELS` models; otherwise it is refused at once. Near 40 columns, many equally useful ones can
    take half a minute; a search that passes ten million steps stops with an error.

    >>> found = best_subsets([[1, 0], [0, 1], [0, 0]], [2, 3, 1], intercept=False)
    >>> found.columns, found.rss.round(12).tolist()
    (((), (1,), (0, 1)), [14.0, 5.0, 1.0])
    """
    design = Design(X, y, intercept)
    size = design.checked_size(max_size)
    matrix, response = design.compressed()  # Fewer rows, and the same RSS for every model.
    distinct = _distinct_columns(matrix)
    matrix, p = matrix[:, distinct], len(distinct)

    # Search down from the full model. If its columns are dependent, start from each basis of it instead.
    if 0 < p <= MAX_COLUMNS and (bases := _bases(matrix)):
        winners, rss = branch_and_bound(matrix, response, bases, min(size, len(bases[0])))
    elif min(size, p) <= _listable_size(p):
        winners, rss = _best_of_every_model(matrix, response, min(size, p))
    else:
        reason = f"{p} distinct columns, more than {MAX_COLUMNS}"
        raise ValueError(
            f"X has {reason if p > MAX_COLUMNS else 'too many linear relations between its columns'}: an exact "
            f"search would take too long. Set max_size to at most {_listable_size(p)}, or use stepwise"
        )

    rss[0] = design.tss  # To the last bit, so that R² is 0 and not -1e-16.
    columns = [tuple(distinct[j] for j in model) for model in winners]
    # Past the rank, fill the models with redundant columns.
    for j in sorted(set(range(design.p)) - set(columns[-1]))[: size + 1 - len(columns)]:
        columns.append(tuple(sorted([*columns[-1], j])))
    ranks = np.minimum(np.arange(size + 1), len(winners) - 1)
    return Subsets(tuple(columns), rss[ranks], ranks + design.intercept, design, deepcopy((X, y)))


def _fit_every_model(X: Array, y: Array, size: int) -> tuple[NDArray[np.intp], Array, NDArray[np.intp]]:
    """The models of one size, as rows, with their RSS and their ranks. Gram-Schmidt runs on many at once."""
    p, vectors = X.shape[1], np.vstack([X.T, y])
    count, batch = comb(p, size), 1 + _NUMBERS // (len(y) * (size + 1))
    models = np.fromiter(chain.from_iterable(combinations(range(p), size)), np.intp).reshape(count, size)
    rss, ranks = np.empty(count), np.zeros(count, dtype=np.intp)
    for some in (slice(start, start + batch) for start in range(0, count, batch)):
        residuals = vectors[np.insert(models[some], size, p, axis=1)]  # Each model's columns, then y.
        for _ in range(size):
            z, others = residuals[:, :1], residuals[:, 1:]
            is_new = (square := squared_norms(z)) > DEPENDENT**2
            ranks[some] += is_new[:, 0]
            residuals = others - (np.vecdot(others, z) / np.where(is_new, square, np.inf))[..., None] * z
        rss[some] = squared_norms(residuals[:, 0])
    # With nearly equal columns, rounding can pass for one more dimension than X has.
    return models, rss, np.minimum(ranks, len(pivoted_qr(X)[1]))


def _best_of_every_model(X: Array, y: Array, max_size: int) -> tuple[list[Columns], Array]:
    """The best model with independent columns, and its RSS, for each size that has one."""
    winners, least = [], []
    for size in range(max_size + 1):
        models, rss, ranks = _fit_every_model(X, y, size)
        if ranks.max() < size:
            break
        best = np.where(ranks == size, rss, np.inf).argmin()
        winners.append(tuple(models[best].tolist()))
        least.append(rss[best])
    return winners, np.array(least)


def _listable_size(p: int) -> int:
    """The largest size up to which p columns make at most MAX_MODELS models."""
    counts = accumulate(comb(p, k) for k in range(p + 1))
    return next((k - 1 for k, count in enumerate(counts) if count > MAX_MODELS), p)


def _distinct_columns(X: Array) -> list[int]:
    """The first of each family of equal or opposite columns, zero columns left out."""
    rows = np.rint(X.T / DEPENDENT).astype(np.int64)
    first: dict[bytes, int] = {}
    for j in np.flatnonzero(rows.any(axis=1)).tolist():
        first.setdefault(max(rows[j].tobytes(), (-rows[j]).tobytes()), j)
    return list(first.values())


def _bases(X: Array) -> list[Columns]:
    """Every largest set of independent columns, or none if they are too many to list.

    Each size up to the rank has a best model with independent columns, which lies within one of them.
    """
    _, R, order = pivoted_qr(X)
    rank, p = R.shape
    if rank == p:
        return [tuple(range(p))]
    relations = np.linalg.solve(R[:, :rank], R[:, rank:])
    involved = [*order[:rank][np.abs(relations).max(axis=1) > DEPENDENT], *order[rank:]]
    if comb(len(involved), p - rank) > _MAX_BASES:
        return []
    candidates = (tuple(j for j in range(p) if j not in out) for out in combinations(involved, p - rank))
    return [basis for basis in candidates if len(pivoted_qr(X[:, basis])[1]) == rank]
