"""The group Lasso, which keeps or drops whole groups of columns.

`groups` holds one label per column, in any order. Whatever is given per group follows the sorted labels. No
penalty is multiplied by the size of its group unless you do so.
"""

import numpy as np
from numpy.typing import ArrayLike

from course_lib._inputs import Array, column_names, regression
from course_lib.penalized._arguments import coefficients, grid
from course_lib.penalized._blocks import Blocks
from course_lib.penalized._groups import Grouping
from course_lib.penalized._screening import Solutions, extrapolate, follow
from course_lib.penalized.linear import null_fit
from course_lib.penalized.optimality import certificates
from course_lib.penalized.results import Fit, Path


def group_lasso(X: ArrayLike, y: ArrayLike, groups: ArrayLike, lam: ArrayLike) -> Fit:
    """A minimiser of ‖y − Xb‖² + Σ lam_j ‖b_(j)‖. `lam` is one number, or one per group.

    >>> group_lasso(np.eye(3), [3, 1, 4], groups=["a", "b", "a"], lam=5).coef.round(9)
    array([1.5, 0. , 2. ])
    """
    return _path(X, y, groups, [1.0], lam, "lam")[0]


def group_lasso_path(
    X: ArrayLike,
    y: ArrayLike,
    groups: ArrayLike,
    lams: ArrayLike | None = None,
    weights: ArrayLike | None = None,
) -> Path:
    """The group Lasso with lam_j = lam·weights_j, at each of `lams`. The default grid is `lasso_path`'s."""
    return _path(X, y, groups, lams, weights, "weights")


def group_lambda_max(
    X: ArrayLike, y: ArrayLike, groups: ArrayLike, weights: ArrayLike | None = None
) -> float:
    """max_j 2‖X_(j)ᵀy‖ / weights_j, the least lam at which every penalised group is zero."""
    design, response = regression(X, y)
    grouping = Grouping(groups, design.shape[1], weights, "weights")
    return grouping.blocks.lambda_max(
        null_fit(grouping.gather(design), response, grouping.blocks).correlations
    )


def group_lasso_objective(
    X: ArrayLike, y: ArrayLike, groups: ArrayLike, coef: ArrayLike, lam: ArrayLike
) -> float:
    """‖y − Xb‖² + Σ lam_j ‖b_(j)‖ at b = `coef`."""
    design, response = regression(X, y)
    b = coefficients(coef, design.shape[1])
    grouping, residual = Grouping(groups, len(b), lam, "lam"), response - design @ b
    return float(residual @ residual + grouping.blocks.penalty(grouping.gather(b)))


def _path(
    X: ArrayLike,
    y: ArrayLike,
    groups: ArrayLike,
    lams: ArrayLike | None,
    weights: ArrayLike | None,
    name: str,
) -> Path:
    design, response = regression(X, y)
    grouping = Grouping(groups, design.shape[1], weights, name)
    design, blocks = grouping.gather(design), grouping.blocks

    def solve(columns: Array, working: Blocks, batch: Array, start: Array, start_lam: float) -> Solutions:
        coefs, residuals = np.empty((len(batch), len(start))), np.empty((len(batch), len(response)))
        for k, lam in enumerate(batch):
            guess = extrapolate(batch, coefs, k, start, working)
            coefs[k], residuals[k] = working.minimise(columns, response, guess, lam / 2)
        penalty = np.outer(batch, working.weights)
        proofs = certificates(columns, response, coefs, residuals, penalty, norms=working.norms)
        return Solutions(coefs, 2 * residuals, *proofs)

    start = null_fit(design, response, blocks)
    values = grid(lams, blocks.lambda_max(start.correlations))
    return grouping.scatter(follow(design, blocks, values, start, solve, column_names(X)))
