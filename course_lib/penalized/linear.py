"""Penalised least squares: the Lasso, ridge regression, and the elastic net between them."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from course_lib._inputs import Array, column_names, non_negative, regression
from course_lib.penalized._active_set import ActiveSet
from course_lib.penalized._algebra import ROUNDING, least_squares, lengths
from course_lib.penalized._arguments import first_guess, least_lam, penalties, weighted
from course_lib.penalized.optimality import certificate, kkt_failures, lasso_objective
from course_lib.penalized.results import Fit, certify


def lasso(X: ArrayLike, y: ArrayLike, lam: ArrayLike, *, start: ArrayLike | None = None) -> Fit:
    """A minimiser of ‖y − Xb‖² + Σ lam_j |b_j|. `lam` is one number, or one per column.

    With the correlations c = 2Xᵀ(y − Xb), the KKT conditions ask that c_j = lam_j·sign(b_j) where b_j ≠ 0, and
    that |c_j| ≤ lam_j elsewhere. If we knew the support S and its signs, the equalities would be a linear
    system. So guess them, solve it, and mend the guess. The guess at S is the active set, A. Unlike coordinate
    descent, this moves all of A at once, so correlated columns do not slow it. Each round of steps 1 to 4 lowers
    the criterion, so no solved guess comes back, and the search ends. `start` is a first guess, if you have one.

    >>> lasso([[1, 0], [0, 1]], [3, 0.5], lam=2).coef.round(9)
    array([2., 0.])
    """
    names, (X, y) = column_names(X), regression(X, y)
    lam, b = penalties(lam, X.shape[1]), first_guess(start, X.shape[1])
    guess = ActiveSet(X, y, b if b.any() else _cold_start(X, y, lam), lam)
    while True:
        # 1. Find the step h after which the equalities hold on A: 2 X_Aᵀ(residual − X_A h) = lam·signs.
        #    `solve` multiplies by the inverse of X_AᵀX_A.
        h = guess.solve(guess.X_A.T @ guess.residual - lam[guess.A] * guess.signs / 2)
        # 2. Add h to b. A coefficient that would change sign stops at zero and leaves A: then solve again.
        if not guess.move(h):
            continue
        # 3. Measure by how much each KKT condition fails. If none does, beyond rounding errors, b is a minimiser.
        c = 2 * (X.T @ guess.residual)
        failures = kkt_failures(c, guess.b, lam)
        if guess.is_done(failures):
            break
        # 4. The columns whose |c_j| most exceeds lam_j enter A, each with the sign of its c_j.
        guess.admit(failures, np.sign(c))
    objective, gap = certificate(X, y, guess.b, guess.residual, lam)
    return Fit(guess.b, float(objective), float(gap), names, guess.residual)


def _cold_start(X: Array, y: Array, lam: Array) -> Array:
    """Zero, unless X is wide and lam is far below lambda_max. The solution for a larger lam is then a better guess."""
    fall = least_lam(np.abs(2 * y @ X), lam)
    return lasso(X, y, max(3, fall / 1e6) * lam).coef if len(lam) > len(y) and fall > 30 else 0 * lam


def lambda_max(X: ArrayLike, y: ArrayLike, weights: ArrayLike | None = None) -> float:
    """2‖Xᵀy‖∞, the least lam at which the Lasso, or the elastic net, is zero.

    With the penalty lam·Σ weights_j |b_j|, the least lam at which every penalised coefficient is zero.
    """
    X, y, weights = weighted(X, y, weights)
    residual = least_squares(X[:, weights == 0], y)[1]  # It is y, unless some columns are not penalised.
    return least_lam(np.abs(2 * (X.T @ residual)), weights)


def ridge(X: ArrayLike, y: ArrayLike, lam: float) -> Fit:
    """(XᵀX + lam·I)⁻¹Xᵀy, the minimiser of ‖y − Xb‖² + lam‖b‖².

    At lam = 0, its limit: the least-squares solution of least norm. A singular value of X below 10⁻¹⁴ of the
    largest is a rounding error, and counts as zero.

    >>> ridge([[1, 0], [0, 1]], [3, 0.5], lam=1).coef
    array([1.5 , 0.25])
    """
    names, (X, y) = column_names(X), regression(X, y)
    lam = float(non_negative(lam, "lam", 0))
    # With X = U·diag(s)·Vᵀ, the matrix XᵀX + lam·I multiplies column k of V by s_k² + lam. So divide by that.
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    inverse = np.divide(1, s**2 + lam, out=np.zeros(len(s)), where=s > ROUNDING * s[0])
    b = Vt.T @ (inverse * s * (U.T @ y))
    # The criterion exceeds its minimum by gᵀ(XᵀX + lam·I)⁻¹g, where g is half its gradient. That gives the gap.
    residual = y - X @ b
    objective, g = float(residual @ residual + lam * b @ b), lam * Vt @ b - s * (U.T @ residual)
    rounding = (ROUNDING * (s[0] * lengths(b) + lengths(y))) ** 2
    return Fit(
        b,
        objective,
        float(certify(inverse @ g**2, max(objective, 1e-16 * float(y @ y)), rounding)),
        names,
        residual,
    )


def elastic_net(X: ArrayLike, y: ArrayLike, lam1: ArrayLike, lam2: float) -> Fit:
    """A minimiser of ‖y − Xb‖² + lam1‖b‖₁ + lam2‖b‖², the only one if lam2 > 0.

    It is the Lasso on X stacked over √lam2·I. The steps are those of `lasso`, but the new rows are never
    built: they only add lam2·I to XᵀX, and take 2·lam2·b from the correlations.
    """
    names, (X, y) = column_names(X), regression(X, y)
    lam1, lam2 = penalties(lam1, X.shape[1], "lam1"), float(non_negative(lam2, "lam2", 0))
    if not lam2 or not lam1.any():
        return replace(ridge(X, y, lam2) if lam2 else lasso(X, y, lam1), names=names)
    guess = ActiveSet(X, y, np.zeros(len(lam1)), lam1, lam2)
    while True:
        c_A = 2 * (guess.X_A.T @ guess.residual - lam2 * guess.b[guess.A])
        if guess.move(guess.solve((c_A - lam1[guess.A] * guess.signs) / 2)):
            c = 2 * (X.T @ guess.residual - lam2 * guess.b)
            if guess.is_done(failures := kkt_failures(c, guess.b, lam1)):
                break
            guess.admit(failures, np.sign(c))
    objective, gap = certificate(X, y, guess.b, guess.residual, lam1, lam2)
    return Fit(guess.b, float(objective), float(gap), names, guess.residual)


def elastic_net_objective(X: ArrayLike, y: ArrayLike, coef: ArrayLike, lam1: ArrayLike, lam2: float) -> float:
    """‖y − Xb‖² + lam1‖b‖₁ + lam2‖b‖² at b = `coef`."""
    value = lasso_objective(X, y, coef, non_negative(lam1, "lam1"))
    return float(value + non_negative(lam2, "lam2", 0) * np.sum(np.square(coef)))
