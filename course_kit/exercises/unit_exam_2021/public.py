"""What every student's checker knows: hints, points, and how code and constructions are judged."""

import numpy as np
from scipy.special import gammaln

from course_kit.check import Choice, Construct, Formula, Function, Mistake, Order, Written, at_random
from course_kit.exercises.unit_exam_2021 import cases
from course_kit.exercises.unit_exam_2021.estimators import (
    block_norms,
    block_shrink,
    group_weights,
    noise_level,
    plug_in_lasso,
    poisson_step,
)
from course_lib import curves, penalized
from course_lib._inputs import Array

PAIR_AND_SINGLE = np.array([0, 0, 1])


def both_minimise(X: Array, y: Array, lam: Array, u: Array, v: Array) -> str | None:
    if lam.min() <= 0:
        return "Both weights must be positive."
    if np.linalg.norm(u - v) < 0.01:
        return "`u` and `v` must differ: put them at least 0.01 apart."
    best = penalized.group_lasso(X, y, PAIR_AND_SINGLE, lam)
    for name, b in ("u", u), ("v", v):
        value = penalized.group_lasso_objective(X, y, PAIR_AND_SINGLE, b, lam)
        if value > best.objective * (1 + 1e-8):
            return f"`{name}` is not a minimiser: the criterion is {value:.9g} there, and can reach {best.objective:.9g}."
    if np.linalg.matrix_rank(X) == 3:
        return "With independent columns the minimiser is unique: your two points are only close to it."
    return None


def singular_vector(X_group: Array, rank: int = 0) -> Array:
    return np.linalg.svd(X_group, full_matrices=False).U[:, rank]


def longest_column(X_group: Array) -> Array:
    lengths = np.linalg.norm(X_group, axis=0)
    return X_group[:, lengths.argmax()] / lengths.max()


def is_loudest(result: Array, expected: Array, X_group: Array) -> str | None:
    if not np.isclose(length := np.linalg.norm(result), 1):
        return f"Your vector has length {length:.4g}, and should have length 1."
    reached, best = (np.sum((e @ X_group) ** 2) for e in (result, expected))
    if reached < best * (1 - 1e-4):
        return f"Your vector reaches {reached:.5g}, but {best:.5g} is possible."
    return None


def log_likelihood(X: Array, y: Array, b: Array) -> float:
    return -penalized.poisson_objective(X, y, b, 0)


EXERCISES = [
    Formula(
        "chord_gap",
        "Question 1(a). Below the chord",
        cases=at_random(distance=(1.5, 6.0), t=(0.05, 0.95)),
        hints=(
            "Call the two residuals $r = Y - Xu$ and $r' = Y - Xv$. The residual at the point between is $tr + (1 - t)r'$.",
            "Expand $t\\|r\\|^2 + (1 - t)\\|r'\\|^2 - \\|tr + (1 - t)r'\\|^2$. A perfect square appears.",
        ),
    ),
    Order("same_fit", "Question 1(b). What two minimisers share", points=2, labels="abcdefgh"),
    Construct(
        "two_minimisers",
        "Question 1(c). When uniqueness fails",
        points=2,
        parts={"X": "n 3", "y": "n", "lam": "2", "u": "3", "v": "3"},
        verify=both_minimise,
        hints=(
            "You need a column that can stand in for another. A copy *inside* a group will not do: sharing "
            "equally is strictly cheapest there.",
            "One row is enough. Put the same column in both groups, give them the same weight, and make the "
            "spare column zero. Solve a problem in one variable, then hand the result to either group.",
        ),
        near_misses=(
            ([[1, 0, 1]], [3], [0, 0], [3, 0, 0], [0, 0, 3]),
            ([[1, 0, 1]], [3], [2, 2], [2, 0, 0], [2, 0, 0]),
            ([[1, 1, 0]], [3], [2, 2], [2, 0, 0], [0, 2, 0]),
            ([[1, 0, 1]], [3], [2, 4], [2, 0, 0], [0, 0, 2]),
        ),
    ),
    Function(
        "lasso_by_groups",
        "Question 1(d). An old friend",
        cases=cases.lasso_problems,
        reference=lambda X, y, lam: penalized.lasso(X, y, lam).coef,
        rtol=1e-5,
        banned=(penalized.lasso, penalized.lasso_path, penalized.elastic_net, "sklearn"),
        hints=(
            "For which vectors is the Euclidean norm the same as the sum of the absolute values?",
            "`groups` needs one label for each column. How many different labels do you want?",
        ),
        mistakes=(
            Mistake(
                "With a single group, the penalty is the Euclidean norm of `b`, not its ℓ1 norm.",
                lambda X, y, lam: penalized.group_lasso(X, y, np.zeros(X.shape[1]), lam).coef,
            ),
        ),
    ),
    Function(
        "block_shrink",
        "Question 1(e). All or nothing",
        points=2,
        cases=cases.blocks,
        reference=block_shrink,
        banned=(block_shrink, penalized.group_lasso, penalized.group_lasso_path),
        hints=(
            "Each group is a problem of its own. The second condition says when its block is zero.",
            "Otherwise, the first says that $z^{(j)}$ is a positive multiple of $\\hat\\beta^{(j)}$. So you know "
            "the direction; take norms to find the length.",
        ),
        mistakes=(
            Mistake(
                "You shorten each block by its whole weight. The squared error has no ½, so mind the 2 in the conditions.",
                lambda z, groups, lam: block_shrink(z, groups, 2 * lam),
            ),
            Mistake(
                "You threshold each coordinate on its own, as the Lasso does. Here the length of the block decides.",
                lambda z, groups, lam: penalized.soft_threshold(z, lam[groups] / 2),
            ),
            Mistake(
                "You drop the right blocks, but the others must shrink too.",
                lambda z, groups, lam: z * (block_norms(z, groups) > lam / 2)[groups],
            ),
            Mistake(
                "A short block comes out reversed. Shrinking stops at zero.",
                lambda z, groups, lam: z * (1 - lam / np.maximum(2 * block_norms(z, groups), 1e-100))[groups],
            ),
        ),
    ),
    Formula(
        "best_product",
        "Question 2(a). Cauchy-Schwarz, group by group",
        points=2,
        cases=cases.budgets,
        hints=(
            "Split $a^\\top b$ into one inner product for each group. Given its length, "
            "which way should a block of $b$ point?",
            "Only the lengths are left to choose, under a budget. What does one unit of budget earn in group $j$?",
        ),
    ),
    Formula(
        "worst_error",
        "Question 2(b). Fitting as well as the truth",
        points=2,
        cases=cases.truths,
        hints=(
            "Let $P$ project on the column space of $X$. By Pythagoras, $F(v) = \\|Y - PY\\|^2 + \\|PY - Xv\\|^2$, "
            "and the first term does not depend on $v$.",
            "So the allowed fits $Xv$ fill a ball around $PY$. Find its radius, "
            "then its farthest point from $X\\beta^*$.",
        ),
    ),
    Formula(
        "largest_bracket",
        "Question 2(c). What one group can cost",
        points=2,
        cases=cases.brackets,
        hints=(
            "Two of the three norms are given. So make $\\|v\\|$ as small as you can.",
            "$v$ lies on a sphere around $u$. Draw it twice: with the origin outside, and with the origin inside.",
        ),
    ),
    Formula(
        "slow_bound",
        "Question 2(d). A bound with no hypothesis",
        points=2,
        cases=cases.supports_and_sizes,
        hints=(
            "In your formula of 2(c), let the distance be as large as it likes. What is left of each bracket?",
            "You now maximise a weighted sum of the lengths $\\|\\beta^{*(j)}\\|$, whose squares have a known sum.",
        ),
    ),
    Formula(
        "fit_to_blocks",
        "Question 3(a). From the fit to the coefficients",
        cases=cases.supports_and_eigenvalues,
        hints=(
            "$\\|Xv\\|^2 = v^\\top X^\\top Xv$. How long can $v$ be?",
            "Then share that length among the active groups, by the Cauchy-Schwarz inequality.",
        ),
    ),
    Formula(
        "oracle_constants",
        "Question 3(b). The oracle inequality",
        points=2,
        cases=at_random(alpha=(0.03, 0.45)),
        returns=("c1", "c2"),
        hints=(
            "After the two substitutions, $\\ell(\\hat\\beta)$ stands on both sides.",
            "Gather it on the left, and divide. This is where $\\alpha < 1/2$ is needed.",
        ),
    ),
    Formula(
        "active_range",
        "Question 4(a). What it takes to be selected",
        points=2,
        cases=cases.margins,
        returns=("low", "high"),
        hints=(
            "Take norms in the first optimality condition: "
            "the length of $X_{G_j}^\\top(Y - X\\hat\\beta)$ is known exactly.",
            "That vector is the sum of the one you study and of $X_{G_j}^\\top\\varepsilon$. "
            "Two sides of a triangle are given.",
        ),
    ),
    Formula(
        "most_groups",
        "Question 4(b). Counting on a budget",
        points=2,
        cases=cases.totals,
        hints=(
            "On $\\mathcal A$, what is the least that your `low` of 4(a) can be? Its square is the price of group $j$.",
            "To buy as many groups as possible, begin with the cheapest.",
        ),
    ),
    Formula(
        "count_factor",
        "Question 4(c). A good fit is a sparse one",
        points=2,
        cases=cases.designs_and_weights,
        returns=("Phi", "k"),
        hints=(
            "The groups partition the columns, so the sum is $\\|X^\\top z\\|^2$: a quadratic form in $z$.",
            "Take $z = X(\\beta^* - \\hat\\beta)$ to bound the total of 4(b), and divide by the lowest price.",
        ),
    ),
    Function(
        "loudest_noise",
        "Question 5(a). The worst direction",
        cases=cases.group_designs,
        reference=lambda X_group: singular_vector(X_group),
        verify=is_loudest,
        banned=(singular_vector,),
        hints=(
            "$\\|X_{G_j}^\\top e\\|^2 = e^\\top Ae$ for a symmetric $n \\times n$ matrix $A$. "
            "Expand $e$ in its eigenvectors.",
            "`np.linalg.eigh` gives the eigenvalues in increasing order, and the eigenvectors as columns.",
        ),
        mistakes=(
            Mistake(
                "This is the longest column. A combination of the columns can do better.",
                lambda X_group: longest_column(X_group),
            ),
            Mistake(
                "You take a row of the matrix of eigenvectors. They are its columns.",
                lambda X_group: np.linalg.eigh(X_group @ X_group.T).eigenvectors[-1],
            ),
            Mistake(
                "This is the quietest direction: `eigh` puts the smallest eigenvalue first.",
                lambda X_group: np.linalg.eigh(X_group @ X_group.T).eigenvectors[:, 0],
            ),
        ),
    ),
    Function(
        "group_weights",
        "Question 5(b). Weights above the noise",
        points=3,
        cases=cases.calibrations,
        reference=group_weights,
        returns=("crude", "sharp"),
        banned=(group_weights,),
        hints=(
            "Divided by $\\sigma^2$, each of $\\|\\varepsilon\\|^2$ and $\\|P_j\\varepsilon\\|^2$ is a sum of squares of "
            "independent standard Gaussians. Of how many?",
            "Group $j$ is safe if $\\Phi_j\\sigma^2$ times that variable is at most $(\\lambda_j/4)^2$. Put the variable "
            "at its quantile, and solve for $\\lambda_j$.",
        ),
        mistakes=(
            Mistake(
                "These are bounds on the noise itself. The event asks it to stay below a quarter of the weight.",
                lambda *given: tuple(weights / 4 for weights in group_weights(*given)),
            ),
            Mistake(
                "Φ bounds a ratio of *squared* norms, so the weight holds its square root.",
                lambda Phi, *rest: group_weights(Phi**2, *rest),
            ),
            Mistake(
                "You allow each group the failure probability meant for all M together.",
                lambda Phi, sizes, n, sigma, gamma: group_weights(Phi, sizes, n, sigma, gamma - 1),
            ),
            Mistake(
                "You take the lower tail. The quantile of order q is *exceeded* with probability 1 − q.",
                lambda Phi, sizes, n, sigma, gamma: group_weights(
                    Phi, sizes, n, sigma, -np.log1p(-(len(Phi) ** -gamma)) / np.log(len(Phi))
                ),
            ),
            Mistake(
                "`crude` is right. For `sharp`, the projected noise lives in a space of smaller dimension.",
                lambda *given: (group_weights(*given)[0],) * 2,
            ),
            Mistake(
                "`sharp` is right. But `crude` uses the length of the whole noise vector.",
                lambda *given: (group_weights(*given)[1],) * 2,
            ),
        ),
    ),
    Function(
        "log_likelihood",
        "Question 6(a). The likelihood of counts",
        cases=cases.large_counts,
        reference=log_likelihood,
        banned=(penalized.poisson_objective, penalized.poisson_group_objective, "scipy.stats"),
        hints=(
            "A Poisson variable of mean $\\theta$ equals $k$ with probability $e^{-\\theta}\\theta^k/k!$.",
            "Take logarithms by hand before you compute, with $\\log\\theta_i = (Xb)_i$, and add over $i$.",
        ),
        mistakes=(
            Mistake(
                "You drop the factorials. They do not move the maximiser, but they belong to the likelihood.",
                lambda X, y, b: log_likelihood(X, y, b) + gammaln(y + 1).sum(),
            ),
            Mistake("This is minus the log-likelihood.", lambda X, y, b: -log_likelihood(X, y, b)),
            Mistake(
                "This is the mean over the observations. Independence gives a sum.",
                lambda X, y, b: log_likelihood(X, y, b) / len(y),
            ),
        ),
    ),
    Formula(
        "curvature",
        "Question 6(b). Is it convex?",
        cases=cases.directions,
        hints=(
            "Along the line, $\\log\\theta_i$ is $(Xb)_i + t(Xu)_i$.",
            "Terms that are constant or linear in $t$ vanish when you differentiate twice.",
        ),
    ),
    Function(
        "poisson_step",
        "Question 6(b). Computing the estimator",
        points=2,
        cases=cases.descents,
        reference=poisson_step,
        uses=("block_shrink", "log_likelihood"),
        banned=(poisson_step,),
        hints=(
            "Differentiate your formula of 6(a). The gradient compares the fitted means with the counts.",
            "Multiply by $2\\tau$ and complete the square. You get the problem of 1(e), with another $z$ and other weights.",
        ),
        mistakes=(
            Mistake(
                "Your weights are half what they should be: multiply the whole expression by 2τ, penalty included.",
                lambda X, y, groups, lam, b, step: poisson_step(X, y, groups, lam / 2, b, step),
            ),
            Mistake(
                "You shrink with the original weights. They must be scaled by the step.",
                lambda X, y, groups, lam, b, step: poisson_step(X, y, groups, lam / (2 * step), b, step),
            ),
            Mistake(
                "You step the wrong way: g is the gradient of *minus* the log-likelihood, and we go against it.",
                lambda X, y, groups, lam, b, step: poisson_step(X, y, groups, -lam, b, -step),
            ),
        ),
    ),
    Choice(
        "invariant_criteria",
        "Question 1. Which criteria ignore the units?",
        points=2,
        labels="abcdef",
        several=True,
    ),
    Formula(
        "sqrt_one_column",
        "Question 2. The square-root Lasso by hand",
        points=2,
        cases=cases.single_columns,
        banned=(penalized.sqrt_lasso,),
        allowed=(penalized.soft_threshold,),
        hints=(
            "By Pythagoras, you minimise $\\sqrt{(z - b)^2 + \\rho^2} + \\lambda|b|$. Begin with $z > 0$.",
            "For $0 < b < z$, set the derivative to zero and solve for $z - b$. What if that exceeds $z$?",
        ),
    ),
    Formula(
        "noise_power",
        "Question 3(a). The units of λ",
        cases=at_random(r=(1.0, 4.0), q=(1.0, 3.0)),
        hints=(
            "What is the standard deviation of $sY_1$? So what becomes of $\\lambda$?",
            "Both terms of the criterion must be multiplied by the same power of $s$.",
        ),
    ),
    Function(
        "plug_in_lasso",
        "Question 3(b). When the noise level is unknown",
        points=2,
        cases=cases.plug_in_problems,
        reference=plug_in_lasso,
        rtol=1e-5,
        banned=(plug_in_lasso,),
        allowed=(penalized.lasso,),
        hints=(
            "Fit least squares first, with `np.linalg.lstsq`. Its residual holds no signal.",
            "That residual lives in a space of dimension $n - p$. For the power, the Lasso has $r = 2$ and $q = 1$.",
        ),
        mistakes=(
            Mistake(
                "Your λ is proportional to the variance. Multiply y by s: do both terms gain the same factor?",
                lambda X, y, mu: plug_in_lasso(X, y, mu * noise_level(X, y)),
            ),
            Mistake(
                "You divide the RSS by n. That is invariant too, but biased: the fit has used up p dimensions.",
                lambda X, y, mu: plug_in_lasso(X, y, mu * np.sqrt(1 - X.shape[1] / len(y))),
            ),
            Mistake(
                "`std` treats the residuals as a sample with one fitted mean. Here the fit has used up p dimensions.",
                lambda X, y, mu: (
                    penalized.lasso(X, y, mu * np.std(y - X @ np.linalg.lstsq(X, y)[0], ddof=1)).coef
                ),
            ),
            Mistake(
                "You divide the RSS by n − p − 1, but there is no intercept to pay for.",
                lambda X, y, mu: plug_in_lasso(X, y, mu / np.sqrt(1 - 1 / (len(y) - X.shape[1]))),
            ),
            Mistake(
                "The standard deviation of y holds the signal as well as the noise. Use the residuals.",
                lambda X, y, mu: penalized.lasso(X, y, mu * y.std()).coef,
            ),
            Mistake(
                "Even with divisor n − 1, the spread of y holds the signal as well as the noise. Use the residuals.",
                lambda X, y, mu: penalized.lasso(X, y, mu * y.std(ddof=1)).coef,
            ),
        ),
    ),
    Order("mean_exists", "Question 1. A mean curve exists", points=2, labels="abcdefg"),
    Formula(
        "switch_risk",
        "Question 2. Averaging whole curves",
        points=2,
        cases=at_random(C=(1.5, 5.0), n=(2, 60)),
        hints=(
            "At a fixed $t$, $Z(t)/C$ is a Bernoulli variable. What is its parameter?",
            "Find the variance of the average at each $t$, then integrate over $[0, 1]$.",
        ),
    ),
    Choice("computable", "Question 3(a). What can we compute?", labels="abcdef", several=True),
    Function(
        "histogram_mean",
        "Question 3. The histogram estimator",
        cases=cases.readings,
        reference=curves.step_mean,
        banned=(curves.step_mean, curves.step_function),
        hints=(
            "Average over the curves first. This gives the $p$ heights.",
            "Counting from 0, the point $t$ falls in the cell whose index is the whole part of $pt$, except at $t = 1$.",
        ),
        mistakes=(
            Mistake(
                "A grid point belongs to the cell on its right: cells are closed on the left.",
                lambda U, t: U.mean(axis=0)[np.maximum(np.ceil(t * U.shape[1]).astype(int) - 1, 0)],
            ),
            Mistake(
                "You add the curves, and forget to divide by their number.",
                lambda U, t: len(U) * curves.step_mean(U, t),
            ),
            Mistake(
                "You average each curve over time. Average over the curves, which are the rows.",
                lambda U, t: U.mean(axis=1)[np.minimum((t * U.shape[1]).astype(int), min(U.shape) - 1)],
            ),
        ),
    ),
    Formula(
        "variance_of_average",
        "Question 3(b). Where independence is used",
        cases=at_random(v=(2.0, 9.0), c=(0.2, 1.5), n=(2, 30)),
        hints=(
            "The squared norm of a sum of $n$ centred curves expands into $n^2$ inner products.",
            "How many of them pair a curve with itself, and how many with another?",
        ),
    ),
    Formula(
        "step_variance",
        "Question 3(c). The variance of one staircase",
        points=2,
        cases=cases.covariances,
        hints=(
            "Split the integral over the $p$ cells. On each, the staircase is one random number.",
            "That number is a sum of two independent terms, and the cell has width $1/p$.",
        ),
    ),
    Formula(
        "expected_step",
        "Question 3(d). What the estimator aims at",
        cases=cases.places,
        hints=(
            "Find the cell that holds $t$. Where was its reading taken?",
            "The noise is centred, and the mean of $Z_1$ at a point is the value of $m$ there.",
        ),
    ),
    Formula(
        "worst_bias",
        "Question 3(e). The price of the grid",
        points=2,
        cases=at_random(L=(1.5, 5.0), alpha=(0.2, 0.95), p=(2, 12)),
        hints=(
            "On cell $h$, bound the difference between the two functions by means of the distance from $t$ to $t_h$.",
            "Square that bound, and integrate it exactly over the cell. There are $p$ cells.",
        ),
    ),
    Written("master_proof", "Write it out: the master inequality", points=4),
    Written("oracle_proof", "Write it out: the oracle inequality", points=3),
    Written("weights_proof", "Write it out: the weights", points=3),
    Written("risk_proof", "Write it out: the risk of the histogram", points=4),
]
