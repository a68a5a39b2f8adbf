"""The Lasso's path, which is made of straight pieces that meet at knots."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from course_lib._inputs import Array, column_names, regression
from course_lib.penalized._algebra import fewer_rows, interpolate, least_squares
from course_lib.penalized._arguments import penalty_weights
from course_lib.penalized._homotopy import Walk
from course_lib.penalized._screening import Point, Solutions, follow
from course_lib.penalized.linear import lambda_max
from course_lib.penalized.optimality import certificate
from course_lib.penalized.results import Names, Path


@dataclass(frozen=True, eq=False)
class Knots(Path):
    """`events[k]` says which columns enter ("+bmi") or leave ("-s3") at `lams[k]`, or "" at lam = 0.

    Tied events share a knot and are separated by spaces. Columns without names go by their index.
    """

    events: tuple[str, ...] = ()


def lasso_knots(X: ArrayLike, y: ArrayLike) -> Knots:
    """Every lam at which the support changes, from lambda_max down to 0, and the Lasso there.

    From a solution at lam, head straight for least squares on its support A. The correlations of A then fall
    in proportion, so the point a fraction t of the way solves the Lasso at (1 − t)·lam, until the next knot.

    >>> knots = lasso_knots([[1, 0], [0, 1]], [3, -1])
    >>> knots.lams, knots.events
    (array([6., 2., 0.]), ('+0', '+1', ''))
    """
    names, (X, y) = column_names(X), fewer_rows(*regression(X, y))
    walk = Walk(X, np.ones(X.shape[1]), lambda_max(X, y), np.zeros(X.shape[1]), y)
    knots = [(walk.lam, walk.b, walk.residual)]
    while walk.lam > 0:
        # 1. Aim at least squares on A. There, the residual would be `end`, and the correlations 2·products.
        h, end = walk.least_squares()
        products = end.dot(X)
        # 2. On the way, which comes first: a coefficient that reaches zero, or a correlation that reaches ±lam?
        j, when = walk.first_event(h, products)
        # 3. Go that far. This is a knot, where column j leaves A or enters it.
        walk.advance(when, h, end, products)
        walk.enter_or_leave(j, np.sign(products[j]))
        if walk.lam < knots[-1][0]:
            knots.append((walk.lam, walk.b, walk.residual))
    lams, coefs, residuals = map(np.array, zip(*knots, strict=True))
    objectives, gaps = certificate(X, y, coefs, residuals, np.outer(lams, np.ones(X.shape[1])))
    return Knots(lams, coefs, objectives, gaps, names, _events(coefs, names))


def lasso_path(
    X: ArrayLike, y: ArrayLike, lams: ArrayLike | None = None, weights: ArrayLike | None = None
) -> Path:
    """The Lasso at each of `lams`, by default 100 values from lambda_max down to lambda_max / 100.

    With `weights`, the penalty is lam·Σ weights_j |b_j|.
    """
    names, (X, y) = column_names(X), fewer_rows(*regression(X, y))
    weights = penalty_weights(weights, X.shape[1])

    def solve(X: Array, weights: Array, lams: Array, start: Point) -> Solutions:
        # 1. Walk from knot to knot, as `lasso_knots` does, down to the least of `lams`.
        walk = Walk(X, weights, start.lam, start.b, start.scores / 2)
        knots = [(walk.lam, walk.b, walk.residual)]
        while walk.lam > lams[-1]:
            h, end = walk.least_squares()
            products = end.dot(X)
            j, when = walk.first_event(h, products)
            walk.advance(when, h, end, products)
            walk.enter_or_leave(j, np.sign(products[j]))
            knots.append((walk.lam, walk.b, walk.residual))
        # 2. Between two knots, the path is a straight line.
        at, coefs, residuals = map(np.array, zip(*knots, strict=True))
        coefs, residuals = interpolate(at, coefs, lams), interpolate(at, residuals, lams)
        return Solutions(coefs, 2 * residuals, *certificate(X, y, coefs, residuals, np.outer(lams, weights)))

    b = np.zeros(X.shape[1])
    b[weights == 0], residual = least_squares(X[:, weights == 0], y)
    # Most coefficients stay at zero, so `follow` solves on a few columns, then tests the others.
    return follow(X, weights, lams, b, 2 * residual, solve, names)


def _events(coefs: Array, names: Names) -> tuple[str, ...]:
    """Between two knots, the support is that of either end."""
    supports = (coefs[:-1] != 0) | (coefs[1:] != 0)
    events: list[list[str]] = [[] for _ in coefs]
    for k, j in zip(*np.diff(supports, axis=0, prepend=False).nonzero(), strict=True):
        events[k].append(("+" if supports[k, j] else "-") + (names[j] if names else str(j)))
    return tuple(map(" ".join, events))
