"""The Lasso for binary responses and for counts: −log-likelihood + Σ lam_j |b_j|, with η = Xb.

For an intercept, add a column of ones and give it penalty (or weight) zero. A path's penalties are
lam·weights_j, and its default grid is 100 values from its lambda_max down to a hundredth of that.
"""

from numpy.typing import ArrayLike

from course_lib._inputs import column_names, regression
from course_lib.penalized._arguments import coefficients, penalties, penalty_weights
from course_lib.penalized._blocks import Blocks
from course_lib.penalized._groups import Grouping
from course_lib.penalized._likelihoods import Likelihood, Logistic, Poisson
from course_lib.penalized._proximal_newton import likelihood_path, null_model
from course_lib.penalized.results import Fit, Path


def logistic_lasso(X: ArrayLike, y: ArrayLike, lam: ArrayLike) -> Fit:
    """A minimiser of Σ_i [log(1 + e^η_i) − y_i η_i] + Σ lam_j |b_j|, for y_i in {0, 1}.

    >>> logistic_lasso([[1]], [1], lam=0.1).coef.round(6)  # log 9
    array([2.197225])
    """
    return _fit(Logistic, X, y, lam)


def logistic_path(
    X: ArrayLike, y: ArrayLike, lams: ArrayLike | None = None, weights: ArrayLike | None = None
) -> Path:
    """The logistic Lasso at each of `lams`."""
    return _path(Logistic, X, y, lams, weights)


def logistic_lambda_max(X: ArrayLike, y: ArrayLike, weights: ArrayLike | None = None) -> float:
    """The least lam at which every penalised coefficient is zero: ‖Xᵀ(y − ½)‖∞ without `weights`."""
    return _lambda_max(Logistic, X, y, weights)


def logistic_objective(X: ArrayLike, y: ArrayLike, coef: ArrayLike, lam: ArrayLike) -> float:
    """The criterion of `logistic_lasso` at b = `coef`."""
    return _objective(Logistic, X, y, coef, lam)


def poisson_lasso(X: ArrayLike, y: ArrayLike, lam: ArrayLike) -> Fit:
    """A minimiser of Σ_i [e^η_i − y_i η_i + log(y_i!)] + Σ lam_j |b_j|, for counts y_i.

    >>> poisson_lasso([[1]], [5], lam=2).coef.round(6)  # log 3
    array([1.098612])
    """
    return _fit(Poisson, X, y, lam)


def poisson_path(
    X: ArrayLike, y: ArrayLike, lams: ArrayLike | None = None, weights: ArrayLike | None = None
) -> Path:
    """The Poisson Lasso at each of `lams`."""
    return _path(Poisson, X, y, lams, weights)


def poisson_lambda_max(X: ArrayLike, y: ArrayLike, weights: ArrayLike | None = None) -> float:
    """The least lam at which every penalised coefficient is zero: ‖Xᵀ(y − 1)‖∞ without `weights`."""
    return _lambda_max(Poisson, X, y, weights)


def poisson_objective(X: ArrayLike, y: ArrayLike, coef: ArrayLike, lam: ArrayLike) -> float:
    """The criterion of `poisson_lasso` at b = `coef`, with its constant Σ log(y_i!)."""
    return _objective(Poisson, X, y, coef, lam)


def poisson_group_lasso(X: ArrayLike, y: ArrayLike, groups: ArrayLike, lam: ArrayLike) -> Fit:
    """A minimiser of Σ_i [e^η_i − y_i η_i + log(y_i!)] + Σ lam_j ‖b_(j)‖. Groups are as in `group_lasso`."""
    design, response = regression(X, y)
    grouping = Grouping(groups, design.shape[1], lam, "lam")
    path = likelihood_path(
        grouping.gather(design), Poisson(response), grouping.blocks, [1.0], column_names(X)
    )
    return grouping.scatter(path)[0]


def poisson_group_lambda_max(
    X: ArrayLike, y: ArrayLike, groups: ArrayLike, weights: ArrayLike | None = None
) -> float:
    """The least lam at which every penalised group is zero: max_j ‖X_(j)ᵀ(y − 1)‖ without `weights`."""
    design, response = regression(X, y)
    grouping = Grouping(groups, design.shape[1], weights, "weights")
    start = null_model(grouping.gather(design), Poisson(response), grouping.blocks)
    return grouping.blocks.lambda_max(start.correlations)


def poisson_group_objective(
    X: ArrayLike, y: ArrayLike, groups: ArrayLike, coef: ArrayLike, lam: ArrayLike
) -> float:
    """The criterion of `poisson_group_lasso` at b = `coef`."""
    loss = poisson_objective(X, y, coef, 0)
    b = coefficients(coef, regression(X, y)[0].shape[1])
    grouping = Grouping(groups, len(b), lam, "lam")
    return float(loss + grouping.blocks.penalty(grouping.gather(b)))


def _fit(family: type[Likelihood], X: ArrayLike, y: ArrayLike, lam: ArrayLike) -> Fit:
    design, response = regression(X, y)
    blocks = Blocks(penalties(lam, design.shape[1]))
    return likelihood_path(design, family(response), blocks, [1.0], column_names(X))[0]


def _path(
    family: type[Likelihood], X: ArrayLike, y: ArrayLike, lams: ArrayLike | None, weights: ArrayLike | None
) -> Path:
    design, response = regression(X, y)
    blocks = Blocks(penalty_weights(weights, design.shape[1]))
    return likelihood_path(design, family(response), blocks, lams, column_names(X))


def _lambda_max(family: type[Likelihood], X: ArrayLike, y: ArrayLike, weights: ArrayLike | None) -> float:
    design, response = regression(X, y)
    blocks = Blocks(penalty_weights(weights, design.shape[1]))
    return blocks.lambda_max(null_model(design, family(response), blocks).correlations)


def _objective(
    family: type[Likelihood], X: ArrayLike, y: ArrayLike, coef: ArrayLike, lam: ArrayLike
) -> float:
    design, response = regression(X, y)
    b = coefficients(coef, design.shape[1])
    return float(family(response).loss(design @ b) + penalties(lam, len(b)) @ abs(b))
