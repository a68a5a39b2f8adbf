"""Keys and rubrics. Worked solutions are in private.md."""

import numpy as np
from numpy.linalg import inv

from course_kit.check import ChoiceKey, FormulaKey, Mistake, OrderKey, Rubric
from course_lib import selection, smoothers, wavelets
from course_lib._inputs import Array


def resolvent(X: Array, lam: float) -> Array:
    return np.asarray(inv(X.T @ X + lam * np.eye(X.shape[1])), dtype=np.float64)


def covariances(X: Array, sigma: float) -> Array:
    return sigma**2 * np.diag(selection.projector(X))


def bias(X: Array, beta: Array, guess: Array, lam: float) -> Array:
    return smoothers.ridge_bias(X, beta - guess, lam)


def covariance(X: Array, sigma: float, lam: float) -> Array:
    noise_map = resolvent(X, lam) @ X.T
    return sigma**2 * noise_map @ noise_map.T


def missed(beta: float, v: float, gamma: float, n: int, c: float) -> float:
    level = v * wavelets.universal_threshold(n, gamma=gamma)
    return float(beta**2 * c / level * np.exp(-(level**2) / 2))


KEYS = {
    "noise_energy": FormulaKey(
        lambda n, sigma: (n * sigma**2, 2 * n * sigma**4),
        (
            Mistake(
                "Your second number uses the fourth moment. A variance also takes off the squared mean.",
                lambda n, sigma: (n * sigma**2, 3 * n * sigma**4),
            ),
            Mistake(
                "Each term is σ² times a squared standard Gaussian. What does a factor do to a variance?",
                lambda n, sigma: (n * sigma**2, 2 * n * sigma**2),
            ),
            Mistake(
                "σ is the standard deviation of one term, not its variance.",
                lambda n, sigma: (n * sigma, 2 * n * sigma**2),
            ),
            Mistake("These are for one coordinate. There are n.", lambda n, sigma: (sigma**2, 2 * sigma**4)),
        ),
    ),
    "cross_term": FormulaKey(
        lambda sigma, bias, spread, rho: sigma**2 - rho * sigma * spread,
        (
            Mistake(
                "The residual holds $Y_i$ as well as the fit, and $Y_i$ is correlated with its own noise.",
                lambda sigma, bias, spread, rho: -rho * sigma * spread,
            ),
            Mistake(
                "The fit enters the residual with a minus sign.",
                lambda sigma, bias, spread, rho: sigma**2 + rho * sigma * spread,
            ),
            Mistake(
                "`rho` is a correlation. A covariance also carries the two standard deviations.",
                lambda sigma, bias, spread, rho: sigma**2 - rho,
            ),
        ),
    ),
    "fit_covariances": FormulaKey(
        covariances,
        (
            Mistake(
                "These are the covariances divided by σ². The question asks for the covariances themselves.",
                lambda X, sigma: covariances(X, 1),
            ),
            Mistake("The variance of $Y_i$ is σ², not σ.", lambda X, sigma: covariances(X, np.sqrt(sigma))),
            Mistake(
                "This holds for orthonormal columns only. You have lost the inverse of $X^\\top X$.",
                lambda X, sigma: sigma**2 * np.sum(X**2, axis=1),
            ),
        ),
    ),
    "least_squares_df": FormulaKey(
        lambda X: float(np.linalg.matrix_rank(X)),
        (
            Mistake(
                "This is right for independent columns. Does a redundant column change the fitted values?",
                lambda X: X.shape[1],
            ),
            Mistake(
                "This is an upper bound. A tall matrix can have dependent columns too.",
                lambda X: min(X.shape),
            ),
            Mistake(
                "These are the degrees of freedom of the residual, not of the fit.",
                lambda X: len(X) - np.linalg.matrix_rank(X),
            ),
        ),
    ),
    "risk_from_moments": FormulaKey(
        lambda mean, covariance, beta: np.sum((mean - beta) ** 2) + np.trace(covariance),
        (
            Mistake(
                "You add the covariances between different coordinates. A squared norm has no such products.",
                lambda mean, covariance, beta: np.sum((mean - beta) ** 2) + np.sum(covariance),
            ),
            Mistake(
                "The length of the bias must be squared.",
                lambda mean, covariance, beta: np.linalg.norm(mean - beta) + np.trace(covariance),
            ),
            Mistake(
                "This is the error of the mean. The estimator also varies around its mean.",
                lambda mean, covariance, beta: np.sum((mean - beta) ** 2),
            ),
        ),
    ),
    "bias_towards": FormulaKey(
        bias,
        (
            Mistake(
                "Your sign is reversed: the bias is the mean less the truth.", lambda *case: -bias(*case)
            ),
            Mistake(
                "This is for a guess of zero. The guess enters the gradient of the penalty.",
                lambda X, beta, guess, lam: bias(X, beta, 0 * guess, lam),
            ),
            Mistake(
                "The guess comes from the penalty, so it carries the factor λ too.",
                lambda X, beta, guess, lam: bias(X, beta, guess / lam, lam),
            ),
            Mistake(
                "This is the mean of the estimator. Take off the truth.",
                lambda X, beta, guess, lam: beta + bias(X, beta, guess, lam),
            ),
        ),
    ),
    "worst_bias": FormulaKey(
        lambda mu, lam, radius: (lam * radius / (mu.min() + lam)) ** 2,
        (
            Mistake(
                "You chose the direction that the data measure best. That is where ridge shrinks least.",
                lambda mu, lam, radius: (lam * radius / (mu.max() + lam)) ** 2,
            ),
            Mistake(
                "This is the length of the bias. The question asks for its square.",
                lambda mu, lam, radius: lam * radius / (mu.min() + lam),
            ),
            Mistake(
                "`radius` is a length. In a squared bias, it is squared too.",
                lambda mu, lam, radius: radius * (lam / (mu.min() + lam)) ** 2,
            ),
            Mistake(
                "You give the whole radius to every direction at once. They have to share it.",
                lambda mu, lam, radius: np.sum((lam * radius / (mu + lam)) ** 2),
            ),
        ),
    ),
    "ridge_covariance": FormulaKey(
        covariance,
        (
            Mistake(
                "You have added λ to the formula for least squares. That formula came from a cancellation, which "
                "no longer happens.",
                lambda X, sigma, lam: sigma**2 * resolvent(X, lam),
            ),
            Mistake("The noise level is missing.", lambda X, sigma, lam: covariance(X, 1, lam)),
            Mistake(
                "Your matrix is proportional to σ, which is a standard deviation.",
                lambda X, sigma, lam: covariance(X, np.sqrt(sigma), lam),
            ),
        ),
    ),
    "noisiest_direction": FormulaKey(
        lambda sigma, lam: (lam, sigma**2 / (4 * lam)),
        (
            Mistake(
                "As $\\mu_j \\to 0$, ridge ignores the data in that direction. Can the estimate still vary there?",
                lambda sigma, lam: (0, sigma**2 / lam),
            ),
            Mistake(
                "The eigenvalue is right, but the variance lacks the noise level.",
                lambda sigma, lam: (lam, 0.25 / lam),
            ),
            Mistake(
                "The eigenvalue is right. In the variance, the whole denominator is squared.",
                lambda sigma, lam: (lam, sigma**2 / 2),
            ),
            Mistake(
                "The eigenvalue is right. When you square the denominator, square its numerical factor too.",
                lambda sigma, lam: (lam, sigma**2 / (2 * lam)),
            ),
        ),
    ),
    "initial_slope": FormulaKey(
        lambda mu, theta, sigma: -2 * sigma**2 * np.sum(mu**-2.0),
        (
            Mistake(
                "The sign is wrong. Does the variance rise or fall with λ?",
                lambda mu, theta, sigma: 2 * sigma**2 * np.sum(mu**-2.0),
            ),
            Mistake(
                "The denominator is a square, and differentiating it brings down a factor.",
                lambda mu, theta, sigma: -(sigma**2) * np.sum(mu**-2.0),
            ),
            Mistake(
                "You have lost the eigenvalue in the numerator of the variance.",
                lambda mu, theta, sigma: -2 * sigma**2 * np.sum(mu**-3.0),
            ),
        ),
    ),
    "ridge_facts": ChoiceKey(
        "ae",
        {
            "a": "Each $\\theta_j$ is multiplied by a factor strictly between 0 and 1, so the length falls.",
            "b": "Ridge shrinks along the eigenvectors, not along the axes. A zero coefficient gets a non-zero mean "
            "from a correlated neighbour.",
            "c": "For a fixed λ, the squared bias grows without limit with $\\beta^*$, while the variance saved is fixed.",
            "d": "That is true of least squares. But a longer column needs a smaller coefficient, which is penalised less.",
            "e": "Term $j$ of the risk has a derivative of the sign of $\\lambda\\theta_j^2 - \\sigma^2$, and "
            "$\\theta_j^2 \\le \\|\\beta^*\\|^2$.",
        },
    ),
    "tail_constant": FormulaKey(
        lambda: np.sqrt(2 / np.pi),
        (
            Mistake("You count one tail only.", lambda: 1 / np.sqrt(2 * np.pi)),
            Mistake("You have lost the constant of the Gaussian density.", lambda: 2),
            Mistake("The inequality holds with this constant, but a smaller one will do.", lambda: 1),
            Mistake(
                "Round your last decimal. Cut short, the constant is too small for large x.", lambda: 0.797
            ),
        ),
    ),
    "multiplied_risk": FormulaKey(
        lambda beta, w, sigma, n: (1 - w) ** 2 * beta**2 + w**2 * sigma**2 / n,
        (
            Mistake(
                "This is the variance. There is a bias too.", lambda beta, w, sigma, n: w**2 * sigma**2 / n
            ),
            Mistake(
                "$\\sigma/\\sqrt n$ is the standard deviation of X. Square all of it.",
                lambda beta, w, sigma, n: (1 - w) ** 2 * beta**2 + w**2 * sigma**2 / np.sqrt(n),
            ),
            Mistake(
                "A factor comes out of a variance squared.",
                lambda beta, w, sigma, n: (1 - w) ** 2 * beta**2 + w * sigma**2 / n,
            ),
        ),
    ),
    "accidents": FormulaKey(
        lambda a, b: (1 - a, b - 1),
        (
            Mistake(
                "v is right. For u, measure from the coefficient to the threshold, not to 0.",
                lambda a, b: (a, b - 1),
            ),
            Mistake(
                "u is right. To be dropped, X need not reach 0: the threshold is enough.",
                lambda a, b: (1 - a, b),
            ),
            Mistake(
                "You send X across the far threshold. The least noise takes it across the near one.",
                lambda a, b: (1 + a, b + 1),
            ),
        ),
    ),
    "missed_bound": FormulaKey(
        missed,
        (
            Mistake("The bound of question 1 already counts both tails.", lambda *case: 2 * missed(*case)),
            Mistake(
                "Use the argument `c`, not the value that you found in question 1.",
                lambda beta, v, gamma, n, c: missed(beta, v, gamma, n, np.sqrt(2 / np.pi)),
            ),
            Mistake("This is the case $v = 1$.", lambda beta, v, gamma, n, c: missed(beta, 1, gamma, n, c)),
            Mistake(
                "This bounds the probability. The error, when it happens, is the whole coefficient.",
                lambda beta, v, gamma, n, c: missed(1, v, gamma, n, c),
            ),
            Mistake(
                "In the exponent, v is squared along with the rest of the level.",
                lambda beta, v, gamma, n, c: missed(beta, v, gamma, n, c) * n ** (gamma * (v**2 - v)),
            ),
        ),
    ),
    "alarm_exponents": FormulaKey(
        lambda u, gamma: (gamma * u**2 / 2, gamma * u**2),
        (
            Mistake(
                "The exact exponent is right. But Cauchy-Schwarz leaves the probability under a square root.",
                lambda u, gamma: (gamma * u**2, gamma * u**2),
            ),
            Mistake(
                "The first exponent is right. The exact one is better: integrating by parts takes no square root.",
                lambda u, gamma: (gamma * u**2 / 2, gamma * u**2 / 2),
            ),
            Mistake(
                "The level is squared in the exponential, and u with it.",
                lambda u, gamma: (gamma * u / 2, gamma * u),
            ),
            Mistake(
                "You count the $1/n$ of $\\tau^2$. The question is about $A/\\tau^2$.",
                lambda u, gamma: (1 + gamma * u**2 / 2, 1 + gamma * u**2),
            ),
        ),
    ),
    "bias_constant": FormulaKey(
        lambda b, gamma: 2 * b**2 * gamma,
        (
            Mistake("B is a squared coefficient, so the cut is squared too.", lambda b, gamma: 2 * b * gamma),
            Mistake("You have lost the 2 under the root in η.", lambda b, gamma: b**2 * gamma),
            Mistake("This is the case $b = 2$.", lambda b, gamma: 8 * gamma),
        ),
    ),
    "least_log_n": FormulaKey(
        lambda gamma, a: max(1, 1 / (2 * a**2 * gamma)),
        (
            Mistake(
                "This makes C at most β². It must also be at most the other term of the minimum.",
                lambda gamma, a: 1 / (2 * a**2 * gamma),
            ),
            Mistake(
                "This deals with $\\tau^2\\log n$. C must also be at most β², just above the cut.",
                lambda gamma, a: 1,
            ),
        ),
    ),
    "adding_up": OrderKey(
        steps={"a": "", "f": "", "c": "af", "g": "c", "d": "g"},
        false={
            "b": "At $\\beta_{jk} = 0$ this bound is zero, but A is not: pure noise can cross the threshold.",
            "e": "D is $\\beta_{jk}^2$ times a fixed probability, so no bound that is free of $\\beta_{jk}$ can hold.",
        },
    ),
    "rate_exponent": FormulaKey(
        lambda q: 1 - 1 / (2 * q),
        (
            Mistake(
                "The minimum holds the *square* of the coefficient. Find the rank where that meets the noise.",
                lambda q: 1 - 1 / q,
            ),
            Mistake(
                "This is the rate for a function of smoothness q. Here q is the decay of the sorted coefficients.",
                lambda q: 2 * q / (2 * q + 1),
            ),
            Mistake(
                "This exponent counts the large coefficients. Now multiply by the cost of each.",
                lambda q: 1 / (2 * q),
            ),
            Mistake(
                "This would need the number of large coefficients to stay bounded as n grows.", lambda q: 1
            ),
        ),
    ),
    "unbiased_proof": Rubric(
        (
            (
                1,
                "Expands $\\|X\\hat\\beta - X\\beta^*\\|^2$ around $Y$, with the right sign on the cross term.",
            ),
            (1, "Splits the cross term into $\\mathbb E\\|\\varepsilon\\|^2$ and a part that holds the fit."),
            (1, "Uses 1(b) to recognise that part as $-\\sigma^2\\mathrm{df}$."),
            (1, "Uses 1(a) and concludes, without assuming that the estimator is linear or unbiased."),
        )
    ),
    "variance_proof": Rubric(
        (
            (
                1,
                "Proves that $\\mathbb E\\|L\\varepsilon\\|^2 = \\sigma^2\\,\\mathrm{tr}(LL^\\top)$ for a fixed $L$.",
            ),
            (1, "Takes $L$ from question 5, and recognises $LL^\\top$ as the matrix of question 6."),
            (1, "Justifies $\\mathrm{tr}(U\\tilde DU^\\top) = \\mathrm{tr}\\,\\tilde D$, and concludes."),
        )
    ),
    "four_terms_proof": Rubric(
        (
            (1, "Gives the squared error when the coefficient is kept, and when it is dropped."),
            (
                1,
                "Kept: splits at $|\\beta_{jk}| = \\eta_{jk}/2$, and shows that below it the noise exceeds $\\eta_{jk}/2$.",
            ),
            (
                1,
                "Dropped: splits at $|\\beta_{jk}| = 2\\eta_{jk}$, and shows that above it the noise exceeds $\\eta_{jk}$.",
            ),
            (
                1,
                "Bounds the four cases by $A$, $C$, $B$ and $D$, without treating noise and decision as independent.",
            ),
        )
    ),
    "alarm_proof": Rubric(
        (
            (1, "Applies Cauchy-Schwarz, with the fourth moment $3\\sigma^4/n^2$."),
            (1, "Applies question 1 at $x = \\sqrt{\\gamma\\log n/2}$."),
            (1, "Takes the square root, and gives a constant that is free of $n$, $\\gamma$ and $\\sigma$."),
        )
    ),
}
