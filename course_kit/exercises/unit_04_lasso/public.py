"""What every student's checker knows: inputs, hints, points, and how code and constructions are judged."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

from course_kit.check import Choice, Construct, Formula, Function, Mistake, Order, Written, at_random
from course_kit.check.kinds import Case
from course_lib import penalized
from course_lib._inputs import Array

SOLVERS = ("course_lib.penalized", "sklearn", "celer", "skglm", "statsmodels", "glmnet")
# Tools with which a solver of the student's own may step, or decide when to stop.
SOLVER_PARTS = (
    penalized.soft_threshold,
    penalized.lambda_max,
    penalized.lasso_objective,
    penalized.kkt_violation,
    penalized.duality_gap,
)


def regressions(rng: Generator) -> Iterator[tuple[Array, Array]]:
    """One problem small enough to do by hand, then tall, square and wide ones with unequal columns."""
    yield np.array([[2.0, 0], [1, 1], [0, -2]]), np.array([-3.0, -1, 1]) * rng.integers(1, 5)
    for n, p in (8, 1), (12, 4), (10, 10), (30, 8), (12, 20):
        X = (rng.normal(size=(n, p)) + 0.3 * rng.normal(size=(n, 1))) * rng.uniform(0.6, 1.6, p)
        yield X, X[:, :3] @ [2, -1.5, 1][:p] + 0.5 * rng.normal(size=n)


def penalised_regressions(rng: Generator) -> Iterator[Case]:
    for X, y in regressions(rng):
        yield {"X": X, "y": y, "lam": float(f"{rng.uniform(0.12, 0.25) * penalized.lambda_max(X, y):.2g}")}


def raw_tables(rng: Generator) -> Iterator[Case]:
    yield {"X": np.array([[1.0, 10], [3, 50], [5, 30]]) + rng.integers(0, 5)}
    for n, p in (2, 1), (6, 6), (20, 3), (4, 9):
        yield {"X": rng.normal(rng.normal(0, 5, p), rng.uniform(0.2, 9, p), (n, p))}


def subgradient_candidates(rng: Generator) -> Iterator[Case]:
    """Each way of passing or failing, at one coordinate of a pair that is otherwise valid."""
    allowed = [(0, 0), (0, 0.5), (0, -0.25), (0, 1), (0, -1), (2, 1), (-0.5, -1)]
    forbidden = [
        (0, 1.25),
        (0, -1.5),
        (2, -1),
        (-0.5, 1),
        (3, 0.75),
        (-1, -0.5),
        (0.25, 0),
        (2, 1.5),
        (-1, -2),
    ]
    for b_j, w_j in rng.permutation(allowed + forbidden):
        b = np.array([b_j, 0, rng.integers(1, 4), -rng.integers(1, 4)])
        order = rng.permutation(4)
        yield {"w": np.array([w_j, rng.choice([-0.5, 0.5]), 1, -1])[order], "b": b[order]}
    yield {"w": np.array([0.5, -1, 0]), "b": np.zeros(3)}
    yield {"w": np.array([1.0, -1]), "b": np.array([0.25, -4])}


def in_subdifferential(w: Array, b: Array) -> bool:
    return bool(np.where(b == 0, np.abs(w) <= 1, w == np.sign(b)).all())


def kkt_candidates(rng: Generator) -> Iterator[Case]:
    """Solutions, then vectors whose worst condition is at a zero, or at a coefficient of either sign."""
    for X, y, lam in (case.values() for case in penalised_regressions(rng)):
        best = penalized.lasso(X, y, lam).coef
        for sign, b in (1, best), (1, 0 * best), (-1, 0 * best), (1, (1.5 * best).round(1)), (-1, 0.5 * best):
            yield {"X": X, "y": sign * y, "b": sign * b + 0.0, "lam": lam}
    yield {"X": X, "y": y, "b": -best, "lam": lam}
    yield {"X": X, "y": y, "b": 0 * best, "lam": 2 * penalized.lambda_max(X, y)}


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


def opposite_responses(rng: Generator) -> Iterator[Case]:
    for X, y in regressions(rng):
        yield from ({"X": X, "y": y}, {"X": X, "y": -y})


def vectors_to_threshold(rng: Generator) -> Iterator[Case]:
    t = float(rng.integers(1, 4))
    yield {"z": np.array([-t - 2, -t / 2, t / 2, t + 1]), "t": t}
    yield {"z": np.array([-t, 0, t, 2 * t, -3 * t]), "t": t}
    yield {"z": rng.normal(size=6).round(1), "t": 0.0}
    for size in 8, 50:
        yield {"z": rng.normal(0, 2, size).round(2), "t": round(rng.uniform(0.3, 0.9), 2)}


def single_columns(rng: Generator) -> Iterator[Case]:
    yield {"x": np.array([1.0, 2]), "r": np.array([3.0, rng.integers(2, 6)]), "lam": 4.0}
    for share in 0, 0.3, 0.7, 1.4:
        for sign in 1, -1:
            x = rng.normal(0, rng.uniform(0.3, 3), 6)
            r = sign * x + 0.2 * rng.normal(size=6)
            yield {"x": x, "r": r, "lam": share * 2 * abs(x @ r)}


def lasso_problems(rng: Generator) -> Iterator[Case]:
    yield from (cases := list(penalised_regressions(rng)))
    yield cases[2] | {"lam": 10 * cases[2]["lam"]}
    # Short columns, on which a threshold that is wrongly scaled by ‖X_j‖² still leaves something.
    yield cases[2] | {"X": cases[2]["X"] / 8, "lam": cases[2]["lam"] / 8}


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


def folded_regressions(rng: Generator) -> Iterator[Case]:
    for case in penalised_regressions(rng):
        n = len(case["y"])
        folds = np.arange(n) % min(n, int(rng.choice([3, 7])))
        yield case | {"folds": rng.permutation(folds)}


def fold_errors(X: Array, y: Array, lam: float, folds: Array, swapped: bool = False) -> list[Array]:
    held_out = [(folds == v) != swapped for v in np.unique(folds)]
    return [(y[out] - X[out] @ lasso_coef(X[~out], y[~out], lam)) ** 2 for out in held_out]


def designs_and_priors(rng: Generator) -> Iterator[Case]:
    for X, _ in regressions(rng):
        yield {"X": X, "sigma": round(rng.uniform(1.3, 3), 1), "tau": round(rng.uniform(0.3, 0.8), 1)}


EXERCISES = [
    Function(
        "standardize_columns",
        "Put the columns on one scale",
        cases=raw_tables,
        reference=lambda X: penalized.standardize(X, X[:, 0]).X,
        banned=(penalized.standardize, "sklearn", "scipy.stats.zscore"),
        hints=(
            "`X.mean(axis=0)` has one entry per column, and NumPy subtracts it from every row.",
            "A centred column has $\\|X_j\\|^2 = n$ when its variance, with divisor $n$, is 1. "
            "That is the divisor that `np.std` uses unless told otherwise.",
        ),
        mistakes=(
            Mistake(
                "Your columns have squared length n − 1. Use the divisor n in the standard deviation.",
                lambda X: (X - X.mean(0)) / X.std(0, ddof=1),
            ),
            Mistake(
                "Your columns have length 1. Here their squared length must be n.",
                lambda X: (X - X.mean(0)) / X.std(0) / np.sqrt(len(X)),
            ),
            Mistake("The columns are scaled but not centred.", lambda X: X / X.std(0)),
            Mistake("You divide by the variance. Divide by its root.", lambda X: (X - X.mean(0)) / X.var(0)),
            Mistake(
                "You use one mean and one scale for the whole table. Each column needs its own: `axis=0`.",
                lambda X: (X - X.mean()) / X.std(),
            ),
        ),
    ),
    Choice("bridge_facts", "Read the bridge", labels="abcdef", several=True),
    Function(
        "ridge",
        "Ridge regression",
        points=2,
        cases=penalised_regressions,
        reference=lambda X, y, lam: penalized.ridge(X, y, lam).coef,
        rtol=1e-5,
        banned=SOLVERS,
        hints=(
            "The gradient of $\\|y - Xb\\|^2$ is $-2X^\\top(y - Xb)$. What is that of $\\lambda\\|b\\|^2$?",
            "Setting the sum to zero gives $(X^\\top X + \\lambda I_p)\\,b = X^\\top y$. Use `np.linalg.solve`.",
        ),
        mistakes=(
            Mistake(
                "You add λ to every entry of XᵀX. It belongs on the diagonal only: `lam * np.eye(p)`.",
                lambda X, y, lam: np.linalg.solve(X.T @ X + lam, X.T @ y),
            ),
            Mistake(
                "You use λ/2. Both terms of the criterion are squares, so the 2s of their gradients cancel.",
                lambda X, y, lam: penalized.ridge(X, y, lam / 2).coef,
            ),
            Mistake(
                "You use 2λ. Both terms of the criterion are squares, so the 2s of their gradients cancel.",
                lambda X, y, lam: penalized.ridge(X, y, 2 * lam).coef,
            ),
            Mistake(
                "This is ridge for a criterion divided by n. Ours has no 1/n.",
                lambda X, y, lam: penalized.ridge(X, y, len(y) * lam).coef,
            ),
            Mistake(
                "Dividing least squares by 1 + λ is right only when XᵀX = I.",
                lambda X, y, lam: np.linalg.lstsq(X, y)[0] / (1 + lam),
            ),
        ),
    ),
    Formula(
        "other_scalings",
        "One estimator, three scales",
        cases=at_random(lam=(0.5, 40.0), n=(5, 300)),
        returns=("mu", "alpha"),
        banned=(penalized.convert_lambda,),
        hints=(
            "Multiplying a criterion by a positive constant does not move its minimiser.",
            "Divide our whole criterion, penalty included, so that its first term becomes theirs.",
        ),
    ),
    Formula(
        "corner_radius",
        "How long does the corner hold?",
        points=2,
        cases=at_random(z1=(3.0, 6.0), z2=(0.2, 2.5)),
        hints=(
            "With $X = I$ the solution is the point of the diamond nearest to $z$. Draw the edge from "
            "$(R, 0)$ to $(0, R)$, and the perpendicular to it through the corner $(R, 0)$.",
            "That perpendicular has direction $(1, 1)$. The corner stops being nearest when $z$ lies on it.",
        ),
    ),
    Function(
        "is_subgradient",
        "Recognise a subgradient",
        cases=subgradient_candidates,
        reference=in_subdifferential,
        hints=(
            "Treat the coordinates where `b == 0` apart from the others. Every coordinate must pass.",
            "Where $b_j \\ne 0$ only one value of $w_j$ will do. Where $b_j = 0$, a closed interval will.",
        ),
        mistakes=(
            Mistake(
                "You ask for $w_j = 0$ where $b_j = 0$. At the kink, any slope from −1 to 1 will do.",
                lambda w, b: bool((w == np.sign(b)).all()),
            ),
            Mistake(
                "Where $b_j = 0$, the slopes −1 and 1 themselves are allowed.",
                lambda w, b: in_subdifferential(w, b) and bool((np.abs(w[b == 0]) < 1).all()),
            ),
            Mistake(
                "You leave $w_j$ free where $b_j = 0$. It must still lie in $[-1, 1]$.",
                lambda w, b: bool((w == np.sign(b))[b != 0].all()),
            ),
            Mistake(
                "Where $b_j = 0$ you bound $w_j$ from above only. Bound its absolute value.",
                lambda w, b: bool(np.where(b == 0, w <= 1, w == np.sign(b)).all()),
            ),
            Mistake(
                "Where $b_j \\ne 0$, having the right sign is not enough: $w_j$ must be exactly ±1.",
                lambda w, b: bool((np.abs(w) <= 1).all() and (np.sign(w) == np.sign(b))[b != 0].all()),
            ),
        ),
    ),
    Function(
        "kkt_violation",
        "A lie detector for solvers",
        points=2,
        cases=kkt_candidates,
        reference=penalized.kkt_violation,
        atol=1e-8,
        hints=(
            "Compute all the $c_j$ at once, `2 * X.T @ (y - X @ b)`, then one failure for each coordinate.",
            "Where $b_j \\ne 0$, $c_j$ should be the point $\\lambda\\,\\mathrm{sign}(b_j)$. Where $b_j = 0$, "
            "its distance to $[-\\lambda, \\lambda]$ is $\\max(|c_j| - \\lambda, 0)$. `np.where` chooses.",
        ),
        mistakes=(
            Mistake(
                "Your correlations lack their factor 2, which comes from differentiating the square.",
                lambda X, y, b, lam: penalized.kkt_violation(X, y, b, 2 * lam) / 2,
            ),
            Mistake(
                "You apply the equality to every coordinate. Where $b_j = 0$, $c_j$ has a whole interval.",
                lambda X, y, b, lam: worst_condition(X, y, b, lam, "one rule"),
            ),
            Mistake(
                "Where $b_j = 0$ you measure the distance to ±λ. Anywhere in between is no failure at all.",
                lambda X, y, b, lam: worst_condition(X, y, b, lam, "equality at zero"),
            ),
            Mistake(
                "Where $b_j = 0$ you miss correlations below −λ. Take the absolute value.",
                lambda X, y, b, lam: worst_condition(X, y, b, lam, "no absolute value"),
            ),
            Mistake(
                "Where $b_j \\ne 0$ you compare $|c_j|$ with λ. The sign of $c_j$ must match too.",
                lambda X, y, b, lam: worst_condition(X, y, b, lam, "no sign"),
            ),
            Mistake(
                "Your distance can be negative. When $c_j$ lies inside its interval, the distance is 0.",
                lambda X, y, b, lam: worst_condition(X, y, b, lam, "negative at zero"),
            ),
            Mistake(
                "You add the failures up. Return the largest.",
                lambda X, y, b, lam: worst_condition(X, y, b, lam, "sum"),
            ),
        ),
    ),
    Function(
        "lambda_max",
        "Where everything vanishes",
        cases=opposite_responses,
        reference=penalized.lambda_max,
        banned=SOLVERS,
        hints=(
            "Write Theorem 4 at $b = 0$. Which of its two conditions is left, and what is the residual?",
            "Zero is a minimiser exactly when $|2X_j^\\top y| \\le \\lambda$ for every $j$.",
        ),
        mistakes=(
            Mistake(
                "This is half the answer. Our criterion has no ½, so its gradient has a factor 2.",
                lambda X, y: np.abs(X.T @ y).max(),
            ),
            Mistake(
                "A large negative correlation brings a variable in as surely as a positive one. "
                "Take absolute values before the maximum.",
                lambda X, y: 2 * (X.T @ y).max(),
            ),
            Mistake(
                "You take the absolute value of the maximum. Take the maximum of the absolute values.",
                lambda X, y: 2 * abs((X.T @ y).max()),
            ),
            Mistake(
                "This is on the scale of scikit-learn and glmnet. Our criterion has no 1/(2n).",
                lambda X, y: np.abs(X.T @ y).max() / len(y),
            ),
            Mistake(
                "This is for a criterion divided by n. Ours has no 1/n.",
                lambda X, y: 2 * np.abs(X.T @ y).max() / len(y),
            ),
            Mistake(
                "You use the Euclidean norm. The conditions hold one column at a time: the largest decides.",
                lambda X, y: 2 * np.linalg.norm(X.T @ y),
            ),
        ),
    ),
    Function(
        "soft_threshold",
        "Soft thresholding",
        cases=vectors_to_threshold,
        reference=penalized.soft_threshold,
        banned=(*SOLVERS, "pywt"),
        hints=(
            "Treat size and sign apart. What happens to $|z|$? What happens to the sign?",
            "The size becomes $\\max(|z| - t, 0)$. Entry by entry, that is `np.maximum`, not `np.max`.",
        ),
        mistakes=(
            Mistake(
                "This is hard thresholding: the survivors keep their value. They must also move t towards 0.",
                lambda z, t: z * (np.abs(z) > t),
            ),
            Mistake(
                "This is hard thresholding. The entries that survive must also move t towards 0.",
                lambda z, t: z * (np.abs(z) >= t),
            ),
            Mistake("Negative entries lose their sign.", lambda z, t: np.maximum(np.abs(z) - t, 0)),
            Mistake(
                "All negative entries become 0. Those below −t must survive, and move up by t.",
                lambda z, t: np.maximum(z - t, 0),
            ),
            Mistake(
                "Small entries overshoot and change sign. They must stop at 0.",
                lambda z, t: z - t * np.sign(z),
            ),
            Mistake(
                "You threshold at t/2. Here `t` is the threshold itself; the Lasso will pass it λ/2.",
                lambda z, t: penalized.soft_threshold(z, t / 2),
            ),
            Mistake(
                "Negative survivors move away from 0. They must move up by t, not down.",
                lambda z, t: (z - t) * (np.abs(z) > t),
            ),
        ),
    ),
    Function(
        "one_column",
        "The Lasso with one column",
        points=2,
        cases=single_columns,
        # In closed form, since a solver that fails is asked again with this in its inner loop.
        reference=lambda x, r, lam: np.sign(x @ r) * max(abs(x @ r) - lam / 2, 0) / (x @ x),
        uses=("soft_threshold",),
        banned=SOLVERS,
        allowed=SOLVER_PARTS,
        hints=(
            "Theorem 4 with a single column has $c = 2x^\\top r - 2\\|x\\|^2 b$. Try $b > 0$, $b < 0$, $b = 0$.",
            "For $b > 0$ you get $\\|x\\|^2 b = x^\\top r - \\lambda/2$. Threshold first, then divide.",
        ),
        mistakes=(
            Mistake(
                "This thresholds at λ. With no ½ in the criterion, the threshold is λ/2.",
                lambda x, r, lam: penalized.soft_threshold(x @ r, lam) / (x @ x),
            ),
            Mistake(
                "This is right only for a column of length 1. Where does ‖x‖² come in?",
                lambda x, r, lam: penalized.soft_threshold(x @ r, lam / 2),
            ),
            Mistake(
                "You divide by ‖x‖² and then threshold at λ/2. The threshold must be divided too.",
                lambda x, r, lam: penalized.soft_threshold(x @ r / (x @ x), lam / 2),
            ),
            Mistake(
                "You divide by the length of x. It should be its square.",
                lambda x, r, lam: penalized.soft_threshold(x @ r, lam / 2) / np.linalg.norm(x),
            ),
        ),
    ),
    Function(
        "lasso_cd",
        "Your own Lasso solver",
        points=4,
        cases=lasso_problems,
        reference=lasso_coef,
        verify=near_the_minimum,
        rtol=0.02,
        uses=("soft_threshold", "one_column", "kkt_violation", "lambda_max"),
        banned=SOLVERS,
        allowed=SOLVER_PARTS,
        hints=(
            "Keep the residual `r = y - X @ b` up to date. For column `j`: add `X[:, j] * b[j]` back to it, "
            "set `b[j]` with `one_column`, and take `X[:, j] * b[j]` off again.",
            "Put the loop over `j` inside a loop over sweeps, up to 1000 of them, and leave it once "
            "`kkt_violation(X, y, b, lam)` is below `1e-6 * lam`. Start from `np.zeros(X.shape[1])`.",
        ),
        mistakes=(
            Mistake(
                "This thresholds at λ. With no ½ in the criterion, the threshold is λ/2.",
                lambda X, y, lam: lasso_coef(X, y, 2 * lam),
            ),
            Mistake(
                "This is the Lasso for λ/2. Did you halve λ before passing it to a function that halves it?",
                lambda X, y, lam: lasso_coef(X, y, lam / 2),
            ),
            Mistake(
                "You divide by ‖X_j‖² and then threshold at λ/2. Threshold first, then divide.",
                lambda X, y, lam: lasso_coef(X, y, lam * np.sum(X**2, axis=0)),
            ),
            Mistake(
                "You stop after one sweep, but each update changes the best value of the others. If you "
                "compare b with its old value, keep that with `b.copy()`: `old = b` is the same array.",
                one_sweep,
            ),
            Mistake(
                "Each coefficient is fitted to y alone. Fit it to what the other columns leave unexplained.",
                lambda X, y, lam: penalized.soft_threshold(X.T @ y, lam / 2) / np.sum(X**2, axis=0),
            ),
            Mistake(
                "You return zero. Are the updates stored in b? Is the threshold λ/2, with no factor n?",
                lambda X, y, lam: np.zeros(X.shape[1]),
            ),
        ),
    ),
    Choice("path_facts", "What is always true of a path?", points=2, labels="abcdef", several=True),
    Order("same_fit", "Prove that the fit is unique", points=2, labels="abcdefgh"),
    Construct(
        "two_minimisers",
        "A Lasso with two solutions",
        points=2,
        parts={"X": "n p", "y": "n", "lam": "", "b1": "p", "b2": "p"},
        verify=both_minimise,
        hints=(
            "The two vectors must give the same fit, so the columns must be dependent. Repeat one.",
            "Solve the problem with a single copy of the column. Then share that coefficient between the "
            "two copies, in two ways, without changing its sign. One row is enough.",
        ),
        near_misses=(
            ([[1, 1]], [3], 0, [3, 0], [0, 3]),
            ([[1, 1]], [3], 2, [1, 1], [1, 1]),
            ([[1, 1]], [3], 2, [2, 0], [0, 1]),
            ([[1, 1]], [3], 2, [2, 0], [3, -1]),
            ([[1, 1]], [3], 2, [3, 0], [0, 3]),
        ),
    ),
    Formula(
        "safe_lambda",
        "A safe λ for standardised columns",
        points=2,
        cases=at_random(sigma=(0.3, 3.0), n=(10, 500), p=(2, 5000), risk=(0.01, 0.3)),
        hints=(
            "Go through the proof of Proposition 9 again. What is now the variance of $X_j^\\top\\varepsilon$?",
            "It is $n\\sigma^2$, so $\\sigma$ becomes $\\sigma\\sqrt n$. Then choose $x$ so that $e^{-x}$ is the risk.",
        ),
    ),
    Written("sharper_slow_bound", "A sharper slow bound", points=4),
    Construct(
        "blind_spot",
        "Break the restricted eigenvalue",
        points=2,
        parts={"X": "2 3", "delta": "3"},
        verify=invisible_in_the_cone,
        hints=(
            "Three vectors of the plane are always dependent. Make the first a combination of the other two.",
            "Take the two axes as second and third columns, and a unit vector between them as the first. "
            "`delta` holds the coefficients of the relation between the three.",
        ),
        near_misses=(
            ([[1, 1, 0], [1, 0, 1]], [1, -1, -1]),
            ([[1, 1, 0], [0, 0, 1]], [1, -1, 0]),
            ([[0, 1, 0.96], [1, 0, 0.28]], [0, 0, 0]),
            ([[0, 1, 0.96], [1, 0, 0.28]], [1, 1, 1]),
            ([[0, 1, 0.96], [1, 0, 0.28]], [0.28, 0.96, -1]),
        ),
    ),
    Construct(
        "worst_case",
        "The constant cannot be improved",
        points=2,
        parts={"beta": "4", "eps": "4"},
        verify=attains_the_bound,
        hints=(
            "With $X = I$ the Lasso is soft thresholding of $\\beta^* + \\varepsilon$. Work one entry at a time.",
            "A large entry is pulled towards zero by $\\lambda/2$. Let the noise pull as hard as it may, the same way.",
        ),
        near_misses=(
            ([9, 0, 0, 0], [-1, 0, 0, 0]),
            ([9, 9, 0, 0], [10, 10, 0, 0]),
            ([9, 9, 0, 0], [2, 2, 0, 0]),
        ),
    ),
    Formula(
        "sample_size",
        "How many observations?",
        points=2,
        cases=at_random(
            s=(2, 30), p=(50, 9000), sigma=(0.3, 3.0), c=(4.0, 9.0), phi=(0.1, 0.9), target=(0.05, 2.0)
        ),
        hints=(
            "Put $\\lambda^2$ and $\\kappa(S) = n\\varphi$ into the bound of Theorem 11 at $b = \\beta^*$.",
            "The factors $n$ cancel in the bound on $\\|X(\\hat\\beta - \\beta^*)\\|^2$. Now divide it by $n$.",
        ),
    ),
    Function(
        "cv_error",
        "Cross-validation",
        points=2,
        cases=folded_regressions,
        reference=lambda X, y, lam, folds: penalized.cross_validate(X, y, [lam], folds).errors[0],
        rtol=1e-4,
        uses=("lasso_cd",),
        banned=(penalized.cross_validate, "sklearn.model_selection.cross_val_predict"),
        allowed=(penalized.lasso,),
        hints=(
            "For each label `v`, `out = folds == v` picks the held-out rows, and `~out` the training rows.",
            "Fill one vector of n predictions, fold by fold, and compare it with `y` only at the end.",
        ),
        mistakes=(
            Mistake(
                "This is the training error: each row helped to fit the coefficients that predict it.",
                lambda X, y, lam, folds: np.mean((y - X @ lasso_coef(X, y, lam)) ** 2),
            ),
            Mistake(
                "You average the folds' means, which gives the rows of small folds more weight. Average over rows.",
                lambda *case: np.mean([errors.mean() for errors in fold_errors(*case)]),
            ),
            Mistake(
                "This is the sum of the squared errors. Divide by n.",
                lambda *case: np.concatenate(fold_errors(*case)).sum(),
            ),
            Mistake(
                "You divide the sum of the squared errors by the number of folds. Divide by n.",
                lambda *case: np.mean([errors.sum() for errors in fold_errors(*case)]),
            ),
            Mistake(
                "You train on the fold and test on the rest. It is the other way round.",
                lambda X, y, lam, folds: np.concatenate(fold_errors(X, y, lam, folds, swapped=True)).mean(),
            ),
        ),
    ),
    Formula(
        "gaussian_posterior",
        "A Gaussian prior",
        points=2,
        cases=designs_and_priors,
        returns=("lam", "covariance"),
        hints=(
            "Here $-\\log\\pi(b) = \\|b\\|^2/(2\\tau^2)$, up to a constant. Multiply the whole by $2\\sigma^2$.",
            "A density proportional to $\\exp(-\\frac12 b^\\top A b + v^\\top b)$ is Gaussian with covariance "
            "$A^{-1}$. Collect the terms in $b^\\top(\\cdot)\\,b$ before multiplying by anything.",
        ),
    ),
    Formula(
        "laplace_lambda",
        "A Laplace prior",
        points=2,
        cases=at_random(sigma=(0.3, 3.0), tau=(0.2, 4.0)),
        hints=(
            "First find $a$ from $\\tau$: the variance is $\\int_0^\\infty u^2 e^{-u/a}\\,du / a$.",
            "The variance is $2a^2$. Then multiply $\\|y - Xb\\|^2/(2\\sigma^2) + \\|b\\|_1/a$ by $2\\sigma^2$.",
        ),
    ),
    Choice("study_report", "What may the report say?", points=2, labels="abcde", several=True),
]
