"""A quick way along a fine grid for a likelihood with an l1 penalty. The caller certifies each answer.

Two neighbouring solutions predict the next linear predictor and the next support so well that one or two
plain Newton steps finish the work, with no line search.
"""

import numpy as np
from scipy.linalg.lapack import dposv

from course_lib._inputs import Array
from course_lib.penalized._active_set import lengths
from course_lib.penalized._likelihoods import Likelihood
from course_lib.penalized.results import MAX_GAP

_MAX_STEPS = 8


def track(
    columns: Array, model: Likelihood, weights: Array, lams: Array, start: Array, start_lam: float
) -> tuple[Array, Array]:
    """Coefficients and dual points at each of `lams`. Rows stay zero from the first singular system on.

    The pressure on column j is X_jᵀθ / lam, plus a little of b_j. It is beyond ±weights_j exactly on the
    support, and it moves continuously with lam, so it predicts both entries and exits.
    """
    coefs, duals = np.zeros((len(lams), len(start))), np.zeros((len(lams), columns.shape[1]))
    thresholds = np.where(weights > 0, weights * (1 + 1e-11), -1)
    little = 1e-3 * weights * lengths(columns) / np.sqrt(columns.shape[1])
    eta = start @ columns
    pressure = columns @ model.derivatives(eta)[0] / max(start_lam, lams[0])
    pressure = np.where(start, np.sign(start) * weights + little * start, pressure.clip(-weights, weights))
    tolerance = 4 * MAX_GAP * (model.loss(eta) + lams[0] * (weights @ np.abs(start)))
    last_eta, last_pressure = eta, pressure
    for k, (lam, stride) in enumerate(zip(lams.tolist(), _strides(lams, start_lam), strict=True)):
        eta, last_eta = eta + stride * (eta - last_eta), eta
        pressure, last_pressure = pressure + stride * (pressure - last_pressure), pressure
        active = (np.abs(pressure) > thresholds).nonzero()[0]
        for _ in range(_MAX_STEPS):
            rows, pull = columns.take(active, 0), np.copysign(weights[active], pressure[active])
            residuals, variances = model.derivatives(eta)
            residuals += variances * eta
            values = rows.dot(residuals) - lam * pull
            if len(active):
                _, values, singular = dposv((rows * variances).dot(rows.T).T, values, lower=1, overwrite_a=1)
                if singular:
                    return coefs, duals
            change, eta = eta, values.dot(rows)
            change = np.square(eta - change)
            dual = residuals - variances * eta
            pressure = columns.dot(dual / lam)
            pressure[active] = pull + little[active] * values
            solved, active = active, (np.abs(pressure) > thresholds).nonzero()[0]
            # Σ variance·change⁴ / 8 is about the duality gap that the step leaves.
            if active.tobytes() == solved.tobytes() and (variances * change).dot(change) <= tolerance:
                break
        coefs[k][solved], duals[k] = values, dual
    return coefs, duals


def _strides(lams: Array, start_lam: float) -> list[float]:
    """Each fall in log(lam) over the one before, or zero where that is too far to extrapolate."""
    falls = -np.diff(np.log([max(start_lam, lams[0]), *lams]))
    near = (falls[1:] < 2 * falls[:-1]) & (falls[1:] < 0.3)
    return [0.0, *np.divide(falls[1:], falls[:-1], out=np.zeros(len(near)), where=near).tolist()]
