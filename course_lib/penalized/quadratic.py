"""The Lasso given by a Gram matrix, as when a density is estimated on a dictionary."""

import numpy as np
from numpy.typing import ArrayLike

from course_lib._inputs import Array, column_names, finite
from course_lib.penalized._active_set import ActiveSet
from course_lib.penalized._arguments import coefficients, penalties
from course_lib.penalized.optimality import worst_violation
from course_lib.penalized.results import MAX_GAP, ConvergenceError, Fit

_LEAST_EIGENVALUE = 1e-10


def quadratic_lasso(gram: ArrayLike, b: ArrayLike, lam: ArrayLike) -> Fit:
    """A minimiser of ½βᵀGβ − bᵀβ + Σ lam_j |β_j|, for a positive semi-definite G = `gram`.

    With G = RᵀR and b = Rᵀy, this is half the Lasso's criterion at 2·lam, up to a constant. The fit's `gap`
    is here its worst violation of the optimality conditions, over ‖b‖∞.

    >>> quadratic_lasso(np.eye(2), [3, 0.5], lam=1).coef.round(9)
    array([2., 0.])
    """
    G, linear = _checked(gram, b)
    penalty = penalties(lam, len(linear))
    scales = np.sqrt(np.where(G.diagonal() > 0, G.diagonal(), 1))
    eigenvalues, vectors = np.linalg.eigh(G / np.outer(scales, scales))
    if eigenvalues[0] < -1e-10 * abs(eigenvalues[-1]):
        raise ValueError("gram must be positive semi-definite, but it has a negative eigenvalue")
    # Small eigenvalues are raised so that R is invertible. Centring that change on the last answer undoes it.
    roots = np.sqrt(np.maximum(eigenvalues, _LEAST_EIGENVALUE))
    columns, coef = scales[:, None] * vectors * roots, np.zeros(len(linear))
    for _ in range(50):
        y = coef @ columns + ((linear - G @ coef) / scales) @ vectors / roots
        coef = ActiveSet(columns, y, coef).solve(penalty)
        gap = worst_violation(linear - G @ coef, coef, penalty) / (quadratic_lambda_max(linear) or 1)
        if gap <= MAX_GAP / 10:
            return Fit(coef, quadratic_objective(G, linear, coef, penalty), gap, column_names(gram))
    raise ConvergenceError(
        "no minimiser could be certified. With a singular gram there may be none: raise lam."
    )


def quadratic_lambda_max(b: ArrayLike) -> float:
    """‖b‖∞, the least lam at which `quadratic_lasso` is zero."""
    return float(np.abs(finite(b, "b", 1)).max(initial=0))


def quadratic_objective(gram: ArrayLike, b: ArrayLike, coef: ArrayLike, lam: ArrayLike) -> float:
    """½βᵀGβ − bᵀβ + Σ lam_j |β_j| at β = `coef`."""
    G, linear = _checked(gram, b)
    beta = coefficients(coef, len(linear))
    return float(beta @ G @ beta / 2 - linear @ beta + penalties(lam, len(beta)) @ np.abs(beta))


def _checked(gram: ArrayLike, b: ArrayLike) -> tuple[Array, Array]:
    G, linear = finite(gram, "gram", 2), finite(b, "b", 1)
    if G.shape != (len(linear),) * 2 or not G.size:
        raise ValueError(
            f"gram must be square, with one row per value of b ({len(linear)}); got shape {G.shape}"
        )
    if np.abs(G - G.T).max() > 1e-10 * np.abs(G).max():
        raise ValueError("gram must be symmetric")
    return (G + G.T) / 2, linear
