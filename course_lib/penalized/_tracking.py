"""A likelihood's path, by prediction and correction. The caller certifies each answer.

Two neighbouring solutions predict the next linear predictor and the next support so well that one or two
plain Newton steps finish the work, with no line search.
"""

import numpy as np
from scipy.linalg.lapack import dposv

from course_lib._inputs import Array
from course_lib.penalized._algebra import lengths
from course_lib.penalized._likelihoods import Likelihood
from course_lib.penalized._screening import Point
from course_lib.penalized.results import MAX_GAP

_MAX_STEPS = 8


def track(X: Array, model: Likelihood, weights: Array, lams: Array, start: Point) -> tuple[Array, Array]:
    """Coefficients and residuals at each of `lams`. Rows stay zero from the first singular system on.

    The pressure on column j is its correlation over lam, plus a little of b_j. It is beyond ±weights_j exactly
    on the support, and it moves continuously with lam, so it predicts both entries and exits.
    """
    (n, p), columns, top = X.shape, X.T, max(start.lam, lams[0])
    coefs, scores = np.zeros((len(lams), p)), np.zeros((len(lams), n))
    edges, little = np.where(weights > 0, weights * (1 + 1e-11), -1), 1e-3 * weights * lengths(X) / n**0.5
    state = np.concatenate([X @ start.b, (start.scores @ X / top).clip(-weights, weights) + little * start.b])
    eta, pressure = state[:n], state[n:]  # Views, always updated in place.
    tolerance = 4 * MAX_GAP * (model.loss(eta) + lams[0] * (weights @ np.abs(start.b)))
    history = np.tile(state, (len(lams) + 2, 1))
    strides = _strides(np.append(top, lams))
    for k, (lam, line) in enumerate(zip(lams.tolist(), np.array([-strides, 1 + strides]).T, strict=True)):
        # Predict: continue the line through the last two solutions.
        line.dot(history[k : k + 2], out=state)
        A = (np.abs(pressure) > edges).nonzero()[0]
        for _ in range(_MAX_STEPS):
            # Correct: a Newton step for the KKT equalities on A, which is weighted least squares.
            rows, pull = columns.take(A, 0), np.copysign(weights[A], pressure[A])
            residuals, variances = model.derivatives(eta)
            b_A = rows.dot(residuals + variances * eta) - lam * pull
            if len(A):
                _, b_A, singular = dposv((rows * variances).dot(rows.T).T, b_A, lower=1, overwrite_a=1)
                if singular:
                    return coefs, scores
            change = b_A.dot(rows) - eta
            eta += change
            shift = variances * change
            residuals -= shift
            columns.dot(residuals / lam, out=pressure)
            pressure[A] = pull + little[A] * b_A
            solved, A = A, (np.abs(pressure) > edges).nonzero()[0]
            # Σ variance·change⁴ / 8 is about the duality gap that the step leaves.
            if A.tobytes() == solved.tobytes() and (shift * change).dot(change * change) <= tolerance:
                break
        coefs[k][solved], scores[k], history[k + 2] = b_A, residuals, state
    return coefs, scores


def _strides(lams: Array) -> Array:
    """Each fall in log(lam) over the one before, or zero where that is too far to extrapolate."""
    falls = -np.diff(np.log(lams))
    near = (falls[1:] < 2 * falls[:-1]) & (falls[1:] < 0.3)
    return np.append(0, np.where(near, falls[1:] / falls[:-1], 0))
