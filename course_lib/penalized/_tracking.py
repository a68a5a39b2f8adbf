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
    # At this size a call to NumPy costs more than its arithmetic, so the loop makes as few as it can.
    state = np.concatenate([eta, pressure])
    eta, pressure = state[: len(eta)], state[len(eta) :]  # Views, always updated in place.
    history = np.empty((len(lams) + 2, len(state)))
    history[:2] = state
    strides = _strides(lams, start_lam)
    for k, (lam, line) in enumerate(zip(lams.tolist(), np.array([-strides, 1 + strides]).T, strict=True)):
        line.dot(history[k : k + 2], out=state)
        active = (np.abs(pressure) > thresholds).nonzero()[0]
        for _ in range(_MAX_STEPS):
            rows, pull = columns.take(active, 0), np.copysign(weights[active], pressure[active])
            residuals, variances = model.derivatives(eta)
            values = rows.dot(residuals + variances * eta) - lam * pull
            if len(active):
                _, values, singular = dposv((rows * variances).dot(rows.T).T, values, lower=1, overwrite_a=1)
                if singular:
                    return coefs, duals
            change = values.dot(rows) - eta
            eta += change
            shift = variances * change
            dual = residuals - shift
            columns.dot(dual / lam, out=pressure)
            pressure[active] = pull + little[active] * values
            solved, active = active, (np.abs(pressure) > thresholds).nonzero()[0]
            # Σ variance·change⁴ / 8 is about the duality gap that the step leaves.
            if active.tobytes() == solved.tobytes() and (shift * change).dot(change * change) <= tolerance:
                break
        coefs[k][solved], duals[k], history[k + 2] = values, dual, state
    return coefs, duals


def _strides(lams: Array, start_lam: float) -> Array:
    """Each fall in log(lam) over the one before, or zero where that is too far to extrapolate."""
    falls = -np.diff(np.log([max(start_lam, lams[0]), *lams]))
    near = (falls[1:] < 2 * falls[:-1]) & (falls[1:] < 0.3)
    return np.append(0, np.divide(falls[1:], falls[:-1], out=np.zeros(len(near)), where=near))
