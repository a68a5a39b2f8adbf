"""Small numbers for drills, and the sets and winners that they lead to."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike, NDArray


def one_of(rng: Generator, *values: float) -> float:
    return values[rng.integers(len(values))]


def signed(rng: Generator, count: int, largest: int) -> NDArray[np.int64]:
    """Whole numbers of distinct sizes, from 1 to `largest`, with random signs."""
    return (rng.permutation(largest)[:count] + 1) * rng.choice([-1, 1], count)


def labelled(positions: Iterable[int]) -> frozenset[int]:
    return frozenset(int(position) + 1 for position in positions)


def where(mask: ArrayLike) -> frozenset[int]:
    return labelled(np.flatnonzero(mask))


def has_clear_least(values: ArrayLike) -> bool:
    least, second = np.sort(values)[:2]
    return bool(second - least >= 1e-6)


def winner(values: NDArray[np.number], first: int = 1) -> tuple[int, float]:
    """The label of the least value, where labels start at `first`, and that value."""
    return int(values.argmin()) + first, float(values.min())


def first_dip(values: Sequence[float] | NDArray[np.number]) -> int:
    """Where one stops who goes on only while the values fall."""
    return next((i for i in range(len(values) - 1) if values[i + 1] >= values[i]), len(values) - 1)
