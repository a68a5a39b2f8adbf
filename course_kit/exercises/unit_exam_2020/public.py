"""What every student's checker knows: inputs, hints, points, and how code and constructions are judged."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from course_kit.check import Choice, Construct, Formula, Function, Mistake, Order, Written, at_random
from course_kit.check.kinds import Case
from course_kit.exercises.unit_exam_2020.estimators import rebuild, risk_estimate, two_price_sure, two_prices
from course_lib._inputs import Array


def level(rng: Generator) -> float:
    """A noise level or a threshold that is well away from 1, where its powers would agree."""
    return round(rng.uniform(1.3, 2.5) ** rng.choice([-1, 1]), 2)


def lasso_criterion(x: Array, beta: Array, lam: float) -> float:
    return float(np.sum((x - beta) ** 2) + 2 * lam * np.abs(beta).sum())


def candidates(rng: Generator) -> Iterator[Case]:
    yield {"x": np.array([3.0, -1]), "beta": np.array([2.0, -3]), "lam": 2.0}
    for n in 3, 5, 8:
        yield {"x": rng.normal(0, 3, n).round(1), "beta": rng.normal(0, 2, n).round(1), "lam": level(rng)}


def moves(rng: Generator) -> Iterator[Case]:
    for t in 2.0, -3.0, 0.0, 0.5, -0.25:
        yield {"t": t, "x_i": round(rng.uniform(-4, 4), 1), "lam": level(rng)}


def priced_data(rng: Generator) -> Iterator[Case]:
    """The first has entries on both corners of the rule."""
    yield {"x": np.array([5.0, 2, 1.5, 0, -0.5, -1, -1.5, -4]), "up": 2.0, "down": 1.0}
    for up, down in (level(rng), 3.0), (1.5, 1.5), (3.0, level(rng)):
        yield {"x": rng.normal(0, 3, 12).round(3), "up": up, "down": down}


def noisy_priced_data(rng: Generator) -> Iterator[Case]:
    for case, sigma in zip(priced_data(rng), (2.0, level(rng), 1.0, level(rng)), strict=True):
        yield case | {"sigma": sigma}


def tails(rng: Generator) -> Iterator[Case]:
    for share in 0.5, -0.5, 0, 0.9, -0.2:
        a = float(rng.integers(2, 5))
        yield {"x": share * a, "sigma": level(rng), "a": a}


def means(rng: Generator) -> Iterator[Case]:
    yield {"beta": np.array([1.0, -2]), "sigma": 2.0}
    for n in 1, 3, 6:
        yield {"beta": rng.normal(0, 2, n).round(2), "sigma": level(rng)}


def means_and_noises(rng: Generator) -> Iterator[Case]:
    for case in means(rng):
        n = len(case["beta"])
        yield case | {"z": np.array([1.0, 3]) if n == 2 else rng.normal(size=n)}


def fits(rng: Generator) -> Iterator[Case]:
    yield {
        "x": np.array([4.0, -2]),
        "fit": np.array([2.0, -1]),
        "slopes": np.array([0.5, 0.25]),
        "sigma": 2.0,
    }
    for n in 3, 5, 9:
        x = rng.normal(0, 2, n).round(2)
        yield {"x": x, "fit": np.sin(x), "slopes": np.cos(x), "sigma": level(rng)}


def weak_and_strong_data(rng: Generator) -> Iterator[Case]:
    yield {"x": np.array([4.0, -4]), "sigma": 2.0}
    for n, strength in (3, 0.4), (5, 3), (8, 1.2), (4, 0.9), (6, 10):
        x, sigma = rng.normal(size=n), level(rng)
        yield {"x": (x * strength * sigma / np.sqrt(np.mean(x**2))).round(2), "sigma": sigma}


def off_the_corners(rng: Generator) -> Iterator[Case]:
    for ratio in 2, -2, 0.5, -0.9, 0.1, 1.1, -4:
        lam = level(rng)
        yield {"x": round(ratio * lam, 3), "lam": lam}


def bands(rng: Generator) -> Iterator[Case]:
    for t, low in (0.5, 0.0), (0.0, 1.0), (-1.5, 2.0), (2.25, 0.5), (0.0, 0.0), (1.0, 1.5):
        yield {"t": t, "low": low, "high": round(low + rng.uniform(0.5, 3), 2)}


def sampled_signals(rng: Generator) -> Iterator[Case]:
    yield {"samples": np.array([1.0, 2]), "j": 0, "t": np.array([0, 0.5, 1])}
    for j, count in (1, 4), (-1, 6), (3, 5), (0, 7):
        t = np.append(rng.uniform(-2, count + 1, 7).round(2), 2) * 2.0**j
        yield {"samples": rng.normal(0, 2, count).round(1), "j": j, "t": t}


def rungs_and_times(rng: Generator) -> Iterator[Case]:
    yield {"j": 0, "t": 0.0}
    for j in -1, 0, 1, 2, 4:
        yield {"j": j, "t": round(rng.uniform(-3, 3), 2)}


def rungs_and_widths(rng: Generator) -> Iterator[Case]:
    for j in 0, 1, -1, 3, -2:
        yield {"j": j, "s": round(rng.uniform(0.2, 0.9) * 2.0**j, 3)}


def atoms(rng: Generator) -> Iterator[Case]:
    """Frequencies on each side of each end of the band."""
    for j, k, share in (
        (0, 0, 0.5),
        (0, 1, 0.5),
        (1, 3, -0.9),
        (1, 1, 1.1),
        (-2, -2, 0.9),
        (2, 1, -1.2),
        (3, 2, 0.3),
    ):
        yield {"xi": round(share * rng.uniform(0.97, 1.03) * np.pi / 2.0**j, 3), "j": j, "k": k}


def hidden_between_rungs(low: float, high: float, height: float) -> str | None:
    edge, slack = 2**10 * np.pi, 1e-9
    if low >= high:
        return "`low` must be less than `high`."
    if low < edge - slack and high > -edge + slack:
        return "Part of your interval lies in the band of $V_{-10}$, so that projection is not zero."
    if max(-low, high) > 2 * edge + slack:
        return "Part of your interval lies outside the band of $V_{-11}$, so that projection loses something."
    if abs((norm := abs(height) * np.sqrt((high - low) / (2 * np.pi))) - 1) > 1e-3:
        return f"The interval is right, but your function has norm {norm:.4g}. Look at Plancherel's identity."
    return None


def with_slopes(x: Array, up: float, down: float, sigma: float, slopes: Array) -> float:
    return risk_estimate(x, two_prices(x, up, down), slopes, sigma)


STEIN = [
    Function(
        "lasso_criterion",
        "Question 1(a). The Lasso's penalty",
        cases=candidates,
        reference=lasso_criterion,
        hints=(
            "The Lasso charges for the size of each coefficient, with a norm whose ball has corners.",
            "It is the $\\ell_1$ norm. Keep the factor in front of the penalty as the statement has it.",
        ),
        mistakes=(
            Mistake(
                "This is ridge's penalty. It has no corner, and sets nothing to zero.",
                lambda x, beta, lam: np.sum((x - beta) ** 2) + 2 * lam * beta @ beta,
            ),
            Mistake(
                "This is chapter 4's scale. Here the penalty is multiplied by 2λ.",
                lambda x, beta, lam: lasso_criterion(x, beta, lam / 2),
            ),
            Mistake(
                "In your penalty, a negative coefficient earns a refund.",
                lambda x, beta, lam: np.sum((x - beta) ** 2) + 2 * lam * beta.sum(),
            ),
            Mistake(
                "The distance to the data must be squared.",
                lambda x, beta, lam: np.linalg.norm(x - beta) + 2 * lam * np.abs(beta).sum(),
            ),
        ),
    ),
    Formula(
        "one_move",
        "Question 1(b). One coordinate at a time",
        cases=moves,
        uses=("lasso_criterion",),
        hints=(
            "Write both parts of the criterion as sums over the coordinates. Which terms change?",
            "Only those of index $i$. Take their value at $\\beta_i = t$, less their value at $\\beta_i = 0$.",
        ),
    ),
    Function(
        "two_prices",
        "Question 1(c). The minimiser",
        points=2,
        cases=priced_data,
        reference=two_prices,
        banned=("scipy.optimize",),
        hints=(
            "On $t \\ge 0$ the function is a parabola. Where is its vertex? What if that is to the left of 0?",
            "Do the same on $t \\le 0$. At most one of the two vertices lies on its own half-line.",
        ),
        mistakes=(
            Mistake(
                "Your thresholds are half the right ones. Unlike chapter 4's, this penalty has a factor 2.",
                lambda x, up, down: two_prices(x, up / 2, down / 2),
            ),
            Mistake(
                "You exchanged the prices: `up` is paid by positive values.",
                lambda x, up, down: two_prices(x, down, up),
            ),
            Mistake(
                "Negative values have their own price, `down`.", lambda x, up, down: two_prices(x, up, up)
            ),
            Mistake(
                "You push negative entries away from zero. A price must pull them towards it.",
                lambda x, up, down: two_prices(x, up, down) - 2 * down * (x < -down),
            ),
            Mistake(
                "The right entries survive, but they must move too: the vertex of the parabola is not at x.",
                lambda x, up, down: x * (two_prices(x, up, down) != 0),
            ),
        ),
    ),
    Formula(
        "relative_slope",
        "Question 2(a). The slope of the bell",
        cases=at_random(x=(-4.0, 4.0), mean=(-2.0, 2.0), sigma=(0.4, 3.0)),
        hints=(
            "$p'/p$ is the derivative of $\\log p$.",
            "Up to a constant, $\\log p(x)$ is $-(x - \\text{mean})^2/(2\\sigma^2)$.",
        ),
    ),
    Formula(
        "tail_weights",
        "Question 2(b). The weight of a tail",
        points=2,
        cases=tails,
        returns=("gaussian", "uniform"),
        hints=(
            "For the Gaussian, 2(a) with mean 0 gives you an antiderivative of $t\\,p(t)$.",
            "The uniform density is $1/(2a)$ on $[-a, a]$, so that integral stops at $a$.",
        ),
    ),
    Order("swap_integrals", "Question 2(c). Stein's lemma", points=2, labels="abcdefgh"),
    Formula(
        "smooth_step",
        "Question 2(c). The lemma as a tool",
        cases=at_random(a=(-4.0, 4.0)),
        hints=(
            "Take $g(z) = \\Phi(az)$. Its derivative is a Gaussian bell.",
            "The product of two bells is a bell, and $\\int e^{-cz^2/2}\\,dz = \\sqrt{2\\pi/c}$.",
        ),
    ),
    Formula(
        "noise_slopes",
        "Question 3(a). Slopes in units of noise",
        points=2,
        cases=means_and_noises,
        rtol=1e-5,
        hints=(
            "First find $\\partial F_i/\\partial x_i$. The denominator depends on $x_i$ too.",
            "When $u_i$ moves by a small step, by how much does $x_i$ move? And at which $x$ are you?",
        ),
    ),
    Formula(
        "others_frozen",
        "Question 3(b). Freeze the other coordinates",
        points=2,
        cases=at_random(x2=(-1.5, 1.5), beta1=(-2.0, 2.0), sigma=(0.4, 1.8)),
        hints=(
            "Given $X_2$, you have a function of $Z_1$ alone: $g(z) = \\sin\\big(x_2(\\beta_1^* + \\sigma z)\\big)$.",
            "Apply the lemma to $g$. What are the mean and the variance of the angle inside the cosine?",
        ),
    ),
    Formula(
        "noise_followed",
        "Question 3(c). How far a fit follows the noise",
        points=2,
        cases=means,
        hints=(
            "Average 3(b) over the other coordinates, and use $X_i - \\beta_i^* = \\sigma Z_i$ and 3(a).",
            "You need the mean of $\\partial F_i/\\partial x_i$, a sum of squares. Each $X_k^2$ has mean "
            "$(\\beta_k^*)^2 + \\sigma^2$.",
        ),
    ),
    Function(
        "risk_estimate",
        "Question 4. The risk, without the truth",
        points=3,
        cases=fits,
        reference=risk_estimate,
        hints=(
            "Expand $\\|X - F(X)\\|^2 = \\|(X - \\beta^*) - (F(X) - \\beta^*)\\|^2$, and take the mean of each term.",
            "One term is the risk, one is the mean squared length of the noise, and the cross term is a sum of "
            "the covariances of 3(c). Solve for the risk.",
        ),
        mistakes=(
            Mistake(
                "You forgot the squared length of the noise. Try $F(X) = X$, whose risk you know.",
                lambda x, fit, slopes, sigma: risk_estimate(x, fit, slopes, sigma) + len(x) * sigma**2,
            ),
            Mistake(
                "The slopes have the wrong sign. A fit that follows the noise is worse than it looks.",
                lambda x, fit, slopes, sigma: risk_estimate(x, fit, -slopes, sigma),
            ),
            Mistake(
                "The cross term of a square appears twice.",
                lambda x, fit, slopes, sigma: risk_estimate(x, fit, slopes / 2, sigma),
            ),
            Mistake(
                "You use σ where the variance is needed. Every term must be in squared units.",
                lambda x, fit, slopes, sigma: risk_estimate(x, fit, slopes, np.sqrt(sigma)),
            ),
        ),
    ),
    Formula(
        "best_pull",
        "Question 4, and a paradox",
        points=2,
        cases=at_random(n=(3, 40), sigma=(0.4, 3.0)),
        returns=("c", "saving"),
        hints=(
            "You differentiated $x_i/\\|x\\|^2$ in 3(a). Add these derivatives over $i$: they simplify.",
            "$C$ is $n\\sigma^2$, plus a quadratic in $c$ divided by $\\|X\\|^2$. Minimise the quadratic.",
        ),
    ),
    Formula(
        "tuned_factor",
        "Question 5(a). Let the data choose",
        points=2,
        cases=weak_and_strong_data,
        rtol=1e-4,
        atol=1e-4,
        hints=(
            "Every slope equals $w$, and the residual is $(1 - w)x$. So $C$ is a parabola in $w$.",
            "Find its vertex. When the data are small, is the vertex inside $[0, 1]$?",
        ),
    ),
    Formula(
        "garrote_slope",
        "Question 5(b). A rule with corners",
        cases=off_the_corners,
        rtol=1e-5,
        hints=(
            "Check that the two pieces meet at $\\pm\\lambda$. The rule is then the integral of its derivative.",
            "Differentiate each piece. The rule is odd, so $H$ is even.",
        ),
    ),
    Function(
        "two_price_sure",
        "Question 5(c). SURE for thresholding",
        points=2,
        cases=noisy_priced_data,
        reference=two_price_sure,
        uses=("two_prices", "risk_estimate"),
        hints=(
            "Draw your rule of 1(c). It has three straight pieces: what is the slope of each?",
            "Pass the fit and those slopes to your `risk_estimate`.",
        ),
        mistakes=(
            Mistake(
                "You give the slope 1 to the entries that are set to zero. There the rule is flat.",
                lambda x, up, down, sigma: with_slopes(x, up, down, sigma, 1.0 * ((x <= up) & (x >= -down))),
            ),
            Mistake(
                "An entry exactly on a corner is to count with the flat piece.",
                lambda x, up, down, sigma: with_slopes(x, up, down, sigma, 1.0 * ((x >= up) | (x <= -down))),
            ),
            Mistake(
                "On the left the rule is negative, but it still rises: its slope is not negative.",
                lambda x, up, down, sigma: with_slopes(x, up, down, sigma, np.sign(two_prices(x, up, down))),
            ),
            Mistake(
                "Your slopes use `up` on both sides. The left corner depends on `down`.",
                lambda x, up, down, sigma: with_slopes(x, up, down, sigma, 1.0 * (np.abs(x) > up)),
            ),
        ),
    ),
    Formula(
        "jump_bias",
        "Question 5(b), without its hypothesis",
        points=3,
        cases=at_random(beta=(-2.0, 2.0), lam=(0.5, 3.0)),
        hints=(
            "The hard rule is the soft rule plus two steps of height $\\lambda$. Only the steps are missed.",
            "For the step at $\\lambda$ you need $\\mathbb E[(X - \\beta^*)1_{X > \\lambda}]$, and $\\varphi$ is its "
            "own tail weight. Do the same at $-\\lambda$, and recall how the covariance entered question 4.",
        ),
    ),
    Choice("sure_promises", "Question 5. What SURE promises", points=2, labels="abcdef", several=True),
]

SHANNON = [
    Formula(
        "from_band",
        "Question 1. From a box to a wave",
        points=2,
        cases=bands,
        hints=(
            "Use the inversion formula. The frequencies $\\xi$ and $-\\xi$ combine into a cosine.",
            "Integrate $\\cos(t\\xi)$ from `low` to `high`. Treat $t = 0$ on its own.",
        ),
    ),
    Formula(
        "series_coefficient",
        "Question 2(a). A Fourier series for the spectrum",
        points=2,
        cases=lambda rng: ({"k": k} for k in (1, 0, 2, -1, -4, int(rng.integers(5, 12)))),
        atol=1e-7,
        hints=(
            "Multiply the series by $e^{im\\xi}$, for an integer $m$, and integrate over a period. One term survives.",
            "Integrate $i\\xi e^{ik\\xi}$ by parts, and use $e^{\\pm ik\\pi} = (-1)^k$. Treat $k = 0$ on its own.",
        ),
    ),
    Function(
        "rebuild",
        "Question 2(b). A function from its samples",
        points=3,
        cases=sampled_signals,
        reference=rebuild,
        hints=(
            "Of which function is $e^{-ik\\xi}\\hat\\phi(\\xi)$ the transform? Write $f$ as a sum of these, and put "
            "an integer in place of $t$ to find $a_k$.",
            "For another $j$, apply that to $u \\mapsto f(2^ju)$, which lies in $V_0$.",
        ),
        mistakes=(
            Mistake(
                "Right for $j = 0$ only. The samples are $2^j$ apart: the waves must be moved and stretched.",
                lambda samples, j, t: rebuild(samples, 0, t),
            ),
            Mistake(
                "Your scale runs the wrong way. A large j is coarse, with samples far apart.",
                lambda samples, j, t: rebuild(samples, -j, t),
            ),
            Mistake(
                "You scale the waves to norm 1. Then their coefficients are no longer the samples.",
                lambda samples, j, t: rebuild(samples, j, t) * 2 ** (-j / 2),
            ),
            Mistake(
                "`np.sinc` already holds the factor π. Do not multiply its argument by π again.",
                lambda samples, j, t: (
                    np.sinc(np.pi * (t[:, None] / 2.0**j - np.arange(len(samples)))) @ samples
                ),
            ),
        ),
    ),
    Formula(
        "nearest_value",
        "Question 3(a). The nearest function in the band",
        points=2,
        cases=rungs_and_times,
        hints=(
            "By Plancherel's identity, measure the distance between transforms. Outside the band you have no "
            "choice. Inside, what is the best that you can do?",
            "Invert the transform that you chose. The integral of $e^{-\\xi}\\cos(t\\xi)$ is the real part of that "
            "of $e^{(it - 1)\\xi}$.",
        ),
    ),
    Formula(
        "fine_error",
        "Question 3(b). Fine spaces miss nothing",
        cases=rungs_and_widths,
        hints=(
            "By 3(a), on which frequencies does the transform of $f - P_jf$ live?",
            "Integrate $|\\hat f|^2$ over both tails, and mind the constant in Plancherel's identity.",
        ),
    ),
    Construct(
        "late_arrival",
        "Question 3(b). No rung suits every function",
        points=2,
        parts={"low": "", "high": "", "height": ""},
        verify=hidden_between_rungs,
        hints=(
            "Write down the bands of $V_{-10}$ and $V_{-11}$. Your interval must miss one and lie in the other.",
            "Then Plancherel's identity ties the height to the length of the interval.",
        ),
        near_misses=((4000, 4000, 1), (0, 2 * np.pi, 1), (7000, 7001, 1), (4000, 4001, 1)),
    ),
    Formula(
        "coarse_decay",
        "Question 3(c). Coarse spaces keep nothing",
        points=2,
        cases=lambda rng: ({"mass": sign * level(rng)} for sign in (1, -1, 3, -4)),
        returns=("c", "r"),
        hints=(
            "The transform of an integrable function is continuous. What is its value at 0?",
            "On a very narrow band $|\\hat f|^2$ is nearly constant, so its integral is that value times the width.",
        ),
    ),
    Formula(
        "atom_transform",
        "Question 4. Zooms and shifts",
        points=2,
        cases=atoms,
        hints=(
            "Write the Fourier integral, and change the variable to $u = 2^{-j}t - k$.",
            "Three things come out: a constant from $dt$, a phase from the shift, and a new argument for $\\hat\\phi$.",
        ),
    ),
    Formula(
        "overlap",
        "Question 4. Orthogonal shifts",
        cases=lambda rng: (
            {"h": h} for h in (0.5, 1.0, -1.5, 3.0, *rng.uniform(0.1, 5, 3).round(2).tolist())
        ),
        atol=1e-7,
        hints=(
            "In time the integral is hard. Move it to frequency with Plancherel's identity.",
            "A shift multiplies the transform by a phase. Compare what remains with the inversion formula.",
        ),
    ),
    Choice("band_facts", "Question 4. Life in a band", points=2, labels="abcdef", several=True),
]

EXERCISES = [
    *STEIN,
    *SHANNON,
    Written("stein_proof", "Exercise 1, question 2(c)", points=4),
    Written("sure_proof", "Exercise 1, question 4", points=3),
    Written("projection_proof", "Exercise 2, question 3(a)", points=3),
    Written("ladder_proof", "Exercise 2, question 4", points=5),
]
