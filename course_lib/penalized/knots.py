"""The Lasso's path, which is made of straight pieces that meet at knots."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from course_lib._inputs import Array, column_names, regression
from course_lib.penalized._algebra import ROUNDING, Basis, fewer_rows, interpolate, least_squares, lengths
from course_lib.penalized._arguments import weighted
from course_lib.penalized._screening import Screen
from course_lib.penalized.linear import lambda_max
from course_lib.penalized.optimality import certificate
from course_lib.penalized.results import ConvergenceError, Names, Path

# A correlation this near its bound, relative to that bound, has reached it.
_TIE = 1e-11
# It stands for zero in a denominator, so a level above _NOW·lam means that no distance is left to go.
_TINY, _NOW = 1e-150, 1e100


@dataclass(frozen=True, eq=False)
class Knots(Path):
    """`events[k]` says which columns enter ("+bmi") or leave ("-s3") at `lams[k]`, or "" at lam = 0.

    Tied events share a knot and are separated by spaces. Columns without names go by their index.
    """

    events: tuple[str, ...] = ()


def lasso_knots(X: ArrayLike, y: ArrayLike) -> Knots:
    """Every lam at which the support changes, from lambda_max down to 0, and the Lasso there.

    At a knot, let A be the support, with the column that enters there and without the one that leaves. Head
    straight for least squares on A. The correlations of A then fall in proportion, so the point a fraction t
    of the way solves the Lasso at (1 − t)·lam, until the next knot.

    >>> knots = lasso_knots([[1, 0], [0, 1]], [3, -1])
    >>> knots.lams, knots.events
    (array([6., 2., 0.]), ('+0', '+1', ''))
    """
    names, (X, y) = column_names(X), fewer_rows(*regression(X, y))
    zero, ones = np.zeros(X.shape[1]), np.ones(X.shape[1])
    # At lambda_max, b = 0 is a solution. From there, `walk` finds each knot from the one before.
    lams, coefs, residuals = walk(X, ones, lambda_max(X, y), zero, y, stop=0)
    objectives, gaps = certificate(X, y, coefs, residuals, np.outer(lams, ones))
    return Knots(lams, coefs, objectives, gaps, names, _events(coefs, names))


def walk(X: Array, weights: Array, lam: float, b: Array, residual: Array, stop: float) -> Iterator[Array]:
    """The penalties, coefficients and residuals at the knots, from the solution `b` at `lam` down past `stop`."""
    knots, ties, noise = [(lam, b, residual)], _TIE * weights, 2 * ROUNDING * lengths(X)
    u = 2 * residual @ X / (lam or 1)  # The correlations over lam, which stay within ±weights.
    signs = np.sign(b * weights)  # An unpenalised column has no sign to keep, and enters when it is of use.
    support = Basis(X, signs.nonzero()[0], residual)
    for _ in range(100 + 50 * sum(X.shape)):
        if lam <= stop:
            return map(np.array, zip(*knots, strict=True))
        # 1. Least squares on the support A is b_A + h. It has the residual r_end and the correlations c_end.
        A, (h, r_end, length) = support.A, support.regress(residual)
        b_A, c_end = b[A], (2 * r_end).dot(X)
        # 2. A fraction t of the way there, the penalty is (1 − t)·lam, and u has gained c_end / level, where
        #    level = lam·(1 − t)/t falls from ∞ to 0. Find the level at which each u_j reaches ±weights_j, and
        #    at which each coefficient of A reaches zero. The highest level is the next knot.
        levels, room = np.abs(c_end), weights - np.sign(c_end) * u
        levels[levels <= length * noise], room[room <= ties] = 0, _TINY
        levels /= room
        levels[A] = -lam * signs[A] * (b_A + h) / (np.abs(b_A) + _TINY)
        j = levels.argmax()
        level = max(float(levels[j]), 0)
        # 3. Go to that knot. If we are already there, take the first column that is due: that rule cannot cycle.
        if level > _NOW * lam:
            j = (levels > _NOW * lam).argmax()
        else:
            t, rest, b = lam / (lam + level), level / (lam + level), b.copy()
            moved = b_A + t * h
            moved[np.abs(moved) <= ROUNDING * np.abs(b_A)] = 0
            b[A], residual, u = moved, rest * residual + t * r_end, u + c_end / (level or 1)
            lam *= min(rest, 1 - 1e-15)  # Twin columns can trade places faster than lam has digits to show.
            knots.append((lam, b, residual))
        # 4. Column j leaves A, or else enters it with the sign of its correlation.
        if signs[j]:
            signs[j] = 0
            support.remove(j)
        elif lam:
            signs[j] = np.sign(c_end[j] * weights[j])
            support.add(j)
    raise ConvergenceError("the knots are lost in rounding errors: remove nearly collinear columns")


def lasso_path(
    X: ArrayLike, y: ArrayLike, lams: ArrayLike | None = None, weights: ArrayLike | None = None
) -> Path:
    """The Lasso at each of `lams`, by default 100 values from lambda_max down to lambda_max / 100.

    With `weights`, the penalty is lam·Σ weights_j |b_j|.
    """
    names, (X, y, weights) = column_names(X), weighted(X, y, weights)
    (X, y), b = fewer_rows(X, y), np.zeros(len(weights))
    b[weights == 0], residual = least_squares(X[:, weights == 0], y)  # The solution at lambda_max.
    screen = Screen(X, weights, lams, b, residual, 2, names)
    while len(screen.waiting):
        # 1. Most coefficients stay at zero. So for the next few penalties, use only the likeliest columns, W.
        batch, W = screen.next_batch()
        X_W = X[:, W]
        # 2. Walk from knot to knot, as `lasso_knots` does, down to the least of those penalties.
        knots, coefs, residuals = walk(X_W, weights[W], screen.lam, screen.b[W], screen.residual, batch[-1])
        # 3. Between two knots, the path is a straight line (Proposition 5).
        coefs, residuals = interpolate(knots, coefs, batch), interpolate(knots, residuals, batch)
        objectives, gaps = certificate(X_W, y, coefs, residuals, np.outer(batch, weights[W]))
        # 4. Keep the solutions at which the other columns meet their KKT conditions too. The rest are redone.
        screen.keep(W, Path(batch, coefs, objectives, gaps), residuals)
    return screen.path


def _events(coefs: Array, names: Names) -> tuple[str, ...]:
    """Between two knots, the support is the union of those at the two ends."""
    supports = (coefs[:-1] != 0) | (coefs[1:] != 0)
    events: list[list[str]] = [[] for _ in coefs]
    for k, j in zip(*np.diff(supports, axis=0, prepend=False).nonzero(), strict=True):
        events[k].append(("+" if supports[k, j] else "-") + (names[j] if names else str(j)))
    return tuple(map(" ".join, events))
