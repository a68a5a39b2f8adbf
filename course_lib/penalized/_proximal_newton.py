"""Penalised likelihood by proximal Newton: each step is a weighted, penalised least-squares problem."""

import numpy as np
from numpy.typing import ArrayLike

from course_lib._inputs import Array
from course_lib.penalized._active_set import ROUNDING, lengths
from course_lib.penalized._arguments import grid
from course_lib.penalized._blocks import Blocks
from course_lib.penalized._likelihoods import Likelihood
from course_lib.penalized._screening import Solutions, Start, extrapolate, follow
from course_lib.penalized.optimality import shrinkage
from course_lib.penalized.results import MAX_GAP, ConvergenceError, Names, Path

_MAX_STEPS = 150
# The gap is quadratic in the gradient's error, so single fits go on until their coefficients settle too.
_SETTLED = 1e-6


def likelihood_path(
    X: Array, model: Likelihood, blocks: Blocks, lams: ArrayLike | None, names: Names
) -> Path:
    def solve(columns: Array, working: Blocks, batch: Array, start: Array, start_lam: float) -> Solutions:
        count = len(batch)
        coefs, duals = np.empty((count, len(start))), np.empty((count, len(X)))
        objectives, gaps = np.empty(count), np.empty(count)
        for k, lam in enumerate(batch):
            guess = extrapolate(batch, coefs, k, start, working)
            settle = len(values) == 1 and lam == values[0]
            coefs[k], duals[k], objectives[k], gaps[k] = _minimise(
                columns, model, working, lam, guess, settle
            )
        return Solutions(coefs, duals, objectives, gaps)

    start = null_model(X, model, blocks)
    values = grid(lams, blocks.lambda_max(start.correlations))
    return follow(X, blocks, values, start, solve, names)


def null_model(X: Array, model: Likelihood, blocks: Blocks) -> Start:
    """Maximum likelihood on the unpenalised columns: the solution for every lam ≥ lambda_max."""
    coef, free = np.zeros(X.shape[1]), blocks.columns(blocks.free)
    dual = model.derivatives(np.zeros(len(X)))[0]
    if len(free):
        coef[free], dual, *_ = _minimise(X.T[free], model, Blocks(np.zeros(len(free))), 0, coef[free], True)
    return Start(coef, dual @ X)


def _minimise(
    columns: Array, model: Likelihood, blocks: Blocks, lam: float, coef: Array, settle: bool
) -> tuple[Array, Array, float, float]:
    """The minimiser of loss + lam·penalty, its dual point, its objective and its relative gap.

    The residual of each step's least-squares problem gives a feasible dual point θ. The gap is then the
    divergence between the means y − θ and the fitted ones, plus lam·penalty − θᵀXb.
    """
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
        allowed = MAX_GAP * objective / 2
        if model.divergence(dual, eta) > allowed or (settle and np.abs(eta - previous_eta).max() > _SETTLED):
            continue
        rounding = 4 * ROUNDING * np.sqrt(remainder @ remainder) * blocks.norms(lengths(weighted))
        feasible = dual * shrinkage(blocks.norms(columns @ dual), lam * blocks.weights + rounding)
        gap = abs(model.divergence(feasible, eta) + penalty - feasible @ eta)
        if gap <= allowed:
            return coef, dual, float(objective), float(gap / objective)
    raise ConvergenceError(
        "no minimiser could be certified. There is none if the unpenalised columns separate the classes, or "
        "single out counts that are all zero: penalise those columns, or raise lam."
    )
