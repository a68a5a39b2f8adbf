"""Keys and rubrics. Worked solutions are in private.md."""

import numpy as np

from course_kit.check import ChoiceKey, FormulaKey, Mistake, OrderKey, Rubric
from course_lib._inputs import Array
from course_lib.penalized import soft_threshold


def allowance(beta_hat: Array, beta: Array, lam: float) -> float:
    return float(2 * lam * np.sum(np.abs(beta) - np.abs(beta_hat)))


def law(X: Array, beta_star: Array, sigma: float, x: Array) -> tuple[float, float]:
    return float(x @ beta_star), float(sigma**2 * np.sum((x @ np.linalg.pinv(X)) ** 2))


def recovered(X: Array, residual: Array, lam1: float, lam2: float) -> Array:
    return soft_threshold(residual @ X, lam1 / 2) / lam2


def gap(y: Array, rho: float, lam1: float, lam2: float) -> float:
    return float(np.sqrt(2 * (1 - rho) * (y @ y)) / lam2)


def ridged(X: Array, lam2: float) -> Array:
    return X.T @ X + lam2 * np.eye(X.shape[1])


def orthonormal(ols: float, lam1: float, lam2: float) -> tuple[float, float]:
    beta_hat = float(soft_threshold(ols, lam1 / 2))
    return beta_hat / (1 + lam2), beta_hat


KEYS = {
    "mean_contrast": FormulaKey(
        lambda widths, truth, candidate: widths @ ((candidate - truth) ** 2 - truth**2),
        (
            Mistake(
                "This is the loss itself. The contrast of the zero function is 0, and its loss is not.",
                lambda widths, truth, candidate: widths @ (candidate - truth) ** 2,
            ),
            Mistake(
                "You add up heights. An integral also weighs each bin by its width.",
                lambda widths, truth, candidate: candidate @ (candidate - 2 * truth),
            ),
            Mistake(
                "The probability of a bin is its area under the density, not its height.",
                lambda widths, truth, candidate: candidate @ (widths * candidate - 2 * truth),
            ),
        ),
    ),
    "contrast_allowance": FormulaKey(
        allowance,
        (
            Mistake(
                "The criterion holds half the contrast, so you have bounded half the difference.",
                lambda *case: allowance(*case) / 2,
            ),
            Mistake(
                "The sign is reversed. The winner may have a worse contrast only if it pays a *smaller* penalty.",
                lambda *case: -allowance(*case),
            ),
            Mistake(
                "True, but the triangle inequality has thrown away a sign that 3(c) needs. Stop before it.",
                lambda beta_hat, beta, lam: 2 * lam * np.abs(beta - beta_hat).sum(),
            ),
        ),
    ),
    "luck_term": FormulaKey(
        lambda beta_hat, beta, nu: 2 * nu @ (beta_hat - beta),
        (
            Mistake(
                "The sign is reversed. Too many points under $f_{\\hat\\beta}$ make its contrast look better than its loss.",
                lambda beta_hat, beta, nu: 2 * nu @ (beta - beta_hat),
            ),
            Mistake(
                "You lost the factor before the sample mean in the contrast.",
                lambda beta_hat, beta, nu: nu @ (beta_hat - beta),
            ),
            Mistake(
                "The competitor has its luck too. It vanishes on average, but not in one sample.",
                lambda beta_hat, beta, nu: 2 * nu @ beta_hat,
            ),
        ),
    ),
    "term_bounds": FormulaKey(
        lambda kappa, m: (kappa + m, kappa - m),
        (
            Mistake(
                "Your `outside` is valid but wasteful. Where $\\beta_j = 0$, the penalty term is never positive.",
                lambda kappa, m: (kappa + m, kappa + m),
            ),
            Mistake(
                "For `outside` you drop the penalty term. Keep it: it works against the luck.",
                lambda kappa, m: (kappa + m, kappa),
            ),
            Mistake(
                "For `inside` you drop the penalty term, but there it can be positive.",
                lambda kappa, m: (kappa, kappa - m),
            ),
            Mistake(
                "The sign of `outside` is reversed. A heavier penalty must lower this bound.",
                lambda kappa, m: (kappa + m, m - kappa),
            ),
            Mistake(
                "You count the 2 of the luck twice: $\\kappa$ bounds the whole luck term.",
                lambda kappa, m: (2 * kappa + m, 2 * kappa - m),
            ),
            Mistake(
                "You have added $\\lambda|\\hat\\beta_j - \\beta_j|$ to both sides already. Bound $T_j$ alone.",
                lambda kappa, m: (kappa + m + 1, kappa - m + 1),
            ),
        ),
    ),
    "two_boxes": FormulaKey(
        lambda w, h: 1 - max(w - h, 0) / w,
        (
            Mistake(
                "Right while the boxes overlap. Once they are apart, moving further changes nothing.",
                lambda w, h: h / w,
            ),
            Mistake("Your boxes have height 1. They must have *norm* 1.", lambda w, h: min(h, w)),
            Mistake(
                "You took the largest eigenvalue. The inequality must hold for the worst $u$.",
                lambda w, h: 2 - min(h / w, 1),
            ),
            Mistake(
                "This is the inner product of the boxes. Put it into $G$, and go on.",
                lambda w, h: max(1 - h / w, 0),
            ),
        ),
    ),
    "l1_constant": FormulaKey(
        lambda k, r_p: np.sqrt(k / r_p),
        (
            Mistake("$r_p$ compares *squared* norms.", lambda k, r_p: np.sqrt(k) / r_p),
            Mistake(
                "Valid, but you bound each coordinate separately. They cannot all be as large as the whole vector.",
                lambda k, r_p: k / np.sqrt(r_p),
            ),
            Mistake("This would bound the square of the sum by $\\|f_u\\|^2$.", lambda k, r_p: k / r_p),
        ),
    ),
    "parabola_height": FormulaKey(
        lambda lam, K, alpha: (2 * lam * K) ** 2 / alpha,
        (
            Mistake(
                "This pays for one of the two distances, or takes $(\\hat d + d)^2$ to be $\\hat d^{\\,2} + d^2$.",
                lambda lam, K, alpha: 2 * (lam * K) ** 2 / alpha,
            ),
            Mistake(
                "Valid, but not the least. The squares come with $2\\alpha$, not $\\alpha$.",
                lambda lam, K, alpha: 8 * (lam * K) ** 2 / alpha,
            ),
        ),
    ),
    "oracle_constants": FormulaKey(
        lambda alpha: ((1 + 2 * alpha) / (1 - 2 * alpha), 1 / (1 - 2 * alpha)),
        (
            Mistake(
                "You stopped early: $\\hat d^{\\,2}$ still has a factor on the left.",
                lambda alpha: (1 + 2 * alpha, 1.0),
            ),
            Mistake(
                "`A` is right. When you divide by the factor of $\\hat d^{\\,2}$, divide $H$ as well.",
                lambda alpha: ((1 + 2 * alpha) / (1 - 2 * alpha), 1.0),
            ),
            Mistake(
                "`B` is right. The competitor's $d^2$ appears twice: in $(\\star)$, and in the parabola.",
                lambda alpha: (1 / (1 - 2 * alpha), 1 / (1 - 2 * alpha)),
            ),
            Mistake(
                "`A` is right. Your `B` multiplies $\\lambda^2K^2$. Leave $H$ as a letter, and give its factor.",
                lambda alpha: ((1 + 2 * alpha) / (1 - 2 * alpha), 4 / (alpha - 2 * alpha**2)),
            ),
        ),
    ),
    "oracle_reading": ChoiceKey(
        "ade",
        {
            "a": "$p$ then enters only through $\\log(2p/\\delta)$, and $2p^2/\\delta \\le (2p/\\delta)^2$.",
            "b": "A box of width $1/p$ and norm 1 has height $\\sqrt p$. So the charge grows like $p\\log p$.",
            "c": "The infimum has more candidates, but $\\lambda$ rises, and a near copy of a function ruins $r_p$.",
            "d": "Ω does not mention the competitor. On it, the bound holds for all of them at once.",
            "e": "The eigenvalues of $G$ have mean 1, since its diagonal holds ones. So $r_p \\le 1$.",
            "f": "Confidence is cheap: this only adds $\\log 100$ to $\\log(2p/\\delta)$, a factor below 8.",
        },
    ),
    "combination_law": FormulaKey(
        law,
        (
            Mistake(
                "Your variance is proportional to σ, which is a standard deviation.",
                lambda X, beta_star, sigma, x: law(X, beta_star, np.sqrt(sigma), x),
            ),
            Mistake(
                "You add the variances of the coefficients, but they are correlated.",
                lambda X, beta_star, sigma, x: (
                    x @ beta_star,
                    sigma**2 * x**2 @ np.diag(np.linalg.inv(X.T @ X)),
                ),
            ),
            Mistake(
                "You add the noise of a new observation. We estimate $x^\\top\\beta^*$, which has none.",
                lambda X, beta_star, sigma, x: (x @ beta_star, law(X, beta_star, sigma, x)[1] + sigma**2),
            ),
            Mistake(
                "Your mean is the vector of the products $x_j\\beta_j^*$. An inner product is written `@`.",
                lambda X, beta_star, sigma, x: (x * beta_star, law(X, beta_star, sigma, x)[1]),
            ),
        ),
    ),
    "rival_covariance": FormulaKey(
        lambda ols_covariance, D, sigma: ols_covariance + sigma**2 * D @ D.T,
        (
            Mistake(
                "This is the covariance of the correction alone.",
                lambda ols_covariance, D, sigma: sigma**2 * D @ D.T,
            ),
            Mistake(
                "The correction's covariance needs the variance of the noise.",
                lambda ols_covariance, D, sigma: ols_covariance + D @ D.T,
            ),
            Mistake(
                "`ols_covariance` holds $\\sigma^2$ already.",
                lambda ols_covariance, D, sigma: sigma**2 * (ols_covariance + D @ D.T),
            ),
        ),
    ),
    "net_family": ChoiceKey(
        "bf",
        {
            "a": "It is the Lasso, but that is zero for every small $Y$ and not for large ones. No linear map does that.",
            "b": "It is $(X^\\top X + \\lambda_2I_p)^{-1}X^\\top Y$, a fixed matrix times $Y$.",
            "c": "Ridge is biased, so Gauss-Markov does not apply. Its variance is in fact smaller.",
            "d": "Adding penalties does not average minimisers. Such a mean would hardly ever have a zero.",
            "e": "With $Y$ and $\\beta$ doubled, the term in $\\lambda_2$ would grow eightfold, and the others fourfold.",
            "f": "With $\\beta$ doubled as well, each of the three terms grows fourfold.",
        },
    ),
    "one_minimiser": OrderKey(
        steps={"c": "", "g": "c", "a": "g", "h": "", "e": "h", "d": "ae"},
        false={
            "b": "It is constant along any direction $u$ with $Xu = 0$, and there is one whenever $p > n$.",
            "f": "The exponential is all three, and has no minimiser. Something must stop the escape to infinity.",
            "i": "With $\\lambda_1 > 0$, there is no gradient where a coordinate is zero, and the minimiser is often there.",
        },
    ),
    "empty_net": FormulaKey(
        lambda X, y, lam2: 2 * np.abs(y @ X).max(),
        (
            Mistake(
                "Differentiating the square gives a factor that you lost.",
                lambda X, y, lam2: np.abs(y @ X).max(),
            ),
            Mistake("A coefficient can also leave zero downwards.", lambda X, y, lam2: 2 * (y @ X).max()),
            Mistake(
                "What is the slope of $\\lambda_2\\|\\beta\\|^2$ at zero?",
                lambda X, y, lam2: 2 * np.abs(y @ X).max() / (1 + lam2),
            ),
        ),
    ),
    "from_residual": FormulaKey(
        recovered,
        (
            Mistake(
                "Right for the non-zero coordinates. At the others, your value contradicts the sign you assumed.",
                lambda X, residual, lam1, lam2: (residual @ X - lam1 / 2 * np.sign(residual @ X)) / lam2,
            ),
            Mistake(
                "The two squares each give a factor 2 when differentiated. The absolute value does not.",
                lambda X, residual, lam1, lam2: recovered(X, residual, 2 * lam1, lam2),
            ),
            Mistake(
                "You divide by $1 + \\lambda_2$. That goes with $X_j^\\top Y$, not with the residual.",
                lambda X, residual, lam1, lam2: recovered(X, residual, lam1, 1 + lam2),
            ),
        ),
    ),
    "grouping_bound": FormulaKey(
        gap,
        (
            Mistake(
                "You use the *squared* distance between the columns.",
                lambda y, rho, lam1, lam2: np.linalg.norm(y) * 2 * (1 - rho) / lam2,
            ),
            Mistake(
                "$\\mathrm{crit}(0)$ bounds the *squared* length of the residual.",
                lambda y, rho, lam1, lam2: gap(y, rho, lam1, lam2) * np.linalg.norm(y),
            ),
            Mistake(
                "Expand $\\|X_j - X_k\\|^2$ again: both columns bring their length.",
                lambda *case: gap(*case) / np.sqrt(2),
            ),
        ),
    ),
    "rescaled_criterion": FormulaKey(
        lambda X, lam1, lam2: (ridged(X, lam2) / (1 + lam2), lam1),
        (
            Mistake(
                "This is the criterion of $\\tilde\\beta$, before the rescaling.",
                lambda X, lam1, lam2: (ridged(X, lam2), lam1),
            ),
            Mistake(
                "`M` is right. When you multiply to restore the linear term, multiply the penalty too.",
                lambda X, lam1, lam2: (ridged(X, lam2) / (1 + lam2), lam1 / (1 + lam2)),
            ),
            Mistake(
                "You substituted correctly, but your linear term is not yet $-2Y^\\top X\\beta$.",
                lambda X, lam1, lam2: (ridged(X, lam2) / (1 + lam2) ** 2, lam1 / (1 + lam2)),
            ),
            Mistake(
                "`X.T @ X + lam2` adds to every entry. You want the diagonal only.",
                lambda X, lam1, lam2: ((X.T @ X + lam2) / (1 + lam2), lam1),
            ),
        ),
    ),
    "invented_rows": FormulaKey(
        lambda w1, w2: (w1**0.5, w2**0.5, w1**-0.5),
        (
            Mistake(
                "`a` and `b` are right, but with $c = 1$ the linear term is too small. The lecture notes slip here too.",
                lambda w1, w2: (w1**0.5, w2**0.5, 1.0),
            ),
            Mistake(
                "`a` and `b` are right. Scaling $Y$ like $X$ puts $w_1$ on the linear term too.",
                lambda w1, w2: (w1**0.5, w2**0.5, w1**0.5),
            ),
            Mistake(
                "`a` and `b` are squared in $\\tilde X^\\top\\tilde X$.",
                lambda w1, w2: (w1, w2, 1 / w1),
            ),
        ),
    ),
    "orthonormal_net": FormulaKey(
        orthonormal,
        (
            Mistake(
                "Your threshold is twice too high: this criterion has no ½, unlike that of Problem 1.",
                lambda ols, lam1, lam2: orthonormal(ols, 2 * lam1, lam2),
            ),
            Mistake(
                "The two are swapped. $\\tilde\\beta$ comes first, and is the smaller.",
                lambda *case: orthonormal(*case)[::-1],
            ),
            Mistake(
                "Your $\\tilde\\beta_j$ is the Lasso's. The second penalty shrinks it further.",
                lambda *case: tuple((1 + case[2]) * value for value in orthonormal(*case)),
            ),
        ),
    ),
    "good_event_proof": Rubric(
        (
            (1, "Applies Hoeffding to the independent $\\phi_j(X_i)$, in $[-L, L]$, with $t = n\\lambda/2$."),
            (1, "Reaches $2\\exp(-n\\lambda^2/(8L^2))$ for one $j$, and shows that this is $\\delta/p$."),
            (
                1,
                "Uses a union bound on the complement, and does not assume that the $\\nu_j$ are independent.",
            ),
        )
    ),
    "support_proof": Rubric(
        (
            (1, "On Ω, bounds the noise term of 3(b) by $\\lambda\\|\\hat\\beta - \\beta\\|_1$."),
            (
                1,
                "Adds $\\lambda\\|\\hat\\beta - \\beta\\|_1$ to both sides, and groups the terms by coordinate.",
            ),
            (1, "Shows that the terms outside $S(\\beta)$ are zero."),
            (1, "Uses the triangle inequality inside $S(\\beta)$, and reaches the constant 4."),
        )
    ),
    "covariance_proof": Rubric(
        (
            (1, "Obtains $\\sigma^2CC^\\top$ from $\\mathrm{Var}(Y) = \\sigma^2I_n$, with $C$ non-random."),
            (1, "Shows that $DX = 0$ from 2(a), and so that both cross terms vanish."),
            (1, "Simplifies the least-squares term to $(X^\\top X)^{-1}$, and concludes."),
        )
    ),
    "grouping_proof": Rubric(
        (
            (1, "Subtracts the equations of 3(d), and says why the terms in $\\lambda_1$ cancel."),
            (1, "Applies the Cauchy-Schwarz inequality to $(X_j - X_k)^\\top(Y - X\\tilde\\beta)$."),
            (1, "Compares the criterion at $\\tilde\\beta$ and at 0."),
            (
                1,
                "Drops the non-negative penalties to get $\\|Y - X\\tilde\\beta\\| \\le \\|Y\\|$, and concludes.",
            ),
        )
    ),
}
