"""The group Lasso, which keeps or drops whole groups of columns.

`groups` holds one label per column, in any order. Whatever is given per group follows the sorted labels. No
penalty is multiplied by the size of its group unless you do so.
"""

import numpy as np
from numpy.typing import ArrayLike

from course_lib._inputs import column_names, regression
from course_lib.penalized._algebra import ROUNDING, fewer_rows, least_squares, lengths, ridge_factor
from course_lib.penalized._arguments import Groups, candidate, first_guess, grid, least_lam
from course_lib.penalized._variances import Ridge, newton_step
from course_lib.penalized.optimality import certificate
from course_lib.penalized.results import Fit, Path

_TOLERANCE = 5e-11
_MAX_STEPS = 200


def group_lasso(
    X: ArrayLike, y: ArrayLike, groups: ArrayLike, lam: ArrayLike, *, start: ArrayLike | None = None
) -> Fit:
    """A minimiser of ‖y − Xb‖² + Σ lam_j ‖b_(j)‖. `lam` is one number, or one per group.

    The least value of ‖b‖²/v + lam²v/4 over v ≥ 0 is lam‖b‖. So this is ridge regression with the best
    variance v_j for each group, and v_j = 0 drops the group. With b at its best, the criterion is a smooth
    convex function of v, of gradient (lam_j² − ‖c_(j)‖²)/4, where c = 2Xᵀ(y − Xb). Newton's method minimises it.

    >>> group_lasso(np.eye(3), [3, 1, 4], groups=["a", "b", "a"], lam=5).coef.round(9)
    array([1.5, 0. , 2. ])
    """
    names, (X, y) = column_names(X), regression(X, y)
    blocks = Groups(groups, X.shape[1], lam, "lam")
    lam, group, sizes = blocks.weights, blocks.labels, blocks.norms(lengths(X))
    # Work on what the unpenalised columns leave of y and of the others. They are fitted last.
    free = lam[group] == 0
    Z, z = least_squares(X[:, free], X)[1], least_squares(X[:, free], y)[1]
    v = 2 * blocks.norms(first_guess(start, len(group))) / np.where(lam > 0, lam, np.inf)
    ridge, by_group = Ridge(Z, z, v[group]), np.argsort(group, kind="stable")
    for _ in range(_MAX_STEPS):
        # 1. Test the KKT conditions: ‖c_(j)‖ = lam_j for an active group, and ‖c_(j)‖ ≤ lam_j for the others.
        c = 2 * (Z.T @ ridge.residual)
        norms = blocks.norms(c)
        failures = np.where(v > 0, np.abs(norms - lam), norms - lam)
        failing = (lam > 0) & (failures > _TOLERANCE * lam + 2 * ROUNDING * lengths(ridge.residual) * sizes)
        if not failing.any():
            break
        # 2. The active groups may move, and so may those of the others that fail most.
        moving, entering = v > 0, (failing & (v == 0)).nonzero()[0]
        moving[entering[np.argsort(-failures[entering] / sizes[entering])[: max(8, moving.sum())]]] = True
        # 3. Twice the Hessian is DᵀK⁻¹D, where column j of D is X_(j) c_(j), and K is as in `Ridge`.
        S, used = moving.nonzero()[0], by_group[moving[group[by_group]]]
        W = ridge.root_of_inverse(np.add.reduceat(Z[:, used] * c[used], group[used].searchsorted(S), axis=1))
        R = ridge_factor(W, 1e-11 * lam[S] ** 2 / (v[S] + sizes[S] ** -2))  # Damped, for dependent groups.
        step = newton_step(R, (norms[S] ** 2 - lam[S] ** 2) / 2, v[S])
        # 4. Take Newton's step, halved until the criterion falls, and fit ridge regression again.
        criterion, before, last = ridge.minimum + lam**2 @ v / 4, v[S], ridge
        rounding = ROUNDING * lengths(last.residual) * (lengths(z) + sizes @ blocks.norms(last.b))
        for halvings in range(40):
            v[S] = before + step / 2**halvings
            ridge = Ridge(Z, z, v[group], last)
            if ridge.minimum + lam**2 @ v / 4 <= criterion + rounding:
                break
    b, residual = ridge.b, least_squares(X[:, free], ridge.residual)[1]
    if free.any():
        b[free] = least_squares(X[:, free], y - X @ b)[0]
    objective, gap = certificate(X, y, b, residual, lam, norms=blocks.norms)
    return Fit(b, float(objective), float(gap), names, residual)


def group_lasso_path(
    X: ArrayLike,
    y: ArrayLike,
    groups: ArrayLike,
    lams: ArrayLike | None = None,
    weights: ArrayLike | None = None,
) -> Path:
    """The group Lasso with lam_j = lam·weights_j, at each of `lams`. The default grid is `lasso_path`'s."""
    names, (X, y) = column_names(X), fewer_rows(*regression(X, y))
    blocks = Groups(groups, X.shape[1], weights, "weights")
    path = Path.zeros(grid(lams, group_lambda_max(X, y, groups, weights)), X.shape[1], names)
    start = b = np.zeros(X.shape[1])
    for k in np.argsort(-path.lams):
        fit = group_lasso(X, y, blocks.labels, path.lams[k] * blocks.weights, start=start)
        path.store(k, fit)
        # The next fit starts where the last two point to.
        start, b = np.where(fit.coef == 0, 0, 2 * fit.coef - b), fit.coef
    return path


def group_lambda_max(
    X: ArrayLike, y: ArrayLike, groups: ArrayLike, weights: ArrayLike | None = None
) -> float:
    """max_j 2‖X_(j)ᵀy‖ / weights_j, the least lam at which every penalised group is zero."""
    X, y = regression(X, y)
    blocks = Groups(groups, X.shape[1], weights, "weights")
    residual = least_squares(X[:, blocks.weights[blocks.labels] == 0], y)[1]
    return least_lam(blocks.norms(2 * (X.T @ residual)), blocks.weights)


def group_lasso_objective(
    X: ArrayLike, y: ArrayLike, groups: ArrayLike, coef: ArrayLike, lam: ArrayLike
) -> float:
    """‖y − Xb‖² + Σ lam_j ‖b_(j)‖ at b = `coef`."""
    X, y, b, _ = candidate(X, y, coef, 0)
    blocks = Groups(groups, len(b), lam, "lam")
    return float(np.sum((y - X @ b) ** 2) + blocks.weights @ blocks.norms(b))
