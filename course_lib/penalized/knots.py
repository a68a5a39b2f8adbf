"""The exact Lasso path, which is linear in lam between its knots."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg.lapack import dgeqrf, dpotrs

from course_lib._inputs import Array, column_names, regression
from course_lib.penalized._active_set import ROUNDING, lengths
from course_lib.penalized.optimality import certificates
from course_lib.penalized.results import ConvergenceError, Path, certify

_TIE = 1e-11


@dataclass(frozen=True, eq=False)
class Knots(Path):
    """`events[k]` says which columns enter ("+bmi") or leave ("-s3") at `lams[k]`, or "" at lam = 0.

    Tied events share a knot and are separated by spaces. Columns without names go by their index.
    """

    events: tuple[str, ...] = ()


def lasso_knots(X: ArrayLike, y: ArrayLike) -> Knots:
    """Every lam at which the support changes, from lambda_max down to 0, and the Lasso there.

    While the support A and its signs s hold, b_A = (X_AᵀX_A)⁻¹(X_Aᵀy − lam·s/2). The next knot is where a
    coefficient reaches zero, or where another column's correlation 2X_jᵀ(y − Xb) reaches ±lam.

    >>> knots = lasso_knots([[1, 0], [0, 1]], [3, -1])
    >>> knots.lams, knots.events
    (array([6., 2., 0.]), ('+0', '+1', ''))
    """
    design, response = regression(X, y)
    columns, names = np.ascontiguousarray(design.T), column_names(X)
    p, norms = len(columns), lengths(columns)
    coef, signs, residual = np.zeros(p), np.zeros(p), response
    lam = 2 * np.abs(columns @ response).max()
    lams, coefs, residuals, supports = [lam], [coef], [residual], []
    for _ in range(100 + 50 * min(design.shape) + p):
        if lam == 0:
            break
        end_coef, end_residual, drift, dual = _segment(columns, coef, residual, signs)
        # On this segment b = end_coef − lam·drift, and the correlations are offset + lam·slope.
        offset, slope = 2 * np.stack([end_residual, dual]) @ design
        noise = 10 * ROUNDING * norms * np.linalg.norm(response)
        side = np.sign(offset)
        enters = (signs == 0) & (np.abs(offset) > noise) & (np.count_nonzero(signs) < len(response))
        leaves = signs * end_coef * norms**2 < -noise
        times = np.zeros(p)
        times[enters] = np.abs(offset[enters]) / np.maximum(1 - (side * slope)[enters], _TIE)
        times[leaves] = end_coef[leaves] / drift[leaves]
        # Settling a tie one column at a time, lowest index first, cannot cycle (Murty's rule).
        tied = times >= lam * (1 - _TIE)
        j = tied.argmax() if tied.any() else times.argmax()
        if not tied.any():
            lam = times[j]
            coef, residual = end_coef - lam * drift, end_residual + lam * dual
            lams.append(lam)
            coefs.append(coef)
            residuals.append(residual)
            supports.append(signs != 0)
        if lam > 0:
            coef[j], signs[j] = 0, 0 if signs[j] else side[j]
    else:
        raise ConvergenceError(
            "the knots cannot be told apart, as columns are almost collinear. Use lasso_path."
        )
    grid, table = np.array(lams), np.array(coefs)
    objectives, gaps = certificates(columns, response, table, np.array(residuals), grid[:, None])
    certify(gaps)
    return Knots(grid, table, objectives, gaps, names, _events(supports, names or tuple(map(str, range(p)))))


def _segment(columns: Array, coef: Array, residual: Array, signs: Array) -> tuple[Array, Array, Array, Array]:
    """Coefficients and residual of least squares on the support, and their rates of change with lam."""
    active = signs.nonzero()[0]
    rows, end_coef, drift = columns[active], coef.copy(), np.zeros(len(coef))
    dual = np.zeros(len(residual))
    if len(active):
        factor = dgeqrf(rows.T)[0][: len(active)]
        # The second pass removes the rounding errors of the first.
        for _ in range(2):
            steps = dpotrs(factor, np.stack([rows @ residual, signs[active] / 2 - rows @ dual], axis=1))[0].T
            end_coef[active] += steps[0]
            drift[active] += steps[1]
            residual, dual = residual - steps[0] @ rows, dual + steps[1] @ rows
    return end_coef, residual, drift, dual


def _events(supports: list[np.ndarray], labels: tuple[str, ...]) -> tuple[str, ...]:
    events, before = [], np.zeros(len(labels), dtype=bool)
    for after in supports:
        events.append(" ".join("-+"[int(after[j])] + labels[j] for j in np.flatnonzero(after != before)))
        before = after
    return (*events, "")
