"""The lengths of signals that a wavelet routine can use."""

import numpy as np
from numpy.typing import ArrayLike

from course_lib._inputs import Array, finite, whole


def signals(values: ArrayLike, name: str) -> Array:
    """One signal, or a batch of signals along the last axis."""
    array = finite(values, name)
    if array.ndim == 0 or array.size == 0:
        raise ValueError(f"{name} must be a non-empty vector, or a batch of them; got shape {array.shape}")
    return array


def halvings(n: int, depth: int | None, name: str = "depth") -> int:
    """`depth`, checked against a signal of length `n`; by default, as many halvings as `n` allows."""
    most = (n & -n).bit_length() - 1
    if depth is not None:
        return whole(depth, f"{name}, for a signal of length {n},", 0, most)
    if most == 0:
        raise ValueError(
            f"a signal lies along the last axis and needs an even length, best a power of 2; got {n}"
        )
    return most


def extended(y: Array, depth: int | None) -> Array:
    """`y`, made long enough to be halved `depth` times; by default, down to one number."""
    n = y.shape[-1]
    most = (n - 1).bit_length()
    block = 2 ** (most if depth is None else whole(depth, f"depth, for a signal of length {n},", 0, most))
    missing, mirror = -n % block, y[..., ::-1]
    # On the circle each end of y meets its own mirror image, so any new jump is as far from y as can be.
    return np.concatenate(
        [y, mirror[..., : missing - missing // 2], mirror[..., n - missing // 2 :]], axis=-1
    )
