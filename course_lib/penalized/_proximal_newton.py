"""Penalised likelihood by proximal Newton: each step is a weighted, penalised least-squares problem."""

import numpy as np
from numpy.typing import ArrayLike

from course_lib._inputs import Array
from course_lib.penalized._active_set import ROUNDING, lengths
from course_lib.penalized._arguments import grid
from course_lib.penalized._blocks import Blocks
from course_lib.penalized._likelihoods import Likelihood
from course_lib.penalized._screening import Solutions, Start, follow
from course_lib.penalized._tracking import track
from course_lib.penalized.optimality import shrinkage
from course_lib.penalized.results import MAX_GAP, ConvergenceError, Names, Path

_MAX_STEPS = 150
# The gap is quadratic in the gradient's error, so single fits go on until their coefficients settle too.
_SETTLED = 1e-6


def likelihood_path(
    X: Array, model: Likelihood, blocks: Blocks, lams: ArrayLike | None, names: Names
) -> Path:
    def solve(columns: Array, working: Blocks, batch: Array, start: Array, start_lam: float) -> Solutions:
        coefs, duals = np.zeros((len(batch), len(start))), np.zeros((len(batch), len(X)))
        objectives, gaps = np.zeros(len(batch)), np.full(len(batch), np.inf)
        if tracked and batch[-1] > 0:
            with np.errstate(all="ignore"):
                coefs, duals = track(columns, model, working.weights, batch, start, start_lam)
                rounding = np.outer(lengths(duals), lengths(columns))
                objectives, gaps = _certificates(columns, model, working, batch, coefs, duals, rounding)
        for k in np.flatnonzero(~(gaps <= MAX_GAP)):
            settle = len(values) == 1 and batch[k] == values[0]
            found = _minimise(columns, model, working, batch[k], coefs[k - 1] if k else start, settle)
            coefs[k], duals[k], objectives[k], gaps[k] = found
        return Solutions(coefs, duals, objectives, gaps)

    start = null_model(X, model, blocks)
    values = grid(lams, blocks.lambda_max(start.correlations))
    tracked = len(values) > 5 and len(blocks.weights) == X.shape[1]
    return follow(X, blocks, values, start, solve, names, boldness=1.4 if tracked else 1)


def null_model(X: Array, model: Likelihood, blocks: Blocks) -> Start:
    """Maximum likelihood on the unpenalised columns: the solution for every lam ≥ lambda_max."""
    coef, free = np.zeros(X.shape[1]), blocks.columns(blocks.free)
    dual = model.derivatives(np.zeros(len(X)))[0]
    if len(free):
        columns = X.T[free]
        # An intercept's answer is known. Other columns start from zero.
        constant = np.flatnonzero((columns == columns[:, :1]).all(axis=1) & (columns[:, 0] != 0))[:1]
        coef[free[constant]] = model.level / columns[constant, 0]
        dual = model.derivatives(coef[free] @ columns)[0]
        if not (np.abs(columns @ dual) < ROUNDING * (np.abs(columns) @ np.abs(dual))).all():
            coef[free], dual, *_ = _minimise(columns, model, Blocks(np.zeros(len(free))), 0, coef[free], True)
    return Start(coef, dual @ X)


def _minimise(
    columns: Array, model: Likelihood, blocks: Blocks, lam: float, coef: Array, settle: bool
) -> tuple[Array, Array, float, float]:
    """The minimiser of loss + lam·penalty, its dual point, its objective and its relative gap."""
    eta = coef @ columns
    objective = model.loss(eta) + lam * blocks.penalty(coef)
    for _ in range(_MAX_STEPS):
        residuals, variances = model.derivatives(eta)
        # The floor keeps the working response finite where the model is confident and wrong.
        roots = np.sqrt(np.maximum(variances, 1e-8 * np.abs(residuals) + 1e-200))
        weighted = columns * roots
        target, remainder = blocks.minimise(weighted, roots * eta + residuals / roots, coef, lam)
        previous_eta = eta
        for _ in range(100):
            eta, penalty = target @ columns, lam * blocks.penalty(target)
            value = model.loss(eta) + penalty
            if value <= objective * (1 + MAX_GAP / 100):
                break
            target = (coef + target) / 2
        else:
            break
        coef, objective, dual = target, value, roots * remainder
        # The gap is about Σ variance·change⁴ / 8, and is not worth computing before that is small.
        change = np.abs(eta - previous_eta)
        if variances @ change**4 > 100 * MAX_GAP * objective or (settle and change.max() > _SETTLED):
            continue
        rounding = np.sqrt(remainder @ remainder) * blocks.norms(lengths(weighted))
        gap = _certificates(columns, model, blocks, np.array([lam]), coef[None], dual[None], rounding)[1][0]
        if gap <= MAX_GAP:
            return coef, dual, float(objective), float(gap)
    raise ConvergenceError(
        "no minimiser could be certified. There is none if the unpenalised columns separate the classes, or "
        "single out counts that are all zero: penalise those columns, or raise lam."
    )


def _certificates(
    columns: Array,
    model: Likelihood,
    blocks: Blocks,
    lams: Array,
    coefs: Array,
    duals: Array,
    rounding: Array,
) -> tuple[Array, Array]:
    """Objectives and relative gaps, one per row. `rounding` is the scale of the errors in Xᵀθ.

    For a feasible θ, the gap is lam·penalty − θᵀXb, plus the divergence of the means y − θ from the fitted
    ones. The residual of a Newton step's least-squares problem is such a θ.
    """
    bounds = np.outer(lams, blocks.weights) + 4 * ROUNDING * rounding
    feasible = duals * shrinkage(blocks.norms(duals @ columns.T), bounds)[:, None]
    etas, penalty = coefs @ columns, lams * blocks.penalty(coefs)
    objectives = model.loss(etas) + penalty
    return objectives, np.abs(
        model.divergence(feasible, etas) + penalty - np.vecdot(feasible, etas)
    ) / objectives
