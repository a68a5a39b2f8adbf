"""A likelihood's path, by prediction and correction. The caller certifies each answer.

Two neighbouring solutions predict the next linear predictor and the next support so well that one or two
plain Newton steps finish the work, with no line search.
"""

import numpy as np
from scipy.linalg.lapack import dposv

from course_lib._inputs import Array
from course_lib.penalized._algebra import lengths
from course_lib.penalized._likelihoods import Likelihood
from course_lib.penalized.results import MAX_GAP

_MAX_STEPS = 8


def track(
    X: Array, model: Likelihood, weights: Array, lams: Array, top: float, b: Array
) -> tuple[Array, Array]:
    """Coefficients and residuals at each of `lams`. The solution at `top` is `b`.

    The pressure on column j is its correlation over lam, plus a little of b_j. It is beyond ±weights_j exactly
    on the support, and it moves continuously with lam, so it predicts both entries and exits.
    """
    (n, p), columns, top, eta = X.shape, X.T, max(top, lams[0]), X @ b
    coefs, residuals = np.zeros((len(lams), p)), np.zeros((len(lams), n))
    edges, little = np.where(weights > 0, weights * (1 + 1e-11), -1), 1e-3 * weights * lengths(X) / n**0.5
    pressure = (columns @ model.derivatives(eta)[0] / top).clip(-weights, weights) + little * b
    before = last = np.append(eta, pressure)
    tolerance = 4 * MAX_GAP * (model.loss(eta) + lams[0] * (weights @ np.abs(b)))
    # Each fall in log(lam) over the one before, or zero where that is too far to extrapolate.
    falls = -np.diff(np.log([top, top, *lams]))
    strides = np.where(falls[1:] < np.minimum(2 * falls[:-1], 0.3), falls[1:] / falls[:-1], 0)
    for k, (lam, stride) in enumerate(zip(lams, strides, strict=True)):
        # Predict: continue the line through the last two solutions.
        line = last + stride * (last - before)
        eta, pressure = line[:n], line[n:]
        A = (np.abs(pressure) > edges).nonzero()[0]
        for _ in range(_MAX_STEPS):
            # Correct: a Newton step for the KKT equalities on A, which is weighted least squares.
            rows, pull = columns.take(A, 0), np.copysign(weights[A], pressure[A])
            residual, variances = model.derivatives(eta)
            b_A = rows.dot(residual + variances * eta) - lam * pull
            if len(A):
                b_A = dposv((rows * variances).dot(rows.T).T, b_A, lower=1, overwrite_a=1)[1]
            change = b_A.dot(rows) - eta
            shift = variances * change
            eta, residual = eta + change, residual - shift
            pressure = columns.dot(residual / lam)
            pressure[A] = pull + little[A] * b_A
            solved, A = A, (np.abs(pressure) > edges).nonzero()[0]
            # Σ variance·change⁴ / 8 is about the duality gap that the step leaves.
            if A.tolist() == solved.tolist() and (shift * change).dot(change * change) <= tolerance:
                break
        coefs[k][solved], residuals[k], before, last = b_A, residual, last, np.concatenate([eta, pressure])
    return coefs, residuals
