r"""Degrees of freedom, and the bias and variance of ridge regression.

Throughout, :math:`Y = m + \varepsilon` with :math:`\varepsilon \sim N(0, \sigma^2 I_n)`. A fit :math:`g(Y)` has

.. math:: \mathrm{df}(g) = \frac1{\sigma^2} \sum_i \mathrm{cov}(g_i(Y), Y_i)

degrees of freedom. Given to `model_selection.estimated_risk` as its `d`, they make Mallows' estimate of
:math:`E\|g(Y) - m\|^2` unbiased, whatever the fit.

Ridge is :math:`\hat\beta = (X^T X + \lambda I)^{-1} X^T Y`, as in `penalized.ridge`; at :math:`\lambda = 0` it is
the least-squares solution of least norm. The :math:`\mu_j` are the positive eigenvalues of :math:`X^T X`.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from course_lib._inputs import Array, finite, matrix, non_negative, positive, whole


class Estimate(NamedTuple):
    value: float
    standard_error: float


def degrees_of_freedom(S: ArrayLike) -> float:
    """Those of the linear fit g(Y) = SY, for a matrix S that does not depend on Y: its trace.

    >>> degrees_of_freedom([[0.5, 0.5], [0.5, 0.5]])
    1.0
    """
    smoother = finite(S, "S", 2)
    if smoother.shape[0] != smoother.shape[1]:
        raise ValueError(f"S must be square, got shape {smoother.shape}")
    return float(np.trace(smoother))


def simulated_degrees_of_freedom(
    fit: Callable[[Array], ArrayLike], mean: ArrayLike, sigma: float, draws: int = 1000, seed: int = 0
) -> Estimate:
    r"""Those of any fit, from `draws` responses around `mean`. `fit(y)` returns the fitted values.

    Each draw gives :math:`\langle g(Y) - g(m), \varepsilon \rangle / \sigma^2`. Subtracting the fixed vector
    :math:`g(m)` leaves the covariances as they are, and keeps a strong signal out of the standard error.
    """
    centre, sigma, draws = finite(mean, "mean", 1), positive(sigma, "sigma"), whole(draws, "draws", 2)

    def fitted(y: Array) -> Array:
        values = finite(fit(y), "the result of fit", 1)
        if values.shape != centre.shape:
            raise ValueError(f"fit must return {len(centre)} fitted values, got {len(values)}")
        return values.copy()

    rng, baseline = np.random.default_rng(seed), fitted(centre.copy())
    noises = (rng.normal(0, sigma, len(centre)) for _ in range(draws))
    terms = np.array([(fitted(centre + noise) - baseline) @ noise for noise in noises]) / sigma**2
    return Estimate(float(terms.mean()), float(terms.std(ddof=1) / np.sqrt(draws)))


def ridge_hat(X: ArrayLike, lam: float) -> Array:
    r"""The matrix :math:`X (X^T X + \lambda I)^{-1} X^T`, which turns Y into ridge's fitted values.

    >>> ridge_hat([[1], [1]], lam=2).round(12).tolist()
    [[0.25, 0.25], [0.25, 0.25]]
    """
    U, mu, _ = _spectrum(X)  # X = U diag(√μ) Vᵀ
    return U * (mu / (mu + non_negative(lam, "lam", 0))) @ U.T


def ridge_degrees_of_freedom(X: ArrayLike, lam: ArrayLike) -> Array:
    r""":math:`\sum_j \mu_j / (\mu_j + \lambda)`, the trace of `ridge_hat`, for each value of `lam`.

    >>> ridge_degrees_of_freedom([[1, 0], [0, 2]], [0, 4]).round(12).tolist()
    [2.0, 0.7]
    """
    _, mu, _ = _spectrum(X)
    return np.sum(mu / (mu + non_negative(lam, "lam")[..., None]), axis=-1)


def ridge_bias(X: ArrayLike, beta: ArrayLike, lam: float) -> Array:
    r""":math:`E\hat\beta - \beta = -\lambda (X^T X + \lambda I)^{-1} \beta`, when :math:`m = X\beta`.

    >>> ridge_bias([[1, 0], [0, 2]], [1, 1], lam=4).round(12).tolist()
    [-0.8, -0.5]
    """
    _, mu, V = _spectrum(X)  # XᵀX = V diag(μ) Vᵀ
    theta, in_kernel = _split(beta, V)
    lam = float(non_negative(lam, "lam", 0))
    return -V @ (lam / (mu + lam) * theta) - in_kernel


def ridge_risk_terms(
    X: ArrayLike, beta: ArrayLike, sigma: float, lam: ArrayLike, *, prediction: bool = False
) -> tuple[Array, Array]:
    r"""The squared bias and the variance in :math:`E\|\hat\beta - \beta\|^2`, for each value of `lam`.

    With :math:`\theta_j` the coordinates of :math:`\beta` on the eigenvectors, they are

    .. math:: \sum_j \frac{\lambda^2 \theta_j^2}{(\mu_j + \lambda)^2}
              \quad\text{and}\quad \sigma^2 \sum_j \frac{\mu_j}{(\mu_j + \lambda)^2}.

    Any part of :math:`\beta` in the kernel of X adds its squared length to the first. With `prediction`, the
    risk is :math:`E\|X\hat\beta - X\beta\|^2`: each term is multiplied by its :math:`\mu_j`.

    >>> [float(term) for term in ridge_risk_terms([[1]], [3], sigma=2, lam=1)]
    [2.25, 1.0]
    """
    _, mu, V = _spectrum(X)  # XᵀX = V diag(μ) Vᵀ
    theta, in_kernel = _split(beta, V)
    sigma, lam = positive(sigma, "sigma"), non_negative(lam, "lam")[..., None]
    squared_biases = (lam * theta / (mu + lam)) ** 2
    variances = sigma**2 * mu / (mu + lam) ** 2
    if prediction:
        return squared_biases @ mu, variances @ mu
    return squared_biases.sum(axis=-1) + in_kernel @ in_kernel, variances.sum(axis=-1)


def _spectrum(X: ArrayLike) -> tuple[Array, Array, Array]:
    """(U, mu, V) with X = U diag(√mu) Vᵀ."""
    design = matrix(X, "X")
    left, singular, right = np.linalg.svd(design, full_matrices=False)
    kept = singular > singular[0] * max(design.shape) * np.finfo(float).eps  # The others are rounded zeros.
    return left[:, kept], singular[kept] ** 2, right[kept].T


def _split(beta: ArrayLike, V: Array) -> tuple[Array, Array]:
    """The coordinates of beta on the columns of V, and the part of it that they miss."""
    vector = finite(beta, "beta", 1)
    if len(vector) != len(V):
        raise ValueError(f"X has {len(V)} columns but beta has {len(vector)} values")
    coordinates = vector @ V
    return coordinates, vector - V @ coordinates
