"""What every student's checker knows: inputs, hints, points, and how code and constructions are judged."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from course_kit.check import Choice, Construct, Formula, Function, Mistake, Order, Written, at_random
from course_kit.check.kinds import Case
from course_kit.exercises.unit_exam_2024.estimators import fit_mean, information, newton_step
from course_lib import curves, penalized
from course_lib._inputs import Array


def poisson_data(rng: Generator, wide: bool = True) -> Iterator[tuple[Array, Array, Array]]:
    """A design, counts and a point. With `wide`, the last design has more columns than rows."""
    yield np.array([[1.0, 0], [1, 2], [0, 1]]), np.array([4.0, 0, 3]), np.array([np.log(2), 0])
    for n, p in (8, 3), (12, 4), (5, 7) if wide else (14, 7):
        X = rng.normal(size=(n, p))
        yield X, rng.poisson(4, n).astype(float), rng.normal(0, 0.3, p)


def two_points(rng: Generator) -> Iterator[Case]:
    for X, y, b in poisson_data(rng):
        yield {"X": X, "totals": X.T @ y, "b": b, "c": rng.normal(0, 0.4, len(b)).round(1)}


def two_fits(rng: Generator) -> Iterator[Case]:
    yield {"means_b": np.array([1.0, 4]), "means_c": np.array([9.0, 4])}
    for n in 1, 3, 6:
        yield {"means_b": rng.uniform(0.2, 9, n), "means_c": rng.uniform(0.2, 9, n)}


def samples_of_counts(rng: Generator) -> Iterator[Case]:
    """Averages above and below 1, each with a penalty too weak and strong enough to reach zero."""
    for y, gamma in ([3, 7], 2), ([3, 7], 9), ([0, 0, 1, 0], 1), ([0, 0, 1, 0], 4), ([0, 0, 0], 0.6):
        yield {"y": np.array(y, dtype=float), "gamma": float(gamma)}
    yield {"y": np.array([1.0, 2, 1, 2, 1]), "gamma": 0.5}
    yield {"y": 2.0 + rng.poisson(6, 7), "gamma": rng.uniform(1, 6)}


def designs_and_counts(rng: Generator) -> Iterator[Case]:
    for X, y, _ in poisson_data(rng):
        yield {"X": X, "y": y}


def designs_and_points(rng: Generator) -> Iterator[Case]:
    for X, _, b in poisson_data(rng, wide=False):
        yield {"X": X, "b": b}


def fits_and_moves(rng: Generator) -> Iterator[Case]:
    yield {"means": np.array([2.0, 1, 5]), "d": 3.0}
    for n in 2, 4, 7:
        yield {"means": rng.uniform(0.1, 9, n), "d": rng.uniform(0.3, 3)}


def newton_problems(rng: Generator) -> Iterator[Case]:
    yield {"X": np.ones((1, 1)), "y": np.array([7.0]), "b": np.array([np.log(2)]), "gamma": 1.0}
    for X, y, b in poisson_data(rng, wide=False):
        yield {"X": X, "y": y, "b": b, "gamma": rng.uniform(0.5, 2)}


def random_lines(rng: Generator) -> Iterator[Case]:
    yield {"n": 2, "var_0": 1.0, "var_1": 3.0, "cov": 1.0}
    yield from at_random(n=(2, 50), var_0=(1.0, 4.0), var_1=(1.0, 4.0), cov=(-0.9, 0.9))(rng)


def uneven_grids(rng: Generator) -> Iterator[Case]:
    yield {"t": np.array([0, 0.25, 1]), "sigmas": np.array([2.0, 4]), "n": 2}
    for p in 1, 3, 6:
        t = np.r_[0, np.sort(rng.random(p - 1)), 1]
        yield {"t": t, "sigmas": rng.uniform(0.3, 3, p), "n": int(rng.integers(2, 40))}


def readings_and_bases(rng: Generator) -> Iterator[Case]:
    yield {"Y": np.array([[1.0, 2, 6], [3, 4, 8]]), "Phi": np.array([[1.0, 0], [1, 1], [1, 2]])}
    for n, p, D in (1, 5, 1), (4, 4, 4), (3, 9, 3):
        yield {"Y": rng.normal(2, 1, (n, p)), "Phi": rng.normal(size=(p, D)) + 3 * np.eye(p, D)}


def two_candidates(rng: Generator) -> Iterator[Case]:
    names = "mu_hat", "noise_mean", "f", "g"
    yield dict(zip(names, np.array([[1.0, 2], [1, -1], [3, 2], [0, 3]]), strict=True))
    for p in 1, 4, 7:
        yield dict(zip(names, rng.normal(size=(4, p)), strict=True))


def exponents(rng: Generator) -> Iterator[Case]:
    for alpha in 0.5, 0.5, 0.5, 0.51, 0.75, 1.0:
        yield {"L": round(rng.uniform(1.5, 5), 2), "alpha": alpha, "p": int(rng.integers(2, 20))}


def climbs_for_ever(X: Array, y: Array, v: Array) -> str | None:
    if (y < 0).any() or (y != y.round()).any():
        return "The entries of `y` must be counts: whole numbers, at least 0."
    if not y.any():
        return "At least one count must be positive."
    if np.linalg.matrix_rank(X) < 2:
        return "The two columns of `X` must be linearly independent."
    if not v.any():
        return "With `v` equal to zero the log-likelihood stays constant."
    move = X @ v
    move[np.abs(move) <= 1e-12 * (np.abs(X) @ np.abs(v))] = 0
    if (move > 0).any():
        return "Along `v` one fitted mean tends to infinity, and drags the log-likelihood down in the end."
    if move[y > 0].any():
        return "Along `v` a positive count gets a mean that tends to 0, and becomes impossible in the end."
    return None


def hides_from_the_grid(coefficients: Array) -> str | None:
    norm = np.linalg.norm(coefficients)
    if norm == 0:
        return "Your function is zero everywhere. It must vanish on the grid only."
    values = curves.fourier_basis(curves.grid(5), 7) @ coefficients
    j = int(np.abs(values).argmax())
    if abs(values[j]) > 1e-3 * norm:
        return f"The grid sees your function: its value at t = {(j + 1) / 5:g} is {values[j]:.3g}."
    return None


def unweighted_step(X: Array, y: Array, b: Array, gamma: float) -> Array:
    means = np.exp(X @ b)
    return penalized.lasso(X, X @ b + (y - means) / means, 2 * gamma).coef


EXERCISES = [
    Formula(
        "log_ratio",
        "Question 1. What the likelihood needs to know",
        points=2,
        cases=two_points,
        hints=(
            "By independence the likelihood is a product. Take its logarithm, and put in $\\log\\lambda_i = (X\\beta)_i$.",
            "One sum does not depend on $\\beta$, and cancels. In another, $Y^\\top X\\beta = (X^\\top Y)^\\top\\beta$.",
        ),
    ),
    Formula(
        "midpoint_gain",
        "Question 2. Above the chord",
        points=2,
        cases=two_fits,
        hints=(
            "A linear function gains nothing at the midpoint. Which part of $\\mathcal L$ is left?",
            "The logarithms of the means are averaged at the midpoint. What does that do to the means themselves?",
        ),
    ),
    Choice("penalty_facts", "Question 3. What the penalty does", points=2, labels="abcdef", several=True),
    Formula(
        "one_rate",
        "Question 4. A single rate",
        points=2,
        cases=samples_of_counts,
        hints=(
            "Differentiate $\\mathcal L$. The Lasso's condition is: the derivative equals $\\gamma$ times the sign of "
            "$\\hat\\beta$, or lies in $[-\\gamma, \\gamma]$ if $\\hat\\beta = 0$.",
            "Try $\\hat\\beta > 0$, $\\hat\\beta < 0$ and $\\hat\\beta = 0$ in turn. Each is a statement about where the "
            "fitted mean lies, and holds for one range of the average count.",
        ),
    ),
    Formula(
        "entry_level",
        "Question 4, with a free intercept",
        points=2,
        cases=designs_and_counts,
        hints=(
            "With no penalty, the intercept's score must be exactly 0. If all else is zero, what are the fitted means?",
            "Compute the scores of the columns of `X` at those means. All must lie in $[-\\gamma, \\gamma]$.",
        ),
    ),
    Function(
        "information",
        "Question 5(a). Curvature and noise",
        points=2,
        cases=designs_and_points,
        reference=information,
        returns=("H", "V"),
        hints=(
            "Differentiate the score $s_j$ in $\\beta_k$. Only $\\lambda_i(\\beta)$ moves, and it is an exponential.",
            "The covariance of $X^\\top Y$ is $X^\\top\\mathrm{Cov}(Y)X$. What is the variance of a Poisson variable?",
        ),
        mistakes=(
            Mistake(
                "Your H is the Hessian of −L. The log-likelihood itself bends downwards.",
                lambda X, b: (information(X, b)[1],) * 2,
            ),
            Mistake(
                "Your H has lost the means. Differentiating an exponential leaves the exponential.",
                lambda X, b: (-X.T @ X, information(X, b)[1]),
            ),
            Mistake(
                "Your V is inverted. The inverse describes the noise in an estimate of β, not in the scores.",
                lambda X, b: (information(X, b)[0], np.linalg.inv(information(X, b)[1])),
            ),
            Mistake(
                "Your V gives each count variance 1. The variance of a Poisson count depends on its mean.",
                lambda X, b: (information(X, b)[0], X.T @ X),
            ),
            Mistake(
                "Your V takes the mean for the standard deviation of a count. It is its variance.",
                lambda X, b: (information(X, b)[0], information(X, 2 * b)[1]),
            ),
        ),
    ),
    Formula(
        "bend_range",
        "Question 5(b). How sharply can it bend?",
        cases=fits_and_moves,
        returns=("low", "high"),
        hints=(
            "Write $v^\\top Hv$ as one sum over the observations, in which $v$ appears only through $Xv$.",
            "You have a total $d^2$ to share among the $(Xv)_i^2$. Where do you put it all? Mind the sign.",
        ),
    ),
    Construct(
        "endless_climb",
        "Question 5(c). A hill with no top",
        points=2,
        parts={"X": "3 2", "y": "3", "v": "2"},
        verify=climbs_for_ever,
        hints=(
            "Which mean makes a count of 0 most probable? Can an exponential reach it?",
            "Let `v` lower the mean of a zero count, and leave the mean of each positive count where it is.",
        ),
        near_misses=(
            (np.eye(3, 2), [0.5, 0, 0], [0, -1]),
            (np.eye(3, 2), [0, 0, 0], [0, -1]),
            ([[0, 0], [1, 1], [1, 1]], [1, 0, 0], [0, -1]),
            (np.eye(3, 2), [1, 0, 0], [0, 0]),
            (np.eye(3, 2), [1, 0, 0], [0, 1]),
            (np.eye(3, 2), [1, 0, 0], [-1, -1]),
        ),
    ),
    Order("exactly_one", "Question 5(c). Exactly one minimiser", points=2, labels="abcdefghi"),
    Function(
        "newton_step",
        "Beyond the paper. One step of the solver",
        points=3,
        cases=newton_problems,
        reference=newton_step,
        uses=("information",),
        banned=(penalized.poisson_lasso, penalized.poisson_path),
        allowed=(penalized.lasso,),
        hints=(
            "With $\\lambda_i = \\lambda_i(b)$ and $e = X(u - b)$, the two smooth terms are "
            "$\\sum_i [\\frac12\\lambda_ie_i^2 - (Y_i - \\lambda_i)e_i]$. Complete each square.",
            "You get $\\frac12\\sum_i\\lambda_i(q_i - (Xu)_i)^2$ plus a constant, for some $q$. Multiply row $i$ of $X$ "
            "and of $q$ by $\\sqrt{\\lambda_i}$, and double the whole criterion.",
        ),
        mistakes=(
            Mistake(
                "Your penalty is half what it should be: the model has a factor ½, and `lasso` has none.",
                lambda X, y, b, gamma: newton_step(X, y, b, gamma / 2),
            ),
            Mistake(
                "Your response is right, but all rows count equally. A row with a large mean must weigh more.",
                unweighted_step,
            ),
            Mistake(
                "This is the move u − b. Return the new point u.",
                lambda X, y, b, gamma: newton_step(X, y, b, gamma) - b,
            ),
        ),
    ),
    Formula(
        "average_risk",
        "Question 1(a). Averaging whole curves",
        cases=random_lines,
        hints=(
            "Exchange the expectation and the integral. At a fixed $t$, $\\hat\\mu(t)$ averages $n$ independent numbers.",
            "Expand $\\mathrm{Var}(\\xi_0 + \\xi_1t)$, which has three terms, and integrate over $[0, 1]$.",
        ),
    ),
    Formula(
        "worst_staircase",
        "Question 1(b). The price of a grid",
        points=2,
        cases=at_random(L=(0.5, 4.0), alpha=(0.2, 1.0), p=(2, 12), n=(2, 20)),
        returns=("general", "centred"),
        hints=(
            "At a fixed $t$, $R_{\\rm disc}(t)$ averages $n$ independent copies of $X(t_j) - X(t)$. Split its mean square "
            "into a squared mean and a variance. Which of the two does averaging reduce?",
            "Integrate the bound $L(t_j - t)^{2\\alpha}$ over one cell, exactly. Then count the cells.",
        ),
    ),
    Formula(
        "noise_energy",
        "Question 1(c). The price of noise",
        cases=uneven_grids,
        hints=(
            "On one cell, $R_{\\rm noise}$ is a single random number. What is its variance?",
            "The integral of a step function weighs each height by the width of its cell: `np.diff(t)`.",
        ),
    ),
    Formula(
        "sum_of_three",
        "Question 1(d). Adding up the errors",
        points=2,
        cases=at_random(a=(0.2, 9.0), b=(0.2, 9.0), c=(0.2, 9.0)),
        returns=("general", "independent"),
        hints=(
            "Expand the square. By Cauchy–Schwarz, how large can $\\mathbb E\\langle U, V\\rangle$ be?",
            "All three bounds are reached at once when the functions point the same way. Under independence, which "
            "cross terms vanish?",
        ),
    ),
    Formula(
        "best_grid",
        "Question 1(d). More curves, or more readings?",
        cases=at_random(c1=(0.3, 4.0), c2=(0.5, 5.0), r=(0.4, 2.0), budget=(200, 9000)),
        rtol=1e-4,
        hints=(
            "Use the budget to remove $n$. One term then rises with $p$, and the other falls.",
            "Set the derivative in $p$ to zero, and collect the powers of $p$ on one side.",
        ),
    ),
    Function(
        "fit_mean",
        "Question 2. The projection estimator",
        points=2,
        cases=readings_and_bases,
        reference=fit_mean,
        banned=(curves.projection_coefficients, curves.projection_mean),
        hints=(
            "At each $t_j$, one number is compared with $n$ readings. Split that sum of squares around their average.",
            "What is left is an ordinary regression with $p$ observations. `np.linalg.lstsq(A, z)[0]` solves one.",
        ),
        mistakes=(
            Mistake(
                "You treat the functions as orthonormal on the grid. They are so only for the integral.",
                lambda Y, Phi: Phi.T @ Y.mean(axis=0) / len(Phi),
            ),
            Mistake(
                "You fit the sum of the curves. Fit their average.",
                lambda Y, Phi: len(Y) * fit_mean(Y, Phi),
            ),
            Mistake(
                "These are the fitted values on the grid. Return the D coefficients.",
                lambda Y, Phi: Phi @ fit_mean(Y, Phi),
            ),
        ),
    ),
    Formula(
        "contrast_change",
        "Question 2(a). What the contrast can see",
        points=2,
        cases=two_candidates,
        hints=(
            "Write $Y_{ij} - f(t_j) = [X_i(t_j) - \\hat\\mu(t_j)] + [\\hat\\mu(t_j) - f(t_j)] + \\varepsilon_{ij}$, "
            "and square.",
            "Of the six terms, one sums to zero over $i$, and three do not involve $f$. Two are left.",
        ),
    ),
    Formula(
        "basic_identity",
        "Question 2(b). Against any rival",
        points=2,
        returns=("a", "b"),
        hints=(
            "$\\check\\mu$ is the orthogonal projection of $\\hat\\mu + \\bar\\varepsilon$ on the model, "
            "for the grid's inner product. Use Pythagoras to find $\\gamma(g) - \\gamma(\\check\\mu)$.",
            "Your formula of 2(a) gives the same difference in another way. Set the two equal.",
        ),
    ),
    Formula(
        "noise_toll",
        "Question 2(c). Separating the error from the noise",
        points=2,
        cases=at_random(eta=(0.05, 0.9), sigma=(0.3, 3.0), n=(2, 50), p=(12, 60), D=(2, 11)),
        returns=("general", "in_model"),
        hints=(
            "For one value of $\\bar\\varepsilon$, maximise $2\\langle h, \\bar\\varepsilon\\rangle_p - \\eta\\|h\\|_p^2$ "
            "over $h$, by completing the square. Then take the mean.",
            "If $h$ is in the model, it sees only the projection of $\\bar\\varepsilon$ on the model. Cochran's theorem "
            "gives the mean squared length of that.",
        ),
    ),
    Formula(
        "risk_constants",
        "Question 2(d). Closing the loop",
        points=2,
        cases=at_random(eta=(0.02, 0.23)),
        returns=("c_A", "c_B", "c_N"),
        hints=(
            "After the first two steps, $R \\le 2A + 2\\mathbb E\\|\\hat\\mu - \\Pi_D\\mu\\|_p^2 + "
            "2\\eta\\,\\mathbb E\\|\\check\\mu - \\Pi_D\\mu\\|_p^2 + 2N/\\eta$.",
            "The third step puts a multiple of $R$ on the right. Move it to the left, and divide.",
        ),
    ),
    Formula(
        "grid_variance",
        "Question 2(e). The spread of the curves",
        cases=at_random(n=(2, 40), p=(2, 12), M=(0.3, 4.0)),
        returns=("worst", "bridge"),
        hints=(
            "$\\hat\\mu(t_j)$ is unbiased, so its mean squared error is a variance. The grid norm adds $p$ of them.",
            "Only the values $K(t_j, t_j)$ matter. For the bridge you may let NumPy do the sum.",
        ),
    ),
    Formula(
        "riemann_gap",
        "Question 2(f). From a sum to an integral",
        points=2,
        cases=exponents,
        hints=(
            "The gap is $\\sum_j\\int_{t_{j-1}}^{t_j}(f^2(t) - f^2(t_j))\\,dt$. For $\\alpha = 1/2$, bound each integral "
            "exactly, and look for a function that gives equality.",
            "For $\\alpha > 1/2$, divide the hypothesis by $|t - s|$ and let $s$ tend to $t$. "
            "What is the derivative of $f^2$?",
        ),
    ),
    Construct(
        "invisible",
        "Question 2(g). What the grid cannot see",
        points=2,
        parts={"coefficients": "7"},
        verify=hides_from_the_grid,
        hints=(
            "Look for two different waves that take the same five values, like a wheel that turns backwards in a film.",
            "At $t = j/5$, compare $\\cos 2\\pi kt$ with $\\cos 2\\pi(5 - k)t$.",
        ),
        near_misses=([0] * 7, [0, 0, 0, 1, 0, 1, 0]),
    ),
    Formula(
        "integral_bound",
        "Question 2(g). The risk over the whole interval",
        points=2,
        cases=at_random(
            C=(2.0, 30.0),
            A=(0.3, 3.0),
            N=(0.3, 3.0),
            p=(5, 60),
            bias2=(0.05, 0.9),
            delta=(0.02, 0.3),
        ),
        hints=(
            "The grid norm adds $p$ squares, and the integral averages them. Divide the bound of 2(d) by $p$.",
            "You cross between the grid and the integral twice: once on the left, and once inside the bracket.",
        ),
    ),
    Choice("which_estimator", "Question 2(g). Steps or projection?", points=2, labels="abcdef", several=True),
    Written("optimality_proof", "Write it out: the optimality conditions", points=4),
    Written("uniqueness_proof", "Write it out: one minimiser", points=4),
    Written("staircase_proof", "Write it out: the discretisation error", points=3),
    Written("risk_proof", "Write it out: the risk on the grid", points=4),
]
