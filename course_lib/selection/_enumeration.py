"""The RSS of every model up to a given size, by Gram-Schmidt shared between models that start alike."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from course_lib._inputs import Array

from ._design import DEPENDENT, squared_norms

_NUMBERS = 200_000  # Held per array, which bounds the memory used.


class Block(NamedTuple):
    """Models of one size, one per row."""

    columns: NDArray[np.intp]
    rank: NDArray[np.intp]
    rss: Array


def every_model(X: Array, y: Array, max_size: int) -> Iterator[Block]:
    """All models of at most `max_size` columns of X, whose norms are 1 or 0."""
    vectors = np.ascontiguousarray(X.T)

    def grow(models: Block, bases: Array, residuals: Array) -> Iterator[Block]:
        """These models, then all that extend them by later columns. `bases` are orthonormal or zero."""
        yield models
        size = models.columns.shape[1]
        if size == max_size:
            return
        last = models.columns.max(axis=1, initial=-1)
        parents, added = np.nonzero(last[:, None] < np.arange(len(vectors)))
        step = max(1, _NUMBERS // (len(y) * (size + 1)))
        for start in range(0, len(parents), step):
            parent, column = parents[start : start + step], added[start : start + step]
            basis, new = bases[parent], vectors[column][:, None]
            for _ in range(2):  # A second pass restores the orthogonality that rounding loses.
                new = new - new @ basis.transpose(0, 2, 1) @ basis
            norm = np.sqrt(squared_norms(new[:, 0]))
            independent = norm > DEPENDENT
            unit = new[:, 0] / np.where(independent, norm, np.inf)[:, None]
            residual = residuals[parent] - unit * np.vecdot(unit, residuals[parent])[:, None]
            columns = np.column_stack([models.columns[parent], column])
            longer = Block(columns, models.rank[parent] + independent, squared_norms(residual))
            yield from grow(longer, np.concatenate([basis, unit[:, None]], axis=1), residual)

    empty = Block(np.zeros((1, 0), dtype=np.intp), np.zeros(1, dtype=np.intp), np.array([y @ y]))
    return grow(empty, np.zeros((1, 0, len(y))), y[None])
