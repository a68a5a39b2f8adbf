"""The mean of random curves on [0, 1], from noisy values on a regular grid.

`Y` has one row per curve and one column per point of `grid(p)`: Y[i, j − 1] is curve i at t_j = j/p, plus
noise. There is no column for t = 0. Each estimator is evaluated at the points `t`, of any shape.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from course_lib._inputs import Array, finite, matrix, whole

# basis(t, D) holds φ_1(t), ..., φ_D(t) along a new last axis.
Basis = Callable[[Array, int], Array]


def grid(p: int) -> Array:
    """The points t_j = j/p, for j = 1, ..., p.

    >>> grid(4).tolist()
    [0.25, 0.5, 0.75, 1.0]
    """
    return np.arange(1, whole(p, "p", 1) + 1) / p


def step_function(heights: ArrayLike, t: ArrayLike) -> Array:
    """The function equal to the j-th of the p `heights` on [t_(j−1), t_j), and to the last at t = 1.

    >>> step_function([5, 7], [0, 0.4, 0.5, 1]).tolist()
    [5.0, 5.0, 7.0, 7.0]
    """
    levels = finite(heights, "heights", 1)
    if not levels.size:
        raise ValueError("heights is empty")
    return levels[np.searchsorted(grid(len(levels))[:-1], _points(t), side="right")]


def step_mean(Y: ArrayLike, t: ArrayLike) -> Array:
    """The step estimator: on [t_(j−1), t_j), the average of the observations at the right end, t_j.

    >>> step_mean([[1, 10], [3, 20]], [0.25, 0.75]).tolist()
    [2.0, 15.0]
    """
    return step_function(matrix(Y, "Y").mean(axis=0), t)


def fourier_basis(t: ArrayLike, D: int) -> Array:
    """The first D of 1, √2 cos 2πt, √2 sin 2πt, √2 cos 4πt, ..., along a new last axis.

    They are orthonormal in L²([0, 1]). If D < p, they are also orthonormal for the mean over `grid(p)`.
    """
    frequencies = np.arange(1, whole(D, "D", 1) // 2 + 1)
    angles = 2 * np.pi * _points(t)[..., None] * frequencies
    values = np.ones((*angles.shape[:-1], D))
    values[..., 1::2] = np.sqrt(2) * np.cos(angles)
    values[..., 2::2] = np.sqrt(2) * np.sin(angles[..., : (D - 1) // 2])
    return values


def projection_coefficients(Y: ArrayLike, D: int, basis: Basis = fourier_basis) -> Array:
    """The m that minimises Σ_i Σ_j (Y_ij − Σ_k m_k φ_k(t_j))², over D coefficients.

    Up to a constant, the sum is n times the same criterion for the averages of the columns. The D functions
    must be linearly independent on the grid, or the minimiser would not be unique.

    >>> projection_coefficients([[1, 10], [3, 20]], D=1).round(9).tolist()
    [8.5]
    """
    averages = matrix(Y, "Y").mean(axis=0)
    p = len(averages)
    if whole(D, "D", 1) > p:
        raise ValueError(f"D must be at most the number of grid points, {p}; got {D}")
    design = finite(basis(grid(p), D), "basis(t, D)")
    if design.shape != (p, D):
        raise ValueError(f"basis(t, D) must have shape {(p, D)}, got {design.shape}")
    coefficients, _, rank, _ = np.linalg.lstsq(design, averages, rcond=1e-10)
    if rank < D:
        raise ValueError(f"the first D = {D} functions of basis are linearly dependent on the grid")
    return np.asarray(coefficients, dtype=np.float64)


def projection_mean(Y: ArrayLike, t: ArrayLike, D: int, basis: Basis = fourier_basis) -> Array:
    """The projection estimator Σ_k m_k φ_k(t), where m is `projection_coefficients(Y, D, basis)`."""
    coefficients = projection_coefficients(Y, D, basis)
    return basis(_points(t), D) @ coefficients


def _points(t: ArrayLike) -> Array:
    points = finite(t, "t")
    if ((points < 0) | (points > 1)).any():
        raise ValueError(f"t must lie in [0, 1], got values from {points.min():g} to {points.max():g}")
    return points
