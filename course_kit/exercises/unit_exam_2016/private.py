"""Keys and rubrics. Worked solutions are in private.md."""

import numpy as np
from scipy.special import ndtr, stdtr

from course_kit.check import ChoiceKey, FormulaKey, Mistake, OrderKey, Rubric
from course_kit.exercises.unit_exam_2016.estimators import Mask, scores
from course_lib._inputs import Array

ROOT_2 = np.sqrt(2)


def law(X: Array, y: Array, beta: Array, sigma: float) -> tuple[Array, Array, Array]:
    return y @ np.linalg.pinv(X).T, beta, sigma**2 * np.linalg.inv(X.T @ X)


def rss(beta_hat: Array, sigma2_hat: float, n: int, inside: Mask) -> float:
    return (n - len(beta_hat)) * sigma2_hat + np.sum(beta_hat[~inside] ** 2)


def pieces(beta_hat: Array, sigma2_hat: float) -> tuple[float, Array]:
    return np.sum(beta_hat**2 - sigma2_hat), beta_hat**2 - 2 * sigma2_hat


def single(beta_hat: Array, sigma2_hat: float, *, signed: bool = False) -> tuple[int, float]:
    base, gains = pieces(beta_hat, sigma2_hat)
    j = int(np.argmax(beta_hat if signed else gains))
    return j, (base - gains[j]) / sigma2_hat


def terms(Phi: Array, y: Array, b: Array, u: Array) -> Array:
    return np.array([np.mean((Phi @ u) ** 2), -2 * u @ scores(Phi, y, b)])


def zeros_of_bracket(b: float, s: float) -> tuple[float, float]:
    return -np.inf if s == -1 else -b, np.inf if s == 1 else -b


KEYS = {
    "ols_law": FormulaKey(
        law,
        (
            Mistake(
                "This is for orthonormal columns. In this one question, `X` is any matrix of full rank.",
                lambda X, y, beta, sigma: (X.T @ y, beta, sigma**2 * np.eye(len(beta))),
            ),
            Mistake(
                "Your covariance is proportional to σ, which is a standard deviation.",
                lambda X, y, beta, sigma: law(X, y, beta, np.sqrt(sigma)),
            ),
            Mistake(
                "By your covariance, longer columns would make the estimate less precise. It is the reverse.",
                lambda X, y, beta, sigma: (*law(X, y, beta, sigma)[:2], sigma**2 * X.T @ X),
            ),
        ),
    ),
    "between_fits": FormulaKey(
        lambda rss_m, rss_full: np.sqrt(rss_m - rss_full),
        (
            Mistake("This is the square of the distance.", lambda rss_m, rss_full: rss_m - rss_full),
            Mistake(
                "You subtract lengths, as if the three points were on a line. They form a triangle.",
                lambda rss_m, rss_full: np.sqrt(rss_m) - np.sqrt(rss_full),
            ),
            Mistake(
                "You put the right angle at $Y$. Which side is orthogonal to the span of the columns?",
                lambda rss_m, rss_full: np.sqrt(rss_m + rss_full),
            ),
        ),
    ),
    "rss_without_refitting": FormulaKey(
        rss,
        (
            Mistake(
                "You sum over the columns in the model. It is leaving a column out that raises the RSS.",
                lambda beta_hat, sigma2_hat, n, inside: rss(beta_hat, sigma2_hat, n, ~inside),
            ),
            Mistake(
                "Look again at the definition of $\\hat\\sigma^2$: its divisor is not n.",
                lambda beta_hat, sigma2_hat, n, inside: rss(beta_hat, sigma2_hat, n + len(inside), inside),
            ),
            Mistake(
                "$\\hat\\sigma^2$ comes from the full model, so its divisor does not depend on m.",
                lambda beta_hat, sigma2_hat, n, inside: rss(
                    beta_hat, sigma2_hat, n + np.sum(~inside), inside
                ),
            ),
        ),
    ),
    "cp_in_pieces": FormulaKey(
        pieces,
        (
            Mistake(
                "Your gains have the opposite sign. They are subtracted, so a useful column has a positive one.",
                lambda *case: (pieces(*case)[0], -pieces(*case)[1]),
            ),
            Mistake(
                "Your gains count the fall in RSS, but not the rise in the term $2|m|$.",
                lambda beta_hat, sigma2_hat: (pieces(beta_hat, sigma2_hat)[0], beta_hat**2),
            ),
            Mistake(
                "Your gains are right, but `base` takes off $\\hat\\sigma^2$ only once. What is left of the terms in n?",
                lambda beta_hat, sigma2_hat: (
                    beta_hat @ beta_hat - sigma2_hat,
                    pieces(beta_hat, sigma2_hat)[1],
                ),
            ),
            Mistake(
                "These are the pieces of $C_p$. The question is about $\\hat\\sigma^2 C_p$.",
                lambda beta_hat, sigma2_hat: pieces(beta_hat / np.sqrt(sigma2_hat), 1),
            ),
        ),
    ),
    "best_single": FormulaKey(
        single,
        (
            Mistake(
                "You pass over negative coefficients. Does the sign matter to the gain?",
                lambda *case: single(*case, signed=True),
            ),
            Mistake(
                "The column is right, but your value is $\\hat\\sigma^2 C_p$.",
                lambda *case: (single(*case)[0], case[1] * single(*case)[1]),
            ),
            Mistake("Count the columns from 0.", lambda *case: (single(*case)[0] + 1, single(*case)[1])),
        ),
    ),
    "mean_difference": FormulaKey(
        lambda beta_j, sigma, a: beta_j**2 + (1 - a) * sigma**2,
        (
            Mistake(
                "$\\hat\\beta_j$ is unbiased, but its square is not: the mean of a square exceeds the squared mean.",
                lambda beta_j, sigma, a: beta_j**2 - a * sigma**2,
            ),
            Mistake("This is the case $a = 1$ only.", lambda beta_j, sigma, a: beta_j**2),
        ),
    ),
    "mean_size": FormulaKey(
        lambda n, p: 2 * p * stdtr(n - p, -ROOT_2),
        (
            Mistake(
                "You count one tail. A very negative coefficient is selected too.",
                lambda n, p: p * stdtr(n - p, -ROOT_2),
            ),
            Mistake(
                "This would be right if σ were known. Dividing by an estimate of it changes the law.",
                lambda n, p: 2 * p * ndtr(-ROOT_2),
            ),
            Mistake(
                "Your cut-off is the one for the *square* of $\\hat\\beta_j/\\hat\\sigma$.",
                lambda n, p: 2 * p * stdtr(n - p, -2),
            ),
            Mistake(
                "Count the degrees of freedom again: $\\hat\\sigma^2$ is what remains after fitting p columns.",
                lambda n, p: 2 * p * stdtr(n - 1, -ROOT_2),
            ),
            Mistake(
                "This is the chance of one given column. How many columns are there?",
                lambda n, p: 2 * stdtr(n - p, -ROOT_2),
            ),
        ),
    ),
    "least_share": FormulaKey(
        lambda: 2 * ndtr(-ROOT_2),
        (
            Mistake("You count one tail only.", lambda: ndtr(-ROOT_2)),
            Mistake("Your cut-off is the one for the square of the Gaussian.", lambda: 2 * ndtr(-2)),
            Mistake("This is the share of columns that are left out.", lambda: 1 - 2 * ndtr(-ROOT_2)),
        ),
    ),
    "noise_verdict": ChoiceKey(
        "bdf",
        {
            "a": "The bound of 7(b) holds for every n. More observations do not remove the false columns.",
            "b": "The true error is the sum of the selected $\\hat\\beta_j^2$, and each exceeds $2\\hat\\sigma^2$.",
            "c": "With σ known, Student's law becomes Gaussian, and the share is exactly your number of 7(b).",
            "d": "All columns face the same threshold. One selection is a sign that $\\hat\\sigma$ came out small.",
            "e": "Halving the noise halves both $\\hat\\beta_j$ and $\\hat\\sigma$. The selection stays the same.",
            "f": "At any fixed price, each column keeps a chance of selection that is bounded away from 0.",
        },
    ),
    "higher_price": OrderKey(
        steps={"e": "", "a": "e", "g": "a", "b": "a", "d": "bg"},
        false={
            "c": "More columns are sure to fit as well only if they include the others, and m need not contain m̂.",
            "f": "$\\hat m$ minimises $C_p$, not $\\widetilde C_p$. A smaller model may beat it at the higher price.",
        },
    ),
    "step_terms": FormulaKey(
        lambda *case: tuple(terms(*case)),
        (
            Mistake(
                "L has the wrong sign: a step towards the residual must lower the squared error.",
                lambda *case: tuple(terms(*case) * [1, -1]),
            ),
            Mistake(
                "L lacks a factor: how often does the cross term appear when you expand a square?",
                lambda *case: tuple(terms(*case) * [1, 0.5]),
            ),
            Mistake(
                "Both terms are n times too large. The criterion holds a mean of squares.",
                lambda Phi, y, b, u: tuple(terms(Phi, y, b, u) * len(y)),
            ),
        ),
    ),
    "slopes": FormulaKey(
        lambda Phi, y, r, beta_hat: scores(Phi, y, beta_hat) / r,
        (
            Mistake(
                "This is right where $\\hat\\beta_j \\ne 0$. Elsewhere $s_j$ need not be zero: the data decide it.",
                lambda Phi, y, r, beta_hat: np.sign(beta_hat),
            ),
            Mistake(
                "These are the scores themselves. In the identity, $s_j$ comes multiplied by its weight.",
                lambda Phi, y, r, beta_hat: scores(Phi, y, beta_hat),
            ),
        ),
    ),
    "free_steps": FormulaKey(
        zeros_of_bracket,
        (
            Mistake(
                "Right, except at $b = 0$ with $|s| = 1$. Draw that tangent: does it touch at one point only?",
                lambda b, s: zeros_of_bracket(b, s) if b else (0, 0),
            ),
            Mistake(
                "These are the values of $b + t$. The question asks for those of the step t.",
                lambda b, s: zeros_of_bracket(0, s),
            ),
        ),
    ),
    "same_values": OrderKey(
        steps={"d": "", "a": "d", "g": "", "b": "ag", "c": "b", "f": "c"},
        false={
            "h": "Q can vanish at $u \\ne 0$: the columns of Φ may be dependent, and must be when $p > n$.",
            "e": "The criterion sees the functions only at the points $x_i$. Between them, they may differ.",
        },
    ),
    "score_shift": FormulaKey(
        lambda phi, d: np.sqrt(np.mean(phi**2)) * d,
        (
            Mistake(
                "You use the Euclidean length of `phi`. The scores, and the norm of this problem, hold a 1/n.",
                lambda phi, d: np.linalg.norm(phi) * d,
            ),
            Mistake(
                "The Cauchy-Schwarz bound holds norms, not their squares.", lambda phi, d: np.mean(phi**2) * d
            ),
            Mistake(
                "This is a valid bound, but it is reached only if $|\\phi_j|$ is constant. Find the sharp one.",
                lambda phi, d: np.abs(phi).max() * d,
            ),
        ),
    ),
    "impostor_score": FormulaKey(
        lambda a, rho, r: 2 * a * r / (1 + rho),
        (
            Mistake(
                "This is right for ρ = 0. Otherwise, shrinking one true coefficient changes the other's score too.",
                lambda a, rho, r: 2 * a * r,
            ),
            Mistake(
                "The residual holds what was taken from *both* true functions, and the impostor resembles both.",
                lambda a, rho, r: a * r / (1 + rho),
            ),
            Mistake(
                "That is the score of least squares. The Lasso shrinks, so it leaves some signal in the residual.",
                lambda a, rho, r: 0.0,
            ),
        ),
    ),
    "rss_proof": Rubric(
        (
            (1, "Obtains $\\hat\\beta_j = X_j^\\top Y$ from $X^\\top X = I_p$."),
            (1, "Writes $P_XY - P_mY$ on the columns outside $m$, and gets its length from orthonormality."),
            (1, "Identifies $\\|Y - P_XY\\|^2$ with $(n - p)\\hat\\sigma^2$, and concludes by 2(a)."),
        )
    ),
    "mean_size_proof": Rubric(
        (
            (
                1,
                "Writes $|\\hat m|$ as a sum of indicators by question 5, and uses linearity, not independence.",
            ),
            (1, "Gives the laws of $\\hat\\beta_j/\\sigma$ and of $(n - p)\\hat\\sigma^2/\\sigma^2$."),
            (1, "Justifies that the two are independent, and deduces Student's law for their ratio."),
            (1, "Counts both tails, and reaches $2p\\,(1 - F_{n-p}(\\sqrt2))$."),
        )
    ),
    "growth_proof": Rubric(
        (
            (1, "Reduces the claim to the sign of each bracket of question 2, noting that $r_j > 0$."),
            (1, "Shows that the bracket is non-negative when $\\hat\\beta_j \\ne 0$, for both signs."),
            (
                1,
                "Shows it when $\\hat\\beta_j = 0$, from $|s_j| \\le 1$. One argument for all cases earns both marks.",
            ),
        )
    ),
    "witness_proof": Rubric(
        (
            (1, "Notes that padding with zeros changes neither the fitted values nor the scores."),
            (
                1,
                "For $j \\in S^*$, uses the conditions of the restricted problem, allowing for $\\tilde\\mu_j = 0$.",
            ),
            (
                1,
                "For $j \\notin S^*$, notes that $\\hat\\mu_j = 0$ and that the event gives the inequality needed.",
            ),
            (1, "Concludes because the optimality conditions are sufficient, and says so."),
        )
    ),
}
