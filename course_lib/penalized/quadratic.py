"""The Lasso given by a Gram matrix, as when a density is estimated on a dictionary."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg.lapack import dpotrf, dtrtrs

from course_lib._inputs import Array, column_names, finite
from course_lib.penalized._arguments import coefficients, penalties
from course_lib.penalized.linear import lasso
from course_lib.penalized.optimality import worst_violation
from course_lib.penalized.results import MAX_GAP, ConvergenceError, Fit

# A Gram matrix holds squares, so it cannot tell apart columns that differ by less than this.
_BLUR = 1e-7


def quadratic_lasso(gram: ArrayLike, b: ArrayLike, lam: ArrayLike) -> Fit:
    """A minimiser of ½βᵀGβ − bᵀβ + Σ lam_j |β_j|, for a positive semi-definite G = `gram`.

    With G = RᵀR and b = Rᵀy, this is half the Lasso's criterion at 2·lam, up to a constant. The fit's `gap`
    is here its worst violation of the optimality conditions, over ‖b‖∞.

    >>> quadratic_lasso(np.eye(2), [3, 0.5], lam=1).coef.round(9)
    array([2., 0.])
    """
    G, b = _checked(gram, b)
    lam, beta, fits = penalties(lam, len(b)), np.zeros(len(b)), []
    diagonal = np.where(G.diagonal() > 0, G.diagonal(), G.diagonal().max() or 1)
    # A little more diagonal makes R invertible. It only draws β towards its last value, so repeating undoes it.
    for step, damping in enumerate(np.repeat([1e-10, 1e-12, 1e-13, 1e-14], 15)):
        R, failed = dpotrf(G + np.diag(damping * diagonal))
        if failed and not step:
            raise ValueError("gram must be positive semi-definite, but it has a negative eigenvalue")
        if failed:
            break
        y = R @ beta + dtrtrs(R, b - G @ beta, trans=1)[0]
        beta = lasso(R, y, 2 * lam, start=beta).coef
        gap = worst_violation(b - G @ beta, beta, lam) / (quadratic_lambda_max(b) or 1)
        fits.append(Fit(beta, _objective(G, b, beta, lam), gap, column_names(gram)))
        if gap <= MAX_GAP / 10:
            break
    if (best := min(fits, key=lambda fit: fit.gap)).gap <= _BLUR:
        return best
    raise ConvergenceError(
        "no minimiser could be certified. With a singular gram there may be none: raise lam."
    )


def quadratic_lambda_max(b: ArrayLike) -> float:
    """‖b‖∞, the least lam at which `quadratic_lasso` is zero."""
    return float(np.abs(finite(b, "b", 1)).max(initial=0))


def quadratic_objective(gram: ArrayLike, b: ArrayLike, coef: ArrayLike, lam: ArrayLike) -> float:
    """½βᵀGβ − bᵀβ + Σ lam_j |β_j| at β = `coef`."""
    G, linear = _checked(gram, b)
    return _objective(G, linear, coefficients(coef, len(linear)), penalties(lam, len(linear)))


def _objective(G: Array, b: Array, beta: Array, penalty: Array) -> float:
    return float(beta @ G @ beta / 2 - b @ beta + penalty @ np.abs(beta))


def _checked(gram: ArrayLike, b: ArrayLike) -> tuple[Array, Array]:
    G, linear = finite(gram, "gram", 2), finite(b, "b", 1)
    if G.shape != (len(linear),) * 2 or not G.size:
        raise ValueError(
            f"gram must be square, with one row per value of b ({len(linear)}); got shape {G.shape}"
        )
    if (G - G.T).max() > 1e-10 * np.abs(G.diagonal()).max():
        raise ValueError("gram must be symmetric")
    return G, linear
