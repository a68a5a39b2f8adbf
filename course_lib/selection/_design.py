"""A regression problem put in the form on which every routine of this package works."""

from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral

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


@dataclass(frozen=True)
class Design:
    """Columns of norm 1 (or 0), centred like `y` if there is an intercept: neither changes any RSS."""

    X: Array
    y: Array
    means: Array
    scales: Array
    y_mean: float
    names: tuple[str, ...]
    intercept: bool

    @classmethod
    def of(cls, X: ArrayLike, y: ArrayLike, intercept: bool) -> "Design":
        design, response = regression(X, y)
        table = np.empty((len(design), design.shape[1] + 1), order="F")
        table[:, :-1], table[:, -1] = design, response
        means = table.mean(axis=0) if intercept else np.zeros(table.shape[1])
        table -= means
        with np.errstate(over="ignore"):
            norms = np.sqrt(squared_norms(table.T))
        if not np.isfinite(norms).all():
            raise ValueError("X or y holds values too large to square: change their units")
        flat = norms <= _CONSTANT * np.sqrt(len(table)) * np.abs(means)
        table[:, flat] = 0
        scales = np.where(flat, 1, norms)[:-1]
        table[:, :-1] /= scales
        names = column_names(X) or tuple(f"x{j}" for j in range(design.shape[1]))
        return cls(table[:, :-1], table[:, -1], means[:-1], scales, float(means[-1]), names, bool(intercept))

    @property
    def n(self) -> int:
        return len(self.y)

    @property
    def p(self) -> int:
        return len(self.names)

    @property
    def tss(self) -> float:
        """The RSS of the model with no column."""
        return float(self.y @ self.y)

    @property
    def perfect_rss(self) -> float:
        """Any smaller RSS is a perfect fit blurred by rounding."""
        return max(DEPENDENT**2 * self.tss, float(np.finfo(float).tiny))

    def checked_size(self, max_size: int | None) -> int:
        return self.p if max_size is None else min(whole(max_size, "max_size", 0), self.p)

    def columns(self, model: Model | None, argument: str) -> Columns:
        """The positions of a model's columns, given by name or position. None stands for all of them."""
        if model is None:
            return tuple(range(self.p))
        if isinstance(model, str) or not isinstance(model, Iterable):
            raise ValueError(f"{argument} must be a list of column names or positions, got {model!r}")
        positions = tuple(self._position(column, argument) for column in model)
        if len(set(positions)) < len(positions):
            raise ValueError(f"{argument} lists a column twice")
        return positions

    def _position(self, column: int | str, argument: str) -> int:
        if isinstance(column, str) and self.names.count(column) == 1:
            return self.names.index(column)
        if isinstance(column, Integral) and not isinstance(column, bool) and 0 <= column < self.p:
            return int(column)
        raise ValueError(
            f"{argument} holds {column!r}, which is neither the name of one column of X "
            f"nor a position from 0 to {self.p - 1}"
        )

    def compressed(self) -> tuple[Array, Array]:
        """X and y turned by one rotation into at most p + 1 rows, which keeps every RSS."""
        if self.n <= self.p + 1:
            return self.X, self.y
        triangle = np.asarray(np.linalg.qr(np.column_stack([self.X, self.y]), mode="r"))
        return triangle[:, :-1], triangle[:, -1]


def squared_norms(vectors: Array) -> Array:
    """Along the last axis."""
    return np.vecdot(vectors, vectors)


def project_off(vectors: Array, z: Array) -> Array:
    """The rows of `vectors`, less their projections on z unless z is about 0. Leading axes are batches."""
    square = squared_norms(z)[..., None]
    along = np.vecdot(vectors, z[..., None, :]) / np.where(square > DEPENDENT**2, square, np.inf)
    return vectors - along[..., None] * z[..., None, :]


def pivoted_qr(X: Array) -> tuple[Array, Array, NDArray[np.intp]]:
    """Q, R and an order such that X[:, order] = QR, where Q has one column per dimension of the span."""
    if X.shape[1] == 0:
        return X, np.zeros((0, 0)), np.arange(0)
    Q, R, order = qr(X, mode="economic", pivoting=True, check_finite=False)
    rank = np.count_nonzero(np.abs(R.diagonal()) > DEPENDENT)
    return Q[:, :rank], R[:rank], order


def projection(X: Array, y: Array) -> tuple[Array, int]:
    """The projection of y on the span of the columns, and the dimension of that span."""
    Q = pivoted_qr(X)[0]
    return Q @ (Q.T @ y), Q.shape[1]
