"""Exact search: the best model of each size, or the list of all models."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import accumulate, combinations
from math import comb
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike, NDArray

from course_lib._inputs import Array

from ._branch_and_bound import branch_and_bound
from ._design import DEPENDENT, Columns, Design, pivoted_qr, project_off, squared_norms
from ._enumeration import every_model
from .criteria import CRITERIA, Criterion, Scorer
from .linear_model import LinearFit, fit_columns

if TYPE_CHECKING:
    import pandas as pd

MAX_COLUMNS = 40  # Distinct columns that branch and bound accepts.
MAX_MODELS = 2**21  # Models that may be fitted one by one.
_MAX_BASES = 2_000


@dataclass(frozen=True, eq=False, repr=False)
class Subsets:
    """Models by increasing size: the positions of their `columns`, their `rss` and their dimension `d`.

    `d` is the rank of the columns, plus one for an intercept.
    """

    columns: tuple[Columns, ...]
    rss: Array
    d: NDArray[np.intp]
    _design: Design = field(repr=False)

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
        masks = np.zeros((len(self.columns), self._design.p), dtype=bool)
        for row, model in zip(masks, self.columns, strict=True):
            row[list(model)] = True
        return masks

    def scores(self, criterion: Criterion, sigma2: float | None = None) -> Array:
        """Each model's "r2", "adjusted_r2", "cp", "aic" or "bic", or a function of the arrays (rss, d).

        Cp uses `sigma2`, which defaults to the estimate from all the columns of X.
        """
        return Scorer.of(criterion, self._design, sigma2)(self.rss, self.d)

    def best(self, criterion: Criterion, sigma2: float | None = None) -> LinearFit:
        """The fit of the model that the criterion prefers; the smallest one in case of a tie."""
        scorer = Scorer.of(criterion, self._design, sigma2)
        return fit_columns(self._design, self.columns[np.argmin(scorer.sign * scorer(self.rss, self.d))])

    def table(self, sigma2: float | None = None) -> pd.DataFrame:
        """One row per model, with its RSS and the five criteria."""
        import pandas as pd

        scores = {name: self.scores(name, sigma2) for name in CRITERIA}
        labels = pd.Index([", ".join(model) or "(none)" for model in self.variables], name="variables")
        return pd.DataFrame({"d": self.d, "rss": self.rss, **scores}, index=labels)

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
    design = Design.of(X, y, intercept)
    size = design.checked_size(max_size)
    if size > _listable_size(design.p):
        raise ValueError(
            f"X has {design.p} columns, which make more than {MAX_MODELS:,} models: "
            f"set max_size to at most {_listable_size(design.p)}, or use best_subsets"
        )
    blocks = sorted(every_model(*design.compressed(), size), key=lambda block: block.columns.shape[1])
    rss = np.concatenate([[design.tss], *(block.rss for block in blocks[1:])])
    return Subsets(
        tuple(tuple(model) for block in blocks for model in block.columns.tolist()),
        rss,
        np.concatenate([block.rank for block in blocks]) + design.intercept,
        design,
    )


def best_subsets(
    X: ArrayLike, y: ArrayLike, max_size: int | None = None, *, intercept: bool = True
) -> Subsets:
    """For k = 0, ..., `max_size` (default p), the k columns with the least RSS, besides an intercept.

    The search is exact. Among models of one size every criterion prefers the least RSS, so these few
    models hold the winner of each. Past the rank of X the RSS stays flat and redundant columns fill
    the models.

    Zero and duplicated columns apart, X may have up to `MAX_COLUMNS` columns with few linear relations
    between them. Any other X, with p > n for instance, needs a `max_size` that leaves at most
    `MAX_MODELS` models; otherwise it is refused at once. Near 40 columns, many equally useful ones can
    take half a minute; a search that passes ten million steps stops with an error.

    >>> found = best_subsets([[1, 0], [0, 1], [0, 0]], [2, 3, 1], intercept=False)
    >>> found.columns, found.rss.round(12).tolist()
    (((), (1,), (0, 1)), [14.0, 5.0, 1.0])
    """
    design = Design.of(X, y, intercept)
    size = design.checked_size(max_size)
    distinct = _distinct_columns(design.X)
    listable = min(size, len(distinct)) <= _listable_size(len(distinct))
    if len(distinct) > MAX_COLUMNS and not listable:
        raise _too_large(f"{len(distinct)} distinct columns, more than {MAX_COLUMNS}", len(distinct))

    matrix, response = design.compressed()
    matrix = matrix[:, distinct]
    if 0 < len(distinct) <= MAX_COLUMNS and (bases := _bases(matrix)):
        winners = branch_and_bound(matrix, response, bases, min(size, len(bases[0])))
    elif listable:
        winners = _best_of_every_model(matrix, response, min(size, len(distinct)))
    else:
        raise _too_large("too many linear relations between its columns", len(distinct))

    rss = _refitted_rss(matrix, response, winners)  # The search only has to rank models.
    rss[0] = design.tss  # To the last bit, so that R² is 0 and not -1e-16.
    positions = distinct.tolist()
    columns = [tuple([positions[j] for j in model]) for model in winners]
    redundant = sorted(set(range(design.p)) - set(columns[-1]))[: size + 1 - len(columns)]
    columns += [tuple(sorted([*columns[-1], *redundant[: k + 1]])) for k in range(len(redundant))]
    ranks = np.minimum(np.arange(size + 1), len(winners) - 1)
    return Subsets(tuple(columns), rss[ranks], ranks + design.intercept, design)


def _listable_size(p: int) -> int:
    """The largest size up to which p columns make at most MAX_MODELS models."""
    counts = accumulate(comb(p, k) for k in range(p + 1))
    return next((k - 1 for k, count in enumerate(counts) if count > MAX_MODELS), p)


def _too_large(reason: str, p: int) -> ValueError:
    return ValueError(
        f"X has {reason}: an exact search would take too long. "
        f"Set max_size to at most {_listable_size(p)}, or use stepwise"
    )


def _distinct_columns(X: Array) -> NDArray[np.intp]:
    """The first of each family of equal or opposite columns, zero columns left out."""
    # Copies cast shadows of one length on any fixed direction, so only such columns are compared.
    shadows = np.abs(np.cos(np.arange(len(X)) ** 2) @ X) / np.sqrt(len(X))
    distinct = squared_norms(X.T) > 0
    order = np.argsort(shadows)
    close = order[1:][np.diff(shadows[order]) <= DEPENDENT]
    for j in close[distinct[close]]:
        if distinct[j]:
            alike = np.flatnonzero(distinct & (np.abs(shadows - shadows[j]) <= DEPENDENT))
            gaps = squared_norms(project_off(X.T[alike], X[:, j]))
            distinct[alike[gaps <= DEPENDENT**2][1:]] = False
    return np.flatnonzero(distinct)


def _refitted_rss(X: Array, y: Array, models: list[Columns]) -> Array:
    """The RSS of models of sizes 0, 1, 2, ...: the squared diagonal entry of R at y, in [X_m, y] = QR."""
    # Padding with zeros gives all the tables one shape, and a perfect fit its diagonal entry.
    vectors = np.zeros((X.shape[1] + 2, len(y) + 1))
    vectors[:-2, :-1], vectors[-2, :-1] = X.T, y
    picks = np.array([(*model, -2) + (-1,) * (len(models[-1]) - len(model)) for model in models])
    packed, sizes = np.linalg.qr(vectors[picks].transpose(0, 2, 1), mode="raw")[0], np.arange(len(models))
    return packed[sizes, sizes, sizes] ** 2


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


def _best_of_every_model(X: Array, y: Array, max_size: int) -> list[Columns]:
    """The best model with independent columns, for each size that has one."""
    best: dict[int, tuple[float, Columns]] = {}
    for block in every_model(X, y, max_size):
        size = block.columns.shape[1]
        rss = np.where(block.rank == size, block.rss, np.inf)
        if rss.min() < best.get(size, (np.inf,))[0]:
            best[size] = rss.min(), tuple(block.columns[rss.argmin()].tolist())
    return [best[size][1] for size in range(len(best))]
