"""What every student's checker knows: inputs, hints, points, and how code and constructions are judged."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from course_kit.check import Choice, Construct, Formula, Function, Mistake, Order, Written, at_random
from course_kit.check.kinds import Case
from course_kit.exercises.unit_exam_2018.routines import fine_coefficients, fits, layers, mean_error, spread
from course_lib import wavelets
from course_lib._inputs import Array

FILTERS = ("haar", "db2", "db3", "sym4")


def collections(rng: Generator) -> Iterator[Case]:
    """Each model `m` wins at some price. The fiercest rival is not always the nearest in size."""
    for m in 1, 0, 2:
        yield {"cost": np.array([10.0, 4, 2]), "size": np.arange(3), "m": m}
    yield {"cost": np.array([20.0, 19, 8, 7.5, 2]), "size": np.arange(5), "m": 2}
    yield {"cost": np.array([3.0, 9, 5, 4]), "size": np.array([3, 1, 4, 3]), "m": 0}
    for price in 0.2, 1, 2, 4:
        size = rng.integers(0, 9, 10)
        cost = (40 / (1 + size) + rng.uniform(0, 3, 10)).round(3)
        yield {"cost": cost, "size": size, "m": int(np.argmin(cost + price * size))}


def skips_a_size(cost: Array) -> str | None:
    if cost.min() < 0:
        return "The function C must be non-negative."
    falls = -np.diff(cost)
    if falls.min() <= 0:
        return "Each model must cost strictly less than the one before."
    if (np.diff(falls) <= 1e-12 * falls.max()).all():
        return (
            f"Every model has its price: the one of size 1 is a minimiser at α = {falls[0]:g}, for instance."
        )
    return None


def moments(rng: Generator) -> Iterator[Case]:
    yield {"mean": np.array([2.0, 1]), "covariance": np.array([[4.0, 1], [1, 2]]), "beta": np.array([1.0, 3])}
    for _ in range(3):
        root, (mean, beta) = rng.normal(size=(2, 2)), rng.normal(0, 2, (2, 2))
        yield {"mean": mean, "covariance": root @ root.T, "beta": beta}


def column_pairs(rng: Generator) -> Iterator[Case]:
    for rho in 0.0, 0.6, -0.8:
        yield {"length1": 1.0, "length2": 2.0, "rho": rho, "sigma": 3.0}
    yield from at_random(length1=(0.5, 4.0), length2=(0.5, 4.0), rho=(-0.95, 0.95), sigma=(0.3, 3.0))(rng)


def regressions(rng: Generator) -> Iterator[Case]:
    yield {"X": np.array([[2.0, 1], [0, 1], [0, 0]]), "beta": np.array([5.0, -4]), "sigma": 3.0}
    for n in 4, 6, 9:
        yield {"X": rng.normal(0.5, 1, (n, 2)), "beta": rng.normal(0, 2, 2), "sigma": rng.uniform(0.3, 3)}


def wins_by_far(X: Array) -> str | None:
    if np.linalg.norm(X, axis=0).min() < 1 - 1e-9:
        return "Each column must have a length of at least 1."
    if np.linalg.matrix_rank(X) < 2:
        return "The columns must be linearly independent, or least squares is not defined."
    # A risk depends only on the mean and covariance of the noise, which these six vectors reproduce.
    beta, noise = np.array([1.0, 10]), np.sqrt(3) * np.vstack([np.eye(3), -np.eye(3)])
    full, short = (mean_error(estimates, beta) for estimates in fits(X, beta, noise))
    if short >= full:
        return f"The wrong model does not win: its risk is {short:.4g}, against {full:.4g}."
    if 10 * short > full:
        return f"The wrong model wins, but not tenfold: its risk is {short:.4g}, against {full:.4g}."
    return None


def sampled_stacks(rng: Generator) -> Iterator[Case]:
    w = 2 * np.pi * np.arange(16) / 16
    yield {"w": w, "stack": 1 + 3 * np.exp(-1j * w), "n": 0, "p": 1}
    for n, p in (2, 2), (3, 1), (-1, 2), (1, 0), (-2, 2):
        yield {
            "w": w,
            "stack": np.exp(-1j * np.outer(w, np.arange(-3, 4))) @ rng.normal(size=7),
            "n": n,
            "p": p,
        }


def filters_and_frequencies(rng: Generator) -> Iterator[tuple[Array, float]]:
    yield wavelets.scaling_filter("haar"), np.pi
    for name in FILTERS:
        yield wavelets.scaling_filter(name), round(rng.uniform(0.7, 2.6), 2)


def mirror_pair(h: Array, w: float) -> Array:
    return np.asarray(wavelets.transfer_function(h, [w, w + np.pi]))


def delays(rng: Generator) -> Iterator[Case]:
    for (h, w), d in zip(filters_and_frequencies(rng), (0, 1, 2, -1, -4), strict=True):
        yield {"M": mirror_pair(h, w / 2), "w": w / 2, "d": d}


def candidates(rng: Generator) -> Iterator[Case]:
    for (h, w), count in zip(filters_and_frequencies(rng), (2, 4, 4, 2, 6), strict=True):
        yield {"h": h, "q": rng.permutation(count) + 1.0, "w": w}


def lags(rng: Generator) -> Iterator[Case]:
    for n, p in (0, 0), (0, 1), (3, 3), (2, 1), (-1, 1), (4, 2), (0, 3), (2, -3):
        yield {"r0": float(rng.integers(4, 9)), "r1": float(rng.choice([-3, 3])), "n": n, "p": p}


def overlaps_its_shifts(q: Array) -> str | None:
    if abs(q @ q - 1) > 1e-3:
        return f"Your function has squared norm {q @ q:.4g}, and it must be 1."
    if np.abs(q[::2] + q[1::2]).max() > 1e-6:
        return (
            "Your function is not orthogonal to V₀: its integral over some interval [k, k + 1) is not zero."
        )
    if abs(q[:2] @ q[2:]) < 1e-6:
        return "The shifts of your function are orthonormal. Make it overlap its neighbour."
    return None


def fine_sequences(rng: Generator) -> Iterator[Case]:
    yield {"a": np.array([1.0, 3])}
    for count in 4, 6, 10:
        yield {"a": rng.normal(size=count).round(2)}


def three_sequences(rng: Generator) -> Iterator[Case]:
    """The lengths are even, so that `transfer_function` accepts the sequences too."""
    for (h, w), count in zip(filters_and_frequencies(rng), (2, 2, 4, 2, 4), strict=True):
        a, b, c = (rng.choice([-2.0, -1, 1, 2, 3], size) for size in (2 * count, count, count))
        yield {"h": h, "a": a, "b": b, "c": c, "w": w}


def mirror_systems(rng: Generator) -> Iterator[Case]:
    for h, w in filters_and_frequencies(rng):
        yield {"A": rng.integers(1, 4, 2) + np.array([1j, -2j]), "M": mirror_pair(h, w / 2), "w": w}


def combinations_of_wavelets(rng: Generator) -> Iterator[Case]:
    yield {"h": np.array([1.0, 2, 3, 4]), "c": np.array([1.0])}
    yield {"h": np.array([1.0, 2, 3, 4]), "c": np.array([1.0, 10])}
    for name, count in zip(FILTERS, (3, 5, 1, 4), strict=True):
        yield {"h": wavelets.scaling_filter(name), "c": rng.normal(size=count).round(2)}


def zooms(rng: Generator) -> Iterator[Case]:
    yield {"b": np.array([3.0]), "c": np.array([4.0]), "j": 2}
    for j in 0, 1, -3, 5:
        yield {"b": rng.normal(size=3), "c": rng.normal(size=3), "j": j}


def signals(rng: Generator) -> Iterator[Case]:
    yield {"a": np.array([1.0, 3, 2, 10]), "h": wavelets.scaling_filter("haar"), "J": 2}
    yield {"a": np.array([0.0, 0, 0, 0, 2, 2, 5, 1]), "h": wavelets.scaling_filter("haar"), "J": 3}
    for name, n, J in zip(FILTERS, (8, 16, 24, 32), (1, 2, 3, 4), strict=True):
        yield {"a": rng.normal(size=n), "h": wavelets.scaling_filter(name), "J": J}


def ranges_of_scales(rng: Generator) -> Iterator[Case]:
    for L, J in (0, 1), (-1, 0), (-1, 2), (-int(rng.integers(2, 7)), int(rng.integers(3, 7))), (-4, 1):
        yield {"L": L, "J": J}


EXERCISES = [
    Formula(
        "winning_prices",
        "Exercise 1. The prices at which a model wins",
        points=2,
        cases=collections,
        returns=("low", "high"),
        hints=(
            "Write that the criterion of `m` is at most that of one rival, and solve for $\\alpha$. The direction "
            "of the inequality depends on which of the two is larger.",
            "Each larger rival gives a lower bound, and each smaller one an upper bound. All must hold at once, "
            "and so must $\\alpha \\ge 0$.",
        ),
    ),
    Construct(
        "skipped_size",
        "Exercise 1. A size that is never chosen",
        parts={"cost": "4"},
        verify=skips_a_size,
        hints=(
            "Look for a model whose `low` would exceed its `high`.",
            "Think of two variables that are of little use apart, and of great use together.",
        ),
        near_misses=([3, 2, -4, -5], [9, 9, 2, 1], [10, 4, 2, 1]),
    ),
    Formula(
        "risk_from_moments",
        "Question 1. Two sources of error",
        cases=moments,
        hints=(
            "The squared norm is a sum over the coordinates. Treat one at a time.",
            "Add and subtract $\\mathbb E\\hat\\beta_j$ inside the square. What is the mean of the cross term?",
        ),
    ),
    Formula(
        "ols_risk",
        "Question 2. The risk of the true model",
        cases=column_pairs,
        hints=(
            "Least squares is linear in $Y$. Find its mean and covariance matrix, and use question 1.",
            "Write the four entries of $X^\\top X$ through the lengths and $\\rho$, and invert it.",
        ),
    ),
    Formula(
        "short_fit",
        "Question 3. The risk of the wrong model",
        points=2,
        cases=regressions,
        returns=("bias", "variance", "risk"),
        hints=(
            "Write the least-squares coefficient of $Y$ on the single column $X_1$. Then replace $Y$ by what it "
            "really is, with both columns.",
            "You get $\\beta_1^*$, a constant and a noise term. For the risk, remember that there are two coordinates.",
        ),
    ),
    Formula(
        "break_even",
        "Question 4. How small is small?",
        points=2,
        cases=column_pairs,
        hints=(
            "Write your risk of question 3 through the lengths and $\\rho$, and set it equal to that of question 2.",
            "Solve for $(\\beta_2^*)^2$. A factor common to both sides cancels, and takes one length with it.",
        ),
    ),
    Construct(
        "big_win",
        "Question 5. Drop the larger coefficient",
        parts={"X": "3 2"},
        verify=wins_by_far,
        hints=(
            "With columns of length 1, which of the two risks can be made as large as you like?",
            "Take for $X_2$ a copy of $X_1$, and change it very slightly.",
        ),
        near_misses=(
            [[1, 0], [0, 0.001], [0, 0]],
            [[1, 1], [0, 0], [0, 0]],
            [[1, 0], [0, 1], [0, 0]],
            [[1, 1], [0, 0.05], [0, 0]],
        ),
    ),
    Choice("why_it_wins", "Question 5. What decides the contest", points=2, labels="abcdef", several=True),
    Formula(
        "box_stack",
        "Question 1(a). Poisson's formula at work",
        points=2,
        cases=at_random(s=(0.05, 0.95), w=(0.3, 6.0)),
        hints=(
            "As $v$ is real, the transform of $\\tilde v$ is $\\overline{\\hat v}$. So the stack is one side of Poisson's "
            "formula for $u \\star \\tilde v$. Compute the other side.",
            "$(u \\star \\tilde v)(k) = \\int u(t)\\,v(t - k)\\,dt$ is the length of an overlap. "
            "For which two $k$ is it not zero?",
        ),
    ),
    Formula(
        "shift_product",
        "Question 1(b). Reading the stack",
        cases=sampled_stacks,
        hints=(
            "Change variable to write the inner product as $(u \\star \\tilde v)(k)$ for one integer $k$. Mind its sign.",
            "To pick the coefficient of $e^{-ikw}$ out of a Fourier series, multiply by its conjugate and average.",
        ),
    ),
    Formula(
        "leftover",
        "Question 1(c). Why the delay?",
        cases=delays,
        hints=(
            "Write $\\hat g_d(w + \\pi)$ with care: $m_0$ has period $2\\pi$, and the exponential changes too.",
            "The two terms differ only by the factor $e^{id\\pi}$.",
        ),
    ),
    Formula(
        "parity_sum",
        "Question 1(d). Even and odd",
        cases=at_random(F0=(0.5, 3.0), F1=(0.5, 3.0), F2=(0.5, 3.0), w=(0.3, 6.0)),
        hints=(
            "As $k$ varies, how many different values does $F(w/2 + k\\pi)$ take?",
            "Sum over even $k$ and over odd $k$ apart. Each time, $F$ comes out, and a whole stack of $\\phi$ is left.",
        ),
    ),
    Formula(
        "cross_stack",
        "Question 1(e). Testing a candidate",
        points=2,
        cases=candidates,
        allowed=(wavelets.transfer_function,),
        hints=(
            "Write both $\\hat\\phi(w + 2k\\pi)$ and $\\hat v(w + 2k\\pi)$ as multiples of $\\hat\\phi(w/2 + k\\pi)$.",
            "You now have a sum like that of 1(d), for a new periodic function $F$.",
        ),
    ),
    Order("whole_space", "Question 1(f). From a basis to the whole space", points=2, labels="abcdefgh"),
    Formula(
        "wavelet_stack",
        "Question 2(a). The stack of the wavelet",
        points=2,
        cases=at_random(power=(0.05, 0.95), E_half=(0.1, 0.5), E_mirror=(0.6, 1.0)),
        hints=(
            "Write $|\\hat\\psi(w + 2k\\pi)|^2$ through $\\hat g$ and $\\hat\\phi$, and split by parity as in 1(d).",
            "The two stacks that are left are no longer 1. Which value of $|m_0|^2$ goes with the even $k$?",
        ),
    ),
    Formula(
        "own_shifts",
        "Question 2(b). A function against its own shifts",
        cases=lags,
        hints=(
            "By 1(b), the inner products are the Fourier coefficients of the stack.",
            "Put $\\cos w = (e^{iw} + e^{-iw})/2$, and expand the square.",
        ),
    ),
    Construct(
        "overlapping",
        "Question 2(c). Orthogonal to V₀ is not enough",
        parts={"q": "4"},
        verify=overlaps_its_shifts,
        hints=(
            "Here $V_0$ holds the functions that are constant between integers. What must $q_0 + q_1$ be?",
            "Combine two neighbouring Haar wavelets, and normalise.",
        ),
        near_misses=([1, -1, 1, -1], [0.5, 0.5, -0.5, -0.5], [0.5**0.5, -(0.5**0.5), 0, 0]),
    ),
    Formula(
        "haar_split",
        "Question 3(a). The equation, for Haar",
        cases=fine_sequences,
        banned=(wavelets.analysis_step, wavelets.dwt, "pywt"),
        returns=("b", "c"),
        hints=(
            "On $[k, k + 1)$, only $a_{2k}$, $a_{2k+1}$, $b_k$ and $c_k$ matter.",
            "Write the value of each side on the left half of that interval, then on the right half.",
        ),
    ),
    Formula(
        "two_sides",
        "Question 3(b). The equation, in frequency",
        points=2,
        cases=three_sequences,
        allowed=(wavelets.transfer_function, wavelets.wavelet_transfer_function),
        returns=("left", "right"),
        hints=(
            "Substitute $x = 2t - k$ in the transform of $\\phi(2t - k)$. Both $dt$ and the exponential change.",
            "On the right, a shift by $k$ gives a factor $e^{-ikw}$. Then write $\\hat\\phi(w)$ and $\\hat\\psi(w)$ as "
            "multiples of $\\hat\\phi(w/2)$.",
        ),
    ),
    Formula(
        "solve_split",
        "Question 3(c). Two equations, two unknowns",
        points=2,
        cases=mirror_systems,
        returns=("b_hat", "c_hat"),
        hints=(
            "At $w + 2\\pi$, the unknowns are the same, and each $w/2$ has become $w/2 + \\pi$.",
            "The columns of this $2 \\times 2$ system are the pairs of values of $m_0$ and of $\\hat g$. By 1(c) they are "
            "orthogonal in $\\mathbb C^2$. What are their lengths?",
        ),
    ),
    Function(
        "fine_coefficients",
        "Question 3(d). Wavelets from half-size bricks",
        points=2,
        cases=combinations_of_wavelets,
        reference=fine_coefficients,
        banned=(
            fine_coefficients,
            spread,
            wavelets.wavelet_filter,
            wavelets.mother_wavelet,
            wavelets.synthesis_step,
            "pywt",
        ),
        hints=(
            "Begin with `c = [1]`, which is $\\psi$. By 3(b), $\\hat a = \\sqrt2\\,\\hat g$. Expand $\\hat g$ in powers "
            "of $e^{-iw}$, and read off the coefficients.",
            "Moving $\\psi$ by 1 moves its coefficients by two places. Add up the moved copies, weighted by `c`.",
        ),
        mistakes=(
            Mistake(
                "You have the coefficients of −ψ. Check the sign of the last one, of index 1, which comes from h[0].",
                lambda h, c: -fine_coefficients(h, c),
            ),
            Mistake(
                "The taps of ψ are in the wrong order. The conjugate in ĝ reverses the filter.",
                lambda h, c: fine_coefficients(h[::-1], c),
            ),
            Mistake(
                "The signs must alternate: that is what the shift by π does to the taps.",
                lambda h, c: spread(c, h[::-1]),
            ),
            Mistake(
                "The bricks are half a unit apart, so moving ψ by 1 moves its coefficients by two places.",
                lambda h, c: spread(c, fine_coefficients(h, np.ones(1)), step=1),
            ),
        ),
    ),
    Formula(
        "zoomed_energy",
        "Question 4. Any scale",
        cases=zooms,
        hints=(
            "Substitute $x = 2^{-j}t$ in the integral of $f^2$.",
            "Expand the square. Questions 1 and 2 give every inner product that appears.",
        ),
    ),
    Function(
        "layers",
        "Question 5. Peeling a signal",
        points=2,
        cases=signals,
        reference=layers,
        banned=(layers,),
        allowed=(wavelets.dwt, wavelets.idwt),
        hints=(
            "Apply `analysis_step` $J$ times, each time to the coarse part, and keep the details.",
            "To bring one part back to scale 0, apply `synthesis_step` with zeros in place of the other part, then "
            "again with zero details until the length is that of `a`.",
        ),
        mistakes=(
            Mistake(
                "Your rows are in reverse order. The finest details, in W₁, come first.",
                lambda a, h, J: layers(a, h, J)[::-1],
            ),
            Mistake(
                "These are the projections on V₀, …, V_J. A detail is what is lost from one of them to the next.",
                lambda a, h, J: layers(a, h, J)[::-1].cumsum(axis=0)[::-1],
            ),
        ),
    ),
    Formula(
        "missed_energy",
        "Question 6. What the two ends leave out",
        points=2,
        cases=ranges_of_scales,
        hints=(
            "By question 5, the sum is a difference of two projections. So the error has two orthogonal parts: one "
            "too fine, one too coarse.",
            "For Haar, $P_jf$ averages $f$ over cells of width $2^j$. Only one fine cell holds the jump. Where in that "
            "cell does $1/3$ fall?",
        ),
    ),
    Written("price_proof", "Write it out: a higher price, a smaller model", points=3),
    Written("win_proof", "Write it out: the wrong model wins", points=3),
    Written("stack_proof", "Write it out: the stack of the wavelet", points=3),
    Written("split_proof", "Write it out: the two sequences", points=4),
]
