r"""Choosing among linear models for :math:`y = f + \varepsilon`, with Gaussian noise of known level σ.

A model is a list of columns of X, and its estimate is the projection of y on their span. No intercept is
added. Its prior probability Π enters through the *weight* L = log(1/Π), which cannot underflow.

>>> X = np.eye(4)
>>> select_subset(X, [9.0, 0.5, -1.6, -7.0], sigma=1.0).names
('x0', 'x3')
"""

from collections.abc import Iterable

import numpy as np
import scipy
from numpy.typing import ArrayLike, NDArray

from course_lib._inputs import Array, non_negative, positive, regression, vectors, whole
from course_lib.selection import LinearFit, best_subsets, least_squares
from course_lib.selection._design import DEPENDENT, Design, Model


def risk_terms(X: ArrayLike, f: ArrayLike, sigma: float, models: Iterable[Model]) -> tuple[Array, Array]:
    r"""The squared bias :math:`\|f - P_m f\|^2` and the variance :math:`\sigma^2 d_m` of each model.

    Their sum is the risk :math:`E\|P_m y - f\|^2`. The dimension is the rank of the model's columns.

    >>> bias, variance = risk_terms(np.eye(2), [3, 1], 2.0, [[], [0], [0, 1]])
    >>> bias.round(9).tolist(), variance.tolist()
    ([10.0, 1.0, 0.0], [0.0, 4.0, 8.0])
    """
    sigma, (_, f) = positive(sigma, "sigma"), regression(X, f, y_name="f")
    design = Design(X, f, intercept=False)
    squared_bias, variance = [], []
    for m in models:
        P_f, d = design.projection(design.columns(m, "model"))
        squared_bias.append(np.sum((f - P_f) ** 2))
        variance.append(sigma**2 * d)
    if not variance:
        raise ValueError("models is empty")
    return np.array(squared_bias), np.array(variance)


def oracle(X: ArrayLike, f: ArrayLike, sigma: float, models: Iterable[Model]) -> int:
    """The position in `models` of the one with the least risk."""
    squared_bias, variance = risk_terms(X, f, sigma, models)
    return int(np.argmin(squared_bias + variance))


def estimated_risk(rss: ArrayLike, d: ArrayLike, n: int, sigma: float) -> Array:
    r"""Mallows' :math:`RSS + \sigma^2(2d - n)`, which has no bias for a model fixed before seeing y."""
    variance = positive(sigma, "sigma") ** 2
    return non_negative(rss, "rss") + variance * (2 * non_negative(d, "d") - whole(n, "n", 1))


def noise_selections(p: ArrayLike, lam: ArrayLike) -> Array:
    r"""The mean size :math:`p\,P(\chi^2_1 > \lambda)` of the subset chosen when f = 0.

    This is for p orthonormal columns and the criterion :math:`RSS + \lambda\sigma^2 d`.

    >>> round(float(noise_selections(1000, lam=2)), 1)
    157.3
    """
    return non_negative(p, "p") * scipy.special.chdtrc(1, non_negative(lam, "lam"))


def log_binomial(p: int, d: ArrayLike) -> Array:
    """The logarithm of the number of subsets of size d among p. It is at most d (1 + log(p/d))."""
    size = non_negative(d, "d")
    if (size > whole(p, "p", 1)).any() or (size % 1).any():
        raise ValueError(f"d must hold whole numbers from 0 to p = {p}")
    log_gamma = scipy.special.gammaln  # Γ(k + 1) = k!
    return np.maximum(log_gamma(p + 1) - log_gamma(size + 1) - log_gamma(p - size + 1), 0)


def subset_weights(p: int) -> Array:
    r"""The weight of one subset of each size d = 0, ..., p, the empty one included.

    The prior is :math:`\Pi_m = C e^{-d} / \binom{p}{d}`, with :math:`C = (e - 1)/(e - e^{-p})`.

    >>> round(float(np.exp(-subset_weights(10)[0])), 4)
    0.6321
    """
    d = np.arange(whole(p, "p", 1) + 1)
    C = (np.e - 1) / (np.e - np.exp(-p))
    return d + log_binomial(p, d) - np.log(C)


def nested_weights(p: int) -> Array:
    r"""The weights of p nested models, for the prior :math:`\Pi_J \propto 1/J^2`, J = 1, ..., p.

    >>> np.exp(-nested_weights(2)).round(12).tolist()
    [0.8, 0.2]
    """
    shares = 1 / np.arange(1.0, whole(p, "p", 1) + 1) ** 2
    return np.log(shares.sum() / shares)


def penalty(d: ArrayLike, weight: ArrayLike, K: float = 1.1) -> Array:
    r""":math:`K(\sqrt d + \sqrt{2\,weight})^2`, in units of σ². The oracle inequality needs K > 1.

    >>> float(penalty(9, weight=2, K=2))
    50.0
    """
    roots = np.sqrt(non_negative(d, "d")) + np.sqrt(2 * non_negative(weight, "weight"))
    return positive(K, "K") * roots**2


def select(rss: ArrayLike, pen: ArrayLike, sigma: float) -> NDArray[np.intp]:
    r"""The position, along the last axis, of the least :math:`RSS + \sigma^2 pen`; the first in a tie.

    >>> int(select([30, 12, 10], pen=[0, 2, 4], sigma=2))
    1
    """
    errors, prices = non_negative(rss, "rss"), non_negative(pen, "pen", 1)
    if errors.shape[-1:] != prices.shape or not prices.size:
        raise ValueError(f"rss and pen need one value per model, got shapes {errors.shape}, {prices.shape}")
    return np.argmin(errors + positive(sigma, "sigma") ** 2 * prices, axis=-1)


def tail_energy(z: ArrayLike) -> Array:
    r""":math:`\sum_{j > d} z_j^2` for d = 0, ..., p, along the last axis.

    For orthonormal columns and z = Xᵀy, this is the RSS of the first d columns less that of them all.

    >>> tail_energy([3, -1, 2]).tolist()
    [14.0, 5.0, 4.0, 0.0]
    """
    from_the_end = np.cumsum(vectors(z, "z")[..., ::-1] ** 2, axis=-1)
    return np.insert(from_the_end, 0, 0, axis=-1)[..., ::-1]


def select_orthonormal(z: ArrayLike, pen: ArrayLike, sigma: float) -> NDArray[np.bool_]:
    """The best of all subsets of orthonormal columns, as a mask along the last axis of z = Xᵀy.

    `pen[d]` is the penalty of any subset of size d = 0, ..., p. The best subset of a size holds the
    largest z², so one sort replaces the search.

    >>> select_orthonormal([1, -3, 2], pen=[0, 2, 4, 6], sigma=1).tolist()
    [False, True, True]
    """
    z = vectors(z, "z")
    p = z.shape[-1]
    if np.shape(pen) != (p + 1,):
        raise ValueError(f"pen needs one value for each size from 0 to {p}, got shape {np.shape(pen)}")
    largest_first = np.argsort(-np.abs(z), stable=True)
    rss = tail_energy(np.take_along_axis(z, largest_first, axis=-1))  # Up to a constant.
    d = select(rss, pen, sigma)
    return np.argsort(largest_first) < d[..., None]  # Each entry's rank: keep the d largest.


def select_subset(
    X: ArrayLike, y: ArrayLike, sigma: float, K: float = 1.1, max_size: int | None = None
) -> LinearFit:
    """The fit that `penalty` and `subset_weights` choose among subsets of at most `max_size` columns.

    The search is `selection.best_subsets`, and has its limits. A subset with redundant columns is
    charged for each of them.
    """
    sigma, p = positive(sigma, "sigma"), regression(X, y)[0].shape[1]
    pen = penalty(np.arange(p + 1), subset_weights(p), K)
    # Subsets of one size pay the same penalty, so only the best of each size competes.
    best = best_subsets(X, y, max_size, intercept=False)
    d = int(select(best.rss, pen[: len(best.rss)], sigma))
    return least_squares(X, y, best.columns[d], intercept=False)


def select_nested(X: ArrayLike, y: ArrayLike, sigma: float, K: float = 1.1) -> LinearFit:
    """The fit that `penalty` and `nested_weights` choose among the first J columns, J = 1, ..., p."""
    design, response = regression(X, y)
    n, p = design.shape
    # For each J, the first J columns of Q are an orthonormal basis of the first J of X.
    Q, R = np.linalg.qr(design)
    if p > n or (np.abs(np.diag(R)) <= DEPENDENT * np.linalg.norm(design, axis=0)).any():
        raise ValueError("X must have linearly independent columns")
    rss = tail_energy(z=Q.T @ response)[1:]  # Up to a constant.
    pen = penalty(np.arange(1, p + 1), nested_weights(p), K)
    J = 1 + int(select(rss, pen, sigma))
    return least_squares(X, y, range(J), intercept=False)
