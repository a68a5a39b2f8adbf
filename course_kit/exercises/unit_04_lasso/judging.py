"""References, known mistakes too long for one line, and the properties that constructions must have."""

from typing import Any

import numpy as np

from course_lib import penalized
from course_lib._inputs import Array


def in_subdifferential(w: Array, b: Array) -> bool:
    return bool(np.where(b == 0, np.abs(w) <= 1, w == np.sign(b)).all())


def worst_condition(X: Array, y: Array, b: Array, lam: float, slip: str) -> float:
    c = 2 * X.T @ (y - X @ b)
    at_zero = np.maximum((c if slip == "no absolute value" else np.abs(c)) - lam, 0)
    elsewhere = np.abs(np.abs(c) - lam) if slip == "no sign" else np.abs(c - lam * np.sign(b))
    if slip == "equality at zero":
        at_zero = np.abs(np.abs(c) - lam)
    if slip == "negative at zero":
        at_zero = np.abs(c) - lam
    failures = np.where(b == 0, np.abs(c) if slip == "one rule" else at_zero, elsewhere)
    return float(failures.sum() if slip == "sum" else failures.max())


def lasso_coef(X: Array, y: Array, lam: Any) -> Array:
    return penalized.lasso(X, y, lam).coef


def near_the_minimum(b: Array, best: Array, X: Array, y: Array, lam: float) -> str | None:
    reached, least = (penalized.lasso_objective(X, y, coef, lam) for coef in (b, best))
    if reached <= least * (1 + 1e-4):
        return None
    if reached > y @ y * (1 + 1e-4):
        return (
            "Your vector does worse than $b = 0$, which descent from zero cannot do. Does each update "
            "put its own column back into the residual, and divide by the squared length of that column?"
        )
    return (
        f"Your criterion is {reached / least - 1:.2%} above the minimum, and 0.01% is allowed. If more sweeps "
        "do not help, see whether each update puts its own column back into the residual first."
    )


def one_sweep(X: Array, y: Array, lam: float) -> Array:
    b = np.zeros(X.shape[1])
    for j, x in enumerate(X.T):
        b[j] = penalized.soft_threshold(x @ (y - X @ b), lam / 2) / (x @ x)
    return b


def both_minimise(X: Array, y: Array, lam: float, b1: Array, b2: Array) -> str | None:
    if lam <= 0:
        return "Take λ > 0: with λ = 0 this is least squares, not the Lasso."
    if np.abs(b1 - b2).max() < 1e-3:
        return "`b1` and `b2` are the same vector, or within 0.001 of each other."
    if np.linalg.norm(X @ (b1 - b2)) > 1e-6 * np.linalg.norm(X) * np.linalg.norm(b1 - b2):
        return "`b1` and `b2` give different fitted values, so they cannot both be minimisers."
    if not np.isclose(np.abs(b1).sum(), np.abs(b2).sum()):
        return "The fitted values agree but the ℓ¹ norms do not, so one of the two has a larger criterion."
    if (violation := max(penalized.kkt_violation(X, y, b, lam) for b in (b1, b2))) > 1e-6 * lam:
        return f"The two criteria are equal, but neither is the minimum: KKT fails by {violation:.3g}."
    return None


def invisible_in_the_cone(X: Array, delta: Array) -> str | None:
    gram = X.T @ X
    if not np.allclose(np.diag(gram), 1, atol=1e-3):
        return "Each column of `X` must have length 1."
    if np.abs(gram[np.triu_indices(3, 1)]).max() > 0.999:
        return "Two of your columns are parallel, or very nearly. The point is that this is not needed."
    if not delta.any():
        return "`delta` must not be zero."
    if np.linalg.norm(X @ delta) > 1e-3 * np.linalg.norm(delta):
        return "$X\\delta$ is not zero: the design sees this direction."
    if np.abs(delta[1:]).sum() > 3 * abs(delta[0]) * (1 + 1e-9):
        return "$X\\delta = 0$, but `delta` lies outside the cone: its first entry is too small beside the others."
    return None


def attains_the_bound(beta: Array, eps: Array) -> str | None:
    lam = 8
    if np.count_nonzero(beta) != 2:
        return "`beta` must have exactly two non-zero entries."
    if np.abs(eps).max() > lam / 4:
        return "This noise is outside the event $\\mathcal A$, so the theorem does not apply to it."
    error = np.sum((penalized.soft_threshold(beta + eps, lam / 2) - beta) ** 2)
    if not np.isclose(error, 9 / 16 * lam**2 * 2):
        return f"The squared error is {error:.4g}, short of the bound. Which way should the noise push?"
    return None


def fold_errors(X: Array, y: Array, lam: float, folds: Array, swapped: bool = False) -> list[Array]:
    held_out = [(folds == v) != swapped for v in np.unique(folds)]
    return [(y[out] - X[out] @ lasso_coef(X[~out], y[~out], lam)) ** 2 for out in held_out]
