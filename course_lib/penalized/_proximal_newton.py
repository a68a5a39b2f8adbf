"""The bookkeeping of the proximal Newton method, whose steps are in `poisson_lasso`, and its certificate."""

import numpy as np

from course_lib._inputs import Array
from course_lib.penalized._algebra import ROUNDING, lengths
from course_lib.penalized._likelihoods import Likelihood
from course_lib.penalized.optimality import Norms, shrinkage
from course_lib.penalized.results import MAX_GAP, ConvergenceError, Fit, Names

_MAX_STEPS = 500
# The gap is quadratic in the gradient's error, so the steps go on until the linear predictor settles too.
_SETTLED = 1e-6


class Descent:
    """A point `b` on its way down −log-likelihood + Σ lam_j norms(b)_j."""

    def __init__(self, X: Array, model: Likelihood, lam: Array, b: Array, norms: Norms = np.abs) -> None:
        self.X, self.model, self.lam, self.b, self.norms = X, model, lam, b, norms
        self.eta, self.steps, self.finished = X @ b, 0, False
        self.objective = model.loss(self.eta) + lam @ norms(b)

    def local_model(self) -> tuple[Array, Array]:
        """√v and q = Xb + (y − mean)/v, where the model at b gives y these means, and the variances v."""
        residuals, variances = self.model.derivatives(self.eta)
        # The floor keeps q finite where the model is confident and wrong.
        variances = np.maximum(variances, 1e-8 * np.abs(residuals) + 1e-200)
        self.roots = np.sqrt(variances)
        return self.roots, self.eta + residuals / variances

    def move_towards(self, target: Fit) -> None:
        """Halve the step until the criterion falls. Once the steps are tiny, see whether the gap is."""
        self.residual, self.steps, u = self.roots * target.residual, self.steps + 1, target.coef
        errors = ROUNDING * (np.abs(self.X[:, u != 0]) @ np.abs(u[u != 0]))  # Those of Xu.
        rounding = 4 * errors @ np.abs(self.residual)
        for _ in range(100):
            eta = self.X @ u
            objective = self.model.loss(eta) + self.lam @ self.norms(u)
            if objective <= self.objective * (1 + MAX_GAP / 100) + rounding:
                break
            u = (self.b + u) / 2
        else:
            self.steps = _MAX_STEPS
        settled = (np.abs(eta - self.eta) <= _SETTLED + errors).all()
        self.b, self.eta, self.objective = u, eta, objective
        if settled or self.steps > 50:
            noise = lengths(target.residual) * self.norms(lengths(self.roots[:, None] * self.X))
            self.gap = certificate(self.X, self.model, u, self.residual, self.lam, noise, self.norms)[1]
            self.finished = self.gap <= MAX_GAP + rounding / objective
        if not self.finished and self.steps >= _MAX_STEPS:
            raise ConvergenceError(
                "no minimiser could be certified. There is none if the unpenalised columns separate the "
                "classes, or single out counts that are all zero: penalise those columns, or raise lam."
            )

    def fit(self, names: Names) -> Fit:
        return Fit(self.b, float(self.objective), float(self.gap), names, self.residual)


def certificate(
    X: Array, model: Likelihood, b: Array, theta: Array, lam: Array, noise: Array, norms: Norms = np.abs
) -> tuple[Array, Array]:
    """The objective and the relative gap. For a path, each fit is a row. `noise` scales the errors of Xᵀθ.

    If no |X_jᵀθ| exceeds lam_j, the gap is penalty − θᵀXb, plus the divergence of the means y − θ from the
    fitted ones. The residual of a Newton step's least-squares problem is such a θ.
    """
    theta = theta * shrinkage(norms(theta @ X), lam + 4 * ROUNDING * noise)[..., None]
    eta, penalty = b @ X.T, np.vecdot(lam, norms(b))
    objective = model.loss(eta) + penalty
    return objective, np.abs(model.divergence(theta, eta) + penalty - np.vecdot(theta, eta)) / objective
