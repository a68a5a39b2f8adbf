"""What every student's checker knows: inputs, hints, points, and how code and constructions are judged."""

import numpy as np

from course_kit.check import Choice, Construct, Formula, Function, Mistake, Order, Written, at_random
from course_kit.exercises.unit_04_lasso import cases, judging
from course_lib import penalized

SOLVERS = ("course_lib.penalized", "sklearn", "celer", "skglm", "statsmodels", "glmnet")
# Tools with which a solver of the student's own may step, or decide when to stop.
SOLVER_PARTS = (
    penalized.soft_threshold,
    penalized.lambda_max,
    penalized.lasso_objective,
    penalized.kkt_violation,
    penalized.duality_gap,
)


EXERCISES = [
    Function(
        "standardize_columns",
        "Put the columns on one scale",
        cases=cases.raw_tables,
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
        cases=cases.ridge_problems,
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
        cases=cases.subgradient_candidates,
        reference=judging.in_subdifferential,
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
                lambda w, b: judging.in_subdifferential(w, b) and bool((np.abs(w[b == 0]) < 1).all()),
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
        cases=cases.kkt_candidates,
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
                lambda X, y, b, lam: judging.worst_condition(X, y, b, lam, "one rule"),
            ),
            Mistake(
                "Where $b_j = 0$ you measure the distance to ±λ. Anywhere in between is no failure at all.",
                lambda X, y, b, lam: judging.worst_condition(X, y, b, lam, "equality at zero"),
            ),
            Mistake(
                "Where $b_j = 0$ you miss correlations below −λ. Take the absolute value.",
                lambda X, y, b, lam: judging.worst_condition(X, y, b, lam, "no absolute value"),
            ),
            Mistake(
                "Where $b_j \\ne 0$ you compare $|c_j|$ with λ. The sign of $c_j$ must match too.",
                lambda X, y, b, lam: judging.worst_condition(X, y, b, lam, "no sign"),
            ),
            Mistake(
                "Your distance can be negative. When $c_j$ lies inside its interval, the distance is 0.",
                lambda X, y, b, lam: judging.worst_condition(X, y, b, lam, "negative at zero"),
            ),
            Mistake(
                "You add the failures up. Return the largest.",
                lambda X, y, b, lam: judging.worst_condition(X, y, b, lam, "sum"),
            ),
        ),
    ),
    Function(
        "lambda_max",
        "Where everything vanishes",
        cases=cases.opposite_responses,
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
        cases=cases.vectors_to_threshold,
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
        cases=cases.single_columns,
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
        cases=cases.lasso_problems,
        reference=judging.lasso_coef,
        verify=judging.near_the_minimum,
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
                lambda X, y, lam: judging.lasso_coef(X, y, 2 * lam),
            ),
            Mistake(
                "This is the Lasso for λ/2. Did you halve λ before passing it to a function that halves it?",
                lambda X, y, lam: judging.lasso_coef(X, y, lam / 2),
            ),
            Mistake(
                "You divide by ‖X_j‖² and then threshold at λ/2. Threshold first, then divide.",
                lambda X, y, lam: judging.lasso_coef(X, y, lam * np.sum(X**2, axis=0)),
            ),
            Mistake(
                "You stop after one sweep, but each update changes the best value of the others. If you "
                "compare b with its old value, keep that with `b.copy()`: `old = b` is the same array.",
                judging.one_sweep,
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
        verify=judging.both_minimise,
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
        verify=judging.invisible_in_the_cone,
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
        verify=judging.attains_the_bound,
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
        cases=cases.folded_regressions,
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
                lambda X, y, lam, folds: np.mean((y - X @ judging.lasso_coef(X, y, lam)) ** 2),
            ),
            Mistake(
                "You average the folds' means, which gives the rows of small folds more weight. Average over rows.",
                lambda *case: np.mean([errors.mean() for errors in judging.fold_errors(*case)]),
            ),
            Mistake(
                "This is the sum of the squared errors. Divide by n.",
                lambda *case: np.concatenate(judging.fold_errors(*case)).sum(),
            ),
            Mistake(
                "You divide the sum of the squared errors by the number of folds. Divide by n.",
                lambda *case: np.mean([errors.sum() for errors in judging.fold_errors(*case)]),
            ),
            Mistake(
                "You train on the fold and test on the rest. It is the other way round.",
                lambda X, y, lam, folds: np.concatenate(
                    judging.fold_errors(X, y, lam, folds, swapped=True)
                ).mean(),
            ),
        ),
    ),
    Formula(
        "gaussian_posterior",
        "A Gaussian prior",
        points=2,
        cases=cases.designs_and_priors,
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
