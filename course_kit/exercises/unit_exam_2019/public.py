"""What every student's checker knows: inputs, hints, points, and how code and constructions are judged."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

from course_kit.check import Choice, Construct, Formula, Function, Mistake, Order, Written, at_random
from course_kit.check.kinds import Case
from course_kit.exercises.unit_exam_2019.risks import mean_matrix, ridge_terms, three_parts, two_errors
from course_lib import model_selection, selection, smoothers, wavelets
from course_lib._inputs import Array


def fits(rng: Generator) -> Iterator[Case]:
    """In the first, the estimate of the risk is negative."""
    yield {"y": np.array([3.0, 1, 2, 6]), "fitted": np.full(4, 3.0), "sigma": 3.0, "df": 1.0}
    for n in 5, 8, 12:
        y, sigma, df = rng.normal(0, 3, n), rng.uniform(0.3, 2.5), rng.uniform(0.5, n - 1)
        yield {"y": y, "fitted": y + rng.normal(size=n), "sigma": round(sigma, 2), "df": round(df, 2)}


def designs(*names: str) -> Callable[[Generator], Iterator[Case]]:
    """Cases that hold these quantities of a model of full rank, with correlated columns."""

    def cases(rng: Generator) -> Iterator[Case]:
        X, beta, guess = np.array([[1.0, 0], [1, 1], [0, 1]]), np.array([3.0, -1]), np.array([1.0, 2])
        models: list[Case] = [{"X": X, "beta": beta, "guess": guess, "sigma": 3.0, "lam": 2.0}]
        for n, p in (5, 1), (6, 3), (10, 4):
            X = rng.normal(size=(n, p)) + rng.normal(size=(n, 1))
            beta, guess = rng.normal(0, 3, (2, p))
            sigma, lam = rng.uniform(0.3, 4, 2).round(2).tolist()
            models.append({"X": X, "beta": beta, "guess": guess, "sigma": sigma, "lam": lam})
        return ({name: model[name] for name in names} for model in models)

    return cases


def affine_fits(rng: Generator) -> Iterator[Case]:
    yield {"S": np.array([[0.5, 0.5], [0.25, 0.75]]), "shift": np.array([1.0, 2]), "sigma": 3.0}
    for n in 3, 4, 6:
        yield {"S": rng.normal(size=(n, n)), "shift": rng.normal(size=n), "sigma": rng.uniform(0.3, 3)}
    yield {"S": -np.eye(2), "shift": np.zeros(2), "sigma": 0.5}


def dependent_designs(rng: Generator) -> Iterator[Case]:
    """An intercept beside the indicators of two groups, then tall and wide designs of several ranks."""
    yield {"X": np.array([[1.0, 1, 0], [1, 1, 0], [1, 0, 1], [1, 0, 1]])}
    for n, p, most in (7, 3, 3), (3, 6, 3), (6, 5, 4), (5, 8, 4):
        rank = most if most == min(n, p) else int(rng.integers(1, most + 1))
        left = np.vstack([np.eye(rank), rng.integers(-2, 3, (n - rank, rank))])
        right = np.hstack([np.eye(rank), rng.integers(-2, 3, (rank, p - rank))])
        yield {"X": rng.permutation(left @ right, axis=1)}


def averages_without_freedom(S: Array) -> str | None:
    if S.min() < -1e-9:
        return "`S` has a negative entry. The weights of an average are at least 0."
    if not np.allclose(S.sum(axis=1), 1, atol=1e-3):
        return "Each row of `S` holds the weights of one average, so it must add up to 1."
    if np.linalg.matrix_rank(S, tol=1e-9) < 3:
        return "`S` is not invertible: some information in Y is lost."
    if (df := smoothers.degrees_of_freedom(S)) > 1e-9:
        return f"Your fit has {df:.3g} degrees of freedom. They must be 0."
    return None


def moments(rng: Generator) -> Iterator[Case]:
    yield {"mean": np.array([1.0, 2]), "covariance": np.array([[2.0, 1], [1, 3]]), "beta": np.array([3.0, 1])}
    for p in 1, 3, 5:
        root = rng.normal(size=(p, p))
        yield {"mean": rng.normal(size=p), "covariance": root @ root.T, "beta": rng.normal(size=p)}


def spectra(*names: str) -> Callable[[Generator], Iterator[Case]]:
    """Cases that hold these quantities. The eigenvalues are in no order."""

    def cases(rng: Generator) -> Iterator[Case]:
        mu, theta = np.array([6.0, 1, 2]), np.array([4.0, -3, 2])
        models: list[Case] = [{"mu": mu, "theta": theta, "sigma": 3.0, "lam": 2.0, "radius": 6.0}]
        for p in 1, 4, 7:
            numbers = dict(
                zip(("sigma", "lam", "radius"), rng.uniform(0.3, 4, 3).round(2).tolist(), strict=True)
            )
            models.append({"mu": rng.uniform(0.5, 9, p), "theta": rng.normal(0, 2, p)} | numbers)
        return ({name: model[name] for name in names} for model in models)

    return cases


def expansions(rng: Generator) -> Iterator[Case]:
    """Levels on both sides of J, then no finer level, then no thresholded one."""
    beta, level = np.array([5.0, -4, 3, 0, 1, -2]), np.array([-1, -1, 0, 1, 1, 2])
    yield {"beta": beta, "level": level, "J": 1, "eta": 1.0, "tau": 0.5}
    for coarse, J in (1, 0), (3, 2), (2, 3), (4, -1):
        level = np.repeat(np.arange(-1, 4), [coarse, 1, 2, 4, 8])
        beta, tau = rng.normal(size=len(level)), round(rng.uniform(0.2, 0.8), 2)
        yield {"beta": beta, "level": level, "J": J, "eta": round(tau * rng.uniform(1.5, 3), 2), "tau": tau}


def with_part(index: int, part: Callable[..., Any]) -> Callable[..., tuple[Any, ...]]:
    """`three_parts`, with one of its results replaced."""
    return lambda *case: tuple(
        part(*case) if i == index else right for i, right in enumerate(three_parts(*case))
    )


def low_cuts(rng: Generator) -> Iterator[Case]:
    """Each of the two requirements is the stricter one in some case."""
    yield {"gamma": 1.25, "a": 0.5}
    yield {"gamma": 8.0, "a": 0.5}
    for low, high in (0.05, 0.3), (0.05, 0.3), (0.75, 0.95):
        yield {"gamma": round(rng.uniform(1.1, 4), 2), "a": round(rng.uniform(low, high), 2)}


EXERCISES = [
    Formula(
        "noise_energy",
        "Question 1(a). The size of the noise",
        cases=at_random(n=(3, 200), sigma=(0.3, 3.0)),
        returns=("mean", "variance"),
        hints=(
            "$\\|\\varepsilon\\|^2$ is a sum of $n$ independent terms, so both the means and the variances add up.",
            "One term is $\\sigma^2Z^2$, and $\\mathrm{Var}(Z^2) = \\mathbb E[Z^4] - \\mathbb E[Z^2]^2$.",
        ),
    ),
    Formula(
        "cross_term",
        "Question 1(b). Noise times residual",
        cases=at_random(sigma=(0.5, 3.0), bias=(-3.0, 3.0), spread=(0.3, 3.0), rho=(-0.9, 0.9)),
        hints=(
            "$\\varepsilon_i$ has mean zero. So what is the mean of $\\varepsilon_i$ times a constant?",
            "Hence $\\mathbb E[\\varepsilon_iV] = \\mathrm{cov}(Y_i, V)$ for any $V$. Take the residual as $V$, and "
            "split the covariance in two.",
        ),
    ),
    Function(
        "two_errors",
        "Question 1(c). Correct the optimism",
        points=2,
        cases=fits,
        reference=two_errors,
        returns=("to_truth", "to_new_data"),
        banned=(two_errors, model_selection.estimated_risk),
        hints=(
            "Write $g(Y) - m = \\varepsilon - (Y - g(Y))$ and expand the square. Questions 1(a) and 1(b) give the "
            "means of two of the three terms.",
            "Summed over $i$, the covariances of 1(b) make $\\sigma^2\\mathrm{df}$. For new data, expand "
            "$\\|\\varepsilon' + m - g(Y)\\|^2$: is the new noise correlated with the fit?",
        ),
        mistakes=(
            Mistake(
                "You count the degrees of freedom once. How often does the cross term appear in a square?",
                lambda y, fitted, sigma, df: two_errors(y, fitted, sigma, df / 2),
            ),
            Mistake(
                "You use σ where a variance is needed.",
                lambda y, fitted, sigma, df: two_errors(y, fitted, np.sqrt(sigma), df),
            ),
            Mistake(
                "Your second estimate is right, but the first still holds the noise of the data. The truth has none.",
                lambda *case: (two_errors(*case)[1],) * 2,
            ),
            Mistake(
                "Your first estimate is right. But new data bring noise of their own, which no fit can predict.",
                lambda *case: (two_errors(*case)[0],) * 2,
            ),
            Mistake(
                "Your first estimate is right. The second adds the noise of one new observation, but there are n.",
                lambda y, fitted, sigma, df: tuple(
                    two_errors(y, fitted, sigma, df)[0] + np.array([0, sigma**2])
                ),
            ),
            Mistake(
                "Your first estimate is right. The second is the bare RSS, which flatters the fit.",
                lambda y, fitted, sigma, df: (two_errors(y, fitted, sigma, df)[0], np.sum((y - fitted) ** 2)),
            ),
        ),
    ),
    Formula(
        "fit_covariances",
        "Question 2(a). Each point pulls on its own fit",
        cases=designs("X", "sigma"),
        allowed=(selection.projector,),
        hints=(
            "$g_i(Y)$ is a linear combination of $Y_1, \\dots, Y_n$. Which of them are correlated with $Y_i$?",
            "Only $Y_i$ itself. Find its coefficient in $g_i(Y)$, and multiply by its variance.",
        ),
    ),
    Function(
        "linear_df",
        "Question 2(b). Any linear fit",
        cases=affine_fits,
        reference=lambda S, shift, sigma: smoothers.degrees_of_freedom(S),
        banned=(smoothers.degrees_of_freedom, smoothers.simulated_degrees_of_freedom),
        hints=(
            "Write $g_i(Y) = \\sum_k S_{ik}Y_k + \\text{shift}_i$, and take the covariance with $Y_i$ term by term.",
            "One term survives for each $i$. Add them up, and do not forget the divisor in the definition.",
        ),
        mistakes=(
            Mistake(
                "This is the sum of the covariances. The definition divides it by σ².",
                lambda S, shift, sigma: sigma**2 * np.trace(S),
            ),
            Mistake(
                "You add the variances of the fitted values. We need their covariances with the data.",
                lambda S, shift, sigma: np.sum(S**2),
            ),
            Mistake(
                "You pair each fitted value with every observation. The definition pairs it with its own only.",
                lambda S, shift, sigma: np.sum(S),
            ),
            Mistake(
                "This is the rank. It is right for a projection, but `S` is any matrix.",
                lambda S, shift, sigma: np.linalg.matrix_rank(S),
            ),
        ),
    ),
    Formula(
        "least_squares_df",
        "Question 2(c). Least squares",
        cases=dependent_designs,
        uses=("linear_df",),
        hints=(
            "Your formula of 2(b) depends only on the eigenvalues of the matrix. What are those of a projection?",
            "They are 1 on the span of the columns, and 0 across it. `np.linalg` can find the dimension of a span.",
        ),
    ),
    Construct(
        "no_freedom",
        "Question 2, beyond projections",
        points=2,
        parts={"S": "3 3"},
        verify=averages_without_freedom,
        hints=(
            "No entry is negative. By 2(b), which entries must then be zero?",
            "Predict each observation from the *other* two.",
        ),
        near_misses=(
            [[0, 2, -1], [1, 0, 0], [0, 1, 0]],
            [[0, 1, 1], [1, 0, 1], [1, 1, 0]],
            [[0, 1, 0], [1, 0, 0], [1, 0, 0]],
            [[0, 1, 0], [1, 0, 0], [0, 0, 1]],
        ),
    ),
    Formula(
        "risk_from_moments",
        "Question 1. Bias and variance of a vector",
        cases=moments,
        hints=(
            "The squared norm is a sum over the coordinates. Treat them one at a time.",
            "For a real variable, $\\mathbb E[V^2] = \\mathbb E[V]^2 + \\mathrm{Var}(V)$. Where in the covariance "
            "matrix are the variances?",
        ),
    ),
    Function(
        "mean_matrix",
        "Question 2. Where ridge aims",
        cases=designs("X", "lam"),
        reference=mean_matrix,
        banned=(mean_matrix, smoothers.ridge_bias),
        hints=(
            "$\\hat\\beta_\\lambda$ is a fixed matrix times $Y$, so the expectation passes through that matrix.",
            "Replace $Y$ by its mean, $X\\beta^*$. Your matrix should tend to the identity as $\\lambda \\to 0$.",
        ),
        mistakes=(
            Mistake(
                "This is for least squares. With a penalty, the two matrices no longer cancel.",
                lambda X, lam: np.eye(X.shape[1]),
            ),
            Mistake(
                "`X.T @ X + lam` adds λ to every entry. It belongs on the diagonal only.",
                lambda X, lam: np.linalg.solve(X.T @ X + lam, X.T @ X),
            ),
        ),
    ),
    Formula(
        "bias_towards",
        "Question 3. The bias",
        points=2,
        cases=designs("X", "beta", "guess", "lam"),
        uses=("mean_matrix",),
        banned=(smoothers.ridge_bias,),
        hints=(
            "Set the gradient to zero to find the estimator, then replace $Y$ by its mean.",
            "Write $\\beta^* = (G + \\lambda I)^{-1}(G + \\lambda I)\\beta^*$ before you subtract it. If the guess is "
            "right, the bias should vanish.",
        ),
    ),
    Formula(
        "worst_bias",
        "Question 4. The worst truth",
        points=2,
        cases=spectra("mu", "lam", "radius"),
        uses=("mean_matrix",),
        hints=(
            "The bias is a symmetric matrix times $\\beta^*$. What does that matrix do to the eigenvector $U_j$?",
            "The squared bias is a weighted sum of the $\\theta_j^2$, which add up to at most `radius**2`. Put "
            "everything on the largest weight.",
        ),
    ),
    Formula(
        "ridge_covariance",
        "Question 5. What the noise does",
        cases=designs("X", "sigma", "lam"),
        uses=("mean_matrix",),
        hints=(
            "Put $Y = X\\beta^* + \\varepsilon$ into the estimator. The first part is the mean of question 2.",
            "What is left is $L\\varepsilon$ for a fixed matrix $L$, and $\\mathrm{Cov}(L\\varepsilon) = "
            "L\\,\\mathrm{Cov}(\\varepsilon)L^\\top$.",
        ),
    ),
    Formula(
        "noisiest_direction",
        "Question 6. The noisiest direction",
        points=2,
        cases=at_random(sigma=(0.3, 3.0), lam=(0.2, 9.0)),
        returns=("mu", "variance"),
        rtol=1e-4,
        hints=(
            "Each factor of your matrix of question 5 has $U_j$ as an eigenvector. Multiply their eigenvalues.",
            "You have a function of $\\mu_j$ that vanishes at 0 and at infinity. Set its derivative to zero.",
        ),
    ),
    Function(
        "ridge_terms",
        "Question 7. The whole risk",
        points=2,
        cases=spectra("mu", "theta", "sigma", "lam"),
        reference=ridge_terms,
        returns=("squared_bias", "variance"),
        uses=("mean_matrix",),
        banned=(ridge_terms, smoothers.ridge_risk_terms, smoothers.ridge_bias),
        hints=(
            "A squared norm is the same in any orthonormal basis. Work in that of the $U_j$.",
            "Question 4 gave the bias along $U_j$, as a multiple of $\\theta_j$, and question 6 the variance. "
            "Square the first, and sum each over $j$.",
        ),
        mistakes=(
            Mistake(
                "Your variance is proportional to σ, which is a standard deviation.",
                lambda mu, theta, sigma, lam: ridge_terms(mu, theta, np.sqrt(sigma), lam),
            ),
            Mistake(
                "Your variance comes from the matrix $\\sigma^2(G + \\lambda I)^{-1}$. Compare it with question 5.",
                lambda mu, theta, sigma, lam: (
                    ridge_terms(mu, theta, sigma, lam)[0],
                    sigma**2 * np.sum(1 / (mu + lam)),
                ),
            ),
            Mistake(
                "Your first number is the squared length of the mean. The bias is the mean less the truth.",
                lambda mu, theta, sigma, lam: (
                    np.sum((mu * theta / (mu + lam)) ** 2),
                    ridge_terms(mu, theta, sigma, lam)[1],
                ),
            ),
            Mistake(
                "You add the biases of the directions, then square. Square each one first: they must not cancel.",
                lambda mu, theta, sigma, lam: (
                    np.sum(lam * theta / (mu + lam)) ** 2,
                    ridge_terms(mu, theta, sigma, lam)[1],
                ),
            ),
            Mistake(
                "These are the terms for the fitted values. The question is about the coefficients.",
                lambda mu, theta, sigma, lam: smoothers.ridge_risk_terms(
                    np.diag(np.sqrt(mu)), theta, sigma, lam, prediction=True
                ),
            ),
        ),
    ),
    Formula(
        "initial_slope",
        "Is a little ridge worth it?",
        cases=spectra("mu", "theta", "sigma"),
        uses=("ridge_terms",),
        rtol=1e-4,
        hints=(
            "Differentiate your two sums of question 7 with respect to $\\lambda$, term by term.",
            "Near 0, the squared bias is of order $\\lambda^2$. What does that make its slope?",
        ),
    ),
    Choice("ridge_facts", "What ridge does and does not do", points=2, labels="abcde", several=True),
    Formula(
        "tail_constant",
        "Question 1. The Gaussian tail",
        atol=5e-4,
        hints=(
            "Write the probability as an integral over $t \\ge x$. You cannot integrate $e^{-t^2/2}$, but you can "
            "integrate $t\\,e^{-t^2/2}$.",
            "On that range, $1 \\le t/x$. For large $x$ nearly all the mass lies where $t/x$ is close to 1, so "
            "nothing is lost.",
        ),
    ),
    Formula(
        "multiplied_risk",
        "Question 2. A coefficient with no threshold",
        cases=at_random(beta=(-2.0, 2.0), w=(0.1, 0.9), sigma=(0.5, 4.0), n=(2, 40)),
        hints=(
            "Split the risk into squared bias and variance, as in Exercise 2.",
            "$wX$ has mean $w\\beta$. Its standard deviation is $w$ times that of $X$.",
        ),
    ),
    Function(
        "three_parts",
        "Question 3. From coefficients to the function",
        points=2,
        cases=expansions,
        reference=three_parts,
        returns=("approximation", "details", "beyond"),
        banned=(three_parts,),
        allowed=(wavelets.hard_threshold_risk,),
        hints=(
            "The basis is orthonormal, so the squared error of $\\hat f$ is the sum of those of its coefficients.",
            "What is the estimate of a coefficient at level $-1$, and beyond level $J$? Select the others with "
            "`(level >= 0) & (level <= J)`.",
        ),
        mistakes=(
            Mistake(
                "You threshold the approximation coefficients. They are kept as they are.",
                with_part(0, lambda beta, level, J, eta, tau: three_parts(beta, 1 + level, 0, eta, tau)[1]),
            ),
            Mistake(
                "You count one approximation coefficient. There may be several.",
                with_part(0, lambda beta, level, J, eta, tau: tau**2),
            ),
            Mistake(
                "You leave level J out of the estimate. It is the last one in.",
                lambda beta, level, J, eta, tau: three_parts(beta, level, max(J - 1, -1), eta, tau),
            ),
            Mistake(
                "Your second part also counts level −1, which has a part of its own.",
                with_part(
                    1, lambda beta, level, J, eta, tau: three_parts(beta, 1 + level, 1 + J, eta, tau)[1]
                ),
            ),
            Mistake(
                "Beyond level J the estimate is zero, but the truth is not. That is an error too.",
                with_part(2, lambda *case: 0),
            ),
        ),
    ),
    Formula(
        "accidents",
        "Question 4(a). It takes a large noise",
        points=2,
        cases=at_random(a=(0.05, 0.45), b=(1.1, 4.0)),
        returns=("u", "v"),
        hints=(
            "Draw a line, with the threshold on it. Mark the tiny coefficient nearest to it, and the huge one.",
            "The noise must carry each across the threshold. Use $|\\varepsilon| \\ge |X| - |\\beta|$ and "
            "$|\\varepsilon| \\ge |\\beta| - |X|$.",
        ),
    ),
    Formula(
        "missed_bound",
        "Question 4(b). A huge coefficient is dropped",
        points=2,
        cases=at_random(beta=(1.5, 5.0), v=(0.3, 1.4), gamma=(1.1, 2.0), n=(3, 30), c=(1.2, 3.0)),
        allowed=(wavelets.universal_threshold,),
        hints=(
            "$\\varepsilon/\\tau$ is a standard Gaussian. To what level $x$ does $v\\eta$ correspond?",
            "$x = v\\sqrt{2\\gamma\\log n}$. Put it into the bound of question 1: the exponential becomes a power of $n$.",
        ),
    ),
    Formula(
        "alarm_exponents",
        "Question 4(c). A tiny coefficient is kept",
        points=2,
        cases=at_random(u=(0.1, 0.9), gamma=(1.1, 8.0)),
        returns=("by_cauchy_schwarz", "exact"),
        hints=(
            "With $x = u\\eta/\\tau$, we have $A = \\tau^2\\,\\mathbb E[Z^2\\,1_{|Z| > x}]$. Cauchy-Schwarz bounds "
            "this mean by $\\sqrt{\\mathbb E[Z^4]\\;\\mathbb P(|Z| > x)}$.",
            "For the exact order, integrate $t \\cdot t\\,e^{-t^2/2}$ by parts. Powers of $x$ are only powers of "
            "$\\log n$: follow the exponential.",
        ),
    ),
    Formula(
        "bias_constant",
        "Question 4(d). The cost of dropping",
        cases=at_random(b=(1.1, 4.0), gamma=(1.1, 8.0)),
        hints=(
            "Sketch $B$ and the minimum as functions of $\\beta$. Where is their ratio largest?",
            "At the largest $|\\beta|$ for which $B$ is not zero. Write $\\eta^2$ as a multiple of $\\tau^2\\log n$.",
        ),
    ),
    Formula(
        "least_log_n",
        "Question 4(e). How large is “large enough”?",
        points=2,
        cases=low_cuts,
        hints=(
            "Take the expectation first: the indicator is not random. To be below a minimum is to be below both terms.",
            "One requirement does not involve $\\beta$. The other is hardest when $|\\beta|$ is just above $a\\eta$.",
        ),
    ),
    Order("adding_up", "Question 5. Add up", points=2, labels="abcdefg"),
    Formula(
        "rate_exponent",
        "Question 5. What the theorem promises",
        points=2,
        cases=at_random(q=(0.6, 4.0)),
        hints=(
            "Put $\\delta = \\tau^2\\log n$. Up to which rank $l$ is the minimum equal to $\\delta$?",
            "Those terms cost $\\delta$ each. Compare the sum of the others with an integral: it has the same order.",
        ),
    ),
    Written("unbiased_proof", "Write it out: an unbiased estimate of the risk", points=4),
    Written("variance_proof", "Write it out: the variance of ridge", points=3),
    Written("four_terms_proof", "Write it out: the four terms", points=4),
    Written("alarm_proof", "Write it out: the false alarms", points=3),
]
