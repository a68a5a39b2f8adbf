"""A regression problem put in the form on which every routine of this package works."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.linalg import qr

from course_lib._inputs import Array, column_names, regression, whole

Model = Iterable[int | str]
Columns = tuple[int, ...]

# A unit vector this close to the span of other columns counts as lying in it.
DEPENDENT = 1e-9
# Centring a constant vector leaves rounding errors below this share of its norm.
_CONSTANT = 1e-14


class Design:
    """Columns of norm 1 (or 0), centred like `y` if there is an intercept: neither changes any RSS."""

    def __init__(self, X: ArrayLike, y: ArrayLike, intercept: bool) -> None:
        table = np.asfortranarray(np.column_stack(regression(X, y)))  # So stored, columns sum accurately.
        self.n, self.p, self.intercept = len(table), table.shape[1] - 1, bool(intercept)
        self.names = column_names(X) or tuple(f"x{j}" for j in range(self.p))
        means = table.mean(axis=0) if intercept else np.zeros(self.p + 1)
        table -= means
        norms = np.sqrt(np.einsum("ij,ij->j", table, table))
        if not np.isfinite(norms).all():
            raise ValueError("X or y holds values too large to square: change their units")
        flat = norms <= _CONSTANT * np.sqrt(self.n) * np.abs(means)
        table[:, flat] = 0
        self.means, self.y_mean, self.scales = means[:-1], float(means[-1]), np.where(flat, 1, norms)[:-1]
        self.X, self.y = table[:, :-1] / self.scales, table[:, -1].copy()
        self.tss = float(self.y @ self.y)  # The RSS of the model with no column.
        # Any smaller RSS is a perfect fit blurred by rounding.
        self.perfect_rss = max(DEPENDENT**2 * self.tss, float(np.finfo(float).tiny))

    def projection(self, columns: Iterable[int]) -> tuple[Array, int]:
        """The projection of y on a model, and the dimension of that model, intercept included."""
        Q = pivoted_qr(self.X[:, list(columns)])[0]
        return Q @ (Q.T @ self.y), Q.shape[1] + self.intercept

    @cached_property
    def full_variance(self) -> float:
        """σ̂² = RSS / (n − d), in the model with all the columns."""
        fitted, d = self.projection(range(self.p))
        if (rss := float(squared_norms(self.y - fitted))) <= self.perfect_rss:
            raise ValueError("sigma2 is needed for Cp: the full model fits y perfectly, so it gives none")
        return rss / (self.n - d)

    def checked_size(self, max_size: int | None) -> int:
        return self.p if max_size is None else min(whole(max_size, "max_size", 0), self.p)

    def columns(self, model: Model | None, argument: str) -> Columns:
        """The positions of a model's columns, given by name or position. None stands for all of them."""
        if model is None:
            return tuple(range(self.p))
        if isinstance(model, str) or not isinstance(model, Iterable):
            raise ValueError(f"{argument} must be a list of column names or positions, got {model!r}")
        positions = []
        for column in model:
            is_name = isinstance(column, str) and self.names.count(column) == 1
            j = self.names.index(column) if is_name else column
            if isinstance(j, bool) or not isinstance(j, int | np.integer) or not 0 <= j < self.p:
                allowed = f"the name of one column of X nor a position from 0 to {self.p - 1}"
                raise ValueError(f"{argument} holds {column!r}, which is neither {allowed}")
            positions.append(int(j))
        if len(set(positions)) < len(positions):
            raise ValueError(f"{argument} lists a column twice")
        return tuple(positions)

    def compressed(self) -> tuple[Array, Array]:
        """X and y turned by one rotation into at most p + 1 rows, which keeps every RSS."""
        if self.n <= self.p + 1:
            return self.X, self.y
        triangle = np.asarray(np.linalg.qr(np.column_stack([self.X, self.y]), mode="r"))
        return triangle[:, :-1], triangle[:, -1]


def squared_norms(vectors: Array) -> Array:
    """Along the last axis."""
    return np.vecdot(vectors, vectors)


def pivoted_qr(X: Array) -> tuple[Array, Array, NDArray[np.intp]]:
    """Q, R and an order such that X[:, order] = QR, where Q has one column per dimension of the span."""
    if X.size == 0:
        return X[:, :0], np.zeros((0, 0)), np.arange(0)
    Q, R, order = qr(X, mode="economic", pivoting=True, check_finite=False)
    rank = np.count_nonzero(np.abs(R.diagonal()) > DEPENDENT)
    return Q[:, :rank], R[:rank], order
