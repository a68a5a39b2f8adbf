"""What every student's checker knows: inputs, hints, points, and how code and constructions are judged."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from course_kit.check import Choice, Construct, Formula, Function, Mistake, Order, Written, at_random
from course_kit.check.kinds import Case
from course_lib import model_selection, wavelets
from course_lib._inputs import Array

# √2 times a mirror filter, with taps that can be handled by hand.
FATHER = np.array([0.6, 1.2, 0.4, -0.2])


def tap(h: Array, k: int) -> float:
    return h[k] if 0 <= k < len(h) else 0.0


def overlap(h: Array, j: int, k: int, ell: int) -> float:
    return tap(h, ell - 2 * k)


def coarser(alpha: Array, h: Array) -> tuple[int, Array]:
    return 1 - len(h) // 2, np.convolve(alpha, h[::-1])[1::2]


def readable_taps(rng: Generator, length: int) -> Array:
    return rng.permutation(np.linspace(1, 9, 9))[:length]


def staircases(rng: Generator) -> Iterator[Case]:
    for k in 1, 2, -1:
        yield {"phi": np.ones(2), "m": 2, "k": k}
    for name, iterations in ("db2", 2), ("db3", int(rng.integers(1, 4))):
        phi = wavelets.scaling_function(name, iterations).values
        for k in range(-2, 7):
            yield {"phi": phi, "m": 2**iterations, "k": k}


def pairs_of_atoms(rng: Generator) -> Iterator[Case]:
    h = readable_taps(rng, 4)
    for k, ell in (1, 3), (1, 2), (2, 7), (-1, 0), (1, 1), (0, 4), (3, 1), (0, 1), (2, 2):
        yield {"h": h, "j": int(rng.choice([-2, 1, 3])), "k": k, "ell": ell}


def filters(rng: Generator) -> Iterator[Case]:
    yield {"h": np.array([1.0, 2])}
    for length in 4, 6:
        yield {"h": readable_taps(rng, length)}


def finite_sequences(rng: Generator) -> Iterator[Case]:
    yield {"alpha": np.array([1.0, 2, 3, 4]), "h": np.array([1.0, 10])}
    for n, length in (4, 4), (5, 4), (1, 6), (8, 6), (3, 2):
        yield {"alpha": readable_taps(rng, n), "h": readable_taps(rng, length)}


def is_a_mother(b: Array) -> str | None:
    products = np.correlate(b, FATHER, "full")[1::2]
    for shift, product in zip((-1, 0, 1), products / 2, strict=True):
        if abs(product) > 1e-6:
            return (
                f"Your $\\psi_{{1,0}}$ has the inner product {product:.3g} with $\\phi_{{1,{shift}}}$, not 0."
            )
    # Orthogonality to these three leaves a single direction, whose even shifts are orthogonal too.
    if abs(b @ b / 2 - 1) > 1e-6:
        return f"It is orthogonal to $V_1$, but $\\|\\psi\\|^2$ is {b @ b / 2:.3g}, not 1."
    return None


def spikes(rng: Generator) -> Iterator[Case]:
    yield {"h": wavelets.scaling_filter("haar"), "spike": 0, "gain": 0.0, "k": 1}
    for name in "db2", "db3":
        h = wavelets.scaling_filter(name)
        for spike, k in (0, 0), (1, 1), (0, 1), (1, 2), (3, 0), (-3, -1), (20, 21), (-20, -21), (0, 9):
            yield {"h": h, "spike": spike, "gain": round(rng.uniform(1.2, 3), 1), "k": k}


def delays(rng: Generator) -> Iterator[Case]:
    h = readable_taps(rng, 4)
    for d in 1, 0, 3, -2:
        for k in range(d - 4, d + 2):
            yield {"h": h, "d": d, "k": k}


def smoothers_and_noises(rng: Generator) -> Iterator[Case]:
    yield {"S": np.full((2, 2), 0.5), "Sigma": np.array([[2.0, 1], [1, 2]])}
    for n in 3, 5, 6:
        root = rng.normal(size=(n, n))
        yield {"S": rng.uniform(-0.2, 0.6, (n, n)).round(2), "Sigma": root @ root.T}


def has_a_lever(t: Array) -> str | None:
    if len(set(t)) < len(t):
        return "The five times must be distinct."
    basis = np.linalg.qr(np.column_stack([np.ones(len(t)), t - t.mean()])).Q
    second, first = np.sort(np.sum(basis**2, axis=1))[-2:]
    if second > 0.69:
        return None
    return f"Your two largest shares are {first:.4f} and {second:.4f}. Both must exceed 0.69."


def windows(rng: Generator) -> Iterator[Case]:
    for n, r in (3, 1), (5, 0), (4, 7), (6, 3), (int(rng.integers(10, 40)), 2), (30, 5):
        yield {"n": n, "r": r}


def pairs_of_models(rng: Generator) -> Iterator[Case]:
    old, new = np.array([True, True, False, False]), np.array([False, True, True, True])
    yield {"z": np.array([1.0, 5, -3, 2]), "old": old, "new": new, "lam": 2.0, "sigma": 2.0}
    for p, before, after in (5, 0, 2), (6, 4, 1), (8, 3, 3), (4, 4, 0):
        models = {"old": rng.permutation(p) < before, "new": rng.permutation(p) < after}
        levels = {"lam": round(rng.uniform(1, 6), 1), "sigma": round(rng.uniform(1.2, 3), 1)}
        yield {"z": rng.normal(0, 4, p).round(1)} | models | levels


def wins_only_as_a_pair(X: Array, y: Array) -> str | None:
    lengths = np.linalg.norm(X, axis=0)
    if not np.allclose(lengths, 1, atol=1e-3):
        return f"Your columns have lengths {lengths[0]:.4g} and {lengths[1]:.4g}. Both must be 1."

    def rise(m: list[int]) -> float:
        fit = X[:, m] @ np.linalg.lstsq(X[:, m], y)[0]
        return float(len(m) - fit @ fit)

    for j in 0, 1:
        if rise([j]) <= 1e-9:
            return f"Column {j} alone changes the criterion by {rise([j]):.3g}. It must raise it."
    if rise([0, 1]) >= -1e-9:
        return f"The pair changes the criterion by {rise([0, 1]):.3g}. It must lower it."
    return None


def orthogonal_designs(rng: Generator) -> Iterator[Case]:
    """The first two hold an exact tie, and a model that is empty."""
    X = np.eye(4)[:, :3] * [2, 0.5, 4]
    yield {"X": X, "y": np.array([4.0, -5, 3, 1]), "lam": 4.0, "sigma": 2.0}
    yield {"X": X, "y": np.array([1.0, -1, 0.5, 9]), "lam": 4.0, "sigma": 1.0}
    for n, lam, sigma in (8, 2.0, 3.0), (12, 6.0, 0.5):
        basis = np.linalg.qr(rng.normal(size=(n, 8))).Q
        z = sigma * np.sqrt(lam) * rng.permutation([0.3, -0.6, 0.8, -0.95, 1.05, -1.2, 1.6, -3])
        yield {"X": basis * rng.uniform(0.3, 3, 8), "y": basis @ z, "lam": lam, "sigma": sigma}


def selected_coefficients(X: Array, y: Array, lam: float, sigma: float) -> Array:
    lengths = np.linalg.norm(X, axis=0)
    return wavelets.hard_threshold(y @ X / lengths, sigma * np.sqrt(lam)) / lengths


def sizes(rng: Generator) -> Iterator[Case]:
    for p, k in (2, 1), (5, 0), (4, 4), (12, 3), (40, 6):
        yield {"p": p, "lam": round(rng.uniform(1.2, 3), 2), "k": k}


EXERCISES = [
    Formula(
        "filter_tap",
        "Question 1(a). Read the filter off the father",
        points=2,
        cases=staircases,
        hints=(
            "A coordinate in an orthonormal basis is an inner product. Mind the factor before the sum.",
            "On the same cells, $\\phi(x/2)$ is `np.repeat(phi, 2)`, and $\\phi(x - k)$ is `phi` moved by `k * m` cells. "
            "Each cell has width `1 / m`.",
        ),
    ),
    Function(
        "overlap",
        "Question 1(b)(i). Any level, any place",
        cases=pairs_of_atoms,
        reference=overlap,
        banned=(overlap,),
        hints=(
            "Write the integral, and choose a new variable that turns the finer function into a shift of $\\phi$.",
            "Try $u = 2^{-j}t - 2k$, and compare with your integral of 1(a).",
        ),
        mistakes=(
            Mistake(
                "One shift at the coarse level is longer than one at the fine level.",
                lambda h, j, k, ell: tap(h, ell - k),
            ),
            Mistake(
                "Your index has the wrong sign. Try $j = k = 0$ against 1(a).",
                lambda h, j, k, ell: tap(h, 2 * k - ell),
            ),
            Mistake(
                "You exchange the parts of $k$ and $\\ell$. The coarse function carries $k$.",
                lambda h, j, k, ell: tap(h, k - 2 * ell),
            ),
            Mistake(
                "NumPy reads a negative index from the end of the array. A tap of negative index is zero.",
                lambda h, j, k, ell: h[ell - 2 * k] if -len(h) <= ell - 2 * k < len(h) else 0.0,
            ),
        ),
    ),
    Formula(
        "two_levels",
        "Question 1(b)(ii). Two levels at once",
        points=2,
        cases=filters,
        uses=("overlap",),
        hints=(
            "Expand $\\phi_{2,0}$ on the $\\phi_{1,k}$, then each $\\phi_{1,k}$ on the $\\phi_{0,\\ell}$.",
            "Each $k$ contributes a copy of `h`, scaled and moved. Add the copies into an array of zeros.",
        ),
    ),
    Function(
        "coarser",
        "Question 1(b)(iii). A step with no integral",
        points=2,
        cases=finite_sequences,
        reference=coarser,
        banned=(coarser,),
        uses=("overlap",),
        returns=("first", "values"),
        hints=(
            "Take the inner product of $f$ with the expansion of $\\phi_{j+1,k}$. Which $\\ell$ does the filter cover?",
            "A window of length $L$ moves by two places as $k$ grows by one. Keep every $k$, negative too, whose "
            "window meets $0, \\dots, n - 1$.",
        ),
        mistakes=(
            Mistake(
                "A convolution reads its filter backwards. Your sum should read `h` forwards.",
                lambda alpha, h: coarser(alpha, h[::-1]),
            ),
            Mistake(
                "The values are right, but a window that starts before 0 can still reach the data.",
                lambda alpha, h: (0, coarser(alpha, h)[1]),
            ),
            Mistake(
                "You leave out the negative $k$, whose windows can still reach the data.",
                lambda alpha, h: (0, coarser(alpha, h)[1][len(h) // 2 - 1 :]),
            ),
            Mistake(
                "You keep the wrong half. Entry 0 of NumPy's result is not index 0 of the convolution.",
                lambda alpha, h: (coarser(alpha, h)[0], np.convolve(alpha, h[::-1])[::2]),
            ),
        ),
    ),
    Construct(
        "mother",
        "Question 2(a). Find a mother by hand",
        points=2,
        parts={"b": "4"},
        verify=is_a_mother,
        near_misses=([0.6, -1.2, 0.4, 0.2], [1.2, -0.6, 0, 0], [0.1, 0.2, -0.6, 0.3]),
        hints=(
            "Inner products of functions of $V_0$ are those of their coordinates. Three of the $\\phi_{1,k}$ overlap yours.",
            "The two that overlap by half fix the ratios $b_0 : b_1$ and $b_2 : b_3$. The third links the two "
            "pairs, and the norm sets the scale.",
        ),
    ),
    Formula(
        "parabola_detail",
        "Question 2(b)(i). The details of a parabola",
        points=2,
        cases=at_random(a=(1, 5), b=(2, 6), k=(1, 9), M0=(0.5, 2.0), M1=(-3.0, -0.5), M2=(1.0, 4.0)),
        hints=(
            "Repeat 1(b) with $\\psi_{j+1,k}$ in place of $\\phi_{j+1,k}$. Only the filter changes.",
            "Take the index $r$ of the tap as the variable of the sum. Write $\\ell$ in terms of $r$ and $k$, and expand.",
        ),
    ),
    Formula(
        "equaliser",
        "Question 2(b)(ii). Down, and up again",
        points=3,
        cases=spikes,
        uses=("overlap", "coarser"),
        hints=(
            "Expand $\\phi_{j,k}$ on the bases of $V_{j+1}$ and $W_{j+1}$. This gives $\\alpha_{j,k}$ as two sums.",
            "Work out the sum that uses $h$. You know what the two add up to when `gain` is 1, and that gives the other.",
        ),
    ),
    Formula(
        "mirror_tap",
        "Question 3(a). Shift, conjugate, delay",
        points=2,
        cases=delays,
        uses=("overlap",),
        hints=(
            "Follow one term $h_re^{-irw}$ through the three operations. What is $e^{ir\\pi}$?",
            "Its exponent has changed. Which $r$ now gives $e^{-ikw}$?",
        ),
    ),
    Order("identify", "Question 3(b). The two filters are one", points=2, labels="abcdefgh"),
    Formula(
        "multiplications",
        "Why it is called fast",
        cases=at_random(J=(2, 10), L=(3, 12)),
        hints=(
            "One step turns a vector into two of half its length. What does each new number cost?",
            "Only the approximation is split again. Add the costs of the lengths $2^J, 2^{J-1}, \\dots, 2$.",
        ),
    ),
    Formula(
        "cross_moment",
        "Question 1(a). Does the centre matter?",
        cases=at_random(mu=(0.5, 3.0), sigma=(1.2, 3.0), c=(1.0, 9.0)),
        hints=(
            "Write $Y = \\mu + \\sigma Z$, with $Z$ standard Gaussian, and expand the cube.",
            "After multiplying by $\\sigma Z$, only the even powers of $Z$ have a mean other than zero.",
        ),
    ),
    Formula(
        "correction",
        "Question 1(b). From the residuals to the risk",
        points=2,
        cases=smoothers_and_noises,
        hints=(
            "Write $Y - SY = \\varepsilon - (SY - \\mu)$, expand the square, and take means.",
            "By 1(a), the cross term is a sum of covariances. Also $\\mathbb E[\\varepsilon^\\top A\\varepsilon] "
            "= \\sum_{i,k} A_{ik}\\Sigma_{ik}$.",
        ),
    ),
    Formula(
        "ordered_df",
        "Question 1, for a fit that is not linear",
        points=2,
        cases=at_random(gap=(-2.0, 3.0), sigma=(1.2, 2.5)),
        hints=(
            "Turn the axes: $U = (Y_1 + Y_2)/\\sqrt2$ and $V = (Y_2 - Y_1)/\\sqrt2$. The sum of covariances is kept.",
            "The fit leaves $U$ alone and replaces $V$ by $\\max(V, 0)$. Integrate by parts to find their covariance.",
        ),
    ),
    Formula(
        "repeated_share",
        "Question 2(a). Measure one point again",
        points=2,
        cases=at_random(share=(0.1, 0.95), r=(2, 8)),
        hints=(
            "Write $g_i(Y)$ as a linear form in $Y$. Only the weight of $Y_i$ adds to the covariance with $Y_i$.",
            "With $A = X^\\top X$, the new matrix is $A + (r - 1)x_ix_i^\\top$. Apply it to $A^{-1}x_i$: you get a "
            "multiple of $x_i$.",
        ),
    ),
    Construct(
        "lever",
        "Question 2(a). Two points take all they can",
        parts={"t": "5"},
        verify=has_a_lever,
        near_misses=([0, 1, 2, 3, 4], [-1, 0, 0, 0, 1], [0, 1, 2, 3, 100]),
        hints=(
            "Centre the times. Then $X^\\top X$ is diagonal, and each share has a short formula.",
            "The two must split the sum of squares about evenly, and leave almost none of it to the other three.",
        ),
    ),
    Formula(
        "window_df",
        "Question 2(b). A moving average",
        points=2,
        cases=windows,
        hints=(
            "The fit is $SY$ for a matrix $S$. Which of its entries enter the degrees of freedom?",
            "Find the weight of $Y_i$ in its own average. It is larger near the ends.",
        ),
    ),
    Formula(
        "two_stage_df",
        "Question 2(c). A column that comes late",
        cases=at_random(p=(2, 12), angle=(0.2, 1.4)),
        hints=(
            "Let $H$ project on the span of $X$, and give $u$ length 1. Write the whole fit as one matrix times $Y$.",
            "Use $\\mathrm{tr}(AB) = \\mathrm{tr}(BA)$ on each term. The length of $Hu$ is the cosine of the angle.",
        ),
    ),
    Choice("cp_facts", "What the identity promises", points=2, labels="abcde", several=True),
    Formula(
        "criterion_change",
        "Question 1. Compare two models",
        cases=pairs_of_models,
        hints=(
            "By Pythagoras, $\\|Y - P_mY\\|^2 = \\|Y\\|^2 - \\|P_mY\\|^2$.",
            "Expand $P_mY$ on the orthonormal columns of $m$. Each column then brings a term of its own.",
        ),
    ),
    Construct(
        "team",
        "Question 1, without orthogonality",
        points=2,
        parts={"X": "n 2", "y": "n"},
        verify=wins_only_as_a_pair,
        near_misses=(([[2, 0], [0, 1]], [1, 1]), ([[1, 0], [0, 1]], [2, 2]), ([[1, 0], [0, 1]], [0.5, 0.5])),
        hints=(
            "Work in the plane, where two independent columns fit any `y` exactly.",
            "Take two columns at a small angle, and `y` along their difference. Then adjust its length.",
        ),
    ),
    Function(
        "selected_coefficients",
        "Question 2. The winner, with no search",
        points=2,
        cases=orthogonal_designs,
        reference=selected_coefficients,
        banned=(selected_coefficients, model_selection.select_orthonormal),
        allowed=(wavelets.hard_threshold,),
        hints=(
            "Scaling a column changes no projection. Bring them to length 1, and keep those that lower the criterion.",
            "A kept column has its least-squares coefficient. Give it for the column as it came, not the scaled one.",
        ),
        mistakes=(
            Mistake(
                "You treat the columns as if they had length 1.",
                lambda X, y, lam, sigma: wavelets.hard_threshold(y @ X, sigma * np.sqrt(lam)),
            ),
            Mistake(
                "The model is right, but these are the coefficients of the scaled columns.",
                lambda X, *rest: selected_coefficients(X / np.linalg.norm(X, axis=0), *rest),
            ),
            Mistake(
                "You compare the coefficient with the threshold. A long column has a small coefficient, and fits as well.",
                lambda X, y, lam, sigma: wavelets.hard_threshold(
                    y @ np.linalg.pinv(X).T, sigma * np.sqrt(lam)
                ),
            ),
            Mistake(
                "In a tie you keep the column. The question asks for the smallest model.",
                lambda X, y, lam, sigma: selected_coefficients(X, y, lam * (1 - 1e-9), sigma),
            ),
            Mistake(
                "The price $\\lambda\\sigma^2$ is to be compared with a square.",
                lambda X, y, lam, sigma: selected_coefficients(X, y, lam**2, sigma**2),
            ),
        ),
    ),
    Formula(
        "size_law",
        "Question 3(a). How many by luck?",
        points=2,
        cases=sizes,
        atol=1e-14,
        hints=(
            "Find the law of the vector $X^\\top\\varepsilon/\\sigma$. Are its coordinates independent?",
            "Find the chance that one given column is kept. Then count the models of size $k$.",
        ),
    ),
    Formula(
        "limit_share",
        "Question 3(b). In the long run",
        cases=at_random(lam=(1.5, 5.0), ratio=(1.1, 2.0)),
        hints=(
            "The share is the average of $p$ independent indicators with one law.",
            "Now $X_j^\\top Y$ is `ratio` times $\\sigma$ times a standard Gaussian. The threshold has not moved.",
        ),
    ),
    Formula(
        "decay",
        "Question 3(c). Let the price grow",
        points=2,
        cases=at_random(K=(0.5, 5.0)),
        returns=("C", "a", "b"),
        rtol=1e-4,
        hints=(
            "Take the mean of your law of 3(a), and replace the tail by its equivalent.",
            "$e^{-K\\log p/2}$ is a power of $p$. Split the square root into a constant and a power of $\\log p$.",
        ),
    ),
    Formula(
        "chance_of_none",
        "A closer look at the critical price",
        points=2,
        cases=at_random(c=(-2.0, 4.0)),
        hints=(
            "Find the limit of the mean size first. Under the square root, only the leading term of $\\lambda$ matters.",
            "If $pq \\to \\nu$, what is the limit of $(1 - q)^p$?",
        ),
    ),
    Written("overlap_proof", "Write it out: one filter for all levels", points=3),
    Written("synthesis_proof", "Write it out: the way back", points=4),
    Written("leverage_proof", "Write it out: the shares of least squares", points=3),
    Written("critical_proof", "Write it out: the critical constant", points=4),
]
