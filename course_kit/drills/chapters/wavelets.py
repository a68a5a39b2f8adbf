"""Drills for chapter 1."""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from course_kit.drills.drawing import one_of, signed
from course_kit.drills.problem import Drill, Problem
from course_kit.drills.writing import num, total, vector

_OTHER_SIGN = (
    "This is what the opposite wavelet gives. Ours is $-1$, then $+1$: a detail is second minus first."
)


def _sums_and_differences(values: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    first, second = values[::2], values[1::2]
    return first + second, second - first


def haar_levels(rng: Generator) -> Problem:
    samples = rng.integers(0, 10, 8)
    sums, differences = _sums_and_differences(samples)
    coarse, details = _sums_and_differences(sums)
    unscaled = np.r_[coarse, details]
    return Problem(
        numbers={"samples": samples},
        statement=rf"Take the samples ${vector(samples)}$ as $\alpha_0$, and go two steps down with Haar's "
        r"filters. Give the two entries of $\alpha_2$, then the two of $\beta_2$.",
        answer=unscaled / 2,
        steps=[
            r"By Theorem 6, a step turns each pair $(a, b)$ into the sum $(a + b)/\sqrt2$ and the detail "
            r"$(b - a)/\sqrt2$.",
            rf"The first step gives $\alpha_1 = {vector(sums)}/\sqrt2$ and $\beta_1 = {vector(differences)}/\sqrt2$.",
            rf"Only $\alpha_1$ is split again. The two factors $\sqrt2$ make a 2, so $\alpha_2 = {vector(coarse)}/2 "
            rf"= {vector(coarse / 2)}$ and $\beta_2 = {vector(details)}/2 = {vector(details / 2)}$.",
        ],
        slips={
            _OTHER_SIGN: np.r_[coarse, -details] / 2,
            r"This is what dividing by 2 at each step gives. To keep the energy, a step divides by $\sqrt2$.": (
                unscaled / 4
            ),
            r"These are bare sums and differences. Each step also divides by $\sqrt2$.": unscaled,
            r"These details come from splitting $\beta_1$. Details are final: split the approximation.": (
                np.r_[coarse, _sums_and_differences(differences)[1]] / 2
            ),
        },
    )


def _pairs(means: NDArray[np.number], half_gaps: NDArray[np.number]) -> NDArray[np.number]:
    return np.column_stack([means - half_gaps, means + half_gaps]).ravel()


def haar_rebuild(rng: Generator) -> Problem:
    alpha, beta, fine = rng.integers(4, 17, 1), signed(rng, 1, 8), signed(rng, 2, 4)
    middle = _pairs(alpha, beta)
    samples = _pairs(middle / 2, fine)
    return Problem(
        numbers={"alpha": alpha, "beta": beta, "fine": fine},
        statement=rf"Two Haar steps turned four samples into $\alpha_2 = {alpha[0]}$, $\beta_2 = {beta[0]}$ and "
        rf"$\beta_1 = \sqrt2\,{vector(fine)}$. Give the samples.",
        answer=samples,
        steps=[
            r"By Theorem 7, a step up turns an approximation $a$ and its detail $b$ into the pair "
            r"$(a - b,\ a + b)/\sqrt2$. Start from the coarsest level.",
            rf"The first step gives $\alpha_1 = {vector(middle)}/\sqrt2$.",
            rf"Now $\alpha_1/\sqrt2 = {vector(middle / 2)}$ and $\beta_1/\sqrt2 = {vector(fine)}$. Subtract, then "
            rf"add, in each pair: the samples are ${vector(samples)}$.",
        ],
        slips={
            _OTHER_SIGN: _pairs(_pairs(alpha, -beta) / 2, -fine),
            r"This is the projection on $V_1$. The details $\beta_1$ have still to be put back.": (
                np.repeat(middle / 2, 2)
            ),
            r"Here $\alpha_2$ and $\beta_2$ have not been scaled. They go through two steps, and each divides by "
            r"$\sqrt2$.": _pairs(middle, fine),
        },
    )


def best_terms(rng: Generator) -> Problem:
    coefs, m = signed(rng, 8, 9), int(rng.integers(3, 6))
    by_size = coefs[np.argsort(-np.abs(coefs))]
    linear, best = np.sum(coefs[m:] ** 2), np.sum(by_size[m:] ** 2)
    return Problem(
        numbers={"coefs": coefs, "m": m},
        statement=rf"From coarse to fine, a signal has the wavelet coefficients ${vector(coefs)}$. You may keep "
        rf"${m}$ of them. Give the sum of the squared errors of the linear approximation, then of the non-linear one.",
        answer=(linear, best),
        steps=[
            "The basis is orthonormal. By Parseval's identity, the error is the sum of the squares of the "
            "coefficients that are dropped.",
            rf"The linear approximation keeps the first {m}, and drops ${vector(coefs[m:])}$. Its error is "
            rf"${total(coefs[m:] ** 2)}$.",
            rf"The non-linear one keeps the {m} largest in absolute value, and drops ${vector(by_size[m:])}$. Its "
            rf"error is ${total(by_size[m:] ** 2)}$.",
        ],
        slips={
            "The second error comes from ranking with the signs. A large negative coefficient is large too.": (
                linear,
                np.sum(np.sort(coefs)[:-m] ** 2),
            ),
            "This is the energy that is kept. The error is the energy that is dropped.": (
                np.sum(coefs[:m] ** 2),
                np.sum(by_size[:m] ** 2),
            ),
            "These are sums of absolute values. Parseval's identity is about squares.": (
                np.abs(coefs[m:]).sum(),
                np.abs(by_size[m:]).sum(),
            ),
        },
    )


def oracle_risk(rng: Generator) -> Problem:
    tau, root_n = one_of(rng, 0.2, 0.3, 0.4, 0.5), one_of(rng, 4, 8, 16)
    beta, sigma, n = signed(rng, 5, 9) / 10, round(tau * root_n, 1), root_n**2
    costs = np.minimum(beta**2, tau**2)
    return Problem(
        numbers={"beta": beta, "sigma": sigma, "n": n},
        statement=rf"A function is seen at $n = {n}$ points, with noise of standard deviation $\sigma = {num(sigma)}$. "
        rf"In the white noise model, its only non-zero details are ${vector(beta)}$, all at observed levels. The "
        "oracle keeps or drops each one. What is its risk, summed over the details?",
        answer=costs.sum(),
        steps=[
            rf"The noise on one coefficient is $\tau = \sigma/\sqrt n = {num(sigma)}/{root_n} = {tau}$.",
            rf"Keeping a coefficient costs $\tau^2 = {num(tau**2)}$, and dropping it costs $\beta^2$. These squares "
            rf"are ${vector(beta**2)}$. A detail that is zero is dropped for nothing.",
            rf"The oracle pays the smaller cost each time: ${total(costs)}$.",
        ],
        slips={
            r"This is the risk of dropping them all. The noise on a coefficient is $\sigma/\sqrt n$, not $\sigma$, "
            "so some are worth keeping.": np.sum(beta**2),
            r"This is the risk of keeping all five. Below $\tau$, it is cheaper to drop one.": 5 * tau**2,
            r"This adds up $\min(|\beta|, \tau)$. A risk is a mean square.": np.minimum(abs(beta), tau).sum(),
            "This is the variance of those that are kept. The others cost their squared bias.": (
                np.sum(abs(beta) >= tau) * tau**2
            ),
        },
    )


def hard_and_soft(rng: Generator) -> Problem | None:
    x, eta = signed(rng, 4, 9), int(rng.integers(2, 7))
    if eta not in abs(x):
        return None
    hard = np.where(abs(x) > eta, x, 0)
    soft = hard - eta * np.sign(hard)
    return Problem(
        numbers={"x": x, "eta": eta},
        statement=rf"Threshold the details ${vector(x)}$ at $\eta = {eta}$. Give the four results of the hard rule, "
        "then the four of the soft rule.",
        answer=np.r_[hard, soft],
        steps=[
            rf"Both rules set a detail to zero unless $|X| > {eta}$, strictly. The survivors are "
            rf"${vector(hard[hard != 0])}$.",
            rf"The hard rule leaves them as they are: ${vector(hard)}$.",
            rf"The soft rule moves them towards zero by {eta}: ${vector(soft)}$.",
        ],
        slips={
            r"Your hard rule keeps the detail that equals $\eta$ in size. Ours asks for $|X| > \eta$.": (
                np.r_[np.where(abs(x) >= eta, x, 0), soft]
            ),
            r"You have dropped every negative detail. It is $|X|$ that is compared with $\eta$.": (
                np.maximum(np.r_[hard, soft], 0)
            ),
            r"Your soft rule subtracts $\eta$ from negative survivors too. They must move *towards* zero.": (
                np.r_[hard, np.where(hard, hard - eta, 0)]
            ),
            "The rules have changed places. It is the soft one that shrinks.": np.r_[soft, hard],
        },
    )


def sure(rng: Generator) -> Problem:
    x, eta, sigma = signed(rng, 5, 9), int(rng.integers(2, 7)), int(rng.integers(2, 4))
    dropped, squares = int(np.sum(abs(x) <= eta)), np.minimum(abs(x), eta) ** 2
    estimate = (5 - 2 * dropped) * sigma**2 + squares.sum()
    return Problem(
        numbers={"x": x, "eta": eta, "sigma": sigma},
        statement=rf"The coefficients ${vector(x)}$ carry Gaussian noise of standard deviation $\sigma = {sigma}$. "
        rf"Give Stein's unbiased estimate of the risk of soft thresholding at $\eta = {eta}$.",
        answer=estimate,
        steps=[
            r"By Proposition 10, $\mathrm{SURE}(\eta) = d\sigma^2 - 2\sigma^2\,\mathrm{card}\lbrace i : |x_i| \le "
            r"\eta\rbrace + \sum_i\min(|x_i|, \eta)^2$.",
            rf"Here $d = 5$, and $|x_i| \le {eta}$ for {dropped} of them. The clipped squares add up to "
            rf"${total(squares)}$.",
            rf"So $\mathrm{{SURE}}({eta}) = {total([5 * sigma**2, -2 * dropped * sigma**2, squares.sum()])}$.",
        ],
        slips={
            "This is what counting the survivors gives. The count is of those that are set to zero.": (
                (2 * dropped - 5) * sigma**2 + squares.sum()
            ),
            r"This is what $\sigma$ gives in place of $\sigma^2$.": (5 - 2 * dropped) * sigma + squares.sum(),
            r"This leaves the survivors out of the last sum. Each is moved by $\eta$, and adds $\eta^2$.": (
                estimate - (5 - dropped) * eta**2
            ),
            "This is what you get without the factor 2 before the count.": estimate + dropped * sigma**2,
        },
    )


DRILLS = (
    Drill("Two Haar levels", haar_levels),
    Drill("Back to the samples", haar_rebuild),
    Drill("The first terms, or the largest", best_terms),
    Drill("What the oracle pays", oracle_risk),
    Drill("Hard and soft thresholding", hard_and_soft),
    Drill("Stein's estimate of the risk", sure),
)
