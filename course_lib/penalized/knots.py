"""The exact Lasso path, which is linear in lam between its knots."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from course_lib._inputs import Array, column_names, regression
from course_lib.penalized._homotopy import compress, descend
from course_lib.penalized.optimality import certificates
from course_lib.penalized.results import Names, Path, certify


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
    weights, top = np.ones(len(columns)), 2 * np.abs(columns @ response).max()
    small = compress(columns, response)
    lams, coefs, residuals = descend(*(small or (columns, response)), weights, 0 * weights, top, 0)
    if small:
        residuals = response - coefs @ columns
    objectives, gaps = certificates(columns, response, coefs, residuals, lams[:, None])
    certify(gaps)
    return Knots(lams, coefs, objectives, gaps, names, _events(coefs, names))


def _events(coefs: Array, names: Names) -> tuple[str, ...]:
    """Between two knots, the support is that of either end."""
    supports = (coefs[:-1] != 0) | (coefs[1:] != 0)
    events: list[list[str]] = [[] for _ in coefs]
    for k, j in zip(*np.diff(supports, axis=0, prepend=False).nonzero(), strict=True):
        events[k].append(("+" if supports[k, j] else "-") + (names[j] if names else str(j)))
    return tuple(map(" ".join, events))
