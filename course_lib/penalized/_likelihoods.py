"""Negative log-likelihoods as functions of the linear predictor η = Xb, written so as not to overflow.

Each model has its `loss`; its `derivatives`, which are the residuals y − E[Y] and the variances of Y; the
Kullback-Leibler `divergence` of the means y − dual from the model at η; and the `level` of η that fits the
mean of y, or zero if none does. η may have one row per fit.
"""

import numpy as np
import scipy

from course_lib._inputs import Array


class Logistic:
    def __init__(self, y: Array) -> None:
        if np.any(wrong := (y != 0) & (y != 1)):
            raise ValueError(f"y must hold only 0 and 1, got {y[wrong][0]:g}")
        self.y, self.signs = y, 2 * y - 1
        self.level = float(scipy.special.logit(y.mean())) if 0 < y.sum() < len(y) else 0.0

    def loss(self, eta: Array) -> Array:
        return np.logaddexp(0, -self.signs * eta).sum(axis=-1)

    def derivatives(self, eta: Array) -> tuple[Array, Array]:
        margins = self.signs * eta
        miss = scipy.special.expit(-margins)
        return self.signs * miss, miss * scipy.special.expit(margins)

    def divergence(self, dual: Array, eta: Array) -> Array:
        miss, outside = _clipped(self.signs * dual, 1)
        entropy = (scipy.special.entr(miss) - scipy.special.xlog1py(1 - miss, -miss)).sum(axis=-1)
        return self.loss(eta) + np.vecdot(dual, eta) - entropy + outside


class Poisson:
    def __init__(self, y: Array) -> None:
        if np.any(wrong := (y < 0) | (y != np.round(y))):
            raise ValueError(f"y must hold counts (0, 1, 2, …), got {y[wrong][0]:g}")
        self.y, self.level = y, float(np.log(y.mean() or 1))
        # The loss of a perfect fit. For large counts its terms cancel, so Stirling's series takes over.
        small, large = y[y < 1e4], y[y >= 1e4]
        self.least = np.sum(small - scipy.special.xlogy(small, small) + scipy.special.gammaln(small + 1))
        self.least += np.sum(np.log(2 * np.pi * large) / 2 + 1 / (12 * large))

    def loss(self, eta: Array) -> Array:
        return self.least + _poisson_divergence(self.y, eta)

    def derivatives(self, eta: Array) -> tuple[Array, Array]:
        means = np.exp(eta)
        return self.y - means, means

    def divergence(self, dual: Array, eta: Array) -> Array:
        means, outside = _clipped(self.y - dual, np.inf)
        return _poisson_divergence(means, eta) + outside


Likelihood = Logistic | Poisson


def _poisson_divergence(means: Array, eta: Array) -> Array:
    """Σ m log(m / e^η) − m + e^η, in a form whose terms do not cancel."""
    positive = means > 0
    shift = eta - np.log(np.where(positive, means, 1))
    with np.errstate(over="ignore", invalid="ignore"):
        return np.where(positive, means * (np.expm1(shift) - shift), np.exp(eta)).sum(axis=-1)


def _clipped(means: Array, top: float) -> tuple[Array, Array]:
    """The means brought within [0, top], and 0, or ∞ if they left it by more than a rounding error."""
    clipped = np.minimum(np.maximum(means, 0), top)
    return clipped, np.where(np.abs(clipped - means).max(axis=-1) <= 1e-14 * clipped.max(axis=-1), 0, np.inf)
