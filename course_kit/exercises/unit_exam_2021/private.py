"""Keys and rubrics. Worked solutions are in private.md."""

import numpy as np
from numpy.linalg import norm

from course_kit.check import ChoiceKey, FormulaKey, Mistake, OrderKey, Rubric
from course_kit.exercises.unit_exam_2021.estimators import block_norms
from course_lib import penalized
from course_lib._inputs import Array


def affordable(prices: Array, total: float) -> int:
    return int(np.sum(np.cumsum(prices) <= total))


def factors(Phi: float | np.floating, lowest_weight: float) -> tuple[float, float]:
    return float(Phi), 16 * float(Phi) / lowest_weight**2


def seen_noise(X: Array, y: Array, beta_star: Array) -> float:
    """The length of the noise's projection on the columns of X."""
    return float(norm(X @ (np.linalg.lstsq(X, y)[0] - beta_star)))


def farthest(offset: float | np.floating, slack: float) -> float:
    return float(offset + np.sqrt(offset**2 + slack)) ** 2


KEYS = {
    "chord_gap": FormulaKey(
        lambda distance, t: t * (1 - t) * distance**2,
        (
            Mistake(
                "This is right at the midpoint only. The gap depends on t.",
                lambda distance, t: distance**2 / 4,
            ),
            Mistake("F is a squared length, and so is its gap.", lambda distance, t: t * (1 - t) * distance),
            Mistake(
                "The sign is reversed: it is the chord minus the function.",
                lambda distance, t: t * (t - 1) * distance**2,
            ),
        ),
    ),
    "same_fit": OrderKey(
        steps={"a": "", "f": "", "d": "f", "b": "ad", "g": "b", "c": "g"},
        false={
            "h": "A norm is not strictly convex: it is linear along each ray from the origin.",
            "e": "Only the weighted sum is shared. One minimiser may use a group that another leaves at zero.",
        },
    ),
    "best_product": FormulaKey(
        lambda a, groups, lam: np.max(block_norms(a, groups) / lam),
        (
            Mistake(
                "You spend the whole budget in every group. There is one budget for all of them.",
                lambda a, groups, lam: np.sum(block_norms(a, groups) / lam),
            ),
            Mistake(
                "You use a single coordinate, as for the ℓ1 norm. Within a group, a better direction costs no more.",
                lambda a, groups, lam: np.max(np.abs(a) / lam[groups]),
            ),
            Mistake(
                "A large weight makes a group expensive, so it should lower what that group earns.",
                lambda a, groups, lam: np.max(block_norms(a, groups) * lam),
            ),
        ),
    ),
    "worst_error": FormulaKey(
        lambda X, y, beta_star, slack: farthest(seen_noise(X, y, beta_star), slack),
        (
            Mistake(
                "You use the whole noise. A fit stays in the column space, and cannot follow the rest of it.",
                lambda X, y, beta_star, slack: farthest(norm(y - X @ beta_star), slack),
            ),
            Mistake(
                "This is the squared radius of the ball of allowed fits. But the truth is not at its centre.",
                lambda X, y, beta_star, slack: seen_noise(X, y, beta_star) ** 2 + slack,
            ),
            Mistake(
                "Right with no slack. But the slack widens the ball of allowed fits: it is not added at the end.",
                lambda X, y, beta_star, slack: 4 * seen_noise(X, y, beta_star) ** 2 + slack,
            ),
            Mistake(
                "This is the largest distance. The prediction error is its square.",
                lambda X, y, beta_star, slack: np.sqrt(farthest(seen_noise(X, y, beta_star), slack)),
            ),
        ),
    ),
    "largest_bracket": FormulaKey(
        lambda size, distance: 2 * min(size, distance),
        (
            Mistake(
                "This bound is valid, but cannot be reached when the distance exceeds the size.",
                lambda size, distance: 2 * distance,
            ),
            Mistake(
                "This bound is valid, but cannot be reached when v is close to u.",
                lambda size, distance: 2 * size,
            ),
            Mistake(
                "You take v = 0, which is not at the given distance from u.",
                lambda size, distance: size + distance,
            ),
        ),
    ),
    "slow_bound": FormulaKey(
        lambda lam, active, size: 2 * size * norm(lam[active]),
        (
            Mistake(
                "The groups where the truth is zero have a zero bracket: leave them out.",
                lambda lam, active, size: 2 * size * norm(lam),
            ),
            Mistake(
                "This gives every block the whole length. The blocks must share it.",
                lambda lam, active, size: 2 * size * lam[active].sum(),
            ),
            Mistake(
                "A factor from your formula of 2(c) is missing.",
                lambda lam, active, size: size * norm(lam[active]),
            ),
        ),
    ),
    "fit_to_blocks": FormulaKey(
        lambda lam, active, kappa, distance: norm(lam[active]) * distance / np.sqrt(kappa),
        (
            Mistake(
                "An eigenvalue of XᵀX compares *squared* lengths.",
                lambda lam, active, kappa, distance: norm(lam[active]) * distance / kappa,
            ),
            Mistake(
                "A small κ lets a long v hide behind a short Xv, so it should make the answer larger.",
                lambda lam, active, kappa, distance: norm(lam[active]) * distance * np.sqrt(kappa),
            ),
            Mistake(
                "This gives every block the whole length of v. The blocks must share it.",
                lambda lam, active, kappa, distance: lam[active].sum() * distance / np.sqrt(kappa),
            ),
        ),
    ),
    "oracle_constants": FormulaKey(
        lambda alpha: ((1 + 2 * alpha) / (1 - 2 * alpha), 1 / (alpha * (1 - 2 * alpha))),
        (
            Mistake(
                "The error of the estimator is still on the right-hand side. Move it over, and divide.",
                lambda alpha: (1 + 2 * alpha, 1 / alpha),
            ),
            Mistake(
                "`c1` is right. The last division applies to the term in R² too.",
                lambda alpha: ((1 + 2 * alpha) / (1 - 2 * alpha), 1 / alpha),
            ),
            Mistake(
                "`c2` is right. For `c1`, the bound on D² brings a second copy of the competitor's error.",
                lambda alpha: (1 / (1 - 2 * alpha), 1 / (alpha * (1 - 2 * alpha))),
            ),
        ),
    ),
    "active_range": FormulaKey(
        lambda lam_j, noise: (abs(lam_j / 2 - noise), lam_j / 2 + noise),
        (
            Mistake(
                "Mind the 2 in the optimality condition.",
                lambda lam_j, noise: (abs(lam_j - noise), lam_j + noise),
            ),
            Mistake(
                "`high` is right, but your `low` can be negative, and it is a length.",
                lambda lam_j, noise: (lam_j / 2 - noise, lam_j / 2 + noise),
            ),
            Mistake(
                "`high` is right. If the noise overshoots, the vector cannot vanish: it must cancel the excess.",
                lambda lam_j, noise: (max(lam_j / 2 - noise, 0), lam_j / 2 + noise),
            ),
            Mistake(
                "`low` is right. For `high`, the noise can also pull the other way.",
                lambda lam_j, noise: (abs(lam_j / 2 - noise), lam_j / 2),
            ),
        ),
    ),
    "most_groups": FormulaKey(
        lambda lam, total: affordable(np.sort(lam) ** 2 / 16, total),
        (
            Mistake(
                "You buy the groups in the order given. Another order buys more.",
                lambda lam, total: affordable(lam**2 / 16, total),
            ),
            Mistake(
                "The total adds *squared* lengths.", lambda lam, total: affordable(np.sort(lam) / 4, total)
            ),
            Mistake(
                "Your prices ignore the noise, which can do part of the work.",
                lambda lam, total: affordable(np.sort(lam) ** 2 / 4, total),
            ),
            Mistake(
                "You buy every group at the lowest price. That bound is valid, but each has a price of its own.",
                lambda lam, total: affordable(np.full(len(lam), lam.min() ** 2 / 16), total),
            ),
            Mistake(
                "A total that exactly meets the prices is enough.",
                lambda lam, total: affordable(np.sort(lam) ** 2 / 16, total - 1e-9),
            ),
        ),
    ),
    "count_factor": FormulaKey(
        lambda X, lam: factors(norm(X, 2) ** 2, lam.min()),
        (
            Mistake(
                "Your `Phi` compares lengths. The inequality is between their squares.",
                lambda X, lam: factors(norm(X, 2), lam.min()),
            ),
            Mistake(
                "Your `Phi` is the sum of all the eigenvalues: valid, but not the least.",
                lambda X, lam: factors(norm(X) ** 2, lam.min()),
            ),
            Mistake(
                "`Phi` is right. For `k`, the most groups are bought at the *lowest* price.",
                lambda X, lam: factors(norm(X, 2) ** 2, lam.max()),
            ),
            Mistake(
                "`Phi` is right. For `k`, the price is a square: square its constant too.",
                lambda X, lam: factors(norm(X, 2) ** 2, 2 * lam.min()),
            ),
        ),
    ),
    "curvature": FormulaKey(
        lambda X, y, b, u: np.exp(X @ b) @ (X @ u) ** 2,
        (
            Mistake(
                "This is the curvature of the log-likelihood. We minimise its opposite.",
                lambda X, y, b, u: -np.exp(X @ b) @ (X @ u) ** 2,
            ),
            Mistake("This is the first derivative.", lambda X, y, b, u: (np.exp(X @ b) - y) @ X @ u),
            Mistake(
                "The chain rule brings out a factor at *each* differentiation.",
                lambda X, y, b, u: np.exp(X @ b) @ X @ u,
            ),
        ),
    ),
    "invariant_criteria": ChoiceKey(
        "bce",
        {
            "a": "The first term gains $s^2$ and the count does not change, "
            "so for large $s$ every variable is worth its price.",
            "b": "Least squares: the whole criterion gains $s^2$, which does not move its minimiser.",
            "c": "Ridge: both terms gain $s^2$.",
            "d": "One term gains $s$ and the other $s^2$, so the balance between them moves.",
            "e": "It is not multiplied by a constant, but it is an increasing function of the RSS, with the same minimiser.",
            "f": "For small $s$ it acts like least squares. For large $s$ it all but ignores an outlier.",
        },
    ),
    "sqrt_one_column": FormulaKey(
        lambda z, rho, lam: float(penalized.soft_threshold(z, lam * rho / np.sqrt(1 - lam**2))),
        (
            Mistake(
                "This is the ordinary Lasso. Without the square, ρ matters.",
                lambda z, rho, lam: float(penalized.soft_threshold(z, lam / 2)),
            ),
            Mistake(
                "The residual is longer than ρ, since shrinking adds to it. Keep z − b under the square root.",
                lambda z, rho, lam: float(penalized.soft_threshold(z, lam * rho)),
            ),
            Mistake(
                "When z is small, your answer crosses zero. The minimum is then at the kink.",
                lambda z, rho, lam: z - np.sign(z) * lam * rho / np.sqrt(1 - lam**2),
            ),
            Mistake(
                "Right for z ≥ 0. A negative z needs the mirror image.",
                lambda z, rho, lam: max(z - lam * rho / np.sqrt(1 - lam**2), 0),
            ),
        ),
    ),
    "noise_power": FormulaKey(
        lambda r, q: r - q,
        (
            Mistake(
                "The sign is reversed: λ must supply the powers of s that the penalty lacks.",
                lambda r, q: q - r,
            ),
            Mistake(
                "σ is a standard deviation, not a variance: it is multiplied by s.", lambda r, q: (r - q) / 2
            ),
            Mistake("λ multiplies the sum, so their powers of s add up.", lambda r, q: r / q),
            Mistake(
                "The coefficients are rescaled too, so the sum already brings a power of s.", lambda r, q: r
            ),
        ),
    ),
    "mean_exists": OrderKey(
        steps={"e": "", "g": "e", "c": "g", "f": "c", "b": "fg"},
        false={
            "a": "This holds in finite dimension only. Here continuity has to be proved, from a bound.",
            "d": "The two sides differ by the variance of the curve. Take $Z = \\pm C$, on the toss of a coin.",
        },
    ),
    "switch_risk": FormulaKey(
        lambda C, n: C**2 / (6 * n),
        (
            Mistake(
                "You integrate the second moment. Subtract the square of the mean.",
                lambda C, n: C**2 / (2 * n),
            ),
            Mistake(
                "This is the variance at t = ½, where it is largest. Integrate over t.",
                lambda C, n: C**2 / (4 * n),
            ),
            Mistake(
                "You use the variance of the time T. You need that of Z(t), at each t.",
                lambda C, n: C**2 / (12 * n),
            ),
            Mistake("A variance grows with the square of the height.", lambda C, n: C / (6 * n)),
            Mistake("This is the risk of a single curve. We average n of them.", lambda C, n: C**2 / 6),
        ),
    ),
    "computable": ChoiceKey(
        "adf",
        {
            "a": "It wastes all the curves but one, yet it uses nothing but readings.",
            "b": "It needs each curve at every $t$, and without noise. We have neither.",
            "c": "An expectation depends on the unknown law. It is a target, not an estimator.",
            "d": "A poor estimator, but one that we can compute.",
            "e": "The points are the right ones, but we never see a value without its noise.",
            "f": "A function of the readings alone, whatever its bias.",
        },
    ),
    "variance_of_average": FormulaKey(
        lambda v, c, n: (v + (n - 1) * c) / n,
        (
            Mistake("This is the case c = 0. The cross terms no longer vanish.", lambda v, c, n: v / n),
            Mistake(
                "Each pair of different curves comes twice in the expansion.",
                lambda v, c, n: (v + (n - 1) * c / 2) / n,
            ),
            Mistake(
                "You count n² cross terms, but n of these pair a curve with itself.",
                lambda v, c, n: v / n + c,
            ),
        ),
    ),
    "step_variance": FormulaKey(
        lambda cov, sigma: np.diag(cov).mean() + sigma**2,
        (
            Mistake(
                "Each cell has its own noise, and there are p cells.",
                lambda cov, sigma: (np.trace(cov) + sigma**2) / len(cov),
            ),
            Mistake(
                "The norm is an integral: each cell counts for its width.",
                lambda cov, sigma: np.trace(cov) + len(cov) * sigma**2,
            ),
            Mistake(
                "The noise term is right. The variances of the curve count for the width of their cells too.",
                lambda cov, sigma: np.trace(cov) + sigma**2,
            ),
            Mistake(
                "Two cells never overlap, so the covariances between them drop out.",
                lambda cov, sigma: cov.sum() / len(cov) + sigma**2,
            ),
            Mistake(
                "The staircase is made of readings, which hold noise too.",
                lambda cov, sigma: np.diag(cov).mean(),
            ),
        ),
    ),
    "expected_step": FormulaKey(
        lambda t, p: (np.ceil(t * p) / p) ** 2,
        (
            Mistake(
                "This is m(t). But the staircase is constant on each cell, and so is its mean.",
                lambda t, p: t**2,
            ),
            Mistake(
                "The reading of a cell is not taken at its left end.", lambda t, p: (np.floor(t * p) / p) ** 2
            ),
        ),
    ),
    "worst_bias": FormulaKey(
        lambda L, alpha, p: L**2 / ((2 * alpha + 1) * p ** (2 * alpha)),
        (
            Mistake(
                "A valid bound, and enough for the exam. "
                "But most points are nearer to the reading than a whole cell: integrate.",
                lambda L, alpha, p: L**2 / p ** (2 * alpha),
            ),
            Mistake(
                "This is the share of one cell.",
                lambda L, alpha, p: L**2 / ((2 * alpha + 1) * p ** (2 * alpha + 1)),
            ),
            Mistake(
                "The constant L is squared with the rest.",
                lambda L, alpha, p: L / ((2 * alpha + 1) * p ** (2 * alpha)),
            ),
        ),
    ),
    "master_proof": Rubric(
        (
            (1, "Uses the event in 2(b), and adds half the weighted distances to both sides."),
            (1, "Shows that a group outside $S(\\beta)$ contributes zero."),
            (1, "Bounds the bracket of a group in $S(\\beta)$ by $2\\|\\beta^{(j)}\\|$."),
            (1, "Bounds it by $2\\|\\hat\\beta^{(j)} - \\beta^{(j)}\\|$ too, and concludes."),
        )
    ),
    "oracle_proof": Rubric(
        (
            (1, "Keeps the distance in the minimum of 2(c), and applies 3(a)."),
            (
                1,
                "Splits the product, and bounds $\\|X(\\hat\\beta - \\beta)\\|$ by passing through $X\\beta^*$.",
            ),
            (1, "Absorbs the estimator's error on the left, gives valid constants, and takes the infimum."),
        )
    ),
    "weights_proof": Rubric(
        (
            (1, "Identifies the law $\\chi^2(n)$, or a smaller valid one with its proof."),
            (
                1,
                "Gives weights for which each group fails with probability at most $M^{-\\gamma}$. Any valid bound will do.",
            ),
            (1, "Concludes by a union bound, without assuming that the groups are independent."),
        )
    ),
    "risk_proof": Rubric(
        (
            (1, "Splits the risk into variance and squared bias, and says why the cross term vanishes."),
            (1, "Bounds the variance from 3(b), 3(c) and $|Z| \\le C$."),
            (1, "Uses 3(d) to write the squared bias as a sum of integrals over the cells."),
            (1, "Applies the Hölder condition, and adds up the $p$ cells correctly."),
        )
    ),
}
