"""The Lasso for binary responses and for counts: −log-likelihood + Σ lam_j |b_j|, with η = Xb.

For an intercept, add a column of ones and give it penalty (or weight) zero. A path's penalties are
lam·weights_j, and its default grid is 100 values from its lambda_max down to a hundredth of that.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from course_lib._inputs import Array, column_names, regression
from course_lib.penalized._algebra import lengths
from course_lib.penalized._arguments import Groups, candidate, first_guess, least_lam, penalties, weighted
from course_lib.penalized._likelihoods import Likelihood, Logistic, Poisson
from course_lib.penalized._proximal_newton import Descent, certificate
from course_lib.penalized._screening import Screen
from course_lib.penalized._tracking import track
from course_lib.penalized.group import group_lasso
from course_lib.penalized.linear import lasso
from course_lib.penalized.results import MAX_GAP, Fit, Path

Solver = Callable[..., Fit]
Values = ArrayLike | None


def poisson_lasso(X: ArrayLike, y: ArrayLike, lam: ArrayLike, *, start: ArrayLike | None = None) -> Fit:
    """A minimiser of Σ_i [e^η_i − y_i η_i + log(y_i!)] + Σ lam_j |b_j|, for counts y_i, by proximal Newton.

    >>> poisson_lasso([[1]], [5], lam=2).coef.round(6)  # log 3
    array([1.098612])
    """
    names, (X, y) = column_names(X), regression(X, y)
    lam = penalties(lam, X.shape[1])
    descent = Descent(X, Poisson(y), lam, first_guess(start, len(lam)))
    while not descent.finished:
        # 1. Near b, −log-likelihood is a constant plus ½ Σ v_i (q_i − (Xu)_i)². Here v = e^η, q = η + (y − v)/v.
        roots, q = descent.local_model()
        # 2. With the penalty, this local model is half of an ordinary Lasso, in which row i is multiplied by √v_i.
        u = lasso(roots[:, None] * X, roots * q, 2 * lam, start=descent.b)
        # 3. Move to its minimiser, but shorten the step until the criterion falls.
        descent.move_towards(u)
    return descent.fit(names)


def logistic_lasso(X: ArrayLike, y: ArrayLike, lam: ArrayLike, *, start: ArrayLike | None = None) -> Fit:
    """A minimiser of Σ_i [log(1 + e^η_i) − y_i η_i] + Σ lam_j |b_j|, for y_i in {0, 1}, by proximal Newton.

    >>> logistic_lasso([[1]], [1], lam=0.1).coef.round(6)  # log 9
    array([2.197225])
    """
    names, (X, y) = column_names(X), regression(X, y)
    lam = penalties(lam, X.shape[1])
    descent = Descent(X, Logistic(y), lam, first_guess(start, len(lam)))
    while not descent.finished:
        # The steps of `poisson_lasso`. With π = 1/(1 + e^−η), now v = π(1 − π) and q = η + (y − π)/v.
        roots, q = descent.local_model()
        descent.move_towards(lasso(roots[:, None] * X, roots * q, 2 * lam, start=descent.b))
    return descent.fit(names)


def poisson_group_lasso(X: ArrayLike, y: ArrayLike, groups: ArrayLike, lam: ArrayLike) -> Fit:
    """A minimiser of Σ_i [e^η_i − y_i η_i + log(y_i!)] + Σ lam_j ‖b_(j)‖. Groups are as in `group_lasso`."""
    names, (X, y) = column_names(X), regression(X, y)
    blocks = Groups(groups, X.shape[1], lam, "lam")
    descent = Descent(X, Poisson(y), blocks.weights, np.zeros(X.shape[1]), blocks.norms)
    while not descent.finished:
        # The steps of `poisson_lasso`, but the local model is half of a group Lasso.
        roots, q = descent.local_model()
        u = group_lasso(roots[:, None] * X, roots * q, blocks.labels, 2 * blocks.weights, start=descent.b)
        descent.move_towards(u)
    return descent.fit(names)


def logistic_path(
    X: ArrayLike, y: ArrayLike, lams: ArrayLike | None = None, weights: ArrayLike | None = None
) -> Path:
    """The logistic Lasso at each of `lams`."""
    return _path(Logistic, logistic_lasso, X, y, lams, weights)


def poisson_path(
    X: ArrayLike, y: ArrayLike, lams: ArrayLike | None = None, weights: ArrayLike | None = None
) -> Path:
    """The Poisson Lasso at each of `lams`."""
    return _path(Poisson, poisson_lasso, X, y, lams, weights)


def logistic_lambda_max(X: ArrayLike, y: ArrayLike, weights: ArrayLike | None = None) -> float:
    """The least lam at which every penalised coefficient is zero: ‖Xᵀ(y − ½)‖∞ without `weights`."""
    X, y, weights = weighted(X, y, weights)
    return least_lam(np.abs(_null_fit(X, Logistic(y), logistic_lasso, weights)[1] @ X), weights)


def poisson_lambda_max(X: ArrayLike, y: ArrayLike, weights: ArrayLike | None = None) -> float:
    """The least lam at which every penalised coefficient is zero: ‖Xᵀ(y − 1)‖∞ without `weights`."""
    X, y, weights = weighted(X, y, weights)
    return least_lam(np.abs(_null_fit(X, Poisson(y), poisson_lasso, weights)[1] @ X), weights)


def poisson_group_lambda_max(
    X: ArrayLike, y: ArrayLike, groups: ArrayLike, weights: ArrayLike | None = None
) -> float:
    """The least lam at which every penalised group is zero: max_j ‖X_(j)ᵀ(y − 1)‖ without `weights`."""
    X, y = regression(X, y)
    blocks = Groups(groups, X.shape[1], weights, "weights")
    residual = _null_fit(X, Poisson(y), poisson_lasso, blocks.weights[blocks.labels])[1]
    return least_lam(blocks.norms(residual @ X), blocks.weights)


def logistic_objective(X: ArrayLike, y: ArrayLike, coef: ArrayLike, lam: ArrayLike) -> float:
    """The criterion of `logistic_lasso` at b = `coef`."""
    X, y, b, lam = candidate(X, y, coef, lam)
    return float(Logistic(y).loss(X @ b) + lam @ np.abs(b))


def poisson_objective(X: ArrayLike, y: ArrayLike, coef: ArrayLike, lam: ArrayLike) -> float:
    """The criterion of `poisson_lasso` at b = `coef`, with its constant Σ log(y_i!)."""
    X, y, b, lam = candidate(X, y, coef, lam)
    return float(Poisson(y).loss(X @ b) + lam @ np.abs(b))


def poisson_group_objective(
    X: ArrayLike, y: ArrayLike, groups: ArrayLike, coef: ArrayLike, lam: ArrayLike
) -> float:
    """The criterion of `poisson_group_lasso` at b = `coef`."""
    X, y, b, _ = candidate(X, y, coef, 0)
    blocks = Groups(groups, len(b), lam, "lam")
    return float(Poisson(y).loss(X @ b) + blocks.weights @ blocks.norms(b))


def _path(
    family: type[Likelihood], solve: Solver, X: ArrayLike, y: ArrayLike, lams: Values, weights: Values
) -> Path:
    names, (X, y, weights) = column_names(X), weighted(X, y, weights)
    model = family(y)
    screen = Screen(X, weights, lams, *_null_fit(X, model, solve, weights), 1, names)
    while len(screen.waiting):
        batch, W = screen.next_batch()
        X_W, b, lam = X[:, W], screen.b[W], np.outer(batch, weights[W])
        # 1. Predict each solution from the two before it, and correct that by Newton's method.
        with np.errstate(all="ignore"):
            coefs, residuals = track(X_W, model, weights[W], batch, screen.lam, b)
            noise = np.outer(lengths(residuals.T), lengths(X_W))
            found = Path(batch, coefs, *certificate(X_W, model, coefs, residuals, lam, noise))
        # 2. That can fail, after a long stride or on dependent columns. Then fit from the solution before.
        for k in np.flatnonzero(~(found.gaps <= MAX_GAP)):
            fit = solve(X_W, y, lam[k], start=coefs[k - 1] if k else b)
            found.store(k, fit)
            residuals[k] = fit.residual
        screen.keep(W, found, residuals)
    return screen.path


def _null_fit(X: Array, model: Likelihood, solve: Solver, weights: Array) -> tuple[Array, Array]:
    """Maximum likelihood on the unpenalised columns, and its residual: the solution at lambda_max."""
    b, free = np.zeros(len(weights)), weights == 0
    if not free.any():
        return b, model.derivatives(X @ b)[0]
    is_intercept = free.sum() == 1 and (X[:, free] == 1).all()
    fit = solve(X[:, free], model.y, 0, start=[model.level] if is_intercept else None)
    b[free] = fit.coef
    return b, fit.residual
