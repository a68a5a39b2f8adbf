"""The estimators of the 2016 exam. Its checks compare with them, and its explorers draw them."""

import numpy as np
from numpy.typing import NDArray

from course_lib import penalized
from course_lib._inputs import Array

Mask = NDArray[np.bool_]


def worth_its_price(beta_hat: Array, sigma2_hat: float | Array, price: float) -> Mask:
    """For orthonormal columns, those in the smallest minimiser of RSS(m)/σ̂² + price·|m|."""
    return beta_hat**2 > price * sigma2_hat


def kept_columns(beta_hat: Array, sigma2_hat: float, price: float) -> set[int]:
    return set(np.flatnonzero(worth_its_price(beta_hat, sigma2_hat, price)).tolist())


def dictionary_lasso(Phi: Array, y: Array, r: Array) -> Array:
    """A minimiser of ‖y − Φu‖²/n + 2 Σ r_j |u_j|."""
    return penalized.lasso(Phi, y, 2 * len(y) * r).coef


def scores(Phi: Array, y: Array, u: Array) -> Array:
    """Φᵀ(y − Φu)/n."""
    return Phi.T @ (y - Phi @ u) / len(y)


def padded_lasso(Phi: Array, y: Array, r: Array, inside: Mask) -> Array:
    """The Lasso on the columns where `inside` is true, with zeros for the others."""
    mu_hat = np.zeros(len(r))
    mu_hat[inside] = dictionary_lasso(Phi[:, inside], y, r[inside])
    return mu_hat
